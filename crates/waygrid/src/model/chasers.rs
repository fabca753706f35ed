//! The chasers' moves after an action. They bar nothing to each other, so each takes all its rounds in one go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::features::{Feature, Features};
use super::inventory::Inventory;
use super::stepper::Stepper;
use super::topology::Heading;
use crate::level::{Cell, Direction, Metric, Pursuit};
use crate::reuse::Reuse;

/// With none of these, what bars a chaser is the same in every state.
const SHIFTING: Features = Features::CHANGES.with(&[Feature::Doors, Feature::Conditions]);

/// The least length of a way through a cell and that way's first heading, its steps so far, and the cell.
type Way = (Reverse<(u64, Heading)>, u64, Cell);

#[derive(Debug, Default)]
pub(super) struct Chase {
    /// The index of each chaser's cell after the last [`chase`](Stepper::chase).
    pub places: Vec<u64>,
    /// The walkers on the board, by number.
    prey: Vec<(usize, Cell)>,
    /// By a chaser's cell and its target, its next cell on a shortest way.
    ways: FxHashMap<[Cell; 2], Option<Cell>>,
    open: BinaryHeap<Way>,
    closed: FxHashMap<Cell, ()>,
}

impl Chase {
    pub fn reset(&mut self) {
        self.ways.reuse();
    }

    pub fn bytes(&self) -> usize {
        self.ways.capacity() * 41
    }
}

/// The headings that a chaser of the way `X` or `Y` tries, in order.
pub(crate) fn straight_headings(way: Pursuit, at: Cell, target: Cell) -> impl Iterator<Item = Heading> {
    let toward =
        |from: u32, to: u32, less: Direction, more| (from != to).then_some(if to < from { less } else { more });
    let across = toward(at.x, target.x, Direction::West, Direction::East);
    let down = toward(at.y, target.y, Direction::North, Direction::South);
    if way == Pursuit::X { [across, down] } else { [down, across] }.into_iter().flatten().map(|way| way as Heading)
}

impl Stepper<'_> {
    #[inline]
    pub(super) fn has_chaser(&self, inventory: Inventory, cell: Cell) -> bool {
        self.model.has(Feature::Chasers)
            && self.inventories.chasers(inventory).contains(&(self.model.grid().index(cell) as u64))
    }

    /// Moves the chasers toward the loaded team, or else toward a lone walker on `alone`; `None` if they catch one.
    pub(super) fn chase(&mut self, inventory: Inventory, alone: Cell) -> Option<()> {
        let (model, figures) = (self.model, &mut self.inventories.figures);
        figures.actor = None;
        let present = figures.members.iter().enumerate().filter(|(_, member)| !member.is_gone);
        self.chase.prey.clear();
        self.chase.prey.extend(present.map(|(walker, member)| (walker, member.at)));
        self.chase.prey.extend(figures.members.is_empty().then_some((0, alone)));
        self.chase.places.clear();
        for (number, chaser) in model.level.chasers().iter().enumerate() {
            let (mut at, mut rounds) = (model.grid().cell(self.inventories.chasers(inventory)[number] as usize), 0u32);
            // A chaser may go to and fro between two targets. Brent's method finds the cycle, whose laps are skipped.
            let (mut marked, mut marked_round) = (at, 0);
            while let Some(next) = (rounds < chaser.speed).then(|| self.pursue(inventory, at, chaser.way)).flatten() {
                let covers = |&(walker, own): &(usize, Cell)| model.topology.body_of(walker, own).any(|it| it == next);
                if self.chase.prey.iter().any(covers) {
                    return None;
                }
                (at, rounds) = (next, rounds + 1);
                if at == marked {
                    rounds = chaser.speed - (chaser.speed - rounds) % (rounds - marked_round);
                    marked_round = rounds;
                } else if rounds.is_power_of_two() {
                    (marked, marked_round) = (at, rounds);
                }
            }
            self.chase.places.push(model.grid().index(at) as u64);
        }
        Some(())
    }

    /// A chaser's next cell; `None` if it stays.
    fn pursue(&mut self, inventory: Inventory, at: Cell, way: Pursuit) -> Option<Cell> {
        let distance =
            |&(_, cell): &(usize, Cell)| Some((self.model.topology.distance(at, cell, Metric::Manhattan)?, cell));
        let (_, target) = self.chase.prey.iter().filter_map(distance).min_by_key(|&(steps, _)| steps)?;
        if way != Pursuit::Route {
            return straight_headings(way, at, target).find_map(|heading| self.shove(inventory, at, heading));
        }
        if self.model.has_any(SHIFTING) {
            return self.first_step(inventory, at, target);
        }
        self.chase.ways.get(&[at, target]).copied().unwrap_or_else(|| {
            let next = self.first_step(inventory, at, target);
            *self.chase.ways.entry([at, target]).or_insert(next)
        })
    }

    /// A* by length and then by first heading. The heuristic is consistent, so each cell is closed with the least of both.
    fn first_step(&mut self, inventory: Inventory, from: Cell, target: Cell) -> Option<Cell> {
        let topology = &self.model.topology;
        self.chase.open.clear();
        self.chase.closed.reuse();
        self.chase.open.push((Reverse((0, 0)), 0, from));
        while let Some((Reverse((_, first)), steps, at)) = self.chase.open.pop() {
            if at == target {
                return topology.neighbour(from, first).filter(|_| steps > 0);
            }
            if self.chase.closed.insert(at, ()).is_some() {
                continue;
            }
            for side in topology.shape.sides().iter().map(|side| side as Heading) {
                if let Some(next) = self.shove(inventory, at, side).filter(|next| !self.chase.closed.contains_key(next))
                {
                    let length = steps + 1 + topology.distance(next, target, Metric::Manhattan)?;
                    self.chase.open.push((Reverse((length, if steps == 0 { side } else { first })), steps + 1, next));
                }
            }
        }
        None
    }
}
