//! Mistakes in variables, and in the expressions and scripts that name them.

use super::{Fault, FieldResult};
use crate::error::{Error, Limit, Result, Site, suggestion};
use crate::level::expr::{BUILT_IN_NAMES, LARGEST_VALUE, Mistake, find_name, is_name};
use crate::level::{Draft, Expr, Script, Variable};

pub(super) fn check_variables(draft: &Draft) -> Result<()> {
    for (name, variable) in &draft.vars {
        let refusal = if BUILT_IN_NAMES.contains(&name.as_str()) {
            Some(Error::invalid(format!("a variable cannot be called `{name}`, which is built in")))
        } else if draft.plates.contains(name) {
            Some(Error::invalid(format!("`{name}` is the name of both a variable and a plate")))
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

pub(super) fn check_expr(draft: &Draft, field: &'static str, expr: &Expr) -> FieldResult {
    check_syntax(field, expr.mistake())?;
    expr.names().try_for_each(|name| check_name(draft, field, expr.as_str(), name))
}

pub(super) fn check_script(draft: &Draft, script: Option<&Script>) -> FieldResult {
    let Some(script) = script else { return Ok(()) };
    check_syntax("do", script.mistake())?;
    script.targets().chain(script.names()).try_for_each(|name| check_name(draft, "do", script.as_str(), name))?;
    script.targets().find(|&target| !draft.vars.contains_key(target)).map_or(Ok(()), |target| {
        let what = if draft.plates.contains(target) { "a plate" } else { "built in" };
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

fn check_name(draft: &Draft, field: &'static str, text: &str, name: &str) -> FieldResult {
    if draft.vars.contains_key(name) || draft.plates.contains(name) || BUILT_IN_NAMES.contains(&name) {
        return Ok(());
    }
    let known = draft.vars.keys().chain(&draft.plates).map(String::as_str).chain(["true", "false"]);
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
