//! Waiting, for any number of ticks.

use super::chase::FOLLOWED;
use super::foul::Foul;
use super::rules::{Judged, Rules};
use super::state::State;
use crate::level::{Step, Tile};

impl<'a> Rules<'a> {
    /// Waits for as many of `ticks` as are allowed, which may be none, and says what stopped it.
    pub fn wait(&mut self, state: &mut State<'a>, ticks: u64) -> Judged<'a> {
        self.begin_action(state);
        self.level.moves().wait.ok_or(Foul::NoWaiting)?;
        let (began, mut end, mut burnt) = (state.tick, state.tick.saturating_add(ticks), None);
        for (walker, cell) in state.walkers() {
            self.turn_to(walker, Step::WAIT);
            if let Err(foul @ Foul::Hot { tick, .. }) = self.check_cool(cell, began + 1, end) {
                (end, burnt) = (tick - 1, Some((walker, foul)));
            }
        }
        let mut remembered: Option<State> = None;
        while state.tick < end {
            let (vars, chasers, changes) = (state.vars.clone(), state.chasers.clone(), self.changes.len());
            if let Err(foul) = self.wait_a_tick(state, &vars) {
                (state.tick, state.vars, state.chasers) = (state.tick - 1, vars, chasers);
                self.undone = self.changes.split_off(changes);
                return Err(foul);
            }
            let waited = state.tick - began;
            if (&state.vars, &state.chasers) == (&vars, &chasers) {
                // Every later tick would change nothing too.
                state.tick = end;
            } else if self.changes.len() >= self.room {
                return Err(Foul::TooLong);
            } else if let Some(earlier) =
                remembered.take_if(|it| (&it.vars, &it.chasers) == (&state.vars, &state.chasers))
            {
                state.tick = end - (end - state.tick) % (state.tick - earlier.tick);
            } else if !chasers.is_empty() && waited >= FOLLOWED && waited.is_power_of_two() {
                remembered = Some(state.clone());
            }
        }
        let Some((walker, foul)) = burnt else { return Ok(()) };
        self.turn_to(walker, Step::WAIT);
        Err(foul)
    }

    /// `vars` are the variables before it.
    fn wait_a_tick(&mut self, state: &mut State<'a>, vars: &[i64]) -> Judged<'a> {
        state.tick += 1;
        self.turn_to(state.walkers().next().map_or(0, |(walker, _)| walker), Step::WAIT);
        self.run(state, self.level.moves().script.as_ref(), Step::WAIT, None)?;
        if !self.floods.is_empty() {
            let has_changed = |name| self.variable_index(name).is_some_and(|index| vars[index] != state.vars[index]);
            if self.level.parts().tiles().filter_map(Tile::condition).flat_map(|it| it.names()).any(has_changed) {
                self.floods.clear();
            }
        }
        self.chase(state)
    }
}
