//! The mistakes that a level is refused for, and those that it is warned of.

use rustc_hash::{FxHashMap, FxHashSet};

use super::danger::Window;
use super::draft::Draft;
use super::geometry::{Cell, Directions, Step};
use super::goal::Goal;
use super::grid::Grid;
use super::moves::{Diagonal, Moves, Steps};
use super::tile::{Portal, Tile};
use crate::error::{Diagnostic, Error, Limit, Result, Site, suggestion, unknown_name};
use crate::limits::Limits;

/// The last tick that a level, a query or a route may name. Sums of a few such ticks cannot wrap.
pub(crate) const LAST_TICK: u64 = 1 << 60;

/// The most listed steps, so that a heading fits a byte.
const MOST_STEPS: usize = 240;

/// A mistake, and the key of the level file that it is in.
type FieldResult = Result<(), (&'static str, Error)>;

fn require(holds: bool, field: &'static str, message: impl FnOnce() -> String) -> FieldResult {
    if holds { Ok(()) } else { Err((field, Error::invalid(message()))) }
}

fn price(value: f64, field: &'static str) -> FieldResult {
    require(value.is_finite() && value >= 0.0, field, || format!("`{field}` must be a number from 0 up, not {value}"))
}

fn tick(value: u64, field: &'static str) -> FieldResult {
    if value <= LAST_TICK {
        return Ok(());
    }
    Err((field, Error::limit(Limit::Range, format!("`{field}` is {value}, past the limit of 2^60 ticks"))))
}

pub(crate) fn on_map(grid: &Grid, cell: Cell, what: &str) -> Result<()> {
    if grid.contains(cell) {
        return Ok(());
    }
    let (width, height) = (grid.width(), grid.height());
    Err(Error::invalid(format!("{what} {cell} is off the map, which is {width} wide and {height} tall")))
}

pub(crate) fn check_start(grid: &Grid, cell: Cell) -> Result<()> {
    on_map(grid, cell, "the start")?;
    if grid.tile(cell).is_wall() { Err(Error::invalid(format!("the start {cell} is a wall"))) } else { Ok(()) }
}

pub(super) fn check(draft: &Draft, limits: &Limits) -> Result<()> {
    let grid = &draft.grid;
    check_moves(&draft.moves).map_err(|(field, error)| error.about(Site::Moves(field)))?;
    for (name, ability) in &draft.abilities {
        let checked = price(ability.cost, "cost").and_then(|()| tick(ability.cooldown, "cooldown"));
        checked.map_err(|(field, error)| error.about(Site::Ability(name.clone(), field)))?;
    }
    for (id, tile) in grid.used() {
        check_tile(draft, tile)
            .map_err(|mistake| tile_error(grid, grid.first_cell_of(id).unwrap_or_default(), mistake))?;
    }
    check_portals(grid)?;
    for (index, &start) in draft.starts.iter().enumerate() {
        check_start(grid, start).map_err(|error| error.about(Site::Start(index)))?;
    }
    check_goal(draft, &draft.goal, |_| false)?;
    check_dangers(draft, limits)?;
    let frame = &draft.frame;
    require(frame.scale.is_finite() && frame.scale > 0.0, "scale", || "`scale` must be above 0".into())
        .and_then(|()| {
            require(frame.origin.iter().all(|n| n.is_finite()), "origin", || "`origin` must be finite".into())
        })
        .map_err(|(field, error)| error.about(Site::Frame(field)))
}

fn check_moves(moves: &Moves) -> FieldResult {
    let eight = moves.steps == Steps::Eight;
    price(moves.diagonal.factor(), "diagonal")?;
    price(moves.wait.unwrap_or(0.0), "wait")?;
    price(moves.turn, "turn")?;
    price(moves.color_change, "color_change")?;
    price(moves.max_climb.unwrap_or(0.0), "max_climb")?;
    price(moves.max_drop.unwrap_or(0.0), "max_drop")?;
    require(moves.corners <= 2, "corners", || format!("`corners` must be 0, 1 or 2, not {}", moves.corners))?;
    require(eight || moves.diagonal == Diagonal::Sqrt2, "diagonal", || "`diagonal` needs `steps = \"eight\"`".into())?;
    require(eight || moves.corners == 0, "corners", || "`corners` needs `steps = \"eight\"`".into())?;
    require(has_compass(moves) || moves.turn == 0.0, "turn", || needs_compass("turn"))?;
    require(moves.max_run != Some(0), "max_run", || "`max_run` must be at least 1".into())?;
    if let (Some(least), Some(most)) = (moves.min_run, moves.max_run) {
        require(least <= most, "min_run", || format!("`min_run` ({least}) is above `max_run` ({most})"))?;
    }
    if let Steps::Listed(steps) = &moves.steps {
        let fits = |step: &Step| step.dx.unsigned_abs().max(step.dy.unsigned_abs()) <= 1 << 30;
        require(!steps.is_empty(), "steps", || "the list of steps is empty".into())?;
        require(steps.len() <= MOST_STEPS, "steps", || format!("at most {MOST_STEPS} steps can be listed"))?;
        require(!steps.contains(&Step::WAIT), "steps", || "[0, 0] is not a step; set `wait` to allow waiting".into())?;
        require(steps.iter().all(fits), "steps", || "a step is longer than any map".into())?;
    }
    Ok(())
}

fn has_compass(moves: &Moves) -> bool {
    matches!(moves.steps, Steps::Four | Steps::Eight)
}

fn needs_compass(field: &str) -> String {
    format!("`{field}` needs `steps` to be \"four\" or \"eight\"")
}

pub(super) fn tile_error(grid: &Grid, cell: Cell, (field, error): (&'static str, Error)) -> Error {
    error.reworded(|message| format!("cell {}: {message}", grid.show(cell))).about(Site::Tile {
        x: cell.x,
        y: grid.row(cell),
        field,
    })
}

pub(super) fn check_tile(draft: &Draft, tile: &Tile) -> FieldResult {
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
    }
    for (field, name) in [("needs", tile.needs()), ("refills", tile.refills())] {
        if let Some(name) = name.filter(|&name| !draft.abilities.contains_key(name)) {
            let message = format!("the ability `{name}` is not defined");
            return Err((field, unknown_name(message, name, draft.abilities.keys().map(String::as_str))));
        }
    }
    let throws = tile.spring().is_some() || tile.is_ice() || tile.conveyor().is_some();
    require(tile.portal().is_none() || !throws, "portal", || {
        "a portal cannot also be a spring, ice or a conveyor".into()
    })?;
    tile.hazard().map_or(Ok(()), |window| check_window(window).map_err(|(_, error)| ("hazard", error)))
}

pub(super) fn check_portals(grid: &Grid) -> Result<()> {
    let portals = grid.cells_where(|tile| tile.portal().is_some());
    let mut named: FxHashMap<&str, Vec<Cell>> = FxHashMap::default();
    for &cell in &portals {
        if let Some(Portal::Named(name)) = grid.tile(cell).portal() {
            named.entry(name).or_default().push(cell);
        }
    }
    let check_far_end = |end: Cell| {
        on_map(grid, end, "the portal's far end").map_err(|error| ("portal", error))?;
        let tile = grid.tile(end);
        let open = !tile.is_wall() && tile.door().is_none() && tile.needs().is_none();
        require(open, "portal", || format!("the portal's far end {end} is a wall, a door or a `needs` tile"))
    };
    for &cell in &portals {
        let checked = match grid.tile(cell).portal() {
            Some(Portal::To(end)) => check_far_end(*end),
            Some(Portal::Named(name)) => match named[name.as_str()][..] {
                [first, second] => check_far_end(if cell == first { second } else { first }),
                [_] => {
                    let others = named.keys().copied().filter(|other| other != name);
                    Err(("portal", unknown_name(format!("the portal `{name}` has no other end"), name, others)))
                }
                ref ends => {
                    require(false, "portal", || format!("the portal `{name}` is on {} cells, not 2", ends.len()))
                }
            },
            None => Ok(()),
        };
        checked.map_err(|mistake| tile_error(grid, cell, mistake))?;
    }
    Ok(())
}

/// `held` says whether the walker brings a key along, in which case no tile has to give it.
pub(crate) fn check_goal(draft: &Draft, goal: &Goal, held: impl Fn(&str) -> bool) -> Result<()> {
    let grid = &draft.grid;
    for (index, &cell) in goal.at.iter().enumerate() {
        on_map(grid, cell, "the goal").map_err(|error| error.about(Site::Goal("at", index)))?;
    }
    if goal.keys.is_empty() {
        return Ok(());
    }
    let given = given_keys(grid);
    match goal.keys.iter().enumerate().find(|(_, key)| !given.contains(key.as_str()) && !held(key)) {
        Some((index, key)) => {
            let message = format!("the goal asks for the key `{key}`, which no tile gives");
            Err(unknown_name(message, key, given).about(Site::Goal("keys", index)))
        }
        None => Ok(()),
    }
}

/// The values that a query gives the walker must be of the level's variables, and within their bounds.
pub(crate) fn check_walker_vars(draft: &Draft, walker: &super::Walker) -> Result<()> {
    for (name, &value) in &walker.vars {
        let Some(variable) = draft.vars.get(name) else {
            let message = format!("the walker has the variable `{name}`, which the level does not define");
            return Err(unknown_name(message, name, draft.vars.keys().map(String::as_str)));
        };
        let largest = super::expr::LARGEST_VALUE;
        if !(variable.min.unwrap_or(-largest)..=variable.max.unwrap_or(largest)).contains(&value) {
            return Err(Error::invalid(format!("`{name}` starts at {value}, outside its bounds")));
        }
    }
    Ok(())
}

fn given_keys(grid: &Grid) -> FxHashSet<&str> {
    grid.used().filter_map(|(_, tile)| tile.key()).collect()
}

fn check_window(Window { from, until, every }: Window) -> FieldResult {
    tick(from, "from")?;
    tick(until.unwrap_or(0), "until")?;
    tick(every.unwrap_or(0), "every")?;
    if let Some(until) = until {
        require(from < until, "until", || format!("the window from {from} until {until} is empty"))?;
    }
    require(every != Some(0), "every", || "`every` must be at least 1".into())?;
    require(every.is_none() || until.is_some(), "every", || "`every` needs `until`".into())
}

fn check_dangers(draft: &Draft, limits: &Limits) -> Result<()> {
    let grid = &draft.grid;
    let count = draft.hazards.len() + draft.fires.len() + draft.patrols.iter().map(|p| p.trail.len()).sum::<usize>();
    if count as u64 > limits.dangers {
        let message =
            format!("{count} hazards, fires and patrol cells are past the limit of {} dangers", limits.dangers);
        return Err(Error::limit(Limit::Dangers, message));
    }
    let (mut first, mut covered) = (0, 0u64);
    for volley in &draft.hazards.volleys {
        let Some(&strike) = volley.strikes.first() else { continue };
        // Only a window that is near the last tick already can pass it by a strike's delay.
        let is_late = volley.window.until.unwrap_or(volley.window.from) > LAST_TICK / 2;
        let latest = volley.strikes.iter().take(if is_late { usize::MAX } else { 0 }).max_by_key(|strike| strike[2]);
        let checked = check_window(volley.hazard(*latest.unwrap_or(&strike)).window);
        checked.map_err(|(field, error)| error.about(Site::Hazard(first, field)))?;
        if let Some(index) = volley.strikes.iter().position(|&[x, y, _]| !grid.contains(Cell::new(x, y))) {
            let at = volley.hazard(volley.strikes[index]).at;
            on_map(grid, at, "the hazard at").map_err(|error| error.about(Site::Hazard(first + index, "at")))?;
        }
        let reach = u64::from(volley.blast.min(1 << 30));
        let side = |length: u32| u64::from(length).min(2 * reach + 1);
        let area = (2 * reach * (reach + 1) + 1).min(side(grid.width()) * side(grid.height()));
        covered = covered.saturating_add(area.saturating_mul(volley.strikes.len() as u64));
        first += volley.strikes.len();
    }
    for (index, fire) in draft.fires.iter().enumerate() {
        (on_map(grid, fire.at, "the fire at").map_err(|error| ("at", error)))
            .and_then(|()| require(fire.pace > 0, "pace", || "`pace` must be at least 1".into()))
            .and_then(|()| tick(fire.from, "from"))
            .and_then(|()| tick(fire.pace, "pace"))
            .map_err(|(field, error)| error.about(Site::Fire(index, field)))?;
    }
    // Fires of one pace spread together, in one pass over the map.
    let paces: FxHashSet<u64> = draft.fires.iter().map(|fire| fire.pace).collect();
    covered = covered.saturating_add(paces.len() as u64 * grid.area() as u64);
    if covered > limits.blast_area {
        let message =
            format!("blasts and fires cover {covered} cells, past the blast area limit of {}", limits.blast_area);
        return Err(Error::limit(Limit::BlastArea, message));
    }
    for (index, patrol) in draft.patrols.iter().enumerate() {
        let on_map = |cell| on_map(grid, cell, "the patrol's cell").map_err(|error| ("path", error));
        require(patrol.trail.len() > 0, "path", || "the patrol's path is empty".into())
            .and_then(|()| patrol.trail.corners().try_for_each(on_map))
            .and_then(|()| tick(patrol.from, "from"))
            .map_err(|(field, error)| error.about(Site::Patrol(index, field)))?;
    }
    Ok(())
}

pub(super) fn warnings(draft: &Draft) -> Vec<Diagnostic> {
    // Finding a tile's cell takes a pass over the map, and nobody reads more than a screenful.
    const MOST: usize = 20;
    let grid = &draft.grid;
    let never_cools = |window: Window| {
        Some(window.until? - window.from).filter(|&length| Some(length) >= window.every.or(Some(u64::MAX)))
    };
    let always_hot = |length| {
        Diagnostic::new(format!("the hazard is hot for {length} ticks, no less than its `every`, so it never cools"))
    };
    let site = |id, field| {
        let cell = grid.first_cell_of(id).unwrap_or_default();
        Site::Tile { x: cell.x, y: grid.row(cell), field }
    };
    let given = given_keys(grid);
    let mut named = FxHashSet::default();
    let doors = grid.used().filter_map(|(id, tile)| {
        let key = tile.door().filter(|&key| !given.contains(key) && named.insert(key))?;
        let warning =
            Diagnostic::new(format!("no tile gives the key `{key}`, so its door never opens")).about(site(id, "door"));
        Some(suggestion(key, given.iter().copied()).into_iter().fold(warning, Diagnostic::with_help))
    });
    let tiles =
        grid.used().filter_map(|(id, tile)| Some(always_hot(never_cools(tile.hazard()?)?).about(site(id, "hazard"))));
    let mut next = 0;
    let hazards = draft.hazards.volleys.iter().filter_map(|volley| {
        let first = next;
        next += volley.strikes.len();
        Some(always_hot(never_cools(volley.window)?).about(Site::Hazard(first, "every")))
    });
    doors.chain(tiles).chain(hazards).take(MOST).collect()
}
