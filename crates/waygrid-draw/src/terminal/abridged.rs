//! A large board on which little stands, close up, with its runs of like rows and columns left out.

use anstyle::Style;
use waygrid::Cell;

use super::ascii::spelled;
use super::axes::gutter;
use super::screen::Screen;
use super::spots::spots;
use crate::scene::{Board, Scene, When, axis};
use crate::text::words::{columns, padding};

/// The characters that a cell takes.
pub const WIDTH: usize = 3;

/// The lines of a board whose stride is 1, if what is left of it fits the screen.
pub fn abridged(scene: &Scene<'_>, board: &Board, screen: &Screen) -> Option<Vec<String>> {
    let (area, gutter) = (board.area, gutter(scene) as usize);
    let cells: Vec<String> = spots(scene, board, When::Still).iter().map(|spot| spot.text(WIDTH, screen)).collect();
    let rows: Vec<&[String]> = cells.chunks(area.columns()).collect();
    let down = kept(rows.len(), |y| rows[y] == rows[y - 1]);
    let across = kept(area.columns(), |x| rows.iter().all(|row| row[x] == row[x - 1]));
    if gutter + across.len() * WIDTH > screen.columns as usize || down.len() > screen.rows as usize {
        return None;
    }
    let level = scene.level();
    let label = |side: usize, at: usize| {
        let cell = Cell::new(area.x + at as u32 * (1 - side as u32), area.y + at as u32 * side as u32);
        level.label(cell)[side ^ usize::from(level.frame().row_first)].to_string()
    };
    let [x_name, y_name] = [0, 1].map(|side| axis(level, area, side, |_| f64::INFINITY).name);
    let margin = |text: &str| format!("{}{text} ", padding(text, gutter - 1));
    let mut heading = margin(&format!("{y_name}\\{x_name}"));
    for (place, &x) in across.iter().enumerate() {
        let text = x.map_or_else(|| spelled("…"), |x| label(0, x));
        let column = gutter + place * WIDTH + usize::from(columns(&text) == 1);
        // A label may stand one column late, so as not to touch the last.
        let start = column.max(columns(&heading) + usize::from(place > 0));
        if start <= column + 1 {
            heading += &(padding(&heading, start) + &text);
        }
    }
    let dim = |text: &str| screen.styled(text, Style::new().dimmed());
    let gap = dim(&format!("{:^WIDTH$}", spelled("…")));
    let lines = down.iter().map(|&y| match y {
        Some(y) => {
            let row: String = across.iter().map(|&x| x.map_or(&*gap, |x| &rows[y][x])).collect();
            dim(&margin(&label(1, y))) + row.trim_end()
        }
        None => dim(margin(&spelled("…")).trim_end()),
    });
    Some(std::iter::once(dim(&heading)).chain(lines).collect())
}

/// The indices to show, with `None` for the middle of each long run of like ones.
fn kept(length: usize, is_like_previous: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
    let indices: Vec<usize> = (0..length).collect();
    let runs = indices.chunk_by(|_, &next| is_like_previous(next));
    runs.flat_map(|run| match *run {
        [first, _, _, _, .., last] => vec![Some(first), None, Some(last)],
        _ => run.iter().copied().map(Some).collect(),
    })
    .collect()
}
