use std::collections::{BTreeSet, HashMap, HashSet};

use super::*;
use crate::testing::for_each_case;
use crate::{Finding, HopKind, Mechanic, Solver, Verdict};

fn is_never_hot(solver: &Solver, cell: Cell, tick: u64) -> bool {
    let windows = solver.hot_windows(cell).unwrap();
    windows.iter().all(|window| window.every.is_none() && window.until.is_some_and(|until| until <= tick))
}

#[test]
fn par_uniqueness_and_the_cheapest_softlock_are_found() {
    for_each_case(200, |case| {
        let bounded = case.query.clone().with_budget(MOST_STATES);
        let Some(game) = Game::of(case, &bounded) else { return Ok(()) };
        let (solver, nodes) = (Solver::new(case.level.clone()), &game.graph.nodes);
        let audit = ok(solver.audit(&case.query))?;
        ok(audit.require_complete())?;
        same("having a reason", audit.reason().is_some(), game.par().is_none())?;
        let Some(par) = game.par() else {
            return same("a route or softlock", ok(audit.route())?.or(ok(audit.softlock())?), None);
        };
        check_route(case, case.query.clone(), ok(audit.route())?.ok_or("no route")?, Some(par))?;
        same("being unique", ok(audit.is_unique())?, game.ties(par).0 == Some(1))?;

        let leads_to = |state: usize, marks: &[bool]| nodes[state].edges.iter().any(|edge| marks[edge.to]);
        let wins = game.settle(false, |state, marks| nodes[state].is_goal || leads_to(state, marks));
        let is_stuck = |state: usize| {
            let (at, tick) = (nodes[state].state.cell, nodes[state].state.tick);
            nodes[state].edges.is_empty() && is_never_hot(&solver, at, tick)
        };
        let lives =
            |stuck_counts| game.settle(true, |state, marks| stuck_counts && is_stuck(state) || leads_to(state, marks));
        let cheapest = |lives: &[bool]| {
            game.states().filter(|&state| !wins[state] && lives[state]).filter_map(|state| game.costs[state]).min()
        };
        let (lives, walks_on) = (lives(true), lives(false));
        let softlock = ok(audit.softlock())?;
        let cost = softlock.map(Route::cost);
        if let Err(wrong) = same_cost("the softlock", cost, cheapest(&lives)) {
            // A walker that must step into a passing danger is not stuck, which this graph does not show.
            let may_be_cornered =
                solver.model.timing.dynamics == crate::model::Dynamics::Changing && case.level.moves().wait.is_none();
            let is_no_worse =
                cheapest(&walks_on).is_none_or(|most| cost.is_some_and(|cost| cost <= most.0 * (1.0 + 1e-9)));
            return if may_be_cornered && is_no_worse { Ok(()) } else { Err(wrong) };
        }
        let Some(route) = softlock else { return Ok(()) };
        let mut state =
            *game.graph.starts.iter().find(|&&start| nodes[start].state.cell == route.start()).ok_or("no start")?;
        for step in route.steps().flat_map(|(step, times)| (0..times).map(move |_| step)) {
            same("still being able to win on the way", wins[state], true)?;
            state = nodes[state].edges.iter().find(|edge| edge.step == step).ok_or("an illegal step")?.to;
        }
        same("winning and living at the end", (wins[state], lives[state]), (false, true))
    });
}

/// The cells that an action enters, the doors that it flies through, and the mechanics that it uses.
fn touches(case: &Case, game: &Game, state: usize, step: Step) -> (Vec<Cell>, Vec<Mechanic>) {
    if step == Step::WAIT {
        return (Vec::new(), vec![Mechanic::Waiting]);
    }
    let (start, steps) = game.way_through(state, step);
    let replay = case.level.replay(&case.query, start, steps).unwrap();
    let action = replay.actions().next_back().unwrap();
    let door = |cell: Cell| case.level.tile(cell).and_then(|tile| tile.door());
    let (mut cells, mut heading) = (vec![action.entered()], step);
    let mut used = Vec::from_iter(action.ability().map(|name| Mechanic::Ability(name.into())));
    for hop in action.hops() {
        used.push(match hop.kind {
            HopKind::Spring => Mechanic::Springs,
            HopKind::Ice => Mechanic::Ice,
            HopKind::Conveyor => Mechanic::Conveyors,
            HopKind::Portal => Mechanic::Portals,
        });
        heading = case.level.tile(hop.from).unwrap().conveyor().map_or(heading, Into::into);
        let mut over = hop.from;
        while hop.kind != HopKind::Portal && over != hop.to {
            over = Cell::new(over.x.wrapping_add_signed(heading.dx), over.y.wrapping_add_signed(heading.dy));
            cells.extend(door(over).map(|_| over));
        }
        cells.push(hop.to);
    }
    used.extend(cells.iter().filter_map(|&cell| Some(Mechanic::Door(door(cell)?.into()))));
    (cells, used)
}

#[test]
fn findings_match_what_replays_touch() {
    for_each_case(120, |case| {
        let bounded = case.query.clone().with_budget(MOST_STATES / 5);
        let Some(game) = Game::of(case, &bounded) else { return Ok(()) };
        let (solver, nodes) = (Solver::new(case.level.clone()), &game.graph.nodes);
        let audit = ok(solver.audit(&case.query))?;
        let mut reached: HashSet<Cell> = game.states().map(|state| nodes[state].state.cell).collect();
        let (mut uses, mut endless) = (HashMap::new(), HashSet::new());
        let steps = solver.model.topology.steps.iter().map(|&heading| solver.model.topology.vector(heading));
        for state in game.states().filter(|&state| !nodes[state].is_goal) {
            for step in steps.clone().chain([Step::WAIT]) {
                if nodes[state].edges.iter().any(|edge| edge.step == step) {
                    let (cells, used) = touches(case, &game, state, step);
                    reached.extend(cells);
                    uses.insert((state, step), used);
                } else if solver.model.has_any(crate::model::Features::HOPS) {
                    let (start, steps) = game.way_through(state, step);
                    let verdict = ok(case.level.replay(&case.query, start, steps))?.verdict().clone();
                    let never_ends =
                        matches!(verdict, Verdict::Illegal { .. }) && verdict.to_string().contains(NEVER_ENDS);
                    endless.extend(never_ends.then_some((nodes[state].state.cell, step)));
                }
            }
        }
        let (mut keys, mut doors, mut open, mut skippable, mut throws) = (vec![], vec![], 0, BTreeSet::new(), vec![]);
        for finding in audit.findings() {
            match finding {
                Finding::UnreachedKey { at, .. } => keys.push(at.cell),
                Finding::UnreachedDoor { at, .. } => doors.push(at.cell),
                Finding::UnreachedRegion { cells, .. } => open += *cells as usize,
                Finding::Skippable { mechanic } => drop(skippable.insert(mechanic.clone())),
                Finding::EndlessThrow { from, step } => throws.push((from.cell, *step)),
            }
        }
        let missed = |test: fn(&crate::Tile) -> bool| -> Vec<Cell> {
            case.level
                .cells()
                .filter(|(cell, tile)| test(tile) && !reached.contains(cell))
                .map(|(cell, _)| cell)
                .collect()
        };
        same("the keys missed", keys, missed(|tile| tile.key().is_some()))?;
        same("the doors missed", doors, missed(|tile| tile.door().is_some()))?;
        same("the cells missed", open, missed(|tile| !tile.is_wall() && !tile.is_deadly()).len())?;
        same("missing an endless throw", throws.is_empty() && !endless.is_empty(), false)?;
        // A danger may end a throw that would otherwise go on.
        if solver.model.timing.dynamics == crate::model::Dynamics::Static {
            same("a throw that does end", throws.iter().find(|throw| !endless.contains(throw)), None)?;
        }
        let Some(par) = game.par() else { return same("skipping with no route", skippable.len(), 0) };
        let is_pointless = |mechanic: &Mechanic| *mechanic == Mechanic::Waiting && !skippable.contains(mechanic);
        for mechanic in uses.values().flatten().chain(&skippable).collect::<BTreeSet<_>>() {
            let without = game.on_course(par, |state, step| !uses[&(state, step)].contains(mechanic));
            let expected = game.graph.starts.iter().any(|&start| without[start]);
            let waits_matter = solver.model.timing.dynamics == crate::model::Dynamics::Changing;
            if waits_matter || !is_pointless(mechanic) {
                same(&format!("skipping {mechanic}"), skippable.contains(mechanic), expected)?;
            }
        }
        Ok(())
    });
}

/// How the referee words it.
const NEVER_ENDS: &str = "for ever";
