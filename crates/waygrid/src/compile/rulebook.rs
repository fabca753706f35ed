//! Tiles and abilities with their names turned into numbers.

use rustc_hash::FxHashMap;

use super::headings::{Heading, Headings};
use crate::level::{Ability, Cell, Level, Portal, Tile};

/// All that a tile does, apart from its cost and its hazard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kind {
    pub wall: bool,
    pub deadly: bool,
    /// A bit for each compass heading.
    pub exits: u8,
    pub entries: u8,
    pub height: f64,
    pub hop: Hop,
    pub color: Option<u32>,
    pub key: Option<u32>,
    pub drop: Option<u32>,
    pub door: Option<u32>,
    pub needs: Option<u32>,
    pub refills: Option<u32>,
    /// Whether stepping in can change what the walker carries.
    pub changes_kit: bool,
}

/// How a tile sends the walker on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hop {
    None,
    /// By `length` advances, along `toward` or else the walker's heading.
    Throw {
        length: u32,
        toward: Option<Heading>,
    },
    PortalTo(Cell),
    /// To the other cell with the same portal name.
    PortalPair(u32),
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

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub headings: Headings,
    /// For each palette entry, its cost and its index in `kinds`.
    tiles: Vec<(f64, u32)>,
    pub kinds: Vec<Kind>,
    pub keys: Names,
    pub colors: Names,
    pub ability_names: Names,
    pub abilities: Vec<Ability>,
    portal_names: Names,
    portal_ends: FxHashMap<u32, [Cell; 2]>,
}

impl Rulebook {
    pub fn of(level: &Level) -> Self {
        let mut rules = Self {
            headings: Headings::of(level.moves()),
            tiles: Vec::new(),
            kinds: Vec::new(),
            keys: Names::default(),
            colors: Names::default(),
            ability_names: Names::default(),
            abilities: Vec::new(),
            portal_names: Names::default(),
            portal_ends: FxHashMap::default(),
        };
        for (name, ability) in level.abilities() {
            rules.ability_names.add(name);
            rules.abilities.push(ability.clone());
        }
        // Every plain tile shares one of these two kinds.
        rules.kinds = vec![rules.kind_of(&Tile::floor(), level), rules.kind_of(&Tile::wall(), level)];
        rules.add_new_tiles(level);
        rules.pair_portals(level);
        rules
    }

    /// Whether some conveyor runs diagonally.
    pub fn conveys_askew(&self) -> bool {
        self.kinds.iter().any(|kind| matches!(kind.hop, Hop::Throw { toward: Some(way), .. } if way % 2 == 1))
    }

    /// Catches up with a palette that has grown.
    pub fn add_new_tiles(&mut self, level: &Level) {
        for tile in &level.grid().palette()[self.tiles.len()..] {
            let kind = if tile.is_plain() || tile.is_wall() {
                u32::from(tile.is_wall())
            } else {
                let kind = self.kind_of(tile, level);
                self.kinds.push(kind);
                self.kinds.len() as u32 - 1
            };
            self.tiles.push((tile.cost(), kind));
        }
    }

    pub fn pair_portals(&mut self, level: &Level) {
        self.portal_ends.clear();
        for cell in level.grid().cells_where(|tile| matches!(tile.portal(), Some(Portal::Named(_)))) {
            if let Hop::PortalPair(name) = self.kind(level.grid().id(cell)).hop {
                self.portal_ends.entry(name).or_insert([cell; 2])[1] = cell;
            }
        }
    }

    fn kind_of(&mut self, tile: &Tile, level: &Level) -> Kind {
        let hop = match tile.portal() {
            Some(Portal::To(cell)) => Hop::PortalTo(*cell),
            Some(Portal::Named(name)) => Hop::PortalPair(self.portal_names.add(name)),
            None if tile.spring().is_some() || tile.is_ice() || tile.conveyor().is_some() => {
                Hop::Throw { length: tile.spring().unwrap_or(1), toward: tile.conveyor().map(|way| way as Heading) }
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
            exits: tile.exits().0,
            entries: tile.entries().0,
            height: if moves.max_climb.or(moves.max_drop).is_some() { tile.height() } else { 0.0 },
            hop,
            color,
            key,
            drop,
            door,
            needs,
            refills,
            changes_kit: color.or(key).or(drop).or(needs).or(refills).is_some(),
        }
    }

    #[inline]
    pub fn cost(&self, tile: u32) -> f64 {
        self.tiles[tile as usize].0
    }

    #[inline]
    pub fn kind_index(&self, tile: u32) -> u32 {
        self.tiles[tile as usize].1
    }

    #[inline]
    pub fn kind(&self, tile: u32) -> &Kind {
        &self.kinds[self.kind_index(tile) as usize]
    }

    /// Where the portal on `cell` leads, if it has one.
    pub fn far_end(&self, cell: Cell, hop: Hop) -> Option<Cell> {
        match hop {
            Hop::PortalTo(end) => Some(end),
            Hop::PortalPair(name) => {
                self.portal_ends.get(&name).map(|&[one, other]| if one == cell { other } else { one })
            }
            Hop::None | Hop::Throw { .. } => None,
        }
    }
}
