//! Why a walker is stuck.

use waygrid::{Direction, Level, Obstacle, Query, Reason, Replay, Result, Solver, Step, Steps, Verdict};

use super::cast::{moves_as_one, stayed};
use super::changes::{ChangeLog, transition};
use super::narrator::{Narrator, Problem};
use super::reason::told;
use super::words::{count, harmless, listed, translated};
use crate::{CATALOGUE, tr};

impl Narrator<'_> {
    /// A sentence on what the last move of a way into a softlock spends or changes, if it does more than move the walker.
    ///
    /// # Errors
    /// The level's dangers are past the memory limit.
    pub fn fatal_move(&self, replay: &Replay) -> Result<Option<String>> {
        let Some((index, action)) = replay.actions().enumerate().next_back() else { return Ok(None) };
        let mut told = self.action(replay, &ChangeLog::new(self.level(), replay), index, action)?;
        let unchanged = stayed(self.level(), action, |_| false);
        told.events.retain(|event| !unchanged.contains(event));
        let upkeep = told.upkeep.iter().filter(|(_, from, to)| from != to);
        let events = listed(told.events.into_iter().chain(upkeep.map(|(name, from, to)| transition(name, *from, *to))));
        Ok((!events.is_empty()).then(|| tr!("The last move does it ({events})", events)))
    }
}

/// A sentence on why the goal is out of reach at the end of a route, if a reason can be proved.
pub fn why_stuck(solver: &Solver, query: &Query, replay: &Replay, problem: Option<Problem>) -> Result<Option<String>> {
    if let Some(refusals) = refusals(solver.level(), query, replay)? {
        return Ok(Some(tr!("No move is allowed from there: {refusals}", refusals = refusals.join(&tr!("; ")))));
    }
    let Some(reason) = solver.why_not_after(query, replay)? else { return Ok(None) };
    if let Reason::Blocked { plates: Some(plates), .. } = &reason
        && let Some(lost) = plates.softlock()
    {
        return Ok(Some(tr!("From there, {reason}", reason = translated(&lost))));
    }
    let (walker, moves) = (replay.end_walker(), solver.level().moves());
    let blames = |rule| matches!(&reason, Reason::Blocked { obstacles, .. } if obstacles.contains(&rule));
    let steps = |run: u32| count(run.into(), "step");
    let runs = [
        moves
            .min_run
            .filter(|_| blames(Obstacle::MinRun))
            .map(|run| tr!("at least {steps} in a line", steps = steps(run))),
        moves
            .max_run
            .filter(|_| blames(Obstacle::MaxRun))
            .map(|run| tr!("at most {steps} in a line", steps = steps(run))),
    ];
    let (runs, reason) = (listed(runs.into_iter().flatten()), told(&reason, problem));
    Ok(Some(match walker.heading.and_then(Step::direction).filter(|_| !runs.is_empty()) {
        Some(way) => {
            let (steps, way) = (steps(walker.run), CATALOGUE.get(way.name()));
            tr!("From there, after {steps} {way}, {reason} ({runs})", steps, way, reason, runs)
        }
        None => tr!("From there, {reason}", reason),
    }))
}

/// What the referee says to each compass step, if the walker has no other kind of move and it allows none of these.
fn refusals(level: &Level, query: &Query, replay: &Replay) -> Result<Option<Vec<String>>> {
    let has_link = level.tile(replay.end()).is_some_and(|tile| tile.is_stairs()) || !level.links().is_empty();
    let takes_turns = level.team().is_some() && !moves_as_one(level);
    if has_link || takes_turns || level.moves().wait.is_some() || level.moves().reach > 1 {
        return Ok(None);
    }
    let ways: Vec<Direction> = match (level.hex(), &level.moves().steps) {
        (Some(hex), _) => hex.directions().iter().collect(),
        (_, Steps::Four) => Direction::ALL.iter().copied().step_by(2).collect(),
        (_, Steps::Eight) => Direction::ALL.into(),
        _ => return Ok(None),
    };
    let mut refusals = Vec::new();
    for way in ways {
        let steps = replay.actions().map(|action| (action.step(), action.repeat())).chain([(Step::from(way), 1)]);
        let tried = level.replay(query, replay.start(), steps)?;
        let Verdict::Illegal { reason, .. } = tried.verdict() else { return Ok(None) };
        let (way, reason) = (CATALOGUE.get(way.name()), harmless(&translated(reason)).into_owned());
        // A team's refusal names the way itself.
        refusals.push(if level.team().is_some() { reason } else { tr!("{way}, {reason}", way, reason) });
    }
    Ok(Some(refusals))
}
