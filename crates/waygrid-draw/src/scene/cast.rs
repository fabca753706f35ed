//! Who the walkers of a team are: their labels, colours, bodies and goals.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use waygrid::{Cell, Level, Piece, Step, Team, TeamMoves};

use super::crowd::prominence;
use super::extras::Extras;
use super::letters::telling_end;
use super::pins::{CORNERS, Pin};
use super::projection::arrow;
use crate::look::palette::{INK, KIND_HUES, PIECE_HUES, SINGLED_OUT_HUES, chinese_color, paint, suggested_hue};
use crate::look::{Body, Color, Member, Offset, Prominence, SIDES, Symbol, plus};
use crate::text::Locale;
use crate::text::words::{self, columns, place, walker_name};
use crate::tr;

/// With more goal cells than this, a body is not outlined on each.
const MOST_OUTLINED: usize = 8;
/// With more goal cells than this in all, they have no signs.
const MOST_SIGNS: usize = 256;
/// With more pieces that have goals than this, a legend has one entry for them all.
const MOST_GOALS_LISTED: usize = 4;

pub fn pieces(level: &Level) -> &[Piece] {
    level.team().map_or(&[], |team| &team.walkers)
}

pub fn members(level: &Level, singled_out: &[usize]) -> Vec<Arc<Member>> {
    let (pieces, labels) = (pieces(level), level.team().map(labels).unwrap_or_default());
    let (goals, usual) = (pieces.iter().filter(|piece| !piece.goal.is_empty()).count(), prominence(level));
    let kinds = kinds(pieces);
    let by_kind = usual == Prominence::Speck && kinds.iter().any(|&kind| kind != kinds[0]);
    let mut hues =
        if by_kind { kind_hues(&kinds) } else { hues(pieces, if usual == Prominence::Full { 4 } else { 1 }) };
    if usual != Prominence::Full {
        singled_out.iter().zip(SINGLED_OUT_HUES.into_iter().cycle()).for_each(|(&walker, hue)| hues[walker] = hue);
    }
    let member = |(index, (piece, hue)): (usize, (&Piece, Color))| {
        let (name, is_singled_out) = (walker_name(level, index), singled_out.contains(&index));
        let profile = piece.profile.as_deref().map(words::name);
        let ways = piece.steps.as_ref().and_then(|steps| steps.iter().map(|step| step.direction()).collect());
        Arc::new(Member {
            meaning: match profile {
                _ if is_singled_out || piece.name.is_some() && usual == Prominence::Full => {
                    name.clone() + &profile.map(|detail| tr!(" ({detail})", detail)).unwrap_or_default()
                }
                Some(profile) => profile,
                None if level.crowd().is_some() => tr!("a walker"),
                None if labels[index].parse::<usize>().is_ok() => tr!("a walker and its number"),
                None => tr!("a walker and its letter"),
            },
            kind: kinds[index],
            prominence: if is_singled_out { Prominence::Full } else { usual },
            label: labels[index].clone(),
            hue,
            paint: paint(&name, hue),
            body: body(level, &piece.at),
            ways: ways.map(|ways: Vec<_>| ways.into_iter().map(|way| arrow(level.hex(), way)).collect()),
            goal: match piece.goal[..] {
                _ if level.crowd().is_some()
                    && !is_singled_out
                    && (goals > MOST_GOALS_LISTED || usual != Prominence::Full) =>
                {
                    tr!("goal, in its walker's colour")
                }
                _ if level.crowd().is_none() && goals > MOST_GOALS_LISTED => {
                    tr!("goal of the walker with the same mark")
                }
                [cell] => tr!("goal of {walker} at {cell}", walker = name, cell = place(level, cell)),
                _ => tr!("goal of {walker}", walker = name),
            },
            name,
        })
    };
    pieces.iter().zip(hues).enumerate().map(member).collect()
}

/// For each walker, the number of its profile among those in use, from 1; or 0 if it has none.
fn kinds(pieces: &[Piece]) -> Vec<usize> {
    let used = Vec::from_iter(BTreeSet::from_iter(pieces.iter().filter_map(|piece| piece.profile.as_deref())));
    let kind = |profile| used.binary_search(&profile).map_or(0, |index| index + 1);
    pieces.iter().map(|piece| piece.profile.as_deref().map_or(0, kind)).collect()
}

/// Shades of one hue for each kind.
fn kind_hues(kinds: &[usize]) -> Vec<Color> {
    let shade =
        |(walker, kind): (usize, &usize)| INK.faded(0.1 * (walker % 3) as f64).over(KIND_HUES[kind % KIND_HUES.len()]);
    kinds.iter().enumerate().map(shade).collect()
}

/// One with no name has the letter or number that moves call it by. The others have a letter each, from their names,
/// or in a crowd the number that ends the name.
fn labels(team: &Team) -> Vec<String> {
    let is_shown = |letter: char| letter.is_ascii() || !Locale::current().ascii && columns(&letter.to_string()) > 0;
    let given = |walker: usize| {
        Some(team.label(walker)).filter(|it| team.walkers[walker].name.is_none() && it.chars().all(is_shown))
    };
    let given = Vec::from_iter((0..team.walkers.len()).map(given));
    let mut taken = FxHashSet::from_iter(given.iter().flatten().map(|label| label.to_uppercase()));
    let mut from_name = |name: &str| {
        let number = &name[name.trim_end_matches(|it: char| it.is_ascii_digit()).len()..];
        if team.moves == TeamMoves::AtOnce && (1..=5).contains(&number.len()) && taken.insert(number.into()) {
            return Some(number.to_owned());
        }
        let own = [telling_end(name), name, chinese_color(name).unwrap_or_default()].into_iter().flat_map(str::chars);
        let letters = own.chain('a'..='z').filter(|&letter| letter.is_alphabetic() && is_shown(letter));
        letters
            .map(|letter| letter.to_uppercase().take(1).collect::<String>())
            .find(|letter| taken.insert(letter.clone()))
    };
    let label = |(walker, given): (usize, Option<String>)| {
        given.or_else(|| from_name(team.walkers[walker].name.as_deref()?)).unwrap_or(walker.to_string())
    };
    given.into_iter().enumerate().map(label).collect()
}

/// Names that are colours take theirs. Of the rest, those with goals choose first, so the car that must get out is red.
/// Each of the `laps` through the hues is darker.
fn hues(pieces: &[Piece], laps: u8) -> Vec<Color> {
    let mut hues = Vec::from_iter(pieces.iter().map(|piece| suggested_hue(piece.name.as_deref()?)));
    let taken = FxHashSet::from_iter(hues.iter().flatten().copied());
    let shades = (0..laps).cycle().flat_map(|lap| PIECE_HUES.map(|hue| INK.faded(0.2 * f64::from(lap)).over(hue)));
    let mut order = Vec::from_iter((0..pieces.len()).filter(|&index| hues[index].is_none()));
    order.sort_by_key(|&index| pieces[index].goal.is_empty());
    for (index, hue) in order.into_iter().zip(shades.filter(|hue| laps == 1 || !taken.contains(hue))) {
        hues[index] = Some(hue);
    }
    hues.into_iter().flatten().collect()
}

/// Cells that meet across an edge that wraps are laid side by side.
fn body(level: &Level, cells: &[Cell]) -> Body {
    let (mut unplaced, mut parts) = (FxHashSet::from_iter(cells.iter().copied()), Vec::new());
    for &first in cells {
        let offset = [first.x as i32 - cells[0].x as i32, first.y as i32 - cells[0].y as i32];
        let (mut part, mut done) = (Vec::from_iter(unplaced.take(&first).map(|cell| (cell, offset))), 0);
        while let Some(&(cell, offset)) = part.get(done) {
            part.extend(
                SIDES
                    .into_iter()
                    .filter_map(|side| Some((unplaced.take(&shifted(level, cell, side)?)?, plus(offset, side)))),
            );
            done += 1;
        }
        parts.extend((!part.is_empty()).then(|| part.into_iter().map(|(_, offset)| offset).collect()));
    }
    Body::new(parts)
}

fn shifted(level: &Level, cell: Cell, offset: Offset) -> Option<Cell> {
    if offset == [0, 0] { Some(cell) } else { level.neighbour(cell, Step::new(offset[0], offset[1])) }
}

/// The cells that a piece covers with its own cell on one, each with its place in the body.
pub fn covered(level: &Level, member: &Member, own: Cell) -> impl Iterator<Item = (Cell, Offset)> {
    member.body.offsets().filter_map(move |offset| Some((shifted(level, own, offset)?, offset)))
}

/// Marks the goals that pieces have of their own, and gives a sign for each.
pub fn mark_goals(level: &Level, members: &[Arc<Member>], extras: &mut Extras) -> Vec<Pin> {
    let mut signs: Vec<Pin> = Vec::new();
    let walkers = Vec::from_iter(pieces(level).iter().zip(members));
    if prominence(level) != Prominence::Full {
        return mark_many_goals(&walkers, extras);
    }
    let has_signs = pieces(level).iter().map(|piece| piece.goal.len()).sum::<usize>() <= MOST_SIGNS;
    for (piece, member) in walkers {
        let is_outlined = piece.goal.len() <= MOST_OUTLINED;
        for &goal in &piece.goal {
            for (cell, offset) in covered(level, member, goal).take(if is_outlined { usize::MAX } else { 1 }) {
                let joined = member.body.joined(offset).map(|is_joined| is_joined && is_outlined);
                extras.add(cell, Symbol::Home { member: member.clone(), joined, is_own: cell == goal });
                extras.note(cell, &tr!("goal of {walker}", walker = member.name));
            }
            // The top left corner of a body is the furthest from its label.
            let earlier = signs.iter().filter(|sign| sign.cell == goal).count();
            let corner = [1, 0, 3, 2].get(earlier).map(|&corner| CORNERS[corner]).filter(|_| has_signs);
            let sign = Pin::new(goal, Symbol::GoalSign(member.clone()), 0);
            signs.extend(corner.map(|corner| Pin { size: 0.62, ..sign.aside(corner) }));
        }
    }
    signs
}

/// A cell that is the goal of several has the plain mark of a goal. Those of dozens are pins, which show from afar.
fn mark_many_goals(walkers: &[(&Piece, &Arc<Member>)], extras: &mut Extras) -> Vec<Pin> {
    let goals = || walkers.iter().flat_map(|&(piece, member)| piece.goal.iter().map(move |&goal| (goal, member)));
    let (mut owners, mut pins) = (FxHashMap::<Cell, usize>::default(), Vec::new());
    goals().for_each(|(goal, _)| *owners.entry(goal).or_default() += 1);
    let are_pins = owners.len() <= MOST_SIGNS;
    for (goal, member) in goals() {
        extras.note(goal, &tr!("goal of {walker}", walker = member.name));
        match owners.remove(&goal) {
            _ if member.prominence == Prominence::Full && pins.len() < MOST_SIGNS => {
                pins.push(Pin::new(goal, Symbol::GoalMark(member.clone()), 0))
            }
            Some(1) if are_pins && member.prominence == Prominence::Small => {
                pins.push(Pin::new(goal, Symbol::GoalMark(member.clone()), 0))
            }
            Some(1) => extras.add(goal, Symbol::GoalMark(member.clone())),
            Some(_) => extras.add(goal, Symbol::Goal),
            None => {}
        }
    }
    pins
}
