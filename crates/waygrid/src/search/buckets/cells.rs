//! How a search remembers which modes are settled on which cell.

use super::entry::Entry;
use super::machine::Machine;
use crate::level::Cell;
use crate::search::list::List;

/// The two inner loops are here. Neither has a branch that depends on the map, since none could be predicted.
pub(super) trait Cells {
    /// The goal's box, if the search is guided by the distance to it.
    fn guide(&self) -> Option<(Cell, Cell)>;

    /// Whether any mode is settled on a cell.
    fn is_reached(&self, cell: u32) -> bool;

    /// Settles the entries of a batch, and keeps those that had not been beaten to it.
    fn drop_settled(&mut self, batch: &mut Vec<Entry>, machine: &Machine);

    /// Fills `steps` with every step from a batch to a mode that is not settled.
    fn list_steps(&mut self, batch: &[Entry], steps: &mut List<Entry>, machine: &Machine);

    /// Unsettles these cells, or with `None` all of them.
    fn clean(&mut self, touched: Option<impl Iterator<Item = u32>>);
}

/// Keeps the entries of a batch for which `settle` says that they are new.
#[inline(always)]
pub(super) fn keep_new(batch: &mut Vec<Entry>, prefetch: impl Fn(u32), mut settle: impl FnMut(Entry) -> bool) {
    let mut kept = 0;
    for place in 0..batch.len() {
        if let Some(soon) = batch.get(place + 16) {
            prefetch(soon.cell());
        }
        let entry = batch[place];
        batch[kept] = entry;
        kept += usize::from(settle(entry));
    }
    batch.truncate(kept);
}
