//! Replays of huge numbers and huge levels. A loop where there should be arithmetic would never end.

use waygrid::*;

const EAST: Step = Direction::East.step();
const AGES: u64 = 1_000_000_000_000_000_000;

fn replay(level: LevelBuilder, steps: &[(Step, u64)]) -> Result<Replay> {
    level.build()?.replay(&Query::default(), Cell::new(0, 0), steps.iter().copied())
}

fn limit_of(replay: Result<Replay>) -> Option<Limit> {
    if let ErrorKind::Limit(limit) = replay.err()?.kind() { Some(limit) } else { None }
}

fn waiting(price: f64) -> LevelBuilder {
    Level::from_map("SG").moves(Moves::default().with_wait(price))
}

#[test]
fn a_long_wait_meets_the_right_tick_of_a_blinking_hazard() {
    let blinking = |at, from| waiting(0.0).hazard(Hazard::new((at, 0), Window::between(from, from + 1).with_every(10)));
    assert!(replay(blinking(1, 0), &[(Step::WAIT, AGES), (EAST, 1)]).unwrap().is_valid());
    assert!(!replay(blinking(1, 1), &[(Step::WAIT, AGES), (EAST, 1)]).unwrap().is_valid());
    assert_eq!(replay(blinking(0, AGES - 5), &[(Step::WAIT, u64::MAX)]).unwrap().ticks(), AGES - 6);
}

#[test]
fn costs_and_ticks_are_exact_up_to_their_limits() {
    let exact = replay(waiting(1.0), &[(Step::WAIT, (1 << 53) - 1), (EAST, 1)]).unwrap();
    assert_eq!(exact.cost().as_u64(), Some(1 << 53));
    assert_eq!(limit_of(replay(waiting(1.0), &[(Step::WAIT, 1 << 53), (EAST, 1)])), Some(Limit::Range));
    assert_eq!(limit_of(replay(waiting(1.0), &[(Step::WAIT, (1 << 53) + 1)])), Some(Limit::Range));
    assert_eq!(limit_of(replay(waiting(f64::MAX), &[(Step::WAIT, AGES)])), Some(Limit::Range));
    assert_eq!(replay(waiting(0.0), &[(Step::WAIT, 1 << 60)]).unwrap().ticks(), 1 << 60);
    assert_eq!(limit_of(replay(waiting(0.0), &[(Step::WAIT, 1 << 60), (EAST, 1)])), Some(Limit::Range));
    assert_eq!(limit_of(replay(waiting(0.0), &[(EAST, 1), (Step::WAIT, u64::MAX)])), Some(Limit::Range));
}

#[test]
fn an_endless_repeat_ends_at_the_edge_or_at_a_limit() {
    let stopped = replay(Level::from_map("S.G"), &[(EAST, AGES)]).unwrap();
    assert!(matches!(stopped.verdict(), Verdict::Illegal { index: 2, .. }));
    let treadmill = || Level::from_map("S<G").legend('<', Tile::floor().with_conveyor(Direction::West));
    assert_eq!(replay(treadmill(), &[(EAST, 100_000)]).unwrap().actions().len(), 100_000);
    assert_eq!(limit_of(replay(treadmill(), &[(EAST, AGES)])), Some(Limit::Memory));
    let cramped = treadmill().limits(Limits::default().with_memory(10_000));
    assert_eq!(limit_of(replay(cramped, &[(EAST, 100); 10])), Some(Limit::Memory));
}

#[test]
fn a_long_route_keeps_just_ahead_of_many_hazards_and_a_fire() {
    const SIDE: u32 = 500;
    let mut level = Level::builder(SIDE, SIDE).start((0, 0)).goal(Goal::at([(SIDE - 1, SIDE - 1)]));
    for (x, y) in (0..SIDE * SIDE).map(|index| (index * 7 % SIDE, index / SIDE)) {
        level = level.hazard(Hazard::new((x, y), Window::starting(u64::from(x + y) + 2)).with_blast(1));
    }
    let level = level.fire(Fire::new((0, 0)).with_from(1)).moves(Moves::default().with_wait(1.0));
    let (east, south) = ((EAST, u64::from(SIDE) - 1), (Direction::South.step(), u64::from(SIDE) - 1));
    assert!(replay(level.clone(), &[east, south]).unwrap().is_valid());
    assert_eq!(replay(level, &[east, (Step::WAIT, 1), south]).unwrap().ticks(), east.1);
}
