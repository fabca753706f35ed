//! Solving a level whose tiles change as if they did not, where no cheapest route gains by entering a cell twice.
//!
//! Suppose that the board is all that a walker can change, that time does not matter, and that it rests on every cell
//! that changes. Take any route, and go back from its end by the step that first entered each cell. That gives a route
//! which enters no cell twice, and so meets each tile as it was drawn. Each of its steps was made in the first route,
//! into the same tile, though perhaps out of a changed one. So it is allowed, and no dearer, if leaving a changed tile is
//! never easier than leaving the one before. The same holds from any board that a walker can make.
//!
//! Such a route is also one of the level without `becomes`. In turn, a route there that enters no changing cell twice is
//! one here, unless a new wall bars a diagonal step beside it. So the two levels have the same costs.

use rustc_hash::FxHashSet;

use crate::level::{Level, Tile};
use crate::model::{Feature::*, Features, Model};
use crate::query::Query;
use crate::route::Route;
use crate::solver::Solver;

/// No portal and no far end of one can change, so hops through them only ever skip cells that stay as they are.
const RULES: Features =
    Features::MEMORYLESS.without(Features::TIME.with(&[Throws, Plates])).with(&[Becomes, Needs, Doors, Conditions]);
/// These read what the walker carries, which stays the same unless a tile gives or takes a key.
const GATES: Features = Features::of(&[Doors, Conditions, GoalKeys, GoalCondition]);

impl Solver {
    /// A solver for the level without `becomes`, if that has the same costs for a query. `None` also for a bad query.
    #[inline]
    pub(crate) fn unchanging_for(&self, query: &Query) -> Option<&Self> {
        if cfg!(waygrid_lite) || !self.model.has(Becomes) || query.overlay.unit_count() > 0 {
            return None;
        }
        let features = self.model.features | Features::of_task(&query.sourceless_task(self.level()).ok()?);
        self.unchanging().filter(|_| only_the_board_changes(features))
    }

    /// The same for queries that add no rule of their own.
    pub(crate) fn unchanging(&self) -> Option<&Self> {
        let make = || {
            let mut draft = changes_are_moot(&self.model).then(|| self.level().clone().into_draft())?;
            draft.grid.map_palette(|_, tile| without_becomes(tile));
            let mut solver = Self::new(Level::from_draft(draft, self.level().limits()).ok()?);
            solver.tables.selection = self.tables.selection;
            Some(Box::new(solver))
        };
        if cfg!(waygrid_lite) { None } else { self.unchanging.get_or_init(make).as_deref() }
    }
}

pub(crate) fn without_becomes(tile: Tile) -> Tile {
    if tile.becomes().is_some() { tile.changed(|rules| rules.becomes = None) } else { tile }
}

fn only_the_board_changes(features: Features) -> bool {
    features.is_within(RULES | GATES) && !(features.has_any(GATES) && features.has_any(Features::of(&[Keys, Drops])))
}

/// Whether some tile changes, and the argument above holds for the level.
pub(crate) fn changes_are_moot(model: &Model) -> bool {
    let (rules, minds_corners) = (&model.rules, model.has(Diagonals) && model.level.moves().corners < 2);
    let is_moot = |terrain| {
        let kind = rules.kind(terrain);
        let Some(number) = kind.becomes.and_then(|character| rules.replacement(character)) else { return true };
        match rules.kind(rules.replacements[number as usize]) {
            next if next.wall => !minds_corners,
            next => next.deadly || next.exits & !kind.exits == 0 && next.height == kind.height,
        }
    };
    // Under `average` a step pays for the tile that it leaves, so all ways out must pay the same share.
    model.has(Becomes)
        && only_the_board_changes(model.features)
        && !(model.averages() && model.has_any(Features::of(&[Diagonals, Links])))
        && model.terrains().all(is_moot)
}

/// Whether a route enters no changing cell twice. Free steps and slack can put a loop into one.
pub(crate) fn meets_no_change(model: &Model, route: &Route) -> bool {
    let mut seen = FxHashSet::default();
    route.cells().all(|cell| model.kind_at(cell).becomes.is_none() || seen.insert(cell))
}
