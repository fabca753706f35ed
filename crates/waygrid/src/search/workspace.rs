//! What kernels keep from one query to the next.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::accelerators::{Components, bidirectional, blocks, buckets, flood, plain, sweep, wavefront};
use super::board::{Board, CostScale, Layout, Patch};
use super::cells::{Detail, Relaxation};
use super::heuristics::{Landmarks, Shortcuts};
use super::job::Tracer;
use super::planner::Selection;
use super::{astar, general, heuristics};
use crate::level::{Cell, Directions, Tile};
use crate::model::{Feature, Features, Model};

/// The most that preparing may take, leaving room in 100 MB for the map and for searching.
const PREPARED_BYTES: u64 = 80_000_000;

/// Kernels' tables for one level, shared by all threads. Each is built when first needed.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub(super) plain: plain::Tables,
    pub(super) timetable: OnceLock<wavefront::Timetable>,
    pub(super) landmarks: Option<Landmarks>,
    /// The cells edited since the landmarks were made, with the tiles that they had then.
    landmark_tiles: FxHashMap<Cell, Tile>,
    pub(super) components: OnceLock<Option<Components>>,
    door_components: OnceLock<Option<Components>>,
    board: OnceLock<Option<Board>>,
    units: OnceLock<Option<(Layout, CostScale)>>,
    shortcuts: OnceLock<Option<Shortcuts>>,
    relaxation: OnceLock<Option<Relaxation>>,
    cells_with_rules: OnceLock<u64>,
    costs_only: OnceLock<Option<Relaxation>>,
    pub selection: Selection,
}

impl Tables {
    pub(super) fn board(&self, model: &Model) -> Option<&Board> {
        self.board.get_or_init(|| self.scale(model).map(|(layout, units)| Board::of(model, layout, units))).as_ref()
    }

    /// The board's layout and units, which take no pass over the map.
    fn scale(&self, model: &Model) -> Option<(Layout, CostScale)> {
        *self.units.get_or_init(|| Some((Layout::of(model)?, CostScale::of(model))))
    }

    pub(super) fn units(&self, model: &Model) -> Option<CostScale> {
        self.scale(model).map(|(_, units)| units)
    }

    pub(super) fn shortcuts(&self, model: &Model) -> Option<&Shortcuts> {
        self.shortcuts
            .get_or_init(|| self.scale(model).and_then(|(layout, units)| Shortcuts::of(model, layout, units)))
            .as_ref()
    }

    pub(super) fn relaxation(&self, model: &Model) -> Option<&Relaxation> {
        self.relaxation.get_or_init(|| Relaxation::of(model, self.board(model)?, Detail::Slides)).as_ref()
    }

    /// The parts into which walls and doors cut the map, if it has doors.
    pub(super) fn door_components(&self, model: &Model) -> Option<&Components> {
        self.door_components
            .get_or_init(|| model.has(Feature::Doors).then(|| Components::of(model, true)).flatten())
            .as_ref()
    }

    /// How many cells have more to them than a cost, a link or a hazard, and are no wall or pit.
    pub(super) fn cells_with_rules(&self, model: &Model) -> u64 {
        *self.cells_with_rules.get_or_init(|| {
            let ruled = model
                .grid()
                .used()
                .filter(|&(id, _)| model.rules.terrain(id).kind > 1 && !model.rules.kind_of_tile(id).deadly);
            ruled.map(|(id, _)| u64::from(model.grid().count(id))).sum()
        })
    }

    pub(super) fn costs_only(&self, model: &Model) -> Option<&Relaxation> {
        self.costs_only.get_or_init(|| Relaxation::of(model, self.board(model)?, Detail::Costs)).as_ref()
    }

    /// Builds what pays off only over many queries.
    pub fn prepare(&mut self, model: &Model) {
        let bytes = PREPARED_BYTES.min(model.level.limits().memory) as usize;
        if !self.plain.prepare(model, bytes) && self.landmarks.is_none() {
            self.components.get_or_init(|| Components::of(model, false));
            self.landmark_tiles.clear();
            self.landmarks = (|| {
                Landmarks::of(model, self.board(model)?, [self.relaxation(model)?, self.costs_only(model)?], bytes)
            })();
        }
    }

    /// Tables for a copy of the solver: what was prepared, and nothing that is built on first use.
    pub fn prepared_copy(&self) -> Self {
        let (landmarks, landmark_tiles) = (self.landmarks.clone(), self.landmark_tiles.clone());
        Self { plain: self.plain.clone(), landmarks, landmark_tiles, ..Self::default() }
    }

    /// Keeps what was prepared, which no danger is a part of. Dangers do change which cells the bounds take for ice.
    /// `cells` are those whose dangers may have changed; it is `None` if any may have.
    pub fn dangers_edited(&mut self, model: &Model, cells: Option<&[Cell]>) {
        let board = self.board.get_mut().and_then(Option::as_mut);
        if !board.zip(cells).is_some_and(|(board, cells)| board.dangers_edited(model, cells)) {
            (self.board, self.units) = Default::default();
        }
        (self.shortcuts, self.relaxation, self.costs_only, self.timetable) = Default::default();
        let landmarks = self.landmarks.take();
        self.landmarks = landmarks.filter(|it| !model.has_any(Features::HOPS) && Some(it.units) == self.units(model));
    }

    /// Mends or drops whatever an edit of `cell`, which was `old`, has outdated.
    pub fn edited(&mut self, model: &Model, cell: Cell, old: Tile) {
        self.plain.edited(model, cell);
        if !self.board.get_mut().and_then(Option::as_mut).is_some_and(|board| board.edited(model, cell)) {
            (self.board, self.units) = Default::default();
        }
        (self.shortcuts, self.relaxation, self.costs_only, self.cells_with_rules, self.door_components) =
            Default::default();
        if model.dangers_edited {
            self.timetable.take();
        } else if let Some(timetable) = self.timetable.get_mut() {
            timetable.edited(model.grid(), cell);
        }
        let is_wall = model.kind_at(cell).wall;
        if !is_wall {
            self.components.take();
        }
        if self.landmarks.is_none() {
            return;
        }
        // The bounds hold while no cell is cheaper or less fenced than it was for them, unless a throw has a new place
        // to stop.
        let (then, now) = (self.landmark_tiles.entry(cell).or_insert(old).clone(), model.grid().tile_copy(cell));
        let keeps_fences = then.fences().iter().all(|side| now.fences().contains(side));
        let [then, now] = [then, now].map(|tile| tile.with_fences(Directions::NONE));
        let is_dearer = then.is_plain() && now.is_plain() && !then.is_wall() && now.cost() >= then.cost();
        if !(is_wall || now == then || is_dearer)
            || !keeps_fences
            || model.has(Feature::Throws)
            || model.has(Feature::Links)
            || self.landmarks.as_ref().is_some_and(|it| Some(it.units) != self.units(model))
        {
            self.landmarks = None;
        }
    }
}

/// One thread's working memory. It belongs to one solver, and every kernel leaves its part fit for reuse, even on an error.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(super) astar: OnDemand<astar::Memory>,
    pub general: OnDemand<general::Memory>,
    pub(super) heuristics: OnDemand<heuristics::Memory>,
    pub(super) tracer: OnDemand<Tracer>,
    pub(super) patch: OnDemand<Patch>,
    pub(super) plain: OnDemand<plain::Memory>,
    pub(super) pocket: Vec<Cell>,
    pub(super) blocks: blocks::Memory,
    pub(super) bidirectional: bidirectional::Memory,
    pub(super) intervals: OnDemand<flood::intervals::Memory>,
    pub(super) buckets: OnDemand<buckets::Memory>,
    pub(super) closing: OnDemand<flood::closing::Memory>,
    pub(super) throws: OnDemand<flood::throws::Memory>,
    pub(super) sweep: OnDemand<sweep::Memory>,
    pub(super) tiles: OnDemand<plain::shapes::Memory>,
    pub(super) wavefront: OnDemand<wavefront::Memory>,
}

/// Memory that is made when a kernel first asks for it, as a solver for one small query needs little of it.
#[derive(Debug, Default)]
pub(crate) struct OnDemand<T>(Option<Box<T>>);

impl<T: Default> OnDemand<T> {
    #[inline]
    pub fn get(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }

    pub fn if_made(&mut self, change: impl FnOnce(&mut T)) {
        self.0.as_deref_mut().map(change);
    }
}

impl Scratch {
    /// As [`Tables::dangers_edited`].
    pub fn dangers_edited(&mut self, model: &Model, tables: &Tables, cells: Option<&[Cell]>) {
        match cells.filter(|cells| !cells.is_empty()) {
            Some(cells) => cells.iter().for_each(|&cell| self.edited(model, tables, cell)),
            None => *self = Self { plain: std::mem::take(&mut self.plain), ..Self::default() },
        }
    }

    /// Mends or drops whatever an edit of `cell` has outdated.
    pub fn edited(&mut self, model: &Model, tables: &Tables, cell: Cell) {
        let board = tables.board.get().and_then(Option::as_ref);
        let layout = board.map(|board| board.layout);
        self.bidirectional
            .edited(layout.map(|layout| move || model.topology.covering(cell).map(move |at| layout.position(at))));
        self.intervals.if_made(|memory| memory.edited(cell, model.dangers_edited));
        self.astar.if_made(astar::Memory::edited);
        self.patch.if_made(|patch| patch.edited(model, board, cell));
        self.plain.if_made(|memory| memory.edited(model, cell));
        self.closing.if_made(|memory| memory.edited(cell, model.dangers_edited));
        self.throws.if_made(|memory| memory.edited(cell));
    }
}
