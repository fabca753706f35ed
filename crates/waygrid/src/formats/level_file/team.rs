//! Walkers and chasers from their entries in a level file.

use rustc_hash::FxHashMap;

use super::lay::{Laid, merge};
use super::places::Down::{self, Item, Key, Name};
use super::values::Place;
use crate::error::{Error, Limit, Result};
use crate::formats::import::Characters;
use crate::formats::text::plain;
use crate::level::{Cell, Chaser, Draft, Piece, Team};
use crate::limits::Limits;

/// Turns places into cells.
struct Finder<'a, 'sheet> {
    laid: &'a Laid<'sheet>,
    /// The cells that each place's character is drawn on.
    drawn: FxHashMap<char, Vec<Cell>>,
    /// The cells given out so far. A short file can name a common character many times.
    count: u64,
    limits: &'a Limits,
}

impl<'a, 'sheet> Finder<'a, 'sheet> {
    fn new(laid: &'a Laid<'sheet>, draft: &Draft, characters: Option<&Characters<'_>>, limits: &'a Limits) -> Self {
        let mut drawn = FxHashMap::from_iter(laid.sheet.place_characters().map(|character| (character, Vec::new())));
        let (height, floors) = (draft.grid.height(), draft.grid.floors());
        if let Some(characters) = characters.filter(|_| !drawn.is_empty()) {
            for row in 0..height * floors {
                for (x, character) in (0..).zip(characters(row)) {
                    // As on the map, a character with no tile of its own stands for its ASCII form.
                    let meant =
                        character.and_then(|it| if draft.legend.contains_key(&it) { Some(it) } else { plain(it) });
                    let cells = meant.and_then(|meant| drawn.get_mut(&meant));
                    cells.into_iter().for_each(|cells| cells.push(Cell { x, y: row % height, z: row / height }));
                }
            }
        }
        Self { laid, drawn, count: 0, limits }
    }

    fn cells(&mut self, place: &Place, path: &[Down<'_>]) -> Result<Vec<Cell>> {
        let places = &self.laid.places;
        let cells = match place {
            Place::Cells(cells) => self.laid.cells(cells, path)?,
            Place::Character(character) if self.drawn[character].is_empty() => {
                return Err(places.mistake(path, format!("the character {character:?} is not on the map")));
            }
            Place::Character(character) => &self.drawn[character],
        };
        self.count += cells.len() as u64;
        if self.count > self.limits.dangers {
            let most = self.limits.dangers;
            let message = format!("the cells of walkers and chasers are past the limit of {most} dangers");
            return Err(Error::limit(Limit::Dangers, message).at_known(places.of(path)));
        }
        Ok(cells.to_vec())
    }
}

impl Laid<'_> {
    /// Walkers replace those of the draft, or its start. Chasers are added.
    pub(super) fn lay_pieces(
        &mut self,
        draft: &mut Draft,
        characters: Option<&Characters<'_>>,
        limits: &Limits,
    ) -> Result<()> {
        let (file, mut finder) = (&self.sheet.file, Finder::new(self, draft, characters, limits));
        self.check_team(draft)?;
        if let Some(tables) = &file.walkers {
            let walkers = tables.iter().enumerate().map(|(index, table)| {
                let mut cells = |place, key| finder.cells(place, &[Key("walkers"), Item(index), Key(key)]);
                let mut piece = Piece::at(cells(&table.at, "at")?).drawn_with(table.at.character());
                piece.goal = table.goal.as_ref().map_or(Ok(Vec::new()), |goal| cells(goal, "goal"))?;
                piece.steps = table.steps.as_ref().map(|steps| steps.iter().map(|step| step.0).collect());
                merge!(table => piece; name, mirror.0, profile);
                Ok(piece)
            });
            draft.team.get_or_insert_with(|| Team::in_turn([])).walkers = walkers.collect::<Result<_>>()?;
            draft.starts.clear();
        }
        if let Some((table, team)) = file.team.as_ref().zip(draft.team.as_mut()) {
            merge!(table => team; moves.0, leave, overlap);
        }
        let mut counts = Vec::new();
        for (index, table) in file.chasers.iter().flatten().enumerate() {
            let mut chaser = Chaser::new(Cell::default());
            merge!(table => chaser; speed, way.0);
            let cells = finder.cells(&table.at, &[Key("chasers"), Item(index), Key("at")])?;
            counts.push(cells.len());
            draft.chasers.extend(cells.into_iter().map(|at| Chaser { at, ..chaser }));
        }
        self.chaser_counts = counts;
        Ok(())
    }

    /// A rules file may change a team that is there. Otherwise a file needs both of its tables.
    fn check_team(&self, draft: &Draft) -> Result<()> {
        let file = &self.sheet.file;
        let modes = "write `[team]`, and under it `moves = \"in-turn\"`, `\"as-one\"` or `\"at-once\"`";
        let (key, message, help) = match (&file.team, &file.walkers) {
            (_, Some(_)) if file.start.is_some() => {
                ("start", "`start` cannot be used with `[[walkers]]`", "each walker starts on the cells of its `at`")
            }
            _ if draft.team.is_some() => return Ok(()),
            (Some(_), None) => ("team", "the team has no walkers", "begin each one with `[[walkers]]`"),
            (None, Some(_)) => ("walkers", "`[[walkers]]` needs `[team]`", modes),
            (Some(team), _) if team.moves.is_none() => ("team", "`[team]` does not say how the walkers move", modes),
            _ => return Ok(()),
        };
        Err(self.places.mistake(&[Name(key)], message).with_help(help))
    }
}
