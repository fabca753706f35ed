//! Tables, keys and values as TOML text.

use crate::level::{Cell, Grid};

/// Keys with their values as TOML. A key with no value is at its default, and is left out.
pub(super) type Keys = Vec<(&'static str, Option<String>)>;

/// A table that is left out if it has nothing to say.
pub(super) fn section(out: &mut String, header: &str, keys: Keys) {
    if keys.iter().any(|(_, value)| value.is_some()) {
        table(out, header, keys);
    }
}

pub(super) fn table(out: &mut String, header: &str, keys: Keys) {
    out.extend(["\n", header, "\n"]);
    write_keys(out, keys);
}

fn assignments(keys: Keys) -> impl Iterator<Item = String> {
    keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)))
}

pub(super) fn write_keys(out: &mut String, keys: Keys) {
    assignments(keys).for_each(|line| out.extend([&line, "\n"]));
}

pub(super) fn inline(keys: Keys) -> String {
    format!("{{ {} }}", assignments(keys).collect::<Vec<_>>().join(", "))
}

pub(super) fn unless<T: PartialEq>(value: T, default: T, write: impl FnOnce(T) -> String) -> Option<String> {
    (value != default).then(|| write(value))
}

pub(super) fn flag(value: bool) -> Option<String> {
    unless(value, false, show)
}

pub(super) fn show(value: impl ToString) -> String {
    value.to_string()
}

pub(super) fn number(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e15 { show(value as i64) } else { format!("{value:?}") }
}

pub(super) fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted += "\\n",
            _ if character.is_control() => quoted += &format!("\\u{:04X}", character as u32),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

pub(super) fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { name.to_owned() } else { string(name) }
}

pub(super) fn cells(grid: &Grid, cells: &[Cell]) -> String {
    if let [only] = cells { grid.show(*only) } else { list(cells.iter().map(|&cell| grid.show(cell))) }
}

/// On one line if it is short, and else ten items to a line.
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    const PER_LINE: usize = 10;
    let items: Vec<String> = items.collect();
    if items.len() <= PER_LINE {
        return format!("[{}]", items.join(", "));
    }
    let lines: String = items.chunks(PER_LINE).map(|line| format!("  {},\n", line.join(", "))).collect();
    format!("[\n{lines}]")
}
