//! From a level to a plan.

use std::ops::RangeInclusive;

use waygrid_crowd::{Answer, Cost as Units, Distances, Finder, Problem, UNREACHABLE, goals_in_batches};

use super::casting::{Cast, Explored};
use super::effort::{Effort, Progress};
use super::plan::Plan;
use super::role::{check_tables, lattice, saturated};
use super::states::States;
use crate::error::{Error, Limit, Result};
use crate::level::Level;
use crate::model::EXACT_COSTS;
use crate::outcome::{Stats, Status};
use crate::query::{Cancel, check_slack};
use crate::route::Cost;

/// The states of each kind of walker that are explored at first, on the smallest maps and on the largest.
const FIRST_STATES: RangeInclusive<usize> = 1 << 16..=1 << 19;

const MOST_THREADS: usize = 64;

impl Level {
    /// Plans for a [crowd](crate::Team::at_once). It finds a first plan, improves it, and proves it the cheapest or proves that
    /// there is none, as far as the effort allows.
    ///
    /// ```
    /// use waygrid::{Effort, Level, Piece, Status, Team};
    ///
    /// let walkers = [Piece::at([(0, 0)]).with_goal([(4, 0)]), Piece::at([(4, 0)]).with_goal([(0, 0)])];
    /// let corridor = Level::from_map(".....\n###.#").team(Team::at_once(walkers)).build()?;
    /// let plan = corridor.plan(&Effort::default())?;
    /// assert_eq!((plan.status(), plan.cost().unwrap().as_f64()), (Status::Solved, 11.0));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The level has no crowd or no goal; or a limit, the effort's end or a cancellation came before any plan or proof.
    pub fn plan(&self, effort: &Effort) -> Result<Plan> {
        let no_crowd = || Error::invalid("a plan is for a crowd, and the level has none");
        let help = "list the walkers, and set `moves = \"at-once\"` under `[team]`";
        let cast = Cast::of(self, self.crowd().ok_or_else(|| no_crowd().with_help(help))?);
        check_slack(effort.slack)?;
        if !cast.has_goal() {
            return Err(Error::invalid("there is no goal").with_help("give each walker a `goal`"));
        }
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if effort.threads == 0 { cores() } else { effort.threads };
        let (effort, limit) = (effort.clone().with_threads(threads.min(MOST_THREADS)), States::limit(self)?);
        // A plan often needs only the nearest states of a huge map, or of a variable that grows for ever.
        let mut most = (64 * self.grid().area()).clamp(*FIRST_STATES.start(), *FIRST_STATES.end()).min(limit);
        let mut earlier: Option<Plan> = None;
        loop {
            match attempt(&cast, &effort, most, most == limit) {
                Ok(Attempt::Done(plan)) => {
                    return Ok(earlier
                        .filter(|it| plan.status == Status::Bounded && it.cost() < plan.cost())
                        .unwrap_or(plan));
                }
                Ok(Attempt::TooFewStates(plan)) => (earlier, most) = (plan.or(earlier), (8 * most).min(limit)),
                Err(error) => return earlier.ok_or(error),
            }
        }
    }
}

enum Attempt {
    Done(Plan),
    /// More states are allowed, and may give a plan, or a proof for this one.
    TooFewStates(Option<Plan>),
}

/// Plans within the first states of each kind of walker.
fn attempt(cast: &Cast, effort: &Effort, most_states: usize, is_last: bool) -> Result<Attempt> {
    let unreachable = |blocked, work| {
        let stats = stats(Finder::Prover, work);
        Ok(Attempt::Done(Plan { status: Status::Unreachable, routes: Vec::new(), bound: 0.0, blocked, stats }))
    };
    let Explored { states, guards, walkers, ends } = match cast.explore(most_states)? {
        Ok(explored) => explored,
        Err(walker) => return unreachable(vec![walker], 0),
    };
    let ((graphs, scale), (settled, period), level) = (cast.graphs(&states), cast.rhythm()?, cast.level);
    let (mut bytes, mut goals) = (0, Vec::new());
    for batch in goals_in_batches(lattice(level), &graphs, ends, effort.threads) {
        bytes += batch.iter().map(|goal| goal.distances.bytes()).sum::<usize>();
        goals.extend(batch);
        check_tables(level, bytes)?;
        if !effort.goes_on(&Progress { cost: None, bound: Cost(0.0), work: 0 }) {
            return Err(effort.failure());
        }
    }
    let (lattice, leave, deadline) = (lattice(level), cast.team.leave, saturated(level.goal().by.unwrap_or(u64::MAX)));
    let problem = Problem { lattice, graphs, goals, walkers, leave, deadline, dangers: &guards, settled, period };
    let Escape { bound: escape, is_needed } = Escape::of(&problem, &states);
    if is_needed && !is_last {
        return Ok(Attempt::TooFewStates(None));
    }
    let mut watch = |progress: &waygrid_crowd::Progress| {
        let (cost, bound) =
            (progress.cost.map(|it| Cost(scale.price(it))), Cost(scale.price(progress.bound.min(escape))));
        effort.goes_on(&Progress { cost, bound, work: progress.work })
    };
    let Effort { budget, slack, threads, .. } = *effort;
    let (search, memory) = (budget.max(Effort::LEAST_SEARCH), level.limits().memory.try_into().unwrap_or(usize::MAX));
    let (answer, finder, progress) =
        waygrid_crowd::plan(&problem, waygrid_crowd::Effort { search, budget, slack, threads, memory }, &mut watch);
    match answer {
        Answer::Plan(paths) => {
            let routes = paths.iter().enumerate().map(|(walker, path)| cast.route(&problem, &states, walker, path));
            let routes = routes.collect::<Option<_>>().ok_or_else(|| Error::internal("a walker's path has a gap"))?;
            let (bound, stats) = (progress.bound.min(escape), stats(finder, progress.work));
            let mut plan =
                Plan { status: Status::Bounded, routes, bound: scale.price(bound), blocked: Vec::new(), stats };
            let cost = plan.cost().unwrap_or_default();
            if cost > EXACT_COSTS {
                return Err(Error::limit(Limit::Range, "the plan costs more than 2^53, the limit of exact costs"));
            }
            // Prices that were rounded down may leave a gap that the searches do not see.
            if progress.cost <= Some(bound) && cost.ties_with(Cost(plan.bound)) {
                plan.status = Status::Solved;
            }
            let ended_early = progress.work < budget && escape < progress.bound && plan.slack() > slack;
            let goes_on = ended_early && !is_last && watch(&progress);
            Ok(if goes_on { Attempt::TooFewStates(Some(plan)) } else { Attempt::Done(plan) })
        }
        Answer::Impossible(blocked) => {
            match blocked.iter().map(|&it| &states[problem.walkers[it].graph]).find(|it| !it.frontier.is_empty()) {
                None => unreachable(blocked, progress.work),
                Some(partial) if is_last => Err(partial.excess(level)),
                Some(_) => Ok(Attempt::TooFewStates(None)),
            }
        }
        Answer::Unknown => Err(effort.failure()),
    }
}

/// What a walker might gain in the states that were not expanded.
struct Escape {
    /// No plan that goes there costs less.
    bound: Units,
    /// Whether some walker could do better there even alone.
    is_needed: bool,
}

impl Escape {
    fn of(problem: &Problem, states: &[States]) -> Self {
        if states.iter().all(|states| states.frontier.is_empty()) {
            return Self { bound: UNREACHABLE, is_needed: false };
        }
        let frontiers = problem.graphs.iter().zip(states).map(|(graph, it)| Distances::to(graph, it.frontier.clone()));
        let (frontiers, mut sum, mut least_extra) = (Vec::from_iter(frontiers), 0, UNREACHABLE);
        for (index, walker) in problem.walkers.iter().enumerate() {
            let [inside, outside] =
                [&problem.goal(index).distances, &frontiers[walker.graph]].map(|it| it.at(walker.start));
            sum = (sum + inside.min(outside)).min(UNREACHABLE);
            least_extra = least_extra.min(if outside < UNREACHABLE { outside.saturating_sub(inside) } else { outside });
        }
        Self { bound: sum + least_extra, is_needed: least_extra == 0 }
    }
}

fn stats(finder: Finder, expanded: u64) -> Stats {
    let (kernel, why) = match finder {
        Finder::Lacam => ("lacam", "it found a first plan"),
        Finder::Priorities => ("priorities", "it found a first plan"),
        Finder::Improver => ("improver", "it improved the first plan"),
        Finder::Prover => ("prover", "it found a proof"),
    };
    Stats { kernel, why, expanded }
}

impl Effort {
    fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    fn goes_on(&self, progress: &Progress) -> bool {
        self.watcher.as_ref().is_none_or(|watcher| watcher(progress)) && !self.is_cancelled()
    }

    /// For having neither a plan nor a proof.
    fn failure(&self) -> Error {
        if self.is_cancelled() {
            return Error::cancelled();
        }
        Error::limit(Limit::Budget, "no plan was found within the budget, and no proof that there is none")
    }
}
