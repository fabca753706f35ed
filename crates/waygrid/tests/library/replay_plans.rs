//! Judging the routes of a crowd.

use waygrid::Direction::{East, North, Northeast, South, Southeast, West};
use waygrid::{Cell, CollisionKind, ErrorKind, Level, PlanFault, PlanReplay, Step};

type Route<'a> = &'a [(Step, u64)];

fn crowd(text: &str) -> Level {
    format!("team.moves = 'at-once'\n{text}").parse().unwrap()
}

fn replay(level: &Level, routes: &[Route]) -> PlanReplay {
    level.replay_plan(routes.iter().map(|route| route.iter().copied())).unwrap()
}

fn fault(text: &str, routes: &[Route]) -> String {
    replay(&crowd(text), routes).fault().map(|fault| fault.to_string()).unwrap_or_default()
}

#[test]
fn each_kind_of_collision_is_named() {
    let pair = "walkers = [{ at = 'A' }, { at = 'B', name = 'bo' }]\n";
    let (east, west): (Route, Route) = (&[(East.step(), 1)], &[(West.step(), 1)]);
    assert_eq!(fault(&format!("{pair}map = 'A.B'"), &[east, west]), "A and bo are both on (1, 0) at tick 1");
    assert_eq!(
        fault(&format!("{pair}map = 'AB'"), &[east, west]),
        "A and bo trade the cells (0, 0) and (1, 0) at tick 1"
    );
    assert_eq!(fault(&format!("{pair}map = 'AB.'"), &[east, east]), "");

    let diagonals: [Route; 2] = [&[(Southeast.step(), 1)], &[(Northeast.step(), 1)]];
    let square = format!("{pair}map = \"A.\\nB.\"\n");
    let level = crowd(&format!("{square}moves.steps = 'eight'"));
    let Some(PlanFault::Collision(cross)) = replay(&level, &diagonals).fault() else { panic!() };
    assert_eq!((cross.tick, cross.walkers, cross.cell, cross.kind), (1, [0, 1], Cell::new(1, 1), CollisionKind::Cross));
    assert_eq!(fault(&format!("{square}moves.steps = [[1, 1], [1, -1]]"), &diagonals), "");
}

#[test]
fn a_walker_stays_where_its_route_ends_unless_it_leaves() {
    let text = "map = 'A.B'\nwalkers = [{ at = 'A' }, { at = 'B' }]\n";
    let long = 10u64.pow(15);
    let routes: [Route; 2] = [&[(East.step(), 1)], &[(Step::WAIT, long), (West.step(), 2)]];
    assert_eq!(replay(&crowd(text), &routes).fault().unwrap().tick(), long + 1);

    let left = replay(&crowd(&format!("{text}team.leave = true")), &routes);
    assert!(left.is_valid() && left.cost() == long as f64 + 3.0 && left.makespan() == long + 2);
    assert_eq!([left.place(0, 1), left.place(0, 2), left.place(2, 0)], [Some(Cell::new(1, 0)), None, None]);
}

#[test]
fn each_walker_has_its_own_rules_and_state() {
    let text = "map = \"A~k\\nA~D\\nB~.\"
        walkers = [{ at = 'A', profile = 'boat', steps = ['east'] }, { at = 'B', goal = [2, 2] }]
        tiles = { '~' = { cost = 5 }, k = { key = 'red' }, D = { door = 'red' } }
        profiles.boat.tiles = { '~' = { ticks = 3 }, D = {} }
        goal.if = 'x == 2'";
    let (across, level): (Route, _) = (&[(East.step(), 2)], crowd(text));
    let valid = replay(&level, &[across, across]);
    assert_eq!((valid.fault(), valid.cost().as_f64(), valid.makespan()), (None, 10.0, 4));
    assert_eq!([1, 3, 4].map(|tick| valid.place(0, tick).unwrap().x), [1, 1, 2]);
    assert_eq!(Vec::from_iter(valid.replays().map(|it| it.end_walker().keys.len())), [1, 0]);
    assert!(valid.replay(1).unwrap().is_valid() && valid.replay(2).is_none());

    let late = [(East.step(), 2), (Step::WAIT, 9), (North.step(), 1)];
    assert_eq!(fault(text, &[across, &late]), "B, at tick 12: the door at (2, 1) needs the key `red`");
    assert_eq!(fault(text, &[&[(South.step(), 1)], &late]), "A, at tick 1: south is not one of its `steps`");
    assert_eq!(fault(text, &[&[], across]), "A, at tick 0: the goal needs `x == 2`");
    let rash = [(East.step(), 1), (North.step(), 1), (East.step(), 1)];
    assert_eq!(fault(text, &[across, &rash]), "A and B are both on (1, 1) at tick 2");
}

#[test]
fn a_plan_needs_a_crowd_and_a_route_for_each_walker() {
    let one: [[(Step, u64); 0]; 1] = [[]];
    let error = crowd("map = 'AB'\nwalkers = [{ at = 'A' }, { at = 'B' }]").replay_plan(one).unwrap_err();
    assert_eq!(error.to_string(), "a plan needs one route for each walker, which is 2, and this one has 1");
    assert_eq!("map = 'SG'".parse::<Level>().unwrap().replay_plan(one).unwrap_err().kind(), ErrorKind::Invalid);
}
