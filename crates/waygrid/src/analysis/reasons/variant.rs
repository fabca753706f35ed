//! A level and a query with some of their rules lifted.

use std::collections::BTreeSet;

use super::reason::Obstacle;
use crate::analysis::owned_job::goal_of;
use crate::error::Result;
use crate::level::{
    Cell, Directions, Draft, Expr, Goal, Hazard, Hazards, Level, Piece, Portal, Rules, Steps, Tile, Window,
};
use crate::limits::Limits;
use crate::model::{Dynamics, Feature, Features};
use crate::query::Query;
use crate::search::Job;
use crate::solver::Solver;

/// More keys or conditions than this are not tried one by one.
const FEW: usize = 32;

/// A copy of a job, to be changed.
pub(crate) struct Variant {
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
    pub(in crate::analysis) fn all_in(job: &Job) -> Vec<Self> {
        let (model, task) = (job.model, job.task);
        let (moves, grid) = (model.level.moves(), model.grid());
        let tiles = || model.level.parts().tiles();
        let doors: BTreeSet<&str> = tiles().filter_map(Tile::door).collect();
        let needed: BTreeSet<&str> = tiles().filter_map(Tile::needs).collect();
        let has_dangers = model.timing.dynamics != Dynamics::Static;
        let pieces = model.level.team().map_or(&[][..], |team| &team.walkers);
        let present = |(is_present, obstacle): (bool, Self)| is_present.then_some(obstacle);
        let of_the_goal = [
            (task.targets.iter().any(|&cell| denies_rest(grid.tile(cell))), Self::GoalTile),
            (task.by.is_some(), Self::Deadline),
            (task.safe && has_dangers && !task.targets.is_empty(), Self::Safety),
        ];
        let mut all: Vec<Self> = of_the_goal.into_iter().filter_map(present).collect();
        match doors.len() {
            ..=FEW => all.extend(doors.into_iter().map(|key| Self::Door(key.into()))),
            _ => all.push(Self::Doors),
        }
        let texts =
            |field: fn(&Tile) -> Option<&Expr>| BTreeSet::from_iter(tiles().filter_map(field).map(Expr::as_str));
        let (conditions, deadly) = (texts(Tile::condition), texts(Tile::deadly_expr));
        if conditions.len() + deadly.len() <= FEW {
            all.extend(conditions.into_iter().map(|text| Self::Condition(text.into())));
            all.extend(deadly.into_iter().map(|text| Self::DeadlyIf(text.into())));
        } else {
            all.push(Self::Conditions);
        }
        let has_scripts = model.has_any(Features::of(&[Feature::Scripts, Feature::MoveScript]));
        let bounded = model.level.variables().filter(|(_, variable)| has_scripts && variable.min.is_some());
        all.extend(bounded.map(|(name, _)| Self::Minimum(name.into())));
        all.extend(present((model.has(Feature::Drops), Self::Drops)));
        for (name, ability) in model.level.abilities().filter(|(name, _)| needed.contains(name)) {
            all.extend(ability.charges.map(|_| Self::Charges(name.into())));
            all.extend(present((ability.cooldown > 0, Self::Cooldown(name.into()))));
        }
        let others = [
            (
                moves.wait.is_none() && (model.timing.dynamics == Dynamics::Changing || model.has(Feature::Chasers)),
                Self::NoWaiting,
            ),
            (has_dangers, Self::Dangers),
            (model.has(Feature::Chasers), Self::Chasers),
            (pieces.len() > 1 && model.level.team().is_some_and(|team| !team.overlap), Self::Walkers),
            (pieces.iter().any(|piece| piece.steps.is_some()), Self::WalkerSteps),
            (tiles().any(|tile| (tile.exits(), tile.entries()) != (Directions::ALL, Directions::ALL)), Self::OneWay),
            (model.has(Feature::Fences), Self::Fences),
            (moves.max_climb.or(moves.max_drop).is_some(), Self::Heights),
            (!moves.reverse, Self::NoReverse),
            (moves.min_run.is_some(), Self::MinRun),
            (moves.max_run.is_some(), Self::MaxRun),
            (moves.steps == Steps::Eight && moves.corners < 2 && model.has(Feature::Walls), Self::Corners),
            (model.has(Feature::SlowTiles) && !job.is_timeless(), Self::SlowTiles),
            (model.has(Feature::WideWalker), Self::Size),
            (model.has(Feature::Crates), Self::Crates),
            (model.has(Feature::Pits), Self::Pits),
            (model.has(Feature::Throws), Self::Throws),
            (model.has(Feature::Portals), Self::Portals),
        ];
        all.extend(others.into_iter().filter_map(present));
        all.extend(BTreeSet::from_iter(task.keys).into_iter().map(|key| Self::GoalKey(key.clone())));
        all.extend(task.condition.map(|condition| Self::GoalCondition(condition.as_str().into())));
        all.extend(present((model.has(Feature::Becomes), Self::ChangingTiles)));
        let bound = pieces.iter().enumerate().filter(|(_, piece)| !piece.goal.is_empty() || !task.targets.is_empty());
        if (2..=FEW).contains(&bound.clone().count()) {
            all.extend(bound.map(|(walker, piece)| Self::WalkerGoal { walker, name: piece.name.clone() }));
        }
        all
    }
}

impl Variant {
    pub fn of(job: &Job, query: &Query) -> Self {
        let level = &job.model.level;
        Self {
            draft: Draft { goal: Goal::default(), starts: Vec::new(), ..level.parts().clone() },
            limits: level.limits().clone(),
            goal: goal_of(&job.task),
            query: Query { starts: job.task.starts.to_vec(), targets: Vec::new(), goal: None, ..query.clone() },
        }
    }

    pub fn without(mut self, obstacles: &[Obstacle]) -> Self {
        obstacles.iter().for_each(|obstacle| self.lift(obstacle));
        self
    }

    /// With this goal and no other: a team's walkers lose their own.
    pub fn with_goal(mut self, goal: Goal) -> Self {
        self.pieces().for_each(|piece| piece.goal.clear());
        Self { goal, ..self }
    }

    fn pieces(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.draft.team.iter_mut().flat_map(|team| &mut team.walkers)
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
    pub fn with_only_closings(mut self, closings: impl Iterator<Item = (usize, u64)>) -> Self {
        self.lift(&Obstacle::Dangers);
        for (index, tick) in closings {
            self.draft.hazards.push(Hazard::new(self.draft.grid.cell(index), Window::starting(tick)));
        }
        self
    }

    pub fn with_tiles(mut self, change: impl Fn(Tile) -> Tile) -> Self {
        self.change_tiles(change);
        self
    }

    pub fn with_walls(mut self, cells: &[Cell]) -> Self {
        for &cell in cells {
            // A key stays inside the wall, since a goal may not ask for one that no tile gives.
            let tile = self.draft.grid.rules(cell);
            let wall = tile.key().map_or(Tile::wall(), |key| Tile::wall().with_key(key));
            self.draft.grid.set(cell, wall.with_fences(tile.fences()));
        }
        self
    }

    pub fn build(self) -> Result<(Solver, Query)> {
        self.level().map(|(level, query)| (Solver::new(level), query))
    }

    pub fn level(mut self) -> Result<(Level, Query)> {
        // Scripts whose variables decide nothing would only multiply the states, perhaps for ever.
        let reads_variables = self.goal.condition.is_some()
            || self.draft.vars.values().any(|variable| variable.min.is_some())
            || self.draft.tiles().any(|tile| tile.expressions().next().is_some());
        if !reads_variables && !self.draft.vars.is_empty() {
            self.draft.moves.script = None;
            self.change_rules(|rules| rules.script = None);
        }
        if self.goal.at.is_empty() && self.goal.keys.is_empty() && !self.goal.safe && self.goal.condition.is_none() {
            // Any cell will do, which a query can only say like this.
            match self.draft.team {
                Some(_) => self.goal.condition = Some("true".parse()?),
                None => (self.goal.at, self.goal.within) = (self.query.starts.clone(), 1 << 31),
            }
        }
        Ok((Level::from_draft(self.draft, &self.limits)?, self.query.with_goal(self.goal)))
    }

    fn change_tiles(&mut self, change: impl Fn(Tile) -> Tile) {
        self.draft.grid.map_palette(|_, tile| change(tile));
        self.draft.legend.values_mut().for_each(|tile| *tile = change(tile.clone()));
    }

    fn change_rules(&mut self, change: impl Fn(&mut Rules)) {
        self.change_tiles(|tile| if tile.is_plain() { tile } else { tile.changed(&change) });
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
            Obstacle::Fences => self.change_rules(|rules| rules.fences = Directions::NONE),
            Obstacle::Heights => (moves.max_climb, moves.max_drop) = (None, None),
            Obstacle::NoReverse => moves.reverse = true,
            Obstacle::MinRun => moves.min_run = None,
            Obstacle::MaxRun => moves.max_run = None,
            Obstacle::Corners => moves.corners = 2,
            Obstacle::Throws => self.change_tiles(Tile::without_throw),
            Obstacle::Portals => self.change_tiles(Tile::without_portal),
            Obstacle::Condition(text) => {
                self.change_rules(|rules| drop(rules.condition.take_if(|it| it.as_str() == text)));
            }
            Obstacle::DeadlyIf(text) => {
                self.change_rules(|rules| drop(rules.deadly_expr.take_if(|it| it.as_str() == text)));
            }
            Obstacle::Conditions => self.change_rules(|rules| (rules.condition, rules.deadly_expr) = (None, None)),
            Obstacle::GoalCondition(_) => self.goal.condition = None,
            Obstacle::Minimum(name) => self.draft.vars.get_mut(name).into_iter().for_each(|it| it.min = None),
            Obstacle::SlowTiles => self.change_rules(|rules| (rules.ticks, rules.ticks_expr) = (1, None)),
            Obstacle::ChangingTiles => self.change_rules(|rules| rules.becomes = None),
            Obstacle::Crates => self.change_rules(|rules| (rules.has_crate, rules.crate_kind) = (false, None)),
            Obstacle::Chasers => self.draft.chasers.clear(),
            Obstacle::Walkers => self.draft.team.iter_mut().for_each(|team| team.overlap = true),
            Obstacle::WalkerSteps => self.pieces().for_each(|piece| piece.steps = None),
            Obstacle::WalkerGoal { walker, .. } => {
                let common = std::mem::take(&mut self.goal.at);
                self.pieces().filter(|piece| piece.goal.is_empty()).for_each(|piece| piece.goal.clone_from(&common));
                self.pieces().skip(*walker).take(1).for_each(|piece| piece.goal.clear());
            }
            Obstacle::Size => moves.size = 1,
            Obstacle::Pits => self.change_rules(|rules| rules.deadly = false),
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
