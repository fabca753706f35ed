//! Plans the walkers one after another. One that finds no path goes before those that are in its way.

use std::collections::VecDeque;

use crate::graph::UNREACHABLE;
use crate::improve::{Reservations, Sipp};
use crate::problem::{Path, Problem};

pub(crate) struct Priorities<'a> {
    problem: &'a Problem<'a>,
    table: Reservations<'a>,
    nobody: Reservations<'a>,
    sipp: Sipp<'a>,
    unplanned: VecDeque<usize>,
}

impl<'a> Priorities<'a> {
    pub fn new(problem: &'a Problem<'a>, memory: usize) -> Self {
        let [table, nobody] = [memory; 2].map(|memory| Reservations::new(problem, memory));
        Self { problem, table, nobody, sipp: Sipp::new(problem), unplanned: (0..problem.walkers.len()).collect() }
    }

    pub fn work(&self) -> u64 {
        self.sipp.work
    }

    /// Goes on for about so much work.
    pub fn run(&mut self, work: u64) -> Option<Vec<Path>> {
        let end = self.work() + work;
        while self.work() < end {
            let Some(walker) = self.unplanned.pop_front() else {
                return Some((0..self.problem.walkers.len()).map(|walker| self.table.remove(walker)).collect());
            };
            if !self.plan(walker) {
                self.unplanned.push_front(walker);
            }
        }
        None
    }

    /// Gives a walker a path, or else takes away the path of one that is in its way.
    fn plan(&mut self, walker: usize) -> bool {
        if let Some((path, _)) = self.sipp.search(&self.table, walker, UNREACHABLE) {
            return self.table.insert(walker, path);
        }
        let lone = self.sipp.search(&self.nobody, walker, UNREACHABLE).map(|(path, _)| path);
        let mut blockers = Vec::new();
        lone.iter().for_each(|path| self.table.for_each_blocker(walker, path, |other| blockers.push(other)));
        // Those that it meets early have left it no room to get away.
        let among = 1 + self.sipp.random.below(blockers.len());
        if let Some(&other) = blockers.get(self.sipp.random.below(among)) {
            self.table.remove(other);
            self.unplanned.push_back(other);
        }
        false
    }
}
