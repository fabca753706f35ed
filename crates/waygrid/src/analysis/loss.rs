//! What can still be done after a played route, and where it gave up the cheapest cost or the goal.

use super::Reason;
use crate::error::Result;
use crate::level::Step;
use crate::query::Query;
use crate::referee::Replay;
use crate::route::Cost;
use crate::search::Meter;
use crate::search::general::GeneralSearch;
use crate::solver::Solver;

/// The best way on from the end of a route. For waygrid's own crates; not promised.
#[doc(hidden)]
pub struct Prospect {
    /// The least total that the route can end with, if it can meet the goal.
    pub total: Option<Cost>,
    /// The next move of such an ending.
    pub next: Option<Step>,
}

impl Prospect {
    /// Whether the goal can be met at a total of `best`, or at all if that is `None`.
    pub fn allows(&self, best: Option<Cost>) -> bool {
        self.total.is_some_and(|total| match best {
            Some(best) if best.as_u64().and(total.as_u64()).is_some() => total <= best,
            // Each of the two searches may have rounded.
            Some(best) => total.as_f64() <= best.as_f64() * (1.0 + 2e-9),
            None => true,
        })
    }
}

/// The move that gave something up. For waygrid's own crates; not promised.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Loss {
    /// From 1, each tick of a wait being a move.
    pub number: u64,
    /// The action that it is, or is a tick of.
    pub action: usize,
}

impl Solver {
    /// Puts a question from the end of a route. `None` where no level can say how things stand.
    fn ask_after<T>(
        &self,
        query: &Query,
        replay: &Replay,
        ask: impl FnOnce(&Solver, &Query) -> Result<T>,
    ) -> Result<Option<T>> {
        let resumed = match replay.actions().len().checked_sub(1) {
            Some(last) => replay.resumed(self.level(), query, last),
            None => Some((None, query.clone().with_start(replay.start()))),
        };
        resumed.map(|(changed, onward)| ask(changed.map(Solver::new).as_ref().unwrap_or(self), &onward)).transpose()
    }

    /// `None` where no level can say how things stand. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn prospect(&self, query: &Query, replay: &Replay) -> Result<Option<Prospect>> {
        self.level().refuse_crowd()?;
        let resumed = self.ask_after(query, replay, |solver, onward| {
            let outcome = solver.solve(onward)?;
            outcome.confirm(solver.level(), onward)?;
            // Before the first move, the route on from here is the one that pays for the start.
            let paid = if replay.action(0).is_some() { replay.cost().as_f64() } else { 0.0 };
            Ok(Prospect {
                total: outcome.cost().map(|rest| Cost(paid + rest.as_f64())),
                next: outcome.route().and_then(|route| route.steps().next()).map(|(step, _)| step),
            })
        })?;
        match resumed {
            None if self.level().team().is_some() && query.is_plain() => self.team_prospect(query, replay).map(Some),
            resumed => Ok(resumed),
        }
    }

    /// For a team whose state no level can give, as when a walker has left. The search is a slower one.
    fn team_prospect(&self, query: &Query, replay: &Replay) -> Result<Prospect> {
        let played = Vec::from_iter(replay.actions().flat_map(|action| {
            let link = action.link().map(|to| Step::link(action.from(), to));
            let step = link.zip(action.step().walker()).map_or(action.step(), |(link, walker)| link.by(walker));
            (0..action.repeat()).map(move |_| step)
        }));
        let job = self.job(query.task(self.level())?);
        let best = self.with_scratch(|scratch| {
            GeneralSearch::best_after(&job, scratch.general.get(), &played, &mut Meter::new(query))
        })?;
        Ok(Prospect { total: best.map(|it| Cost(replay.cost().as_f64() + it.0)), next: best.and_then(|it| it.1) })
    }

    /// Why there is no way on from the end of a route, if it has a move and a reason can be worked out. For waygrid's
    /// own crates; not promised.
    #[doc(hidden)]
    pub fn why_not_after(&self, query: &Query, replay: &Replay) -> Result<Option<Reason>> {
        self.level().refuse_crowd()?;
        if replay.action(0).is_none() {
            return Ok(None);
        }
        Ok(self.ask_after(query, replay, Solver::why_not)?.flatten())
    }

    /// The first move whose [prospect](Self::prospect) does not [allow](Prospect::allows) `best`, if that can be worked
    /// out. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn first_loss(&self, query: &Query, replay: &Replay, best: Option<Cost>) -> Result<Option<Loss>> {
        let steps = || replay.actions().map(|action| (action.step(), action.repeat()));
        let first = |moves: u64| {
            let steps = steps().scan(moves, |left, (step, times)| {
                let taken = times.min(*left);
                *left -= taken;
                (taken > 0).then_some((step, taken))
            });
            self.level().replay(query, replay.start(), steps)
        };
        // What is out of reach stays so, which lets a binary search find the place.
        let (mut low, mut high, mut loss) = (0, steps().map(|(_, times)| times).sum::<u64>(), None);
        while low < high {
            let number = low.midpoint(high) + 1;
            let so_far = first(number)?;
            match self.prospect(query, &so_far)? {
                Some(prospect) if prospect.allows(best) => low = number,
                Some(_) => (high, loss) = (number - 1, Some(Loss { number, action: so_far.actions().len() - 1 })),
                None => return Ok(None),
            }
        }
        Ok(loss)
    }
}
