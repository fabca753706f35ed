//! The output of libMultiRobotPlanning: YAML with each agent's cell at each tick.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::plan_file::Roll;
use crate::error::{Error, Result};
use crate::formats::text::{locate, span_in};
use crate::formats::typed_moves::{self, Move};
use crate::formats::{detect::keys, yaml};
use crate::level::{Level, Step};

#[derive(Deserialize)]
struct Output {
    schedule: BTreeMap<String, Vec<Stop>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a table with `x`, `y` and `t`")]
struct Stop {
    x: i32,
    y: i32,
    t: u64,
}

pub(super) fn read(text: &str, level: &Level, roll: &Roll<'_>) -> Result<Vec<Vec<Move>>> {
    let Output { schedule } = yaml::parse(text, &["statistics", "schedule"], level.limits())?;
    let names = text.lines().filter_map(|line| Some(line.split_once(':')?.0.trim()));
    let names = FxHashSet::from_iter(names);
    let heading = keys(text, &["schedule"]).next().unwrap_or(text);
    let mut routes = vec![Vec::new(); roll.crowd.walkers.len()];
    for (name, stops) in &schedule {
        let written = names.get(name.as_str()).copied().unwrap_or(heading);
        let placed = |error: Error| error.at(locate(text, written));
        // It calls the agents `agent0` and so on, whatever its input did.
        let walker = roll.find(name).or_else(|| roll.numbered(name.strip_prefix("agent")?));
        let walker = walker.ok_or_else(|| placed(roll.unknown(name)))?;
        if let Some((tick, stop)) = (0..).zip(stops).find(|&(tick, stop)| stop.t != tick) {
            return Err(placed(Error::invalid(format!("this schedule has `t: {}` where {tick} is due", stop.t))));
        }
        if let Some(first) = stops.first() {
            let start = typed_moves::cell(&[first.x, first.y], level);
            start.and_then(|start| roll.check_start(walker, start)).map_err(placed)?;
        }
        let step = |from: &Stop, to: &Stop| Step::new(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y));
        routes[walker] = stops.windows(2).map(|pair| (step(&pair[0], &pair[1]), 1, span_in(text, written))).collect();
    }
    Ok(routes)
}
