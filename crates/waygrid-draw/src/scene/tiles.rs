//! What a level's tiles have among them, which settles the symbols of each.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use waygrid::{Cell, Direction, Directions, Expr, Level, Portal, Script, Steps, Tile};

use super::cast::{members, pieces};
use super::letters::Letters;
use super::projection::arrow;
use super::reading::{Reading, expressions};
use super::rule_marks::{RuleMarks, styled};
use crate::look::{Arrow, Effect, Symbol, Tag, palette};
use crate::text::words::{brief, listed, name};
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
    /// Variables, plates, buttons and walkers.
    names: BTreeMap<String, Tag>,
    crate_kinds: BTreeMap<String, Tag>,
    rule_marks: RuleMarks,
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
        let switches = plates.into_iter().chain(samples.iter().filter_map(Tile::button));
        let mut names = tags(level.variables().map(|(variable, _)| variable).chain(switches).collect());
        // The expressions of a crowd know no walkers' names.
        let members = if level.crowd().is_some() { Vec::new() } else { members(level, &[]) };
        for (member, _) in members.into_iter().zip(pieces(level)).filter(|(_, piece)| piece.name.is_some()) {
            let letter = member.label.chars().next().unwrap_or(' ');
            names.insert(member.name.clone(), Tag { name: member.name.clone(), letter, hue: member.hue });
        }
        let mut crate_kinds =
            tags(samples.iter().flat_map(|tile| [tile.crate_kind(), tile.takes()]).flatten().collect());
        for (kind, tag) in &mut crate_kinds {
            tag.name = tr!("{kind} crate", kind = tag.name);
            if let Some(tile) = samples.iter().find(|tile| tile.crate_kind() == Some(kind)) {
                *tag = crate_look(tile, tag.clone());
            }
        }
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
            crate_kinds,
            rule_marks: RuleMarks::new(level, &samples, hues),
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

    /// The symbols of a tile, bottom first. `first` is the tile that its cell began with.
    pub fn symbols(&self, tile: &Tile, first: &Tile, labelled: bool, reading: Reading<'_>) -> Vec<Symbol> {
        styled(tile, if tile.is_wall() { vec![Symbol::Wall] } else { self.of_rules(tile, first, labelled, reading) })
    }

    fn of_rules(&self, tile: &Tile, first: &Tile, labelled: bool, reading: Reading<'_>) -> Vec<Symbol> {
        let label = |value: f64| if labelled { brief(value) } else { String::new() };
        let (value, is_true) = (|expr| reading.value(expr), |expr| reading.is_true(expr));
        let floor = &self.rule_marks.floor;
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
                .then(|| Symbol::Height { label: label(height), shade: self.heights.shade(height) }),
            cost.filter(|&cost| self.shaded && (self.costs.varies() || tile.cost_expr().is_some()) && cost != 1.0)
                .map(|cost| Symbol::Cost { label: label(cost), shade: dearness.shade(cost) }),
            ticks.filter(|&ticks| ticks != 1.0).map(|ticks| Symbol::Slow(label(ticks))),
            self.crumbling(tile),
            ability(tile.needs())
                .map(|tag| if self.problem == Some(Problem::Chess) { Symbol::Blank } else { Symbol::Needs(tag) }),
            self.one_way(tile).map(Symbol::OneWay),
            first.plate().and_then(|plate| self.names.get(plate).cloned()).map(|tag| Symbol::Plate {
                tag,
                lettered: self.has_several_plates,
                takes: first.takes().and_then(|kind| self.crate_kinds.get(kind).cloned()),
            }),
            first.button().and_then(|button| {
                Some(Symbol::Button { tag: self.names.get(button)?.clone(), pressed: reading.is_pressed(button) })
            }),
            tile.script()
                .filter(|&script| tile.condition().is_none() && floor.script() != Some(script))
                .map(|script| self.script(tile, script)),
            thrower,
            tile.is_deadly().then_some(Symbol::Pit),
            tile.deadly_expr().and_then(|deadly| self.trap(tile, deadly, reading)),
            tile.condition().and_then(|condition| self.gate(tile, condition, reading)),
            key(tile.door()).map(Symbol::Door),
            tile.portal().and_then(|portal| self.portals.get(portal).cloned()).map(Symbol::Portal),
            ability(tile.refills()).map(Symbol::Refills),
            key(tile.drop()).map(Symbol::Drop),
            key(tile.key()).map(Symbol::Key),
        ];
        let mut symbols = Vec::from_iter(symbols.into_iter().flatten());
        symbols.extend(self.rule(tile, reading, symbols.is_empty()));
        symbols
    }

    /// A gate, if its `if` has one value now.
    fn gate(&self, tile: &Tile, condition: &Expr, reading: Reading<'_>) -> Option<Symbol> {
        let open =
            reading.is_true(condition).filter(|&open| !open || self.rule_marks.floor.condition() != Some(condition))?;
        let mut tag = self.code_tag(tile, condition.as_str(), condition.names());
        tag.name.extend(
            tile.script()
                .map(|script| tr!("; ") + &tr!("does {script}", script = rules::code(script.as_str(), SHORT_CODE))),
        );
        Some(Symbol::Gate { tag, open })
    }

    fn trap(&self, tile: &Tile, deadly: &Expr, reading: Reading<'_>) -> Option<Symbol> {
        let (armed, marks) = (reading.is_true(deadly), &self.rule_marks);
        let tag = marks.tag(tile, rules::code(deadly.as_str(), SHORT_CODE));
        (armed == Some(true) || marks.floor.deadly_expr() != Some(deadly)).then(|| Symbol::Trap {
            tag,
            armed,
            variety: marks.variety(deadly),
        })
    }

    /// The mark of the expressions that no other symbol shows, and of a tile that would look like floor but is not.
    fn rule(&self, tile: &Tile, reading: Reading<'_>, is_bare: bool) -> Option<Symbol> {
        let (marks, floor) = (&self.rule_marks, &self.rule_marks.floor);
        let words = || listed(rules::of_code(tile, SHORT_CODE));
        if tile.is_plain() {
            let letter = marks.plain.filter(|_| tile.cost() == 1.0)?;
            return Some(Symbol::Rule(Tag { name: tr!("plain floor"), letter, hue: palette::WOOD }, None));
        }
        let is_own = |expr: &&Expr| expressions(floor).all(|other| other != *expr);
        let mut unshown = [tile.condition(), tile.cost_expr(), tile.ticks_expr()].into_iter().flatten().filter(is_own);
        if unshown.any(|expr| reading.value(expr).is_none()) || is_bare && expressions(tile).any(|expr| is_own(&expr)) {
            let ways = tile.condition().map(|condition| reading.ways(condition).map(|way| self.arrow(way)).collect());
            let names = expressions(tile)
                .flat_map(Expr::names)
                .filter(|name| self.level.team().is_some_and(|team| team.find(name).is_some()));
            let tag = Tag { name: words(), ..self.code_tag(tile, "", names) };
            return Some(Symbol::Rule(tag, ways));
        }
        (is_bare && (expressions(tile).next().is_some() || tile.script().is_some())).then(|| Symbol::Floor(words()))
    }

    /// The crate that began on one tile, and stands on another.
    pub fn crate_symbol(&self, first: &Tile, below: &Tile) -> Symbol {
        let wooden = Tag { name: tr!("crate"), letter: ' ', hue: palette::WOOD };
        let tag = crate_look(
            first,
            first.crate_kind().and_then(|kind| self.crate_kinds.get(kind)).unwrap_or(&wooden).clone(),
        );
        let on_plate = below.plate().is_some() && below.takes().is_none_or(|kind| first.crate_kind() == Some(kind));
        Symbol::Crate { on_plate, kind: (tag != wooden).then_some(tag) }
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
        Symbol::Script {
            tag: self.code_tag(tile, script.as_str(), script.targets()),
            change,
            effect: effect(tile, script),
        }
    }

    /// Some code of a tile, with the letter and hue of the first thing that it names, or else the tile's own.
    fn code_tag<'b>(&self, tile: &Tile, code: &str, mut names: impl Iterator<Item = &'b str>) -> Tag {
        let name = rules::code(code, SHORT_CODE);
        match names.find_map(|name| self.names.get(name)) {
            Some(tag) => Tag { name, ..*tag },
            None => self.rule_marks.tag(tile, name),
        }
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

    pub fn has_buttons(&self) -> bool {
        self.samples.iter().any(|tile| tile.button().is_some())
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
        arrow(self.level.hex(), way)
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

/// The tag of a crate, with the look that its tile gives it.
fn crate_look(tile: &Tile, tag: Tag) -> Tag {
    let symbol = tile.symbol().and_then(|symbol| name(symbol).chars().next());
    Tag {
        name: tile.label().map_or(tag.name, name),
        letter: symbol.unwrap_or(tag.letter),
        hue: tile.fill().and_then(|fill| palette::fill(fill, false)).unwrap_or(tag.hue),
    }
}
