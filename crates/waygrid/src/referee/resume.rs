//! The question of how best to go on from the middle of a route.

use super::replay::Replay;
use super::snapshot::ChangeKind;
use crate::level::{Goal, Level, Tile};
use crate::query::Query;

/// A character that no level file can define.
const UNUSED: char = '\n';

impl Replay {
    /// The query that plans on from the end of an action, with the level to put it to if that is not `level` itself.
    /// `None` if no level can say where things stand. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn resumed(&self, level: &Level, query: &Query, index: usize) -> Option<(Option<Level>, Query)> {
        let action = self.action(index)?;
        let (at, walker) = (action.to(), action.walker());
        let has_lost_heading = walker.heading.is_none() && level.moves().facing.is_some();
        let query = query.clone().with_start(at).with_tick(action.tick()).with_walker(walker);
        let changes = self.changes[..self.moments[index + 1].changes as usize].iter();
        let changed = Vec::from_iter(changes.flat_map(|change| match change.kind {
            ChangeKind::Tile { cell, .. } => vec![cell],
            ChangeKind::Crate { from, to, .. } => vec![from, to],
            _ => Vec::new(),
        }));
        let now = self.snapshot(level, index + 1);
        // A query enters its start, which the walker has done already.
        let acts_on_entry = |tile: &Tile| tile.script().is_some() || tile.deadly_expr().is_some();
        let mut body = level.parts().shape().square(at, level.moves().size);
        let enters_again = body.any(|cell| now.tile(cell).is_some_and(acts_on_entry));
        if changed.is_empty() && !enters_again && !has_lost_heading && !level.moves().pay_start {
            return Some((None, query));
        }
        let mut draft = level.clone().into_draft();
        for cell in changed {
            let (first, tile) = (level.tile(cell)?, now.tile(cell)?.clone());
            // Fire spreads over the map as first drawn.
            if first.is_wall() != tile.is_wall() && !level.fires().is_empty() {
                return None;
            }
            let tile = tile.with_crate(now.has_crate(cell)).with_stairs(first.is_stairs()).with_fences(first.fences());
            let plate = first.plate().map(String::from);
            draft.grid.set(cell, tile.changed(|rules| (rules.hazard, rules.plate) = (first.hazard(), plate)));
        }
        if enters_again {
            let tile = draft.grid.tile(at).clone();
            let entered = tile.clone().changed(|rules| {
                (rules.script, rules.deadly_expr, rules.becomes) = (None, None, rules.becomes.or(Some(UNUSED)));
            });
            draft.legend.insert(UNUSED, tile);
            draft.grid.set(at, entered);
        }
        draft.moves.facing = draft.moves.facing.filter(|_| !has_lost_heading);
        // The start has been paid for.
        draft.moves.pay_start = false;
        // The walker may hold a key that the goal asks for and that no tile gives any more.
        let goal = query.goal.as_ref().unwrap_or(level.goal()).clone();
        (draft.starts, draft.goal) = (vec![at], Goal::default());
        let (level, query) = (Level::from_draft(draft, level.limits()).ok()?, query.with_goal(goal));
        query.bare_open_task(&level).is_ok().then_some((Some(level), query))
    }
}
