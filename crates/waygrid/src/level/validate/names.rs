//! Mistakes in variables, and in the expressions and scripts that name them.

use super::{Fault, FieldResult, require};
use crate::error::{Error, Limit, Result, Site, suggestion, unknown_name};
use crate::level::expr::{BUILT_IN_NAMES, LARGEST_VALUE, Mistake, find_name, is_name};
use crate::level::{Draft, Expr, Script, Team, Variable};

/// Where an expression stands, which decides what it can know of a team.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Tile,
    Moves,
    Goal,
}

/// What a name stands for in expressions. In a checked level it is one thing at most.
fn meanings(draft: &Draft, name: &str) -> impl Iterator<Item = &'static str> + use<> {
    let all = [
        ("a variable", draft.vars.contains_key(name)),
        ("a plate", draft.plates.contains(name)),
        ("a button", draft.buttons.contains(name)),
        ("a walker", is_walker(draft, name)),
    ];
    all.into_iter().filter_map(|(what, is_so)| is_so.then_some(what))
}

/// The walkers that expressions can name. A crowd's cannot be, as each plays as if it were alone.
fn named_team(draft: &Draft) -> Option<&Team> {
    draft.team.as_ref().filter(|_| !cfg!(waygrid_lite) && draft.crowd().is_none())
}

fn is_walker(draft: &Draft, name: &str) -> bool {
    named_team(draft).is_some_and(|team| team.find(name).is_some())
}

/// As [`check_own_name`], for a walker of a crowd and the level that it plays.
pub(super) fn check_crowd_name(draft: &Draft, name: &str) -> FieldResult {
    meanings(draft, name).next().map_or(Ok(()), |one| both("name", name, one, "a walker"))
}

fn both(field: &'static str, name: &str, one: &str, other: &str) -> FieldResult {
    require(false, field, || format!("`{name}` is the name of both {one} and {other}"))
}

/// Checks that nothing else has the name of a variable, plate, button or walker. `what` is one of its [`meanings`].
pub(super) fn check_own_name(draft: &Draft, field: &'static str, what: &str, name: &str) -> FieldResult {
    require(!BUILT_IN_NAMES.contains(&name), field, || format!("{what} cannot be called `{name}`, which is built in"))?;
    let mut meanings = meanings(draft, name);
    let Some((one, other)) = meanings.next().zip(meanings.next()) else { return Ok(()) };
    both(field, name, one, other)
}

pub(super) fn check_variables(draft: &Draft) -> Result<()> {
    for (name, variable) in &draft.vars {
        let refusal = if let Err(fault) = check_own_name(draft, "vars", "a variable", name) {
            Some(fault.error)
        } else if !is_name(name) {
            let help = "use letters, digits and `_`, begin with a letter, and avoid words such as `if` and `max`";
            Some(Error::invalid(format!("an expression could not name the variable `{name}`")).with_help(help))
        } else {
            check_start_value(name, variable, variable.start).err()
        };
        refusal.map_or(Ok(()), |error| Err(error.about(Site::Variable(name.clone()))))?;
    }
    Ok(())
}

pub(super) fn check_start_value(name: &str, variable: &Variable, value: i64) -> Result<()> {
    let outside = |bound: &str, limit| Err(Error::invalid(format!("`{name}` starts at {value}, {bound} of {limit}")));
    match (variable.min, variable.max) {
        (Some(least), _) if value < least => outside("below its `min`", least),
        (_, Some(most)) if value > most => outside("above its `max`", most),
        _ if value.unsigned_abs() > LARGEST_VALUE as u64 => {
            Err(Error::limit(Limit::Range, format!("`{name}` starts at {value}, past the limit of 2^31")))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_expr(draft: &Draft, scope: Scope, field: &'static str, expr: &Expr) -> FieldResult {
    check_syntax(field, expr.mistake())?;
    expr.names().try_for_each(|name| check_name(draft, scope, field, expr.as_str(), name))
}

pub(super) fn check_script(draft: &Draft, scope: Scope, script: Option<&Script>) -> FieldResult {
    let Some(script) = script else { return Ok(()) };
    check_syntax("do", script.mistake())?;
    script
        .targets()
        .chain(script.names())
        .try_for_each(|name| check_name(draft, scope, "do", script.as_str(), name))?;
    script.targets().find(|&target| !draft.vars.contains_key(target)).map_or(Ok(()), |target| {
        let what = meanings(draft, target).next().unwrap_or("built in");
        let error = Error::invalid(format!("`do` can assign only to variables, and `{target}` is {what}"));
        Err(at_name("do", script.as_str(), target, error))
    })
}

pub(super) fn at_name(field: &'static str, text: &str, name: &str, error: Error) -> Fault {
    Fault { field, error, bytes: Some(find_name(text, name)) }
}

fn check_syntax(field: &'static str, mistake: Option<&Mistake>) -> FieldResult {
    let Some((error, bytes)) = mistake.cloned() else { return Ok(()) };
    Err(Fault { field, error: error.reworded(|message| format!("in `{field}`, {message}")), bytes: Some(bytes) })
}

/// The mistake in naming a walker's coordinate, or with a team, in naming what depends on the walker.
fn misuse(draft: &Draft, scope: Scope, field: &str, name: &str) -> Option<Error> {
    if let Some(crowd) = draft.crowd() {
        let is_known = BUILT_IN_NAMES.contains(&name) || meanings(draft, name).next().is_some();
        return (!is_known && (name.contains('.') || crowd.find(name).is_some())).then(|| {
            Error::invalid(format!("each walker of a crowd plays as if alone, so `{field}` cannot read `{name}`"))
                .with_help("`x` and `y` are the walker's own cell, and a `profile` gives it rules of its own")
        });
    }
    if let Some((walker, part)) = name.split_once('.') {
        return if !is_walker(draft, walker) {
            Some(unknown_name(format!("no walker is called `{walker}`"), walker, walker_names(draft)))
        } else if !matches!(part, "x" | "y" | "z") {
            Some(Error::invalid(format!("a walker has no `{part}`, only `x`, `y` and `z`")))
        } else {
            let help = "a tile reads `x` and `y` for the walker that enters it; a `button` tells where another stands";
            let error = Error::invalid(format!("only the goal's `if` can read `{name}`")).with_help(help);
            (scope != Scope::Goal).then_some(error)
        };
    }
    let is_of_one = BUILT_IN_NAMES.contains(&name) || is_walker(draft, name);
    (is_of_one && draft.team.is_some() && scope != Scope::Tile).then(|| {
        let error =
            Error::invalid(format!("with `[[walkers]]`, this `{field}` is read for them all, and has no `{name}`"));
        error.with_help(match scope {
            Scope::Goal => "give a walker a `name`, and read its cell as in `red.x`",
            _ => "a tile's `do` can read it",
        })
    })
}

fn walker_names(draft: &Draft) -> impl Iterator<Item = &str> {
    named_team(draft).into_iter().flat_map(|team| &team.walkers).filter_map(|piece| piece.name.as_deref())
}

fn check_name(draft: &Draft, scope: Scope, field: &'static str, text: &str, name: &str) -> FieldResult {
    if !cfg!(waygrid_lite)
        && let Some(error) = misuse(draft, scope, field, name)
    {
        return Err(at_name(field, text, name, error));
    }
    let owner = name.split('.').next().unwrap_or(name);
    if meanings(draft, owner).next().is_some() || BUILT_IN_NAMES.contains(&name) {
        return Ok(());
    }
    let known = draft.vars.keys().chain(&draft.plates).chain(&draft.buttons).map(String::as_str);
    let known = known.chain(walker_names(draft)).chain(["true", "false"]);
    let built_in = BUILT_IN_NAMES.into_iter().filter(|built_in| built_in.eq_ignore_ascii_case(name));
    let help = if draft.tiles().any(|tile| tile.key() == Some(name)) {
        format!("a `key` is no variable: test it with `door`, or count it in `[vars]`, as in `{name} = 0`")
    } else if matches!(name, "t" | "tick" | "time") {
        format!("expressions cannot read the time; define `{name}` under `[vars]`, and count it in `[moves] do`")
    } else {
        suggestion(name, known.chain(built_in))
            .unwrap_or_else(|| format!("define it under `[vars]`, as in `{name} = 0`"))
    };
    Err(at_name(field, text, name, Error::invalid(format!("`{field}` has the unknown name `{name}`")).with_help(help)))
}
