//! A level with a query, the truth about it, and a short way to print it.

use std::fmt;

use super::skips::within_limits;
use crate::confirm::misplaced;
use crate::level::Level;
use crate::model::{Feature, Model};
use crate::query::Query;
use crate::referee::brute;
use crate::route::{Cost, Route};

#[derive(Clone, Debug)]
pub struct Case {
    pub level: Level,
    pub query: Query,
}

impl Case {
    /// The brute force's answer, or `None` if the case or a value in it is too big for it.
    pub fn cheapest(&self) -> Option<Option<Cost>> {
        within_limits(brute::cheapest(&self.level, &self.query))
    }

    /// Whether the query fits the level, and has a start and a goal. A crowd has no query, and needs some goal.
    pub fn is_well_formed(&self) -> bool {
        if let Some(crowd) = self.level.crowd() {
            return self.level.goal().is_given() || crowd.walkers.iter().any(|piece| !piece.goal.is_empty());
        }
        self.query.open_task(&self.level).is_ok_and(|task| task.require_start().and(task.require_goal()).is_ok())
    }

    /// Whether two costs count as the same. Large sums of fractions can round to different whole numbers.
    pub fn agrees(&self, one: Option<Cost>, other: Option<Cost>) -> bool {
        let Some((one, other)) = one.zip(other) else { return one == other };
        one.ties_with(other)
            || (one.0 - other.0).abs() <= 1e-9 * other.0 && Model::new(self.level.clone()).has(Feature::Fractions)
    }

    /// Checks that a route is valid, and that the referee agrees with all that it says of each action.
    pub fn check_route(&self, route: &Route) -> Result<(), String> {
        let steps: Vec<String> = route.steps().map(|(step, times)| format!("{step} x{times}")).collect();
        let wrong = |what: String| Err(format!("{what}; the route is from {}: {}", route.start(), steps.join(", ")));
        let replay = self.level.replay(&self.query, route.start(), route.steps()).map_err(|error| error.to_string())?;
        if !replay.is_valid() {
            return wrong(format!("{:?}", replay.verdict()));
        }
        let said = (route.start_tick(), route.ticks(), route.actions().count(), route.cost());
        let found = (replay.start_tick(), replay.ticks(), replay.actions().len(), replay.cost());
        if (said.0, said.1, said.2) != (found.0, found.1, found.2) || !self.agrees(Some(said.3), Some(found.3)) {
            return wrong(format!("first tick, ticks, actions and cost are given as {said:?}, but are {found:?}"));
        }
        if route.start_cost() != replay.start_cost() {
            return wrong(format!("the start costs {}, not {}", replay.start_cost(), route.start_cost()));
        }
        for (said, found) in route.actions().zip(replay.actions()) {
            if (said.to, said.tick, said.link) != (found.to(), found.tick(), found.link())
                || !self.agrees(Some(said.cost), Some(found.cost()))
            {
                return wrong(format!("the route has {said:?}, but the referee has {found:?}"));
            }
        }
        misplaced(&self.level, route, &replay).map_or(Ok(()), wrong)
    }
}

/// The level as a level file, and then the query.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "formats")]
        f.write_str(&self.level.to_toml())?;
        #[cfg(not(feature = "formats"))]
        writeln!(f, "{:?}", self.level)?;
        writeln!(f, "# query: {}", with_short_cells(&differences(&self.query, &Query::default())))
    }
}

/// The fields of a struct that are not as usual, as `Debug` prints them.
fn differences<T: fmt::Debug>(value: &T, usual: &T) -> String {
    let fields = |value: &T| {
        let mut depth = 0;
        let ends_field = |character| {
            depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
            matches!((character, depth), (',' | '{', 1) | ('}', 0))
        };
        format!("{value:?}").split(ends_field).map(|field| field.trim().to_owned()).collect::<Vec<_>>()
    };
    let usual = fields(usual);
    Vec::from_iter(fields(value).into_iter().filter(|field| !usual.contains(field))).join(", ")
}

/// Turns each `Cell { x: 1, y: 2 }` into `[1, 2]`.
fn with_short_cells(text: &str) -> String {
    let mut parts = text.split("Cell { x: ");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        text + "["
            + &part.replacen("y: ", "", 1).replacen(" }", "]", 1).replacen(", z: 0]", "]", 1).replacen("z: ", "", 1)
    })
}
