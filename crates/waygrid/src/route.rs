//! A route and its cost.

use std::cmp::Ordering;
use std::fmt;

use crate::level::{Cell, Step};

/// The price of a route or an action: exact where every price is whole, and otherwise within 1e-9 (relative).
///
/// It compares with other costs and with `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost(pub(crate) f64);

impl Cost {
    /// The cost as a float.
    pub fn as_f64(self) -> f64 {
        self.0
    }

    /// The cost as an integer, if it is whole.
    pub fn as_u64(self) -> Option<u64> {
        (self.0.fract() == 0.0 && self.0 <= (1u64 << 53) as f64).then_some(self.0 as u64)
    }

    /// Whether two costs count as the same: equal if both are whole, and otherwise within 1e-9 (relative).
    pub fn ties_with(self, other: Cost) -> bool {
        match (self.as_u64(), other.as_u64()) {
            (Some(one), Some(other)) => one == other,
            _ => (self.0 - other.0).abs() <= 1e-9 * self.0.max(other.0),
        }
    }
}

// A cost is never NaN.
impl Eq for Cost {}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<f64> for Cost {
    fn eq(&self, other: &f64) -> bool {
        self.0 == *other
    }
}

impl PartialOrd<f64> for Cost {
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        self.0.partial_cmp(other)
    }
}

impl From<Cost> for f64 {
    fn from(cost: Cost) -> f64 {
        cost.0
    }
}

/// A whole cost in full, and any other to twelve significant digits, which hides the noise of summing.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_u64() {
            Some(_) => self.0.fmt(f),
            None => format!("{:.11e}", self.0).parse().unwrap_or(self.0).fmt(f),
        }
    }
}

/// One step with all the throws that it set off, or one spell of waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// What the walker chose to do.
    pub step: Step,
    /// How many ticks a wait lasts; 1 for a step.
    pub repeat: u64,
    /// Where the walker comes to rest.
    pub to: Cell,
    /// The tick at which it is over.
    pub tick: u64,
    /// Its price; of a wait, for all its ticks.
    pub cost: Cost,
}

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    start: Cell,
    start_tick: u64,
    ticks: u64,
    cost: f64,
    runs: Vec<Run>,
}

/// `count` equal actions in a straight line, or one action that ends anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    step: Step,
    to: Cell,
    count: u64,
    /// Of each action.
    price: f64,
    /// Of each action. Zero marks a plain step or wait: one tick, and no throw.
    thrown_ticks: u64,
}

impl Route {
    /// A route that has not left its start, with room for `runs` straight runs.
    pub(crate) fn new(start: Cell, start_tick: u64, runs: usize) -> Self {
        Self { start, start_tick, ticks: 0, cost: 0.0, runs: Vec::with_capacity(runs) }
    }

    /// Adds `count` waits or unthrown steps of `price` each.
    #[inline]
    pub(crate) fn push_straight(&mut self, step: Step, count: u64, price: f64) {
        if count == 0 {
            return;
        }
        let to = advanced(self.end(), step, count as i64);
        self.ticks += count;
        self.cost += price * count as f64;
        match self.runs.last_mut() {
            Some(last) if last.step == step && last.price == price && last.thrown_ticks == 0 => {
                last.count += count;
                last.to = to;
            }
            _ => self.runs.push(Run { step, to, count, price, thrown_ticks: 0 }),
        }
    }

    /// Adds one step that comes to rest on `to`.
    pub(crate) fn push_step(&mut self, step: Step, to: Cell, ticks: u64, price: f64) {
        if ticks == 1 && to == advanced(self.end(), step, 1) {
            return self.push_straight(step, 1, price);
        }
        self.ticks += ticks;
        self.cost += price;
        self.runs.push(Run { step, to, count: 1, price, thrown_ticks: ticks });
    }

    /// The cell that it starts on.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cell that it ends on.
    pub fn end(&self) -> Cell {
        self.runs.last().map_or(self.start, |run| run.to)
    }

    /// The tick at which it starts.
    pub fn start_tick(&self) -> u64 {
        self.start_tick
    }

    /// How many ticks it takes.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Its price.
    pub fn cost(&self) -> Cost {
        Cost(self.cost)
    }

    /// Its actions in order. Waits in a row are one action.
    pub fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        let mut clock = self.start_tick;
        self.runs.iter().flat_map(move |run| {
            let (actions, repeat) = if run.step == Step::WAIT { (1, run.count) } else { (run.count, 1) };
            let (began, ticks) = (clock, run.thrown_ticks.max(1) * repeat);
            clock += ticks * actions;
            (1..=actions).map(move |done| Action {
                step: run.step,
                repeat,
                to: advanced(run.to, run.step, done as i64 - actions as i64),
                tick: began + done * ticks,
                cost: Cost(run.price * repeat as f64),
            })
        })
    }

    /// What the walker chooses, as steps and how often each is made in a row.
    pub fn steps(&self) -> impl Iterator<Item = (Step, u64)> + '_ {
        let same_steps = self.runs.chunk_by(|one, next| one.step == next.step);
        same_steps.map(|runs| (runs[0].step, runs.iter().map(|run| run.count).sum()))
    }

    /// The start, then the cell where each step comes to rest. Waits add nothing.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let moving = self.runs.iter().filter(|run| run.step != Step::WAIT);
        let along = |run: &Run| {
            let Run { to, step, count, .. } = *run;
            (1 - count as i64..1).map(move |back| advanced(to, step, back))
        };
        std::iter::once(self.start).chain(moving.flat_map(along))
    }

    /// The start, the end, and the cells between at which the walker turns, or steps into or rests after a throw.
    pub fn corners(&self) -> impl Iterator<Item = Cell> + '_ {
        let mut moving = self.runs.iter().filter(|run| run.step != Step::WAIT).peekable();
        let ends = std::iter::from_fn(move || {
            let mut run = moving.next()?;
            while let Some(next) =
                moving.next_if(|next| next.step == run.step && next.thrown_ticks + run.thrown_ticks == 0)
            {
                run = next;
            }
            Some(run.to)
        });
        std::iter::once(self.start).chain(ends)
    }
}

fn advanced(cell: Cell, step: Step, times: i64) -> Cell {
    let along = |at: u32, by: i32| (i64::from(at) + i64::from(by) * times) as u32;
    Cell::new(along(cell.x, step.dx), along(cell.y, step.dy))
}
