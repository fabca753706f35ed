//! Reads a level file's map, and lays the rest of the file over it.

use super::places::Down::{Item, Key};
use super::places::Places;
use super::sheet::Sheet;
use super::values::Pair;
use crate::error::{Diagnostic, Error, Location, Result, Site};
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::span_in;
use crate::level::{Draft, Grid, Tile, stack_floors};

/// The text of `map`, or of each of `floors`, and the rows that it draws.
#[derive(Clone)]
struct Drawing<'a> {
    texts: &'a [String],
    floors: Vec<Vec<&'a str>>,
    key: &'static str,
}

impl<'a> Drawing<'a> {
    fn of(sheet: &'a Sheet, has_tile: impl Fn(char) -> bool) -> Self {
        let (texts, key) = match &sheet.file.floors {
            Some(floors) => (&floors[..], "floors"),
            None => (sheet.file.map.as_slice(), "map"),
        };
        Self { texts, floors: drawn_rows(texts, has_tile), key }
    }

    /// The floor and the text of a cell, whose row is counted through the floors.
    fn cell(&self, x: u32, row: u32) -> Option<(usize, &'a str)> {
        let height = self.floors.first()?.len() as u32;
        let floor = row.checked_div(height)? as usize;
        Some((floor, picture::cell_text(self.floors.get(floor)?, x, row % height)?))
    }

    fn character_at(&self, x: u32, row: u32) -> Option<char> {
        if self.floors.is_empty() { Some('.') } else { self.cell(x, row)?.1.chars().next() }
    }

    fn locate(&self, places: &Places<'_>, site: &Site) -> Option<Location> {
        match *site {
            Site::Tile { x, y, .. } => {
                let (floor, cell) = self.cell(x, y)?;
                let path = [Key(self.key), Item(floor)];
                places.in_string(&path[..if self.key == "map" { 1 } else { 2 }], span_in(&self.texts[floor], cell))
            }
            Site::Floor(index) => places.value(&[Key("floors"), Item(index)]),
            Site::Size => places.key(&[], self.key),
            _ => None,
        }
    }
}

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
    let places = sheet.places();
    let tile_of = |character| {
        let defined = context.legend.get(&character).or_else(|| sheet.legend().get(&character));
        defined.cloned().or_else(|| Tile::built_in(character))
    };
    let drawing = Drawing::of(sheet, |character| tile_of(character).is_some());
    let draw = |rows: &[&str]| picture::grid(rows, tile_of, "say what it is under `[tiles]`", context.limits);
    let grid =
        match (&Vec::from_iter(sheet.file.map_keys())[..], sheet.file.size) {
            ([], _) => Err(Error::invalid("the level has neither `map` nor `size`")
                .with_help("a file of rules alone is laid over a map with `--rules`")
                .at_known(places.value(&[]))),
            ([first, second, ..], _) => Err(Error::invalid(format!("a level has `{first}` or `{second}`, not both"))
                .at_known(places.key(&[], second))),
            (_, Some(Pair([width, height]))) => (context.limits.admit_size(width, height))
                .map(|(width, height)| Grid::filled(width, height, tile_of('.').unwrap_or_default()))
                .map_err(|error| error.at_known(places.value(&[Key("size")]))),
            (["map"], _) => draw(&drawing.floors[0]),
            _ => stack_floors(&drawing.floors, draw),
        };
    let grid = grid.map_err(|error| error.located(|site| drawing.locate(&places, site)))?;
    let mut import = Import { notes: sheet.notes.clone(), ..Import::new(Draft::new(grid)) };
    let laid = sheet.lay_over(&mut import.draft, context.limits, &mut import.warnings)?;
    if sheet.file.names.is_some() {
        import
            .warnings
            .push(Diagnostic::new("`[names]` has an effect only in a rules file").at_known(places.key(&[], "names")));
    }
    let same_drawing = drawing.clone();
    import.character_at = Some(Box::new(move |x, row| same_drawing.character_at(x, row)));
    import.locator = Some(Box::new(move |site| {
        laid.locate(site, &|x, row| drawing.character_at(x, row)).or_else(|| drawing.locate(&laid.places, site))
    }));
    Ok(import)
}
