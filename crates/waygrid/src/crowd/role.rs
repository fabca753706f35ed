//! One kind of walker: the rules that it plays by, its body and its steps.

use std::sync::{Arc, LazyLock};

use waygrid_crowd::{Lattice, Node, Tick};

use super::states::States;
use crate::error::{Error, Limit, Result};
use crate::game::Profiles;
use crate::level::{Cell, Directions, Level, Piece, Step, Steps, Team, Tile, Walker};
use crate::model::{Choice, Finish, Heading, Model, Stepper, WAIT};
use crate::query::Task;

/// Walkers that have the same one share their states.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct RoleKey {
    pub profile: Option<String>,
    limbs: Vec<Step>,
    steps: Option<Vec<Step>>,
}

#[derive(Debug)]
pub(super) struct Role {
    pub key: RoleKey,
    pub model: Arc<Model>,
}

impl RoleKey {
    pub fn of(piece: &Piece) -> Self {
        Self { profile: piece.profile.clone(), limbs: piece.offsets().skip(1).collect(), steps: piece.steps.clone() }
    }
}

pub(super) fn lattice(level: &Level) -> Lattice {
    let (wraps, has_diagonals) = ([level.wrap().x, level.wrap().y], level.moves().steps == Steps::Eight);
    Lattice { width: level.width(), height: level.height(), floors: level.floors(), wraps, has_diagonals }
}

/// Refuses the rules that a crowd, or one of these walkers, cannot have. A level file's are checked as it is read.
pub(super) fn check_rules(profiles: &Profiles, walkers: &[Piece]) -> Result<()> {
    walkers.iter().try_for_each(|piece| profiles.level(piece.profile.as_deref()).map(drop))?;
    for (name, level) in profiles.levels() {
        let (moves, has) = (level.moves(), |rule: fn(&Tile) -> bool| level.parts().tiles().any(rule));
        let has_body = walkers.iter().any(|piece| piece.at.len() > 1 && piece.profile.as_deref() == name);
        let rules = [
            ("becomes", has(|tile| tile.becomes().is_some())),
            ("crate", has(Tile::has_crate)),
            ("plate", has(|tile| tile.plate().is_some())),
            ("button", has(|tile| tile.button().is_some())),
            ("fences", has_body && has(|tile| tile.fences() != Directions::NONE)),
            ("chasers", !level.chasers().is_empty()),
            ("size", moves.size > 1),
            ("pay_start", moves.pay_start),
            ("timed_hops", moves.timed_hops),
        ];
        if let Some((field, _)) = rules.into_iter().find(|&(_, is_used)| is_used) {
            let error = Error::invalid(format!("`{field}` cannot be used with walkers that move at once"));
            return Err(name.into_iter().fold(error, Error::in_profile));
        }
    }
    Ok(())
}

/// Refuses tables of distances that take too many bytes. They are most of a large crowd's memory, so they may take twice the limit.
pub(super) fn check_tables(level: &Level, bytes: usize) -> Result<()> {
    let memory = level.limits().memory;
    let message = || format!("the walkers' tables of distances are past twice the limit of {memory} bytes");
    if bytes as u64 / 2 > memory { Err(Error::limit(Limit::Memory, message())) } else { Ok(()) }
}

impl Role {
    /// That of a walker, given the level of its profile.
    pub fn new(level: &Level, piece: &Piece) -> Self {
        // The stepper knows bodies only in teams.
        let team = (piece.at.len() > 1).then(|| Team::at_once([Piece::at(piece.at.clone())]));
        Self { key: RoleKey::of(piece), model: Arc::new(Model::new(level.with_walkers(team))) }
    }

    /// The level's goal, but for its cells and all that depends on the tick.
    pub fn task(&self) -> Task<'_> {
        static FRESH: LazyLock<Walker> = LazyLock::new(Walker::default);
        let goal = self.model.level.goal();
        Task {
            starts: &[],
            tick: 0,
            walker: &FRESH,
            targets: &[],
            has_own_goals: false,
            within: goal.within,
            metric: goal.metric,
            safe: false,
            keys: &goal.keys,
            by: None,
            condition: goal.condition.as_ref(),
            surcharges: None,
            source_costs: None,
        }
    }

    #[inline]
    pub fn may_take(&self, choice: Choice) -> bool {
        let (topology, Some(steps)) = (&self.model.topology, &self.key.steps) else { return true };
        let plain = topology.split(choice).plain;
        plain > WAIT || steps.contains(&topology.vector(plain as Heading))
    }

    /// The cell that an allowed step or link enters, before any hop.
    pub fn entered(&self, at: Cell, choice: Choice) -> Cell {
        let (topology, choice) = (&self.model.topology, self.model.topology.split(choice));
        let ahead = || (0..choice.length).try_fold(at, |at, _| topology.neighbour(at, choice.plain as Heading));
        topology.link(choice.plain).map(|link| link.to).or_else(ahead).unwrap_or(at)
    }

    pub fn body_size(&self) -> usize {
        1 + self.key.limbs.len()
    }

    /// Whether it would lie on the map and cover no wall there.
    pub fn has_room(&self, place: u32) -> bool {
        let is_open = |&cell: &u32| !self.model.kind_at(self.model.grid().cell(cell as usize)).wall;
        self.body(place).filter(is_open).count() == self.body_size()
    }

    /// The indices of the cells that it covers on a place where it has room.
    #[inline]
    pub fn body(&self, place: u32) -> impl Iterator<Item = u32> {
        let (grid, level) = (self.model.grid(), &self.model.level);
        let limb = move |&limb: &Step| level.neighbour(grid.cell(place as usize), limb).map(|it| grid.index(it) as u32);
        std::iter::once(place).chain(self.key.limbs.iter().filter_map(limb))
    }

    /// The nodes on which it meets the level's goal with these cells in it, each with the first tick at which it does.
    pub fn ends(&self, stepper: &mut Stepper, states: &States, targets: &[Cell]) -> Result<Vec<(Node, u64)>> {
        let (model, task) = (&*self.model, self.task());
        let (anywhere, mut cells) = (Finish::new(model, &task), Vec::new());
        Finish::new(model, &Task { targets, ..task }).for_each_cell(|cell| cells.push(cell));
        cells.sort_unstable();
        cells.dedup();
        let mut ends = Vec::new();
        for cell in cells {
            let place = model.grid().index(cell) as u32;
            for (node, moment) in states.on(place).filter(|(_, moment)| moment.stay == 0) {
                if anywhere.holds(stepper, cell, moment.state, 0) {
                    ends.extend(self.safe_from(stepper, place).map(|tick| (node, tick)));
                }
            }
        }
        stepper.check().map(|()| ends)
    }

    /// The first tick at which the goal's `safe` allows ending on a place.
    fn safe_from(&self, stepper: &Stepper, place: u32) -> Option<u64> {
        let exposed = self.body(place).filter(|_| self.model.level.goal().safe);
        let mut windows = exposed.flat_map(|cell| stepper.schedule.windows(cell));
        windows.try_fold(0, |first, window| Some(window.until.filter(|_| window.every.is_none())?.max(first)))
    }
}

/// A tick for the searches, which never get as far as the greatest.
pub(super) fn saturated(tick: u64) -> Tick {
    tick.try_into().unwrap_or(Tick::MAX)
}
