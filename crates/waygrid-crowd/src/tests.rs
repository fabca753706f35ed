use fastrand::Rng;

use crate::improve::{Reservations, Sipp};
use crate::sweeps::Sweeps;
use crate::testing::{check, on_map};
use crate::{
    Answer, Cost, Distances, Edge, Effort, Goal, GraphBuilder, Mover, NoDangers, Node, Path, Problem, Traffic, Trail,
    UNGUARDED, Urgency, plan,
};

fn map(width: usize, height: usize, mut character: impl FnMut(usize, usize) -> char) -> Vec<String> {
    (0..height).map(|y| (0..width).map(|x| character(x, y)).collect()).collect()
}

/// Shelves between two halls. `aisle` gives the character of each aisle along them.
fn warehouse(aisle: impl Fn(usize) -> char) -> Vec<String> {
    map(45, 16, |x, y| match (9..36).contains(&x) && x % 7 != 1 {
        true if y % 3 == 0 => aisle(y / 3),
        true => '#',
        false => '.',
    })
}

fn crowd(rows: &[String], count: usize, seed: u64) -> Problem<'static> {
    let (mut random, rows) = (Rng::with_seed(seed), Vec::from_iter(rows.iter().map(String::as_str)));
    let [starts, goals] = [0; 2].map(|_| {
        let cells = (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, it)| ((x, y), it)));
        let mut open = Vec::from_iter(cells.filter(|&(_, it)| it != '#').map(|(cell, _)| cell));
        random.shuffle(&mut open);
        open
    });
    on_map(&rows, &Vec::from_iter(starts.into_iter().zip(goals).take(count).map(Into::into)))
}

/// A checked plan, and its delay.
fn planned(problem: &Problem, budget: u64, threads: usize) -> (Vec<Path>, Cost) {
    let effort = Effort { search: 400_000, budget, slack: 0.0, threads, memory: 1 << 28 };
    let (Answer::Plan(paths), _, progress) = plan(problem, effort, &mut |_| true) else { panic!("no plan") };
    let cost = check(problem, &paths).unwrap();
    assert_eq!(progress.cost, Some(cost));
    (paths, cost - (0..problem.walkers.len()).map(|walker| problem.distance(walker)).sum::<Cost>())
}

#[test]
fn sweeps_give_the_distances_of_a_search_for_each_goal() {
    let mut random = Rng::with_seed(1);
    let rough = map(20, 12, |_, _| random.choice("...##0259<v".bytes()).unwrap().into());
    // Too many bends for sweeps, and with the larger factor too long for their lanes.
    let maze = map(300, 4, |x, y| if x % 2 == 1 && y != x / 2 % 2 * 3 { '#' } else { '9' });
    let row = map(600, 1, |_, _| '9');
    for (rows, factor) in [(&rough, 1), (&maze, 1), (&maze, 20), (&row, 20)] {
        let graph = &crowd(rows, 0, 0).graphs[0];
        let mut sweeps = Sweeps::new(graph, rows[0].len() as u32, |price| (price * factor) as u16);
        for count in [32, 9, 1] {
            let ends = Vec::from_iter((0..count).map(|_| [0; 2].map(|_| random.u32(..graph.nodes() as Node / 8))));
            for (table, ends) in sweeps.tables(&Vec::from_iter(ends.iter().map(|it| &it[..]))).iter().zip(&ends) {
                let expected = Distances::to(graph, *ends);
                let scaled = |node| expected.at(node).saturating_mul(factor).min(crate::UNREACHABLE);
                assert!((0..graph.nodes() as Node).all(|node| table.at(node) == scaled(node)));
            }
        }
    }
}

#[test]
fn a_crush_has_a_first_plan_on_terrain_on_free_floor_and_in_one_way_lanes() {
    for seed in 0..3 {
        let mut random = Rng::with_seed(seed);
        for floor in ["12345", "0001"] {
            let rows =
                map(16, 16, |x, y| if x % 3 + y % 3 == 4 { '#' } else { random.choice(floor.bytes()).unwrap().into() });
            planned(&crowd(&rows, 100, seed), 0, 1);
        }
        planned(&crowd(&warehouse(|aisle| ['>', '<'][aisle % 2]), 120, seed), 0, 1);
    }
}

#[test]
fn improving_halves_the_delay_and_gives_the_same_plan_again() {
    let problem = crowd(&warehouse(|_| '.'), 100, 1);
    let (_, first) = planned(&problem, 0, 1);
    for threads in [1, 3] {
        let (paths, delay) = planned(&problem, 800_000, threads);
        assert!(delay < first / 2, "{delay} after {first}");
        assert_eq!(paths, planned(&problem, 800_000, threads).0);
    }
}

#[test]
fn traffic_keeps_moving_among_dead_ends() {
    // A comb, whose teeth are three cells deep and fork at their ends.
    let is_open = |x: usize, y: usize| y < 3 || x % 4 == 1 || y == 5 && x % 4 != 3;
    let problem = crowd(&map(24, 6, |x, y| if is_open(x, y) { '.' } else { '#' }), 25, 1);
    let (mut traffic, mut random) = (Traffic::new(problem.lattice, problem.graphs.clone()), Rng::with_seed(1));
    let mut nodes = Vec::from_iter(problem.walkers.iter().map(|walker| walker.start));
    let mut urgencies = vec![Urgency::default(); nodes.len()];
    let mut trips =
        Vec::from_iter(nodes.iter().map(|&node| (Distances::to(&problem.graphs[0], [node]), Trail::new(), 0)));
    for tick in 0..1500 {
        for ((table, trail, began), (&node, urgency)) in trips.iter_mut().zip(nodes.iter().zip(&mut urgencies)) {
            assert!(tick - *began < 600, "a walker has been on its way since tick {began}");
            if table.at(node) == 0 {
                *table = traffic.tables(0, &[&[random.u32(..problem.graphs[0].nodes() as Node)]]).remove(0);
                let new = traffic.count(0, node, table);
                traffic.forget(std::mem::replace(trail, new));
                (*began, *urgency) = (tick, Urgency::default());
            }
        }
        let movers = nodes.iter().zip(&trips).map(|(&node, trip)| Mover {
            graph: 0,
            node,
            table: Some(&trip.0),
            has_arrived: false,
        });
        nodes = traffic.step(movers.zip(&mut urgencies), &NoDangers).into_iter().map(|it| it.node).collect();
    }
}

#[test]
fn a_search_that_must_fail_soon_ends_where_steps_are_far_cheaper_than_waits() {
    let mut graph = GraphBuilder::new(1);
    for node in 0..6u32 {
        graph.node([node]);
        for to in node.saturating_sub(1)..6.min(node + 2) {
            graph.edge(Edge { to, price: if to == node { 1000 } else { 1 }, guard: UNGUARDED });
        }
    }
    let graphs = vec![graph.finish()];
    let goals = [5, 4].map(|end| Goal::new(&graphs[0], vec![(end, 0)])).into();
    let problem = Problem { graphs, goals, ..on_map(&["......"], &[[(0, 0), (5, 0)], [(4, 0), (4, 0)]]) };
    let (mut table, mut sipp) = (Reservations::new(&problem, 1 << 20), Sipp::new(&problem));
    assert!(table.insert(1, vec![4]));
    assert_eq!(sipp.search(&table, 0, crate::UNREACHABLE), None);
    assert!(sipp.work < 100, "{}", sipp.work);
}
