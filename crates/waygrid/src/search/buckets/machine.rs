//! The walker as a finite machine: for each mode, tile and way, the next mode and the price.

use super::entry::Entry;
use crate::compile::{Dangers, Finish, State, Stepper, StepperMemory};
use crate::level::Walker;
use crate::search::job::Job;
use crate::search::layout::heading;

const MOST_MODES: usize = 64;
const MOST_PRICE: f64 = 4000.0;

/// What a step does to the distance from the goal's box, or that the search takes no notice.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Nearer,
    Level,
    Farther,
    Unguided,
}

/// A step from one mode onto one tile, ready for the queue. All zero if it is not allowed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub entry: Entry,
    pub mode_bit: u64,
    /// The modes that no other step can bring to that cell more cheaply, so that they are settled at once.
    pub settles: u64,
}

/// For each way, the next mode and the price.
type Steps = [Option<(u8, u16)>; 4];

#[derive(Debug)]
pub(super) struct Machine {
    /// By mode and board tile, then by way and [`Progress`].
    edges: Vec<[[Edge; 4]; 4]>,
    /// The number of board tiles.
    tiles: usize,
    /// For each board tile, a bit for each way in which it may be left.
    pub exits: [u8; 256],
    /// If not, `exits` need not be read.
    pub is_one_way: bool,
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
        let (mut steps, mut exits): (Vec<Steps>, _) = (Vec::new(), [0; 256]);
        while let Some(&from) = modes.get(steps.len() / tiles) {
            let row = steps.len();
            steps.resize(row + tiles, [None; 4]);
            for (tile, way) in map.grid().used().flat_map(|(tile, _)| (0..4).map(move |way| (tile, way))) {
                let kind = map.rules.kind(tile);
                exits[tile as usize + 1] |= (kind.exits >> heading(way) & 1) << way;
                let can_enter = !kind.wall && kind.entries >> heading(way) & 1 == 1;
                if let Some((to, price)) = can_enter.then(|| stepper.step_into(from, heading(way), tile)).flatten() {
                    steps[row + tile as usize + 1][usize::from(way)] = Some((number(&mut modes, to), price as u16));
                    if modes.len() > MOST_MODES || price > MOST_PRICE || price.fract() != 0.0 {
                        return None;
                    }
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
        let prices = steps.iter().flatten().flatten().map(|&(_, price)| price);
        let mut machine = Self {
            least_price: prices.clone().min().unwrap_or(0),
            most_price: prices.max().unwrap_or(0),
            outdoes: modes.iter().map(|&one| mask(&|other| outdoes(one, other))).collect(),
            finishing: mask(&|mode| finish.accepts(&stepper, mode)),
            edges: vec![Default::default(); steps.len()],
            tiles,
            exits,
            is_one_way: map.facts.one_way,
            start_modes,
        };
        (0..tiles).for_each(|tile| machine.make_edges(&steps, tile));
        Some(machine)
    }

    /// The edges from a mode, by board tile.
    #[inline]
    pub fn edges_from(&self, mode: u8) -> &[[[Edge; 4]; 4]] {
        &self.edges[usize::from(mode) * self.tiles..][..self.tiles]
    }

    fn make_edges(&mut self, steps: &[Steps], tile: usize) {
        let onto_tile = || (0u8..).zip(steps.iter().skip(tile).step_by(self.tiles));
        let mut prices = [(u16::MAX, 0); MOST_MODES];
        for &(mode, price) in onto_tile().flat_map(|(_, steps)| steps).flatten() {
            let (least, most) = &mut prices[usize::from(mode)];
            (*least, *most) = (price.min(*least), price.max(*most));
        }
        for (from, way, step) in
            onto_tile().flat_map(|(from, steps)| (0..).zip(steps).map(move |(way, step)| (from, way, step)))
        {
            let Some((mode, price)) = *step else { continue };
            // A step that stays in the current bucket cannot be beaten. Without a bound, nor can the first step to a
            // mode whose price on this tile never varies.
            let is_steady = |&(least, most): &(u16, u16)| least >= most.max(price);
            let steady =
                (0..self.outdoes.len()).fold(0u64, |mask, bit| mask | u64::from(is_steady(&prices[bit])) << bit);
            self.edges[usize::from(from) * self.tiles + tile][usize::from(way)] =
                [Progress::Nearer, Progress::Level, Progress::Farther, Progress::Unguided].map(|progress| {
                    let delay = match progress {
                        Progress::Nearer => price - self.least_price,
                        Progress::Farther => price + self.least_price,
                        Progress::Level | Progress::Unguided => price,
                    };
                    let finals = match delay {
                        0 => u64::MAX,
                        _ if progress == Progress::Unguided && steady >> mode & 1 == 1 => steady,
                        _ => 0,
                    };
                    let settles = self.outdoes[usize::from(mode)] & finals;
                    Edge { entry: Entry::new(0, mode, from, way, settles != 0, delay), mode_bit: 1 << mode, settles }
                });
        }
    }
}
