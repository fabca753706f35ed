//! Problems for tests and benchmarks, and a check of plans.

use rustc_hash::FxHashMap;

use crate::graph::{Cost, Edge, GraphBuilder, Node, Tick, UNGUARDED};
use crate::problem::{Lattice, NoDangers, Path, Problem, Walker};
use crate::survey::goals_in_batches;

/// Four-way walkers between the cells of some rows in which `.` is open. Every step and wait costs 1, but a
/// step onto a digit, which is open too and costs that much. No step from an arrow goes against it.
pub fn on_map(rows: &[&str], trips: &[[(u32, u32); 2]]) -> Problem<'static> {
    let (width, height) = (rows[0].len() as u32, rows.len() as u32);
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let price = |(x, y): (u32, u32)| match rows[y as usize].as_bytes()[x as usize] {
        b'.' | b'>' | b'<' | b'^' | b'v' => Some(1),
        other => char::from(other).to_digit(10).map(Cost::from),
    };
    let open = Vec::from_iter(cells.filter(|&cell| price(cell).is_some()));
    let nodes = FxHashMap::<_, Node>::from_iter(open.iter().copied().zip(0..));
    let mut graph = GraphBuilder::new(1);
    for &(x, y) in &open {
        graph.node([y * width + x]);
        for next in [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y)] {
            let against = match rows[y as usize].as_bytes()[x as usize] {
                b'>' => next.0 < x,
                b'<' => next.0 > x,
                b'v' => next.1 < y,
                b'^' => next.1 > y,
                _ => false,
            };
            if let Some(&to) = nodes.get(&next).filter(|_| !against) {
                graph.edge(Edge { to, price: price(next).filter(|_| next != (x, y)).unwrap_or(1), guard: UNGUARDED });
            }
        }
    }
    let (graphs, lattice) =
        (vec![graph.finish()], Lattice { width, height, floors: 1, wraps: [false; 2], has_diagonals: false });
    let ends = trips.iter().map(|[_, to]| (0, vec![(nodes[to], 0)])).collect();
    Problem {
        lattice,
        goals: goals_in_batches(lattice, &graphs, ends, 1).flatten().collect(),
        walkers: trips
            .iter()
            .enumerate()
            .map(|(goal, [from, _])| Walker { graph: 0, start: nodes[from], goal })
            .collect(),
        graphs,
        leave: false,
        deadline: Tick::MAX,
        dangers: &NoDangers,
        settled: 0,
        period: 1,
    }
}

/// The cost of a plan, or what is wrong with it.
pub fn check(problem: &Problem, paths: &[Path]) -> Result<Cost, String> {
    let mut cost = 0;
    for (index, walker) in problem.walkers.iter().enumerate() {
        let path = &paths[index];
        if path[0] != walker.start || !problem.may_end(index, path[path.len() - 1], path.len() as Tick - 1) {
            return Err(format!("walker {index} starts or ends wrongly"));
        }
        cost += problem.cost_of(index, path).ok_or(format!("walker {index} takes an edge that is not there"))?;
    }
    for tick in 0..paths.iter().map(Vec::len).max().unwrap_or(0) {
        let (mut covered, mut moves) = (FxHashMap::default(), FxHashMap::default());
        for (walker, path) in paths.iter().enumerate().filter(|(_, path)| !problem.leave || tick < path.len()) {
            let (graph, node) = (problem.graph(walker), |tick: usize| path[tick.min(path.len() - 1)]);
            let [from, to] = [tick.saturating_sub(1), tick].map(|tick| graph.place(node(tick)));
            let crossing = problem.lattice.crossing(from, to).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
            let met = crossing.chain([[to, from]]).find_map(|way| moves.get(&way).copied());
            if let Some(other) = graph.body(node(tick)).iter().find_map(|&it| covered.insert(it, walker)).or(met) {
                return Err(format!("walkers {other} and {walker} collide at tick {tick}"));
            }
            moves.insert([from, to], walker);
        }
    }
    Ok(cost)
}
