//! Hexes, wrapping, floors, wide walkers and links.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use waygrid::{Cell, Goal, Hex, Level, LevelBuilder, Link, Moves, Query, Solver, Steps, Tile, Wrap};

use crate::race::{Answer, Fallible, Peer, Race, Row, duration, median, timed};
use crate::settings::Settings;

pub const ROWS: &[Row] = &[
    Row { name: "hexes", about: "hexes, against A* on flat arrays", run: |settings| hexes(settings, false) },
    Row { name: "hexx", about: "the same against the hexx crate", run: |settings| hexes(settings, true) },
    Row { name: "wrapped", about: "a map that wraps both ways", run: wrapped },
    Row { name: "floors", about: "ten floors with stairs", run: floors },
    Row { name: "wide", about: "a wide walker, against a narrow one among the walls that it meets", run: wide },
    Row { name: "links", about: "building and solving a level with many links", run: links },
];

const SIDE: u32 = 256;

/// A name, the percentage of walls, and that of tiles that cost 2 to 5.
const TERRAINS: [(&str, u32, u32); 2] = [("walls", 25, 0), ("costs", 12, 35)];

/// Costs by `(z * SIDE + y) * SIDE + x`, in which 0 is a wall.
struct Map(Vec<u8>);

fn index(cell: Cell) -> u32 {
    (cell.z * SIDE + cell.y) * SIDE + cell.x
}

impl Map {
    fn draw(random: &mut Rng, floors: u32, (_, walls, dear): (&str, u32, u32)) -> Self {
        let cost = |_| match random.u32(..100) {
            roll if roll < walls => 0,
            roll if roll < walls + dear => random.u8(2..=5),
            _ => 1,
        };
        Self((0..floors * SIDE * SIDE).map(cost).collect())
    }

    fn level(&self) -> LevelBuilder {
        let row = |row: &[u8]| {
            String::from_iter(row.iter().map(|&cost| if cost == 0 { '#' } else { char::from(b'0' + cost) }))
        };
        let floor = |floor: &[u8]| Vec::from_iter(floor.chunks(SIDE as usize).map(row)).join("\n");
        Level::from_floors(self.0.chunks((SIDE * SIDE) as usize).map(floor))
    }
}

/// Labels that are kept from query to query, each with the number of the query that wrote it.
#[derive(Default)]
struct Flat {
    labels: Vec<[u32; 3]>,
    heap: BinaryHeap<(Reverse<u32>, u32, u32)>,
    query: u32,
}

impl Flat {
    fn astar<const N: usize>(
        &mut self,
        Map(costs): &Map,
        [start, goal]: [u32; 2],
        around: impl Fn(u32) -> [u32; N],
        bound: impl Fn(u32) -> u32,
    ) -> Answer {
        self.labels.resize(costs.len(), [0; 3]);
        self.heap.clear();
        self.query += 1;
        self.labels[start as usize] = [self.query, 0, start];
        self.heap.push((Reverse(0), 0, start));
        while let Some((_, cost, at)) = self.heap.pop() {
            if at == goal {
                let back = |&at: &u32| (at != start).then(|| self.labels[at as usize][2]);
                std::hint::black_box(Vec::from_iter(std::iter::successors(Some(goal), back)));
                return Some(cost.into());
            }
            if cost > self.labels[at as usize][1] {
                continue;
            }
            for next in around(at) {
                let Some(&price @ 1..) = costs.get(next as usize) else { continue };
                let (label, cost) = (&mut self.labels[next as usize], cost + u32::from(price));
                if label[0] != self.query || cost < label[1] {
                    *label = [self.query, cost, at];
                    self.heap.push((Reverse(cost + bound(next)), cost, next));
                }
            }
        }
        None
    }
}

/// Races one level on pairs of cells that are joined.
fn heat(
    race: &mut Race,
    settings: &Settings,
    name: &str,
    level: Level,
    peer: impl Fn([Cell; 2]) -> Answer,
) -> Fallible {
    let (mut random, solver) = (Rng::with_seed(settings.seed), Solver::new(level.clone()));
    let mut anywhere = || Cell::new(random.u32(..SIDE), random.u32(..SIDE)).on_floor(random.u32(..level.floors()));
    let is_joined =
        |&[start, goal]: &[Cell; 2]| solver.cost(&Query::between(start, goal)).is_ok_and(|cost| cost.is_some());
    let pairs =
        Vec::from_iter(std::iter::repeat_with(|| [anywhere(), anywhere()]).filter(is_joined).take(settings.queries()));
    let queries = Vec::from_iter(pairs.iter().map(|&[start, goal]| Query::between(start, goal)));
    let ask = |solver: &Solver, query: usize| solver.solve(&queries[query]).ok()?.cost().map(f64::from);
    let peer: Peer = &|query| peer(pairs[query]);
    race.heat(name, queries.len(), || Solver::new(level.clone()), ask, &[peer])
}

fn hexes(settings: &Settings, against_crate: bool) -> Fallible {
    let (mut race, flat) = (Race::start(settings), RefCell::new(Flat::default()));
    for terrain in TERRAINS {
        let map = Map::draw(&mut Rng::with_seed(settings.seed), 1, terrain);
        let axial = |at: u32| ((at % SIDE) as i32 - (at / SIDE / 2) as i32, (at / SIDE) as i32);
        let place = |q: i32, r: i32| {
            Some((q + (r >> 1)) as u32)
                .filter(|&x| x < SIDE)
                .map_or(u32::MAX, |x| (r as u32).wrapping_mul(SIDE).wrapping_add(x))
        };
        let peer = |ends: [Cell; 2]| {
            let [start, goal] = ends.map(|end| axial(index(end)));
            if against_crate {
                let cost = |hex: hexx::Hex| {
                    map.0.get(place(hex.x, hex.y) as usize).filter(|&&cost| cost > 0).map(|&cost| u32::from(cost))
                };
                let route = hexx::algorithms::a_star(start.into(), goal.into(), |_, to| cost(to))?;
                return Some(route[1..].iter().filter_map(|&hex| cost(hex)).sum::<u32>().into());
            }
            let around = |at| {
                let (q, r) = axial(at);
                [
                    place(q + 1, r - 1),
                    place(q + 1, r),
                    place(q, r + 1),
                    place(q - 1, r + 1),
                    place(q - 1, r),
                    place(q, r - 1),
                ]
            };
            let bound = |at| {
                let (q, r) = (axial(at).0 - goal.0, axial(at).1 - goal.1);
                (q.abs() + r.abs() + (q + r).abs()) as u32 / 2
            };
            flat.borrow_mut().astar(&map, ends.map(index), around, bound)
        };
        heat(&mut race, settings, terrain.0, map.level().hex(Hex::OddR).build()?, peer)?;
    }
    race.finish();
    Ok(())
}

fn wrapped(settings: &Settings) -> Fallible {
    let (mut race, flat) = (Race::start(settings), RefCell::new(Flat::default()));
    for terrain in TERRAINS {
        let map = Map::draw(&mut Rng::with_seed(settings.seed), 1, terrain);
        let around = |at: u32| {
            let place = |dx: u32, dy: u32| (at / SIDE + dy) % SIDE * SIDE + (at + dx) % SIDE;
            [place(0, SIDE - 1), place(1, 0), place(0, 1), place(SIDE - 1, 0)]
        };
        let gap = |one: u32, other: u32| one.abs_diff(other).min(SIDE - one.abs_diff(other));
        let peer = |ends: [Cell; 2]| {
            flat.borrow_mut()
                .astar(&map, ends.map(index), around, |at| gap(at % SIDE, ends[1].x) + gap(at / SIDE, ends[1].y))
        };
        heat(&mut race, settings, terrain.0, map.level().wrap(Wrap::BOTH).build()?, peer)?;
    }
    race.finish();
    Ok(())
}

fn floors(settings: &Settings) -> Fallible {
    const FLOOR: u32 = SIDE * SIDE;
    let (mut race, flat) = (Race::start(settings), RefCell::new(Flat::default()));
    for terrain in TERRAINS {
        let mut random = Rng::with_seed(settings.seed);
        let (mut map, mut stairs) = (Map::draw(&mut random, 10, terrain), vec![false; 10 * FLOOR as usize]);
        let flights =
            Vec::from_iter((0..9 * 8).map(|nth| Cell::new(random.u32(..SIDE), random.u32(..SIDE)).on_floor(nth % 9)));
        let ends = flights.iter().flat_map(|&below| [below, below.on_floor(below.z + 1)]);
        ends.clone().for_each(|end| (map.0[index(end) as usize], stairs[index(end) as usize]) = (1, true));
        let level = ends.fold(map.level(), |level, end| level.tile(end, Tile::floor().with_stairs(true))).build()?;
        let around = |at: u32| {
            let (x, y, when) = (at % SIDE, at / SIDE % SIDE, |holds: bool, to: u32| if holds { to } else { u32::MAX });
            let climb = |to: u32| when(stairs[at as usize] && stairs.get(to as usize) == Some(&true), to);
            let (north, west) = (when(y > 0, at.wrapping_sub(SIDE)), when(x > 0, at.wrapping_sub(1)));
            [
                north,
                when(x < SIDE - 1, at + 1),
                when(y < SIDE - 1, at + SIDE),
                west,
                climb(at + FLOOR),
                climb(at.wrapping_sub(FLOOR)),
            ]
        };
        let peer = |ends: [Cell; 2]| {
            let bound = |at: u32| {
                (at % SIDE).abs_diff(ends[1].x)
                    + (at / SIDE % SIDE).abs_diff(ends[1].y)
                    + (at / FLOOR).abs_diff(ends[1].z)
            };
            flat.borrow_mut().astar(&map, ends.map(index), around, bound)
        };
        heat(&mut race, settings, terrain.0, level, peer)?;
    }
    race.finish();
    Ok(())
}

/// The peer is a narrow walker on a map whose walls have been thickened beforehand.
fn wide(settings: &Settings) -> Fallible {
    let mut race = Race::start(settings);
    for (size, steps) in [(2, Steps::Four), (2, Steps::Eight), (4, Steps::Eight)] {
        let map = Map::draw(&mut Rng::with_seed(settings.seed), 1, ("", 1, 0));
        let is_open = |x: u32, y: u32| x < SIDE && y < SIDE && map.0[index(Cell::new(x, y)) as usize] > 0;
        let has_room = |at: u32| (0..size * size).all(|nth| is_open(at % SIDE + nth % size, at / SIDE + nth / size));
        let (name, moves) = (format!("size {size}, {steps:?}"), Moves::default().with_steps(steps));
        let narrow =
            Map((0..SIDE * SIDE).map(|at| has_room(at).into()).collect()).level().moves(moves.clone()).build()?;
        let narrow = Solver::new(narrow);
        let peer = |[start, goal]: [Cell; 2]| narrow.solve(&Query::between(start, goal)).ok()?.cost().map(f64::from);
        heat(&mut race, settings, &name, map.level().moves(moves.with_size(size)).build()?, peer)?;
    }
    race.finish();
    Ok(())
}

/// The links make one chain through cells that walls keep apart, so the route takes them all.
fn links(settings: &Settings) -> Fallible {
    println!("| links | time | a link |\n| ---: | ---: | ---: |");
    for count in [50_000u32, 200_000, 800_000] {
        let mut cells = Vec::from_iter((0..=count).map(|nth| Cell::new(nth % 500 * 2, nth / 500 * 2)));
        Rng::with_seed(settings.seed).shuffle(&mut cells);
        let walls = (0..1000 * (count / 250 + 1)).map(|at| at % 2 == 1 || at / 1000 % 2 == 1);
        let level = Level::from_walls(1000, walls).start(cells[0]).goal(Goal::at([cells[count as usize]]));
        let (level, mut times) =
            (cells.windows(2).fold(level, |level, ends| level.link(Link::new(ends[0], ends[1]))), Vec::new());
        for level in vec![level; settings.rounds()] {
            let cost = timed(&mut times, || level.build()?.solve())?.map(|route| route.cost().as_f64());
            if cost != Some(count.into()) {
                return Err(format!("{count} links cost {cost:?}").into());
            }
        }
        let seconds = median(times);
        println!("| {count} | {} | {} |", duration(seconds), duration(seconds / f64::from(count)));
    }
    Ok(())
}
