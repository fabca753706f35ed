//! Overlays and solvers that are kept and edited, against fresh ones and against the level with the overlay written in.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;

use super::{any_cell, check, dice, terrain};
use crate::testing::{Case, for_each_case_with_no_team, seeds, within_limits};
use crate::tuning::scaling::scale_down;
use crate::{Cell, CostLayer, Danger, Goal, Hazard, Level, Moves, Overlay, Patrol, Query, Solver, Steps, Tile, Unit};
use crate::{Direction, Window};

/// An overlay that is edited, and a plain account of what it should hold.
#[derive(Default)]
struct Kept {
    overlay: Overlay,
    avoided: Vec<Cell>,
    extra: Vec<(Cell, f64)>,
    layer: Option<Arc<Vec<f64>>>,
    units: Vec<Unit>,
}

fn wander(random: &mut Rng, level: &Level, mut at: Cell) -> Vec<Cell> {
    let cells = (0..random.usize(..7)).map(|_| {
        let next = random.choice(level.choices(at)).and_then(|step| level.neighbour(at, step));
        let next = next.unwrap_or(at);
        std::mem::replace(&mut at, next)
    });
    cells.collect()
}

impl Kept {
    /// The first `kinds` of edit are drawn from. The first four only avoid cells, and the first eight add no unit.
    fn edit(&mut self, random: &mut Rng, level: &Level, query: &Query, kinds: u8) {
        let start = query.starts.iter().chain(level.starts()).next().copied();
        let cell = start.filter(|_| random.u8(..6) == 0).unwrap_or_else(|| any_cell(random, level));
        match random.u8(..kinds) {
            0 if random.bool() => (_, self.avoided) = (self.overlay.clear_avoided(), Vec::new()),
            0..4 => self.avoided.push((self.overlay.avoid([cell]), cell).1),
            4 => (_, self.extra, self.layer) = (self.overlay.clear_extra_costs(), Vec::new(), None),
            5 | 6 => {
                let extra = [0.0, 1.0, 4.0, 0.3][random.usize(..4)];
                self.overlay.add_cost(cell, extra);
                self.extra.push((cell, extra));
            }
            7 => {
                let kinds = &[0.0, 0.0, 0.0, 2.0, 0.7, 5.0][..random.usize(4..7)];
                let layer = Arc::new(Vec::from_iter(level.cells().map(|_| kinds[random.usize(..kinds.len())])));
                self.overlay.set_cost_layer(layer.clone());
                self.layer = Some(layer);
            }
            8..11 if !self.units.is_empty() => {
                let index = random.usize(..self.units.len());
                self.overlay.remove_unit(index).unwrap();
                self.units.remove(index);
            }
            _ => {
                let first_tick = (query.tick + random.u64(..5)).saturating_sub(2);
                let unit = Unit::from_cells(wander(random, level, cell), first_tick).with_leaving(random.u8(..3) > 0);
                let unit = unit.with_size(1 + random.u32(..7) / 6);
                self.overlay.add_unit(unit.clone());
                self.units.push(unit);
            }
        }
    }

    fn fresh(&self) -> Overlay {
        let mut overlay = Overlay::default();
        overlay.avoid(self.avoided.iter().copied());
        self.extra.iter().for_each(|&(cell, extra)| _ = overlay.add_cost(cell, extra));
        self.layer.iter().for_each(|layer| _ = overlay.set_cost_layer(layer.clone()));
        self.units.iter().for_each(|unit| _ = overlay.add_unit(unit.clone()));
        overlay
    }
}

/// The engine's reading of each step, the referee's, and the referee's on the level with the overlay written in.
fn check_steps(solver: &Solver, query: &Query) {
    let (level, Ok(legal)) = (solver.level(), solver.level().legal_steps(query)) else { return };
    assert_eq!(solver.legal_steps(query).unwrap(), legal, "{query:?}");
    if let Ok(copy) = query.overlaid(level) {
        assert_eq!(copy.legal_steps(&query.plain()).unwrap(), legal, "{query:?}");
    }
}

#[test]
fn an_edited_overlay_matches_a_fresh_one_and_the_referee() {
    for_each_case_with_no_team(250, |case| {
        let (solver, mut random, mut kept) = (Solver::new(case.level.clone()), dice(case), Kept::default());
        let route = |query: &Query| within_limits(solver.solve(query)).map(|outcome| outcome.into_route());
        let mut earlier = Vec::new();
        for _ in 0..4 {
            (0..random.usize(1..4)).for_each(|_| kept.edit(&mut random, &case.level, &case.query, 16));
            let query = case.query.clone().with_overlay(&kept.overlay);
            check(&solver, &query, &mut BTreeSet::new())?;
            let query = query.with_budget(5000);
            let found = route(&query);
            assert_eq!(found, route(&query.clone().with_overlay(kept.fresh())));
            if let Some(Some(route)) = &found {
                Case { query: query.clone(), ..case.clone() }.check_route(route)?;
            }
            for start in kept.units.iter().flat_map(|unit| unit.arrivals()).map(|arrival| arrival.0).take(6) {
                let start = random.choice(case.level.choices(start)).and_then(|it| case.level.neighbour(start, it));
                start.inspect(|&start| check_steps(&solver, &query.clone().with_start(start)));
            }
            check_steps(&solver, &query);
            earlier.extend(random.bool().then_some((query, found)));
        }
        earlier.iter().for_each(|(query, found)| assert_eq!(&route(query), found));
        Ok(())
    });
}

fn walls(random: &mut Rng, side: u32) -> Level {
    let share = [0, 5, 20][random.usize(..3)];
    let cells = (0..side * side).map(|_| if random.u8(..100) < share { f64::INFINITY } else { 1.0 });
    let level = Level::from_costs(side, Vec::from_iter(cells));
    let eight = Moves::default().with_steps(Steps::Eight).with_corners(random.u8(..3));
    let moves = if random.bool() { eight } else { Moves::default() };
    let moves = moves.with_size(1 + random.u32(..5) / 4).with_average(random.bool());
    level.moves(if random.bool() { moves.with_wait(1.0) } else { moves }).build().unwrap()
}

#[test]
fn edits_of_the_map_its_dangers_and_the_overlay_leave_nothing_stale() {
    let mut kernels = BTreeSet::new();
    for seed in seeds(150) {
        scale_down(seed);
        let (random, mut kept, mut dangers) = (&mut Rng::with_seed(seed), Kept::default(), Vec::<Danger>::new());
        let mut solver = Solver::new(if random.bool() { walls(random, 26) } else { terrain(random, 26) });
        let (kinds, edits) = ([4, 4, 8, 12][random.usize(..4)], [3, 5][random.usize(..2)]);
        for _ in 0..16 {
            let [start, goal, cell] = [(); 3].map(|()| any_cell(random, solver.level()));
            let query = Query::between(start, goal);
            let route = solver.solve(&query).ok().and_then(|outcome| outcome.into_route());
            let cell = route.and_then(|route| random.choice(Vec::from_iter(route.cells()))).unwrap_or(cell);
            (0..random.usize(..3) * 6).for_each(|_| kept.edit(random, solver.level(), &query, kinds));
            match random.u8(..edits) {
                0 => _ = solver.set_tile(cell, Tile::wall()),
                1 => _ = solver.set_tile(cell, solver.level().tile(goal).unwrap().clone()),
                2 if random.u8(..4) == 0 => solver.prepare(),
                2 => {}
                _ if dangers.len() > random.usize(..3) => assert_eq!(solver.remove_dangers([dangers.remove(0)]), 1),
                _ => {
                    dangers.push(match random.u8(..3) {
                        0 => Patrol::new([cell].into_iter().chain(wander(random, solver.level(), cell)).take(3)).into(),
                        1 => Hazard::new(cell, Window::between(0, 2).with_every(3)).into(),
                        _ => Hazard::new(cell, Window::between(1, random.u64(2..40))).into(),
                    });
                    solver.add_dangers(dangers.last().cloned()).unwrap();
                }
            }
            let query = query.with_overlay(&kept.overlay);
            let Ok(copy) = query.clone().with_overlay(kept.fresh()).overlaid(solver.level()) else { continue };
            let (outcome, copy) = (solver.solve(&query).unwrap(), Solver::new(copy));
            let case = Case { level: copy.level().clone(), query: query.plain() };
            assert!(case.agrees(outcome.cost(), copy.cost(&case.query).unwrap()), "seed {seed}: {outcome:?}");
            outcome.route().inspect(|it| case.check_route(it).unwrap_or_else(|error| panic!("seed {seed}: {error}")));
            kernels.extend((!kept.avoided.is_empty()).then_some((outcome.stats().kernel, kept.layer.is_some())));
        }
    }
    for kernel in ["jumps", "clutter", "blocks", "bidirectional", "astar", "unobstructed"] {
        assert!(kernels.contains(&(kernel, false)), "{kernel}: {kernels:?}");
    }
    assert!(kernels.contains(&("blocks", true)) && kernels.contains(&("general", true)), "{kernels:?}");
}

#[test]
fn would_cut_matches_a_level_with_the_walls_built() {
    let mut answers = [0; 2];
    for_each_case_with_no_team(200, |case| {
        let (solver, mut random, mut kept) = (Solver::new(case.level.clone()), dice(case), Kept::default());
        (0..random.usize(..3)).for_each(|_| kept.edit(&mut random, &case.level, &case.query, 12));
        let query = case.query.clone().with_overlay(&kept.overlay).with_budget(5000);
        let (Ok(level), Ok(task)) = (query.overlaid(&case.level), query.bare_task(&case.level)) else { return Ok(()) };
        let towers = [(); 2].map(|()| any_cell(&mut random, &level));
        let (before, mut after) = (Solver::new(level.clone()), Solver::new(level.clone()));
        let tower = |cell| (cell, Tile::wall().with_fences(level.tile(cell).unwrap().fences()));
        let has_route = |solver: &Solver, start| Some(solver.cost(&query.plain().with_start(start)).ok()?.is_some());
        let is_built = after.set_tiles(towers.map(tower)).is_ok();
        let cuts = task.starts.iter().map(|&start| Some(has_route(&before, start)? & !has_route(&after, start)?));
        if let (true, Some(cuts), Ok(said)) =
            (is_built, cuts.collect::<Option<Vec<_>>>(), solver.would_cut(&query, towers))
        {
            assert_eq!(said, cuts.contains(&true), "{towers:?}, {query:?}");
            answers[usize::from(said)] += 1;
        }
        Ok(())
    });
    assert!(answers.iter().all(|&count| count > 3), "{answers:?}");
}

#[test]
fn units_keep_their_order_and_serve_maps_and_walkers_of_any_size() {
    let solver =
        |width, size| Solver::new(Level::builder(width, 4).moves(Moves::default().with_size(size)).build().unwrap());
    let (solvers, mut overlay) = ([solver(100, 1), solver(101, 2), solver(102, 1)], Overlay::default());
    let (mut columns, mut random) = (Vec::new(), Rng::with_seed(1));
    for _ in 0..400 {
        let held = overlay.clone();
        if random.u8(..5) < 2 && !columns.is_empty() {
            let index = random.usize(..columns.len());
            assert_eq!(overlay.remove_unit(index).unwrap().arrivals()[0].0.x, columns.remove(index));
        } else {
            columns.push(random.u32(..100));
            overlay.add_unit(Unit::from_cells([(columns[columns.len() - 1], 0)], 0));
        }
        assert_eq!(held.unit_count().abs_diff(overlay.unit_count()), 1);
        assert!(overlay.units().iter().map(|unit| unit.arrivals()[0].0.x).eq(columns.iter().copied()));
        let query = Query::default().with_start((random.u32(..99), 1)).with_overlay(&overlay);
        solvers.iter().for_each(|solver| check_steps(solver, &query));
    }
    assert!(overlay.remove_unit(columns.len()).is_none());
    let query = Query::between((0, 2), (1, 2)).with_overlay(&*overlay.add_unit(Unit::from_cells([(100, 0)], 0)));
    assert!(solvers[0].solve(&query).unwrap_err().to_string().contains("another unit's cell"));
    assert!(solvers[0].level().take_step(&query, Direction::East).is_err() && solvers[2].solve(&query).is_ok());
}

#[test]
fn a_large_unit_does_not_reach_round_an_edge() {
    let (solver, mut overlay) = (Solver::new(Level::builder(4, 2).build().unwrap()), Overlay::default());
    overlay.add_unit(Unit::from_cells([(3, 1)], 0).with_size(2));
    let query = Query::between((0, 1), (3, 0)).with_overlay(overlay);
    assert_eq!(solver.cost(&query).unwrap().unwrap(), 4.0);
    let replay = solver.level().replay(&query, Cell::new(0, 1), [(Direction::East.step(), 3)]).unwrap();
    assert_eq!(replay.verdict().to_string(), "another unit is on (3, 1) at tick 3");
}

#[test]
fn a_goal_among_avoided_cells_is_cut_off_just_if_no_step_leads_to_it() {
    let mut cut_off = 0;
    for seed in seeds(300) {
        let random = &mut Rng::with_seed(seed);
        let (solver, mut overlay) = (Solver::new(walls(random, 9)), Overlay::default());
        let [start, goal] = [(); 2].map(|()| any_cell(random, solver.level()));
        let ring = solver.level().cells().map(|(cell, _)| cell).filter(|cell| cell.manhattan(goal) == 1 + seed % 2);
        let query = Query::between(start, goal).with_overlay(&*overlay.avoid(ring.filter(|_| random.u8(..12) > 0)));
        let Ok(level) = query.overlaid(solver.level()) else { continue };
        let (case, outcome) = (Case { level, query: query.plain() }, solver.solve(&query).unwrap());
        assert!(case.agrees(outcome.cost(), case.cheapest().unwrap()), "seed {seed}: {outcome:?}");
        cut_off += u32::from(outcome.stats().why.contains("enclose"));
    }
    assert!(cut_off > 30, "{cut_off}");
}

/// One value for every cell, which can be changed. It counts how often it is read.
struct Live(AtomicU64, AtomicU64);

impl CostLayer for Live {
    fn cells(&self) -> usize {
        200 * 200
    }

    fn at(&self, _: usize) -> f64 {
        self.1.fetch_add(1, Ordering::Relaxed);
        f64::from_bits(self.0.load(Ordering::Relaxed))
    }
}

#[test]
fn a_layer_is_read_afresh_and_only_near_the_route() {
    for moves in [Moves::default(), Moves::default().with_turn(1.0)] {
        let solver = Solver::new(Level::builder(200, 200).moves(moves).build().unwrap());
        let (layer, mut overlay) = (Arc::new(Live(0.into(), 0.into())), Overlay::default());
        let query = Query::default().with_start((90, 90)).with_goal(Goal::at([(93, 90)]));
        let query = query.with_overlay(&*overlay.set_cost_layer(layer.clone()));
        let cost = |value: f64| {
            layer.0.store(value.to_bits(), Ordering::Relaxed);
            solver.cost(&query).map(|cost| cost.unwrap().as_f64()).map_err(|error| error.to_string())
        };
        assert_eq!([0.0, 1.0, 0.5].map(cost), [3.0, 6.0, 4.5].map(Ok));
        assert!(layer.1.load(Ordering::Relaxed) < 2000);
        assert!(cost(f64::MAX).is_err());
        for bad in [-1.0, f64::NAN, f64::INFINITY] {
            assert!(cost(bad).unwrap_err().contains("must be a number from 0 up"));
            assert!(solver.legal_steps(&query).is_err() && solver.field(&query).is_err());
        }
    }
}
