//! For a very small machine with free moves: a cell's tile and settled modes share one byte, and one look-up by that
//! byte says all that a step does.

use std::hint::select_unpredictable;

use super::cells::{Cells, keep_new};
use super::entry::Entry;
use super::machine::{Edge, Machine, Progress};
use crate::level::{Cell, Directions, Grid};
use crate::prefetch::prefetch;
use crate::search::layout::Layout;
use crate::search::list::List;

/// The low bits of a byte are the modes, and the rest is the board tile.
const MODES: u32 = 4;
const MODE_BITS: u8 = (1 << MODES) - 1;

fn unsettled(tile: u32) -> u8 {
    ((tile + 1) as u8) << MODES
}

#[derive(Debug, Default)]
pub(super) struct Bytes {
    layout: Layout,
    bytes: Vec<u8>,
    /// By mode, way and byte: the step's entry, whose cell is the byte afterwards, plus 256 if the step is new.
    steps: Vec<[[Entry; 256]; 4]>,
}

impl Bytes {
    pub fn suits(machine: &Machine, grid: &Grid) -> bool {
        let has_all_exits = grid.used().all(|(_, tile)| tile.exits() == Directions::ALL);
        machine.outdoes.len() <= MODES as usize && grid.palette().len() < 256 >> MODES && has_all_exits
    }

    pub fn forget_machine(&mut self) {
        self.steps.clear();
    }

    /// A palette never shrinks, so the bytes are not read again once an index fails to fit.
    pub fn edited(&mut self, grid: &Grid, cell: Cell) {
        if let Some(byte) = self.bytes.get_mut(self.layout.index(cell) as usize) {
            *byte = unsettled(grid.id(cell));
        }
    }

    /// Makes whichever of its two tables it lacks.
    pub fn ready(&mut self, machine: &Machine, grid: &Grid) -> &mut Self {
        if self.bytes.is_empty() {
            self.layout = Layout::of(grid);
            self.layout.paint(&mut self.bytes, 0, |first, row| grid.ids().map_into(first, row, unsettled));
        }
        if self.steps.is_empty() {
            self.table_steps(machine);
        }
        self
    }

    fn table_steps(&mut self, machine: &Machine) {
        self.steps.resize(MODES as usize, [[Entry::default(); 256]; 4]);
        for (mode, steps) in (0..machine.outdoes.len() as u8).zip(&mut self.steps) {
            for (way, byte) in (0..4).flat_map(|way| (0..=255u8).map(move |byte| (way, byte))) {
                let edges = machine.edges_from(mode).get(usize::from(byte >> MODES));
                let Edge { entry, mode_bit, settles } =
                    edges.map_or_else(Edge::default, |edges| edges[way][Progress::Unguided as usize]);
                steps[way][usize::from(byte)] = match mode_bit as u8 & !byte {
                    0 => Entry::default().on(byte.into()),
                    _ => entry.on(u32::from(byte | settles as u8) | 1 << 8),
                };
            }
        }
    }
}

impl Cells for Bytes {
    fn guide(&self) -> Option<(Cell, Cell)> {
        None
    }

    fn is_reached(&self, cell: u32) -> bool {
        self.bytes[cell as usize] & MODE_BITS != 0
    }

    fn drop_settled(&mut self, batch: &mut Vec<Entry>, machine: &Machine) {
        let outdoes: [u8; MODES as usize] =
            std::array::from_fn(|mode| machine.outdoes.get(mode).map_or(0, |&modes| modes as u8));
        let bytes = std::cell::Cell::from_mut(&mut self.bytes[..]).as_slice_of_cells();
        keep_new(
            batch,
            |cell| prefetch(bytes, cell as usize),
            |entry| {
                let (byte, mode) = (&bytes[entry.cell() as usize], entry.mode() % MODES as u8);
                let is_new = entry.is_settled() | (byte.get() >> mode & 1 == 0);
                byte.set(byte.get() | select_unpredictable(is_new, outdoes[usize::from(mode)], 0));
                is_new
            },
        );
    }

    fn list_steps(&mut self, batch: &[Entry], steps: &mut List<Entry>, _: &Machine) {
        steps.len = 0;
        let (room, mut count) = (steps.room(4 * batch.len()), 0);
        let (bytes, offsets, table) = (&mut self.bytes[..], self.layout.offsets(), &self.steps[..MODES as usize]);
        for (place, &from) in batch.iter().enumerate() {
            if let Some(soon) = batch.get(place + 12) {
                prefetch(bytes, soon.cell().wrapping_add(offsets[0]) as usize);
                prefetch(bytes, soon.cell().wrapping_add(offsets[2]) as usize);
            }
            for (table, offset) in table[usize::from(from.mode() % MODES as u8)].iter().zip(offsets) {
                let to = from.cell().wrapping_add(offset);
                let step = table[usize::from(bytes[to as usize])];
                bytes[to as usize] = step.cell() as u8;
                room[count] = step.moved_to(to);
                count += (step.cell() >> 8) as usize;
            }
        }
        steps.len = count;
    }

    fn clean(&mut self, touched: Option<impl Iterator<Item = u32>>) {
        match touched {
            Some(cells) => cells.for_each(|cell| self.bytes[cell as usize] &= !MODE_BITS),
            None => self.bytes.iter_mut().for_each(|byte| *byte &= !MODE_BITS),
        }
    }
}
