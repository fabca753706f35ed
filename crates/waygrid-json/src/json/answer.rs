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

/// `{"start": ..., "actions": [...]}`, to nest or to `#[serde(flatten)]`. A start that is paid for adds `start_cost`.
pub struct RouteJson<'a> {
    /// The route.
    pub route: &'a Route,
    /// Whether its level has floors.
    pub has_floors: bool,
}

impl<'a> RouteJson<'a> {
    /// A route on this level.
    pub fn new(level: &Level, route: &'a Route) -> Self {
        Self { route, has_floors: level.has_floors() }
    }

    fn cell(&self, cell: Cell) -> CellJson {
        CellJson { cell, has_floors: self.has_floors }
    }
}

impl Serialize for RouteJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_paid = self.route.start_cost() > 0.0;
        let mut map = serializer.serialize_map(Some(2 + usize::from(is_paid)))?;
        map.serialize_entry("start", &self.cell(self.route.start()))?;
        if is_paid {
            map.serialize_entry("start_cost", &Number(self.route.start_cost().into()))?;
        }
        map.serialize_entry("actions", &Actions(self))?;
        map.end()
    }
}

/// Streams the actions, of which there may be millions.
struct Actions<'a>(&'a RouteJson<'a>);

impl Serialize for Actions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.route.actions().map(|action: Action| ActionJson {
            step: [action.step.dx, action.step.dy],
            link: action.link.map(|end| self.0.cell(end)),
            repeat: (action.step == Step::WAIT).then_some(action.repeat),
            to: self.0.cell(action.to),
            tick: action.tick,
            cost: Number(action.cost.into()),
        }))
    }
}

#[derive(Serialize)]
struct ActionJson {
    step: [i32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<CellJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeat: Option<u64>,
    to: CellJson,
    tick: u64,
    cost: Number,
}

/// `[dx, dy]`, or `{"link": cell}`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum StepJson {
    /// A step or a wait.
    Step([i32; 2]),
    /// A link or stairs.
    Link {
        /// The far end.
        link: CellJson,
    },
}

impl StepJson {
    /// A step from a cell of this level.
    pub fn new(level: &Level, from: Cell, step: Step) -> Self {
        step.link_end(from).map_or(Self::Step([step.dx, step.dy]), |end| Self::Link { link: CellJson::new(level, end) })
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
