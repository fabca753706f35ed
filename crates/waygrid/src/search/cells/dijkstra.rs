//! Dijkstra's algorithm over a [`CellGraph`], forwards or backwards, with narrow or wide [labels](super::labels).
//!
//! Labels are expanded in batches, by a loop that has no branch on what the map holds. It stops for the few cells that
//! need more: those that are [`SLOW`], those where a hop ends, and the ends of slides.

use std::hint::select_unpredictable;

use super::graph::CellGraph;
use super::labels::{Cost, Label, Labels, MOST};
use crate::error::Result;
use crate::model::{Choice, Feature, WAIT};
use crate::search::board::{CellCosts, Neighbourhood, SLOW};
use crate::search::frontier::Frontier;
use crate::search::list::List;
use crate::search::pages::{PAGE, slot};
use crate::search::radix::RadixQueue;

/// Fractional costs that differ by less than this many units in the last place differ only by rounding.
const ROUNDING: u64 = 32;

#[derive(Debug, Default)]
pub(crate) struct Memory<W> {
    pub frontier: Frontier<Label<W>>,
    pub batch: Vec<Label<W>>,
    pub improved: List<Label<W>>,
}

/// How [`Dijkstra::run`] orders its labels.
pub(super) enum Order {
    /// Every step has one price, so the labels that one batch lowers are the next batch.
    Layers,
    /// In the frontier, by cost times this.
    Buckets(f64),
    /// One by one, where some steps cost next to nothing.
    Sorted(Box<RadixQueue>),
}

pub(crate) struct Dijkstra<'a, W> {
    pub graph: CellGraph<'a>,
    pub labels: &'a mut Labels<W>,
    /// The labels that the last batch lowered.
    pub improved: &'a mut List<Label<W>>,
    /// No wide label is set above this.
    pub ceiling: W,
    /// A wide label gives way only to a cost that is lower by more than this.
    pub margin: u64,
    /// By class: of a straight step in, and of a diagonal one. With wide labels, `MAX` if it is shut.
    prices: [[W; 2]; 256],
    cell_costs: Option<CellCosts<'a>>,
    /// What a cost in the plane is multiplied by for a straight step, and for a diagonal one.
    factors: [f64; 2],
    corners: u8,
}

/// Why the fast loop has stopped at a label.
enum Stop {
    Slow,
    /// A page beside it has not been made.
    Unpaged,
    /// It is done but for the slides that end there: a bit for each step.
    Slides(u32),
}

impl<'a, W: Cost> Dijkstra<'a, W> {
    #[inline]
    pub fn new(graph: CellGraph<'a>, labels: &'a mut Labels<W>, improved: &'a mut List<Label<W>>) -> Self {
        let (CellGraph { model, board, .. }, mut prices) = (graph, [[W::default(); 2]; 256]);
        let (cell_costs, factors) = (board.costs(model), [1.0, model.factor(1)]);
        for (class, prices) in (0..=u8::MAX).zip(&mut prices[..board.classes.len()]) {
            let price = |factor| graph.label(graph.class_price(class, factor));
            *prices = if W::IS_WIDE && graph.is_shut(class) { [W::MAX; 2] } else { factors.map(price) };
        }
        let in_units = |costs: CellCosts| {
            factors.map(|factor| costs.units_per_cost(board.units, factor) / (1u64 << graph.shift) as f64)
        };
        let has_fractions = model.has(Feature::Fractions) || graph.surcharges.is_some_and(|it| it.has_fractions);
        Self {
            graph,
            labels,
            improved,
            ceiling: W::MAX,
            margin: if W::IS_WIDE && has_fractions { ROUNDING } else { 0 },
            prices,
            cell_costs,
            factors: cell_costs.filter(|_| !W::IS_WIDE).map_or(factors, in_units),
            corners: graph.corners(),
        }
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
            && !board.cells.contains(&SLOW)
    }

    /// Expands what has been [offered](Self::offer), cheapest first, and says whether it ran to its end. `goes_on` is
    /// asked before each batch, with its size and the least and the greatest key that it may have.
    pub(super) fn run(
        &mut self,
        mut order: Order,
        (frontier, batch): (&mut Frontier<Label<W>>, &mut Vec<Label<W>>),
        mut goes_on: impl FnMut(&Labels<W>, usize, (u64, u64)) -> Result<bool>,
    ) -> Result<bool> {
        loop {
            batch.clear();
            let keys = match &mut order {
                Order::Layers => {
                    batch.extend_from_slice(self.improved.items());
                    batch.first().map(|label| (label.1.into(), label.1.into()))
                }
                &mut Order::Buckets(scale) => {
                    let key = |cost: W| if W::IS_WIDE { bucket(cost.value() * scale) } else { cost.into() };
                    frontier.extend(self.improved.items(), |label| key(label.1));
                    frontier.least().inspect(|_| frontier.take(u32::MAX, batch))
                }
                Order::Sorted(queue) => {
                    self.improved.items().iter().for_each(|&(position, cost)| queue.push(cost.value(), position));
                    batch.extend(queue.pop().map(|(cost, position)| (position, W::of(cost))));
                    batch.first().map(|label| (label.1.into(), label.1.into()))
                }
            };
            let Some(keys) = keys else { return Ok(true) };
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
        let (labels, mut kept) = (&mut batch[..], 0);
        for place in 0..labels.len() {
            let label = labels[place];
            labels[kept] = label;
            kept += usize::from(self.labels.get(label.0) == label.1);
        }
        batch.truncate(kept);
    }

    /// Fills `improved` by trying every step into each cell of a batch, or forwards every step out of it.
    #[inline]
    pub fn expand(&mut self, batch: &[Label<W>]) {
        self.improved.clear();
        match self.graph.board.offsets.len() {
            4 => self.expand_by::<4>(batch),
            6 => self.expand_by::<6>(batch),
            8 => self.expand_by::<8>(batch),
            _ => self.step_slowly(batch),
        }
    }

    #[inline(always)]
    fn expand_by<const N: usize>(&mut self, batch: &[Label<W>]) {
        match (self.graph.is_forward, self.graph.relaxation.is_simple) {
            (true, true) => self.step::<N, true, false>(batch),
            (true, false) if W::IS_WIDE => self.step::<N, true, true>(batch),
            (true, false) => self.step_slowly(batch),
            (false, true) => self.step::<N, false, false>(batch),
            (false, false) => self.step::<N, false, true>(batch),
        }
    }

    /// For a topology of `N` steps. Without `RULES`, only walls, tile costs and links matter.
    #[inline(never)]
    fn step<const N: usize, const FORWARD: bool, const RULES: bool>(&mut self, mut batch: &[Label<W>]) {
        let (CellGraph { model, board, relaxation, .. }, cell_costs) = (self.graph, self.cell_costs);
        let (around, traits) = (Neighbourhood::<N>::of(board, !FORWARD), &*relaxation.traits);
        let (mut headings, mut cost_offsets) = ([0; N], [0; N]);
        headings.copy_from_slice(&model.topology.steps);
        cost_offsets.iter_mut().zip(&board.cost_offsets).for_each(|(own, &offset)| *own = offset);
        let is_diagonal = |nth: usize| usize::from(N == 8 && nth % 2 == 1);
        while !batch.is_empty() {
            let (room, mut filled, mut stop) = (self.improved.room(N * batch.len()), 0, None);
            let (table, costs) = (&self.labels.pages.table[..], &mut self.labels.pages.costs[..]);
            let choices = &mut self.labels.choices[..];
            while let [(position, cost), ref rest @ ..] = *batch {
                let (first, cells) = around.cells(board, position);
                let (class, mut is_slow, mut slots) = (cells[around.margin], false, around.offsets);
                // A narrow label that is too low for a slow cell does no harm backwards: it leads nowhere.
                (0..N).for_each(|nth| is_slow |= (FORWARD || W::IS_WIDE) && cells[around.offsets[nth]] == SLOW);
                if is_slow | (class == SLOW) || RULES && !relaxation.jumps_to(position).is_empty() {
                    stop = Some(Stop::Slow);
                    break;
                }
                let costs = if W::IS_WIDE { &mut *costs } else { &mut costs[first..][..=2 * around.margin] };
                if W::IS_WIDE {
                    (0..N).for_each(|nth| slots[nth] = slot(table, (first + around.offsets[nth]) as u32));
                    if slots.iter().fold(false, |any, &slot| any | (slot < PAGE as usize)) {
                        stop = Some(Stop::Unpaged);
                        break;
                    }
                }

                let (mut prices, mut barred, mut slides) = ([W::default(); N], [false; N], 0);
                for nth in 0..N {
                    let beside = cells[around.offsets[nth]];
                    prices[nth] = self.prices[usize::from(if FORWARD { beside } else { class })][is_diagonal(nth)];
                    barred[nth] = around.cuts_corner(cells, nth, self.corners)
                        | (W::IS_WIDE && self.prices[usize::from(beside)][0] == W::MAX);
                    if RULES && !relaxation.passable.is_empty() {
                        let (left, entered) = if FORWARD { (class, beside) } else { (beside, class) };
                        barred[nth] |= relaxation.ways(board, left, entered) >> nth & 1 == 0;
                    }
                    if RULES && !W::IS_WIDE {
                        // A walker rests on ice only where something may stop it.
                        let ahead = cells[2 * around.margin - around.offsets[nth]];
                        let may_stop = traits[usize::from(ahead)].may_stop
                            | around.cuts_corner(cells, (nth + N / 2) % N, self.corners)
                            | (!relaxation.passable.is_empty() && relaxation.ways(board, class, ahead) >> nth & 1 == 0);
                        barred[nth] |= traits[usize::from(class)].is_ice & !may_stop;
                        slides |= u32::from(traits[usize::from(beside)].is_ice & !barred[nth]) << nth;
                    }
                }
                if let Some(cell_costs) = &cell_costs {
                    let tiles =
                        if FORWARD { cell_costs.around(position, &cost_offsets) } else { [cell_costs.at(position); N] };
                    for nth in 0..N {
                        let price = prices[nth].plus(W::of(tiles[nth] * self.factors[is_diagonal(nth)]));
                        prices[nth] = if W::IS_WIDE { price } else { price.min(W::truncated(MOST.into())) };
                    }
                }

                let (room, mut count) = (&mut room[filled..filled + N], 0);
                for nth in 0..N {
                    let (total, label) = (cost.plus(prices[nth]), &mut costs[slots[nth]]);
                    let total = select_unpredictable(barred[nth] | (W::IS_WIDE && total > self.ceiling), W::MAX, total);
                    let margin = if W::IS_WIDE { self.margin } else { 0 };
                    let is_better = total < W::truncated((*label).into().saturating_sub(margin));
                    *label = select_unpredictable(is_better, total, *label);
                    if W::IS_WIDE {
                        choices[select_unpredictable(is_better, slots[nth], 0)] = headings[nth];
                    }
                    room[count] = ((first + around.offsets[nth]) as u32, total);
                    count += usize::from(is_better);
                }
                filled += count;
                if RULES && slides != 0 && !traits[usize::from(class)].stops {
                    stop = Some(Stop::Slides(slides));
                    break;
                }
                batch = rest;
            }
            self.improved.len += filled;
            let Some(stop) = stop else { return };
            let (position, cost) = batch[0];
            match stop {
                Stop::Slow => self.step_slowly(&batch[..1]),
                Stop::Slides(mut slides) => {
                    while slides != 0 {
                        let nth = slides.trailing_zeros() as usize;
                        self.slide_back(position.wrapping_sub(board.offsets[nth]), nth, cost);
                        slides &= slides - 1;
                    }
                }
                Stop::Unpaged => {
                    for beside in around.offsets.map(|offset| position + offset as u32 - around.margin as u32) {
                        (self.labels.slot(beside) < PAGE as usize).then(|| self.labels.make_slot(beside));
                    }
                    continue;
                }
            }
            batch = &batch[1..];
        }
    }

    /// The same for cells of any class, on any map.
    #[inline(never)]
    fn step_slowly(&mut self, batch: &[Label<W>]) {
        let graph = self.graph;
        let traits = |position: u32| graph.relaxation.traits[usize::from(graph.board.cells[position as usize])];
        for &(position, cost) in batch {
            graph.for_each_edge(position, graph.is_forward, &mut |other, choice, price| {
                self.offer(other, cost.plus(graph.label(price)), choice);
                if traits(other).is_ice && !traits(position).stops {
                    let nth = graph.model.topology.steps.iter().position(|&heading| choice == Choice::from(heading));
                    nth.into_iter().for_each(|nth| self.slide_back(other, nth, cost));
                }
            });
        }
    }

    /// Tries the ways into a line of ice, from whose cell `at` a walker going along a step has `cost` left to pay.
    #[inline(always)]
    fn slide_back(&mut self, mut at: u32, nth: usize, cost: W) {
        let CellGraph { model, board, relaxation, .. } = self.graph;
        let is_diagonal = model.topology.is_diagonal(model.topology.steps[nth]);
        loop {
            for jump in relaxation.jumps_to(at) {
                self.offer(jump.from, cost.plus(self.graph.label(jump.price)), WAIT);
            }
            let behind = at.wrapping_sub(board.offsets[nth]);
            let (left, entered) = (board.cells[behind as usize], board.cells[at as usize]);
            let is_one_way = !relaxation.passable.is_empty() && relaxation.ways(board, left, entered) >> nth & 1 == 0;
            if is_one_way || board.cuts_corner(behind, nth, self.corners) {
                return;
            }
            self.offer(behind, cost.plus(self.price_at(at, is_diagonal)), WAIT);
            if !relaxation.traits[usize::from(left)].is_ice || relaxation.traits[usize::from(entered)].stops {
                return;
            }
            at = behind;
        }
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
        let is_better = self.beats(cost, label) & (cost <= self.ceiling);
        self.improved.room(1)[0] = (position, cost);
        self.improved.len += usize::from(is_better);
        if is_better || !W::IS_WIDE {
            self.labels.set(position, cost.min(label), choice);
        }
    }

    /// The price of a step into a position that is not [`SLOW`], just as the fast loop has it.
    #[inline(always)]
    pub fn price_at(&self, position: u32, is_diagonal: bool) -> W {
        let price = self.prices[usize::from(self.graph.board.cells[position as usize])][usize::from(is_diagonal)];
        let Some(cell_costs) = &self.cell_costs else { return price };
        let price = price.plus(W::of(cell_costs.at(position) * self.factors[usize::from(is_diagonal)]));
        if W::IS_WIDE { price } else { price.min(W::truncated(MOST.into())) }
    }
}

/// The number of the bucket for a key that has been scaled to buckets. One that rounding has put below 0 gets the first.
#[inline(always)]
pub(crate) fn bucket(key: f64) -> u64 {
    (key as i64).clamp(0, 1 << 62) as u64
}
