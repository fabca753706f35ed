//! A route as a table.

use waygrid::{Cell, Level, Replay, Result, Snapshot, Step};

use super::cast::lists_all_places;
use super::changes::{ChangeLog, plain_push};
use super::narrator::{Description, Narrator, Problem};
use super::words::{columns, count, padding, running, walker_place};
use crate::tr;

/// With more actions than this, straight runs share a line even if their steps differ in detail.
const FEW_ACTIONS: usize = 40;
/// The lines kept at each end of a long table.
const ENDS: usize = 20;

struct Row {
    description: Description,
    times: u64,
    tick: u64,
    cost: f64,
    at: String,
}

/// A table of the route with the tick, cost so far and cell after each line. Unless `every_action` is set, a straight
/// run is one line and the middle of a long table is left out.
pub fn itinerary(narrator: Narrator<'_>, replay: &Replay, every_action: bool) -> Result<String> {
    let rows = rows(narrator, replay, every_action)?;
    let left_out = if every_action || rows.len() <= 3 * ENDS { 0..0 } else { ENDS..rows.len() - ENDS };
    let [tick, cost] = narrator.units();
    let mut lines = vec![[tick, cost, tr!("at"), tr!("move")]];
    for row in rows[..left_out.start].iter().chain(&rows[left_out.end..]) {
        lines.push([row.tick.to_string(), running(row.cost), row.at.clone(), row.description.sentence()]);
    }
    // Where the problem's cost is its time, one column says both.
    let cost_is_time = matches!(narrator.problem, Some(Problem::Meteor | Problem::Springs))
        && rows.iter().all(|row| row.cost == row.tick as f64);
    let [ticks, costs, cells] =
        [0, 1, 2].map(|column| lines.iter().map(|line| columns(&line[column])).max().unwrap_or(0));
    let mut table = String::new();
    for (index, [tick, cost, cell, sentence]) in lines.iter().enumerate() {
        if !left_out.is_empty() && index == ENDS + 1 {
            let (dots, lines) = (tr!("…"), count(left_out.len() as u64, "line"));
            table += &format!("{dots:>ticks$}  {}\n", tr!("{lines} left out", lines));
        }
        let cost = if cost_is_time { String::new() } else { format!("{}{cost}  ", padding(cost, costs)) };
        table += &format!("{}{tick}  {cost}{cell}{}  {sentence}\n", padding(tick, ticks), padding(cell, cells));
    }
    Ok(table)
}

fn rows(narrator: Narrator<'_>, replay: &Replay, every_action: bool) -> Result<Vec<Row>> {
    let level = narrator.level();
    let (log, mut state) = (ChangeLog::new(level, replay), replay.snapshot(level, 0));
    let start = Row {
        description: narrator.start(replay, &log)?,
        times: 1,
        tick: replay.start_tick(),
        cost: replay.start_cost().as_f64(),
        at: at(level, &state, Step::WAIT, replay.start()),
    };
    let (mut cost, mut rows) = (start.cost, vec![start]);
    let long = replay.actions().len() > FEW_ACTIONS;
    for (index, action) in replay.actions().enumerate() {
        cost += action.cost().as_f64();
        let description = narrator.action(replay, &log, index, action)?;
        action.changes().iter().filter(|_| lists_all_places(level)).for_each(|change| state.apply(change));
        let at = at(level, &state, action.step(), action.to());
        let mut row = Row { description, times: 1, tick: action.tick(), cost, at };
        let joins = |last: &mut Row| {
            let (one, next) = (&last.description, &row.description);
            let quiet = one.events == next.events
                && (one.events.is_empty() || one.events == [plain_push()] || lists_all_places(level));
            !every_action
                && quiet
                && action.step().length() == 1
                && one.choice == next.choice
                && (long || one.detail == next.detail)
        };
        if let Some(last) = rows.pop_if(joins) {
            row.times += last.times;
            let later = std::mem::replace(&mut row.description.upkeep, last.description.upkeep.clone());
            later.iter().for_each(|(variable, from, to)| row.description.add_upkeep(variable, *from, *to));
            row.description.detail.take_if(|detail| Some(&*detail) != last.description.detail.as_ref());
        }
        rows.push(row);
    }
    for row in rows.iter_mut().filter(|row| row.times > 1) {
        row.description.choice = tr!("{choice} × {times}", choice = row.description.choice, times = row.times);
        row.description.detail = row.description.detail.take().map(|detail| tr!("each {detail}", detail));
    }
    if let Some(description) = narrator.capture(replay) {
        rows.push(Row {
            description,
            times: 1,
            tick: replay.start_tick() + replay.ticks() + 1,
            cost,
            at: String::new(),
        });
    }
    Ok(rows)
}

/// The cell of the walker that a step is about, or those of a few that move as one.
fn at(level: &Level, state: &Snapshot<'_>, step: Step, cell: Cell) -> String {
    if lists_all_places(level) {
        let places = state.walkers().map(|cell| cell.map_or_else(|| tr!("–"), |cell| walker_place(level, cell)));
        return Vec::from_iter(places).join(" ");
    }
    if level.team().is_some() && step.walker().is_none() { String::new() } else { walker_place(level, cell) }
}
