//! One walker of a crowd, for tests, that takes an action at a time on a level that may change between them.

use super::brute;
use super::rules::Rules;
use super::state::State;
use crate::level::{Cell, Level, Piece, Step};
use crate::query::Query;

pub(crate) struct Stroller<'a> {
    rules: Rules<'a>,
    state: State<'a>,
}

impl<'a> Stroller<'a> {
    /// A walker that enters its start at a tick; `None` if that is fatal. The level has no walkers, and the query is empty.
    pub fn enter(level: &'a Level, query: &'a Query, piece: &'a Piece, tick: u64) -> Option<Self> {
        let mut rules = Rules::for_walker(level, query, piece).ok()?;
        let mut state = State { tick, ..rules.before_start(piece.at[0]) };
        rules.start(&mut state).ok().map(|_| Self { rules, state })
    }

    /// Plays an edited level from now on.
    pub fn move_to(&mut self, level: &'a Level, query: &'a Query) {
        self.rules =
            Rules::for_walker(level, query, self.rules.own.expect("it has a walker")).expect("it is in limits");
    }

    pub fn cell(&self) -> Cell {
        self.state.cell
    }

    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// Every action that could be legal.
    pub fn choices(&self) -> Vec<Step> {
        brute::choices(&self.rules, &self.state)
    }

    /// Takes an action and gives the cell stepped into, or changes nothing and says why it is not allowed.
    pub fn act(&mut self, step: Step) -> Result<Cell, String> {
        let mut state = self.state.clone();
        let judged = if step == Step::WAIT {
            self.rules.wait(&mut state, 1)
        } else {
            self.rules.step(&mut state, step).map(drop)
        };
        judged.map_err(|foul| foul.words(&self.rules, &state))?;
        self.state = state;
        Ok(self.rules.hops.first().map_or(self.state.cell, |hop| hop.from))
    }

    /// Lets a tick pass outside the rules.
    pub fn skip_tick(&mut self) {
        self.state.tick += 1;
    }

    pub fn may_end(&mut self) -> bool {
        self.rules.shortfall(&self.state) == Ok(None)
    }
}
