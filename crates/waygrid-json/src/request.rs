//! Queries and edits as JSON objects.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;
use waygrid::{Cell, Query};

/// What a line of JSON asks for.
#[derive(Debug)]
pub enum Request {
    /// A route.
    Query {
        /// The profile to use in place of the plain level.
        profile: Option<String>,
        /// The rest of the line.
        query: Box<Query>,
    },
    /// A lasting change to the map.
    Edit {
        /// The cells to change.
        cells: Vec<Cell>,
        /// The map character that they become.
        character: char,
    },
}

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

impl Request {
    /// Reads one JSON object. On a level with floors, each cell has three numbers. The error is a message for the user.
    pub fn read(line: &[u8], has_floors: bool) -> Result<Self, String> {
        let axes = 2 + usize::from(has_floors);
        if !line.trim_ascii_start().starts_with(b"{") {
            return Err("expected an object, as in {\"from\": [0, 0], \"to\": [9, 4]}".into());
        }
        let mut fields: Fields = serde_json::from_slice(line)
            .map_err(|error| error.to_string().replace(" at line 1 column", " at column"))?;
        let cells = |key, value: Option<Value>| value.map_or(Ok(Vec::new()), |value| cells(key, &value, axes));
        match (fields.set.take(), fields.tile.take()) {
            (None, None) => {}
            (set @ Some(_), Some(tile)) if fields == Fields::default() => {
                let character = tile.parse().map_err(|_| "`tile` must be one map character")?;
                return Ok(Self::Edit { cells: cells("set", set)?, character });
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
        Ok(Self::Query { profile: fields.profile, query: Box::new(query) })
    }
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
