//! Edits beyond one tile.

use std::sync::Arc;

use crate::error::Result;
use crate::history::History;
use crate::level::{Cell, Draft, Fire, Hazard, Hazards, Patrol, Tile};
use crate::solver::Solver;

/// Something that makes cells hot. See [`Solver::add_dangers`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Danger {
    Hazard(Hazard),
    Fire(Fire),
    Patrol(Patrol),
}

impl From<Hazard> for Danger {
    fn from(hazard: Hazard) -> Self {
        Self::Hazard(hazard)
    }
}

impl From<Fire> for Danger {
    fn from(fire: Fire) -> Self {
        Self::Fire(fire)
    }
}

impl From<Patrol> for Danger {
    fn from(patrol: Patrol) -> Self {
        Self::Patrol(patrol)
    }
}

impl Solver {
    /// Changes many cells in order, each as [`set_tile`](Self::set_tile) does.
    ///
    /// ```
    /// use waygrid::{Level, Solver, Tile};
    ///
    /// let mut solver = Solver::new(Level::builder(5, 5).build()?);
    /// solver.set_tiles((0..4).map(|y| ((2, y), Tile::wall())))?;
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `set_tile`. The cells before the one that is refused are changed back.
    pub fn set_tiles(&mut self, tiles: impl IntoIterator<Item = (impl Into<Cell>, Tile)>) -> Result<()> {
        self.replace_tiles(tiles.into_iter().map(|(cell, tile)| (cell.into(), tile))).map(drop)
    }

    /// Gives the edits that undo these, in the order in which to make them.
    pub(super) fn replace_tiles(&mut self, tiles: impl Iterator<Item = (Cell, Tile)>) -> Result<Vec<(Cell, Tile)>> {
        let mut replaced = Vec::new();
        // A crowd's profiles may have had other tiles on those cells.
        let before = self.level().crowd().filter(|crowd| !crowd.profiles.is_empty()).map(|_| self.clone());
        for (cell, tile) in tiles {
            let old = self.model.grid().contains(cell).then(|| self.model.grid().tile_copy(cell));
            if let Err(error) = self.set_tile(cell, tile) {
                replaced.into_iter().rev().try_for_each(|(cell, tile)| self.set_tile(cell, tile))?;
                before.into_iter().for_each(|before| *self = before);
                return Err(error);
            }
            replaced.extend(old.map(|old| (cell, old)));
        }
        replaced.reverse();
        Ok(replaced)
    }

    /// Adds hazards, fires or patrols. What [`prepare`](Self::prepare) built is kept, unless tiles throw the walker.
    ///
    /// ```
    /// use waygrid::{Hazard, Level, Query, Solver, Window};
    ///
    /// let mut solver = Solver::new(Level::from_map("S.G\n...").build()?);
    /// let shell = Hazard::new((1, 0), Window::between(0, 5));
    /// solver.add_dangers([shell])?;
    /// assert_eq!(solver.cost(&Query::default())?.unwrap(), 4.0);
    /// assert_eq!(solver.remove_dangers([shell]), 1);
    /// assert_eq!(solver.cost(&Query::default())?.unwrap(), 2.0);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The level would have a mistake in it. It is then left as it was.
    pub fn add_dangers(&mut self, dangers: impl IntoIterator<Item = impl Into<Danger>>) -> Result<()> {
        self.edit_dangers(|draft| {
            for danger in dangers {
                match danger.into() {
                    Danger::Hazard(hazard) => draft.hazards.push(hazard),
                    Danger::Fire(fire) => draft.fires.push(fire),
                    Danger::Patrol(patrol) => draft.patrols.push(patrol),
                }
            }
        })
    }

    /// Removes, for each of these, the last danger that equals it, and says how many there were. A tile's own hazard
    /// goes with its tile.
    pub fn remove_dangers(&mut self, dangers: impl IntoIterator<Item = impl Into<Danger>>) -> usize {
        fn remove<T: PartialEq>(list: &mut Vec<T>, item: &T) -> usize {
            list.iter().rposition(|other| other == item).map(|place| list.remove(place)).map_or(0, |_| 1)
        }
        let mut removed = 0;
        let edited = self.edit_dangers(|draft| {
            let mut hazards = Vec::from_iter(std::mem::take::<Hazards>(&mut draft.hazards).iter());
            for danger in dangers {
                removed += match danger.into() {
                    Danger::Hazard(hazard) => remove(&mut hazards, &hazard),
                    Danger::Fire(fire) => remove(&mut draft.fires, &fire),
                    Danger::Patrol(patrol) => remove(&mut draft.patrols, &patrol),
                };
            }
            hazards.into_iter().for_each(|hazard| draft.hazards.push(hazard));
        });
        edited.map_or(0, |()| removed)
    }

    fn edit_dangers(&mut self, edit: impl FnOnce(&mut Draft)) -> Result<()> {
        let level = self.level().with_dangers_edited(edit)?;
        let cells = Arc::make_mut(&mut self.model).set_dangers(level);
        self.history = History::new();
        self.tables.dangers_edited(&self.model, cells.as_deref());
        self.tables_changed(|scratch, model, tables| scratch.dangers_edited(model, tables, cells.as_deref()));
        Ok(())
    }
}
