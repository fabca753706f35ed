//! The input of libMultiRobotPlanning: YAML with a map's size and obstacles, and each agent's start and goal.

use serde::Deserialize;

use super::matching;
use crate::error::{Error, Location, Result, Site};
use crate::formats::import::{Context, Import};
use crate::formats::text::locate;
use crate::formats::{detect::keys, yaml};
use crate::level::{Cell, Draft, Grid, Piece, Team, Tile, on_map};

// Its variants add keys such as `dynamic_obstacles`, which would change the answer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `map` and `agents`")]
struct Instance {
    map: Map,
    agents: Vec<Agent>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `dimensions` and `obstacles`")]
struct Map {
    dimensions: Pair,
    obstacles: Option<Vec<Pair>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `start` and `goal`")]
struct Agent {
    name: Option<String>,
    start: Pair,
    goal: Option<Pair>,
    /// The tasks that it may be given.
    #[serde(rename = "potentialGoals")]
    potential_goals: Option<Vec<Pair>>,
}

#[derive(Deserialize)]
#[serde(expecting = "two whole numbers, as in `[3, 1]`")]
struct Pair(u32, u32);

impl Pair {
    fn cell(&self) -> Cell {
        Cell::new(self.0, self.1)
    }
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let Instance { map, agents } = yaml::parse(text, &["map", "agents"], context.limits)?;
    let place = move |names: &[&str], index| keys(text, names).nth(index).map(|key| locate(text, key));
    let Pair(width, height) = map.dimensions;
    let size = context.limits.admit_size(width.into(), height.into());
    let (width, height) = size.map_err(|error| error.at_known(place(&["dimensions"], 0)))?;
    let tile = |character| context.legend.get(&character).cloned().or_else(|| Tile::built_in(character));
    let mut grid = Grid::filled(width, height, tile('.').unwrap_or_default());
    let (wall, mut walls) = (grid.intern(tile('#').unwrap_or_default()), vec![false; grid.area()]);
    for cell in map.obstacles.iter().flatten().map(Pair::cell) {
        on_map(&grid, cell, "the obstacle").map_err(|error| error.at_known(place(&["obstacles"], 0)))?;
        grid.set_id(cell, wall);
        walls[grid.index(cell)] = true;
    }
    let walker = |(index, agent): (usize, Agent)| {
        let goal = match (agent.goal, agent.potential_goals) {
            (Some(goal), None) => vec![goal],
            (None, Some(goals)) => goals,
            _ => {
                let error = Error::invalid("an agent needs either `goal` or `potentialGoals`");
                return Err(error.at_known(place(&["start"], index)));
            }
        };
        let piece = Piece::at([agent.start.cell()]).with_goal(goal.iter().map(Pair::cell));
        Ok(agent.name.into_iter().fold(piece, Piece::with_name))
    };
    let has_tasks = agents.iter().any(|agent| agent.potential_goals.is_some());
    let walkers = agents.into_iter().enumerate().map(walker).collect::<Result<Vec<_>>>()?;
    let locator = move |site: &Site| -> Option<Location> {
        match *site {
            Site::Walker(index, "goal", _) => place(&["goal", "potentialGoals"], index),
            Site::Walker(index, "name", _) => place(&["name"], index),
            Site::Walker(index, ..) => place(&["start"], index),
            Site::Top("walkers") => place(&["agents"], 0),
            _ => None,
        }
    };
    // There, an agent that is left without a task may end anywhere. No crowd has that rule.
    if let Some(index) = has_tasks.then(|| matching::first_left_over(&walkers)).flatten() {
        let error = Error::invalid("there are too few `potentialGoals` for each agent to have its own");
        let help = "for an agent that may end anywhere, write `potentialGoals: []`";
        return Err(error.with_help(help).at_known(locator(&Site::Walker(index, "goal", 0))));
    }
    let row = move |y: u32| {
        let row = walls.iter().skip(y as usize * width as usize).take(width as usize);
        row.map(|&is_wall| Some(if is_wall { '#' } else { '.' })).collect()
    };
    let draft = Draft { team: Some(Team::at_once(walkers)), ..Draft::new(grid) };
    Ok(Import { locator: Some(Box::new(locator)), characters: Some(Box::new(row)), ..Import::new(draft) })
}
