//! What the walker carries: keys, colour, charges, cooldowns and variables, and what it has done to the board.
//!
//! Each combination that a search meets gets a number, so any amount of state costs four bytes a node.

use std::ops::Range;

use super::features::{Feature, Features};
use super::figures::Figures;
use super::interner::Interner;
use super::level_model::Model;
use super::monotonicity::Demand;
use super::program::{Reading, Scope, Statements, Term};
use super::rules::{Kind, Rules, Terrain};
use crate::error::{Error, Limit};
use crate::level::{Cell, Step, Walker};

/// A number given by [`Inventories`].
pub(crate) type Inventory = u32;

/// A board is a sorted list of words, each a cell's index and then the number of the tile that replaced it, or this plus
/// the kind of its crate.
const CRATE: u32 = 1 << 31;

/// An inventory is a list of words: the key bits, the variables, the board and figures, the colour plus one, and then charges used
/// and cooldown left for each ability. The words before the colour decide where a hop leads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inventories {
    variables: Range<usize>,
    /// The keys that a door or the goal asks for. Others are never recorded.
    wanted: Vec<u64>,
    /// By variable, how two walkers must compare for one to dominate the other.
    pub(super) demands: Vec<Demand>,
    lists: Interner,
    boards: Interner,
    pub(super) figures: Figures,
    /// For each inventory, whether a cooldown is running.
    cooling: Vec<bool>,
    draft: Vec<u64>,
    spare: Vec<u64>,
    /// Set once an expression has gone out of range. The action that did so counts as not allowed, so no search that
    /// has met this may give an answer.
    pub fault: Option<Error>,
}

impl Inventories {
    /// Forgets all inventories.
    pub fn reset(&mut self, model: &Model, goal_keys: &[String]) {
        let rules = &model.rules;
        let key_words = rules.keys.len().div_ceil(64);
        self.variables = key_words..key_words + rules.variables.len();
        self.demands.clear();
        self.demands.resize(rules.variables.len(), Demand::EQUAL);
        self.lists.clear();
        self.boards.clear();
        self.cooling.clear();
        self.fault = (!model.topology.can_number_choices()).then(|| {
            Error::limit(Limit::Range, "the walkers and their `reach` give more moves than a search can number")
        });
        self.figures.reset(model);
        self.wanted.clear();
        self.wanted.resize(key_words, 0);
        let kinds = if model.has(Feature::Doors) { &rules.kinds[..] } else { &[] };
        for key in
            kinds.iter().filter_map(|kind| kind.door).chain(goal_keys.iter().filter_map(|name| rules.keys.find(name)))
        {
            self.wanted[key as usize / 64] |= 1 << (key % 64);
        }
        if model.has_any(Features::CHANGES) {
            self.spare.clear();
            let kind = |cell| model.fixtures.crate_kinds.get(&cell).copied().unwrap_or(0);
            self.spare.extend(model.fixtures.crates.iter().map(|&cell| board_word(cell, CRATE + kind(cell))));
            self.boards.intern(&self.spare);
        }
    }

    pub fn of_walker(&mut self, model: &Model, walker: &Walker) -> Inventory {
        let (rules, color) = (&model.rules, self.color_slot());
        let Walker { keys, color: color_name, charges, cooldowns, vars, heading: _, run: _ } = walker;
        self.draft.clear();
        self.draft.resize(color + 1 + 2 * rules.abilities.len(), 0);
        keys.iter().filter_map(|name| rules.keys.find(name)).for_each(|key| self.gain(key));
        for (slot, (name, variable)) in self.variables.clone().zip(model.level.variables()) {
            self.draft[slot] = vars.get(name).copied().unwrap_or(variable.start) as u64;
        }
        if let Some(name) = color_name.as_ref().filter(|_| rules.colors.len() > 0) {
            self.draft[color] = rules.colors.find(name).map_or(u64::MAX, |color| u64::from(color) + 1);
        }
        for (number, ability) in (0..).zip(&rules.abilities) {
            let (name, slot) = (rules.ability_names.name(number), self.ability_slot(number));
            self.draft[slot] =
                charges.get(name).zip(ability.charges).map_or(0, |(&left, full)| full.saturating_sub(left));
            self.draft[slot + 1] = cooldowns.get(name).copied().unwrap_or(0);
        }
        self.intern()
    }

    /// The reverse of [`of_walker`](Self::of_walker), with no heading or run.
    pub fn walker(&self, model: &Model, inventory: Inventory) -> Walker {
        let (rules, words) = (&model.rules, self.lists.get(inventory));
        let keys = (0..rules.keys.len() as u32).filter(|&key| self.holds(inventory, key));
        let abilities = (0..rules.abilities.len() as u32).map(|it| (rules.ability_names.name(it).to_owned(), it));
        Walker {
            keys: keys.map(|key| rules.keys.name(key).to_owned()).collect(),
            color: self
                .color(inventory)
                .checked_sub(1)
                .filter(|&it| (it as usize) < rules.colors.len())
                .map(|it| rules.colors.name(it).to_owned()),
            charges: abilities
                .clone()
                .filter_map(|(name, it)| Some((name, self.charges_left(rules, inventory, it)?)))
                .collect(),
            cooldowns: abilities.map(|(name, it)| (name, words[self.ability_slot(it) + 1])).collect(),
            vars: model.level.variables().map(|(name, _)| name.to_owned()).zip(self.variables(inventory)).collect(),
            ..Walker::default()
        }
    }

    pub fn len(&self) -> usize {
        self.lists.len()
    }

    pub fn bytes(&self) -> usize {
        self.lists.bytes() + self.boards.bytes() + self.figures.bytes()
    }

    /// How many keys make a difference.
    pub fn wanted_keys(&self) -> u32 {
        self.wanted.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn color_slot(&self) -> usize {
        self.variables.end + 1
    }

    #[inline]
    fn ability_slot(&self, ability: u32) -> usize {
        self.color_slot() + 1 + 2 * ability as usize
    }

    #[inline]
    pub fn holds(&self, inventory: Inventory, key: u32) -> bool {
        self.lists.get(inventory)[key as usize / 64] >> (key % 64) & 1 == 1
    }

    /// The variables' values, in order of name.
    pub fn variables(&self, inventory: Inventory) -> impl Iterator<Item = i64> {
        self.lists.get(inventory)[self.variables.clone()].iter().map(|&word| word as i64)
    }

    /// The keys, variables and board: all that decides where a hop leads.
    #[inline]
    pub fn course(&self, inventory: Inventory) -> &[u64] {
        &self.lists.get(inventory)[..self.color_slot()]
    }

    /// A bit for each key held.
    #[inline]
    pub fn key_bits(&self, inventory: Inventory) -> &[u64] {
        &self.lists.get(inventory)[..self.variables.start]
    }

    #[inline]
    pub fn is_cooling(&self, inventory: Inventory) -> bool {
        self.cooling[inventory as usize]
    }

    /// Whether stepping onto a colour is a change of colour.
    #[inline]
    pub fn clashes(&self, inventory: Inventory, color: u32) -> bool {
        let own = self.lists.get(inventory)[self.color_slot()];
        own != 0 && own != u64::from(color) + 1
    }

    /// `None` if the ability's charges are not counted.
    #[inline]
    pub fn charges_left(&self, rules: &Rules, inventory: Inventory, ability: u32) -> Option<u64> {
        Some(rules.abilities[ability as usize].charges? - self.lists.get(inventory)[self.ability_slot(ability)])
    }

    /// The ticks until a step may use an ability; `None` if it has no charge left.
    #[inline]
    pub fn ready_in(&self, rules: &Rules, inventory: Inventory, ability: u32) -> Option<u64> {
        let cooldown = self.lists.get(inventory)[self.ability_slot(ability) + 1];
        (self.charges_left(rules, inventory, ability) != Some(0)).then_some(cooldown)
    }

    /// `None` unless `one` has the board of `other`, all its keys and charges, no worse variables and no longer
    /// cooldowns. Then it says whether `one` may have to pay for a change of colour where `other` does not.
    #[inline]
    pub fn covers(&self, one: Inventory, other: Inventory) -> Option<bool> {
        if one == other {
            return Some(false);
        }
        let (one, other) = (self.lists.get(one), self.lists.get(other));
        let (keys, color) = (self.variables.start, self.color_slot());
        let has_keys = one[..keys].iter().zip(other).all(|(one, other)| other & !one == 0);
        let has_abilities = one[color + 1..].iter().zip(&other[color + 1..]).all(|(one, other)| one <= other);
        let mut values = self.demands.iter().zip(one[keys..].iter().zip(&other[keys..]));
        let has_values = values.all(|(demand, (&one, &other))| demand.is_met(one as i64, other as i64));
        (has_keys && has_abilities && has_values && one[self.variables.end] == other[self.variables.end])
            .then(|| one[color] != 0 && one[color] != other[color])
    }

    /// The inventory with one charge fewer, if it has one.
    pub fn less_a_charge(&mut self, rules: &Rules, inventory: Inventory, ability: u32) -> Option<Inventory> {
        self.charges_left(rules, inventory, ability).filter(|&left| left > 0)?;
        let slot = self.ability_slot(ability);
        self.open(inventory)[slot] += 1;
        Some(self.intern())
    }

    /// The inventory once `ticks` have passed and then `used` has been used.
    #[inline(always)]
    pub fn aged(&mut self, rules: &Rules, inventory: Inventory, ticks: u64, used: Option<u32>) -> Inventory {
        let is_unchanged = used.is_none() && (ticks == 0 || !self.is_cooling(inventory));
        if is_unchanged { inventory } else { self.age(rules, inventory, ticks, used) }
    }

    fn age(&mut self, rules: &Rules, inventory: Inventory, ticks: u64, used: Option<u32>) -> Inventory {
        let first = self.ability_slot(0) + 1;
        self.open(inventory).iter_mut().skip(first).step_by(2).for_each(|left| *left = left.saturating_sub(ticks));
        if let Some(number) = used {
            let (ability, slot) = (&rules.abilities[number as usize], self.ability_slot(number));
            self.draft[slot] += u64::from(ability.charges.is_some());
            self.draft[slot + 1] = ability.cooldown;
        }
        self.intern()
    }

    /// The inventory after a tile's `color`, `key`, `drop` and `refills`.
    #[inline]
    pub fn collected(&mut self, inventory: Inventory, kind: &Kind) -> Inventory {
        if kind.color.or(kind.key).or(kind.drop).or(kind.refills).is_none() {
            return inventory;
        }
        self.open(inventory);
        if let Some(color) = kind.color {
            let slot = self.color_slot();
            self.draft[slot] = u64::from(color) + 1;
        }
        if let Some(key) = kind.key {
            self.gain(key);
        }
        if let Some(key) = kind.drop {
            self.draft[key as usize / 64] &= !(1 << (key % 64));
        }
        if let Some(slot) = kind.refills.map(|ability| self.ability_slot(ability)) {
            self.draft[slot] = 0;
        }
        self.intern()
    }

    /// An expression's value; `None` on a [fault](Self::fault).
    pub fn evaluate(&mut self, model: &Model, inventory: Inventory, term: &Term, site: (Cell, Step)) -> Option<i64> {
        let value = self.value(model, self.lists.get(inventory), term, site);
        if value.is_none() {
            let variable = term.find_leaf(&|leaf| if let Term::Variable(number) = leaf { Some(*number) } else { None });
            self.fault.get_or_insert_with(|| out_of_range(model, variable));
        }
        value
    }

    /// The inventory after a script; `None` if that is fatal, or on a [fault](Self::fault).
    pub fn run(
        &mut self,
        model: &Model,
        inventory: Inventory,
        script: &Statements,
        site: (Cell, Step),
    ) -> Option<Inventory> {
        self.open(inventory);
        for statement in script {
            self.spare.clear();
            for (variable, term) in statement {
                let Some(value) = self.value(model, &self.draft, term, site) else {
                    self.fault.get_or_insert_with(|| out_of_range(model, Some(*variable)));
                    return None;
                };
                self.spare.push(value as u64);
            }
            for ((variable, _), &value) in statement.iter().zip(&self.spare) {
                self.draft[self.variables.start + *variable as usize] = value;
            }
        }
        for (word, variable) in self.draft[self.variables.clone()].iter_mut().zip(&model.rules.variables) {
            let value = (*word as i64).min(variable.max.unwrap_or(i64::MAX));
            *word = variable.min.is_none_or(|min| value >= min).then_some(value as u64)?;
        }
        Some(if self.draft == self.lists.get(inventory) { inventory } else { self.intern() })
    }

    fn value(&self, model: &Model, words: &[u64], term: &Term, (cell, direction): (Cell, Step)) -> Option<i64> {
        let (board, list) = (words[self.variables.end] as u32, (words[self.variables.end] >> 32) as u32);
        let has_crate = |cell: &u32| {
            let kind = (self.boards.len() > 0).then(|| crate_kind(self.boards.get(board), *cell)).flatten();
            kind.is_some_and(|kind| model.fixtures.takes.get(cell).is_none_or(|&taken| taken == kind))
        };
        let read = |reading| match reading {
            _ if cfg!(waygrid_lite) => 0,
            Reading::Button(button) => self.figures.is_pressed(list, button).into(),
            Reading::IsWalker(walker) => (self.figures.actor == Some(walker)).into(),
            Reading::Place(walker, axis) => {
                self.figures.members.get(walker).map_or(0, |it| <[u32; 3]>::from(it.at)[axis].into())
            }
        };
        let is_pressed = |plate: u32| model.fixtures.plates[plate as usize].iter().all(has_crate);
        term.value(&Scope {
            variables: &words[self.variables.clone()],
            is_pressed: &is_pressed,
            read: &read,
            cell,
            direction,
        })
    }

    /// Equal for two inventories just when their boards are, and 0 for the first map.
    #[inline]
    pub fn board_number(&self, inventory: Inventory) -> u32 {
        self.lists.get(inventory)[self.variables.end] as u32
    }

    #[inline]
    fn board(&self, inventory: Inventory) -> &[u64] {
        if self.boards.len() == 0 { &[] } else { self.boards.get(self.board_number(inventory)) }
    }

    /// A cell's tile as the walker has left it.
    #[inline]
    pub fn terrain(&self, model: &Model, inventory: Inventory, cell: Cell) -> Terrain {
        let (board, index) = (self.board(inventory), model.grid().index(cell) as u32);
        match board.get(board.partition_point(|&word| word < board_word(index, 0))) {
            Some(&word) if word < board_word(index, CRATE) => model.rules.replacements[word as u32 as usize],
            _ => model.terrain(cell),
        }
    }

    #[inline]
    pub fn has_crate(&self, inventory: Inventory, index: u32) -> bool {
        crate_kind(self.board(inventory), index).is_some()
    }

    /// The indices of the cells with a crate, in order.
    pub fn crates(&self, inventory: Inventory) -> impl Iterator<Item = u32> {
        self.board(inventory).iter().filter(|&&word| word as u32 >= CRATE).map(|&word| (word >> 32) as u32)
    }

    /// The inventory once a cell's tile has become that of a map character.
    pub fn with_tile(&mut self, model: &Model, inventory: Inventory, cell: Cell, character: char) -> Inventory {
        let Some(replacement) = model.rules.replacement(character) else { return inventory };
        let index = model.grid().index(cell) as u32;
        // A cell that is as it was at first is not listed, however that came about.
        let is_changed = model.rules.replacements[replacement as usize] != model.terrain(cell);
        let old = board_word(index, 0)..board_word(index, CRATE);
        self.with_board(inventory, old, is_changed.then_some(board_word(index, replacement)))
    }

    /// The inventory once a crate has moved, or is gone.
    pub fn with_crate_moved(&mut self, inventory: Inventory, from: u32, to: Option<u32>) -> Inventory {
        let what = CRATE + crate_kind(self.board(inventory), from).unwrap_or(0);
        let old = board_word(from, what);
        self.with_board(inventory, old..old + 1, to.map(|to| board_word(to, what)))
    }

    /// The number of its list of [`Figures`].
    #[inline]
    pub(super) fn figure_list(&self, inventory: Inventory) -> u32 {
        (self.lists.get(inventory)[self.variables.end] >> 32) as u32
    }

    /// The index of each chaser's cell.
    pub fn chasers(&self, inventory: Inventory) -> &[u64] {
        self.figures.chasers(self.figure_list(inventory))
    }

    /// The inventory with the loaded team, or else a lone walker on `alone`, with the chasers if they have moved, and with
    /// the buttons as they now are.
    pub(super) fn with_figures(
        &mut self,
        model: &Model,
        inventory: Inventory,
        alone: Cell,
        chasers: Option<&[u64]>,
    ) -> Inventory {
        let mut spare = std::mem::take(&mut self.spare);
        spare.clear();
        spare.extend_from_slice(chasers.unwrap_or(self.chasers(inventory)));
        let (count, members) = (spare.len(), &self.figures.members);
        if model.has(Feature::Buttons) {
            let walkers =
                members.iter().filter(|it| !it.is_gone).map(|it| it.at).chain(members.is_empty().then_some(alone));
            spare.extend(walkers.map(|at| model.grid().index(at) as u64).chain(self.crates(inventory).map(u64::from)));
        }
        let list = self.figures.store(model, &spare[..count], spare[count..].iter().map(|&cell| cell as u32));
        self.spare = spare;
        if list == self.figure_list(inventory) {
            return inventory;
        }
        let (word, slot) = (board_word(list, self.board_number(inventory)), self.variables.end);
        self.open(inventory)[slot] = word;
        self.intern()
    }

    /// 0 for none.
    pub(super) fn color(&self, inventory: Inventory) -> u32 {
        self.lists.get(inventory)[self.color_slot()] as u32
    }

    pub(super) fn with_color(&mut self, inventory: Inventory, color: u32) -> Inventory {
        if color == self.color(inventory) {
            return inventory;
        }
        let slot = self.color_slot();
        self.open(inventory)[slot] = color.into();
        self.intern()
    }

    fn with_board(&mut self, inventory: Inventory, removed: Range<u64>, added: Option<u64>) -> Inventory {
        let board = self.boards.get(self.board_number(inventory));
        self.spare.clear();
        self.spare.extend(board.iter().filter(|word| !removed.contains(word)));
        if let Some(added) = added {
            self.spare.insert(self.spare.partition_point(|&word| word < added), added);
        }
        let (board, slot) = (self.boards.intern(&self.spare), self.variables.end);
        self.open(inventory)[slot] = board_word(self.figure_list(inventory), board);
        self.intern()
    }

    fn gain(&mut self, key: u32) {
        self.draft[key as usize / 64] |= self.wanted[key as usize / 64] & 1 << (key % 64);
    }

    /// Copies an inventory into `draft`.
    fn open(&mut self, inventory: Inventory) -> &mut [u64] {
        self.draft.clear();
        self.draft.extend_from_slice(self.lists.get(inventory));
        &mut self.draft
    }

    fn intern(&mut self) -> Inventory {
        let inventory = self.lists.intern(&self.draft);
        if inventory as usize == self.cooling.len() {
            self.cooling.push(self.draft.iter().skip(self.ability_slot(0) + 1).step_by(2).any(|&left| left > 0));
        }
        inventory
    }
}

#[inline]
fn board_word(cell: u32, what: u32) -> u64 {
    u64::from(cell) << 32 | u64::from(what)
}

/// The kind of the crate on a cell, if there is one.
#[inline]
fn crate_kind(board: &[u64], cell: u32) -> Option<u32> {
    let word = board.get(board.partition_point(|&word| word < board_word(cell, CRATE)))?;
    (word >> 32 == u64::from(cell)).then(|| *word as u32 - CRATE)
}

fn out_of_range(model: &Model, variable: Option<u32>) -> Error {
    let name = variable.and_then(|number| model.level.variables().nth(number as usize));
    let what = name.map_or("an expression".into(), |(name, _)| format!("an expression with the variable `{name}`"));
    Error::limit(Limit::Range, format!("{what} has a value beyond the limit of 2^31"))
}
