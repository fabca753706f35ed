//! The cells of a [relaxed](super::relaxation) level as a graph. Where no rule had to be lifted, it is the level itself.

use super::labels::{Cost, MOST};

use super::relaxation::{Relaxation, least_cost, possible_tiles};
use crate::level::Cell;
use crate::model::{Choice, Feature, Kind, Model, WAIT, cuts_corner};
use crate::overlay::Surcharges;
use crate::search::board::{Board, SLOW, WALL};
use crate::tuning::NARROW_BITS;

#[derive(Clone, Copy)]
pub(crate) struct CellGraph<'a> {
    pub model: &'a Model,
    pub board: &'a Board,
    pub relaxation: &'a Relaxation,
    /// Whether costs are from the sources, and not to them. The relaxation must then have no hops.
    pub is_forward: bool,
    /// A cheaper tile in the palette costs this much.
    pub least_cost: f64,
    /// For each ability, a price on top of its cost, as a narrow label. It may be empty.
    pub penalties: &'a [u32],
    /// A key whose doors are shut.
    pub lacking: Option<u32>,
    /// Those that the board was patched with.
    pub surcharges: Option<&'a Surcharges>,
    pub shift: u32,
}

/// By class: the price of a straight step in, and of a diagonal one. Under `average` a step out pays as much.
pub(crate) type ClassPrices<W> = [[W; 2]; 256];

/// How far the board's units are shifted down, so that a long route's cost fits a narrow label.
pub(crate) fn shift(model: &Model, board: &Board) -> u32 {
    let crossing = board.typical_cost * f64::from(model.grid().width() + model.grid().height());
    let excess = board.units.at_most(crossing) >> NARROW_BITS.get();
    if NARROW_BITS.compared(excess > 0) { excess.ilog2() + 1 } else { 0 }
}

impl<'a> CellGraph<'a> {
    pub fn new(model: &'a Model, board: &'a Board, relaxation: &'a Relaxation) -> Self {
        let (penalties, lacking, surcharges, shift) = (&[][..], None, None, shift(model, board));
        Self { model, board, relaxation, is_forward: false, least_cost: 0.0, penalties, lacking, surcharges, shift }
    }

    /// How many of the two cells beside a diagonal step may be walls.
    pub fn corners(&self) -> u8 {
        if self.model.has(Feature::Diagonals) { self.model.level.moves().corners } else { 2 }
    }

    #[inline]
    pub fn is_shut(&self, class: u8) -> bool {
        let kind = self.model.rules.kind(self.board.classes[usize::from(class)].terrain);
        class != SLOW && (kind.wall || kind.deadly || self.lacking.is_some() && kind.door == self.lacking)
    }

    /// Whether the walker may be on a position, whatever keys it lacks.
    #[inline]
    pub fn can_stand(&self, position: u32) -> bool {
        let (model, class) = (self.model, self.board.cells[position as usize]);
        let is_pit = |cell| model.kind_at(cell).deadly;
        match class {
            SLOW => model.has(Feature::Crates) || !model.topology.body(self.board.layout.cell(position)).any(is_pit),
            _ => !self.relaxation.traits[usize::from(class)].is_shut,
        }
    }

    /// The painted label of a cell of a class before any search.
    pub fn first_label<W: Cost>(&self, class: u8) -> W {
        if self.is_shut(class) { W::default() } else { W::MAX }
    }

    /// Gives every position its first label.
    pub fn paint<W: Cost>(&self, costs: &mut Vec<W>) {
        let classes = (0..self.board.classes.len()).map(|class| class as u8);
        // Comparing with each of a few classes takes vector instructions, and looking up does not.
        let mut others = classes.filter(|&class| class != WALL && self.is_shut(class));
        let (second, label) =
            (others.next().unwrap_or(WALL), |is_shut: bool| W::truncated(u64::from(is_shut).wrapping_sub(1)));
        costs.clear();
        costs.extend(self.board.cells.iter().map(|&it| label((it == WALL) | (it == second))));
        for other in others {
            let cells = costs.iter_mut().zip(&self.board.cells);
            cells.for_each(|(cost, &class)| *cost = W::truncated((*cost).into() & label(class == other).into()));
        }
    }

    /// A price as a label, rounded down.
    #[inline]
    pub fn label<W: Cost>(&self, price: f64) -> W {
        if W::IS_WIDE {
            W::of(price)
        } else {
            W::truncated((self.board.units.at_most(price) >> self.shift).min(MOST.into()))
        }
    }

    /// For labels in pages, a class that is shut has `MAX`.
    #[inline(always)]
    pub fn prices<W: Cost>(&self) -> ClassPrices<W> {
        let mut prices = [[W::default(); 2]; 256];
        for (class, prices) in (0..=u8::MAX).zip(&mut prices[..self.board.classes.len()]) {
            let price = |factor| self.label(self.class_price(class, factor));
            *prices = if W::IS_WIDE && self.is_shut(class) {
                [W::MAX; 2]
            } else {
                [price(self.model.share(0)), price(self.model.share(1))]
            };
        }
        prices
    }

    /// What a step into a tile costs besides the tile's cost. `average` lifts it, as a step out does not pay it.
    #[inline]
    fn fee(&self, kind: &Kind) -> f64 {
        kind.needs.filter(|_| !self.model.averages()).map_or(0.0, |ability| {
            let penalty = self.penalties.get(ability as usize).map_or(0, |&it| u64::from(it) << self.shift);
            self.model.rules.abilities[ability as usize].cost + self.board.units.cost(penalty)
        })
    }

    /// The price of a step into a class, without what the plane adds.
    #[inline]
    pub fn class_price(&self, class: u8, factor: f64) -> f64 {
        let terrain = self.board.classes[usize::from(class)].terrain;
        terrain.cost.max(self.least_cost) * factor + self.fee(self.model.rules.kind(terrain))
    }

    /// The least price of a step into a position where the walker can stand.
    #[inline]
    pub fn price_at(&self, position: u32, factor: f64) -> f64 {
        let (model, class) = (self.model, self.board.cells[position as usize]);
        if class != SLOW {
            return self.class_price(class, factor)
                + self.board.costs(model).map_or(0.0, |it| it.at(position) * factor);
        }
        let cell = self.board.layout.cell(position);
        let fees = possible_tiles(model, cell).map(|terrain| self.fee(model.rules.kind(terrain)));
        self.cost_under(cell).max(self.least_cost) * factor + fees.fold(f64::MAX, f64::min)
    }

    /// The least that the dearest tile under the walker can ever cost.
    fn cost_under(&self, at: Cell) -> f64 {
        let extra = |cell| self.surcharges.map_or(0.0, |it| it.at(self.model.grid().index(cell)));
        self.model.topology.body(at).map(|cell| least_cost(self.model, cell) + extra(cell)).fold(0.0, f64::max)
    }

    /// The price of a step or a link between two positions.
    #[inline]
    pub fn price_of(&self, choice: Choice, from: u32, to: u32) -> f64 {
        match self.model.topology.link(choice) {
            Some(link) if link.has_tile_cost => link.cost.min(self.cost_under(link.to)),
            Some(link) => link.cost,
            None => {
                let share = self.model.share(choice as u8);
                self.price_at(to, share) + if self.model.averages() { self.price_at(from, share) } else { 0.0 }
            }
        }
    }

    /// Calls `visit` with the other end, the choice and the price of each step, link or hop out of a position, or into
    /// it. Slides are left out, and a hop's choice is [`WAIT`].
    pub fn for_each_edge(&self, position: u32, is_out: bool, visit: &mut dyn FnMut(u32, Choice, f64)) {
        let Self { model, board, relaxation, .. } = *self;
        let (cell, topology) = (board.layout.cell(position), &model.topology);
        if !self.can_stand(position) {
            return;
        }
        for &heading in &topology.steps {
            let far = if is_out { topology.neighbour(cell, heading) } else { topology.behind(cell, heading) };
            let Some((far, other)) = far.map(|far| (far, board.layout.position(far))) else { continue };
            let is_wall = |x, y| board.cells[board.layout.position(Cell { x, y, ..cell }) as usize] == WALL;
            let is_cut = model.is_fenced(if is_out { cell } else { far }, heading)
                || topology.is_diagonal(heading)
                    && cuts_corner([is_wall(far.x, cell.y), is_wall(cell.x, far.y)], self.corners());
            let is_one_way = || {
                let [left, entered] = if is_out { [cell, far] } else { [far, cell] }.map(|it| model.kind_at(it));
                left.becomes.or(entered.becomes).is_none() && !model.connects(left, entered, heading)
            };
            if self.can_stand(other) && !is_cut && (relaxation.passable.is_empty() || !is_one_way()) {
                let [from, to] = if is_out { [position, other] } else { [other, position] };
                visit(other, heading.into(), self.price_of(heading.into(), from, to));
            }
        }
        if is_out {
            let links =
                topology.choices(model.grid().index(cell) as u32).filter_map(|it| Some((it, topology.link(it)?)));
            for (choice, end) in links.map(|(choice, link)| (choice, board.layout.position(link.to))) {
                self.can_stand(end).then(|| visit(end, choice, self.price_of(choice, position, end)));
            }
            return;
        }
        for jump in relaxation.jumps_to(position).iter().filter(|jump| self.can_stand(jump.from)) {
            visit(
                jump.from,
                jump.choice,
                if jump.choice == WAIT { jump.price } else { self.price_of(jump.choice, jump.from, position) },
            );
        }
    }
}
