//! Says what a thing means: by `[names]` first, and by convention where that is silent.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::brush::Brush;
use super::conventions::{Role, conventional_fields, field_of_name, role_of_property};
use super::report::{Report, refusal, wrongly_typed};
use super::thing::{Places, Thing, number, truth};
use crate::error::{Diagnostic, Error, Result, suggestion};
use crate::formats::level_file::{FLOOR, Meaning, PATROL, Sheet, tile_fields};
use crate::formats::text::quoted;
use crate::level::Expr;

/// What `[names]` calls a tile's collision shapes.
pub(in crate::formats) const SHAPES: &str = "collision shapes";

#[derive(Default)]
pub(in crate::formats) struct Interpreter<'a> {
    rules: Option<&'a Sheet>,
    /// By name as written, and in lower case.
    meanings: FxHashMap<String, &'a Meaning>,
    /// Every name in the file, to tell a misspelt entry of `[names]`.
    seen: BTreeSet<String>,
    pub(super) places: Places,
    pub report: Report,
}

/// The thing that is being read, and all that lie one in another with it.
type Among<'t> = (&'t Thing, &'t [Thing]);

impl<'a> Interpreter<'a> {
    pub fn new(rules: Option<&'a Sheet>) -> Self {
        let entries = rules.iter().flat_map(|rules| &rules.names);
        let lowered = entries.clone().map(|(name, meaning)| (name.to_lowercase(), meaning));
        let meanings = lowered.chain(entries.map(|(name, meaning)| (name.clone(), meaning))).collect();
        Self { rules, meanings, ..Self::default() }
    }

    /// The entry of `[names]`. Asking records that the project has this name.
    pub fn meaning(&mut self, name: &str) -> Option<&'a Meaning> {
        if !self.seen.contains(name) && self.rules.is_some() {
            self.seen.insert(name.to_owned());
        }
        self.rules.and_then(|_| self.meanings.get(name).or_else(|| self.meanings.get(&name.to_lowercase()))).copied()
    }

    /// The entry for a property with just this value, such as `terrain=swamp`.
    fn meaning_of_value(&mut self, name: &str, value: &str) -> Option<&'a Meaning> {
        self.rules.and_then(|_| self.meaning(&format!("{name}={}", value.trim())))
    }

    /// The number of the floor that a layer says it is on.
    pub(super) fn floor_number(&mut self, layer: &Thing) -> Option<i64> {
        let own =
            layer.properties.iter().find_map(|(name, value)| match (self.meaning(name), role_of_property(name)) {
                (Some(Meaning::Field(FLOOR)), _) | (None, Some(Role::Field(FLOOR))) => number(value.trim())?.as_i64(),
                _ => None,
            });
        let named = |name: &String| if let Meaning::Fields { floor, .. } = self.meaning(name)? { *floor } else { None };
        own.or(layer.names.iter().rev().find_map(named))
    }

    /// The rules of things that lie each in the one before, such as a tileset, its tile and an object drawn with that.
    /// The first lies in something with the brush `outer`. `None` if one is switched off.
    pub fn brush(&mut self, outer: &Brush, things: &[Thing]) -> Result<Option<Brush>> {
        // A value that is taken for one field is not read again as another.
        let mut taken = Vec::new();
        for Thing { names, properties, .. } in things {
            let mut meanings = Vec::from_iter(names.iter().chain(properties.keys()).flat_map(|it| self.meaning(it)));
            meanings.extend(properties.iter().filter_map(|(name, value)| self.meaning_of_value(name, value)));
            taken.extend(meanings.into_iter().flat_map(sources).map(|(_, source)| source.to_lowercase()));
        }
        let (mut brush, mut unread) = (outer.clone(), Vec::new());
        for (index, thing) in things.iter().enumerate() {
            let Some(mut own) = self.brush_of_names((thing, things))? else { return Ok(None) };
            for (name, value) in &thing.properties {
                let is_replaced = things[index + 1..].iter().any(|inner| inner.properties.contains_key(name));
                let is_taken = taken.contains(&name.to_lowercase()) && self.meaning(name).is_none();
                if !is_replaced && !is_taken && !self.read_property(&mut own, (thing, things), name, value.trim())? {
                    unread.push((thing, name, value.trim()));
                }
            }
            if thing.kind == "tile" && index + 1 == things.len() && own.is_dry() && !own.is_named {
                self.report.plain_tile(thing, &brush, index > 0);
            }
            brush.lay(own, thing.turn);
        }
        for (thing, name, value) in unread {
            let key = name.to_lowercase();
            if brush.is_patrol && matches!(&*key, "repeat" | "from" | "swap") && !value.is_empty() {
                brush.patrol.insert(key.clone(), self.value(thing, &key, name, value)?);
            } else {
                let hint = suggestion(name, conventional_fields()).map(|hint| format!(" ({hint})")).unwrap_or_default();
                self.report.ignored("properties", quoted(name) + &hint);
            }
        }
        Ok(Some(brush))
    }

    /// The rules that `[names]` gives to the collision shapes of a tileset's tile.
    pub(super) fn shapes_brush(&mut self, things: &[Thing]) -> Result<Brush> {
        let mut brush = Brush::default();
        if !self.read_property(&mut brush, (&things[1], things), SHAPES, "true")? {
            self.report.ignored("properties", quoted(SHAPES));
        }
        Ok(brush)
    }

    fn brush_of_names(&mut self, among @ (thing, _): Among<'_>) -> Result<Option<Brush>> {
        let meanings = Vec::from_iter(thing.names.iter().filter_map(|name| self.meaning(name)));
        if matches!(meanings.last(), Some(Meaning::Nothing)) {
            self.report.ignored("as `[names]` asks", thing.name());
            return Ok(None);
        }
        let mut brush = Brush { is_named: !meanings.is_empty(), ..Brush::default() };
        for field in thing.names.iter().filter(|_| meanings.is_empty()).flat_map(|it| field_of_name(thing.kind, it)) {
            self.set(&mut brush, thing, field, field, "true")?;
            if (thing.kind, field) == ("layer", "wall") {
                brush.wall_by_layer = brush.fields.pop().is_some();
            }
        }
        meanings.into_iter().try_for_each(|meaning| self.lay(&mut brush, among, meaning))?;
        Ok(Some(brush))
    }

    fn lay(&mut self, brush: &mut Brush, (thing, things): Among<'_>, meaning: &Meaning) -> Result<()> {
        if let Meaning::Field(field) = meaning {
            self.set(brush, thing, field, field, "true")?;
        } else if let Meaning::Fields { fixed, written, .. } = meaning {
            written.iter().for_each(|(field, value)| self.report.read(thing, format!("{field} = {value}")));
            brush.fields.push((**fixed).clone());
        }
        for (field, source) in sources(meaning) {
            let missing = || refusal(thing, None, &format!("there is no {} to take `{field}` from", quoted(source)));
            let value = things.iter().rev().find_map(|thing| thing.property(source)).ok_or_else(missing)?;
            self.set(brush, thing, field, source, value.trim())?;
        }
        Ok(())
    }

    /// Whether the property has a meaning.
    fn read_property(&mut self, brush: &mut Brush, among: Among<'_>, name: &str, value: &str) -> Result<bool> {
        let (thing, by_value) = (among.0, self.meaning_of_value(name, value));
        match (by_value.or(self.meaning(name)), role_of_property(name)) {
            (Some(Meaning::Nothing), _) => self.report.ignored("as `[names]` asks", quoted(name)),
            (Some(&Meaning::Field(field)), _) | (None, Some(Role::Field(field))) if by_value.is_none() => {
                self.set(brush, thing, field, name, value)?;
                let is_floor = field == FLOOR && thing.kind == "layer" && !matches!(value, "" | "true" | "false");
                if is_floor && !number(value).is_some_and(|it| it.is_i64()) {
                    return Err(wrongly_typed(thing, name, value, "a whole number"));
                }
                return Ok(field != FLOOR || is_floor);
            }
            (None, None) => return Ok(false),
            _ if by_value.is_none() && (value.is_empty() || truth(value) == Some(false)) => {}
            (Some(meaning), _) => {
                brush.is_named = true;
                self.lay(brush, among, meaning)?;
            }
            (_, Some(Role::Bars(way))) => {
                self.value(thing, "wall", name, value)?;
                brush.barred.push(way);
                self.report.read(thing, format!("barred to a walker going {way}"));
            }
            (_, Some(Role::LeastCost(way))) => {
                let cost = self.value(thing, "cost", name, value)?.as_f64().unwrap_or(1.0).max(1.0);
                brush.least_costs.push((way, cost));
                let going = way.map_or("or more".into(), |way| format!("going {way}"));
                self.report.read(thing, format!("cost = {cost} {going}"));
            }
            (_, Some(Role::Collides | Role::Field(_))) => self.set(brush, thing, "wall", name, value)?,
        }
        Ok(true)
    }

    fn value(&self, thing: &Thing, field: &str, name: &str, text: &str) -> Result<Value> {
        self.places.value(field, text).map_err(|expected| wrongly_typed(thing, name, text, expected))
    }

    /// Gives a field the value of the property `name`.
    fn set(&mut self, brush: &mut Brush, thing: &Thing, field: &str, name: &str, text: &str) -> Result<()> {
        let is_computed = matches!(field, "cost" | "ticks" | "deadly" | "ice" | "spring") && number(text).is_none();
        let value = match (field, text, self.value(thing, field, name, text)) {
            (_, _, Ok(value)) if value.is_boolean() || field == "if" && !text.is_empty() => value,
            // Editors fill in every field of a class, so these stand for "none".
            (_, "" | "false", _) | ("spring" | "ticks", "0", _) | (FLOOR, ..) => return Ok(()),
            (_, _, Err(_)) if is_computed && text.parse::<Expr>().is_ok() => text.into(),
            (_, _, value) => value?,
        };
        if field == PATROL {
            brush.is_patrol = value != false;
            brush.patrol.extend(value.is_array().then(|| (PATROL.into(), value)));
            return Ok(());
        }
        self.report.read(thing, format!("{field} = {value}"));
        let mistake = |error| refusal(thing, Some(name), &format!("{} has a mistake: {error}", quoted(name)));
        brush.fields.push(tile_fields(&Map::from_iter([(field.to_owned(), value)])).map_err(mistake)?);
        Ok(())
    }

    /// Warns of the entries of `[names]` that nothing has, as another level's may be. One slip from a name is an error.
    pub(super) fn unused_names(&self) -> Result<Vec<Diagnostic>> {
        let (mut warnings, Some(rules)) = (Vec::new(), self.rules) else { return Ok(Vec::new()) };
        let seen = FxHashMap::from_iter(self.seen.iter().map(|name| (name.to_lowercase(), name.as_str())));
        let unnamed = seen.iter().filter(|(name, _)| !self.meanings.contains_key(*name) && name.len() < 100);
        // Whether a level has some value or tile is chance; a slip shows in the part before it.
        let is_seen = |name: &str| name.split(['=', ':']).take(1).chain([name]).any(|it| seen.contains_key(it));
        for (name, _) in rules.names.iter().filter(|(name, _)| !is_seen(&name.to_lowercase())).take(100) {
            let (message, lower) = (format!("nothing in the map is called {}", quoted(name)), name.to_lowercase());
            if let Some((_, near)) = unnamed.clone().find(|(own, _)| strsim::osa_distance(own, &lower) == 1) {
                let help = format!("did you mean `{near}`? If not, add `\"{near}\" = {{}}`");
                return Err(Error::invalid(message).with_help(help).at_known(rules.location("names", name)));
            }
            let (warning, help) = (Diagnostic::new(message), suggestion(name, unnamed.clone().map(|(_, &own)| own)));
            warnings
                .push(help.into_iter().fold(warning, Diagnostic::with_help).at_known(rules.location("names", name)));
        }
        Ok(warnings)
    }
}

/// The tile fields that a meaning takes from properties, each with the property's name.
fn sources(meaning: &Meaning) -> &[(&'static str, String)] {
    if let Meaning::Fields { taken, .. } = meaning { taken } else { &[] }
}
