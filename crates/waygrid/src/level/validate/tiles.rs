//! Mistakes in tiles: those on the map, and those that can replace them.

use rustc_hash::FxHashMap;

use super::dangers::check_window;
use super::ends::check_room;
use super::moves::{has_compass, needs_compass};
use super::names::{Scope, check_expr, check_own_name, check_script};
use super::shape::check_directions;
use super::team::{check_no_team, check_not_as_one, obstacle};
use super::{Fault, FieldResult, chasers, crowd, looks, on_map, price, require};
use crate::error::{Error, Result, Site, unknown_name};
use crate::level::{Cell, Directions, Draft, Grid, Portal, Tile};

pub(super) fn check(draft: &Draft) -> Result<()> {
    let grid = &draft.grid;
    for (id, tile) in grid.used() {
        check_map_tile(draft, tile)
            .map_err(|fault| cell_error(grid, grid.first_cell_of(id).unwrap_or_default(), fault))?;
    }
    check_legend(draft)?;
    check_portals(grid)
}

/// Checks a tile that an edit is about to put on a cell, and what it can become.
pub(in crate::level) fn check_new_tile(draft: &Draft, cell: Cell, tile: &Tile) -> Result<()> {
    check_map_tile(draft, tile).map_err(|fault| cell_error(&draft.grid, cell, fault))?;
    if tile.becomes().is_some() || tile.has_crate() { check_legend(draft) } else { Ok(()) }
}

/// Checks the starts, chasers and portals that a cell's new tile may have spoilt.
pub(in crate::level) fn check_edit(draft: &Draft, cell: Cell, old: &Tile) -> Result<()> {
    let (grid, tile) = (&draft.grid, draft.grid.rules(cell));
    if tile.has_crate() || tile.is_wall() && draft.moves.size > 1 {
        draft.starts.iter().try_for_each(|&start| check_room(draft, start))?;
    }
    if !cfg!(waygrid_lite) && obstacle(tile).is_some() {
        draft.chasers.iter().find(|chaser| chaser.at == cell).map_or(Ok(()), |_| chasers::check(draft))?;
    }
    let bars = tile.is_wall() || tile.door().is_some() || tile.needs().is_some() || barred_at_far_end(tile).is_some();
    let is_far_end = || grid.used().any(|(_, tile)| tile.portal() == Some(&Portal::To(cell)));
    if old.portal().is_some() || tile.portal().is_some() || bars && is_far_end() { check_portals(grid) } else { Ok(()) }
}

pub(super) fn cell_site(grid: &Grid, cell: Cell, field: &'static str) -> Site {
    Site::Tile { x: cell.x, y: grid.row(cell), field }
}

fn cell_error(grid: &Grid, cell: Cell, fault: Fault) -> Error {
    fault.at(|field| cell_site(grid, cell, field)).reworded(|message| format!("cell {}: {message}", grid.show(cell)))
}

fn check_legend(draft: &Draft) -> Result<()> {
    draft.legend.iter().try_for_each(|(&character, tile)| {
        let error = |fault: Fault| fault.at(|field| Site::Character(character, field));
        check_tile(draft, tile)
            .map_err(|fault| error(fault).reworded(|message| format!("tile {character:?}: {message}")))
    })
}

fn check_map_tile(draft: &Draft, tile: &Tile) -> FieldResult {
    check_tile(draft, tile)?;
    if !tile.has_crate() {
        return Ok(());
    }
    let refusals = [
        (tile.is_wall(), "a crate cannot stand on a wall"),
        (tile.is_deadly(), "a crate cannot stand on a pit"),
        (tile.portal().is_some(), "a crate cannot stand on a portal"),
        (!has_compass(&draft.moves), "crates need `steps` to be \"four\" or \"eight\""),
        (draft.legend.get(&'.').and_then(Tile::portal).is_some(), "with crates, `.` fills pits and cannot be a portal"),
    ];
    refusals.into_iter().try_for_each(|(applies, message)| require(!applies, "crate", || message.into()))?;
    check_narrow(draft, "crate", "crates")
}

/// `what` is a rule that a walker of more than one cell cannot have.
fn check_narrow(draft: &Draft, field: &'static str, what: &str) -> FieldResult {
    let mut walkers = draft.team.iter().flat_map(|team| &team.walkers);
    let has_body = walkers.any(|piece| piece.at.len() > 1 && piece.profile.is_none());
    require(draft.moves.size == 1, field, || format!("{what} cannot be used with a wide walker"))?;
    require(!has_body, field, || format!("{what} cannot be used with a walker of several cells"))
}

/// Buttons, `takes` and looks, and the fields that chasers and teams rule out.
fn check_with_pieces(draft: &Draft, tile: &Tile) -> FieldResult {
    tile.button().map_or(Ok(()), |name| check_own_name(draft, "button", "a button", name))?;
    require(tile.takes().is_none() || tile.plate().is_some(), "takes", || "`takes` needs `plate`".into())?;
    let is_slow = tile.ticks() > 1 || tile.ticks_expr().is_some();
    check_no_team(draft, "ticks", is_slow && draft.crowd().is_none())?;
    crowd::check_tile(draft, tile)?;
    chasers::check_no_chasers(draft, "ticks", is_slow)?;
    check_not_as_one(draft, "needs", tile.needs().is_some())?;
    check_not_as_one(draft, "stairs", tile.is_stairs())?;
    looks::check(tile)
}

fn check_fences(draft: &Draft, fences: Directions) -> FieldResult {
    check_directions(draft, "fences", fences.iter())?;
    fences.iter().try_for_each(|side| {
        require(has_compass(&draft.moves), "fences", || needs_compass("fences"))?;
        check_narrow(draft, "fences", "fences")?;
        require(draft.shape().sides().contains(side), "fences", || {
            format!("a square has no {side} side to fence, only north, east, south and west")
        })
    })
}

fn check_becomes(draft: &Draft, tile: &Tile, character: char) -> FieldResult {
    let Some(next) = draft.legend.get(&character) else {
        let error = Error::invalid(format!("`becomes` names the map character {character:?}, which has no tile"));
        return Err(Fault::new("becomes", error.with_help("say what it is under `[tiles]`")));
    };
    require(tile.portal().is_none(), "becomes", || "a portal cannot have `becomes`".into())?;
    require(next.portal().is_none(), "becomes", || format!("`becomes` cannot name {character:?}, which is a portal"))?;
    check_narrow(draft, "becomes", "`becomes`")
}

/// The key of a rule that this tile has and that a portal's far end may not.
fn barred_at_far_end(tile: &Tile) -> Option<&'static str> {
    let fields =
        [("if", tile.condition().is_some()), ("becomes", tile.becomes().is_some()), ("crate", tile.has_crate())];
    fields.into_iter().find_map(|(field, is_set)| is_set.then_some(field))
}

fn check_tile(draft: &Draft, tile: &Tile) -> FieldResult {
    price(tile.cost(), "cost")?;
    if tile.is_plain() {
        return Ok(());
    }
    require(tile.height().is_finite(), "height", || "`height` must be finite".into())?;
    require(tile.spring() != Some(0), "spring", || "`spring` must be at least 1".into())?;
    for (field, name) in [("door", tile.door()), ("needs", tile.needs())] {
        require(!tile.is_wall() || name.is_none(), field, || format!("a wall cannot also have `{field}`"))?;
    }
    for (field, directions) in [("exits", tile.exits()), ("entries", tile.entries())] {
        require(has_compass(&draft.moves) || directions == Directions::ALL, field, || needs_compass(field))?;
        check_directions(draft, field, directions.iter().filter(|_| directions != Directions::ALL))?;
    }
    for (field, name) in [("needs", tile.needs()), ("refills", tile.refills())] {
        if let Some(name) = name.filter(|&name| !draft.abilities.contains_key(name)) {
            let message = format!("the ability `{name}` is not defined");
            return Err(Fault::new(field, unknown_name(message, name, draft.abilities.keys().map(String::as_str))));
        }
    }
    check_directions(draft, "conveyor", tile.conveyor())?;
    check_fences(draft, tile.fences())?;
    require(tile.ticks() > 0, "ticks", || "`ticks` must be at least 1".into())?;
    tile.expressions().try_for_each(|(field, expr)| check_expr(draft, Scope::Tile, field, expr))?;
    check_script(draft, Scope::Tile, tile.script())?;
    tile.plate().map_or(Ok(()), |name| check_own_name(draft, "plate", "a plate", name))?;
    if !cfg!(waygrid_lite) {
        check_with_pieces(draft, tile)?;
    }
    tile.becomes().map_or(Ok(()), |character| check_becomes(draft, tile, character))?;
    let may_throw = tile.spring_expr().is_some() || tile.ice_expr().is_some();
    let throws = may_throw || tile.spring().is_some() || tile.is_ice() || tile.conveyor().is_some();
    require(tile.portal().is_none() || !throws, "portal", || {
        "a portal cannot also be a spring, ice or a conveyor".into()
    })?;
    tile.hazard().map_or(Ok(()), |window| check_window(window).map_err(|fault| Fault::new("hazard", fault.error)))
}

fn check_portals(grid: &Grid) -> Result<()> {
    let portals = grid.cells_where(|tile| tile.portal().is_some());
    let mut named: FxHashMap<&str, Vec<Cell>> = FxHashMap::default();
    for &cell in &portals {
        if let Some(Portal::Named(name)) = grid.rules(cell).portal() {
            named.entry(name).or_default().push(cell);
        }
    }
    let check_far_end = |end: Cell| {
        on_map(grid, end, "the portal's far end").map_err(|error| Fault::new("portal", error))?;
        let tile = grid.rules(end);
        let open = !tile.is_wall() && tile.door().is_none() && tile.needs().is_none();
        let end = grid.show(end);
        require(open, "portal", || format!("the portal's far end {end} is a wall, a door or a `needs` tile"))?;
        barred_at_far_end(tile).map_or(Ok(()), |field| {
            require(false, "portal", || format!("the portal's far end {end} cannot have `{field}`"))
        })
    };
    for &cell in &portals {
        let checked = match grid.rules(cell).portal() {
            Some(Portal::To(end)) => check_far_end(*end),
            Some(Portal::Named(name)) => match named[name.as_str()][..] {
                [first, second] => check_far_end(if cell == first { second } else { first }),
                [_] => {
                    let others = named.keys().copied().filter(|other| other != name);
                    Err(Fault::new(
                        "portal",
                        unknown_name(format!("the portal `{name}` has no other end"), name, others),
                    ))
                }
                ref ends => {
                    require(false, "portal", || format!("the portal `{name}` is on {} cells, not 2", ends.len()))
                }
            },
            None => Ok(()),
        };
        checked.map_err(|fault| cell_error(grid, cell, fault))?;
    }
    Ok(())
}
