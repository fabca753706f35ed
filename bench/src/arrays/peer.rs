//! A* on the array as it is given, with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use waygrid::Cell;

use crate::race::Answer;

const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The least cost, which scales the heuristic. Positive floats are ordered as their bits are, and integers vectorise.
pub fn least(costs: &[f32]) -> f32 {
    costs.iter().map(|cost| cost.to_bits() as i32).min().map_or(0.0, |bits| f32::from_bits(bits as u32))
}

/// With eight ways, a diagonal costs what a straight step does, and may cut corners.
pub fn astar(costs: &[f32], side: u32, least: f32, eight: bool, [start, goal]: [Cell; 2]) -> Answer {
    let heuristic = |x: u32, y: u32| {
        let (across, down) = (x.abs_diff(goal.x), y.abs_diff(goal.y));
        f64::from(if eight { across.max(down) } else { across + down }) * f64::from(least)
    };
    let index = |x: u32, y: u32| (y * side + x) as usize;
    // Costs are held as inverted bits, so that untouched pages of zeros mean "not reached".
    let (mut best, mut parents) = (vec![0u64; costs.len()], vec![0u32; costs.len()]);
    let mut open = BinaryHeap::from([(Reverse(0), 0, start.x, start.y)]);
    best[index(start.x, start.y)] = !0;
    while let Some((_, bits, x, y)) = open.pop() {
        let (at, cost) = (index(x, y), f64::from_bits(bits));
        if !bits < best[at] {
            continue;
        }
        if (x, y) == (goal.x, goal.y) {
            let back = |&cell: &usize| (cell != index(start.x, start.y)).then(|| parents[cell] as usize);
            black_box(Vec::from_iter(std::iter::successors(Some(at), back)));
            return Some(cost);
        }
        for &(dx, dy) in &STEPS[..if eight { 8 } else { 4 }] {
            let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if x >= side || y >= side {
                continue;
            }
            let next = index(x, y);
            let total = cost + f64::from(costs[next]);
            if total.is_finite() && !total.to_bits() > best[next] {
                (best[next], parents[next]) = (!total.to_bits(), at as u32);
                open.push((Reverse((total + heuristic(x, y)).to_bits()), total.to_bits(), x, y));
            }
        }
    }
    None
}
