//! The throws and portal jumps that follow a step.

use super::foul::Foul;
use super::report::{Hop, HopKind};
use super::rules::{Judged, Rules};
use super::state::State;
use crate::level::{Cell, Step};

impl<'a> Rules<'a> {
    /// `travel` is the direction in which the walker came onto its cell.
    pub fn hop_until_rest(&mut self, state: &mut State<'a>, mut travel: Step) -> Judged<'a> {
        // Hops that never end come back to some earlier moment. One is remembered, each twice as late as the last.
        let mut remembered: Option<State> = None;
        while let Some(hop) = self.next_hop(state, travel)? {
            if let Some(way) = hop.step.filter(|&way| state.heading != Some(way)) {
                (state.heading, state.run) = (Some(way), 0);
            }
            if remembered.as_ref().is_some_and(|earlier| sets_out_alike(earlier, state)) {
                return Err(Foul::Endless(hop.from));
            }
            if self.hop >= 4 && self.hop.is_power_of_two() {
                remembered = Some(state.clone());
            }
            if self.hops.len() + self.changes.len() >= self.room {
                return Err(Foul::TooLong);
            }
            travel = state.heading.unwrap_or(Step::WAIT);
            if self.level.moves().timed_hops {
                self.hop_prices.push(self.tile_cost(state, hop.to, travel)?);
                self.pass_tick(state, hop.to)?;
            }
            self.hops.push(Hop { tick: state.tick, ..hop });
            self.hop += 1;
            self.leave(state, hop.to)?;
            self.enter(state, travel)?;
        }
        Ok(())
    }

    /// Where the cell just entered sends the walker, if anywhere.
    fn next_hop(&self, state: &State<'a>, travel: Step) -> Judged<'a, Option<Hop>> {
        let (from, tile) = (state.cell, self.tile(state, state.cell));
        let hop = |kind, to, step, cells| Hop { kind, from, to, tick: state.tick, step, cells };
        if tile.portal().is_some() {
            let came_by_portal = self.hop > 0 && self.hops.last().is_some_and(|hop| hop.kind == HopKind::Portal);
            return Ok((!came_by_portal).then(|| hop(HopKind::Portal, self.fixtures.portals[&from], None, 0)));
        }
        let spring = self.field(state, (tile.spring().unwrap_or(0).into(), tile.spring_expr()), from, travel)?;
        let (kind, way) = match (tile.conveyor(), state.heading) {
            (Some(direction), _) => (HopKind::Conveyor, direction.step()),
            (None, Some(heading)) if spring >= 1 => (HopKind::Spring, heading),
            (None, Some(heading)) if self.field(state, (tile.is_ice().into(), tile.ice_expr()), from, travel)? != 0 => {
                (HopKind::Ice, heading)
            }
            _ => return Ok(None),
        };
        let (to, cells) = self.flight(state, way, spring.max(1) as u32)?;
        Ok((cells > 0).then(|| hop(kind, to, Some(way), cells)))
    }

    /// Where a throw of up to `length` cells stops, and how many it flew.
    fn flight(&self, state: &State<'a>, way: Step, length: u32) -> Judged<'a, (Cell, u32)> {
        let (mut at, mut flown) = (state.cell, 0);
        while flown < length
            && let Some(next) = self.onward(state, at, way)?
        {
            (at, flown) = (next, flown + 1);
            // Once round a wrapped map, every further whole circle is the same.
            if at == state.cell {
                flown = length - length % flown;
            }
        }
        Ok((at, flown))
    }
}

fn sets_out_alike(one: &State, other: &State) -> bool {
    (one.cell, one.heading, &one.keys, &one.vars, &one.replaced)
        == (other.cell, other.heading, &other.keys, &other.vars, &other.replaced)
}
