//! Random crowds: their profiles, and goals that each walker could meet alone.

use super::dice::Dice;
use super::recipe::{Recipe, Rule::*};
use super::shapes;
use super::terrain::{any_cell, any_direction};
use crate::level::{Cell, Diagonal, Draft, Goal, Level, Piece, Steps, Team, Tile};
use crate::limits::Limits;
use crate::query::Query;
use crate::referee::stroller::Stroller;

const PROFILES: [&str; 2] = ["boat", "cart"];

/// The size of a map on which the brute force is quick, unless the crowd is a throng.
pub(super) fn size(dice: &mut Dice, recipe: Recipe) -> (u32, u32) {
    match (recipe.has(Throng), recipe.has(Bodies)) {
        (true, _) => (dice.within(9..=18), dice.within(7..=14)),
        (false, true) => (dice.within(4..=6), dice.within(3..=4)),
        (false, false) => (dice.within(3..=5), dice.pick(&[1, 2, 2, 2, 3, 3, 3, 4])),
    }
}

/// How many walkers to set down.
pub(super) fn count(dice: &mut Dice, recipe: Recipe, draft: &Draft) -> u32 {
    let open = draft.grid.cells_where(|tile| !tile.is_wall()).len() as u32;
    match recipe.multiplies_states() {
        _ if recipe.has(Throng) => (open / dice.pick(&[3, 5, 8]) / (1 + u32::from(recipe.has(Bodies)))).clamp(10, 60),
        true => dice.pick(&[1, 2, 2, 2, 2, 2, 2, 3, 3, 3]),
        false => dice.pick(&[2, 2, 3, 3, 3, 4]),
    }
}

/// Gives the draft its goal, and its walkers their profiles and goals.
pub(super) fn finish(dice: &mut Dice, recipe: Recipe, draft: &mut Draft, goal: Goal) {
    let Some(mut team) = draft.team.take() else { return };
    // Walkers that stay can only share goal cells if there are many.
    let is_shared = dice.percent(if team.leave { 40 } else { 8 }) && (team.leave || !recipe.has(Throng));
    draft.goal = Goal { at: if is_shared { goal.at.clone() } else { Vec::new() }, ..goal };
    if recipe.has(Profiled) {
        add_profiles(dice, recipe, draft, &mut team);
    }
    let base = checked(draft.clone()).expect("the level is well formed").with_walkers(None);
    let profiles = Vec::from_iter(team.profiles.iter().map(|(name, level)| (name.clone(), level.with_walkers(None))));
    let (mut taken, mut hopeless) = (Vec::new(), Vec::new());
    for (walker, piece) in team.walkers.iter_mut().enumerate() {
        let level = profiles.iter().find(|(name, _)| Some(name) == piece.profile.as_ref()).map_or(&base, |it| &it.1);
        let is_own = dice.percent(if is_shared { 30 } else { 90 });
        let mut ends = ends(dice, level, piece, if recipe.has(Throng) { 80 } else { 16 });
        let body = |own: Cell| Vec::from_iter(piece.offsets().filter_map(|step| level.neighbour(own, step)));
        ends.retain(|&end| team.leave || body(end).iter().all(|cell| !taken.contains(cell)));
        let far = ends.iter().copied().max_by_key(|end| end.manhattan(piece.at[0]));
        let Some(far) = far else {
            hopeless.push(walker);
            continue;
        };
        taken.extend(body(far));
        if is_own {
            piece.goal.push(if dice.percent(3) && !recipe.has(Throng) { any_cell(dice, &draft.grid) } else { far });
            piece.goal.extend(recipe.has(ManyGoals).then(|| dice.pick(&ends)).filter(|&other| other != far));
        }
    }
    // One walker with no route would make all of a throng dull.
    for walker in hopeless.into_iter().rev().filter(|_| recipe.has(Throng)) {
        if team.walkers.len() > 1 {
            team.walkers.remove(walker);
        }
    }
    if !draft.goal.is_given() && team.walkers.iter().all(|piece| piece.goal.is_empty()) {
        team.walkers[0].goal.push(any_cell(dice, &draft.grid));
    }
    draft.team = Some(team);
}

fn checked(draft: Draft) -> Option<Level> {
    Level::from_draft(draft, &Limits::default()).ok()
}

/// The cells of a random walk at which the walker's route could end.
fn ends(dice: &mut Dice, level: &Level, piece: &Piece, actions: u32) -> Vec<Cell> {
    let (query, mut ends) = (Query::default(), Vec::new());
    let Some(mut stroller) = Stroller::enter(level, &query, piece, 0) else { return ends };
    let mut step = dice.pick(&stroller.choices());
    for _ in 0..actions {
        ends.extend(stroller.may_end().then(|| stroller.cell()));
        if stroller.act(step).is_err() || dice.percent(40) {
            step = dice.pick(&stroller.choices());
        }
    }
    ends
}

/// Has some walkers play other rules, where the level is well formed with them.
fn add_profiles(dice: &mut Dice, recipe: Recipe, draft: &Draft, team: &mut Team) {
    for name in &PROFILES[..dice.pick(&[1, 1, 2])] {
        let Some(profile) = checked(profile(dice, recipe, draft)) else { continue };
        for piece in &mut team.walkers {
            let chosen = piece.clone().with_profile(*name);
            let alone = Team::at_once([chosen.clone()]).with_profile(*name, profile.clone());
            if dice.percent(50) && checked(Draft { team: Some(alone), ..draft.clone() }).is_some() {
                *piece = chosen;
            }
        }
        team.profiles.insert((*name).into(), profile);
    }
}

/// The level with a few changes of the kinds that `[profiles]` can say.
fn profile(dice: &mut Dice, recipe: Recipe, draft: &Draft) -> Draft {
    let mut draft = draft.clone();
    for _ in 0..dice.within(1..=3) {
        let (moves, price) = (&mut draft.moves, recipe.price(dice));
        match dice.below(12) {
            0 => moves.wait = Some(dice.pick(&[0.0, 2.0, price])),
            1 => (moves.turn, moves.facing) = (price, Some(shapes::fitted(any_direction(dice), draft.hex))),
            2 if moves.steps == Steps::Four => (moves.steps, moves.corners) = (Steps::Eight, dice.pick(&[0, 2])),
            2 if (moves.corners, moves.diagonal) == (0, Diagonal::default()) => moves.steps = Steps::Four,
            3 => moves.reach = 2,
            4 => moves.reverse = !moves.reverse,
            5 if !draft.abilities.is_empty() => draft.abilities.values_mut().for_each(|it| it.charges = Some(1)),
            6 if !draft.vars.is_empty() => draft.vars.values_mut().for_each(|it| it.start = it.max.unwrap_or(it.start)),
            _ => {
                let cells = Vec::from_iter((0..=draft.grid.area() / 5).map(|_| any_cell(dice, &draft.grid)));
                let floor = Tile::floor;
                let tiles =
                    [Tile::wall(), floor(), floor().with_cost(price), floor().with_ticks(2), floor().with_ice(true)];
                let tile = dice.pick(&tiles);
                cells.into_iter().for_each(|cell| draft.grid.set(cell, tile.clone()));
            }
        }
    }
    draft
}

/// Changes each of a crowd's profiles. False if one is then ill formed.
pub(super) fn edit_profiles(draft: &mut Draft, mut edit: impl FnMut(&mut Draft)) -> bool {
    draft.team.iter_mut().flat_map(|team| team.profiles.values_mut()).all(|profile| {
        let mut parts = profile.parts().clone();
        edit(&mut parts);
        checked(parts).map(|edited| *profile = edited).is_some()
    })
}

/// Carries a change of a level, which was `before`, over to what its profiles have in common with it. False if that fails.
pub(super) fn update_profiles(before: &Draft, draft: &mut Draft) -> bool {
    if draft.team.as_ref().is_none_or(|team| team.profiles.is_empty()) {
        return true;
    }
    let (after, mut fits) = (Draft { team: None, ..draft.clone() }, true);
    let is_well_formed = edit_profiles(draft, |profile| {
        let Draft { mut grid, moves, abilities, vars, .. } = profile.clone();
        fits &= grid.area() == after.grid.area();
        for cell in (0..grid.area()).filter(|_| fits).map(|index| after.grid.cell(index)) {
            if before.grid.area() == grid.area() && grid.tile(cell) == before.grid.tile(cell) {
                grid.set(cell, after.grid.tile(cell).clone());
            }
        }
        *profile = Draft {
            grid,
            moves: if moves == before.moves { after.moves.clone() } else { moves },
            abilities: if abilities == before.abilities { after.abilities.clone() } else { abilities },
            vars: if vars == before.vars { after.vars.clone() } else { vars },
            ..after.clone()
        };
    });
    is_well_formed && fits
}
