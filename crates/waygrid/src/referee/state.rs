//! The walkers and the board, and how expressions read and scripts change them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::evaluate::{about_walker, evaluate};
use super::fixtures::Crates;
use super::foul::Foul;
use super::rules::{Judged, Rules};
use super::snapshot::{Change, ChangeKind};
use crate::level::{Cell, Direction, Expr, Script, Step, Tile};

/// All that there is to know about the walkers and the board.
///
/// With a team, `cell`, `color`, `heading` and `run` are those of the walker that is stepping, and of walker 0 between
/// actions.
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
    /// The variables' values, in order of name.
    pub vars: Vec<i64>,
    /// The cells whose tile is not as first drawn, with the character of what is there now.
    pub replaced: Rc<BTreeMap<Cell, char>>,
    pub crates: Rc<Crates<'a>>,
    /// Empty for a walker alone. That of a walker that is stepping is as before its step.
    pub team: Vec<Member<'a>>,
    pub chasers: Vec<Cell>,
}

/// What each walker of a team has for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Member<'a> {
    pub cell: Cell,
    pub color: Option<&'a str>,
    pub heading: Option<Step>,
    pub run: u32,
    pub is_gone: bool,
}

impl<'a> State<'a> {
    /// One walker between actions. A walker alone answers to any number.
    pub fn member(&self, walker: usize) -> Member<'a> {
        let Self { cell, color, heading, run, .. } = *self;
        self.team.get(walker).copied().unwrap_or(Member { cell, color, heading, run, is_gone: false })
    }

    /// The number and own cell of each walker that is on the board.
    pub fn walkers(&self) -> impl Iterator<Item = (usize, Cell)> {
        let all = (0..self.team.len().max(1)).map(|walker| (walker, self.member(walker)));
        all.filter(|(_, member)| !member.is_gone).map(|(walker, member)| (walker, member.cell))
    }

    pub fn load(&mut self, walker: usize) {
        let Member { cell, color, heading, run, .. } = self.member(walker);
        (self.cell, self.color, self.heading, self.run) = (cell, color, heading, run);
    }
}

impl<'a> Rules<'a> {
    /// The walker as the task gives it, on a start that it has not entered yet.
    pub fn before_start(&self, cell: Cell) -> State<'a> {
        let (task, walker) = (self.task, self.task.walker);
        let heading = walker.heading.or(self.level.moves().facing.map(Direction::step));
        let used = |(name, left): (&'a String, &u64)| (name.as_str(), self.ability(name).charges.unwrap_or(0) - left);
        let (color, run) = (walker.color.as_deref(), if heading.is_some() { walker.run } else { 0 });
        let pieces = self.level.team().into_iter().flat_map(|team| &team.walkers);
        State {
            cell,
            tick: task.tick,
            keys: walker.keys.iter().map(String::as_str).collect(),
            color,
            heading,
            run,
            spent: walker.charges.iter().map(used).filter(|&(_, used)| used > 0).collect(),
            ready: walker.cooldowns.iter().map(|(name, left)| (name.as_str(), task.tick + left)).collect(),
            vars: self.variables.iter().map(|(name, var)| *walker.vars.get(&**name).unwrap_or(&var.start)).collect(),
            replaced: Rc::default(),
            crates: Rc::clone(&self.fixtures.crates),
            team: pieces.map(|piece| Member { cell: piece.at[0], color, heading, run, is_gone: false }).collect(),
            chasers: self.level.chasers().iter().map(|chaser| chaser.at).collect(),
        }
    }

    /// A cell's tile on the board as it now is.
    pub fn tile(&self, state: &State, cell: Cell) -> &'a Tile {
        match state.replaced.get(&cell) {
            Some(character) => &self.level.parts().legend[character],
            None => self.level.grid().tile(cell),
        }
    }

    pub fn replace_tile(&mut self, state: &mut State, cell: Cell, character: char) {
        let tile = &self.level.parts().legend[&character];
        if tile == self.tile(state, cell) {
            return;
        }
        if tile == self.level.grid().tile(cell) {
            Rc::make_mut(&mut state.replaced).remove(&cell);
        } else {
            Rc::make_mut(&mut state.replaced).insert(cell, character);
        }
        self.record(state, ChangeKind::Tile { cell, tile: tile.clone() });
    }

    pub fn record(&mut self, state: &State, kind: ChangeKind) {
        self.changes.push(Change { tick: state.tick, hop: self.hop, kind });
    }

    pub fn variable_index(&self, name: &str) -> Option<usize> {
        self.variables.binary_search_by(|(other, _)| (**other).cmp(name)).ok()
    }

    /// Notes which buttons are pressed, for expressions to read from now on.
    pub fn read_buttons(&mut self, state: &State) {
        let switches = &self.fixtures.switches;
        for (name, is_pressed) in &mut self.pressed {
            *is_pressed = switches.button(name, &state.crates, state.walkers().map(|(_, cell)| cell)) == Some(true);
        }
    }

    /// The value of a variable, a plate or a button, or of a name that is about a walker.
    pub fn value_of(&self, state: &State, name: &str) -> Option<i64> {
        let plate = || self.fixtures.switches.plate(name, &state.crates);
        let switch = || plate().or_else(|| self.pressed.get(name).copied()).map(i64::from);
        let walker = || about_walker(self.level, name, self.actor, |walker| state.team[walker].cell);
        self.variable_index(name).map(|index| state.vars[index]).or_else(switch).or_else(walker)
    }

    /// The value of an expression, read for a cell that is entered in the direction `travel`.
    pub fn read(&self, state: &State, expr: &'a Expr, cell: Cell, travel: Step) -> Judged<'a, i64> {
        evaluate(expr.root(), cell, travel, &|name| self.value_of(state, name)).ok_or(Foul::Overflow(expr.as_str()))
    }

    /// The value of a field that is a literal unless it is an expression.
    pub fn field(&self, state: &State, field: (i64, Option<&'a Expr>), cell: Cell, travel: Step) -> Judged<'a, i64> {
        field.1.map_or(Ok(field.0), |expr| self.read(state, expr, cell, travel))
    }

    /// Runs a `do` for the walker's cell. `by` is that cell if the script is its tile's.
    pub fn run(&mut self, state: &mut State, script: Option<&'a Script>, travel: Step, by: Option<Cell>) -> Judged<'a> {
        let Some(script) = script else { return Ok(()) };
        let mut before = BTreeMap::new();
        for statement in script.statements() {
            let mut writes = Vec::new();
            for (target, node) in &statement.pairs {
                let value = evaluate(node, state.cell, travel, &|name| self.value_of(state, name));
                writes.extend(self.variable_index(target).zip(Some(value.ok_or(Foul::Overflow(script.as_str()))?)));
            }
            for (index, value) in writes {
                before.entry(index).or_insert(std::mem::replace(&mut state.vars[index], value));
            }
        }
        for (index, from) in before {
            let (name, variable) = self.variables[index].clone();
            let to = state.vars[index].min(variable.max.unwrap_or(i64::MAX));
            if variable.min.is_some_and(|least| to < least) {
                return Err(Foul::BelowMin { at: state.cell, variable: index, value: to });
            }
            state.vars[index] = to;
            if from != to {
                self.record(state, ChangeKind::Variable { name, from, to, by });
            }
        }
        Ok(())
    }
}
