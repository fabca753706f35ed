//! Prepared bounds: every cell's relaxed cost to and from some cells round the rim of the map.
//!
//! No way from a cell to a landmark is dearer than the way by the goal, so the cost to the goal is at least the
//! difference of the two costs to the landmark; and likewise for the costs from it. That stays true when cells are shut.

use super::dijkstra::{self, Memory, Plane, Terms, UNREACHED};
use super::relaxed::Relaxation;
use super::{NO_WAY, greater};
use crate::level::Cell;
use crate::model::{Features, Model};
use crate::search::board::{Board, Units};
use crate::search::job::Job;

const MOST: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    /// The costs to each, and from each. The second list is empty if the level has hops.
    planes: [Vec<Plane>; 2],
    shift: u32,
    pub units: Units,
    /// Whether they know of no one-way rule or hop, and so are consistent on the level of costs only too.
    pub are_of_costs_only: bool,
}

impl Landmarks {
    /// `None` if there is no room for a few in so many bytes. The second relaxation is of costs only.
    pub fn of(model: &Model, board: &Board, [relaxation, costs_only]: [&Relaxation; 2], bytes: usize) -> Option<Self> {
        let (grid, layout, mut memory) = (model.grid(), board.layout, Memory::default());
        let count = Some(MOST.min(bytes / (layout.len * 8)).min((grid.width() + grid.height()) as usize))
            .filter(|&it| it >= 2)?;
        let mut spread = |landmark: u32, is_forward: bool| {
            let (terms, mut plane) =
                (Terms::new(model, board, if is_forward { costs_only } else { relaxation }), Plane::default());
            Terms { is_forward, ..terms }.spread(&[landmark], &[], &mut plane, &mut memory);
            plane
        };
        let is_restful =
            |class: u8| !relaxation.traits[usize::from(class)].is_shut && !relaxation.traits[usize::from(class)].is_ice;
        let open = Vec::from_iter((0..).zip(&board.cells).filter(|&(_, &class)| is_restful(class)).map(|(at, _)| at));
        // Of a few cells spread over the map, the one that most others reach is in its main part.
        let mut main_part = Vec::new();
        for eighths in [4, 1, 7, 3, 5] {
            if main_part.len() * 2 <= open.len() {
                let plane = spread(*open.get(open.len() * eighths / 8)?, false);
                let part = Vec::from_iter(open.iter().copied().filter(|&at| plane.at(at) != UNREACHED));
                main_part = std::cmp::max_by_key(main_part, part, Vec::len);
            }
        }
        let cells = Vec::from_iter(main_part.iter().map(|&at| layout.cell(at)));
        let (width, height, mut planes) = (i64::from(grid.width()), i64::from(grid.height()), [Vec::new(), Vec::new()]);
        for number in 0..count as i64 {
            let round = 2 * (width + height) * number / count as i64;
            let x = round.min(width) - (round - width - height).clamp(0, width);
            let y = (round - width).clamp(0, height) - (round - 2 * width - height).max(0);
            let z = [0, grid.floors() - 1][number as usize % 2];
            let offset =
                |cell: &&Cell| (cell.z.abs_diff(z), (i64::from(cell.x) - x).pow(2) + (i64::from(cell.y) - y).pow(2));
            let landmark = layout.position(*cells.iter().min_by_key(offset)?);
            planes[0].push(spread(landmark, false));
            planes[1].extend((!model.has_any(Features::HOPS)).then(|| spread(landmark, true)));
        }
        let (shift, are_of_costs_only) = (dijkstra::shift(model, board), relaxation.is_simple);
        Some(Self { planes, shift, units: board.units, are_of_costs_only })
    }

    /// The two of each kind that say most at the job's start; `None` unless it ends on one of a few cells.
    pub fn choose(&self, job: &Job, board: &Board) -> Option<Chosen<'_>> {
        let (task, position) = (job.task, |&cell| board.layout.position(cell));
        if task.within > 0 || !(1..=8).contains(&task.targets.len()) {
            return None;
        }
        let (start, mut best) = (position(task.starts.first()?), [[None::<(i64, Potential)>; 2]; 2]);
        for ((planes, best), sign) in self.planes.iter().zip(&mut best).zip([1, -1]) {
            for plane in planes.iter().filter(|plane| task.targets.iter().all(|it| plane.is_settled(position(it)))) {
                let value = |at| sign * i64::from(plane.at(at));
                let at_goal = task.targets.iter().map(|target| value(position(target))).max()?;
                let found = Some((value(start) - at_goal, Potential { plane, sign, at_start: value(start), at_goal }));
                let beats = |other: Option<(i64, _)>| other.is_none_or(|(gain, _)| value(start) - at_goal > gain);
                if beats(best[1]) {
                    *best = if beats(best[0]) { [found, best[0]] } else { [best[0], found] };
                }
            }
        }
        let (_, any) = best[0][0].or(best[1][0])?;
        let potentials =
            [best[0][0], best[0][1], best[1][0], best[1][1]].map(|it| it.map_or(any, |(_, potential)| potential));
        Some(Chosen { potentials, shift: self.shift })
    }
}

/// The cost to a landmark, or minus the cost from it. No step lowers that by more than its price.
#[derive(Clone, Copy)]
struct Potential<'a> {
    plane: &'a Plane,
    sign: i64,
    at_start: i64,
    at_goal: i64,
}

#[derive(Clone, Copy)]
pub(crate) struct Chosen<'a> {
    potentials: [Potential<'a>; 4],
    shift: u32,
}

impl Chosen<'_> {
    /// The bound on the cost from a position to the goal.
    #[inline(always)]
    pub fn at(&self, position: u32) -> u64 {
        match self.both_ways(position)[1] {
            ..0 => 0,
            // Only a cell that cannot reach a landmark is this far from it.
            gap if gap > i64::from(dijkstra::MOST) => NO_WAY,
            gap => (gap as u64) << self.shift,
        }
    }

    /// Asks for the rows three on from a position, as a narrow search waits for little else than memory.
    #[inline(always)]
    pub fn prefetch(&self, position: u32, stride: u32) {
        for Potential { plane, .. } in self.potentials {
            plane.prefetch(position.wrapping_sub(3 * stride));
            plane.prefetch(position.wrapping_add(3 * stride));
        }
    }

    /// Consistent bounds on the cost from the start to a position, and from there to the goal, shifted down.
    #[inline(always)]
    pub fn both_ways(&self, position: u32) -> [i64; 2] {
        let mut bounds = [i64::MIN; 2];
        for Potential { plane, sign, at_start, at_goal } in self.potentials {
            let value = sign * i64::from(plane.at(position));
            bounds = [greater(bounds[0], at_start - value), greater(bounds[1], value - at_goal)];
        }
        bounds
    }
}
