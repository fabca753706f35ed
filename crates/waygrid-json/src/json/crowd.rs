//! The calls of a running crowd. Each does all that it is asked, or nothing.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value, json};
use waygrid::{Cell, Crowd, CrowdMove, Error, Piece, Result};

use super::ask::ok;
use super::keys::{must_be, needed};
use super::{CellJson, Keys, Notation, StepJson};

/// A line with the key `crowd`. The manual's page on the pipe describes each.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum CrowdCall {
    Add(Vec<Piece>),
    Remove(Vec<usize>),
    SetGoals(Vec<(usize, Vec<Cell>)>),
    Step,
    Walkers,
}

type Reader = fn(&mut Keys) -> Result<CrowdCall>;

const CALLS: [(&str, Reader); 5] = [
    ("add", |keys| needed("walkers", keys.walkers()?).map(CrowdCall::Add)),
    ("remove", |keys| numbers(keys).map(CrowdCall::Remove)),
    ("set_goals", |keys| {
        let (walkers, expected) = (numbers(keys)?, "a cell or a list of cells for each of `walkers`");
        let goals = needed("goals", keys.read("goals", expected, |keys, it| keys.list(it, Keys::cell_or_cells))?)?;
        match goals.len() == walkers.len() {
            true => Ok(CrowdCall::SetGoals(walkers.into_iter().zip(goals).collect())),
            false => Err(must_be("goals", expected)),
        }
    }),
    ("step", |_| Ok(CrowdCall::Step)),
    ("walkers", |_| Ok(CrowdCall::Walkers)),
];

fn numbers(keys: &mut Keys) -> Result<Vec<usize>> {
    let read = |keys: &Keys, value: &Value| keys.list(value, |_, number| number.as_u64()?.try_into().ok());
    needed("walkers", keys.read("walkers", "a list of walkers' numbers", read)?)
}

/// Where the walkers are. `steps` and `stuck` are only in the answer to a step.
#[derive(Serialize)]
struct Places {
    tick: u64,
    walkers: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<StepJson>>,
    cells: Vec<CellJson>,
    arrived: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stuck: Option<Vec<usize>>,
}

impl CrowdCall {
    /// The values that `crowd` can have.
    pub fn names() -> [&'static str; CALLS.len()] {
        CALLS.map(|(name, _)| name)
    }

    pub(super) fn read(asked: &Value, mut keys: Keys) -> Result<Self> {
        let (name, read) = CALLS.iter().find(|(name, _)| asked == name).ok_or_else(|| {
            Error::invalid(format!("`crowd` must be one of `{}`, not {asked}", Self::names().join("`, `")))
        })?;
        let call = read(&mut keys)?;
        keys.finish_as(|key| format!("a crowd's `{name}` does not take `{key}`")).map(|()| call)
    }

    /// Makes the call, and gives its answer as one line of JSON.
    pub fn answer(self, crowd: &mut Crowd, id: Option<&Value>) -> Result<String> {
        let notation = Notation::of(crowd.profiles().base().level());
        let (text, _) = match self {
            Self::Add(walkers) => ok(id, json!({ "walkers": add_walkers(crowd, walkers)? })),
            Self::Remove(walkers) => remove_walkers(crowd, walkers).map(|()| ok(id, ()))?,
            Self::SetGoals(goals) => set_goals(crowd, &goals).map(|()| ok(id, ()))?,
            Self::Step => {
                let (tick, moves) = (crowd.tick() + 1, crowd.step()?);
                let those =
                    |has: fn(&CrowdMove) -> bool| moves.iter().filter(|it| has(it)).map(|it| it.walker).collect();
                let places = Places {
                    tick,
                    walkers: those(|_| true),
                    steps: Some(moves.iter().map(|it| notation.step(it.from, it.step)).collect()),
                    cells: moves.iter().map(|it| notation.cell(it.to)).collect(),
                    arrived: those(|it| it.arrives),
                    stuck: Some(those(|it| it.is_stuck)),
                };
                ok(id, places)
            }
            Self::Walkers => {
                let (walkers, cells): (Vec<_>, _) = crowd.walkers().map(|(it, at)| (it, notation.cell(at))).unzip();
                let arrived = walkers.iter().copied().filter(|&walker| crowd.has_arrived(walker)).collect();
                ok(id, Places { tick: crowd.tick(), walkers, steps: None, cells, arrived, stuck: None })
            }
        };
        Ok(text)
    }
}

fn add_walkers(crowd: &mut Crowd, walkers: Vec<Piece>) -> Result<Vec<usize>> {
    let mut added = Vec::new();
    match walkers.into_iter().try_for_each(|walker| crowd.add(walker).map(|number| added.push(number))) {
        Ok(()) => Ok(added),
        Err(error) => remove_walkers(crowd, added).and(Err(error)),
    }
}

fn remove_walkers(crowd: &mut Crowd, walkers: Vec<usize>) -> Result<()> {
    let walkers = BTreeSet::from_iter(walkers);
    // One that will be refused goes first.
    let missing = walkers.iter().find(|&&walker| crowd.cell(walker).is_none());
    missing.into_iter().chain(&walkers).try_for_each(|&walker| crowd.remove(walker))
}

/// Gives walkers their goals. If one is refused, none is changed.
pub fn set_goals(crowd: &mut Crowd, goals: &[(usize, Vec<Cell>)]) -> Result<()> {
    let is_off_map = |&cell: &Cell| crowd.profiles().base().level().tile(cell).is_none();
    // One that will be refused goes first.
    let wrong = goals.iter().find(|(walker, cells)| crowd.cell(*walker).is_none() || cells.iter().any(is_off_map));
    wrong.into_iter().chain(goals).try_for_each(|(walker, cells)| crowd.set_goal(*walker, cells.iter().copied()))
}
