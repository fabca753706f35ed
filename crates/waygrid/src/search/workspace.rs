//! What kernels keep from one query to the next.

use std::sync::OnceLock;

use super::job::Tracer;
use super::landmarks::Landmarks;
use super::{buckets, flood, general, plain, sweep, wavefront, weighted};
use crate::compile::Compiled;
use crate::level::Cell;

/// Kernels' tables for one level, shared by all threads. Each is built when first needed.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub plain: plain::Tables,
    pub board: OnceLock<buckets::Board>,
    pub forecast: OnceLock<wavefront::Forecast>,
    pub landmarks: Option<Landmarks>,
    pub islands: OnceLock<Option<plain::Islands>>,
}

impl Tables {
    /// Builds what pays off only over many queries.
    pub fn prepare(&mut self, map: &Compiled) {
        if !self.plain.prepare(map) && self.landmarks.is_none() {
            self.landmarks = Landmarks::of(map);
            self.islands.get_or_init(|| plain::Islands::of(map));
        }
    }

    /// Mends or drops whatever an edit of `cell` has outdated.
    pub fn edited(&mut self, map: &Compiled, cell: Cell) {
        self.plain.edited(map, cell);
        if let Some(board) = self.board.get_mut() {
            board.edited(map.grid(), cell);
        }
        if map.dangers_edited {
            self.forecast.take();
        } else if let Some(forecast) = self.forecast.get_mut() {
            forecast.edited(map.grid(), cell);
        }
        if !map.grid().tile(cell).is_wall() {
            self.islands.take();
        }
        // A new wall only raises costs, so the bounds hold, unless it gives a throw a new place to stop.
        if !map.grid().tile(cell).is_wall() || map.facts.throws() {
            self.landmarks = None;
        }
    }
}

/// One thread's working memory. It belongs to one solver, and every kernel leaves its part fit for reuse, even on an error.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub plain: plain::Memory,
    pub tracer: Tracer,
    pub closing: flood::closing::Memory,
    pub throws: flood::throws::Memory,
    pub errands: flood::errands::Memory,
    pub intervals: flood::intervals::Memory,
    pub sweep: sweep::Memory,
    pub buckets: buckets::Memory,
    pub weighted: weighted::Memory,
    pub wavefront: wavefront::Memory,
    pub general: general::Memory,
}

impl Scratch {
    /// Mends or drops whatever an edit of `cell` has outdated.
    pub fn edited(&mut self, map: &Compiled, cell: Cell) {
        self.closing.edited(cell, map.dangers_edited);
        self.intervals.edited(cell, map.dangers_edited);
        self.throws.edited(cell);
        self.buckets.edited(map.grid(), cell);
    }
}
