//! Square maps of walls and floor, of the kinds that games have.

use fastrand::Rng;

pub type Rows = Vec<Vec<u8>>;
pub type Ground = fn(&mut Rng, usize) -> Rows;

/// Noise, smoothed by the usual cellular automaton.
pub fn caves(random: &mut Rng, side: usize) -> Rows {
    let mut rows = square(side, |_, _| random.u32(..100) < 44);
    for _ in 0..4 {
        rows = square(side, |x, y| {
            let around = rows[y.saturating_sub(1)..side.min(y + 2)].iter();
            let around = around.flat_map(|row| &row[x.saturating_sub(1)..side.min(x + 2)]);
            around.filter(|&&tile| tile == b'.').count() < 5
        });
    }
    rows
}

/// A depth-first maze with corridors one to four cells wide. It is braided: every dead end is opened into a loop.
pub fn maze(random: &mut Rng, side: usize) -> Rows {
    let pitch = random.usize(2..=5);
    let (mut rows, count) = (square(side, |_, _| true), (side - 1) / pitch);
    let mut join = |one: [usize; 2], other: [usize; 2]| {
        let [xs, ys] =
            [0, 1].map(|axis| one[axis].min(other[axis]) * pitch + 1..(one[axis].max(other[axis]) + 1) * pitch);
        rows[ys].iter_mut().for_each(|row| row[xs.clone()].fill(b'.'));
    };
    let (mut seen, mut trail, mut is_new) = (vec![vec![false; count]; count], vec![[0, 0]], false);
    while let Some(&[x, y]) = trail.last() {
        seen[y][x] = true;
        let ways = [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]];
        let ways = Vec::from_iter(ways.into_iter().filter(|&[x, y]| x < count && y < count));
        let next = random.choice(Vec::from_iter(ways.iter().copied().filter(|&[x, y]| !seen[y][x])));
        if let Some(next) = next {
            join([x, y], next);
            trail.push(next);
        } else {
            trail.pop();
            let loops = Vec::from_iter(ways.iter().filter(|&way| is_new && Some(way) != trail.last()));
            random.choice(loops).into_iter().for_each(|&way| join([x, y], way));
        }
        is_new = next.is_some();
    }
    rows
}

/// Rooms and stretches of open land with rocks on it, joined by corridors.
pub fn game_map(random: &mut Rng, side: usize) -> Rows {
    let (mut rows, mut places) = (square(side, |_, _| true), Vec::<[usize; 2]>::new());
    let anywhere = |random: &mut Rng| [(); 2].map(|()| random.usize(..side));
    for _ in 0..3 {
        places.push(anywhere(random));
        let radius = random.usize(side / 8..side / 4);
        blob(random, side, places[places.len() - 1], radius).for_each(|[x, y]| rows[y][x] = b'.');
    }
    for _ in 0..side * side / 250 {
        let (centre, radius) = (anywhere(random), random.usize(1..5));
        blob(random, side, centre, radius).for_each(|[x, y]| rows[y][x] = b'#');
    }
    for _ in 0..side * side / 600 + 3 {
        places.push(anywhere(random));
        let radius = random.usize(3..10);
        patch(random, side, places[places.len() - 1], radius).for_each(|[x, y]| rows[y][x] = b'.');
    }
    for (nth, &[x, y]) in places.iter().enumerate() {
        let mut earlier = places[..nth].to_vec();
        earlier.sort_by_key(|other| other[0].abs_diff(x) + other[1].abs_diff(y));
        // The second corridor makes a loop.
        for &[to_x, to_y] in earlier.iter().take(1 + usize::from(random.u32(..3) == 0)) {
            let width = random.usize(1..=3);
            let span = |one: usize, other: usize| one.min(other)..side.min(one.max(other) + width);
            rows[span(y, y)].iter_mut().for_each(|row| row[span(x, to_x)].fill(b'.'));
            rows[span(y, to_y)].iter_mut().for_each(|row| row[span(to_x, to_x)].fill(b'.'));
        }
    }
    rows
}

fn square(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Rows {
    (0..side).map(|y| (0..side).map(|x| if is_wall(x, y) { b'#' } else { b'.' }).collect()).collect()
}

/// The cells of the map that are at most so far from a centre on each axis.
fn rectangle(side: usize, centre: [usize; 2], reach: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    let [xs, ys] =
        [0, 1].map(|axis| centre[axis].saturating_sub(reach[axis])..side.min(centre[axis] + reach[axis] + 1));
    ys.flat_map(move |y| xs.clone().map(move |x| [x, y]))
}

/// A rectangle that is up to twice as long as it is wide.
pub fn patch(random: &mut Rng, side: usize, centre: [usize; 2], radius: usize) -> std::vec::IntoIter<[usize; 2]> {
    Vec::from_iter(rectangle(side, centre, [(); 2].map(|()| random.usize(radius / 2..=radius)))).into_iter()
}

/// A disc with a wavy edge.
pub fn blob(random: &mut Rng, side: usize, centre: [usize; 2], radius: usize) -> std::vec::IntoIter<[usize; 2]> {
    let waves = [2.0, 3.0, 5.0].map(|lobes| (lobes, random.f64() * std::f64::consts::TAU));
    let is_inside = |cell: &[usize; 2]| {
        let [dx, dy] = [0, 1].map(|axis| cell[axis] as f64 - centre[axis] as f64);
        let bulge: f64 = waves.iter().map(|(lobes, phase)| (lobes * dy.atan2(dx) + phase).sin()).sum();
        dx.hypot(dy) <= radius as f64 * (1.0 + bulge / 6.0)
    };
    Vec::from_iter(rectangle(side, centre, [radius * 3 / 2; 2]).filter(is_inside)).into_iter()
}
