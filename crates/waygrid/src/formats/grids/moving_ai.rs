//! The maps of the Moving AI benchmarks: a short header, then rows of terrain.

use super::cells::Rows;
use super::meaning::Style;
use super::symbol::{Symbol, drawn_cells};
use crate::error::Result;
use crate::formats::import::{Context, Import, Legend};

use crate::formats::text::{before_closing_fence, counted, end_of, locate, mistake, plain, quoted, span_in};
use crate::level::{Cell, Direction, Directions, Draft, Steps, Tile};

/// Whether the text has the header.
pub(in crate::formats) fn has_header(text: &str) -> bool {
    let starts = |word| head(text).any(|line| keyword(line) == word);
    starts("height") && starts("width") && (starts("map") || starts("type"))
}

fn head(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty()).take(16)
}

fn keyword(line: &str) -> String {
    line.split_whitespace().next().unwrap_or("").chars().take(8).filter_map(plain).collect::<String>().to_lowercase()
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let header_line = |word: &str| {
        let is_it = |line: &&str| keyword(line) == word && line.split_whitespace().count() <= 2;
        head(text).find(is_it).map(str::trim).ok_or_else(|| {
            mistake(text, head(text).next().unwrap_or(text), format!("the Moving AI header has no `{word}` line"))
                .with_help("it is four lines: `type octile`, `height H`, `width W` and `map`")
        })
    };
    if let Some(line) = header_line("type").ok().filter(|line| line.to_lowercase().ends_with("octile-corner"))
        && header_line("map").is_ok_and(|map| text[span_in(text, map).end..].contains(|it: char| it.is_ascii_digit()))
    {
        return Err(mistake(
            text,
            line,
            "a map of type `octile-corner` gives the heights of corners, and cannot be read",
        )
        .with_help("the benchmark maps are of type `octile`"));
    }
    let size =
        |word: &str| {
            let number = header_line(word)?.split_whitespace().last().unwrap_or(text);
            number.chars().filter_map(plain).collect::<String>().parse::<u64>().map_err(|_| {
                mistake(text, number, format!("the {word} must be a whole number, not {}", quoted(number)))
            })
        };
    let (height, width) = (size("height")?, size("width")?);
    let height_line = header_line("height")?;
    context.limits.admit_size(width, height).map_err(|error| error.at(locate(text, height_line)))?;

    let body = before_closing_fence(&text[span_in(text, header_line("map")?).end..]);
    let rows: Vec<&str> = body.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    if let Some((y, row)) = rows.iter().enumerate().find(|(_, row)| row.chars().count() as u64 != width) {
        let cells = counted(row.chars().count() as u64, "cell");
        let message = format!("row {} (y = {y}) has {cells}, but the header gives a width of {width}", y + 1);
        return Err(mistake(text, row, message));
    }
    if rows.len() as u64 != height {
        let place = rows.get(height as usize).copied().unwrap_or(end_of(text));
        let message =
            format!("the map has {}, but the header gives a height of {height}", counted(rows.len() as u64, "row"));
        return Err(mistake(text, place, message));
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
    let mut import = rows.import(|row| drawn_cells(row), Context { legend: &legend, ..context })?;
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
        let is_barrier = |side: &Direction| {
            shape
                .neighbour(cell, side.step())
                .is_some_and(|it| grid.tile(it).is_wall() || grid.tile(it).height() != height)
        };
        let is_open = |way: &Direction| {
            let sides = [7, 1].map(|turn| Direction::ALL[(*way as usize + turn) % 8]);
            (*way as usize).is_multiple_of(2)
                || sides.into_iter().filter(is_barrier).count() <= draft.moves.corners.into()
        };
        let exits: Directions = grid.tile(cell).exits().iter().filter(is_open).collect();
        if exits != grid.tile(cell).exits() && !grid.tile(cell).is_wall() {
            grid.set(cell, grid.tile(cell).clone().with_exits(exits));
        }
    }
}
