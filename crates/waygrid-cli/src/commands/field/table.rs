//! A field as a table of numbers.

use waygrid::{Cell, Level, Step};
use waygrid_draw::words::brief;

use super::Costs;

const MOST_ROWS: u32 = 200;

/// The box round the cells that have a cost, under the level's labels; `None` if it is too large for the window.
pub fn of(level: &Level, costs: &Costs, window_columns: usize) -> Option<String> {
    let Some((first, _)) = costs.cells().next() else { return Some(String::new()) };
    let (west, east, south) = costs
        .cells()
        .fold((first.x, first.x, first.y), |(west, east, _), (cell, _)| (west.min(cell.x), east.max(cell.x), cell.y));
    if south - first.y >= MOST_ROWS || (east - west) as usize >= window_columns {
        return None;
    }
    let label = |x, y, axis: usize| level.label((x, y))[axis ^ usize::from(level.frame().row_first)].to_string();
    let header = [String::new()].into_iter().chain((west..=east).map(|x| label(x, 0, 0))).collect();
    let row =
        |y| [label(0, y, 1)].into_iter().chain((west..=east).map(|x| entry(level, costs, Cell::new(x, y)))).collect();
    let rows: Vec<Vec<String>> = [header].into_iter().chain((first.y..=south).map(row)).collect();
    let width = rows.iter().flatten().map(|entry| entry.chars().count() + 1).max()?;
    let line =
        |row: &Vec<String>| row.iter().map(|entry| format!("{entry:>width$}")).chain(["\n".into()]).collect::<String>();
    (width * rows[0].len() <= window_columns).then(|| rows.iter().map(line).collect())
}

fn entry(level: &Level, costs: &Costs, cell: Cell) -> String {
    match costs.cost(cell) {
        Some(cost) => format!("{}{}", costs.step(cell).map_or("", arrow), brief(cost.into())),
        None if level.tile(cell).is_some_and(|tile| tile.is_wall()) => "#".into(),
        None => ".".into(),
    }
}

/// A leap has none.
fn arrow(step: Step) -> &'static str {
    const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "=", "→"], ["↙", "↓", "↘"]];
    ARROWS.get((step.dy + 1) as usize).and_then(|row| row.get((step.dx + 1) as usize)).copied().unwrap_or("")
}
