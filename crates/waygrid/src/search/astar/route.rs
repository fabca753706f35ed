//! The route to an expanded state, from the log.

use super::search::{ANY_CHOICE, DIRECTION_BITS, NO_PARENT, TableSearch};
use crate::error::Result;
use crate::model::{WAIT, plus};
use crate::route::Route;
use crate::search::board::Word;
use crate::search::job::broken_route;

impl<W: Word> TableSearch<'_, W> {
    /// `last` is a place in the log.
    pub(super) fn route(&mut self, last: u32) -> Result<Route> {
        let super::search::Store { transitions, log, trail, .. } = &mut *self.store;
        let (board, topology) = (self.board, &self.job.model.topology);
        trail.clear();
        let mut entry = log[last as usize];
        while entry.1 != NO_PARENT {
            trail.push(entry);
            entry = log[(entry.1 >> DIRECTION_BITS) as usize];
        }
        let mut from = transitions.plane.split(entry.0);
        let mut route = self.job.new_route(board.layout.cell(from.1), trail.len() / 2);
        for &(state, via) in trail.iter().rev() {
            let (to, direction) = (transitions.plane.split(state), (via & ANY_CHOICE) as usize);
            let (choice, price, ticks) = if let Some(&choice) = transitions.choices.get(direction) {
                let (price, ticks) = transitions.details[transitions.slot(board, from, direction)];
                let tile_cost = board.costs(self.job.model).map(|costs| {
                    let left = if self.job.model.averages() { costs.at(from.1) } else { 0.0 };
                    left + costs.at(from.1.wrapping_add(transitions.offsets[direction]))
                });
                (choice, tile_cost.map_or(price, |cost| plus(cost * self.factors[direction], price)), ticks)
            } else {
                let choices = topology.choices(self.job.model.grid().index(route.end()) as u32).chain([WAIT]);
                let actions = choices.filter_map(|choice| {
                    Some((choice, transitions.act(&mut self.stepper, board, from, choice).ok()??))
                });
                let ways =
                    actions.filter(|(_, (_, end))| *end == state).map(|(choice, (it, _))| (choice, it.price, it.ticks));
                ways.min_by(|one, other| one.1.total_cmp(&other.1)).ok_or_else(broken_route)?
            };
            route.push_step(topology.step(route.end(), choice), board.layout.cell(to.1), ticks, price);
            from = to;
        }
        Ok(route)
    }
}
