//! The states of a running crowd's kinds of walker on the map as it now is, and the tables that lead to their goals.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use waygrid_crowd::{Distances, Node, Traffic};

use super::guards::Guards;
use super::role::{Role, lattice};
use super::scale::Scale;
use super::states::{Moment, States};
use crate::error::Result;
use crate::level::{Cell, Level, Walker};
use crate::model::{Choice, Schedule, State, Stepper, StepperMemory};
use crate::query::Task;

/// Ticks for which a course is also given to other walkers with the same goal. After that the traffic has changed.
const SHARED_TICKS: u64 = 32;

/// A walker's state, in terms that outlast an edit.
pub(super) struct Carried {
    pub role: usize,
    moment: Moment,
    walker: Walker,
}

/// The way to a goal.
#[derive(Debug)]
pub(super) struct Course {
    pub table: Distances,
    /// In order of node, each with the first tick at which the goal is met on it.
    ends: Vec<(Node, u64)>,
}

#[derive(Debug)]
pub(super) struct Sheet {
    pub role: Role,
    pub states: States,
    /// By edge. Each step reads them, so they are kept close together.
    pub choices: Vec<Choice>,
    memory: StepperMemory,
    /// By place, the node of a walker that is put there, if it can be.
    pub starts: FxHashMap<u32, Node>,
    courses: FxHashMap<Vec<Cell>, Weak<Course>>,
}

#[derive(Debug)]
pub(super) struct Chart {
    /// By role.
    pub sheets: Vec<Sheet>,
    pub guards: Guards,
    pub traffic: Traffic,
    /// When the sheets last forgot their courses.
    shared_since: u64,
}

impl Course {
    pub fn is_met(&self, node: Node, tick: u64) -> bool {
        let opens = || self.ends.binary_search_by_key(&node, |&(node, _)| node).map(|index| self.ends[index].1);
        self.table.at(node) == 0 && opens().is_ok_and(|opens| opens <= tick)
    }
}

impl Chart {
    /// It also gives the node of each walker that is carried over.
    pub fn new(level: &Level, roles: Vec<Role>, walkers: &[Carried]) -> Result<(Self, Vec<Node>)> {
        let (mut sheets, mut guards, mut nodes) = (Vec::new(), Guards::default(), vec![0; walkers.len()]);
        let limit = States::limit(level)?;
        for (number, role) in roles.into_iter().enumerate() {
            let (model, mut memory, harmless) = (&*role.model, StepperMemory::default(), Schedule::default());
            // An edit may bring a door for any key.
            let keys =
                Vec::from_iter((0..model.rules.keys.len() as u32).map(|key| model.rules.keys.name(key).to_owned()));
            let mut stepper = Stepper::new(model, &harmless, &Task { keys: &keys, ..role.task() }, &mut memory);
            let open = (0..model.grid().area() as u32).filter(|&place| role.has_room(place));
            let mut seeds = Vec::from_iter(
                open.filter_map(|place| stepper.start(model.grid().cell(place as usize), 0)).map(Moment::resting),
            );
            let (fresh, own) = (seeds.len(), || walkers.iter().enumerate().filter(|(_, it)| it.role == number));
            for (_, Carried { moment, walker, .. }) in own() {
                let mut stepper = Stepper::resume(model, &harmless, &Task { walker, ..role.task() }, &mut memory);
                let (State { cell, heading, run, .. }, inventory) =
                    (moment.state, stepper.placed(model.grid().cell(moment.place as usize)));
                seeds.push(Moment { state: stepper.state(cell, inventory, heading, run), ..*moment });
            }
            let mut stepper = Stepper::resume(model, model.schedule()?, &role.task(), &mut memory);
            let (states, seeded) = States::explore(&role, &mut stepper, &seeds, &mut guards, limit);
            if !states.frontier.is_empty() {
                return Err(states.excess(&model.level));
            }
            own().zip(&seeded[fresh..]).for_each(|((walker, _), &node)| nodes[walker] = node);
            let starts = seeds[..fresh].iter().map(|seed| seed.place).zip(seeded).collect();
            let choices = states.transitions.iter().map(|it| it.choice).collect();
            sheets.push(Sheet { role, states, choices, memory, starts, courses: FxHashMap::default() });
        }
        let scale = Scale::of(sheets.iter().flat_map(|sheet| &sheet.states.transitions).map(|it| it.price), 1 << 10);
        let graphs = sheets.iter().map(|sheet| sheet.states.graph(&sheet.role, |price| scale.units(price))).collect();
        Ok((Self { sheets, guards, traffic: Traffic::new(lattice(level), graphs), shared_since: 0 }, nodes))
    }

    pub fn carried(&self, role: usize, node: Node) -> Carried {
        let Sheet { role: Role { model, .. }, states, memory, .. } = &self.sheets[role];
        let moment = states.moments[node as usize];
        Carried { role, moment, walker: memory.inventories.walker(model, moment.state.inventory) }
    }

    /// The course to each of at most [`Traffic::BATCH`] goals, for walkers of one role.
    pub fn courses(&mut self, number: usize, goals: &[&[Cell]], tick: u64) -> Result<Vec<Arc<Course>>> {
        if tick > self.shared_since + SHARED_TICKS {
            self.sheets.iter_mut().for_each(|sheet| sheet.courses.clear());
            self.shared_since = tick;
        }
        let Sheet { role, states, memory, courses, .. } = &mut self.sheets[number];
        let known = |goal: &[Cell]| courses.get(goal).and_then(Weak::upgrade);
        let mut new = Vec::from_iter(goals.iter().copied().filter(|goal| known(goal).is_none()));
        new.sort_unstable();
        new.dedup();
        let mut stepper = Stepper::resume(&role.model, role.model.schedule()?, &role.task(), memory);
        let mut ends: Vec<_> = new.iter().map(|goal| role.ends(&mut stepper, states, goal)).collect::<Result<_>>()?;
        ends.iter_mut().for_each(|ends| ends.sort_unstable());
        let nodes = Vec::from_iter(ends.iter().map(|ends| Vec::from_iter(ends.iter().map(|&(node, _)| node))));
        let nodes = Vec::from_iter(nodes.iter().map(Vec::as_slice));
        let tables = if new.is_empty() { Vec::new() } else { self.traffic.tables(number, &nodes) };
        let made = Vec::from_iter(tables.into_iter().zip(ends).map(|(table, ends)| Arc::new(Course { table, ends })));
        courses.extend(new.iter().map(|goal| goal.to_vec()).zip(made.iter().map(Arc::downgrade)));
        Ok(goals.iter().filter_map(|&goal| courses[goal].upgrade()).collect())
    }
}
