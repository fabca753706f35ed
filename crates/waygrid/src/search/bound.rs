//! Lower bounds on the cost from a cell to the goal. Each is consistent: no action lowers it by more than its price.

use super::job::Job;
use super::landmarks::{Landmarks, Toward};
use crate::level::{Cell, Steps};

/// The best bound that needs no pass over the map.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bound<'a> {
    crow: Crow,
    landmarks: Option<Toward<'a>>,
}

impl<'a> Bound<'a> {
    pub fn new(job: &Job, landmarks: Option<&'a Landmarks>) -> Self {
        let landmarks = landmarks.filter(|_| !job.task.targets.is_empty() && job.task.within == 0);
        Self { crow: Crow::new(job), landmarks: landmarks.map(|landmarks| landmarks.toward(job.map, job.task.targets)) }
    }

    /// The bound at a cell, given with its index. Infinity proves that there is no way.
    #[inline]
    pub fn at(&self, cell: Cell, index: u32) -> f64 {
        let crow = self.crow.at(cell).min(f64::MAX);
        self.landmarks.map_or(crow, |landmarks| landmarks.at(index).max(crow))
    }
}

/// A bound from distance alone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crow {
    /// The box round all the cells where the route may end.
    low: [u32; 2],
    high: [u32; 2],
    /// The least price of closing the longer gap by a cell, and what closing the shorter one as well adds.
    long: f64,
    short: f64,
    /// What the last step must cost beyond that, where the goal is one dear cell.
    toll: f64,
}

impl Crow {
    pub fn new(job: &Job) -> Self {
        let (map, task) = (job.map, job.task);
        let (facts, moves) = (&map.facts, map.level.moves());
        // A timed throw of length n covers n advances for one tile's cost; an untimed one or a portal, any distance.
        let conveys_askew = facts.throws() && map.rules.conveys_askew();
        if task.targets.is_empty() || facts.portals || facts.throws() && !moves.timed_hops {
            return Self::default();
        }
        let price = facts.least_cost / f64::from(facts.longest_throw.max(1));
        let (long, short) = match moves.steps {
            Steps::Four if !conveys_askew => (price, price),
            Steps::Eight if !facts.throws() => {
                let diagonal = moves.diagonal.factor();
                (price * diagonal.min(1.0), price * (diagonal.min(2.0) - 1.0).max(0.0))
            }
            _ => {
                let vectors = map.rules.headings.steps.iter().map(|&heading| map.rules.headings.vector(heading));
                let stride = vectors.map(|step| step.dx.unsigned_abs().max(step.dy.unsigned_abs())).max().unwrap_or(1);
                (map.least_price() / f64::from(facts.longest_throw.max(1)) / f64::from(stride), 0.0)
            }
        };
        let (low, high) = job.goal_box();
        // Where costs are whole the bound must be too, so that no sum is rounded.
        let whole = |price: f64| if facts.fractions { price } else { price.floor() };
        let goal_cost = job.single_target().filter(|_| !facts.hops()).map(|goal| map.rules.cost(map.grid().id(goal)));
        let toll = goal_cost.map_or(0.0, |cost| whole((cost - facts.least_cost).max(0.0) * map.least_factor()));
        Self { low: [low.x, low.y], high: [high.x, high.y], long: whole(long), short: whole(short), toll }
    }

    /// How many cells beyond the goal's box the bound stays within `cost`.
    pub fn reach(&self, cost: f64) -> u32 {
        if self.long > 0.0 { (cost / self.long + 1.0) as u32 } else { u32::MAX }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> f64 {
        let gap = |axis: usize, at: u32| self.low[axis].saturating_sub(at).max(at.saturating_sub(self.high[axis]));
        let (across, down) = (gap(0, cell.x), gap(1, cell.y));
        let toll = if across | down == 0 { 0.0 } else { self.toll };
        self.long * f64::from(across.max(down)) + self.short * f64::from(across.min(down)) + toll
    }
}
