//! The parts into which walls and pits cut a map with any other rules, for an instant "no route".

use super::board::Board;
use super::components::Components;
use super::gait::{Point, Style};
use crate::compile::Compiled;
use crate::level::{Cell, Steps};
use crate::search::Job;

/// Stays true when a cell becomes a wall. Any other edit outdates it.
#[derive(Debug)]
pub(crate) struct Islands {
    board: Board,
    components: Components,
}

impl Islands {
    /// `None` if a leap, a portal or a throw over a pit could take the walker from one part to another.
    pub fn of(map: &Compiled) -> Option<Self> {
        let (facts, moves) = (&map.facts, map.level.moves());
        let slips = match moves.steps {
            _ if facts.portals || facts.throws() && facts.pits => return None,
            Steps::Four => map.rules.conveys_askew(),
            Steps::Eight => moves.corners == 2 || facts.pits,
            _ => return None,
        };
        let board = Board::of(map, if slips { Style::Eight { corners: 2 } } else { Style::Four });
        Some(Self { components: Components::of(&board), board })
    }

    /// Whether it shows that no start is joined to any cell where the route may end.
    pub fn cut_off(&self, job: &Job) -> bool {
        const MOST_PAIRS: usize = 64;
        let (starts, targets) = (job.task.starts, job.task.targets);
        let may_join = |ends: [Cell; 2]| {
            let ends = ends.map(Point::of);
            !ends.iter().any(|&end| self.board.is_shut(end)) && self.components.may_join(&self.board, ends)
        };
        job.task.within == 0
            && (1..=MOST_PAIRS).contains(&(starts.len().saturating_mul(targets.len())))
            && !starts.iter().any(|&start| targets.iter().any(|&target| may_join([start, target])))
    }
}
