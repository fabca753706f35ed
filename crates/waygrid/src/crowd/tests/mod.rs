//! Random crowds under any rules, held against the referee.

mod judging;
mod plans;
mod running;

use crate::testing::{Case, Dice};

/// It depends only on the case, so that shrinking sees the same failure again.
fn dice(case: &Case) -> Dice<'static> {
    Dice::seeded(case.level.cells().map(|(cell, tile)| u64::from(cell.x + 7 * u32::from(tile.is_wall()))).sum())
}
