//! A crowd's plan, replayed: each route by itself, and then all of them for collisions.

use std::collections::BTreeMap;
use std::fmt;

use super::collisions::{Collision, first_collision};
use super::foul::who;
use super::play::play;
use super::replay::Replay;
use super::report::Verdict;
use super::rules::Rules;
use super::tally::Tally;
use super::track::Track;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, Level, Piece, Step};
use crate::query::{Query, Task};
use crate::route::Cost;

/// The routes of a crowd, played through by the rules. Made by [`Level::replay_plan`].
#[derive(Clone, Debug)]
pub struct PlanReplay {
    cast: Cast,
    routes: Vec<Vec<(Step, u64)>>,
    tracks: Vec<Track>,
    cost: Cost,
    fault: Option<PlanFault>,
}

/// Why a plan is not valid. It displays as the reason, with cells named in the level's [`Frame`](crate::Frame).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanFault {
    /// A route would be illegal or unfinished even if its walker were alone.
    #[non_exhaustive]
    Route {
        /// The walker's number.
        walker: usize,
        /// The tick on which the illegal action would arrive, or at which the unfinished route ends.
        tick: u64,
        /// What is wrong with the route.
        verdict: Verdict,
        /// The same in words that name the walker.
        reason: String,
    },
    /// Two walkers collide.
    Collision(Collision),
}

impl Level {
    /// Plays a route for each walker of a [crowd](Self::crowd), with code that shares nothing with the planner, and judges
    /// them together. Each route is steps with how often each is made in a row, as [`Route::steps`](crate::Route::steps)
    /// gives them. It begins on the walker's start at tick 0.
    ///
    /// ```
    /// use waygrid::{Direction::*, Level, Piece, Team};
    ///
    /// let walkers = [Piece::at([(0, 0)]).with_goal([(2, 0)]), Piece::at([(2, 0)]).with_goal([(0, 0)])];
    /// let level = Level::builder(3, 2).team(Team::at_once(walkers)).build()?;
    /// let replay = level.replay_plan([[(East.step(), 2)], [(West.step(), 2)]])?;
    /// assert_eq!(replay.fault().unwrap().to_string(), "walker 0 and walker 1 are both on (1, 0) at tick 1");
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// A bad plan has a [`PlanFault`], and is no error. The errors are a level with no crowd, a wrong number of routes, and
    /// the limits of [`replay`](Self::replay).
    pub fn replay_plan(
        &self,
        routes: impl IntoIterator<Item = impl IntoIterator<Item = (Step, u64)>>,
    ) -> Result<PlanReplay> {
        PlanReplay::new(self, routes.into_iter().map(Vec::from_iter).collect(), &mut |_, _, _| Ok(()))
    }
}

impl PlanReplay {
    /// `inspect` is shown each walker's number, level and replay. The replays are not kept, as a large crowd's would be large.
    pub(crate) fn new(
        level: &Level,
        routes: Vec<Vec<(Step, u64)>>,
        inspect: &mut dyn FnMut(usize, &Level, &Replay) -> Result<()>,
    ) -> Result<Self> {
        let cast = Cast::of(level)?;
        let (given, walkers) = (routes.len(), cast.walkers.len());
        if given != walkers {
            return Err(Error::invalid(format!(
                "a plan needs one route for each walker, which is {walkers}, and this one has {given}"
            )));
        }
        let leave = level.crowd().is_some_and(|crowd| crowd.leave);
        let (mut tracks, mut tally, mut bytes) = (Vec::with_capacity(walkers), Tally::default(), 0);
        let (mut judges, mut bad_route) = (Judges::new(&cast), None::<(u64, usize, Verdict)>);
        for (walker, steps) in routes.iter().enumerate() {
            let replay = judges.replay(walker, steps)?;
            inspect(walker, cast.level(walker), &replay)?;
            tally.add(replay.cost().as_f64(), 1);
            let tick = replay.ticks() + u64::from(matches!(replay.verdict(), Verdict::Illegal { .. }));
            if !replay.is_valid() && bad_route.as_ref().is_none_or(|&(earliest, ..)| tick < earliest) {
                bad_route = Some((tick, walker, replay.verdict().clone()));
            }
            let track = Track::of(&replay, leave && replay.is_valid());
            bytes += size_of_val(&track.arrivals[..]) as u64;
            if bytes > level.limits().memory {
                let bytes = level.limits().memory;
                let message = format!("the plan is too long to replay within the memory limit of {bytes} bytes");
                return Err(Error::limit(Limit::Memory, message));
            }
            tracks.push(track);
        }
        drop(judges);
        let collision = first_collision(level, &tracks, bad_route.as_ref().map_or(u64::MAX, |&(tick, ..)| tick));
        let fault = collision.map(PlanFault::Collision).or_else(|| {
            let (tick, walker, verdict) = bad_route?;
            let who = who(level, walker);
            let reason = format!("{who}, at tick {tick}: {verdict}");
            Some(PlanFault::Route { walker, tick, verdict, reason })
        });
        Ok(Self { cast, routes, tracks, cost: tally.cost(level)?, fault })
    }

    /// Whether every route is valid, and no two walkers collide.
    pub fn is_valid(&self) -> bool {
        self.fault.is_none()
    }

    /// The earliest thing that is wrong. On one tick, a bad route comes before a collision.
    pub fn fault(&self) -> Option<PlanFault> {
        self.fault.clone()
    }

    /// The price of every route's legal actions, those after a collision too.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The tick at which the last legal action is over.
    pub fn makespan(&self) -> u64 {
        self.tracks.iter().map(|track| track.end).max().unwrap_or(0)
    }

    /// A walker's own cell at a tick; `None` once it has [left](crate::Team::leave), or if there is no such walker. One whose
    /// route is not valid stays where its legal actions end.
    pub fn place(&self, walker: usize, tick: u64) -> Option<Cell> {
        self.tracks.get(walker)?.place(tick)
    }

    /// The map and rules that a walker plays by, which its replay's [snapshots](Replay::snapshot) need.
    pub fn level(&self, walker: usize) -> Option<&Level> {
        (walker < self.routes.len()).then(|| self.cast.level(walker))
    }

    /// One walker's route as if it were alone; `None` if there is no such walker. It is played anew at each call, so take
    /// [`replays`](Self::replays) for many.
    pub fn replay(&self, walker: usize) -> Option<Replay> {
        Judges::new(&self.cast).replay(walker, self.routes.get(walker)?).ok()
    }

    /// Each walker's [replay](Self::replay) in order, made when it is reached.
    pub fn replays(&self) -> impl Iterator<Item = Replay> + '_ {
        let mut judges = Judges::new(&self.cast);
        // Each was played before with no error.
        self.routes.iter().enumerate().map_while(move |(walker, steps)| judges.replay(walker, steps).ok())
    }
}

impl PlanFault {
    /// The tick at which the plan goes wrong.
    pub fn tick(&self) -> u64 {
        match self {
            Self::Route { tick, .. } | Self::Collision(Collision { tick, .. }) => *tick,
        }
    }
}

impl fmt::Display for PlanFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Route { reason, .. } | Self::Collision(Collision { reason, .. }) => f.write_str(reason),
        }
    }
}

/// The walkers of a crowd, and what each plays.
#[derive(Clone, Debug)]
pub(super) struct Cast {
    /// One for each profile in use.
    levels: Vec<Level>,
    /// Each with its place in `levels`.
    walkers: Vec<(Piece, usize)>,
    /// An empty one, for tasks to borrow from.
    query: Query,
}

impl Cast {
    pub fn of(level: &Level) -> Result<Self> {
        let crowd = level.crowd().ok_or_else(|| Error::invalid("a plan is for a crowd, and the level has none"))?;
        let (mut levels, mut known) = (Vec::new(), BTreeMap::new());
        let walkers = Vec::from_iter(crowd.walkers.iter().map(|piece| {
            let index = known.entry(piece.profile.as_deref()).or_insert_with_key(|&profile| {
                levels.push(level.played_with(profile));
                levels.len() - 1
            });
            (piece.clone(), *index)
        }));
        Ok(Self { levels, walkers, query: Query::default() })
    }

    fn level(&self, walker: usize) -> &Level {
        &self.levels[self.walkers[walker].1]
    }

    /// The rules as they are for one walker.
    pub fn rules(&self, walker: usize) -> Result<Rules<'_>> {
        Rules::for_walker(self.level(walker), &self.query, &self.walkers[walker].0)
    }
}

impl<'a> Rules<'a> {
    /// The rules for one walker of a crowd, on the level that it plays. The query is empty.
    pub fn for_walker(level: &'a Level, query: &'a Query, piece: &'a Piece) -> Result<Self> {
        // A walker with no goal may end anywhere.
        let task = Task { has_own_goals: true, ..query.bare_open_task(level)? };
        Ok(Self { own: Some(piece), ..Self::new(level, task)? })
    }
}

/// The rules of each profile, which can take a pass over the map to set up.
struct Judges<'a> {
    cast: &'a Cast,
    rules: Vec<Option<Rules<'a>>>,
}

impl<'a> Judges<'a> {
    fn new(cast: &'a Cast) -> Self {
        Self { cast, rules: cast.levels.iter().map(|_| None).collect() }
    }

    fn replay(&mut self, walker: usize, steps: &[(Step, u64)]) -> Result<Replay> {
        let (piece, profile) = &self.cast.walkers[walker];
        let rules = match &mut self.rules[*profile] {
            Some(rules) => rules,
            empty => empty.insert(self.cast.rules(walker)?),
        };
        rules.own = Some(piece);
        play(rules, piece.at[0], &mut steps.iter().map(|&(step, times)| (step.unnamed(), times)))
    }
}
