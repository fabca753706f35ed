//! The parts of JSON that several commands share.

use std::io::{self, Write};
use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use waygrid::{Action, Cell, Error, Level, Outcome, Route, Status};

use crate::exit::{Exit, Failure};
use crate::output;

/// Writes a value and a newline.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Prints a value as a line of stdout.
pub fn print(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = output::stdout();
    output::written(write_line(&mut out, value).and_then(|()| out.flush()))
}

/// A cost or other number, written as `8` and not `8.0` where it is whole. Make one with `Number(cost.into())`.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 && whole <= 1 << 53 {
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
    pub fn new(level: &Level, cell: Cell) -> Self {
        Self { cell, has_floors: level.has_floors() }
    }
}

impl Serialize for CellJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        <[u32; 3]>::from(self.cell)[..2 + usize::from(self.has_floors)].serialize(serializer)
    }
}

/// `{"start": ..., "actions": [...]}`, to nest or to `#[serde(flatten)]`.
pub struct RouteJson<'a> {
    pub route: &'a Route,
    /// Whether its level has floors.
    pub has_floors: bool,
}

impl<'a> RouteJson<'a> {
    pub fn new(level: &Level, route: &'a Route) -> Self {
        Self { route, has_floors: level.has_floors() }
    }

    fn cell(&self, cell: Cell) -> CellJson {
        CellJson { cell, has_floors: self.has_floors }
    }
}

impl Serialize for RouteJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("start", &self.cell(self.route.start()))?;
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
            repeat: (action.step == waygrid::Step::WAIT).then_some(action.repeat),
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

/// The `status` and `cost` that the answer to a query begins with.
#[derive(Serialize)]
pub struct AnswerJson {
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Number>,
}

impl AnswerJson {
    pub fn of(outcome: &Outcome) -> Self {
        let answer = Self::of_route(outcome.route());
        if outcome.status() == Status::Nearest { Self { status: "nearest", ..answer } } else { answer }
    }

    pub fn of_route(route: Option<&Route>) -> Self {
        let status = if route.is_some() { "solved" } else { "unreachable" };
        Self { status, cost: route.map(|route| Number(route.cost().into())) }
    }

    pub fn failed(error: &Error) -> Self {
        Self { status: if Exit::of_error(error) == Exit::Limit { "unknown" } else { "error" }, cost: None }
    }
}

pub fn micros(elapsed: Duration) -> f64 {
    elapsed.as_nanos() as f64 / 1e3
}
