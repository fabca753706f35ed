//! The six maps and their queries, read or generated.

use std::path::Path;

use waygrid::{Cell, Level, Moves, Query, Reader, Solver, Source, Steps};

use super::generate;
use crate::race::Fallible;
use crate::settings::Settings;

const MOVING_AI: [&str; 6] =
    ["brc202d", "AcrosstheCape", "maze512-8-0", "random512-10-0", "16room_000", "Berlin_0_1024"];

pub struct Map {
    pub name: &'static str,
    pub level: Level,
    /// Starts and goals.
    pub pairs: Vec<[Cell; 2]>,
}

impl Map {
    pub fn queries(&self) -> Vec<Query> {
        self.pairs.iter().map(|&[start, goal]| Query::between(start, goal)).collect()
    }

    /// A solver that has built its tables, which a first query does, here one that goes nowhere.
    pub fn solver(&self, prepared: bool) -> Solver {
        let mut solver = Solver::new(self.level.clone());
        if prepared {
            solver.prepare();
        }
        let [start, _] = self.pairs[0];
        super::route_cost(&solver, &Query::between(start, start));
        solver
    }
}

/// Those of the maps that the settings ask for, with up to `queries` queries each.
pub fn six(settings: &Settings, steps: &Steps, queries: usize) -> Fallible<Vec<Map>> {
    let mut maps = Vec::new();
    for (real, (made_up, draw)) in MOVING_AI.into_iter().zip(generate::KINDS) {
        let name = if settings.data.is_some() { real } else { made_up };
        if settings.wants_map(name) {
            let (level, pairs) = match &settings.data {
                Some(folder) => read(folder, name, queries)?,
                None => generate::with_queries(draw, queries)?,
            };
            let level = level.into_builder().moves(Moves::default().with_steps(steps.clone())).build()?;
            maps.push(Map { name, level, pairs });
        }
    }
    Ok(maps)
}

/// A scenario is sorted by length, so queries at even intervals cover all lengths.
fn read(folder: &Path, name: &str, queries: usize) -> Fallible<(Level, Vec<[Cell; 2]>)> {
    let level = Level::open(folder.join(format!("{name}.map")))?;
    let lines = Reader::new().read_queries(Source::path(folder.join(format!("{name}.map.scen"))), &level)?;
    let count = queries.min(lines.len());
    if count == 0 {
        return Err(format!("the scenario of {name} has no queries").into());
    }
    let pair = |nth: usize| {
        let query = lines[(2 * nth + 1) * lines.len() / (2 * count)].query.clone()?;
        Ok([query.starts[0], query.targets[0]])
    };
    let pairs = (0..count).map(pair).collect::<Fallible<_>>()?;
    Ok((level, pairs))
}
