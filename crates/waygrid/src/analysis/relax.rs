//! A level and a query with some of their rules lifted.

use std::collections::BTreeSet;

use super::errand::goal_of;
use super::reason::Obstacle;
use crate::error::Result;
use crate::level::{Directions, Draft, Goal, Hazard, Hazards, Level, Portal, Steps, Tile, Window};
use crate::limits::Limits;
use crate::model::{Dynamics, Feature};
use crate::query::Query;
use crate::search::Job;
use crate::solver::Solver;

/// More keys than this are not tried one by one.
const FEW_KEYS: usize = 32;

/// A copy of a job, to be changed.
pub(super) struct Variant {
    draft: Draft,
    limits: Limits,
    pub goal: Goal,
    /// All but the goal.
    pub query: Query,
}

/// Whether a tile keeps a walker that steps onto it from staying.
pub(super) fn denies_rest(tile: &Tile) -> bool {
    tile.is_wall() || tile.is_deadly() || throws(tile) || tile.portal().is_some()
}

fn throws(tile: &Tile) -> bool {
    tile.is_ice() || tile.spring().is_some() || tile.conveyor().is_some()
}

impl Obstacle {
    /// Those that a job has, walls aside, the most telling first.
    pub(super) fn all_in(job: &Job) -> Vec<Self> {
        let (model, task) = (job.model, job.task);
        let (moves, grid) = (model.level.moves(), model.grid());
        let tiles = || grid.used().map(|(_, tile)| tile);
        let doors: BTreeSet<&str> = tiles().filter_map(Tile::door).collect();
        let needed: BTreeSet<&str> = tiles().filter_map(Tile::needs).collect();
        let has_dangers = model.timing.dynamics != Dynamics::Static;
        let present = |(is_present, obstacle): (bool, Self)| is_present.then_some(obstacle);
        let of_the_goal = [
            (task.targets.iter().any(|&cell| denies_rest(grid.tile(cell))), Self::GoalTile),
            (task.by.is_some(), Self::Deadline),
            (task.safe && has_dangers && !task.targets.is_empty(), Self::Safety),
        ];
        let mut all: Vec<Self> = of_the_goal.into_iter().filter_map(present).collect();
        match doors.len() {
            ..=FEW_KEYS => all.extend(doors.into_iter().map(|key| Self::Door(key.into()))),
            _ => all.push(Self::Doors),
        }
        all.extend(present((model.has(Feature::Drops), Self::Drops)));
        for (name, ability) in model.level.abilities().filter(|(name, _)| needed.contains(name)) {
            all.extend(ability.charges.map(|_| Self::Charges(name.into())));
            all.extend(present((ability.cooldown > 0, Self::Cooldown(name.into()))));
        }
        let others = [
            (moves.wait.is_none() && model.timing.dynamics == Dynamics::Changing, Self::NoWaiting),
            (has_dangers, Self::Dangers),
            (tiles().any(|tile| (tile.exits(), tile.entries()) != (Directions::ALL, Directions::ALL)), Self::OneWay),
            (moves.max_climb.or(moves.max_drop).is_some(), Self::Heights),
            (!moves.reverse, Self::NoReverse),
            (moves.min_run.is_some(), Self::MinRun),
            (moves.max_run.is_some(), Self::MaxRun),
            (moves.steps == Steps::Eight && moves.corners < 2 && model.has(Feature::Walls), Self::Corners),
            (model.has(Feature::Pits), Self::Pits),
            (model.has(Feature::Throws), Self::Throws),
            (model.has(Feature::Portals), Self::Portals),
        ];
        all.extend(others.into_iter().filter_map(present));
        all.extend(BTreeSet::from_iter(task.keys).into_iter().map(|key| Self::GoalKey(key.clone())));
        all
    }
}

impl Variant {
    pub fn of(job: &Job, query: &Query) -> Self {
        let level = &job.model.level;
        Self {
            draft: Draft { goal: Goal::default(), ..level.parts().clone() },
            limits: level.limits().clone(),
            goal: goal_of(&job.task),
            query: Query { starts: job.task.starts.to_vec(), targets: Vec::new(), goal: None, ..query.clone() },
        }
    }

    pub fn without(mut self, obstacles: &[Obstacle]) -> Self {
        obstacles.iter().for_each(|obstacle| self.lift(obstacle));
        self
    }

    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// With `more` charges of an ability, both in hand and after a refill.
    pub fn with_more_charges(mut self, ability: &str, more: u64) -> Self {
        let full = self.draft.abilities.get_mut(ability).and_then(|ability| ability.charges.as_mut());
        for charges in full.into_iter().chain(self.query.walker.charges.get_mut(ability)) {
            *charges = charges.saturating_add(more);
        }
        self
    }

    /// With no dangers but cells that turn hot for good, each at the tick given for its index.
    pub fn with_only_dooms(mut self, dooms: impl Iterator<Item = (usize, u64)>) -> Self {
        self.lift(&Obstacle::Dangers);
        for (index, tick) in dooms {
            self.draft.hazards.push(Hazard::new(self.draft.grid.cell(index), Window::starting(tick)));
        }
        self
    }

    pub fn build(mut self) -> Result<(Solver, Query)> {
        if self.goal.at.is_empty() && self.goal.keys.is_empty() && !self.goal.safe {
            // Any cell will do, which a query can only say like this.
            (self.goal.at, self.goal.within) = (self.query.starts.clone(), 1 << 31);
        }
        Ok((Solver::new(Level::from_draft(self.draft, &self.limits)?), self.query.with_goal(self.goal)))
    }

    fn change_tiles(&mut self, change: impl Fn(Tile) -> Tile) {
        self.draft.grid.map_palette(|_, tile| change(tile));
    }

    fn lift(&mut self, obstacle: &Obstacle) {
        let (moves, walker) = (&mut self.draft.moves, &mut self.query.walker);
        match obstacle {
            Obstacle::GoalTile => self.pave_goal(),
            Obstacle::Deadline => self.goal.by = None,
            Obstacle::Safety => self.goal.safe = false,
            Obstacle::GoalKey(key) => self.goal.keys.retain(|wanted| wanted != key),
            Obstacle::Door(key) => {
                self.change_tiles(|tile| if tile.door() == Some(key) { tile.without_door() } else { tile });
            }
            Obstacle::Doors => self.change_tiles(Tile::without_door),
            Obstacle::Drops => self.change_tiles(Tile::without_drop),
            Obstacle::Charges(name) => {
                walker.charges.remove(name);
                self.draft.abilities.entry(name.clone()).and_modify(|ability| ability.charges = None);
            }
            Obstacle::Cooldown(name) => {
                walker.cooldowns.remove(name);
                self.draft.abilities.entry(name.clone()).and_modify(|ability| ability.cooldown = 0);
            }
            // A free wait is the quickest to search.
            Obstacle::NoWaiting => moves.wait = Some(0.0),
            Obstacle::Dangers => {
                (self.draft.hazards, self.draft.fires, self.draft.patrols) = (Hazards::default(), vec![], vec![]);
                self.change_tiles(Tile::without_hazard);
            }
            Obstacle::OneWay => {
                self.change_tiles(|tile| tile.with_exits(Directions::ALL).with_entries(Directions::ALL))
            }
            Obstacle::Heights => (moves.max_climb, moves.max_drop) = (None, None),
            Obstacle::NoReverse => moves.reverse = true,
            Obstacle::MinRun => moves.min_run = None,
            Obstacle::MaxRun => moves.max_run = None,
            Obstacle::Corners => moves.corners = 2,
            Obstacle::Throws => self.change_tiles(Tile::without_throw),
            Obstacle::Portals => self.change_tiles(Tile::without_portal),
            Obstacle::Pits => self.change_tiles(|tile| tile.with_deadly(false)),
            Obstacle::Walls => self.change_tiles(|tile| tile.with_wall(false)),
        }
    }

    fn pave_goal(&mut self) {
        let (grid, mut broken_pairs) = (&mut self.draft.grid, rustc_hash::FxHashSet::default());
        for &cell in &self.goal.at {
            let tile = grid.tile(cell).clone();
            broken_pairs.extend(tile.portal().filter(|portal| matches!(portal, Portal::Named(_))).cloned());
            if denies_rest(&tile) {
                grid.set(cell, tile.with_wall(false).with_deadly(false).without_throw().without_portal());
            }
        }
        let is_broken = |tile: &Tile| tile.portal().is_some_and(|portal| broken_pairs.contains(portal));
        self.change_tiles(|tile| if is_broken(&tile) { tile.without_portal() } else { tile });
    }
}
