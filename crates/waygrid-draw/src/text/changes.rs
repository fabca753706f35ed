//! What a route does to variables, tiles and crates: looked up by time, and in words.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use waygrid::{Cell, Change, ChangeKind, Level, Replay, Tile};

use super::rules::noun;
use super::words::{name, place};
use crate::tr;

/// The changes of a route after its start, in order.
pub fn changes(replay: &Replay) -> impl Iterator<Item = &Change> {
    replay.actions().flat_map(|action| action.changes())
}

/// A number at first, and then from each tick at which it changed.
struct History(Vec<(u64, i64)>);

impl History {
    fn at(&self, tick: u64) -> i64 {
        self.0[self.0.partition_point(|&(changed, _)| changed <= tick) - 1].1
    }
}

/// The index of an action, and 0 for its step or n for its nth hop.
type Moment = (usize, usize);

/// A route's changes, indexed.
pub struct ChangeLog {
    variables: BTreeMap<String, History>,
    /// How many plates of each name there are, and how many have a crate.
    plates: BTreeMap<String, (usize, History)>,
    /// The tiles that replaced each cell's, and when.
    tiles: FxHashMap<Cell, Vec<(Moment, Tile)>>,
}

impl ChangeLog {
    pub fn new(level: &Level, replay: &Replay) -> Self {
        let start = replay.snapshot(level, 0);
        let variables = start.variables().map(|(name, value)| (name.to_owned(), History(vec![(0, value)])));
        let mut log = Self { variables: variables.collect(), plates: BTreeMap::new(), tiles: FxHashMap::default() };
        let plates = level.cells().take(if start.crates().next().is_some() { usize::MAX } else { 0 });
        for (cell, plate) in plates.filter_map(|(cell, tile)| Some((cell, tile.plate()?))) {
            let (all, covered) = log.plates.entry(plate.into()).or_insert_with(|| (0, History(vec![(0, 0)])));
            *all += 1;
            covered.0[0].1 += i64::from(start.has_crate(cell));
        }
        for (index, action) in replay.actions().enumerate() {
            action.changes().iter().for_each(|change| log.add(level, index, change));
        }
        log
    }

    fn add(&mut self, level: &Level, action: usize, Change { tick, hop, kind, .. }: &Change) {
        match kind {
            ChangeKind::Variable { name, to, .. } => {
                self.variables.get_mut(&**name).into_iter().for_each(|history| history.0.push((*tick, *to)));
            }
            ChangeKind::Tile { cell, tile, .. } => {
                self.tiles.entry(*cell).or_default().push(((action, *hop), tile.clone()))
            }
            ChangeKind::Crate { from, to, sank, .. } => {
                for (cell, by) in [(from, -1), (to, i64::from(!sank))] {
                    if let Some((_, covered)) = plate(level, *cell).and_then(|plate| self.plates.get_mut(plate)) {
                        covered.0.push((*tick, covered.at(*tick) + by));
                    }
                }
            }
            _ => {}
        }
    }

    /// A cell's tile before the step (0) or a hop of an action.
    pub fn tile<'a>(&'a self, level: &'a Level, cell: Cell, action: usize, hop: usize) -> Option<&'a Tile> {
        let replaced = self.tiles.get(&cell).map_or(&[][..], Vec::as_slice);
        let earlier = &replaced[..replaced.partition_point(|&(when, _)| when < (action, hop))];
        earlier.last().map(|(_, tile)| tile).or_else(|| level.tile(cell))
    }

    /// Each variable and each name of plates at a tick, a phrase each.
    pub fn state(&self, tick: u64) -> impl Iterator<Item = String> {
        let variables =
            self.variables.iter().map(move |(text, history)| format!("{} {}", name(text), history.at(tick)));
        variables.chain(self.plates.iter().map(move |(text, (all, covered))| {
            tr!("{plates} {covered} of {all} covered", plates = name(text), covered = covered.at(tick), all)
        }))
    }

    /// A change that an action made, unless it goes without saying or comes with every move.
    pub fn event(&self, level: &Level, action: usize, change: &Change) -> Option<String> {
        match &change.kind {
            ChangeKind::Variable { name, from, to, by: Some(_), .. } => Some(of_variable(name, *from, *to)),
            ChangeKind::Tile { cell, tile, .. } => {
                let old = self.tile(level, *cell, action, change.hop)?;
                // What is used up was told of on entering, and a filled pit with its crate.
                let is_told =
                    old.is_deadly() || *tile == Tile::floor() && (old.script().is_some() || old.key().is_some());
                (!is_told && old != tile)
                    .then(|| tr!("{cell} becomes {tile}", cell = place(level, *cell), tile = noun(tile)))
            }
            ChangeKind::Crate { from, to, sank, .. } => Some(of_push(level, *from, *to, *sank)),
            _ => None,
        }
    }
}

fn plate(level: &Level, cell: Cell) -> Option<&str> {
    level.tile(cell)?.plate()
}

pub fn plain_push() -> String {
    tr!("pushes the crate")
}

fn of_push(level: &Level, from: Cell, to: Cell, sank: bool) -> String {
    let push = match (plate(level, from), plate(level, to)) {
        _ if sank => tr!("pushes the crate into a pit"),
        (_, Some(_)) => tr!("pushes the crate onto a plate"),
        (Some(_), None) => tr!("pushes the crate off a plate"),
        (None, None) => plain_push(),
    };
    let slid = waygrid::Direction::ALL.iter().all(|way| level.neighbour(from, way.step()) != Some(to));
    if slid { push + &tr!(" (it slides to {to})", to = place(level, to)) } else { push }
}

/// `hp 3 → 2`.
pub fn transition(variable: &str, from: i64, to: i64) -> String {
    tr!("{variable} {from} → {to}", variable = name(variable), from, to)
}

/// A variable named by a plural counts things, so one more or fewer can be told as such: `spends a key: keys 1 → 0`.
fn of_variable(variable: &str, from: i64, to: i64) -> String {
    let change = transition(variable, from, to);
    let Some(thing) = singular(variable).map(|thing| name(&thing)) else { return change };
    match (to - from, thing.starts_with(['a', 'e', 'i', 'o'])) {
        (1, false) => tr!("gains a {thing}: {change}", thing, change),
        (1, true) => tr!("gains an {thing}: {change}", thing, change),
        (-1, false) => tr!("spends a {thing}: {change}", thing, change),
        (-1, true) => tr!("spends an {thing}: {change}", thing, change),
        _ => change,
    }
}

/// Of the English plurals that games count. A word with a doubtful ending has none.
fn singular(plural: &str) -> Option<String> {
    const ENDINGS: [(&str, &str); 6] =
        [("lives", "life"), ("rries", "rry"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("s", "")];
    const DOUBTFUL: [&str; 8] = ["ss", "us", "is", "as", "ies", "ses", "skates", "boots"];
    let (ending, replacement) = ENDINGS.into_iter().find(|(ending, _)| plural.ends_with(ending))?;
    let is_doubtful = plural.len() < 4 || ending == "s" && DOUBTFUL.iter().any(|ending| plural.ends_with(ending));
    (!is_doubtful).then(|| plural[..plural.len() - ending.len()].replace('_', " ") + replacement)
}
