//! A level that edits change, and on which a crowd may run.

use std::ops::Deref;

#[cfg(feature = "json")]
use waygrid::Crowd;
use waygrid::{Profiles, Result};

/// A level with its profiles. Once a crowd runs on it, the walkers are the crowd's, and the level has none.
#[derive(Debug)]
pub struct World(State);

#[derive(Debug)]
#[allow(clippy::large_enum_variant)]
enum State {
    Still(Profiles),
    #[cfg(feature = "json")]
    Running(Crowd),
}

impl From<Profiles> for World {
    fn from(profiles: Profiles) -> Self {
        Self(State::Still(profiles))
    }
}

impl Deref for World {
    type Target = Profiles;

    fn deref(&self) -> &Profiles {
        match &self.0 {
            State::Still(profiles) => profiles,
            #[cfg(feature = "json")]
            State::Running(crowd) => crowd.profiles(),
        }
    }
}

/// The copy has the map and its rules, but no running crowd.
impl Clone for World {
    fn clone(&self) -> Self {
        Profiles::clone(self).into()
    }
}

impl World {
    /// Makes an edit, which a running crowd follows.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Profiles) -> Result<T>) -> Result<T> {
        match &mut self.0 {
            State::Still(profiles) => edit(profiles),
            #[cfg(feature = "json")]
            State::Running(crowd) => crowd.edit(edit),
        }
    }

    /// Prepares the level and every profile.
    pub fn prepare(&mut self) {
        // Only an edit that changes the rules can be refused.
        _ = self.edit(|all| {
            all.prepare();
            Ok(())
        });
    }

    /// The running crowd, which the first call starts with the level's walkers.
    #[cfg(feature = "json")]
    pub fn crowd(&mut self) -> Result<&mut Crowd> {
        if let State::Still(profiles) = &self.0 {
            // From a copy, so that a refusal loses nothing.
            self.0 = State::Running(Crowd::new(profiles.clone())?);
        }
        let State::Running(crowd) = &mut self.0 else { unreachable!() };
        Ok(crowd)
    }
}
