//! One action, sentence by sentence as the rules have it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::barring::Push;
use super::chase::Flood;
use super::fixtures::Fixtures;
use super::foul::Foul;
use super::heat::{Danger, Heat};
use super::replay::TeamStride;
use super::report::{Hop, Prices};
use super::snapshot::{Change, ChangeKind};
use super::state::State;
use super::units;
use crate::error::Result;
use crate::level::{Ability, Cell, Direction, Level, Piece, Shape, Step, Steps, Tile, Variable};
use crate::overlay::{Overlay, Surcharges};
use crate::query::Task;
use crate::route::Cost;

/// Judges actions on one level. A step that is refused leaves the state half changed.
pub(super) struct Rules<'a> {
    pub level: &'a Level,
    pub task: Task<'a>,
    /// The walker of a crowd that plays the level as if alone, for its body, steps and goal.
    pub own: Option<&'a Piece>,
    pub shape: Shape,
    pub steps: Vec<Step>,
    pub heat: Heat<'a>,
    pub fixtures: Fixtures<'a>,
    /// What the query's overlay adds to cells' costs. Infinity makes a wall.
    pub surcharges: Option<Surcharges>,
    /// Only its units are read, which must have been checked.
    pub overlay: Overlay,
    /// In order of name.
    pub variables: Vec<(Arc<str>, Variable)>,
    /// The hops of the latest action, the prices of those that are timed, and what it changed.
    pub hops: Vec<Hop>,
    pub hop_prices: Vec<f64>,
    pub changes: Vec<Change>,
    /// What each walker of a team did in it.
    pub strides: Vec<TeamStride>,
    /// What the fatal tick of a wait changed, before that was undone.
    pub undone: Vec<Change>,
    /// The walker that the rules are read for, or `None` for a chaser; what it tries to do; and its hops so far.
    pub actor: Option<usize>,
    pub attempt: Step,
    pub hop: usize,
    /// Whether each button is pressed, as expressions read it.
    pub pressed: BTreeMap<&'a str, bool>,
    /// The chasers' ways on the board as it now is, by target.
    pub floods: FxHashMap<Cell, Flood>,
    /// How many hops and changes of one action are followed.
    pub room: usize,
}

pub(super) type Judged<'a, T = ()> = Result<T, Foul<'a>>;

/// A legal step or link.
pub(super) struct Stepped<'a> {
    /// The tile stepped into, as it was before the step.
    pub tile: &'a Tile,
    pub prices: Prices,
}

/// A step or link that nothing bars, worked out on the state before it.
pub(super) struct Plan {
    to: Cell,
    push: Option<Push>,
    /// All but those of colour, ability and hops.
    prices: Prices,
}

impl<'a> Rules<'a> {
    pub fn new(level: &'a Level, task: Task<'a>) -> Result<Self> {
        let shape = level.parts().shape();
        let steps = match &level.moves().steps {
            Steps::Four => shape.sides().iter().map(Direction::step).collect(),
            Steps::Eight => Direction::ALL.iter().map(|direction| direction.step()).collect(),
            Steps::Knight => {
                [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)].map(Step::from).into()
            }
            Steps::Listed(steps) => BTreeSet::from_iter(steps).into_iter().copied().collect(),
        };
        let fixtures = Fixtures::of(level);
        Ok(Self {
            level,
            task,
            own: None,
            shape,
            steps,
            heat: Heat::new(level)?,
            pressed: fixtures.switches.buttons.keys().map(|&name| (name, false)).collect(),
            fixtures,
            surcharges: None,
            overlay: Overlay::default(),
            variables: level.variables().map(|(name, variable)| (name.into(), *variable)).collect(),
            hops: Vec::new(),
            hop_prices: Vec::new(),
            changes: Vec::new(),
            strides: Vec::new(),
            undone: Vec::new(),
            actor: Some(0),
            attempt: Step::WAIT,
            hop: 0,
            floods: FxHashMap::default(),
            room: usize::MAX,
        })
    }

    /// Enters the start, and gives its price.
    pub fn start(&mut self, state: &mut State<'a>) -> Judged<'a, f64> {
        self.begin_action(state);
        if self.level.team().is_some() {
            return self.start_team(state).map(|()| 0.0);
        }
        let price = if self.level.moves().pay_start { self.tile_cost(state, state.cell, Step::WAIT)? } else { 0.0 };
        self.enter(state, Step::WAIT).map(|()| price)
    }

    /// Enters the walker's cell, having come in the direction `travel`.
    pub fn enter(&mut self, state: &mut State<'a>, travel: Step) -> Judged<'a> {
        for cell in self.body(state.cell) {
            let tile = self.tile(state, cell);
            if self.field(state, (tile.is_deadly().into(), tile.deadly_expr()), cell, travel)? != 0 {
                return Err(Foul::Deadly(cell, tile.deadly_expr()));
            }
        }
        self.check_cool(state.cell, state.tick, state.tick)?;
        self.check_chasers(state)?;
        let tile = self.tile(state, state.cell);
        state.color = tile.color().or(state.color);
        state.keys.extend(tile.key());
        if let Some(key) = tile.drop() {
            state.keys.remove(key);
        }
        if let Some(ability) = tile.refills() {
            state.spent.remove(ability);
        }
        self.run(state, tile.script(), travel, Some(state.cell))
    }

    /// Makes an action that is no wait, with the hops and the chasers' moves that follow.
    pub fn step(&mut self, state: &mut State<'a>, step: Step) -> Judged<'a, Stepped<'a>> {
        self.begin_action(state);
        let stepped = match (self.level.team(), step.walker()) {
            (Some(team), _) => self.step_team(state, team, step)?,
            (None, Some(walker @ 1..)) => return Err(Foul::NoSuchWalker(walker)),
            (None, _) => self.stride(state, step.unnamed(), self.plan(state, step.unnamed())?)?,
        };
        self.chase(state)?;
        Ok(stepped)
    }

    /// Has one walker make a step or take a link, with the hops that follow.
    pub fn stride(&mut self, state: &mut State<'a>, step: Step, plan: Plan) -> Judged<'a, Stepped<'a>> {
        let (moves, step, Plan { to, push, mut prices }) = (self.level.moves(), step.bare(), plan);
        let travel = if step.is_link() { Step::WAIT } else { step };
        let tile = self.tile(state, to);
        if tile.color().zip(state.color).is_some_and(|(new, old)| new != old) {
            prices.color_change = Cost(moves.color_change);
        }
        if let Some(name) = tile.needs() {
            prices.ability = Cost(self.use_ability(state, name, to)?);
        }
        let ticks = self.field(state, (tile.ticks().into(), tile.ticks_expr()), to, travel)?.max(1) as u64;

        (state.heading, state.run) = match state.heading {
            _ if step.is_link() => (None, 0),
            Some(heading) if heading == step => (Some(step), state.run.saturating_add(1)),
            _ => (Some(step), 1),
        };
        self.pass_tick(state, to)?;
        if let Some(push) = push {
            self.move_crate(state, to, push);
        }
        self.leave(state, to)?;
        self.run(state, moves.script.as_ref(), travel, None)?;
        self.enter(state, travel)?;
        if ticks > 1 {
            self.check_cool(to, state.tick + 1, state.tick + ticks - 1)?;
            state.tick += ticks - 1;
        }
        self.hop_until_rest(state, travel)?;
        prices.hops = Cost(self.hop_prices.iter().fold(0.0, |sum, price| sum + price));
        Ok(Stepped { tile, prices })
    }

    pub fn ability(&self, name: &str) -> &'a Ability {
        &self.level.parts().abilities[name]
    }

    pub fn begin_action(&mut self, state: &State) {
        (self.actor, self.attempt, self.hop) = (Some(0), Step::WAIT, 0);
        self.read_buttons(state);
        self.floods.clear();
        self.strides.clear();
        self.undone.clear();
        self.hops.clear();
        self.hop_prices.clear();
        self.changes.clear();
    }

    /// `step` names no walker.
    pub fn plan(&self, state: &State, step: Step) -> Judged<'a, Plan> {
        if step.is_link() { self.plan_link(state, step) } else { self.plan_step(state, step.bare(), step.length()) }
    }

    fn plan_step(&self, state: &State, step: Step, length: u32) -> Judged<'a, Plan> {
        let moves = self.level.moves();
        if !self.steps.contains(&step) {
            return Err(Foul::NotAStep(step));
        }
        if self.actor.and_then(|it| self.piece(it)?.steps.as_ref()).is_some_and(|own| !own.contains(&step)) {
            return Err(Foul::NotItsStep(step));
        }
        if length > moves.reach {
            return Err(Foul::TooFar(length));
        }
        let to = if length > 1 { self.long_way(state, step, length) } else { self.advance(state, state.cell, step) }?;
        self.check_heading(state, step)?;
        let push = state.crates.contains_key(&to).then(|| self.push(state, to, step)).transpose()?;
        let factor = if self.is_diagonal(step) { moves.diagonal.factor() } else { 1.0 };
        let entered = self.tile_cost(state, to, step)?;
        let cost =
            if moves.average { f64::midpoint(self.tile_cost(state, state.cell, step)?, entered) } else { entered };
        let prices = Prices {
            tile: Cost(cost * factor),
            turn: Cost(moves.turn * state.heading.map_or(0.0, |heading| self.turns(heading, step))),
            push: Cost(if push.is_some() { moves.push } else { 0.0 }),
            ..Prices::default()
        };
        Ok(Plan { to, push, prices })
    }

    fn plan_link(&self, state: &State, step: Step) -> Judged<'a, Plan> {
        let (from, end) = (state.cell, step.link_end(state.cell).filter(|&to| self.level.grid().contains(to)));
        let link = end.and_then(|to| Some((to, *self.fixtures.links.get(&(from, to))?)));
        let (to, fares) = link.ok_or(Foul::NoLink { from, to: end })?;
        self.check_walls(state, to)?;
        self.check_others(state, to)?;
        self.check_gates(state, to, Step::WAIT)?;
        if state.crates.contains_key(&to) {
            return Err(Foul::CrateAtLinkEnd(to));
        }
        if let Some(least) = self.unmet_run(state.run) {
            return Err(Foul::ShortRun { run: state.run, least });
        }
        let by_tile = if fares.by_tile { self.tile_cost(state, to, Step::WAIT)? } else { f64::INFINITY };
        Ok(Plan { to, push: None, prices: Prices { tile: Cost(by_tile.min(fares.fixed)), ..Prices::default() } })
    }

    /// The dearest tile cost under the walker at a place.
    pub fn tile_cost(&self, state: &State, place: Cell, travel: Step) -> Judged<'a, f64> {
        self.body(place).try_fold(0.0, |dearest: f64, cell| {
            let tile = self.tile(state, cell);
            let computed = tile.cost_expr().map(|expr| self.read(state, expr, cell, travel)).transpose()?;
            Ok(dearest.max(computed.map_or(tile.cost(), |cost| cost as f64) + self.surcharge(cell)))
        })
    }

    pub fn is_avoided(&self, cell: Cell) -> bool {
        self.surcharges.as_ref().is_some_and(|it| it.bars(self.level.grid().index(cell)))
    }

    fn surcharge(&self, cell: Cell) -> f64 {
        self.surcharges.as_ref().map_or(0.0, |it| it.at(self.level.grid().index(cell)))
    }

    /// In quarter turns, or on hexes in sixths of a circle.
    fn turns(&self, heading: Step, step: Step) -> f64 {
        let Some((from, to)) = heading.direction().zip(step.direction()) else { return 0.0 };
        let Some(hex) = self.shape.hex else {
            let eighths = (from as u8).abs_diff(to as u8);
            return f64::from(eighths.min(8 - eighths)) / 2.0;
        };
        let sixths = hex.directions().iter().filter(|way| (from.min(to)..from.max(to)).contains(way)).count();
        sixths.min(6 - sixths) as f64
    }

    pub fn unmet_run(&self, run: u32) -> Option<u32> {
        self.level.moves().min_run.filter(|&least| run != 0 && run < least)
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
        self.unmet_run(state.run).map_or(Ok(()), |least| Err(Foul::ShortRun { run: state.run, least }))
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

    fn move_crate(&mut self, state: &mut State, from: Cell, Push { to, sinks }: Push) {
        let crates = Rc::make_mut(&mut state.crates);
        let kind = crates.remove(&from).flatten();
        crates.extend((!sinks).then_some((to, kind)));
        self.record(state, ChangeKind::Crate { from, to, sank: sinks });
        if sinks {
            self.replace_tile(state, to, '.');
        }
    }

    /// Lets the tick pass in which the walker goes to a cell.
    pub fn pass_tick(&self, state: &mut State, to: Cell) -> Judged<'a> {
        let patrol = self.heat.trade(state.cell, to, state.tick);
        if patrol.is_some() || units::trades(&self.overlay, state.cell, to, state.tick) {
            return Err(Foul::Trade { from: state.cell, to, patrol });
        }
        state.tick += 1;
        Ok(())
    }

    /// Changes the tile that the walker leaves, and puts it on a cell that it has yet to enter.
    pub fn leave(&mut self, state: &mut State, to: Cell) -> Judged<'a> {
        if let Some(character) = self.tile(state, state.cell).becomes() {
            self.replace_tile(state, state.cell, character);
        }
        state.cell = to;
        self.check_walls(state, to)?;
        self.check_others(state, to)
    }

    /// The first tick from `first` to `last` at which a cell under the walker is hot, why, and which.
    pub fn next_hot(&mut self, place: Cell, first: u64, last: u64) -> Option<(u64, Danger, Cell)> {
        let cells = self.body(place);
        let hot = cells.filter_map(|cell| {
            let taken = units::next_on(&self.overlay, self.shape, cell, [first, last]).map(|tick| (tick, Danger::Unit));
            self.heat.next(cell, first).into_iter().chain(taken).min().map(|(tick, danger)| (tick, danger, cell))
        });
        hot.min().filter(|&(tick, ..)| tick <= last)
    }

    pub fn check_cool(&mut self, place: Cell, first: u64, last: u64) -> Judged<'a> {
        let hot = self.next_hot(place, first, last);
        hot.map_or(Ok(()), |(tick, danger, at)| Err(Foul::Hot { at, tick, danger }))
    }
}
