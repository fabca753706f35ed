//! `waygrid field`.

mod table;
mod walker;

use std::path::PathBuf;

use serde::{Serialize, Serializer};
use waygrid::{Cell, Cost, Field, Flow, Level, Query, Route, Solver, Step};
use waygrid_draw::words::{count, number, walker_place};
use waygrid_draw::{Ending, Narrator, Overlays, Problem, Scene, Wash, itinerary, tr};
use waygrid_json::{CellJson, Number, RouteJson};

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

enum Costs {
    FromStart(Box<Field>),
    ToGoal(Box<Flow>),
}

impl Costs {
    fn cost(&self, cell: Cell) -> Option<Cost> {
        match self {
            Self::FromStart(field) => field.cost(cell),
            Self::ToGoal(flow) => flow.cost(cell),
        }
    }

    fn step(&self, cell: Cell) -> Option<Step> {
        if let Self::ToGoal(flow) = self { flow.step(cell) } else { None }
    }

    fn route(&self, cell: Cell) -> Option<Route> {
        match self {
            Self::FromStart(field) => field.route_to(cell),
            Self::ToGoal(flow) => flow.route_from(cell),
        }
    }

    fn cells(&self) -> Box<dyn Iterator<Item = (Cell, Cost)> + '_> {
        match self {
            Self::FromStart(field) => Box::new(field.cells()),
            Self::ToGoal(flow) => Box::new(flow.cells()),
        }
    }
}

#[derive(Serialize)]
struct Report<'a, C, S> {
    costs: C,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<S>,
    /// Left out if none was asked for, and null if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Option<RouteJson<'a>>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum StepJson {
    Step([i32; 2]),
    Link { link: CellJson },
}

impl StepJson {
    fn new(level: &Level, from: Cell, step: Step) -> Self {
        step.link_end(from).map_or(Self::Step([step.dx, step.dy]), |end| Self::Link { link: CellJson::new(level, end) })
    }
}

/// Streams a value for every cell, row by row, and floor by floor if there are floors.
struct Rows<'a, F>(&'a Level, F);

impl<T: Serialize, F: Fn(Cell) -> T> Serialize for Rows<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(level, value) = self;
        let rows =
            |z| (0..level.height()).map(move |y| Vec::from_iter((0..level.width()).map(|x| value((x, y, z).into()))));
        if level.has_floors() {
            serializer.collect_seq((0..level.floors()).map(|z| Vec::from_iter(rows(z))))
        } else {
            serializer.collect_seq(rows(0))
        }
    }
}

pub fn run(args: &Args) -> Finished {
    let input = args.flags.load(&args.level)?;
    let (problem, query) = (input.problem(), args.walker.apply(&input.level, input.query)?);
    let (solver, max_cost) = (Solver::new(input.level), args.max_cost.unwrap_or(f64::INFINITY));
    let (costs, asked) = if args.reverse {
        (Costs::ToGoal(solver.flow_within(&query, max_cost)?.into()), &query.starts)
    } else {
        (Costs::FromStart(solver.field_within(&query, max_cost)?.into()), &query.targets)
    };
    let best = asked.iter().filter_map(|&cell| Some((cell, costs.cost(cell)?))).min_by_key(|&(_, cost)| cost);
    let route = (!asked.is_empty()).then(|| best.and_then(|(cell, _)| costs.route(cell)));
    let level = solver.level();
    if let Some(Some(route)) = &route {
        route.confirm(level, &query, args.reverse)?;
    }
    if args.json {
        json::print(&Report {
            costs: Rows(level, |cell| costs.cost(cell).map(|cost| Number(cost.into()))),
            steps: args
                .reverse
                .then_some(Rows(level, |cell| costs.step(cell).map(|step| StepJson::new(level, cell, step)))),
            route: route.as_ref().map(|route| route.as_ref().map(|route| RouteJson::new(level, route))),
        })?;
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
            let heat = level.cells().map(|(cell, _)| costs.cost(cell).map_or(f64::INFINITY, f64::from));
            overlays.wash = Some(Wash::Field(heat.collect()));
            args.look.print(&Scene::new(solver, query, overlays)?)?;
        }
    }
    let (cells, dearest) = costs.cells().fold((0, None), |(cells, most), (_, cost)| (cells + 1, most.max(Some(cost))));
    let cells = count(cells, "cell");
    let reach =
        if args.reverse { tr!("{cells} can reach the goal", cells) } else { tr!("{cells} can be reached", cells) };
    let range = args.max_cost.map(|most| tr!(" within cost {most}", most = number(most))).unwrap_or_default();
    let dearest = dearest.map(|cost| tr!("; the dearest costs {cost}", cost)).unwrap_or_default();
    let moves = moves.map(|moves| moves + "\n").unwrap_or_default();
    let mut text = format!("\n{moves}{reach}{range}{dearest}\n");
    if matches!(costs, Costs::ToGoal(flow) if flow.depends_on_state()) {
        text += &tr!("Each is for a walker that starts there; the way on depends on the tick or on what it carries.");
        text += "\n";
    }
    output::print(text)
}
