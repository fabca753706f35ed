//! The keys of a JSON object, which readers take out one by one.

use serde_json::{Map, Value};
use waygrid::{Cell, Error, Result, Step, Unit};

use crate::{Given, OPTIONS, Request, RequestOption};

/// What is left to read of an object. A key whose value is `null` counts as left out.
pub struct Keys {
    map: Map<String, Value>,
    axes: usize,
}

pub(super) fn must_be(key: &str, expected: &str) -> Error {
    Error::invalid(format!("`{key}` must be {expected}"))
}

pub(super) fn needed<T>(key: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::invalid(format!("this request needs `{key}`")))
}

/// Some engines write every number with a fraction, as in `3.0`.
fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Number(number) => {
            let is_whole = |it: &f64| number.is_f64() && it.fract() == 0.0 && it.abs() < (1u64 << 53) as f64;
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *number = (whole as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(map) => map.values_mut().for_each(drop_zero_fractions),
        _ => {}
    }
}

impl Keys {
    /// On a level with floors, each cell has three numbers.
    pub fn new(mut map: Map<String, Value>, has_floors: bool) -> Self {
        map.values_mut().for_each(drop_zero_fractions);
        Self { map, axes: 2 + usize::from(has_floors) }
    }

    /// Reads the text of one object.
    pub fn parse(text: &[u8], has_floors: bool) -> Result<Self> {
        if !text.trim_ascii_start().starts_with(b"{") {
            return Err(Error::invalid("expected an object, as in {\"from\": [0, 0], \"to\": [9, 4]}"));
        }
        let malformed = |error: serde_json::Error| error.to_string().replace(" at line 1 column", " at column");
        Ok(Self::new(serde_json::from_slice(text).map_err(|error| Error::invalid(malformed(error)))?, has_floors))
    }

    /// The keys of an object among its values.
    pub(super) fn nested(&self, map: Map<String, Value>) -> Self {
        Self { map, axes: self.axes }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.map.get(key).is_some_and(|value| !value.is_null())
    }

    pub(super) fn take(&mut self, key: &str) -> Option<Value> {
        self.map.remove(key).filter(|value| !value.is_null())
    }

    /// The value of a key, by a reader that gives `None` for one that is not as expected.
    pub(super) fn read<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl FnOnce(&Self, &Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.take(key) else { return Ok(None) };
        let form = || expected.replace("x, y", if self.axes == 3 { "x, y, z" } else { "x, y" });
        read(self, &value).map(Some).ok_or_else(|| must_be(key, &form()))
    }

    /// Refuses the keys that nothing has taken.
    pub fn finish(self) -> Result<()> {
        self.finish_as(|key| {
            let options = Vec::from_iter(OPTIONS.iter().map(|option| option.name));
            let known = [&["id", "ask", "from", "to", "avoid", "extra", "units"], &options[..]].concat().join("`, `");
            format!("this request does not take `{key}` (every query takes `{known}`)")
        })
    }

    /// The same, with this message for such a key.
    pub(super) fn finish_as(self, message: impl FnOnce(&str) -> String) -> Result<()> {
        self.map.keys().next().map_or(Ok(()), |key| Err(Error::invalid(message(key))))
    }

    fn cell_of(&self, numbers: &[Value]) -> Option<Cell> {
        let axis = |nth: usize| numbers.get(nth).map_or(Some(0), |number| u32::try_from(number.as_u64()?).ok());
        (numbers.len() == self.axes).then_some(Cell::from([axis(0)?, axis(1)?, axis(2)?]))
    }

    fn cell(&self, value: &Value) -> Option<Cell> {
        self.cell_of(value.as_array()?)
    }

    pub(super) fn list<T>(&self, value: &Value, item: impl Fn(&Self, &Value) -> Option<T>) -> Option<Vec<T>> {
        value.as_array()?.iter().map(|value| item(self, value)).collect()
    }

    /// One cell or a list of them.
    pub(super) fn cells(&mut self, key: &str) -> Result<Option<Vec<Cell>>> {
        self.read(key, "a cell `[x, y]` of whole numbers from 0, or a list of cells", Self::cell_or_cells)
    }

    pub(super) fn cell_or_cells(&self, value: &Value) -> Option<Vec<Cell>> {
        self.cell(value).map(|cell| vec![cell]).or_else(|| self.list(value, Self::cell))
    }

    /// A step and how often it is made. An action of a route will do.
    pub(super) fn steps(&self, value: &Value) -> Option<(Step, u64)> {
        let pair = |value| serde::Deserialize::deserialize(value).ok().map(<[i32; 2]>::into);
        let Some(map) = value.as_object() else { return Some((pair(value)?, 1)) };
        let get = |key| map.get(key).filter(|value| !value.is_null());
        let count = |key| get(key).map_or(Some(1), Value::as_u64).filter(|&count| count > 0);
        let step = get("link").map_or_else(|| pair(get("step")?), |end| self.cell(end).map(Step::link_to))?;
        let length = u32::try_from(count("length")?).ok().filter(|&it| it == 1 || step.direction().is_some())?;
        let step = get("walker").map_or(Some(step), |walker| Some(step.by(walker.as_u64()?.try_into().ok()?)))?;
        let known = ["step", "link", "walker", "length", "repeat", "to", "tick", "cost", "places"];
        map.keys().all(|key| known.contains(&key.as_str())).then_some((step.with_length(length), count("repeat")?))
    }

    pub(super) fn step(&self, value: &Value) -> Option<Step> {
        self.steps(value).filter(|&(_, times)| times == 1).map(|(step, _)| step)
    }

    fn unit(&self, value: &Value, tick: u64) -> Option<Unit> {
        let Some(map) = value.as_object() else { return Some(Unit::from_cells(self.list(value, Self::cell)?, tick)) };
        let tick = map.get("tick").map_or(Some(tick), Value::as_u64)?;
        map.iter().try_fold(Unit::from_cells(self.list(map.get("cells")?, Self::cell)?, tick), |unit, (key, value)| {
            match key.as_str() {
                "cells" | "tick" => Some(unit),
                "size" => Some(unit.with_size(u32::try_from(value.as_u64()?).ok().filter(|&size| size > 0)?)),
                "leaves" => Some(unit.with_leaving(value.as_bool()?)),
                _ => None,
            }
        })
    }

    /// Takes the keys of a query, and lays them over a request. A list replaces the one that the request had.
    pub fn take_options(&mut self, request: &mut Request) -> Result<()> {
        let named = Vec::from_iter(self.map.keys().filter_map(|key| RequestOption::named(key)));
        for option in named {
            self.read(option.name, option.expected, |_, value| option.set(request, Given::Json(value)).then_some(()))?;
        }
        if self.map.contains_key("from") {
            request.set_starts(self.cells("from")?);
        }
        if self.map.contains_key("to") {
            request.set_goals(self.cells("to")?);
        }
        let (tick, overlay) = (request.query.tick, &mut request.query.overlay);
        if let Some(cells) = self.cells("avoid")? {
            overlay.clear_avoided().avoid(cells);
        }
        let entry = |keys: &Self, entry: &Value| {
            let (extra, at) = entry.as_array()?.split_last()?;
            keys.cell_of(at).zip(extra.as_f64())
        };
        if let Some(entries) = self.read("extra", "a list of `[x, y, cost]`", |keys, value| keys.list(value, entry))? {
            entries.into_iter().fold(overlay.clear_extra_costs(), |overlay, (at, extra)| overlay.add_cost(at, extra));
        }
        let expected = "a list of units, each a list of cells or an object with `cells`, `tick`, `size` and `leaves`";
        let read = |keys: &Self, value: &Value| keys.list(value, |keys, unit| keys.unit(unit, tick));
        if let Some(units) = self.read("units", expected, read)? {
            units.into_iter().fold(overlay.clear_units(), |overlay, unit| overlay.add_unit(unit));
        }
        Ok(())
    }
}
