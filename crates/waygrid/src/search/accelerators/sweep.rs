//! Turn costs and run limits, solved without a queue.
//!
//! Exact when time does not matter, nothing throws the walker, costs are whole and above zero, its heading and run are
//! all that it remembers, and runs have a limit. A route is then a chain of whole runs. Sweeping the rows down and up
//! tries every run into a row at once, in vector instructions, until no cost falls: that fixed point is the optimum.
//! It declines if that takes many sweeps, as in a maze, or if a cost outgrows sixteen bits.

use super::flood::{Side, heading};
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Feature, Features, NO_HEADING};
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::meter::Meter;
use crate::tuning::SWEEP_PASSES;
use crate::vector::widest;

/// Signed, because every x86-64 processor can take the least of signed words in one instruction.
type Price = i16;

const BARRED: Price = Price::MAX;
const LONGEST_RUN: u32 = 32;
/// A block: the cells worked on at once: few enough to stay in registers.
const LANES: usize = 64;

pub(crate) const SUPPORTED: Features =
    Features::INERT.and(Features::HEADING).with(&[Feature::Walls, Feature::Pits, Feature::Costs]);

pub(crate) fn is_exact(job: &Job) -> bool {
    let moves = job.model.level.moves();
    moves.max_run.is_some_and(|most| most <= LONGEST_RUN)
        && job.model.costs.least > 0.0
        && job.task.walker.run == 0
        && job.task.walker.heading.is_none_or(|step| step.dx == 0 || step.dy == 0)
        && moves.facing.is_none_or(|way| (way as u8).is_multiple_of(2))
        && job.single_pair().is_some_and(|(start, goal)| start != goal)
}

const SOUTHWARD: usize = 0;
const NORTHWARD: usize = 1;
const ALONG: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// Each cell's cost, with a margin of a whole run all round.
    tiles: Vec<Price>,
    /// For each way, the least cost of being on a cell and having paid to turn that way.
    ready: [Vec<Price>; 4],
    /// For each row, a bit for each block into which runs south, north or along it may have become cheaper.
    /// On a map of more than 64 blocks across, bits are shared.
    stale: Vec<[u64; 3]>,
}

struct Sweep<'a> {
    memory: &'a mut Memory,
    stride: usize,
    least_run: usize,
    most_run: usize,
    /// The price of turning by none, one, two or three quarters clockwise between two runs.
    turns: [Price; 4],
    goal: Cell,
    /// The least cost of a run that ends on the goal, and its way.
    best: (Price, Side),
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    let (model, grid, moves) = (job.model, job.model.grid(), job.model.level.moves());
    let Some(((start, goal), most_run)) = job.single_pair().zip(moves.max_run) else { return Ok(Answer::Declined) };
    let (width, height, most_run) = (grid.width() as usize, grid.height() as usize, most_run as usize);
    let turn =
        |quarters: f64| if quarters == 2.0 && !moves.reverse { BARRED } else { (moves.turn * quarters) as Price };
    let mut sweep = Sweep {
        memory,
        stride: width.next_multiple_of(LANES) + LONGEST_RUN as usize,
        least_run: moves.min_run.unwrap_or(1).max(1) as usize,
        most_run,
        turns: [BARRED, turn(1.0), turn(2.0), turn(1.0)],
        goal,
        best: (BARRED, 0),
    };
    sweep.paint(job);
    let facing = job
        .task
        .walker
        .heading
        .or(moves.facing.map(Into::into))
        .map_or(NO_HEADING, |step| model.topology.heading_of(step));
    let first_turn = |way| if facing == NO_HEADING { 0 } else { turn(model.topology.turns(facing, heading(way))) };
    let origin = sweep.index(start);
    if !model.rules.kind_of_tile(grid.id(start)).deadly {
        (0..4).for_each(|way| sweep.memory.ready[usize::from(way)][origin] = first_turn(way));
    }
    sweep.outdate(start.y as usize, [u64::MAX; 4]);
    let mut work = 0;
    while sweep.memory.stale.iter().any(|&stale| stale != [0; 3]) {
        let blocks = widest(
            #[inline(always)]
            || sweep.down_and_up(),
        );
        meter.expand(blocks as u64 * 8)?;
        work += blocks;
        if SWEEP_PASSES.is_exceeded_per(work as u64, (height * width.div_ceil(LANES)) as u64) {
            return Ok(Answer::Declined);
        }
    }
    let (mut cost, mut way) = sweep.best;
    if cost == BARRED {
        return Ok(Answer::Declined);
    }
    tracer.answer(job, cost.into(), |legs| {
        let mut at = sweep.index(goal);
        while let Some((steps, from)) = sweep.run_ending(at, way, cost) {
            legs.extend(std::iter::repeat_n(Leg { wait: 0, choice: heading(way).into() }, steps));
            let ready = sweep.memory.ready[usize::from(way)][from];
            if from == origin && ready == first_turn(way) {
                break;
            }
            let mut earlier = (0..4).map(|came| (came, ready - sweep.turns[usize::from((4 + way - came) % 4)]));
            let Some(found) = earlier.find(|&(came, cost)| sweep.run_ending(from, came, cost).is_some()) else { break };
            (at, (way, cost)) = (from, found);
        }
        start
    })
}

impl Sweep<'_> {
    fn index(&self, cell: Cell) -> usize {
        (cell.y as usize + self.most_run) * self.stride + cell.x as usize
    }

    /// What to add, wrapping, to go back against a way.
    fn behind(&self, way: Side) -> usize {
        [self.stride, usize::MAX, self.stride.wrapping_neg(), 1][usize::from(way)]
    }

    fn paint(&mut self, job: &Job) {
        let (model, grid) = (job.model, job.model.grid());
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let (first, Memory { tiles, ready, stale }) = (self.index(Cell::new(0, 0)), &mut *self.memory);
        for table in ready.iter_mut().chain([&mut *tiles]) {
            table.clear();
            table.resize((height + 2 * self.most_run) * self.stride, BARRED);
        }
        stale.clear();
        stale.resize(height, [0; 3]);
        let price =
            |tile: &crate::level::Tile| if tile.is_wall() || tile.is_deadly() { BARRED } else { tile.cost() as Price };
        let prices = Vec::from_iter(model.grid().palette().iter().map(price));
        for (y, row) in tiles[first..].chunks_exact_mut(self.stride).take(height).enumerate() {
            grid.ids().look_up(y * width, &mut row[..width], &prices);
            grid.for_each_plane_cost(y * width, &mut row[..width], |price, cost| {
                *price = price.saturating_add(cost as Price)
            });
        }
    }

    /// Notes that in some blocks of a row it has become cheaper to set out, by way.
    #[inline(always)]
    fn outdate(&mut self, y: usize, [north, east, south, west]: [u64; 4]) {
        let stale = &mut self.memory.stale;
        stale[y][ALONG] |= east | east.rotate_left(1) | west | west.rotate_right(1);
        for steps in self.least_run..=self.most_run {
            stale.get_mut(y + steps).into_iter().for_each(|stale| stale[SOUTHWARD] |= south);
            stale.get_mut(y.wrapping_sub(steps)).into_iter().for_each(|stale| stale[NORTHWARD] |= north);
        }
    }

    /// One sweep each way. Returns how many blocks it worked on.
    #[inline(always)]
    fn down_and_up(&mut self) -> usize {
        let (height, mut work) = (self.memory.stale.len(), 0);
        for turn in 0..2 * height {
            let (y, across, way) =
                if turn < height { (turn, SOUTHWARD, 2) } else { (2 * height - 1 - turn, NORTHWARD, 0) };
            for (flag, ways) in [(across, &[way][..]), (ALONG, &[1, 3])] {
                let blocks = std::mem::take(&mut self.memory.stale[y][flag]);
                for &way in if blocks == 0 { &[] } else { ways } {
                    work += self.run_into(y, way, blocks);
                }
            }
        }
        work
    }

    /// Tries every run that travels one way and ends in some blocks of a row. Returns how many blocks they are.
    #[inline(always)]
    fn run_into(&mut self, y: usize, way: Side, blocks: u64) -> usize {
        let (row, behind, goal) = (self.index(Cell::new(0, y as u32)), self.behind(way), self.index(self.goal));
        let Memory { tiles, ready, .. } = &mut *self.memory;
        let (mut cheaper, mut work) = ([0; 4], 0);
        for block in (0..self.stride / LANES).filter(|block| blocks >> (block % 64) & 1 == 1) {
            let first = row + block * LANES;
            let mut costs = [BARRED; LANES];
            for steps in (1..self.most_run + 1).rev() {
                let from = first.wrapping_add(behind.wrapping_mul(steps));
                let (ready, tiles) =
                    (&ready[usize::from(way)][from..][..LANES], &tiles[from.wrapping_sub(behind)..][..LANES]);
                let too_short = if steps < self.least_run { BARRED } else { 0 };
                for lane in 0..LANES {
                    costs[lane] = costs[lane].min(ready[lane] | too_short).saturating_add(tiles[lane]);
                }
            }
            if goal.wrapping_sub(first) < LANES {
                self.best = self.best.min((costs[goal - first], way));
            }
            for quarters in 1..4 {
                let (next, turn, mut any) = ((usize::from(way) + quarters) % 4, self.turns[quarters], 0);
                if turn == BARRED {
                    continue;
                }
                let ready = &mut ready[next][first..][..LANES];
                for lane in 0..LANES {
                    let turned = costs[lane].saturating_add(turn);
                    // A cost that the goal's already matches leads to nothing better.
                    any |= -Price::from(turned < self.best.0.min(ready[lane]));
                    ready[lane] = turned.min(ready[lane]);
                }
                cheaper[next] |= u64::from(any != 0) << (block % 64);
            }
            work += 1;
        }
        self.outdate(y, cheaper);
        work
    }

    /// The length and first cell of a run one way that reaches `end` at just this cost.
    fn run_ending(&self, end: usize, way: Side, cost: Price) -> Option<(usize, usize)> {
        let (mut at, mut price): (usize, Price) = (end, 0);
        (1..=self.most_run).find_map(|steps| {
            price = price.saturating_add(self.memory.tiles[at]);
            at = at.wrapping_add(self.behind(way));
            (steps >= self.least_run && self.memory.ready[usize::from(way)][at].saturating_add(price) == cost)
                .then_some((steps, at))
        })
    }
}
