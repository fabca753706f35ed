//! A map drawn in characters.

use rustc_hash::FxHashMap;

use super::grid::{Grid, TileIds};
use super::tile::Tile;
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
