//! Mistakes in a team and its walkers.

use rustc_hash::FxHashMap;

use super::crowd;
use super::looks::check_line;
use super::moves::has_step;
use super::names::{check_crowd_name, check_own_name};
use super::{Fault, FieldResult, on_map, require};
use crate::error::{Error, Result, Site};
use crate::game::Profiles;
use crate::level::{Cell, Draft, Piece, Team, TeamMoves, Tile};

/// Finding a walker by its name takes a pass over them all, and each name is checked.
const MOST_WALKERS: usize = 1 << 12;

/// The searches number a crowd's walkers in 16 bits.
const MOST_IN_CROWD: usize = 65_000;

pub(super) fn moves_as_one(draft: &Draft) -> bool {
    draft.team.as_ref().is_some_and(|team| team.moves == TeamMoves::AsOne)
}

pub(super) fn check_not_as_one(draft: &Draft, field: &'static str, is_set: bool) -> FieldResult {
    require(!is_set || !moves_as_one(draft), field, || {
        format!("`{field}` cannot be used with walkers that move as one")
    })
}

pub(super) fn check_no_team(draft: &Draft, field: &'static str, is_set: bool) -> FieldResult {
    require(!is_set || draft.team.is_none(), field, || format!("`{field}` cannot be used with `[[walkers]]`"))
}

pub(super) fn check(draft: &Draft) -> Result<()> {
    let Some(team) = &draft.team else { return Ok(()) };
    let count = team.walkers.len();
    require(count > 0, "walkers", || "the team has no walkers".into())
        .and_then(|()| match draft.crowd() {
            Some(_) => {
                require(count <= MOST_IN_CROWD, "walkers", || format!("a crowd has at most {MOST_IN_CROWD} walkers"))
            }
            None => require(count <= MOST_WALKERS, "walkers", || format!("a team has at most {MOST_WALKERS} walkers")),
        })
        .and_then(|()| check_no_team(draft, "start", !draft.starts.is_empty()))
        .map_err(|fault| fault.at(Site::Top))?;
    check_not_as_one(draft, "links", !draft.links.is_empty()).map_err(|fault| fault.at(|_| Site::Link(0, "links")))?;
    crowd::check_team(draft, team)?;
    let mut named = FxHashMap::default();
    for (index, piece) in team.walkers.iter().enumerate() {
        let namesake = piece.name.as_ref().and_then(|name| named.insert(name, index));
        check_rules(draft, team, piece, namesake).map_err(|fault| mistake(team, index, 0, fault))?;
        for (item, step) in piece.steps.iter().flatten().enumerate() {
            require(has_step(draft.played_by(piece), *step), "steps", || format!("the level has no step {step}"))
                .map_err(|fault| mistake(team, index, item, fault))?;
        }
        for (item, &cell) in piece.goal.iter().enumerate() {
            on_map(&draft.grid, cell, "the goal")
                .map_err(|error| mistake(team, index, item, Fault::new("goal", error)))?;
        }
    }
    check_places(draft)
}

/// `item` is the place of the mistake in a key that holds a list.
fn mistake(team: &Team, walker: usize, item: usize, fault: Fault) -> Error {
    let label = if fault.field == "name" { walker.to_string() } else { team.label(walker) };
    fault.at(|field| Site::Walker(walker, field, item)).reworded(|message| format!("walker {label}: {message}"))
}

fn check_rules(draft: &Draft, team: &Team, piece: &Piece, namesake: Option<usize>) -> FieldResult {
    if let Some(name) = &piece.profile {
        require(draft.crowd().is_some(), "profile", || "`profile` needs `moves = \"at-once\"`".into())?;
        if !team.profiles.contains_key(name) {
            return Err(Fault::new("profile", Profiles::unknown(name, team.profiles.keys().map(String::as_str))));
        }
    }
    if let Some(name) = &piece.name {
        check_line("name", name)?;
        match draft.crowd() {
            Some(_) => check_crowd_name(draft.played_by(piece), name)?,
            None => check_own_name(draft, "name", "a walker", name)?,
        }
        namesake.map_or(Ok(()), |other| require(false, "name", || format!("walker {other} is called `{name}` too")))?;
    }
    require(!piece.at.is_empty(), "at", || "`at` has no cells".into())?;
    require(piece.at.len() == 1 || draft.hex.is_none(), "at", || "on hexes, a body is one cell".into())?;
    require(piece.mirror.is_none() || team.moves == TeamMoves::AsOne, "mirror", || {
        "`mirror` needs `moves = \"as-one\"`".into()
    })
}

/// Checks the cells that the walkers start on.
fn check_places(draft: &Draft) -> Result<()> {
    let Some(team) = &draft.team else { return Ok(()) };
    let mut covered = FxHashMap::default();
    for (index, piece) in team.walkers.iter().enumerate() {
        for (item, &cell) in piece.at.iter().enumerate() {
            let shown = || draft.grid.show(cell);
            let checked =
                check_standing(draft.played_by(piece), cell).and_then(|()| match covered.insert(cell, index) {
                    Some(other) if other == index => require(false, "at", || format!("its body has {} twice", shown())),
                    Some(other) if !team.overlap => {
                        let error = Error::invalid(format!("walker {} is on {} too", team.label(other), shown()));
                        let help = "to let walkers share cells, set `overlap` under `[team]`";
                        Err(Fault::new("at", if draft.crowd().is_some() { error } else { error.with_help(help) }))
                    }
                    _ => require(cell.z == piece.at[0].z, "at", || "a body must be on one floor".into()),
                });
            checked.map_err(|fault| mistake(team, index, item, fault))?;
        }
    }
    Ok(())
}

/// Checks that no walker starts on a cell that an edit is about to give this tile.
pub(in crate::level) fn check_cover(draft: &Draft, cell: Cell, tile: &Tile) -> Result<()> {
    let Some((team, trouble)) = draft.team.as_ref().zip(obstacle(tile)) else { return Ok(()) };
    let Some(walker) = team.walkers.iter().position(|piece| piece.at.contains(&cell)) else { return Ok(()) };
    check_clear(draft, cell, Some(trouble)).map_err(|fault| mistake(team, walker, 0, fault))
}

/// Whether a walker or a chaser can be put on this cell.
pub(super) fn check_standing(draft: &Draft, cell: Cell) -> FieldResult {
    let grid = &draft.grid;
    on_map(grid, cell, "the start").map_err(|error| Fault::new("at", error))?;
    check_clear(draft, cell, obstacle(grid.rules(cell)))
}

fn check_clear(draft: &Draft, cell: Cell, trouble: Option<&str>) -> FieldResult {
    trouble.map_or(Ok(()), |trouble| require(false, "at", || format!("the start {} {trouble}", draft.grid.show(cell))))
}

/// Why nothing can start on this tile.
pub(super) fn obstacle(tile: &Tile) -> Option<&'static str> {
    if tile.is_wall() { Some("is a wall") } else { tile.has_crate().then_some("has a crate on it") }
}
