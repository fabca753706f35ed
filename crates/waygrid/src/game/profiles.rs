//! Kinds of unit on one map.

use std::collections::BTreeMap;

use super::edits::Danger;
use crate::error::{Error, Result, unknown_name};
use crate::level::{Cell, Level, Tile};
use crate::solver::Solver;

/// A solver for a level and for each kind of unit on its map, all edited by one call.
///
/// A profile is the same map with its own legend, moves, abilities and variables.
///
/// ```
/// use waygrid::{Level, Profiles, Query, Tile};
///
/// let with_water = |water| Level::from_map("S~G\n...").legend('~', water).build();
/// let mut kinds = Profiles::new(with_water(Tile::wall())?);
/// kinds.insert("duck", with_water(Tile::floor())?)?;
///
/// kinds.set_character([(1, 1)], '~')?;
/// assert_eq!(kinds.base().cost(&Query::default())?, None);
/// assert_eq!(kinds.get("duck")?.cost(&Query::default())?.unwrap(), 2.0);
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profiles {
    base: Solver,
    named: BTreeMap<String, Solver>,
}

impl Profiles {
    /// The level itself, with no profile yet.
    pub fn new(level: Level) -> Self {
        Self { base: Solver::new(level), named: BTreeMap::new() }
    }

    #[cfg(feature = "formats")]
    pub(crate) fn of_one_map(level: Level, profiles: Vec<(String, Level)>) -> Self {
        let named = profiles.into_iter().map(|(name, level)| (name, Solver::new(level))).collect();
        Self { named, ..Self::new(level) }
    }

    /// Adds a profile, or replaces the one of that name. Earlier edits are not made to it.
    ///
    /// # Errors
    /// Its map has another size.
    pub fn insert(&mut self, name: impl Into<String>, level: Level) -> Result<()> {
        let (name, size) = (name.into(), |level: &Level| [level.width(), level.height(), level.floors()]);
        if size(&level) != size(self.base.level()) {
            return Err(Error::invalid(format!("the map of the profile `{name}` is not the size of the level's")));
        }
        self.named.insert(name, Solver::new(level));
        Ok(())
    }

    /// The solver for the level itself.
    pub fn base(&self) -> &Solver {
        &self.base
    }

    /// The solver for a profile.
    ///
    /// # Errors
    /// There is none of that name.
    pub fn get(&self, name: &str) -> Result<&Solver> {
        self.named.get(name).ok_or_else(|| Self::unknown(name, self.names()))
    }

    /// A profile's level, or with `None` the level itself.
    pub(crate) fn level(&self, name: Option<&str>) -> Result<&Level> {
        name.map_or(Ok(&self.base), |name| self.get(name)).map(Solver::level)
    }

    pub(crate) fn levels(&self) -> impl Iterator<Item = (Option<&str>, &Level)> {
        let named = self.named.iter().map(|(name, solver)| (Some(name.as_str()), solver.level()));
        [(None, self.base.level())].into_iter().chain(named)
    }

    pub(crate) fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Error {
        let names = Vec::from_iter(known.clone().map(|name| format!("`{name}`"))).join(", ");
        let others = if names.is_empty() { "none".to_owned() } else { names };
        unknown_name(format!("there is no profile `{name}`; the level has {others}"), name, known)
    }

    /// The profiles' names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.named.keys().map(String::as_str)
    }

    /// [Prepares](Solver::prepare) the level and every profile.
    pub fn prepare(&mut self) {
        self.solvers().for_each(|(_, solver)| solver.prepare());
    }

    /// [Prepares](Solver::prepare) one profile, or with `None` the level itself.
    ///
    /// # Errors
    /// There is no profile of that name.
    pub fn prepare_one(&mut self, name: Option<&str>) -> Result<()> {
        name.map(|name| self.get(name)).transpose()?;
        self.solvers().filter(|&(own, _)| own == name).for_each(|(_, solver)| solver.prepare());
        Ok(())
    }

    /// Makes cells a map character, which each profile reads by its own legend.
    ///
    /// # Errors
    /// The character is not defined, or the level or a profile would have a mistake in it. Nothing is then changed.
    pub fn set_character(&mut self, cells: impl IntoIterator<Item = impl Into<Cell>>, character: char) -> Result<()> {
        let cells = Vec::from_iter(cells.into_iter().map(Into::into));
        let edit = |solver: &mut Solver| {
            let unknown = || Error::invalid(format!("the map character {character:?} is not defined"));
            let tile = solver.level().legend(character).ok_or_else(unknown)?;
            solver.replace_tiles(cells.iter().map(|&cell| (cell, tile.clone())))
        };
        self.edit_all(edit, Solver::set_tiles)
    }

    /// Gives cells the same tiles in the level and in every profile.
    ///
    /// # Errors
    /// The level or a profile would have a mistake in it. Nothing is then changed.
    pub fn set_tiles(&mut self, tiles: impl IntoIterator<Item = (impl Into<Cell>, Tile)>) -> Result<()> {
        let tiles = Vec::from_iter(tiles.into_iter().map(|(cell, tile)| (cell.into(), tile)));
        self.edit_all(|solver| solver.replace_tiles(tiles.iter().cloned()), Solver::set_tiles)
    }

    /// Makes each cell plain floor of a cost, or for infinity a wall, in the level and in every profile. Fences stay.
    ///
    /// # Errors
    /// The level or a profile would have a mistake in it. Nothing is then changed.
    pub fn set_costs(&mut self, costs: impl IntoIterator<Item = (impl Into<Cell>, f64)>) -> Result<()> {
        let costs: Vec<(Cell, f64)> = costs.into_iter().map(|(cell, cost)| (cell.into(), cost)).collect();
        let edit = |solver: &mut Solver| {
            let grid = solver.level().grid();
            let tiles = Vec::from_iter(costs.iter().map(|&(cell, cost)| {
                let tile = if cost == f64::INFINITY { Tile::wall() } else { Tile::floor().with_cost(cost) };
                (cell, if grid.contains(cell) { tile.with_fences(grid.rules(cell).fences()) } else { tile })
            }));
            solver.replace_tiles(tiles.into_iter())
        };
        self.edit_all(edit, Solver::set_tiles)
    }

    /// [Adds dangers](Solver::add_dangers) to the level and to every profile.
    ///
    /// # Errors
    /// The level or a profile would have a mistake in it. Nothing is then changed.
    pub fn add_dangers(&mut self, dangers: impl IntoIterator<Item = impl Into<Danger>>) -> Result<()> {
        let dangers = Vec::from_iter(dangers.into_iter().map(Into::into));
        let undo = |solver: &mut Solver, ()| {
            solver.remove_dangers(dangers.iter().cloned());
            Ok(())
        };
        self.edit_all(|solver| solver.add_dangers(dangers.iter().cloned()), undo)
    }

    /// [Removes dangers](Solver::remove_dangers) from the level and from every profile, and says how many the level had.
    pub fn remove_dangers(&mut self, dangers: impl IntoIterator<Item = impl Into<Danger>>) -> usize {
        let dangers = Vec::from_iter(dangers.into_iter().map(Into::into));
        self.named.values_mut().for_each(|solver| _ = solver.remove_dangers(dangers.iter().cloned()));
        self.base.remove_dangers(dangers)
    }

    fn solvers(&mut self) -> impl Iterator<Item = (Option<&str>, &mut Solver)> {
        let named = self.named.iter_mut().map(|(name, solver)| (Some(name.as_str()), solver));
        [(None, &mut self.base)].into_iter().chain(named)
    }

    /// Makes an edit to every solver or to none. `edit` gives what `undo` needs.
    fn edit_all<T>(
        &mut self,
        edit: impl Fn(&mut Solver) -> Result<T>,
        undo: impl Fn(&mut Solver, T) -> Result<()>,
    ) -> Result<()> {
        let mut done = Vec::new();
        for (name, solver) in self.solvers() {
            match edit(solver) {
                Ok(record) => done.push((solver, record)),
                Err(error) => {
                    done.into_iter().try_for_each(|(solver, record)| undo(solver, record))?;
                    return Err(name.into_iter().fold(error, Error::in_profile));
                }
            }
        }
        Ok(())
    }
}

impl From<Level> for Profiles {
    fn from(level: Level) -> Self {
        Self::new(level)
    }
}

impl Error {
    pub(crate) fn in_profile(self, name: &str) -> Self {
        self.reworded(|cause| format!("in the profile `{name}`, {cause}"))
    }
}
