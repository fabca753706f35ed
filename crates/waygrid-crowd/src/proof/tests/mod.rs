mod brute;
mod cases;
mod random;

use fastrand::Rng;

use super::{Proof, Prover};
use crate::graph::Cost;
use crate::problem::Problem;
use crate::testing::check;

/// `PROOF_SEEDS=FROM..TO` runs other seeds.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("PROOF_SEEDS") else { return 0..count };
    let (from, to) = range.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}

const CORES: usize = 0;
const GROUPS: usize = 1;
const PAIRS: usize = 2;

/// Runs one method, or all, for at most some work. Checks each bound and the proof against the optimum.
fn proves(problem: &Problem, method: Option<usize>, work: u64, optimum: Option<Cost>, seed: u64) -> Option<Proof> {
    let mut prover = Prover::new(problem, 1 << 28);
    method.inspect(|&it| prover.methods = vec![prover.methods.remove(it)]);
    let mut proof = None;
    while proof.is_none() && prover.work() < work {
        proof = prover.run(50, None);
        assert!(optimum.is_none_or(|it| prover.bound() <= it), "seed {seed}");
    }
    match &proof {
        Some(Proof::Cheapest(paths)) => {
            assert_eq!((check(problem, paths).ok(), Some(prover.bound())), (optimum, optimum), "seed {seed}");
        }
        Some(Proof::GaveUp) => assert_eq!(method, Some(PAIRS), "seed {seed}"),
        Some(other) => assert!(matches!(other, Proof::Impossible(_)) && optimum.is_none(), "seed {seed}: {other:?}"),
        None => {}
    }
    proof
}

#[test]
fn agrees_with_brute_force() {
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let dangers = random::Blinking::new(rng);
        let (walkers, side) = [(2, 5), (3, 3)][rng.usize(0..2)];
        let problem = random::problem(rng, &dangers, walkers, side);
        let optimum = brute::optimum(&problem, &Vec::from_iter(0..problem.walkers.len()));
        for (method, work) in
            [(None, u64::MAX), (Some(GROUPS), u64::MAX), (Some(CORES), 10_000), (Some(PAIRS), u64::MAX)]
        {
            if let Some(Proof::Impossible(walkers)) = proves(&problem, method, work, optimum, seed) {
                assert_eq!(brute::optimum(&problem, &walkers), None, "seed {seed}");
            }
        }
    }
}

#[test]
fn the_methods_agree_on_larger_crowds() {
    let (mut tried, mut proved) = (0, 0);
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let dangers = random::Blinking::new(rng);
        let (walkers, side) = [(4, 4), (5, 6), (7, 8)][rng.usize(0..3)];
        let problem = random::problem(rng, &dangers, walkers, side);
        let mut groups = Prover::new(&problem, 1 << 28);
        groups.methods = vec![groups.methods.remove(GROUPS)];
        let optimum = match groups.run(100_000, None) {
            Some(Proof::Cheapest(paths)) => Some(check(&problem, &paths).unwrap()),
            _ => continue,
        };
        proves(&problem, Some(PAIRS), u64::MAX, optimum, seed);
        tried += 1;
        proved += u32::from(proves(&problem, Some(CORES), 200_000, optimum, seed).is_some());
    }
    assert!(proved * 10 > tried * 8, "{proved} of {tried}");
}
