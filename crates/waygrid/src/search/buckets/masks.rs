//! For any machine: a word of settled modes for each cell, beside the shared board of tiles.

use std::hint::select_unpredictable;

use super::board::Board;
use super::cells::{Cells, keep_new};
use super::entry::Entry;
use super::machine::{Edge, Machine, Progress};
use crate::level::Cell;
use crate::prefetch::prefetch;
use crate::search::list::List;

/// A bit for each mode, in the smallest integer that has enough.
pub(super) trait Mask: Copy + Default + Into<u64> {
    fn truncated(bits: u64) -> Self;
}

macro_rules! mask {
    ($($type:ty),*) => {$(
        impl Mask for $type {
            fn truncated(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

mask!(u8, u16, u64);

pub(super) struct Masks<'a, M> {
    board: &'a Board,
    /// All zero, or empty, between searches.
    settled: &'a mut Vec<M>,
    guide: Option<(Cell, Cell)>,
}

impl<'a, M: Mask> Masks<'a, M> {
    pub fn new(board: &'a Board, settled: &'a mut Vec<M>, guide: Option<(Cell, Cell)>) -> Self {
        if settled.is_empty() {
            *settled = vec![M::default(); board.tiles.len()];
        }
        Self { board, settled, guide }
    }

    /// `progress` gives the [`Progress`] of each way from a cell.
    #[inline(always)]
    fn list(
        &mut self,
        batch: &[Entry],
        steps: &mut List<Entry>,
        machine: &Machine,
        progress: impl Fn(u32) -> [usize; 4],
    ) {
        match machine.is_one_way {
            true => self.list_with::<true>(batch, steps, machine, progress),
            false => self.list_with::<false>(batch, steps, machine, progress),
        }
    }

    #[inline(never)]
    fn list_with<const ONE_WAY: bool>(
        &mut self,
        batch: &[Entry],
        steps: &mut List<Entry>,
        machine: &Machine,
        progress: impl Fn(u32) -> [usize; 4],
    ) {
        steps.len = 0;
        let (room, mut count) = (steps.room(4 * batch.len()), 0);
        let settled = &mut self.settled[..];
        let (tiles, stride) = (&self.board.tiles[..settled.len()], self.board.layout.offsets()[2] as usize);
        for &from in batch {
            // One test of bounds for all four sides.
            let corner = from.cell() as usize - stride;
            let (tiles, settled) = (&tiles[corner..][..=2 * stride], &mut settled[corner..][..=2 * stride]);
            let exits = if ONE_WAY { machine.exits[usize::from(tiles[stride])] } else { u8::MAX };
            let (edges, progress) = (machine.edges_from(from.mode()), progress(from.cell()));
            let (slots, mut filled) = (&mut room[count..count + 4], 0);
            for (way, place) in [(0, 0), (1, stride + 1), (2, 2 * stride), (3, stride - 1)] {
                let tile = if exits >> way & 1 == 1 { tiles[place] } else { 0 };
                let Edge { entry, mode_bit, settles } = edges[usize::from(tile)][way][progress[way] % 4];
                let modes: u64 = settled[place].into();
                let is_new = mode_bit & !modes != 0;
                settled[place] = M::truncated(modes | select_unpredictable(is_new, settles, 0));
                slots[filled] = entry.on((corner + place) as u32);
                filled += usize::from(is_new);
            }
            count += filled;
        }
        steps.len = count;
    }
}

impl<M: Mask> Cells for Masks<'_, M> {
    fn guide(&self) -> Option<(Cell, Cell)> {
        self.guide
    }

    fn is_reached(&self, cell: u32) -> bool {
        self.settled[cell as usize].into() != 0
    }

    fn drop_settled(&mut self, batch: &mut Vec<Entry>, machine: &Machine) {
        let settled = std::cell::Cell::from_mut(&mut self.settled[..]).as_slice_of_cells();
        keep_new(
            batch,
            |cell| prefetch(settled, cell as usize),
            |entry| {
                let modes: u64 = settled[entry.cell() as usize].get().into();
                let is_new = entry.is_settled() | (modes >> entry.mode() & 1 == 0);
                let outdone = select_unpredictable(is_new, machine.outdoes[usize::from(entry.mode())], 0);
                settled[entry.cell() as usize].set(M::truncated(modes | outdone));
                is_new
            },
        );
    }

    fn list_steps(&mut self, batch: &[Entry], steps: &mut List<Entry>, machine: &Machine) {
        let layout = self.board.layout;
        let Some((low, high)) = self.guide else {
            return self.list(batch, steps, machine, |_| [Progress::Unguided as usize; 4]);
        };
        if low == high {
            let progress = |nears: bool| if nears { Progress::Nearer } else { Progress::Farther } as usize;
            return self.list(batch, steps, machine, move |cell| {
                let Cell { x, y, .. } = layout.cell(cell);
                [y > low.y, x < low.x, y < low.y, x > low.x].map(progress)
            });
        }
        self.list(batch, steps, machine, move |cell| {
            let Cell { x, y, .. } = layout.cell(cell);
            let progress =
                |nears: bool, leaves: bool| Progress::Level as usize + usize::from(leaves) - usize::from(nears);
            [
                progress(y > high.y, y <= low.y),
                progress(x < low.x, x >= high.x),
                progress(y < low.y, y >= high.y),
                progress(x > high.x, x <= low.x),
            ]
        });
    }

    fn clean(&mut self, touched: Option<impl Iterator<Item = u32>>) {
        match touched {
            Some(cells) => cells.for_each(|cell| self.settled[cell as usize] = M::default()),
            None => *self.settled = Vec::new(),
        }
    }
}
