//! The tables of all a problem's goals.

use crate::graph::{Graph, Node, Tick};
use crate::problem::{Goal, Lattice};
use crate::sweeps::{LANES, PRICE_LIMIT, Sweeps};
use crate::threads::side_by_side;

/// Fewer goals than this do not repay setting up the sweeps.
const FEW_GOALS: usize = 24;

type Ends = Vec<(Node, Tick)>;

/// Goals in the order given, each as the number of its graph and its ends. A batch takes some milliseconds at most.
pub fn goals_in_batches(
    lattice: Lattice,
    graphs: &[Graph],
    goals: Vec<(usize, Ends)>,
    threads: usize,
) -> impl Iterator<Item = Vec<Goal>> {
    let (mut goals, mut workers) = (goals.into_iter().peekable(), (usize::MAX, Vec::new()));
    std::iter::from_fn(move || {
        let (number, left) = (goals.peek()?.0, goals.len());
        let graph = &graphs[number];
        // Starting a thread takes as long as a table of some thousands of nodes.
        let share = LANES * ((1 << 15) / graph.nodes() + 1);
        if workers.0 != number {
            let fits = left >= FEW_GOALS && graph.backward.most < PRICE_LIMIT.into();
            let sweeps = fits.then(|| Sweeps::new(graph, lattice.width, |price| price as u16));
            workers = (number, vec![sweeps; threads.clamp(1, left.div_ceil(share))]);
        }
        let mut next = || goals.next_if(|&(graph, _)| graph == number).map(|(_, ends)| ends);
        let shares =
            workers.1.iter_mut().map(|sweeps| (sweeps, Vec::from_iter(std::iter::from_fn(&mut next).take(share))));
        let done = side_by_side(shares.collect(), |(sweeps, share)| match sweeps {
            Some(sweeps) => swept(sweeps, share),
            None => share.into_iter().map(|ends| Goal::new(graph, ends)).collect(),
        });
        Some(done.into_iter().flatten().collect())
    })
}

fn swept(sweeps: &mut Sweeps, mut goals: Vec<Ends>) -> Vec<Goal> {
    goals.iter_mut().for_each(|ends| ends.sort_unstable());
    let nodes = Vec::from_iter(goals.iter().map(|ends| Vec::from_iter(ends.iter().map(|&(node, _)| node))));
    let nodes = Vec::from_iter(nodes.iter().map(Vec::as_slice));
    let tables = nodes.chunks(LANES).flat_map(|batch| sweeps.tables(batch));
    goals.into_iter().zip(tables).map(|(ends, distances)| Goal { ends, distances }).collect()
}
