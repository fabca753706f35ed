//! Dijkstra's algorithm over the [relaxed](super::relaxed) level, with one label a cell.

use super::relaxed::{Relaxation, futures};
use crate::level::Cell;
use crate::model::{Choice, Feature, Kind, Model, WAIT};
use crate::search::board::{Board, SLOW, WALL};
use crate::search::frontier::Frontier;
use crate::search::list::List;

pub(crate) const UNREACHED: u32 = u32::MAX;
/// No price and no expanded label is greater, so no sum overflows.
pub(crate) const MOST: u32 = u32::MAX / 2 - 1;

/// A position and its cost.
pub(crate) type Label = (u32, u32);

/// Each position's relaxed cost to or from some cells, in the board's units shifted down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plane {
    /// A cell that is shut has 0.
    costs: Vec<u32>,
    /// Every cost below this is final, and no other cell is cheaper. [`UNREACHED`] if the search ran to its end.
    radius: u32,
}

impl Plane {
    /// [`UNREACHED`] if there is no way.
    #[inline(always)]
    pub fn at(&self, position: u32) -> u32 {
        self.costs[position as usize].min(self.radius)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub frontier: Frontier<Label>,
    pub batch: Vec<Label>,
    pub improved: List<Label>,
}

/// What the relaxed walker pays, and where it may not go.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub model: &'a Model,
    pub board: &'a Board,
    pub relaxation: &'a Relaxation,
    /// Whether costs are from the sources, and not to them. The relaxation must then be of costs only.
    pub is_forward: bool,
    /// A cheaper tile costs this much.
    pub least_cost: f64,
    /// For each ability, a price on top of its cost. It may be empty.
    pub penalties: &'a [u32],
    /// A key whose doors are shut.
    pub lacking: Option<u32>,
}

/// How far the board's units are shifted down, so that a long route's cost fits a plane.
pub(crate) fn shift(model: &Model, board: &Board) -> u32 {
    let crossing = board.typical_cost * f64::from(model.grid().width() + model.grid().height());
    (board.units.at_most(crossing) >> 29).checked_ilog2().map_or(0, |bits| bits + 1)
}

impl<'a> Terms<'a> {
    pub fn new(model: &'a Model, board: &'a Board, relaxation: &'a Relaxation) -> Self {
        Self { model, board, relaxation, is_forward: false, least_cost: 0.0, penalties: &[], lacking: None }
    }

    /// The label of a cell of a class before any search.
    #[inline]
    pub fn first_label(&self, class: u8) -> u32 {
        let door = || self.model.rules.kind(self.board.classes[usize::from(class)].terrain).door;
        let is_shut =
            self.relaxation.traits[usize::from(class)].is_shut || self.lacking.is_some() && door() == self.lacking;
        if is_shut { 0 } else { UNREACHED }
    }

    /// Gives every position its first label.
    pub fn paint(&self, costs: &mut Vec<u32>) {
        let shut = Vec::from_iter(
            (0..self.board.classes.len()).map(|class| class as u8).filter(|&it| self.first_label(it) == 0),
        );
        // Comparing with each of a few classes takes vector instructions, and looking up does not.
        costs.clear();
        let mut others = shut.into_iter().filter(|&class| class != WALL);
        let second = others.next().unwrap_or(WALL);
        costs.extend(self.board.cells.iter().map(|&it| u32::from((it == WALL) | (it == second)).wrapping_sub(1)));
        for other in others {
            let cells = costs.iter_mut().zip(&self.board.cells);
            cells.for_each(|(cost, &class)| *cost &= u32::from(class == other).wrapping_sub(1));
        }
    }

    /// Fills a plane from some sources. It stops somewhat beyond `until`, unless that is empty.
    pub fn spread(self, sources: &[u32], until: &[u32], plane: &mut Plane, memory: &mut Memory) {
        let (Self { model, board, relaxation, .. }, Memory { frontier, batch, improved }) = (self, memory);
        self.paint(&mut plane.costs);
        let mut search = Search::new(self, &mut plane.costs, improved);
        let typical = board.units.at_most(board.typical_cost) >> search.shift;
        frontier.reset((board.units.at_most(model.costs.least) >> search.shift).clamp(typical / 8, typical));
        // A door does not rule a source out, as the walker may have started on it.
        for &source in sources.iter().filter(|&&it| !relaxation.traits[usize::from(board.cells[it as usize])].is_shut) {
            frontier.push(0, (source, 0));
            search.costs[source as usize] = 0;
        }
        let (mut horizon, is_breadth_first) = (MOST, search.has_one_price());
        search.improved.clear();
        plane.radius = loop {
            let layer =
                search.improved.items().first().filter(|_| is_breadth_first).map(|it| (it.1.into(), it.1.into()));
            let Some((least, most)) = layer.or_else(|| frontier.least()) else { break UNREACHED };
            if most >= horizon.into() {
                break least.min(MOST.into()) as u32;
            }
            let farthest = until.iter().take(16).map(|&position| search.costs[position as usize]).max();
            if let Some(farthest) = farthest.filter(|&cost| u64::from(cost) < least) {
                horizon = horizon.min(farthest + farthest / 8 + 8 * typical.min(1 << 24) as u32);
            }
            batch.clear();
            if layer.is_some() {
                batch.extend_from_slice(search.improved.items());
            } else {
                frontier.take(u32::MAX, batch);
                search.drop_stale(batch);
            }
            search.expand(batch);
            if !is_breadth_first {
                frontier.extend(search.improved.items(), |label| label.1.into());
            }
        };
    }

    /// The price of a step into a tile that is not shut, before any penalty.
    #[inline]
    fn price(&self, cost: f64, kind: &Kind, factor: f64) -> f64 {
        let ability = kind.needs.map_or(0.0, |ability| self.model.rules.abilities[ability as usize].cost);
        cost.max(self.least_cost) * factor + ability
    }

    /// The least price of a step into a position.
    #[inline]
    pub fn price_at(&self, position: u32, factor: f64) -> f64 {
        let (model, class) = (self.model, self.board.cells[position as usize]);
        let price = |terrain: crate::model::Terrain| self.price(terrain.cost, model.rules.kind(terrain), factor);
        if class != SLOW && self.board.cell_costs.is_empty() {
            return price(self.board.classes[usize::from(class)].terrain);
        }
        futures(model, self.board.layout.cell(position)).map(price).fold(f64::MAX, f64::min)
    }
}

/// Labels, and the steps that lower them.
pub(crate) struct Search<'a> {
    pub terms: Terms<'a>,
    pub costs: &'a mut [u32],
    /// The labels that the last batch lowered.
    pub improved: &'a mut List<Label>,
    shift: u32,
    /// By class: of a straight step in, and of a diagonal one. [`UNREACHED`] where the cell must be looked at.
    prices: [[u32; 2]; 256],
    corners: u8,
    edges: Vec<(u32, Choice, u32)>,
}

impl<'a> Search<'a> {
    pub fn new(terms: Terms<'a>, costs: &'a mut [u32], improved: &'a mut List<Label>) -> Self {
        let Terms { model, board, .. } = terms;
        let corners = if model.has(Feature::Diagonals) { model.level.moves().corners } else { 2 };
        let mut search = Self {
            terms,
            costs,
            improved,
            shift: shift(model, board),
            prices: [[0; 2]; 256],
            corners,
            edges: Vec::new(),
        };
        for (nth, class) in board.classes.iter().enumerate().skip(1) {
            let kind = model.rules.kind(class.terrain);
            search.prices[nth] = match () {
                () if nth == usize::from(SLOW) || !board.cell_costs.is_empty() => [UNREACHED; 2],
                () => search.units(class.terrain.cost, kind),
            };
        }
        search
    }

    /// Of a straight step into a tile, and of a diagonal one.
    fn units(&self, cost: f64, kind: &Kind) -> [u32; 2] {
        let Terms { model, board, penalties, .. } = self.terms;
        let penalty = kind.needs.and_then(|ability| penalties.get(ability as usize)).map_or(0, |&it| u64::from(it));
        let units = |factor| (board.units.at_most(self.terms.price(cost, kind, factor)) >> self.shift) + penalty;
        [units(1.0).min(MOST.into()) as u32, units(model.factor(1)).min(MOST.into()) as u32]
    }

    /// Whether all steps cost the same, so that the labels which one batch lowers are the next batch.
    fn has_one_price(&self) -> bool {
        let Terms { model, board, relaxation, .. } = self.terms;
        let open = (0..board.classes.len()).skip(usize::from(SLOW) + 1);
        let mut prices = open.filter(|&class| !relaxation.traits[class].is_shut).map(|class| self.prices[class]);
        let first = prices.next().filter(|first| first[0] != UNREACHED);
        relaxation.is_simple
            && relaxation.jumps.is_empty()
            && !model.has(Feature::Diagonals)
            && !board.cells.contains(&SLOW)
            && first.is_some_and(|first| prices.all(|it| it == first))
    }

    /// Keeps the labels that are still the best for their positions.
    #[inline]
    pub fn drop_stale(&self, batch: &mut Vec<Label>) {
        let (labels, mut kept) = (&mut batch[..], 0);
        for place in 0..labels.len() {
            let label = labels[place];
            labels[kept] = label;
            kept += usize::from(self.costs[label.0 as usize] == label.1);
        }
        batch.truncate(kept);
    }

    /// Fills `improved` by trying every step into each cell of a batch, or forwards every step out of it.
    #[inline]
    pub fn expand(&mut self, batch: &[Label]) {
        let Terms { board, relaxation, is_forward, .. } = self.terms;
        self.improved.clear();
        match (board.offsets.len(), is_forward, relaxation.is_simple && board.cell_costs.is_empty()) {
            (4, true, _) => self.step_forward::<4>(batch),
            (6, true, _) => self.step_forward::<6>(batch),
            (8, true, _) => self.step_forward::<8>(batch),
            (4, false, true) => self.step_back::<4, false>(batch),
            (6, false, true) => self.step_back::<6, false>(batch),
            (8, false, true) => self.step_back::<8, false>(batch),
            (4, false, false) => self.step_back::<4, true>(batch),
            (8, false, false) => self.step_back::<8, true>(batch),
            _ => batch.iter().for_each(|&label| self.step_slowly(label)),
        }
    }

    #[inline(never)]
    fn step_forward<const N: usize>(&mut self, batch: &[Label]) {
        let Around { cells, offsets, margin } = Around::<N>::of(self.terms.board, false);
        let mut rest = batch.iter();
        loop {
            let (room, mut filled, mut irregular) = (self.improved.room(N * rest.len()), 0, None);
            for &(position, cost) in rest.by_ref() {
                let first = position as usize - margin;
                let (cells, costs) = (&cells[first..][..=2 * margin], &mut self.costs[first..][..=2 * margin]);
                let (mut prices, mut flags) = ([0; N], self.prices[usize::from(cells[margin])][0]);
                for nth in 0..N {
                    prices[nth] = self.prices[usize::from(cells[offsets[nth]])][usize::from(N == 8 && nth % 2 == 1)];
                    flags |= prices[nth];
                }
                if flags == UNREACHED {
                    irregular = Some((position, cost));
                    break;
                }
                let (room, mut count) = (&mut room[filled..filled + N], 0);
                for nth in 0..N {
                    let total = (cost + prices[nth]) | corner_mask::<N>(cells, &offsets, nth, self.corners);
                    room[count] = ((first + offsets[nth]) as u32, total);
                    count += usize::from(total < costs[offsets[nth]]);
                    costs[offsets[nth]] = total.min(costs[offsets[nth]]);
                }
                filled += count;
            }
            self.improved.len += filled;
            let Some(label) = irregular else { return };
            self.step_slowly(label);
        }
    }

    /// Without `GENERAL`, only walls, tile costs and links matter.
    #[inline(never)]
    fn step_back<const N: usize, const GENERAL: bool>(&mut self, batch: &[Label]) {
        let Terms { board, relaxation, .. } = self.terms;
        let (Around { cells, offsets, margin }, traits) = (Around::<N>::of(board, true), &*relaxation.traits);
        let mut rest = batch.iter();
        loop {
            let (room, mut filled, mut irregular) = (self.improved.room(N * rest.len()), 0, None);
            for &(position, cost) in rest.by_ref() {
                let first = position as usize - margin;
                let (cells, costs) = (&cells[first..][..=2 * margin], &mut self.costs[first..][..=2 * margin]);
                let (class, mut ways, mut slides) = (cells[margin], u32::MAX, 0);
                let mut prices = self.prices[usize::from(class)];
                if class == SLOW || GENERAL && !relaxation.jumps_to(position).is_empty() {
                    irregular = Some((position, cost, None));
                    break;
                }
                if GENERAL {
                    if let Some(&tile_cost) = board.cell_costs.get(position as usize) {
                        let units =
                            |factor| (board.units.at_most(tile_cost * factor) >> self.shift).min(MOST.into()) as u32;
                        prices = [units(1.0), units(self.terms.model.factor(1))];
                    }
                    let mut may_stop = 0;
                    for nth in 0..N {
                        let (left, ahead) = (cells[offsets[nth]], cells[2 * margin - offsets[nth]]);
                        let cuts = corner_mask::<N>(cells, &offsets, (nth + N / 2) % N, self.corners) & 1 == 1;
                        slides |= u32::from(traits[usize::from(left)].is_ice) << nth;
                        may_stop |= u32::from(traits[usize::from(ahead)].may_stop | cuts) << nth;
                        if !relaxation.passable.is_empty() {
                            may_stop |= !relaxation.ways(board, class, ahead) & 1 << nth;
                            ways &= relaxation.ways(board, left, class) | !(1 << nth);
                        }
                    }
                    ways &= may_stop | u32::from(traits[usize::from(class)].is_ice).wrapping_sub(1);
                }
                let (room, mut count) = (&mut room[filled..filled + N], 0);
                for nth in 0..N {
                    let mut barred = corner_mask::<N>(cells, &offsets, nth, self.corners);
                    if GENERAL {
                        barred |= (ways >> nth & 1).wrapping_sub(1);
                        slides &= !(barred & 1 << nth);
                    }
                    let total = (cost + prices[usize::from(N == 8 && nth % 2 == 1)]) | barred;
                    room[count] = ((first + offsets[nth]) as u32, total);
                    count += usize::from(total < costs[offsets[nth]]);
                    costs[offsets[nth]] = total.min(costs[offsets[nth]]);
                }
                filled += count;
                if GENERAL && slides != 0 && !traits[usize::from(class)].stops {
                    irregular = Some((position, cost, Some(slides)));
                    break;
                }
            }
            self.improved.len += filled;
            match irregular {
                None => return,
                Some((position, cost, None)) => self.step_slowly((position, cost)),
                Some((position, cost, Some(mut slides))) => {
                    while slides != 0 {
                        let nth = slides.trailing_zeros() as usize;
                        self.slide_back(position.wrapping_sub(board.offsets[nth]), nth, cost);
                        slides &= slides - 1;
                    }
                }
            }
        }
    }

    /// The same for one cell of any class, on any map.
    #[inline(never)]
    fn step_slowly(&mut self, (position, cost): Label) {
        let Terms { board, relaxation, is_forward, .. } = self.terms;
        let (class, mut edges) = (board.cells[position as usize], std::mem::take(&mut self.edges));
        self.for_each_edge(position, is_forward, |other, choice, price| edges.push((other, choice, price)));
        for (other, choice, price) in edges.drain(..) {
            let (left, traits) = (board.cells[other as usize], relaxation.traits[usize::from(class)]);
            let nth = self.terms.model.topology.steps.iter().position(|&heading| choice == Choice::from(heading));
            if is_forward || nth.is_none_or(|nth| relaxation.ways(board, left, class) >> nth & 1 == 1) {
                self.offer(other, cost + price);
                if let Some(nth) = nth.filter(|_| relaxation.traits[usize::from(left)].is_ice && !traits.stops) {
                    self.slide_back(other, nth, cost);
                }
            }
        }
        self.edges = edges;
    }

    /// Calls `visit` with the other end, the choice and the price of each step, link or hop out of a position, or into
    /// it. One-way rules and slides are left out, and a hop's choice is [`WAIT`].
    #[inline]
    pub fn for_each_edge(&self, position: u32, is_out: bool, mut visit: impl FnMut(u32, Choice, u32)) {
        let Terms { model, board, relaxation, .. } = self.terms;
        let (cell, topology) = (board.layout.cell(position), &model.topology);
        for &heading in &topology.steps {
            let Some(far) = (if is_out { topology.neighbour(cell, heading) } else { topology.behind(cell, heading) })
            else {
                continue;
            };
            let (other, is_diagonal) = (board.layout.position(far), topology.is_diagonal(heading));
            let is_wall = |x, y| u8::from(board.cells[board.layout.position(Cell { x, y, ..cell }) as usize] == WALL);
            if board.cells[other as usize] != WALL
                && !(is_diagonal && is_wall(far.x, cell.y) + is_wall(cell.x, far.y) > self.corners)
            {
                visit(
                    other,
                    heading.into(),
                    self.prices_at(if is_out { other } else { position })[usize::from(is_diagonal)],
                );
            }
        }
        if is_out {
            for choice in topology.choices(model.grid().index(cell) as u32).filter(|&choice| choice > WAIT) {
                let end = topology.link(choice).map_or(position, |link| board.layout.position(link.to));
                let jumps = relaxation.jumps_to(end).iter().filter(|jump| jump.choice == choice);
                jumps.for_each(|jump| visit(end, choice, self.jump_units(jump.price)));
            }
        } else {
            relaxation
                .jumps_to(position)
                .iter()
                .for_each(|jump| visit(jump.from, jump.choice, self.jump_units(jump.price)));
        }
    }

    /// Tries the ways into a line of ice, from whose cell `at` a walker going along a step has `cost` left to pay.
    #[inline(always)]
    fn slide_back(&mut self, mut at: u32, nth: usize, cost: u32) {
        let Terms { model, board, relaxation, .. } = self.terms;
        let is_diagonal = model.topology.is_diagonal(model.topology.steps[nth]);
        loop {
            for jump in relaxation.jumps_to(at) {
                self.offer(jump.from, cost + self.jump_units(jump.price));
            }
            let behind = at.wrapping_sub(board.offsets[nth]);
            let (left, entered) = (board.cells[behind as usize], board.cells[at as usize]);
            let is_one_way = !relaxation.passable.is_empty() && relaxation.ways(board, left, entered) >> nth & 1 == 0;
            if is_one_way || self.corners < 2 && board.cuts_corner(behind, nth, self.corners) {
                return;
            }
            self.offer(behind, cost + self.prices_at(at)[usize::from(is_diagonal)]);
            if !relaxation.traits[usize::from(left)].is_ice || relaxation.traits[usize::from(entered)].stops {
                return;
            }
            at = behind;
        }
    }

    fn jump_units(&self, price: f64) -> u32 {
        (self.terms.board.units.at_most(price) >> self.shift).min(MOST.into()) as u32
    }

    #[inline(always)]
    fn offer(&mut self, position: u32, cost: u32) {
        let label = &mut self.costs[position as usize];
        self.improved.room(1)[0] = (position, cost);
        self.improved.len += usize::from(cost < *label);
        *label = cost.min(*label);
    }

    /// Of a straight step into a position, and of a diagonal one.
    #[inline(always)]
    pub fn prices_at(&self, position: u32) -> [u32; 2] {
        match self.prices[usize::from(self.terms.board.cells[position as usize])] {
            [UNREACHED, _] => self.look_up_prices(position),
            prices => prices,
        }
    }

    #[inline(never)]
    fn look_up_prices(&self, position: u32) -> [u32; 2] {
        let (model, cell) = (self.terms.model, self.terms.board.layout.cell(position));
        let prices = futures(model, cell).map(|terrain| self.units(terrain.cost, model.rules.kind(terrain)));
        prices.fold([MOST; 2], |least, prices| [least[0].min(prices[0]), least[1].min(prices[1])])
    }
}

/// The neighbours of a cell as places in a slice that begins `margin` before it, so that one test of bounds serves all.
struct Around<'a, const N: usize> {
    cells: &'a [u8],
    offsets: [usize; N],
    margin: usize,
}

impl<'a, const N: usize> Around<'a, N> {
    #[inline(always)]
    fn of(board: &'a Board, is_behind: bool) -> Self {
        let (margin, mut offsets) = (board.layout.margin(), [0; N]);
        for (place, &offset) in offsets.iter_mut().zip(&board.offsets) {
            let offset = if is_behind { offset.wrapping_neg() } else { offset };
            *place = ((margin as u32).wrapping_add(offset) as usize).min(2 * margin);
        }
        Self { cells: &board.cells, offsets, margin }
    }
}

/// All ones if the walls beside the `nth` of eight steps bar it.
#[inline(always)]
fn corner_mask<const N: usize>(cells: &[u8], offsets: &[usize; N], nth: usize, corners: u8) -> u32 {
    let is_wall = |nth: usize| u8::from(cells[offsets[nth % N]] == WALL);
    if N == 8 && nth % 2 == 1 { u32::from(is_wall(nth - 1) + is_wall(nth + 1) <= corners).wrapping_sub(1) } else { 0 }
}
