//! Dijkstra's algorithm backwards over the [relaxed](super::relaxed) level, with one label a cell.

use super::relaxed::{Relaxation, futures};
use crate::level::Cell;
use crate::model::{Feature, Kind, Model};
use crate::search::board::{Board, SLOW, WALL};
use crate::search::frontier::Frontier;
use crate::search::list::List;

const UNREACHED: u32 = u32::MAX;
/// No label or price is greater, so no sum overflows.
const MOST: u32 = u32::MAX / 2 - 1;

/// Each position's relaxed cost to some cells, in the board's units shifted down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plane {
    /// A cell that is shut has 0.
    costs: Vec<u32>,
    /// Every cost below this is final, and no other cell is cheaper. [`UNREACHED`] if the search ran to its end.
    radius: u32,
}

impl Plane {
    /// `None` if there is no way.
    #[inline(always)]
    pub fn at(&self, position: u32) -> Option<u32> {
        Some(self.costs[position as usize].min(self.radius)).filter(|&cost| cost != UNREACHED)
    }

    /// Whether the cost at a position is the true one, and not only a bound on it.
    pub fn is_settled(&self, position: u32) -> bool {
        self.costs[position as usize] < self.radius
    }
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    frontier: Frontier<(u32, u32)>,
    batch: Vec<(u32, u32)>,
    improved: List<(u32, u32)>,
}

/// What the relaxed walker pays, and where it may not go.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub model: &'a Model,
    pub board: &'a Board,
    pub relaxation: &'a Relaxation,
    /// For each ability, a price on top of its cost. It may be empty.
    pub penalties: &'a [u32],
    /// A key whose doors are shut.
    pub lacking: Option<u32>,
}

/// How far the board's units are shifted down, so that a long route's cost fits a plane.
pub(super) fn shift(model: &Model, board: &Board) -> u32 {
    let crossing = board.typical_cost * f64::from(model.grid().width() + model.grid().height());
    (board.units.at_most(crossing) >> 29).checked_ilog2().map_or(0, |bits| bits + 1)
}

impl Terms<'_> {
    /// Fills a plane from some sources. It stops somewhat beyond `until`, unless that is empty.
    pub fn spread(self, sources: &[u32], until: &[u32], plane: &mut Plane, memory: &mut Memory) {
        let Self { model, board, relaxation, .. } = self;
        let (shift, mut prices, mut first) = (shift(model, board), [[0; 2]; 256], [UNREACHED; 256]);
        for (nth, class) in board.classes.iter().enumerate().filter(|&(nth, _)| nth != usize::from(SLOW)) {
            let kind = model.rules.kind(class.terrain);
            prices[nth] = self.prices(shift, class.terrain.cost, kind);
            if relaxation.traits[nth].is_shut || kind.door.is_some() && kind.door == self.lacking {
                first[nth] = 0;
            }
            if kind.deadly && model.has(Feature::Crates) {
                prices[nth] = [0; 2];
            }
        }
        plane.costs.clear();
        plane.costs.extend(board.cells.iter().map(|&class| first[usize::from(class)]));
        let typical = board.units.at_most(board.typical_cost) >> shift;
        memory.frontier.reset((board.units.at_most(model.costs.least) >> shift).clamp(typical / 8, typical));
        let mut search = Search { terms: self, shift, prices, costs: &mut plane.costs, improved: &mut memory.improved };
        search.improved.clear();
        // A door does not rule a source out, as the walker may have started on it.
        for &source in sources.iter().filter(|&&it| !relaxation.traits[usize::from(board.cells[it as usize])].is_shut) {
            search.improved.push((source, 0));
            search.costs[source as usize] = 0;
        }
        let is_simple = relaxation.passable.is_empty()
            && relaxation.jumps.is_empty()
            && !relaxation.has_ice
            && board.cell_costs.is_empty();
        let corners = if model.has(Feature::Diagonals) { model.level.moves().corners } else { 2 };
        let mut horizon = MOST;
        plane.radius = loop {
            search.improved.items().iter().for_each(|&entry| memory.frontier.push(entry.1.into(), entry));
            search.improved.clear();
            let Some((least, _)) = memory.frontier.least() else { break UNREACHED };
            if least >= horizon.into() {
                break horizon;
            }
            if let Some(nearest) = until
                .iter()
                .take(8)
                .map(|&position| search.costs[position as usize])
                .max()
                .filter(|&it| u64::from(it) < least)
            {
                horizon = horizon.min(nearest + nearest / 8 + 8 * typical.min(1 << 24) as u32);
            }
            memory.batch.clear();
            memory.frontier.take(u32::MAX, &mut memory.batch);
            let mut kept = 0;
            for place in 0..memory.batch.len() {
                let entry = memory.batch[place];
                memory.batch[kept] = entry;
                kept += usize::from(search.costs[entry.0 as usize] == entry.1);
            }
            let batch = &memory.batch[..kept];
            match (board.offsets.len(), is_simple) {
                (4, true) => search.step_back::<4, false>(batch, corners),
                (6, true) => search.step_back::<6, false>(batch, corners),
                (8, true) => search.step_back::<8, false>(batch, corners),
                (4, false) => search.step_back::<4, true>(batch, corners),
                (8, false) => search.step_back::<8, true>(batch, corners),
                _ => batch.iter().for_each(|&entry| search.step_back_slowly(entry, corners)),
            }
        };
    }

    /// Of a straight step into a tile, and of a diagonal one.
    fn prices(&self, shift: u32, cost: f64, kind: &Kind) -> [u32; 2] {
        let ability = kind.needs.map_or(0.0, |ability| self.model.rules.abilities[ability as usize].cost);
        let penalty =
            kind.needs.and_then(|ability| self.penalties.get(ability as usize)).map_or(0, |&it| u64::from(it));
        let price = |factor: f64| (self.board.units.at_most(cost * factor + ability) >> shift) + penalty;
        [1.0, self.model.factor(1)].map(|factor| price(factor).min(MOST.into()) as u32)
    }
}

struct Search<'a> {
    terms: Terms<'a>,
    shift: u32,
    /// By class.
    prices: [[u32; 2]; 256],
    costs: &'a mut [u32],
    improved: &'a mut List<(u32, u32)>,
}

impl Search<'_> {
    /// Tries every step into each cell of a batch. Without `GENERAL`, only walls and tile costs matter.
    #[inline(never)]
    fn step_back<const N: usize, const GENERAL: bool>(&mut self, batch: &[(u32, u32)], corners: u8) {
        let Terms { board, relaxation, .. } = self.terms;
        let (cells, offsets): (_, [u32; N]) = (&board.cells[..], std::array::from_fn(|nth| board.offsets[nth]));
        for &(position, cost) in batch {
            let class = cells[position as usize];
            if class == SLOW {
                self.step_back_slowly((position, cost), corners);
                continue;
            }
            let behind = offsets.map(|offset| position.wrapping_sub(offset));
            let (mut ways, mut slides) = (u32::MAX, 0u32);
            for diagonal in (1..8).step_by(2).filter(|_| N == 8) {
                let is_wall = |nth: usize| u8::from(cells[behind[nth % N] as usize] == WALL);
                ways ^= u32::from(is_wall(diagonal - 1) + is_wall(diagonal + 1) > corners) << diagonal;
            }
            if GENERAL {
                self.jump_back(position, cost);
                if relaxation.traits[usize::from(class)].is_ice {
                    ways &= self.resting_ways(position, corners);
                }
                for nth in 0..N {
                    let left = cells[behind[nth] as usize];
                    slides |= u32::from(relaxation.traits[usize::from(left)].is_ice) << nth;
                    if !relaxation.passable.is_empty() {
                        ways &= relaxation.ways(board, left, class) | !(1 << nth);
                    }
                }
            }
            let totals = if GENERAL { self.prices_at(position) } else { self.prices[usize::from(class)] }
                .map(|price| cost + price);
            let (room, mut filled) = (&mut self.improved.room(N)[..N], 0);
            for nth in 0..N {
                let label = &mut self.costs[behind[nth] as usize];
                let total = totals[if N == 8 { nth % 2 } else { 0 }];
                let total =
                    if GENERAL || N == 8 && nth % 2 == 1 { total | (ways >> nth & 1).wrapping_sub(1) } else { total };
                room[filled] = (behind[nth], total);
                filled += usize::from(total < *label);
                *label = total.min(*label);
            }
            self.improved.len += filled;
            slides &= if GENERAL && !relaxation.traits[usize::from(class)].stops { ways } else { 0 };
            while slides != 0 {
                let nth = slides.trailing_zeros() as usize;
                self.slide_back(behind[nth], nth, cost, corners);
                slides &= slides - 1;
            }
        }
    }

    /// The same for one cell of any class, on any map.
    #[inline(never)]
    fn step_back_slowly(&mut self, (position, cost): (u32, u32), corners: u8) {
        let Terms { model, board, relaxation, .. } = self.terms;
        let (cell, class, prices) =
            (board.layout.cell(position), board.cells[position as usize], self.prices_at(position));
        let traits = relaxation.traits[usize::from(class)];
        let ways = if traits.is_ice { self.resting_ways(position, corners) } else { u32::MAX };
        self.jump_back(position, cost);
        for (nth, &heading) in model.topology.steps.iter().enumerate() {
            let Some(from) = model.topology.behind(cell, heading) else { continue };
            let (behind, is_diagonal) = (board.layout.position(from), model.topology.is_diagonal(heading));
            let is_wall = |x, y| u8::from(board.cells[board.layout.position(Cell { x, y, ..cell }) as usize] == WALL);
            let left = board.cells[behind as usize];
            if (ways & relaxation.ways(board, left, class)) >> nth & 1 == 1
                && !(is_diagonal && is_wall(from.x, cell.y) + is_wall(cell.x, from.y) > corners)
            {
                self.offer(behind, cost + prices[usize::from(is_diagonal)]);
                if relaxation.traits[usize::from(left)].is_ice && !traits.stops {
                    self.slide_back(behind, nth, cost, corners);
                }
            }
        }
    }

    /// A bit for each step along which a slide over this ice may end here.
    #[inline]
    fn resting_ways(&self, position: u32, corners: u8) -> u32 {
        let Terms { board, relaxation, .. } = self.terms;
        let class = board.cells[position as usize];
        (0..).zip(&board.offsets).fold(0, |ways, (nth, &offset)| {
            let ahead = board.cells[position.wrapping_add(offset) as usize];
            let may_stop = relaxation.traits[usize::from(ahead)].may_stop
                | (relaxation.ways(board, class, ahead) >> nth & 1 == 0)
                | (corners < 2 && board.cuts_corner(position, nth, corners));
            ways | u32::from(may_stop) << nth
        })
    }

    /// Tries the ways into a line of ice, from whose cell `at` a walker going along a step has `cost` left to pay.
    #[inline]
    fn slide_back(&mut self, mut at: u32, nth: usize, cost: u32, corners: u8) {
        let Terms { model, board, relaxation, .. } = self.terms;
        let is_diagonal = model.topology.is_diagonal(model.topology.steps[nth]);
        loop {
            self.jump_back(at, cost);
            let behind = at.wrapping_sub(board.offsets[nth]);
            let (left, entered) = (board.cells[behind as usize], board.cells[at as usize]);
            if relaxation.ways(board, left, entered) >> nth & 1 == 0
                || corners < 2 && board.cuts_corner(behind, nth, corners)
            {
                return;
            }
            self.offer(behind, cost + self.prices_at(at)[usize::from(is_diagonal)]);
            if !relaxation.traits[usize::from(left)].is_ice || relaxation.traits[usize::from(entered)].stops {
                return;
            }
            at = behind;
        }
    }

    #[inline(always)]
    fn jump_back(&mut self, position: u32, cost: u32) {
        for jump in self.terms.relaxation.jumps_to(position) {
            self.offer(
                jump.from,
                cost + (self.terms.board.units.at_most(jump.price) >> self.shift).min(MOST.into()) as u32,
            );
        }
    }

    #[inline(always)]
    fn offer(&mut self, position: u32, cost: u32) {
        let label = &mut self.costs[position as usize];
        self.improved.room(1)[0] = (position, cost);
        self.improved.len += usize::from(cost < *label);
        *label = cost.min(*label);
    }

    #[inline(always)]
    fn prices_at(&self, position: u32) -> [u32; 2] {
        let class = self.terms.board.cells[position as usize];
        if class != SLOW && self.terms.board.cell_costs.is_empty() {
            self.prices[usize::from(class)]
        } else {
            self.look_up_prices(position)
        }
    }

    #[inline(never)]
    fn look_up_prices(&self, position: u32) -> [u32; 2] {
        let (model, cell) = (self.terms.model, self.terms.board.layout.cell(position));
        let open =
            futures(model, cell).map(|terrain| (terrain.cost, model.rules.kind(terrain))).filter(|(_, it)| !it.wall);
        let prices = open.map(|(cost, kind)| self.terms.prices(self.shift, cost, kind));
        prices.fold([MOST; 2], |least, prices| [least[0].min(prices[0]), least[1].min(prices[1])])
    }
}
