//! Prepared bounds for levels with weights or rules: every cell's relaxed cost to a few far-apart cells.
//!
//! No way from a cell to a landmark is dearer than the way by the goal, so the cost to the goal is at least the
//! difference of the two costs to the landmark. Dangers, doors and turning only add to that, so it holds under any rules.

use super::job::Job;
use super::radix::RadixQueue;
use super::relaxed::relaxed_costs;
use crate::compile::{Compiled, EXACT_COSTS, Finish};
use crate::level::{Cell, Walker};
use crate::query::Task;

/// As many as fill a cache line.
const COUNT: usize = 8;

/// The most cells to prepare for: 256 MiB of table.
const MOST_CELLS: usize = 1 << 22;

#[derive(Debug)]
pub(crate) struct Landmarks(Vec<[f64; COUNT]>);

impl Landmarks {
    /// `None` if the table would be too large, or a cost too large to subtract exactly.
    pub fn of(map: &Compiled) -> Option<Self> {
        let (grid, walker) = (map.grid(), Walker::default());
        if grid.area() > MOST_CELLS || (grid.area() * size_of::<[f64; COUNT]>()) as u64 > map.level.limits().memory {
            return None;
        }
        let (mut table, mut costs, mut queue) = (vec![[0.0; COUNT]; grid.area()], Vec::new(), RadixQueue::default());
        let mut spread_from = |landmark: Cell| {
            let targets = [landmark];
            let task = Task {
                metric: Default::default(),
                condition: None,
                starts: &[],
                tick: 0,
                walker: &walker,
                targets: &targets,
                within: 0,
                safe: false,
                keys: &[],
                by: None,
            };
            relaxed_costs(&Job { map, task, wants_route: false }, &Finish::new(map, &task), &mut costs, &mut queue);
            costs.clone()
        };
        // Of a few cells spread over the map, the one that most others reach is in its main part.
        let open: Vec<Cell> =
            map.level.cells().filter(|(_, tile)| !tile.is_wall() && !tile.is_deadly()).map(|(cell, _)| cell).collect();
        let reach = |costs: &Vec<f64>| costs.iter().filter(|cost| cost.is_finite()).count();
        let mut main_part = Vec::new();
        for eighths in [4, 1, 7, 3, 5] {
            if reach(&main_part) * 2 <= open.len() {
                main_part = std::cmp::max_by_key(main_part, spread_from(*open.get(open.len() * eighths / 8)?), reach);
            }
        }
        // Rounding in a large cost to a landmark must not swamp a small cost to the goal.
        let most_cost = if map.facts.fractions { 1e5 * map.least_price() } else { EXACT_COSTS / 4.0 };
        // Each landmark is the cell of that part that lies farthest out in one of eight directions.
        for (slot, direction) in crate::level::Direction::ALL.iter().enumerate() {
            let step = direction.step();
            let along = |at: u32, side: u32, by: i32| (2 * i64::from(at) - i64::from(side) * (1 + i64::from(by))).abs();
            let offset = |cell: &&Cell| along(cell.x, grid.width(), step.dx) + along(cell.y, grid.height(), step.dy);
            let costs =
                spread_from(*open.iter().filter(|&&cell| main_part[grid.index(cell)].is_finite()).min_by_key(offset)?);
            if costs.iter().any(|&cost| cost.is_finite() && cost > most_cost) {
                return None;
            }
            table.iter_mut().zip(costs).for_each(|(row, cost)| row[slot] = cost);
        }
        Some(Self(table))
    }

    /// The bound towards the nearest of some targets.
    pub fn toward(&self, map: &Compiled, targets: &[Cell]) -> Toward<'_> {
        let mut from_goal = [0f64; COUNT];
        for row in targets.iter().map(|&target| &self.0[map.grid().index(target)]) {
            from_goal = std::array::from_fn(|slot| from_goal[slot].max(row[slot]));
        }
        Toward { table: &self.0, from_goal }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Toward<'a> {
    table: &'a [[f64; COUNT]],
    from_goal: [f64; COUNT],
}

impl Toward<'_> {
    /// Infinity proves that there is no way.
    #[inline]
    pub fn at(&self, index: u32) -> f64 {
        // A landmark that the goal cannot reach gives minus infinity or NaN, and neither is greater than anything.
        let gaps =
            self.table[index as usize].iter().zip(self.from_goal).map(|(from_here, from_goal)| from_here - from_goal);
        gaps.fold(0.0, |most, gap| if gap > most { gap } else { most })
    }
}
