//! A replayed route: what is kept of each action, and the public view of it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use super::report::{Capture, Hop, Prices, Stride, Verdict};
use super::snapshot::{Change, Snapshot};
use crate::level::{Cell, Level, Step, Walker};
use crate::route::Cost;

/// A route played through by the rules, up to its first illegal action. Made by [`Level::replay`](crate::Level::replay).
///
/// ```
/// use waygrid::{Direction, Level, Query, Tile};
///
/// let level = Level::from_map("Sk=.G").legend('k', Tile::floor().with_key("brass"));
/// let level = level.legend('=', Tile::floor().with_ice(true)).build()?;
/// let replay = level.replay(&Query::default(), level.starts()[0], [(Direction::East.step(), 3)])?;
/// assert!(replay.is_valid());
///
/// let slide = replay.action(1).unwrap();
/// assert_eq!((slide.entered().x, slide.hops().len(), slide.to().x), (2, 1, 3));
/// assert!(slide.walker().keys.contains("brass"));
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    /// The start, then the end of each action.
    pub(super) moments: Vec<Moment>,
    pub(super) manners: Vec<Manner>,
    /// Empty for a walker alone, whose moments say as much.
    pub(super) strides: Vec<TeamStride>,
    pub(super) hops: Vec<Hop>,
    pub(super) changes: Vec<Change>,
    pub(super) vars: BTreeMap<String, History<i64>>,
    /// Whether each key is held.
    pub(super) keys: BTreeMap<String, History<bool>>,
    pub(super) abilities: BTreeMap<String, History<Readiness>>,
    pub(super) cost: Cost,
    pub(super) verdict: Verdict,
    pub(super) capture: Option<Capture>,
    pub(super) has_team: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    /// Of walker 0.
    pub cell: Cell,
    pub tick: u64,
    pub run: u32,
    /// An index into `manners`.
    pub manner: u32,
    /// How many of `strides`, of `hops` and of `changes` have been made.
    pub strides: u32,
    pub hops: u32,
    pub changes: u32,
}

/// What is kept of a [`Stride`].
#[derive(Clone, Debug)]
pub(super) struct TeamStride {
    pub walker: usize,
    pub step: Step,
    pub from: Cell,
    pub to: Cell,
    /// Which of the action's hops are its own.
    pub hops: Range<usize>,
}

/// What many actions have in common, kept once.
#[derive(Clone, Debug)]
pub(super) struct Manner {
    pub step: Step,
    /// Of a wait, for one tick.
    pub prices: Prices,
    pub ability: Option<String>,
    pub heading: Option<Step>,
    pub color: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Readiness {
    /// The charges left, unless they are full.
    pub charges: Option<u64>,
    /// The first tick at which a step that uses it may begin.
    pub ready: u64,
}

/// A value, as the moments at which it changed.
#[derive(Clone, Debug)]
pub(super) struct History<T>(pub Vec<(usize, T)>);

impl<T: Copy> History<T> {
    fn at(&self, moment: usize) -> Option<T> {
        self.0[..self.0.partition_point(|&(changed, _)| changed <= moment)].last().map(|&(_, value)| value)
    }
}

impl Replay {
    /// Whether the route is valid, and if not, why.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Whether every action is legal and the goal holds at the end.
    pub fn is_valid(&self) -> bool {
        self.verdict == Verdict::Valid
    }

    /// Who caught whom, if the illegal action was fatal through a chaser.
    pub fn capture(&self) -> Option<&Capture> {
        self.capture.as_ref()
    }

    /// The price of the legal actions, and of the [start](Self::start_cost).
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// How many ticks the legal actions take.
    pub fn ticks(&self) -> u64 {
        self.moments[self.last()].tick - self.start_tick()
    }

    /// The cell that it starts on.
    pub fn start(&self) -> Cell {
        self.moments[0].cell
    }

    /// What the start cell costs: 0 without [`Moves::pay_start`](crate::Moves::pay_start).
    pub fn start_cost(&self) -> Cost {
        self.manners[self.moments[0].manner as usize].prices.tile
    }

    /// The tick at which it starts.
    pub fn start_tick(&self) -> u64 {
        self.moments[0].tick
    }

    /// The walker once it has entered the start.
    pub fn start_walker(&self) -> Walker {
        self.walker_at(0)
    }

    /// What entering the start changed.
    pub fn start_changes(&self) -> &[Change] {
        &self.changes[..self.moments[0].changes as usize]
    }

    /// The board and the variables after this many actions, or after all if there are fewer. To follow a whole route,
    /// take the snapshot after 0 and [apply](Snapshot::apply) each action's [changes](ReplayedAction::changes),
    /// and [place](Snapshot::place_walker) a walker that is in no team.
    pub fn snapshot<'a>(&self, level: &'a Level, actions: usize) -> Snapshot<'a> {
        let mut snapshot = Snapshot::new(level, &self.start_walker());
        let moment = &self.moments[actions.min(self.last())];
        self.changes[..moment.changes as usize].iter().for_each(|change| snapshot.apply(change));
        snapshot.place_walker(moment.cell);
        snapshot
    }

    /// Where the last legal action ends. With a team, where walker 0 is then.
    pub fn end(&self) -> Cell {
        self.moments[self.last()].cell
    }

    /// The walker after the last legal action.
    pub fn end_walker(&self) -> Walker {
        self.walker_at(self.last())
    }

    /// The legal actions in order. Waits in a row are one action.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = ReplayedAction<'_>> + DoubleEndedIterator + Clone {
        (0..self.last()).map(|index| ReplayedAction { replay: self, index })
    }

    /// One of the [actions](Self::actions), counted from 0.
    pub fn action(&self, index: usize) -> Option<ReplayedAction<'_>> {
        (index < self.last()).then_some(ReplayedAction { replay: self, index })
    }

    pub(super) fn last(&self) -> usize {
        self.moments.len() - 1
    }

    fn walker_at(&self, moment: usize) -> Walker {
        let Moment { tick, run, manner, .. } = self.moments[moment];
        let Manner { heading, color, .. } = &self.manners[manner as usize];
        let held = self.keys.iter().filter(|(_, held)| held.at(moment) == Some(true));
        let keys = held.map(|(key, _)| key.clone()).collect();
        let mut walker = Walker { keys, color: color.clone(), heading: *heading, run, ..Walker::default() };
        walker.vars.extend(self.vars.iter().filter_map(|(name, values)| Some((name.clone(), values.at(moment)?))));
        for (name, history) in &self.abilities {
            let Some(Readiness { charges, ready }) = history.at(moment) else { continue };
            walker.charges.extend(charges.map(|left| (name.clone(), left)));
            walker.cooldowns.extend((ready > tick).then(|| (name.clone(), ready - tick)));
        }
        walker
    }
}

/// One legal action of a [`Replay`]: a step or link with all the hops that it set off, or one spell of waiting.
///
/// With a [team](crate::Team), [`from`](Self::from), [`entered`](Self::entered), [`hops`](Self::hops), [`to`](Self::to)
/// and [`walker`](Self::walker) are about the walker that the step names, or else walker 0.
/// [`strides`](Self::strides) has every walker that stepped.
#[derive(Clone, Copy)]
pub struct ReplayedAction<'a> {
    replay: &'a Replay,
    index: usize,
}

impl<'a> ReplayedAction<'a> {
    /// What the walker chose to do.
    pub fn step(&self) -> Step {
        self.manner().step
    }

    /// How many ticks a wait lasts; 1 for a step.
    pub fn repeat(&self) -> u64 {
        if self.step() == Step::WAIT { self.tick() - self.start_tick() } else { 1 }
    }

    /// One for each walker that stepped, in the order in which they did. A wait has none.
    pub fn strides(&self) -> impl ExactSizeIterator<Item = Stride<'a>> + DoubleEndedIterator + Clone + use<'a> {
        let (action, has_team, before, after) = (*self, self.replay.has_team, self.before(), self.after());
        let count = if has_team { after.strides - before.strides } else { (self.step() != Step::WAIT).into() };
        (0..count).map(move |index| {
            let hops = &action.replay.hops[before.hops as usize..after.hops as usize];
            let (walker, step, from, to, hops) = if has_team {
                let it = &action.replay.strides[(before.strides + index) as usize];
                (it.walker, it.step, it.from, it.to, &hops[it.hops.clone()])
            } else {
                (0, action.step().unnamed(), before.cell, after.cell, hops)
            };
            Stride { walker, step, from, entered: hops.first().map_or(to, |hop| hop.from), hops, to }
        })
    }

    /// The stride of the walker that the step names, or else of walker 0.
    fn main_stride(&self) -> Option<Stride<'a>> {
        let walker = self.step().walker().unwrap_or(0);
        self.strides().find(|stride| stride.walker == walker)
    }

    /// Where the walker stood.
    pub fn from(&self) -> Cell {
        self.main_stride().map_or(self.before().cell, |stride| stride.from)
    }

    /// The cell stepped into, a tick after [`start_tick`](Self::start_tick) and before any hop. Of a wait, its cell.
    pub fn entered(&self) -> Cell {
        self.main_stride().map_or(self.after().cell, |stride| stride.entered)
    }

    /// The throws and portal jumps that followed the step.
    pub fn hops(&self) -> &'a [Hop] {
        self.main_stride().map_or(&[], |stride| stride.hops)
    }

    /// The far end, if the step took a link or stairs.
    pub fn link(&self) -> Option<Cell> {
        self.step().link_end(self.from())
    }

    /// What it did to variables, tiles, crates, a team's walkers and chasers, in order. Where chasers go round in circles
    /// for more than a thousand rounds or ticks, whole laps are left out.
    pub fn changes(&self) -> &'a [Change] {
        &self.replay.changes[self.before().changes as usize..self.after().changes as usize]
    }

    /// Where the walker comes to rest.
    pub fn to(&self) -> Cell {
        self.main_stride().map_or(self.after().cell, |stride| stride.to)
    }

    /// The tick at which it begins.
    pub fn start_tick(&self) -> u64 {
        self.before().tick
    }

    /// The tick at which it is over.
    pub fn tick(&self) -> u64 {
        self.after().tick
    }

    /// Its price; of a wait, for all its ticks.
    pub fn cost(&self) -> Cost {
        self.prices().total()
    }

    /// What the price is made of.
    pub fn prices(&self) -> Prices {
        let prices = self.manner().prices;
        Prices { wait: Cost(prices.wait.as_f64() * self.repeat() as f64), ..prices }
    }

    /// The ability that the step used.
    pub fn ability(&self) -> Option<&'a str> {
        self.manner().ability.as_deref()
    }

    /// The walker afterwards. With [`to`](Self::to) and [`tick`](Self::tick), it makes a [`Query`](crate::Query)
    /// that plans on from here. That query has the board as first drawn, runs the script of its start again, and
    /// takes a walker that a link left with no heading to have the level's `facing`.
    pub fn walker(&self) -> Walker {
        self.replay.walker_at(self.index + 1)
    }

    fn before(&self) -> &'a Moment {
        &self.replay.moments[self.index]
    }

    fn after(&self) -> &'a Moment {
        &self.replay.moments[self.index + 1]
    }

    fn manner(&self) -> &'a Manner {
        &self.replay.manners[self.after().manner as usize]
    }
}

impl fmt::Debug for ReplayedAction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ReplayedAction");
        fields.field("step", &self.step()).field("to", &self.to()).field("tick", &self.tick());
        fields.field("cost", &self.cost()).field("hops", &self.hops()).finish_non_exhaustive()
    }
}
