//! Adds walkers to a crowd at random.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde::Deserialize;
use toml_edit::InlineTable;
use waygrid::{Cell, Query, Solver};
use waygrid_draw::tr;

use crate::document::Document;
use crate::{Failure, Result, read};

/// The most walkers that one change adds.
const MOST: usize = 10_000;
/// How many goals are tried for a start before it is passed over.
const TRIES: usize = 8;
/// How many searches in a row may find no route. The page waits for a change, and cannot cancel it.
const MOST_MISSES: usize = 200;
/// The states that one search may expand, for each cell of the map.
const STATES_A_CELL: u64 = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    count: usize,
    seed: u64,
    /// The one that the new walkers play; empty for none.
    #[serde(default)]
    profile: String,
}

impl Scatter {
    /// Each new walker has a start and a goal that no other has, and a route between them when it is alone. Gives a
    /// note if there was no room for all.
    pub fn apply(self, document: &mut Document) -> Result<Vec<String>> {
        if !(1..=MOST).contains(&self.count) {
            return Err(Failure::new(tr!("add 1 to {most} walkers at a time", most = MOST)));
        }
        let loaded = read(document.text(), None)?;
        let crowd = loaded.level.crowd().ok_or_else(|| Failure::new(tr!("the level has no crowd")))?;
        let profile = Some(&self.profile[..]).filter(|name| !name.is_empty());
        let played = match profile.map(|name| loaded.profiles.iter().find(|(known, _)| known == name)) {
            Some(None) => return Err(Failure::new(tr!("the level has no such profile"))),
            Some(Some((_, level))) => level,
            None => &loaded.level,
        };
        let (map, solver, mut rng) =
            (document.map()?, Solver::new(played.played_with(None)), Rng::with_seed(self.seed));
        let mut free = |taken: BTreeSet<Cell>| {
            let is_open =
                |cell: Cell| solver.level().tile(cell).is_some_and(|tile| !tile.is_wall() && !tile.is_deadly());
            let mut cells = Vec::from_iter(map.cells().filter(|&cell| is_open(cell) && !taken.contains(&cell)));
            rng.shuffle(&mut cells);
            cells
        };
        let starts = free(crowd.walkers.iter().flat_map(|it| it.at.iter().copied()).collect());
        let mut goals = free(crowd.walkers.iter().flat_map(|it| it.goal.iter().copied()).collect());
        let budget = STATES_A_CELL * map.cells().count() as u64;
        let has_route = |start: Cell, goal: Cell| {
            start != goal && matches!(solver.cost(&Query::between(start, goal).with_budget(budget)), Ok(Some(_)))
        };

        let (mut entries, mut misses) = (Vec::new(), 0);
        for start in starts {
            if entries.len() == self.count || goals.is_empty() || misses >= MOST_MISSES {
                break;
            }
            let Some(nth) = (0..TRIES).map(|_| rng.usize(..goals.len())).find(|&nth| has_route(start, goals[nth]))
            else {
                misses += TRIES;
                continue;
            };
            let places = [("at", start), ("goal", goals.swap_remove(nth))];
            let mut entry = InlineTable::from_iter(places.map(|(key, cell)| (key, document.cell_value(cell))));
            entry.extend(profile.map(|name| ("profile", name)));
            entries.push(entry);
            misses = 0;
        }
        let added = entries.len();
        if added == 0 {
            return Err(Failure::new(tr!("there is no room for another walker")));
        }
        document.extend("walkers", entries)?;
        Ok(Vec::from_iter((added < self.count).then(|| tr!("there was room for only {added} of them", added))))
    }
}
