//! The question of how best to go on from the middle of a route.

use super::replay::Replay;
use super::snapshot::{ChangeKind, Snapshot};
use crate::level::{Goal, Level, Piece, Rules, Tile};
use crate::query::Query;

/// A character that no level file can define.
const UNUSED: char = '\n';

impl Replay {
    /// The query that plans on from the end of an action, with the level to put it to if that is not `level` itself.
    /// `None` if no level can say where things stand. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn resumed(&self, level: &Level, query: &Query, index: usize) -> Option<(Option<Level>, Query)> {
        let action = self.action(index)?;
        let (at, walker) = (self.moments[index + 1].cell, action.walker());
        let has_lost_heading = walker.heading.is_none() && level.moves().facing.is_some();
        let query = query.clone().with_tick(action.tick()).with_walker(walker);
        let query = if level.team().is_some() { Query { starts: Vec::new(), ..query } } else { query.with_start(at) };
        let changes = self.changes[..self.moments[index + 1].changes as usize].iter();
        let changed = Vec::from_iter(changes.flat_map(|change| match change.kind {
            ChangeKind::Tile { cell, .. } => vec![cell],
            ChangeKind::Crate { from, to, .. } => vec![from, to],
            _ => Vec::new(),
        }));
        let now = self.snapshot(level, index + 1);
        // A query enters its start, which the walker has done already.
        let mut body = level.parts().shape().square(at, level.moves().size);
        let enters_again = body.any(|cell| now.tile(cell).is_some_and(acts_on_entry));
        let has_company = level.team().is_some() || !level.chasers().is_empty();
        if changed.is_empty() && !has_company && !enters_again && !has_lost_heading && !level.moves().pay_start {
            return Some((None, query));
        }
        let mut draft = level.clone().into_draft();
        draft.chasers.iter_mut().zip(now.chasers()).for_each(|(chaser, &cell)| chaser.at = cell);
        match &mut draft.team {
            Some(team) => team.walkers = moved_walkers(level, &now)?,
            None => draft.starts = vec![at],
        }
        for cell in changed {
            let (first, tile) = (level.tile(cell)?, now.tile(cell)?.clone());
            // Fire spreads over the map as first drawn.
            if first.is_wall() != tile.is_wall() && !level.fires().is_empty() {
                return None;
            }
            let tile = tile.with_crate(now.has_crate(cell)).with_stairs(first.is_stairs()).with_fences(first.fences());
            let tile = tile.changed(|rules| {
                let Rules { hazard, plate, takes, button, .. } = first.rules().clone();
                (rules.hazard, rules.plate, rules.takes, rules.button) = (hazard, plate, takes, button);
                rules.crate_kind = now.crate_kind(cell).map(String::from);
            });
            draft.grid.set(cell, tile);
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
        draft.goal = Goal::default();
        let (level, query) = (Level::from_draft(draft, level.limits()).ok()?, query.with_goal(goal));
        query.bare_open_task(&level).is_ok().then_some((Some(level), query))
    }
}

fn acts_on_entry(tile: &Tile) -> bool {
    tile.script().is_some() || tile.deadly_expr().is_some()
}

/// A team's walkers, starting where they now are. `None` if starting there would not be the same as standing there, or
/// if they have something that a query can only give to all alike.
fn moved_walkers(level: &Level, now: &Snapshot) -> Option<Vec<Piece>> {
    let moves = level.moves();
    if moves.turn != 0.0 || !moves.reverse || moves.min_run.or(moves.max_run).is_some() || moves.color_change != 0.0 {
        return None;
    }
    // Another walker may have undone what the tile did.
    let is_inert = |tile: &Tile| {
        !acts_on_entry(tile) && !tile.is_deadly() && tile.key().or(tile.drop()).or(tile.refills()).is_none()
    };
    let pieces = level.team()?.walkers.iter().zip(now.walkers()).enumerate();
    let moved = pieces.map(|(walker, (piece, own))| {
        let mut moved = piece.clone();
        moved.at = if piece.at.len() == 1 { vec![own?] } else { level.body(walker, own?).collect() };
        moved.at.iter().all(|&cell| now.tile(cell).is_some_and(is_inert)).then_some(moved)
    });
    moved.collect()
}
