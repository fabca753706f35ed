//! The cost on an empty map of the cheapest common tile.
//!
//! Throws, portals, links and a few cheaper cells undercut that. A route that uses any must first walk to the box round
//! them all, and at last from the box round the cells that they lead to; nor can they save more than each does once.

use super::{greater, lesser};
use crate::level::{Cell, Steps};
use crate::model::{Feature, Features, Hop, Model};
use crate::search::board::{CostScale, Layout};
use crate::search::job::Job;
use crate::tuning::SHORTCUT_CELLS;

/// Beyond every map, and far from overflowing.
const FAR: i64 = 1 << 40;

/// A range of columns, of rows and, for hexes, of their sums.
#[derive(Clone, Copy, Debug)]
struct Region {
    low: [i64; 3],
    high: [i64; 3],
}

impl Region {
    const EMPTY: Self = Self { low: [FAR; 3], high: [-FAR; 3] };

    fn add(&mut self, [column, row]: [i64; 2], margin: i64) {
        for (axis, at) in [column, row, column + row].into_iter().enumerate() {
            (self.low[axis], self.high[axis]) = (self.low[axis].min(at - margin), self.high[axis].max(at + margin));
        }
    }
}

/// Turns gaps along the axes into a price.
#[derive(Clone, Copy, Debug)]
struct Metric {
    layout: Layout,
    /// The price of closing the longest gap by a cell, and what closing the other as well adds.
    long: u64,
    short: u64,
    /// For each axis, the distance after which it repeats; 0 if it is no use.
    periods: [i64; 3],
    /// On hexes that wrap, the axis that counts their rows or columns. Along those, gaps are in half cells, which do
    /// not slant and so do repeat.
    lines: Option<usize>,
}

impl Metric {
    fn of(model: &Model, layout: Layout, units: CostScale, price: f64) -> Self {
        let (moves, shape) = (model.level.moves(), model.topology.shape);
        let (straight, diagonal) = (units.at_most(price), units.at_most(price * moves.diagonal.factor().min(2.0)));
        let (long, short) = match moves.steps {
            Steps::Four if shape.hex.is_none() => (straight, straight),
            Steps::Eight => (straight.min(diagonal), diagonal.saturating_sub(straight)),
            _ => ((straight / u64::from(layout.reach)) & !1, 0),
        };
        let period = |wraps: bool, side: u32| if wraps { side.into() } else { 4 * FAR };
        let [across, down] = [period(shape.wrap.x, shape.width), period(shape.wrap.y, shape.height)];
        let (periods, lines) = match shape.hex {
            None => ([across, down, 0], None),
            Some(_) if !model.has(Feature::Wrapping) => ([4 * FAR; 3], None),
            Some(hex) if hex.shifts_rows() => ([2 * across, down, 0], Some(1)),
            Some(_) => ([across, 2 * down, 0], Some(0)),
        };
        // A larger price could overflow, and a smaller one is still a bound.
        let most = ((1 << 61) / layout.len as u64) & !1;
        Self { layout, long: long.min(most), short: short.min(most), periods, lines }
    }

    fn is_flat(&self) -> bool {
        self.periods == [4 * FAR, 4 * FAR, 0]
    }

    #[inline(always)]
    fn price(&self, across: i64, down: i64) -> i64 {
        self.long as i64 * greater(across, down) + self.short as i64 * lesser(across, down)
    }

    /// A step among hexes crosses a line and half a cell along it, or a whole cell along it.
    #[inline(always)]
    fn price_of_halves(&self, lines: i64, halves: i64) -> i64 {
        self.long as i64 * greater(lines, (lines + halves) >> 1)
    }

    /// The same as [`between`](Self::between) for two cells.
    #[inline(always)]
    fn across(&self, one: [i64; 2], other: [i64; 2]) -> i64 {
        let (columns, rows) = (one[0] - other[0], one[1] - other[1]);
        let gap = |axis: usize, gap: i64| greater(lesser(gap.abs(), self.periods[axis] - gap.abs()), 0);
        match self.lines {
            Some(0) => self.price_of_halves(gap(0, columns), gap(1, columns + 2 * rows)),
            Some(_) => self.price_of_halves(gap(1, rows), gap(0, 2 * columns + rows)),
            None => self.price(greater(gap(0, columns), gap(2, columns + rows)), gap(1, rows)),
        }
    }

    #[inline(always)]
    fn between(&self, one: &Region, other: &Region) -> u64 {
        let apart = |axis: usize, [[low, high], [other_low, other_high]]: [[i64; 2]; 2]| {
            let (gap, hull) =
                (greater(low - other_high, other_low - high), greater(high, other_high) - lesser(low, other_low));
            greater(lesser(gap, self.periods[axis] - hull), 0)
        };
        let gap = |axis: usize| apart(axis, [[one.low[axis], one.high[axis]], [other.low[axis], other.high[axis]]]);
        if let Some(lines) = self.lines {
            let along = usize::from(lines == 0);
            let range = |it: &Region| [it.low[2] + it.low[along], it.high[2] + it.high[along]];
            let halves = apart(along, [range(one), range(other)]);
            return self.price_of_halves(gap(1 - along), halves) as u64;
        }
        // Only hexes have a third axis, and there the shorter gap adds nothing.
        self.price(greater(gap(0), gap(2)), gap(1)) as u64
    }

    fn region(&self, cell: Cell) -> Region {
        let mut region = Region::EMPTY;
        region.add(self.layout.coordinates(cell), 0);
        region
    }
}

/// What is cheaper than walking over the common tiles of a level.
#[derive(Clone, Debug)]
pub(crate) struct Shortcuts {
    /// The least cost of a tile that is no shortcut; 0 if hops are too many to count as shortcuts.
    pub base_cost: f64,
    metric: Metric,
    /// The boxes that shortcuts lead from and to, and the most that they save together; `None` if there is none.
    ways: Option<(Region, Region, u64)>,
}

impl Shortcuts {
    /// `None` if distance says nothing of cost.
    pub fn of(model: &Model, layout: Layout, units: CostScale) -> Option<Self> {
        let (grid, rules) = (model.grid(), &model.rules);
        let counted = grid.used().map(|(id, _)| (rules.terrain(id), grid.count(id)));
        let later = rules.replacements.iter().map(|&terrain| (terrain, SHORTCUT_CELLS.get() as u32 + 1));
        let open = counted.chain(later).filter(|&(it, _)| !rules.kind(it).wall && !rules.kind(it).deadly);
        let hops = open.clone().filter(|&(it, _)| rules.kind(it).hop != Hop::None);
        let lengths = hops.clone().map(|(terrain, _)| match rules.kind(terrain) {
            kind if kind.program(|it| &it.spring).is_some() => None,
            kind => {
                if let Hop::Throw { length, .. } = kind.hop {
                    Some(length.max(1))
                } else {
                    None
                }
            }
        });
        if SHORTCUT_CELLS.is_exceeded_by(hops.map(|(_, cells)| u64::from(cells)).sum()) {
            // A timed throw covers its length for one tile's cost, diagonally too.
            let longest = lengths.into_iter().try_fold(1, |longest, length| Some(length?.max(longest)))?;
            let metric = Metric::of(model, layout, units, model.costs.least);
            let metric = Metric { long: (metric.long / u64::from(longest)) & !1, short: 0, ..metric };
            let is_bounded = model.has(Feature::TimedHops) && !model.has(Feature::Links) && metric.long > 0;
            return is_bounded.then_some(Self { base_cost: 0.0, metric, ways: None });
        }
        // Only a pass over a plane could find its cheapest cells.
        let counted = open.map(|(terrain, cells)| (terrain.cost, cells)).filter(|_| grid.plane().is_none());
        let base_cost = common_cost(counted, grid.area()).unwrap_or(model.costs.least);
        let is_cheaper = |id: u32| grid.plane().is_none() && rules.terrain(id).cost < base_cost;
        let metric = Metric::of(model, layout, units, base_cost);
        let (mut entries, mut exits, mut savings) = (Region::EMPTY, Region::EMPTY, 0u64);
        let mut add = |from: Cell, before: u32, to: Cell, after: u64| {
            entries.add(layout.coordinates(from), before.into());
            exits.add(layout.coordinates(to), after.min(FAR as u64 / 4) as i64);
            let across = metric.between(&metric.region(from), &metric.region(to));
            savings = savings
                .saturating_add((after + u64::from(before)).saturating_mul(metric.long + metric.short))
                .saturating_add(across);
        };
        let is_shortcut = |id: u32| {
            let kind = rules.kind_of_tile(id);
            !kind.wall && !kind.deadly && (kind.hop != Hop::None || is_cheaper(id))
        };
        if grid.used().any(|(id, _)| is_shortcut(id)) {
            let passes = Vec::from_iter((0..grid.palette().len() as u32).map(is_shortcut));
            grid.ids().for_each_passing(&passes, |index, id| {
                let (cell, kind) = (grid.cell(index), rules.kind(rules.terrain(id)));
                let length = match kind.hop {
                    Hop::Throw { .. } if kind.program(|it| &it.spring).is_some() => u32::MAX,
                    Hop::Throw { length, .. } => length.max(1),
                    _ => 0,
                };
                let before = if is_cheaper(id) { layout.reach } else { 0 };
                // Under `average`, the step out of a cheaper cell is cheaper too.
                let after = if model.averages() { before } else { 0 };
                add(cell, before, cell, u64::from(length) * u64::from(layout.reach) + u64::from(after));
                model.far_end(cell, kind.hop).into_iter().for_each(|end| add(cell, 0, end, 0));
            });
        }
        for link in &model.topology.links {
            let (from, tile_cost) = (grid.cell(link.from as usize), model.terrain(link.to).cost.min(base_cost));
            let price = if link.has_tile_cost { link.cost.min(tile_cost) } else { link.cost };
            if units.at_most(price) < metric.between(&metric.region(from), &metric.region(link.to)) {
                add(from, 0, link.to, 0);
            }
        }
        (metric.long > 0).then_some(Self {
            base_cost,
            metric,
            ways: (entries.low[0] < FAR).then_some((entries, exits, savings)),
        })
    }

    /// Those of a level on which distance says nothing of cost.
    pub fn unguided(layout: Layout) -> Self {
        Self { base_cost: 0.0, metric: Geometric::zero(layout).metric, ways: None }
    }

    /// For routes that use no shortcut: the bound from a position to `goal`, less that from `start` to it, times `unit`.
    /// It is consistent.
    #[inline(always)]
    pub fn difference(&self, start: Cell, goal: Cell, unit: f64) -> impl Fn(u32) -> f64 + Copy {
        let metric = self.metric;
        let (start, goal) = (metric.layout.coordinates(start), metric.layout.coordinates(goal));
        #[inline(always)]
        move |position| {
            let (at, _) = metric.layout.locate(position);
            (metric.across(at, goal) - metric.across(at, start)) as f64 * unit
        }
    }

    /// The same in a form that takes vector instructions, for one floor of squares that does not wrap.
    #[inline(always)]
    pub fn flat_difference(&self, start: Cell, goal: Cell, unit: f64) -> impl Fn(u32) -> f64 + Copy {
        let Metric { layout, long, short, .. } = self.metric;
        let ([start, goal], locate) =
            ([start, goal].map(|it| layout.coordinates(it).map(|it| it as i32)), layout.locator());
        let [long, short] = [long, short].map(|price| price as f64 * unit);
        #[inline(always)]
        move |position| {
            let [x, y] = locate(position);
            let (behind, ahead) =
                ([(x - start[0]).abs(), (y - start[1]).abs()], [(x - goal[0]).abs(), (y - goal[1]).abs()]);
            long * f64::from(ahead[0].max(ahead[1]) - behind[0].max(behind[1]))
                + short * f64::from(ahead[0].min(ahead[1]) - behind[0].min(behind[1]))
        }
    }

    pub fn exist(&self) -> bool {
        self.ways.is_some()
    }

    /// The least that a route between two cells can cost if it uses a shortcut.
    pub fn least_cost_through(&self, units: CostScale, from: Cell, to: Cell) -> f64 {
        self.ways.map_or(if self.base_cost > 0.0 { f64::INFINITY } else { 0.0 }, |(entries, exits, _)| {
            let metric = &self.metric;
            units.cost(metric.between(&metric.region(from), &entries) + metric.between(&exits, &metric.region(to)))
        })
    }
}

/// The least cost such that few cells are cheaper.
fn common_cost(counted: impl Iterator<Item = (f64, u32)>, area: usize) -> Option<f64> {
    let (mut costs, few) = (Vec::from_iter(counted), SHORTCUT_CELLS.get() as usize);
    costs.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let mut allowed = few.min(area / 16) as i64;
    let common = costs.iter().find(|&&(_, cells)| {
        allowed -= i64::from(cells);
        allowed < 0
    });
    common.map(|&(cost, _)| cost)
}

/// The bound towards one job's goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometric {
    metric: Metric,
    goal: Region,
    /// What the last step must cost beyond the common price, where the goal is one dear cell.
    toll: u64,
    /// The box of the shortcuts, the bound from the cells that they lead to, and the most that they save.
    detour: Option<(Region, u64, u64)>,
}

impl Geometric {
    /// One that is 0 everywhere.
    pub fn zero(layout: Layout) -> Self {
        Self {
            metric: Metric { layout, long: 0, short: 0, periods: [0; 3], lines: None },
            goal: Region::EMPTY,
            toll: 0,
            detour: None,
        }
    }

    pub fn new(job: &Job, shortcuts: &Shortcuts, units: CostScale) -> Option<Self> {
        let (model, metric, mut goal) = (job.model, shortcuts.metric, Region::EMPTY);
        job.task.targets.first()?;
        job.task.targets.iter().for_each(|&target| goal.add(metric.layout.coordinates(target), job.task.within.into()));
        let is_walked_to = !job.has_any(Features::HOPS.and(Features::CHANGES).with(&[Feature::Links]));
        let toll =
            job.single_target().filter(|&target| is_walked_to && !model.kind_at(target).wall).map_or(0, |target| {
                let entered = model.terrain(target).cost;
                let cost = if model.averages() { entered.midpoint(shortcuts.base_cost) } else { entered };
                let extra =
                    |factor| units.at_most(cost * factor).saturating_sub(units.at_most(shortcuts.base_cost * factor));
                model.topology.steps.iter().take(2).map(|&heading| extra(model.factor(heading))).min().unwrap_or(0)
            });
        let detour = shortcuts.ways.map(|(entries, exits, savings)| (entries, metric.between(&exits, &goal), savings));
        Some(Self { metric, goal, toll: if detour.is_some() { 0 } else { toll.min(1 << 61) }, detour })
    }

    /// The same as [`at`](Self::at) in fewer steps, on squares that do not wrap and have no shortcuts.
    #[inline(always)]
    pub fn simple(&self) -> Option<impl Fn(u32) -> u64> {
        let Self { metric, goal: Region { low, high }, toll, detour } = *self;
        (metric.is_flat() && detour.is_none()).then_some(
            #[inline(always)]
            move |position| {
                let (at, _) = metric.layout.locate(position);
                let gap = |axis: usize| greater(greater(low[axis] - at[axis], at[axis] - high[axis]), 0);
                metric.price(gap(0), gap(1)) as u64 + if gap(0) | gap(1) == 0 { 0 } else { toll }
            },
        )
    }

    #[inline(always)]
    pub fn at(&self, position: u32) -> u64 {
        let ([column, row], _) = self.metric.layout.locate(position);
        let here = Region { low: [column, row, column + row], high: [column, row, column + row] };
        let walk = self.metric.between(&here, &self.goal);
        match &self.detour {
            Some((entries, onward, savings)) => {
                (self.metric.between(&here, entries) + onward).min(walk).max(walk.saturating_sub(*savings))
            }
            None => walk + if walk == 0 { 0 } else { self.toll },
        }
    }
}
