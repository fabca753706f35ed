//! The generator, the shrinker and the brute force are tools that other tests trust.

use super::*;
use crate::level::{Moves, Steps, Tile};
use crate::referee::brute;
use crate::{Cost, Solver};

/// Most of the time would go to the few cases with more states than this.
fn cheapest(case: &Case) -> Option<Option<Cost>> {
    within_limits(brute::cheapest(&case.level, &case.query.clone().with_budget(10_000)))
}

#[test]
fn most_cases_have_a_route_worth_finding() {
    let (mut too_big, mut no_route, mut long, mut plain, mut wide) = (0, 0, 0, 0, 0);
    for case in (0..1000).map(Case::seeded) {
        plain += u32::from(case.level.cells().all(|(_, tile)| *tile == Tile::floor() || *tile == Tile::wall()));
        wide += u32::from(case.level.width() > 64);
        match cheapest(&case) {
            None => too_big += 1,
            Some(None) => no_route += 1,
            Some(Some(cost)) => long += u32::from(cost >= 3.0),
        }
    }
    let counts = format!("{too_big} too big, {no_route} with no route, {long} long, {plain} plain, {wide} wide");
    println!("{counts}");
    assert!(too_big < 15 && (50..300).contains(&no_route) && long > 540 && plain > 120 && wide > 5, "{counts}");
}

#[test]
fn any_bytes_make_a_well_formed_case() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..300 {
        let bytes = [vec![0; length], vec![255; length], (0..length).map(|_| random.u8(..)).collect()];
        for case in bytes.iter().map(|bytes| Case::draw(&mut Dice::from_bytes(bytes))) {
            assert!(case.is_well_formed(), "{case}");
            assert!(
                Case { query: case.another_query(&mut Dice::seeded(0)), ..case.clone() }.is_well_formed(),
                "{case}"
            );
        }
    }
}

#[test]
fn a_failure_shrinks_to_its_cause() {
    let fails =
        |case: &Case| case.level.moves().steps == Steps::Eight && case.level.cells().any(|(_, tile)| tile.is_ice());
    for case in (0..300).map(Case::seeded).filter(fails) {
        let small = shrink(case, fails);
        let tiles = Vec::from_iter(small.level.cells().map(|(_, tile)| tile));
        assert_eq!(tiles, [&Tile::floor().with_ice(true)], "{small}");
        assert_eq!(*small.level.moves(), Moves::default().with_steps(Steps::Eight), "{small}");
    }
}

#[test]
#[cfg(feature = "formats")]
#[should_panic = "panicked: 4 wide\n\nversion = 1\nmap = "]
fn the_driver_shrinks_a_panic() {
    for_each_case(100, |case| if case.level.width() > 3 { panic!("{} wide", case.level.width()) } else { Ok(()) });
}

#[test]
#[should_panic(expected = "too many cases were passed over")]
fn the_driver_counts_cases_that_reach_a_limit() {
    for_each_case(30, |_| {
        within_limits::<()>(Err(crate::Error::limit(crate::Limit::States, "too big")));
        Ok(())
    });
}

#[test]
#[should_panic(expected = "no limit")]
fn no_other_error_is_passed_over() {
    within_limits::<()>(Err(crate::Error::invalid("no limit")));
}

/// The brute force folds states, and the replay does not. Planning on from the middle must also cost the rest.
#[test]
fn the_brute_forces_routes_replay_and_replan() {
    for_each_case(400, |Case { level, query }| {
        let small = query.clone().with_budget(5_000);
        let Some(graph) = within_limits(brute::explore(level, &small)) else { return Ok(()) };
        let goals = graph.nodes.iter().enumerate().filter(|(_, node)| node.is_goal);
        let best = goals.min_by_key(|(_, node)| node.cost);
        assert_eq!(best.map(|(_, node)| node.cost), brute::cheapest(level, query).unwrap());
        let Some((index, goal)) = best else { return Ok(()) };
        let (start, steps) = graph.way_to(index);
        let replay = level.replay(query, start, steps).unwrap();
        assert!(replay.is_valid() && replay.cost().ties_with(goal.cost) && goal.may_end, "{replay:?}");
        assert!(graph.starts.iter().any(|&node| graph.nodes[node].state.cell == start));
        if let Some((before, step)) = goal.parent {
            let edge = graph.nodes[before].edges.iter().find(|edge| edge.step == step).unwrap();
            assert_eq!((edge.to, graph.nodes[before].cost.as_f64() + edge.price), (index, goal.cost.as_f64()));
        }

        let (end, state) = (replay.snapshot(level, usize::MAX), &goal.state);
        assert!(end.variables().map(|(_, value)| value).eq(state.vars.iter().copied()));
        assert!(replay.end_walker().vars.values().eq(&state.vars) && end.crates().eq(state.crates.keys().copied()));
        assert!(end.chasers() == state.chasers && end.walkers().flatten().eq(state.walkers().map(|(_, cell)| cell)));
        assert!(state.crates.iter().all(|(&cell, &kind)| end.crate_kind(cell) == kind));
        assert!(replay.end_walker().keys.iter().eq(state.keys.iter()));
        for (cell, first) in level.cells() {
            let now = state.replaced.get(&cell).map_or(first, |character| &level.parts().legend[character]);
            assert_eq!(end.tile(cell), Some(now));
        }

        let half = replay.actions().len() / 2;
        let Some((changed, onward)) = replay.resumed(level, query, half) else { return Ok(()) };
        let action = replay.action(half);
        let rest = Cost(replay.actions().skip(half + 1).fold(0.0, |sum, action| sum + action.cost().as_f64()));
        let replanned = brute::cheapest(changed.as_ref().unwrap_or(level), &onward).unwrap().unwrap();
        assert!(replanned.ties_with(rest), "{replanned} from {action:?}, not {rest}");
        Ok(())
    });
}

/// What a game does: follow the route for a while, then ask again with the walker that the replay gives.
#[test]
fn the_solver_plans_on_from_the_middle_of_its_own_route() {
    for_each_case(500, |case| {
        let Some(expected) = cheapest(case) else {
            return Ok(());
        };
        let solver = Solver::new(case.level.clone());
        let outcome = solver.solve(&case.query).unwrap();
        assert_eq!(outcome.cost().is_some(), expected.is_some(), "{:?}", outcome.stats());
        let Some((route, expected)) = outcome.route().zip(expected) else { return Ok(()) };
        case.check_route(route)?;
        let replay = case.level.replay(&case.query, route.start(), route.steps()).unwrap();
        let mut paid = replay.start_cost().as_f64();
        for (index, action) in replay.actions().enumerate().take(3) {
            paid += action.cost().as_f64();
            if case.level.team().is_some() && case.query.is_plain() {
                let steps = replay.actions().take(index + 1).map(|action| (action.step(), action.repeat()));
                let so_far = case.level.replay(&case.query, route.start(), steps).unwrap();
                match solver.prospect(&case.query.clone().with_budget(2000), &so_far) {
                    Ok(prospect) => assert!(prospect.unwrap().total.unwrap().ties_with(expected), "after {action:?}"),
                    Err(error) => assert!(matches!(error.kind(), crate::ErrorKind::Limit(_)), "{error}"),
                }
            }
            let Some((None, query)) = replay.resumed(&case.level, &case.query, index) else { continue };
            let onward = solver.solve(&query).unwrap();
            let rest = onward.route().ok_or(format!("no route on from {action:?}"))?;
            assert!(
                Cost(paid + rest.cost().as_f64()).ties_with(expected),
                "{onward:?} on from {action:?}, of {expected}"
            );
            Case { query, ..case.clone() }.check_route(rest)?;
        }
        Ok(())
    });
}
