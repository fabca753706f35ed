//! The lines of numbers that a contest input has round its grid: the size, the two ends, and zeros that end the input.

use std::collections::BinaryHeap;

use crate::error::{Error, Result};
use crate::formats::format::Format;
use crate::formats::import::{Context, Import};
use crate::formats::text::{mistake, plain};
use crate::level::{Cell, Grid, Tile};

/// The most lines of numbers on either side of a grid.
const MOST_LINES: usize = 5;

/// A way to account for every line.
pub(super) struct Sized<'a> {
    pub rows: Vec<&'a str>,
    pub floors: Option<u32>,
    /// The lines that are no rows.
    pub others: Vec<&'a str>,
    pub has_size: bool,
    /// Whether one more number follows the size.
    pub has_extra: bool,
    /// The coordinates of a start and then of a goal, or none.
    ends: Vec<usize>,
}

/// The numbers of a short line that has nothing else.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let line: String = Some(line.trim()).filter(|line| line.len() < 80)?.chars().filter_map(plain).collect();
    // Blank fields are a spreadsheet's cells.
    line.split([',', ';']).all(|field| !field.trim().is_empty()).then_some(())?;
    let words = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().filter(|_| word == "0" || !word.starts_with(['0', '+']));
    words.map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

/// Every way to read some of the first and last lines as a size and ends that fit the rest. Blank lines part floors.
/// `width` measures rows, and gives `None` if they make no grid.
pub(super) fn readings<'a>(
    lines: &[&'a str],
    is_blank: impl Fn(&str) -> bool,
    width: impl Fn(&[&'a str]) -> Option<usize>,
) -> Vec<Sized<'a>> {
    let filled = Vec::from_iter((0..lines.len()).filter(|&index| !is_blank(lines[index])));
    let leading = Vec::from_iter(filled.iter().take(MOST_LINES).map_while(|&index| numbers(lines[index])));
    let trailing = Vec::from_iter(filled.iter().rev().take(MOST_LINES).map_while(|&index| numbers(lines[index])));
    let splits = (0..=leading.len()).flat_map(|above| (0..=trailing.len()).map(move |below| (above, below)));
    let read = |(above, below): (usize, usize)| {
        let inner = filled.get(above..filled.len() - below).filter(|inner| !inner.is_empty() && above + below > 0)?;
        let stated = Vec::from_iter(leading[..above].iter().chain(trailing[..below].iter().rev()).flatten().copied());
        let blocks = Vec::from_iter(inner.chunk_by(|one, next| one + 1 == *next).map(<[usize]>::len));
        let rows = Vec::from_iter(inner.iter().map(|&index| lines[index]));
        let width = width(&rows)
            .filter(|&width| width > 1 || rows.len() > 1 && leading.first().is_some_and(|it| it.len() > 1))?;
        let has_floors = blocks.len() > 1 && blocks.iter().all(|&height| height == blocks[0]);
        // A size may be any way round, one number for a square, or left out.
        let sizes = [
            has_floors.then(|| vec![blocks.len(), blocks[0], width]),
            Some(vec![rows.len(), width]),
            (rows.len() == width).then(|| vec![width]),
            (blocks.len() == 1).then(Vec::new),
        ];
        sizes.into_iter().flatten().find_map(|size| {
            let (given, rest) = stated.split_at_checked(size.len()).filter(|_| size.is_empty() || above > 0)?;
            let sorted = |sides: &[usize]| BinaryHeap::from(sides.to_vec()).into_sorted_vec();
            let has_extra = size.len() == 2 && rest.len() == 1 && leading[0].len() == 3 && rows.len() > 1;
            let (rest, count) = (&rest[usize::from(has_extra)..], if size.len() == 3 { 6 } else { 4 });
            let (ends, zeros) = rest.split_at(if rest.len() >= count { count } else { 0 });
            let is_closed =
                zeros.is_empty() || below > 0 && zeros.len() == size.len() && zeros.iter().all(|&it| it == 0);
            let are_on_map = ends.iter().all(|&end| end <= width.max(rows.len()));
            let others = filled[..above].iter().chain(&filled[filled.len() - below..]).map(|&index| lines[index]);
            (sorted(given) == sorted(&size) && is_closed && are_on_map).then(|| Sized {
                rows: rows.clone(),
                floors: (size.len() == 3).then_some(blocks.len() as u32),
                others: others.collect(),
                has_size: !size.is_empty(),
                has_extra,
                ends: ends.to_vec(),
            })
        })
    };
    splits.filter_map(read).collect()
}

/// The error for lines of numbers that are no rows, and that no reading accounts for.
pub(super) fn misfit(text: &str, lines: &[&str]) -> Error {
    let first = lines.iter().find(|line| numbers(line).is_some()).or(lines.first()).copied().unwrap_or(text);
    mistake(text, first, "the numbers round the grid do not fit it as a size and two ends")
        .with_help("correct the size, keep one grid in a file, and delete any other numbers")
}

impl Sized<'_> {
    /// Joins the floors, and says what the ends suggest. `format` is the one that is being read.
    pub fn finish<'a>(
        &self,
        text: &str,
        mut import: Import<'a>,
        format: Format,
        context: Context<'_>,
    ) -> Result<Import<'a>> {
        if self.has_extra && !context.is_named {
            return Err(mistake(text, self.others[0], "the number after the size may give a rule, which is not read")
                .with_help(format!("to leave it out, add `--format {format}`")));
        }
        let grid = &mut import.draft.grid;
        if self.floors.is_some() {
            grid.map_palette(|_, tile| if tile.is_wall() { tile } else { tile.with_stairs(true) });
            import.notes.push("a step leads up or down wherever two floors are open at the same cell".into());
        }
        let Some(line) = self.others.last().filter(|_| !self.ends.is_empty()) else { return Ok(import) };
        let choices = suggested_flags(&self.ends, grid).join("; or ");
        if choices.is_empty() {
            return Err(mistake(
                text,
                line,
                "these numbers name no two open cells, or not the ends that the grid marks",
            )
            .with_help("delete them, and give the ends with `--from` and `--to` if the grid marks none"));
        }
        import.notes.push(format!("the numbers beside the grid were not read, and suggest these ends: {choices}"));
        Ok(import)
    }
}

/// The flags for each way of counting in which both ends are open cells, and marked if the grid has marks.
fn suggested_flags(ends: &[usize], grid: &Grid) -> Vec<String> {
    let (mut choices, (start, goal)) = (Vec::<(String, String)>::new(), ends.split_at(ends.len() / 2));
    for (is_row_first, first) in [(true, 1), (true, 0), (false, 1), (false, 0)] {
        let label = |end: &[usize], marks: fn(&Tile) -> bool| {
            let mut at = end.iter().map(|&axis| (axis as u32).checked_sub(first)).collect::<Option<Vec<_>>>()?;
            if is_row_first {
                at.reverse();
            }
            let cell = Some(Cell::new(at[0], at[1]).on_floor(at.get(2).copied().unwrap_or(0)));
            let tile = grid.rules(cell.filter(|&cell| grid.contains(cell))?);
            let fits = !tile.is_wall() && (marks(tile) || !grid.palette().iter().any(marks));
            fits.then(|| Vec::from_iter(at.iter().map(u32::to_string)).join(","))
        };
        let labels = label(start, Tile::marks_start).zip(label(goal, Tile::marks_goal));
        let flags = labels.map(|(from, to)| format!("--from {from} --to {to}"));
        let new = flags.filter(|flags| choices.iter().all(|(known, _)| known != flags));
        let way = if is_row_first { format!("rows and columns from {first}") } else { format!("x and y from {first}") };
        choices.extend(new.map(|flags| (flags, way)));
    }
    choices.into_iter().map(|(flags, way)| format!("`{flags}` for {way}")).collect()
}
