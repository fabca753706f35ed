//! The tiles of an area, and how routes change their looks.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use waygrid::{Cell, ChangeKind, Expr, Snapshot, Tile};

use super::area::{Area, Layer};
use super::board::{MOST_LABELLED, Stack, SymbolLayer};
use super::layout::Scene;
use super::reading::{Reading, expressions, is_place, is_travel};
use super::track::Track;
use crate::text::words::brief_key;
use crate::text::{rules, shown_changes};

/// Expressions that read a cell's place are evaluated only if the cells times the changes are no more than this.
const MOST_EVALUATIONS: usize = 1 << 22;

/// From a tick on, an index of a list has a new value.
#[derive(Clone, Copy)]
pub struct Patch {
    pub tick: u64,
    pub index: u32,
    pub value: u32,
}

/// What one route does to the layer, in order of time.
#[derive(Default)]
pub struct Patches {
    /// To the kind of each cell.
    pub cells: Vec<Patch>,
    /// To the kind that each kind is shown as, so that a switch changes all its gates in one patch.
    pub kinds: Vec<Patch>,
}

pub struct TileLayer {
    pub kinds: Vec<Stack>,
    /// The kind of each cell at first.
    pub ids: Vec<u32>,
    /// By track. None for a still picture.
    pub patches: Vec<Patches>,
}

impl TileLayer {
    pub fn new(scene: &Scene<'_>, area: Area, moving: bool) -> Self {
        let (level, tracks) = (scene.level(), if moving { &scene.tracks[..] } else { &[] });
        let most_changes = tracks.iter().map(|track| shown_changes(&track.replay).count()).max().unwrap_or(0);
        let reads_places = area.size() <= MOST_LABELLED && area.size().saturating_mul(most_changes) <= MOST_EVALUATIONS;
        let mut builder = Builder {
            scene,
            area,
            reads_places,
            moving,
            kinds: Layer::default(),
            live: Vec::new(),
            known: FxHashMap::default(),
        };
        let (mut ids, mut seen) = (Vec::with_capacity(area.size()), FxHashMap::default());
        for (cell, tile) in area.cells().filter_map(|cell| Some((cell, level.tile(cell)?))) {
            // Equal tiles with rules mostly share an address, which is far quicker to hash than they are.
            let address = if tile.is_plain() && !tile.is_wall() { std::ptr::null() } else { std::ptr::from_ref(tile) };
            let key = (
                address,
                brief_key(tile.cost()),
                scene.extras.get(cell).map(std::ptr::from_ref),
                builder.place(cell, tile),
            );
            ids.push(*seen.entry(key).or_insert_with(|| builder.kind(cell, tile, &scene.start)));
        }
        let patches = tracks.iter().map(|track| builder.patches(track, &ids)).collect();
        Self { kinds: builder.kinds.kinds, ids, patches }
    }

    /// As a track has left it by a tick.
    pub fn at(&self, track: usize, tick: u64) -> SymbolLayer<'_> {
        let (mut ids, mut kinds) = (Cow::from(&self.ids), Vec::from_iter(0..self.kinds.len()));
        if let Some(patches) = self.patches.get(track) {
            let is_due = |patch: &&Patch| patch.tick <= tick;
            patches.cells.iter().take_while(is_due).for_each(|patch| ids.to_mut()[patch.index as usize] = patch.value);
            patches
                .kinds
                .iter()
                .take_while(is_due)
                .for_each(|patch| kinds[patch.index as usize] = patch.value as usize);
        }
        SymbolLayer { kinds: kinds.into_iter().map(|kind| self.kinds[kind].symbols.clone()).collect(), ids }
    }
}

/// A kind whose look depends on variables, plates or buttons.
struct Live {
    kind: u32,
    cell: Cell,
    tile: Tile,
}

struct Builder<'a> {
    scene: &'a Scene<'a>,
    area: Area,
    reads_places: bool,
    moving: bool,
    kinds: Layer<Stack>,
    live: Vec<Live>,
    /// The live kinds, by what they were made from: the tile, its first look, and the cell if that matters.
    known: FxHashMap<(Tile, Stack, Option<Cell>), u32>,
}

impl Builder<'_> {
    /// The cell, if the tile's look depends on which it is.
    fn place(&self, cell: Cell, tile: &Tile) -> Option<Cell> {
        (self.reads_places && !tile.is_plain() && expressions(tile).flat_map(Expr::names).any(is_place)).then_some(cell)
    }

    fn reading<'a>(&'a self, cell: Cell, state: &'a Snapshot<'a>) -> Reading<'a> {
        Reading { level: self.scene.level(), state, cell: self.reads_places.then_some(cell) }
    }

    /// The name of the cell's button, which stays as first drawn.
    fn button(&self, cell: Cell) -> Option<&str> {
        self.scene.level().tile(cell)?.button()
    }

    fn stack(&self, cell: Cell, tile: &Tile, state: &Snapshot<'_>) -> Stack {
        let (scene, reading) = (self.scene, self.reading(cell, state));
        // Plates and stairs stay as first drawn.
        let first = scene.level().tile(cell).unwrap_or(tile);
        let mut symbols = scene.tile_symbols.symbols(tile, first, self.area.size() <= MOST_LABELLED, reading);
        let mut note = rules::of_tile(scene.level(), tile, first, scene.narrator.problem, &|expr| reading.value(expr));
        if let Some(extras) = scene.extras.get(cell) {
            symbols.extend(extras.symbols.iter().filter(|it| self.moving || !scene.is_under_traffic(it)).cloned());
            note = [note.as_str(), &extras.note].join("\n").trim_end().to_owned();
        }
        Stack { symbols, note }
    }

    fn kind(&mut self, cell: Cell, tile: &Tile, state: &Snapshot<'_>) -> u32 {
        let stack = self.stack(cell, tile, state);
        let is_fixed = expressions(tile).flat_map(Expr::names).all(|name| is_place(name) || is_travel(name));
        if is_fixed && self.button(cell).is_none() {
            return self.kinds.intern(stack);
        }
        // Two kinds that look alike now may differ later, so each has a place of its own.
        *self.known.entry((tile.clone(), stack.clone(), self.place(cell, tile))).or_insert_with(|| {
            let kind = self.kinds.kinds.len() as u32;
            self.kinds.kinds.push(stack);
            self.live.push(Live { kind, cell, tile: tile.clone() });
            kind
        })
    }

    fn patches(&mut self, track: &Track, first_ids: &[u32]) -> Patches {
        let (all, mut patches) = (Vec::from_iter(shown_changes(&track.replay)), Patches::default());
        // A walker alone presses buttons with no change to tell of it.
        let steps = track.legs().filter(|_| self.scene.tile_symbols.has_buttons()).map(|leg| leg.tick);
        let ticks = BTreeSet::from_iter(all.iter().map(|change| change.tick).chain(steps));
        if ticks.is_empty() {
            return patches;
        }
        let (mut state, mut ids) = (track.replay.snapshot(self.scene.level(), 0), first_ids.to_vec());
        let mut cells_of_kind: FxHashMap<u32, usize> = FxHashMap::default();
        ids.iter().for_each(|&id| *cells_of_kind.entry(id).or_default() += 1);
        // For each live kind, the values that it was last drawn from, and what it is shown as.
        let mut drawn: FxHashMap<u32, (Vec<_>, u32)> = FxHashMap::default();
        let mut rest = &all[..];
        for tick in ticks {
            let same_tick = rest.split_off(..rest.partition_point(|change| change.tick <= tick)).unwrap_or_default();
            state.place_walker(track.walks.walkers[0].cell_at(tick));
            same_tick.iter().for_each(|change| state.apply(change));
            for change in same_tick {
                if let ChangeKind::Tile { cell, tile, .. } = &change.kind
                    && let Some(index) = self.area.index(*cell).filter(|_| self.area.stride == 1)
                {
                    let kind = self.kind(*cell, tile, &state);
                    *cells_of_kind.entry(kind).or_default() += 1;
                    *cells_of_kind.entry(std::mem::replace(&mut ids[index], kind)).or_default() -= 1;
                    patches.cells.push(Patch { tick, index: index as u32, value: kind });
                }
            }
            for Live { kind, cell, tile } in self.live.iter().filter(|live| cells_of_kind.get(&live.kind) > Some(&0)) {
                let reading = self.reading(*cell, &state);
                let pressed = self.button(*cell).map(|button| Some(vec![reading.is_pressed(button).into()]));
                let values: Vec<_> = expressions(tile).map(|expr| reading.values(expr)).chain(pressed).collect();
                let (last_values, shown) = drawn.entry(*kind).or_insert((Vec::new(), *kind));
                if *last_values == values {
                    continue;
                }
                let stack = self.stack(*cell, tile, &state);
                if self.kinds.kinds[*shown as usize] != stack {
                    *shown = self.kinds.intern(stack);
                    patches.kinds.push(Patch { tick, index: *kind, value: *shown });
                }
                *last_values = values;
            }
        }
        patches
    }
}
