//! Which nodes the player can get to, and which edges it can take, at some tick.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::analysis::graph::{NodeId, StateGraph};
use crate::error::Result;
use crate::model::{Feature, Features};
use crate::search::Meter;

/// With these, an action may touch cells on which nobody comes to rest.
pub(super) const PASSING: Features = Features::HOPS.with(&[Feature::LongSteps]);

/// A set of numbers that grows as needed.
#[derive(Default)]
pub(super) struct Marks {
    words: Vec<u64>,
    len: usize,
}

impl Marks {
    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.words.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// Whether it is new.
    #[inline]
    fn insert(&mut self, number: usize) -> bool {
        let is_new = !self.contains(number);
        if is_new {
            self.words.resize(self.words.len().max(number / 64 + 1), 0);
            self.words[number / 64] |= 1 << (number % 64);
            self.len += 1;
        }
        is_new
    }
}

#[derive(Default)]
pub(super) struct Reach {
    pub nodes: Marks,
    /// Only where actions [pass cells](PASSING): the nodes on which play goes on, and the edges that are survived.
    pub played_on: Marks,
    pub edges: Marks,
    /// If every tick was looked at: the last, before it is folded, at which the player arrives anywhere.
    pub last_tick: Option<u64>,
}

impl Reach {
    /// Goes through the pairs of a node and a tick, new nodes first. Unless `every_tick`, it stops once all of the graph
    /// is marked, which is long before the dangers repeat if they only delay the player.
    pub fn search(graph: &mut StateGraph, every_tick: bool, meter: &mut Meter) -> Result<Self> {
        let (job, calendar, mut reach) = (graph.job, graph.calendar, Self::default());
        let (passes_cells, goal_is_timed) = (job.has_any(PASSING), job.task.by.is_some() || job.task.safe);
        // By tick, a bit for each of 64 nodes.
        let mut seen = FxHashMap::<(u64, NodeId), u64>::default();
        let (mut fresh, mut again, mut last_tick) = (VecDeque::new(), VecDeque::new(), job.task.tick);
        let (mut final_goals, mut next_check) = (0, 0);
        for start in graph.starts()? {
            reach.nodes.insert(start as usize);
            fresh.push_back((start, calendar.fold(job.task.tick)));
        }
        loop {
            let is_all_marked = reach.nodes.len == graph.index.len()
                && (!passes_cells
                    || (reach.edges.len, reach.played_on.len + final_goals) == (graph.edges.len(), reach.nodes.len));
            let is_fresh = !fresh.is_empty();
            if is_all_marked && !is_fresh && !every_tick {
                return Ok(reach);
            }
            let Some((node, tick)) = fresh.pop_front().or_else(|| again.pop_front()) else {
                return Ok(Self { last_tick: Some(last_tick), ..reach });
            };
            if graph.is_goal(node, tick) {
                // Play may go on from here at another tick, so what lies beyond is still to be marked.
                if goal_is_timed {
                    graph.expand(node)?;
                }
                final_goals += usize::from(is_fresh && !goal_is_timed);
                continue;
            }
            meter.expand(1)?;
            if passes_cells {
                reach.played_on.insert(node as usize);
            }
            for number in graph.expand(node)? {
                let edge = graph.edges.get(number);
                let action = graph.action(edge.action);
                if !graph.survives(action, tick) {
                    continue;
                }
                if passes_cells {
                    reach.edges.insert(number);
                }
                last_tick = last_tick.max(tick + action.ticks);
                let later = calendar.fold(tick + action.ticks);
                let is_new_pair = calendar.end() > 1 && {
                    let (word, bit) = (seen.entry((later, edge.to / 64)).or_default(), 1 << (edge.to % 64));
                    std::mem::replace(word, *word | bit) & bit == 0
                };
                if reach.nodes.insert(edge.to as usize) {
                    fresh.push_back((edge.to, later));
                } else if is_new_pair {
                    again.push_back((edge.to, later));
                }
            }
            if seen.len() >= next_check {
                next_check = seen.len() + 256;
                graph.check_size(4 * seen.len(), 25 * seen.capacity() + 16 * again.capacity())?;
            }
        }
    }
}
