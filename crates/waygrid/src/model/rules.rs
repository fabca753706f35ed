//! Tiles, abilities and variables with their names turned into numbers.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::program::{Statements, Term, statements};
use super::topology::Heading;
use crate::level::expr::LARGEST_VALUE;
use crate::level::{Ability, Cell, Expr, Level, Portal, Tile, Variable};

/// A tile as the engine reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terrain {
    /// Where the cost is an expression, a lower bound.
    pub cost: f64,
    /// An index into [`Rules::kinds`].
    pub kind: u32,
}

/// All that a tile does, apart from a literal cost and what is read only from the first map.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Kind {
    pub wall: bool,
    pub deadly: bool,
    /// The literal field, on which crates slide.
    pub ice: bool,
    /// A bit for each compass heading.
    pub exits: u8,
    pub entries: u8,
    pub height: f64,
    pub hop: Hop,
    pub ticks: u32,
    pub color: Option<u32>,
    pub key: Option<u32>,
    pub drop: Option<u32>,
    pub door: Option<u32>,
    pub needs: Option<u32>,
    pub refills: Option<u32>,
    pub becomes: Option<char>,
    pub programs: Option<Box<Programs>>,
}

/// A tile's expressions and script.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Programs {
    pub condition: Option<Term>,
    pub script: Option<Statements>,
    pub cost: Option<Term>,
    pub ticks: Option<Term>,
    pub deadly: Option<Term>,
    pub ice: Option<Term>,
    pub spring: Option<Term>,
}

/// How a tile sends the walker on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hop {
    None,
    /// Along `toward` or else the walker's heading. `length` is what the literal fields give, and so may be 0.
    Throw {
        length: u32,
        toward: Option<Heading>,
    },
    PortalTo(Cell),
    /// To the other cell with the same portal name.
    PortalPair(u32),
}

impl Kind {
    #[inline]
    pub fn program<T>(&self, which: impl FnOnce(&Programs) -> &Option<T>) -> Option<&T> {
        which(self.programs.as_deref()?).as_ref()
    }

    /// Whether it bars some walkers and not others.
    #[inline]
    pub fn is_gate(&self) -> bool {
        self.door.is_some() || self.program(|it| &it.condition).is_some()
    }

    /// Whether an expression of it reads `x`, `y` or `z`.
    pub fn reads_cell(&self) -> bool {
        self.programs.as_deref().is_some_and(|Programs { condition, script, cost, ticks, deadly, ice, spring }| {
            let assigned = script.iter().flatten().flatten().map(|(_, term)| term);
            [condition, cost, ticks, deadly, ice, spring].into_iter().flatten().chain(assigned).any(Term::reads_cell)
        })
    }
}

// A height is never NaN.
impl Eq for Kind {}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.height.to_bits().swap_bytes(), self.hop, self.ticks, self.becomes, &self.programs).hash(state);
        [self.color, self.key, self.drop, self.door, self.needs, self.refills].hash(state);
    }
}

/// Numbers for names, in order of first appearance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    list: Vec<String>,
    numbers: FxHashMap<String, u32>,
}

impl Names {
    fn add(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.list.len() as u32);
            self.list.push(name.to_owned());
            self.list.len() as u32 - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    pub fn name(&self, number: u32) -> &str {
        &self.list[number as usize]
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    /// By palette entry.
    terrains: Vec<Terrain>,
    /// No two are equal. The first two are those of plain floor and of a wall.
    pub kinds: Vec<Kind>,
    kind_numbers: FxHashMap<Kind, u32>,
    /// What a cell can turn into. No two are equal.
    pub replacements: Vec<Terrain>,
    replacement_numbers: FxHashMap<char, u32>,
    pub keys: Names,
    pub colors: Names,
    pub ability_names: Names,
    pub abilities: Vec<Ability>,
    /// In order of name.
    pub variables: Vec<Variable>,
    pub move_script: Option<Statements>,
    portal_names: Names,
}

impl Rules {
    pub fn of(level: &Level) -> Self {
        let mut rules = Self::default();
        for (name, ability) in level.abilities() {
            rules.ability_names.add(name);
            rules.abilities.push(ability.clone());
        }
        rules.variables = level.variables().map(|(_, variable)| *variable).collect();
        rules.move_script = level.moves().script.as_ref().map(|script| statements(script, level));
        for tile in [Tile::floor(), Tile::wall()] {
            rules.kind_number(&tile, level);
        }
        rules.terrains = level.grid().palette().iter().map(|tile| rules.terrain_of(tile, level)).collect();
        rules.read_legend(level);
        rules
    }

    /// Catches up with a palette entry that an edit has written.
    pub(super) fn read_tile(&mut self, level: &Level, tile: u32) {
        let palette = level.grid().palette();
        let terrain = self.terrain_of(&palette[tile as usize], level);
        self.terrains.resize(palette.len(), terrain);
        self.terrains[tile as usize] = terrain;
        self.read_legend(level);
    }

    fn read_legend(&mut self, level: &Level) {
        for (&character, tile) in &level.parts().legend {
            if !self.replacement_numbers.contains_key(&character) {
                let terrain = self.terrain_of(tile, level);
                let number = self.replacements.iter().position(|&known| known == terrain).unwrap_or_else(|| {
                    self.replacements.push(terrain);
                    self.replacements.len() - 1
                });
                self.replacement_numbers.insert(character, number as u32);
            }
        }
    }

    fn terrain_of(&mut self, tile: &Tile, level: &Level) -> Terrain {
        if tile.is_wall() {
            return Terrain { cost: 1.0, kind: 1 };
        }
        let kind = if tile.is_plain() { 0 } else { self.kind_number(tile, level) };
        let formula = self.kinds[kind as usize].program(|it| &it.cost);
        Terrain { cost: formula.map_or(tile.cost(), |cost| (*self.range(cost).start()).max(0) as f64), kind }
    }

    /// A range that holds every value of an expression, between scripts.
    pub fn range(&self, term: &Term) -> RangeInclusive<i64> {
        term.range(&|variable| {
            let Variable { min, max, .. } = self.variables[variable as usize];
            min.unwrap_or(-LARGEST_VALUE).max(-LARGEST_VALUE)..=max.unwrap_or(LARGEST_VALUE).min(LARGEST_VALUE)
        })
    }

    fn kind_number(&mut self, tile: &Tile, level: &Level) -> u32 {
        let kind = self.kind_of(tile, level);
        *self.kind_numbers.entry(kind).or_insert_with_key(|kind| {
            self.kinds.push(kind.clone());
            self.kinds.len() as u32 - 1
        })
    }

    fn kind_of(&mut self, tile: &Tile, level: &Level) -> Kind {
        let term = |expr: Option<&Expr>| expr.map(|expr| Term::of(expr, level));
        let programs = Programs {
            condition: term(tile.condition()),
            script: tile.script().map(|script| statements(script, level)),
            cost: term(tile.cost_expr()),
            ticks: term(tile.ticks_expr()),
            deadly: term(tile.deadly_expr()),
            ice: term(tile.ice_expr()),
            spring: term(tile.spring_expr()),
        };
        let length = tile.spring().unwrap_or((tile.is_ice() || tile.conveyor().is_some()).into());
        let hop = match tile.portal() {
            Some(Portal::To(cell)) => Hop::PortalTo(*cell),
            Some(Portal::Named(name)) => Hop::PortalPair(self.portal_names.add(name)),
            None if length > 0 || programs.ice.is_some() || programs.spring.is_some() => {
                Hop::Throw { length, toward: tile.conveyor().map(|way| way as Heading) }
            }
            None => Hop::None,
        };
        let moves = level.moves();
        let color = tile.color().filter(|_| moves.color_change > 0.0).map(|name| self.colors.add(name));
        let [key, drop, door] = [tile.key(), tile.drop(), tile.door()].map(|name| Some(self.keys.add(name?)));
        let [needs, refills] = [tile.needs(), tile.refills()].map(|name| self.ability_names.find(name?));
        Kind {
            wall: tile.is_wall(),
            deadly: tile.is_deadly(),
            ice: tile.is_ice(),
            exits: tile.exits().0,
            entries: tile.entries().0,
            height: if moves.max_climb.or(moves.max_drop).is_some() { tile.height() + 0.0 } else { 0.0 },
            hop,
            ticks: tile.ticks(),
            color,
            key,
            drop,
            door,
            needs,
            refills,
            becomes: tile.becomes(),
            programs: (programs != Programs::default()).then(|| Box::new(programs)),
        }
    }

    /// Of a palette entry, and so without what a plane adds to its cost.
    #[inline]
    pub fn terrain(&self, tile: u32) -> Terrain {
        self.terrains[tile as usize]
    }

    #[inline]
    pub fn kind(&self, terrain: Terrain) -> &Kind {
        &self.kinds[terrain.kind as usize]
    }

    /// Of a palette entry.
    #[inline]
    pub fn kind_of_tile(&self, tile: u32) -> &Kind {
        self.kind(self.terrain(tile))
    }

    /// The index in `replacements` of a map character.
    #[inline]
    pub fn replacement(&self, character: char) -> Option<u32> {
        self.replacement_numbers.get(&character).copied()
    }
}
