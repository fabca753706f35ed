//! A query's [overlay](crate::Overlay) as the stepper reads it.

use rustc_hash::FxHashMap;

use super::level_model::Model;
use super::schedule::Schedule;
use crate::error::Result;
use crate::game::Overlay;
use crate::query::Task;

/// What a query adds to the costs of cells.
#[derive(Debug)]
pub(crate) struct Surcharges {
    /// By cell index. Infinity is a wall.
    cells: FxHashMap<u32, f64>,
    /// Whether some step's price is not whole because of them.
    pub has_fractions: bool,
}

impl Surcharges {
    #[inline]
    pub fn at(&self, cell: usize) -> f64 {
        self.cells.get(&(cell as u32)).copied().unwrap_or(0.0)
    }

    #[inline(never)]
    pub fn bars(&self, cell: usize) -> bool {
        self.at(cell) == f64::INFINITY
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, f64)> {
        self.cells.iter().map(|(&cell, &extra)| (cell as usize, extra))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Overlaid {
    surcharges: Option<Surcharges>,
    /// The level's dangers and the other units.
    traffic: Option<Schedule>,
}

impl Overlaid {
    pub fn of(model: &Model, overlay: &Overlay, task: &Task) -> Result<Self> {
        if overlay.is_empty() {
            return Ok(Self::default());
        }
        let listed = overlay.surcharges(&model.level, task.starts)?;
        let mut cells = FxHashMap::with_capacity_and_hasher(listed.len(), Default::default());
        for (cell, extra) in listed {
            *cells.entry(model.grid().index(cell) as u32).or_insert(0.0) += extra;
        }
        let is_fractional = |extra: &f64| extra.fract() != 0.0 || (extra * model.factor(1)).fract() != 0.0;
        let has_fractions = cells.values().filter(|extra| extra.is_finite()).any(is_fractional);
        let visits = overlay.visits(&model.level, task.tick)?;
        Ok(Self {
            surcharges: (!cells.is_empty()).then_some(Surcharges { cells, has_fractions }),
            traffic: (!visits.is_empty()).then(|| Schedule::with_units(model, &visits)).transpose()?,
        })
    }

    pub fn added_to<'a>(&'a self, task: Task<'a>) -> Task<'a> {
        Task { surcharges: self.surcharges.as_ref(), traffic: self.traffic.as_ref(), ..task }
    }
}
