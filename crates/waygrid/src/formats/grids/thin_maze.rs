//! A maze whose walls are lines between its cells, drawn with `+--+`, `o---o` or box characters.

use rustc_hash::FxHashMap;

use super::cells::Rows;
use super::maze::drawn_lines;
use super::meaning::Style;
use super::sized;
use super::symbol::is_line;
use crate::error::{Error, Result};
use crate::formats::format::Format;
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::{locate, plain};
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

/// A drawing, and the distance in characters and in lines from one wall to the next.
struct Drawing<'a> {
    lines: Vec<&'a str>,
    strokes: Vec<Vec<Stroke>>,
    width: usize,
    pitch: [usize; 2],
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 { one } else { gcd(other, one % other) }
}

impl<'a> Drawing<'a> {
    /// `None` unless it begins with a corner, and lines of posts take turns with lines of cells.
    fn of(mut lines: Vec<&'a str>) -> Option<Self> {
        // The drawing shows its own size.
        lines.drain(..usize::from(sized::numbers(lines.first()?).is_some_and(|size| size.len() <= 2)));
        picture::trim_margins(&mut lines);
        let corner = lines.first()?.chars().next().filter(|&it| "oO*.·•".contains(it) || is_line(it))?;
        let stroke = |character: char, has_posts: bool| match plain(character).unwrap_or(' ') {
            ' ' => Stroke::Blank,
            '-' | '=' | '─' | '━' | '═' => Stroke::Across,
            '|' | '│' | '┃' | '║' => Stroke::Down,
            '+' | '\u{2500}'..='\u{257F}' => Stroke::Post,
            _ if character == corner && has_posts => Stroke::Post,
            _ => Stroke::Other,
        };
        let is_wall = |line: &str| line.chars().any(|it| stroke(it, true) == Stroke::Across);
        lines.first().filter(|top| is_wall(top) && lines.len() > 2)?;
        let read = |line: &&str| Vec::from_iter(line.chars().map(|it| stroke(it, line.starts_with(corner))));
        let strokes = Vec::from_iter(lines.iter().map(read));
        let has_posts = |row: &[Stroke]| row.contains(&Stroke::Across) || row.contains(&Stroke::Post);
        let height = (0..lines.len()).filter(|&y| has_posts(&strokes[y])).fold(0, gcd);
        let is_upright = |&(_, it): &(usize, &Stroke)| matches!(it, Stroke::Down | Stroke::Post);
        let columns = strokes.iter().flat_map(|row| row.iter().enumerate().filter(is_upright).map(|(x, _)| x));
        let pitch = [columns.fold(0, gcd), height];
        let width = strokes.iter().map(Vec::len).max()?;
        (pitch[0] > 0 && height > 1).then_some(Self { lines, strokes, width, pitch })
    }

    fn size(&self) -> [usize; 2] {
        [(self.width - 1).div_ceil(self.pitch[0]), (self.lines.len() - 1).div_ceil(self.pitch[1])]
    }

    fn at(&self, x: usize, y: usize) -> Option<Stroke> {
        Some(self.strokes.get(y)?.get(x).copied().unwrap_or(Stroke::Blank))
    }

    /// The first place that is not as the lattice has it. A wall is whole or missing, and marks stand in a cell's middle line.
    fn flaw(&self) -> Option<(usize, usize)> {
        let ([across, down], [columns, rows]) = (self.pitch, self.size());
        let is_right = |&(x, y): &(usize, usize)| match (self.at(x, y), x % across, y % down) {
            (None, ..) => false,
            (Some(stroke), 0, 0) => stroke != Stroke::Other,
            (Some(stroke), inset, 0) => {
                matches!(stroke, Stroke::Blank | Stroke::Across) && self.at(x - inset + 1, y) == Some(stroke)
            }
            (Some(stroke), 0, inset) => {
                matches!(stroke, Stroke::Blank | Stroke::Down) && self.at(x, y - inset + 1) == Some(stroke)
            }
            (Some(stroke), _, inset) => stroke == Stroke::Blank || stroke == Stroke::Other && inset == down / 2,
        };
        // Past the end of a short line all is blank, which can only be wrong just there or below a wall.
        let reach =
            |y: usize| self.strokes[y.saturating_sub(1)..].iter().take(2).map(Vec::len).max().unwrap_or(0) + across;
        let places = (0..=(rows * down).min(self.lines.len()))
            .flat_map(|y| (0..=reach(y).min(columns * across)).map(move |x| (x, y)));
        places
            .into_iter()
            .find(|place| across < 2 || !is_right(place))
            .map(|place| if across < 2 { self.stray() } else { place })
    }

    /// With no pitch that fits all lines, the first upright that is out of step with the top line's.
    fn stray(&self) -> (usize, usize) {
        let is_upright = |y: usize, x: &usize| matches!(self.strokes[y][*x], Stroke::Down | Stroke::Post);
        let uprights = |y: usize| (0..self.strokes[y].len()).filter(move |x| is_upright(y, x));
        let pitch = uprights(0).fold(0, gcd).max(1);
        (0..self.lines.len()).find_map(|y| Some((uprights(y).find(|x| x % pitch > 0)?, y))).unwrap_or_default()
    }

    fn error_at(&self, text: &str, (x, y): (usize, usize)) -> Error {
        let place = picture::cell_text(&self.lines, x as u32, y.min(self.lines.len() - 1) as u32).unwrap_or(text);
        Error::invalid("the maze has walls between its cells, but here its drawing is out of line")
            .with_help("a wall is whole or missing, and a mark stands in a cell; if each character is a cell, add `--format maze`")
            .at(locate(text, place))
    }
}

/// Which kind of maze the lines draw, if they could be this one.
pub(in crate::formats) fn detect(text: &str, context: Context<'_>) -> Result<Option<Format>> {
    let Some(drawing) = Drawing::of(drawn_lines(text, context).0).filter(|it| it.size() != [1, 1]) else {
        return Ok(None);
    };
    // No post is a plain bar, so such a drawing has a character for each cell.
    let has_bars_for_posts = drawing.lines.iter().step_by(drawing.pitch[1]).any(|line| line.contains('|'));
    match (drawing.flaw(), drawing.pitch) {
        (None, [3..=6, 2]) => Ok(Some(Format::ThinMaze)),
        (None, _) => Err(Error::invalid("the walls could be lines between cells, or each character could be a cell")
            .with_help("say which with `--format thin-maze` or `--format maze`")),
        (Some(flaw), [_, 2]) if !has_bars_for_posts => Err(drawing.error_at(text, flaw)),
        _ => Ok(None),
    }
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let (lines, notes) = drawn_lines(text, context);
    let drawing = Drawing::of(lines).ok_or_else(|| {
        Error::invalid("this is not a maze with walls between its cells")
            .with_help("draw lines such as `+--+--+` in turn with lines such as `|S    |`")
    })?;
    if let Some(flaw) = drawing.flaw() {
        return Err(drawing.error_at(text, flaw));
    }
    let ([across, down], [columns, rows]) = (drawing.pitch, drawing.size());
    let cells = move |line: &'a str| {
        let mut offsets = line.char_indices().map(|(offset, _)| offset).chain(std::iter::repeat(line.len())).skip(1);
        (0..columns).map(move |_| {
            let (start, end) = (offsets.next().unwrap_or(0), offsets.nth(across - 2).unwrap_or(0));
            Some(line[start..end].trim()).filter(|mark| !mark.is_empty()).unwrap_or(".")
        })
    };
    let middles = drawing.lines.iter().copied().skip(down / 2).step_by(down).collect();
    let mut import = Rows { text, rows: middles, floors: None, style: Style::Drawn }.import(cells, context)?;
    let (bare, mut known, mut palette) = (import.draft.grid.without_plane(), FxHashMap::default(), Vec::new());
    let mut ids = TileIds::Narrow(Vec::with_capacity(bare.area()));
    bare.ids().for_each(|index, id| {
        let (x, y) = (index % columns * across, index / columns * down);
        // A wall between two cells belongs to the one that comes first.
        let sides = [
            (Direction::North, y == 0, (x + 1, y)),
            (Direction::East, true, (x + across, y + 1)),
            (Direction::South, true, (x + 1, y + down)),
            (Direction::West, x == 0, (x, y + 1)),
        ];
        let fenced = sides.into_iter().filter(|&(_, is_own, (x, y))| is_own && drawing.at(x, y) != Some(Stroke::Blank));
        let fences: Directions = fenced.map(|(side, ..)| side).collect();
        ids.push(*known.entry((id, fences)).or_insert_with(|| {
            palette.push(bare.palette()[id as usize].clone().with_fences(fences));
            palette.len() as u32 - 1
        }));
    });
    import.draft.grid = Grid::from_ids(columns as u32, rows as u32, palette, ids);
    Ok(Import { notes, ..import })
}
