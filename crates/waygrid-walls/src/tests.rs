//! Holds each method to Dijkstra's algorithm on an array of flags.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use crate::lengths::STEPS;
use crate::{Found, Lengths, Memory, Method, Point, Stopped, Style, Tuning, WallMap};

const TUNING: Tuning = Tuning {
    near: 12,
    cells_per_bend: 10,
    components_percent: 100,
    exhausted_percent: 6,
    band_blocks: 1 << 19,
    band_passes: 16,
    trial_cells: 1 << 15,
    hub_work_per_cell: 1500,
};

struct Flags {
    size: [u32; 2],
    shut: Vec<bool>,
    steps: Style,
    body: i32,
}

impl Flags {
    fn map(&self, style: Style) -> WallMap {
        let bits =
            |first, count| (0..count).fold(0, |bits, nth| bits | u64::from(self.shut[first + nth as usize]) << nth);
        WallMap::new(self.size, style, self.body as u32, |first, count| bits(first, count as u32))
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((x as u32) < self.size[0] && (y as u32) < self.size[1]).then(|| (y * self.size[0] as i32 + x) as usize)
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        (0..self.body.pow(2)).all(|n| self.index(x + n % self.body, y + n / self.body).is_some_and(|it| !self.shut[it]))
    }

    fn allows(&self, (x, y): (i32, i32), (dx, dy): (i32, i32)) -> bool {
        let beside = u8::from(!self.is_open(x + dx, y)) + u8::from(!self.is_open(x, y + dy));
        self.is_open(x + dx, y + dy)
            && (dx * dy == 0 || matches!(self.steps, Style::Eight { corners } if beside <= corners))
    }

    fn cheapest(&self, [start, goal]: [Point; 2], factor: f64) -> Option<f64> {
        let mut open = BinaryHeap::from_iter(self.is_open(start.x, start.y).then_some(Reverse((0, start.x, start.y))));
        let mut settled = vec![false; self.shut.len()];
        loop {
            let Reverse((bits, x, y)) = open.pop()?;
            if (Point { x, y }) == goal {
                return Some(f64::from_bits(bits));
            }
            if !std::mem::replace(&mut settled[self.index(x, y)?], true) {
                for (dx, dy) in STEPS.into_iter().filter(|&step| self.allows((x, y), step)) {
                    let cost = f64::from_bits(bits) + if dx * dy == 0 { 1.0 } else { factor };
                    open.push(Reverse((cost.to_bits(), x + dx, y + dy)));
                }
            }
        }
    }

    fn walk(&self, [start, goal]: [Point; 2], memory: &Memory, lengths: Lengths) -> f64 {
        let (mut at, mut cost) = ((start.x, start.y), 0.0);
        for (step, times, price) in memory.runs(lengths) {
            for _ in 0..times {
                assert!(self.allows(at, step), "{step:?} from {at:?}");
                (at, cost) = ((at.0 + step.0, at.1 + step.1), cost + price);
            }
        }
        assert_eq!(at, (goal.x, goal.y));
        cost
    }
}

#[test]
fn every_method_matches_dijkstra_through_edits_with_any_tuning() {
    const METHODS: [Method; 3] = [Method::Jumps, Method::Clutter, Method::Hubs];
    let mut routes = [0; 3];
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let (size, percent) = ([(); 2].map(|()| random.choice([1, 7, 20, 33, 64, 70]).unwrap()), random.u32(..50));
        let steps = if random.u32(..4) == 0 { Style::Four } else { Style::Eight { corners: random.u8(..3) } };
        let (factor, body) =
            (random.choice([1.0, 1.0, 1.5, 2f64.sqrt()]).unwrap(), random.choice([1, 1, 1, 1, 2, 3, 9]).unwrap());
        let shut = Vec::from_iter((0..size[0] * size[1]).map(|_| random.i32(0..100 * body * body) < percent as i32));
        let (mut flags, lengths) = (Flags { size, shut, steps, body }, Lengths::new(size, steps, 1.0, factor).unwrap());
        let small = Tuning { near: random.u32(..4), components_percent: 5, band_passes: 1, trial_cells: 0, ..TUNING };
        let tuning = if random.bool() { &TUNING } else { &small };
        let (mut map, mut memory) = (flags.map(lengths.style), Memory::default());
        let mut anywhere = || Point { x: random.u32(..size[0]) as i32, y: random.u32(..size[1]) as i32 };
        for round in 0..8 {
            if round >= 6 && size[0] * size[1] < 2500 {
                map.prepare(lengths, 1 << 24, tuning);
            }
            let ends = [anywhere(), anywhere()];
            let expected = flags.cheapest(ends, factor);
            for (method, routes) in METHODS.into_iter().zip(&mut routes) {
                let mut states = 0;
                let found = map.search(method, lengths, ends, tuning, &mut memory, &mut |more| {
                    states += more;
                    true
                });
                match (found.unwrap(), expected) {
                    (Found::Route, Some(cost)) => {
                        assert!((flags.walk(ends, &memory, lengths) - cost).abs() < 1e-7, "{method:?}, seed {seed}");
                        *routes += u32::from(states > 0);
                    }
                    (Found::NoRoute, None) => {}
                    (Found::Unknown, _)
                        if method == Method::Hubs || method == Method::Clutter && !lengths.counts_steps() => {}
                    other => panic!("{method:?}, seed {seed}: {other:?}"),
                }
                assert_eq!(map.search(method, lengths, ends, tuning, &mut memory, &mut |_| false), Err(Stopped));
            }
            for at in [anywhere(), anywhere(), anywhere()].into_iter().filter(|_| body == 1) {
                let index = flags.index(at.x, at.y).unwrap();
                flags.shut[index] ^= true;
                map.set(at, flags.shut[index]);
            }
        }
        assert_eq!(map.is_cluttered(tuning), flags.map(lengths.style).is_cluttered(tuning), "seed {seed}");
    }
    assert!(routes.iter().all(|&routes| routes >= 20), "{routes:?}");
}

/// 5,741 diagonal steps are longer than 8,119 straight ones, by one part in 130 million.
#[test]
fn lengths_tell_near_ties_apart() {
    let lengths = Lengths::new([2, 2], Style::Eight { corners: 0 }, 1.0, 2f64.sqrt()).unwrap();
    assert!(5741 * lengths.diagonal > 8119 * lengths.straight && 13_860 * lengths.diagonal < 19_601 * lengths.straight);
}
