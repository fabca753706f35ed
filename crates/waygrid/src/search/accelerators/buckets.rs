//! Dial's algorithm with one byte a cell, for a walker with at most four modes where no bound can guide it.
//!
//! A byte holds a cell's tile and a bit for each mode that is settled there, so one look-up by that byte says all that a
//! step does. No supported rule reads the direction of a step, or where on the map it is made.

use std::hint::select_unpredictable;

use super::flood::heading;
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Feature::*, Features, State, Stepper};
use crate::prefetch::prefetch;
use crate::search::board::Layout;
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::list::List;
use crate::search::meter::Meter;

pub(crate) const SUPPORTED: Features =
    Features::INERT.with(&[Walls, Pits, Costs, Doors, Colors, Needs, Charges, Cooldowns]);

/// The low bits of a byte are the modes, and the rest is the tile plus one. The border is 0.
const MODES: usize = 4;
const BUCKETS: usize = 16;

pub(crate) fn is_exact(job: &Job) -> bool {
    job.single_pair().is_some()
        && job.model.grid().plane().is_none()
        && job.model.grid().palette().len() < 256 >> MODES
        && !(job.has(Cooldowns) && job.has(Waiting))
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
struct Entry {
    cell: u32,
    mode: u8,
    /// The way of the step here, and the mode before it times four.
    came: u8,
    price: u8,
    /// Whether its bit was set when it was queued, as no later step could have been cheaper.
    is_settled: bool,
}

/// By mode and byte: the step's entry, whose cell is the byte afterwards, plus 256 if the step is of use.
type Table = [[Entry; 256]; MODES];

#[derive(Debug, Default)]
pub(crate) struct Memory {
    bytes: Vec<u8>,
    buckets: [Vec<Entry>; BUCKETS],
    batch: Vec<Entry>,
    steps: List<Entry>,
    /// Every settled entry in order, if the route is wanted.
    log: Vec<Entry>,
}

/// `None` if there are too many modes, or a price is too large. Mode 0 is `first`.
fn table(job: &Job, stepper: &mut Stepper, first: State) -> Option<Box<Table>> {
    let (model, grid) = (job.model, job.model.grid());
    // A step into each tile, from wherever one can be made.
    let step_into =
        |cell: Cell| model.topology.steps.iter().find_map(|&way| Some((model.topology.behind(cell, way)?, way)));
    let samples = Vec::from_iter(
        grid.used().filter_map(|(tile, _)| Some((tile as usize + 1, step_into(grid.first_cell_of(tile)?)?))),
    );
    let (mut modes, mut edges, mut mode) = (vec![first.inventory], Vec::new(), 0);
    while let Some(&inventory) = modes.get(mode) {
        for &(tile, (from, way)) in &samples {
            let Some(action) = stepper.step(from, State { inventory, ..first }, way.into()) else { continue };
            if !modes.contains(&action.to.inventory) {
                modes.push(action.to.inventory);
            }
            let next = modes.iter().take(MODES).position(|&known| known == action.to.inventory)?;
            edges.push((mode, tile, next, (action.price < BUCKETS as f64).then_some(action.price as u8)?));
        }
        mode += 1;
    }
    let mut table = Box::new([std::array::from_fn(|byte| Entry { cell: byte as u32, ..Entry::default() }); MODES]);
    for &(mode, tile, next, price) in &edges {
        // A free step cannot be beaten, nor can the first step to a mode whose price on this tile never varies.
        let is_settled = price == 0 || edges.iter().all(|other| (other.1, other.2) != (tile, next) || other.3 == price);
        for byte in (tile << MODES..(tile + 1) << MODES).filter(|byte| byte >> next & 1 == 0) {
            let cell = (256 | byte | usize::from(is_settled) << next) as u32;
            table[mode][byte] = Entry { cell, mode: next as u8, came: 4 * mode as u8, price, is_settled };
        }
    }
    Some(table)
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    let grid = job.model.grid();
    let Some((layout, (start, goal))) = Layout::of(job.model).zip(job.single_pair()) else {
        return Ok(Answer::Declined);
    };
    let mut stepper = Stepper::new(job.model, job.schedule()?, &job.task, &mut tracer.stepper);
    let Some(first) = stepper.start(start, job.task.tick) else { return Ok(Answer::Unreachable) };
    let Some(table) = table(job, &mut stepper, first) else { return Ok(Answer::Declined) };
    let Memory { bytes, buckets, batch, steps, log } = memory;
    layout.paint(grid, bytes, 0, |first, row| grid.ids().map_into(first, row, |tile| ((tile + 1) as u8) << MODES));
    buckets.iter_mut().for_each(Vec::clear);
    buckets[0].push(Entry { cell: layout.position(start), ..Entry::default() });
    log.clear();
    let (mut cost, mut waiting, target) = (0, 1, layout.position(goal));
    let mut entry = loop {
        if waiting == 0 {
            return Ok(Answer::Unreachable);
        }
        batch.clear();
        std::mem::swap(batch, &mut buckets[cost % BUCKETS]);
        cost += usize::from(batch.is_empty());
        waiting -= batch.len();
        drop_settled(batch, bytes);
        log.extend_from_slice(if job.wants_route { batch } else { &[] });
        if !bytes[target as usize].is_multiple_of(1 << MODES)
            && let Some(&entry) = batch.iter().find(|entry| entry.cell == target)
        {
            break entry;
        }
        meter.expand(batch.len() as u64)?;
        if size_of_val(&log[..]) as u64 > job.model.level.limits().memory {
            return Ok(Answer::Declined);
        }
        list_steps(batch, bytes, &table, layout.offsets(), steps);
        waiting += steps.len;
        steps.items().iter().for_each(|&step| buckets[(cost + usize::from(step.price)) % BUCKETS].push(step));
    };
    tracer.answer(job, cost as f64, |legs| {
        // Each entry on the route was settled before the one after it, so one pass backwards finds them all.
        let mut earlier = log.iter().rev();
        while (entry.cell, entry.mode) != (layout.position(start), 0) {
            legs.push(Leg { wait: 0, choice: heading(entry.came % 4).into() });
            let from = (entry.cell.wrapping_sub(layout.offsets()[usize::from(entry.came % 4)]), entry.came / 4);
            let Some(&found) = earlier.find(|entry| (entry.cell, entry.mode) == from) else { break };
            entry = found;
        }
        start
    })
}

/// Settles the entries of a batch, and keeps those that had not been beaten to it.
#[inline(never)]
fn drop_settled(batch: &mut Vec<Entry>, bytes: &mut [u8]) {
    let (entries, mut kept) = (&mut batch[..], 0);
    for place in 0..entries.len() {
        if let Some(soon) = entries.get(place + 16) {
            prefetch(bytes, soon.cell as usize);
        }
        let entry = entries[place];
        let (byte, bit) = (&mut bytes[entry.cell as usize], 1 << (entry.mode % MODES as u8));
        entries[kept] = entry;
        kept += select_unpredictable(*byte & bit == 0, 1, entry.is_settled.into());
        *byte |= bit;
    }
    batch.truncate(kept);
}

/// Lists every step from a batch to a mode that is not settled.
#[inline(never)]
fn list_steps(batch: &[Entry], bytes: &mut [u8], table: &Table, offsets: [u32; 4], steps: &mut List<Entry>) {
    steps.clear();
    let (room, mut count) = (steps.room(4 * batch.len()), 0);
    for (place, from) in batch.iter().enumerate() {
        if let Some(soon) = batch.get(place + 12) {
            prefetch(bytes, soon.cell.wrapping_add(offsets[0]) as usize);
            prefetch(bytes, soon.cell.wrapping_add(offsets[2]) as usize);
        }
        let table = &table[usize::from(from.mode) % MODES];
        for (way, offset) in (0..).zip(offsets) {
            let cell = from.cell.wrapping_add(offset);
            let step = table[usize::from(bytes[cell as usize])];
            bytes[cell as usize] = step.cell as u8;
            room[count] = Entry { cell, came: step.came + way, ..step };
            count += (step.cell >> 8) as usize;
        }
    }
    steps.len = count;
}
