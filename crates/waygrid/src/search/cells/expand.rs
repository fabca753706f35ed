//! Expanding a batch of labels, by a loop that has no branch on what the map holds.
//!
//! It stops for the few cells that need more: those that are [`SLOW`], those where a hop ends, and the ends of slides.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::dijkstra::Dijkstra;
use super::graph::CellGraph;
use super::labels::{Cost, Label};
use crate::model::{Choice, Feature, WAIT};
use crate::search::board::{Neighbourhood, SLOW};
use crate::search::pages::{PAGE, slot};
use crate::swar::ones;

/// Why the loop has stopped at a label.
enum Stop {
    Slow,
    /// A page beside it has not been made.
    Unpaged,
    /// It is done but for the slides that end there: a bit for each step.
    Slides(u32),
}

impl<W: Cost> Dijkstra<'_, W> {
    /// Fills `improved` by trying every step into each cell of a batch, or forwards every step out of it.
    #[inline]
    pub fn expand(&mut self, batch: &[Label<W>]) {
        self.improved.clear();
        match (self.graph.board.offsets.len(), self.graph.is_forward) {
            (4, true) => self.choose_loop::<4, true>(batch),
            (4, false) => self.choose_loop::<4, false>(batch),
            (6, true) => self.choose_loop::<6, true>(batch),
            (6, false) => self.choose_loop::<6, false>(batch),
            (8, true) => self.choose_loop::<8, true>(batch),
            (8, false) => self.choose_loop::<8, false>(batch),
            _ => self.step_slowly(batch),
        }
    }

    #[inline(always)]
    fn choose_loop<const N: usize, const FORWARD: bool>(&mut self, batch: &[Label<W>]) {
        let CellGraph { model, relaxation, .. } = self.graph;
        let reads_two_cells = model.averages() || model.has(Feature::Fences);
        match W::IS_WIDE || !relaxation.is_simple || self.cell_costs.is_some() || reads_two_cells {
            // JavaScript's lite module has no room for a third loop.
            true if reads_two_cells || cfg!(waygrid_lite) => self.step::<N, FORWARD, true, true>(batch),
            true => self.step::<N, FORWARD, true, false>(batch),
            false => self.step::<N, FORWARD, false, false>(batch),
        }
    }

    /// For a topology of `N` steps. Without `RULES`, only walls, links and the costs of classes matter.
    /// Without `PAIRS`, there are no fences and no `average`.
    #[inline(never)]
    fn step<const N: usize, const FORWARD: bool, const RULES: bool, const PAIRS: bool>(
        &mut self,
        mut batch: &[Label<W>],
    ) {
        let (around, is_diagonal) =
            (&Neighbourhood::<N>::of(self.graph.board, !FORWARD), |nth: usize| usize::from(N == 8 && nth % 2 == 1));
        let (graph @ CellGraph { model, board, relaxation, .. }, corners, margin) =
            (self.graph, self.corners, self.margin);
        let (has_rules, averages) = (RULES && !relaxation.is_simple, PAIRS && model.averages());
        while !batch.is_empty() {
            let (room, mut filled, mut stop) = (self.improved.room(N * batch.len()), 0, None);
            let (table, costs) = (&self.labels.pages.table[..], &mut self.labels.pages.costs[..]);
            while let [(position, cost), ref rest @ ..] = *batch {
                let (first, cells) = around.cells(board, position);
                let beside = |nth: usize| cells[around.offsets[nth]];
                // A narrow label that is too low for a slow cell does no harm backwards: it leads nowhere.
                let is_slow = || {
                    cells[around.margin] == SLOW
                        || (FORWARD || W::IS_WIDE || averages) && (0..N).any(|it| beside(it) == SLOW)
                };
                if board.has_slow_cells && is_slow() || has_rules && !relaxation.jumps_to(position).is_empty() {
                    stop = Some(Stop::Slow);
                    break;
                }
                let (costs, slots): (_, [usize; N]) = match W::IS_WIDE {
                    true => (&mut *costs, from_fn(|nth| slot(table, (first + around.offsets[nth]) as u32))),
                    false => (&mut costs[first..][..=2 * around.margin], around.offsets),
                };
                if W::IS_WIDE && slots.iter().any(|&slot| slot < PAGE as usize) {
                    stop = Some(Stop::Unpaged);
                    break;
                }
                let cut =
                    if N == 8 && corners < 2 { bits::<N>(|nth| around.cuts_corner(cells, nth, corners)) } else { 0 };
                let fenced = if PAIRS { board.fenced(position) } else { 0 };
                let cut = cut | if FORWARD { fenced } else { opposite::<N>(fenced) };
                let (barred, slides) =
                    if has_rules { apply_rules::<N, FORWARD>(&graph, around, cells, cut) } else { (cut, 0) };
                let barred = barred | bits::<N>(|nth| W::IS_WIDE && self.prices[usize::from(beside(nth))][0] == W::MAX);

                // By step, the price of the cell beside this one, or of this one.
                let prices_of = std::convert::identity(
                    #[inline(always)]
                    |is_beside: bool| {
                        let class =
                            |nth: usize| usize::from(if is_beside { beside(nth) } else { cells[around.margin] });
                        let prices: [W; N] = from_fn(|nth| self.prices[class(nth)][is_diagonal(nth)]);
                        let Some(costs) = self.cell_costs.as_ref().filter(|_| RULES) else { return prices };
                        let tiles = if is_beside {
                            costs.around(position, &board.cost_offsets, !FORWARD)
                        } else {
                            [costs.at(position); N]
                        };
                        from_fn(|nth| prices[nth].with_tile(tiles[nth] * self.factors[is_diagonal(nth)]))
                    },
                );
                let mut prices = prices_of(FORWARD);
                if averages {
                    let of_left = prices_of(!FORWARD);
                    prices = from_fn(|nth| prices[nth].and_price(of_left[nth]));
                }

                let (room, mut count) = (&mut room[filled..filled + N], 0);
                for nth in 0..N {
                    let (total, label) = (cost.plus(prices[nth]), &mut costs[slots[nth]]);
                    let mut raised = if W::IS_WIDE { W::truncated(total.into().wrapping_add(margin)) } else { total };
                    if RULES || N == 8 && nth % 2 == 1 {
                        let is_barred = (barred >> nth & 1 == 1) | (W::IS_WIDE && total.into() >= self.limit);
                        raised = select_unpredictable(is_barred, W::MAX, raised);
                    }
                    let is_better = raised < *label;
                    *label =
                        if W::IS_WIDE { select_unpredictable(is_better, total, *label) } else { raised.min(*label) };
                    if W::IS_WIDE {
                        self.labels.choices[select_unpredictable(is_better, slots[nth], 0)] = model.topology.steps[nth];
                    }
                    room[count] = ((first + around.offsets[nth]) as u32, total);
                    count += usize::from(is_better);
                }
                filled += count;
                if slides != 0 {
                    stop = Some(Stop::Slides(slides));
                    break;
                }
                batch = rest;
            }
            self.improved.len += filled;
            let Some(stop) = stop else { return };
            let (position, cost) = batch[0];
            let beside = |nth: usize| position + around.offsets[nth] as u32 - around.margin as u32;
            match stop {
                Stop::Slow => self.step_slowly(&batch[..1]),
                Stop::Slides(slides) => ones(slides.into()).for_each(|nth| self.slide_back(beside(nth), nth, cost)),
                Stop::Unpaged => {
                    (0..N).for_each(|nth| _ = self.labels.make_slot(beside(nth)));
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
            if is_one_way || board.is_cut(behind, nth, self.corners) {
                return;
            }
            self.offer(behind, cost.plus(self.price_between(behind, at, is_diagonal)), WAIT);
            if !relaxation.traits[usize::from(left)].is_ice || relaxation.traits[usize::from(entered)].stops {
                return;
            }
            at = behind;
        }
    }
}

/// The steps that are barred, given those that cut a corner or a fence, and the steps by which a slide can end on the cell.
#[inline(always)]
fn apply_rules<const N: usize, const FORWARD: bool>(
    graph: &CellGraph,
    around: &Neighbourhood<N>,
    cells: &[u8],
    cut: u32,
) -> (u32, u32) {
    let CellGraph { board, relaxation, .. } = graph;
    let (class, beside) = (cells[around.margin], |nth: usize| cells[around.offsets[nth]]);
    let (ahead, traits) =
        (|nth: usize| cells[2 * around.margin - around.offsets[nth]], |it: u8| relaxation.traits[usize::from(it)]);
    let (mut barred, mut may_stop) = (cut, bits::<N>(|nth| traits(ahead(nth)).may_stop) | opposite::<N>(cut));
    if !relaxation.passable.is_empty() {
        let is_shut = |nth: usize, left: u8, entered: u8| relaxation.ways(board, left, entered) >> nth & 1 == 0;
        barred |=
            bits::<N>(|nth| if FORWARD { is_shut(nth, class, beside(nth)) } else { is_shut(nth, beside(nth), class) });
        may_stop |= bits::<N>(|nth| is_shut(nth, class, ahead(nth)));
    }
    // A walker rests on ice only where something may stop it.
    barred |= select_unpredictable(traits(class).is_ice, !may_stop, 0);
    (barred, select_unpredictable(traits(class).stops, 0, bits::<N>(|nth| traits(beside(nth)).is_ice) & !barred))
}

/// The steps opposite to some of `N` that go round the compass.
#[inline(always)]
fn opposite<const N: usize>(steps: u32) -> u32 {
    (steps << (N / 2) | steps >> (N / 2)) & ((1 << N) - 1)
}

/// A bit for each of `N` steps that passes a test.
#[inline(always)]
fn bits<const N: usize>(test: impl Fn(usize) -> bool) -> u32 {
    (0..N).rfold(0, |bits, nth| 2 * bits + u32::from(test(nth)))
}
