//! The walls of an open map, as a line of x and y for each.

use crate::error::{Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::table::Table;
use crate::formats::text::{is_decoration, locate, skipped_title};
use crate::level::{Cell, Draft, Grid, Tile};

pub(in crate::formats) fn read(text: &str, size: Option<[u32; 2]>, context: Context<'_>) -> Result<Import<'static>> {
    let [width, height] = size.ok_or_else(|| {
        Error::invalid("a list of walls does not say how large the map is")
            .with_help("give its width and height, as in `--wall-list 71x71`")
    })?;
    let (width, height) = context.limits.admit_size(width.into(), height.into())?;
    let (mut grid, table, mut notes) = (Grid::filled(width, height, Tile::floor()), Table::new(text), Vec::new());
    let (wall, mut is_row_first) = (grid.intern(Tile::wall()), false);
    for row in table.rows() {
        let numbers = row.fields.iter().map(|field| field.trim_matches(['(', ')', '[', ']', ' ']).parse::<u32>().ok());
        match numbers.collect::<Vec<_>>()[..] {
            [Some(first), Some(second)] => {
                let cell = if is_row_first { Cell::new(second, first) } else { Cell::new(first, second) };
                if !grid.contains(cell) {
                    return Err(Error::invalid(format!("the wall {cell} is off a map of {width} x {height}"))
                        .with_help("x and y count from 0, and `--wall-list` gives the width first")
                        .at(locate(text, row.text)));
                }
                grid.set_id(cell, wall);
            }
            _ if is_decoration(row.text) => {}
            _ if grid.count(wall) == 0
                && notes.len() < 12
                && row.text.trim_start_matches(['#', '"', ' ']).starts_with(char::is_alphabetic)
                && !row.fields.get(1).is_some_and(|it| {
                    row.fields.len() == 2 && it.parse::<u32>().is_ok() && row.fields[0].len() < 3
                }) =>
            {
                is_row_first = row.fields.len() == 2 && ["y", "row", "r"].contains(&&*row.fields[0].to_lowercase());
                notes.push(skipped_title(text, row.text));
            }
            _ => {
                let error = Error::invalid("a wall is two whole numbers from 0 up, as in `3,1`");
                return Err(error.at(locate(text, row.text)));
            }
        }
    }
    Ok(Import { notes, ..Import::new(Draft::new(grid)) })
}
