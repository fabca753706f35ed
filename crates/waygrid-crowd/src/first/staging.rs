//! A first plan where goals lie in one-way lanes.
//!
//! A walker that is pushed off such a goal must go round, and pushes others off theirs, so that LaCAM never ends. Emptying
//! the lanes is easy, though, and filling them is the same in reverse. So each walker first goes to a roomy place, and
//! then takes backward a path by which it could have left its goal for there.

use super::lacam::Lacam;
use crate::graph::{Edge, Graph, GraphBuilder, Node, Tick, UNGUARDED, UNREACHABLE};
use crate::problem::{Goal, NoDangers, Path, Problem, Walker};
use crate::random::Random;
use crate::survey::goals_in_batches;

/// With fewer goals in lanes, walkers soon stop pushing each other.
const FEW_IN_LANES: usize = 8;

/// To the roomy places: from the starts, and from the goals against the edges.
pub(crate) struct Legs<'a>([Problem<'a>; 2]);

pub(crate) struct Staging<'a> {
    problem: &'a Problem<'a>,
    searches: [Lacam<'a>; 2],
    forward: Option<Vec<Path>>,
}

/// How many places a walker can step to from a node and come straight back from.
fn sidesteps(graph: &Graph, node: Node) -> usize {
    let leads_back = |&&next: &&Node| graph.successors(next).iter().any(|&it| graph.place(it) == graph.place(node));
    graph.successors(node).iter().filter(|&&next| graph.place(next) != graph.place(node)).filter(leads_back).count()
}

fn is_roomy(graph: &Graph, node: Node) -> bool {
    sidesteps(graph, node) >= 3 && graph.can_idle(node)
}

/// The node on which a walker would end if it were alone.
fn natural_end(problem: &Problem, walker: usize) -> Option<Node> {
    let (graph, goal) = (problem.graph(walker), problem.goal(walker));
    let onward = |&node: &Node| {
        graph.edges(node).filter(|it| it.to != node).min_by_key(|it| it.price + goal.distances.at(it.to))
    };
    let mut route = std::iter::successors(Some(problem.walkers[walker].start), |node| onward(node).map(|edge| edge.to));
    if let [(only, _)] = goal.ends[..] {
        Some(only)
    } else {
        route.by_ref().take(graph.nodes()).find(|&it| goal.opens(it).is_some())
    }
}

/// The edges that are always open, turned round.
fn reversed(graph: &Graph) -> Graph {
    let mut builder = GraphBuilder::new(graph.body_size());
    for node in 0..graph.nodes() as Node {
        builder.node(graph.body(node).iter().copied());
        for &from in graph.predecessors(node).iter().chain([&node]) {
            if graph.edges(from).any(|edge| edge.to == node && edge.guard == UNGUARDED) {
                builder.edge(Edge { to: from, price: 1, guard: UNGUARDED });
            }
        }
    }
    builder.finish()
}

impl<'a> Legs<'a> {
    /// `None` if they are not needed, or there is too little room.
    pub fn of(problem: &Problem<'a>, threads: usize) -> Option<Self> {
        let walkers = 0..problem.walkers.len();
        let is_in_lane =
            |&it: &usize| problem.goal(it).ends.first().is_some_and(|end| sidesteps(problem.graph(it), end.0) == 0);
        if problem.leave || walkers.clone().filter(is_in_lane).count() <= FEW_IN_LANES {
            return None;
        }
        let ends: Vec<Node> = walkers.map(|walker| natural_end(problem, walker)).collect::<Option<_>>()?;
        let stops = stops(problem, &ends)?;
        let leg = |graphs: Vec<Graph>, starts: &dyn Fn(usize) -> Node| {
            let mut order = Vec::from_iter(0..stops.len());
            order.sort_by_key(|&walker| problem.walkers[walker].graph);
            let mut walkers = problem.walkers.clone();
            for (goal, &walker) in order.iter().enumerate() {
                walkers[walker] = Walker { start: starts(walker), goal, ..walkers[walker] };
            }
            let targets = order.iter().map(|&walker| (walkers[walker].graph, vec![(stops[walker], 0)])).collect();
            let goals: Vec<Goal> = goals_in_batches(problem.lattice, &graphs, targets, threads).flatten().collect();
            let leg = Problem { graphs, goals, walkers, deadline: Tick::MAX, ..*problem };
            (0..stops.len()).all(|walker| leg.distance(walker) < UNREACHABLE).then_some(leg)
        };
        let backward = leg(problem.graphs.iter().map(reversed).collect(), &|walker| ends[walker])?;
        let forward = leg(problem.graphs.clone(), &|walker| problem.walkers[walker].start)?;
        Some(Self([forward, Problem { dangers: &NoDangers, settled: 0, period: 1, ..backward }]))
    }
}

/// A roomy node for each walker: its end if that is one, and otherwise one that is fairly near. No two overlap.
fn stops(problem: &Problem, ends: &[Node]) -> Option<Vec<Node>> {
    let (mut is_taken, mut random) = (vec![false; problem.lattice.places()], Random(0));
    for (walker, &end) in ends.iter().enumerate() {
        for &place in problem.graph(walker).body(end) {
            (!std::mem::replace(&mut is_taken[place as usize], true)).then_some(())?;
        }
    }
    let roomy = |graph: &Graph| Vec::from_iter((0..graph.nodes() as Node).filter(|&node| is_roomy(graph, node)));
    let roomy = Vec::from_iter(problem.graphs.iter().map(roomy));
    let stop = |(walker, &end): (usize, &Node)| {
        let (graph, distances, roomy) =
            (problem.graph(walker), &problem.goal(walker).distances, &roomy[problem.walkers[walker].graph]);
        if is_roomy(graph, end) {
            return Some(end);
        }
        let picks = (0..100).filter_map(|_| roomy.get(random.below(roomy.len())).copied());
        let is_free = |&node: &Node| graph.body(node).iter().all(|&place| !is_taken[place as usize]);
        let stop = picks
            .filter(|node| is_free(node) && distances.at(*node) < UNREACHABLE)
            .take(2)
            .min_by_key(|&it| distances.at(it))?;
        graph.body(stop).iter().for_each(|&place| is_taken[place as usize] = true);
        Some(stop)
    };
    ends.iter().enumerate().map(stop).collect()
}

impl<'a> Staging<'a> {
    pub fn new(problem: &'a Problem<'a>, legs: &'a Legs<'a>, memory: usize) -> Self {
        Self { problem, searches: legs.0.each_ref().map(|leg| Lacam::new(leg, memory / 2)), forward: None }
    }

    pub fn work(&self) -> u64 {
        self.searches.iter().map(Lacam::work).sum()
    }

    /// Goes on for about so much work.
    pub fn run(&mut self, work: u64) -> Option<Vec<Path>> {
        if self.forward.is_none() {
            self.forward = self.searches[0].run(work, None);
            return None;
        }
        let (backward, forward) = (self.searches[1].run(work, None)?, self.forward.take()?);
        self.searches.iter_mut().for_each(Lacam::forget);
        let [first, second] = [&forward, &backward].map(|paths| paths.iter().map(Vec::len).max().unwrap_or(0));
        let joined = |(walker, (mut path, back)): (usize, (Path, Path))| {
            path.resize(first + second - back.len(), back[back.len() - 1]);
            path.extend(back.iter().rev().skip(1));
            self.problem.trimmed(walker, path)
        };
        forward.into_iter().zip(backward).enumerate().map(joined).collect()
    }
}
