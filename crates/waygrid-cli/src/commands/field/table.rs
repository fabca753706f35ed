//! A field as a table of numbers.

use std::collections::BTreeMap;

use waygrid::{Cell, Level, Step};
use waygrid_draw::tr;
use waygrid_draw::words::brief;
use waygrid_json::Costs;

const MOST_ROWS: u32 = 200;

/// A table for each floor that has costs; `None` if they are too large for the window.
pub fn of(level: &Level, costs: &Costs, window_columns: usize) -> Option<String> {
    let mut boxes = BTreeMap::new();
    for cell in costs.cells() {
        let (_, [west, east, south]) = boxes.entry(cell.z).or_insert((cell, [cell.x, cell.x, cell.y]));
        (*west, *east, *south) = (cell.x.min(*west), cell.x.max(*east), cell.y);
    }
    let tables = boxes.into_values().map(|(first, bounds)| {
        let heading = if level.has_floors() { tr!("Floor {z}", z = first.z) + "\n" } else { String::new() };
        Some(heading + &of_box(level, costs, first, bounds, window_columns)?)
    });
    Some(tables.collect::<Option<Vec<_>>>()?.join("\n"))
}

/// The box round the cells of one floor that have a cost, of which `first` is the first, under the level's labels.
fn of_box(
    level: &Level,
    costs: &Costs,
    first: Cell,
    [west, east, south]: [u32; 3],
    window_columns: usize,
) -> Option<String> {
    if south - first.y >= MOST_ROWS || (east - west) as usize >= window_columns {
        return None;
    }
    let label = |x, y, axis: usize| level.walker_label((x, y))[axis ^ usize::from(level.frame().row_first)].to_string();
    let header = [String::new()].into_iter().chain((west..=east).map(|x| label(x, 0, 0))).collect();
    let row = |y| {
        [label(0, y, 1)]
            .into_iter()
            .chain((west..=east).map(|x| entry(level, costs, Cell::new(x, y).on_floor(first.z))))
            .collect()
    };
    let rows: Vec<Vec<String>> = [header].into_iter().chain((first.y..=south).map(row)).collect();
    let width = rows.iter().flatten().map(|entry| entry.chars().count() + 1).max()?;
    let line =
        |row: &Vec<String>| row.iter().map(|entry| format!("{entry:>width$}")).chain(["\n".into()]).collect::<String>();
    (width * rows[0].len() <= window_columns).then(|| rows.iter().map(line).collect())
}

fn entry(level: &Level, costs: &Costs, cell: Cell) -> String {
    match costs.cost(cell) {
        Some(cost) => format!("{}{}", costs.step(cell).ok().flatten().map_or("", arrow), brief(cost.into())),
        None if level.tile(cell).is_some_and(|tile| tile.is_wall()) => "#".into(),
        None => ".".into(),
    }
}

/// A leap has none, and a link has `~`.
fn arrow(step: Step) -> &'static str {
    if step.is_link() {
        return "~";
    }
    const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "=", "→"], ["↙", "↓", "↘"]];
    ARROWS.get((step.dy + 1) as usize).and_then(|row| row.get((step.dx + 1) as usize)).copied().unwrap_or("")
}
