//! Dominance between walkers whose variables differ.

use fastrand::Rng;

use super::check::check_kernel;
use crate::testing::{Case, seeds};
use crate::*;

/// Mostly such that more of `a` is better, or less of `b`, with exceptions that must be noticed.
const CONDITIONS: [&str; 20] = [
    "a > 2",
    "a >= 4",
    "a",
    "a != 0",
    "b < 3",
    "not b",
    "b == 0",
    "a > b",
    "a - b > 1",
    "a * 2 > 5",
    "a // 2",
    "a == 6",
    "a > 1 and b < 4",
    "min(a, 3 - b) > 0",
    "a < 3",
    "a == 3",
    "a % 2",
    "abs(a - 3) > 1",
    "a * (b - 2) > 0",
    "b",
];
const NUMBERS: [&str; 8] =
    ["6 - a", "b", "1 if a > 2 else 5", "b * b", "max(1, b - a)", "a", "4 if a else 1", "a if b else 3"];
const SCRIPTS: [&str; 16] = [
    "a -= 1",
    "a -= 1",
    "a -= 2",
    "a += 2",
    "a = 6",
    "b += 1",
    "b += 1",
    "b = max(b - 1, 0)",
    "b = 0",
    "a -= b",
    "a -= 3; a = abs(a)",
    "b -= 1",
    "a, b = b, a",
    "a = 6 - a",
    "a -= 1 if b else 2",
    "b += a < 2",
];

fn random_level(random: &mut Rng) -> Level {
    fn pick<T: std::str::FromStr<Err = Error>>(random: &mut Rng, texts: &[&str]) -> T {
        texts[random.usize(..texts.len())].parse().unwrap()
    }
    let (width, height) = (random.u32(3..=5), random.u32(2..=4));
    let palette = [(); 4].map(|()| match random.u8(..20) {
        0..10 => Tile::floor().with_script(pick(random, &SCRIPTS)),
        10..14 => Tile::floor().with_condition(pick(random, &CONDITIONS)),
        14 | 15 => Tile::floor().with_cost_expr(pick(random, &NUMBERS)),
        16 => Tile::floor().with_deadly_expr(pick(random, &CONDITIONS)),
        17 => Tile::floor().with_ticks_expr(pick(random, &NUMBERS)),
        18 => Tile::floor().with_ice_expr(pick(random, &CONDITIONS)),
        _ => Tile::floor().with_spring(2),
    });
    let mut level = Level::builder(width, height);
    for cell in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).skip(1) {
        let plain = Tile::floor().with_cost(random.u8(..4).into());
        level = level.tile(cell, palette.get(random.usize(..7)).cloned().unwrap_or(plain));
    }
    let (mut moves, mut goal) = (Moves::default(), Goal::at([(width - 1, height - 1)]));
    moves.script = (random.u8(..4) == 0).then(|| pick(random, &SCRIPTS));
    moves.wait = (random.u8(..3) == 0).then_some(1.0);
    goal.condition = random.bool().then(|| pick(random, &CONDITIONS));
    if random.u8(..4) == 0 {
        level = level.hazard(Hazard::new((width - 2, height - 1), Window::between(0, 2).with_every(3)));
    }
    let variable = |start| Variable::new(start).with_min(0).with_max(6);
    level = level.variable("a", variable(random.i64(2..=6))).variable("b", variable(random.i64(0..=2)));
    level.start((0, 0)).moves(moves).goal(goal).build().unwrap()
}

#[test]
fn dominance_on_variables_matches_the_referee() {
    let mut routes = 0;
    for seed in seeds(2000) {
        let case = Case { level: random_level(&mut Rng::with_seed(seed)), query: Query::default() };
        let checked = check_kernel("general", &case, &Solver::new(case.level.clone()));
        routes += usize::from(checked.unwrap_or_else(|error| panic!("{error}\n\n{case}\nWAYGRID_SEED={seed}")));
    }
    assert!(routes >= seeds(2000).count() / 3, "only {routes} have a route");
}

/// The cost and the states, across 30 by 30 cells that each take from 1 to 9 of `v` or add that much.
fn across_rough_ground(variable: Variable, sign: char, condition: &str) -> (Option<u64>, u64) {
    let (mut level, mut random) = (Level::builder(30, 30), Rng::with_seed(1));
    for cell in (0..30).flat_map(|y| (0..30).map(move |x| (x, y))) {
        level = level.tile(cell, Tile::floor().with_script(format!("v {sign}= {}", random.u8(1..=9)).parse().unwrap()));
    }
    let goal = Goal::at([(29, 29)]).with_condition(condition.parse().unwrap());
    let level = level.variable("v", variable).start((0, 0)).goal(goal).build().unwrap();
    let outcome = Solver::new(level).solve(&Query::default()).unwrap();
    (outcome.cost().and_then(Cost::as_u64), outcome.stats().expanded)
}

#[test]
fn a_resource_with_many_values_takes_few_states() {
    // No route is that thrifty, and the walker could wander until it had spent a million, or for ever.
    let (health, heat) = (Variable::new(1_000_000).with_min(0), Variable::new(0).with_min(0));
    for (variable, sign, condition) in [(health, '-', "v > 999900"), (heat, '+', "v < 100")] {
        let (cost, states) = across_rough_ground(variable, sign, condition);
        assert!(cost.is_none() && states < 100_000, "{cost:?} after {states}");
    }
    assert_eq!(across_rough_ground(health, '-', "v > 999700").0, Some(58));
}

#[test]
fn less_is_better_where_an_open_gate_lengthens_a_slide() {
    let level = Level::from_map("-S.=Dx")
        .variable("a", Variable::new(1).with_min(0))
        .legend('-', Tile::floor().with_script("a -= 1".parse().unwrap()))
        .legend('=', Tile::floor().with_ice(true).with_goal(true))
        .legend('D', Tile::floor().with_ice(true).with_condition("a > 0".parse().unwrap()))
        .legend('x', Tile::floor().with_deadly(true));
    let case = Case { level: level.build().unwrap(), query: Query::default() };
    assert_eq!(check_kernel("general", &case, &Solver::new(case.level.clone())), Ok(true));
}
