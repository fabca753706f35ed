//! Reads a level file's map, and lays the rest of the file over it.

use std::ops::Range;

use super::places::Down::{Bytes, Item, Key, Name};

use super::sheet::Sheet;
use super::values::Pair;
use crate::error::{Diagnostic, Result, Site};
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::span_in;
use crate::level::{Draft, Grid, Tile, stack_floors};

/// The rows of each floor, without the blanks that do not count.
pub(in crate::formats) fn drawn_rows<'a>(texts: &'a [String], has_tile: impl Fn(char) -> bool) -> Vec<Vec<&'a str>> {
    let is_drawn = |blank| has_tile(blank) && texts.iter().any(|text| text.contains(blank));
    let has_blank_tile = [' ', '\t', '\u{A0}', '\u{3000}'].into_iter().any(is_drawn);
    let rows_of = |text: &'a String| {
        let mut rows =
            picture::drawn_lines(text, |line| if has_blank_tile { line.is_empty() } else { line.trim().is_empty() });
        if !has_blank_tile {
            picture::trim_margins(&mut rows);
            rows.iter_mut().for_each(|row| *row = row.trim_end());
        }
        rows
    };
    texts.iter().map(rows_of).collect()
}

pub(in crate::formats) fn read<'a>(sheet: &'a Sheet, context: Context<'_>) -> Result<Import<'a>> {
    let (file, places) = (&sheet.file, sheet.places());
    let key = match Vec::from_iter(file.map_keys())[..] {
        [key] => key,
        [first, second, ..] => {
            return Err(places.mistake(&[Name(second)], format!("a level has `{first}` or `{second}`, not both")));
        }
        [] => {
            let error = places.mistake(&[], "the level has neither `map` nor `size`");
            return Err(error.with_help("a file of rules alone is laid over a map with `--rules`"));
        }
    };
    let tile_of = |character| {
        let defined = context.legend.get(&character).or_else(|| sheet.legend().get(&character));
        defined.cloned().or_else(|| Tile::built_in(character))
    };
    let texts = file.floors.as_deref().unwrap_or(file.map.as_slice());
    let floors = drawn_rows(texts, |blank| tile_of(blank).is_some());
    let draw = |rows: &[&str]| picture::grid(rows, tile_of, "say what it is under `[tiles]`", context.limits);
    let filled = |(width, height)| Grid::filled(width, height, tile_of('.').unwrap_or_default());
    let grid = match file.size {
        Some(Pair([x, y])) => context.limits.admit_size(x, y).map(filled).map_err(|error| error.about(Site::Size)),
        None if key == "map" => draw(&floors[0]),
        None => stack_floors(&floors, draw),
    };
    // A site counts its rows through the floors.
    let (rows, height) = (floors.concat(), floors.first().map_or(0, Vec::len));
    let drawn = rows.clone();
    let locate = move |site: &Site| match *site {
        Site::Tile { x, y, .. } => {
            let (cell, floor) = (picture::cell_text(&rows, x, y)?, (y as usize).checked_div(height)?);
            let Range { start, end } = span_in(texts.get(floor)?, cell);
            places
                .of(&[Key("map"), Bytes(start, end)])
                .or_else(|| places.of(&[Key(key), Item(floor), Bytes(start, end)]))
        }
        Site::Floor(index) => places.of(&[Key(key), Item(index)]),
        Site::Size => places.of(&[if key == "size" { Key(key) } else { Name(key) }]),
        _ => None,
    };
    let grid = grid.map_err(|error| error.located(&locate))?;
    let mut import = Import { notes: sheet.notes.clone(), ..Import::new(Draft::new(grid)) };
    let width = import.draft.grid.width() as usize;
    let characters = move |row: u32| match drawn.get(row as usize) {
        Some(row) => row.chars().map(Some).collect(),
        None => vec![Some('.'); width],
    };
    import.characters = Some(Box::new(characters.clone()));
    import.draft.legend.extend(context.legend.clone());
    let laid = sheet.lay_over(&mut import.draft, import.characters.as_deref(), context.limits, &mut import.warnings)?;
    if file.names.is_some() {
        let message = "`[names]` has an effect only in a rules file";
        if let Some((character, _)) = sheet.names.iter().find(|(name, _)| name.chars().count() == 1) {
            let help = "`[tiles]` says what a level file's characters mean";
            return Err(laid.places.mistake(&[Key("names"), Name(character)], message).with_help(help));
        }
        import.warnings.push(Diagnostic::new(message).at_known(laid.places.of(&[Name("names")])));
    }
    import.locator = Some(Box::new(move |site| laid.locate(site, Some(&characters)).or_else(|| locate(site))));
    Ok(import)
}
