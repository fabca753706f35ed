//! A maze whose walls are lines between its cells, drawn with `+--+`, `o---o` or box characters.

use super::cells::Rows;
use super::maze::trimmed;
use super::meaning::Style;
use super::prose::body;
use super::sized;
use super::symbol::is_line;
use crate::error::{Error, Result};
use crate::formats::format::Format;
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::{mistake, plain};
use crate::level::{Direction, Directions, Grid, TileIds};

#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    Blank,
    Across,
    Down,
    /// Where walls can meet.
    Post,
    Other,
}

use Stroke::*;

struct Drawing<'a> {
    lines: Vec<&'a str>,
    strokes: Vec<Vec<Stroke>>,
    /// The characters, and the lines, from one wall to the next.
    pitch: [usize; 2],
    /// In cells.
    size: [usize; 2],
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 { one } else { gcd(other, one % other) }
}

impl<'a> Drawing<'a> {
    /// `None` unless it begins with a corner, and lines of posts take turns with lines of cells.
    fn of(body: &'a str) -> Option<Self> {
        let lines = picture::drawn_lines(body, |line| line.trim().is_empty());
        // The drawing shows its own size.
        let lines = &lines[usize::from(sized::numbers(lines.first()?).is_some_and(|size| size.len() <= 2))..];
        let corner = lines.first()?.trim().chars().next().filter(|&it| "oO*.·•".contains(it) || is_line(it))?;
        let stroke = |character: char, has_posts: bool| match plain(character).unwrap_or(' ') {
            ' ' | '\t' => Blank,
            '-' | '=' | '─' | '━' | '═' => Across,
            '|' | '│' | '┃' | '║' => Down,
            '+' | '\u{2500}'..='\u{257F}' => Post,
            _ if character == corner && has_posts => Post,
            _ => Other,
        };
        let (lines, width) = lines[0].contains(|it| stroke(it, true) == Across).then(|| trimmed(lines))?;
        let read = |line: &&str| Vec::from_iter(line.chars().map(|it| stroke(it, line.starts_with(corner))));
        let strokes = Vec::from_iter(lines.iter().map(read));
        let down =
            (0..lines.len()).filter(|&y| strokes[y].contains(&Across) || strokes[y].contains(&Post)).fold(0, gcd);
        let spacing = |row: &Vec<Stroke>| (0..row.len()).filter(|&x| matches!(row[x], Down | Post)).fold(0, gcd);
        // Where some line is out of step, the top one shows what was meant.
        let across =
            Some(strokes.iter().map(spacing).fold(0, gcd)).filter(|&it| it != 1).unwrap_or(spacing(&strokes[0]).max(2));
        let size =
            (across > 0 && down > 1).then(|| [(width - 1).div_ceil(across), (lines.len() - 1).div_ceil(down)])?;
        Some(Self { lines, strokes, pitch: [across, down], size })
    }

    fn at(&self, x: usize, y: usize) -> Option<Stroke> {
        Some(self.strokes.get(y)?.get(x).copied().unwrap_or(Blank))
    }

    /// Every wall must be whole or missing, and a mark must stand on a cell's middle line.
    fn check(&self, text: &str, context: Context<'_>) -> Result<()> {
        let ([across, down], [columns, rows]) = (self.pitch, self.size);
        context.limits.admit_size(columns as u64, rows as u64)?;
        let is_right = |&(x, y): &(usize, usize)| match (self.at(x, y), x % across, y % down) {
            (None, ..) => false,
            (Some(stroke), 0, 0) => stroke != Other,
            (stroke @ Some(Blank | Across), inset, 0) => self.at(x - inset + 1, y) == stroke,
            (stroke @ Some(Blank | Down), 0, inset) => self.at(x, y - inset + 1) == stroke,
            (Some(stroke), 1.., inset @ 1..) => stroke == Blank || stroke == Other && inset == down / 2,
            _ => false,
        };
        // Past the end of a line all is blank, which can be wrong only just there or below a wall.
        let reach = |y: usize| self.strokes.iter().skip(y.max(1) - 1).take(2).map(Vec::len).max().unwrap_or(0);
        let mut places = (0..=rows * down).flat_map(|y| (0..=reach(y).min(columns * across)).map(move |x| (x, y)));
        let Some((x, y)) = places.find(|place| !is_right(place)) else { return Ok(()) };
        let place = picture::cell_text(&self.lines, x as u32, y.min(self.lines.len() - 1) as u32).unwrap_or(text);
        Err(mistake(text, place, "the maze has walls between its cells, but here its drawing is out of line")
            .with_help("walls are whole, and marks stand in cells; if each character is a cell, add `--format maze`"))
    }
}

/// Whether a text is surely such a maze. One that could be either kind is an error.
pub(in crate::formats) fn detect(text: &str, context: Context<'_>) -> Result<Option<Format>> {
    let Some(drawing) = Drawing::of(body(text, context).text).filter(|it| it.size != [1, 1]) else { return Ok(None) };
    let has_bars_for_posts = drawing.lines.iter().step_by(drawing.pitch[1]).any(|line| line.contains('|'));
    match (drawing.check(text, context), drawing.pitch) {
        (Ok(()), [3..=6, 2]) => Ok(Some(Format::ThinMaze)),
        (Ok(()), _) => Err(Error::invalid("the walls could be lines between cells, or each character could be a cell")
            .with_help("say which with `--format thin-maze` or `--format maze`")),
        (Err(error), [_, 2]) if !has_bars_for_posts => Err(error),
        _ => Ok(None),
    }
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let body = body(text, context);
    let drawing = Drawing::of(body.text).ok_or_else(|| {
        Error::invalid("this is not a maze with walls between its cells").with_help("draw them as in `+--+--+`")
    })?;
    drawing.check(text, context)?;
    let ([across, down], [columns, rows]) = (drawing.pitch, drawing.size);
    let cells = move |&line: &&'a str| {
        let mut offsets = line.char_indices().map(|(offset, _)| offset).chain(std::iter::repeat(line.len())).skip(1);
        let marks = (0..columns).filter_map(move |_| Some(line[offsets.next()?..offsets.nth(across - 2)?].trim()));
        marks.map(|mark| if mark.is_empty() { "." } else { mark })
    };
    let middles = drawing.lines.iter().copied().skip(down / 2).step_by(down).collect();
    let mut import = Rows { text, rows: middles, floors: None, style: Style::Drawn }.import(cells, context)?;
    let (bare, mut ids) = (import.draft.grid.without_plane(), TileIds::Narrow(Vec::new()));
    // Each tile comes with each of the 16 sets of sides. A wall belongs to the first of its two cells.
    bare.ids().for_each(|index, id| {
        let (x, y) = (index % columns * across, index / columns * down);
        let has_wall = |x, y| u32::from(drawing.at(x, y) != Some(Blank));
        let (north, west) = (u32::from(y == 0) & has_wall(x + 1, y), u32::from(x == 0) & has_wall(x, y + 1));
        ids.push(id << 4 | north | has_wall(x + across, y + 1) << 1 | has_wall(x + 1, y + down) << 2 | west << 3);
    });
    let sides = |set: usize| {
        Directions::from_iter((0..4).filter(|side| set >> side & 1 == 1).map(|side| Direction::ALL[side * 2]))
    };
    let palette = bare.palette().iter().flat_map(|tile| (0..16).map(|set| tile.clone().with_fences(sides(set))));
    import.draft.grid = Grid::from_ids(columns as u32, rows as u32, palette.collect(), ids);
    Ok(Import { notes: body.notes, ..import })
}
