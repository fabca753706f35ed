//! `waygrid verify`.

mod crowd;

use std::path::PathBuf;

use serde::Serialize;
use waygrid::{Solver, Step, Verdict};
use waygrid_draw::tr;
use waygrid_draw::words::translated;
use waygrid_json::Number;

use crate::exit::{Exit, Finished};
use crate::input::LevelFlags;
use crate::review::{self, Review};
use crate::{diagnostics, json, output};

/// Judge a route, or a crowd's plan: is it legal, and is it a cheapest one?
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid verify level.toml route.json    what `solve --json` printed
  waygrid verify level.toml RRDD
  waygrid verify level.toml 'east east wait south'
  waygrid verify cars.toml 'blue: U, red: R3'
  waygrid verify crowd.toml 'ann: R3 D, bo: wait L2'")]
pub struct Args {
    /// The level, or - for stdin
    level: PathBuf,
    /// A file of typed moves or of the JSON that `solve` prints, - for stdin, or the moves themselves
    route: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    flags: LevelFlags,
}

#[derive(Serialize)]
struct Report {
    valid: bool,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing_move: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

pub fn run(args: &Args) -> Finished {
    let input = args.flags.load_beside(&args.level, Some(&args.route))?;
    if input.level.crowd().is_some() {
        return crowd::run(args, &input);
    }
    let written = review::read(&input, &args.route)?;
    let solver = Solver::new(input.level);
    let replay = review::play(&solver, &input.query, &written)?;
    let valid = replay.is_valid();
    // An illegal route needs no search to be judged. With no goal, the solver gives the usual error.
    let best = if valid || *replay.verdict() == Verdict::NoGoal { solver.cost(&input.query)? } else { None };
    let review = Review::new(&solver, &input.query, replay, best)?;
    if args.json {
        json::print(&Report {
            valid,
            optimal: review.is_optimal(),
            cost: valid.then(|| Number(review.replay.cost().into())),
            best: best.map(|best| Number(best.into())),
            losing_move: review.loss.map(|loss| loss.number),
            illegal_move: review.illegal_move(),
            message: (!valid).then(|| translated(&review.replay.verdict().to_string())),
        })?;
        return Ok(Exit::answer(valid));
    }
    output::print(review.sentences(&solver, &tr!("The route")).join("\n") + "\n")?;
    if let Some(at) = review.illegal_move().and_then(|number| written.location(index_of(written.steps(), number)?)) {
        diagnostics::point_at("this is the move", &at);
    }
    Ok(Exit::answer(valid))
}

/// Which of the written steps holds the move with this number.
fn index_of(steps: &[(Step, u64)], number: u64) -> Option<usize> {
    let mut moves = 0u64;
    steps.iter().position(|&(_, times)| {
        moves = moves.saturating_add(times);
        moves >= number
    })
}
