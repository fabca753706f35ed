//! All of a walker's paths up to a cost, tick by tick: a multi-valued decision diagram.

use super::constraint::{Constraint, Constraints};
use super::context::{Context, ENDED, TooLarge};
use crate::graph::{Cost, Node, Tick, UNREACHABLE};

/// With unequal prices it may hold some dearer paths too, which only weakens what is proved with it.
#[derive(Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    /// Where each tick's vertices begin, and then their number. In the last tick all have ended.
    layers: Vec<u32>,
    /// Where each vertex's arcs begin. An arc is a position in the next layer.
    firsts: Vec<u32>,
    arcs: Vec<u32>,
    /// No path that it lacks costs less.
    pub beyond: Cost,
    /// For each constraint, whether it cut off a path.
    pub needed: Vec<bool>,
}

impl Diagram {
    pub fn ticks(&self) -> usize {
        self.layers.len() - 1
    }

    /// The vertices at a tick. The last layer lasts for ever.
    #[inline]
    pub fn layer(&self, tick: usize) -> std::ops::Range<usize> {
        let tick = tick.min(self.ticks() - 1);
        self.layers[tick] as usize..self.layers[tick + 1] as usize
    }

    #[inline]
    pub fn arcs(&self, vertex: usize) -> &[u32] {
        &self.arcs[self.firsts[vertex] as usize..self.firsts[vertex + 1] as usize]
    }
}

/// Room in which to build diagrams.
#[derive(Default)]
pub struct DiagramBuilder {
    /// With dead ends.
    draft: Diagram,
    costs: Vec<Cost>,
    /// For each node, and then for it as an end, its last vertex. Stale entries are told by the vertex.
    vertices: Vec<u32>,
    positions: Vec<u32>,
}

impl DiagramBuilder {
    pub fn build(
        &mut self,
        context: &Context,
        (walker, list, most): (usize, &[Constraint], Cost),
        limit: usize,
        diagram: &mut Diagram,
    ) -> Result<(), TooLarge> {
        let (problem, trip) = (context.problem, &context.trips[walker]);
        let (graph, constraints) = (trip.graph, Constraints::new(context, trip, list));
        if self.vertices.len() < 2 * graph.nodes() {
            self.vertices = vec![0; 2 * graph.nodes()];
        }
        let Self { draft: Diagram { nodes, layers, firsts, arcs, .. }, costs, vertices, .. } = self;
        [&mut *nodes, layers, firsts, arcs].into_iter().for_each(Vec::clear);
        costs.clear();
        nodes.push(trip.start);
        costs.push(0);
        diagram.beyond = UNREACHABLE;
        diagram.needed.clear();
        diagram.needed.resize(list.len(), false);
        let (mut first, mut edges) = (0, 0);
        for tick in 0 as Tick.. {
            let end = nodes.len();
            layers.push(first as u32);
            context.charge(1 + end - first + std::mem::take(&mut edges) * graph.body_size() / 16);
            if nodes[first..].iter().all(|node| node & ENDED != 0) {
                break;
            }
            if end > limit || arcs.len() > 8 * limit {
                return Err(TooLarge);
            }
            let fare = trip.fare(tick + 1, constraints.earliest_end);
            for vertex in first..end {
                let (node, paid) = (nodes[vertex], costs[vertex]);
                firsts.push(arcs.len() as u32);
                let mut reach = |to: Node, cost: Cost| {
                    let slot = &mut vertices[to.rotate_left(1) as usize];
                    if (*slot as usize) < end || nodes.get(*slot as usize) != Some(&to) {
                        *slot = nodes.len() as u32;
                        nodes.push(to);
                        costs.push(cost);
                    }
                    costs[*slot as usize] = costs[*slot as usize].min(cost);
                    arcs.push(*slot - end as u32);
                };
                if node & ENDED != 0 {
                    reach(node, paid);
                    continue;
                }
                if problem.may_end(walker, node, tick) {
                    match constraints.against_end(graph.body(node), tick) {
                        Some(index) => diagram.needed[index] = true,
                        None => reach(node | ENDED, paid),
                    }
                }
                edges += graph.successors(node).len();
                for edge in graph.edges(node) {
                    let Some(distance) = context.distance_in_time(trip, edge.to, tick + 1) else { continue };
                    let (cost, rest) = (paid + edge.price, trip.rest(distance, fare));
                    if cost + rest > most {
                        diagram.beyond = diagram.beyond.min(cost + rest);
                        if let Some(index) = constraints.delayer.filter(|_| rest > distance) {
                            diagram.needed[index] = true;
                        }
                    } else if problem.allows(edge, tick) {
                        match constraints.against_step(graph.place(node), graph.body(edge.to), tick + 1) {
                            Some(index) => diagram.needed[index] = true,
                            None => reach(edge.to, cost),
                        }
                    }
                }
            }
            first = end;
        }
        for position in 0..nodes.len() - first {
            firsts.push(arcs.len() as u32);
            arcs.push(position as u32);
        }
        firsts.push(arcs.len() as u32);
        layers.push(nodes.len() as u32);
        self.prune(diagram);
        Ok(())
    }

    /// Copies the draft without its dead ends.
    fn prune(&mut self, diagram: &mut Diagram) {
        const DEAD: u32 = u32::MAX;
        let Self { draft, positions, .. } = self;
        positions.clear();
        positions.resize(draft.nodes.len(), 0);
        for tick in (0..draft.ticks()).rev() {
            let (next, mut count) = (draft.layer(tick + 1).start, 0);
            for vertex in draft.layer(tick) {
                let lives = draft.arcs(vertex).iter().any(|&arc| positions[next + arc as usize] != DEAD);
                positions[vertex] = if lives { count } else { DEAD };
                count += u32::from(lives);
            }
        }
        let Diagram { nodes, layers, firsts, arcs, .. } = diagram;
        [&mut *nodes, layers, firsts, arcs].into_iter().for_each(Vec::clear);
        for tick in 0..draft.ticks() {
            layers.push(nodes.len() as u32);
            let next = draft.layer(tick + 1).start;
            for vertex in draft.layer(tick).filter(|&vertex| positions[vertex] != DEAD) {
                nodes.push(draft.nodes[vertex]);
                firsts.push(arcs.len() as u32);
                arcs.extend(
                    draft.arcs(vertex).iter().map(|&arc| positions[next + arc as usize]).filter(|&it| it != DEAD),
                );
            }
        }
        firsts.push(arcs.len() as u32);
        layers.push(nodes.len() as u32);
    }
}
