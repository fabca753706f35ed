//! What a level's tiles have among them, which settles the symbols of each.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use waygrid::{Cell, Direction, Directions, Expr, Level, Portal, Script, Steps, Tile};

use super::projection::direction;
use super::tile_layer::expressions;
use crate::look::{Arrow, Effect, Symbol, Tag, palette};
use crate::text::words::brief;
use crate::text::{Problem, problem_name, rules};
use crate::tr;

/// The most characters of an expression or script in a legend.
const SHORT_CODE: usize = 44;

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
    /// Each tile with rules, those that can replace others too.
    samples: Vec<Tile>,
    /// Whether cost and height tint the ground, which they cannot below a heat map.
    shaded: bool,
    costs: Span,
    heights: Span,
    keys: BTreeMap<String, Tag>,
    colors: BTreeMap<String, Tag>,
    abilities: BTreeMap<String, Tag>,
    /// Variables and plates.
    names: BTreeMap<String, Tag>,
    has_several_plates: bool,
    pub has_fences: bool,
    portals: FxHashMap<Portal, Tag>,
}

impl<'a> TileSymbols<'a> {
    /// `others` are tiles to draw besides those of the map.
    pub fn new(level: &'a Level, others: &[Tile], problem: Option<Problem>, shaded: bool) -> Self {
        let (mut costs, mut heights, mut samples) = (Span::EMPTY, Span::EMPTY, Vec::new());
        let (mut last, mut seen) = (std::ptr::null::<Tile>(), FxHashSet::default());
        let mut measure = |tile: &Tile| (costs, heights) = (costs.with(tile.cost()), heights.with(tile.height()));
        let mut has_fences = false;
        for tile in level.cells().map(|(_, tile)| tile).chain(others) {
            // Equal tiles mostly share an address, which is far quicker to compare than they are.
            if std::ptr::eq(std::mem::replace(&mut last, tile), tile) {
                continue;
            }
            has_fences |= !tile.is_plain() && tile.fences() != Directions::NONE;
            if !tile.is_wall() {
                measure(tile);
                samples.extend((!tile.is_plain() && seen.insert(last)).then(|| tile.clone()));
            }
        }
        let (mut index, mut characters) = (0, FxHashSet::default());
        while let Some(tile) = samples.get(index) {
            let next = tile.becomes().filter(|&character| characters.insert(character)).and_then(|it| level.legend(it));
            samples.extend(next.filter(|tile| !tile.is_wall()).inspect(&mut measure));
            index += 1;
        }
        let mut hues = palette::HUES.into_iter().cycle();
        let mut tags = |names: Vec<&str>| {
            let mut letters = Letters::default();
            let names: std::collections::BTreeSet<_> = names.into_iter().collect();
            let tag = |text: &str| {
                let hue = palette::suggested_hue(text).or_else(|| hues.next()).unwrap_or_default();
                (text.to_owned(), Tag { name: problem_name(problem, text), letter: letters.take(text), hue })
            };
            names.into_iter().map(tag).collect::<BTreeMap<_, _>>()
        };
        let abilities = tags(level.abilities().map(|(ability, _)| ability).collect());
        let keys = tags(samples.iter().flat_map(|tile| [tile.key(), tile.door(), tile.drop()]).flatten().collect());
        let colors = tags(samples.iter().filter_map(|tile| tile.color()).collect());
        let plates: FxHashSet<_> = samples.iter().filter_map(Tile::plate).collect();
        let has_several_plates = plates.len() > 1;
        let names = tags(level.variables().map(|(variable, _)| variable).chain(plates).collect());
        let (mut portals, mut letters) = (FxHashMap::default(), Letters::default());
        for portal in samples.iter().filter_map(|tile| tile.portal()) {
            portals.entry(portal.clone()).or_insert_with(|| {
                let text = if let Portal::Named(text) = portal { text } else { "" };
                let hue = palette::suggested_hue(text).or_else(|| hues.next()).unwrap_or_default();
                Tag { name: rules::of_portal(level, portal), letter: letters.take(text), hue }
            });
        }
        Self {
            level,
            problem,
            samples,
            shaded,
            costs,
            heights,
            keys,
            colors,
            abilities,
            names,
            has_several_plates,
            has_fences,
            portals,
        }
    }

    /// Whether it is a tile with rules that these symbols were chosen for.
    pub fn has(&self, tile: &Tile) -> bool {
        self.samples.contains(tile)
    }

    /// The symbols of a tile, bottom first. `first` is the tile that its cell began with, and `value` gives that of an
    /// expression now, if it is known.
    pub fn symbols(
        &self,
        tile: &Tile,
        first: &Tile,
        labelled: bool,
        value: &dyn Fn(&Expr) -> Option<i64>,
    ) -> Vec<Symbol> {
        if tile.is_wall() {
            return vec![Symbol::Wall];
        }
        let label = |value: Option<f64>| if labelled { value.map_or("?".into(), brief) } else { String::new() };
        let is_true = |expr: &Expr| value(expr).map(|value| value != 0);
        let key = |key: Option<&str>| self.keys.get(key?).cloned();
        let ability = |ability: Option<&str>| self.ability(ability?);
        let cost = tile.cost_expr().map_or(Some(tile.cost()), |cost| value(cost).map(|cost| cost.max(0) as f64));
        let ticks =
            tile.ticks_expr().map_or(Some(tile.ticks().into()), |ticks| value(ticks).map(|ticks| ticks.max(1) as f64));
        let height = tile.height();
        let dearness = Span(self.costs.0, self.costs.1.max(self.costs.0.max(1.0) * 6.0));
        let power = tile.spring_expr().map(|power| value(power).map(|power| power.max(0) as u32));
        let thrower = match (tile.conveyor(), power.or(tile.spring().map(Some))) {
            (Some(way), power) => Some(Symbol::Conveyor(self.arrow(way), power.flatten())),
            (None, power) => power.map(Symbol::Spring),
        };
        let symbols = [
            tile.color().and_then(|color| self.colors.get(color).cloned()).map(Symbol::Color),
            tile.is_ice().then_some(Symbol::Ice),
            tile.ice_expr().map(|ice| if is_true(ice) == Some(false) { Symbol::GrippingIce } else { Symbol::Ice }),
            (self.shaded && self.heights.varies() && height != 0.0)
                .then(|| Symbol::Height { label: label(Some(height)), shade: self.heights.shade(height) }),
            (self.shaded && (self.costs.varies() || tile.cost_expr().is_some()) && cost != Some(1.0))
                .then(|| Symbol::Cost { label: label(cost), shade: cost.map_or(50, |cost| dearness.shade(cost)) }),
            (ticks != Some(1.0)).then(|| Symbol::Slow(label(ticks))),
            self.crumbling(tile),
            ability(tile.needs())
                .map(|tag| if self.problem == Some(Problem::Chess) { Symbol::Blank } else { Symbol::Needs(tag) }),
            self.one_way(tile).map(Symbol::OneWay),
            first
                .plate()
                .and_then(|plate| self.names.get(plate).cloned())
                .map(|tag| Symbol::Plate { tag, lettered: self.has_several_plates }),
            tile.script().filter(|_| tile.condition().is_none()).map(|script| self.script(tile, script)),
            thrower,
            tile.is_deadly().then_some(Symbol::Pit),
            tile.deadly_expr().map(|deadly| Symbol::Trap {
                condition: rules::code(deadly.as_str(), SHORT_CODE),
                armed: is_true(deadly),
            }),
            tile.condition().map(|condition| {
                let mut tag = self.code_tag(condition.as_str(), condition.names());
                tag.name.extend(tile.script().map(|script| {
                    tr!("; ") + &tr!("does {script}", script = rules::code(script.as_str(), SHORT_CODE))
                }));
                Symbol::Gate { tag, open: is_true(condition) }
            }),
            key(tile.door()).map(Symbol::Door),
            tile.portal().and_then(|portal| self.portals.get(portal).cloned()).map(Symbol::Portal),
            ability(tile.refills()).map(Symbol::Refills),
            key(tile.drop()).map(Symbol::Drop),
            key(tile.key()).map(Symbol::Key),
        ];
        symbols.into_iter().flatten().collect()
    }

    /// Cracks, unless the tile is something to use up and leaves plain floor.
    fn crumbling(&self, tile: &Tile) -> Option<Symbol> {
        let next = self.level.legend(tile.becomes()?)?;
        let is_thing = tile.script().is_some()
            || tile.condition().is_some()
            || tile.key().or(tile.door()).or(tile.refills()).is_some();
        (!is_thing || next.is_wall() || next.is_deadly()).then(|| Symbol::Crumbling(rules::noun(&next)))
    }

    /// It is drawn by what its first statement does, with the number if that is a plain one.
    fn script(&self, tile: &Tile, script: &Script) -> Symbol {
        let (operator, operand) = first_statement(script);
        let number = match operand {
            "true" => Some(1),
            "false" => Some(0),
            text => text.parse::<u32>().ok().filter(|&number| number < 1000),
        };
        let change = format!("{operator}{}", number.map(|number| number.to_string()).unwrap_or_default());
        Symbol::Script { tag: self.code_tag(script.as_str(), script.targets()), change, effect: effect(tile, script) }
    }

    /// Some code, with the letter and hue of its first variable or plate.
    fn code_tag<'b>(&self, code: &str, mut names: impl Iterator<Item = &'b str>) -> Tag {
        let (letter, hue) =
            names.find_map(|name| self.names.get(name)).map_or(('i', palette::MUTED), |tag| (tag.letter, tag.hue));
        Tag { name: rules::code(code, SHORT_CODE), letter, hue }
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

    /// Whether a change to a variable can change how a tile looks.
    pub fn has_expressions(&self) -> bool {
        self.samples.iter().any(|tile| expressions(tile).next().is_some())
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

/// `+`, `-` or `=`, and the text after it.
fn first_statement(script: &Script) -> (char, &str) {
    let statement = script.as_str().trim().split([';', '\n']).next().unwrap_or_default();
    let (target, operand) = statement.split_once('=').unwrap_or_default();
    (target.chars().last().filter(|&last| last == '+' || last == '-').unwrap_or('='), operand.trim())
}

pub fn effect(tile: &Tile, script: &Script) -> Effect {
    match tile.becomes() {
        Some(_) => Effect::Pickup,
        None if first_statement(script).0 == '=' => Effect::Switch,
        None => Effect::Zone,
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
