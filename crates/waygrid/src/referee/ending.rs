//! Whether a route may end here, and if not, why.

use super::foul::{hot, name, place, too_soon, who, with_values};
use super::heat::{Danger, NEVER};
use super::rules::{Judged, Rules};
use super::state::State;
use crate::level::{Cell, Expr, Step};

/// Why the goal does not hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shortfall<'a> {
    Away { walker: usize, nearest: Cell },
    Key(&'a str),
    Condition(&'a Expr),
    Late { tick: u64, by: u64 },
    Unsafe { walker: usize, at: Cell, tick: u64, danger: Danger },
    ShortRun { walker: usize, least: u32 },
}

impl<'a> Rules<'a> {
    /// The nearest of a walker's goal cells if it has any, and whether that is near enough.
    pub fn nearest_goal(&self, walker: usize, at: Cell) -> Option<(Cell, bool)> {
        let own = self.piece(walker).map(|piece| &piece.goal[..]).filter(|cells| !cells.is_empty());
        let distance = |&target: &Cell| self.shape.distance(at, target, self.task.metric).unwrap_or(u64::MAX);
        let nearest = own.unwrap_or(self.task.targets).iter().copied().min_by_key(distance)?;
        Some((nearest, distance(&nearest) <= u64::from(self.task.within)))
    }

    /// The first part of the goal that does not hold for walkers at rest.
    pub fn shortfall(&mut self, state: &State<'a>) -> Judged<'a, Option<Shortfall<'a>>> {
        let task = self.task;
        self.turn_to(0, Step::WAIT);
        self.read_buttons(state);
        for (walker, at) in state.walkers() {
            if let Some((nearest, false)) = self.nearest_goal(walker, at) {
                return Ok(Some(Shortfall::Away { walker, nearest }));
            }
        }
        if let Some(key) = task.keys.iter().find(|key| !state.keys.contains(key.as_str())) {
            return Ok(Some(Shortfall::Key(key)));
        }
        if let Some(condition) = task.condition
            && self.read(state, condition, state.cell, Step::WAIT)? == 0
        {
            return Ok(Some(Shortfall::Condition(condition)));
        }
        if let Some(by) = task.by.filter(|&by| state.tick > by) {
            return Ok(Some(Shortfall::Late { tick: state.tick, by }));
        }
        for (walker, own) in state.walkers().filter(|_| task.safe) {
            self.turn_to(walker, Step::WAIT);
            if let Some((tick, danger, at)) = self.next_hot(own, state.tick, NEVER) {
                return Ok(Some(Shortfall::Unsafe { walker, at, tick, danger }));
            }
        }
        Ok(self.short_run(state))
    }

    /// The first walker whose run is too short to end on.
    pub fn short_run(&self, state: &State) -> Option<Shortfall<'a>> {
        let short =
            |(walker, _)| Some(Shortfall::ShortRun { walker, least: self.unmet_run(state.member(walker).run)? });
        state.walkers().find_map(short)
    }
}

impl Shortfall<'_> {
    pub fn words(self, rules: &Rules, state: &State) -> String {
        let (level, switches) = (rules.level, &rules.fixtures.switches);
        let (name, place) = (|cell| name(level, cell), |cell| place(level, cell));
        let subject = |walker| if level.team().is_some() { who(level, walker) } else { "the route".into() };
        match self {
            Self::Away { walker, nearest } => {
                let (who, at) = (subject(walker), place(state.member(walker).cell));
                match rules.task.within {
                    0 => format!("{who} ends at {at}, not on the goal at {}", place(nearest)),
                    within => format!("{who} ends at {at}, not within {within} of the goal at {}", place(nearest)),
                }
            }
            Self::Key(key) => format!("the route ends without the key `{key}`"),
            Self::Condition(condition)
                if let Some(mut bare) = switches.bare_plates(condition.as_str().trim(), &state.crates)
                    && let Some((cell, takes)) = bare.next() =>
            {
                let plate = match switches.plates.len() {
                    1 => "plate".into(),
                    _ => format!("plate of `{}`", condition.as_str().trim()),
                };
                match takes {
                    Some(kind) => format!("the goal needs a crate of the kind `{kind}` on {}", name(cell)),
                    None => format!("the goal needs a crate on every {plate}, and there is none on {}", name(cell)),
                }
            }
            Self::Condition(condition) => format!("the goal needs {}", with_values(rules, state, condition)),
            Self::Late { tick, by } => format!("the route ends at tick {tick}, but must end by tick {by}"),
            Self::Unsafe { walker, at, tick, danger } => {
                let who = subject(walker);
                format!("{who} does not end in safety: {}", hot(level, at, tick, danger))
            }
            Self::ShortRun { walker, least } => {
                let (who, run) = (subject(walker), state.member(walker).run);
                format!("{who} ends {}", too_soon(run, least))
            }
        }
    }
}
