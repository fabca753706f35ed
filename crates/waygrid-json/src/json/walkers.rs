//! The walkers of a crowd, from JSON.

use serde::Deserialize;
use serde_json::Value;
use waygrid::{Cell, Direction, Error, Piece, Result, Step, Team};

use super::Keys;
use super::keys::{must_be, needed};

const WALKERS: &str = "a list of objects, each with `at` and perhaps `goal`, `profile`, `steps` and `name`";

fn direction(value: &Value) -> Option<Step> {
    match value.as_str() {
        Some(name) => Direction::from_name(name).map(Direction::step),
        None => <[i32; 2]>::deserialize(value).ok().map(Step::from),
    }
}

impl Keys {
    /// A walker on these cells. The keys must be only those of `goal`, `profile`, `steps` and `name`.
    pub fn into_walker(mut self, at: Vec<Cell>) -> Result<Piece> {
        let (mut walker, text) = (Piece::at(at), |_: &Self, value: &Value| value.as_str().map(str::to_owned));
        walker.goal = self.cells("goal")?.unwrap_or_default();
        walker.profile = self.read("profile", "a name", text)?;
        walker.name = self.read("name", "a name", text)?;
        let expected = "a list of directions, each a name or `[dx, dy]`";
        walker.steps = self.read("steps", expected, |keys, value| keys.list(value, |_, step| direction(step)))?;
        self.finish_as(|key| format!("a walker has `at`, `goal`, `profile`, `steps` and `name`, not `{key}`"))?;
        Ok(walker)
    }

    pub(super) fn walkers(&mut self) -> Result<Option<Vec<Piece>>> {
        let Some(listed) = self.take("walkers") else { return Ok(None) };
        let Value::Array(listed) = listed else { return Err(must_be("walkers", WALKERS)) };
        let walker = |(nth, value)| {
            let Value::Object(map) = value else { return Err(must_be("walkers", WALKERS)) };
            let mut keys = self.nested(map);
            let walker = keys.cells("at").and_then(|at| keys.into_walker(needed("at", at)?));
            walker.map_err(|error| Error::invalid(format!("in `walkers[{nth}]`: {}", error.diagnostic().message())))
        };
        listed.into_iter().enumerate().map(walker).collect::<Result<_>>().map(Some)
    }

    /// Takes `walkers` and `leave`: a crowd in place of the level's.
    pub fn team(&mut self) -> Result<Option<Team>> {
        let leave = self.read("leave", "true or false", |_, leave| leave.as_bool())?;
        let walkers = self.walkers()?;
        let walkers = if leave.is_some() { Some(needed("walkers", walkers)?) } else { walkers };
        Ok(walkers.map(|walkers| Team::at_once(walkers).with_leave(leave.unwrap_or(false))))
    }
}
