//! `waygrid field`.

mod table;
mod walker;

use std::path::PathBuf;

use waygrid::{Query, Route, Solver};
use waygrid_draw::words::{count, number, walker_place};
use waygrid_draw::{Ending, Narrator, Overlays, Problem, Scene, Wash, itinerary, tr};
use waygrid_json::{Costs, CostsJson, Request};

use self::walker::WalkerFlags;
use crate::exit::{Exit, Finished};
use crate::input::LevelFlags;
use crate::screen::LookFlags;
use crate::{json, output};

/// Work out the cost of reaching every cell, or of reaching the goal from every cell
///
/// --to adds the route to a cell; with --reverse, --from adds the route from one.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid field examples/mountain-pass.toml
  waygrid field examples/terrain.csv --from 0,0 --max-cost 6    a unit's movement range
  waygrid field examples/guarded-vault.toml --reverse --key brass --json")]
pub struct Args {
    /// The level, or - for stdin
    level: PathBuf,
    /// Leave out the cells that cost more than this
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// Give each cell's cost to the goal, and its next step
    #[arg(long)]
    reverse: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw a heat map even where a table of numbers would fit
    #[arg(long, conflicts_with = "json")]
    draw: bool,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    walker: WalkerFlags,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: &Args) -> Finished {
    let input = args.flags.load(&args.level)?;
    let (problem, query) = (input.problem(), args.walker.apply(&input.level, input.query)?);
    let (solver, max_cost) = (Solver::new(input.level), args.max_cost.unwrap_or(f64::INFINITY));
    let request = Request::from(query.clone());
    let (costs, asked) = if args.reverse {
        (request.flow(&solver, max_cost)?, &query.starts)
    } else {
        (request.field(&solver, max_cost)?, &query.targets)
    };
    let best = costs.cheapest_of(asked);
    let route = (!asked.is_empty()).then(|| best.and_then(|(cell, _)| costs.route(cell)));
    let level = solver.level();
    if let Some(Some(route)) = &route {
        route.confirm(level, &query, args.reverse)?;
    }
    if args.json {
        json::print(&CostsJson { level, costs: &costs, route: route.as_ref().map(Option::as_ref) })?;
    } else {
        print_field(args, &solver, &query, problem, &costs, route.as_ref().and_then(Option::as_ref))?;
        let answer = match (best, asked.first(), args.reverse) {
            (Some((cell, cost)), _, true) => {
                Some(tr!("Route from {cell}: cost {cost}", cell = walker_place(level, cell), cost))
            }
            (Some((cell, cost)), _, false) => {
                Some(tr!("Route to {cell}: cost {cost}", cell = walker_place(level, cell), cost))
            }
            (None, cell, true) => cell.map(|&cell| tr!("No route from {cell}", cell = walker_place(level, cell))),
            (None, cell, false) => cell.map(|&cell| tr!("No route to {cell}", cell = walker_place(level, cell))),
        };
        answer.into_iter().try_for_each(|answer| output::print(answer + "\n"))?;
    }
    Ok(Exit::answer(!matches!(route, Some(None))))
}

fn print_field(
    args: &Args,
    solver: &Solver,
    query: &Query,
    problem: Option<Problem>,
    costs: &Costs,
    route: Option<&Route>,
) -> Result<(), crate::exit::Failure> {
    let level = solver.level();
    let mut overlays = Overlays { problem, whole: args.look.whole, ..Overlays::default() };
    let replay = route.map(|route| overlays.set_route(solver, query, route, Ending::Arrival)).transpose()?;
    let moves = replay.map(|replay| itinerary(Narrator::new(solver, problem), replay, false)).transpose()?;
    match (!args.draw).then(|| table::of(level, costs, args.look.window().columns as usize)).flatten() {
        Some(table) => output::print(table)?,
        None => {
            overlays.wash = Some(Wash::Field(costs.to_vec()));
            args.look.print(&Scene::new(solver, query, overlays)?)?;
        }
    }
    let (mut cells, mut dearest) = (0, None);
    costs.for_each(|_, cost| (cells, dearest) = (cells + 1, dearest.max(Some(cost))));
    let cells = count(cells, "cell");
    let reach =
        if args.reverse { tr!("{cells} can reach the goal", cells) } else { tr!("{cells} can be reached", cells) };
    let range = args.max_cost.map(|most| tr!(" within cost {most}", most = number(most))).unwrap_or_default();
    let dearest = dearest.map(|cost| tr!("; the dearest costs {cost}", cost)).unwrap_or_default();
    let moves = moves.map(|moves| moves + "\n").unwrap_or_default();
    let mut text = format!("\n{moves}{reach}{range}{dearest}\n");
    if costs.is_flow() && costs.depends_on_state()? {
        text += &tr!("Each is for a walker that starts there; the way on depends on the tick or on what it carries.");
        text += "\n";
    }
    output::print(text)
}
