//! A cheapest plan for a small crowd, by brute force: every walker's whole graph, and all their moves together at each tick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::brute::{self, Graph, too_big};
use super::collisions::CollisionKind;
use super::plan::Cast;
use crate::error::Result;
use crate::level::{Cell, Level, Piece, Step, Steps};
use crate::route::Cost;

/// Each walker's steps, as `Level::replay_plan` takes them.
pub(crate) type Ways = Vec<Vec<(Step, u64)>>;

/// What one walker is about at some tick. A number is that of a node in its graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Resting(usize),
    /// In a slow tile, and at rest on the node `then` after `ticks` more.
    Staying {
        on: Cell,
        ticks: u64,
        then: usize,
    },
    /// Its route has ended. It has no place if it has left.
    Done(Option<Cell>),
}

/// The next phase, and the price and step of any action that is begun.
type Choice = (Phase, f64, Option<Step>);

/// One walker alone.
struct Solo<'a> {
    piece: &'a Piece,
    graph: Graph<'a>,
    /// The least cost from each node to the end of a route.
    remaining: Vec<f64>,
}

struct Visit {
    phases: Vec<Phase>,
    cost: f64,
    /// The visit a tick before, and what each walker began then.
    parent: Option<(usize, Vec<Option<Step>>)>,
}

/// A cheapest plan and its cost. Past `most` states, of one walker or of all, the answer is a `Limit::States` error.
pub(crate) fn cheapest(level: &Level, most: u64) -> Result<Option<(Cost, Ways)>> {
    let (cast, crowd) = (Cast::of(level)?, level.crowd().expect("there is a cast"));
    let solos = crowd.walkers.iter().enumerate().map(|(walker, piece)| Solo::new(piece, &cast, walker, most));
    let solos = solos.collect::<Result<Vec<_>>>()?;
    let starts = solos.iter().map(|solo| solo.graph.starts.first().map(|&node| Phase::Resting(node))).collect();
    let Some(phases): Option<Vec<Phase>> = starts else { return Ok(None) };
    let mut cheapest = FxHashMap::from_iter([(phases.clone(), 0.0)]);
    let mut visits = vec![Visit { phases, cost: 0.0, parent: None }];
    let mut queue = BinaryHeap::from([(Reverse(Cost(0.0)), 0)]);
    while let Some((_, index)) = queue.pop() {
        let (phases, cost) = (visits[index].phases.clone(), visits[index].cost);
        if phases.iter().all(|phase| matches!(phase, Phase::Done(_))) {
            return Ok(Some((Cost(cost), ways_to(&visits, index))));
        }
        if visits.len() as u64 > most {
            return Err(too_big());
        }
        if cost > cheapest[&phases] {
            continue;
        }
        for choices in joint_choices(level, &solos, &phases) {
            let next = Vec::from_iter(choices.iter().map(|choice| choice.0));
            let cost = cost + choices.iter().map(|choice| choice.1).sum::<f64>();
            if cheapest.get(&next).is_none_or(|&known| cost < known) {
                let remaining: f64 = solos.iter().zip(&next).map(|(solo, &phase)| solo.remaining(phase)).sum();
                queue.push((Reverse(Cost(cost + remaining)), visits.len()));
                cheapest.insert(next.clone(), cost);
                let parent = Some((index, choices.iter().map(|choice| choice.2).collect()));
                visits.push(Visit { phases: next, cost, parent });
            }
        }
    }
    Ok(None)
}

/// Every way to give each walker a choice so that no two collide.
fn joint_choices(level: &Level, solos: &[Solo], phases: &[Phase]) -> Vec<Vec<Choice>> {
    let leave = level.crowd().is_some_and(|crowd| crowd.leave);
    let passage = |walker: usize, choice: &Choice| {
        let solo = &solos[walker];
        Some(Passage { piece: solo.piece, from: solo.place(phases[walker])?, to: solo.place(choice.0)? })
    };
    (0..solos.len()).fold(vec![Vec::new()], |earlier, walker| {
        let mut longer = Vec::new();
        for choice in solos[walker].choices(phases[walker], leave) {
            let clashes = |(other, theirs)| {
                let both = passage(walker, &choice).zip(passage(other, theirs));
                both.is_some_and(|(one, other)| one.collision(&other, level).is_some())
            };
            let fitting = earlier.iter().filter(|chosen| !chosen.iter().enumerate().any(clashes));
            longer.extend(fitting.map(|chosen| [&chosen[..], &[choice]].concat()));
        }
        longer
    })
}

fn ways_to(visits: &[Visit], mut index: usize) -> Ways {
    let mut ways = vec![Vec::new(); visits[0].phases.len()];
    while let Some((before, steps)) = &visits[index].parent {
        ways.iter_mut().zip(steps).for_each(|(way, step)| way.extend(step.map(|step| (step, 1))));
        index = *before;
    }
    ways.iter_mut().for_each(|way| way.reverse());
    ways
}

impl<'a> Solo<'a> {
    fn new(piece: &'a Piece, cast: &'a Cast, walker: usize, most: u64) -> Result<Self> {
        let mut rules = cast.rules(walker)?;
        rules.task.starts = &piece.at[..1];
        let graph = brute::search(rules, most, false)?.0;
        let mut remaining = Vec::from_iter(graph.nodes.iter().map(|it| if it.is_goal { 0.0 } else { f64::INFINITY }));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, node) in graph.nodes.iter().enumerate().rev() {
                let onward = node.edges.iter().map(|edge| edge.price + remaining[edge.to]);
                let least = onward.fold(remaining[index], f64::min);
                has_changed |= least < std::mem::replace(&mut remaining[index], least);
            }
        }
        Ok(Self { piece, graph, remaining })
    }

    fn place(&self, phase: Phase) -> Option<Cell> {
        match phase {
            Phase::Resting(node) => Some(self.graph.nodes[node].state.cell),
            Phase::Staying { on, .. } => Some(on),
            Phase::Done(place) => place,
        }
    }

    fn remaining(&self, phase: Phase) -> f64 {
        match phase {
            Phase::Resting(node) | Phase::Staying { then: node, .. } => self.remaining[node],
            Phase::Done(_) => 0.0,
        }
    }

    /// What it can do in the next tick and still end its route.
    fn choices(&self, phase: Phase, leave: bool) -> Vec<Choice> {
        let staying =
            |on, ticks, then| if ticks == 0 { Phase::Resting(then) } else { Phase::Staying { on, ticks, then } };
        match phase {
            Phase::Done(_) => vec![(phase, 0.0, None)],
            Phase::Staying { on, ticks, then } => vec![(staying(on, ticks - 1, then), 0.0, None)],
            Phase::Resting(node) => {
                let node = &self.graph.nodes[node];
                let edges = node.edges.iter().filter(|edge| self.remaining[edge.to].is_finite());
                let actions = edges.map(|it| (staying(it.entered, it.ticks - 1, it.to), it.price, Some(it.step)));
                let end = (Phase::Done((!leave).then_some(node.state.cell)), 0.0, None);
                actions.chain(node.is_goal.then_some(end)).collect()
            }
        }
    }
}

/// One walker's own cell at a tick and at the next.
pub(crate) struct Passage<'a> {
    pub piece: &'a Piece,
    pub from: Cell,
    pub to: Cell,
}

impl Passage<'_> {
    /// The rules of collision for one pair, written apart from those that judge a whole plan.
    pub fn collision(&self, other: &Passage, level: &Level) -> Option<CollisionKind> {
        let body = |it: &Passage| Vec::from_iter(it.piece.offsets().filter_map(|step| level.neighbour(it.to, step)));
        let theirs = body(other);
        let crosses = |(dx, dy)| {
            let [ahead, beside, across] = [(dx, dy), (dx, 0), (0, dy)].map(|step| level.neighbour(self.from, step));
            let ends = [Some(other.from), Some(other.to)];
            ahead == Some(self.to) && (ends == [beside, across] || ends == [across, beside])
        };
        if body(self).iter().any(|cell| theirs.contains(cell)) {
            Some(CollisionKind::Cover)
        } else if (self.from, self.to) == (other.to, other.from) {
            Some(CollisionKind::Trade)
        } else {
            let is_eight = level.moves().steps == Steps::Eight;
            (is_eight && [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(crosses)).then_some(CollisionKind::Cross)
        }
    }
}
