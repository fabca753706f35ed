//! Mistakes in text that is only shown: a tile's `label`, `symbol` and `fill`, and a walker's name.

use unicode_segmentation::UnicodeSegmentation;

use super::{Fault, FieldResult, require};
use crate::error::{Error, suggestion};
use crate::level::Tile;

/// The longest emoji sequences have ten.
const MOST_CODE_POINTS: usize = 16;

pub(super) fn check(tile: &Tile) -> FieldResult {
    tile.label().map_or(Ok(()), |label| check_line("label", label))?;
    require(tile.symbol().is_none_or(is_symbol), "symbol", || "`symbol` must be one printable character".into())?;
    let Some(fill) = tile.fill().filter(|fill| !is_color(fill)) else { return Ok(()) };
    let help = suggestion(fill, Tile::FILL_NAMES.iter().copied())
        .unwrap_or_else(|| "write `#rgb`, `#rrggbb`, or a name such as `red`, `teal` or `brown`".into());
    let error = Error::invalid(format!("`fill` has the unknown colour `{}`", fill.escape_debug()));
    Err(Fault::new("fill", error.with_help(help)))
}

pub(super) fn check_line(field: &'static str, text: &str) -> FieldResult {
    require(!text.trim().is_empty(), field, || format!("`{field}` is blank"))?;
    require(!text.contains(is_control), field, || format!("`{field}` must be one line, with no control characters"))
}

/// Also the separators of lines, and what changes the direction of the text after it.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_symbol(text: &str) -> bool {
    let is_unseen = |it: char| {
        it.is_whitespace() || matches!(it, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}')
    };
    // Between two letters, a mark that would join its neighbour makes no character of its own.
    let stands_alone = || format!("a{text}a").graphemes(true).count() == 3;
    text.chars().count() <= MOST_CODE_POINTS
        && !text.contains(is_control)
        && !text.starts_with(is_unseen)
        && stands_alone()
}

fn is_color(text: &str) -> bool {
    let is_hex = |digits: &str| matches!(digits.len(), 3 | 6) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    text.strip_prefix('#').map_or_else(|| Tile::FILL_NAMES.contains(&text), is_hex)
}
