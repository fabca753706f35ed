//! The level with its rules lifted until only the cell matters, read backwards.
//!
//! The walker there holds every key, has every ability, turns for free and meets no danger. A cell that can change is as
//! cheap and as open as it can ever be. It slides on ice as in the true level, stopping where something might stop it;
//! any other hop it may take or refuse.

use crate::groups::{group, group_starts};
use crate::level::Cell;
use crate::model::{Choice, Feature, Features, Heading, Hop, Kind, Model, Terrain, WAIT};
use crate::search::board::{Board, SLIDES_AHEAD, SLOW, WALL};

/// What a class is to the relaxed walker.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub is_shut: bool,
    pub is_ice: bool,
    /// A slide may stop short of it, or always does.
    pub may_stop: bool,
    pub stops: bool,
}

/// A hop or link that ends on `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    /// [`WAIT`] for a hop.
    pub choice: Choice,
    pub to: u32,
    pub from: u32,
    pub price: f64,
}

/// How much of the level is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Walls, fences, pits, tile costs and links. It leaves out hops, and so is no bound on a route that has one.
    Costs,
    /// One-way rules and hops too, ice being a hop like any other.
    Hops,
    Slides,
}

#[derive(Debug)]
pub(crate) struct Relaxation {
    pub traits: Box<[Traits; 256]>,
    /// By the class entered and the class left, a bit for each step that may go between them. Empty if all may.
    pub(super) passable: Vec<u32>,
    /// In order of `to`.
    jumps: Vec<Jump>,
    /// For each position, where its part of `jumps` begins. Empty if there is none.
    first_jumps: Vec<u32>,
    /// Whether only walls, fences, tile costs and links matter.
    pub is_simple: bool,
}

impl Relaxation {
    /// `None` if the hops are too many to list.
    pub fn of(model: &Model, board: &Board, detail: Detail) -> Option<Self> {
        let (rules, steps) = (&model.rules, &model.topology.steps);
        // A set of steps must fit a word.
        if steps.len() > 30 && model.has_any(Features::HOPS.with(&[Feature::Heights])) {
            return None;
        }
        let (slides, mut traits) =
            (detail == Detail::Slides && !model.has(Feature::DiagonalConveyors), Box::new([Traits::default(); 256]));
        let slides = slides
            && !(model.has(Feature::Leaps)
                && rules.kinds.iter().any(|it| matches!(it.hop, Hop::Throw { toward: Some(_), .. })));
        for (traits, class) in traits.iter_mut().zip(&board.classes) {
            let kind = rules.kind(class.terrain);
            *traits = Traits {
                is_shut: kind.wall || kind.deadly,
                // A waypoint must be a cell that the walker may rest on.
                is_ice: slides
                    && class.slide == SLIDES_AHEAD
                    && kind.key.is_none()
                    && kind.programs.is_none()
                    && !kind.deadly,
                may_stop: kind.wall || kind.needs.is_some() || kind.is_gate() || model.has(Feature::Crates),
                stops: kind.wall || kind.needs.is_some(),
            };
        }
        traits[usize::from(SLOW)] = Traits { may_stop: true, ..Traits::default() };
        let mut passable = Vec::new();
        if model.has_any(Features::of(&[Feature::OneWay, Feature::Heights]))
            && !model.has(Feature::Crates)
            && detail != Detail::Costs
        {
            for (entered, left) in
                (0..board.classes.len().pow(2)).map(|nth| (nth / board.classes.len(), nth % board.classes.len()))
            {
                let kind = |class: usize| rules.kind(board.classes[class].terrain);
                let is_open = |heading| {
                    entered.min(left) <= usize::from(SLOW) || model.connects(kind(left), kind(entered), heading)
                };
                passable.push((0..).zip(steps).map(|(nth, &heading)| u32::from(is_open(heading)) << nth).sum());
            }
        }
        let has_hops = detail != Detail::Costs && model.has_any(Features::HOPS);
        let mut relaxation = Self {
            is_simple: passable.is_empty() && !has_hops,
            traits,
            passable,
            jumps: Vec::new(),
            first_jumps: Vec::new(),
        };
        if has_hops || model.has(Feature::Links) {
            relaxation.list_jumps(model, board, has_hops)?;
        }
        Some(relaxation)
    }

    fn list_jumps(&mut self, model: &Model, board: &Board, has_hops: bool) -> Option<()> {
        let (grid, layout) = (model.grid(), board.layout);
        let add = |jumps: &mut Vec<Jump>, from: Cell, to: Cell, price: f64, choice: Choice| {
            jumps.push(Jump { choice, to: layout.position(to), from: layout.position(from), price });
        };
        for (choice, link) in (WAIT + 1..).zip(&model.topology.links) {
            let price = if link.has_tile_cost { link.cost.min(least_cost(model, link.to)) } else { link.cost };
            add(&mut self.jumps, grid.cell(link.from as usize), link.to, price, choice);
        }
        let mut headings = model.topology.steps.clone();
        headings.extend(
            model
                .rules
                .kinds
                .iter()
                .filter_map(|it| if let Hop::Throw { toward, .. } = it.hop { toward } else { None }),
        );
        headings.sort_unstable();
        headings.dedup();
        let hops = |class: usize| {
            class == usize::from(SLOW) || model.rules.kind(board.classes[class].terrain).hop != Hop::None
        };
        let listed: [bool; 256] =
            std::array::from_fn(|class| class < board.classes.len() && hops(class) && !self.traits[class].is_ice);
        let scanned = if has_hops { &board.cells[..] } else { &[] };
        let mut work = 0;
        for from in (0..).zip(scanned).filter(|&(_, &class)| listed[usize::from(class)]).map(|(at, _)| layout.cell(at))
        {
            let mut land = |to: Cell| {
                add(
                    &mut self.jumps,
                    from,
                    to,
                    if model.has(Feature::TimedHops) { least_cost(model, to) } else { 0.0 },
                    WAIT,
                )
            };
            for kind in possible_tiles(model, from).map(|terrain| model.rules.kind(terrain)) {
                model.far_end(from, kind.hop).into_iter().for_each(&mut land);
                if let Hop::Throw { toward, .. } = &kind.hop {
                    let ways = toward.as_ref().map_or(&headings[..], std::slice::from_ref);
                    ways.iter().for_each(|&heading| work += landings(model, from, kind, heading, &mut land));
                }
            }
            if work > 64 * layout.len + 4096 {
                return None;
            }
        }
        self.jumps.sort_unstable_by_key(|jump| (jump.to, jump.from, jump.choice));
        self.first_jumps = group_starts(self.jumps.iter().map(|jump| jump.to), layout.len);
        Some(())
    }

    /// The jumps that end on a position.
    #[inline(always)]
    pub fn jumps_to(&self, position: u32) -> &[Jump] {
        &self.jumps[group(&self.first_jumps, position)]
    }

    /// A bit for each step that may go from one class to another, corners aside.
    #[inline(always)]
    pub(super) fn ways(&self, board: &Board, left: u8, entered: u8) -> u32 {
        let place = usize::from(entered) * board.classes.len() + usize::from(left);
        if left == WALL { 0 } else { self.passable.get(place).copied().unwrap_or(u32::MAX) }
    }
}

/// The tile that a cell has at first, and each but a wall that it may have later.
pub(super) fn possible_tiles(model: &Model, cell: Cell) -> impl Iterator<Item = Terrain> {
    let (rules, first) = (&model.rules, model.terrain(cell));
    let changes = rules.kind(first).becomes.is_some() || rules.kind(first).deadly && model.has(Feature::Crates);
    let later = rules.replacements.iter().copied().take(if changes { usize::MAX } else { 0 });
    std::iter::once(first).chain(later.filter(|&terrain| !rules.kind(terrain).wall))
}

pub(super) fn least_cost(model: &Model, cell: Cell) -> f64 {
    possible_tiles(model, cell).map(|terrain| terrain.cost).fold(f64::MAX, f64::min)
}

/// Calls `land` with each cell where a throw may stop, and returns how many cells that took.
fn landings(model: &Model, from: Cell, kind: &Kind, heading: Heading, land: &mut impl FnMut(Cell)) -> usize {
    let Hop::Throw { length, .. } = kind.hop else { return 0 };
    let has_formula = kind.program(|it| &it.spring).is_some();
    let (is_loose, mut work) = (has_formula || model.has_any(Features::CHANGES.with(&[Feature::WideWalker])), 1);
    if is_loose {
        // It may stop anywhere before a wall.
        let (mut at, most) = (from, if has_formula { u32::MAX } else { length.max(1) });
        while let Some(next) =
            model.topology.neighbour(at, heading).filter(|&it| work <= most as usize && !model.kind_at(it).wall)
        {
            land(next);
            (at, work) = (next, if next == from { break } else { work + 1 });
        }
        return work;
    }
    let end = model.throw(from, heading, length.max(1), |at| {
        let (next, terrain) = model.passage(at, heading, &model.first_board())?;
        work += 1;
        if model.rules.kind(terrain).is_gate() {
            land(at);
        }
        model.rules.kind(terrain).needs.is_none().then_some(next)
    });
    end.into_iter().for_each(land);
    work
}
