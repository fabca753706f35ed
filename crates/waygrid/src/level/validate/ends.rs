//! Mistakes in a start, a goal or a walker, whether the level or a query gives it.

use rustc_hash::FxHashSet;

use super::names::{Scope, at_name, check_expr, check_start_value};
use super::shape::{check_directions, check_metric};
use super::team::obstacle;
use super::{FieldResult, chasers, on_map};
use crate::error::{Error, Result, Site, unknown_name};
use crate::level::{Cell, Draft, Expr, Goal, Step, Tile, Walker};

pub(crate) fn check_start(draft: &Draft, cell: Cell) -> Result<()> {
    check_room(draft, cell)?;
    if !cfg!(waygrid_lite) && chasers::first_on(draft, draft.shape().square(cell, draft.moves.size)).is_some() {
        return Err(Error::invalid(format!("the start {} has a chaser on it", draft.grid.show(cell))));
    }
    Ok(())
}

/// As [`check_start`], for the map alone.
pub(super) fn check_room(draft: &Draft, cell: Cell) -> Result<()> {
    let grid = &draft.grid;
    on_map(grid, cell, "the start")?;
    let trouble = match obstacle(grid.rules(cell)) {
        Some(trouble) => trouble.into(),
        None if !has_room(draft, cell) => format!("has no room for a walker of size {}", draft.moves.size),
        None => return Ok(()),
    };
    Err(Error::invalid(format!("the start {} {trouble}", grid.show(cell))))
}

/// Whether the edge and the walls leave room for a wide walker with its own cell here.
pub(super) fn has_room(draft: &Draft, cell: Cell) -> bool {
    let (shape, size) = (draft.shape(), draft.moves.size);
    size == 1 || shape.has_room(cell, size) && !shape.square(cell, size).any(|cell| draft.grid.rules(cell).is_wall())
}

/// `held` says whether the walker brings a key along, in which case no tile has to give it.
pub(crate) fn check_goal(draft: &Draft, goal: &Goal, held: impl Fn(&str) -> bool) -> Result<()> {
    let grid = &draft.grid;
    for (index, &cell) in goal.at.iter().enumerate() {
        on_map(grid, cell, "the goal").map_err(|error| error.about(Site::Goal("at", index)))?;
    }
    check_metric(draft, goal.metric)
        .and_then(|()| goal.condition.iter().try_for_each(|condition| check_condition(draft, condition)))
        .map_err(|fault| fault.at(|field| Site::Goal(field, 0)))?;
    if goal.keys.is_empty() {
        return Ok(());
    }
    let given = given_keys(draft);
    match goal.keys.iter().enumerate().find(|(_, key)| !given.contains(key.as_str()) && !held(key)) {
        Some((index, key)) => {
            let message = format!("the goal asks for the key `{key}`, which no tile gives");
            Err(unknown_name(message, key, given).about(Site::Goal("keys", index)))
        }
        None => Ok(()),
    }
}

fn check_condition(draft: &Draft, condition: &Expr) -> FieldResult {
    check_expr(draft, Scope::Goal, "if", condition)?;
    condition.names().find(|name| matches!(*name, "dx" | "dy")).map_or(Ok(()), |name| {
        let error = Error::invalid(format!("the goal's `if` has no `{name}`, as it is read for a walker at rest"));
        Err(at_name("if", condition.as_str(), name, error.with_help("keep it in a variable with `[moves] do`")))
    })
}

/// A query's walker must have the level's variables, within their bounds, and on hexes one of their headings.
pub(crate) fn check_walker_vars(draft: &Draft, walker: &Walker) -> Result<()> {
    for (name, &value) in &walker.vars {
        let Some(variable) = draft.vars.get(name) else {
            let message = format!("the walker has the variable `{name}`, which the level does not define");
            return Err(unknown_name(message, name, draft.vars.keys().map(String::as_str)));
        };
        check_start_value(name, variable, value)?;
    }
    check_directions(draft, "heading", walker.heading.and_then(Step::direction)).map_err(|fault| fault.error)
}

pub(super) fn given_keys(draft: &Draft) -> FxHashSet<&str> {
    draft.tiles().filter_map(Tile::key).collect()
}
