//! `waygrid show`.

mod crowd;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use waygrid::{ErrorKind, Query, Solver, Status, WrittenRoute};
use waygrid_draw::{Frames, Overlays, Problem, Scene, Style, UserRoute, Wash, tr};

use crate::exit::{Exit, Failure, Finished};
use crate::input::LevelFlags;
use crate::planner::{PlanFlags, refuse_for_one};
use crate::player::Player;
use crate::review::{self, Review};
use crate::screen::LookFlags;
use crate::{diagnostics, output};

/// Play the route or a crowd's plan in the terminal, or write it as a picture or a page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid show examples/guarded-vault.toml
  waygrid show examples/guarded-vault.toml -o vault.html
  waygrid show examples/meteor.txt --format meteor -o meteor.gif
  waygrid show level.toml --route mine.txt -o compared.svg
  waygrid show examples/warehouse.toml --follow 3 -o warehouse.html")]
pub struct Args {
    /// The level, or - for stdin
    level: PathBuf,
    /// Write a .html, .svg, .png or .gif file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Lay your own route beside the best one: a file as for `verify`, or the moves themselves. For a crowd, show your plan
    #[arg(long, value_name = "ROUTE")]
    route: Option<PathBuf>,
    /// Colour each cell by what it costs to reach
    #[arg(long, conflicts_with_all = ["softlock", "route", "nearest"])]
    field: bool,
    /// Show a cheapest way to get stuck, in place of the way to the goal
    #[arg(long, conflicts_with_all = ["route", "nearest"])]
    softlock: bool,
    /// If the goal cannot be reached, go as near to it as can be
    #[arg(long)]
    nearest: bool,
    /// Single out one walker of a crowd, by its name or number, and keep it in sight
    #[arg(long, value_name = "WALKER")]
    follow: Option<String>,
    /// The heading of a picture or page [default: the level's title, or the file's name]
    #[arg(long, value_name = "TEXT", requires = "output")]
    title: Option<String>,
    /// The side of a cell in a picture [default: what suits the board]
    #[arg(long, value_name = "PIXELS", requires = "output", value_parser = clap::value_parser!(u32).range(1..=256))]
    cell: Option<u32>,
    /// Make a picture this many times larger, for dense screens and print
    #[arg(long, value_name = "1-4", requires = "output", value_parser = clap::value_parser!(u32).range(1..=4))]
    scale: Option<u32>,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    planning: PlanFlags,
    #[command(flatten)]
    flags: LevelFlags,
}

type Painter = fn(&Scene<'_>, &Style) -> waygrid::Result<Vec<u8>>;

fn painter(path: &Path) -> Result<Painter, Failure> {
    Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "html" | "htm" => |scene, style| waygrid_draw::page(scene, style).map(String::into_bytes),
        "svg" => |scene, style| waygrid_draw::svg(scene, style).map(String::into_bytes),
        "png" => waygrid_draw::png,
        "gif" => waygrid_draw::gif,
        _ => {
            let message = format!("cannot tell what kind of file {} should be", path.display());
            return Err(Failure::with_help(message, "end its name in .html, .svg, .png or .gif"));
        }
    })
}

pub fn run(args: &Args) -> Finished {
    let painter = args.output.as_deref().map(painter).transpose()?;
    let input = args.flags.load_beside(&args.level, args.route.as_deref())?;
    args.output.iter().try_for_each(|path| output::refuse_inputs(path, &input.files))?;
    let planned = input.level.crowd().map(|crowd| crowd::overlays(args, &input, crowd)).transpose()?;
    let written = args.route.as_deref().filter(|_| planned.is_none()).map(|it| review::read(&input, it)).transpose()?;
    let (problem, query, solver) = (input.problem(), input.query, Solver::new(input.level));
    let (overlays, exit) = planned.map_or_else(|| for_one(args, &solver, &query, problem, written), Ok)?;
    let title = args.title.clone().or(solver.level().title().map(String::from)).unwrap_or(input.title);
    let scene = Scene::new(&solver, &query, Overlays { title, whole: args.look.whole, ..overlays })?;
    match args.output.as_deref().zip(painter) {
        Some((path, paint)) => {
            let style = Style { theme: args.look.theme(), cell: args.cell, scale: args.scale.unwrap_or(1) };
            output::write_file(path, &paint(&scene, &style)?, &input.files)?;
            warn_of_missing_font();
        }
        None => play(&scene, args.look)?,
    }
    Ok(exit)
}

/// The overlays of a level that has one route.
fn for_one(
    args: &Args,
    solver: &Solver,
    query: &Query,
    problem: Option<Problem>,
    written: Option<WrittenRoute>,
) -> Result<(Overlays, Exit), Failure> {
    args.planning.refuse()?;
    refuse_for_one([("--follow", args.follow.is_some())])?;
    let (mut overlays, mut exit) = match args {
        Args { field: true, .. } => (field(solver, query, problem)?, Exit::Done),
        Args { softlock: true, .. } => softlock(solver, query, problem)?,
        _ => route(solver, query, problem, args.nearest)?,
    };
    if let Some(written) = written {
        let best = overlays.route.as_ref().filter(|_| exit == Exit::Done).map(|(best, _)| best.cost());
        let review = Review::new(solver, query, review::play(solver, query, &written)?, best)?;
        exit = exit.max(Exit::answer(review.replay.is_valid()));
        overlays.captions.extend(review.sentences(solver, &tr!("Your route")));
        overlays.user_route = Some(UserRoute { replay: review.replay, loses_at: review.loss.map(|loss| loss.action) });
    }
    Ok((overlays, exit))
}

fn warn_of_missing_font() {
    let missing = waygrid_draw::missing_characters();
    if !missing.is_empty() {
        diagnostics::warn(&tr!(
            "no installed font has {missing}, so the picture shows boxes; install one, such as Noto Sans CJK, or write .svg",
            missing = waygrid_draw::words::shortened(&missing, 8)
        ));
    }
}

fn route(solver: &Solver, query: &Query, problem: Option<Problem>, nearest: bool) -> waygrid::Result<(Overlays, Exit)> {
    let outcome = if nearest { solver.solve_nearest(query) } else { solver.solve(query) }?;
    Ok((Overlays::of_outcome(solver, query, &outcome, problem)?, Exit::answer(outcome.status() == Status::Solved)))
}

/// The heat map, with the route on it if there is a goal.
fn field(solver: &Solver, query: &Query, problem: Option<Problem>) -> waygrid::Result<Overlays> {
    let wash = Some(Wash::of_field(solver.level(), &solver.field(query)?));
    match route(solver, query, problem, false) {
        Ok((overlays, _)) => Ok(Overlays { wash, ..overlays }),
        // The field has passed all of the query but its goal.
        Err(error) if error.kind() == ErrorKind::Invalid => Ok(Overlays { wash, problem, ..Overlays::default() }),
        Err(error) => Err(error),
    }
}

/// The way into a softlock, or else the ordinary answer.
fn softlock(solver: &Solver, query: &Query, problem: Option<Problem>) -> waygrid::Result<(Overlays, Exit)> {
    let audit = solver.audit_only(query, &[waygrid::Check::Softlock])?;
    let Some(trap) = audit.softlock()?.filter(|_| audit.reason().is_none()) else {
        let (mut overlays, exit) = route(solver, query, problem, false)?;
        overlays.captions.extend((exit == Exit::Done).then(|| tr!("There is no softlock")));
        return Ok((overlays, exit));
    };
    Ok((Overlays::of_softlock(solver, query, trap, problem)?, Exit::Done))
}

/// Plays the scene if there is a terminal and something moves, and otherwise prints it.
fn play(scene: &Scene<'_>, look: LookFlags) -> Result<(), Failure> {
    let interactive = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    let frames = interactive.then(|| Frames::new(scene)).transpose()?.filter(|frames| frames.last_frame() > 0);
    match frames.and_then(|frames| Some((frames, Player::open().ok()?))) {
        Some((frames, player)) => player.play(&frames, look)?,
        None => look.print(scene).and_then(|()| output::print("\n"))?,
    }
    output::print(scene.captions().iter().map(|caption| format!("{caption}\n")).collect::<String>())
}
