use std::collections::{BTreeSet, HashMap, HashSet};

use super::*;

use crate::model::{Dynamics, Feature, Features};
use crate::{ChangeKind, Finding, HopKind, Mechanic, Snapshot, Solver, Stride, Tile, Verdict};

fn body(case: &Case, (walker, cell): (usize, Cell)) -> impl Iterator<Item = Cell> {
    case.level.parts().shape().square(cell, case.level.moves().size).chain(case.level.body(walker, cell).skip(1))
}

/// Whether `[moves] do` would kill a walker that stood still in a state.
fn starves(case: &Case, game: &Game, state: usize) -> bool {
    let waiting = case.level.clone().into_builder().moves(case.level.moves().clone().with_wait(1.0)).build().unwrap();
    let (start, steps) = game.way_through(state, Step::WAIT);
    matches!(waiting.replay(&case.query, start, steps).unwrap().verdict(), Verdict::Illegal { .. })
}

fn is_never_hot(case: &Case, solver: &Solver, walker: (usize, Cell), tick: u64) -> bool {
    let mut windows = body(case, walker).flat_map(|cell| solver.hot_windows(cell).unwrap());
    windows.all(|window| window.every.is_none() && window.until.is_some_and(|until| until <= tick))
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
        let stuck = Vec::from_iter((0..nodes.len()).map(|state| {
            let (mut walkers, tick) = (nodes[state].state.walkers(), nodes[state].state.tick);
            let has_no_move = game.costs[state].is_some() && nodes[state].edges.is_empty();
            has_no_move && walkers.all(|it| is_never_hot(case, &solver, it, tick)) && !starves(case, &game, state)
        }));
        let lives =
            |stuck_counts| game.settle(true, |state, marks| stuck_counts && stuck[state] || leads_to(state, marks));
        let cheapest = |lives: &[bool]| {
            game.states().filter(|&state| !wins[state] && lives[state]).filter_map(|state| game.costs[state]).min()
        };
        let (lives, walks_on) = (lives(true), lives(false));
        let softlock = ok(audit.softlock())?;
        let cost = softlock.map(Route::cost);
        if let Err(wrong) = same_cost("the softlock", cost, cheapest(&lives)) {
            // A walker that must step into a passing danger is not stuck, which this graph does not show.
            let may_be_cornered =
                solver.model.timing.dynamics == Dynamics::Changing && case.level.moves().wait.is_none();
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

/// What an action touches.
#[derive(Default)]
struct Touched {
    entered: Vec<Cell>,
    /// On entering, and the gates that it flies through.
    covered: Vec<Cell>,
    used: Vec<Mechanic>,
}

impl Touched {
    fn cover(&mut self, case: &Case, board: &Snapshot, (walker, at): (usize, Cell), is_flying: bool) {
        for (cell, tile) in body(case, (walker, at)).map(|cell| (cell, board.tile(cell).unwrap())) {
            let door = tile.door().map(|key| Mechanic::Door(key.into()));
            let gates = Vec::from_iter(
                door.into_iter().chain(tile.condition().map(|it| Mechanic::Condition(it.as_str().into()))),
            );
            self.covered.extend((!is_flying || !gates.is_empty()).then_some(cell));
            self.used.extend(gates);
        }
        self.entered.extend((!is_flying).then_some(at));
    }

    fn by(case: &Case, game: &Game, state: usize, step: Step) -> Self {
        if step == Step::WAIT {
            return Self { used: vec![Mechanic::Waiting], ..Self::default() };
        }
        let (start, steps) = game.way_through(state, step);
        let replay = case.level.replay(&case.query, start, steps).unwrap();
        let (action, mut touched) = (replay.actions().next_back().unwrap(), Self::default());
        let mut board = replay.snapshot(&case.level, replay.actions().len() - 1);
        let pushes = action.changes().iter().any(|change| matches!(change.kind, ChangeKind::Crate { .. }));
        touched.used.extend(action.ability().map(|name| Mechanic::Ability(name.into())));
        touched
            .used
            .extend(step.is_link().then_some(Mechanic::Links).into_iter().chain(pushes.then_some(Mechanic::Pushing)));
        let mut catch_up = |hop| {
            action.changes().iter().filter(|change| change.hop == hop).for_each(|change| board.apply(change));
            board.clone()
        };
        let mut board = catch_up(0);
        for Stride { walker, step, from, entered, hops, .. } in action.strides() {
            let passed = |from, step: Option<Step>, cells| {
                std::iter::successors(Some(from), move |&over| case.level.neighbour(over, step?)).skip(1).take(cells)
            };
            let before = replay.snapshot(&case.level, replay.actions().len() - 1);
            passed(from, Some(step), step.length() as usize - 1)
                .for_each(|over| touched.cover(case, &before, (walker, over), true));
            touched.cover(case, &board, (walker, entered), false);
            for (nth, hop) in (1..).zip(hops) {
                touched.used.push(match hop.kind {
                    HopKind::Spring => Mechanic::Springs,
                    HopKind::Ice => Mechanic::Ice,
                    HopKind::Conveyor => Mechanic::Conveyors,
                    HopKind::Portal => Mechanic::Portals,
                });
                let flown = passed(hop.from, hop.step, hop.cells.min(200) as usize);
                flown.for_each(|over| touched.cover(case, &board, (walker, over), true));
                board = catch_up(nth);
                touched.cover(case, &board, (walker, hop.to), false);
            }
        }
        touched
    }
}

#[test]
fn findings_match_what_replays_touch() {
    for_each_case(150, |case| {
        // The changes of a team's action do not say which walker made them.
        if case.level.team().is_some() && case.level.parts().tiles().any(|tile| tile.becomes().is_some()) {
            return Ok(());
        }
        let bounded = case.query.clone().with_budget(MOST_STATES / 2);
        let Some(game) = Game::of(case, &bounded) else { return Ok(()) };
        let (solver, nodes) = (Solver::new(case.level.clone()), &game.graph.nodes);
        let (audit, model) = (ok(solver.audit(&case.query))?, &solver.model);
        ok(audit.require_complete())?;
        let walkers = || game.states().flat_map(|state| game.places(state).into_iter().enumerate());
        let mut entered: HashSet<Cell> = walkers().map(|(_, cell)| cell).collect();
        let mut covered: HashSet<Cell> = walkers().flat_map(|walker| body(case, walker)).collect();
        let (mut uses, mut endless) = (HashMap::new(), HashSet::new());
        for state in game.states().filter(|&state| !nodes[state].is_goal) {
            let places = game.places(state);
            let choices = model.topology.choices_among(
                model.grid(),
                &Vec::from_iter(places.iter().copied().map(Some)),
                |at, it| model.topology.neighbour(at, it),
            );
            for step in choices.into_iter().map(|choice| model.topology.step(places[0], choice)).chain([Step::WAIT]) {
                let at = places[step.walker().unwrap_or(0)];
                if nodes[state].edges.iter().any(|edge| edge.step == step) {
                    let touched = Touched::by(case, &game, state, step);
                    entered.extend(touched.entered);
                    covered.extend(touched.covered);
                    uses.insert((state, step), touched.used);
                } else if model.has_any(Features::HOPS) {
                    let (start, steps) = game.way_through(state, step);
                    let verdict = ok(case.level.replay(&case.query, start, steps))?.verdict().clone();
                    let never_ends =
                        matches!(verdict, Verdict::Illegal { .. }) && verdict.to_string().contains(NEVER_ENDS);
                    endless.extend(never_ends.then_some((at, step)));
                }
            }
        }
        let (mut keys, mut doors, mut open, mut skippable, mut throws) = (vec![], vec![], 0, BTreeSet::new(), vec![]);
        for finding in audit.findings() {
            match finding {
                Finding::UnreachedKey { at, .. } => keys.push(at.cell),
                Finding::UnreachedDoor { at, .. } => doors.push(at.cell),
                Finding::UnreachedRegion { cells, .. } | Finding::UncrossedRegions { cells, .. } => {
                    open += *cells as usize
                }
                Finding::Skippable { mechanic } => drop(skippable.insert(mechanic.clone())),
                Finding::EndlessThrow { from, step } => throws.push((from.cell, *step)),
            }
        }
        let missed = |reached: &HashSet<Cell>, test: fn(&Tile) -> bool| -> Vec<Cell> {
            case.level
                .cells()
                .filter(|(cell, tile)| test(tile) && !reached.contains(cell))
                .map(|(cell, _)| cell)
                .collect()
        };
        same("the keys missed", keys, missed(&entered, |tile| tile.key().is_some()))?;
        same("the doors missed", doors, missed(&covered, |tile| tile.door().is_some()))?;
        covered.extend(game.states().flat_map(|state| nodes[state].state.crates.keys()));
        let roams = case.level.team().is_none_or(|team| team.walkers.iter().any(|piece| piece.steps.is_none()));
        let unreached = missed(&covered, |tile| !tile.is_wall() && !tile.is_deadly());
        same("the cells missed", open, if roams { unreached.len() } else { 0 })?;
        same("missing an endless throw", throws.is_empty() && !endless.is_empty(), false)?;
        // A danger may end a throw that would otherwise go on.
        if model.timing.dynamics == Dynamics::Static {
            same("a throw that does end", throws.iter().find(|throw| !endless.contains(throw)), None)?;
        }
        let Some(par) = game.par() else { return same("skipping with no route", skippable.len(), 0) };
        let springs_on_ice = case.level.parts().tiles().any(|tile| {
            (tile.is_ice() || tile.ice_expr().is_some()) && (tile.spring().is_some() || tile.spring_expr().is_some())
        });
        // A note is left out where it would be pointless, or might be false as read.
        let may_be_left_out = |mechanic: &Mechanic| match mechanic {
            Mechanic::Waiting => model.timing.dynamics != Dynamics::Changing,
            Mechanic::Door(_) => model.has_any(Features::of(&[Feature::Throws, Feature::Chasers, Feature::Team])),
            Mechanic::Portals if model.has(Feature::Chasers) => true,
            Mechanic::Ice | Mechanic::Springs | Mechanic::Portals => springs_on_ice || model.has(Feature::Crates),
            _ => false,
        };
        for mechanic in uses.values().flatten().chain(&skippable).collect::<BTreeSet<_>>() {
            let without = game.on_course(par, |state, step| !uses[&(state, step)].contains(mechanic));
            let expected = game.graph.starts.iter().any(|&start| without[start]);
            if skippable.contains(mechanic) || !may_be_left_out(mechanic) {
                same(&format!("skipping {mechanic}"), skippable.contains(mechanic), expected)?;
            }
        }
        Ok(())
    });
}

/// How the referee words it.
const NEVER_ENDS: &str = "for ever";
