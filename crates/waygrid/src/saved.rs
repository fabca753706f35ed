//! Serde for the types whose values must be checked as they are read.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::level::{Cell, Hex, LAST_TICK, Step};
use crate::route::{Action, Cost, Route};

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let cost = Some(f64::deserialize(deserializer)?).filter(|cost| cost.is_finite() && *cost >= 0.0);
        cost.map(|cost| Self(cost + 0.0)).ok_or_else(|| D::Error::custom("a cost must be a number from 0 up"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Route")]
struct SavedRoute {
    start: Cell,
    start_tick: u64,
    hex: Option<Hex>,
    actions: Vec<Action>,
    #[serde(default)]
    start_cost: Cost,
    #[serde(default)]
    places: Vec<Vec<Cell>>,
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, start_tick, actions) = (self.start(), self.start_tick(), self.actions().collect());
        SavedRoute {
            start,
            start_tick,
            hex: self.hex(),
            actions,
            start_cost: self.start_cost(),
            places: self.places().to_vec(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Route {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedRoute { start, start_tick, hex, actions, start_cost, places } = SavedRoute::deserialize(deserializer)?;
        let ticks = || [start_tick].into_iter().chain(actions.iter().map(|action| action.tick));
        if !ticks().is_sorted_by(|one, next| one < next) || ticks().any(|tick| tick > LAST_TICK) {
            return Err(D::Error::custom("a route's ticks must rise, and stay within 2^60"));
        }
        let mut route = Self::new(start, start_tick, 0).on(hex).paying_start(start_cost.0);
        let (walkers, steps) = (places.first().map_or(0, Vec::len), actions.iter().filter(|it| it.step != Step::WAIT));
        let is_whole = walkers > 0
            && places.iter().all(|cells| cells.len() == walkers)
            && places.len() == steps.clone().count() + 1;
        if !(places.is_empty() || is_whole) || steps.filter_map(|it| it.step.walker()).any(|walker| walker >= walkers) {
            return Err(D::Error::custom(
                "a team's route must give every walker's place at the start and after each step",
            ));
        }
        let mut places = places.into_iter();
        if let Some(starts) = places.next() {
            route = route.of_team(starts);
        }
        for (began, action) in ticks().zip(&actions) {
            let (ticks, price) = (action.tick - began, action.cost.as_f64());
            match action.step {
                Step::WAIT => route.push_straight(Step::WAIT, ticks, price / ticks as f64),
                step if let Some(places) = places.next() => route.push_team_step(step, places, price),
                step => route.push_step(step, action.to, ticks, price),
            }
        }
        Ok(route)
    }
}

/// As the text of its level file.
#[cfg(feature = "formats")]
impl Serialize for crate::Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_toml().serialize(serializer)
    }
}

#[cfg(feature = "formats")]
impl<'de> Deserialize<'de> for crate::Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (text, reader) =
            (String::deserialize(deserializer)?, crate::Reader::new().with_format(crate::Format::Level));
        reader.read(crate::Source::bytes(&text)).map(|loaded| loaded.level).map_err(D::Error::custom)
    }
}

#[cfg(all(test, feature = "formats"))]
mod tests {
    use crate::testing::{for_each_case, within_limits};
    use crate::{Level, Route, Solver, Walker};

    #[test]
    fn a_saved_game_loads_whole() {
        for_each_case(100, |case| {
            let route =
                within_limits(Solver::new(case.level.clone()).solve(&case.query)).and_then(|it| it.into_route());
            let saved = serde_json::to_string(&(&case.level, &case.query.walker, &route)).unwrap();
            let (level, walker, loaded): (Level, Walker, Option<Route>) = serde_json::from_str(&saved).unwrap();
            assert_eq!((&level, &walker, loaded.is_some()), (&case.level, &case.query.walker, route.is_some()));
            loaded.map_or(Ok(()), |route| case.check_route(&route))
        });
    }

    #[test]
    fn a_route_whose_ticks_fall_is_refused() {
        let route = Level::from_map("S.G").build().unwrap().solve().unwrap();
        let saved = serde_json::to_string(&route).unwrap().replace("\"tick\":2", "\"tick\":0");
        assert!(serde_json::from_str::<Route>(&saved).unwrap_err().to_string().contains("must rise"));
    }
}
