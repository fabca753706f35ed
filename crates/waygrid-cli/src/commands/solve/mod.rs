//! `waygrid solve`.

mod crowd;

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;
use waygrid::{Cell, Level, Reason, Solver, Status};
use waygrid_draw::words::count;
use waygrid_draw::{Impasse, Narrator, Overlays, Scene, Wash, itinerary, tr};
use waygrid_json::{AnswerJson, CellJson, RouteJson};

use crate::exit::{Exit, Finished};
use crate::input::LevelFlags;
use crate::planner::{PlanFlags, refuse_for_crowd};
use crate::screen::LookFlags;
use crate::{json, lurd, output};

/// Find a cheapest route, or a plan for a crowd; draw it and explain it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid solve examples/ice-cave.toml
  waygrid solve examples/chess.txt --format chess
  waygrid solve arena.map --from 1,11 --to 47,46 --json
  waygrid solve den312d.map --scenario den312d-random-1.scen --walkers 100 --seconds 3")]
pub struct Args {
    /// The level, or - for stdin
    level: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
    /// If the goal cannot be reached, go as near to it as can be
    #[arg(long)]
    nearest: bool,
    /// Count the cheapest routes, and mark their cells
    #[arg(long)]
    ties: bool,
    /// Say which kernel ran, why, and how much it searched
    #[arg(long)]
    stats: bool,
    /// Give every action a line of its own, however long the route; or every walker, however large the crowd
    #[arg(long, conflicts_with = "json")]
    all: bool,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    planning: PlanFlags,
    #[command(flatten)]
    flags: LevelFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    answer: AnswerJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticks: Option<u64>,
    #[serde(flatten)]
    route: Option<RouteJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lurd: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(flatten)]
    impasse: Option<ImpasseJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ties: Option<TiesJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
}

#[derive(Serialize)]
struct ImpasseJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<Vec<Run>>,
}

/// Cells in a row, from `at` eastwards.
#[derive(Serialize)]
struct Run {
    at: CellJson,
    length: usize,
}

impl ImpasseJson {
    fn new(level: &Level, Impasse { reason, region }: Impasse) -> Self {
        let runs = |cells: Vec<Cell>| {
            let runs = cells.chunk_by(|one, next| (one.x + 1, one.y, one.z) == (next.x, next.y, next.z));
            runs.map(|run| Run { at: CellJson::new(level, run[0]), length: run.len() }).collect()
        };
        Self {
            reason: reason.as_ref().map(Reason::name),
            message: reason.map(|it| it.to_string()),
            region: region.map(runs),
        }
    }
}

#[derive(Serialize)]
struct TiesJson {
    unique: bool,
    /// Text, as it may have thousands of digits or be `endless`.
    count: String,
    cells: Vec<CellJson>,
}

#[derive(Serialize)]
struct Stats {
    kernel: &'static str,
    why: &'static str,
    expanded: u64,
    micros: f64,
}

impl Stats {
    fn new(stats: &waygrid::Stats, elapsed: Duration) -> Self {
        Self { kernel: stats.kernel, why: stats.why, expanded: stats.expanded, micros: json::micros(elapsed) }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kernel, why, expanded, micros } = *self;
        write!(f, "Kernel: {kernel} ({why})\nExpanded {} in {:.3} ms\n", count(expanded, "state"), micros / 1e3)
    }
}

/// What follows the picture: the table, and the captions.
fn text(table: Option<String>, scene: &Scene<'_>) -> String {
    let lines = table.iter().chain(scene.captions());
    String::from_iter(["\n".to_owned()].into_iter().chain(lines.map(|line| format!("{line}\n"))))
}

pub fn run(args: &Args) -> Finished {
    let input = args.flags.load(&args.level)?;
    if input.level.crowd().is_some() {
        refuse_for_crowd([("--nearest", args.nearest), ("--ties", args.ties)])?;
        return crowd::run(args, input);
    }
    args.planning.refuse()?;
    let (problem, query) = (input.problem(), input.query);
    let began = Instant::now();
    let solver = Solver::new(input.level);
    let outcome = if args.nearest { solver.solve_nearest(&query) } else { solver.solve(&query) }?;
    let stats = args.stats.then(|| Stats::new(outcome.stats(), began.elapsed()));

    let exit = Exit::answer(outcome.status() == Status::Solved);
    let ties = if args.ties && exit == Exit::Done { solver.ties(&query)? } else { None };
    let level = solver.level();
    let has_pieces = level.team().is_some() || !level.chasers().is_empty() || level.moves().reach > 1;
    let moves = outcome.route().filter(|_| has_pieces).map(|route| level.spell_moves(route.steps()));
    if args.json {
        let lurd = outcome.confirm(level, &query)?.and_then(|replay| lurd::of(level, &replay));
        json::print(&Report {
            answer: AnswerJson::of_outcome(&outcome),
            ticks: outcome.route().map(|route| route.ticks()),
            route: outcome.route().map(|route| RouteJson::new(level, route)),
            lurd,
            moves,
            impasse: (exit != Exit::Done)
                .then(|| Impasse::find(&solver, &query))
                .transpose()?
                .map(|impasse| ImpasseJson::new(level, impasse)),
            ties: ties.map(|ties| TiesJson {
                unique: ties.is_unique(),
                count: ties.count().to_string(),
                cells: ties.cells().into_iter().map(|cell| CellJson::new(level, cell)).collect(),
            }),
            stats,
        })?;
        return Ok(exit);
    }
    let mut overlays = Overlays { whole: args.look.whole, ..Overlays::of_outcome(&solver, &query, &outcome, problem)? };
    let lurd = overlays.route.as_ref().and_then(|(replay, _)| lurd::of(level, replay));
    if let Some(ties) = ties {
        let cells = ties.cells();
        let over = count(cells.len() as u64, "cell");
        overlays.captions.push(match ties.count() {
            _ if ties.is_unique() => tr!("No other route is as cheap"),
            count if count.is_endless() => tr!("Endlessly many routes tie, over {over}, as a loop costs nothing", over),
            count => tr!("{count} routes tie, over {over}", count, over),
        });
        overlays.wash = (!ties.is_unique()).then_some(Wash::Ties(cells));
    }
    let scene = Scene::new(&solver, &query, overlays)?;
    args.look.print(&scene)?;
    let table = scene.route().map(|route| itinerary(Narrator::new(&solver, problem), route, args.all)).transpose()?;
    let mut text = text(table, &scene);
    if let Some(letters) = lurd.filter(|letters| !letters.is_empty()) {
        let pushes = letters.chars().filter(char::is_ascii_uppercase).count();
        text +=
            &(tr!("LURD (moves {moves}, pushes {pushes}): {letters}", moves = letters.len(), pushes, letters) + "\n");
    }
    text.extend(moves.filter(|moves| !moves.is_empty()).map(|moves| tr!("Moves: {moves}", moves) + "\n"));
    text.extend(stats.map(|stats| stats.to_string()));
    output::print(text)?;
    Ok(exit)
}
