//! Small levels with very many pairs of a state and a tick, each answered within a budget far below their number.

use super::rules_and_shapes::solver;
use crate::{Cell, Check, Level, Query, Solver, Status, Tile};

fn within(states: u64) -> Query {
    Query::default().with_budget(states)
}

/// A room of 16 x 16 with guards whose rounds have a common period of 18,018 ticks, or with the first three 1,386.
fn guarded_room(guards: usize, more: &str) -> Solver {
    let guard = |(y, end)| format!("{{ waypoints = [[1, {y}], [{end}, {y}]], repeat = 'bounce' }},");
    let guards: String = [(2, 8), (5, 10), (8, 12), (11, 14)].into_iter().take(guards).map(guard).collect();
    solver(&format!("size = [16, 16]\nstart = [0, 0]\ngoal.at = [15, 15]\npatrols = [{guards}]\n{more}"))
}

const LOCKED_CORNER: &str = "cells = [{ at = [[14, 15], [15, 14]], door = 'iron' }, { at = [15, 15], key = 'iron' }]";

#[test]
fn guards_do_not_multiply_the_work_on_a_level_that_has_no_route_without_them() {
    for moves in ["", "moves.wait = 1"] {
        let room = guarded_room(4, &format!("{LOCKED_CORNER}\n{moves}"));
        let audit = room.audit(&within(30_000)).unwrap();
        assert_eq!(audit.require_complete(), Ok(()));
        assert_eq!(audit.reason().unwrap().name(), "key_behind_own_door");
        assert_eq!(room.field(&within(30_000)).unwrap().cells().count(), 16 * 16 - 3);
        assert_eq!(room.solve_nearest(&within(30_000)).unwrap().status(), Status::Nearest);
    }
}

#[test]
fn a_flow_searches_only_where_a_danger_is_in_the_way() {
    assert_eq!(guarded_room(4, "moves.wait = 1").flow(&within(10_000)).unwrap().cells().count(), 16 * 16 - 4);
    let trap = solver("size = [64, 64]\ngoal.at = [32, 32]\nhazards = [{ at = [3, 3], until = 10, every = 60 }]");
    assert_eq!(trap.flow(&within(64 * 64 + 500)).unwrap().cells().count(), 64 * 64 - 1);
}

#[test]
fn an_audit_takes_many_ticks_at_once() {
    let audit = guarded_room(3, "moves.wait = 1").audit(&within(3000)).unwrap();
    assert_eq!((audit.require_complete(), audit.softlock()), (Ok(()), Ok(None)));
}

#[test]
fn a_distant_deadline_does_not_multiply_the_work() {
    let room = solver(
        "size = [20, 20]\nstart = [0, 0]\ngoal = { at = [19, 19], by = 600, keys = ['a'] }\nmoves.wait = 1
        cells = [{ at = [2, 5], key = 'a' }]",
    );
    assert_eq!(room.flow(&within(2000)).unwrap().cells().count(), 400);
    // From the goal's corner, fetching the key and coming back takes 62 ticks.
    let audit = room.audit(&within(3000)).unwrap();
    assert_eq!(audit.softlock().unwrap().unwrap().ticks(), 600 - 62 + 1);
}

#[test]
fn a_check_that_is_not_asked_for_costs_nothing() {
    let room = Solver::new(Level::builder(100, 100).build().unwrap());
    let query = Query::between((0, 0), (3, 3)).with_budget(100);
    assert_eq!(room.audit_only(&query, &[Check::Ties, Check::Skippable]).unwrap().require_complete(), Ok(()));
    assert!(room.audit(&query).unwrap().require_complete().is_err());
}

#[test]
fn a_wall_nearby_and_a_short_range_cost_what_they_cover() {
    let level = Level::builder(500, 500).tile((255, 250), Tile::wall()).tile((9, 9), Tile::floor().with_door("iron"));
    let (solver, query) =
        (Solver::new(level.build().unwrap()), Query::between((250, 250), (255, 250)).with_budget(300));
    assert_eq!(solver.solve_nearest(&query).unwrap().route().unwrap().end(), Cell::new(254, 250));
    assert_eq!(solver.flow_within(&query.with_target((100, 100)), 3.0).unwrap().cells().count(), 25);
}

#[test]
fn long_waits_are_counted_exactly() {
    // Each of the first 200 ticks ends on either of two cells, the last of them on the middle one.
    let corridor = solver("map = 'S.G'\nmoves.wait = 1\nhazards = [{ at = [2, 0], until = 201 }]");
    let count = corridor.ties(&Query::default()).unwrap().unwrap().count();
    assert_eq!(count.to_string(), "803469022129495137770981046170581301261101496891396417650688");
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn the_slow_levels_of_the_data_take_few_states() {
    let open =
        |name: &str| Solver::new(Level::open(crate::testing::data::folder(&format!("slow/{name}.toml"))).unwrap());
    for name in ["locked-nowait", "locked-wait", "no-key", "reason-slow-31"] {
        assert!(open(name).why_not(&within(1_000_000)).unwrap().unwrap().name().starts_with("key_"), "{name}");
    }
    assert_eq!(open("field-slow-49").field(&within(1_000_000)).unwrap().cells().count(), 1799);
    for name in ["one-trap-flow", "check-4-guards", "deadline-60"] {
        open(name).flow(&within(100_000)).unwrap();
    }
    for name in ["check-4-guards", "deadline-60", "locked-nowait"] {
        assert_eq!(open(name).audit(&within(500_000)).unwrap().require_complete(), Ok(()), "{name}");
    }
}
