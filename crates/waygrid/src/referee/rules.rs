//! One action, sentence by sentence as the rules have it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::foul::{Foul, Shortfall};
use super::heat::Heat;
use super::report::{Hop, HopKind, Prices};
use crate::error::Result;
use crate::level::{Ability, Cell, Direction, Level, Portal, Step, Steps, Tile};
use crate::query::Task;
use crate::route::Cost;

/// All that there is to know about the walker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<'a> {
    pub cell: Cell,
    pub tick: u64,
    pub keys: BTreeSet<&'a str>,
    pub color: Option<&'a str>,
    pub heading: Option<Step>,
    pub run: u32,
    /// Charges used since the last refill, of the abilities that count them.
    pub spent: BTreeMap<&'a str, u64>,
    /// The first tick at which a step that uses the ability may begin.
    pub ready: BTreeMap<&'a str, u64>,
}

/// Judges actions on one level. An action that is refused leaves the state half changed.
pub(super) struct Rules<'a> {
    pub level: &'a Level,
    pub steps: Vec<Step>,
    /// The hops of the latest step.
    pub hops: Vec<Hop>,
    /// How many hops of one step are followed.
    pub most_hops: usize,
    pub heat: Heat<'a>,
    far_ends: FxHashMap<Cell, Cell>,
}

type Judged<'a, T = ()> = Result<T, Foul<'a>>;

impl<'a> Rules<'a> {
    pub fn new(level: &'a Level) -> Result<Self> {
        let compass = Direction::ALL.iter().map(|direction| direction.step());
        let steps = match &level.moves().steps {
            Steps::Four => compass.filter(|step| step.dx == 0 || step.dy == 0).collect(),
            Steps::Eight => compass.collect(),
            Steps::Knight => {
                [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)].map(Step::from).into()
            }
            Steps::Listed(steps) => BTreeSet::from_iter(steps).into_iter().copied().collect(),
        };
        let (heat, far_ends) = (Heat::new(level)?, far_ends(level));
        Ok(Self { level, steps, hops: Vec::new(), most_hops: usize::MAX, heat, far_ends })
    }

    /// The walker as the task gives it, on a start that it has not entered yet.
    pub fn before_start(&self, task: &Task<'a>, cell: Cell) -> State<'a> {
        let walker = task.walker;
        let heading = walker.heading.or(self.level.moves().facing.map(Direction::step));
        let used = |(name, left): (&'a String, &u64)| (name.as_str(), self.ability(name).charges.unwrap_or(0) - left);
        State {
            cell,
            tick: task.tick,
            keys: walker.keys.iter().map(String::as_str).collect(),
            color: walker.color.as_deref(),
            heading,
            run: if heading.is_some() { walker.run } else { 0 },
            spent: walker.charges.iter().map(used).filter(|&(_, used)| used > 0).collect(),
            ready: walker.cooldowns.iter().map(|(name, left)| (name.as_str(), task.tick + left)).collect(),
        }
    }

    pub fn enter(&mut self, state: &mut State<'a>, cell: Cell) -> Judged<'a> {
        let tile = self.tile(cell);
        if tile.is_deadly() {
            return Err(Foul::Deadly(cell));
        }
        if let Some((tick, danger)) = self.heat.next(cell, state.tick).filter(|&(tick, _)| tick == state.tick) {
            return Err(Foul::Hot { at: cell, tick, danger });
        }
        state.cell = cell;
        state.color = tile.color().or(state.color);
        state.keys.extend(tile.key());
        if let Some(key) = tile.drop() {
            state.keys.remove(key);
        }
        if let Some(ability) = tile.refills() {
            state.spent.remove(ability);
        }
        Ok(())
    }

    /// Waits for as many of `ticks` as are allowed, which may be none, and says what stopped it.
    pub fn wait(&mut self, state: &mut State<'a>, ticks: u64) -> Judged<'a> {
        self.level.moves().wait.ok_or(Foul::NoWaiting)?;
        let end = state.tick.saturating_add(ticks);
        if let Some((tick, danger)) = self.heat.next(state.cell, state.tick + 1).filter(|&(tick, _)| tick <= end) {
            state.tick = tick - 1;
            return Err(Foul::Hot { at: state.cell, tick, danger });
        }
        state.tick = end;
        Ok(())
    }

    /// Makes a step and its hops. Gives the cell stepped into and the price.
    pub fn step(&mut self, state: &mut State<'a>, step: Step) -> Judged<'a, (Cell, Prices)> {
        let moves = self.level.moves();
        if !self.steps.contains(&step) {
            return Err(Foul::NotAStep(step));
        }
        let to = self.advance(state, state.cell, step)?;
        let tile = self.tile(to);
        self.check_heading(state, step)?;
        let diagonal = moves.steps == Steps::Eight && step.dx != 0 && step.dy != 0;
        let changes_color = tile.color().zip(state.color).is_some_and(|(new, old)| new != old);
        let mut prices = Prices {
            tile: Cost(tile.cost() * if diagonal { moves.diagonal.factor() } else { 1.0 }),
            turn: Cost(moves.turn * state.heading.map_or(0.0, |heading| quarter_turns(heading, step))),
            color_change: Cost(if changes_color { moves.color_change } else { 0.0 }),
            ..Prices::default()
        };
        if let Some(name) = tile.needs() {
            prices.ability = Cost(self.use_ability(state, name, to)?);
        }
        state.run = if state.heading == Some(step) { state.run.saturating_add(1) } else { 1 };
        state.heading = Some(step);
        self.travel(state, to)?;
        self.hop_until_rest(state)?;
        if moves.timed_hops {
            prices.hops = Cost(self.hops.iter().fold(0.0, |sum, hop| sum + self.tile(hop.to).cost()));
        }
        Ok((to, prices))
    }

    /// The first part of the goal that does not hold for a walker at rest.
    pub fn shortfall(&mut self, state: &State<'a>, task: &Task<'a>) -> Option<Shortfall<'a>> {
        let (at, within) = (state.cell, task.within);
        let nearest = task.targets.iter().copied().min_by_key(|target| target.manhattan(at));
        if let Some(nearest) = nearest.filter(|nearest| nearest.manhattan(at) > u64::from(within)) {
            return Some(Shortfall::Away { at, nearest, within });
        }
        if let Some(key) = task.keys.iter().find(|key| !state.keys.contains(key.as_str())) {
            return Some(Shortfall::Key(key));
        }
        if let Some(by) = task.by.filter(|&by| state.tick > by) {
            return Some(Shortfall::Late { tick: state.tick, by });
        }
        if task.safe
            && let Some((tick, danger)) = self.heat.next(at, state.tick)
        {
            return Some(Shortfall::Unsafe { at, tick, danger });
        }
        self.unmet_run(state).map(|least| Shortfall::ShortRun { run: state.run, least })
    }

    pub fn tile(&self, cell: Cell) -> &'a Tile {
        self.level.grid().tile(cell)
    }

    pub fn ability(&self, name: &str) -> &'a Ability {
        &self.level.parts().abilities[name]
    }

    fn unmet_run(&self, state: &State) -> Option<u32> {
        self.level.moves().min_run.filter(|&least| state.run != 0 && state.run < least)
    }

    fn check_heading(&self, state: &State, step: Step) -> Judged<'a> {
        let moves = self.level.moves();
        let Some(heading) = state.heading else { return Ok(()) };
        if heading == step {
            let most = moves.max_run.filter(|&most| state.run >= most);
            return most.map_or(Ok(()), |most| Err(Foul::LongRun { heading, most }));
        }
        if !moves.reverse && step == Step::new(-heading.dx, -heading.dy) {
            return Err(Foul::Reverse(heading));
        }
        self.unmet_run(state).map_or(Ok(()), |least| Err(Foul::ShortRun { run: state.run, least }))
    }

    /// Uses an ability on a step that is about to begin, and gives its price.
    fn use_ability(&self, state: &mut State<'a>, name: &'a str, at: Cell) -> Judged<'a, f64> {
        let ability = self.ability(name);
        if let Some(charges) = ability.charges {
            let spent = state.spent.entry(name).or_default();
            if *spent == charges {
                return Err(Foul::Spent { at, ability: name });
            }
            *spent += 1;
        }
        if let Some(&ready) = state.ready.get(name).filter(|&&ready| ready > state.tick) {
            return Err(Foul::Cooling { at, ability: name, ticks: ready - state.tick });
        }
        if ability.cooldown > 0 {
            state.ready.insert(name, state.tick + 1 + ability.cooldown);
        }
        Ok(ability.cost)
    }

    /// The next cell that way, unless going there is barred.
    fn advance(&self, state: &State, from: Cell, step: Step) -> Judged<'a, Cell> {
        let moves = self.level.moves();
        let to = from.x.checked_add_signed(step.dx).zip(from.y.checked_add_signed(step.dy)).map(Cell::from);
        let to = to.filter(|&to| self.level.grid().contains(to)).ok_or(Foul::Edge { from, step })?;
        let (left, tile) = (self.tile(from), self.tile(to));
        if tile.is_wall() {
            return Err(Foul::Wall(to));
        }
        if let Some(key) = tile.door().filter(|key| !state.keys.contains(key)) {
            return Err(Foul::Door { at: to, key });
        }
        match step.direction() {
            Some(way) if !left.exits().contains(way) => return Err(Foul::Exit { from, way }),
            Some(way) if !tile.entries().contains(way) => return Err(Foul::Entry { to, way }),
            _ => {}
        }
        let rise = tile.height() - left.height();
        if let Some(most) = moves.max_climb.filter(|&most| rise > most) {
            return Err(Foul::Climb { to, rise, most });
        }
        if let Some(most) = moves.max_drop.filter(|&most| -rise > most) {
            return Err(Foul::Drop { to, fall: -rise, most });
        }
        if moves.steps == Steps::Eight && step.dx != 0 && step.dy != 0 {
            let beside = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)];
            let walls = beside.map(|cell| u8::from(self.tile(cell).is_wall()));
            if walls[0] + walls[1] > moves.corners {
                return Err(Foul::Corner { to, wall: beside[usize::from(walls[1])], both: walls == [1, 1] });
            }
        }
        Ok(to)
    }

    /// Takes a tick to go to a cell, and enters it.
    fn travel(&mut self, state: &mut State<'a>, to: Cell) -> Judged<'a> {
        if let Some(patrol) = self.heat.trade(state.cell, to, state.tick) {
            return Err(Foul::Trade { from: state.cell, to, patrol });
        }
        state.tick += 1;
        self.enter(state, to)
    }

    fn hop_until_rest(&mut self, state: &mut State<'a>) -> Judged<'a> {
        self.hops.clear();
        // Hops that never end come back to some earlier moment. One is remembered, each twice as late as the last.
        let mut remembered = None;
        while let Some((kind, to)) = self.next_hop(state) {
            let from = state.cell;
            let hop = (kind, from, state.heading);
            if remembered.as_ref().is_some_and(|(earlier, keys)| *earlier == hop && *keys == state.keys) {
                return Err(Foul::Endless(from));
            }
            if self.hops.len() >= 4 && self.hops.len().is_power_of_two() {
                remembered = Some((hop, state.keys.clone()));
            }
            if self.hops.len() >= self.most_hops {
                return Err(Foul::TooManyHops);
            }
            if self.level.moves().timed_hops { self.travel(state, to) } else { self.enter(state, to) }?;
            self.hops.push(Hop { kind, from, to, tick: state.tick });
        }
        Ok(())
    }

    /// Where the cell just entered sends the walker, if anywhere. A throw sets the heading.
    fn next_hop(&self, state: &mut State<'a>) -> Option<(HopKind, Cell)> {
        let tile = self.tile(state.cell);
        if tile.portal().is_some() {
            let came_by_portal = self.hops.last().is_some_and(|hop| hop.kind == HopKind::Portal);
            return (!came_by_portal).then(|| (HopKind::Portal, self.far_ends[&state.cell]));
        }
        let (kind, way) = match tile.conveyor() {
            Some(direction) => (HopKind::Conveyor, direction.step()),
            None if tile.spring().is_some() => (HopKind::Spring, state.heading?),
            None if tile.is_ice() => (HopKind::Ice, state.heading?),
            None => return None,
        };
        let onward = |&from: &Cell| self.advance(state, from, way).ok().filter(|&to| self.tile(to).needs().is_none());
        let flight = std::iter::successors(onward(&state.cell), onward);
        let to = flight.take(tile.spring().unwrap_or(1) as usize).last()?;
        if state.heading != Some(way) {
            (state.heading, state.run) = (Some(way), 0);
        }
        Some((kind, to))
    }
}

fn quarter_turns(heading: Step, step: Step) -> f64 {
    let Some((from, to)) = heading.direction().zip(step.direction()) else { return 0.0 };
    let eighths = (from as u8).abs_diff(to as u8);
    f64::from(eighths.min(8 - eighths)) / 2.0
}

fn far_ends(level: &Level) -> FxHashMap<Cell, Cell> {
    let mut far_ends = FxHashMap::default();
    let mut first_ends = FxHashMap::default();
    for cell in level.grid().cells_where(|tile| tile.portal().is_some()) {
        match level.grid().tile(cell).portal() {
            Some(Portal::To(end)) => far_ends.extend([(cell, *end)]),
            Some(Portal::Named(name)) => {
                let other = *first_ends.entry(name).or_insert(cell);
                far_ends.extend([(cell, other), (other, cell)]);
            }
            None => {}
        }
    }
    far_ends
}
