//! A maze whose walls are lines between its cells, drawn with `+--+`, `o---o` or box characters.

use super::cells::Rows;
use super::maze::trimmed;
use super::meaning::Style;
use super::prose::body;
use super::sized;
use super::symbol::is_line;
use crate::error::{Error, Result};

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
    fn of(lines: &[&'a str]) -> Option<Self> {
        let corner = lines.first()?.trim().chars().next().filter(|&it| "oO*.·•".contains(it) || is_line(it))?;
        let stroke = |character: char, has_posts: bool| match plain(character).unwrap_or(' ') {
            ' ' | '\t' => Blank,
            '-' | '=' | '─' | '━' | '═' => Across,
            '|' | '│' | '┃' | '║' => Down,
            '+' | '\u{2500}'..='\u{257F}' => Post,
            _ if character == corner && has_posts => Post,
            _ => Other,
        };
        let (lines, width) =
            (corner == '+' || lines[0].contains(|it| stroke(it, true) == Across)).then(|| trimmed(lines))?;
        let read = |line: &&str| {
            let has_posts = line.starts_with(corner);
            Vec::from_iter(line.chars().map(|it| stroke(it, has_posts)))
        };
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

    /// Every wall must be whole or missing, and marks must stand in cells: on their middle lines, if `is_strict`.
    fn check(&self, text: &str, is_strict: bool, context: Context<'_>) -> Result<()> {
        let ([across, down], [columns, rows]) = (self.pitch, self.size);
        context.limits.admit_size(columns as u64, rows as u64)?;
        let flaw = |y: usize| {
            let (Some(row), below) = (self.strokes.get(y), y % down) else { return Some(0) };
            let at = |x: usize| row.get(x).copied().unwrap_or(Blank);
            let is_right = |&(x, inset): &(usize, usize)| match (at(x), inset, below) {
                (stroke, 0, 0) => stroke != Other,
                (stroke @ (Blank | Across), _, 0) => at(x - inset + 1) == stroke,
                (stroke @ (Blank | Down), 0, _) => below == 1 || self.at(x, y - 1) == Some(stroke),
                (stroke, 1.., 1..) => stroke == Blank || stroke == Other && (below == down / 2 || !is_strict),
                _ => false,
            };
            // Past the end of a line all is blank, which can be wrong only just there or below a wall.
            let reach = row.len().max(self.strokes[y.max(1) - 1].len()).min(columns * across);
            (0..=reach).zip((0..across).cycle()).find(|place| !is_right(place)).map(|(x, _)| x)
        };
        let Some((x, y)) = (0..=rows * down).find_map(|y| Some((flaw(y)?, y))) else { return Ok(()) };
        let place = picture::cell_text(&self.lines, x as u32, y.min(self.lines.len() - 1) as u32).unwrap_or(text);
        Err(out_of_line(text, place))
    }
}

fn out_of_line(text: &str, place: &str) -> Error {
    mistake(text, place, "the maze has walls between its cells, but here its drawing is out of line").with_help(
        "draw each wall whole, and each mark in the middle of a cell; if each character is a cell, add `--format maze`",
    )
}

/// The lines of a drawing, without one above it that gives its size, which the drawing shows too.
fn drawn_lines(body: &str) -> Vec<&str> {
    let mut lines = picture::drawn_lines(body, |line| line.trim().is_empty());
    lines.drain(..lines.first().and_then(|line| sized::numbers(line)).map_or(0, |size| usize::from(size.len() <= 2)));
    lines
}

/// Whether lines surely draw such a maze. Those that could be either kind are an error.
pub(super) fn is_drawn(text: &str, lines: &[&str], context: Context<'_>) -> Result<bool> {
    let Some(drawing) = Drawing::of(lines).filter(|it| it.size != [1, 1]) else { return Ok(false) };
    let has_bars_for_posts = drawing.lines.iter().step_by(drawing.pitch[1]).any(|line| line.contains('|'));
    match (drawing.check(text, false, context), drawing.pitch) {
        (Ok(()), [3..=6, 2]) => Ok(true),
        (Ok(()), _) => Err(Error::invalid("the walls could be lines between cells, or each character could be a cell")
            .with_help("say which with `--format thin-maze` or `--format maze`")),
        (Err(error), [_, 2]) if !has_bars_for_posts => Err(error),
        _ => Ok(false),
    }
}

pub(in crate::formats) fn detect(text: &str, context: Context<'_>) -> Result<bool> {
    match &drawn_lines(body(text, context).text)[..] {
        [top, next, ..]
            if top.contains('_') && top.chars().all(|it| " _.".contains(it)) && next.trim().starts_with('|') =>
        {
            Err(mistake(text, top, "a maze whose walls are underscores is not read")
                .with_help("draw them as in `+--+--+`"))
        }
        // A mark may stand above the entrance.
        [mark, rest @ ..]
            if mark.split_whitespace().count() == 1
                && mark.starts_with(' ')
                && mark.trim().chars().count() < 3
                && rest.len() > 4 =>
        {
            let is_thin = is_drawn(text, &rest[..(rest.len() - 1) / 2 * 2 + 1], context).unwrap_or(false);
            if is_thin { Err(out_of_line(text, mark.trim())) } else { Ok(false) }
        }
        lines => is_drawn(text, lines, context),
    }
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let body = body(text, context);
    Ok(Import { notes: body.notes, ..import(text, &drawn_lines(body.text), context)? })
}

pub(super) fn import<'a>(text: &'a str, lines: &[&'a str], context: Context<'_>) -> Result<Import<'a>> {
    let drawing = Drawing::of(lines).ok_or_else(|| {
        Error::invalid("this is not a maze with walls between its cells").with_help("draw them as in `+--+--+`")
    })?;
    drawing.check(text, true, context)?;
    let ([across, down], [columns, rows]) = (drawing.pitch, drawing.size);
    let cells = move |&line: &&'a str| {
        let mut offsets = line.char_indices().map(|(offset, _)| offset).chain(std::iter::repeat(line.len())).skip(1);
        let marks = (0..columns).filter_map(move |_| Some(line[offsets.next()?..offsets.nth(across - 2)?].trim()));
        marks.map(|mark| if mark.is_empty() { "." } else { mark })
    };
    let middles = drawing.lines.iter().copied().skip(down / 2).step_by(down).collect();
    let mut import = Rows { text, rows: middles, floors: None, style: Style::Fenced }.import(cells, context)?;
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
    Ok(import)
}
