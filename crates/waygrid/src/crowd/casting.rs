//! A level's crowd as a problem on graphs, and paths in those as routes.

use rustc_hash::FxHashMap;
use waygrid_crowd::{Graph, Node, Path, Problem, Tick, Walker};

use super::guards::Guards;
use super::role::{Role, RoleKey, saturated};
use super::scale::Scale;
use super::states::{Moment, States};
use crate::error::Result;
use crate::level::{Cell, Level, Team};
use crate::model::{Stepper, StepperMemory, WAIT, common_period};
use crate::route::Route;

/// The kinds of walker in a crowd.
pub(super) struct Cast<'a> {
    pub level: &'a Level,
    pub team: &'a Team,
    roles: Vec<Role>,
    /// By role, the numbers of its walkers.
    members: Vec<Vec<usize>>,
}

/// What a [`Cast`] can do.
pub(super) struct Explored {
    /// By role.
    pub states: Vec<States>,
    pub guards: Guards,
    pub walkers: Vec<Walker>,
    /// Each goal's role and its nodes.
    pub ends: Vec<(usize, Vec<(Node, Tick)>)>,
}

impl<'a> Cast<'a> {
    pub fn of(level: &'a Level, team: &'a Team) -> Self {
        let (mut cast, mut numbers) =
            (Self { level, team, roles: Vec::new(), members: Vec::new() }, FxHashMap::default());
        for (walker, piece) in team.walkers.iter().enumerate() {
            let role = *numbers.entry(RoleKey::of(piece)).or_insert_with(|| {
                let profile = piece.profile.as_ref().and_then(|name| team.profiles.get(name));
                cast.roles.push(Role::new(profile.unwrap_or(level), piece));
                cast.members.push(Vec::new());
                cast.roles.len() - 1
            });
            cast.members[role].push(walker);
        }
        cast
    }

    /// Whether any walker has anything to do.
    pub fn has_goal(&self) -> bool {
        self.team.walkers.iter().any(|piece| !piece.goal.is_empty())
            || self.roles.iter().any(|role| role.model.level.goal().is_given())
    }

    /// Expands at most so many states of each role. The inner error is a walker whose start is fatal.
    pub fn explore(&self, most: usize) -> Result<Result<Explored, usize>> {
        let walkers = vec![Walker { graph: 0, start: 0, goal: 0 }; self.team.walkers.len()];
        let mut explored = Explored { states: Vec::new(), guards: Guards::default(), walkers, ends: Vec::new() };
        for (graph, (role, members)) in self.roles.iter().zip(&self.members).enumerate() {
            let mut memory = StepperMemory::default();
            let mut stepper = Stepper::new(&role.model, role.model.schedule()?, &role.task(), &mut memory);
            let mut seeds = Vec::new();
            for &walker in members {
                let start = stepper.start(self.team.walkers[walker].at[0], 0);
                stepper.check()?;
                let Some(start) = start else { return Ok(Err(walker)) };
                seeds.push(Moment::resting(start));
            }
            let (states, starts) = States::explore(role, &mut stepper, &seeds, &mut explored.guards, most);
            let mut goals = FxHashMap::<&[Cell], usize>::default();
            for (&walker, start) in members.iter().zip(starts) {
                let own = &self.team.walkers[walker].goal;
                let targets = if own.is_empty() { &role.model.level.goal().at } else { own };
                let goal = *goals.entry(targets).or_insert(explored.ends.len());
                if goal == explored.ends.len() {
                    let ends = role.ends(&mut stepper, &states, targets)?;
                    explored.ends.push((graph, ends.into_iter().map(|(node, tick)| (node, saturated(tick))).collect()));
                }
                explored.walkers[walker] = Walker { graph, start, goal };
            }
            explored.states.push(states);
        }
        Ok(Ok(explored))
    }

    pub fn graphs(&self, states: &[States]) -> (Vec<Graph>, Scale) {
        let prices = states.iter().flat_map(|states| &states.transitions).map(|it| it.price);
        let scale = Scale::of(prices, self.team.walkers.len());
        (self.roles.iter().zip(states).map(|(role, states)| states.graph(role, |it| scale.units(it))).collect(), scale)
    }

    /// The tick from which all dangers repeat, and their period.
    pub fn rhythm(&self) -> Result<(Tick, Tick)> {
        let (mut settled, mut period) = (0, Some(1));
        for model in self.roles.iter().map(|role| &role.model) {
            settled = settled.max(model.schedule()?.events(model.grid().area()).last().copied().unwrap_or(0));
            period = period.zip(model.timing.period).and_then(|(one, other)| common_period(one, other));
        }
        Ok(period.and_then(|it| Tick::try_from(it).ok()).map_or((Tick::MAX, 1), |period| (saturated(settled), period)))
    }

    pub fn route(&self, problem: &Problem, states: &[States], walker: usize, path: &Path) -> Option<Route> {
        let graph = problem.walkers[walker].graph;
        let (role, states, mut tick) = (&self.roles[graph], &states[graph], 0);
        let mut route = Route::new(self.team.walkers[walker].at[0], 0, path.len() / 2).on(self.level.hex());
        while let Some(&[from, to]) = path.get(tick..tick + 2) {
            let transition = states.transitions[problem.edge_between(walker, [from, to], tick as Tick)?.0];
            let (step, ticks) =
                (role.model.topology.step(route.end(), transition.choice), 1 + states.moments[to as usize].stay);
            tick += ticks as usize;
            match transition.choice {
                WAIT => route.push_straight(step, 1, transition.price),
                _ => route.push_step(step, states.cell(role, *path.get(tick)?), ticks, transition.price),
            }
        }
        Some(route)
    }
}
