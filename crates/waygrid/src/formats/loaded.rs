//! What reading a file gives.

use std::path::PathBuf;

use super::format::Format;
use super::grids::moving_ai;
use crate::error::{Diagnostic, Result};
use crate::game::Profiles;
use crate::level::{Cell, Level};

/// A level, with what there is to say about how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The level.
    pub level: Level,
    /// The format that it was read as.
    pub format: Format,
    /// Its name, in a file that can hold several levels.
    pub name: Option<String>,
    /// What is allowed but probably not meant, [`Level::warnings`] included.
    pub warnings: Vec<Diagnostic>,
    /// What an import took for a rule, and what it left out.
    pub notes: Vec<String>,
    /// The files that it came from: the source, the rules, and those that the source links to, artwork included.
    pub files: Vec<PathBuf>,
    /// The level as each of the file's `[profiles]` has it, in order of name. Those of a crowd have no walkers, and
    /// are [what its walkers play](Level::played_with).
    pub profiles: Vec<(String, Level)>,
    pub(super) water: Vec<Cell>,
    /// Whether a crowd was left out, as its profiles were still to be read.
    pub(super) lacks_crowd: bool,
}

impl Loaded {
    /// The level to search in place of [`level`](Self::level), if one of these starts is on a Moving AI map's water.
    ///
    /// Water can be crossed, but neither entered from land nor left for it. `level` has it as walls, which is exact
    /// on land and quicker to search, unless the level's own start is on water.
    ///
    /// ```
    /// use waygrid::{Cell, Reader, Source};
    ///
    /// let loaded = Reader::new().read(Source::bytes("type octile\nheight 1\nwidth 3\nmap\nWW."))?;
    /// assert!(loaded.afloat([Cell::new(0, 0)]).is_some() && loaded.afloat([Cell::new(2, 0)]).is_none());
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn afloat(&self, starts: impl IntoIterator<Item = Cell>) -> Option<Level> {
        starts.into_iter().find(|&start| moving_ai::is_water(&self.water, start))?;
        let mut draft = self.level.clone().into_draft();
        moving_ai::open_water(&mut draft, &self.water);
        Level::from_draft(draft, self.level.limits()).ok()
    }
}

/// The level and the file's profiles.
impl From<Loaded> for Profiles {
    fn from(loaded: Loaded) -> Self {
        Self::of_one_map(loaded.level, loaded.profiles)
    }
}

/// One of the levels in a file. See [`Reader::read_all`](crate::Reader::read_all).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelEntry {
    /// Its name, in a file that can hold several levels.
    pub name: Option<String>,
    /// The level, or what is wrong with it.
    pub loaded: Result<Loaded>,
}
