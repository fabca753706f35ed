//! `waygrid show`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use waygrid::{Solver, Status};
use waygrid_draw::{Film, Overlays, Rival, Scene, Style};

use crate::exit::{Exit, Failure, Finished};
use crate::input::LevelFlags;
use crate::output;
use crate::player::Stage;
use crate::review::{self, Review};
use crate::screen::LookFlags;

/// Play the route in the terminal, or write it as a picture or a page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid show examples/guarded-vault.toml
  waygrid show examples/guarded-vault.toml -o vault.html
  waygrid show examples/meteor.txt --format meteor -o meteor.gif
  waygrid show level.toml --route mine.txt -o compared.svg")]
pub struct Args {
    /// The level, or - for stdin
    level: PathBuf,
    /// Write a .html, .svg, .png or .gif file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Lay your own route beside the best one: a file as for `verify`, or the moves themselves
    #[arg(long, value_name = "ROUTE")]
    route: Option<PathBuf>,
    /// The heading of a picture or page [default: the file's name]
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
    flags: LevelFlags,
}

type Painter = fn(&Scene<'_>, &Style) -> waygrid::Result<Vec<u8>>;

fn painter(path: &Path) -> Result<Painter, Failure> {
    Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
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
    let written = args.route.as_deref().map(|route| review::read(&input, route)).transpose()?;
    let (problem, query, solver) = (input.problem(), input.query, Solver::new(input.level));
    let outcome = solver.solve(&query)?;
    let mut exit = Exit::answer(outcome.status() == Status::Solved);
    let mut overlays = Overlays::of_outcome(&solver, &query, &outcome, problem)?;
    if let Some(written) = written {
        let best = outcome.cost().filter(|_| outcome.status() == Status::Solved);
        let review = Review::new(&solver, &query, review::play(&solver, &query, &written)?, best)?;
        exit = exit.max(Exit::answer(review.replay.is_valid()));
        overlays.captions.extend(review.sentences(&solver, "Your route"));
        overlays.rival = Some(Rival { replay: review.replay, loses_at: review.loses_at });
    }
    let title = args.title.clone().unwrap_or(input.title);
    let scene = Scene::new(&solver, &query, Overlays { title, whole: args.look.whole, ..overlays })?;
    match args.output.as_deref().zip(painter) {
        Some((path, paint)) => {
            let style = Style { theme: args.look.theme(), cell: args.cell, scale: args.scale.unwrap_or(1) };
            output::write_file(path, &paint(&scene, &style)?, &input.files)?;
        }
        None => play(&scene, args.look)?,
    }
    Ok(exit)
}

/// Plays the scene if there is a terminal and something moves, and otherwise prints it.
fn play(scene: &Scene<'_>, look: LookFlags) -> Result<(), Failure> {
    let interactive = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    let film = interactive.then(|| Film::new(scene)).transpose()?.filter(|film| film.last_frame() > 0);
    match film.and_then(|film| Some((film, Stage::open().ok()?))) {
        Some((film, stage)) => stage.play(&film, look)?,
        None => look.print(scene)?,
    }
    output::print(scene.captions().join("\n") + "\n")
}
