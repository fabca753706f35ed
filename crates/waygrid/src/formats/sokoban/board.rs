//! The rows of one puzzle, as a level.

use super::collection::Puzzle;
use crate::error::{Error, Limit, Result};
use crate::formats::import::Import;
use crate::formats::text::{counted, locate, plain};
use crate::level::{Draft, Expr, Grid, Tile, TileIds};
use crate::limits::Limits;

/// The name of the plates.
const TARGETS: &str = "targets";

/// A cell's kind is its place here. Beside floor and wall, it has a bit each for a target, a crate and the player.
const KINDS: [&str; 7] = [" -_", ".", "$b", "*B", "@p", "+P", "#"];
const FLOOR: u8 = 0;
const WALL: u8 = 6;
const TARGET: u8 = 1;
const CRATE: u8 = 2;
const PLAYER: u8 = 4;
const ROW_END: u8 = 7;

pub(super) fn kind_of(character: char) -> Option<u8> {
    KINDS
        .iter()
        .position(|characters| plain(character).is_some_and(|it| characters.contains(it)))
        .map(|kind| kind as u8)
}

fn has(kind: u8, part: u8) -> bool {
    kind != WALL && kind & part != 0
}

impl Puzzle<'_> {
    /// With `pushes`, only pushing has a price. `text` is the whole file.
    pub fn read(&self, text: &str, pushes: bool, limits: &Limits) -> Result<Import<'static>> {
        let runs = self.expanded(text, limits)?;
        let rows = runs.strip_suffix(&[ROW_END]).unwrap_or(&runs).split(|&kind| kind == ROW_END);
        let (width, height) =
            limits.admit_size(rows.clone().map(<[u8]>::len).max().unwrap_or(0) as u64, rows.clone().count() as u64)?;
        let mut kinds =
            Vec::from_iter(rows.flat_map(|row| (0..width as usize).map(|x| row.get(x).copied().unwrap_or(FLOOR))));
        let count = |part| kinds.iter().filter(|&&kind| has(kind, part)).count() as u64;
        let [targets, crates, players] = [TARGET, CRATE, PLAYER].map(count);
        // Hexoban leaves every second character blank, like the white squares of a chessboard.
        let mut colours =
            (0..).zip(&kinds).filter(|&(_, &kind)| kind != FLOOR).map(|(at, _)| (at % width + at / width) % 2);
        let is_hexoban = height > 2 && colours.next().is_some_and(|first| colours.all(|colour| colour == first));
        let mistake = match wall_off_outside(&mut kinds, width as usize) {
            _ if is_hexoban => {
                Error::invalid("the puzzle is drawn as Hexoban, which is not read; only plain Sokoban is")
            }
            true if self.may_be_cut => Error::invalid("the puzzle is not closed by walls")
                .with_help("a blank line, or a remark beside a row, ends a puzzle"),
            _ if players != 1 => Error::invalid(format!("a Sokoban puzzle has one player (`@` or `+`), not {players}")),
            _ if targets == 0 => Error::invalid("the puzzle has no target (`.`, `*` or `+`)"),
            _ if crates != targets => Error::invalid(format!(
                "the puzzle has {} and {}",
                counted(crates, "crate"),
                counted(targets, "target")
            ))
            .with_help("give each crate a target; a level file can have crates and plates in any numbers"),
            _ => {
                let (palette, kinds) = (palette(pushes), TileIds::Narrow(kinds));
                let mut draft = Draft::new(Grid::from_ids(width, height, palette.clone(), kinds));
                draft.legend.insert('.', palette[usize::from(FLOOR)].clone());
                (draft.moves.push, draft.goal.condition) = (pushes.into(), Some(Expr::unchecked(TARGETS)));
                draft.title = self.name.contains(char::is_alphabetic).then(|| self.name.clone());
                return Ok(Import::new(draft));
            }
        };
        Err(mistake.at_known(self.lines.first().map(|line| locate(text, line))))
    }

    /// The kinds, row after row. A number repeats the next character or group in brackets, and `|` ends a row.
    fn expanded(&self, text: &str, limits: &Limits) -> Result<Vec<u8>> {
        let first = self.lines.first().map_or("", |line| line);
        let tabs = &first[..first.find(|it| it != '\t').unwrap_or(0)];
        let indent = if self.lines.iter().all(|line| line.starts_with(tabs)) { tabs.len() } else { 0 };
        let (mut kinds, mut groups, mut count) = (Vec::new(), Vec::new(), None::<usize>);
        for line in &self.lines {
            let line = line[indent..].trim_end();
            for (offset, character) in line.char_indices() {
                let mistake = || {
                    let error = Error::invalid(format!("a Sokoban puzzle has no character {character:?} here"));
                    let help =
                        "it has `#` wall, space floor, `.` target, `$` crate, `*` both, `@` player, `+` on a target";
                    error.with_help(help).at(locate(text, &line[offset..offset + character.len_utf8()]))
                };
                let (start, times) = match character {
                    '0'..='9' => {
                        count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(character as usize - 48));
                        continue;
                    }
                    '(' => {
                        groups.push((kinds.len(), count.take()));
                        continue;
                    }
                    ')' => groups.pop().filter(|_| count.is_none()).ok_or_else(mistake)?,
                    _ => {
                        kinds.push(if character == '|' { ROW_END } else { kind_of(character).ok_or_else(mistake)? });
                        (kinds.len() - 1, count.take())
                    }
                };
                let (length, times) = (kinds.len() - start, times.unwrap_or(1));
                if times == 0 {
                    return Err(Error::invalid("a count must be at least 1").at(locate(text, line)));
                }
                if length.saturating_mul(times).saturating_add(start) as u64 > limits.cells.saturating_mul(2) {
                    let message = format!("a count takes the puzzle past the limit of {} cells", limits.cells);
                    return Err(Error::limit(Limit::Cells, message));
                }
                (start..start + length * (times - 1)).for_each(|index| kinds.push(kinds[index]));
            }
            kinds.extend((!line.ends_with('|')).then_some(ROW_END));
        }
        let unfinished =
            || Error::invalid("a `(` is not closed, or a count has nothing to repeat").at(locate(text, first));
        (groups.is_empty() && count.is_none()).then_some(kinds).ok_or_else(unfinished)
    }
}

fn palette(pushes: bool) -> Vec<Tile> {
    let tile = |kind| {
        let tile = Tile::floor().with_cost((!pushes).into()).with_crate(has(kind, CRATE)).with_start(has(kind, PLAYER));
        if has(kind, TARGET) { tile.with_plate(TARGETS) } else { tile }
    };
    (FLOOR..WALL).map(tile).chain([Tile::wall()]).collect()
}

/// Makes walls of the bare floor that the player can never reach. Says whether the player can reach the map's edge.
fn wall_off_outside(kinds: &mut [u8], width: usize) -> bool {
    let (mut inside, mut is_open) = (vec![false; kinds.len()], false);
    let mut pending = Vec::from_iter(kinds.iter().position(|&kind| has(kind, PLAYER)));
    while let Some(index) = pending.pop() {
        if kinds[index] != WALL && !std::mem::replace(&mut inside[index], true) {
            let (west, east) = ((index % width > 0).then(|| index - 1), ((index + 1) % width > 0).then_some(index + 1));
            let sides = [west, east, index.checked_sub(width), Some(index + width).filter(|&it| it < kinds.len())];
            is_open |= sides.contains(&None);
            pending.extend(sides.into_iter().flatten());
        }
    }
    (0..kinds.len()).for_each(|it| kinds[it] = if kinds[it] == FLOOR && !inside[it] { WALL } else { kinds[it] });
    is_open
}
