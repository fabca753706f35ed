//! Tiny random problems with every feature.

use fastrand::Rng;

use crate::graph::{Edge, Graph, GraphBuilder, Guard, Node, Tick, UNGUARDED};
use crate::problem::{Dangers, Goal, Lattice, Problem, Walker};

/// Closes each guard at about a third of the ticks.
pub struct Blinking {
    settled: Tick,
    period: Tick,
    salt: u64,
}

impl Blinking {
    pub fn new(rng: &mut Rng) -> Self {
        Self { settled: rng.u32(0..5), period: rng.u32(1..4), salt: rng.u64(..) }
    }
}

impl Dangers for Blinking {
    fn allows(&self, guard: Guard, tick: Tick) -> bool {
        let phase = if tick < self.settled { tick } else { self.settled + (tick - self.settled) % self.period };
        Rng::with_seed(self.salt ^ u64::from(guard << 8 | phase)).u8(0..3) != 0
    }
}

fn one_in(rng: &mut Rng, count: u32) -> bool {
    rng.u32(0..count) == 0
}

fn graph(rng: &mut Rng, lattice: Lattice, cells: &[u32], is_plain: bool) -> Graph {
    let mut has = |count| !is_plain && one_in(rng, count);
    let [is_wide, has_states, has_guards, has_jumps, has_gaps, is_priced, is_fine, has_free_waits, has_free_steps] =
        [6, 4, 3, 4, 3, 2, 4, 5, 8].map(&mut has);
    let (states, width) = (1 + u32::from(has_states), lattice.width);
    let mut builder = GraphBuilder::new(1 + usize::from(is_wide));
    for (&cell, state) in cells.iter().flat_map(|cell| (0..states).map(move |state| (cell, state))) {
        let tail = (cell + if state == 0 { 1 } else { width }) % lattice.places() as u32;
        builder.node([cell, tail].into_iter().take(1 + usize::from(is_wide)));
        for (&other, index) in cells.iter().zip(0..) {
            let [across, down] = [(cell % width).abs_diff(other % width), (cell / width).abs_diff(other / width)];
            let is_near = across + down <= 1 || lattice.has_diagonals && across.max(down) == 1;
            let is_joined = if is_near { !(has_gaps && one_in(rng, 6)) } else { has_jumps && one_in(rng, 12) };
            for _ in 0..u32::from(is_joined) * (1 + u32::from(has_guards && one_in(rng, 5))) {
                let price = match () {
                    () if has_free_waits && other == cell || has_free_steps && rng.bool() => 0,
                    () if is_priced && is_fine => rng.u64(1 << 30..1 << 32),
                    () if is_priced => rng.u64(1..4),
                    () => 1,
                };
                let guard = if has_guards && one_in(rng, 4) { rng.u32(1..9) } else { UNGUARDED };
                builder.edge(Edge { to: index * states + rng.u32(0..states), price, guard });
            }
        }
    }
    builder.finish()
}

/// At most so many walkers, on a map whose sides are at most `side`.
pub fn problem<'a>(rng: &mut Rng, dangers: &'a Blinking, walkers: usize, side: u32) -> Problem<'a> {
    let is_plain = one_in(rng, 4);
    let (width, height, has_diagonals) = (rng.u32(2..=side), rng.u32(2..=side), !is_plain && one_in(rng, 4));
    let lattice = Lattice { width, height, floors: 1, wraps: [rng.bool(), false], has_diagonals };
    let cells = Vec::from_iter((0..width * height).filter(|&cell| cell == 0 || !one_in(rng, 6)));
    let graphs = Vec::from_iter((0..rng.usize(1..3)).map(|_| graph(rng, lattice, &cells, is_plain)));
    let mut problem = Problem {
        lattice,
        graphs,
        goals: Vec::new(),
        walkers: Vec::new(),
        leave: one_in(rng, 4),
        deadline: if one_in(rng, 5) { rng.u32(2..10) } else { Tick::MAX },
        dangers,
        settled: dangers.settled,
        period: dangers.period,
    };
    let mut covered = Vec::new();
    for _ in 0..walkers {
        let kind = rng.usize(0..problem.graphs.len());
        let graph = &problem.graphs[kind];
        let start = rng.u32(0..graph.nodes() as Node);
        let mut ends = Vec::from_iter((0..if one_in(rng, 3) { 3 } else { 1 }).map(|_| {
            (rng.u32(0..graph.nodes() as Node), if one_in(rng, 4) { rng.u32(0..=dangers.settled) } else { 0 })
        }));
        ends.sort_unstable();
        ends.dedup_by_key(|&mut (node, _)| node);
        let goal = Goal::new(graph, ends);
        if goal.distances.at(start) < crate::UNREACHABLE && graph.body(start).iter().all(|it| !covered.contains(it)) {
            covered.extend_from_slice(graph.body(start));
            problem.walkers.push(Walker { graph: kind, start, goal: problem.goals.len() });
            problem.goals.push(goal);
        }
    }
    problem
}
