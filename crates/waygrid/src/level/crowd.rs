//! What each walker of a crowd plays.

use std::collections::BTreeMap;

use super::checked::Level;
use super::draft::Draft;
use super::geometry::Cell;
use super::goal::Goal;
use super::team::{Piece, Team};
use super::tile::Tile;
use super::validate;
use crate::error::{Error, Result, Site};

impl Level {
    /// The walkers, if they [all move at once](Team::at_once).
    #[inline(always)]
    pub fn crowd(&self) -> Option<&Team> {
        self.parts.crowd()
    }

    /// The map and rules that a walker of a [crowd](Self::crowd) plays by: those of its profile, or else this level's own. It has
    /// no walkers and no start, and its `wait` is 1 unless that was given. It is a copy, so keep one for each profile.
    pub fn played_with(&self, profile: Option<&str>) -> Self {
        let level = self.crowd().zip(profile).and_then(|(team, name)| team.profiles.get(name)).unwrap_or(self);
        level.with_walkers(None)
    }

    /// Keeps the profiles that walkers name, gives each all that a profile cannot change, and checks it.
    pub(super) fn with_profiles_settled(mut self) -> Result<Self> {
        let Some(mut team) = self.parts.team.take_if(|team| !team.profiles.is_empty()) else { return Ok(self) };
        let mut given = std::mem::take(&mut team.profiles);
        for (name, walker) in widest_walkers(&team.walkers) {
            let Some(mut profile) = given.remove(name) else { continue };
            profile.inherit(&self);
            // One walker is enough to bring out the rules that a crowd or a body cannot have.
            profile.parts.team = Some(Team::at_once([Piece::at(team.walkers[walker].at.clone())]));
            validate::check(&profile.parts, &self.limits)
                .map_err(|error| error.in_profile(name).about(Site::Walker(walker, "profile", 0)))?;
            profile.parts.team = None;
            team.profiles.insert(name.to_owned(), profile);
        }
        self.parts.team = Some(team);
        Ok(self)
    }

    /// Takes all but the tiles, moves, abilities and variables from a crowd's level.
    fn inherit(&mut self, level: &Self) {
        // Goal cells are marks on tiles, so a profile can move them or take them away.
        let is_unmarked =
            |(&it, tile): (&char, &Tile)| !tile.marks_goal() && level.legend(it).is_some_and(|it| it.marks_goal());
        let has_own_goal = !self.goal().at.is_empty() || self.characters.iter().any(is_unmarked);
        let at = if has_own_goal { &self.goal().at } else { &level.goal().at }.clone();
        let (own, shared) = (&mut self.parts, &level.parts);
        own.goal = Goal { at, ..shared.goal.clone() };
        (own.wrap, own.hex, own.links) = (shared.wrap, shared.hex, shared.links.clone());
        (own.hazards, own.fires, own.patrols) = (shared.hazards.clone(), shared.fires.clone(), shared.patrols.clone());
        (own.frame, own.title) = (shared.frame, shared.title.clone());
        (own.starts, own.chasers) = (Vec::new(), Vec::new());
        own.moves.wait.get_or_insert(1.0);
        self.limits = level.limits.clone();
    }

    /// Changes a cell in a crowd's level and in its profiles, or in none.
    pub(super) fn set_tile_for_all(&mut self, cell: Cell, tile: &Tile) -> Result<()> {
        let Some(team) = self.parts.team.as_mut().filter(|team| !team.profiles.is_empty()) else {
            return self.set_own_tile(cell, tile.clone());
        };
        let (widest, mut changed) = (widest_walkers(&team.walkers), Vec::new());
        let in_profiles = team.profiles.iter_mut().try_for_each(|(name, profile)| {
            let old = profile.grid().tile_copy(cell);
            profile.parts.team = Some(Team::at_once([Piece::at(team.walkers[widest[name.as_str()]].at.clone())]));
            let edited = profile.set_own_tile(cell, tile.clone());
            profile.parts.team = None;
            edited.map(|()| changed.push(old)).map_err(|error| error.in_profile(name))
        });
        in_profiles.and_then(|()| self.set_own_tile(cell, tile.clone())).or_else(|error| {
            let profiles = self.parts.team.iter_mut().flat_map(|team| team.profiles.values_mut());
            profiles.zip(changed).try_for_each(|(profile, old)| profile.set_own_tile(cell, old)).and(Err(error))
        })
    }
}

/// For each profile that is named, the first of its walkers that have the most cells.
fn widest_walkers(walkers: &[Piece]) -> BTreeMap<&str, usize> {
    let mut widest = BTreeMap::new();
    for (index, piece) in walkers.iter().enumerate() {
        let Some(name) = piece.profile.as_deref() else { continue };
        let known = widest.entry(name).or_insert(index);
        if piece.at.len() > walkers[*known].at.len() {
            *known = index;
        }
    }
    widest
}

pub(super) fn check_profile_sizes(draft: &Draft) -> Result<()> {
    let size = |draft: &Draft| [draft.grid.width(), draft.grid.height(), draft.grid.floors()];
    let mut profiles = draft.team.iter().flat_map(|team| &team.profiles);
    profiles.find(|(_, profile)| size(profile.parts()) != size(draft)).map_or(Ok(()), |(name, _)| {
        Err(Error::invalid(format!("the map of the profile `{name}` is not the size of the level's")))
    })
}
