//! Tables that steer walkers out of each other's way (after Chen et al., 2024).
//!
//! Each walker's route is counted on the ways that it takes, and a way costs more for the routes that go against it or
//! through its end. Later walkers then keep to the same side, and one-way lanes form by themselves.

use rustc_hash::FxHashMap;

use crate::distances::Distances;
use crate::graph::{Cost, Graph, Node, Place, UNREACHABLE};
use crate::problem::Lattice;
use crate::sweeps::{PRICE_LIMIT, Sweeps};

/// The price of the cheapest step in an empty lane.
const STEP: f32 = 8.0;

/// No plain price and no toll is greater, so that their sum suits the sweeps.
const DEAREST: f32 = (PRICE_LIMIT / 2 - 1) as f32;

/// What pushing another walker adds to the rank of a move. Tolls leave few ties, so it also decides between near ones.
pub(crate) const COURTESY: Cost = 3;

/// In steps, what it costs to meet a walker head on, and to push one off its goal.
struct Tolls {
    oncoming: f32,
    resting: f32,
}

// These are near the best of some thirty settings that were tried on a warehouse and a game map.
const NARROW: Tolls = Tolls { oncoming: 10.0, resting: 8.0 };
const WIDE: Tolls = Tolls { oncoming: 2.0, resting: 1.0 };
/// The same for meeting one that goes any way.
const CROWDING: f32 = 0.7;

/// Prices are set anew once one in so many routes has changed.
const STALE_SHARE: u32 = 16;

/// The ways of a route.
pub type Trail = Vec<u32>;

/// From one place to another. The opposite way's number differs in its last bit.
#[derive(Clone, Copy, Debug)]
struct Way {
    to: Place,
    /// Whether it ends in a corridor.
    is_narrow: bool,
    routes: u32,
}

/// One graph.
#[derive(Clone, Debug)]
struct Layer {
    sweeps: Sweeps,
    /// For each edge of each quad, its way and its price with nobody about.
    ways: Vec<[u32; 4]>,
    plain: Vec<[u16; 4]>,
    /// Where each node's quads begin, and then their number.
    first_quads: Vec<u32>,
    /// The number of changes when its prices were set.
    priced_at: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    layers: Vec<Layer>,
    ways: Vec<Way>,
    /// By place, the routes that enter it.
    visits: Vec<u32>,
    /// By place, for how long a walker rests there while others are still on their way, in mean routes.
    pub rests: Vec<f32>,
    routes: u32,
    steps: u64,
    /// How often a route has been counted or taken out.
    changes: u64,
    /// What the prices of the graphs are multiplied by.
    pub factor: f32,
}

impl Lanes {
    pub fn new(lattice: Lattice, graphs: &[Graph]) -> Self {
        let sample = graphs.iter().flat_map(|it| it.backward.prices.iter().step_by(7).chain([&it.backward.least]));
        let mut prices = Vec::from_iter(sample.copied().filter(|&price| price > 0));
        prices.sort_unstable();
        // A few steps that are nearly free must not make all others the dearest.
        let factor = STEP / prices.first().map_or(1, |&least| least.max(prices[prices.len() / 2] / 4)) as f32;
        let (mut numbers, mut ways) = (FxHashMap::default(), Vec::new());
        let mut layers = Vec::new();
        for graph in graphs {
            let price = |price: Cost| (price as f32 * factor).ceil().clamp(1.0, DEAREST) as u16;
            let sweeps = Sweeps::new(graph, lattice.width, price);
            let mut way = |from: Node, to: Node| {
                let [from, to] = [from, to].map(|node| graph.place(node));
                let ends = [from.max(to), from.min(to)];
                let first = *numbers.entry(ends).or_insert_with(|| {
                    ways.extend(ends.map(|to| Way { to, is_narrow: false, routes: 0 }));
                    ways.len() as u32 - 2
                });
                first + u32::from(to < from)
            };
            let quads = sweeps.quads();
            let mut first_quads = vec![0; graph.nodes() + 1];
            quads.iter().for_each(|quad| first_quads[quad.from as usize + 1] += 1);
            (0..graph.nodes()).for_each(|node| first_quads[node + 1] += first_quads[node]);
            let (ways, plain) = quads.iter().map(|quad| (quad.to.map(|to| way(quad.from, to)), quad.prices)).unzip();
            layers.push(Layer { sweeps, ways, plain, first_quads, priced_at: 0 });
        }
        let mut sides = vec![0; lattice.places()];
        ways.chunks(2).filter(|pair| pair[0].to != pair[1].to).flatten().for_each(|way| sides[way.to as usize] += 1);
        ways.iter_mut().for_each(|way| way.is_narrow = sides[way.to as usize] <= 2);
        let (visits, rests) = (vec![0; lattice.places()], vec![0.0; lattice.places()]);
        Self { layers, ways, visits, rests, routes: 0, steps: 0, changes: 1, factor }
    }

    pub fn work(&self) -> u64 {
        self.layers.iter().map(|layer| layer.sweeps.work).sum()
    }

    /// The table for each of at most [`LANES`](crate::sweeps::LANES) goals in one graph, given the routes that are counted.
    pub fn tables(&mut self, graph: usize, goals: &[&[Node]]) -> Vec<Distances> {
        if self.changes - self.layers[graph].priced_at > u64::from(self.routes / STALE_SHARE) {
            self.set_prices(graph);
        }
        self.layers[graph].sweeps.tables(goals)
    }

    fn set_prices(&mut self, graph: usize) {
        self.layers[graph].priced_at = self.changes;
        // A route is on one of its ways at a time, so this makes a count of routes into one of walkers.
        let presence = self.routes as f32 / (self.steps + 8 * u64::from(self.routes) + 1) as f32;
        let mut tolls = vec![0; self.ways.len()];
        for (number, (toll, way)) in tolls.iter_mut().zip(&self.ways).enumerate() {
            let (tolls, visits) = (&[WIDE, NARROW][usize::from(way.is_narrow)], self.visits[way.to as usize] as f32);
            let met = presence * (tolls.oncoming * self.ways[number ^ 1].routes as f32 + CROWDING * visits);
            // A walker that others disturb anyway loses less by one more.
            let disturbed = tolls.resting * self.rests[way.to as usize] / (1.0 + 0.15 * visits);
            *toll = (STEP * (met + disturbed)).min(DEAREST) as u16;
        }
        let Layer { sweeps, ways, plain, .. } = &mut self.layers[graph];
        for ((quad, ways), plain) in sweeps.quads_mut().iter_mut().zip(ways).zip(plain) {
            for nth in 0..4 {
                quad.prices[nth] = plain[nth] + tolls[ways[nth] as usize];
            }
        }
    }

    /// Counts the route from a node down a table.
    pub fn add(&mut self, graph: usize, mut node: Node, table: &Distances) -> Trail {
        let (Layer { sweeps, ways, first_quads, .. }, mut trail) = (&self.layers[graph], Trail::new());
        while let here @ 1..UNREACHABLE = table.at(node) {
            let mut best = (Cost::MAX, node, 0);
            let own = first_quads[node as usize] as usize..first_quads[node as usize + 1] as usize;
            for (quad, ways) in sweeps.quads()[own.clone()].iter().zip(&ways[own]) {
                for ((&to, &price), &way) in quad.to.iter().zip(&quad.prices).zip(ways) {
                    let cost = if table.at(to) < here { table.at(to) + Cost::from(price) } else { Cost::MAX };
                    best = if cost < best.0 { (cost, to, way) } else { best };
                }
            }
            if best.0 == Cost::MAX {
                break;
            }
            trail.push(best.2);
            node = best.1;
        }
        self.count(&trail, 1);
        trail
    }

    pub fn remove(&mut self, trail: &Trail) {
        self.count(trail, -1);
    }

    fn count(&mut self, trail: &Trail, change: i32) {
        for &way in trail {
            let Way { to, routes, .. } = &mut self.ways[way as usize];
            *routes = routes.wrapping_add_signed(change);
            self.visits[*to as usize] = self.visits[*to as usize].wrapping_add_signed(change);
        }
        self.routes = self.routes.wrapping_add_signed(if trail.is_empty() { 0 } else { change });
        self.changes += 1;
        self.steps = self.steps.wrapping_add_signed(trail.len() as i64 * i64::from(change));
    }
}
