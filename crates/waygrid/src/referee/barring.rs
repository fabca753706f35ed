//! What bars a walker, a crate or a chaser from going to the next cell, and what a walker's body covers.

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
    /// The cells that a walker covers with its own cell on `cell`. It must [have room](Self::has_room) there.
    pub fn body_of(&self, walker: usize, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        self.cells_of(Some(walker), cell)
    }

    /// The same for the walker or chaser that the rules are read for.
    pub fn body(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        self.cells_of(self.actor, cell)
    }

    fn cells_of(&self, walker: Option<usize>, own: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let (shape, side, drawn) = (self.shape, self.side(walker), self.drawn(walker));
        let columns = side.min(shape.width) as usize;
        // Counting is much quicker than a chain of iterators, for the one cell that most walkers have.
        (0..drawn.len().max(columns * side.min(shape.height) as usize)).filter_map(move |index| match drawn {
            _ if index == 0 => Some(own),
            [] => shape.neighbour(own, Step::new((index % columns) as i32, (index / columns) as i32)),
            [first, ..] => {
                let Cell { x, y, .. } = drawn[index];
                shape.neighbour(own, Step::new(x as i32 - first.x as i32, y as i32 - first.y as i32))
            }
        })
    }

    fn side(&self, walker: Option<usize>) -> u32 {
        walker.map_or(1, |_| self.level.moves().size)
    }

    /// The body of a team's walker, where it starts. Empty for any other.
    fn drawn(&self, walker: Option<usize>) -> &'a [Cell] {
        walker.and_then(|walker| self.piece(walker)).map_or(&[], |piece| &piece.at)
    }

    fn has_room(&self, place: Cell) -> bool {
        match self.drawn(self.actor).len() {
            0 => self.shape.has_room(place, self.side(self.actor)),
            cells => self.body(place).count() == cells,
        }
    }

    pub fn is_diagonal(&self, step: Step) -> bool {
        self.level.moves().steps == Steps::Eight && step.dx != 0 && step.dy != 0
    }

    /// The next cell that way, unless going there is barred. Crates are left to the caller.
    pub fn advance(&self, state: &State, from: Cell, step: Step) -> Judged<'a, Cell> {
        let moves = self.level.moves();
        let to = self.shape.neighbour(from, step).filter(|&to| self.has_room(to));
        let to = to.ok_or(Foul::Edge { from, step })?;
        self.check_walls(state, to)?;
        if let Some(fence) = fences::in_the_way(self.level, from, to, step) {
            return Err(Foul::Fence { step, fence });
        }
        self.check_others(state, to)?;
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

    /// Where a step of several cells ends.
    pub fn long_way(&self, state: &State, step: Step, length: u32) -> Judged<'a, Cell> {
        let (mut at, mut left) = (state.cell, length);
        while left > 0 {
            (at, left) = (self.advance(state, at, step)?, left - 1);
            if state.crates.contains_key(&at) {
                return Err(Foul::CrateOnTheWay(at));
            }
            if let Some(ability) = self.tile(state, at).needs().filter(|_| left > 0) {
                return Err(Foul::NeedsOnTheWay { at, ability });
            }
            // Once round a wrapped map, every further whole circle is the same.
            if at == state.cell {
                left %= length - left;
            }
        }
        Ok(at)
    }

    fn wall_under(&self, state: &State, place: Cell) -> Option<Cell> {
        self.body(place).find(|&cell| self.tile(state, cell).is_wall() || self.is_avoided(cell))
    }

    /// Whether the edge and the walls leave the walker room at a place.
    pub fn check_walls(&self, state: &State, place: Cell) -> Judged<'a> {
        if !self.has_room(place) {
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

    /// The same for a crate or a chaser, which portals and their far ends bar too.
    pub fn slide(&self, state: &State, from: Cell, step: Step) -> Judged<'a, Option<Cell>> {
        let is_free = |to: &Cell| !self.fixtures.portals.contains_key(to) && !self.fixtures.far_ends.contains(to);
        Ok(self.onward(state, from, step)?.filter(is_free))
    }

    /// The whole move of the crate on `from`. As it still counts as standing there, it cannot slide full circle.
    pub fn push(&self, state: &State, from: Cell, step: Step) -> Judged<'a, Push> {
        let is_free = |to: &Cell| !state.chasers.contains(to);
        let mut to = self.slide(state, from, step)?.filter(is_free).ok_or(Foul::Stuck { at: from, step })?;
        while self.tile(state, to).is_ice()
            && !self.tile(state, to).is_deadly()
            && let Some(next) = self.slide(state, to, step)?.filter(is_free)
        {
            to = next;
        }
        Ok(Push { to, sinks: self.tile(state, to).is_deadly() })
    }
}
