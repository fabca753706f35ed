//! A valley full of blizzards, crossed there, back and there again (Advent of Code 2022, day 24).

use std::cell::Cell;

use fastrand::Rng;
use waygrid::{Goal, Level, LevelBuilder, Moves, Patrol, Query, Solver, Tile, Variable};

use crate::race::{Answer, Fallible, Race, Row};
use crate::settings::Settings;

pub const ROWS: &[Row] =
    &[Row { name: "valley", about: "blizzards crossed three times, against breadth-first search", run: race }];

/// East, south, west and north.
const WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The gaps in its wall are at `(0, -1)` and `(width - 1, height)`.
struct Valley {
    width: i32,
    height: i32,
    /// Row by row, the way of the blizzard that begins on each cell.
    blizzards: Vec<Option<usize>>,
    /// Whether the walker may trade cells with a blizzard.
    swap: bool,
}

impl Valley {
    /// None blows along the columns of the gaps.
    fn draw(random: &mut Rng, [width, height]: [i32; 2], percent: u32, swap: bool) -> Self {
        let blizzard = |index: i32| {
            let is_at_gap = index % width == 0 || index % width == width - 1;
            (random.u32(..100) < percent).then(|| if is_at_gap { 2 * random.usize(..2) } else { random.usize(..4) })
        };
        Self { width, height, blizzards: (0..width * height).map(blizzard).collect(), swap }
    }

    fn blown(&self, (x, y): (i32, i32), way: usize, ticks: i32) -> (i32, i32) {
        ((x + WAYS[way].0 * ticks).rem_euclid(self.width), (y + WAYS[way].1 * ticks).rem_euclid(self.height))
    }

    fn level(&self) -> LevelBuilder {
        let (wall, row) = ("#".repeat(self.width as usize), format!("#{}#\n", ".".repeat(self.width as usize)));
        let mut level = Level::from_map(&format!("#A{wall}\n{}{wall}B#", row.repeat(self.height as usize)))
            .variable("leg", Variable::new(0))
            .legend('A', Tile::floor().with_script("leg = leg + (leg == 1)".parse().expect("well formed")))
            .legend('B', Tile::floor().with_script("leg = leg + (leg == 0)".parse().expect("well formed")))
            .moves(Moves::default().with_wait(1.0))
            .start((1, 0))
            .goal(
                Goal::at([(self.width as u32, self.height as u32 + 1)])
                    .with_condition("leg == 2".parse().expect("well formed")),
            );
        for (index, way) in (0..).zip(&self.blizzards).filter_map(|(index, way)| Some((index, (*way)?))) {
            let ticks = 0..if way % 2 == 0 { self.width } else { self.height };
            let cells = ticks.map(|tick| self.blown((index % self.width, index / self.width), way, tick));
            level = level.patrol(Patrol::new(cells.map(|(x, y)| (x as u32 + 1, y as u32 + 1))).with_swap(self.swap));
        }
        level
    }

    fn is_inside(&self, (x, y): (i32, i32)) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    fn has_blizzard(&self, at: (i32, i32), way: usize, tick: i32) -> bool {
        let (x, y) = self.blown(at, way, -tick);
        self.is_inside(at) && self.blizzards[(y * self.width + x) as usize] == Some(way)
    }

    /// The gaps are safe to wait in, so each crossing can begin when the one before ends.
    fn breadth_first(&self) -> Answer {
        let (gaps, mut tick) = ([(0, -1), (self.width - 1, self.height)], 0);
        let mut seen_at = vec![0; (self.width * (self.height + 2)) as usize];
        for leg in 0..3 {
            let mut cells = vec![gaps[leg % 2]];
            while !cells.contains(&gaps[1 - leg % 2]) {
                tick += 1;
                for (x, y) in std::mem::take(&mut cells) {
                    for (way, (dx, dy)) in WAYS.into_iter().chain([(0, 0)]).enumerate() {
                        let to = (x + dx, y + dy);
                        if !self.is_inside(to) && !gaps.contains(&to) {
                            continue;
                        }
                        let seen = &mut seen_at[((to.1 + 1) * self.width + to.0) as usize];
                        let trades = || way < 4 && self.is_inside((x, y)) && self.has_blizzard(to, way ^ 2, tick - 1);
                        if *seen != tick && (self.swap || !trades()) {
                            *seen = tick;
                            cells.extend((0..4).all(|way| !self.has_blizzard(to, way, tick)).then_some(to));
                        }
                    }
                }
                if tick > 100 * (self.width + self.height) {
                    return None;
                }
            }
        }
        Some(tick.into())
    }
}

/// The set-up is building the `Level`; the query is making a solver for it and solving it once.
fn race(settings: &Settings) -> Fallible {
    let mut race = Race::start(settings);
    for (name, size, percent, swap) in [
        ("120 x 25", [120, 25], 75, true),
        ("120 x 25, no trading", [120, 25], 40, false),
        ("199 x 60", [199, 60], 75, true),
    ] {
        let valley = Valley::draw(&mut Rng::with_seed(settings.seed), size, percent, swap);
        let level = valley.level();
        let ask = |level: &Cell<Option<Level>>, _| {
            let solver = Solver::new(level.take().expect("the level is well formed"));
            solver.solve(&Query::default()).expect("it is within the limits").cost().map(f64::from)
        };
        race.heat(name, 1, || Cell::new(level.clone().build().ok()), ask, &[&|_| valley.breadth_first()])?;
    }
    race.finish();
    Ok(())
}
