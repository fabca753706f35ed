//! What each walker of a crowd plays.

use super::checked::Level;
use super::team::{Team, TeamMoves};

impl Level {
    /// The walkers, if they [all move at once](Team::at_once).
    #[inline(always)]
    pub fn crowd(&self) -> Option<&Team> {
        self.team().filter(|team| team.moves == TeamMoves::AtOnce)
    }

    /// The map and rules that a walker of a [crowd](Self::crowd) plays by: those of its profile, or else this level's own. It has
    /// no walkers and no start, and its `wait` is 1 unless that was given. It is a copy, so keep one for each profile.
    pub fn played_with(&self, profile: Option<&str>) -> Self {
        let level = self.crowd().zip(profile).and_then(|(team, name)| team.profiles.get(name)).unwrap_or(self);
        level.with_walkers(None)
    }
}
