use super::*;
use crate::analysis::errand::goal_of;
use crate::analysis::relax::Variant;
use crate::testing::for_each_case;
use crate::{Hazard, Level, Reason, Solver, Verdict, Window};

/// Whether the brute force agrees, if it can tell.
fn expect(what: &str, level: &Level, query: &Query, solvable: bool) -> Checked {
    let answer = Case { level: level.clone(), query: query.clone().with_budget(8 * MOST_STATES) }.cheapest();
    answer.map_or(Ok(()), |cost| same(&format!("{what} is solvable"), cost.is_some(), solvable))
}

#[test]
fn every_reason_is_borne_out() {
    for_each_case(400, |case| {
        let Some(cheapest) = case.cheapest() else { return Ok(()) };
        let (level, query, solver) = (&case.level, &case.query, Solver::new(case.level.clone()));
        let reason = ok(solver.why_not(query))?;
        same("having a reason", reason.is_some(), cheapest.is_none())?;
        let Some(reason) = reason else { return Ok(()) };
        let task = ok(query.task(level))?;
        let variant = || Variant::of(&solver.job(task), query);
        let expect_of = |what: &str, variant: Variant, solvable| {
            let (solver, query) = ok(variant.build())?;
            expect(&format!("for `{reason}`, {what}"), solver.level(), &query, solvable)
        };
        let fetch = |key: &String| variant().with_goal(Goal::default().with_keys([key]));
        let bare = |keeps_walls: bool| {
            let walls = level.cells().map(|(_, tile)| keeps_walls && tile.is_wall());
            let moves = crate::Moves::default().with_steps(level.moves().steps.clone());
            let corners = if moves.steps == crate::Steps::Eight { 2 } else { 0 };
            let query = Query { starts: task.starts.to_vec(), ..Query::default() };
            let goal = Goal::at(task.targets.iter().copied()).with_within(task.within);
            (
                Level::from_walls(level.width(), walls).moves(moves.with_corners(corners)).build().unwrap(),
                query.with_goal(goal),
            )
        };
        match &reason {
            Reason::FatalStart { .. } => task.starts.iter().try_for_each(|&start| {
                let replay = ok(level.replay(query, start, []))?;
                same("a fatal start", matches!(replay.verdict(), Verdict::BadStart { .. }), true)
            }),
            Reason::GoalTile { goal, .. } => {
                expect("resting", level, &with_only_goal(query, Goal::at([goal.cell])), false)
            }
            Reason::Sealed | Reason::OutOfStep => {
                let ((walled, query), (empty, _)) = (bare(true), bare(false));
                expect("with walls alone it", &walled, &query, false)?;
                expect("with nothing it", &empty, &query, reason == Reason::Sealed)
            }
            Reason::KeyBehindOwnDoor { key } => {
                expect_of("fetching it", fetch(key), false)?;
                expect_of(
                    "fetching it through the door",
                    fetch(key).without(&[crate::Obstacle::Door(key.clone())]),
                    true,
                )
            }
            Reason::KeyOutOfReach { key, at: Some(_) } => expect_of("fetching it", fetch(key), false),
            Reason::KeyOutOfReach { key, at: None } => {
                same("the key", level.cells().find(|(_, tile)| tile.key() == Some(key)), None)
            }
            Reason::Destroyed { by } => [(*by + 1, false), (*by, true)].into_iter().try_for_each(|(end, solvable)| {
                let (calm, query) = ok(variant().without(&[crate::Obstacle::Dangers]).build())?;
                let dooms =
                    level.cells().filter_map(|(cell, _)| Some((cell, solver.hot_windows(cell).ok()?.first()?.from)));
                let hazards =
                    dooms.filter(|&(_, tick)| tick < end).map(|(cell, tick)| Hazard::new(cell, Window::starting(tick)));
                let level = ok(hazards.fold(calm.level().clone().into_builder(), crate::LevelBuilder::hazard).build())?;
                expect(&format!("with what is hot before {end} it"), &level, &query, solvable)
            }),
            Reason::TooFewCharges { ability, more } => {
                expect_of("that many", variant().with_more_charges(ability, *more), true)?;
                expect_of("one fewer", variant().with_more_charges(ability, more - 1), false)
            }
            Reason::TooLate { needed, .. } => {
                expect("then it", level, &with_only_goal(query, goal_of(&task).with_by(*needed)), true)?;
                expect("sooner it", level, &with_only_goal(query, goal_of(&task).with_by(needed - 1)), false)
            }
            Reason::Blocked { obstacles } => expect_of("the rest", variant().without(obstacles), true),
            Reason::Exhausted => Err("so small a level should have a better reason".into()),
        }
    });
}
