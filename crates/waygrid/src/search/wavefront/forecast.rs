//! A level's dangers, arranged to be read tick by tick.
//!
//! Many dangers of one period become a loop of bitmaps. The rest are followed one by one.

use rustc_hash::FxHashMap;

use super::bits::{self, BitLayout};
use super::film::{Film, Streams};
use crate::compile::{Compiled, Doom, NEVER, Tempo, cycle_length, has_doom, is_permanent};
use crate::level::{Cell, Grid, Hazard};

/// The most words of bitmaps for one level.
const MOST_WORDS: usize = 1 << 23;

#[derive(Debug)]
pub(crate) struct Forecast {
    pub(super) layout: BitLayout,
    /// The cells that are neither wall nor pit.
    pub(super) floor: Vec<u64>,
    pub(super) films: Vec<Film>,
    /// In order of tick: when each bit turns hot for good.
    pub(super) dooms: Vec<(u64, usize)>,
    /// Hazards that end and are in no film.
    pub(super) hazards: Vec<Hazard>,
    /// Indices of the patrols that are in no film, and of those that may not be passed.
    pub(super) patrols: Vec<usize>,
    pub(super) blockers: Vec<usize>,
    /// From this tick on, all is periodic.
    pub(super) settled: u64,
}

impl Forecast {
    pub fn of(map: &Compiled) -> Self {
        let (level, grid, layout) = (&map.level, map.grid(), BitLayout::of(map.grid()));
        let tile_hazards = grid.cells_where(|tile| tile.hazard().is_some()).into_iter();
        let tile_hazards = tile_hazards.filter_map(|cell| Some(Hazard::new(cell, grid.tile(cell).hazard()?)));
        let mut hazards: Vec<Hazard> =
            level.hazards().chain(tile_hazards).filter(|hazard| !is_permanent(hazard.window)).collect();
        let mut dooms = Vec::new();
        if map.timing.tempo != Tempo::Still && has_doom(level) {
            let doom = Doom::of(level);
            dooms.extend(
                (0..grid.area())
                    .filter(|&cell| doom.at(cell) != NEVER)
                    .map(|cell| (doom.at(cell), layout.bit(grid.cell(cell)))),
            );
            dooms.sort_unstable();
        }

        // Each danger's period, and the tick by which its first round is over.
        let hazard_rounds = hazards.iter().map(|hazard| (hazard.window.every, hazard.window.until.unwrap_or(0)));
        let patrol_rounds = level.patrols().iter().map(|patrol| {
            (cycle_length(patrol), patrol.from + cycle_length(patrol).unwrap_or(patrol.trail.len() as u64 + 1))
        });
        let mut settled = dooms.last().map_or(0, |&(tick, _)| tick);
        let mut groups: FxHashMap<u64, (usize, u64)> = FxHashMap::default();
        for (period, over) in hazard_rounds.chain(patrol_rounds) {
            settled = settled.max(over);
            if let Some(period) = period {
                let (count, frames) = groups.entry(period).or_insert((0, period));
                (*count, *frames) = (*count + 1, over.max(*frames));
            }
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_unstable_by_key(|&(period, (count, _))| (std::cmp::Reverse(count), period));
        let frame_words = Film::frame_words(layout);
        let (mut films, mut room) = (Vec::new(), MOST_WORDS);
        for (period, (count, frames)) in groups {
            let words = (frames as usize).saturating_mul(frame_words);
            if count * 8 > frame_words && words <= room {
                room -= words;
                films.push(Film::blank(layout, frames, period));
            }
        }

        let film_of = |films: &[Film], period: Option<u64>| films.iter().position(|film| Some(film.period) == period);
        hazards.retain(|&hazard| {
            film_of(&films, hazard.window.every).map(|film| films[film].draw_hazard(grid, layout, hazard)).is_none()
        });
        let all = level.patrols();
        let (mut patrols, mut streams) = (Vec::new(), Vec::from_iter(films.iter().map(|_| Streams::default())));
        for (index, patrol) in all.iter().enumerate() {
            match film_of(&films, cycle_length(patrol)) {
                Some(film) => films[film].draw_patrol(layout, patrol, &mut streams[film]),
                None => patrols.push(index),
            }
        }
        films.iter_mut().zip(streams).for_each(|(film, streams)| film.draw_streams(layout, streams));
        let blockers = (0..all.len()).filter(|&index| !all[index].swap).collect();
        Self { layout, floor: floor(map, layout), films, dooms, hazards, patrols, blockers, settled }
    }

    /// Catches up with an edit that changed no danger.
    pub fn edited(&mut self, grid: &Grid, cell: Cell) {
        let tile = grid.tile(cell);
        (if tile.is_wall() || tile.is_deadly() { bits::clear } else { bits::set })(
            &mut self.floor,
            self.layout.bit(cell),
        );
    }
}

fn floor(map: &Compiled, layout: BitLayout) -> Vec<u64> {
    let grid = map.grid();
    let is_floor: Vec<u8> = grid.palette().iter().map(|tile| u8::from(!tile.is_wall() && !tile.is_deadly())).collect();
    let (mut floor, mut row) = (vec![0; layout.words()], vec![0u8; layout.row_words * 64]);
    for (y, words) in floor.chunks_exact_mut(layout.row_words).skip(1).take(layout.rows).enumerate() {
        let width = grid.width() as usize;
        grid.ids().look_up(y * width, &mut row[..width], &is_floor);
        for (word, bytes) in words.iter_mut().zip(row.as_chunks::<8>().0.chunks_exact(8)) {
            let gathered = bytes.iter().map(|&eight| crate::swar::low_bits(u64::from_le_bytes(eight)));
            *word = gathered.rev().fold(0, |word, byte| word << 8 | byte);
        }
    }
    floor
}
