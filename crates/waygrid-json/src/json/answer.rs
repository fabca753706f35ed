//! The parts of an answer: numbers, cells, routes, statuses and errors.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;
use waygrid::{Action, Cell, Diagnostic, Error, ErrorKind, Level, Outcome, Route, Status, Step};

use crate::Found;

/// A cost or other number, written as `8` and not `8.0` where it is whole. Make one with `Number(cost.into())`.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 && whole.unsigned_abs() <= 1 << 53 {
            whole.serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

/// `[x, y]`, or `[x, y, z]` on a level with floors.
#[derive(Clone, Copy)]
pub struct CellJson {
    cell: Cell,
    has_floors: bool,
}

impl CellJson {
    /// A cell of this level.
    pub fn new(level: &Level, cell: Cell) -> Self {
        Self { cell, has_floors: level.has_floors() }
    }
}

impl Serialize for CellJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        <[u32; 3]>::from(self.cell)[..2 + usize::from(self.has_floors)].serialize(serializer)
    }
}

/// What a level decides about the form of its routes.
#[derive(Clone, Copy)]
pub struct Notation {
    has_floors: bool,
    has_lengths: bool,
}

impl Notation {
    /// That of this level.
    pub fn of(level: &Level) -> Self {
        Self { has_floors: level.has_floors(), has_lengths: level.moves().reach > 1 }
    }

    pub(super) fn cell(self, cell: Cell) -> CellJson {
        CellJson { cell, has_floors: self.has_floors }
    }

    pub(super) fn step(self, from: Cell, step: Step) -> StepJson {
        StepJson { step, link: step.link_end(from).map(|end| self.cell(end)) }
    }

    fn cells(self, cells: &[Cell]) -> Vec<CellJson> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }
}

/// `{"start": ..., "actions": [...]}`, to nest or to `#[serde(flatten)]`. A start that is paid for adds `start_cost`,
/// and a team adds `places`.
pub struct RouteJson<'a> {
    /// The route.
    pub route: &'a Route,
    /// That of its level.
    pub notation: Notation,
}

impl<'a> RouteJson<'a> {
    /// A route on this level.
    pub fn new(level: &Level, route: &'a Route) -> Self {
        Self { route, notation: Notation::of(level) }
    }
}

impl Serialize for RouteJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { route, notation } = self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("start", &notation.cell(route.start()))?;
        if route.start_cost() > 0.0 {
            map.serialize_entry("start_cost", &Number(route.start_cost().into()))?;
        }
        if let Some(places) = route.places().first() {
            map.serialize_entry("places", &notation.cells(places))?;
        }
        map.serialize_entry("actions", &Actions(self))?;
        map.end()
    }
}

/// Streams the actions, of which there may be millions.
struct Actions<'a>(&'a RouteJson<'a>);

impl Serialize for Actions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (&RouteJson { route, notation }, mut steps) = (self.0, 0);
        serializer.collect_seq(route.actions().map(|Action { step, link, repeat, to, tick, cost, .. }| {
            steps += usize::from(step != Step::WAIT);
            ActionJson {
                walker: step.walker(),
                step: [step.dx, step.dy],
                length: (notation.has_lengths && step.direction().is_some()).then(|| step.length()),
                link: link.map(|end| notation.cell(end)),
                repeat: (step == Step::WAIT).then_some(repeat),
                to: notation.cell(to),
                tick,
                cost: Number(cost.into()),
                places: route.places().get(steps).map(|places| notation.cells(places)),
            }
        }))
    }
}

#[derive(Serialize)]
struct ActionJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    walker: Option<usize>,
    step: [i32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<CellJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeat: Option<u64>,
    to: CellJson,
    tick: u64,
    cost: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<Vec<CellJson>>,
}

/// `[dx, dy]`, or an object with `step` or `link` and with any `walker` and `length`.
pub struct StepJson {
    step: Step,
    link: Option<CellJson>,
}

impl StepJson {
    /// A step from a cell of this level.
    pub fn new(level: &Level, from: Cell, step: Step) -> Self {
        Notation::of(level).step(from, step)
    }
}

impl Serialize for StepJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { step, link } = *self;
        if link.is_none() && step == step.bare() {
            return [step.dx, step.dy].serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        step.walker().map_or(Ok(()), |walker| map.serialize_entry("walker", &walker))?;
        match link {
            Some(end) => map.serialize_entry("link", &end)?,
            None => map.serialize_entry("step", &[step.dx, step.dy])?,
        }
        if step.length() > 1 {
            map.serialize_entry("length", &step.length())?;
        }
        map.end()
    }
}

/// The `status`, `cost` and `slack` that the answer to a query begins with.
#[derive(Serialize)]
pub struct AnswerJson {
    /// `solved`, `nearest`, `unreachable`, `unknown` or `error`; `ok` for a call that seeks no route.
    pub status: &'static str,
    /// The route's cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slack: Option<Number>,
}

impl AnswerJson {
    /// An answer that has no route.
    pub fn with_status(status: &'static str) -> Self {
        Self { status, cost: None, slack: None }
    }

    /// The answer of a search that ended.
    pub fn of(found: Option<&Found>) -> Self {
        found.map_or(Self::with_status("unreachable"), |found| {
            Self::routed(&found.route, found.reaches_goal, found.slack)
        })
    }

    /// The same, from the library's own type.
    pub fn of_outcome(outcome: &Outcome) -> Self {
        let routed = |route| Self::routed(route, outcome.status() == Status::Solved, outcome.slack());
        outcome.route().map_or(Self::of(None), routed)
    }

    fn routed(route: &Route, reaches_goal: bool, slack: f64) -> Self {
        let status = if reaches_goal { "solved" } else { "nearest" };
        Self { status, cost: Some(Number(route.cost().into())), slack: (slack > 0.0).then_some(Number(slack)) }
    }

    /// `unknown` if a limit or a cancel stopped the search, or else `error`.
    pub fn failed(error: &Error) -> Self {
        let was_stopped = matches!(error.kind(), ErrorKind::Limit(_) | ErrorKind::Cancelled);
        Self::with_status(if was_stopped { "unknown" } else { "error" })
    }
}

/// The text of an answer, which begins with the `id` of its request if that had one.
pub fn identified(id: Option<&Value>, answer: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Identified<'a, T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a Value>,
        #[serde(flatten)]
        answer: T,
    }
    serde_json::to_string(&Identified { id, answer }).expect("an answer is an object whose keys are strings")
}

/// An error or a warning, with its advice and its place apart from its message.
#[derive(Clone, Debug, Serialize)]
pub struct ErrorJson {
    /// `error`, `warning`, or `unknown` if a limit or a cancel stopped the work.
    pub status: &'static str,
    /// The cause, in one line.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The file that `line` and `column` are in, if it has a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// In characters, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
}

impl ErrorJson {
    /// An error that has only a message.
    pub fn new(message: impl Into<String>) -> Self {
        Self { status: "error", message: message.into(), help: None, file: None, line: None, column: None }
    }

    /// An error of the library.
    pub fn of(error: &Error) -> Self {
        Self { status: AnswerJson::failed(error).status, ..Self::warning(error.diagnostic()) }
    }

    /// A warning from reading a level.
    pub fn warning(diagnostic: &Diagnostic) -> Self {
        let place = diagnostic.location();
        Self {
            status: "warning",
            message: diagnostic.message().to_owned(),
            help: diagnostic.help().map(str::to_owned),
            file: place.and_then(|place| place.file.clone()),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
        }
    }
}
