//! Seeded maps of the same kinds and sizes as the six real ones.

use fastrand::Rng;
use pathfinding::prelude::bfs_reach;
use waygrid::{Cell, Level};

use crate::race::Fallible;

pub type Draw = fn(&mut Rng) -> Canvas;

pub const KINDS: [(&str, Draw); 6] =
    [("dungeon", dungeon), ("islands", islands), ("maze", maze), ("noise", noise), ("rooms", rooms), ("city", city)];

/// A square of cells, in which `true` is a wall.
pub struct Canvas {
    side: i32,
    walls: Vec<bool>,
}

impl Canvas {
    fn new(side: i32, mut is_wall: impl FnMut(i32, i32) -> bool) -> Self {
        Self { side, walls: (0..side * side).map(|index| is_wall(index % side, index / side)).collect() }
    }

    fn index(&self, (x, y): (i32, i32)) -> Option<usize> {
        ((0..self.side).contains(&x) && (0..self.side).contains(&y)).then(|| (y * self.side + x) as usize)
    }

    fn is_open(&self, cell: (i32, i32)) -> bool {
        self.index(cell).is_some_and(|index| !self.walls[index])
    }

    /// Sets the cells within `radius` of a centre whose offsets from it are `inside`.
    fn paint(&mut self, (x, y): (i32, i32), radius: i32, wall: bool, inside: impl Fn(i32, i32) -> bool) {
        for (dx, dy) in (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy))) {
            if let Some(index) = self.index((x + dx, y + dy)).filter(|_| inside(dx, dy)) {
                self.walls[index] = wall;
            }
        }
    }

    fn anywhere(&self, random: &mut Rng) -> (i32, i32) {
        (random.i32(0..self.side), random.i32(0..self.side))
    }
}

/// The map, and random pairs of cells in its main part.
pub fn with_queries(draw: Draw, queries: usize) -> Fallible<(Level, Vec<[Cell; 2]>)> {
    let random = &mut Rng::with_seed(1);
    let canvas = &draw(random);
    let around = |&(x, y): &(i32, i32)| {
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(|&cell| canvas.is_open(cell))
    };
    let seeds = std::iter::repeat_with(|| canvas.anywhere(random)).filter(|&cell| canvas.is_open(cell)).take(3);
    let parts = seeds.map(|seed| bfs_reach(seed, around).map(|(x, y)| Cell::new(x as u32, y as u32)).collect());
    let part: Vec<Cell> = parts.max_by_key(Vec::len).unwrap_or_default();
    let pairs = (0..queries).map(|_| [(); 2].map(|()| part[random.usize(..part.len())])).collect();
    Ok((Level::from_walls(canvas.side as u32, canvas.walls.iter().copied()).build()?, pairs))
}

fn dungeon(random: &mut Rng) -> Canvas {
    let mut canvas = Canvas::new(512, |_, _| true);
    let mut halls = vec![(256, 256)];
    for _ in 0..70 {
        let hall = canvas.anywhere(random);
        let (x, y) = halls.iter().copied().min_by_key(|(x, y)| (x - hall.0).abs() + (y - hall.1).abs()).unwrap_or(hall);
        for part in 0..=200 {
            let along = (x + (hall.0 - x) * part / 200, y + (hall.1 - y) * part / 200);
            canvas.paint(along, 2, false, |_, _| true);
        }
        canvas.paint(hall, random.i32(6..16), false, |_, _| true);
        halls.push(hall);
    }
    canvas
}

fn islands(random: &mut Rng) -> Canvas {
    let mut canvas = Canvas::new(768, |_, _| false);
    for _ in 0..230 {
        let (centre, radius) = (canvas.anywhere(random), random.i32(4..32));
        canvas.paint(centre, radius, true, |dx, dy| dx * dx + dy * dy < radius * radius);
    }
    canvas
}

fn maze(random: &mut Rng) -> Canvas {
    let mut canvas = Canvas::new(505, |_, _| true);
    let dig = |canvas: &mut Canvas, centre| canvas.paint(centre, 4, false, |dx, dy| dx < 4 && dy < 4);
    let mut trail = vec![(5, 5)];
    dig(&mut canvas, (5, 5));
    while let Some(&(x, y)) = trail.last() {
        let ways = [(x + 9, y), (x - 9, y), (x, y + 9), (x, y - 9)];
        let undug = Vec::from_iter(ways.into_iter().filter(|&way| canvas.index(way).is_some() && !canvas.is_open(way)));
        match random.choice(undug) {
            Some(next) => {
                dig(&mut canvas, ((x + next.0) / 2, (y + next.1) / 2));
                dig(&mut canvas, next);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    canvas
}

fn noise(random: &mut Rng) -> Canvas {
    Canvas::new(512, |_, _| random.u32(..10) == 0)
}

fn rooms(random: &mut Rng) -> Canvas {
    let mut canvas = Canvas::new(512, |x, y| x % 16 == 0 || y % 16 == 0);
    for (x, y) in (0..32 * 32).map(|room| (room % 32 * 16, room / 32 * 16)) {
        for door in [(x + random.i32(1..16), y), (x, y + random.i32(1..16))] {
            canvas.paint(door, 0, random.u32(..5) == 0, |_, _| true);
        }
    }
    canvas
}

fn city(random: &mut Rng) -> Canvas {
    let mut canvas = Canvas::new(1024, |_, _| false);
    for _ in 0..170 {
        let (centre, (sin, cos)) = (canvas.anywhere(random), (random.f64() * std::f64::consts::PI).sin_cos());
        let (length, depth) = (f64::from(random.i32(15..50)), f64::from(random.i32(8..22)));
        canvas.paint(centre, 56, true, |dx, dy| {
            let (dx, dy) = (f64::from(dx), f64::from(dy));
            (dx * cos + dy * sin).abs() < length && (dy * cos - dx * sin).abs() < depth
        });
    }
    canvas
}
