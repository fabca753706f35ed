//! Tells what the walker does, in a level's own coordinates and a contest problem's own words.

use waygrid::{
    Cell, ChangeKind, Direction, Hop, HopKind, Level, Replay, ReplayedAction, Result, Solver, Step, Stride, Tile,
    Walker,
};

use super::cast;
use super::changes::{ChangeLog, transition};
use super::words::{count, listed, name, running, walker_name, walker_place};
use crate::{CATALOGUE, tr};

/// A contest problem, whose statement has words of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Problem {
    Meteor,
    Chess,
    Springs,
}

/// Puts a route into words.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub(super) solver: &'a Solver,
    pub(crate) problem: Option<Problem>,
}

/// One action in words.
pub(crate) struct Description {
    /// What the walker chose: `east`.
    pub choice: String,
    /// What came of it, such as keys taken and throws.
    pub events: Vec<String>,
    /// What a summary may leave out, such as the parts of the price.
    pub detail: Option<String>,
    /// What the script of every move did: each variable with its value before and after.
    pub upkeep: Vec<(String, i64, i64)>,
}

impl Description {
    /// Adds what a later script of a move did to a variable.
    pub fn add_upkeep(&mut self, variable: &str, from: i64, to: i64) {
        match self.upkeep.iter_mut().find(|(name, ..)| name == variable) {
            Some((_, _, last)) => *last = to,
            None => self.upkeep.push((variable.into(), from, to)),
        }
    }
    pub fn sentence(&self) -> String {
        let events = if self.events.is_empty() {
            String::new()
        } else {
            tr!(": {events}", events = listed(self.events.clone()))
        };
        let upkeep =
            self.upkeep.iter().filter(|(_, from, to)| from != to).map(|(name, from, to)| transition(name, *from, *to));
        let detail = listed(self.detail.iter().cloned().chain(upkeep));
        let detail = if detail.is_empty() { detail } else { tr!(" ({detail})", detail) };
        format!("{}{events}{detail}", self.choice)
    }
}

impl<'a> Narrator<'a> {
    /// A narrator for the solver's level, which may have been read from a contest's input.
    pub fn new(solver: &'a Solver, problem: Option<Problem>) -> Self {
        Self { solver, problem }
    }

    pub(super) fn level(&self) -> &'a Level {
        self.solver.level()
    }

    /// The answer in a sentence, given a cheapest route.
    pub fn answer(&self, replay: &Replay) -> String {
        let end = walker_place(self.level(), replay.end());
        let cost = |unit: &str| replay.cost().as_u64().map_or(format!("{} {unit}s", replay.cost()), |n| count(n, unit));
        match self.problem {
            Some(Problem::Meteor) => tr!("Safe at {end} after {time}", end, time = cost("second")),
            Some(Problem::Chess) => tr!("Reaches {end} for {coins}", end, coins = cost("coin")),
            Some(Problem::Springs) => tr!("Mario reaches {end} in {time}", end, time = cost("second")),
            None => tr!("Cheapest route: {totals}", totals = self.totals(replay)),
        }
    }

    /// `cost 8 in 6 ticks`.
    pub fn totals(&self, replay: &Replay) -> String {
        tr!("cost {cost} in {ticks}", cost = replay.cost(), ticks = count(replay.ticks(), "tick"))
    }

    /// What the problem calls ticks and cost.
    pub(crate) fn units(&self) -> [String; 2] {
        match self.problem {
            Some(Problem::Meteor | Problem::Springs) => [tr!("second"), tr!("cost")],
            Some(Problem::Chess) => [tr!("step"), tr!("coins")],
            None => [tr!("tick"), tr!("cost")],
        }
    }

    /// A text with the problem's own word for a tick. A contest's level has no names of a user's that this could alter.
    pub(crate) fn in_own_units(&self, text: &str) -> String {
        if self.problem.is_some() { text.replace("tick", &self.units()[0]) } else { text.to_owned() }
    }

    pub(crate) fn start(&self, replay: &Replay, log: &ChangeLog) -> Result<Description> {
        let mut events = keys_changed(&Walker::default(), &replay.start_walker());
        events.extend(replay.start_changes().iter().filter_map(|change| log.event(self.level(), 0, change)));
        let detail = match self.problem {
            Some(Problem::Meteor) => Some(self.strike(replay.start())?),
            _ => replay.start_walker().color.as_deref().map(|color| problem_name(self.problem, color)),
        };
        let detail = Some(listed(detail.into_iter().chain(start_price(replay)))).filter(|detail| !detail.is_empty());
        Ok(Description { choice: tr!("start"), events, detail, upkeep: Vec::new() })
    }

    /// Tells the action with this index.
    pub(crate) fn action(
        &self,
        replay: &Replay,
        log: &ChangeLog,
        index: usize,
        action: ReplayedAction<'_>,
    ) -> Result<Description> {
        let mut description = if action.step() == Step::WAIT {
            let choice = tr!("wait {ticks}", ticks = count(action.repeat(), "tick"));
            Description { choice, events: Vec::new(), detail: None, upkeep: Vec::new() }
        } else {
            self.step(replay, log, index, action)?
        };
        description.events.extend(log.presses(action).chain(at_most(cast::aftermath(self.level(), action))));
        for change in action.changes() {
            if let ChangeKind::Variable { name, from, to, by: None, .. } = &change.kind {
                description.add_upkeep(name, *from, *to);
            }
        }
        Ok(description)
    }

    fn step(&self, replay: &Replay, log: &ChangeLog, index: usize, action: ReplayedAction<'_>) -> Result<Description> {
        let entered =
            |it: Stride<'_>| Vec::from_iter(std::iter::once(it.entered).chain(it.hops.iter().map(|hop| hop.to)));
        let entered = || action.strides().flat_map(|stride| entered(stride).into_iter().enumerate());
        let tiles = || entered().filter_map(|(hop, cell)| log.tile(self.level(), cell, index, hop));
        let changed = |by_hop: bool| {
            let changes = action.changes().iter().filter(move |change| (change.hop > 0) == by_hop);
            at_most(changes.filter_map(|change| log.event(self.level(), index, change)).collect())
        };
        let mut events: Vec<_> =
            action.ability().map(|ability| self.ability_use(action, ability)).into_iter().collect();
        events.extend(tiles().filter_map(Tile::door).map(|key| tr!("passes the door for {key}", key = name(key))));
        let hops = at_most(action.strides().flat_map(|stride| self.stride(stride)).collect());
        events.extend(changed(false).chain(hops).chain(changed(true)));
        events.extend(cast::stayed(self.level(), action, |walker| log.is_gone(walker, index)));
        if tiles().any(|tile| tile.key().or(tile.drop()).is_some()) {
            events.extend(keys_changed(&walker_after(replay, index.checked_sub(1)), &action.walker()));
        }
        events
            .extend(tiles().filter_map(Tile::refills).map(|ability| tr!("refills {ability}", ability = name(ability))));
        let detail = match self.problem {
            Some(Problem::Meteor) => Some(self.strike(action.to())?),
            Some(Problem::Chess) => self.coins(action),
            _ => self.breakdown(action),
        };
        Ok(Description { choice: self.choice(action.from(), action.step()), events, detail, upkeep: Vec::new() })
    }

    /// The ticks of a slow tile, and the parts of a price that is not just the tile's.
    fn breakdown(&self, action: ReplayedAction<'_>) -> Option<String> {
        let timed_hops = if self.level().moves().timed_hops { action.hops().len() as u64 } else { 0 };
        let ticks = action.tick() - action.start_tick() - timed_hops;
        let parts = [
            (ticks > 1).then(|| count(ticks, "tick")),
            (action.cost() != action.prices().tile).then(|| prices(self.level(), action).join(" + ")),
        ];
        Some(listed(parts.into_iter().flatten())).filter(|detail| !detail.is_empty())
    }

    /// The walker's keys, colour, abilities and variables, and the plates, a phrase each,
    /// at a tick of an action or else at the start.
    pub(crate) fn carrying(&self, replay: &Replay, log: &ChangeLog, action: Option<usize>, tick: u64) -> Vec<String> {
        let (walker, current) = (walker_after(replay, action), action.and_then(|index| replay.action(index)));
        // An action may take many ticks, and cooldowns run on through them.
        let before = walker_after(replay, action.and_then(|index| index.checked_sub(1)));
        let passed = current.map_or(0, |action| tick.min(action.tick()) - action.start_tick());
        let keys = walker.keys.iter().map(|key| tr!("key {key}", key = name(key)));
        // Each walker of a team has its own.
        let color = walker
            .color
            .iter()
            .filter(|_| self.level().team().is_none())
            .map(|color| tr!("colour {color}", color = problem_name(self.problem, color)));
        let abilities = self.level().abilities().filter_map(|(ability, rules)| {
            let charges = rules
                .charges
                .map(|full| tr!("{left} of {full}", left = walker.charges.get(ability).unwrap_or(&full), full));
            let cooldown = match current.and_then(|action| action.ability()) {
                Some(used) if used == ability => rules.cooldown.saturating_add(1),
                _ => before.cooldowns.get(ability).copied().unwrap_or(0),
            };
            let ready = match cooldown.saturating_sub(passed) {
                0 => (rules.cooldown > 0).then(|| tr!("ready")),
                ticks => Some(tr!("ready in {ticks}", ticks)),
            };
            let state: Vec<_> = charges.into_iter().chain(ready).collect();
            (!state.is_empty()).then(|| format!("{} {}", problem_name(self.problem, ability), listed(state)))
        });
        keys.chain(color).chain(abilities).chain(log.state(tick)).collect()
    }

    /// What the walker chose to do on a cell, such as `east` or `red east by 3`.
    pub fn choice(&self, from: Cell, step: Step) -> String {
        choice_of(self.level(), self.problem, from, step)
    }

    fn ability_use(&self, action: ReplayedAction<'_>, ability: &str) -> String {
        match (self.problem, action.walker().color) {
            (Some(Problem::Chess), Some(color)) => {
                tr!(
                    "conjures {cell} {color}",
                    cell = walker_place(self.level(), action.entered()),
                    color = problem_name(self.problem, &color)
                )
            }
            _ => tr!("uses {ability}", ability = name(ability)),
        }
    }

    /// A walker's hops. Where all move as one, it is named, and its step is told if the table has no room for its cell.
    fn stride(&self, stride: Stride<'_>) -> Vec<String> {
        let (level, hops) = (self.level(), self.hops(stride.hops));
        if !cast::moves_as_one(level) {
            return hops;
        }
        let walker = walker_name(level, stride.walker);
        match stride.hops.first().map(|hop| hop.kind) {
            None if cast::lists_all_places(level) => Vec::new(),
            Some(HopKind::Ice | HopKind::Conveyor) if hops.len() == 1 => {
                vec![tr!("{walker} {choice}", walker, choice = hops[0])]
            }
            None => vec![tr!("{who} goes to {cell}", who = walker, cell = walker_place(level, stride.to))],
            Some(_) => vec![walker + &tr!(" ({detail})", detail = listed(hops))],
        }
    }

    /// A phrase for each spring and portal, and one for each whole slide or ride.
    fn hops(&self, hops: &[Hop]) -> Vec<String> {
        const MOST: usize = 6;
        let carried = |kind| matches!(kind, HopKind::Ice | HopKind::Conveyor);
        let rides: Vec<_> = hops.chunk_by(|one, next| one.kind == next.kind && carried(one.kind)).collect();
        let phrases = rides.iter().take(MOST).map(|ride| {
            let [from, to] = [ride[0].from, ride[ride.len() - 1].to].map(|cell| walker_place(self.level(), cell));
            match ride[0].kind {
                HopKind::Ice => tr!("slides to {to}", to),
                HopKind::Conveyor => tr!("is carried to {to}", to),
                HopKind::Portal => tr!("the portal at {from} leads to {to}", from, to),
                _ if self.problem == Some(Problem::Springs) => tr!("the spring at {from} throws him to {to}", from, to),
                kind => tr!("the {kind} at {from} throws to {to}", kind = CATALOGUE.get(&kind.to_string()), from, to),
            }
        });
        phrases.chain((rides.len() > MOST).then(|| tr!("and {n} more", n = rides.len() - MOST))).collect()
    }

    fn strike(&self, cell: Cell) -> Result<String> {
        let first = self.solver.hot_windows(cell)?.iter().map(|window| window.from).min();
        Ok(first.map_or(tr!("never hit"), |time| tr!("hit at second {time}", time)))
    }

    fn coins(&self, action: ReplayedAction<'_>) -> Option<String> {
        let price = match action.cost().as_u64()? {
            0 => tr!("free"),
            coins => count(coins, "coin"),
        };
        let color = self.level().tile(action.entered())?.color();
        Some(color.map_or_else(
            || price.clone(),
            |color| tr!("onto {color}, {price}", color = problem_name(self.problem, color), price),
        ))
    }
}

pub(super) fn choice_of(level: &Level, problem: Option<Problem>, from: Cell, step: Step) -> String {
    let choice = bare_choice(level, problem, from, step);
    let choice = if step.length() > 1 { tr!("{choice} by {length}", choice, length = step.length()) } else { choice };
    match step.walker() {
        Some(walker) => tr!("{walker} {choice}", walker = walker_name(level, walker), choice),
        None => choice,
    }
}

fn bare_choice(level: &Level, problem: Option<Problem>, from: Cell, step: Step) -> String {
    if let Some(to) = step.link_end(from) {
        let by_stairs = to.on_floor(from.z) == from
            && from.z.abs_diff(to.z) == 1
            && [from, to].iter().all(|&cell| level.tile(cell).is_some_and(Tile::is_stairs));
        return match step.dz() {
            1 if by_stairs => tr!("upstairs"),
            _ if by_stairs => tr!("downstairs"),
            _ => tr!("link to {cell}", cell = walker_place(level, to)),
        };
    }
    match (problem, step.direction()) {
        _ if step == Step::WAIT => tr!("wait"),
        (Some(_), Some(Direction::North)) => tr!("up"),
        (Some(_), Some(Direction::East)) => tr!("right"),
        (Some(_), Some(Direction::South)) => tr!("down"),
        (Some(_), Some(Direction::West)) => tr!("left"),
        _ => way(step),
    }
}

/// A compass direction, or a leap.
pub(super) fn way(step: Step) -> String {
    step.direction().map_or_else(|| tr!("leap {step}", step = step.bare()), |way| CATALOGUE.get(way.name()).into())
}

/// The first few phrases, and how many more there are.
fn at_most(phrases: Vec<String>) -> impl Iterator<Item = String> {
    const MOST: usize = 8;
    let more = (phrases.len() > MOST).then(|| tr!("and {n} more", n = phrases.len() - MOST));
    phrases.into_iter().take(MOST).chain(more)
}

/// A name from a level. Those that a contest's reader made up are translated; a user's own are not.
pub(crate) fn problem_name(problem: Option<Problem>, text: &str) -> String {
    name(if problem.is_some() { CATALOGUE.get(text) } else { text })
}

fn walker_after(replay: &Replay, action: Option<usize>) -> Walker {
    action.and_then(|index| replay.action(index)).map_or_else(|| replay.start_walker(), |action| action.walker())
}

fn keys_changed(before: &Walker, after: &Walker) -> Vec<String> {
    let gained = after.keys.difference(&before.keys).map(|key| tr!("takes the key {key}", key = name(key)));
    gained.chain(before.keys.difference(&after.keys).map(|key| tr!("loses the key {key}", key = name(key)))).collect()
}

/// What a route pays before its first action, if anything.
pub(crate) fn start_price(replay: &Replay) -> Option<String> {
    (replay.start_cost() > 0.0).then(|| format!("{} {}", tr!("tile"), running(replay.start_cost().as_f64())))
}

/// The parts of an action's price that are not zero.
pub(crate) fn prices(level: &Level, action: ReplayedAction<'_>) -> Vec<String> {
    let ground = match () {
        () if action.step().is_link() => tr!("link"),
        () if level.moves().average => tr!("mean of tiles"),
        () => tr!("tile"),
    };
    let prices = action.prices();
    let ability = action.ability().map(name).unwrap_or_default();
    let parts = [
        (ground, prices.tile),
        (tr!("turn"), prices.turn),
        (tr!("colour change"), prices.color_change),
        (ability, prices.ability),
        (tr!("push"), prices.push),
        (tr!("hops"), prices.hops),
        (tr!("wait"), prices.wait),
    ];
    parts
        .iter()
        .filter(|(_, cost)| *cost > 0.0)
        .map(|(part, cost)| format!("{part} {}", running(cost.as_f64())))
        .collect()
}
