//! A game that somebody is playing. The referee replays it from the start for each answer.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use waygrid::{Cell, Direction, Level, Query, Replay, Solver, Step, Verdict};
use waygrid_draw::words::{translated, walker_place};
use waygrid_draw::{Ending, Overlays, tr};
use waygrid_json::Number;

use crate::{Answer, Failure, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// By default, the level's first.
    start: Option<[u32; 3]>,
    moves: Vec<Move>,
}

/// As an action of a route is written.
#[derive(Clone, Copy, Deserialize, Serialize)]
struct Move {
    step: [i32; 2],
    link: Option<[u32; 3]>,
}

impl Move {
    fn of(step: Step, from: Cell) -> Self {
        Self { step: [step.dx, step.dy], link: step.link_end(from).map(Into::into) }
    }

    fn step(self) -> Step {
        self.link.map_or(self.step.into(), |end| Step::link_to(end.into()))
    }
}

impl Game {
    fn replay(&self, level: &Level, query: &Query, next: Option<Step>) -> Result<Replay> {
        let start = self.start.map(Cell::from).or(level.starts().first().copied());
        let steps = self.moves.iter().map(|it| it.step()).chain(next).map(|step| (step, 1));
        Ok(level.replay(query, start.ok_or_else(|| Failure::new(tr!("the level has no start")))?, steps)?)
    }

    fn so_far(&self, level: &Level, query: &Query) -> Result<Replay> {
        let replay = self.replay(level, query, None)?;
        refusal(&replay).map_or(Ok(()), |reason| Err(Failure::new(reason)))?;
        Ok(replay)
    }

    /// How things stand, and each move that the player can try, with the reason against it if there is one.
    pub fn position(&self, solver: &Solver, query: &Query) -> Result<Answer> {
        let level = solver.level();
        let replay = self.so_far(level, query)?;
        let at = replay.end();
        let choice = |step: Step| -> Result<Value> {
            let (mut choice, to) = (json!(Move::of(step, at)), level.neighbour(at, step));
            (choice["name"], choice["verb"]) = named(level, step, to).map(Value::from).into();
            choice["to"] = json!(to.map(<[u32; 3]>::from));
            choice["refusal"] = json!(refusal(&self.replay(level, query, Some(step))?));
            Ok(choice)
        };
        let choices = level.choices(at).into_iter().map(choice).collect::<Result<Value>>()?;
        let fields = json!({ "won": replay.is_valid(), "cost": Number(replay.cost().into()), "choices": choices });
        let overlays = Overlays { route: Some((replay, Ending::Unfinished)), ..Overlays::default() };
        Answer::with_scene(fields, solver, query, overlays)
    }

    /// The best that can still be done, the move for it, and the moves that gave up par and the goal.
    pub fn advice(&self, solver: &Solver, query: &Query) -> Result<Value> {
        let (level, par) = (solver.level(), solver.cost(query)?);
        let replay = self.so_far(level, query)?;
        let prospect = solver.prospect(query, &replay)?;
        let prospect = prospect.ok_or_else(|| Failure::new(tr!("the best way on from here cannot be worked out")))?;
        let loses = |best| match par.is_none() || prospect.allows(best) {
            true => Ok(None),
            false => solver.first_loss(query, &replay, best).map(|loss| loss.map(|loss| loss.number)),
        };
        Ok(json!({
            "par": par.map(|par| Number(par.into())),
            "best": prospect.total.map(|total| Number(total.into())),
            "makesPar": par.is_some() && prospect.allows(par),
            "hint": prospect.next.map(|step| Move::of(step, replay.end())),
            "losesPar": loses(par)?,
            "losesGoal": loses(None)?,
        }))
    }
}

/// What a move is called on its button, and in a sentence.
fn named(level: &Level, step: Step, to: Option<Cell>) -> [String; 2] {
    let word = |way: Direction| waygrid_draw::CATALOGUE.get(way.name()).to_owned();
    let part = |by: i32, [back, on]: [Direction; 2]| {
        (by != 0).then(|| tr!("{cells} {way}", cells = by.unsigned_abs(), way = word(if by < 0 { back } else { on })))
    };
    match (step.direction(), to.filter(|_| step.is_link()), (step.dx, step.dy, step.dz())) {
        (Some(way), ..) => [word(way), tr!("go {way}", way = word(way))],
        (_, Some(_), (0, 0, 1)) => [tr!("upstairs"), tr!("go upstairs")],
        (_, Some(_), (0, 0, -1)) => [tr!("downstairs"), tr!("go downstairs")],
        (_, Some(to), _) => {
            let cell = walker_place(level, to);
            [tr!("link to {cell}", cell), tr!("take the link to {cell}", cell)]
        }
        _ if step == Step::WAIT => [tr!("wait"), tr!("wait")],
        _ => {
            let parts = [
                part(step.dx, [Direction::West, Direction::East]),
                part(step.dy, [Direction::North, Direction::South]),
            ];
            let leap = waygrid_draw::words::listed(parts.into_iter().flatten());
            [leap.clone(), tr!("leap {leap}", leap)]
        }
    }
}

fn refusal(replay: &Replay) -> Option<String> {
    match replay.verdict() {
        Verdict::Illegal { reason, .. } | Verdict::BadStart { reason, .. } => Some(translated(reason)),
        _ => None,
    }
}
