//! Prepared bounds: every cell's relaxed cost to and from some cells round the rim of the map.
//!
//! No way from a cell to a landmark is dearer than the way by the goal, so the cost to the goal is at least the
//! difference of the two costs to the landmark; and likewise for the costs from it. That stays true when cells are shut.

use std::array::from_fn;

use super::NO_WAY;
use crate::level::Cell;
use crate::model::{Features, Model};
use crate::prefetch::prefetch;
use crate::search::board::{Board, CostScale, Divisor};
use crate::search::cells::{self, CellGraph, Distances, Memory, Relaxation, UNREACHED};
use crate::search::job::Job;

/// The best landmarks for a query are neighbours on the rim, so neighbours are stored and read together.
const GROUP: usize = 4;
const MOST_GROUPS: usize = 16;

/// For each of a group: the cost to it, or the complement of the cost from it. No step lowers that by more than its price.
type Potentials = [u32; GROUP];

/// A group is stored in strips of this many rows, column by column, so that a route crosses few pages of memory.
const STRIP: u32 = 16;

/// Where a position lies among a group's potentials.
#[inline(always)]
fn place(stride: Divisor, position: u32) -> usize {
    let (row, column) = stride.split(position);
    (row - row % STRIP) as usize * stride.value as usize + column as usize * STRIP as usize + (row % STRIP) as usize
}

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    /// By group and [`place`]: to the landmarks, and from them. The second list is empty if the level has hops.
    groups: [Vec<Vec<Potentials>>; 2],
    stride: Divisor,
    shift: u32,
    pub units: CostScale,
    /// Whether they know of no one-way rule or hop, and so are consistent on the level of costs only too.
    pub are_of_costs_only: bool,
}

impl Landmarks {
    /// `None` if there is no room for a group in so many bytes. The second relaxation is of costs only.
    pub fn of(model: &Model, board: &Board, [relaxation, costs_only]: [&Relaxation; 2], bytes: usize) -> Option<Self> {
        let (grid, layout, mut memory) = (model.grid(), board.layout, Memory::default());
        let stride = Divisor::new(layout.stride());
        let len = layout.len.next_multiple_of(STRIP as usize * stride.value as usize);
        let room = Some(bytes / (len * size_of::<Potentials>())).filter(|&it| it > 0)?;
        let most = MOST_GROUPS.min(((grid.width() + grid.height()) as usize).div_ceil(GROUP));
        let counts = [room.div_ceil(2).min(most), if model.has_any(Features::HOPS) { 0 } else { most.min(room / 2) }];
        let mut distances = Distances::default();
        let mut spread = |landmark: u32, is_forward: bool, distances: &mut Distances| {
            let graph = CellGraph::new(model, board, if is_forward { costs_only } else { relaxation });
            distances.fill(CellGraph { is_forward, ..graph }, &[landmark], &[], &mut memory);
        };
        let is_restful =
            |class: u8| !relaxation.traits[usize::from(class)].is_shut && !relaxation.traits[usize::from(class)].is_ice;
        let open = Vec::from_iter((0..).zip(&board.cells).filter(|&(_, &class)| is_restful(class)).map(|(at, _)| at));
        // Of a few cells spread over the map, the one that most others reach is in its main part.
        let mut main_part = Vec::new();
        for eighths in [4, 1, 7, 3, 5] {
            if main_part.len() * 2 <= open.len() {
                spread(*open.get(open.len() * eighths / 8)?, false, &mut distances);
                let part = Vec::from_iter(open.iter().copied().filter(|&at| distances.at(at) != UNREACHED));
                main_part = std::cmp::max_by_key(main_part, part, Vec::len);
            }
        }
        let main_cells = Vec::from_iter(main_part.iter().map(|&at| layout.cell(at)));
        let mut groups = counts.map(|count| vec![vec![[0; GROUP]; len]; count]);
        for (groups, is_forward) in groups.iter_mut().zip([false, true]) {
            let (count, complement) = (groups.len() * GROUP, if is_forward { u32::MAX } else { 0 });
            for number in 0..count {
                spread(layout.position(nearest_to_rim(model, &main_cells, number, count)?), is_forward, &mut distances);
                let potentials = &mut groups[number / GROUP];
                for position in 0..layout.len as u32 {
                    potentials[place(stride, position)][number % GROUP] = distances.at(position) ^ complement;
                }
            }
        }
        let (shift, are_of_costs_only) = (cells::shift(model, board), relaxation.is_simple);
        Some(Self { groups, stride, shift, units: board.units, are_of_costs_only })
    }

    /// The group of each kind that says most at the job's start, or the best two if there is one kind; `None` unless
    /// the job ends on one of a few cells.
    pub fn choose(&self, job: &Job, board: &Board) -> Option<Chosen<'_>> {
        let (task, position) = (job.task, |&cell| place(self.stride, board.layout.position(cell)));
        if task.within > 0 || !(1..=8).contains(&task.targets.len()) {
            return None;
        }
        let (start, targets) = (position(task.starts.first()?), Vec::from_iter(task.targets.iter().map(position)));
        // Asking for them all first lets the waits for memory overlap.
        for potentials in self.groups.iter().flatten() {
            prefetch(potentials, start);
            prefetch(potentials, targets[0]);
        }
        let [to, from] = [false, true].map(|is_from| {
            let mut best = [None::<(u32, Group)>; 2];
            for potentials in &self.groups[usize::from(is_from)] {
                let at_goal = targets.iter().fold([0; GROUP], |most, &target| greatest(most, potentials[target]));
                // A goal that a landmark does not reach says nothing of the cells that it does.
                let at_goal = at_goal.map(|it| if is_from && it == !UNREACHED { u32::MAX } else { it });
                let group = Group { potentials, at_start: potentials[start], at_goal };
                let gain = excess(group.at_start, at_goal).into_iter().fold(0, u32::max);
                let beats = |other: Option<(u32, _)>| other.is_none_or(|(other, _)| gain > other);
                if beats(best[1]) {
                    best = if beats(best[0]) { [Some((gain, group)), best[0]] } else { [best[0], Some((gain, group))] };
                }
            }
            best.map(|best| best.map(|(_, group)| group))
        });
        let first = to[0]?;
        Some(Chosen { groups: [first, from[0].or(to[1]).unwrap_or(first)], stride: self.stride, shift: self.shift })
    }
}

/// Of some cells, the nearest to one of `count` points evenly spaced round the rim, on the first and last floor in turn.
fn nearest_to_rim(model: &Model, cells: &[Cell], number: usize, count: usize) -> Option<Cell> {
    let grid = model.grid();
    let (width, height) = (i64::from(grid.width()), i64::from(grid.height()));
    let round = 2 * (width + height) * number as i64 / count as i64;
    let x = round.min(width) - (round - width - height).clamp(0, width);
    let y = (round - width).clamp(0, height) - (round - 2 * width - height).max(0);
    let z = [0, grid.floors() - 1][number % 2];
    let offset = |cell: &Cell| (cell.z.abs_diff(z), (i64::from(cell.x) - x).pow(2) + (i64::from(cell.y) - y).pow(2));
    cells.iter().copied().min_by_key(offset)
}

#[inline(always)]
fn greatest(one: Potentials, other: Potentials) -> Potentials {
    from_fn(|nth| one[nth].max(other[nth]))
}

#[inline(always)]
fn excess(one: Potentials, other: Potentials) -> Potentials {
    from_fn(|nth| one[nth].saturating_sub(other[nth]))
}

#[derive(Clone, Copy)]
struct Group<'a> {
    potentials: &'a [Potentials],
    at_start: Potentials,
    at_goal: Potentials,
}

#[derive(Clone, Copy)]
pub(crate) struct Chosen<'a> {
    groups: [Group<'a>; 2],
    stride: Divisor,
    pub shift: u32,
}

impl Chosen<'_> {
    /// The bound on the cost from a position to the goal.
    #[inline(always)]
    pub fn at(&self, position: u32) -> u64 {
        match self.both_ways(position)[1] {
            // Only a cell that cannot reach a landmark is this far from it.
            gap if gap > cells::MOST => NO_WAY,
            gap => u64::from(gap) << self.shift,
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, position: u32) {
        for group in &self.groups {
            prefetch(group.potentials, place(self.stride, position));
        }
    }

    /// Consistent bounds on the cost from the start to a position, and from there to the goal, shifted down.
    #[inline(always)]
    pub fn both_ways(&self, position: u32) -> [u32; 2] {
        let [one, other] = &self.groups;
        let at = place(self.stride, position);
        let here = [one.potentials[at], other.potentials[at]];
        let from_start = greatest(excess(one.at_start, here[0]), excess(other.at_start, here[1]));
        let to_goal = greatest(excess(here[0], one.at_goal), excess(here[1], other.at_goal));
        [from_start.into_iter().fold(0, u32::max), to_goal.into_iter().fold(0, u32::max)]
    }
}
