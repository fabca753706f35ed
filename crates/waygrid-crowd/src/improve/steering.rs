//! Plans all walkers again by LaCAM, with tables that keep them in [lanes](crate::lanes). In a crush that gains far more
//! than planning a few at a time.

use crate::distances::Distances;
use crate::first::{Guide, Lacam};
use crate::graph::Node;
use crate::lanes::{Lanes, Trail};
use crate::problem::{Path, Problem};
use crate::sweeps::LANES;

pub(crate) struct Steering<'a> {
    problem: &'a Problem<'a>,
    lanes: Lanes,
    /// By walker.
    trails: Vec<Trail>,
    tables: Vec<Distances>,
    /// Walkers of one graph, whose tables are made together.
    batches: Vec<Vec<usize>>,
    /// How many of those have new tables.
    done: usize,
    lacam: Lacam<'a>,
    /// Its work in earlier passes.
    earlier: u64,
}

impl<'a> Steering<'a> {
    pub fn new(problem: &'a Problem<'a>, memory: usize) -> Self {
        let mut walkers = Vec::from_iter(0..problem.walkers.len());
        walkers.sort_by_key(|&walker| problem.walkers[walker].graph);
        let kinds = walkers.chunk_by(|&one, &other| problem.walkers[one].graph == problem.walkers[other].graph);
        let mut lanes = Lanes::new(problem.lattice, &problem.graphs);
        let mean = walkers.iter().map(|&walker| problem.distance(walker) as f32).sum::<f32>() / walkers.len() as f32;
        for &walker in walkers.iter().filter(|_| !problem.leave) {
            let mut places = problem.goal(walker).ends.iter().map(|&(node, _)| problem.graph(walker).place(node));
            if let Some(place) = places.next().filter(|&first| places.all(|place| place == first)) {
                lanes.rests[place as usize] = (2.0 - problem.distance(walker) as f32 / mean).max(0.0);
            }
        }
        Self {
            problem,
            lanes,
            trails: vec![Trail::new(); walkers.len()],
            tables: vec![Distances::of_narrow(Vec::new()); walkers.len()],
            batches: kinds.flat_map(|kind| kind.chunks(LANES).map(Vec::from)).collect(),
            done: 0,
            lacam: Lacam::new(problem, memory),
            earlier: 0,
        }
    }

    /// The memory that its tables take.
    pub fn bytes(problem: &Problem) -> usize {
        (0..problem.walkers.len()).map(|walker| 2 * problem.graph(walker).nodes()).sum()
    }

    pub fn work(&self) -> u64 {
        self.lanes.work() + self.lacam.work()
    }

    /// The work that LaCAM has done in this pass.
    pub fn searched(&self) -> u64 {
        self.lacam.work() - self.earlier
    }

    /// Goes on for about so much work. After each plan it starts on another, from the lanes of the last.
    pub fn run(&mut self, work: u64) -> Option<Vec<Path>> {
        let (problem, end) = (self.problem, self.work() + work);
        while let Some(batch) = self.batches.get(self.done) {
            if self.work() >= end {
                return None;
            }
            batch.iter().for_each(|&walker| self.lanes.remove(&self.trails[walker]));
            let ends = |&walker: &usize| Vec::from_iter(problem.goal(walker).ends.iter().map(|&(node, _)| node));
            let (ends, graph): (Vec<Vec<Node>>, _) =
                (batch.iter().map(ends).collect(), problem.walkers[batch[0]].graph);
            for (&walker, table) in
                batch.iter().zip(self.lanes.tables(graph, &Vec::from_iter(ends.iter().map(Vec::as_slice))))
            {
                self.trails[walker] = self.lanes.add(graph, problem.walkers[walker].start, &table);
                self.tables[walker] = table;
            }
            self.done += 1;
        }
        let paths = self.lacam.run(work, Some(Guide { tables: &self.tables, factor: self.lanes.factor }))?;
        self.lacam.forget();
        (self.done, self.earlier) = (0, self.lacam.work());
        Some(paths)
    }
}
