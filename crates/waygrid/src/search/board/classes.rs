//! A class for each cell, such that a step does the same wherever it enters that class in the same way.
//!
//! A cell of which that is not true is [`SLOW`], and every step into or out of it is left to the stepper. So a rule that
//! the tables cannot hold costs only the searches that meet it.

use rustc_hash::FxHashMap;

use super::cell_costs::CellCosts;
use super::layout::Layout;
use super::scale::CostScale;
use crate::level::{Cell, CostValues, Metric, Window};
use crate::model::{Feature, Features, Hop, Kind, Model, Terrain, cuts_corner};
use crate::tuning::{CLASSES, TIMED_STATES};

/// Also the border, and where a wide walker has no room.
pub(crate) const WALL: u8 = 0;
pub(crate) const SLOW: u8 = 1;

/// Values of [`Class::slide`] that are no index into the steps.
pub(crate) const NO_SLIDE: u8 = u8::MAX;
pub(crate) const SLIDES_AHEAD: u8 = u8::MAX - 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    /// Without what a plane adds to its cost.
    pub terrain: Terrain,
    /// Equal for classes that are left alike: with the same `exits` and height, and under `average` the same cost.
    pub group: u8,
    /// The step, by its place among the topology's, along which it throws the walker one cell for free.
    pub slide: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub layout: Layout,
    pub units: CostScale,
    /// By position.
    pub cells: Vec<u8>,
    /// By position; empty if the level has no fences. See [`fenced`](Self::fenced).
    pub(super) fences: Vec<u8>,
    pub classes: Vec<Class>,
    pub groups: usize,
    /// If not, no cell is [`SLOW`].
    pub has_slow_cells: bool,
    /// The plane of costs by position, where it cannot be read as it is: a wide walker pays for its dearest cell, and on
    /// hexes and floors a step adds no constant to an index.
    own_costs: Option<CostValues>,
    /// What each of the topology's steps adds to an index of the [costs](Self::costs).
    pub cost_offsets: Vec<u32>,

    /// What each of the topology's steps adds to a position.
    pub offsets: Vec<u32>,
    /// The median cost of a step that is not free.
    pub typical_cost: f64,
    /// Whether every tile's and link's price is a whole number of units that fits 30 bits.
    pub is_narrow: bool,
    /// If the dangers repeat soon enough for the tick to be a part of the mode: the ticks until they have once.
    pub ticks: Option<u64>,
    numbers: FxHashMap<(u64, u32, Option<Window>), u8>,
    features: Features,
}

impl Board {
    pub fn of(model: &Model, layout: Layout, units: CostScale) -> Self {
        let grid = model.grid();
        let is_regular = !model.has_any(Features::of(&[Feature::WideWalker, Feature::Hexes, Feature::Floors]));
        let wall = Class { terrain: Terrain { cost: 0.0, kind: 1 }, group: 0, slide: NO_SLIDE };
        let mut board = Self {
            layout,
            units,
            cells: vec![WALL; layout.len],
            fences: Vec::new(),
            classes: vec![wall; 2],
            groups: 1,
            has_slow_cells: model.has(Feature::Wrapping),
            own_costs: grid.plane().filter(|_| !is_regular).map(|_| CostValues::zeros(layout.len)),
            cost_offsets: Vec::new(),
            offsets: model.topology.steps.iter().map(|&heading| layout.offset(model, heading)).collect(),
            typical_cost: model.typical_cost(),
            is_narrow: grid.plane().is_none_or(|plane| plane.is_whole())
                && model.terrains().all(|terrain| is_narrow(model, units, terrain))
                && model.topology.links.iter().all(|link| {
                    link.cost > 0.0
                        && (link.cost.is_infinite() || units.exact(link.cost).is_some_and(|it| it < 1 << 30))
                }),
            ticks: short_cycle(model),
            numbers: FxHashMap::default(),
            features: model.features,
        };
        board.paint(model);
        if model.has(Feature::Fences) {
            board.paint_fences(model);
        }
        if grid.plane().is_some() {
            let steps = model.topology.steps.iter().map(|&heading| model.topology.vector(heading));
            let in_rows = steps.map(|step| (step.dy as u32).wrapping_mul(grid.width()).wrapping_add(step.dx as u32));
            board.cost_offsets = if is_regular { in_rows.collect() } else { board.offsets.clone() };
        }
        let mut irregular =
            Vec::from_iter(model.topology.links.iter().flat_map(|link| [grid.cell(link.from as usize), link.to]));
        if let Some((_, Ok(schedule))) = board.ticks.map(|ticks| (ticks, model.schedule())) {
            schedule.for_each_exposed(0..grid.area(), |index| irregular.push(grid.cell(index as usize)));
        }
        irregular.extend(model.fixtures.crates.iter().map(|&index| grid.cell(index as usize)));
        // A cell that may become a wall decides whether the diagonal steps beside it are allowed.
        for cell in grid.cells_where(|tile| model.has(Feature::Diagonals) && tile.becomes().is_some()) {
            irregular.extend(model.topology.adjacent(cell, Metric::Chebyshev));
        }
        for cell in irregular {
            board.mark_slow(model, cell);
        }
        board.paint_seams(model);
        board
    }

    /// What each cell adds to the cost of its class, if the level has a plane of costs.
    #[inline]
    pub fn costs<'a>(&'a self, model: &'a Model) -> Option<CellCosts<'a>> {
        let (plane, stride) = (model.grid().plane()?, self.layout.stride);
        let own = |values| CellCosts { values, stride, padding: 0, origin: 0, is_whole: plane.is_whole() };
        let (width, border) = (model.grid().width(), self.layout.reach);
        Some(self.own_costs.as_ref().map_or_else(
            || CellCosts { padding: stride.value - width, origin: border * (width + 1), ..own(plane.values()) },
            own,
        ))
    }

    /// Catches up with an edit, or says that it cannot and must be made anew.
    pub fn edited(&mut self, model: &Model, cell: Cell) -> bool {
        const LOCAL: Features =
            Features::of(&[Feature::Walls, Feature::Pits, Feature::Costs, Feature::Doors, Feature::Keys]);
        let terrain = model.rules.terrain(model.grid().id(cell));
        let is_local = !model.dangers_edited
            && model.features.is_within(self.features | LOCAL)
            && !model.has_any(Features::CHANGES.with(&[Feature::Links, Feature::Wrapping]))
            && model.topology.steps.iter().all(|&it| self.units.exact(terrain.cost * model.share(it)).is_some())
            && (!self.is_narrow || is_narrow(model, self.units, terrain))
            // Classes that no cell has any longer must not fill the board.
            && self.classes.len() < 240;
        if !is_local {
            return false;
        }

        self.mend_fences(model, cell);
        let exposed = self.ticks.and_then(|_| model.schedule().ok());
        for at in model.topology.covering(cell) {
            let body = model.topology.body(at).map(|cell| rank(model, model.terrain(cell)));
            let worst = if model.topology.has_room(at) { body.fold(0.0, f64::max) } else { f64::INFINITY };
            self.paint_cell(model, at, worst);
            let is_exposed = exposed.is_some_and(|schedule| schedule.is_exposed(model.grid().index(at) as u32));
            if is_exposed {
                self.mark_slow(model, at);
            }
        }
        true
    }

    /// The same for an edit of dangers, given every cell that was or is exposed.
    pub fn dangers_edited(&mut self, model: &Model, cells: &[Cell]) -> bool {
        (self.ticks, self.features) = (short_cycle(model), self.features | Features::DANGERS);
        cells.iter().all(|&cell| self.edited(model, cell))
    }

    /// Takes a position over from a board with the same classes.
    pub(super) fn copy_cell(&mut self, other: &Self, position: usize) {
        self.cells[position] = other.cells[position];
        if let (Some(costs), Some(others)) = (&mut self.own_costs, &other.own_costs) {
            costs.set(position, others.get(position));
        }
    }

    /// Walls and pits keep their classes, as no walker is ever on one.
    fn mark_slow(&mut self, model: &Model, cell: Cell) {
        let class = &mut self.cells[self.layout.position(cell) as usize];
        let kind = model.rules.kind(self.classes[usize::from(*class)].terrain);
        if !kind.wall && !kind.deadly {
            (*class, self.has_slow_cells) = (SLOW, true);
        }
    }

    fn paint(&mut self, model: &Model) {
        let (grid, width) = (model.grid(), model.grid().width() as usize);
        let mut of_tile = vec![WALL; grid.palette().len()];
        for (id, tile) in grid.used() {
            of_tile[id as usize] = self.class_of(model, model.rules.terrain(id), tile.hazard());
            self.has_slow_cells |= of_tile[id as usize] == SLOW;
        }
        let is_simple = model.topology.size == 1 && self.layout.keeps_rows() && self.own_costs.is_none();
        let (mut row, mut worst) = (Vec::new(), Vec::new());
        for first in (0..grid.area()).step_by(width) {
            let cell = grid.cell(first);
            if is_simple {
                grid.ids().look_up(first, &mut self.cells[self.layout.position(cell) as usize..][..width], &of_tile);
                continue;
            }
            if model.topology.size > 1 {
                worst_under_body(model, cell, &mut worst);
                (0..).zip(&worst).for_each(|(x, &worst)| self.paint_cell(model, Cell { x, ..cell }, worst));
                continue;
            }
            row.resize(width, WALL);
            grid.ids().look_up(first, &mut row, &of_tile);
            for (x, &class) in (0..).zip(&row) {
                let position = self.layout.position(Cell { x, ..cell }) as usize;
                self.cells[position] = class;
                self.own_costs.iter_mut().for_each(|costs| costs.set(position, grid.plane_cost(first + x as usize)));
            }
        }
    }

    /// Marks the cells from which a step or the walker's body crosses a wrapped edge.
    fn paint_seams(&mut self, model: &Model) {
        let (grid, wrap) = (model.grid(), model.topology.shape.wrap);
        let margin = self.layout.reach.saturating_add(model.topology.size - 1);
        let edges = |side: u32| (0..side.min(margin)).chain(side.saturating_sub(margin).max(margin)..side);
        for (z, y) in (0..grid.floors()).flat_map(|z| (0..grid.height()).map(move |y| (z, y))) {
            let whole_row = wrap.y && (y < margin || grid.height() - y <= margin);
            let columns =
                (0..if whole_row { grid.width() } else { 0 }).chain(edges(if wrap.x { grid.width() } else { 0 }));
            for cell in columns.map(|x| Cell { x, y, z }) {
                if model.topology.size == 1 {
                    self.mark_slow(model, cell);
                } else {
                    let is_obstructed = model.is_obstructed(cell, &model.first_board());
                    self.cells[self.layout.position(cell) as usize] = if is_obstructed { WALL } else { SLOW };
                }
            }
        }
    }

    /// Gives the walker's own cell its class and its cost, given the greatest [`rank`] among those that it covers.
    #[inline]
    fn paint_cell(&mut self, model: &Model, at: Cell, worst: f64) {
        let (grid, position) = (model.grid(), self.layout.position(at) as usize);
        let (own, hazard) = (model.rules.terrain(grid.id(at)), grid.rules(at).hazard());
        let (class, in_plane) = match worst {
            _ if model.topology.size == 1 => (self.class_of(model, own, hazard), grid.plane_cost(grid.index(at))),
            f64::INFINITY => (WALL, 0.0),
            f64::MAX => (SLOW, 0.0),
            cost if self.own_costs.is_some() => (self.class_of(model, own, hazard), cost),
            cost => (self.class_of(model, Terrain { cost, ..own }, hazard), 0.0),
        };
        self.cells[position] = class;
        self.has_slow_cells |= class == SLOW;
        self.own_costs.iter_mut().for_each(|costs| costs.set(position, in_plane));
    }

    fn class_of(&mut self, model: &Model, terrain: Terrain, hazard: Option<Window>) -> u8 {
        let (rules, kind) = (&model.rules, model.rules.kind(terrain));
        if kind.wall {
            return WALL;
        }
        let may_change = kind.becomes.is_some() || kind.deadly && model.has(Feature::Crates);
        // Where an edge leaves out the plane, it cannot hold a computed cost for just one of its ends.
        let is_computed = model.averages() && model.grid().plane().is_some() && kind.program(|it| &it.cost).is_some();
        if may_change || is_computed || kind.reads_cell() || matches!(kind.hop, Hop::PortalTo(_) | Hop::PortalPair(_)) {
            return SLOW;
        }

        let key = (terrain.cost.to_bits().swap_bytes(), terrain.kind, hazard);
        if CLASSES.is_exceeded_by(self.classes.len() as u64) {
            return self.numbers.get(&key).copied().unwrap_or(SLOW);
        }
        *self.numbers.entry(key).or_insert_with(|| {
            let leaves_alike = |other: Terrain| match model.averages() {
                true => other == terrain,
                false => (rules.kind(other).exits, rules.kind(other).height) == (kind.exits, kind.height),
            };
            let known = self.classes.iter().find(|class| leaves_alike(class.terrain)).map(|it| it.group);
            self.groups += usize::from(known.is_none());
            self.classes.push(Class {
                terrain,
                group: known.unwrap_or((self.groups - 1) as u8),
                slide: slide(model, kind),
            });
            (self.classes.len() - 1) as u8
        })
    }

    /// Whether a fence bars a step, or the walls beside a diagonal one do. `nth` is its place among the steps.
    #[inline(always)]
    pub fn is_cut(&self, from: u32, nth: usize, corners: u8) -> bool {
        let is_wall = |nth: usize| self.cells[from.wrapping_add(self.offsets[nth % 8]) as usize] == WALL;
        self.fenced(from) >> nth & 1 == 1
            || corners < 2 && nth % 2 == 1 && cuts_corner([is_wall(nth - 1), is_wall(nth + 1)], corners)
    }
}

/// See [`Board::ticks`].
fn short_cycle(model: &Model) -> Option<u64> {
    let ticks = model.timing.period?.checked_add(model.timing.settled)?;
    let is_short = ticks <= 16 || ticks <= 1 << 16 && !TIMED_STATES.is_exceeded_by(ticks * model.grid().area() as u64);
    (is_short && model.schedule().is_ok()).then_some(ticks)
}

/// Whether the price of a step into a tile is a whole number of units that fits 30 bits, whatever a whole plane adds.
pub(super) fn is_narrow(model: &Model, units: CostScale, terrain: Terrain) -> bool {
    let ability = model.rules.kind(terrain).needs.map_or(0.0, |ability| model.rules.abilities[ability as usize].cost);
    let fits = |price: f64| units.exact(price).is_some_and(|units| units < 1 << 30);
    let in_plane = model.grid().plane().map_or([0.0; 2], |plane| [1.0, plane.most]);
    let costs = [0.0, in_plane[0], in_plane[1]].map(|cost| terrain.cost + cost);
    [model.share(0), model.share(1)].iter().all(|factor| costs.iter().all(|cost| fits(cost * factor + ability)))
}

fn slide(model: &Model, kind: &Kind) -> u8 {
    let is_literal = kind.program(|it| &it.ice).or(kind.program(|it| &it.spring)).is_none();
    match kind.hop {
        Hop::Throw { length: 1, toward } if is_literal && !model.has(Feature::TimedHops) => match toward {
            Some(heading) => {
                model.topology.steps.iter().position(|&step| step == heading).map_or(NO_SLIDE, |nth| nth as u8)
            }
            None => SLIDES_AHEAD,
        },
        _ => NO_SLIDE,
    }
}

/// What a tile means to a wide walker that covers it: its cost, `MAX` if more than that matters, or infinity for a wall.
fn rank(model: &Model, terrain: Terrain) -> f64 {
    match model.rules.kind(terrain) {
        kind if kind.wall => f64::INFINITY,
        kind if kind.deadly || kind.door.is_some() || kind.programs.is_some() => f64::MAX,
        _ => terrain.cost,
    }
}

/// For each cell of the row that begins with `first`, the greatest rank under the body. Edges do not wrap here.
fn worst_under_body(model: &Model, first: Cell, worst: &mut Vec<f64>) {
    let (grid, size) = (model.grid(), model.topology.size);
    let width = grid.width() as usize;
    worst.clear();
    worst.resize(width, if size <= grid.height() - first.y { 0.0 } else { f64::INFINITY });
    for y in first.y..first.y.saturating_add(size).min(grid.height()) {
        for (x, worst) in (0..).zip(&mut *worst) {
            *worst = worst.max(rank(model, model.terrain(Cell { x, y, ..first })));
        }
    }
    for x in 0..width {
        worst[x] =
            worst.get(x..x + size as usize).map_or(f64::INFINITY, |body| body.iter().copied().fold(0.0, f64::max));
    }
}
