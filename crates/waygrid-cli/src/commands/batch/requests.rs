//! Queries and edits as lines of JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;
use serde_json::Value;
use waygrid::{Cell, Query};

use super::printer::Line;
use super::session::Session;
use crate::exit::Failure;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
const LONGEST_LINE: u64 = 1 << 26;

#[derive(Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct Fields {
    from: Option<Value>,
    to: Option<Value>,
    avoid: Option<Value>,
    extra: Option<Vec<Vec<Value>>>,
    profile: Option<String>,
    tick: Option<u64>,
    slack: Option<f64>,
    keys: Option<BTreeSet<String>>,
    vars: Option<BTreeMap<String, i64>>,
    set: Option<Value>,
    tile: Option<String>,
}

enum Request {
    Query(Option<String>, Box<Query>),
    Edit(Vec<Cell>, char),
}

fn trimmed(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).trim_ascii()
}

pub fn is_json(first_bytes: &[u8]) -> bool {
    trimmed(first_bytes).starts_with(b"{")
}

/// The outer error is in reading, and the inner one in writing.
pub fn answer_all(mut stream: BufReader<impl Read>, session: &mut Session) -> Result<io::Result<()>, Failure> {
    let (unreadable, mut bytes) = (|error| Failure::io("read the queries", &error), Vec::new());
    for number in 1.. {
        // The other end may be waiting for its answers before it asks more.
        if !stream.buffer().contains(&b'\n')
            && let Err(error) = session.flush()
        {
            return Ok(Err(error));
        }
        bytes.clear();
        let line = Line { number, expected: None };
        let request = match stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)? {
            0 => break,
            length if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") => {
                stream.skip_until(b'\n').map_err(unreadable)?;
                Err(format!("the line is past the limit of {LONGEST_LINE} bytes"))
            }
            _ if trimmed(&bytes).is_empty() => continue,
            _ => read(trimmed(&bytes), 2 + usize::from(session.has_floors())),
        };
        let written = match request {
            Ok(Request::Query(profile, query)) => session.ask(line, profile, *query),
            Ok(Request::Edit(cells, character)) => session.edit(line, cells, character),
            Err(message) => session.refuse(line, &Failure::new(message)),
        };
        if written.is_err() {
            return Ok(written);
        }
    }
    Ok(Ok(()))
}

/// A cell is written with `axes` numbers.
fn read(line: &[u8], axes: usize) -> Result<Request, String> {
    if !is_json(line) {
        return Err("expected an object, as in {\"from\": [0, 0], \"to\": [9, 4]}".into());
    }
    let mut fields: Fields =
        serde_json::from_slice(line).map_err(|error| error.to_string().replace(" at line 1 column", " at column"))?;
    let cells = |key, value: Option<Value>| value.map_or(Ok(Vec::new()), |value| cells(key, &value, axes));
    match (fields.set.take(), fields.tile.take()) {
        (None, None) => {}
        (set @ Some(_), Some(tile)) if fields == Fields::default() => {
            let character = tile.parse().map_err(|_| "`tile` must be one map character")?;
            return Ok(Request::Edit(cells("set", set)?, character));
        }
        _ => return Err("an edit has `set` and `tile`, and nothing else".into()),
    }
    if [&fields.from, &fields.to].contains(&&Some(Value::Array(Vec::new()))) {
        return Err("`from` and `to` cannot be empty lists".into());
    }
    let mut query = Query::default().with_tick(fields.tick.unwrap_or(0)).with_slack(fields.slack.unwrap_or(0.0));
    (query.starts, query.targets) = (cells("from", fields.from)?, cells("to", fields.to)?);
    (query.walker.keys, query.walker.vars) = (fields.keys.unwrap_or_default(), fields.vars.unwrap_or_default());
    query.overlay.avoid(cells("avoid", fields.avoid)?);
    for entry in fields.extra.unwrap_or_default() {
        let parts = entry.split_last().and_then(|(extra, at)| cell(at, axes).zip(extra.as_f64()));
        let (at, extra) = parts.ok_or_else(|| format!("each entry of `extra` must be [{}, cost]", form(axes)))?;
        query.overlay.add_cost(at, extra);
    }
    Ok(Request::Query(fields.profile, Box::new(query)))
}

fn form(axes: usize) -> &'static str {
    if axes == 3 { "x, y, z" } else { "x, y" }
}

/// Some engines write every number with a fraction, as in `3.0`.
fn cell(numbers: &[Value], axes: usize) -> Option<Cell> {
    let whole = |value: &Value| value.as_f64().filter(|&it| f64::from(it as u32) == it).map(|it| it as u32);
    let axis = |nth: usize| numbers.get(nth).map_or(Some(0), whole);
    (numbers.len() == axes).then_some(Cell::from([axis(0)?, axis(1)?, axis(2)?]))
}

/// One cell or a list of them.
fn cells(key: &str, value: &Value, axes: usize) -> Result<Vec<Cell>, String> {
    let one = |value: &Value| cell(value.as_array()?, axes);
    let listed = one(value).map(|cell| vec![cell]).or_else(|| value.as_array()?.iter().map(one).collect());
    listed.ok_or_else(|| format!("`{key}` must be a cell [{}] of whole numbers from 0, or a list of cells", form(axes)))
}
