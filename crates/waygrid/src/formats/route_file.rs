//! A route as someone wrote it down: the JSON that `waygrid solve` prints, or typed moves.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::text::{before_closing_fence, locate, quoted, span_in};
use super::typed_moves;
use crate::error::{Error, Location, Result};
use crate::level::{Cell, Level, Step};

/// Moves that someone claims to be a route. [`Level::replay`] judges them.
///
/// ```
/// use waygrid::{Level, Reader, Source, Step};
///
/// let level: Level = "S..\n..G".parse()?;
/// let route = Reader::new().read_route(Source::bytes("2R down"), &level)?;
/// assert_eq!(route.steps(), [(Step::new(1, 0), 2), (Step::new(0, 1), 1)]);
/// assert_eq!(route.location(1).map(|place| place.column), Some(4));
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WrittenRoute {
    start: Option<Cell>,
    steps: Vec<(Step, u64)>,
    spans: Vec<Range<usize>>,
    text: String,
    path: Option<PathBuf>,
}

impl WrittenRoute {
    /// The cell that it starts on, if it says.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// Each move as written, and how often it is made. A link may be a [`Step::link_to`].
    pub fn steps(&self) -> &[(Step, u64)] {
        &self.steps
    }

    /// Where the move at this index of [`steps`](Self::steps) is written.
    pub fn location(&self, index: usize) -> Option<Location> {
        let mut location = Location::of(&self.text, self.spans.get(index)?.clone());
        location.file = self.path.as_ref().map(|path| path.display().to_string());
        Some(location)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a route, as `waygrid solve --json` prints it")]
struct JsonRoute<'a> {
    status: Option<String>,
    start: Option<Vec<i32>>,
    #[serde(borrow)]
    actions: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an action such as {\"step\": [1, 0]}")]
struct JsonAction {
    step: Option<[i32; 2]>,
    link: Option<Vec<i32>>,
    repeat: Option<u64>,
    walker: Option<usize>,
    length: Option<u32>,
}

pub(super) fn read(text: &str, path: Option<&Path>, level: &Level) -> Result<WrittenRoute> {
    level.refuse_crowd()?;
    let body = before_closing_fence(text);
    let (start, moves) = match body.find('{') {
        Some(brace) => read_json(text, &body[brace..], level)?,
        None => typed_moves::read(body, level)?,
    };
    let (steps, spans) = moves.into_iter().map(|(step, count, span)| ((step, count), span)).unzip();
    Ok(WrittenRoute { start, steps, spans, text: text.to_owned(), path: path.map(Path::to_owned) })
}

pub(super) fn read_json(text: &str, json: &str, level: &Level) -> Result<(Option<Cell>, Vec<typed_moves::Move>)> {
    let route: JsonRoute = super::json::parse(text, json)?;
    let actions = route.actions.ok_or_else(|| {
        let status = route.status.map(|status| format!(": its status is {}", quoted(&status)));
        Error::invalid(format!("the JSON has no `actions`{}", status.unwrap_or_default())).at(locate(text, &json[..1]))
    })?;
    let cell = |numbers: Vec<i32>, at: &str| typed_moves::cell(&numbers, level).map_err(|it| it.at(locate(text, at)));
    let read_action = |raw: &RawValue| {
        let action: JsonAction = super::json::parse(text, raw.get())?;
        if action.repeat == Some(0) {
            return Err(Error::invalid("`repeat` must be at least 1").at(locate(text, raw.get())));
        }
        let step = match (action.link, action.step) {
            (Some(end), _) => Step::link_to(cell(end, raw.get())?),
            (None, Some(step)) => Step::from(step),
            (None, None) => return Err(Error::invalid("missing key `step`").at(locate(text, raw.get()))),
        };
        let step = match action.length {
            Some(0) => Err(Error::invalid("`length` must be at least 1")),
            Some(2..) if step.direction().is_none() => Err(Error::invalid("only a step in a direction has a `length`")),
            length => typed_moves::assigned(level, step.with_length(length.unwrap_or(1)), action.walker),
        };
        let step = step.map_err(|error| error.at(locate(text, raw.get())))?;
        Ok((step, action.repeat.unwrap_or(1), span_in(text, raw.get())))
    };
    let start = route.start.map(|start| cell(start, &json[..1])).transpose()?;
    Ok((start, actions.into_iter().map(read_action).collect::<Result<_>>()?))
}
