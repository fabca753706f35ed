//! Has the referee confirm the engine's routes, for the programs that show them. For waygrid's own crates; not promised.

use crate::analysis::Audit;
use crate::crowd::Plan;
use crate::error::{Error, Result};
use crate::level::{Level, Step};
use crate::outcome::{Outcome, Status};
use crate::query::Query;
use crate::referee::{PlanReplay, Replay, Verdict};
use crate::route::Route;

impl Route {
    /// The replay, or an [internal error](crate::ErrorKind::Internal) unless the route is legal and goes where it says at its cost.
    #[doc(hidden)]
    pub fn confirm(&self, level: &Level, query: &Query, must_meet_goal: bool) -> Result<Replay> {
        let replay = level.replay(query, self.start(), self.steps())?;
        let Some(fault) = fault(level, self, &replay, must_meet_goal) else { return Ok(replay) };
        Err(Error::internal(format!("the route that waygrid found does not replay: {fault}")))
    }
}

impl Outcome {
    /// [Confirms](Route::confirm) the route, if there is one.
    #[doc(hidden)]
    pub fn confirm(&self, level: &Level, query: &Query) -> Result<Option<Replay>> {
        self.route().map(|route| route.confirm(level, query, self.status() == Status::Solved)).transpose()
    }
}

impl Plan {
    /// The replay, or an [internal error](crate::ErrorKind::Internal) unless each route is [confirmed](Route::confirm) and no
    /// walkers collide. Where there is no plan, it is a replay in which they all stay on their starts.
    #[doc(hidden)]
    pub fn confirm(&self, level: &Level) -> Result<PlanReplay> {
        if self.status() == Status::Unreachable {
            return level.replay_plan(level.crowd().iter().flat_map(|crowd| &crowd.walkers).map(|_| []));
        }
        let wrong =
            |fault: String| Err(Error::internal(format!("the plan that waygrid found does not replay: {fault}")));
        let steps = self.routes().iter().map(|route| route.steps().collect()).collect();
        let replay = PlanReplay::new(level, steps, &mut |walker, level, replay| {
            let route = &self.routes()[walker];
            let is_astray = (route.start(), route.start_tick()) != (replay.start(), 0);
            let astray = is_astray.then(|| "it does not begin on the start at tick 0".into());
            let fault = astray.or_else(|| fault(level, route, replay, true));
            fault.map_or(Ok(()), |fault| wrong(format!("the route of walker {walker}: {fault}")))
        })?;
        replay.fault().map_or(Ok(()), |fault| wrong(fault.to_string())).map(|()| replay)
    }
}

impl Audit {
    /// [Confirms](Route::confirm) the cheapest route and the way into a softlock, where they are known.
    #[doc(hidden)]
    pub fn confirm(&self, level: &Level, query: &Query) -> Result<()> {
        for (route, must_meet_goal) in [(self.route(), true), (self.softlock(), false)] {
            if let Ok(Some(route)) = route {
                route.confirm(level, query, must_meet_goal)?;
            }
        }
        Ok(())
    }
}

fn fault(level: &Level, route: &Route, replay: &Replay, must_meet_goal: bool) -> Option<String> {
    match replay.verdict() {
        Verdict::Valid => {}
        Verdict::Unfinished { .. } | Verdict::NoGoal if !must_meet_goal => {}
        verdict => return Some(verdict.to_string()),
    }
    let (said, found) = (route.cost(), replay.cost());
    // Two large sums of fractions can round to different whole numbers, which do not tie.
    let is_rounding = || {
        let has_fractions = replay.actions().any(|action| action.cost().as_u64().is_none());
        has_fractions && (said.as_f64() - found.as_f64()).abs() <= 1e-9 * found.as_f64()
    };
    if !said.ties_with(found) && !is_rounding() {
        return Some(format!("it is said to cost {said}, but costs {found}"));
    }
    let mut actions = route.actions().zip(replay.actions());
    let stray = actions.position(|(said, found)| (said.to, said.tick) != (found.to(), found.tick()));
    let stray = stray.map(|index| format!("action {} does not end where and when it is said to", index + 1));
    stray.or_else(|| misplaced(level, route, replay))
}

/// Where [`Route::places`] first differs from the replay.
pub(crate) fn misplaced(level: &Level, route: &Route, replay: &Replay) -> Option<String> {
    let mut found = Vec::new();
    if level.team().is_some() {
        let mut now = replay.snapshot(level, 0);
        found.push(Vec::from_iter(now.places()));
        for action in replay.actions().filter(|action| action.step() != Step::WAIT) {
            action.changes().iter().for_each(|change| now.apply(change));
            found.push(now.places().collect());
        }
    }
    let said = route.places();
    let index = (0..said.len().max(found.len())).find(|&index| said.get(index) != found.get(index))?;
    Some(format!("after step {index} the walkers are not where they are said to be"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Dice, for_each_case, within_limits};
    use crate::{Effort, ErrorKind, Overlay, Piece, Solver, Team, Tile};

    fn level(map: &str) -> Level {
        let slow = Tile::floor().with_ticks(2).with_cost(1.0);
        Level::from_map(map).legend('s', slow).legend('$', Tile::floor().with_cost(1e10)).build().unwrap()
    }

    #[test]
    fn a_route_from_another_level_is_an_internal_error() {
        let query = Query::default();
        let outcome = Solver::new(level("S$.G.")).solve(&query).unwrap();
        assert_eq!(outcome.confirm(&level("S$.G."), &query).unwrap().unwrap().cost(), 1e10 + 2.0);
        for (map, words) in [
            ("S$#G.", "(2, 0) is a wall"),
            (".$SG.", "but the start is (2, 0)"),
            ("S$..G", "(4, 0)"),
            ("S$2G.", "it is said to cost 10000000002, but costs 10000000003"),
            ("S$sG.", "action 2 does not end"),
        ] {
            let error = outcome.confirm(&level(map), &query).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Internal);
            assert!(error.to_string().contains(words) && error.to_string().contains("please report"), "{error}");
        }
    }

    #[test]
    fn a_plan_from_another_level_is_an_internal_error() {
        let crowd = |map, second: (u32, u32)| {
            let walkers = [Piece::at([(0, 0)]).with_goal([(2, 0)]), Piece::at([second])];
            Level::from_map(map).team(Team::at_once(walkers)).build().unwrap()
        };
        let plan = crowd("....", (3, 0)).plan(&Effort::default()).unwrap();
        assert_eq!(plan.confirm(&crowd("....", (3, 0))).unwrap().cost(), 2.0);
        for (level, words) in [
            (crowd(".2..", (3, 0)), "walker 0: it is said to cost 2, but costs 3"),
            (crowd("....", (1, 0)), "walker 1: it does not begin on the start"),
        ] {
            let error = plan.confirm(&level).unwrap_err();
            assert!(error.kind() == ErrorKind::Internal && error.to_string().contains(words), "{error}");
        }
    }

    #[test]
    fn a_nearest_route_need_only_be_legal() {
        let query = Query::default();
        let outcome = Solver::new(level("S.#G")).solve_nearest(&query).unwrap();
        assert!(outcome.confirm(&level("S.#G"), &query).unwrap().is_some());
        assert_eq!(outcome.confirm(&level("S##G"), &query).unwrap_err().kind(), ErrorKind::Internal);
    }

    #[test]
    fn both_routes_of_an_audit_are_confirmed() {
        let trap = Tile::floor().with_exits([crate::Direction::North]);
        let (level, query) = (|map| Level::from_map(map).legend('t', trap.clone()).build().unwrap(), Query::default());
        let audit = Solver::new(level("tS.G")).audit(&query).unwrap();
        assert_eq!(audit.confirm(&level("tS.G"), &query), Ok(()));
        for map in ["#S.G", "tS2G"] {
            assert_eq!(audit.confirm(&level(map), &query).unwrap_err().kind(), ErrorKind::Internal);
        }
    }

    #[test]
    fn the_routes_of_audits_and_nearest_routes_are_confirmed() {
        for_each_case(100, |case| {
            let (solver, query) = (Solver::new(case.level.clone()), case.query.clone().with_budget(5000));
            let nearest = case.level.team().is_none().then(|| within_limits(solver.solve_nearest(&query))).flatten();
            let nearest = nearest.map(|it| it.confirm(&case.level, &query).map(drop));
            let audit = within_limits(solver.audit(&query)).map(|it| it.confirm(&case.level, &query));
            nearest.into_iter().chain(audit).try_for_each(|confirmed| confirmed.map_err(|error| error.to_string()))
        });
    }

    /// The search and the referee each read the overlay their own way. A copy of the level with it written in is a third.
    #[test]
    fn routes_under_an_overlay_are_confirmed() {
        for_each_case(300, |case| {
            let (solver, query) = (Solver::new(case.level.clone()), case.query.clone().with_budget(5000));
            let Some(Some(plain)) = within_limits(solver.solve(&query)).map(Outcome::into_route) else { return Ok(()) };
            let (mut dice, mut overlay, grid) = (Dice::seeded(plain.ticks()), Overlay::default(), case.level.grid());
            for cell in [dice.pick(&Vec::from_iter(plain.cells())), grid.cell(dice.below(grid.area() as u32) as usize)]
            {
                if dice.below(2) == 0 {
                    overlay.avoid([cell])
                } else {
                    overlay.add_cost(cell, 0.5)
                };
            }
            let query = query.with_overlay(overlay);
            if let Ok(copy) = query.overlaid(&case.level) {
                let judged = |level: &Level, query: &Query| {
                    let replay = level.replay(query, plain.start(), plain.steps());
                    replay.map(|replay| (replay.is_valid(), replay.end(), replay.cost()))
                };
                assert_eq!(judged(&case.level, &query), judged(&copy, &query.plain()), "{query:?}");
            }
            let Some(outcome) = within_limits(solver.solve(&query)) else { return Ok(()) };
            outcome.confirm(&case.level, &query).map(drop).map_err(|error| format!("{error}\n{query:?}"))
        });
    }
}
