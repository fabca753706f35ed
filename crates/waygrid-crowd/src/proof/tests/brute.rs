//! Dijkstra's algorithm over all the walkers at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::graph::{Cost, Node, Tick};
use crate::problem::Problem;

/// A walker's node, and whether its path has ended.
type State = (Node, bool);

fn collide(problem: &Problem, steps: [(usize, State, State); 2]) -> bool {
    let [one, other] = steps.map(|(walker, _, to)| problem.graph(walker).body(to.0));
    let [[a, b], way] = steps.map(|(walker, from, to)| [from.0, to.0].map(|it| problem.graph(walker).place(it)));
    let crosses = problem.lattice.crossing(a, b).is_some_and(|[c, d]| way == [c, d] || way == [d, c]);
    let is_gone = problem.leave && steps.iter().any(|(_, _, to)| to.1);
    !is_gone && (one.iter().any(|place| other.contains(place)) || way == [b, a] || crosses)
}

/// The least cost of a plan for some of the walkers.
pub fn optimum(problem: &Problem, walkers: &[usize]) -> Option<Cost> {
    let starts = Vec::from_iter(walkers.iter().map(|&it| (problem.walkers[it].start, false)));
    let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, 0, starts))]), FxHashSet::default());
    while let Some(Reverse((cost, tick, states))) = open.pop() {
        if states.iter().all(|state| state.1) {
            return Some(cost);
        }
        if tick > problem.deadline || !closed.insert((tick, states.clone())) {
            continue;
        }
        let mut nexts = vec![(cost, Vec::<State>::new())];
        for (&walker, &from @ (node, has_ended)) in walkers.iter().zip(&states) {
            let edges = problem.graph(walker).edges(node).filter(|&edge| !has_ended && problem.allows(edge, tick));
            let end = (has_ended || problem.may_end(walker, node, tick)).then_some((0, (node, true)));
            let steps = Vec::from_iter(edges.map(|edge| (edge.price, (edge.to, false))).chain(end));
            for (cost, moved) in std::mem::take(&mut nexts) {
                for &(price, to) in &steps {
                    let hits = |it: usize| collide(problem, [(walker, from, to), (walkers[it], states[it], moved[it])]);
                    if !(0..moved.len()).any(hits) {
                        nexts.push((cost + price, [&moved[..], &[to]].concat()));
                    }
                }
            }
        }
        let repeats = problem.deadline == Tick::MAX && tick + 1 == problem.settled + problem.period;
        let tick = if repeats { problem.settled } else { tick + 1 };
        let fresh = nexts.into_iter().map(|(cost, states)| (cost, (tick, states))).filter(|it| !closed.contains(&it.1));
        open.extend(fresh.map(|(cost, (tick, states))| Reverse((cost, tick, states))));
    }
    None
}
