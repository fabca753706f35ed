//! A scene as one drawing in text.

use waygrid::Result;

use super::screen::Screen;
use super::views::{close_up, gutter, key, overview};
use crate::scene::{Area, Board, Scene, When};

/// The board and its legend: all of it if that fits the screen, or else the part that matters, from afar if need be.
pub fn terminal(scene: &Scene<'_>, screen: &Screen) -> Result<String> {
    let (whole, room) = (Area::of(scene.level()), screen.columns.saturating_sub(gutter(scene)));
    let choices = [(whole, 3), (whole, 2), (scene.focus, 3), (scene.focus, 2)];
    let close = choices.into_iter().find(|(area, width)| area.width <= room / width && area.height <= screen.rows);
    let (area, width) = close.unwrap_or((scene.focus.thinned(room, screen.rows.min(40) * 2), 1));
    let board = Board::new(scene, area)?;
    let mut lines = match width {
        1 => overview(scene, &board, screen),
        _ => close_up(scene, &board, When::Still, width as usize, screen),
    };
    lines.push(String::new());
    lines.extend(key(scene, &board, false, width as usize, screen));
    lines.extend(scene.extent(area));
    Ok(lines.join("\n").trim_end().to_owned() + "\n")
}
