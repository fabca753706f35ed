//! Puts a mix of rules on given ground, with each rule's tiles in regions and the ends anywhere.

use std::collections::VecDeque;

use fastrand::Rng;

use super::generate::{Mix, Rule};
use super::ground::{Rows, blob, patch};

const UNREACHED: usize = usize::MAX;

/// `None` if the ground leaves no room for the ends or the keys. The level may still have no route.
pub fn draw(random: &mut Rng, mut rows: Rows, rules: &[Rule]) -> Option<Mix> {
    rules.iter().for_each(|&rule| paint(random, &mut rows, rule));
    let is_plain = |[x, y]: [usize; 2]| rows[y][x] == b'.';
    let start = pick(random, rows.len(), is_plain)?;
    let distances = distances(&rows, start, true, |tile| tile != b'#');
    let is_far = |[x, y]: [usize; 2]| (rows.len() / 4..UNREACHED).contains(&distances[y][x]);
    let goal = pick(random, rows.len(), |cell| is_plain(cell) && is_far(cell))?;
    (rows[start[1]][start[0]], rows[goal[1]][goal[0]]) = (b'S', b'G');
    if rules.contains(&Rule::Keys) {
        lock(random, &mut rows, [start, goal], &distances)?;
    }
    Some(Mix { rules: rules.to_vec(), rows })
}

/// Covers a share of the floor with blobs and patches, whose radii are spread evenly on a log scale.
fn paint(random: &mut Rng, rows: &mut Rows, rule: Rule) {
    let side = rows.len();
    let (tiles, percent, largest): (&[u8], _, _) = match rule {
        Rule::Weights => (b"2345", 40, side / 6),
        Rule::Halves => (b"~", 20, side / 6),
        Rule::Ice => (b"=", 15, side / 10),
        Rule::Spikes => (b"^", 15, side / 10),
        // Three charges cross only a thin region.
        Rule::Charges => (b"x", 8, 4),
        Rule::Eight | Rule::Keys | Rule::Turns | Rule::Levers => return,
    };
    let mut left = rows.iter().flatten().filter(|&&tile| tile != b'#').count() * percent / 100;
    while left > 0 {
        let (centre, radius) = ([(); 2].map(|()| random.usize(..side)), (largest as f64).powf(random.f64()) as usize);
        let (tile, shape) = (tiles[random.usize(..tiles.len())], [blob, patch][random.usize(..2)]);
        for [x, y] in shape(random, side, centre, radius) {
            if rows[y][x] != b'#' {
                // Spikes rise in alternate stripes, or a region of them could not be crossed.
                rows[y][x] = if tile == b'^' && (x + y) % 4 < 2 { b'%' } else { tile };
                left = left.saturating_sub(1);
            }
        }
    }
}

/// Four fences round the start, each at one distance from it, so that every route needs every key. A fence has a door
/// on a shortest route and others at random. Its key is anywhere that the earlier keys lead.
fn lock(random: &mut Rng, rows: &mut Rows, [start, goal]: [[usize; 2]; 2], rings: &[Vec<usize>]) -> Option<()> {
    let (side, steps) = (rows.len(), distances(rows, start, false, |tile| tile != b'#'));
    let back = |&[x, y]: &[usize; 2]| around([x, y], side, false).find(|&[u, v]| steps[v][u] < steps[y][x]);
    let route = Vec::from_iter(std::iter::successors(Some(goal), back));
    for key in 0..4 {
        let (ring, door) = (rings[goal[1]][goal[0]] * (usize::from(key) + 1) / 5, b'A' + key);
        for [x, y] in cells(side).filter(|&[x, y]| rings[y][x] == ring) {
            rows[y][x] = if route.contains(&[x, y]) || random.u32(..16) == 0 { door } else { b'#' };
        }
        let reached = distances(rows, start, false, |tile| tile != b'#' && tile != door);
        let [x, y] =
            pick(random, side, |[x, y]| reached[y][x] != UNREACHED && rings[y][x] < ring && rows[y][x] == b'.')?;
        rows[y][x] = b'a' + key;
    }
    Some(())
}

fn cells(side: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..side * side).map(move |index| [index % side, index / side])
}

fn pick(random: &mut Rng, side: usize, suits: impl Fn([usize; 2]) -> bool) -> Option<[usize; 2]> {
    random.choice(Vec::from_iter(cells(side).filter(|&cell| suits(cell))))
}

fn around([x, y]: [usize; 2], side: usize, eight: bool) -> impl Iterator<Item = [usize; 2]> {
    let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let steps = steps.into_iter().take(if eight { 8 } else { 4 });
    steps
        .map(move |(dx, dy)| [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)])
        .filter(move |&[x, y]| x.max(y) < side)
}

/// The fewest steps to each cell, with no corner cut.
fn distances(rows: &Rows, start: [usize; 2], eight: bool, is_open: impl Fn(u8) -> bool) -> Vec<Vec<usize>> {
    let (mut distances, mut queue) = (vec![vec![UNREACHED; rows.len()]; rows.len()], VecDeque::from([start]));
    distances[start[1]][start[0]] = 0;
    while let Some([x, y]) = queue.pop_front() {
        for [u, v] in around([x, y], rows.len(), eight) {
            if distances[v][u] == UNREACHED && [rows[v][u], rows[y][u], rows[v][x]].into_iter().all(&is_open) {
                distances[v][u] = distances[y][x] + 1;
                queue.push_back([u, v]);
            }
        }
    }
    distances
}
