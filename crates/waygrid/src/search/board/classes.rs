//! A class for each cell, such that a step does the same wherever it enters that class in the same way.
//!
//! A cell of which that is not true is [`SLOW`], and every step into or out of it is left to the stepper. So a rule that
//! the tables cannot hold costs only the searches that meet it.

use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::units::Units;
use crate::level::{Cell, Metric, Window};
use crate::model::{Feature, Features, Hop, Kind, Model, Terrain};

/// Also the border, and where a wide walker has no room.
pub(crate) const WALL: u8 = 0;
pub(crate) const SLOW: u8 = 1;

/// Values of [`Class::slide`] that are no index into the steps.
pub(crate) const NO_SLIDE: u8 = u8::MAX;
pub(crate) const SLIDES_AHEAD: u8 = u8::MAX - 1;

/// With more tiles than this, costs are held for each cell and are no part of a class.
const MOST_TILES: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    pub terrain: Terrain,
    /// Equal for classes with the same `exits` and height.
    pub group: u8,
    /// The step, by its place among the topology's, along which it throws the walker one cell for free.
    pub slide: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub layout: Layout,
    pub units: Units,
    /// By position.
    pub cells: Vec<u8>,
    pub classes: Vec<Class>,
    pub groups: usize,
    /// By position; empty unless the costs are too many for classes.
    pub cell_costs: Vec<f64>,
    /// What each of the topology's steps adds to a position.
    pub offsets: Vec<u32>,
    /// The median cost of a step that is not free.
    pub typical_cost: f64,
    /// Whether costs are in the classes, and every tile's and link's is a whole number of units that fits 30 bits.
    pub is_narrow: bool,
    /// If the dangers repeat soon enough for the tick to be a part of the mode: the ticks until they have once.
    pub ticks: Option<u64>,
    numbers: FxHashMap<(u64, u32, Option<Window>), u8>,
    features: Features,
}

impl Board {
    pub fn of(model: &Model, layout: Layout, units: Units) -> Self {
        let grid = model.grid();
        let has_cell_costs = model.topology.size == 1 && grid.used().nth(MOST_TILES).is_some();
        let wall = Class { terrain: Terrain { cost: 0.0, kind: 1 }, group: 0, slide: NO_SLIDE };
        let ticks = model.timing.period.and_then(|period| period.checked_add(model.timing.settled));
        let is_short = |&ticks: &u64| ticks <= 16 || ticks <= 1 << 16 && ticks * grid.area() as u64 <= 1 << 25;
        let mut board = Self {
            layout,
            units,
            cells: vec![WALL; layout.len],
            classes: vec![wall; 2],
            groups: 1,
            cell_costs: vec![0.0; if has_cell_costs { layout.len } else { 0 }],
            offsets: model.topology.steps.iter().map(|&heading| layout.offset(model, heading)).collect(),
            typical_cost: typical_cost(model),
            is_narrow: !has_cell_costs
                && model.terrains().all(|terrain| is_narrow(model, units, terrain))
                && model.topology.links.iter().all(|link| {
                    link.cost > 0.0
                        && (link.cost.is_infinite() || units.exact(link.cost).is_some_and(|it| it < 1 << 30))
                }),
            ticks: ticks.filter(is_short).filter(|_| model.schedule().is_ok()),
            numbers: FxHashMap::default(),
            features: model.features,
        };
        board.paint(model);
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

    /// Catches up with an edit, or says that it cannot and must be made anew.
    pub fn edited(&mut self, model: &Model, cell: Cell) -> bool {
        const LOCAL: Features =
            Features::of(&[Feature::Walls, Feature::Pits, Feature::Costs, Feature::Doors, Feature::Keys]);
        let (terrain, position) = (model.terrain(cell), self.layout.position(cell) as usize);
        let is_local = !model.dangers_edited
            && model.features.is_within(self.features | LOCAL)
            && !model.has_any(Features::CHANGES.with(&[Feature::Links, Feature::Wrapping]))
            && model.topology.steps.iter().all(|&it| self.units.exact(terrain.cost * model.factor(it)).is_some())
            && (!self.is_narrow || is_narrow(model, self.units, terrain))
            && self.classes.len() < MOST_TILES + 40;
        if !is_local {
            return false;
        }
        if let Some(cost) = self.cell_costs.get_mut(position) {
            *cost = literal_cost(model, terrain);
        }
        let exposed = self.ticks.and_then(|_| model.schedule().ok());
        for at in model.topology.covering(cell) {
            let body = model.topology.body(at).map(|cell| rank(model, model.terrain(cell)));
            let worst = if model.topology.has_room(at) { body.fold(0.0, f64::max) } else { f64::INFINITY };
            self.cells[self.layout.position(at) as usize] = self.class_under(model, at, worst);
            let is_exposed = exposed.is_some_and(|schedule| schedule.is_exposed(model.grid().index(at) as u32));
            if is_exposed {
                self.mark_slow(model, at);
            }
        }
        true
    }

    /// Walls and pits keep their classes, as no walker is ever on one.
    fn mark_slow(&mut self, model: &Model, cell: Cell) {
        let class = &mut self.cells[self.layout.position(cell) as usize];
        let kind = model.rules.kind(self.classes[usize::from(*class)].terrain);
        if !kind.wall && !kind.deadly {
            *class = SLOW;
        }
    }

    fn paint(&mut self, model: &Model) {
        let (grid, width) = (model.grid(), model.grid().width() as usize);
        let mut of_tile = vec![WALL; grid.palette().len()];
        for (id, tile) in grid.used() {
            of_tile[id as usize] = self.class_of(model, model.rules.terrain(id), tile.hazard());
        }
        let ranks = Vec::from_iter(
            (0..of_tile.len() as u32)
                .take_while(|_| model.topology.size > 1)
                .map(|id| rank(model, model.rules.terrain(id))),
        );
        let (mut row, mut worst) = (vec![WALL; width], Vec::new());
        for first in (0..grid.area()).step_by(width) {
            let (cell, layout) = (grid.cell(first), self.layout);
            if model.topology.size > 1 {
                worst_under_body(model, &ranks, cell, &mut worst);
                (0..)
                    .zip(&mut row)
                    .zip(&worst)
                    .for_each(|((x, class), &worst)| *class = self.class_under(model, Cell { x, ..cell }, worst));
            } else {
                grid.ids().look_up(first, &mut row, &of_tile);
            }
            let positions = (0..width as u32).map(|x| layout.position(Cell { x, ..cell }) as usize);
            match layout.keeps_rows() {
                true => self.cells[layout.position(cell) as usize..][..width].copy_from_slice(&row),
                false => positions.clone().zip(&row).for_each(|(position, &class)| self.cells[position] = class),
            }
            for (index, position) in (first..).zip(positions).take(self.cell_costs.len()) {
                self.cell_costs[position] = literal_cost(model, model.rules.terrain(grid.ids().get(index)));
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

    /// The class of the walker's own cell, given the greatest [`rank`] among those that it covers.
    #[inline]
    fn class_under(&mut self, model: &Model, at: Cell, worst: f64) -> u8 {
        let (own, hazard) = (model.terrain(at), model.grid().tile(at).hazard());
        match worst {
            _ if model.topology.size == 1 => self.class_of(model, own, hazard),
            f64::INFINITY => WALL,
            f64::MAX => SLOW,
            cost => self.class_of(model, Terrain { cost, ..own }, hazard),
        }
    }

    fn class_of(&mut self, model: &Model, mut terrain: Terrain, hazard: Option<Window>) -> u8 {
        let (rules, kind) = (&model.rules, model.rules.kind(terrain));
        if kind.wall {
            return WALL;
        }
        let may_change = kind.becomes.is_some() || kind.deadly && model.has(Feature::Crates);
        if may_change || kind.reads_cell() || matches!(kind.hop, Hop::PortalTo(_) | Hop::PortalPair(_)) {
            return SLOW;
        }
        if !self.cell_costs.is_empty() {
            terrain.cost = 0.0;
        }
        let key = (terrain.cost.to_bits().swap_bytes(), terrain.kind, hazard);
        if self.classes.len() > usize::from(u8::MAX) {
            return self.numbers.get(&key).copied().unwrap_or(SLOW);
        }
        *self.numbers.entry(key).or_insert_with(|| {
            let leaves_alike = |other: &Kind| (other.exits, other.height) == (kind.exits, kind.height);
            let known = self.classes.iter().find(|class| leaves_alike(rules.kind(class.terrain))).map(|it| it.group);
            self.groups += usize::from(known.is_none());
            self.classes.push(Class {
                terrain,
                group: known.unwrap_or((self.groups - 1) as u8),
                slide: slide(model, kind),
            });
            (self.classes.len() - 1) as u8
        })
    }

    /// Whether the walls beside a diagonal step bar it. `nth` is its place among the eight steps.
    #[inline(always)]
    pub fn cuts_corner(&self, from: u32, nth: usize, corners: u8) -> bool {
        let is_wall = |nth: usize| u8::from(self.cells[from.wrapping_add(self.offsets[nth % 8]) as usize] == WALL);
        nth % 2 == 1 && is_wall(nth - 1) + is_wall(nth + 1) > corners
    }
}

pub(super) fn is_narrow(model: &Model, units: Units, terrain: Terrain) -> bool {
    let ability = model.rules.kind(terrain).needs.map_or(0.0, |ability| model.rules.abilities[ability as usize].cost);
    [1.0, model.factor(1)]
        .iter()
        .all(|factor| units.exact(terrain.cost * factor + ability).is_some_and(|it| it < 1 << 30))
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

/// The part of a step's price that a machine leaves out where costs are held for each cell.
fn literal_cost(model: &Model, terrain: Terrain) -> f64 {
    if model.rules.kind(terrain).program(|it| &it.cost).is_some() { 0.0 } else { terrain.cost }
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
fn worst_under_body(model: &Model, ranks: &[f64], first: Cell, worst: &mut Vec<f64>) {
    let (grid, size) = (model.grid(), model.topology.size);
    let width = grid.width() as usize;
    worst.clear();
    worst.resize(width, if size <= grid.height() - first.y { 0.0 } else { f64::INFINITY });
    for y in first.y..first.y.saturating_add(size).min(grid.height()) {
        let indices = grid.index(Cell { y, ..first })..;
        worst
            .iter_mut()
            .zip(indices)
            .for_each(|(worst, index)| *worst = worst.max(ranks[grid.ids().get(index) as usize]));
    }
    for x in 0..width {
        worst[x] =
            worst.get(x..x + size as usize).map_or(f64::INFINITY, |body| body.iter().copied().fold(0.0, f64::max));
    }
}

fn typical_cost(model: &Model) -> f64 {
    let (grid, moves) = (model.grid(), model.level.moves());
    let sample = grid.used().step_by(grid.palette().len() / 512 + 1);
    let counted =
        sample.filter(|(_, tile)| !tile.is_wall()).map(|(id, _)| (model.rules.terrain(id).cost, grid.count(id)));
    let mut costs = Vec::from_iter(counted.filter(|&(cost, _)| cost > 0.0));
    costs.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let mut below = costs.iter().map(|&(_, cells)| i64::from(cells)).sum::<i64>() / 2;
    let median = costs.iter().find(|&&(_, cells)| {
        below -= i64::from(cells);
        below < 0
    });
    let others = [moves.turn, moves.color_change, moves.push].into_iter().filter(|&price| price > 0.0);
    median.map_or_else(|| others.fold(1.0, f64::min), |&(cost, _)| cost)
}
