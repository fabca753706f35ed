//! Plays a list of steps by the rules, and writes down what happens.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::foul::{Foul, place};
use super::replay::{History, Manner, Moment, Readiness, Replay, TeamStride};
use super::report::{Capture, Hop, Prices, Verdict};
use super::rules::{Rules, Stepped};
use super::snapshot::{Change, ChangeKind};
use super::state::{Member, State};
use super::tally::Tally;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, LAST_TICK, Level, Step, Tile, on_map};
use crate::query::Query;
use crate::route::Cost;

impl Level {
    /// Plays a route by the rules, with code that shares nothing with the solver, and judges it.
    ///
    /// `steps` gives each step with how often it is made in a row, as [`Route::steps`](crate::Route::steps) does.
    /// The query gives the starting tick, the walker, the goal and the starts, of which `start` must be one if there
    /// are any. With a team, `start` is the own cell of walker 0. A route is judged by where it ends, even if it passed the goal on the way.
    ///
    /// ```
    /// use waygrid::{Direction, Level, Query};
    ///
    /// let level = Level::from_map("S.#G").build()?;
    /// let replay = level.replay(&Query::default(), level.starts()[0], [(Direction::East.step(), 3)])?;
    /// assert_eq!(replay.verdict().to_string(), "(2, 0) is a wall");
    /// assert_eq!(replay.actions().len(), 1);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// A bad route is a [`Verdict`], not an error. The errors are a malformed query, a start off the map,
    /// a cost past 2^53, a tick past 2^60, a value past 2^31, and more actions than fit the memory limit.
    pub fn replay(&self, query: &Query, start: Cell, steps: impl IntoIterator<Item = (Step, u64)>) -> Result<Replay> {
        let task = query.bare_open_task(self)?;
        on_map(self.grid(), start, "the route's start")?;
        let (mut rules, own) = (Rules::new(self, task)?, [start]);
        rules.surcharges = query.overlay.surcharges(self, if task.starts.is_empty() { &own } else { task.starts })?;
        query.overlay.each_unit().try_for_each(|unit| unit.check(self.grid()))?;
        rules.overlay = query.overlay.clone();
        play(&mut rules, start, &mut steps.into_iter())
    }
}

/// Plays one route. The rules can then be used for another.
pub(super) fn play(rules: &mut Rules, start: Cell, steps: &mut dyn Iterator<Item = (Step, u64)>) -> Result<Replay> {
    let (level, mut player) = (rules.level, Player::new(rules, start));
    let verdict = match player.begin()? {
        Some(reason) => Verdict::BadStart { reason },
        None => player.play(steps)?,
    };
    player.rules.surcharges.iter().try_for_each(|it| it.check(level.grid()))?;
    Ok(Replay { verdict, cost: player.tally.cost(level)?, ..player.replay })
}

/// The fields of a `Manner`, in a form that can be hashed.
type MannerKey<'a> = (Step, [u64; 7], Option<&'a str>, Option<Step>, Option<&'a str>);

struct Player<'a, 'r> {
    rules: &'r mut Rules<'a>,
    state: State<'a>,
    replay: Replay,
    manners: FxHashMap<MannerKey<'a>, u32>,
    tally: Tally,
    moves: u64,
    /// The most memory for what is written down.
    most_bytes: u64,
}

impl<'a, 'r> Player<'a, 'r> {
    fn new(rules: &'r mut Rules<'a>, start: Cell) -> Self {
        let level = rules.level;
        // Well under the limit, as a list has spare room. The cap keeps counts of hops and changes within 32 bits.
        let most_bytes = (level.limits().memory / 8 * 5).min(1 << 36);
        rules.room = (most_bytes / size_of::<Change>() as u64) as usize;
        let replay = Replay {
            moments: Vec::new(),
            manners: Vec::new(),
            strides: Vec::new(),
            hops: Vec::new(),
            changes: Vec::new(),
            vars: BTreeMap::new(),
            keys: BTreeMap::new(),
            abilities: BTreeMap::new(),
            cost: Cost::default(),
            verdict: Verdict::Valid,
            capture: None,
            has_team: level.team().is_some(),
        };
        let state = rules.before_start(start);
        rules.begin_action(&state);
        Self { rules, state, replay, manners: FxHashMap::default(), tally: Tally::default(), moves: 0, most_bytes }
    }

    /// Enters the start, or says what is wrong with it.
    fn begin(&mut self) -> Result<Option<String>> {
        let (level, task, start) = (self.rules.level, self.rules.task, self.state.cell);
        let wrong = |rest: String| Some(format!("the route starts at {}, {rest}", place(level, start)));
        for ((name, _), &value) in self.rules.variables.iter().zip(&self.state.vars) {
            note(&mut self.replay.vars, name, 0, value);
        }
        let mut price = 0.0;
        let reason = match task.starts {
            _ if level.grid().tile(start).is_wall() => wrong("which is a wall".into()),
            _ if self.rules.check_walls(&self.state, start).is_err() => wrong("where the walker has no room".into()),
            _ if self.state.crates.contains_key(&start) => wrong("where a crate stands".into()),
            [only] if *only != start => wrong(format!("but the start is {}", place(level, *only))),
            [_, _, ..] if !task.starts.contains(&start) => wrong("which is not one of the starts".into()),
            _ => match self.rules.start(&mut self.state) {
                Ok(paid) => {
                    price = paid;
                    None
                }
                Err(foul) => Some(format!("the start is fatal: {}", self.reason(foul)?)),
            },
        };
        task.walker.keys.iter().for_each(|key| self.note_key(key));
        task.walker.charges.keys().chain(task.walker.cooldowns.keys()).for_each(|name| self.note_ability(name));
        self.note_tile(level.grid().tile(start));
        for piece in level.team().into_iter().flat_map(|team| &team.walkers) {
            self.note_tile(level.grid().tile(piece.at[0]));
        }
        self.tally.add(price, 1);
        self.note_moment(Step::WAIT, Prices { tile: Cost(price), ..Prices::default() }, None);
        Ok(reason)
    }

    fn play(&mut self, steps: &mut dyn Iterator<Item = (Step, u64)>) -> Result<Verdict> {
        for (step, times) in steps.filter(|&(_, times)| times > 0) {
            let foul = if step == Step::WAIT { self.wait(times) } else { self.walk(step, times) }?;
            if let Some(foul) = foul {
                let index = self.replay.last() - usize::from(step == Step::WAIT && self.was_waiting());
                let (moves, cell) = (self.moves, self.standing(step));
                if let Foul::Caught { chaser, walker, cell, at, .. } = foul {
                    let changes = [&self.rules.changes[..], &self.rules.undone].concat();
                    self.replay.capture = Some(Capture { chaser, walker, cell, at, changes });
                }
                return Ok(Verdict::Illegal {
                    index,
                    moves,
                    step: step.taken_at(cell),
                    cell,
                    reason: self.reason(foul)?,
                });
            }
        }
        if self.rules.task.require_goal().is_err() {
            return Ok(Verdict::NoGoal);
        }
        Ok(match self.rules.shortfall(&self.state) {
            Ok(None) => Verdict::Valid,
            Ok(Some(shortfall)) => Verdict::Unfinished { reason: shortfall.words(self.rules, &self.state) },
            Err(foul) => Verdict::Unfinished { reason: self.reason(foul)? },
        })
    }

    /// Where the legal actions have left the walker that a step names, or else walker 0.
    fn standing(&self, step: Step) -> Cell {
        let Some(walker) = step.walker().filter(|&walker| walker < self.state.team.len()) else {
            return self.replay.end();
        };
        let latest = self.replay.strides.iter().rfind(|stride| stride.walker == walker);
        latest.map(|stride| stride.to).or(self.rules.piece(walker).map(|piece| piece.at[0])).unwrap_or_default()
    }

    /// A foul in words, or the error if it is a limit.
    fn reason(&self, foul: Foul) -> Result<String> {
        match foul.overflow() {
            Some(error) => Err(error),
            None if foul == Foul::TooLong => Err(self.too_long()),
            None => Ok(foul.words(self.rules, &self.state)),
        }
    }

    fn wait(&mut self, ticks: u64) -> Result<Option<Foul<'a>>> {
        let began = self.state.tick;
        let foul = self.rules.wait(&mut self.state, ticks).err();
        let waited = self.state.tick - began;
        if waited > 0 && foul != Some(Foul::TooLong) {
            let price = self.rules.level.moves().wait.unwrap_or(0.0);
            self.tally.add(price, waited);
            self.check_limits()?;
            self.moves += waited;
            if self.was_waiting() {
                self.replay.moments.pop();
            }
            self.note_moment(Step::WAIT, Prices { wait: Cost(price), ..Prices::default() }, None);
        }
        Ok(foul)
    }

    fn walk(&mut self, step: Step, times: u64) -> Result<Option<Foul<'a>>> {
        // Made this often, one step has taken the walker round in circles, and will go on until there is no room.
        let area = self.rules.level.grid().area() as u64;
        let circling = if times > self.most_bytes / size_of::<Moment>() as u64 { area + (1 << 16) } else { times };
        for made in 0..times {
            let step = step.taken_at(self.state.member(step.walker().unwrap_or(0)).cell);
            let Stepped { tile, prices } = match self.rules.step(&mut self.state, step) {
                Err(foul) => return Ok(Some(foul)),
                Ok(_) if made == circling => return Err(self.too_long()),
                Ok(stepped) => stepped,
            };
            let parts = Prices { hops: Cost::default(), ..prices }.parts();
            parts.iter().chain(&self.rules.hop_prices).for_each(|&price| self.tally.add(price, 1));
            self.check_limits()?;
            self.note_tiles_entered(tile);
            self.moves += 1;
            self.note_moment(step, prices, tile.needs());
        }
        Ok(None)
    }

    fn was_waiting(&self) -> bool {
        self.replay.actions().next_back().is_some_and(|action| action.step() == Step::WAIT)
    }

    fn check_limits(&self) -> Result<()> {
        if self.state.tick > LAST_TICK {
            return Err(Error::limit(Limit::Range, "the route goes on past the limit of 2^60 ticks"));
        }
        let Replay { moments, manners, strides, hops, changes, .. } = &self.replay;
        let bytes = size_of_val(&moments[..])
            + manners.len() * (size_of::<Manner>() + size_of::<MannerKey>())
            + strides.len() * size_of::<TeamStride>()
            + (hops.len() + self.rules.hops.len()) * size_of::<Hop>()
            + (changes.len() + self.rules.changes.len()) * size_of::<Change>();
        if bytes as u64 > self.most_bytes {
            return Err(self.too_long());
        }
        self.tally.cost(self.rules.level).map(drop)
    }

    fn too_long(&self) -> Error {
        let bytes = self.rules.level.limits().memory;
        let mut message = format!("the route is too long to replay within the memory limit of {bytes} bytes");
        if let Some(Change { kind: ChangeKind::Variable { name, .. }, .. }) = self.rules.changes.last() {
            message += &format!(": `{name}` keeps changing");
        }
        Error::limit(Limit::Memory, message)
    }

    fn note_moment(&mut self, step: Step, prices: Prices, ability: Option<&'a str>) {
        let (cell, tick) = (self.state.cell, self.state.tick);
        let Member { run, heading, color, .. } = self.state.member(step.walker().unwrap_or(0));
        let manners = &mut self.replay.manners;
        let key = (step, prices.parts().map(|price| price.to_bits().swap_bytes()), ability, heading, color);
        let manner = *self.manners.entry(key).or_insert_with(|| {
            let (ability, color) = (ability.map(str::to_owned), color.map(str::to_owned));
            manners.push(Manner { step, prices, ability, heading, color });
            manners.len() as u32 - 1
        });
        for change in &self.rules.changes {
            if let ChangeKind::Variable { name, to, .. } = &change.kind {
                note(&mut self.replay.vars, name, self.replay.moments.len(), *to);
            }
        }
        self.replay.strides.append(&mut self.rules.strides);
        self.replay.hops.append(&mut self.rules.hops);
        self.replay.changes.append(&mut self.rules.changes);
        let (hops, changes) = (self.replay.hops.len() as u32, self.replay.changes.len() as u32);
        let strides = self.replay.strides.len() as u32;
        self.replay.moments.push(Moment { cell, tick, run, manner, strides, hops, changes });
    }

    /// Notes every tile that the latest step can have entered: where it went, and if tiles change, what they become.
    fn note_tiles_entered(&mut self, first: &Tile) {
        let level = self.rules.level;
        self.note_tile(first);
        for index in 0..self.rules.hops.len() {
            self.note_tile(level.grid().tile(self.rules.hops[index].to));
        }
        for index in 0..self.rules.strides.len() {
            let TeamStride { to, hops, .. } = self.rules.strides[index].clone();
            self.note_tile(level.grid().tile(self.rules.hops[hops].first().map_or(to, |hop| hop.from)));
        }
        level.parts().legend.values().for_each(|tile| self.note_tile(tile));
    }

    /// Notes, for the coming moment, the keys and abilities that entering this tile may have changed.
    fn note_tile(&mut self, tile: &Tile) {
        [tile.key(), tile.drop()].into_iter().flatten().for_each(|key| self.note_key(key));
        [tile.needs(), tile.refills()].into_iter().flatten().for_each(|name| self.note_ability(name));
    }

    fn note_key(&mut self, key: &str) {
        note(&mut self.replay.keys, key, self.replay.moments.len(), self.state.keys.contains(key));
    }

    fn note_ability(&mut self, name: &str) {
        let charges = self.rules.ability(name).charges.zip(self.state.spent.get(name)).map(|(all, spent)| all - spent);
        let ready = self.state.ready.get(name).copied().unwrap_or(0);
        note(&mut self.replay.abilities, name, self.replay.moments.len(), Readiness { charges, ready });
    }
}

fn note<T: PartialEq>(histories: &mut BTreeMap<String, History<T>>, name: &str, moment: usize, value: T) {
    match histories.get_mut(name) {
        Some(History(changes)) if changes.last().is_some_and(|(_, last)| *last == value) => {}
        Some(History(changes)) => {
            changes.pop_if(|(earlier, _)| *earlier == moment);
            changes.push((moment, value));
        }
        None => drop(histories.insert(name.to_owned(), History(vec![(moment, value)]))),
    }
}
