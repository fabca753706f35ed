//! A* over the joint states of a few walkers, moving one at a time (Standley's operator decomposition).
//!
//! Ticks are folded once the dangers repeat, so the states are finite and the search is complete.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::context::{Context, ENDED, TooLarge};
use super::occupancy::Occupancy;
use crate::graph::{Cost, Node, Tick};
use crate::problem::{Path, Problem};

const NONE: u32 = u32::MAX;
/// The table of states is in parts, so that growing one does not overrun a slice.
const SHARDS: usize = 64;

#[derive(Clone, Copy)]
struct Label {
    cost: Cost,
    tick: Tick,
    collisions: u32,
    /// The last label before it in which all walkers were at one tick.
    base: u32,
    /// The label before it with the same hash.
    rival: u32,
    /// The walkers before this one are already at the next tick.
    turn: u32,
    is_beaten: bool,
}

struct JointSearch<'a> {
    context: &'a Context<'a>,
    walkers: &'a [usize],
    occupancy: Option<&'a Occupancy<'a>>,
    labels: Vec<Label>,
    /// For each label, each walker's node.
    nodes: Vec<Node>,
    states: [FxHashMap<u64, u32>; SHARDS],
    open: BinaryHeap<Reverse<(Cost, u32, Cost, u32)>>,
}

/// The bytes that a search holds for each label, with room to grow.
pub fn label_bytes(walkers: usize) -> usize {
    2 * (size_of::<Label>() + 40 + walkers * size_of::<Node>())
}

/// The cheapest plan for some walkers with the others gone, if there is one.
///
/// `others` is the other walkers, whom ties are broken to avoid, and a bound on their cost, to which the search adds its own.
pub async fn solve(
    context: &Context<'_>,
    walkers: &[usize],
    others: Option<(&Occupancy<'_>, Cost)>,
    limit: usize,
) -> Result<Option<(Cost, Vec<Path>)>, TooLarge> {
    let occupancy = others.map(|it| it.0);
    let (states, open) = (std::array::from_fn(|_| FxHashMap::default()), BinaryHeap::new());
    let mut search = JointSearch { context, walkers, occupancy, labels: Vec::new(), nodes: Vec::new(), states, open };
    let mut nodes = Vec::from_iter(walkers.iter().map(|&it| context.trips[it].start));
    search.add(Label { cost: 0, tick: 0, collisions: 0, base: NONE, rival: NONE, turn: 0, is_beaten: false }, &nodes);
    while let Some(Reverse((estimate, .., index))) = search.open.pop() {
        others.inspect(|(_, bound)| context.raise_bound(bound + estimate));
        let (label, before) = (search.labels[index as usize], search.labels.len());
        nodes.copy_from_slice(search.nodes_of(index));
        if nodes.iter().all(|node| node & ENDED != 0) {
            return Ok(Some((label.cost, search.paths(index))));
        }
        if label.tick >= Problem::HORIZON || before > limit.min(1 << 30) {
            return Err(TooLarge);
        }
        if !label.is_beaten {
            search.expand(index, &mut nodes);
        }
        let cache_misses = (before >> 16).min(4);
        context.spend(3 + cache_misses + (search.labels.len() - before) * (2 + walkers.len() / 8)).await;
    }
    Ok(None)
}

impl JointSearch<'_> {
    fn nodes_of(&self, label: u32) -> &[Node] {
        &self.nodes[label as usize * self.walkers.len()..][..self.walkers.len()]
    }

    fn expand(&mut self, index: u32, nodes: &mut [Node]) {
        let (problem, label) = (self.context.problem, self.labels[index as usize]);
        let base = if label.turn == 0 { index } else { label.base };
        let Some(turn) = (label.turn as usize..nodes.len()).find(|&it| nodes[it] & ENDED == 0) else { return };
        let (walker, from) = (self.walkers[turn], nodes[turn]);
        let is_last = nodes[turn + 1..].iter().all(|node| node & ENDED != 0);
        let (tick, next_turn) = if is_last { (label.tick + 1, 0) } else { (label.tick, turn as u32 + 1) };
        let next = Label { tick, base, turn: next_turn, ..label };
        let graph = problem.graph(walker);
        self.context.charge(graph.successors(from).len() * graph.body_size() * nodes.len() / 16);
        if problem.may_end(walker, from, label.tick) && (problem.leave || self.is_clear(base, nodes, turn, [from; 2])) {
            // Where a walker left makes no difference.
            nodes[turn] = if problem.leave { ENDED } else { from | ENDED };
            let later = self.occupancy.map_or(0, |it| it.count_after_end(graph, from, label.tick));
            self.add(Label { collisions: label.collisions + later, ..next }, nodes);
        }
        for edge in graph.edges(from) {
            if problem.allows(edge, label.tick) && self.is_clear(base, nodes, turn, [from, edge.to]) {
                nodes[turn] = edge.to;
                let met = self.occupancy.map_or(0, |it| it.count_on_step(graph, [from, edge.to], label.tick + 1));
                self.add(Label { cost: label.cost + edge.price, collisions: label.collisions + met, ..next }, nodes);
            }
        }
    }

    /// Whether a step misses the walkers that have moved or are parked.
    fn is_clear(&self, base: u32, nodes: &[Node], turn: usize, step: [Node; 2]) -> bool {
        let (context, before) = (self.context, self.nodes_of(base));
        let graph = |member: usize| context.trips[self.walkers[member]].graph;
        (0..nodes.len()).all(|other| {
            let counts = if nodes[other] & ENDED == 0 { other < turn } else { other != turn && !context.problem.leave };
            let others = [before[other] & !ENDED, nodes[other] & !ENDED];
            !counts || !context.collide((graph(turn), step), (graph(other), others))
        })
    }

    fn add(&mut self, mut label: Label, nodes: &[Node]) {
        let (context, index) = (self.context, self.labels.len() as u32);
        let mut rest = 0;
        for (member, &node) in nodes.iter().enumerate().filter(|&(_, node)| node & ENDED == 0) {
            let (trip, tick) =
                (&context.trips[self.walkers[member]], label.tick + Tick::from(member < label.turn as usize));
            let Some(distance) = context.distance_in_time(trip, node, tick) else { return };
            rest += trip.rest(distance, trip.fare(tick, trip.opens));
        }
        if label.turn == 0 {
            let fold = |tick| context.fold(tick, context.problem.settled);
            let hash = FxBuildHasher.hash_one((nodes, fold(label.tick)));
            let head = self.states[(hash >> 32) as usize % SHARDS].entry(hash).or_insert(NONE);
            let mut link = *head as usize;
            while let Some(rival) = self.labels.get_mut(link) {
                if fold(rival.tick) == fold(label.tick) && self.nodes[link * nodes.len()..][..nodes.len()] == *nodes {
                    let (old, new) = ((rival.cost, rival.tick), (label.cost, label.tick));
                    if context.dominates(old, new) && (old.0 < new.0 || rival.collisions <= label.collisions) {
                        return;
                    }
                    rival.is_beaten |= context.dominates(new, old);
                }
                link = rival.rival as usize;
            }
            label.rival = std::mem::replace(head, index);
        }
        self.labels.push(label);
        self.nodes.extend_from_slice(nodes);
        self.open.push(Reverse((label.cost + rest, label.collisions, rest, index)));
    }

    fn paths(&self, last: u32) -> Vec<Path> {
        let mut paths = vec![Path::new(); self.walkers.len()];
        let mut link = last;
        while link != NONE {
            let nodes = paths.iter_mut().zip(self.nodes_of(link));
            nodes.filter(|&(_, node)| node & ENDED == 0).for_each(|(path, &node)| path.push(node));
            link = self.labels[link as usize].base;
        }
        paths.iter_mut().for_each(|path| path.reverse());
        paths
    }
}
