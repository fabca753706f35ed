use super::*;
use crate::analysis::owned_job::goal_of;
use crate::analysis::reasons::Variant;

use crate::{Hazard, Level, Reason, Solver, Tile, Verdict, Window};

/// Whether the brute force agrees, if it can tell.
fn expect(what: &str, level: &Level, query: &Query, solvable: bool) -> Checked {
    let answer = Case { level: level.clone(), query: query.clone().with_budget(8 * MOST_STATES) }.cheapest();
    answer.map_or(Ok(()), |cost| same(&format!("{what} is solvable"), cost.is_some(), solvable))
}

#[test]
fn every_reason_is_borne_out() {
    for_each_case(400, |case| {
        let Some(cheapest) =
            within_limits(brute::cheapest(&case.level, &case.query.clone().with_budget(2 * MOST_STATES)))
        else {
            return Ok(());
        };
        let (level, query, solver) = (&case.level, &case.query, Solver::new(case.level.clone()));
        let budget = if level.variables().next().is_some() { 4 * MOST_STATES } else { u64::MAX };
        let Some(reason) = within_limits(solver.why_not(&query.clone().with_budget(budget))) else { return Ok(()) };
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
            let (mut draft, whole) = (crate::level::Draft::new(level.grid().clone()), level.parts());
            let plain =
                |tile: Tile| Tile::floor().with_wall(keeps_walls && tile.is_wall()).with_stairs(tile.is_stairs());
            draft.grid.map_palette(|_, tile| plain(tile));
            (draft.wrap, draft.hex, draft.links) = (whole.wrap, whole.hex, whole.links.clone());
            let corners = if whole.moves.steps == crate::Steps::Eight { 2 } else { 0 };
            draft.moves = draft.moves.with_steps(whole.moves.steps.clone()).with_corners(corners);
            let goal = Goal::at(task.targets.iter().copied()).with_within(task.within).with_metric(task.metric);
            let query = Query { starts: task.starts.to_vec(), ..Query::default() };
            (Level::from_draft(draft, level.limits()).unwrap(), query.with_goal(goal))
        };
        match &reason {
            Reason::FatalStart { .. } => task.starts.iter().try_for_each(|&start| {
                let replay = ok(level.replay(query, start, []))?;
                same("a fatal start", matches!(replay.verdict(), Verdict::BadStart { .. }), true)
            }),
            Reason::GoalTile { goal, .. } => {
                expect("resting", level, &with_only_goal(query, Goal::at([goal.cell])), false)
            }
            Reason::Sealed | Reason::OutOfStep | Reason::FloorCutOff => {
                let ((walled, query), (empty, _)) = (bare(true), bare(false));
                expect("with walls alone it", &walled, &query, false)?;
                let may_need_portal =
                    reason == Reason::Sealed && level.floors() > 1 && solver.model.has(crate::model::Feature::Portals);
                if may_need_portal {
                    Ok(())
                } else {
                    expect("with nothing it", &empty, &query, reason == Reason::Sealed)
                }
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
                same("the key", level.parts().tiles().find(|tile| tile.key() == Some(key)), None)
            }
            Reason::Destroyed { by } => [(*by + 1, false), (*by, true)].into_iter().try_for_each(|(end, solvable)| {
                let (calm, query) = ok(variant().without(&[crate::Obstacle::Dangers]).build())?;
                let dooms =
                    level.cells().filter_map(|(cell, _)| Some((cell, solver.hot_windows(cell).unwrap().first()?.from)));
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
            Reason::Blocked { obstacles, plates } => {
                if let Some(plates) = plates.as_ref().filter(|it| it.uncoverable || it.stranded.is_some()) {
                    let covered = crate::Goal::default().with_condition(ok(plates.name.parse())?);
                    expect_of("covering the plates", variant().with_goal(covered), false)?;
                }
                expect_of("the rest", variant().without(obstacles), true)
            }
            // Lifting a rule may let a variable grow for ever, and a portal may be the only way between floors.
            Reason::Exhausted if level.variables().next().is_some() || level.floors() > 1 => Ok(()),
            Reason::Exhausted => Err("so small a level should have a better reason".into()),
        }
    });
}
