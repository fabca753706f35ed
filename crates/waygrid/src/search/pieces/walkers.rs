//! Each walker's tables.

use super::packing::{Field, Packing};
use super::track::{Lines, Station, Track};
use super::traffic::{Lanes, Traffic};
use crate::level::Cell;
use crate::model::Model;

pub(super) struct Walker {
    pub field: Field,
    /// An index into the tracks.
    pub track: usize,
    /// Whether the heuristic reads its place.
    pub is_guide: bool,
    /// By place, whether it leaves the board there. Empty if it never does.
    pub leaves: Vec<bool>,
}

pub(super) struct Walkers {
    pub all: Vec<Walker>,
    pub tracks: Vec<Track>,
    /// By track.
    pub lanes: Vec<Lanes>,
    pub traffic: Traffic,
}

/// The place where a step onto a rank ends, given the farthest rank that is free.
#[inline(always)]
pub(super) fn rest(stations: &[Station], entered: u32, end: u32) -> u32 {
    stations[stations[entered as usize].rest.min(end) as usize].place
}

impl Walkers {
    /// `bar` says whether they bar each other.
    pub fn new(
        model: &Model,
        lines: &Lines,
        packing: &Packing,
        all: Vec<Walker>,
        tracks: Vec<Track>,
        bar: bool,
    ) -> Self {
        let lanes = Vec::from_iter(tracks.iter().map(|track| Lanes::of(model, lines, track, bar)));
        let traffic = Traffic::new(lines, packing, all.len(), |walker| &lanes[all[walker].track]);
        Self { all, tracks, lanes, traffic }
    }

    #[inline(always)]
    pub fn track(&self, walker: usize) -> &Track {
        &self.tracks[self.all[walker].track]
    }

    #[inline(always)]
    pub fn lanes(&self, walker: usize) -> &Lanes {
        &self.lanes[self.all[walker].track]
    }

    /// A walker's own cell in a key, unless it has left.
    #[inline(always)]
    pub fn cell(&self, walker: usize, key: u64) -> Option<Cell> {
        self.track(walker).cells.get(self.all[walker].field.get(key)).copied()
    }

    /// Makes the traffic that of a key.
    #[inline(always)]
    pub fn show(&mut self, key: u64, packing: &Packing) {
        self.traffic.show(key, packing, |walker| &self.lanes[self.all[walker].track]);
    }
}
