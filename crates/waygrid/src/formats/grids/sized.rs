//! The lines of numbers that a contest input has round its grid: the size, the two ends, and zeros that end the input.

use std::collections::BinaryHeap;

use crate::error::{Error, Result};
use crate::formats::import::Import;
use crate::formats::text::{counted, mistake, plain};
use crate::level::{Cell, Grid};

/// The most lines of numbers on either side of a grid.
const MOST_LINES: usize = 5;

/// A way to account for every line.
pub(super) struct Sized<'a> {
    pub rows: Vec<&'a str>,
    pub floors: Option<u32>,
    /// The lines that are no rows.
    pub others: Vec<&'a str>,
    pub has_size: bool,
    /// The coordinates of a start and then of a goal, or none.
    ends: Vec<usize>,
}

/// The numbers of a short line that has nothing else.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let line: String = Some(line.trim()).filter(|line| line.len() < 80)?.chars().filter_map(plain).collect();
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
        let width = width(&rows).filter(|&width| width > 1 || leading.first().is_some_and(|line| line.len() > 1))?;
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
            let count = if size.len() == 3 { 6 } else { 4 };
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
                ends: ends.to_vec(),
            })
        })
    };
    splits.filter_map(read).collect()
}

/// The error for a first line of numbers that is no row, and that no reading accounts for.
pub(super) fn misfit(text: &str, line: &str, width: usize, height: usize) -> Error {
    let (rows, cells) = (counted(height as u64, "row"), counted(width as u64, "cell"));
    mistake(text, line, format!("these numbers are not the size of what follows, which is {rows} of {cells}"))
        .with_help("a file holds one grid, and beside it only its size and its two ends; delete any other numbers")
}

impl Sized<'_> {
    /// Joins the floors, and says what the ends suggest.
    pub fn finish<'a>(&self, text: &str, mut import: Import<'a>) -> Result<Import<'a>> {
        let grid = &mut import.draft.grid;
        if self.floors.is_some() {
            grid.map_palette(|_, tile| if tile.is_wall() { tile } else { tile.with_stairs(true) });
            import.notes.push("a step leads up or down wherever two floors are open at the same cell".into());
        }
        let Some(line) = self.others.last().filter(|_| !self.ends.is_empty()) else { return Ok(import) };
        let choices = suggested_flags(&self.ends, grid).join("; or ");
        if choices.is_empty() || grid.palette().iter().any(|tile| tile.marks_start() || tile.marks_goal()) {
            return Err(mistake(text, line, "these numbers are not the grid's size, and cannot be its ends")
                .with_help("delete them, and give the ends with `--from` and `--to` if the grid marks none"));
        }
        import.notes.push(format!("the numbers beside the grid were not read, and suggest these ends: {choices}"));
        Ok(import)
    }
}

/// The flags for each way of counting in which both ends are open cells.
fn suggested_flags(ends: &[usize], grid: &Grid) -> Vec<String> {
    let ways = [
        (1, true, "rows and columns from 1"),
        (0, true, "rows and columns from 0"),
        (1, false, "x and y from 1"),
        (0, false, "x and y from 0"),
    ];
    let mut choices: Vec<(String, &str)> = Vec::new();
    for (first, is_row_first, way) in ways {
        let label = |end: &[usize]| {
            let mut axes = end.iter().map(|&axis| (axis as u32).checked_sub(first)).collect::<Option<Vec<_>>>()?;
            if is_row_first {
                axes.reverse();
            }
            let cell = Cell::new(axes[0], axes[1]).on_floor(axes.get(2).copied().unwrap_or(0));
            (grid.contains(cell) && !grid.rules(cell).is_wall())
                .then(|| Vec::from_iter(axes.iter().map(u32::to_string)).join(","))
        };
        let (start, goal) = ends.split_at(ends.len() / 2);
        let flags = label(start).zip(label(goal)).map(|(from, to)| format!("--from {from} --to {to}"));
        choices.extend(flags.filter(|flags| choices.iter().all(|(known, _)| known != flags)).map(|flags| (flags, way)));
    }
    choices.into_iter().map(|(flags, way)| format!("`{flags}` for {way}")).collect()
}
