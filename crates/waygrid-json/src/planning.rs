//! What a request means for a crowd.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Instant;

use waygrid::{Effort, Error, Level, Plan, Profiles, Result, Team, Walker};

use crate::Request;

/// Gives the seconds since some fixed time.
pub type Clock = fn() -> f64;

fn system_clock() -> f64 {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed().as_secs_f64()
}

impl Request {
    /// Refuses the options that only a plan takes.
    pub fn refuse_effort(&self) -> Result<()> {
        match self.seconds.is_some() || self.threads.is_some() {
            true => Err(Error::invalid("only a crowd's plan takes `seconds` and `threads`")),
            false => Ok(()),
        }
    }

    /// Refuses the options that are about one walker.
    fn refuse_query(&self) -> Result<()> {
        let query = &self.query;
        let message = if self.lacks_ends() || !query.starts.is_empty() || !query.targets.is_empty() {
            "a plan takes no start or goal, as each walker of a crowd has its own"
        } else if !query.overlay.is_empty() {
            "a plan takes no `avoid`, `extra` or `units`: edit the map, or add the units as walkers"
        } else if query.tick > 0 || query.walker != Walker::default() {
            "a plan takes no `tick` and no state of a walker, as each begins at tick 0 as the level has it"
        } else if self.safe || self.nearest || !query.source_costs.is_empty() {
            "a plan takes no `safe`, `nearest` or `source_costs`, as each walker must meet the level's goal"
        } else {
            return Ok(());
        };
        Err(Error::invalid(message))
    }

    /// The level to plan on, with `team` in place of its walkers or start. Walkers that name no profile play the request's.
    pub fn crowd_level<'a>(&self, profiles: &'a Profiles, team: Option<Team>) -> Result<Cow<'a, Level>> {
        self.refuse_query()?;
        let level = profiles.base().level();
        // A team's own copies of its profiles do not read an edit's map character by their legends.
        let plays_profiles = |team: &&Team| self.profile.is_some() || !team.profiles.is_empty();
        let Some(mut team) = team.or_else(|| level.crowd().filter(plays_profiles).cloned()) else {
            return Ok(Cow::Borrowed(level));
        };
        for walker in team.walkers.iter_mut().filter(|walker| walker.profile.is_none()) {
            walker.profile.clone_from(&self.profile);
        }
        for name in BTreeSet::from_iter(team.walkers.iter().filter_map(|walker| walker.profile.clone())) {
            match profiles.get(&name) {
                Ok(solver) => _ = team.profiles.insert(name, solver.level().played_with(None)),
                Err(_) if team.profiles.contains_key(&name) => {}
                Err(error) => return Err(error),
            }
        }
        level.clone().into_builder().team(team).build().map(Cow::Owned)
    }

    /// Plans for a level's crowd. It stops at the first of `budget`, `seconds` and `slack` that is reached.
    pub fn plan(&self, level: &Level) -> Result<Plan> {
        self.refuse_query()?;
        level.plan(&self.effort()?)
    }

    fn effort(&self) -> Result<Effort> {
        let is_wasm = cfg!(target_family = "wasm");
        let threads = self.threads.filter(|_| !is_wasm).unwrap_or(1);
        let mut effort = Effort::default().with_slack(self.query.slack).with_threads(threads);
        effort.cancel = self.query.cancel.clone();
        let Some(seconds) = self.seconds.filter(|&seconds| seconds > 0.0) else {
            let budget = if self.seconds.is_some() { Some(0) } else { self.query.budget };
            return Ok(effort.with_budget(budget.unwrap_or(Effort::BUDGET)));
        };
        let clock = self.clock.or((!is_wasm).then_some(system_clock as Clock));
        let clock = clock.ok_or_else(|| Error::invalid("there is no clock here for `seconds`: give a `budget`"))?;
        let deadline = clock() + seconds;
        // The search for a first plan may outlast the time, but must end.
        Ok(effort.with_budget(self.query.budget.unwrap_or(u64::MAX)).with_watcher(move |progress| {
            progress.cost.is_none() && progress.work < Effort::LEAST_SEARCH || clock() < deadline
        }))
    }
}
