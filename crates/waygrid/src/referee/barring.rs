//! What bars the walker or a crate from going to the next cell, and what the walker's body covers.

use super::fences;
use super::foul::Foul;
use super::rules::{Judged, Rules};
use super::state::State;
use crate::level::{Cell, Step, Steps};

/// Where a pushed crate stops.
pub(super) struct Push {
    pub to: Cell,
    pub sinks: bool,
}

impl<'a> Rules<'a> {
    /// The cells that the walker covers with its own cell on `cell`. They must be on the map.
    pub fn body(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.shape.square(cell, self.level.moves().size)
    }

    pub fn is_diagonal(&self, step: Step) -> bool {
        self.level.moves().steps == Steps::Eight && step.dx != 0 && step.dy != 0
    }

    /// The next cell that way, unless going there is barred. Crates are left to the caller.
    pub fn advance(&self, state: &State, from: Cell, step: Step) -> Judged<'a, Cell> {
        let moves = self.level.moves();
        let to = self.shape.neighbour(from, step).filter(|&to| self.shape.has_room(to, moves.size));
        let to = to.ok_or(Foul::Edge { from, step })?;
        self.check_walls(state, to)?;
        if let Some(fence) = fences::in_the_way(self.level, from, to, step) {
            return Err(Foul::Fence { step, fence });
        }
        self.check_gates(state, to, step)?;
        let (left, tile) = (self.tile(state, from), self.tile(state, to));
        match step.direction() {
            Some(way) if !left.exits().contains(way) => return Err(Foul::Exit { from, way }),
            Some(way) if !tile.entries().contains(way) => return Err(Foul::Entry { to, way }),
            _ => {}
        }
        let rise = tile.height() - left.height();
        if let Some(most) = moves.max_climb.filter(|&most| rise > most) {
            return Err(Foul::Climb { to, rise, most });
        }
        if let Some(most) = moves.max_drop.filter(|&most| -rise > most) {
            return Err(Foul::Drop { to, fall: -rise, most });
        }
        if self.is_diagonal(step) {
            let walls = [Cell { y: from.y, ..to }, Cell { x: from.x, ..to }].map(|place| self.wall_under(state, place));
            let count = walls.iter().flatten().count();
            if let Some(wall) = walls[1].or(walls[0]).filter(|_| count > moves.corners.into()) {
                return Err(Foul::Corner { to, wall, both: count == 2 });
            }
        }
        Ok(to)
    }

    fn wall_under(&self, state: &State, place: Cell) -> Option<Cell> {
        self.body(place).find(|&cell| self.tile(state, cell).is_wall() || self.is_avoided(cell))
    }

    /// Whether the edge and the walls leave the walker room at a place.
    pub fn check_walls(&self, state: &State, place: Cell) -> Judged<'a> {
        if !self.shape.has_room(place, self.level.moves().size) {
            return Err(Foul::NoRoom(place));
        }
        self.wall_under(state, place).map_or(Ok(()), |wall| Err(Foul::Wall(wall)))
    }

    /// Whether the doors and `if`s at a place let the walker in.
    pub fn check_gates(&self, state: &State, place: Cell, travel: Step) -> Judged<'a> {
        for at in self.body(place) {
            let tile = self.tile(state, at);
            if let Some(key) = tile.door().filter(|key| !state.keys.contains(key)) {
                return Err(Foul::Door { at, key });
            }
            if let Some(condition) = tile.condition()
                && self.read(state, condition, at, travel)? == 0
            {
                return Err(Foul::Condition { at, condition });
            }
        }
        Ok(())
    }

    /// The next cell that way for a thrown walker or a crate; `None` if it is barred, or has a crate or `needs`.
    pub fn onward(&self, state: &State, from: Cell, step: Step) -> Judged<'a, Option<Cell>> {
        match self.advance(state, from, step) {
            Ok(to) => Ok((self.tile(state, to).needs().is_none() && !state.crates.contains_key(&to)).then_some(to)),
            Err(foul @ Foul::Overflow(_)) => Err(foul),
            Err(_) => Ok(None),
        }
    }

    /// The whole move of the crate on `from`. As it still counts as standing there, it cannot slide full circle.
    pub fn push(&self, state: &State, from: Cell, step: Step) -> Judged<'a, Push> {
        let is_free = |to: &Cell| !self.fixtures.portals.contains_key(to) && !self.fixtures.far_ends.contains(to);
        let mut to = self.onward(state, from, step)?.filter(is_free).ok_or(Foul::Stuck { at: from, step })?;
        while self.tile(state, to).is_ice()
            && !self.tile(state, to).is_deadly()
            && let Some(next) = self.onward(state, to, step)?.filter(is_free)
        {
            to = next;
        }
        Ok(Push { to, sinks: self.tile(state, to).is_deadly() })
    }
}
