//! The driver on a toy space: a car on a road, whose state is one packed word.

use super::*;
use crate::error::{Error, ErrorKind, Limit};
use crate::query::Query;

/// A car drives from mile 0 to `length`. Rolling a mile costs 3. A dash of two miles costs 2 and a unit of fuel.
/// Backing up a mile costs 1.
struct Road {
    length: u64,
    fuel: u64,
    /// Whether more fuel dominates less. If not, only equal states are compared.
    prefers_fuel: bool,
    most_nodes: usize,
    by_mile: Vec<Vec<NodeId>>,
    expanded: Vec<u64>,
}

fn pack(mile: u64, fuel: u64) -> u64 {
    mile << 32 | fuel
}

fn unpack(state: u64) -> (u64, u64) {
    (state >> 32, state & 0xffff_ffff)
}

impl Road {
    fn new(length: u64, fuel: u64, prefers_fuel: bool) -> Self {
        let by_mile = vec![Vec::new(); length as usize + 1];
        Self { length, fuel, prefers_fuel, most_nodes: usize::MAX, by_mile, expanded: Vec::new() }
    }

    fn dominates(&self, one: &NodeOf<Self>, other: &NodeOf<Self>) -> bool {
        one.cost <= other.cost && (one.state == other.state || self.prefers_fuel && one.state > other.state)
    }

    fn started(&mut self, ceiling: f64) -> DriverOf<Self> {
        let mut search = BestFirst::default();
        search.start(self, ceiling, false).unwrap();
        search
    }

    fn run(&mut self, search: &mut DriverOf<Self>) -> Result<Stop> {
        search.run(self, &mut Meter::unlimited())
    }
}

impl StateSpace for Road {
    type State = u64;
    type Cost = u32;
    type Key = u64;

    fn starts(&mut self, search: &mut DriverOf<Self>) -> Result<()> {
        search.offer(self, 0, Node::new(NO_NODE, pack(0, self.fuel), 0));
        Ok(())
    }

    fn successors(&mut self, id: NodeId, search: &mut DriverOf<Self>, meter: &mut Meter) -> Result<()> {
        meter.expand(1)?;
        let Node { state, cost, .. } = search.log[id];
        let (mile, fuel) = unpack(state);
        self.expanded.push(state);
        for (miles, burnt, price) in [(1, 0, 3), (2, 1, 2), (-1, 0, 1)] {
            let to = mile.checked_add_signed(miles).filter(|&to| to <= self.length);
            if let Some((to, left)) = to.zip(fuel.checked_sub(burnt)) {
                search.offer(self, to, Node::new(id, pack(to, left), cost + price));
            }
        }
        Ok(())
    }

    fn is_goal(&mut self, _: NodeId, node: &NodeOf<Self>) -> bool {
        unpack(node.state).0 == self.length
    }

    fn heuristic(&mut self, mile: u64, _: &NodeOf<Self>) -> f64 {
        (self.length - mile) as f64
    }

    fn admit(&mut self, mile: u64, node: &mut NodeOf<Self>, log: &mut LogOf<Self>) -> Option<NodeId> {
        for &id in &self.by_mile[mile as usize] {
            if self.dominates(&log[id], node) {
                return None;
            }
            if self.dominates(node, &log[id]) {
                log.close(id);
            }
        }
        self.by_mile[mile as usize].push(log.next_id());
        Some(log.next_id())
    }

    fn check_size(&self, nodes: usize, _: usize) -> Result<()> {
        if nodes > self.most_nodes { Err(Error::limit(Limit::States, "too many")) } else { Ok(()) }
    }
}

/// The cost of the route to a goal, and its miles from the start on.
fn route(search: &DriverOf<Road>, stop: Stop) -> (u32, Vec<u64>) {
    let (Stop::Goal(goal), mut miles) = (stop, Vec::new()) else { panic!("{stop:?} is no goal") };
    let start = search.log.trace(goal, |node| miles.insert(0, unpack(node.state).0));
    miles.insert(0, unpack(search.log[start].state).0);
    (search.log[goal].cost, miles)
}

#[test]
fn goals_come_in_order_of_cost_and_their_routes_are_traced() {
    let mut road = Road::new(4, 2, true);
    let mut search = road.started(f64::INFINITY);
    let stops = [(); 4].map(|()| road.run(&mut search).unwrap());
    assert_eq!(route(&search, stops[0]), (4, vec![0, 2, 4]));
    assert_eq!(route(&search, stops[1]).0, 8);
    assert_eq!(route(&search, stops[2]), (12, vec![0, 1, 2, 3, 4]));
    assert_eq!(stops[3], Stop::Exhausted);
}

#[test]
fn dominance_spares_states_and_keeps_the_cost() {
    let [(cost, expanded), (plain_cost, plain_expanded)] = [true, false].map(|prefers_fuel| {
        let mut road = Road::new(40, 10, prefers_fuel);
        let mut search = road.started(f64::INFINITY);
        let stop = road.run(&mut search).unwrap();
        (route(&search, stop).0, road.expanded.len())
    });
    assert_eq!((cost, plain_cost), (80, 80));
    assert!(expanded < plain_expanded, "{expanded} against {plain_expanded}");
}

#[test]
fn a_search_in_slices_with_reused_memory_is_the_same_search() {
    let (mut whole, mut sliced, query) = (Road::new(40, 10, true), Road::new(40, 10, true), Query::default());
    let mut search = whole.started(f64::INFINITY);
    let stop = whole.run(&mut search).unwrap();
    let expected = route(&search, stop);

    search.start(&mut sliced, f64::INFINITY, false).unwrap();
    let mut expanded = 0;
    let stop = loop {
        match search.run(&mut sliced, &mut Meter::for_slice(&query, expanded, 3)).unwrap() {
            Stop::Paused => expanded += 3,
            stop => break stop,
        }
        assert_eq!(sliced.expanded.len() as u64, expanded);
    };
    assert!(expanded > 30);
    assert_eq!((route(&search, stop), sliced.expanded), (expected, whole.expanded));
}

#[test]
fn a_ceiling_exhausts_the_search_but_a_limit_is_an_error() {
    for (ceiling, is_exhausted) in [(79.0, true), (80.0, false)] {
        let mut road = Road::new(40, 10, true);
        let mut search = road.started(ceiling);
        assert_eq!(road.run(&mut search).unwrap() == Stop::Exhausted, is_exhausted);
    }
    let mut road = Road { most_nodes: 100, ..Road::new(400, 100, true) };
    let mut search = road.started(f64::INFINITY);
    assert_eq!(road.run(&mut search).unwrap_err().kind(), ErrorKind::Limit(Limit::States));
}

#[test]
fn a_packed_state_with_a_whole_cost_takes_sixteen_bytes() {
    assert_eq!(size_of::<NodeOf<Road>>(), 16);
}
