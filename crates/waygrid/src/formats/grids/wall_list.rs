//! The walls of an open map, as a line of x and y for each.

use super::prose::body;
use crate::error::{Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::table::{Table, decimal};
use crate::formats::text::mistake;
use crate::level::{Cell, Draft, Grid, Tile};

pub(in crate::formats) fn read(text: &str, size: Option<[u32; 2]>, context: Context<'_>) -> Result<Import<'static>> {
    let unsized_map = || Error::invalid("a list of walls needs the map's size").with_help("add `--wall-list WxH`");
    let [width, height] = size.ok_or_else(unsized_map)?;
    context.limits.admit_size(width.into(), height.into())?;
    let (mut grid, body) = (Grid::filled(width, height, Tile::floor()), body(text, context));
    let names = body.heading.unwrap_or("").to_lowercase();
    let place = |axis: &[&str]| names.split(|it: char| !it.is_alphabetic()).position(|name| axis.contains(&name));
    let (down, across) = (place(&["y", "row", "r", "i", "line"]), place(&["x", "col", "column", "c", "j"]));
    let (wall, is_row_first) = (grid.intern(Tile::wall()), down.is_some() && down < across);
    for row in Table::new(body.text).rows() {
        let numbers = row.fields.iter().map(|field| decimal(field.trim_matches(['(', ')', '[', ']', ' '])));
        let numbers = numbers.map(|number| number.filter(|&it| f64::from(it as u32) == it).map(|it| it as u32));
        let [Some(first), Some(second)] = numbers.collect::<Vec<_>>()[..] else {
            return Err(mistake(text, row.text, "a wall is two whole numbers from 0 up, as in `3,1`"));
        };
        let cell = if is_row_first { Cell::new(second, first) } else { Cell::new(first, second) };
        if !grid.contains(cell) {
            return Err(mistake(text, row.text, format!("the wall {cell} is off a map of {width} x {height}"))
                .with_help("x and y count from 0, and `--wall-list` gives the width first"));
        }
        grid.set_id(cell, wall);
    }
    if grid.count(wall) == 0 {
        return Err(Error::invalid("the file is empty"));
    }
    Ok(Import { notes: body.notes, ..Import::new(Draft::new(grid)) })
}
