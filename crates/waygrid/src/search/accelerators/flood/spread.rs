//! The cost of reaching every cell, for small whole tile costs.
//!
//! Exact when the walker has no memory, time does not matter and nothing throws it. A step's price then depends only
//! on the cell entered, so the first neighbour to settle gives a cell its final cost, and no label is ever corrected.
//!
//! With straight steps, `average` only adds half of a route's first cell and takes off half of its last. So neither it
//! nor `pay_start` changes the cheapest ways from starts of one cost.

use rustc_hash::FxHashSet;

use super::canvas::{Canvas, Mark};
use super::heading;
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Feature, Features, Model};
use crate::route::Route;
use crate::search::board::Layout;
use crate::search::job::{Job, Leg, Tracer};
use crate::search::list::List;
use crate::search::meter::Meter;

const MOST_COST: u32 = 255;

/// Marks below this are walls and pits. A cell that has been reached is marked with its cost plus `FIRST_COST`, and one
/// that has not with its tile's cost plus the type's `FIRST_TILE`.
const FIRST_COST: u32 = super::canvas::BLOCKED as u32 + 1;

trait Tally: Mark + Into<u32> {
    const FIRST_TILE: u32;
    fn wrapped(number: u32) -> Self;
}

impl Tally for u16 {
    const FIRST_TILE: u32 = u16::MAX as u32 - MOST_COST;

    fn wrapped(number: u32) -> Self {
        number as u16
    }
}

impl Tally for u32 {
    const FIRST_TILE: u32 = u32::MAX - MOST_COST;

    fn wrapped(number: u32) -> Self {
        number
    }
}

#[derive(Debug)]
pub(crate) struct Spread {
    costs: Costs,
    starts: Vec<Cell>,
    /// What `average` and `pay_start` add for the first cell.
    opening: f64,
}

/// Two bytes a cell where they are enough, since the time goes to memory.
#[derive(Debug)]
enum Costs {
    Short(Canvas<u16>),
    Long(Canvas<u32>),
}

impl Spread {
    pub fn is_exact(job: &Job) -> bool {
        const SUPPORTED: Features = Features::INERT.with(&[Feature::Walls, Feature::Pits, Feature::Costs]);
        const ENDS: Features = Features::MEANS.with(&[Feature::PayStart]);
        let (model, most) = (job.model, job.model.costs.most);
        let starts_are_alike =
            || job.task.starts.windows(2).all(|it| model.terrain(it[0]).cost == model.terrain(it[1]).cost);
        job.features.is_within(SUPPORTED.and(ENDS))
            && job.task.source_costs.is_none()
            && model.is_whole_but_for_means()
            && (!model.averages() && !job.has(Feature::PayStart) || starts_are_alike())
            && most <= f64::from(MOST_COST)
            && most * (job.model.grid().area() as f64) < f64::from(u32::MAX / 2)
            && Layout::of(job.model).is_some()
    }

    /// Spreads from the job's starts over the whole map.
    pub fn of(job: &Job, meter: &mut Meter) -> Result<Self> {
        let (expanded, starts) = (meter.expanded, job.task.starts.to_vec());
        let share = f64::from(job.has(Feature::PayStart)) + if job.model.averages() { 0.5 } else { 0.0 };
        let opening = starts.first().map_or(0.0, |&start| job.model.terrain(start).cost * share);
        if let Some(canvas) = spread(job, meter)? {
            return Ok(Self { costs: Costs::Short(canvas), starts, opening });
        }
        meter.expanded = expanded;
        Ok(Self {
            costs: Costs::Long(spread(job, meter)?.expect("`is_exact` has checked that every cost fits")),
            starts,
            opening,
        })
    }

    /// The cost of a cell on the map; `None` if it was not reached.
    #[inline]
    pub fn cost(&self, model: &Model, cell: Cell) -> Option<f64> {
        let entered = match &self.costs {
            Costs::Short(canvas) => cost_at(canvas, canvas.layout.position(cell)),
            Costs::Long(canvas) => cost_at(canvas, canvas.layout.position(cell)),
        };
        let cost = self.opening + f64::from(entered?);
        Some(if model.averages() { cost - model.terrain(cell).cost / 2.0 } else { cost })
    }

    /// Every cell's cost by its index; infinity where it has none.
    pub fn to_vec(&self, model: &Model) -> Vec<f64> {
        let (grid, mut costs) = (model.grid(), Vec::with_capacity(model.grid().area()));
        for y in 0..grid.height() {
            costs.extend((0..grid.width()).map(|x| self.cost(model, Cell::new(x, y)).unwrap_or(f64::INFINITY)));
        }
        costs
    }

    /// A cheapest route to a cell that was reached, for the job that this was made from.
    pub fn route_to(&self, job: &Job, cell: Cell) -> Result<Route> {
        Tracer::default().route(job, |legs| match &self.costs {
            Costs::Short(canvas) => trace(job, canvas, &self.starts, cell, legs),
            Costs::Long(canvas) => trace(job, canvas, &self.starts, cell, legs),
        })
    }
}

#[inline]
fn cost_at<T: Tally>(canvas: &Canvas<T>, index: u32) -> Option<u32> {
    let mark = canvas.marks[index as usize].into();
    (FIRST_COST..T::FIRST_TILE).contains(&mark).then(|| mark - FIRST_COST)
}

/// `None` if a cost outgrows the type.
fn spread<T: Tally>(job: &Job, meter: &mut Meter) -> Result<Option<Canvas<T>>> {
    let (model, most_cost) = (job.model, job.model.costs.most as u32);
    let mut canvas = Canvas::default();
    canvas.paint_tiles(model, |tile| match tile.is_wall() || tile.is_deadly() {
        true => T::default(),
        false => T::wrapped(T::FIRST_TILE.saturating_add(tile.cost() as u32)),
    });
    let mut buckets = vec![Vec::new(); (most_cost as usize + 1).next_power_of_two()];
    let wrap = buckets.len() as u32 - 1;
    for index in job.task.starts.iter().map(|&start| canvas.layout.position(start)) {
        if canvas.marks[index as usize].into() >= T::FIRST_TILE {
            canvas.marks[index as usize] = T::wrapped(FIRST_COST);
            buckets[(FIRST_COST & wrap) as usize].push(index);
        }
    }
    let (mut frontier, mut reached) = (Vec::new(), List::default());
    let (mut mark, mut waiting) = (FIRST_COST, buckets[(FIRST_COST & wrap) as usize].len());
    while waiting > 0 {
        frontier.clear();
        std::mem::swap(&mut frontier, &mut buckets[(mark & wrap) as usize]);
        if frontier.is_empty() {
            mark += 1;
            continue;
        }
        if mark + most_cost >= T::FIRST_TILE {
            return Ok(None);
        }
        meter.expand(frontier.len() as u64)?;
        let threshold = T::wrapped(T::FIRST_TILE - 1);
        if model.costs.is_uniform() {
            canvas.advance::<false>(&frontier, threshold, &mut reached, move |_, _| T::wrapped(mark + most_cost));
            buckets[((mark + most_cost) & wrap) as usize].extend_from_slice(reached.items());
        } else {
            let shift = mark.wrapping_sub(T::FIRST_TILE);
            canvas.advance::<false>(&frontier, threshold, &mut reached, move |_, tile| {
                T::wrapped(tile.into().wrapping_add(shift))
            });
            for &index in reached.items() {
                buckets[(canvas.marks[index as usize].into() & wrap) as usize].push(index);
            }
        }
        waiting = waiting + reached.len - frontier.len();
    }
    Ok(Some(canvas))
}

/// Searches back from a cell, breadth first, over the steps that lose nothing. Where no tile is free, any one will do.
fn trace<T: Tally>(job: &Job, canvas: &Canvas<T>, starts: &[Cell], cell: Cell, legs: &mut Vec<Leg>) -> Cell {
    let layout = canvas.layout;
    let mut trail = vec![(layout.position(cell), 0, 0)];
    let mut seen = FxHashSet::from_iter([layout.position(cell)]);
    let starts: FxHashSet<Cell> = starts.iter().copied().collect();
    let mut place = 0;
    while let Some(&(index, ..)) = trail.get(place).filter(|&&(index, ..)| !starts.contains(&layout.cell(index))) {
        let price = job.model.terrain(layout.cell(index)).cost as u32;
        let before = cost_at(canvas, index).and_then(|cost| cost.checked_sub(price));
        let neighbours = (0..).zip(layout.offsets()).map(|(way, offset)| (index.wrapping_sub(offset), way, place));
        let earlier = neighbours.filter(|&(from, ..)| cost_at(canvas, from) == before && seen.insert(from));
        trail.extend(earlier.take(if job.model.costs.least > 0.0 { 1 } else { 4 }));
        place += 1;
    }
    let start = layout.cell(trail[place].0);
    while place > 0 {
        legs.push(Leg { wait: 0, choice: heading(trail[place].1).into() });
        place = trail[place].2;
    }
    legs.reverse();
    start
}
