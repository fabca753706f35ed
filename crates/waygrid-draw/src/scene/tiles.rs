//! What a level's tiles have among them, which settles the symbols of each.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use waygrid::{Cell, Direction, Directions, Level, Portal, Steps, Tile};

use super::projection::direction;
use crate::look::{Arrow, Symbol, Tag, palette};
use crate::text::words::brief;
use crate::text::{Problem, problem_name, rules};

/// The least and greatest of some numbers.
#[derive(Clone, Copy)]
pub struct Span(pub f64, pub f64);

impl Span {
    pub const EMPTY: Self = Self(f64::INFINITY, f64::NEG_INFINITY);

    pub fn with(self, value: f64) -> Self {
        Self(self.0.min(value), self.1.max(value))
    }

    /// Where a value lies in it, from 0 to 255 in 52 shades.
    pub fn shade(self, value: f64) -> u8 {
        if self.varies() { (((value - self.0) / (self.1 - self.0)).min(1.0) * 51.0).round() as u8 * 5 } else { 0 }
    }

    fn varies(self) -> bool {
        self.0 < self.1
    }
}

pub struct TileSymbols<'a> {
    level: &'a Level,
    problem: Option<Problem>,
    /// Each tile with rules, then a wall and the dearest plain floor if there are any.
    samples: Vec<&'a Tile>,
    /// Whether cost and height tint the ground, which they cannot below a heat map.
    shaded: bool,
    costs: Span,
    heights: Span,
    keys: BTreeMap<&'a str, Tag>,
    colors: BTreeMap<&'a str, Tag>,
    abilities: BTreeMap<&'a str, Tag>,
    portals: FxHashMap<&'a Portal, Tag>,
}

impl<'a> TileSymbols<'a> {
    pub fn new(level: &'a Level, problem: Option<Problem>, shaded: bool) -> Self {
        let (mut costs, mut heights) = (Span::EMPTY, Span::EMPTY);
        let (mut samples, mut seen, mut wall, mut odd_floor) = (Vec::new(), FxHashSet::default(), None, None::<&Tile>);
        let mut last: *const Tile = std::ptr::null();
        for (_, tile) in level.cells() {
            // Equal tiles mostly share an address, which is far quicker to compare than they are.
            if std::ptr::eq(std::mem::replace(&mut last, tile), tile) {
                continue;
            }
            if tile.is_wall() {
                wall = Some(tile);
            } else if tile.is_plain() || seen.insert(last) {
                (costs, heights) = (costs.with(tile.cost()), heights.with(tile.height()));
                if !tile.is_plain() {
                    samples.push(tile);
                } else if tile.cost() != 1.0 && odd_floor.is_none_or(|dearest| dearest.cost() < tile.cost()) {
                    odd_floor = Some(tile);
                }
            }
        }
        samples.extend(wall.into_iter().chain(odd_floor));
        let mut hues = palette::HUES.into_iter().cycle();
        let mut tags = |names: Vec<&'a str>| {
            let mut letters = Letters::default();
            let names: std::collections::BTreeSet<_> = names.into_iter().collect();
            let tag = |text: &'a str| {
                let hue = palette::suggested_hue(text).or_else(|| hues.next()).unwrap_or_default();
                (text, Tag { name: problem_name(problem, text), letter: letters.take(text), hue })
            };
            names.into_iter().map(tag).collect::<BTreeMap<_, _>>()
        };
        let abilities = tags(level.abilities().map(|(ability, _)| ability).collect());
        let keys = tags(samples.iter().flat_map(|tile| [tile.key(), tile.door(), tile.drop()]).flatten().collect());
        let colors = tags(samples.iter().filter_map(|tile| tile.color()).collect());
        let (mut portals, mut letters) = (FxHashMap::default(), Letters::default());
        for portal in samples.iter().filter_map(|tile| tile.portal()) {
            portals.entry(portal).or_insert_with(|| {
                let text = if let Portal::Named(text) = portal { text } else { "" };
                let hue = palette::suggested_hue(text).or_else(|| hues.next()).unwrap_or_default();
                Tag { name: rules::of_portal(level, portal), letter: letters.take(text), hue }
            });
        }
        Self { level, problem, samples, shaded, costs, heights, keys, colors, abilities, portals }
    }

    /// The symbols of a tile, bottom first.
    pub fn symbols(&self, tile: &Tile, labelled: bool) -> Vec<Symbol> {
        if tile.is_wall() {
            return vec![Symbol::Wall];
        }
        let label = |value: f64| if labelled { brief(value) } else { String::new() };
        let key = |key: Option<&str>| self.keys.get(key?).cloned();
        let ability = |ability: Option<&str>| self.ability(ability?);
        let (cost, height) = (tile.cost(), tile.height());
        let dearness = Span(self.costs.0, self.costs.1.max(self.costs.0.max(1.0) * 6.0));
        let thrower = match (tile.conveyor(), tile.spring()) {
            (Some(way), power) => Some(Symbol::Conveyor(self.arrow(way), power)),
            (None, power) => power.map(Symbol::Spring),
        };
        let symbols = [
            tile.color().and_then(|color| self.colors.get(color).cloned()).map(Symbol::Color),
            tile.is_ice().then_some(Symbol::Ice),
            (self.shaded && self.heights.varies() && height != 0.0)
                .then(|| Symbol::Height { label: label(height), shade: self.heights.shade(height) }),
            (self.shaded && self.costs.varies() && cost != 1.0)
                .then(|| Symbol::Cost { label: label(cost), shade: dearness.shade(cost) }),
            ability(tile.needs())
                .map(|tag| if self.problem == Some(Problem::Chess) { Symbol::Blank } else { Symbol::Needs(tag) }),
            self.one_way(tile).map(Symbol::OneWay),
            thrower,
            tile.is_deadly().then_some(Symbol::Pit),
            key(tile.door()).map(Symbol::Door),
            tile.portal().and_then(|portal| self.portals.get(portal).cloned()).map(Symbol::Portal),
            ability(tile.refills()).map(Symbol::Refills),
            key(tile.drop()).map(Symbol::Drop),
            key(tile.key()).map(Symbol::Key),
        ];
        symbols.into_iter().flatten().collect()
    }

    /// Enough symbols to explain every tile.
    pub fn samples(&self) -> impl Iterator<Item = Symbol> {
        self.samples.iter().rev().flat_map(|tile| self.symbols(tile, true))
    }

    pub fn ability(&self, ability: &str) -> Option<Tag> {
        self.abilities.get(ability).cloned()
    }

    /// The far end of each one-way portal.
    pub fn landings(&self) -> impl Iterator<Item = (Cell, Symbol)> {
        self.portals.iter().filter_map(|(portal, tag)| match portal {
            Portal::To(cell) => Some((*cell, Symbol::Landing(tag.clone()))),
            _ => None,
        })
    }

    pub fn has_hazard_tiles(&self) -> bool {
        self.samples.iter().any(|tile| tile.hazard().is_some())
    }

    pub fn has_lasting_hazard(&self) -> bool {
        self.samples.iter().filter_map(|tile| tile.hazard()).any(|window| window.until.is_none())
    }

    /// The directions of travel that a tile restricts the walker to: its exits, or else its entries.
    fn one_way(&self, tile: &Tile) -> Option<Vec<Arrow>> {
        let ways = [tile.exits(), tile.entries()].into_iter().find(|&ways| ways != Directions::ALL)?;
        let usable = |way: &Direction| match self.level.hex() {
            Some(hex) => hex.directions().contains(*way),
            None => self.level.moves().steps == Steps::Eight || way.step().dx * way.step().dy == 0,
        };
        Some(ways.iter().filter(usable).map(|way| self.arrow(way)).collect())
    }

    fn arrow(&self, way: Direction) -> Arrow {
        Arrow { way, degrees: direction(self.level.hex(), way.step()).angle().to_degrees().round() as i16 }
    }
}

/// Gives each name a letter of its own, from the name where it can.
#[derive(Default)]
struct Letters(Vec<char>);

impl Letters {
    fn take(&mut self, name: &str) -> char {
        // Of `parcel a` and `parcel b`, the last letters are the ones that tell.
        let suffix = name.rsplit([' ', '_', '-']).next().filter(|word| word.len() == 1).unwrap_or("");
        let own = suffix
            .chars()
            .chain(name.chars())
            .chain(palette::chinese_color(name).unwrap_or_default().chars())
            .filter(char::is_ascii_alphanumeric)
            .map(|letter| letter.to_ascii_lowercase());
        let free = own.chain('a'..='z').chain('0'..='9').find(|letter| !self.0.contains(letter));
        self.0.extend(free);
        free.unwrap_or('?')
    }
}
