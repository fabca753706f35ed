mod brute;
mod random;

use fastrand::Rng;

use super::{Proof, Prover};
use crate::testing::check;

/// `PROOF_SEEDS=FROM..TO` runs other seeds.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("PROOF_SEEDS") else { return 0..count };
    let (from, to) = range.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}

#[test]
fn agrees_with_brute_force() {
    for seed in seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let dangers = random::Blinking::new(rng);
        let (walkers, side) = [(2, 5), (3, 3)][rng.usize(0..2)];
        let problem = random::problem(rng, &dangers, walkers, side);
        let optimum = brute::optimum(&problem, &Vec::from_iter(0..problem.walkers.len()));
        let mut prover = Prover::new(&problem, 1 << 28);
        let proof = loop {
            let proof = prover.run(rng.u64(1..200), None);
            assert!(optimum.is_none_or(|it| prover.bound() <= it), "seed {seed}");
            if let Some(proof) = proof {
                break proof;
            }
        };
        match proof {
            Proof::Cheapest(paths) => {
                assert_eq!(check(&problem, &paths), Ok(prover.bound()), "seed {seed}");
                assert_eq!(Some(prover.bound()), optimum, "seed {seed}");
            }
            Proof::Impossible(walkers) => assert_eq!(brute::optimum(&problem, &walkers), None, "seed {seed}"),
            other => panic!("seed {seed}: {other:?}"),
        }
    }
}
