//! What a cell's rules and dangers say.

use waygrid::{Directions, Expr, Level, Portal, Tile, Window};

use super::level_rules::of_ability;
use super::narrator::{Problem, problem_name};
use super::words::{brief, count, harmless, listed, name, place, shortened};
use crate::{CATALOGUE, tr};

/// The most characters of an expression or script in a note.
pub const LONG_CODE: usize = 160;

/// A tile's rules, a line each. `first` is the tile that its cell began with, and `value` gives that of an expression
/// now, if it is known.
pub fn of_tile(
    level: &Level,
    tile: &Tile,
    first: &Tile,
    problem: Option<Problem>,
    value: &dyn Fn(&Expr) -> Option<i64>,
) -> String {
    let label = tile.label().filter(|_| !tile.has_crate()).map(name);
    if tile.is_wall() {
        return Vec::from_iter(label.into_iter().chain([tr!("wall")])).join("\n");
    }
    let limited = |ways: Directions| (ways != Directions::ALL).then(|| only(ways));
    let with_now = |expr: &Expr, now: Option<String>| {
        code(expr.as_str(), LONG_CODE)
            + &now.map(|now| tr!(" ({detail})", detail = tr!("now {now}", now))).unwrap_or_default()
    };
    let number = |expr: &Expr, least: i64| with_now(expr, value(expr).map(|value| value.max(least).to_string()));
    let truth =
        |expr: &Expr| with_now(expr, value(expr).map(|value| if value == 0 { tr!("false") } else { tr!("true") }));
    let lines = [
        label,
        Some(tr!("costs {cost}", cost = tile.cost_expr().map_or_else(|| brief(tile.cost()), |cost| number(cost, 0)))),
        (tile.ticks() > 1).then(|| tr!("takes {ticks}", ticks = count(tile.ticks().into(), "tick"))),
        tile.ticks_expr().map(|ticks| tr!("takes this many ticks: {ticks}", ticks = number(ticks, 1))),
        tile.condition().map(|condition| tr!("open if {condition}", condition = truth(condition))),
        tile.deadly_expr().map(|condition| tr!("deadly if {condition}", condition = truth(condition))),
        tile.ice_expr().map(|condition| tr!("ice if {condition}", condition = truth(condition))),
        tile.spring_expr().map(|cells| tr!("throws this many cells: {cells}", cells = number(cells, 0))),
        tile.is_deadly().then(|| tr!("deadly to enter")),
        tile.color().map(|color| tr!("colour {color}", color = name(color))),
        (tile.height() != 0.0).then(|| tr!("height {height}", height = brief(tile.height()))),
        limited(tile.entries()).map(|ways| tr!("entered {ways}", ways)),
        limited(tile.exits()).map(|ways| tr!("left {ways}", ways)),
        tile.is_ice().then(|| tr!("ice")),
        tile.conveyor().map(|way| tr!("conveyor going {way}", way = CATALOGUE.get(way.name()))),
        tile.spring().map(|power| tr!("throws {cells}", cells = count(power.into(), "cell"))),
        tile.portal().map(|portal| of_portal(level, portal)),
        tile.key().map(|key| tr!("gives the key {key}", key = name(key))),
        tile.drop().map(|key| tr!("takes away the key {key}", key = name(key))),
        tile.door().map(|key| tr!("door for the key {key}", key = name(key))),
        level.abilities().find(|(ability, _)| tile.needs() == Some(ability)).map(|(ability, rules)| {
            tr!("needs {ability}", ability = problem_name(problem, ability))
                + &tr!(": {events}", events = listed(of_ability(rules)))
        }),
        tile.refills().map(|ability| tr!("refills {ability}", ability = name(ability))),
        tile.script().map(|script| tr!("does {script}", script = code(script.as_str(), LONG_CODE))),
        tile.becomes().and_then(|it| level.legend(it)).map(|next| tr!("becomes {tile} once left", tile = noun(&next))),
        first.plate().map(|plate| tr!("plate: {plate}", plate = name(plate))),
        first.takes().map(|kind| tr!("plate for: {kind}", kind = tr!("{kind} crate", kind = name(kind)))),
        first.button().map(|button| tr!("button: {button}", button = name(button))),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// A tile's expressions and its script, a phrase each, with at most so many characters of each.
pub fn of_code(tile: &Tile, most: usize) -> impl Iterator<Item = String> {
    let text = |expr: Option<&Expr>| expr.map(|expr| code(expr.as_str(), most));
    let phrases = [
        text(tile.condition()).map(|condition| tr!("open if {condition}", condition)),
        text(tile.cost_expr()).map(|cost| tr!("costs {cost}", cost)),
        text(tile.ticks_expr()).map(|ticks| tr!("takes this many ticks: {ticks}", ticks)),
        text(tile.deadly_expr()).map(|condition| tr!("deadly if {condition}", condition)),
        text(tile.ice_expr()).map(|condition| tr!("ice if {condition}", condition)),
        text(tile.spring_expr()).map(|cells| tr!("throws this many cells: {cells}", cells)),
        tile.script().map(|script| tr!("does {script}", script = code(script.as_str(), most))),
    ];
    phrases.into_iter().flatten()
}

/// An expression or a script on one line, in backticks.
pub fn code(text: &str, most: usize) -> String {
    let statements: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    format!("`{}`", shortened(&harmless(&statements.join("; ")), most))
}

/// What a tile is, by its label or else its most striking rule.
pub fn noun(tile: &Tile) -> String {
    if let Some(label) = tile.label() {
        return name(label);
    }
    match tile {
        _ if tile.is_wall() => tr!("a wall"),
        _ if tile.is_deadly() => tr!("a pit"),
        _ if tile.condition().is_some() => tr!("a gate"),
        _ if tile.door().is_some() => tr!("a door"),
        _ if tile.is_ice() => tr!("ice"),
        _ if tile.conveyor().is_some() => tr!("a conveyor"),
        _ if tile.spring().is_some() => tr!("a spring"),
        _ if tile.becomes().is_some() && tile.script().is_none() => tr!("cracked floor"),
        _ if !tile.is_plain() => tr!("another tile"),
        _ if tile.cost() == 1.0 => tr!("floor"),
        _ => tr!("floor that costs {cost}", cost = brief(tile.cost())),
    }
}

pub fn of_portal(level: &Level, portal: &Portal) -> String {
    match portal {
        Portal::Named(pair) => tr!("portal {pair}", pair = name(pair)),
        Portal::To(cell) => tr!("portal to {cell}", cell = place(level, *cell)),
        _ => tr!("portal"),
    }
}

pub fn of_fences(sides: Directions) -> Option<String> {
    let names = sides.iter().map(|way| CATALOGUE.get(way.name()).to_owned());
    (sides != Directions::NONE).then(|| tr!("fenced to the {sides}", sides = listed(names)))
}

fn only(ways: Directions) -> String {
    let names: Vec<_> = ways.iter().map(|way| CATALOGUE.get(way.name()).to_owned()).collect();
    if names.is_empty() { tr!("in no direction") } else { tr!("only going {ways}", ways = listed(names)) }
}

/// `deadly at ticks 0–1, again every 4`.
pub fn of_window(window: Window) -> String {
    let first = match window.until {
        None => return tr!("deadly from tick {tick} on", tick = window.from),
        Some(until) if until == window.from + 1 => tr!("deadly at tick {tick}", tick = window.from),
        Some(_) => tr!("deadly at ticks {span}", span = span(window)),
    };
    first + &window.every.map(|every| tr!(", again every {every}", every)).unwrap_or_default()
}

/// `5` for ever from then, `2–4`, or `0–1/4` with a period.
pub fn window_label(window: Window) -> String {
    match window.every {
        Some(every) => format!("{}/{every}", span(window)),
        None if window.until == Some(window.from + 1) => format!("{0}–{0}", window.from),
        None => span(window),
    }
}

fn span(Window { from, until, .. }: Window) -> String {
    match until {
        Some(until) if until > from + 1 => tr!("{from}–{last}", from, last = until - 1),
        _ => from.to_string(),
    }
}
