//! What a route does to variables, tiles and crates: looked up by time, and in words.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use waygrid::{Cell, Change, ChangeKind, Level, Replay, ReplayedAction, Snapshot, Tile};

use super::rules::noun;
use super::words::{name, place};
use crate::tr;

/// The changes of a route after its start, in order, with those of a move in which a chaser catches a walker.
pub fn shown_changes(replay: &Replay) -> impl Iterator<Item = &Change> {
    let fatal = replay.capture().into_iter().flat_map(|capture| &capture.changes);
    replay.actions().flat_map(|action| action.changes()).chain(fatal)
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
#[derive(Default)]
pub struct ChangeLog {
    variables: BTreeMap<String, History>,
    /// How many plates of each name there are, and how many have a crate.
    plates: BTreeMap<String, (usize, History)>,
    /// Whether a button of each name is pressed.
    buttons: BTreeMap<String, History>,
    /// The kind of the crate that each action pushes from a cell.
    pushed_kinds: FxHashMap<(usize, Cell), String>,
    /// The action after which each walker has left the board; `None` for the start.
    left: FxHashMap<usize, Option<usize>>,
    /// The tiles that replaced each cell's, and when.
    tiles: FxHashMap<Cell, Vec<(Moment, Tile)>>,
}

impl ChangeLog {
    pub fn new(level: &Level, replay: &Replay) -> Self {
        let mut state = replay.snapshot(level, 0);
        let variables = state.variables().map(|(name, value)| (name.to_owned(), History(vec![(0, value)])));
        let mut log = Self { variables: variables.collect(), ..Self::default() };
        let plates = level.cells().take(if state.crates().next().is_some() { usize::MAX } else { 0 });
        for (cell, name) in plates.filter_map(|(cell, tile)| Some((cell, tile.plate()?))) {
            let (all, covered) = log.plates.entry(name.into()).or_insert_with(|| (0, History(vec![(0, 0)])));
            *all += 1;
            covered.0[0].1 += i64::from(state.has_crate(cell) && plate(level, cell, state.crate_kind(cell)).is_some());
        }
        let buttons = Vec::from_iter(level.buttons());
        let pressed = |state: &Snapshot<'_>, button: &str| state.variable(button).unwrap_or(0);
        log.buttons.extend(buttons.iter().map(|&button| (button.into(), History(vec![(0, pressed(&state, button))]))));
        log.left
            .extend(state.walkers().enumerate().filter(|(_, cell)| cell.is_none()).map(|(walker, _)| (walker, None)));
        for (index, action) in replay.actions().enumerate() {
            for change in action.changes() {
                log.add(level, index, change, &state);
                state.apply(change);
            }
            state.place_walker(action.to());
            for (button, history) in &mut log.buttons {
                let now = pressed(&state, button);
                history.0.extend((now != history.at(u64::MAX)).then_some((action.tick(), now)));
            }
        }
        log
    }

    fn add(&mut self, level: &Level, action: usize, Change { tick, hop, kind, .. }: &Change, before: &Snapshot<'_>) {
        match kind {
            ChangeKind::Variable { name, to, .. } => {
                self.variables.get_mut(&**name).into_iter().for_each(|history| history.0.push((*tick, *to)));
            }
            ChangeKind::Tile { cell, tile, .. } => {
                self.tiles.entry(*cell).or_default().push(((action, *hop), tile.clone()))
            }
            ChangeKind::Crate { from, to, sank, .. } => {
                let kind = before.crate_kind(*from);
                self.pushed_kinds.extend(kind.map(|kind| ((action, *from), kind.into())));
                for (cell, by) in [(from, -1), (to, i64::from(!sank))] {
                    if let Some((_, covered)) = plate(level, *cell, kind).and_then(|plate| self.plates.get_mut(plate)) {
                        covered.0.push((*tick, covered.at(*tick) + by));
                    }
                }
            }
            ChangeKind::Left { walker, .. } => drop(self.left.insert(*walker, Some(action))),
            _ => {}
        }
    }

    /// Whether a walker had left the board before an action.
    pub fn is_gone(&self, walker: usize, action: usize) -> bool {
        self.left.get(&walker).is_some_and(|&left| left < Some(action))
    }

    /// The buttons that an action has pressed or let go.
    pub fn presses(&self, action: ReplayedAction<'_>) -> impl Iterator<Item = String> {
        let ticks = [action.start_tick(), action.tick()];
        self.buttons.iter().filter_map(move |(button, history)| match ticks.map(|tick| history.at(tick)) {
            [0, 1] => Some(tr!("presses the button {button}", button = name(button))),
            [1, 0] => Some(tr!("releases the button {button}", button = name(button))),
            _ => None,
        })
    }

    /// A cell's tile before the step (0) or a hop of an action.
    pub fn tile<'a>(&'a self, level: &'a Level, cell: Cell, action: usize, hop: usize) -> Option<&'a Tile> {
        let replaced = self.tiles.get(&cell).map_or(&[][..], Vec::as_slice);
        let earlier = &replaced[..replaced.partition_point(|&(when, _)| when < (action, hop))];
        earlier.last().map(|(_, tile)| tile).or_else(|| level.tile(cell))
    }

    /// Each variable, each name of plates and each pressed button at a tick, a phrase each.
    pub fn state(&self, tick: u64) -> impl Iterator<Item = String> {
        let variables =
            self.variables.iter().map(move |(text, history)| format!("{} {}", name(text), history.at(tick)));
        let buttons = self.buttons.iter().filter(move |(_, history)| history.at(tick) == 1);
        let buttons = buttons.map(|(text, _)| tr!("{button} pressed", button = name(text)));
        variables.chain(buttons).chain(self.plates.iter().map(move |(text, (all, covered))| {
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
            ChangeKind::Crate { from, to, sank, .. } => {
                Some(of_push(level, [*from, *to], self.pushed_kinds.get(&(action, *from)).map(String::as_str), *sank))
            }
            _ => None,
        }
    }
}

/// The name of a cell's plate, if a crate of this kind counts on it.
fn plate<'a>(level: &'a Level, cell: Cell, kind: Option<&str>) -> Option<&'a str> {
    level.tile(cell).filter(|tile| tile.takes().is_none_or(|takes| kind == Some(takes)))?.plate()
}

pub fn plain_push() -> String {
    tr!("pushes {thing}", thing = tr!("the crate"))
}

fn of_push(level: &Level, [from, to]: [Cell; 2], kind: Option<&str>, sank: bool) -> String {
    let thing = kind.map_or_else(|| tr!("the crate"), |kind| tr!("the {kind} crate", kind = name(kind)));
    let push = match (plate(level, from, kind), plate(level, to, kind)) {
        _ if sank => tr!("pushes {thing} into a pit", thing),
        (_, Some(_)) => tr!("pushes {thing} onto a plate", thing),
        (Some(_), None) => tr!("pushes {thing} off a plate", thing),
        (None, None) => tr!("pushes {thing}", thing),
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
