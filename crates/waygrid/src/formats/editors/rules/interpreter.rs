//! Says what a thing means: by `[names]` first, and by convention where that is silent.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::brush::Brush;
use super::conventions::{Role, field_of_name, role_of_property};
use super::report::Report;
use super::thing::{Kind, Places, Properties, Property, Thing, property};
use crate::error::{Diagnostic, Error, Result, suggestion};
use crate::formats::level_file::{FIELDS, FLOOR, Meaning, PATROL, Sheet, tile_fields};
use crate::formats::text::quoted;
use crate::level::Expr;
use crate::limits::Limits;

/// What a patrol's properties may say beside its way.
const PATROL_KEYS: [&str; 3] = ["repeat", "from", "swap"];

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

/// The error for a rule that cannot be read. `name` is what `[names]` would switch off, in backticks.
pub(super) fn refusal(thing: &Thing, name: &str, cause: String) -> Error {
    let (noun, entry) = (thing.kind.noun(), name.replace('`', "\""));
    Error::invalid(format!("{noun} {}: {cause}", thing.name())).with_help(format!(
        "correct it in the editor, or ignore it with `{entry} = false` under `[names]` in a rules file"
    ))
}

pub(super) fn wrongly_typed(thing: &Thing, name: &str, value: &Property, expected: &str) -> Error {
    let cause = match (quoted(name), value.lines()) {
        (name, Some(text)) => format!("{name} must be {expected}, not {}", quoted(&text)),
        (name, None) => format!("{name} must be {expected}"),
    };
    refusal(thing, &quoted(name), cause)
}

fn switched_on() -> Property {
    Property::Text("true".into())
}

impl<'a> Interpreter<'a> {
    /// `corner` is what the editor calls the map's top left cell.
    pub fn new(rules: Option<&'a Sheet>, corner: [i64; 2]) -> Self {
        let entries = rules.iter().flat_map(|rules| &rules.names);
        let lowered = entries.clone().map(|(name, meaning)| (name.to_lowercase(), meaning));
        let meanings = lowered.chain(entries.map(|(name, meaning)| (name.clone(), meaning))).collect();
        Self { rules, meanings, places: Places { corner, ..Places::default() }, ..Self::default() }
    }

    /// The `[vars]` among the properties of the map as a whole. No other has a meaning.
    pub(super) fn variables(&mut self, properties: &Properties, limits: &Limits) -> Result<Option<Sheet>> {
        let mut variables = None;
        for (name, value) in properties {
            if !name.eq_ignore_ascii_case("vars") || value.is_empty() || self.meaning(name).is_some() {
                self.report.ignored("properties", quoted(name));
                continue;
            }
            let map = Thing::new(Kind::Map, [name.as_str()], Properties::new());
            let sheet = value.lines().and_then(|lines| {
                let lines = lines.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty());
                Sheet::rules(
                    &String::from_iter(lines.map(|line| format!("vars.{line}\n"))),
                    Some(name.as_ref()),
                    limits,
                )
                .ok()
            });
            let sheet = sheet.ok_or_else(|| wrongly_typed(&map, name, value, "like `keys = 0; hp = 3`"))?;
            let names = Vec::from_iter(sheet.variables().map(|name| quoted(name)));
            self.report.read(&map, format!("the variables {}", names.join(", ")));
            variables = Some(sheet);
        }
        Ok(variables)
    }

    /// The field that a property of this name gives its value to.
    pub(super) fn field_of(&mut self, name: &str) -> Option<&'static str> {
        match (self.meaning(name), role_of_property(name)) {
            (Some(&Meaning::Field(field)), _) | (None, Some(Role::Field(field))) => Some(field),
            _ => None,
        }
    }

    /// Records a name that the project has, though this level may not use it.
    pub fn know(&mut self, name: &str) {
        if !self.meanings.is_empty() && !self.seen.contains(name) {
            self.seen.insert(name.to_owned());
        }
    }

    /// The entry of `[names]`.
    pub fn meaning(&mut self, name: &str) -> Option<&'a Meaning> {
        self.know(name);
        self.meanings.get(name).or_else(|| self.meanings.get(&name.to_lowercase())).copied()
    }

    /// The entry for a property with just this value, such as `terrain=swamp`.
    fn meaning_of_value(&mut self, name: &str, value: &Property) -> Option<&'a Meaning> {
        self.rules.and(value.text()).and_then(|text| self.meaning(&format!("{name}={text}")))
    }

    /// The property of the last of these things that has it, unless it is empty or switched off.
    pub(super) fn setting<'t>(&mut self, things: &'t [Thing], name: &str) -> Option<&'t Property> {
        property(things, name)
            .filter(|value| !value.is_empty() && !matches!(self.meaning(name), Some(Meaning::Nothing)))
    }

    /// The number of the floor that a layer says it is on.
    pub(super) fn floor_number(&mut self, layer: &Thing) -> Option<i64> {
        let is_floor = |(name, _): &(&String, &Property)| self.field_of(name) == Some(FLOOR);
        let own = layer.properties.iter().filter(is_floor).find_map(|(_, value)| value.number()?.as_i64());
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
            let Some(mut own) = self.brush_of_names(thing, things)? else { return Ok(None) };
            for (name, value) in &thing.properties {
                let is_replaced = things[index + 1..].iter().any(|inner| inner.properties.contains_key(name));
                let is_taken = taken.contains(&name.to_lowercase()) && self.meaning(name).is_none();
                if !is_replaced && !is_taken && !self.read_property(&mut own, thing, things, name, value)? {
                    unread.push(name);
                }
            }
            if thing.kind == Kind::Tile && index + 1 == things.len() && own.is_dry() && !own.is_named {
                self.report_plain_tile(&brush, thing, index > 0);
            }
            brush = brush.then(&own.turned(thing.turn));
        }
        for name in unread.into_iter().filter(|name| !(brush.is_patrol && PATROL_KEYS.contains(&&*name.to_lowercase())))
        {
            let hint = suggestion(name, FIELDS).map(|hint| format!(" ({hint})")).unwrap_or_default();
            self.report.ignored("properties", quoted(name) + &hint);
        }
        Ok(Some(brush))
    }

    /// Says what became of a tile that has no rule of its own. Those of a tileset that have only a number are too many.
    fn report_plain_tile(&mut self, outer: &Brush, tile: &Thing, has_tileset: bool) {
        let name = tile.names.iter().rfind(|name| !name.contains(':')).or(tile.names.last().filter(|_| !has_tileset));
        match name.map(|name| Thing::new(Kind::Tile, [name.as_str()], Properties::new())) {
            Some(tile) if outer.wall_by_layer => {
                self.report.read(&tile, "wall = true, by the name of the layer".into())
            }
            Some(tile) if outer.is_dry() => self.report.ignore(&tile),
            _ => {}
        }
    }

    /// The rules that `[names]` gives to the collision shapes of the last of these things.
    pub(super) fn shapes_brush(&mut self, things: &[Thing]) -> Result<Brush> {
        let mut brush = Brush::default();
        if !self.read_property(&mut brush, &things[things.len() - 1], things, SHAPES, &switched_on())? {
            self.report.ignored("properties", quoted(SHAPES));
        }
        Ok(brush)
    }

    /// `thing` is one of `things`.
    fn brush_of_names(&mut self, thing: &Thing, things: &[Thing]) -> Result<Option<Brush>> {
        let meanings = Vec::from_iter(thing.names.iter().filter_map(|name| self.meaning(name)));
        if matches!(meanings.last(), Some(Meaning::Nothing)) {
            self.report.ignored("as `[names]` asks", thing.name());
            return Ok(None);
        }
        let mut brush = Brush { is_named: !meanings.is_empty(), ..Brush::default() };
        for name in thing.names.iter().filter(|_| meanings.is_empty()) {
            match field_of_name(thing.kind, name) {
                Some("wall") if thing.kind == Kind::Layer => {
                    brush.wall_by_layer = true;
                    self.report.read(thing, "wall = true".into());
                }
                Some(field) => self.set(&mut brush, thing, field, name, &switched_on())?,
                None => {}
            }
        }
        meanings.into_iter().try_for_each(|meaning| self.lay(&mut brush, thing, things, meaning))?;
        Ok(Some(brush))
    }

    fn lay(&mut self, brush: &mut Brush, thing: &Thing, things: &[Thing], meaning: &Meaning) -> Result<()> {
        match meaning {
            Meaning::Nothing => {}
            Meaning::Field(field) => self.set(brush, thing, field, field, &switched_on())?,
            Meaning::Fields { fixed, written, .. } => {
                written.iter().for_each(|(field, value)| self.report.read(thing, format!("{field} = {value}")));
                brush.fields.push((**fixed).clone());
            }
        }
        for (field, source) in sources(meaning) {
            let missing =
                || refusal(thing, &thing.name(), format!("there is no {} to take `{field}` from", quoted(source)));
            self.set(brush, thing, field, source, property(things, source).ok_or_else(missing)?)?;
        }
        Ok(())
    }

    /// Whether the property has a meaning.
    fn read_property(
        &mut self,
        brush: &mut Brush,
        thing: &Thing,
        things: &[Thing],
        name: &str,
        value: &Property,
    ) -> Result<bool> {
        let by_value = self.meaning_of_value(name, value);
        let is_off = value.is_empty() || value.truth() == Some(false);
        match (by_value.or(self.meaning(name)), role_of_property(name)) {
            (Some(Meaning::Nothing), _) => self.report.ignored("as `[names]` asks", quoted(name)),
            (Some(&Meaning::Field(field)), _) | (None, Some(Role::Field(field))) if by_value.is_none() => {
                self.set(brush, thing, field, name, value)?;
                return Ok(field != FLOOR || thing.kind == Kind::Layer && value.number().is_some_and(|it| it.is_i64()));
            }
            (Some(meaning), _) if by_value.is_some() || !is_off => {
                brush.is_named = true;
                self.lay(brush, thing, things, meaning)?;
            }
            (None, None) => return Ok(false),
            (None, Some(Role::Collides)) if !is_off => self.set(brush, thing, "wall", name, value)?,
            (None, Some(Role::Bars(way))) if !is_off => {
                value.truth().ok_or_else(|| wrongly_typed(thing, name, value, "true or false"))?;
                brush.barred.push(way);
                self.report.read(thing, format!("barred to a walker going {way}"));
            }
            (None, Some(Role::LeastCost(way))) if !is_off => {
                let cost = value.as_field("cost", &self.places).map_err(|it| wrongly_typed(thing, name, value, it))?;
                let cost = cost.as_f64().unwrap_or(1.0).max(1.0);
                brush.least_costs.push((way, cost));
                let rule =
                    way.map_or_else(|| format!("cost = {cost} or more"), |way| format!("cost = {cost} going {way}"));
                self.report.read(thing, rule);
            }
            _ => {}
        }
        Ok(true)
    }

    /// Gives a field the value of the property `name`.
    fn set(&mut self, brush: &mut Brush, thing: &Thing, field: &str, name: &str, value: &Property) -> Result<()> {
        let (typed, text) = (value.as_field(field, &self.places), value.text().unwrap_or(""));
        // Editors fill in every field of a class, so these stand for "none".
        let is_none =
            text == "false" && typed != Ok(false.into()) || text == "0" && matches!(field, "spring" | "ticks");
        if field == PATROL && !value.is_empty() {
            brush.is_patrol = value.truth() != Some(false);
        }
        if value.is_empty() || is_none || [FLOOR, PATROL].contains(&field) {
            return Ok(());
        }
        let is_computed = matches!(field, "cost" | "ticks" | "deadly" | "ice" | "spring") && value.number().is_none();
        let typed = match typed {
            Err(_) if is_computed && text.parse::<Expr>().is_ok() => Value::from(text),
            _ => typed.map_err(|expected| wrongly_typed(thing, name, value, expected))?,
        };
        self.report.read(thing, format!("{field} = {typed}"));
        let mistake = |cause: &dyn std::fmt::Display| {
            refusal(thing, &quoted(name), format!("{} has a mistake: {cause}", quoted(name)))
        };
        brush.fields.push(tile_fields(&Map::from_iter([(field.to_owned(), typed)])).map_err(|error| mistake(&error))?);
        Ok(())
    }

    /// Warns of the entries of `[names]` that nothing has, as another level's may be. One slip from a name is an error.
    pub(super) fn unused_names(&self) -> Result<Vec<Diagnostic>> {
        let seen = BTreeSet::from_iter(self.seen.iter().map(|name| name.to_lowercase()));
        // Whether a level has some value or tile is chance; a slip shows in the part before it.
        let is_seen =
            |name: &str| seen.contains(name) || name.split(['=', ':']).next().is_some_and(|it| seen.contains(it));
        let unnamed =
            || self.seen.iter().map(String::as_str).filter(|it| !self.meanings.contains_key(&it.to_lowercase()));
        let (mut warnings, Some(rules)) = (Vec::new(), self.rules) else { return Ok(Vec::new()) };
        for (name, _) in rules.names.iter().filter(|(name, _)| !is_seen(&name.to_lowercase())).take(100) {
            let (message, place) =
                (format!("nothing in the map is called {}", quoted(name)), rules.name_location(name));
            let is_near =
                |own: &&str| own.len() < 100 && strsim::osa_distance(&own.to_lowercase(), &name.to_lowercase()) == 1;
            if let Some(near) = unnamed().find(is_near) {
                let help = format!("did you mean `{near}`? If not, add `\"{near}\" = {{}}`");
                return Err(Error::invalid(message).with_help(help).at_known(place));
            }
            warnings.push(
                suggestion(name, unnamed())
                    .into_iter()
                    .fold(Diagnostic::new(message), Diagnostic::with_help)
                    .at_known(place),
            );
        }
        Ok(warnings)
    }
}

/// The tile fields that a meaning takes from properties, each with the property's name.
fn sources(meaning: &Meaning) -> &[(&'static str, String)] {
    if let Meaning::Fields { taken, .. } = meaning { taken } else { &[] }
}
