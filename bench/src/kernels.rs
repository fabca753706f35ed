//! What each accelerator is worth: a level of its kind, solved with it and then with the planner's next choice.

use fastrand::Rng;
use waygrid::{
    Fire, Goal, Hazard, Hex, Level, LevelBuilder, Moves, Patrol, Piece, Query, Repeat, Solver, Steps, Team, Tile,
    Window,
};

use crate::race::{Fallible, Row, agree, duration, median, multiple, timed};
use crate::settings::Settings;

pub const ROWS: &[Row] =
    &[Row { name: "kernels", about: "each accelerator, forced, against the planner without it", run: race }];

const CRATES: &str = "\
.......o
.$.$....
...##..o
.$..$..o
.......o";

/// Rooms with doorways, and some percent of other tiles. The start and the goal are in opposite corners.
fn rooms(settings: &Settings, tiles: &str, percent: u32) -> LevelBuilder {
    let (side, mut random) = (settings.side, Rng::with_seed(settings.seed));
    let mut tile = |x: u32, y: u32| match (x % 12, y % 12) {
        _ if x.abs_diff(y) < 3 && !(12..side - 12).contains(&x) => '.',
        (11, 0..4 | 7..) | (0..4 | 7.., 11) => '#',
        _ if random.u32(..100) < percent => random.choice(tiles.as_bytes()).map_or('.', |&tile| tile.into()),
        _ => '.',
    };
    let rows = Vec::from_iter((0..side).map(|y| String::from_iter((0..side).map(|x| tile(x, y)))));
    Level::from_map(&rows.join("\n"))
        .legend('=', Tile::floor().with_ice(true))
        .legend('^', Tile::floor().with_hazard(Window::between(0, 2).with_every(4)))
        .legend('a', Tile::floor().with_cost(0.0).with_color('a'))
        .legend('b', Tile::floor().with_cost(0.0).with_color('b'))
        .start((8, 7))
        .goal(Goal::at([(side - 8, side - 9)]))
}

fn levels(settings: &Settings) -> Fallible<Vec<(&'static str, &'static str, LevelBuilder)>> {
    let rooms = |tiles, percent| rooms(settings, tiles, percent);
    let (side, eight, waiting) =
        (settings.side, Moves::default().with_steps(Steps::Eight), Moves::default().with_wait(1.0));
    let guard = |nth| Patrol::new((0..side).map(move |x| (x, side / 3 + nth))).with_repeat(Repeat::Bounce);
    let colors = rooms("ab", 100).legend('.', Tile::floor().with_cost(0.0));
    let trap = Hazard::new((side - 2, 1), Window::between(0, 10).with_every(60));
    let crates = Level::from_map(CRATES)
        .legend('$', Tile::floor().with_crate(true))
        .legend('o', Tile::floor().with_plate("plates"))
        .start((0, 0))
        .goal(Goal::default().with_condition("plates".parse()?));
    let mut random = Rng::with_seed(settings.seed);
    let floats = Level::from_costs(side, (0..side * side).map(|_| 1.0 + 9.0 * random.f64()))
        .start((1, 1))
        .goal(Goal::at([(side - 2, side - 2)]));
    let meteors = (0..side * side / 2).fold(rooms("", 0), |level, _| {
        let (x, y) = (random.u32(..side), random.u32(..side));
        level.hazard(Hazard::new((x, y), Window::starting((x + y + random.u32(..4 * side)).into())))
    });
    let twin = |at, goal| Piece::at([at]).with_goal([goal]);
    let twins = Level::from_walls(24, (0..24 * 24).map(|index| index % 24 % 5 == 2 && index / 24 % 7 == 3))
        .team(Team::as_one([twin((0, 0), (20, 4)), twin((23, 23), (9, 15))]));
    Ok(vec![
        ("clutter", "noise", rooms("#", 10)),
        ("jumps", "rooms", rooms("", 0).moves(eight.clone())),
        ("timeless", "one trap", rooms("2345", 40).hazard(trap).moves(waiting.clone())),
        ("walls-only", "hexes", rooms("#", 10).hex(Hex::OddR)),
        ("buckets", "colours", colors.moves(Moves::default().with_color_change(1.0))),
        ("blocks", "an array of floats", floats),
        ("bidirectional", "eight-way terrain", rooms("2345", 40).moves(eight)),
        ("bidirectional", "terrain on hexes", rooms("2345", 40).hex(Hex::OddR)),
        ("pushes", "four crates", crates),
        ("pieces", "twins", twins),
        ("closing-flood", "meteors", meteors),
        ("closing-flood", "fire", rooms("", 0).fire(Fire::new((0, 0)).with_pace(3))),
        ("throw-flood", "ice", rooms("=", 15)),
        ("sweep", "runs", rooms("2345", 40).moves(Moves::default().with_turn(2.0).with_max_run(5))),
        ("intervals", "guards", (0..30).map(guard).fold(rooms("", 0), LevelBuilder::patrol).moves(waiting.clone())),
        ("wavefront", "spikes", rooms("^", 15).moves(waiting)),
    ])
}

/// Each time is a solver's first query, so it includes the tables that the query builds.
fn race(settings: &Settings) -> Fallible {
    println!(
        "| Kernel | Level | With it | Without it | Answered by | Multiple |\n| --- | --- | ---: | ---: | --- | ---: |"
    );
    for (kernel, name, level) in levels(settings)?.into_iter().filter(|(kernel, ..)| settings.wants_map(kernel)) {
        let (level, mut times, mut other) = (level.build()?, [Vec::new(), Vec::new()], "");
        for _ in 0..5 * settings.rounds() {
            let mut costs = Vec::new();
            for (is_used, times) in [true, false].into_iter().zip(&mut times) {
                let mut solver = Solver::new(level.clone());
                solver.select_kernel(kernel, is_used)?;

                let outcome = timed(times, || solver.solve(&Query::default()))?;
                other = outcome.stats().kernel;
                if (other == kernel) != is_used {
                    return Err(format!("`{other}` answered on {name}").into());
                }
                costs.push(outcome.cost().map(f64::from));
            }
            if !agree(costs[0], costs[1]) {
                return Err(format!("`{kernel}` and `{other}` disagree on {name}: {costs:?}").into());
            }
        }
        let [with, without] = times.map(median);
        let (gain, with, without) = (multiple(without / with), duration(with), duration(without));
        println!("| `{kernel}` | {name} | {with} | {without} | `{other}` | {gain} |");
    }
    Ok(())
}
