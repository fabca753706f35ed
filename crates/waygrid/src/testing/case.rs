//! A level with a query, the truth about it, and a short way to print it.

use std::fmt;

use crate::error::{ErrorKind, Limit};
use crate::level::{Cell, Directions, Level, Moves, Tile};
use crate::query::Query;
use crate::referee::brute;
use crate::route::{Cost, Route};

#[derive(Clone, Debug)]
pub struct Case {
    pub level: Level,
    pub query: Query,
}

impl Case {
    /// The brute force's answer, or `None` if the case is too big for it.
    pub fn cheapest(&self) -> Option<Option<Cost>> {
        match brute::cheapest(&self.level, &self.query) {
            Err(error) if error.kind() == ErrorKind::Limit(Limit::States) => None,
            answer => Some(answer.expect("the query is well formed")),
        }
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
        if (said.0, said.1, said.2) != (found.0, found.1, found.2) || !said.3.ties_with(found.3) {
            return wrong(format!("first tick, ticks, actions and cost are given as {said:?}, but are {found:?}"));
        }
        for (said, found) in route.actions().zip(replay.actions()) {
            if (said.to, said.tick) != (found.to(), found.tick()) || !said.cost.ties_with(found.cost()) {
                return wrong(format!("the route has {said:?}, but the referee has {found:?}"));
            }
        }
        Ok(())
    }

    fn print_map(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut legend: Vec<&Tile> = Vec::new();
        let letter = |index: usize| ('a'..='z').chain('A'..='Z').chain('\u{c0}'..).nth(index).unwrap_or('?');
        for (cell, tile) in self.level.cells() {
            let built_in = ".#023456789".chars().find(|&character| Tile::built_in(character).as_ref() == Some(tile));
            if built_in.is_none() && !legend.contains(&tile) {
                legend.push(tile);
            }
            let character = built_in.or(legend.iter().position(|&known| known == tile).map(letter)).unwrap_or('?');
            write!(f, "{character}{}", if cell.x + 1 == self.level.width() { "\n" } else { "" })?;
        }
        legend.iter().enumerate().try_for_each(|(index, tile)| writeln!(f, "{} = {}", letter(index), describe(tile)))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, query } = self;
        self.print_map(f)?;
        let mut lines = vec![format!("moves: {}", differences(level.moves(), &Moves::default()))];
        lines.extend(level.abilities().map(|(name, ability)| format!("{name}: {ability:?}")));
        lines.extend(level.hazards().map(|hazard| format!("{hazard:?}")));
        lines.extend(level.fires().iter().map(|fire| format!("{fire:?}")));
        lines.extend(level.patrols().iter().map(|patrol| format!("{patrol:?}")));
        lines.push(format!("starts: {}", level.starts().iter().map(Cell::to_string).collect::<String>()));
        lines.push(format!("goal: {}", differences(level.goal(), &Default::default())));
        lines.push(format!("query: {}", differences(query, &Query::default())));
        let mut filled = lines.iter().filter(|line| !line.ends_with(": "));
        filled.try_for_each(|line| writeln!(f, "{}", with_short_cells(line)))
    }
}

fn describe(tile: &Tile) -> String {
    let ways = |set: Directions| (set != Directions::ALL).then(|| format!("{:?}", Vec::from_iter(set.iter())));
    let flag = |set: bool| set.then(|| "true".to_owned());
    let fields = [
        ("wall", flag(tile.is_wall())),
        ("deadly", flag(tile.is_deadly())),
        ("ice", flag(tile.is_ice())),
        ("cost", (tile.cost() != 1.0).then(|| tile.cost().to_string())),
        ("height", (tile.height() != 0.0).then(|| tile.height().to_string())),
        ("exits", ways(tile.exits())),
        ("entries", ways(tile.entries())),
        ("spring", tile.spring().map(|cells| cells.to_string())),
        ("conveyor", tile.conveyor().map(|way| way.to_string())),
        ("portal", tile.portal().map(|portal| with_short_cells(&format!("{portal:?}")))),
        ("hazard", tile.hazard().map(|window| format!("{window:?}"))),
        ("color", tile.color().map(String::from)),
        ("key", tile.key().map(String::from)),
        ("drop", tile.drop().map(String::from)),
        ("door", tile.door().map(String::from)),
        ("needs", tile.needs().map(String::from)),
        ("refills", tile.refills().map(String::from)),
    ];
    Vec::from_iter(fields.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}", value?)))).join(", ")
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
        text + "[" + &part.replacen("y: ", "", 1).replacen(" }", "]", 1).replacen(", z: 0]", "]", 1)
    })
}
