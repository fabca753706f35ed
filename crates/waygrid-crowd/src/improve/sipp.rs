//! One walker's cheapest path among the others: A* over safe intervals (SIPP; Phillips and Likhachev, 2011).
//!
//! Where a walker can idle, arriving sooner in the same interval is no worse, once the wait is paid for. Near dangers, and
//! where waiting changes its state, the search goes tick by tick.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::reservations::{FOR_EVER, Reservations};
use crate::graph::{Cost, Graph, Node, Tick, UNGUARDED, UNREACHABLE};
use crate::problem::{Path, Problem};
use crate::random::Random;

const NONE: u32 = u32::MAX;

/// A search gives up after this much work.
const MOST_WORK: u64 = 1 << 20;

/// Where a wait costs more than so many moves, nobody steps to and fro in place of waiting. That would give a label for every
/// tick, so the path may then not be the cheapest.
const DEAREST_WAIT: Cost = 8;

/// What waiting on a node is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Waiting {
    /// It is not always safe, or changes the node, or is not allowed.
    Restless,
    /// It changes nothing, but the tick of the next move matters.
    Timed,
    /// It is only of use to let others pass.
    Idle,
}

/// One graph's nodes.
#[derive(Clone)]
struct Marks {
    waiting: Vec<Waiting>,
    wait: Cost,
    /// No edge costs less.
    least: Cost,
    /// The last label of each, counted from the first of all searches.
    last_labels: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Label {
    cost: Cost,
    node: Node,
    tick: Tick,
    /// The last tick of its safe interval.
    until: Tick,
    parent: u32,
    /// The label of this node before it.
    sibling: u32,
    is_dominated: bool,
}

#[derive(Clone)]
pub(crate) struct Sipp<'a> {
    problem: &'a Problem<'a>,
    marks: Vec<Marks>,
    labels: Vec<Label>,
    /// How many labels earlier searches made, and one more.
    earlier: u32,
    /// The least cost of each node and tick that is not covered by an interval.
    timed: FxHashMap<(Node, Tick), Cost>,
    open: BinaryHeap<Reverse<(Cost, u64)>>,
    pub random: Random,
    pub work: u64,
}

impl Marks {
    fn of(graph: &Graph) -> Self {
        let nodes = 0..graph.nodes() as Node;
        let loops = |node| graph.edges(node).filter(move |edge| edge.to == node && edge.guard == UNGUARDED);
        let wait = nodes.clone().flat_map(loops).map(|edge| edge.price).min().unwrap_or(0);
        let idles = Vec::from_iter(nodes.clone().map(|node| loops(node).any(|edge| edge.price == wait)));
        let waiting = nodes.map(|node| match idles[node as usize] {
            true if graph.edges(node).all(|edge| edge.guard == UNGUARDED && idles[edge.to as usize]) => Waiting::Idle,
            true => Waiting::Timed,
            false => Waiting::Restless,
        });
        let least = graph.forward.prices.iter().copied().min().unwrap_or(graph.forward.price);
        Self { waiting: waiting.collect(), wait, least, last_labels: vec![0; graph.nodes()] }
    }
}

impl<'a> Sipp<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            marks: problem.graphs.iter().map(Marks::of).collect(),
            labels: Vec::new(),
            earlier: 1,
            timed: FxHashMap::default(),
            open: BinaryHeap::new(),
            random: Random(1),
            work: 0,
        }
    }

    fn clear(&mut self) {
        self.earlier += self.labels.len() as u32;
        if self.earlier > 1 << 31 {
            self.marks.iter_mut().for_each(|marks| marks.last_labels.fill(0));
            self.earlier = 1;
        }
        self.labels.clear();
        self.open.clear();
        self.timed.clear();
        self.work += 4;
    }

    /// A cheapest path and its cost, if one that costs at most `most` is found.
    pub fn search(&mut self, table: &Reservations, walker: usize, most: Cost) -> Option<(Path, Cost)> {
        self.clear();
        let Self { problem, marks, labels, earlier, timed, open, random, work } = self;
        let (graph, goal, start) = (problem.graph(walker), problem.goal(walker), problem.walkers[walker].start);
        let Marks { waiting, wait, least, last_labels } = &mut marks[problem.walkers[walker].graph];
        let (wait, last_tick, salt) = (*wait, problem.deadline.min(Problem::HORIZON), random.bits() as u32 | 1);
        let opens = |&(node, opens): &(Node, Tick)| opens.max(table.free_from(graph.body(node)));
        let first_end = if problem.leave || goal.ends.len() > 16 { 0 } else { goal.ends.iter().map(opens).min()? };
        let (least, end) = (*least, *work + MOST_WORK);
        let (most, scanned) = (most.min(UNREACHABLE - 1), Cell::new(0));

        // Adds a label, unless it is too dear or dominated. A wait is not dominated by the label that it follows.
        let mut offer =
            |labels: &mut Vec<Label>, open: &mut BinaryHeap<_>, mut label: Label, distance: Cost, is_wait: bool| {
                let Label { cost, node, tick, until, .. } = label;
                let estimate = cost + distance.max(Cost::from(first_end.saturating_sub(tick)) * least);
                if estimate > most {
                    return;
                }
                if is_wait || waiting[node as usize] == Waiting::Restless {
                    let known = timed.entry((node, problem.folded(tick, table.last_tick()))).or_insert(UNREACHABLE);
                    if std::mem::replace(known, cost.min(*known)) <= cost {
                        return;
                    }
                } else {
                    label.sibling = last_labels[node as usize].checked_sub(*earlier).unwrap_or(NONE);
                    let mut index = label.sibling;
                    let delay = if wait <= DEAREST_WAIT * least && tick <= table.last_tick() { wait } else { least };
                    while let Some(other) = labels.get_mut(index as usize) {
                        scanned.set(scanned.get() + 1);
                        if other.until == until {
                            if other.tick <= tick && other.cost + delay * Cost::from(tick - other.tick) <= cost {
                                return;
                            }
                            other.is_dominated |=
                                tick <= other.tick && cost + delay * Cost::from(other.tick - tick) <= other.cost;
                        }
                        index = other.sibling;
                    }
                    last_labels[node as usize] = *earlier + labels.len() as u32;
                }
                let tie = (distance / graph.forward.least.max(1)).min(0xFFFF) << 16
                    | u64::from(node.wrapping_mul(salt) >> 16);
                open.push(Reverse((estimate, tie << 32 | labels.len() as u64)));
                labels.push(label);
            };

        table.next_free(graph.body(start), 0).filter(|&tick| tick == 0)?;
        let until = table.free_until(graph.body(start), 0);
        let first = Label { cost: 0, node: start, tick: 0, until, parent: NONE, sibling: NONE, is_dominated: false };
        offer(labels, open, first, goal.distances.at(start), false);
        while let Some(Reverse((_, key))) = open.pop().filter(|_| *work < end) {
            let (parent, label) = (key as u32, labels[key as u32 as usize]);
            if label.is_dominated {
                continue;
            }
            *work += 2 + scanned.take() / 16;
            let Label { cost, node, tick, until, .. } = label;
            if (problem.leave || until == FOR_EVER) && problem.may_end(walker, node, tick) {
                return Some((trace(labels, parent), cost));
            }
            let is_idle = waiting[node as usize] == Waiting::Idle;
            let latest = (if is_idle { until } else { tick } + 1).min(last_tick);
            for edge in graph.edges(node).filter(|&edge| !(is_idle && edge.to == node) && problem.allows(edge, tick)) {
                let (body, distance) = (graph.body(edge.to), goal.distances.at(edge.to));
                let (way, mut from) = ([graph.place(node), body[0]], tick + 1);
                while let Some(arrival) = table.next_free(body, from).filter(|&arrival| arrival <= latest) {
                    let cost = cost + wait * Cost::from(arrival - 1 - tick) + edge.price;
                    if cost + distance > most {
                        break;
                    }
                    from = arrival + 1;
                    if arrival > until && table.trader(way, arrival).is_some() || table.crosser(way, arrival).is_some()
                    {
                        continue;
                    }
                    let until = table.free_until(body, arrival);
                    offer(
                        labels,
                        open,
                        Label { cost, node: edge.to, tick: arrival, until, parent, ..first },
                        distance,
                        edge.to == node,
                    );
                    if until >= latest {
                        break;
                    }
                    from = until + 1;
                }
            }
        }
        None
    }
}

fn trace(labels: &[Label], mut index: u32) -> Path {
    let mut path = vec![0; labels[index as usize].tick as usize + 1];
    let mut end = path.len();
    while let Some(label) = labels.get(index as usize) {
        path[label.tick as usize..end].fill(label.node);
        (end, index) = (label.tick as usize, label.parent);
    }
    path
}
