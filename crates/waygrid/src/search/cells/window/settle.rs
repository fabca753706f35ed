//! Lowering the labels of a window until none falls.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::Window;
use super::terrain::WALL;
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Feature, Features, Heading, Model, cuts_corner};
use crate::search::bucket_queue::BucketQueue;
use crate::search::cells::dijkstra::{Order, keep};
use crate::search::cells::labels::Label;
use crate::search::job::Job;
use crate::search::list::List;
use crate::search::meter::Meter;
use crate::tuning::REEXPANSIONS;

/// The rules that depend on both cells of a step, and so take a call for each.
pub(super) const PAIR_RULES: Features = Features::of(&[Feature::OneWay, Feature::Heights, Feature::Fences]);

/// For `N` steps that go round the compass.
pub(super) struct Settler<'a, const N: usize> {
    model: &'a Model,
    window: &'a mut Window,
    costs: &'a [f64],
    is_backwards: bool,
    /// Where each neighbour lies in the slice from the cell above and to the left. Hexes in odd lines have the second.
    places: [[usize; N]; 2],
    /// By neighbour, the heading of the step between it and the cell.
    headings: [Heading; N],
    /// How much a straight step pays of the expanded cell's cost, and of its neighbour's.
    shares: [f64; 2],
    /// A label gives way only to a cost that is still lower when multiplied by this, and not to mere rounding.
    margin: f64,
}

impl<'a, const N: usize> Settler<'a, N> {
    #[inline]
    pub fn new(job: &Job<'a>, window: &'a mut Window, costs: &'a [f64], is_backwards: bool) -> Self {
        let (model, topology, stride) = (job.model, &job.model.topology, window.frame.stride);
        let places = |line: u32| {
            from_fn(|nth| {
                let next = topology.advanced(Cell::new(line, line), topology.steps[nth], 1);
                (next.y + 1 - line) as usize * stride + (next.x + 1 - line) as usize
            })
        };
        let entered = if model.averages() { 0.5 } else { 1.0 };
        Self {
            model,
            window,
            costs,
            is_backwards,
            places: if N == 6 { [places(2), places(3)] } else { [places(2); 2] },
            headings: from_fn(|nth| topology.steps[if is_backwards { (nth + N / 2) % N } else { nth }]),
            shares: if is_backwards { [entered, 1.0 - entered] } else { [1.0 - entered, entered] },
            margin: if job.has(Feature::Fractions) { 1.0 + 32.0 * f64::EPSILON } else { 1.0 },
        }
    }

    /// Goes on from the labels in `improved`. Says whether it ran to its end, and so met no cell that is slow.
    ///
    /// A label that falls is expanded again, so any order is exact. With `is_short` the ways have few steps, and taking
    /// them in order of steps is quicker than sorting.
    pub fn run(&mut self, mut improved: List<Label<u64>>, is_short: bool, meter: &mut Meter) -> Result<bool> {
        let (mut order, mut open, mut batch) = (Order::Layers, None, Vec::with_capacity(64));
        if !is_short {
            open.insert(BucketQueue::default()).reset(1);
            order = Order::Buckets(self.model.least_price().max(self.model.typical_cost() / 4.0).recip());
        }
        let (began, least) = (meter.expanded, self.model.least_price());
        while order.next_batch(&improved, open.as_mut(), &mut batch).is_some() {
            let Window { labels, unreached, .. } = &*self.window;
            // In a short range, many cells are too dear for any step on.
            let leads_on = |cost| f64::from_bits(cost) + least < f64::from_bits(*unreached);
            keep(&mut batch, |(position, cost)| (labels[position as usize] == cost) & leads_on(cost));
            meter.expand(batch.len() as u64)?;
            improved.clear();
            if !self.expand(&batch, &mut improved) {
                return Ok(false);
            }
            let is_going_round = REEXPANSIONS.is_exceeded_per(meter.expanded - began, self.costs.len() as u64);
            if is_going_round && !matches!(order, Order::Sorted(_)) {
                order = Order::sorted();
                improved.clear();
                let Window { labels, unreached, .. } = &*self.window;
                (0..)
                    .zip(labels)
                    .filter(|(_, cost)| *cost != unreached)
                    .for_each(|(at, &cost)| improved.push((at, cost)));
            }
        }
        Ok(true)
    }

    /// Which neighbours fall is too random to predict, so nothing here branches on it.
    #[inline(never)]
    fn expand(&mut self, batch: &[Label<u64>], improved: &mut List<Label<u64>>) -> bool {
        let Self { model, is_backwards, headings, shares, margin, .. } = *self;
        let Window { frame, labels, choices, .. } = &mut *self.window;
        let (centre, has_pair_rules) = (frame.stride + 1, model.has_any(PAIR_RULES));
        let (factor, corners) = (model.factor(1), model.level.moves().corners);
        let both_places = self.places.map(|places| places.map(|place| place.min(2 * centre)));
        let (room, mut filled) = (improved.room(N * batch.len()), 0);
        for &(position, cost) in batch {
            let first = position as usize - centre;
            let costs = &self.costs[first..][..=2 * centre];
            let (labels, choices) = (&mut labels[first..][..=2 * centre], &mut choices[first..][..=2 * centre]);
            if costs[centre] < 0.0 {
                return false;
            }
            let places =
                if N == 6 && is_in_odd_line(model, frame.cell(position)) { both_places[1] } else { both_places[0] };
            let barred = if has_pair_rules { barred(model, frame.cell(position), &headings, is_backwards) } else { 0 };
            let (own, beside): (_, [f64; N]) = (costs[centre] * shares[0], from_fn(|nth| costs[places[nth]]));
            let (room, mut count) = (&mut room[filled..filled + N], 0);
            for nth in 0..N {
                let (place, mut price) = (places[nth], own + beside[nth] * shares[1]);
                let mut is_allowed = barred >> nth & 1 == 0;
                if N == 8 && nth % 2 == 1 {
                    price *= factor;
                    is_allowed &= !cuts_corner([beside[nth - 1] == WALL, beside[(nth + 1) % N] == WALL], corners);
                }
                let total = f64::from_bits(cost) + price;
                let is_better = is_allowed & (total * margin < f64::from_bits(labels[place]));
                labels[place] = select_unpredictable(is_better, total.to_bits(), labels[place]);
                choices[place] = select_unpredictable(is_better, headings[nth], choices[place]);
                room[count] = ((first + place) as u32, total.to_bits());
                count += usize::from(is_better);
            }
            filled += count;
        }
        improved.len = filled;
        true
    }
}

fn is_in_odd_line(model: &Model, cell: Cell) -> bool {
    (if model.topology.shape.hex.is_some_and(|hex| hex.shifts_rows()) { cell.y } else { cell.x }) % 2 == 1
}

/// A bit for each step out of a cell, or into it, that one of the [`PAIR_RULES`] forbids.
#[inline(never)]
fn barred(model: &Model, cell: Cell, headings: &[Heading], is_into: bool) -> u32 {
    let is_barred = |heading| {
        let other =
            if is_into { model.topology.behind(cell, heading) } else { model.topology.neighbour(cell, heading) };
        let Some(other) = other else { return true };
        let [from, to] = if is_into { [other, cell] } else { [cell, other] };
        model.is_fenced(from, heading) || !model.connects(model.kind_at(from), model.kind_at(to), heading)
    };
    headings.iter().rfold(0, |bits, &heading| 2 * bits + u32::from(is_barred(heading)))
}
