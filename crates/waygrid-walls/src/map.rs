//! A map with its tables, and the choice of a search.

use std::sync::OnceLock;

use crate::bitmap::Bitmap;
use crate::components::Components;
use crate::hubs::{self, Hubs};
use crate::jumps::{self, OpenList, nearby};
use crate::lengths::{Lengths, Point, STEPS, Style};
use crate::trip::{Found, Log, Stopped, Trip};
use crate::{band, tiles};

/// Numbers that choose between ways to the same cost. Any values are safe.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// A goal this close is first looked for within twice the distance, which scans no long lines.
    pub near: u32,
    /// A map is cluttered if it has a bend, where a scan east or south stops on an open cell, for every so many cells.
    pub cells_per_bend: u64,
    /// Components are found once a search has taken this percentage of the time that finding them does.
    pub components_percent: u64,
    /// The same for a search that has run out of cells, as such a query tends to be asked again.
    pub exhausted_percent: u64,
    /// The most blocks of sixteen cells in a band.
    pub band_blocks: usize,
    /// How often each of them may be worked on, on average.
    pub band_passes: usize,
    /// From this many joined cells on, hub labels are built only if trial searches are slow.
    pub trial_cells: usize,
    /// The work for each cell, in about nanoseconds, after which building hub labels is given up.
    pub hub_work_per_cell: u64,
}

/// A way to search a [`WallMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Jump point search, or A* if the goal is near. It always finds out.
    Jumps,
    /// A flood of bits where all steps cost the same, and otherwise sweeps of a band.
    Clutter,
    /// The labels that [`WallMap::prepare`] has built.
    Hubs,
}

/// One thread's working memory for one map.
#[derive(Debug, Default)]
pub struct Memory {
    open: OpenList,
    trail: Vec<Point>,
    nearby: nearby::Memory,
    jumps: jumps::Memory,
    hubs: hubs::Memory,
    tiles: tiles::Memory,
    band: band::Memory,
}

impl Memory {
    /// The route that was just found as straight runs, some empty: a step, how often it is made, and its price.
    #[inline]
    pub fn runs(&self, lengths: Lengths) -> impl Iterator<Item = ((i32, i32), u32, f64)> {
        let runs = self.trail.windows(2).rev().flat_map(move |link| lengths.runs(link[1], link[0]));
        runs.map(move |(way, steps)| (STEPS[way], steps as u32, lengths.prices[way % 2]))
    }

    /// How many runs there are.
    pub fn run_count(&self) -> usize {
        2 * self.trail.len().saturating_sub(1)
    }
}

/// A bit for each cell, and the tables that searches have needed so far.
#[derive(Clone, Debug)]
pub struct WallMap {
    bitmap: Bitmap,
    components: OnceLock<Components>,
    hubs: Option<Hubs>,
}

impl WallMap {
    /// The map of a square walker with the side `body`, which stands on its north-west cell.
    ///
    /// `shut(first, count)` gives a bit for each of up to 64 cells of a row, which are numbered row by row.
    pub fn new(size: [u32; 2], style: Style, body: u32, shut: impl Fn(usize, usize) -> u64) -> Self {
        Self { bitmap: Bitmap::new(size, style, body, shut), components: OnceLock::new(), hubs: None }
    }

    /// Becomes another map of the same size, which the same [`Memory`] can serve.
    pub fn replace(&mut self, mut other: Self) {
        other.bitmap.version = self.bitmap.version + 1;
        *self = other;
    }

    /// Opens or shuts a cell for the walker.
    pub fn set(&mut self, at: Point, is_shut: bool) {
        if self.bitmap.is_shut(at) != is_shut {
            self.bitmap.flip(at);
            self.hubs = None;
            if !is_shut {
                self.components.take();
            }
        }
    }

    /// The steps that it was made for.
    pub fn style(&self) -> Style {
        self.bitmap.style
    }

    /// Finds the components now, which [`component`](Self::component) would do when first asked.
    pub fn find_components(&mut self) {
        self.components = Components::of(&self.bitmap).into();
    }

    /// A number that cells share if they are joined; `None` for a shut cell. Shutting a cell splits no component.
    pub fn component(&self, at: Point) -> Option<u32> {
        let components = || self.components.get_or_init(|| Components::of(&self.bitmap));
        (!self.bitmap.is_shut(at)).then(|| components().of_cell(&self.bitmap, at))
    }

    /// Whether it has too many walls for long jumps.
    #[inline]
    pub fn is_cluttered(&self, tuning: &Tuning) -> bool {
        self.bitmap.bends().saturating_mul(tuning.cells_per_bend) > self.bitmap.area()
    }

    /// Whether it has hub labels for these lengths.
    #[inline]
    pub fn is_prepared(&self, lengths: Lengths) -> bool {
        self.hubs.as_ref().is_some_and(|hubs| hubs.lengths == lengths)
    }

    /// Finds the components, and builds hub labels if they would pay and fit in `bytes`.
    pub fn prepare(&mut self, lengths: Lengths, bytes: usize, tuning: &Tuning) {
        if !self.is_prepared(lengths) {
            let components = Components::of(&self.bitmap);
            self.hubs = Hubs::of(&self.bitmap, &components, lengths, bytes, tuning);
            self.components = components.into();
        }
    }

    /// Looks for a shortest route between two cells of the map, and leaves it in [`Memory::runs`].
    ///
    /// `goes_on` is told how many more states have been expanded, now and then and at the end.
    pub fn search(
        &self,
        method: Method,
        lengths: Lengths,
        [start, goal]: [Point; 2],
        tuning: &Tuning,
        memory: &mut Memory,
        goes_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Found, Stopped> {
        let trip = &Trip { lengths, bitmap: &self.bitmap, components: &self.components, tuning, start, goal };
        let (open, log) = (&mut memory.open, &mut Log::new(&mut memory.trail, goes_on));
        let found = match (method, &self.hubs) {
            _ if trip.is_hopeless() => Found::NoRoute,
            _ if trip.is_direct(start) => {
                log.trail.extend([goal, start]);
                Found::Route
            }
            (Method::Jumps, _) => match nearby::search(trip, &mut memory.nearby, open, log)? {
                Found::Unknown => jumps::search(trip, &mut memory.jumps, open, log)?,
                found => found,
            },
            (Method::Clutter, _) if lengths.counts_steps() => tiles::search(trip, &mut memory.tiles, log)?,
            (Method::Clutter, _) => band::search(trip, &mut memory.band, log)?,
            (Method::Hubs, Some(hubs)) if hubs.lengths == lengths => hubs.search(trip, &mut memory.hubs, log)?,
            (Method::Hubs, _) => Found::Unknown,
        };
        log.report().map(|()| found)
    }
}
