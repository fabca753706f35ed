//! Tells what the walker does, in a level's own coordinates and a contest problem's own words.

use waygrid::{Cell, Direction, HopKind, Level, Replay, ReplayedAction, Result, Solver, Step, Tile, Walker};

use super::words::{count, name, place, running};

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
    pub(super) problem: Option<Problem>,
}

/// One action in words.
pub(crate) struct Telling {
    /// What the walker chose: `east`.
    pub choice: String,
    /// What came of it, such as keys taken and throws.
    pub events: Vec<String>,
    /// What a summary may leave out, such as the parts of the price.
    pub detail: Option<String>,
}

impl Telling {
    pub fn sentence(&self) -> String {
        let events = if self.events.is_empty() { String::new() } else { format!(": {}", self.events.join(", ")) };
        let detail = self.detail.as_ref().map(|detail| format!(" ({detail})")).unwrap_or_default();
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
        let end = place(self.level(), replay.end());
        let cost = |unit: &str| replay.cost().as_u64().map_or(format!("{} {unit}s", replay.cost()), |n| count(n, unit));
        match self.problem {
            Some(Problem::Meteor) => format!("Safe at {end} after {}", cost("second")),
            Some(Problem::Chess) => format!("Reaches {end} for {}", cost("coin")),
            Some(Problem::Springs) => format!("Mario reaches {end} in {}", cost("second")),
            None => format!("Cheapest route: {}", self.totals(replay)),
        }
    }

    /// `cost 8 in 6 ticks`.
    pub fn totals(&self, replay: &Replay) -> String {
        format!("cost {} in {}", replay.cost(), count(replay.ticks(), "tick"))
    }

    /// What the problem calls ticks and cost.
    pub(crate) fn units(&self) -> [&'static str; 2] {
        match self.problem {
            Some(Problem::Meteor | Problem::Springs) => ["time", "cost"],
            Some(Problem::Chess) => ["step", "coins"],
            None => ["tick", "cost"],
        }
    }

    pub(crate) fn start(&self, replay: &Replay) -> Result<Telling> {
        let events = keys_changed(&Walker::default(), &replay.start_walker());
        let detail = match self.problem {
            Some(Problem::Meteor) => Some(self.strike(replay.start())?),
            _ => replay.start_walker().color.as_deref().map(name),
        };
        Ok(Telling { choice: "start".into(), events, detail })
    }

    /// Tells the action with this index.
    pub(crate) fn action(&self, replay: &Replay, index: usize, action: ReplayedAction<'_>) -> Result<Telling> {
        if action.step() == Step::WAIT {
            let choice = format!("wait {}", count(action.repeat(), "tick"));
            return Ok(Telling { choice, events: Vec::new(), detail: None });
        }
        let entered = || std::iter::once(action.entered()).chain(action.hops().iter().map(|hop| hop.to));
        let tiles = || entered().filter_map(|cell| self.level().tile(cell));
        let mut events: Vec<_> = action.ability().map(|ability| self.spell(action, ability)).into_iter().collect();
        events.extend(tiles().filter_map(Tile::door).map(|key| format!("passes the door for {}", name(key))));
        events.extend(self.hops(action));
        if tiles().any(|tile| tile.key().or(tile.drop()).is_some()) {
            events.extend(keys_changed(&walker_after(replay, index.checked_sub(1)), &action.walker()));
        }
        events.extend(tiles().filter_map(Tile::refills).map(|ability| format!("refills {}", name(ability))));
        let detail = match self.problem {
            Some(Problem::Meteor) => Some(self.strike(action.to())?),
            Some(Problem::Chess) => self.coins(action),
            _ => breakdown(action),
        };
        Ok(Telling { choice: self.way(action.step()), events, detail })
    }

    /// The walker's keys, colour and abilities, a phrase each, at a tick of an action or else at the start.
    pub(crate) fn carrying(&self, replay: &Replay, action: Option<usize>, tick: u64) -> Vec<String> {
        // Partway through a wait, it has what it had before, and its cooldowns have run on.
        let under_way =
            action.and_then(|index| replay.action(index)).filter(|it| it.step() == Step::WAIT && it.tick() > tick);
        let walker =
            walker_after(replay, if under_way.is_some() { action.and_then(|it| it.checked_sub(1)) } else { action });
        let waited = under_way.map_or(0, |wait| tick - wait.start_tick());
        let keys = walker.keys.iter().map(|key| format!("key {}", name(key)));
        let color = walker.color.iter().map(|color| format!("colour {}", name(color)));
        let abilities = self.level().abilities().filter_map(|(ability, rules)| {
            let charges =
                rules.charges.map(|full| format!("{} of {full}", walker.charges.get(ability).unwrap_or(&full)));
            let ready = match walker.cooldowns.get(ability) {
                Some(&ticks) if ticks > waited => Some(format!("ready in {}", ticks - waited)),
                _ => (rules.cooldown > 0).then(|| "ready".into()),
            };
            let state: Vec<_> = charges.into_iter().chain(ready).collect();
            (!state.is_empty()).then(|| format!("{} {}", name(ability), state.join(", ")))
        });
        keys.chain(color).chain(abilities).collect()
    }

    fn way(&self, step: Step) -> String {
        match (self.problem, step.direction()) {
            (Some(_), Some(Direction::North)) => "up".into(),
            (Some(_), Some(Direction::East)) => "right".into(),
            (Some(_), Some(Direction::South)) => "down".into(),
            (Some(_), Some(Direction::West)) => "left".into(),
            (_, Some(way)) => way.to_string(),
            (_, None) => format!("leap {step}"),
        }
    }

    fn spell(&self, action: ReplayedAction<'_>, ability: &str) -> String {
        match (self.problem, action.walker().color) {
            (Some(Problem::Chess), Some(color)) => {
                format!("conjures {} {}", place(self.level(), action.entered()), name(&color))
            }
            _ => format!("uses {}", name(ability)),
        }
    }

    /// A phrase for each spring and portal, and one for each whole slide or ride.
    fn hops(&self, action: ReplayedAction<'_>) -> Vec<String> {
        const MOST: usize = 6;
        let carried = |kind| matches!(kind, HopKind::Ice | HopKind::Conveyor);
        let rides: Vec<_> = action.hops().chunk_by(|one, next| one.kind == next.kind && carried(one.kind)).collect();
        let who = if self.problem == Some(Problem::Springs) { " him" } else { "" };
        let phrases = rides.iter().take(MOST).map(|ride| {
            let [from, to] = [ride[0].from, ride[ride.len() - 1].to].map(|cell| place(self.level(), cell));
            match ride[0].kind {
                HopKind::Ice => format!("slides to {to}"),
                HopKind::Conveyor => format!("is carried to {to}"),
                HopKind::Portal => format!("the portal at {from} leads to {to}"),
                kind => format!("the {kind} at {from} throws{who} to {to}"),
            }
        });
        phrases.chain((rides.len() > MOST).then(|| format!("and {} more", rides.len() - MOST))).collect()
    }

    fn strike(&self, cell: Cell) -> Result<String> {
        let first = self.solver.hot_windows(cell)?.iter().map(|window| window.from).min();
        Ok(first.map_or("never hit".into(), |time| format!("hit at time {time}")))
    }

    fn coins(&self, action: ReplayedAction<'_>) -> Option<String> {
        let price = match action.cost().as_u64()? {
            0 => "free".into(),
            coins => count(coins, "coin"),
        };
        let color = self.level().tile(action.entered())?.color();
        Some(color.map_or_else(|| price.clone(), |color| format!("onto {}, {price}", name(color))))
    }
}

fn walker_after(replay: &Replay, action: Option<usize>) -> Walker {
    action.and_then(|index| replay.action(index)).map_or_else(|| replay.start_walker(), |action| action.walker())
}

fn keys_changed(before: &Walker, after: &Walker) -> Vec<String> {
    let gained = after.keys.difference(&before.keys).map(|key| format!("takes the key {}", name(key)));
    gained.chain(before.keys.difference(&after.keys).map(|key| format!("loses the key {}", name(key)))).collect()
}

/// The parts of an action's price that are not zero.
pub(crate) fn prices(action: ReplayedAction<'_>) -> Vec<String> {
    let prices = action.prices();
    let ability = action.ability().map(name).unwrap_or_default();
    let parts = [
        ("tile", prices.tile),
        ("turn", prices.turn),
        ("colour change", prices.color_change),
        (&ability, prices.ability),
        ("hops", prices.hops),
        ("wait", prices.wait),
    ];
    parts
        .iter()
        .filter(|(_, cost)| *cost > 0.0)
        .map(|(part, cost)| format!("{part} {}", running(cost.as_f64())))
        .collect()
}

fn breakdown(action: ReplayedAction<'_>) -> Option<String> {
    (action.cost() != action.prices().tile).then(|| prices(action).join(" + "))
}
