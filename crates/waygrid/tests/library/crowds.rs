//! Crowds whose states or prices are out of the ordinary.

use std::sync::atomic::{AtomicU64, Ordering};

use waygrid::{
    Cancel, Crowd, Effort, ErrorKind, Level, LevelBuilder, Limit, Limits, Piece, Status, Team, Tile, Variable,
};

/// Two walkers that must pass in the top row, for 11 if every step costs 1.
fn passing(map: &str) -> LevelBuilder {
    let walkers = [Piece::at([(0, 0)]).with_goal([(4, 0)]), Piece::at([(4, 0)]).with_goal([(0, 0)])];
    Level::from_map(map).team(Team::at_once(walkers))
}

fn with_score(map: &str) -> Level {
    let coin = Tile::floor().with_script("score += 1".parse().unwrap());
    let level = passing(map).legend('c', coin).variable("score", Variable::new(0));
    level.limits(Limits::default().with_states(300)).build().unwrap()
}

#[test]
fn a_variable_that_grows_for_ever_leaves_a_plan_proved_but_never_says_that_there_is_none() {
    let plan = with_score(".c...\n###.#").plan(&Effort::default()).unwrap();
    assert_eq!((plan.status(), plan.cost().unwrap().as_f64()), (Status::Solved, 11.0));
    let error = with_score(".c#..\n###.#").plan(&Effort::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::States));
    assert!(error.diagnostic().help().unwrap().contains("`score`"));
    assert_eq!(Crowd::new(with_score(".c...\n###.#")).unwrap_err().kind(), ErrorKind::Limit(Limit::States));
}

#[test]
fn prices_that_are_far_apart_are_proved_unless_rounding_hides_a_difference() {
    let plan =
        |cost| passing("....x\n###.#").legend('x', Tile::floor().with_cost(cost)).build()?.plan(&Effort::default());
    for cost in [2.9e-11, 1.0 / 3.0, 12_345.678_9, 1e12] {
        let plan = plan(cost).unwrap();
        assert_eq!(plan.status(), Status::Solved, "{cost}");
        assert!((plan.cost().unwrap().as_f64() / (10.0 + cost) - 1.0).abs() < 1e-12);
    }
    assert_eq!(plan(1e15).unwrap().status(), Status::Bounded);
    assert_eq!(plan(1e17).unwrap_err().kind(), ErrorKind::Limit(Limit::Range));
}

#[test]
fn stopping_gives_the_best_plan_so_far_or_else_an_error() {
    let walkers = (0..40).map(|nth| Piece::at([(nth % 8, nth / 8)]).with_goal([(7 - nth % 8, 7 - nth / 8)]));
    let level = Level::builder(8, 8).team(Team::at_once(walkers)).build().unwrap();
    static LAST: AtomicU64 = AtomicU64::new(0);
    let effort = Effort::default().with_watcher(|progress| {
        LAST.store(progress.cost.and_then(|cost| cost.as_u64()).unwrap_or(0), Ordering::Relaxed);
        progress.work < 300_000
    });
    let plan = level.plan(&effort).unwrap();
    assert_eq!((plan.status(), plan.cost().unwrap().as_u64()), (Status::Bounded, Some(LAST.load(Ordering::Relaxed))));
    assert_eq!(
        level.plan(&Effort::default().with_cancel(Cancel::when(|| true))).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
}

#[test]
fn tables_past_the_memory_are_refused() {
    let walkers = (0..1024).map(|nth| Piece::at([(nth % 64, nth / 64)]).with_goal([(nth % 64, 63 - nth / 64)]));
    let level = Level::builder(64, 64).team(Team::at_once(walkers)).limits(Limits::default().with_memory(1_000_000));
    let level = level.build().unwrap();
    assert_eq!(level.plan(&Effort::default()).unwrap_err().kind(), ErrorKind::Limit(Limit::Memory));
    assert_eq!(Crowd::new(level).unwrap().step().unwrap_err().kind(), ErrorKind::Limit(Limit::Memory));
}

#[test]
fn a_short_trip_on_a_large_map_needs_few_of_its_states() {
    let walkers = [Piece::at([(0, 0)]).with_goal([(4, 0)]), Piece::at([(4, 0)]).with_goal([(0, 0)])];
    let level = |memory| {
        Level::builder(100, 100).team(Team::at_once(walkers.clone())).limits(Limits::default().with_memory(memory))
    };
    let plan = level(500_000).build().unwrap().plan(&Effort::default()).unwrap();
    assert_eq!((plan.status(), plan.cost().unwrap().as_f64()), (Status::Solved, 10.0));
    assert_eq!(
        level(400_000).build().unwrap().plan(&Effort::default()).unwrap_err().kind(),
        ErrorKind::Limit(Limit::Memory)
    );
}
