//! A route and its cost.

use std::cmp::Ordering;
use std::fmt;

use crate::level::{Cell, Hex, Step};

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

/// One step or link with all the throws that it set off, or one spell of waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Action {
    /// What the walker chose to do.
    pub step: Step,
    /// The far end, if the step takes a link or stairs.
    pub link: Option<Cell>,
    /// How many ticks a wait lasts; 1 for a step.
    pub repeat: u64,
    /// Where the walker comes to rest: in a team, the one that the step [names](Step::walker), or else walker 0.
    pub to: Cell,
    /// The tick at which it is over.
    pub tick: u64,
    /// Its price; of a wait, for all its ticks.
    pub cost: Cost,
}

/// A way from a start to a goal.
///
/// With a [`Team`](crate::Team), it holds the actions of all its walkers. Its [start](Self::start), [end](Self::end),
/// [cells](Self::cells) and [corners](Self::corners) are then those of walker 0, and [`places`](Self::places) has the others'.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    start: Cell,
    start_tick: u64,
    start_cost: f64,
    ticks: u64,
    cost: f64,
    hex: Option<Hex>,
    runs: Vec<Run>,
    /// With a team, the own cell of each walker at the start and after each step. Otherwise empty.
    places: Vec<Vec<Cell>>,
}

/// `count` equal actions in a straight line, or one action that ends anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    step: Step,
    to: Cell,
    count: u64,
    /// Of each action.
    price: f64,
    /// Of each action.
    ticks: u64,
    /// Whether it ends anywhere but straight ahead: after a throw or a link, or round an edge.
    jumps: bool,
}

impl Route {
    /// A route that has not left its start, with room for `runs` straight runs.
    pub(crate) fn new(start: Cell, start_tick: u64, runs: usize) -> Self {
        Self {
            start,
            start_tick,
            start_cost: 0.0,
            ticks: 0,
            cost: 0.0,
            hex: None,
            runs: Vec::with_capacity(runs),
            places: Vec::new(),
        }
    }

    /// Says, before any step is added, which cell is straight ahead. Without it a line of hexes has false corners.
    pub(crate) fn on(self, hex: Option<Hex>) -> Self {
        Self { hex, ..self }
    }

    /// Adds the price of the start, which has not been paid yet.
    pub(crate) fn paying_start(self, price: f64) -> Self {
        Self { start_cost: price, cost: self.cost + price, ..self }
    }

    /// Adds `count` waits, or steps straight ahead that cross no edge, of one tick and `price` each.
    #[inline]
    pub(crate) fn push_straight(&mut self, step: Step, count: u64, price: f64) {
        if count > 0 {
            let to = self.advanced(self.end(), step, count as i64);
            self.push(Run { step, to, count, price, ticks: 1, jumps: false });
        }
    }

    /// Adds one step or link that comes to rest on `to`.
    pub(crate) fn push_step(&mut self, step: Step, to: Cell, ticks: u64, price: f64) {
        let jumps = step != step.bare() || step.is_link() || to != self.advanced(self.end(), step, 1);
        self.push(Run { step, to, count: 1, price, ticks, jumps });
    }

    /// Says, before any step is added, where each walker of a team starts.
    pub(crate) fn of_team(self, starts: Vec<Cell>) -> Self {
        Self { places: vec![starts], ..self }
    }

    /// Adds one step or link of a team, given where each walker then is.
    pub(crate) fn push_team_step(&mut self, step: Step, places: Vec<Cell>, price: f64) {
        self.push(Run { step, to: places[0], count: 1, price, ticks: 1, jumps: true });
        self.places.push(places);
    }

    #[inline]
    fn push(&mut self, run: Run) {
        self.ticks += run.ticks * run.count;
        self.cost += run.price * run.count as f64;
        match self.runs.last_mut() {
            Some(last) if last.continues_into(&run) && (last.price, last.ticks) == (run.price, run.ticks) => {
                last.count += run.count;
                last.to = run.to;
            }
            _ => self.runs.push(run),
        }
    }

    #[inline]
    fn advanced(&self, cell: Cell, step: Step, times: i64) -> Cell {
        let along = |at: u32, by: i32| i64::from(at) + i64::from(by) * times;
        let [x, y] = match self.hex {
            Some(hex) => hex.advance(cell, step, times),
            None => [along(cell.x, step.dx), along(cell.y, step.dy)],
        };
        Cell { x: x as u32, y: y as u32, z: cell.z }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn hex(&self) -> Option<Hex> {
        self.hex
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

    /// Its price: that of its actions, and of its [start](Self::start_cost).
    pub fn cost(&self) -> Cost {
        Cost(self.cost)
    }

    /// What the start cell costs: 0 without [`Moves::pay_start`](crate::Moves::pay_start).
    pub fn start_cost(&self) -> Cost {
        Cost(self.start_cost)
    }

    /// Its actions in order. Waits in a row are one action.
    pub fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        let (mut clock, mut cell) = (self.start_tick, self.start);
        let mut places = self.places.windows(2);
        self.runs.iter().flat_map(move |run| {
            let (actions, repeat) = if run.step == Step::WAIT { (1, run.count) } else { (run.count, 1) };
            let (began, ticks) = (clock, run.ticks * repeat);
            let moved = (run.step != Step::WAIT).then(|| places.next()).flatten().zip(run.step.walker());
            let own = (std::mem::replace(&mut cell, run.to), run.to);
            let (from, to) = moved.map_or(own, |(places, walker)| (places[0][walker], places[1][walker]));
            let link = run.step.link_end(from);
            clock += ticks * actions;
            (1..=actions).map(move |done| Action {
                step: run.step,
                link,
                repeat,
                to: self.advanced(to, run.step, done as i64 - actions as i64),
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

    /// With a [`Team`](crate::Team), the own cell of every walker at the start, and then after each step or link. Waits add
    /// nothing. A walker that has left the board is where it left. It is empty for a level with no team.
    pub fn places(&self) -> &[Vec<Cell>] {
        &self.places
    }

    /// The start, then the cell where each step comes to rest. Waits add nothing.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let moving = self.runs.iter().filter(|run| run.step != Step::WAIT);
        let along = move |run: &Run| {
            let Run { to, step, count, .. } = *run;
            (1 - count as i64..1).map(move |back| self.advanced(to, step, back))
        };
        std::iter::once(self.start).chain(moving.flat_map(along))
    }

    /// The start, the end, and the cells between at which the walker turns, or at which a throw, a link or
    /// a step round an edge begins or ends.
    pub fn corners(&self) -> impl Iterator<Item = Cell> + '_ {
        let mut moving = self.runs.iter().filter(|run| run.step != Step::WAIT).peekable();
        let ends = std::iter::from_fn(move || {
            let mut run = moving.next()?;
            while let Some(next) = moving.next_if(|next| run.continues_into(next)) {
                run = next;
            }
            Some(run.to)
        });
        std::iter::once(self.start).chain(ends)
    }
}

impl Run {
    #[inline]
    fn continues_into(&self, next: &Run) -> bool {
        self.step == next.step && !self.jumps && !next.jumps
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Direction::{East, Northeast};

    #[test]
    fn a_line_of_hexes_has_no_corners_and_stairs_are_no_wait() {
        let cells = [(0, 3, 0), (1, 2, 0), (1, 1, 0), (2, 0, 0), (2, 0, 1), (3, 0, 1), (4, 0, 1)].map(Cell::from);
        let mut route = Route::new(cells[0], 0, 0).on(Some(Hex::OddR));
        cells[1..4].iter().for_each(|&to| route.push_step(Northeast.step(), to, 1, 1.0));
        route.push_step(Step::link(cells[3], cells[4]), cells[4], 1, 2.0);
        route.push_step(East.step(), cells[5], 3, 3.0);
        route.push_step(East.step(), cells[6], 1, 1.0);
        assert_eq!(Vec::from_iter(route.cells()), cells);
        assert_eq!(Vec::from_iter(route.corners()), [cells[0], cells[3], cells[4], cells[6]]);
        assert_eq!(Vec::from_iter(route.actions().map(|action| action.tick)), [1, 2, 3, 4, 7, 8]);
        assert_eq!(Vec::from_iter(route.actions().filter_map(|action| action.link)), [cells[4]]);
        let steps = Vec::from_iter(route.steps().map(|(step, count)| format!("{step} {count}")));
        assert_eq!(steps, ["northeast 3", "upstairs 1", "east 2"]);
    }
}
