//! Dijkstra's algorithm over a [`CellGraph`], forwards or backwards, with narrow or wide [labels](super::labels).
//!
//! Labels are expanded in batches by the loop in [`expand`](super::expand).

use super::graph::{CellGraph, ClassPrices};
use super::labels::{Cost, Label, Labels};

use crate::error::Result;
use crate::model::{Choice, Feature};
use crate::search::board::{CellCosts, SLOW};
use crate::search::bucket_queue::BucketQueue;
use crate::search::list::List;

use crate::search::radix::RadixQueue;

/// Fractional costs that differ by less than this many units in the last place differ only by rounding.
const ROUNDING: u64 = 32;

#[derive(Debug, Default)]
pub(crate) struct Memory<W> {
    pub open: BucketQueue<Label<W>>,
    pub batch: Vec<Label<W>>,
    pub improved: List<Label<W>>,
}

/// How [`Dijkstra::run`] orders its labels.
pub(super) enum Order {
    /// Every step has one price, so the labels that one batch lowers are the next batch.
    Layers,
    /// In the open list, by cost times this.
    Buckets(f64),
    /// One by one, where some steps cost next to nothing.
    Sorted(Box<RadixQueue>),
}

impl Order {
    pub fn sorted() -> Self {
        let mut queue = Box::<RadixQueue>::default();
        queue.reset(true);
        Self::Sorted(queue)
    }

    /// Queues the labels that have fallen, fills `batch` with those that come next, and gives the least and the greatest
    /// key that they may have. Only buckets need `open`.
    #[inline(always)]
    pub fn next_batch<W: Cost>(
        &mut self,
        improved: &List<Label<W>>,
        open: Option<&mut BucketQueue<Label<W>>>,
        batch: &mut Vec<Label<W>>,
    ) -> Option<(u64, u64)> {
        batch.clear();
        match self {
            Self::Layers => batch.extend_from_slice(improved.items()),
            &mut Self::Buckets(scale) => {
                let key = |cost: W| {
                    if W::IS_WIDE { ((cost.value() * scale) as i64).clamp(0, 1 << 62) as u64 } else { cost.into() }
                };
                let open = open?;
                open.extend(improved.items(), |label| key(label.1));
                return open.least().inspect(|_| open.take(u32::MAX, batch));
            }
            Self::Sorted(queue) => {
                improved.items().iter().for_each(|&(position, cost)| queue.push(cost.value(), position));
                batch.extend(queue.pop().map(|(cost, position)| (position, W::of(cost))));
            }
        }
        batch.first().map(|label| (label.1.into(), label.1.into()))
    }
}

/// `Vec::retain` with no branch on the test.
#[inline(always)]
pub(super) fn keep<W: Cost>(batch: &mut Vec<Label<W>>, test: impl Fn(Label<W>) -> bool) {
    let (labels, mut kept) = (&mut batch[..], 0);
    for place in 0..labels.len() {
        let label = labels[place];
        labels[kept] = label;
        kept += usize::from(test(label));
    }
    batch.truncate(kept);
}

pub(crate) struct Dijkstra<'a, W> {
    pub graph: CellGraph<'a>,
    pub labels: &'a mut Labels<W>,
    /// The labels that the last batch lowered.
    pub improved: &'a mut List<Label<W>>,
    /// Every wide label is below this.
    pub(super) limit: u64,

    /// A wide label gives way only to a cost that is lower by more than this.
    pub margin: u64,

    pub(super) prices: &'a ClassPrices<W>,
    pub(super) cell_costs: Option<CellCosts<'a>>,

    /// What a cost in the plane is multiplied by for a straight step, and for a diagonal one.
    pub(super) factors: [f64; 2],
    pub(super) corners: u8,
}

impl<'a, W: Cost> Dijkstra<'a, W> {
    #[inline]
    pub fn new(
        graph: CellGraph<'a>,
        prices: &'a ClassPrices<W>,
        labels: &'a mut Labels<W>,
        improved: &'a mut List<Label<W>>,
    ) -> Self {
        let CellGraph { model, board, .. } = graph;
        let (cell_costs, factors) = (board.costs(model), [model.share(0), model.share(1)]);
        let in_units = |costs: CellCosts| {
            factors.map(|factor| costs.units_per_cost(board.units, factor) / (1u64 << graph.shift) as f64)
        };
        let has_fractions = model.has(Feature::Fractions) || graph.surcharges.is_some_and(|it| it.has_fractions);
        Self {
            graph,
            labels,
            improved,
            limit: f64::INFINITY.to_bits(),

            margin: if W::IS_WIDE && has_fractions { ROUNDING } else { 0 },
            prices,
            cell_costs,
            factors: cell_costs.filter(|_| !W::IS_WIDE).map_or(factors, in_units),
            corners: graph.corners(),
        }
    }

    /// Sets no wide label above a cost.
    pub(super) fn stop_at(&mut self, ceiling: f64) {
        self.limit = if ceiling < 0.0 { 0 } else { self.limit.min((ceiling + 0.0).to_bits() + 1) };
    }

    pub(super) fn has_ceiling(&self) -> bool {
        self.limit < f64::INFINITY.to_bits()
    }

    /// Whether [`Order::Layers`] holds.
    pub(super) fn has_one_price(&self) -> bool {
        let CellGraph { model, board, relaxation, .. } = self.graph;
        let open = (usize::from(SLOW) + 1..board.classes.len()).filter(|&class| !relaxation.traits[class].is_shut);
        let mut prices = open.map(|class| self.prices[class]);
        relaxation.is_simple
            && self.cell_costs.is_none()
            && !model.has(Feature::Diagonals)
            && prices.next().is_some_and(|first| prices.all(|it| it == first))
            && !board.has_slow_cells
    }

    /// Expands what has been [offered](Self::offer), cheapest first, and says whether it ran to its end. `goes_on` is
    /// asked before each batch, with its size and the least and the greatest key that it may have.
    pub(super) fn run(
        &mut self,
        mut order: Order,
        (open, batch): (&mut BucketQueue<Label<W>>, &mut Vec<Label<W>>),
        mut goes_on: impl FnMut(&Labels<W>, usize, (u64, u64)) -> Result<bool>,
    ) -> Result<bool> {
        loop {
            let Some(keys) = order.next_batch(self.improved, Some(open), batch) else { return Ok(true) };
            if !matches!(order, Order::Layers) {
                self.drop_stale(batch);
            }
            if !goes_on(self.labels, batch.len(), keys)? {
                return Ok(false);
            }
            self.expand(batch);
        }
    }

    /// Keeps the labels that are still the best for their positions.
    #[inline]
    pub fn drop_stale(&self, batch: &mut Vec<Label<W>>) {
        keep(batch, |(position, cost)| self.labels.get(position) == cost);
    }

    /// Whether a cost would lower a label.
    #[inline(always)]
    pub fn beats(&self, cost: W, label: W) -> bool {
        cost.into() < label.into().saturating_sub(self.margin)
    }

    /// Lowers a label if it can, and then adds it to `improved`.
    #[inline(always)]
    pub fn offer(&mut self, position: u32, cost: W, choice: Choice) {
        let label = self.labels.get(position);
        let is_better = self.beats(cost, label) & (cost.into() < self.limit);
        self.improved.room(1)[0] = (position, cost);
        self.improved.len += usize::from(is_better);
        if is_better || !W::IS_WIDE {
            self.labels.set(position, cost.min(label), choice);
        }
    }

    /// The price of a step into a position that is not [`SLOW`], just as the fast loop has it. From one that is, or from a
    /// wall, it is a lower bound.
    #[inline(always)]
    pub fn price_between(&self, from: u32, to: u32, is_diagonal: bool) -> W {
        let price = self.price_at(to, is_diagonal);
        let pays_for_both = self.graph.model.averages() && self.graph.board.cells[from as usize] > SLOW;
        if pays_for_both { price.and_price(self.price_at(from, is_diagonal)) } else { price }
    }

    #[inline(always)]
    fn price_at(&self, position: u32, is_diagonal: bool) -> W {
        let price = self.prices[usize::from(self.graph.board.cells[position as usize])][usize::from(is_diagonal)];
        self.cell_costs
            .map_or(price, |costs| price.with_tile(costs.at(position) * self.factors[usize::from(is_diagonal)]))
    }
}

/// The number of the bucket for a key that has been scaled to buckets. One that rounding has put below 0 gets the first.
#[inline(always)]
pub(crate) fn bucket(key: f64) -> u64 {
    // Adding 2^52 leaves a whole number in the low bits, which takes vector instructions where a cast does not.
    const WHOLE: f64 = (1u64 << 52) as f64;
    let key = if key > 0.0 { key } else { 0.0 };
    ((if key < WHOLE { key } else { WHOLE }).floor() + WHOLE).to_bits() - WHOLE.to_bits()
}
