//! A query's [overlay](crate::Overlay) as the stepper reads it.

use super::level_model::Model;
use super::schedule::Schedule;
use crate::error::Result;
use crate::level::Cell;
use crate::overlay::{Overlay, Surcharges};

#[derive(Debug, Default)]
pub(crate) struct Overlaid {
    pub surcharges: Option<Surcharges>,
    /// The level's dangers together with the other units.
    pub traffic: Option<Schedule>,
}

impl Overlaid {
    /// For a walker that is on one of some starts at a tick.
    #[inline]
    pub fn of(model: &Model, overlay: &Overlay, starts: &[Cell], tick: u64) -> Result<Self> {
        if overlay.is_empty() {
            return Ok(Self::default());
        }
        let (surcharges, units) =
            (overlay.surcharges(&model.level, starts)?, overlay.reservations(&model.level, tick)?);
        Ok(Self {
            surcharges,
            traffic: units.map(|units| model.schedule().map(|it| it.with_units(units))).transpose()?,
        })
    }
}
