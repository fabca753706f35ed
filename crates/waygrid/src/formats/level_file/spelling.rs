//! Tables, keys and values as TOML text.

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::values::{MIRRORS, PURSUITS, REPEATS, STEPS, TEAM_MOVES};
use crate::level::{
    Cell, Diagonal, Direction, Directions, Expr, Grid, Hex, Metric, Mirror, Pursuit, Repeat, Script, Step, Steps,
    TeamMoves, Wrap,
};

/// A value as a level file has it.
pub(super) trait ToToml {
    fn toml(&self) -> String;
}

macro_rules! spellings {
    ($($($type:ty),* => $spell:expr;)*) => {$($(
        impl ToToml for $type {
            fn toml(&self) -> String {
                let spell: fn(&Self) -> String = $spell;
                spell(self)
            }
        }
    )*)*};
}

spellings! {
    bool, u8, u32, u64, i64 => |value| value.to_toml_value();
    f64 => |value| if value.fract() == 0.0 && value.abs() < 1e15 { (*value as i64).toml() } else { value.to_toml_value() };
    str, String => |text| TomlStringBuilder::new(text).as_basic().to_toml_value();
    char => |character| character.to_string().toml();
    Expr, Script => |code| code.as_str().toml();
    Direction, Hex, Metric, Wrap => |value| value.name().toml();
    Repeat => |repeat| REPEATS[*repeat as usize].toml();
    TeamMoves => |moves| TEAM_MOVES[*moves as usize].toml();
    Mirror => |mirror| MIRRORS[*mirror as usize].toml();
    Pursuit => |way| PURSUITS[*way as usize].toml();
    Step => |step| step.direction().map_or_else(|| step.to_string(), |direction| direction.toml());
    Diagonal => |diagonal| if *diagonal == Diagonal::Sqrt2 { "sqrt2".toml() } else { diagonal.factor().toml() };
    Directions => |set| list(set.iter().map(|direction| direction.toml()));
    Vec<String>, Vec<Step>, [f64; 2] => |items| list(items.iter().map(ToToml::toml));
    Steps => |steps| match steps {
        Steps::Four => STEPS[0].toml(),
        Steps::Eight => STEPS[1].toml(),
        Steps::Knight => STEPS[2].toml(),
        Steps::Listed(steps) => list(steps.iter().map(|step| format!("[{}, {}]", step.dx, step.dy))),
    };
}

impl<T: ToToml> ToToml for Option<T> {
    fn toml(&self) -> String {
        self.as_ref().map(T::toml).unwrap_or_default()
    }
}

/// Adds an entry for each of these fields that differs from the base's. `as` gives a key with another name.
macro_rules! changed {
    ($entries:ident += $value:expr, $base:expr; $($field:ident $(as $key:literal)?),*) => {$(
        if $value.$field != $base.$field {
            $entries.push(entry([$($key,)? stringify!($field)][0], $value.$field.toml()));
        }
    )*};
}
pub(super) use changed;

pub(super) fn entry(key: &str, value: String) -> String {
    format!("{key} = {value}")
}

pub(super) fn key(name: &str) -> String {
    let key = TomlKeyBuilder::new(name);
    key.as_unquoted().unwrap_or(key.as_basic()).to_toml_key()
}

pub(super) fn table(out: &mut String, header: &str, entries: &[String]) {
    out.extend(["\n", header, "\n"].into_iter().chain(entries.iter().flat_map(|entry| [entry, "\n"])));
}

/// A table that is left out if it has nothing to say.
pub(super) fn section(out: &mut String, header: &str, entries: &[String]) {
    if !entries.is_empty() {
        table(out, header, entries);
    }
}

pub(super) fn inline(entries: &[String]) -> String {
    format!("{{ {} }}", entries.join(", "))
}

pub(super) fn cells(grid: &Grid, cells: &[Cell]) -> String {
    if let [only] = cells { grid.show(*only) } else { list(cells.iter().map(|&cell| grid.show(cell))) }
}

/// On one line if it is short, and else ten items to a line.
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    let lines = Vec::from_iter(Vec::from_iter(items).chunks(10).map(|line| line.join(", ")));
    if lines.len() > 1 { format!("[\n  {},\n]", lines.join(",\n  ")) } else { format!("[{}]", lines.concat()) }
}
