//! Small whole prices, and a walker with few states.
//!
//! Exact when time does not matter, nothing throws the walker, steps are four-way with small whole prices, and keys,
//! colour, charges, cooldowns, heading and run combine in at most 64 ways. It is A* over cell and mode, with a bit for
//! each pair and a ring of buckets for a queue. Settling a mode also settles those that it outdoes.

mod board;
mod bytes;
mod cells;
mod entry;
mod machine;
mod masks;
mod search;

pub(crate) use board::Board;
pub(crate) use search::{Memory, solve};

use super::job::Job;
use crate::level::Steps;

/// The count of modes and the size of prices show only as the machine is built; the kernel declines then.
pub(crate) fn is_exact(job: &Job) -> bool {
    let (facts, moves) = (&job.map.facts, job.map.level.moves());
    job.is_timeless()
        && moves.steps == Steps::Four
        && !facts.hops()
        && !(facts.cooldowns && moves.wait.is_some())
        && job.map.grid().palette().len() <= Board::MOST_TILES
        && job.map.rules.kinds.iter().all(|kind| kind.height == 0.0)
}
