//! Large neighbourhood search (Li et al., 2021): plans a few walkers again among the rest, and keeps what is no dearer.

use super::reservations::Reservations;
use super::sipp::Sipp;
use crate::graph::{Cost, Tick};
use crate::problem::{Path, Problem};
use crate::random::Random;

pub fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |it| it.parse().unwrap())
}

pub(crate) struct Lns<'a> {
    problem: &'a Problem<'a>,
    table: Reservations<'a>,
    sipp: Sipp<'a>,
    costs: Vec<Cost>,
    /// Each walker's distance from its start.
    lone_costs: Vec<Cost>,
    cost: Cost,
    random: Random,
    size: usize,
}

impl<'a> Lns<'a> {
    /// `None` if the plan's table is past the memory.
    pub fn new(problem: &'a Problem<'a>, paths: &[Path], memory: usize, seed: u64) -> Option<Self> {
        let (mut table, mut sipp) = (Reservations::new(problem, memory), Sipp::new(problem));
        let costs: Vec<Cost> =
            paths.iter().enumerate().map(|(walker, it)| problem.cost_of(walker, it)).collect::<Option<_>>()?;
        table.make_room(paths.iter().map(Vec::len).max()?).then_some(())?;
        paths.iter().enumerate().all(|(walker, path)| table.insert(walker, path.clone())).then_some(())?;
        sipp.random = Random(!seed);
        let lone_costs = problem.walkers.iter().map(|it| problem.goals[it.goal].distances.at(it.start)).collect();
        Some(Self {
            problem,
            table,
            sipp,
            cost: costs.iter().sum(),
            costs,
            lone_costs,
            random: Random(seed),
            size: knob("SIZE", 6.0) as usize,
        })
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    pub fn work(&self) -> u64 {
        self.sipp.work
    }

    pub fn paths(&self) -> Vec<Path> {
        (0..self.costs.len()).map(|walker| self.table.path(walker).clone()).collect()
    }

    /// Goes on for about so much work.
    pub fn run(&mut self, work: u64) {
        let end = self.work() + work;
        while self.work() < end {
            let group = self.neighbourhood();
            self.replan(&group);
        }
    }

    fn neighbourhood(&mut self) -> Vec<usize> {
        let count = self.costs.len();
        let delay = |walker: &usize| self.costs[*walker] - self.lone_costs[*walker];
        let first = (0..3).map(|_| self.random.below(count)).max_by_key(delay).unwrap_or(0);
        let (size, mut group) = (2 + self.random.below(self.size - 1), vec![first]);
        for round in 0..10 {
            let walker = if round == 0 { first } else { group[self.random.below(group.len())] };
            let (graph, distances, path) =
                (self.problem.graph(walker), &self.problem.goal(walker).distances, self.table.path(walker));
            let start = self.random.below(path.len());
            let (mut node, mut cost) = (path[start], self.problem.cost_of(walker, &path[..=start]).unwrap_or(0));
            for tick in start as Tick + 1..path.len() as Tick {
                let edges =
                    graph.edges(node).filter(|edge| cost + edge.price + distances.at(edge.to) < self.costs[walker]);
                let Some(edge) = edges.clone().nth(self.random.below(edges.count())) else { break };
                let way = [graph.place(node), graph.place(edge.to)];
                let other = self.table.owner(way[1], tick).or(self.table.trader(way, tick));
                group.extend(other.filter(|other| !group.contains(other)));
                (node, cost) = (edge.to, cost + edge.price);
                self.sipp.work += 1;
                if group.len() >= size {
                    break;
                }
            }
            if group.len() >= size {
                break;
            }
        }
        self.random.shuffle(&mut group);
        group
    }

    fn replan(&mut self, group: &[usize]) {
        let old = Vec::from_iter(group.iter().map(|&walker| self.table.remove(walker)));
        let mut spare: Cost = group.iter().map(|&walker| self.costs[walker] - self.lone_costs[walker]).sum();
        let mut costs = Vec::new();
        for &walker in group {
            let Some((path, cost)) = self.sipp.search(&self.table, walker, self.lone_costs[walker] + spare) else {
                break;
            };
            if !self.table.insert(walker, path) {
                break;
            }
            spare -= cost - self.lone_costs[walker];
            costs.push(cost);
        }
        self.sipp.work += old.iter().map(Vec::len).sum::<usize>() as u64 / 4;
        if costs.len() == group.len() {
            group.iter().zip(costs).for_each(|(&walker, cost)| self.costs[walker] = cost);
            self.cost -= spare;
        } else {
            group.iter().for_each(|&walker| drop(self.table.remove(walker)));
            group.iter().zip(old).for_each(|(&walker, path)| self.table.restore(walker, path));
        }
    }
}
