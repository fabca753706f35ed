//! The maps of the Moving AI benchmarks: a short header, then rows of terrain.

use super::cells::Rows;
use super::meaning::Style;
use super::symbol::{Symbol, drawn_cells};
use crate::error::Result;
use crate::formats::import::{Context, Import, Legend};
use crate::formats::text::{before_closing_fence, counted, end_of, locate, mistake, plain, quoted, span_in};
use crate::level::{Cell, Direction, Directions, Draft, Steps, Tile};

/// The line of the header that begins with a word, and what follows that word.
fn header_line<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let head = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(16);
    let mut split = head.map(|line| (line, line.split_once(char::is_whitespace).unwrap_or((line, end_of(line)))));
    split.find(|(_, (key, _))| key.eq_ignore_ascii_case(word)).map(|(line, (_, value))| (line, value.trim()))
}

pub(in crate::formats) fn has_header(text: &str) -> bool {
    let has = |word| header_line(text, word).is_some();
    has("height") && has("width") && (has("map") || has("type"))
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let needed = |word: &str| {
        header_line(text, word).ok_or_else(|| {
            mistake(text, text.trim_start(), format!("the Moving AI header has no `{word}` line"))
                .with_help("it is four lines: `type octile`, `height H`, `width W` and `map`")
        })
    };
    let size = |word: &str| {
        let (_, number) = needed(word)?;
        let wrong = || mistake(text, number, format!("the {word} must be a whole number, not {}", quoted(number)));
        String::from_iter(number.chars().filter_map(plain)).parse::<usize>().map_err(|_| wrong())
    };
    let (height, width, (top, _)) = (size("height")?, size("width")?, needed("height")?);
    context.limits.admit_size(width as u64, height as u64).map_err(|error| error.at(locate(text, top)))?;
    // A title may begin with the word too.
    let after_size = &text[span_in(text, top).end..];
    let (map, _) = header_line(after_size, "map").map_or_else(|| needed("map"), Ok)?;
    let body = before_closing_fence(&text[span_in(text, map).end..]);
    if let Some((line, "octile-corner")) = header_line(text, "type").filter(|_| body.contains(char::is_numeric)) {
        return Err(mistake(text, line, "a map of type `octile-corner` gives the heights of corners, and is not read"));
    }
    let rows: Vec<&str> = body.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    if let Some(row) = rows.iter().find(|row| row.chars().count() != width) {
        let cells = counted(row.chars().count() as u64, "cell");
        return Err(mistake(text, row, format!("this row has {cells}, but the header gives a width of {width}")));
    }
    if rows.len() != height {
        let cause =
            format!("the map has {}, but the header gives a height of {height}", counted(rows.len() as u64, "row"));
        return Err(mistake(text, rows.get(height).copied().unwrap_or(end_of(text)), cause));
    }
    let mut legend = Legend::default();
    for (character, is_wall) in ".GS@OTW".chars().map(|it| (it, "@OTW".contains(it))) {
        let tile = context.legend.get(&character).cloned().unwrap_or(Tile::floor().with_wall(is_wall));
        legend.extend([(character, tile.clone()), (character.to_ascii_lowercase(), tile)]);
    }
    legend.extend(context.legend.clone());
    let is_water =
        |it: &&str| !it.contains(|it| context.legend.contains_key(&it)) && context.marks.tile(Symbol::of(it)).is_none();
    let wet = (0..).zip(&rows).filter(|(_, row)| row.contains('W') || row.contains('w'));
    let cells = wet.flat_map(|(y, row)| (0..).zip(drawn_cells(row)).map(move |(x, cell)| (Cell::new(x, y), cell)));
    let water = cells.filter(|(_, it)| matches!(*it, "W" | "w") && is_water(it)).map(|(cell, _)| cell).collect();
    let rows = Rows { text, rows, floors: None, style: Style::Drawn };
    let mut import = rows.import_drawn(drawn_cells, Context { legend: &legend, ..context })?;
    import.draft.moves.steps = Steps::Eight;
    Ok(Import { water, ..import })
}

/// `water` is in the order of the map.
pub(in crate::formats) fn is_water(water: &[Cell], cell: Cell) -> bool {
    water.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok()
}

/// Turns water from walls into ground that can be crossed, but neither entered from land nor left for it.
///
/// Walls are exact for a walker on land and far quicker to search, so this is only for one that starts on water.
pub(in crate::formats) fn open_water(draft: &mut Draft, water: &[Cell]) {
    let (shape, grid) = (draft.shape(), &mut draft.grid);
    let afloat = grid.intern(Tile::floor().with_height(-1.0));
    water.iter().for_each(|&cell| grid.set_id(cell, afloat));
    (draft.moves.max_climb, draft.moves.max_drop) = (Some(0.0), Some(0.0));
    if draft.moves.steps != Steps::Eight {
        return;
    }
    // A shore is as much a corner as a wall is.
    for cell in (0..grid.area()).map(|index| grid.cell(index)).collect::<Vec<_>>() {
        let height = grid.tile(cell).height();
        let is_barrier = |it: Cell| grid.tile(it).is_wall() || grid.tile(it).height() != height;
        let is_open = |&way: &Direction| {
            let sides = [7, 1].map(|turn| shape.neighbour(cell, Direction::ALL[(way as usize + turn) % 8].step()));
            let barriers = sides.into_iter().filter(|side| side.is_some_and(is_barrier)).count();
            (way as usize).is_multiple_of(2) || barriers <= draft.moves.corners.into()
        };
        let exits: Directions = grid.tile(cell).exits().iter().filter(is_open).collect();
        if exits != grid.tile(cell).exits() && !grid.tile(cell).is_wall() {
            grid.set(cell, grid.tile(cell).clone().with_exits(exits));
        }
    }
}
