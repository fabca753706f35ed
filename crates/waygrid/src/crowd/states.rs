//! Every state that one kind of walker can get into when it is alone, and its actions, as the stepper gives them.

use rustc_hash::FxHashMap;
use waygrid_crowd::{Edge, Graph, GraphBuilder, Guard, Node};

use super::guards::Guards;
use super::role::Role;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, Level};
use crate::limits::Limits;
use crate::model::{Choice, State, Stepper, WAIT};

const NONE: Node = Node::MAX;

/// About what the searches keep for each cell of the map, and for each state of a four-way walker.
const CELL_BYTES: u64 = 48;
const STATE_BYTES: u64 = 240;

/// A walker at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Moment {
    /// The index of its own cell.
    pub place: u32,
    /// The ticks that it must still spend in a slow tile.
    pub stay: u64,
    /// Once its action is over.
    pub state: State,
}

/// One tick of an action. The first has the whole price and all the dangers, and any other counts as a wait.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transition {
    pub price: f64,
    pub choice: Choice,
    to: Node,
    guard: Guard,
}

#[derive(Debug, Default)]
pub(super) struct States {
    /// By node, in order of place.
    pub moments: Vec<Moment>,
    /// By edge.
    pub transitions: Vec<Transition>,
    /// Where each node's transitions begin, and then their number.
    first_transitions: Vec<u32>,
    /// The nodes some of whose actions are missing, as they were past a limit.
    pub frontier: Vec<Node>,
    /// The first expression that was out of range.
    fault: Option<Error>,
}

impl Moment {
    pub fn resting(state: State) -> Self {
        Self { place: state.cell, stay: 0, state }
    }
}

/// Numbers moments in order of first appearance.
struct Numbering {
    moments: Vec<Moment>,
    /// The first on each place, which in many levels is the only one.
    firsts: Vec<Node>,
    others: FxHashMap<Moment, Node>,
}

impl Numbering {
    #[inline]
    fn of(&mut self, moment: Moment) -> Node {
        let (new, first) = (self.moments.len() as Node, &mut self.firsts[moment.place as usize]);
        let node = match self.moments.get(*first as usize) {
            Some(known) if *known == moment => *first,
            Some(_) => *self.others.entry(moment).or_insert(new),
            None => std::mem::replace(first, new).min(new),
        };
        if node == new {
            self.moments.push(moment);
        }
        node
    }
}

impl States {
    /// The most that one kind of walker may have.
    pub fn limit(level: &Level) -> Result<usize> {
        let (cells, Limits { states, memory, .. }) = (level.grid().area() as u64, level.limits().clone());
        if cells * CELL_BYTES > memory {
            let message = format!("a crowd on a map of {cells} cells is past the memory limit of {memory} bytes");
            return Err(Error::limit(Limit::Memory, message));
        }
        Ok(cells.saturating_add(states).min(memory / STATE_BYTES).min(1 << 27) as usize)
    }

    /// The error for an answer that needs more than these, which are as many as are allowed.
    pub fn excess(&self, level: &Level) -> Error {
        let endless = level.variables().find(|(_, variable)| variable.min.is_none() || variable.max.is_none());
        let Limits { states, memory, .. } = *level.limits();
        let error = match (level.grid().area() as u64).saturating_add(states) <= memory / STATE_BYTES {
            true => Error::limit(Limit::States, format!("a walker's states are past the limit of {states}")),
            false => {
                Error::limit(Limit::Memory, format!("a walker's states are past the memory limit of {memory} bytes"))
            }
        };
        let advised =
            |error: Error, (name, _)| error.with_help(format!("give the variable `{name}` a `min` and a `max`"));
        self.fault.clone().unwrap_or_else(|| endless.into_iter().fold(error, advised))
    }

    /// Breadth-first from some moments, whose nodes it also gives. Only the first `most` are expanded.
    pub fn explore(
        role: &Role,
        stepper: &mut Stepper,
        seeds: &[Moment],
        guards: &mut Guards,
        most: usize,
    ) -> (Self, Vec<Node>) {
        let (grid, mut states) = (role.model.grid(), Self::default());
        let mut numbering =
            Numbering { moments: Vec::new(), firsts: vec![NONE; grid.area()], others: FxHashMap::default() };
        let seeds = Vec::from_iter(seeds.iter().map(|&seed| numbering.of(seed)));
        guards.begin(stepper.schedule);
        while let Some(&Moment { place, stay, state }) = numbering.moments.get(states.first_transitions.len()) {
            let node = states.first_transitions.len();
            states.first_transitions.push(states.transitions.len() as u32);
            let after = |place, stay| if stay == 0 { Moment::resting(state) } else { Moment { place, stay, state } };
            if node >= most {
                states.frontier.push(node as Node);
            } else if stay > 0 {
                states.transitions.push(Transition {
                    price: 0.0,
                    choice: WAIT,
                    to: numbering.of(after(place, stay - 1)),
                    guard: 0,
                });
            } else {
                let at = grid.cell(place as usize);
                for choice in stepper.choices(state).filter(|&choice| role.may_take(choice)).chain([WAIT]) {
                    let Some(action) = stepper.attempt(at, state, choice).filter(|it| it.deadline > 0) else {
                        continue;
                    };
                    let stay = action.ticks - 1;
                    let place = if stay == 0 { action.to.cell } else { grid.index(role.entered(at, choice)) as u32 };
                    let (to, guard) =
                        (Moment { place, stay, state: action.to }, guards.add(action.deadline, stepper.exposures()));
                    states.transitions.push(Transition { price: action.price, choice, to: numbering.of(to), guard });
                }
                if let Some(fault) = stepper.inventories.fault.take() {
                    states.fault.get_or_insert(fault);
                    states.frontier.push(node as Node);
                }
            }
        }
        states.first_transitions.push(states.transitions.len() as u32);
        states.moments = numbering.moments;
        states.sorted(seeds)
    }

    /// Numbers the nodes in order of place, so that neighbours lie close in every table.
    fn sorted(self, seeds: Vec<Node>) -> (Self, Vec<Node>) {
        let mut order =
            Vec::from_iter(self.moments.iter().zip(0..).map(|(it, node): (_, u64)| u64::from(it.place) << 32 | node));
        order.sort_unstable();
        let mut renamed = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&old, new)| renamed[old as Node as usize] = new);
        let (mut transitions, mut first_transitions) = (Vec::with_capacity(self.transitions.len()), vec![0]);
        for &old in &order {
            transitions
                .extend(self.leaving(old as Node).iter().map(|it| Transition { to: renamed[it.to as usize], ..*it }));
            first_transitions.push(transitions.len() as u32);
        }
        let moments = order.iter().map(|&old| self.moments[old as Node as usize]).collect();
        let [frontier, seeds] =
            [self.frontier, seeds].map(|nodes| nodes.iter().map(|&it| renamed[it as usize]).collect());
        (Self { moments, transitions, first_transitions, frontier, fault: self.fault }, seeds)
    }

    fn leaving(&self, node: Node) -> &[Transition] {
        &self.transitions
            [self.first_transitions[node as usize] as usize..self.first_transitions[node as usize + 1] as usize]
    }

    /// The nodes on a place.
    pub fn on(&self, place: u32) -> impl Iterator<Item = (Node, &Moment)> {
        let first = self.moments.partition_point(|moment| moment.place < place);
        (first as Node..).zip(&self.moments[first..]).take_while(move |(_, moment)| moment.place == place)
    }

    pub fn cell(&self, role: &Role, node: Node) -> Cell {
        role.model.grid().cell(self.moments[node as usize].place as usize)
    }

    /// The graph, with each price in whole units.
    pub fn graph(&self, role: &Role, units: impl Fn(f64) -> u64) -> Graph {
        let mut graph = GraphBuilder::new(role.body_size());
        for (node, moment) in (0..).zip(&self.moments) {
            graph.node(role.body(moment.place));
            self.leaving(node)
                .iter()
                .for_each(|it| graph.edge(Edge { to: it.to, price: units(it.price), guard: it.guard }));
        }
        graph.finish()
    }
}
