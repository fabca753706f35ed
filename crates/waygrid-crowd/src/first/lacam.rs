//! A depth-first search over the nodes of all walkers together (LaCAM; Okumura, 2023).
//!
//! [`Pibt`] gives one successor at a time. Each time the search comes back to a configuration, it fixes the moves of some
//! walkers in another way, so it does not go round in circles as PIBT alone can.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::distances::Distances;
use crate::graph::{Cost, Graph, Node, Tick, UNREACHABLE};
use crate::lanes::COURTESY;
use crate::pibt::{ENDED, Number, Pibt, Wishes};
use crate::problem::{Path, Problem};

/// Tries with no progress after which a guide is dropped. It has few ties for chance to break, so it can go round in circles.
const LONGEST_STALL: u64 = 40;

/// A table for each walker, to follow in place of its distances. A price of 1 counts for `factor` in them.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    pub tables: &'a [Distances],
    pub factor: f32,
}

/// The walkers of a problem at a tick.
struct Moment<'a> {
    problem: &'a Problem<'a>,
    guide: Option<Guide<'a>>,
    homes: &'a [Node],
    blur: Cost,
    tick: Tick,
}

impl Moment<'_> {
    #[inline(always)]
    fn table(&self, walker: usize) -> &Distances {
        self.guide.map_or_else(|| &self.problem.goal(walker).distances, |guide| &guide.tables[walker])
    }
}

impl Wishes for Moment<'_> {
    #[inline(always)]
    fn graphs(&self) -> &[Graph] {
        &self.problem.graphs
    }

    #[inline(always)]
    fn kind(&self, walker: usize) -> usize {
        self.problem.walkers[walker].graph
    }

    #[inline(always)]
    fn distances(&self, walker: usize) -> Option<&Distances> {
        Some(self.table(walker))
    }

    #[inline(always)]
    fn options(&self, walker: usize, node: Node, mut offer: impl FnMut(Node, Cost)) {
        let Self { problem, guide, tick, .. } = *self;
        if node & ENDED != 0 {
            return offer(node, 0);
        }
        let (graph, distances) = (problem.graph(walker), self.table(walker));
        let (may_end, mut rests) = (problem.may_end(walker, node, tick), false);
        for edge in graph.edges(node).filter(|&edge| tick < problem.deadline && problem.allows(edge, tick)) {
            let distance = distances.at(edge.to);
            if may_end && edge.to == node && !problem.leave {
                // It may yet have to make way, so its path does not end while it can wait.
                rests = true;
                offer(node, 0);
            } else if distance < UNREACHABLE {
                let price = if edge.to == node { graph.backward.least } else { edge.price };
                offer(edge.to, distance + guide.map_or(price, |guide| (price as f32 * guide.factor) as Cost) + 1);
            }
        }
        if may_end && !rests {
            offer(node | ENDED, 0);
        }
    }

    #[inline(always)]
    fn courtesy(&self) -> Cost {
        self.guide.map_or(0, |_| COURTESY)
    }

    #[inline(always)]
    fn rests(&self, walker: usize, node: Node) -> bool {
        self.homes[walker] == node
    }

    #[inline(always)]
    fn settles(&self, _: usize) -> bool {
        !self.problem.leave
    }

    #[inline(always)]
    fn blur(&self) -> Cost {
        self.blur
    }

    #[inline(always)]
    fn leaves(&self) -> bool {
        self.problem.leave
    }
}

#[derive(Clone, Copy, Debug)]
struct Configuration {
    parent: u32,
    tick: Tick,
    /// How many successors have been asked for.
    tries: u64,
}

pub(crate) struct Lacam<'a> {
    problem: &'a Problem<'a>,
    pibt: Pibt,
    /// By walker, a node on which it may always wait and end, if its goal has just one.
    homes: Vec<Node>,
    most_configurations: usize,
    configurations: Vec<Configuration>,
    /// For each configuration, the walkers' nodes, and their order of priority.
    nodes: Vec<Node>,
    orders: Vec<Number>,
    /// By hash. Two that have the same count as one, which at worst hides a plan.
    seen: FxHashMap<u64, u32>,
    stack: Vec<u32>,
    /// How many configurations may be tried before it starts again.
    patience: usize,
    tries: usize,
    /// The least sum of distances so far, and the tries since.
    nearest: Cost,
    stalled: u64,
    follows_guide: bool,
}

impl<'a> Lacam<'a> {
    pub fn new(problem: &'a Problem<'a>, memory: usize) -> Self {
        let home = |walker: usize| match problem.goal(walker).ends[..] {
            [(node, 0)] if !problem.leave && problem.deadline == Tick::MAX && problem.graph(walker).can_idle(node) => {
                node
            }
            _ => Node::MAX,
        };
        Self {
            problem,
            pibt: Pibt::new(problem.lattice, &problem.graphs),
            homes: (0..problem.walkers.len()).map(home).collect(),
            most_configurations: memory / (6 * problem.walkers.len() + 48),
            configurations: Vec::new(),
            nodes: Vec::new(),
            orders: Vec::new(),
            seen: FxHashMap::default(),
            stack: Vec::new(),
            patience: 0,
            tries: 0,
            nearest: 0,
            follows_guide: true,
            stalled: 0,
        }
    }

    pub fn work(&self) -> u64 {
        self.pibt.work
    }

    /// Has it start again as at first, but for its random numbers.
    pub fn forget(&mut self) {
        self.patience = 0;
    }

    fn restart(&mut self) {
        let problem = self.problem;
        self.nodes.clear();
        self.nodes.extend(problem.walkers.iter().map(|walker| walker.start));
        self.orders.clear();
        self.orders.extend(0..problem.walkers.len() as Number);
        match self.patience {
            0 => self.orders.sort_by_cached_key(|&walker| Reverse(problem.distance(walker.into()))),
            _ => self.pibt.random.shuffle(&mut self.orders),
        }
        let longest =
            (0..problem.walkers.len()).map(|it| problem.distance(it) / problem.graph(it).forward.least.max(1)).max();
        let ticks = longest.unwrap_or(0).min(Problem::HORIZON.into()) as usize + problem.walkers.len();
        self.patience = (self.patience + self.patience / 4).max(4 * ticks + 200).min(self.most_configurations);
        (self.configurations, self.stack) = (vec![Configuration { parent: 0, tick: 0, tries: 0 }], vec![0]);
        (self.tries, self.nearest, self.stalled, self.follows_guide) = (0, Cost::MAX, 0, true);
        self.seen.clear();
    }

    /// Goes on for about so much work.
    pub fn run(&mut self, work: u64, guide: Option<Guide>) -> Option<Vec<Path>> {
        let (problem, count, end) = (self.problem, self.problem.walkers.len(), self.work() + work);
        let (mut fixed, mut next) = (Vec::new(), Vec::new());
        let mean_price = problem.graphs.iter().map(|graph| graph.backward.mean).max().unwrap_or(0).max(1);
        while self.work() < end {
            let Some(&top) = self.stack.last().filter(|_| self.tries < self.patience) else {
                self.pibt.work += count as u64;
                self.restart();
                continue;
            };
            let (Configuration { tick, tries, .. }, range) =
                (self.configurations[top as usize], top as usize * count..);
            let (from, order) = (&self.nodes[range.clone()][..count], &self.orders[range][..count]);
            let has_arrived = |walker: usize, node: Node, tick| match self.homes[walker] {
                Node::MAX => node & ENDED != 0 || problem.may_end(walker, node, tick),
                home => node == home,
            };
            if from.iter().enumerate().all(|(walker, &node)| has_arrived(walker, node, tick)) {
                return self.paths(top);
            }
            let (guide, mut left) = (guide.filter(|_| self.follows_guide), 0);
            for (walker, &node) in from.iter().enumerate() {
                let table = guide.map_or(&problem.goal(walker).distances, |guide| &guide.tables[walker]);
                left += if node == self.homes[walker] { 0 } else { table.at(node & !ENDED) };
            }
            (self.stalled, self.nearest) =
                if left < self.nearest { (0, left) } else { (self.stalled + 1, self.nearest) };
            self.follows_guide &= self.stalled != LONGEST_STALL || problem.has_free_moves();
            // Where walkers push each other to and fro, ever more is left to chance.
            let blur = self.stalled.min(LONGEST_STALL)
                * guide.map_or(mean_price, |guide| (mean_price as f32 * guide.factor) as Cost)
                / 10;
            let moment = Moment { problem, guide, homes: &self.homes, blur, tick };
            self.tries += 1;
            if tick >= Problem::HORIZON || !fix_moves(&moment, from, order, tries, &mut fixed) {
                self.stack.pop();
                continue;
            }
            self.configurations[top as usize].tries += 1;
            next.clear();
            if !self.pibt.step(&moment, from, order, &fixed, &mut next) || !self.pibt.stuck.is_empty() {
                continue;
            }
            let new = self.configurations.len() as u32;
            let found = *self.seen.entry(FxBuildHasher.hash_one((&next, problem.folded(tick + 1, 0)))).or_insert(new);
            self.stack.push(found);
            if found == new {
                self.configurations.push(Configuration { parent: top, tick: tick + 1, tries: 0 });
                // Those that have been on their way for longest go first.
                let mut arrived = Vec::new();
                for index in top as usize * count..(top as usize + 1) * count {
                    let walker = self.orders[index];
                    let is_there = has_arrived(walker.into(), next[usize::from(walker)], tick + 1);
                    if is_there { &mut arrived } else { &mut self.orders }.push(walker);
                }
                self.orders.extend(arrived);
                self.nodes.extend(&next);
            }
        }
        None
    }

    fn paths(&self, last: u32) -> Option<Vec<Path>> {
        let (problem, count) = (self.problem, self.problem.walkers.len());
        let back = |&it: &u32| (it > 0).then(|| self.configurations[it as usize].parent);
        let mut rows =
            Vec::from_iter(std::iter::successors(Some(last), back).map(|it| &self.nodes[it as usize * count..]));
        rows.reverse();
        let path = |walker: usize| {
            problem.trimmed(walker, rows.iter().map(|row| row[walker]).take_while(|node| node & ENDED == 0).collect())
        };
        (0..count).map(path).collect()
    }
}

/// The `nth` way to fix the moves of the first walkers: none, then each option of the first, then each pair of options of the
/// first two, and so on. False if there are not so many.
fn fix_moves(moment: &Moment, from: &[Node], order: &[Number], mut nth: u64, fixed: &mut Vec<Node>) -> bool {
    let (mut ways, mut lists) = (1, Vec::new());
    while nth >= ways {
        let Some(&walker) = order.get(lists.len()).filter(|_| ways > 0) else { return false };
        let mut options = Vec::new();
        moment.options(walker.into(), from[usize::from(walker)], |to, _| options.push(to));
        (nth, ways) = (nth - ways, ways * options.len() as u64);
        lists.push(options);
    }
    fixed.clear();
    for options in lists {
        fixed.push(options[(nth % options.len() as u64) as usize]);
        nth /= options.len() as u64;
    }
    true
}
