//! A question put to a level.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Limit, Result, unknown_name};

use crate::level::{
    Cell, Expr, Goal, LAST_TICK, Level, Metric, Step, Steps, Walker, check_goal, check_start, check_walker_vars, on_map,
};
use crate::overlay::{Overlay, Surcharges};
use crate::sources::SourceCosts;

/// A question put to a level. The default asks for the level's own start and goal.
///
/// ```
/// use waygrid::{Query, Walker};
///
/// // Replanning at tick 12, with the key already in hand.
/// let query = Query::default().with_start((4, 2)).with_tick(12).with_walker(Walker::default().with_key("brass"));
/// assert_eq!(query.tick, 12);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Query {
    /// The cells to start from, in place of the level's if there are any. A [`Team`](crate::Team) starts where its level says.
    pub starts: Vec<Cell>,
    /// The cells to reach, in place of the goal's if there are any. The goal's other conditions still hold.
    pub targets: Vec<Cell>,
    /// A whole goal in place of the level's.
    pub goal: Option<Goal>,
    /// The tick at which the start is entered.
    pub tick: u64,
    /// The walker's state before the start is entered.
    pub walker: Walker,
    /// The most states to expand before giving up with [`Limit::Budget`].
    pub budget: Option<u64>,
    /// Lets another thread stop the search.
    pub cancel: Option<Cancel>,
    /// Cells to avoid, extra costs and other units.
    pub overlay: Overlay,
    /// How much dearer than the cheapest the route may be: 0.2 allows 20% more. See [`Outcome::slack`](crate::Outcome::slack).
    pub slack: f64,
    /// A starting cost for each of the starts of a [field](crate::Solver::field), or for each of the targets of a
    /// [flow](crate::Solver::flow), which are the level's if the query has none. Empty means 0 for all. No other call takes
    /// them.
    ///
    /// They may be negative. A cell then costs the least sum of a source's cost and the way between the two, and
    /// `max_cost` applies to that sum. So a source has a step of its own where another undercuts it. A route's cost is
    /// still that of its own steps.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver, Step};
    ///
    /// // A flee map: every cell is a target, and is the more attractive the farther it is from the player.
    /// let solver = Solver::new(Level::from_map("..S......").build()?);
    /// let (mut query, distances) = (Query::default(), solver.field(&Query::default())?);
    /// (query.targets, query.source_costs) = distances.cells().map(|(cell, cost)| (cell, -1.2 * cost.as_f64())).unzip();
    /// assert_eq!(solver.flow(&query)?.step((3, 0)), Some(Step::new(1, 0)));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub source_costs: Vec<f64>,
}

/// Stops searches from another thread. Clones share one switch.
#[derive(Clone, Default)]
pub struct Cancel {
    switch: Arc<AtomicBool>,
    condition: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Cancel {
    /// One that also stops a search when `condition` holds. The searching thread asks every few thousand states.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use waygrid::{Cancel, Query};
    ///
    /// let deadline = Instant::now() + Duration::from_millis(2);
    /// let query = Query::default().with_cancel(Cancel::when(move || Instant::now() > deadline));
    /// ```
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { switch: Arc::default(), condition: Some(Arc::new(condition)) }
    }

    /// Makes every search that holds a clone end soon with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.switch.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called, or the [condition](Self::when) holds.
    pub fn is_cancelled(&self) -> bool {
        self.switch.load(Ordering::Relaxed) || self.condition.as_ref().is_some_and(|holds| holds())
    }
}

impl std::fmt::Debug for Cancel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cancel").field("switch", &self.switch).finish_non_exhaustive()
    }
}

/// A checked query with the level's defaults filled in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task<'a> {
    pub starts: &'a [Cell],
    pub tick: u64,
    pub walker: &'a Walker,
    /// Empty means that any cell will do.
    pub targets: &'a [Cell],
    /// Whether some walker of a team has goal cells of its own.
    pub has_own_goals: bool,
    pub within: u32,
    pub metric: Metric,
    pub safe: bool,
    pub keys: &'a [String],
    pub by: Option<u64>,
    pub condition: Option<&'a Expr>,
    /// The overlay's avoided cells and extra costs.
    pub surcharges: Option<&'a Surcharges>,
    /// Those of a field's starts or of a flow's goal cells. No kernel sees a task that has them.
    pub source_costs: Option<&'a SourceCosts>,
}

impl Query {
    /// From one cell to another.
    pub fn between(start: impl Into<Cell>, target: impl Into<Cell>) -> Self {
        Self::default().with_start(start).with_target(target)
    }

    /// Sets [`starts`](Self::starts) to one cell.
    #[must_use]
    pub fn with_start(self, cell: impl Into<Cell>) -> Self {
        Self { starts: vec![cell.into()], ..self }
    }

    /// Sets [`targets`](Self::targets) to one cell.
    #[must_use]
    pub fn with_target(self, cell: impl Into<Cell>) -> Self {
        Self { targets: vec![cell.into()], ..self }
    }

    setters! {
        with_goal: goal: Goal => Some,
        with_tick: tick: u64,
        with_walker: walker: Walker,
        with_budget: budget: u64 => Some,
        with_cancel: cancel: Cancel => Some,
        with_overlay: overlay: impl Into<Overlay>,
        with_slack: slack: f64,
        with_source_costs: source_costs: impl Into<Vec<f64>>,
    }

    /// Whether it has neither an overlay nor slack.
    pub(crate) fn is_plain(&self) -> bool {
        self.overlay.is_empty() && self.slack == 0.0
    }

    pub(crate) fn plain(&self) -> Self {
        Self { overlay: Overlay::default(), slack: 0.0, ..self.clone() }
    }

    /// The task, which must have a start and a goal.
    pub(crate) fn task<'a>(&'a self, level: &'a Level) -> Result<Task<'a>> {
        self.refuse_overlay()?;
        self.bare_task(level)
    }

    /// The same, for a caller that reads the overlay itself.
    pub(crate) fn bare_task<'a>(&'a self, level: &'a Level) -> Result<Task<'a>> {
        let task = self.bare_open_task(level)?;
        task.require_start()?;
        task.require_goal()?;
        Ok(task)
    }

    /// The task, which may lack a start or a goal.
    pub(crate) fn open_task<'a>(&'a self, level: &'a Level) -> Result<Task<'a>> {
        self.refuse_overlay()?;
        self.bare_open_task(level)
    }

    /// So that nothing overlooks an overlay.
    fn refuse_overlay(&self) -> Result<()> {
        if self.overlay.is_empty() { Ok(()) } else { Err(Error::invalid("this call takes no overlay")) }
    }

    /// The task without the overlay. It may lack a start or a goal.
    pub(crate) fn bare_open_task<'a>(&'a self, level: &'a Level) -> Result<Task<'a>> {
        if !self.source_costs.is_empty() {
            return Err(Error::invalid("only a field or a flow takes source costs"));
        }
        self.sourceless_task(level)
    }

    /// The same, for a caller that reads the source costs itself.
    pub(crate) fn sourceless_task<'a>(&'a self, level: &'a Level) -> Result<Task<'a>> {
        let grid = level.grid();
        level.refuse_crowd()?;
        if !self.starts.is_empty() && self.starts != level.starts() {
            level
                .require_one_walker("a query's start")
                .map_err(|it| it.with_help("set each walker's `at` in the level"))?;
            self.starts.iter().try_for_each(|&cell| check_start(level.parts(), cell))?;
        }
        if self.overlay.unit_count() > 0 {
            level.require_one_walker("a route among other units")?;
        }
        self.targets.iter().try_for_each(|&cell| on_map(grid, cell, "the goal"))?;
        if let Some(goal) = &self.goal {
            check_goal(level.parts(), goal, |key| self.walker.keys.contains(key))?;
        }
        check_slack(self.slack)?;
        self.check_walker(level)?;
        check_walker_vars(level.parts(), &self.walker)?;
        let goal = self.goal.as_ref().unwrap_or(level.goal());
        Ok(Task {
            starts: if self.starts.is_empty() { level.starts() } else { &self.starts },
            tick: self.tick,
            walker: &self.walker,
            targets: if self.targets.is_empty() { &goal.at } else { &self.targets },
            has_own_goals: level.team().is_some_and(|team| team.walkers.iter().any(|piece| !piece.goal.is_empty())),
            within: goal.within,
            metric: goal.metric,
            safe: goal.safe,
            keys: &goal.keys,
            by: goal.by,
            condition: goal.condition.as_ref(),
            surcharges: None,
            source_costs: None,
        })
    }

    fn check_walker(&self, level: &Level) -> Result<()> {
        let Walker { charges, cooldowns, heading, .. } = &self.walker;
        let abilities = &level.parts().abilities;
        if let Some(name) = charges.keys().chain(cooldowns.keys()).find(|&name| !abilities.contains_key(name)) {
            let message = format!("the walker has the ability `{name}`, which the level does not define");
            return Err(unknown_name(message, name, abilities.keys().map(String::as_str)));
        }
        if let Some((name, left)) =
            charges.iter().find(|&(name, &left)| abilities[name].charges.is_none_or(|full| left > full))
        {
            let holds =
                abilities[name].charges.map_or("are not counted".into(), |full| format!("number at most {full}"));
            return Err(Error::invalid(format!("the walker has {left} charges of `{name}`, whose charges {holds}")));
        }
        if let Some((name, left)) = cooldowns.iter().find(|&(name, &left)| left > abilities[name].cooldown) {
            let full = abilities[name].cooldown;
            return Err(Error::invalid(format!(
                "the walker must wait {left} ticks for `{name}`, whose cooldown is {full}"
            )));
        }
        let is_step = |step: Step| match &level.moves().steps {
            Steps::Knight => {
                i64::from(step.dx) * i64::from(step.dy) == 2 || i64::from(step.dx) * i64::from(step.dy) == -2
            }
            Steps::Listed(steps) => steps.contains(&step),
            Steps::Four | Steps::Eight => false,
        };
        if let Some(step) = heading.filter(|&step| step.direction().is_none() && !is_step(step)) {
            return Err(Error::invalid(format!(
                "the heading `{step}` is neither a direction nor one of the level's steps"
            )));
        }
        if self.tick > LAST_TICK {
            return Err(Error::limit(Limit::Range, "the starting tick is past the limit of 2^60"));
        }
        Ok(())
    }
}

pub(crate) fn check_slack(slack: f64) -> Result<()> {
    let refusal = || Error::invalid(format!("the slack must be a number from 0 up, not {slack}"));
    if slack.is_finite() && slack >= 0.0 { Ok(()) } else { Err(refusal()) }
}

impl Level {
    pub(crate) fn refuse_crowd(&self) -> Result<()> {
        let refusal = || Error::invalid("this is for one route, and the level has a crowd");
        let help = "a crowd has a plan: use `waygrid solve`, or `plan` in a program";
        if self.crowd().is_some() { Err(refusal().with_help(help)) } else { Ok(()) }
    }

    /// Refuses what has no meaning for a team.
    pub(crate) fn require_one_walker(&self, what: &str) -> Result<()> {
        self.refuse_crowd()?;
        let refusal = || Error::invalid(format!("{what} is for one walker, and this level has a team"));
        if self.team().is_some() { Err(refusal()) } else { Ok(()) }
    }
}

impl Task<'_> {
    pub fn require_start(&self) -> Result<()> {
        if self.starts.is_empty() {
            return Err(Error::invalid("there is no start")
                .with_help("give one with the query (`--from X,Y`), or mark one: `S` or `start` in a level file, an object called Player in an editor"));
        }
        Ok(())
    }

    pub fn require_goal(&self) -> Result<()> {
        if self.targets.is_empty()
            && !self.has_own_goals
            && !self.safe
            && self.keys.is_empty()
            && self.condition.is_none()
        {
            return Err(Error::invalid("there is no goal")
                .with_help("give one with the query (`--to X,Y`), or mark one: `G` or `[goal]` in a level file, an object called Goal in an editor"));
        }
        Ok(())
    }

    /// What a field's start or a flow's goal cell adds to a cost.
    #[inline]
    pub fn source_cost(&self, index: u32) -> f64 {
        self.source_costs.filter(|_| !cfg!(waygrid_lite)).and_then(|it| it.at(index)).unwrap_or(0.0)
    }

    /// The same start, with any cell at any time as the goal.
    pub fn without_goal(self) -> Self {
        Self { targets: &[], within: 0, safe: false, keys: &[], by: None, condition: None, ..self }
    }
}
