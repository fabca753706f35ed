//! Sokoban puzzles and collections (`.xsb`, `.sok`), as levels with crates, plates and a goal that asks for them all.

mod collection;

pub(super) use collection::{Puzzle, puzzles};

use super::import::Import;
use super::text::{counted, locate, quoted};
use crate::error::{Diagnostic, Error, Result};
use crate::level::{Draft, Expr, Grid, Tile, TileIds};
use crate::limits::Limits;

/// The name of the plates.
const TARGETS: &str = "targets";

/// What can be in a cell, in the order of the palette, each with its usual character first.
const KINDS: [&str; 7] = [" -_\u{A0}", "#", ".", "$b", "*B", "@p", "+P"];
const FLOOR: u8 = 0;
const WALL: u8 = 1;

fn kind_of(character: char) -> Option<u8> {
    KINDS.iter().position(|characters| characters.contains(character)).map(|kind| kind as u8)
}

/// Whether a text that no name or keyword gives away is a Sokoban puzzle.
pub(super) fn is_likely(text: &str) -> bool {
    let has = |puzzle: &Puzzle<'_>, characters: [char; 2]| puzzle.lines.iter().any(|line| line.contains(characters));
    text.contains(['$', '*'])
        && puzzles(text).first().is_some_and(|first| {
            has(first, ['$', '*']) && has(first, ['@', '+']) && first.lines.iter().all(|line| collection::is_row(line))
        })
}

/// The puzzle with this title, or else with this number in the collection.
pub(super) fn index_of(puzzles: &[Puzzle<'_>], name: &str) -> Result<usize> {
    let titled = puzzles.iter().position(|puzzle| puzzle.name.to_lowercase() == name.trim().to_lowercase());
    let numbered = || name.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < puzzles.len());
    titled.or_else(numbered).ok_or_else(|| {
        Error::invalid(format!("there is no level called {}", quoted(name)))
            .with_help(format!("give a title, or a number from 1 to {}", puzzles.len()))
    })
}

impl Puzzle<'_> {
    /// With `pushes`, only pushing has a price. `text` is the whole file.
    pub(super) fn read(&self, text: &str, pushes: bool, limits: &Limits) -> Result<Import<'static>> {
        let place = || locate(text, self.lines[0]);
        let (width, height, mut kinds) = self.cells(text, limits)?;
        let count = |characters: [char; 2], more: Option<char>| {
            let wanted = Vec::from_iter(characters.into_iter().chain(more).filter_map(kind_of));
            kinds.iter().filter(|kind| wanted.contains(kind)).count() as u64
        };
        let (players, crates, targets) =
            (count(['@', '+'], None), count(['$', '*'], None), count(['*', '+'], Some('.')));
        if players != 1 {
            return Err(
                Error::invalid(format!("a Sokoban puzzle has one player (`@` or `+`), not {players}")).at(place())
            );
        }
        if targets == 0 {
            return Err(Error::invalid("the puzzle has no target (`.`, `*` or `+`)").at(place()));
        }
        wall_off_outside(&mut kinds, width as usize);
        let floor = Tile::floor().with_cost(if pushes { 0.0 } else { 1.0 });
        let (plain, target) = (|| floor.clone(), || floor.clone().with_plate(TARGETS));
        let palette = vec![
            plain(),
            Tile::wall(),
            target(),
            plain().with_crate(true),
            target().with_crate(true),
            plain().with_start(true),
            target().with_start(true),
        ];
        let mut draft = Draft::new(Grid::from_ids(width, height, palette, TileIds::Narrow(kinds)));
        draft.legend.insert('.', floor);
        draft.moves.push = if pushes { 1.0 } else { 0.0 };
        draft.goal.condition = Some(Expr::unchecked(TARGETS));
        draft.title = self.name.contains(char::is_alphabetic).then(|| self.name.clone());
        let mismatch = || format!("the puzzle has {} and {}", counted(crates, "crate"), counted(targets, "target"));
        let warnings = Vec::from_iter((crates != targets).then(|| Diagnostic::new(mismatch()).at(place())));
        Ok(Import { warnings, ..Import::new(draft) })
    }

    /// The width, the height and each cell's kind. A number repeats the next character, and `|` ends a row.
    fn cells(&self, text: &str, limits: &Limits) -> Result<(u32, u32, Vec<u8>)> {
        let mut rows = Vec::new();
        for row in self.lines.iter().flat_map(|line| line.trim_end().split_terminator('|')) {
            let (mut runs, mut repeat) = (Vec::new(), None);
            for (offset, character) in row.char_indices() {
                if let Some(digit) = character.to_digit(10) {
                    repeat = Some(repeat.unwrap_or(0u32).saturating_mul(10).saturating_add(digit));
                    continue;
                }
                let unknown = || {
                    Error::invalid(format!("a Sokoban puzzle has no character {character:?}"))
                        .with_help("it has `#` wall, space floor, `.` target, `$` crate, `*` both, `@` player, `+` on a target")
                        .at(locate(text, &row[offset..offset + character.len_utf8()]))
                };
                runs.push((kind_of(character).ok_or_else(unknown)?, repeat.take().unwrap_or(1)));
            }
            rows.push(runs);
        }
        let length = |runs: &Vec<(u8, u32)>| runs.iter().map(|&(_, count)| u64::from(count)).sum();
        let (width, height) = limits.admit_size(rows.iter().map(length).max().unwrap_or(0), rows.len() as u64)?;
        let mut kinds = Vec::with_capacity(width as usize * height as usize);
        for (runs, row) in rows.iter().zip(1..) {
            kinds.extend(runs.iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count as usize)));
            kinds.resize(row * width as usize, FLOOR);
        }
        Ok((width, height, kinds))
    }
}

/// Makes walls of the bare floor that the player can never reach, such as the margin round the puzzle.
fn wall_off_outside(kinds: &mut [u8], width: usize) {
    let is_player = |kind: &u8| [kind_of('@'), kind_of('+')].contains(&Some(*kind));
    let (mut inside, mut pending) = (vec![false; kinds.len()], Vec::from_iter(kinds.iter().position(is_player)));
    while let Some(index) = pending.pop() {
        if kinds.get(index).is_some_and(|&kind| kind != WALL) && !std::mem::replace(&mut inside[index], true) {
            let (west, east) = ((index % width > 0).then(|| index - 1), ((index + 1) % width > 0).then_some(index + 1));
            pending.extend([west, east, index.checked_sub(width), Some(index + width)].into_iter().flatten());
        }
    }
    kinds
        .iter_mut()
        .zip(inside)
        .filter(|(kind, is_inside)| **kind == FLOOR && !is_inside)
        .for_each(|(kind, _)| *kind = WALL);
}
