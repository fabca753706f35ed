//! Teams and chasers in words: their rules, and what they do in an action.

use std::collections::BTreeMap;

use waygrid::{
    Cell, ChangeKind, Chaser, Level, Mirror, Piece, Pursuit, Replay, ReplayedAction, Team, TeamMoves, Verdict,
};

use super::level_rules::Rule;
use super::narrator::{Description, Narrator};
use super::profiles;
use super::words::{count, listed, name, place, walker_name};
use crate::tr;

/// Of a team that moves as one, the table has room for the cells of so many.
const MOST_PLACES: usize = 4;
/// The walkers, or kinds of chaser, whose rules are listed.
const MOST_LISTED: usize = 32;

fn chaser_name(level: &Level, chaser: usize) -> String {
    if level.chasers().len() > 1 { tr!("chaser {number}", number = chaser) } else { tr!("the chaser") }
}

pub fn moves_as_one(level: &Level) -> bool {
    level.team().is_some_and(|team| team.moves == TeamMoves::AsOne)
}

/// Whether a row of the table gives the cell of every walker of a team.
pub fn lists_all_places(level: &Level) -> bool {
    moves_as_one(level) && level.team().is_some_and(|team| team.walkers.len() <= MOST_PLACES)
}

pub fn rules(level: &Level) -> Vec<Rule> {
    let mut rules = Vec::new();
    if let Some(crowd) = level.crowd() {
        rules.push(of_crowd(crowd));
        rules.extend(profiles::rules(level, crowd));
    } else if let Some(team) = level.team() {
        rules.push(Rule { subject: tr!("walkers"), unseen: of_team(team), evident: Vec::new() });
        rules.extend(team.walkers.iter().enumerate().take(MOST_LISTED).map(|(walker, piece)| Rule {
            subject: walker_name(level, walker),
            unseen: Vec::from_iter(piece.mirror.map(of_mirror)),
            evident: of_piece(level, piece),
        }));
    }
    let mut kinds: BTreeMap<Vec<String>, Vec<usize>> = BTreeMap::new();
    level.chasers().iter().enumerate().for_each(|(number, it)| kinds.entry(of_chaser(it)).or_default().push(number));
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(_, numbers)| numbers[0]);
    rules.extend(kinds.into_iter().take(MOST_LISTED).map(|(unseen, numbers)| {
        let subject = match numbers.len() {
            all if all == level.chasers().len() => tr!("chaser"),
            _ => tr!("chaser {number}", number = listed(numbers.iter().take(MOST_LISTED).map(usize::to_string))),
        };
        Rule { subject, unseen, evident: Vec::new() }
    }));
    rules
}

fn of_team(team: &Team) -> Vec<String> {
    let lines = [
        Some(if team.moves == TeamMoves::AsOne { tr!("all move together") } else { tr!("one moves at a time") }),
        team.leave.then(|| tr!("each leaves the board when it arrives")),
        team.overlap.then(|| tr!("they pass through each other")),
    ];
    lines.into_iter().flatten().collect()
}

fn of_crowd(crowd: &Team) -> Rule {
    let walkers = count(crowd.walkers.len() as u64, "walker");
    let end = if crowd.leave { tr!("each leaves the board when it arrives") } else { tr!("each stays where it ends") };
    Rule {
        subject: tr!("crowd"),
        unseen: vec![tr!("{walkers}, all moving at once", walkers), end],
        evident: vec![tr!("no two share a cell or trade cells"), tr!("the cost is the sum of their routes")],
    }
}

pub fn of_mirror(mirror: Mirror) -> String {
    match mirror {
        Mirror::X => tr!("swaps east and west"),
        Mirror::Y => tr!("swaps north and south"),
        _ => tr!("steps the opposite way"),
    }
}

pub fn of_piece(level: &Level, piece: &Piece) -> Vec<String> {
    let steps = piece.steps.as_ref().map(|steps| match steps[..] {
        [] => tr!("takes no steps"),
        _ => tr!("only going {ways}", ways = listed(steps.iter().map(|&step| super::narrator::way(step)))),
    });
    let goal = match piece.goal[..] {
        [] => None,
        [cell] => Some(place(level, cell)),
        _ => Some(tr!("one of {cells}", cells = count(piece.goal.len() as u64, "cell"))),
    };
    let profile = piece.profile.as_deref().map(|profile| tr!("profile: {profile}", profile = name(profile)));
    profile.into_iter().chain(steps).chain(goal.map(|cell| tr!("must end at {cell}", cell))).collect()
}

pub fn of_chaser(chaser: &Chaser) -> Vec<String> {
    let way = match chaser.way {
        Pursuit::X => tr!("east or west first"),
        Pursuit::Y => tr!("north or south first"),
        _ => tr!("by the shortest way"),
    };
    vec![tr!("comes {cells} nearer after each move", cells = count(chaser.speed.into(), "cell")), way]
}

/// Those of a team that moves as one that did not step, while they were on the board.
pub fn stayed(level: &Level, action: ReplayedAction<'_>, is_gone: impl Fn(usize) -> bool) -> Vec<String> {
    let walkers = level.team().filter(|_| lists_all_places(level)).map_or(0, |team| team.walkers.len());
    let still = (0..walkers).filter(|&walker| !is_gone(walker) && action.strides().all(|it| it.walker != walker));
    still.map(|walker| tr!("{walker} stays", walker = walker_name(level, walker))).collect()
}

/// Who left the board after an action's steps, and where the chasers went then.
pub fn aftermath(level: &Level, action: ReplayedAction<'_>) -> Vec<String> {
    let (mut events, mut chasers) = (Vec::new(), BTreeMap::<usize, Cell>::new());
    for change in action.changes() {
        match change.kind {
            ChangeKind::Left { walker, .. } if action.step().walker() == Some(walker) => {
                events.push(tr!("leaves the board"))
            }
            ChangeKind::Left { walker, .. } => {
                events.push(tr!("{walker} leaves the board", walker = walker_name(level, walker)))
            }
            ChangeKind::Chaser { chaser, to, .. } => drop(chasers.insert(chaser, to)),
            _ => {}
        }
    }
    let went = |(chaser, to)| tr!("{who} goes to {cell}", who = chaser_name(level, chaser), cell = place(level, to));
    events.into_iter().chain(chasers.into_iter().map(went)).collect()
}

impl Narrator<'_> {
    /// The move in which a chaser catches a walker, if the route ends so.
    pub(crate) fn capture(&self, replay: &Replay) -> Option<Description> {
        let (Some(capture), &Verdict::Illegal { step, cell: from, .. }) = (replay.capture(), replay.verdict()) else {
            return None;
        };
        let level = self.level();
        let (chaser, walker) = (chaser_name(level, capture.chaser), walker_name(level, capture.walker));
        let event = tr!("{chaser} catches {walker} at {cell}", chaser, walker, cell = place(level, capture.cell));
        Some(Description { choice: self.choice(from, step), events: vec![event], detail: None, upkeep: Vec::new() })
    }
}
