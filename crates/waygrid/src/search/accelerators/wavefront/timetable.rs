//! A level's dangers, arranged to be read tick by tick.
//!
//! Many dangers of one period become a loop of bitmaps. The rest are followed one by one.

use rustc_hash::FxHashMap;

use super::bits::{self, BitLayout};
use super::cycle::Cycle;
use super::frames::Frames;
use crate::level::{Cell, Grid, Hazard, Patrol, Tile};
use crate::model::{Closings, Dynamics, Model, NEVER, cycle_length, has_closings, is_permanent};
use crate::search::accelerators::plain::cell_bits;
use crate::tuning::{BITMAP_WORDS, WORDS_PER_DANGER};

#[derive(Debug)]
pub(crate) struct Timetable {
    pub(super) layout: BitLayout,
    /// The cells that are neither wall nor pit.
    pub(super) floor: Vec<u64>,
    /// The cells that read or change the inventory of a walker that enters them.
    pub(super) ruled: Vec<u64>,
    pub(super) cycles: Vec<Cycle>,
    /// In order of tick: when each bit turns hot for good.
    pub(super) closings: Vec<(u64, usize)>,
    /// Hazards that end and are on no cycle.
    pub(super) hazards: Vec<Hazard>,
    /// Indices of the patrols that are on no cycle, and of those among them that may not be passed.
    pub(super) patrols: Vec<usize>,
    pub(super) blockers: Vec<usize>,
    /// From this tick on, all is periodic.
    pub(super) settled: u64,
}

impl Timetable {
    pub fn of(model: &Model) -> Self {
        let (level, grid, layout) = (&model.level, model.grid(), BitLayout::of(model.grid()));
        let tile_hazards = grid.cells_where(|tile| tile.hazard().is_some()).into_iter();
        let tile_hazards = tile_hazards.filter_map(|cell| Some(Hazard::new(cell, grid.tile(cell).hazard()?)));
        let mut hazards: Vec<Hazard> =
            level.hazards().chain(tile_hazards).filter(|hazard| !is_permanent(hazard.window)).collect();
        let mut closings = Vec::new();
        if model.timing.dynamics != Dynamics::Static && has_closings(level) {
            let closing = Closings::of(model, false);
            closings.extend(
                (0..grid.area())
                    .filter(|&cell| closing.at(cell) != NEVER)
                    .map(|cell| (closing.at(cell), layout.bit(grid.cell(cell)))),
            );
            closings.sort_unstable();
        }

        let (mut cycles, settled) = blank_cycles(layout, &hazards, level.patrols());
        let cycle_of = |cycles: &[Cycle], period| cycles.iter().position(|cycle| Some(cycle.hot.period) == period);
        hazards.retain(|&hazard| {
            cycle_of(&cycles, hazard.window.every)
                .map(|cycle| cycles[cycle].hot.draw_hazard(grid, layout, hazard))
                .is_none()
        });
        let (all, mut patrols, mut drawn) = (level.patrols(), Vec::new(), vec![Vec::new(); cycles.len()]);
        for (index, patrol) in all.iter().enumerate() {
            match cycle_of(&cycles, cycle_length(patrol)) {
                Some(cycle) => drawn[cycle].push(patrol),
                None => patrols.push(index),
            }
        }
        cycles.iter_mut().zip(drawn).for_each(|(cycle, patrols)| cycle.draw_patrols(layout, patrols.into_iter()));
        let blockers = patrols.iter().copied().filter(|&index| !all[index].swap).collect();
        let settled = closings.last().map_or(settled, |&(tick, _)| tick.max(settled));
        let [floor, ruled] = [is_floor, is_ruled].map(|test| cells_where(grid, layout, test));
        Self { layout, floor, ruled, cycles, closings, hazards, patrols, blockers, settled }
    }

    /// Sets of the cells from which a drawn patrol bars a step that goes this way and arrives at `tick`.
    #[inline]
    pub(super) fn barred(&self, way: usize, tick: u64) -> impl Iterator<Item = &[u64]> {
        self.cycles.iter().filter_map(move |cycle| Some(cycle.barred.get(way)?.frame(tick)))
    }

    /// Catches up with an edit that changed no danger.
    pub fn edited(&mut self, grid: &Grid, cell: Cell) {
        let (tile, bit) = (grid.tile(cell), self.layout.bit(cell));
        for (set, is_in) in [(&mut self.floor, is_floor(tile)), (&mut self.ruled, is_ruled(tile))] {
            if is_in { bits::set(set, bit) } else { bits::clear(set, bit) }
        }
    }
}

/// A cycle for each period that enough dangers share, and the tick by which every danger's first round is over.
fn blank_cycles(layout: BitLayout, hazards: &[Hazard], patrols: &[Patrol]) -> (Vec<Cycle>, u64) {
    #[derive(Default)]
    struct Group {
        dangers: usize,
        frames: u64,
        has_blockers: bool,
    }
    let hazards = hazards.iter().map(|hazard| (hazard.window.every, hazard.window.until.unwrap_or(0), false));
    let patrols = patrols.iter().map(|patrol| {
        let round = cycle_length(patrol).unwrap_or(patrol.trail.len() as u64 + 1);
        // Only from its second round on does a patrol come to its first cell from another.
        (cycle_length(patrol), patrol.from + round + u64::from(!patrol.swap), !patrol.swap)
    });
    let (mut groups, mut settled) = (FxHashMap::<u64, Group>::default(), 0);
    for (period, over, blocks) in hazards.chain(patrols) {
        settled = settled.max(over);
        if let Some(period) = period {
            let group = groups.entry(period).or_default();
            group.dangers += 1;
            group.frames = group.frames.max(over).max(period);
            group.has_blockers |= blocks;
        }
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_unstable_by_key(|(period, group)| (std::cmp::Reverse(group.dangers), *period));
    let (mut cycles, mut room, frame_words) = (Vec::new(), BITMAP_WORDS.get() as usize, Frames::frame_words(layout));
    for (period, Group { dangers, frames, has_blockers }) in groups {
        let words = frames.saturating_mul((frame_words * Cycle::layers(has_blockers)) as u64);
        if !WORDS_PER_DANGER.is_exceeded_per(frame_words as u64, dangers as u64)
            && BITMAP_WORDS.compared(words <= room as u64)
        {
            room -= words as usize;
            cycles.push(Cycle::blank(layout, frames, period, has_blockers));
        }
    }
    (cycles, settled)
}

fn is_floor(tile: &Tile) -> bool {
    !tile.is_wall() && !tile.is_deadly()
}

fn is_ruled(tile: &Tile) -> bool {
    tile.key().or(tile.drop()).or(tile.door()).is_some() || tile.condition().is_some() || tile.script().is_some()
}

fn cells_where(grid: &Grid, layout: BitLayout, test: fn(&Tile) -> bool) -> Vec<u64> {
    let (mut set, bits, width) = (vec![0; layout.words()], cell_bits(grid, test), grid.width() as usize);
    for (y, row) in set.chunks_exact_mut(layout.row_words).skip(1).take(layout.rows).enumerate() {
        (0..width).step_by(64).for_each(|x| row[x / 64] = bits(y * width + x, (width - x).min(64)));
    }
    set
}
