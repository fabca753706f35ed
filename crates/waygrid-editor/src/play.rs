//! A game that somebody is playing. The referee replays it from the start for each answer.

use serde::Deserialize;
use serde_json::{Value, json};
use waygrid::{Cell, Level, Query, Replay, Solver, Step, Verdict};
use waygrid_draw::words::translated;
use waygrid_draw::{Ending, Overlays, tr};
use waygrid_json::Number;

use crate::moves::{Move, named, tries};
use crate::{Answer, Failure, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// By default, the level's first.
    start: Option<[u32; 3]>,
    moves: Vec<Move>,
}

impl Game {
    fn replay(&self, level: &Level, query: &Query, next: Option<Step>) -> Result<Replay> {
        let start = self.start.map(Cell::from).or(level.starts().first().copied());
        let steps = self.moves.iter().map(|it| it.step()).chain(next).map(|step| (step, 1));
        Ok(level.replay(query, start.ok_or_else(|| Failure::new(tr!("the level has no start")))?, steps)?)
    }

    /// A game may end with a capture, but with no other move that breaks a rule.
    fn so_far(&self, level: &Level, query: &Query) -> Result<Replay> {
        let replay = self.replay(level, query, None)?;
        refusal(&replay).map_or(Ok(()), |reason| Err(Failure::new(reason)))?;
        Ok(replay)
    }

    /// How things stand, and each move that the player can try, with the reason against it if there is one.
    pub fn position(&self, solver: &Solver, query: &Query) -> Result<Answer> {
        let level = solver.level();
        let replay = self.so_far(level, query)?;
        let (caught, mut choices) = (fault(&replay), Vec::new());
        let on_board = walkers(level, &replay).into_iter().enumerate().filter_map(|(piece, at)| Some((piece, at?)));
        let steps =
            on_board.flat_map(|(piece, at)| tries(level, piece, at).into_iter().map(move |it| (Some(piece), at, it)));
        for (piece, at, (step, to)) in
            steps.chain([(None, replay.end(), (Step::WAIT, None))]).filter(|_| caught.is_none())
        {
            let after = self.replay(level, query, Some(step))?;
            let (mut choice, refusal) = (json!(Move::of(step, at)), refusal(&after));
            if step.length() > 1 && refusal.is_some() {
                continue;
            }
            // Of walkers that move as one, some may stay.
            let last = after.actions().last().filter(|_| fault(&after).is_none());
            let moves = last.is_none_or(|last| last.strides().any(|stride| Some(stride.walker) == piece));
            (choice["name"], choice["verb"]) = named(level, step, to).map(Value::from).into();
            choice["to"] = json!(to.filter(|_| moves).map(<[u32; 3]>::from));
            (choice["piece"], choice["refusal"]) = (json!(piece), json!(refusal));
            choices.push(choice);
        }
        let cost = Number(replay.cost().into());
        let fields = json!({ "won": replay.is_valid(), "caught": caught, "cost": cost, "choices": choices });
        let overlays = Overlays { route: Some((replay, Ending::Unfinished)), ..Overlays::default() };
        Answer::with_scene(fields, solver, query, overlays)
    }

    /// The best that can still be done, the move for it, and the moves that gave up par and the goal.
    pub fn advice(&self, solver: &Solver, query: &Query) -> Result<Value> {
        let (level, par) = (solver.level(), solver.cost(query)?);
        let replay = self.so_far(level, query)?;
        fault(&replay).map_or(Ok(()), |reason| Err(Failure::new(reason)))?;
        let prospect = solver.prospect(query, &replay)?;
        let prospect = prospect.ok_or_else(|| Failure::new(tr!("the best way on from here cannot be worked out")))?;
        let loses = |best| match par.is_none() || prospect.allows(best) {
            true => Ok(None),
            false => solver.first_loss(query, &replay, best).map(|loss| loss.map(|loss| loss.number)),
        };
        let own_cell = |walker: Option<usize>| walkers(level, &replay).get(walker?).copied()?;
        Ok(json!({
            "par": par.map(|par| Number(par.into())),
            "best": prospect.total.map(|total| Number(total.into())),
            "makesPar": par.is_some() && prospect.allows(par),
            "hint": prospect.next.map(|step| Move::of(step, own_cell(step.walker()).unwrap_or(replay.end()))),
            "losesPar": loses(par)?,
            "losesGoal": loses(None)?,
        }))
    }
}

/// The own cell of each walker that is still on the board.
fn walkers(level: &Level, replay: &Replay) -> Vec<Option<Cell>> {
    replay.snapshot(level, usize::MAX).walkers().collect()
}

/// A move into a chaser's reach is not refused, so that the player sees how it ends.
fn refusal(replay: &Replay) -> Option<String> {
    fault(replay).filter(|_| replay.capture().is_none())
}

fn fault(replay: &Replay) -> Option<String> {
    match replay.verdict() {
        Verdict::Illegal { reason, .. } | Verdict::BadStart { reason, .. } => Some(translated(reason)),
        _ => None,
    }
}
