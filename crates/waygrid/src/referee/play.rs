//! Plays a list of steps by the rules, and writes down what happens.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::foul::{Foul, name};
use super::replay::{History, Manner, Moment, Readiness, Replay};
use super::report::{Hop, Prices, Verdict};
use super::rules::{Rules, State};
use super::tally::Tally;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, LAST_TICK, Level, Step, on_map};
use crate::query::{Query, Task};
use crate::route::Cost;

impl Level {
    /// Plays a route by the rules, with code that shares nothing with the solver, and judges it.
    ///
    /// `steps` gives each step with how often it is made in a row, as [`Route::steps`](crate::Route::steps) does.
    /// The query gives the starting tick, the walker, the goal and the starts, of which `start` must be one if there
    /// are any. A route is judged by where it ends, even if it passed the goal on the way.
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
    /// a cost past 2^53, a tick past 2^60, and more actions than fit the memory limit.
    pub fn replay(&self, query: &Query, start: Cell, steps: impl IntoIterator<Item = (Step, u64)>) -> Result<Replay> {
        let task = query.open_task(self)?;
        on_map(self.grid(), start, "the route's start")?;
        let mut player = Player::new(self, &task, start)?;
        let verdict = match player.begin(&task) {
            Some(reason) => Verdict::BadStart { reason },
            None => player.play(&task, &mut steps.into_iter())?,
        };
        Ok(Replay { verdict, cost: player.tally.cost()?, ..player.replay })
    }
}

/// The fields of a `Manner`, in a form that can be hashed.
type MannerKey<'a> = (Step, [u64; 6], Option<&'a str>, Option<Step>, Option<&'a str>);

struct Player<'a> {
    rules: Rules<'a>,
    state: State<'a>,
    replay: Replay,
    manners: FxHashMap<MannerKey<'a>, u32>,
    tally: Tally,
    moves: u64,
    /// The most actions and hops to write down.
    room: usize,
}

impl<'a> Player<'a> {
    fn new(level: &'a Level, task: &Task<'a>, start: Cell) -> Result<Self> {
        let mut rules = Rules::new(level)?;
        // Half the limit, as a list takes twice its length when it grows.
        let room = level.limits().memory / 2 / size_of::<Moment>().max(size_of::<Hop>()) as u64;
        let room = room.min(u32::MAX.into()) as usize;
        rules.most_hops = room;
        let replay = Replay {
            moments: Vec::new(),
            manners: Vec::new(),
            hops: Vec::new(),
            keys: BTreeMap::new(),
            abilities: BTreeMap::new(),
            cost: Cost::default(),
            verdict: Verdict::Valid,
        };
        let state = rules.before_start(task, start);
        Ok(Self { rules, state, replay, manners: FxHashMap::default(), tally: Tally::default(), moves: 0, room })
    }

    /// Enters the start, or says what is wrong with it.
    fn begin(&mut self, task: &Task<'a>) -> Option<String> {
        let (level, start) = (self.rules.level, self.state.cell);
        let wrong = |rest: String| Some(format!("the route starts at {}, {rest}", name(level, start)));
        let reason = match task.starts {
            _ if self.rules.tile(start).is_wall() => wrong("which is a wall".into()),
            [only] if *only != start => wrong(format!("but the start is {}", name(level, *only))),
            [_, _, ..] if !task.starts.contains(&start) => wrong("which is not one of the starts".into()),
            _ => (self.rules.enter(&mut self.state, start).err())
                .map(|foul| format!("the start is fatal: {}", foul.words(level))),
        };
        task.walker.keys.iter().for_each(|key| self.note_key(key));
        task.walker.charges.keys().chain(task.walker.cooldowns.keys()).for_each(|name| self.note_ability(name));
        self.note_tile(start);
        self.note_moment(Step::WAIT, Prices::default(), None);
        reason
    }

    fn play(&mut self, task: &Task<'a>, steps: &mut dyn Iterator<Item = (Step, u64)>) -> Result<Verdict> {
        let level = self.rules.level;
        for (step, times) in steps.filter(|&(_, times)| times > 0) {
            let foul = if step == Step::WAIT { self.wait(times) } else { self.walk(step, times) }?;
            if let Some(foul) = foul {
                let index = self.replay.last() - usize::from(step == Step::WAIT && self.was_waiting());
                let (moves, cell) = (self.moves, self.replay.end());
                return Ok(Verdict::Illegal { index, moves, step, cell, reason: foul.words(level) });
            }
        }
        if task.require_goal().is_err() {
            return Ok(Verdict::NoGoal);
        }
        let shortfall = self.rules.shortfall(&self.state, task);
        Ok(shortfall.map_or(Verdict::Valid, |shortfall| Verdict::Unfinished { reason: shortfall.words(level) }))
    }

    fn wait(&mut self, ticks: u64) -> Result<Option<Foul<'a>>> {
        let began = self.state.tick;
        let foul = self.rules.wait(&mut self.state, ticks).err();
        let waited = self.state.tick - began;
        if waited > 0 {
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
        let circling = if times > self.room as u64 { self.rules.level.grid().area() as u64 + (1 << 16) } else { times };
        for made in 0..times {
            let (entered, prices) = match self.rules.step(&mut self.state, step) {
                Err(Foul::TooManyHops) => return Err(self.too_long()),
                Err(foul) => return Ok(Some(foul)),
                Ok(_) if made == circling => return Err(self.too_long()),
                Ok(stepped) => stepped,
            };
            Prices { hops: Cost::default(), ..prices }.parts().into_iter().for_each(|price| self.tally.add(price, 1));
            self.note_tile(entered);
            for index in 0..self.rules.hops.len() {
                let landing = self.rules.hops[index].to;
                self.tally.add(self.rules.tile(landing).cost(), self.rules.level.moves().timed_hops.into());
                self.note_tile(landing);
            }
            self.check_limits()?;
            self.replay.hops.append(&mut self.rules.hops);
            self.moves += 1;
            self.note_moment(step, prices, self.rules.tile(entered).needs());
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
        let manners = self.replay.manners.len() * (size_of::<Manner>() + size_of::<MannerKey>()) / size_of::<Moment>();
        if self.replay.moments.len() + self.replay.hops.len() + self.rules.hops.len() + manners > self.room {
            return Err(self.too_long());
        }
        self.tally.cost().map(drop)
    }

    fn too_long(&self) -> Error {
        let bytes = self.rules.level.limits().memory;
        Error::limit(Limit::Memory, format!("the route is too long to replay within the memory limit of {bytes} bytes"))
    }

    fn note_moment(&mut self, step: Step, prices: Prices, ability: Option<&'a str>) {
        let State { cell, tick, run, heading, color, .. } = self.state;
        let manners = &mut self.replay.manners;
        let key = (step, prices.parts().map(|price| price.to_bits().swap_bytes()), ability, heading, color);
        let manner = *self.manners.entry(key).or_insert_with(|| {
            let (ability, color) = (ability.map(str::to_owned), color.map(str::to_owned));
            manners.push(Manner { step, prices, ability, heading, color });
            manners.len() as u32 - 1
        });
        self.replay.moments.push(Moment { cell, tick, run, manner, hops: self.replay.hops.len() });
    }

    /// Notes, for the coming moment, all that entering this cell may have changed.
    fn note_tile(&mut self, cell: Cell) {
        let tile = self.rules.tile(cell);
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
        Some(History(changes)) => changes.push((moment, value)),
        None => drop(histories.insert(name.to_owned(), History(vec![(moment, value)]))),
    }
}
