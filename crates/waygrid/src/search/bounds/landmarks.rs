//! Prepared bounds: every cell's relaxed cost to some cells round the rim of the map.
//!
//! No way from a cell to a landmark is dearer than the way by the goal, so the cost to the goal is at least the
//! difference of the two costs to the landmark. That stays true when cells become dearer or shut.

use super::NO_WAY;
use super::dijkstra::{self, Memory, Plane, Terms};
use super::relaxed::Relaxation;
use crate::model::Model;
use crate::search::board::{Board, SLOW, Units};
use crate::search::job::Job;

const MOST: usize = 64;
/// How many a query reads: those that say most at its start.
const ACTIVE: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    planes: Vec<Plane>,
    shift: u32,
    pub units: Units,
}

impl Landmarks {
    /// `None` if there is no room for a few in so many bytes.
    pub fn of(model: &Model, board: &Board, relaxation: &Relaxation, bytes: usize) -> Option<Self> {
        let (grid, layout) = (model.grid(), board.layout);
        let count = MOST.min(bytes / (layout.len * 4)).min((grid.width() + grid.height()) as usize);
        let (terms, mut memory) =
            (Terms { model, board, relaxation, penalties: &[], lacking: None }, Memory::default());
        let mut spread = |landmark: u32| {
            let mut plane = Plane::default();
            terms.spread(&[landmark], &[], &mut plane, &mut memory);
            plane
        };
        let is_restful = |class: u8| {
            class == SLOW
                || !relaxation.traits[usize::from(class)].is_shut && !relaxation.traits[usize::from(class)].is_ice
        };
        let open = Vec::from_iter((0..).zip(&board.cells).filter(|&(_, &class)| is_restful(class)).map(|(at, _)| at));
        // Of a few cells spread over the map, the one that most others reach is in its main part.
        let mut main_part = Vec::new();
        for eighths in [4, 1, 7, 3, 5].into_iter().filter(|_| count >= 2) {
            if main_part.len() * 2 <= open.len() {
                let plane = spread(*open.get(open.len() * eighths / 8)?);
                let part = Vec::from_iter(open.iter().copied().filter(|&at| plane.at(at).is_some()));
                main_part = std::cmp::max_by_key(main_part, part, Vec::len);
            }
        }
        let cells = Vec::from_iter(main_part.iter().map(|&at| layout.cell(at)));
        let (width, height, mut planes) = (i64::from(grid.width()), i64::from(grid.height()), Vec::new());
        for number in 0..count as i64 {
            let round = 2 * (width + height) * number / count as i64;
            let x = round.min(width) - (round - width - height).clamp(0, width);
            let y = (round - width).clamp(0, height) - (round - 2 * width - height).max(0);
            let z = number % i64::from(grid.floors());
            let offset = |cell: &&crate::Cell| {
                (i64::from(cell.z) != z, (i64::from(cell.x) - x).pow(2) + (i64::from(cell.y) - y).pow(2))
            };
            planes.push(spread(layout.position(*cells.iter().min_by_key(offset)?)));
        }
        (count >= 2).then(|| Self { planes, shift: dijkstra::shift(model, board), units: board.units })
    }

    /// `None` unless the job ends on one of a few cells.
    pub fn choose(&self, job: &Job, board: &Board) -> Option<Chosen<'_>> {
        let (task, position) = (job.task, |&cell| board.layout.position(cell));
        if task.within > 0 || !(1..=8).contains(&task.targets.len()) {
            return None;
        }
        let (start, mut best) = (position(task.starts.first()?), [(i64::MIN, (&self.planes[0], u32::MAX)); ACTIVE]);
        for plane in self.planes.iter().filter(|plane| task.targets.iter().all(|it| plane.is_settled(position(it)))) {
            let from_goal = task.targets.iter().filter_map(|target| plane.at(position(target))).max()?;
            let gain = i64::from(plane.at(start).unwrap_or(u32::MAX)) - i64::from(from_goal);
            if gain > best[ACTIVE - 1].0 {
                best[ACTIVE - 1] = (gain, (plane, from_goal));
                best.sort_by_key(|&(gain, _)| std::cmp::Reverse(gain));
            }
        }
        let planes = best.map(|(gain, plane)| if gain == i64::MIN { best[0].1 } else { plane });
        (best[0].0 > i64::MIN).then_some(Chosen { planes, shift: self.shift })
    }
}

/// Some landmarks, each with the goal's cost to it.
#[derive(Clone, Copy)]
pub(crate) struct Chosen<'a> {
    planes: [(&'a Plane, u32); ACTIVE],
    shift: u32,
}

impl Chosen<'_> {
    #[inline(always)]
    pub fn at(&self, position: u32) -> u64 {
        let gaps = self
            .planes
            .map(|(plane, from_goal)| plane.at(position).map_or(u32::MAX, |it| it.saturating_sub(from_goal)));
        match gaps.into_iter().fold(0, u32::max) {
            u32::MAX => NO_WAY,
            gap => u64::from(gap) << self.shift,
        }
    }
}
