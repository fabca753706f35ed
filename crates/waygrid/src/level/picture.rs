//! A map drawn in characters.

use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::tile::Tile;
use super::tile_ids::TileIds;
use crate::error::{Error, Result, Site};
use crate::limits::Limits;

/// The grid that rows of characters draw, with one palette entry for each different character.
/// A mistake's site is the cell at which it shows.
pub(crate) fn grid_from_rows(rows: &[&str], legend: impl Fn(char) -> Option<Tile>, limits: &Limits) -> Result<Grid> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    let (width, height) =
        limits.admit_size(width as u64, rows.len() as u64).map_err(|error| error.about(Site::Size))?;
    let mut palette = Vec::new();
    let mut ascii = [u32::MAX; 128];
    let mut others = FxHashMap::default();
    let mut ids = TileIds::Narrow(Vec::with_capacity(rows.iter().map(|row| row.len()).sum()));
    for (y, row) in (0..).zip(rows) {
        let mut x = 0;
        for character in row.chars() {
            let id = ascii.get_mut(character as usize).unwrap_or_else(|| others.entry(character).or_insert(u32::MAX));
            if *id == u32::MAX {
                let unknown = || {
                    Error::invalid(format!("cell [{x}, {y}]: the map character {character:?} has no tile"))
                        .about(Site::Tile { x, y, field: "map" })
                };
                *id = palette.len() as u32;
                palette.push(legend(character).ok_or_else(unknown)?);
            }
            ids.push(*id);
            x += 1;
        }
        if x != width {
            let message =
                format!("the map is ragged: row {} (y = {y}) has {x} cells, but the first has {width}", y + 1);
            return Err(Error::invalid(message).about(Site::Tile { x: x.min(width), y, field: "map" }));
        }
    }
    Ok(Grid::from_ids(width, height, palette, ids))
}

/// The grid of several floors, which `draw` makes from all their rows. A site's row counts through the floors.
pub(crate) fn stack_floors(floors: &[Vec<&str>], draw: impl FnOnce(&[&str]) -> Result<Grid>) -> Result<Grid> {
    let size = |rows: &[&str]| (rows.first().map_or(0, |row| row.chars().count()), rows.len());
    let lowest = floors.first().ok_or_else(|| Error::invalid("the list of floors is empty").about(Site::Size))?;
    let (width, height) = size(lowest);
    if let Some(z) = floors.iter().position(|rows| size(rows) != (width, height)) {
        let (its_width, its_height) = size(&floors[z]);
        let message = format!("floor {z} is {its_width} x {its_height}, but floor 0 is {width} x {height}");
        return Err(Error::invalid(message).about(Site::Floor(z)));
    }
    let grid = draw(&floors.concat()).map_err(|error| match error.diagnostic().site {
        Some(Site::Tile { x, y: row, .. }) => {
            let (y, z) = (row as usize % height, row as usize / height);
            error.reworded(|message| {
                let message = message.replacen(&format!("[{x}, {row}]"), &format!("[{x}, {y}, {z}]"), 1);
                message.replacen(&format!("{} (y = {row})", row + 1), &format!("{} (y = {y}) of floor {z}", y + 1), 1)
            })
        }
        _ => error,
    })?;
    Ok(grid.into_floors(floors.len() as u32))
}
