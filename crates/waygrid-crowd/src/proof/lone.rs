//! A* in space and time for one walker under constraints.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::constraint::{Constraint, Constraints};
use super::context::{Context, TooLarge};
use super::occupancy::Occupancy;
use crate::graph::{Cost, Node, Tick, UNREACHABLE};
use crate::problem::{Path, Problem};

const NONE: u32 = u32::MAX;
const INDEX_BITS: u32 = 28;
const DISTANCE_BITS: u32 = 24;
/// The steps that a search goes back to avoid a collision.
const PATIENCE: u64 = 24;
/// For a label, its entries in the table and the heap, and their room to grow.
const LABEL_BYTES: usize = 160;

#[derive(Clone, Copy)]
struct Label {
    node: Node,
    tick: Tick,
    cost: Cost,
    collisions: u32,
    parent: u32,
    /// The label before it in the same state.
    rival: u32,
    is_end: bool,
    is_beaten: bool,
}

/// What a search is asked for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub walker: usize,
    pub constraints: &'a [Constraint],
    /// Paths up to this cost count as equally cheap.
    pub enough: Cost,
    /// Dearer paths are of no use.
    pub most: Cost,
    /// To be avoided where that costs nothing.
    pub avoid: Option<&'a Occupancy<'a>>,
}

pub struct Found {
    pub path: Option<Path>,
    /// The path's cost. With no path, a cost above `most` that none is below, which may be [`UNREACHABLE`].
    pub cost: Cost,
}

pub struct LoneSearch<'a> {
    pub context: &'a Context<'a>,
    limit: usize,
    labels: Vec<Label>,
    states: FxHashMap<u64, u32>,
    open: BinaryHeap<Reverse<u128>>,
    /// For each constraint, a lower bound on the paths that it cut off.
    cuts: Vec<Cost>,
}

impl<'a> LoneSearch<'a> {
    pub fn new(context: &'a Context<'a>, memory: usize) -> Self {
        let limit = (memory / LABEL_BYTES).min(1 << (INDEX_BITS - 1));
        Self { context, limit, labels: Vec::new(), states: FxHashMap::default(), open: BinaryHeap::new(), cuts: vec![] }
    }

    /// Whether the last search needed a constraint to show that no path is below a cost.
    pub fn needed(&self, constraint: usize, cost: Cost) -> bool {
        self.cuts[constraint] < cost
    }

    /// The labels that the last search made.
    pub fn size(&self) -> usize {
        self.labels.len()
    }

    /// A walker's cheapest path with no constraints.
    pub async fn alone(&mut self, walker: usize, avoid: Option<&Occupancy<'_>>) -> Result<Found, TooLarge> {
        self.find(Request { walker, constraints: &[], enough: 0, most: UNREACHABLE - 1, avoid }).await
    }

    pub async fn find(&mut self, request: Request<'_>) -> Result<Found, TooLarge> {
        let (context, trip) = (self.context, &self.context.trips[request.walker]);
        let constraints = Constraints::new(context, trip, request.constraints);
        if self.states.capacity() > 4096.max(32 * self.states.len()) {
            self.states = FxHashMap::default();
        }
        self.states.clear();
        self.labels.clear();
        self.open.clear();
        self.cuts.clear();
        self.cuts.resize(request.constraints.len(), UNREACHABLE);
        let (node, parent, rival) = (trip.start, NONE, NONE);
        self.labels.push(Label {
            node,
            tick: 0,
            cost: 0,
            collisions: 0,
            parent,
            rival,
            is_end: false,
            is_beaten: false,
        });
        let shift = (Cost::BITS + 2 - trip.distance().leading_zeros()).saturating_sub(DISTANCE_BITS);
        let mut run = Run {
            request,
            settled: constraints.settled.max(request.avoid.map_or(0, |it| it.last_tick)),
            constraints,
            shift,
            // The newest label goes first, but where steps are free that would wander.
            flip: if trip.least_price == 0 { 0 } else { (1 << INDEX_BITS) - 1 },
            weight: PATIENCE * (trip.greatest_price >> shift).clamp(1, 1 << 16),
            beyond: UNREACHABLE,
            next: Some(0),
            edges: 0,
        };
        loop {
            let before = self.labels.len();
            let found = self.advance(&mut run)?;
            let work = (self.labels.len() - before) * (3 + trip.graph.body_size()) + std::mem::take(&mut run.edges);
            context.spend(2 + work / 4).await;
            if let Some(found) = found {
                return Ok(found);
            }
        }
    }

    /// Expands a few labels.
    fn advance(&mut self, run: &mut Run) -> Result<Option<Found>, TooLarge> {
        for _ in 0..256 {
            let popped = || self.open.pop().map(|Reverse(key)| (key as u32 ^ run.flip) % (1 << INDEX_BITS));
            let index = run.next.take().or_else(popped);
            let Some((index, label)) = index.map(|it| (it, self.labels[it as usize])).filter(|it| !it.1.is_end) else {
                let cost = index.map_or(run.beyond, |it| self.labels[it as usize].cost);
                return Ok(Some(Found { path: index.map(|end| self.path(end)), cost }));
            };
            if label.tick >= Problem::HORIZON || self.labels.len() > self.limit {
                return Err(TooLarge);
            }
            if !label.is_beaten {
                self.expand(run, index, label);
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn expand(&mut self, run: &mut Run, parent: u32, label: Label) {
        let Request { walker, enough, most, avoid, .. } = run.request;
        let (context, trip, constraints) = (self.context, &self.context.trips[walker], &run.constraints);
        let (graph, tick) = (trip.graph, label.tick + 1);
        run.edges += graph.successors(label.node).len();
        let key = |estimate: Cost, collisions: u32, distance: Cost, index: usize| {
            let distance = (distance >> run.shift).min((1 << DISTANCE_BITS) - 1);
            let order = (u64::from(collisions.min(4095)) * run.weight + distance) << INDEX_BITS;
            u128::from(estimate.max(enough)) << 64 | u128::from(order | u64::from(index as u32 ^ run.flip))
        };
        if context.problem.may_end(walker, label.node, label.tick) {
            if let Some(index) = constraints.against_end(graph.body(label.node), label.tick) {
                self.cuts[index] = self.cuts[index].min(label.cost);
            } else {
                let later = avoid.map_or(0, |it| it.count_after_end(graph, label.node, label.tick));
                self.labels.push(Label { is_end: true, ..label });
                let end = key(label.cost, label.collisions + later, 0, self.labels.len() - 1);
                if later == 0 {
                    run.next = Some(self.labels.len() as u32 - 1);
                    return;
                }
                self.open.push(Reverse(end));
            }
        }
        let (fare, from) = (trip.fare(tick, constraints.earliest_end), graph.place(label.node));
        let folded = u64::from(context.fold(tick, run.settled)) << 32;
        // The best successor often comes next, and then need not pass through the heap.
        let mut best = u128::MAX;
        'edges: for edge in graph.edges(label.node) {
            let Some(distance) = context.distance_in_time(trip, edge.to, tick) else { continue };
            let cost = label.cost + edge.price;
            let estimate = cost + trip.rest(distance, fare);
            if let Some(index) = constraints.delayer.filter(|_| estimate > cost + distance) {
                self.cuts[index] = self.cuts[index].min(cost + distance);
            }
            if estimate > most {
                run.beyond = run.beyond.min(estimate);
                continue;
            }
            if !context.problem.allows(edge, label.tick) {
                continue;
            }
            if let Some(index) = constraints.against_step(from, graph.body(edge.to), tick) {
                self.cuts[index] = self.cuts[index].min(estimate);
                continue;
            }
            let head = self.states.entry(folded | u64::from(edge.to)).or_insert(NONE);
            let count =
                || label.collisions + avoid.map_or(0, |it| it.count_on_step(graph, [label.node, edge.to], tick));
            let mut link = *head;
            while let Some(rival) = self.labels.get_mut(link as usize) {
                if context.dominates((rival.cost, rival.tick), (cost, tick))
                    && (rival.cost < cost || rival.collisions <= label.collisions || rival.collisions <= count())
                {
                    continue 'edges;
                }
                rival.is_beaten |= context.dominates((cost, tick), (rival.cost, rival.tick));
                link = rival.rival;
            }
            let (collisions, index) = (count(), self.labels.len());
            let rival = std::mem::replace(head, index as u32);
            self.labels.push(Label { node: edge.to, tick, cost, collisions, parent, rival, ..label });
            let key = key(estimate, collisions, distance, index);
            if best != u128::MAX {
                self.open.push(Reverse(best.max(key)));
            }
            best = best.min(key);
        }
        if best != u128::MAX {
            if let Some(mut top) = self.open.peek_mut().filter(|top| top.0 < best) {
                std::mem::swap(&mut top.0, &mut best);
            }
            run.next = Some((best as u32 ^ run.flip) % (1 << INDEX_BITS));
        }
    }

    fn path(&self, end: u32) -> Path {
        let mut path = vec![0; self.labels[end as usize].tick as usize + 1];
        let mut link = end;
        while let Some(label) = self.labels.get(link as usize) {
            (path[label.tick as usize], link) = (label.node, label.parent);
        }
        path
    }
}

/// The state of one search.
struct Run<'a> {
    request: Request<'a>,
    constraints: Constraints<'a>,
    settled: Tick,
    /// Fits a distance into its bits of a key.
    shift: u32,
    flip: u32,
    /// The distance that a collision counts as.
    weight: u64,
    /// The least estimate above `most`.
    beyond: Cost,
    /// The label to expand next, if it is not in the heap.
    next: Option<u32>,
    /// Those read since work was last counted.
    edges: usize,
}
