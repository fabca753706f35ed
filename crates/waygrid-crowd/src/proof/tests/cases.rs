//! Problems that each need one kind of reasoning.

use super::{CORES, PAIRS, proves};
use crate::proof::{Proof, Prover};
use crate::testing::on_map;

fn strs(rows: &[String]) -> Vec<&str> {
    rows.iter().map(String::as_str).collect()
}

/// Splitting on collisions alone would try each of the millions of ways across.
#[test]
fn crossing_in_a_rectangle_costs_one_wait() {
    let rows = vec![".".repeat(20); 20];
    let problem = on_map(&strs(&rows), &[[(0, 1), (19, 18)], [(1, 0), (18, 19)]]);
    assert!(proves(&problem, Some(CORES), 20_000, Some(73), 0).is_some());
}

#[test]
fn one_waits_while_the_other_passes_a_corridor() {
    let rows = ["..##########..", "..............", "..##########.."];
    let problem = on_map(&rows, &[[(0, 1), (13, 1)], [(13, 1), (0, 1)]]);
    let mut whole = Prover::new(&problem, 1 << 28);
    assert!(matches!(whole.run(u64::MAX, None), Some(Proof::Cheapest(_))));
    assert_eq!(whole.bound(), 38);
    assert!(proves(&problem, Some(CORES), 100_000, Some(38), 0).is_some());
}

#[test]
fn a_walker_whose_goal_is_in_the_way_ends_late() {
    let problem = on_map(&["....................", "##################.#"], &[[(0, 0), (19, 0)], [(18, 1), (18, 0)]]);
    assert!(proves(&problem, Some(CORES), 5000, Some(38), 0).is_some());
    let mut pairs = Prover::new(&problem, 1 << 28);
    pairs.methods = vec![pairs.methods.remove(PAIRS)];
    assert_eq!((pairs.run(5000, None), pairs.bound()), (Some(Proof::GaveUp), 38));
}

/// A hundred walkers in a field, and then some in a corridor that is shut off from it.
fn field_and_corridor(in_corridor: &[[u32; 2]]) -> Option<Proof> {
    let mut rows = vec![".".repeat(24); 24];
    rows.extend(["#".repeat(24), ".".repeat(24)]);
    let mut cells = Vec::from_iter((0..24 * 24).map(|cell| (cell % 24, cell / 24)));
    fastrand::Rng::with_seed(1).shuffle(&mut cells);
    let trips = cells.chunks(2).take(100).map(|it| [it[0], it[1]]);
    let trips = Vec::from_iter(trips.chain(in_corridor.iter().map(|trip| trip.map(|x| (x, 25)))));
    Prover::new(&on_map(&strs(&rows), &trips), 1 << 28).run(5_000_000, None)
}

#[test]
fn names_only_the_walkers_that_block_each_other() {
    assert_eq!(field_and_corridor(&[[0, 1], [5, 20], [18, 7]]), Some(Proof::Impossible(vec![101, 102])));
}

#[test]
fn two_cannot_stay_on_one_goal() {
    let rows = vec![".".repeat(64); 64];
    let problem = on_map(&strs(&rows), &[[(0, 0), (9, 9)], [(3, 3), (5, 5)], [(63, 0), (9, 9)]]);
    assert_eq!(Prover::new(&problem, 1 << 28).run(100_000, None), Some(Proof::Impossible(vec![0, 2])));
}

#[test]
fn matches_a_known_plan_and_gives_up_with_no_memory() {
    let problem = on_map(&["...", "#.#"], &[[(0, 0), (2, 0)], [(2, 0), (0, 0)]]);
    assert_eq!(Prover::new(&problem, 1 << 28).run(u64::MAX, Some(7)), Some(Proof::Matched));
    let mut starved = Prover::new(&problem, 100);
    assert_eq!((starved.run(u64::MAX, None), starved.bound()), (Some(Proof::GaveUp), 4));
}
