//! Dominance in time: which ticks are equivalent, and which departures need not be tried.

use crate::model::{Dynamics, Feature, Features, Hop, NEVER, Stepper};
use crate::search::job::Job;
use crate::tuning::MANY_PERIODS;

/// Time as one job sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock<'a> {
    pub dynamics: Dynamics,
    /// The price of a tick's wait, if waiting is allowed.
    pub wait: Option<f64>,
    has_deadline: bool,
    /// The ticks at which the pattern of dangers changes, in two ordered lists. They divide time into epochs.
    events: [&'a [u64]; 2],
    /// The last event.
    settled: u64,
    period: Option<u64>,
    longest_cooldown: u64,
    /// Some cheapest route never stays longer than this away from cells that are safe for the whole epoch.
    ///
    /// A longer trip would repeat a state at the same phase. If waiting is no dearer than moving, that loop can be
    /// cut and its ticks spent waiting before setting out.
    longest_trip: Option<u64>,
}

impl<'a> Clock<'a> {
    pub fn new(job: &Job, stepper: &Stepper<'a>) -> Self {
        let model = job.model;
        let dynamics = job.dynamics();
        let events = if dynamics == Dynamics::Changing {
            stepper.schedule.events_of_level_and_units(model.grid().area())
        } else {
            [&[][..]; 2]
        };
        let mut clock = Self {
            dynamics,
            wait: model.level.moves().wait,
            has_deadline: job.task.by.is_some(),
            events,
            settled: events[0].last().max(events[1].last()).copied().unwrap_or(0),
            period: model.timing.period,
            longest_cooldown: model.rules.abilities.iter().map(|ability| ability.cooldown).max().unwrap_or(0),
            longest_trip: None,
        };
        let is_long =
            clock.period.is_some_and(|period| period > 1 && MANY_PERIODS.is_exceeded_per(clock.settled, period));
        // The argument counts the walker's states and the ticks of one action.
        let is_countable = !job.has_any(Features::CHANGES.with(&[
            Feature::Scripts,
            Feature::MoveScript,
            Feature::SlowTiles,
            Feature::Team,
            Feature::Chasers,
        ]));
        if is_long && is_countable && clock.wait.is_some_and(|wait| wait <= model.least_price()) {
            clock.longest_trip =
                longest_trip(stepper, clock.period.unwrap_or(1)).filter(|&ticks| ticks < clock.settled);
        }
        clock
    }

    /// The clock of a walker that cannot wait without changing, and so waits a tick at a time.
    pub fn without_waiting(&self) -> Self {
        Self { wait: None, ..*self }
    }

    /// The earliest tick from which the dangers go on just as they do from this one.
    #[inline]
    pub fn fold(&self, tick: u64) -> u64 {
        match self.period {
            Some(period) if tick > self.settled && tick - self.settled >= period => {
                self.settled + (tick - self.settled) % period
            }
            _ => tick,
        }
    }

    /// One label can dominate another only if their slots are equal. The slot is the end of the safe interval where
    /// waiting is allowed, and the folded tick where it is not.
    #[inline]
    pub fn slot(&self, stepper: &Stepper, cell: u32, tick: u64) -> u64 {
        match (self.dynamics, self.wait) {
            (Dynamics::Changing, Some(_)) => stepper.schedule.next_hot(cell, self.fold(tick)),
            (Dynamics::Changing, None) => self.fold(tick),
            _ => 0,
        }
    }

    /// What a label at tick `one` pays to wait until it can copy a label at tick `other` in the same slot; `None` if it
    /// never can.
    #[inline]
    pub fn cost_to_catch_up(&self, one: u64, other: u64, slot: u64) -> Option<f64> {
        if self.dynamics != Dynamics::Changing {
            return (one <= other || self.dynamics == Dynamics::Static && !self.has_deadline).then_some(0.0);
        }
        let (from, to) = (self.fold(one), self.fold(other));
        let ticks = match self.period {
            _ if from <= to => to - from,
            Some(period) if slot == NEVER && to >= self.settled => to + period - from,
            _ => return None,
        };
        (!self.has_deadline || one + ticks <= other).then(|| self.wait.unwrap_or(0.0) * ticks as f64)
    }

    /// The first and the past-the-last tick of the epoch that has `tick`.
    fn epoch(&self, tick: u64) -> (u64, u64) {
        self.events.iter().fold((0, NEVER), |(began, ends), events| {
            let (past, coming) = events.split_at(events.partition_point(|&event| event <= tick));
            (past.last().map_or(began, |&last| began.max(last)), coming.first().map_or(ends, |&next| ends.min(next)))
        })
    }

    /// The first tick from `tick` on at which it can pay to leave a cell that the walker reached at `arrival`.
    ///
    /// Once a whole period of departures has been tried, later ones in the epoch are copies of those, and matter only
    /// if the trip can outlast the epoch.
    pub fn next_departure(&self, arrival: u64, tick: u64) -> u64 {
        let Some(period) = self.period.filter(|&period| tick - arrival > period) else { return tick };
        let (began, ends) = self.epoch(tick);
        if tick <= began.max(arrival + self.longest_cooldown) + period {
            return tick;
        }
        if ends == NEVER { NEVER } else { self.longest_trip.map_or(tick, |trip| tick.max(ends.saturating_sub(trip))) }
    }

    /// Whether trips have a greatest length, so that the search must know when each began. A trip is the part of a route
    /// since it last left a cell that is [safe for the epoch](Self::is_safe_for_epoch).
    pub fn limits_trips(&self) -> bool {
        self.longest_trip.is_some()
    }

    /// Whether a cell that is safe from `tick` until `hot` is safe for the rest of the epoch.
    pub fn is_safe_for_epoch(&self, tick: u64, hot: u64) -> bool {
        hot >= self.epoch(tick).1
    }

    /// Whether a trip that began at `left` is, by `tick`, longer than any that a cheapest route needs.
    pub fn is_trip_too_long(&self, left: u64, tick: u64) -> bool {
        self.longest_trip.is_some_and(|trip| tick.saturating_sub(left) > trip) && tick < self.epoch(left).1
    }
}

/// The number of states on cells that are sometimes hot, times the period, times the longest action; `None` if that is
/// out of range.
fn longest_trip(stepper: &Stepper, period: u64) -> Option<u64> {
    let (model, rules) = (stepper.model, &stepper.model.rules);
    let key_rings = 1u64.checked_shl(stepper.inventories.wanted_keys())?;
    let headings = model.topology.headings() as u64 + 1;
    let hop_cells = model.grid().used().filter(|&(tile, _)| rules.kind_of_tile(tile).hop != Hop::None);
    let hop_cells: u64 = hop_cells.map(|(tile, _)| u64::from(model.grid().count(tile))).sum();
    let longest_action =
        if model.level.moves().timed_hops { (2 * hop_cells * headings).checked_mul(key_rings)? + 2 } else { 1 };
    let abilities = rules
        .abilities
        .iter()
        .flat_map(|ability| [ability.charges.unwrap_or(0).saturating_add(1), ability.cooldown + 1]);
    let colors = if model.has(Feature::Colors) { rules.colors.len() as u64 + 2 } else { 1 };
    let turns = if model.has_any(Features::HEADING) { headings * stepper.runs() } else { 1 };
    let factors =
        [stepper.schedule.blinking_cells(model.grid().area()) + 2, period, key_rings, colors, turns, longest_action];
    factors.into_iter().chain(abilities).try_fold(1u64, u64::checked_mul)
}
