//! Levels where things must be collected.

use fastrand::Rng;

use super::check::check_kernel;
use crate::testing::{Case, seeds};
use crate::*;

use crate::tuning::scaling::scale_down_only;
use crate::tuning::{RESTART_PERCENT, TABLED_WAYPOINTS};

fn scripted(script: &str) -> Tile {
    Tile::floor().with_script(script.parse().unwrap())
}

/// Both searches, with the waypoints' bound from the first state on. Gives the number of levels with a route.
fn check_levels(count: u64, draw: fn(&mut Rng) -> LevelBuilder) -> u64 {
    let has_route = |seed| {
        let case = Case { level: draw(&mut Rng::with_seed(seed)).build().unwrap(), query: Query::default() };
        scale_down_only(&[RESTART_PERCENT, TABLED_WAYPOINTS][..1 + seed as usize % 2]);
        let solver = Solver::new(case.level.clone());
        let checked = check_kernel("astar", &case, &solver).and_then(|_| check_kernel("general", &case, &solver));
        u64::from(checked.unwrap_or_else(|error| panic!("{error}\n\n{case}\nWAYGRID_SEED={seed}")))
    };
    100 * seeds(count).map(has_route).sum::<u64>() / seeds(count).count() as u64
}

/// Gems, switches and gates, with the ways in which a gem can turn out not to be needed.
fn counted_gems(random: &mut Rng) -> LevelBuilder {
    let (width, height) = (random.u32(4..=7), random.u32(1..=3));
    let mut cells = Vec::from_iter((0..height).flat_map(|y| (0..width).map(move |x| (x, y))));
    random.shuffle(&mut cells);
    let (gems, counts_down) = (random.i64(1..=4), random.u8(..4) == 0);
    let (sign, start, aim) = if counts_down { ('-', gems, 0) } else { ('+', 0, gems) };
    let gem = scripted(&format!("n {sign}= 1")).with_becomes('.');
    let conditions = [
        format!("n == {aim}"),
        format!("n {} {aim}", if counts_down { "<=" } else { ">=" }),
        format!("abs(n - {aim}) <= 1"),
        format!("n == {aim} and on"),
        format!("n == {aim} or on"),
        "on".to_owned(),
    ];
    let [of_gate, of_goal] = [(); 2].map(|()| conditions[random.usize(..conditions.len())].parse::<Expr>().unwrap());
    let gate = Tile::floor().with_condition(of_gate);
    let switch = scripted(["on = 1", "on = 1", "on += 1", "on = 1 - on"][random.usize(..4)]);
    let others = [
        gem.clone().with_ice(true),
        gem.clone().with_becomes('g'),
        gem.clone().with_becomes('#'),
        Tile::floor().with_becomes('g'),
        scripted(&format!("n {sign}= 2")).with_becomes('.'),
        scripted(&format!("n {sign}= 1")),
        scripted(&format!("n = {aim}")),
        scripted("n -= 1; on = 0"),
        gate.clone().with_becomes('.'),
        gate.clone(),
        Tile::floor().with_ice(true),
        Tile::floor().with_spring(2),
        Tile::floor().with_conveyor(Direction::Southeast),
        Tile::floor().with_portal(Portal::To(cells[0].into())),
        Tile::floor().with_cost(4.0),
        Tile::wall(),
    ];
    let mut tiles = vec![gem.clone(); gems as usize];
    tiles.extend([gate, switch].into_iter().filter(|_| random.u8(..4) > 0));
    tiles.extend((0..random.u8(..4)).map(|_| others[random.usize(..others.len())].clone()));
    let mut level = Level::builder(width, height).legend('g', gem).start(cells[0]);
    for (&cell, tile) in cells[1..].iter().zip(tiles) {
        level = level.tile(cell, tile);
    }
    let mut goal = Goal::at([cells[random.usize(..cells.len())]]);
    goal.condition = random.bool().then_some(of_goal);
    if random.u8(..8) == 0 {
        level = level.link(Link::new(cells[0], cells[cells.len() - 1]));
    }
    let bounded = |start, most| Variable::new(start).with_min(-2).with_max(most);
    level.variable("n", bounded(start, 6)).variable("on", bounded(0, 1)).goal(goal)
}

#[test]
fn the_cells_that_scripts_require_match_the_referee() {
    assert!(check_levels(2000, counted_gems) > 40);
}

/// More keys than the table of orders holds, in a corridor with side rooms, so that the referee meets few sets of them.
fn many_keys(random: &mut Rng) -> LevelBuilder {
    let (width, start) = (random.u32(13..=15), random.u32(..13));
    let keys = Vec::from_iter((0..width + 3).map(|number| format!("k{number}")));
    let mut level = Level::from_walls(width, (0..2 * width).map(|_| true));
    let rooms = random.choose_multiple(0..width, 3).into_iter().map(|x| (x, 1));
    for (cell, key) in (0..width).map(|x| (x, 0)).chain(rooms).zip(&keys) {
        let tile = Tile::floor().with_key(key).with_cost([0.0, 1.0, 1.0, 1.0, 2.0, 2.5][random.usize(..6)]);
        let tile = match random.u8(..30) {
            0 | 1 => tile.with_ice(true),
            2 => tile.with_door(&keys[random.usize(..keys.len())]),
            3 => tile.with_entries([Direction::East, Direction::North, Direction::South]),
            _ => tile,
        };
        level = level.tile(cell, tile);
    }
    level.start((start, 0)).goal(Goal::at(random.bool().then(|| (random.u32(..width), 0))).with_keys(&keys))
}

#[test]
fn the_spanning_tree_bound_matches_the_referee() {
    assert!(check_levels(100, many_keys) > 40);
}

const CHIPS: &str = "\
###############
#....#.G.#....#
#.*..##X##..*.#
#..*.#.*.#..*.#
##.###...###.##
#*......**.*.*#
#....#.*.#....#
######.S.######
#**==*.*..ff.*#
#..==..*..ff..#
#*.==...j.ff**#
###############";

/// The cost and the states of a route that replays, with a tile for each `*` and one for `X`.
fn collect(thing: impl Fn(usize) -> Tile, gate: Tile, goal: Goal, start: i64) -> (Option<u64>, u64) {
    let mut level = Level::from_map(&CHIPS.replace('*', "."))
        .legend('X', gate)
        .legend('=', Tile::floor().with_ice(true))
        .legend('f', Tile::floor().with_door("boots"))
        .legend('j', Tile::floor().with_key("boots"));
    for (nth, (place, _)) in CHIPS.match_indices('*').enumerate() {
        level = level.tile((place as u32 % 16, place as u32 / 16), thing(nth));
    }
    let level = level.variable("gems", Variable::new(start)).goal(goal).build().unwrap();
    let case = Case { level, query: Query::default() };
    let outcome = Solver::new(case.level.clone()).solve(&Query::default().with_budget(500_000)).unwrap();
    outcome.route().inspect(|route| case.check_route(route).unwrap());
    (outcome.cost().and_then(Cost::as_u64), outcome.stats().expanded)
}

#[test]
fn twenty_things_to_collect_take_few_states_however_they_are_stated() {
    let (gem, spent) = (|_| scripted("gems += 1").with_becomes('.'), |_| scripted("gems -= 1").with_becomes('.'));
    let goal = |condition: &str| Goal::default().with_condition(condition.parse().unwrap());
    let gate = Tile::floor().with_condition("gems >= 20".parse().unwrap());
    let key = |nth| format!("chip {nth}");
    let results = [
        collect(|nth| Tile::floor().with_key(key(nth)), Tile::floor(), Goal::default().with_keys((0..20).map(key)), 0),
        collect(gem, Tile::floor(), goal("gems >= 20"), 0),
        collect(gem, Tile::floor(), goal("gems == 20"), 0),
        collect(spent, Tile::floor(), goal("not gems"), 20),
        collect(gem, gate.with_becomes('.'), Goal::default(), 0),
    ];
    assert!(results.iter().all(|&(cost, states)| cost == Some(72) && states < 5000), "{results:?}");
    let (cost, states) = collect(gem, Tile::floor(), goal("gems >= 21"), 0);
    assert!(cost.is_none() && states < 1000, "{cost:?} after {states}");
}
