//! Large neighbourhood search (Li et al., 2021): plans a few walkers again among the rest, and keeps what is no dearer.

use super::reservations::Reservations;
use super::sipp::Sipp;
use crate::graph::Cost;
use crate::problem::{Path, Problem};
use crate::random::Random;

/// The chance that a group may cost one step more than it did, and then another, in percent. It gets out of local optima.
const LENIENCE: usize = 5;

/// New paths for some walkers, with their costs.
type Change = Vec<(usize, Path, Cost)>;

#[derive(Clone)]
pub(super) struct Lns<'a> {
    pub problem: &'a Problem<'a>,
    pub table: Reservations<'a>,
    pub sipp: Sipp<'a>,
    /// By walker.
    pub costs: Vec<Cost>,
    pub distances: Vec<Cost>,
    cost: Cost,
    /// Those since the last merge, unless this is the leader.
    changes: Option<Vec<Change>>,
    /// The walkers whose paths have changed since the last merge, some of them twice.
    touched: Vec<usize>,
    /// By walker, whether its path has changed since the last update.
    is_unsaved: Vec<bool>,
}

impl<'a> Lns<'a> {
    /// `None` if the plan's table is past the memory.
    pub fn new(problem: &'a Problem<'a>, paths: &[Path], memory: usize) -> Option<Self> {
        let mut table = Reservations::new(problem, memory);
        let costs: Vec<Cost> =
            paths.iter().enumerate().map(|(walker, it)| problem.cost_of(walker, it)).collect::<Option<_>>()?;
        table.make_room(paths.iter().map(Vec::len).max()?).then_some(())?;
        paths.iter().enumerate().all(|(walker, path)| table.insert(walker, path.clone())).then(|| Self {
            problem,
            table,
            sipp: Sipp::new(problem),
            cost: costs.iter().sum(),
            costs,
            distances: (0..paths.len()).map(|walker| problem.distance(walker)).collect(),
            changes: None,
            touched: Vec::new(),
            is_unsaved: vec![false; paths.len()],
        })
    }

    /// A copy for another thread.
    pub fn reseeded(&self, seed: u64) -> Self {
        let mut copy = Self { changes: Some(Vec::new()), ..self.clone() };
        copy.sipp.random = Random(Random(seed).bits());
        copy
    }

    /// Goes on for about so much work, and says how much it did.
    pub fn run(&mut self, work: u64) -> u64 {
        let before = self.sipp.work;
        while self.sipp.work < before + work {
            let group = self.neighbourhood();
            let delay: Cost = group.iter().map(|&walker| self.costs[walker] - self.distances[walker]).sum();
            let steps = std::iter::repeat_with(|| self.sipp.random.below(100)).take_while(|&it| it < LENIENCE).count();
            let mut spare = delay + steps as Cost * self.problem.step_price();
            self.replace(&group, |lns, walker| {
                let (path, cost) = lns.sipp.search(&lns.table, walker, lns.distances[walker] + spare)?;
                spare -= cost - lns.distances[walker];
                Some((path, cost))
            });
        }
        self.sipp.work - before
    }

    /// Gives each walker of a group in turn the path that `find` has for it, or else leaves them all as they were.
    fn replace(&mut self, group: &[usize], mut find: impl FnMut(&mut Self, usize) -> Option<(Path, Cost)>) {
        let old = Vec::from_iter(group.iter().map(|&walker| self.table.remove(walker)));
        self.sipp.work += old.iter().map(Vec::len).sum::<usize>() as u64 / 8;
        let placed = |&walker: &usize| {
            find(self, walker).and_then(|(path, cost)| self.table.insert(walker, path).then_some(cost))
        };
        let Some(costs) = group.iter().map(placed).collect::<Option<Vec<_>>>() else {
            group.iter().for_each(|&walker| drop(self.table.remove(walker)));
            return group.iter().zip(old).for_each(|(&walker, path)| self.table.restore(walker, path));
        };
        for (&walker, cost) in group.iter().zip(costs) {
            self.cost = self.cost + cost - std::mem::replace(&mut self.costs[walker], cost);
            self.is_unsaved[walker] = true;
        }
        self.touched.extend(group);
        let change =
            || group.iter().map(|&walker| (walker, self.table.path(walker).clone(), self.costs[walker])).collect();
        self.changes.iter_mut().for_each(|changes| changes.push(change()));
    }

    /// Makes those of the others' changes that still fit and cost no more, and then gives the others this plan.
    pub fn merge(&mut self, others: &mut [Self]) {
        for change in others.iter_mut().flat_map(|other| other.changes.replace(Vec::new())).flatten() {
            let group = Vec::from_iter(change.iter().map(|&(walker, ..)| walker));
            if change.iter().map(|it| it.2).sum::<Cost>() <= group.iter().map(|&walker| self.costs[walker]).sum() {
                let mut paths = change.into_iter().map(|(_, path, cost)| (path, cost));
                self.replace(&group, |lns, walker| paths.next().filter(|(path, _)| lns.table.is_free(walker, path)));
            }
        }
        for other in others {
            let mut differing = std::mem::take(&mut other.touched);
            differing.extend(&self.touched);
            differing.sort_unstable();
            differing.dedup();
            differing.iter().for_each(|&walker| drop(other.table.remove(walker)));
            other.table.lengthen(self.table.last_tick() as usize);
            differing.iter().for_each(|&walker| other.table.restore(walker, self.table.path(walker).clone()));
            (other.cost, other.costs) = (self.cost, self.costs.clone());
        }
        self.touched.clear();
    }

    /// Makes the best plan so far this one if that is cheaper, and gives its cost.
    pub fn update(&mut self, best: &mut [Path], cost: Cost) -> Cost {
        for (walker, is_unsaved) in self.is_unsaved.iter_mut().enumerate().filter(|_| self.cost < cost) {
            if std::mem::take(is_unsaved) {
                best[walker].clone_from(self.table.path(walker));
            }
        }
        self.cost.min(cost)
    }
}
