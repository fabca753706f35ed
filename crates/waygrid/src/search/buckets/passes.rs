//! The two inner loops. Neither has a branch that depends on the map, since none could be predicted.

use std::hint::select_unpredictable;

use super::board::Board;
use super::entry::{Entry, Mask};
use super::machine::{Edge, Machine, Progress};
use crate::level::Cell;
use crate::prefetch::prefetch;
use crate::search::list::List;

/// Settles the entries of a batch, and keeps those that had not been beaten to it.
pub(super) fn drop_settled<M: Mask>(batch: &mut Vec<Entry>, machine: &Machine, settled: &mut [M]) {
    let mut kept = 0;
    for place in 0..batch.len() {
        if let Some(soon) = batch.get(place + 16) {
            prefetch(settled, soon.cell() as usize);
        }
        let entry = batch[place];
        let modes: u64 = settled[entry.cell() as usize].into();
        let is_new = entry.is_settled() | (modes >> entry.mode() & 1 == 0);
        let outdone = select_unpredictable(is_new, machine.outdoes[usize::from(entry.mode())], 0);
        settled[entry.cell() as usize] = M::truncated(modes | outdone);
        batch[kept] = entry;
        kept += usize::from(is_new);
    }
    batch.truncate(kept);
}

/// Fills `steps` with every step from a batch to a mode that is not settled. `low` and `high` are the goal's box.
pub(super) fn list_steps<M: Mask, const GUIDED: bool>(
    batch: &[Entry],
    steps: &mut List<Entry>,
    machine: &Machine,
    board: &Board,
    settled: &mut [M],
    (low, high): (Cell, Cell),
) {
    steps.len = 0;
    let (room, mut count) = (steps.room(4 * batch.len()), 0);
    let (tiles, offsets) = (&board.tiles[..settled.len()], board.layout.offsets());
    for (place, &from) in batch.iter().enumerate() {
        if let Some(soon) = batch.get(place + 8).filter(|_| !GUIDED) {
            for row in [offsets[0], offsets[2]].map(|offset| soon.cell().wrapping_add(offset) as usize) {
                prefetch(settled, row);
                prefetch(tiles, row);
            }
        }
        let exits = machine.exits[usize::from(tiles[from.cell() as usize])];
        let edges = machine.edges_from(from.mode());
        let at = if GUIDED { board.layout.cell(from.cell()) } else { low };
        let nears = [at.y > high.y, at.x < low.x, at.y < low.y, at.x > high.x];
        let leaves = [at.y <= low.y, at.x >= high.x, at.y >= high.y, at.x <= low.x];
        // All four steps are read before any is written, so that no read waits to learn where the last write went.
        let look = |way: usize| {
            let to = from.cell().wrapping_add(offsets[way]);
            let progress = if GUIDED {
                1 + usize::from(leaves[way]) - usize::from(nears[way])
            } else {
                Progress::Unguided as usize
            };
            let tile = if exits >> way & 1 == 1 { tiles[to as usize] } else { 0 };
            let Edge { entry, mode_bit, settles } = edges[usize::from(tile)][way][progress];
            let modes: u64 = settled[to as usize].into();
            let is_new = mode_bit & !modes != 0;
            (entry.on(to), is_new, M::truncated(modes | select_unpredictable(is_new, settles, 0)))
        };
        for (entry, is_new, modes) in [look(0), look(1), look(2), look(3)] {
            settled[entry.cell() as usize] = modes;
            room[count] = entry;
            count += usize::from(is_new);
        }
    }
    steps.len = count;
}
