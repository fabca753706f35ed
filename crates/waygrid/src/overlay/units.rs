//! An overlay's list of units, and the tables that are kept in step with it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::reservations::{Ground, Reservations};
use super::unit::Unit;
use crate::error::Result;
use crate::level::Level;

/// An edit of a list that a clone shares copies one chunk, and a pointer to each of the others.
const CHUNK_UNITS: usize = 32;

/// Enough for walkers of several sizes to share an overlay.
const MOST_TABLES: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Units {
    /// None is empty.
    chunks: Vec<Arc<Vec<Unit>>>,
    pub count: usize,
    in_one_slice: OnceLock<Vec<Unit>>,
    /// Newest last.
    tables: Mutex<Vec<Arc<Reservations>>>,
}

/// Only an edit clones the list. It takes the tables along, as it is the edited overlay that will be asked next.
impl Clone for Units {
    fn clone(&self) -> Self {
        let tables = Mutex::new(std::mem::take(&mut *self.tables()));
        Self { chunks: self.chunks.clone(), count: self.count, in_one_slice: OnceLock::new(), tables }
    }
}

impl Units {
    fn tables(&self) -> MutexGuard<'_, Vec<Arc<Reservations>>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Unit> {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn as_slice(&self) -> &[Unit] {
        self.in_one_slice.get_or_init(|| self.iter().cloned().collect())
    }

    pub fn push(&mut self, unit: Unit) {
        // The next query makes a dropped table anew, and so gives the error.
        self.tables().retain_mut(|table| Arc::make_mut(table).add(&unit));
        match self.chunks.last_mut().filter(|chunk| chunk.len() < CHUNK_UNITS) {
            Some(chunk) => Arc::make_mut(chunk).push(unit),
            None => self.chunks.push(Arc::new(vec![unit])),
        }
        (self.count, self.in_one_slice) = (self.count + 1, OnceLock::new());
    }

    /// The index must be below the count.
    pub fn remove(&mut self, mut index: usize) -> Unit {
        let mut chunk = 0;
        while let Some(rest) = index.checked_sub(self.chunks[chunk].len()) {
            (chunk, index) = (chunk + 1, rest);
        }
        let unit = Arc::make_mut(&mut self.chunks[chunk]).remove(index);
        if self.chunks[chunk].is_empty() {
            self.chunks.remove(chunk);
        }
        self.tables().iter_mut().for_each(|table| Arc::make_mut(table).remove(&unit));
        (self.count, self.in_one_slice) = (self.count - 1, OnceLock::new());
        unit
    }

    pub fn reservations(&self, level: &Level) -> Result<Arc<Reservations>> {
        let (ground, mut tables) = (Ground::of(level), self.tables());
        if let Some(table) = tables.iter().find(|table| table.ground == ground) {
            return Ok(Arc::clone(table));
        }
        let table = Arc::new(Reservations::of(self, level)?);
        if tables.len() == MOST_TABLES {
            tables.remove(0);
        }
        tables.push(Arc::clone(&table));
        Ok(table)
    }
}
