//! A scene as one drawing in text.

use waygrid::Result;

use super::abridged::{self, abridged};
use super::screen::{Colors, Screen};
use super::views::{close_up, gutter, key, overview};
use crate::scene::{Area, Board, Scene, When};
use crate::text::Locale;

/// The most cells that are looked through for like rows and columns.
const MOST_ABRIDGED: usize = 1 << 17;

/// The board and its legend: all of it if that fits the screen, or else the part that matters, from afar if need be.
pub fn terminal(scene: &Scene<'_>, screen: &Screen) -> Result<String> {
    let (whole, room) = (Area::of(scene.level()), screen.columns.saturating_sub(gutter(scene)));
    let choices = [(whole, 3), (whole, 2), (scene.focus, 3), (scene.focus, 2)];
    let close = choices.into_iter().find(|(area, width)| area.width <= room / width && area.height <= screen.rows);
    // A contest's input lists a few things on an empty board, and from afar they would not show.
    if close.is_none() && scene.narrator.problem.is_some() && scene.focus.size() <= MOST_ABRIDGED {
        let board = Board::new(scene, scene.focus)?;
        if let Some(lines) = abridged(scene, &board, screen) {
            return Ok(with_key(lines, scene, &board, abridged::WIDTH, screen));
        }
    }
    let (area, width) = close.unwrap_or((scene.focus.thinned(room, screen.rows.min(40) * 2), 1));
    // ASCII has no half block to give one character two colours.
    let screen =
        &Screen { colors: if width == 1 && Locale::current().ascii { Colors::None } else { screen.colors }, ..*screen };
    let board = Board::new(scene, area)?;
    let lines = match width {
        1 => overview(scene, &board, screen),
        _ => close_up(scene, &board, When::Still, width as usize, screen),
    };
    Ok(with_key(lines, scene, &board, width as usize, screen))
}

fn with_key(mut lines: Vec<String>, scene: &Scene<'_>, board: &Board, width: usize, screen: &Screen) -> String {
    lines.push(String::new());
    lines.extend(key(scene, board, false, width, screen));
    lines.extend(scene.extent(board.area));
    lines.join("\n").trim_end().to_owned() + "\n"
}
