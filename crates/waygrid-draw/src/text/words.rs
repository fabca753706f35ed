//! Numbers, cells and users' names as text.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;
use waygrid::{Cell, Level};

use super::phrasebook::Phrasebook;
use crate::{CATALOGUE, tr};

/// A message of the library or of `waygrid-json` in the current language. One that is unknown stays wholly English.
pub fn translated(english: &str) -> String {
    static LIBRARY: Phrasebook = Phrasebook::new("");
    LIBRARY.translated(english)
}

/// Text that cannot move a terminal's cursor, restyle it or reorder what follows. One character stands for each
/// that could, so columns stay where they were.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let stand_in = |character: char| match character {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)),
        '\x7f'..='\u{9f}' | '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' => Some('\u{fffd}'),
        '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => Some('\u{fffd}'),
        _ => None,
    };
    if text.chars().all(|character| stand_in(character).is_none()) {
        return text.into();
    }
    text.chars().map(|character| stand_in(character).unwrap_or(character)).collect()
}

/// What people call a cell in the level's frame, such as `(3, 4)`, or `(3, 4, 0)` in a level with floors.
pub fn place(level: &Level, cell: Cell) -> String {
    labelled(level, cell, level.label(cell))
}

/// As [`place`], for where the walker stands: a wide one may be named by its centre.
pub fn walker_place(level: &Level, cell: Cell) -> String {
    labelled(level, cell, level.walker_label(cell))
}

fn labelled(level: &Level, cell: Cell, [first, second]: [f64; 2]) -> String {
    if level.has_floors() { format!("({first}, {second}, {})", cell.z) } else { format!("({first}, {second})") }
}

/// What sentences call a walker: its name, or else `walker` and its letter or number in a team.
pub fn walker_name(level: &Level, walker: usize) -> String {
    let Some(team) = level.team() else { return tr!("the walker") };
    let (label, is_named) = (name(&team.label(walker)), team.walkers.get(walker).is_some_and(|it| it.name.is_some()));
    match () {
        () if is_named => label,
        // Chinese has another word for the walkers of a crowd.
        () if level.crowd().is_some() => tr!("walker {mark}", mark = label),
        () => tr!("walker {label}", label),
    }
}

/// `1 tick`, `2 ticks`. The catalogue has the plural, as `{n} ticks`.
pub fn count(number: u64, noun: &str) -> String {
    let plural = format!("{{n}} {noun}s");
    let is_singular = number == 1 && CATALOGUE.get(&plural) == plural;
    if is_singular { format!("1 {noun}") } else { CATALOGUE.fill(&plural, &[("n", &number)]) }
}

/// `a, b, c`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(&tr!(", "))
}

/// The blanks that fill a text out to this many columns of a terminal.
pub fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(self::columns(text)))
}

/// The columns of a terminal that a text takes.
pub fn columns(text: &str) -> usize {
    text.width()
}

/// A number to twelve significant digits, which hides the noise of summing; a whole one in full.
pub fn number(value: f64) -> String {
    rounded(value, 12).to_string()
}

/// A running cost or a price: to three decimals, or below 1 to four significant digits.
pub(crate) fn running(value: f64) -> String {
    if value < 1.0 {
        brief(value)
    } else {
        format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

/// A number to four significant digits; a whole one in full.
pub fn brief(value: f64) -> String {
    rounded(value, 4).to_string()
}

/// A key that is the same for numbers whose [`brief`] forms are, and far quicker to make.
pub(crate) fn brief_key(value: f64) -> u64 {
    let scale = if value.fract() == 0.0 { 1.0 } else { 10f64.powi(3 - value.abs().log10().floor().max(-99.0) as i32) };
    // Whole numbers differ only in their high bits, which a multiplying hash mixes poorly.
    ((value * scale).round() / scale).to_bits().swap_bytes()
}

fn rounded(value: f64, digits: usize) -> f64 {
    if value.fract() == 0.0 { value } else { format!("{value:.*e}", digits - 1).parse().unwrap_or(value) }
}

/// A name from a level, harmless and short enough for a legend or a table.
pub fn name(text: &str) -> String {
    shortened(&harmless(text), 40)
}

/// The text, with its end left off if it has more than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).collect::<String>() + &tr!("…")
}

/// The text with curly quotes in place of each pair of backticks, for where there is no other way to set off a name.
pub(crate) fn quoted(text: &str) -> String {
    let pieces: Vec<_> = text.split('`').collect();
    let mark = |index: usize| match index {
        0 => "",
        _ if index.is_multiple_of(2) => "”",
        _ if index + 1 < pieces.len() => "“",
        _ => "`",
    };
    pieces.iter().enumerate().flat_map(|(index, piece)| [mark(index), piece]).collect()
}

/// Text that stays text in XML and HTML.
pub(crate) fn escaped(text: &str) -> String {
    harmless(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
