//! A* over blocks of eight by eight cells, for walls and tile costs on one floor of squares.
//!
//! Taking a block from the open list relaxes all its cells at once, in vector instructions, until none falls. A cell on
//! its rim that has fallen queues the block beside it, by that cell's cost plus the heuristic. So every step that could
//! still lower a label has its block in the open list, and the goal's label is final once no key there is below it.
//!
//! It reads the level's costs and the overlay's as they are, and makes labels only for the blocks that it reaches.

mod relax;
mod terrain;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::error::Result;
use crate::level::Cell;
use crate::model::{EXACT_COSTS, Feature::*, Features, Heading};
use crate::route::Route;
use crate::search::job::{Answer, Job, broken_route};
use crate::search::meter::Meter;
use crate::swar::ones;
use crate::tuning::{BLOCK_VISITS, BLOCKS_REACHED};
use crate::vector::widest;
use relax::{Block, Framed, Row, SIDE, least, relax, row};
use terrain::Terrain;

pub(crate) const SUPPORTED: Features = Features::INERT
    .with(&[Walls, Pits, Costs, Fractions, Diagonals, Surcharges, CostLayer])
    .with(if CAN_AVERAGE { &[Average] } else { &[] });

/// It doubles the vector loops, which JavaScript's lite module has no room for.
const CAN_AVERAGE: bool = !cfg!(waygrid_lite);

const UNREACHED: Block = [[f64::INFINITY; SIDE]; SIDE];

/// With fractional prices, a cost that is lower by less than this share is lower only by rounding.
const ROUNDING: f64 = 1e-13;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// For each block, with a border of one all round, its place in `reached`. Place 0 stands for all that have none.
    places: Vec<u32>,
    reached: Vec<Reached>,
    /// The bits of a key, then a distance to the goal that settles ties, and a place.
    open: BinaryHeap<Reverse<u128>>,
    terrain: Terrain,
    /// The cells from the goal back, each with the heading of the step into it and how many headings have been tried.
    trail: Vec<(Cell, Heading, u8)>,
}

#[derive(Debug)]
struct Reached {
    labels: Block,
    /// Its least key in the open list; infinite if it has none.
    key: f64,
    /// Its place in `places`.
    number: u32,
}

pub(crate) fn is_exact(job: &Job) -> bool {
    job.single_pair().is_some() && job.model.dearest_price() * (job.model.grid().area() as f64) < f64::MAX / 8.0
}

struct BlockSearch<'a> {
    job: &'a Job<'a>,
    memory: &'a mut Memory,
    /// Blocks in a row, with the border.
    stride: usize,
    ends: [Cell; 2],
    /// The heuristic's price for closing the longer gap to the goal by a cell, and what closing the other as well adds.
    prices: [f64; 2],
    /// The least that the last step costs beyond the heuristic's price for it.
    surplus: f64,
    /// A cost counts as lower than another only if it is below this share of it.
    margin: f64,
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    let (model, grid) = (job.model, job.model.grid());
    let Some((start, goal)) = job.single_pair() else { return Ok(Answer::Declined) };
    if job.goal_is_shut() || model.kind_at(start).deadly {
        return Ok(Answer::Unreachable);
    }
    let [stride, rows] = [grid.width(), grid.height()].map(|side| (side as usize).div_ceil(SIDE) + 2);
    memory.reached.drain(..).for_each(|block| memory.places[block.number as usize] = 0);
    memory.places.resize(stride * rows, 0);
    memory.reached.reserve((stride * rows).min(16 + job.span().pow(2) as usize / 32).min(1 << 20));
    memory.reached.push(Reached { labels: UNREACHED, key: f64::INFINITY, number: 0 });
    memory.open.clear();
    memory.open.reserve(32);
    memory.terrain.read(model);
    let (straight, diagonal) = (model.costs.least, if job.has(Diagonals) { model.factor(1).min(2.0) } else { 2.0 });
    let prices = [straight * diagonal.min(1.0), straight * (diagonal - 1.0).max(0.0)];
    let margin = if job.has(Fractions) { 1.0 - ROUNDING } else { 1.0 };
    let surplus = (cost_of(job, goal) - straight) * diagonal.min(1.0) * model.share(0);
    let mut search = BlockSearch { job, memory, stride, ends: [start, goal], prices, surplus, margin };
    let has_ended = widest(
        #[inline(always)]
        || search.run(meter),
    )?;
    Ok(match search.label(goal) {
        _ if !has_ended => Answer::Declined,
        f64::INFINITY => Answer::Unreachable,
        cost if cost > EXACT_COSTS / 2.0 && !job.has(Fractions) => Answer::Declined,
        _ => Answer::Route(search.route()?),
    })
}

#[inline]
fn cost_of(job: &Job, cell: Cell) -> f64 {
    job.model.terrain(cell).cost + job.task.surcharges.map_or(0.0, |it| it.at(job.model.grid().index(cell)))
}

impl BlockSearch<'_> {
    #[inline(always)]
    fn number(&self, cell: Cell) -> usize {
        (cell.y as usize / SIDE + 1) * self.stride + cell.x as usize / SIDE + 1
    }

    #[inline(always)]
    fn labels(&self, number: usize) -> &Block {
        &self.memory.reached[self.memory.places[number] as usize].labels
    }

    #[inline(always)]
    fn label(&self, cell: Cell) -> f64 {
        self.labels(self.number(cell))[cell.y as usize % SIDE][cell.x as usize % SIDE]
    }

    /// Whether it ran to its end.
    #[inline(always)]
    fn run(&mut self, meter: &mut Meter) -> Result<bool> {
        let ([start, goal], model) = (self.ends, self.job.model);
        self.queue(self.number(start), 0.0, 0);
        let framed = &mut [[0.0; SIDE + 2]; SIDE + 2];
        let (mut visits, most_blocks) = (0, model.level.limits().memory / size_of::<Reached>() as u64);
        // A goal that is fenced in is soon found out from its own end, once making a board would no longer be most of the time.
        // The search from both ends takes no layer.
        let disc = (self.job.span() / SIDE as u64 + 2).pow(2).max(model.grid().area() as u64 >> 15);
        while let Some((key, place)) = self.memory.open.pop().map(|Reverse(bits)| ((bits >> 64) as u64, bits as u32)) {
            if f64::from_bits(key) + self.surplus >= self.label(goal) * self.margin {
                break;
            }
            let block = &mut self.memory.reached[place as usize];
            if block.key.to_bits() != key {
                continue;
            }
            block.key = f64::INFINITY;
            let (number, blocks) = (block.number as usize, self.memory.reached.len() as u64);
            visits += 1;
            if BLOCK_VISITS.is_exceeded_per(visits, blocks)
                || BLOCKS_REACHED.is_exceeded_per(blocks, disc) && !self.job.has(CostLayer)
                || blocks > most_blocks
            {
                return Ok(false);
            }
            // It takes about as long as another search does for so many states.
            meter.expand(8)?;
            let corner = [(number % self.stride - 1) * SIDE, (number / self.stride - 1) * SIDE];
            self.frame(number, framed);
            if visits == 1 {
                framed[start.y as usize % SIDE + 1][start.x as usize % SIDE + 1] = 0.0;
            }
            let Some(has_fallen) = relax(framed, &self.memory.terrain, self.job, corner) else { return Ok(false) };
            if has_fallen || visits == 1 {
                self.queue_neighbours(number, corner, framed);
                let labels = &mut self.memory.reached[place as usize].labels;
                (0..SIDE).for_each(|y| labels[y].copy_from_slice(&framed[y + 1][1..=SIDE]));
            }
        }
        Ok(true)
    }

    /// Copies out a block's labels, with those of the cells round it.
    #[inline(always)]
    fn frame(&self, number: usize, framed: &mut Framed) {
        for (first, number, rows) in [(0, number - self.stride, SIDE - 1..SIDE), (SIDE + 1, number + self.stride, 0..1)]
        {
            self.frame_rows(number, rows, &mut framed[first..]);
        }
        self.frame_rows(number, 0..SIDE, &mut framed[1..]);
    }

    #[inline(always)]
    fn frame_rows(&self, number: usize, rows: Range<usize>, lines: &mut [[f64; SIDE + 2]]) {
        let [west, own, east] = [self.labels(number - 1), self.labels(number), self.labels(number + 1)];
        for (line, y) in lines.iter_mut().zip(rows) {
            line[1..=SIDE].copy_from_slice(&own[y]);
            (line[0], line[SIDE + 1]) = (west[y][SIDE - 1], east[y][0]);
        }
    }

    /// Queues each block beside this one that a fallen cell may lead into for less than it has.
    #[inline(always)]
    fn queue_neighbours(&mut self, number: usize, [left, top]: [usize; 2], framed: &Framed) {
        let (grid, goal, old) = (self.job.model.grid(), self.ends[1], self.labels(number));
        let gaps = |first: usize, goal: u32| row(|nth| (f64::from(first as i32 - goal as i32) + nth as f64).abs());
        let (across, down, last, beyond) = (gaps(left, goal.x), gaps(top, goal.y), SIDE - 1, SIDE + 1);
        let of_row = std::convert::identity(
            #[inline(always)]
            |y: usize, outside: usize| {
                self.rim_keys([row(|x| framed[y + 1][x + 1]), old[y]], &framed[outside], &across, down[y])
            },
        );
        let of_column = std::convert::identity(
            #[inline(always)]
            |x: usize, outside: usize| {
                let mut line = [0.0; SIDE + 2];
                (0..SIDE + 2).for_each(|y| line[y] = framed[y][outside]);
                self.rim_keys([row(|y| framed[y + 1][x + 1]), row(|y| old[y][x])], &line, &down, across[x])
            },
        );
        let keys =
            [of_row(0, 0), [of_column(0, 0)[1], f64::INFINITY, of_column(last, beyond)[1]], of_row(last, beyond)];
        let is_on_map = |first: usize, side: u32| [first > 0, true, first + SIDE < side as usize];
        let (columns, rows, best) = (is_on_map(left, grid.width()), is_on_map(top, grid.height()), self.label(goal));
        let wanted = (0..9).rfold(0, |bits, nth| {
            2 * bits + u64::from((keys[nth / 3][nth % 3] < best) & rows[nth / 3] & columns[nth % 3])
        });
        for (y, x) in ones(wanted).map(|nth| (nth / 3, nth % 3)) {
            self.queue(number + y * self.stride + x - self.stride - 1, keys[y][x], (across[0] + down[0]) as u32);
        }
    }

    /// The least keys for the three blocks beyond one side, given its labels now and before, the labels beyond it, and its
    /// cells' gaps to the goal along and across it.
    #[inline(always)]
    fn rim_keys(&self, [labels, old]: [Row; 2], beyond: &[f64; SIDE + 2], gaps: &Row, gap: f64) -> [f64; 3] {
        let ([long, short], has_diagonals) = (self.prices, self.job.has(Diagonals));
        let key = |nth: usize, dearest: f64| {
            let key = labels[nth] + long * (gaps[nth] + gap) + (short - long) * least(gaps[nth], gap);
            if (labels[nth] < old[nth] * self.margin) & (labels[nth] + long < dearest) { key } else { f64::INFINITY }
        };
        let most = |one: f64, other: f64| if one > other { one } else { other };
        let keys: Row = match has_diagonals {
            true => row(|nth| key(nth, most(most(beyond[nth], beyond[nth + 2]), beyond[nth + 1]))),
            false => row(|nth| key(nth, beyond[nth + 1])),
        };
        let half = |first: usize| least(least(keys[first], keys[first + 4]), least(keys[first + 2], keys[first + 6]));
        let corner = |nth: usize, outside: usize| if has_diagonals { key(nth, beyond[outside]) } else { f64::INFINITY };
        [corner(0, 0), least(half(0), half(1)), corner(SIDE - 1, SIDE + 1)]
    }

    #[inline(always)]
    fn queue(&mut self, number: usize, key: f64, distance: u32) {
        let Memory { places, reached, open, .. } = &mut *self.memory;
        if places[number] == 0 {
            places[number] = reached.len() as u32;
            reached.push(Reached { labels: UNREACHED, key: f64::INFINITY, number: number as u32 });
        }
        let block = &mut reached[places[number] as usize];
        if key < block.key {
            block.key = key;
            open.push(Reverse(
                u128::from(key.to_bits()) << 64 | u128::from(distance) << 32 | u128::from(places[number]),
            ));
        }
    }

    /// Searches back from the goal, depth first, over the steps that lose nothing. It goes straight on where it can. Only
    /// among free steps can it meet a cell twice, or a dead end.
    fn route(&mut self) -> Result<Route> {
        let (job, model, steps, [start, goal]) = (self.job, self.job.model, &self.job.model.topology.steps, self.ends);
        let board = |cell| match job.task.surcharges.is_some_and(|it| it.bars(model.grid().index(cell))) {
            true => crate::model::Terrain { cost: 0.0, kind: 1 },
            false => model.terrain(cell),
        };
        let price = |from: Cell, entered: f64, heading: Heading| {
            (if model.averages() { cost_of(job, from) + entered } else { entered }) * model.share(heading)
        };
        let (mut trail, mut seen) = (std::mem::take(&mut self.memory.trail), FxHashSet::default());
        trail.clear();
        trail.reserve(self.job.span() as usize + 8);
        trail.push((goal, 0, 0));
        while let Some((at, nth, tried)) = trail.last_mut().filter(|(at, ..)| *at != start) {
            let (at, label, cost) = (*at, self.label(*at), cost_of(job, *at));
            let found = loop {
                *nth = (*nth + u8::from(*tried > 0)) & (steps.len() as u8 - 1);
                *tried += 1;
                let heading = steps[usize::from(*nth)];
                if usize::from(*tried) > steps.len() {
                    break None;
                }
                if let Some(from) = model.topology.behind(at, heading)
                    && self.label(from) < f64::INFINITY
                    && (self.label(from) + price(from, cost, heading)) * self.margin <= label
                    && (!model.topology.is_diagonal(heading) || model.passage(from, heading, &board).is_some())
                    && (self.label(from) < label
                        || self.label(from) == label && {
                            seen.insert(at);
                            seen.insert(from)
                        })
                {
                    break Some((from, *nth, 0));
                }
            };
            match found {
                Some(step) => trail.push(step),
                None => _ = trail.pop(),
            }
        }
        let mut route = self.job.new_route(trail.pop().ok_or_else(broken_route)?.0, trail.len());
        for &(to, nth, _) in trail.iter().rev() {
            let heading = steps[usize::from(nth)];
            route.push_straight(model.topology.vector(heading), 1, price(route.end(), cost_of(job, to), heading));
        }
        self.memory.trail = trail;
        Ok(route)
    }
}
