//! Plain PIBT (Okumura et al., 2022), with a breadth-first table for each goal.

use fastrand::Rng;

use super::maps::Floor;

const NONE: usize = usize::MAX;

pub struct Pibt<'a> {
    floor: &'a Floor,
    pub cells: Vec<usize>,
    tables: Vec<Vec<u16>>,
    ages: Vec<u32>,
    /// By walker, its next cell; and by cell, who is on it and who will be.
    next: Vec<usize>,
    occupants: Vec<[usize; 2]>,
    random: Rng,
}

impl<'a> Pibt<'a> {
    pub fn new(floor: &'a Floor, trips: &[[usize; 2]]) -> Self {
        Self {
            floor,
            cells: trips.iter().map(|trip| trip[0]).collect(),
            tables: trips.iter().map(|trip| floor.steps_to(trip[1])).collect(),
            ages: vec![0; trips.len()],
            next: Vec::new(),
            occupants: vec![[NONE; 2]; floor.walls.len()],
            random: Rng::with_seed(0),
        }
    }

    pub fn set_goal(&mut self, walker: usize, goal: usize) {
        (self.tables[walker], self.ages[walker]) = (self.floor.steps_to(goal), 0);
    }

    /// Moves every walker, and gives those that are then at their goals.
    pub fn step(&mut self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.cells.len());
        order.sort_by_key(|&walker| std::cmp::Reverse(self.ages[walker]));
        order.iter().for_each(|&walker| self.occupants[self.cells[walker]][0] = walker);
        self.next = vec![NONE; order.len()];
        for &walker in &order {
            if self.next[walker] == NONE {
                self.choose(walker);
            }
            self.ages[walker] += 1;
        }
        self.cells.iter().chain(&self.next).for_each(|&cell| self.occupants[cell] = [NONE; 2]);
        std::mem::swap(&mut self.cells, &mut self.next);
        (0..order.len()).filter(|&walker| self.tables[walker][self.cells[walker]] == 0).collect()
    }

    fn choose(&mut self, walker: usize) -> bool {
        let (at, mut options) = (self.cells[walker], [(u16::MAX, 0, NONE); 5]);
        for (option, cell) in options.iter_mut().zip(self.floor.sides(at).chain([at])) {
            *option = (self.tables[walker][cell], self.random.u16(..), cell);
        }
        options.sort_unstable();
        for (_, _, cell) in options.into_iter().filter(|option| option.2 != NONE) {
            let [other, taker] = self.occupants[cell];
            if taker == NONE && (other == NONE || self.next[other] != at) {
                (self.occupants[cell][1], self.next[walker]) = (walker, cell);
                if other == NONE || self.next[other] != NONE || self.choose(other) {
                    return true;
                }
            }
        }
        (self.occupants[at][1], self.next[walker]) = (walker, at);
        false
    }
}
