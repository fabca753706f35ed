//! What a scene shows besides the level.

use waygrid::{Cell, Outcome, Query, Replay, Result, Route, Solver, Status};

use crate::text::{Narrator, Problem};

/// What to lay over a level. The default is nothing.
#[derive(Default)]
pub struct Overlays {
    /// A heading, such as the file's name.
    pub title: String,
    /// A sentence or two below the heading.
    pub captions: Vec<String>,
    /// The contest problem that the level was read from.
    pub problem: Option<Problem>,
    /// The solver's route, and how it ends.
    pub route: Option<(Replay, Ending)>,
    /// A user's own route.
    pub rival: Option<Rival>,
    /// A colouring of the cells.
    pub wash: Option<Wash>,
    /// Whether to draw all of a large map, even if what happens fits in a small part.
    pub whole: bool,
}

/// How the solver's route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With the goal met, or as near to it as can be.
    Arrival,
    /// In a state from which the goal cannot be met.
    Softlock,
}

/// A user's own route, which may break a rule.
pub struct Rival {
    /// The route as the referee played it.
    pub replay: Replay,
    /// The first action after which the cheapest cost is out of reach.
    pub loses_at: Option<usize>,
}

/// A colouring of the cells.
pub enum Wash {
    /// A heat map of each cell's cost, row by row; infinite where it cannot be reached.
    Field(Vec<f64>),
    /// The cells that can be reached.
    Region(Vec<Cell>),
}

impl Overlays {
    /// The route of an outcome, if it has one, with the answer as the caption.
    pub fn of_outcome(solver: &Solver, query: &Query, outcome: &Outcome, problem: Option<Problem>) -> Result<Self> {
        let narrator = Narrator::new(solver, problem);
        let mut overlays = Self { problem, ..Self::default() };
        let Some(route) = outcome.route() else {
            overlays.captions.push("No route".into());
            return Ok(overlays);
        };
        let replay = overlays.set_route(solver, query, route, Ending::Arrival)?;
        let caption = match outcome.status() {
            Status::Solved => narrator.answer(replay),
            _ => format!("No route; the nearest approach has {}", narrator.totals(replay)),
        };
        overlays.captions.push(caption);
        Ok(overlays)
    }

    /// Has the referee play a route, and shows that.
    pub fn set_route(&mut self, solver: &Solver, query: &Query, route: &Route, ending: Ending) -> Result<&Replay> {
        let replay = solver.level().replay(query, route.start(), route.steps())?;
        Ok(&self.route.insert((replay, ending)).0)
    }
}
