//! A scene as one drawing in text.

use anstyle::Style;
use waygrid::Result;

use super::abridged::{self, abridged};
use super::axes::{floors_across, gutter};
use super::close_up::{Scale, close_up};
use super::key::key;
use super::overview::overview;
use super::screen::Screen;
use crate::scene::{Area, Board, Scene, Wash, When};
use crate::text::words::{harmless, shortened};

/// The most cells that are looked through for like rows and columns.
const MOST_ABRIDGED: usize = 1 << 17;

/// From afar a maze of fences is only a tint, so one of this many rows is printed close up even if it must scroll.
const MOST_FENCED_ROWS: u32 = 40;

/// No more floors than this are printed from afar.
const MOST_FLOORS: u32 = 24;

/// The board and its legend: all of it if that fits the screen, or else the part that matters, from afar if need be.
pub fn terminal(scene: &Scene<'_>, screen: &Screen) -> Result<String> {
    let (whole, room) = (Area::of(scene.level()), screen.columns.saturating_sub(gutter(scene)));
    let [roomy, tight] = Scale::choices(scene);
    let rows = if scene.has_fences() { screen.rows.max(MOST_FENCED_ROWS) } else { screen.rows };
    let focus = Area { floors: scene.focus.floors.min(MOST_FLOORS), ..scene.focus };
    let fits = |&(area, scale): &(Area, Scale<'_>)| {
        let [width, _] = scale.size(area);
        let rows_of_floors = (area.floors as usize).div_ceil(floors_across(scene, width, screen));
        width <= room as usize
            && area.height <= rows
            && rows_of_floors * (area.height as usize + 3) <= 2 * rows as usize + 3
    };
    let close = [(whole, roomy), (whole, tight), (focus, roomy), (focus, tight)].into_iter().find(fits);
    // A contest's input lists a few things on an empty board, and from afar they would not show.
    if close.is_none() && scene.narrator.problem.is_some() && !scene.has_fences() && scene.focus.size() <= MOST_ABRIDGED
    {
        let board = Board::new(scene, scene.focus, false)?;
        if let Some(lines) = abridged(scene, &board, screen) {
            return Ok(with_key(lines, scene, &board, Some(abridged::WIDTH), screen));
        }
    }
    if let Some((area, scale)) = close.or_else(|| dead_end(scene).map(|area| (area, roomy)).filter(fits)) {
        let board = Board::new(scene, area, false)?;
        return Ok(with_key(
            close_up(scene, &board, When::Still, scale, screen),
            scene,
            &board,
            Some(scale.width),
            screen,
        ));
    }
    let screen = &screen.for_overview();
    let across = focus.floors.min(3);
    let columns = ((screen.columns + 2) / across).saturating_sub(gutter(scene) + 2);
    let board = Board::new(scene, focus.thinned(columns, screen.rows.min(40) * 2), false)?;
    Ok(with_key(overview(scene, &board, When::Still, screen), scene, &board, None, screen))
}

/// For a contest's input with no route, the ground round the cell where the walker comes nearest to the goal, or
/// where there is none, gets furthest.
fn dead_end(scene: &Scene<'_>) -> Option<Area> {
    let level = scene.level();
    let Some(Wash::Region(reached)) = scene.wash.as_ref().filter(|_| scene.narrator.problem.is_some() && !scene.whole)
    else {
        return None;
    };
    let start = *level.starts().first()?;
    let last = match level.goal().at.first() {
        Some(&goal) => reached.iter().min_by_key(|cell| cell.manhattan(goal)),
        None => reached.iter().max_by_key(|cell| cell.manhattan(start)),
    };
    Some(Area::at(*last.unwrap_or(&start)).resized(20, 14, level))
}

fn with_key(mut lines: Vec<String>, scene: &Scene<'_>, board: &Board, width: Option<usize>, screen: &Screen) -> String {
    lines.splice(..0, title(scene).map(|title| screen.styled(&title, Style::new().bold())));
    lines.push(String::new());
    lines.extend(key(scene, board, false, width, screen));
    lines.extend(scene.extent(board.area));
    lines.join("\n").trim_end().to_owned() + "\n"
}

/// The level's own title. A file's name needs no repeating in a terminal.
pub fn title(scene: &Scene<'_>) -> Option<String> {
    scene.level().title().map(|title| shortened(&harmless(title), 200))
}
