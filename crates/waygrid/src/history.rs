//! A solver's latest edits, from which an answer that was made earlier can catch up.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::level::{Cell, Tile};

/// An answer that is more edits behind than this is made anew.
const MOST_EDITS: usize = 4096;

/// Names one state of one level. No two edits give the same version, even on different solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version(u64);

impl Version {
    pub fn unused() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    version: Version,
    /// Oldest first, each with the version that it was made to.
    edits: VecDeque<(Version, Cell, Tile)>,
}

impl History {
    /// Also for after a change that is not the edit of a tile.
    pub fn new() -> Self {
        Self { version: Version::unused(), edits: VecDeque::new() }
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn record(&mut self, cell: Cell, tile: Tile) {
        if self.edits.len() == MOST_EDITS {
            self.edits.pop_front();
        }
        self.edits.push_back((std::mem::replace(&mut self.version, Version::unused()), cell, tile));
    }

    /// The edits that lead from an earlier version to this one, if they are all known.
    pub fn since(&self, earlier: Version) -> Option<impl Iterator<Item = (Cell, &Tile)> + Clone> {
        let first = self.edits.iter().rposition(|&(version, ..)| version == earlier)?;
        Some(self.edits.range(first..).map(|(_, cell, tile)| (*cell, tile)))
    }
}
