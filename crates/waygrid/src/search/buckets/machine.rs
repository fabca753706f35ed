//! The walker as a finite machine: for each mode, tile and way, the next mode and the price.

use crate::compile::{Dangers, Finish, State, Stepper, StepperMemory};
use crate::level::Walker;
use crate::search::job::Job;
use crate::search::layout::heading;

const MOST_MODES: usize = 64;
const MOST_PRICE: f64 = 4000.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Transition {
    /// In a search with no bound: the modes that no other step can bring to that cell more cheaply.
    pub settles: u64,
    pub price: u16,
    pub mode: u8,
    pub is_allowed: bool,
}

#[derive(Debug)]
pub(super) struct Machine {
    /// By mode, way and board tile.
    pub transitions: Vec<Transition>,
    /// The number of board tiles.
    pub tiles: usize,
    /// For each board tile, a bit for each way in which it may be left.
    pub exits: [u8; 256],
    /// For each mode, a bit for itself and for each mode that it outdoes.
    pub outdoes: Vec<u64>,
    /// A bit for each mode in which the route may end.
    pub finishing: u64,
    /// The mode after starting on each of `Setting::start_kinds`; `None` in a pit.
    pub start_modes: Vec<Option<u8>>,
    pub least_price: u16,
    pub most_price: u16,
}

/// All that a machine depends on, the level aside.
#[derive(Debug)]
pub(super) struct Setting {
    walker: Walker,
    goal_keys: Vec<String>,
    pub start_kinds: Vec<u32>,
}

fn start_kinds<'a>(job: &'a Job) -> impl Iterator<Item = u32> + 'a {
    job.task.starts.iter().map(|&start| job.map.rules.kind_index(job.map.grid().id(start)))
}

impl Setting {
    pub fn of(job: &Job) -> Self {
        Self {
            walker: job.task.walker.clone(),
            goal_keys: job.task.keys.to_vec(),
            start_kinds: start_kinds(job).collect(),
        }
    }

    pub fn fits(&self, job: &Job) -> bool {
        self.walker == *job.task.walker
            && self.goal_keys == job.task.keys
            && start_kinds(job).eq(self.start_kinds.iter().copied())
    }
}

impl Machine {
    /// `None` if there are too many modes, or a price is large or not whole.
    pub fn build(job: &Job, finish: &Finish, memory: &mut StepperMemory) -> Option<Self> {
        let (map, no_dangers) = (job.map, Dangers::default());
        let mut stepper = Stepper::new(map, &no_dangers, &job.task, memory);
        let tiles = map.grid().palette().len() + 1;
        let mut modes: Vec<State> = Vec::new();
        let number = |modes: &mut Vec<State>, state: State| {
            let state = State { cell: 0, ..state };
            modes.iter().position(|&known| known == state).unwrap_or_else(|| {
                modes.push(state);
                modes.len() - 1
            }) as u8
        };
        let start_modes =
            job.task.starts.iter().map(|&start| Some(number(&mut modes, stepper.start(start, 0)?))).collect();
        let (mut transitions, mut exits) = (Vec::new(), [0; 256]);
        while let Some(&from) = modes.get(transitions.len() / (4 * tiles)) {
            for way in 0..4 {
                let row = transitions.len();
                transitions.resize(row + tiles, Transition::default());
                for (tile, _) in map.grid().used() {
                    let kind = map.rules.kind(tile);
                    exits[tile as usize + 1] |= (kind.exits >> heading(way) & 1) << way;
                    let can_enter = !kind.wall && kind.entries >> heading(way) & 1 == 1;
                    let Some((to, price)) = can_enter.then(|| stepper.step_into(from, heading(way), tile)).flatten()
                    else {
                        continue;
                    };
                    let mode = number(&mut modes, to);
                    if modes.len() > MOST_MODES || price > MOST_PRICE || price.fract() != 0.0 {
                        return None;
                    }
                    transitions[row + tile as usize + 1] =
                        Transition { settles: 0, price: price as u16, mode, is_allowed: true };
                }
            }
        }
        if modes.len() > MOST_MODES {
            return None;
        }
        let mask = |test: &dyn Fn(State) -> bool| {
            (0..).zip(&modes).fold(0u64, |mask, (bit, &mode)| mask | u64::from(test(mode)) << bit)
        };
        let outdoes = |one: State, other: State| {
            (one.heading, stepper.run_class(one.run)) == (other.heading, stepper.run_class(other.run))
                && one.run <= other.run
                && stepper.kits.covers(one.kit, other.kit) == Some(false)
        };
        let prices = transitions.iter().filter(|transition| transition.is_allowed).map(|transition| transition.price);
        let mut machine = Self {
            least_price: prices.clone().min().unwrap_or(0),
            most_price: prices.max().unwrap_or(0),
            outdoes: modes.iter().map(|&one| mask(&|other| outdoes(one, other))).collect(),
            finishing: mask(&|mode| finish.accepts(&stepper, mode)),
            transitions,
            tiles,
            exits,
            start_modes,
        };
        (0..tiles).for_each(|tile| machine.settle_early(tile));
        Some(machine)
    }

    /// Cells are expanded in order of cost, so a free step cannot be beaten, and nor can the first step to a mode whose
    /// price on this tile never varies.
    fn settle_early(&mut self, tile: usize) {
        let mut prices = [(u16::MAX, 0); MOST_MODES];
        for transition in
            self.transitions.iter().skip(tile).step_by(self.tiles).filter(|transition| transition.is_allowed)
        {
            let (least, most) = &mut prices[usize::from(transition.mode)];
            (*least, *most) = (transition.price.min(*least), transition.price.max(*most));
        }
        for transition in
            self.transitions.iter_mut().skip(tile).step_by(self.tiles).filter(|transition| transition.is_allowed)
        {
            let is_final = |(least, most): (u16, u16)| transition.price == 0 || least >= most.max(transition.price);
            if is_final(prices[usize::from(transition.mode)]) {
                let finals =
                    (0..).zip(prices).fold(0u64, |mask, (bit, prices)| mask | u64::from(is_final(prices)) << bit);
                transition.settles = self.outdoes[usize::from(transition.mode)] & finals;
            }
        }
    }
}
