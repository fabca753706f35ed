//! Says what a thing means: by `[names]` first, and by convention where that is silent.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};

use super::brush::Brush;
use super::conventions::{Role, field_of_name, role_of_property};
use super::report::Report;
use super::thing::{Kind, Origin, Property, Thing};
use crate::error::{Diagnostic, suggestion};
use crate::formats::level_file::{FIELDS, FLOOR, Meaning, PATROL, Sheet, tile_fields};
use crate::formats::text::quoted;
use crate::level::{Expr, Script};
use crate::limits::Limits;

/// What a patrol's properties may say beside its way.
const PATROL_KEYS: [&str; 3] = ["repeat", "from", "swap"];

/// What `[names]` calls a tile's collision shapes.
pub(in crate::formats) const SHAPES: &str = "collision shapes";

pub(in crate::formats) struct Interpreter<'a> {
    rules: Option<&'a Sheet>,
    /// By name as written, and in lower case.
    meanings: FxHashMap<String, &'a Meaning>,
    /// Every name in the file, to tell a misspelt entry of `[names]`.
    seen: FxHashSet<String>,
    /// The variables and plates, by which a word in place of a number is told from a slip.
    operands: FxHashSet<String>,
    /// The `[vars]` that the map's own properties give.
    pub(super) map_variables: Option<Sheet>,
    pub(super) origin: Origin,
    pub(super) report: Report,
}

impl<'a> Interpreter<'a> {
    pub fn new(rules: Option<&'a Sheet>, corner: [i64; 2]) -> Self {
        let entries = rules.iter().flat_map(|rules| &rules.names);
        let lowered = entries.clone().map(|(name, meaning)| (name.to_lowercase(), meaning));
        let meanings = lowered.chain(entries.map(|(name, meaning)| (name.clone(), meaning))).collect();
        let plates = rules.iter().flat_map(|rules| &rules.names).filter_map(|(_, meaning)| match meaning {
            Meaning::Fields { fixed, .. } => fixed.plate.as_ref(),
            _ => None,
        });
        let variables = rules.iter().flat_map(|rules| rules.variables());
        Self {
            rules,
            meanings,
            seen: FxHashSet::default(),
            operands: plates.chain(variables).cloned().chain(["x", "y", "z", "dx", "dy"].map(String::from)).collect(),
            map_variables: None,
            origin: Origin { corner, floor: None },
            report: Report::default(),
        }
    }

    /// Reads the properties of the map as a whole, of which only `vars` has a meaning.
    pub fn read_map_properties(&mut self, properties: &[(String, Property)], limits: &Limits) {
        for (name, value) in properties {
            if !name.eq_ignore_ascii_case("vars") || value.is_empty() || self.is_named(name) {
                self.report.ignored("properties", quoted(name));
                continue;
            }
            let (map, lines) =
                (Thing::new(Kind::Map, [name.as_str()], Vec::new()), value.lines().unwrap_or(value.described()));
            let keys = lines
                .split([';', '\n'])
                .filter(|line| !line.trim().is_empty())
                .map(|line| format!("vars.{}\n", line.trim()));
            match Sheet::rules(&keys.collect::<String>(), Some(name.as_ref()), limits) {
                Ok(sheet) => {
                    self.report.read(
                        &map,
                        format!("the variables {}", Vec::from_iter(sheet.variables().map(|it| quoted(it))).join(", ")),
                    );
                    self.operands.extend(sheet.variables().cloned());
                    self.map_variables = Some(sheet);
                }
                Err(_) => self.problem(
                    &map,
                    format!("it was left out, as it must be like `keys = 0; hp = 3`, not {}", quoted(&lines)),
                ),
            }
        }
    }

    /// Takes note of a property before any is read, in case it names a plate.
    pub fn preview(&mut self, name: &str, value: &str) {
        let gives_plate = |meaning: &&Meaning| match meaning {
            Meaning::Fields { taken, .. } => {
                taken.iter().any(|(field, source)| *field == "plate" && source.eq_ignore_ascii_case(name))
            }
            _ => false,
        };
        if self.field_of(name) == Some("plate") || self.meanings.values().any(gives_plate) {
            self.operands.insert(value.trim().to_owned());
        }
    }

    /// The field that a property of this name gives its value to.
    fn field_of(&mut self, name: &str) -> Option<&'static str> {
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

    pub fn remark(&mut self, remark: String) {
        self.report.remark(remark);
    }

    pub fn problem(&mut self, thing: &Thing, problem: impl Into<String>) {
        self.report.problem(thing, problem.into());
    }

    /// Lists a thing that gave no rule.
    pub fn ignore(&mut self, thing: &Thing) {
        let what = ["layers", "tilesets", "tiles", "objects", "properties"][thing.kind as usize];
        self.report.ignored(what, thing.name());
    }

    /// Whether `[names]` has an entry for it.
    pub fn is_named(&mut self, name: &str) -> bool {
        self.meaning(name).is_some()
    }

    fn meaning(&mut self, name: &str) -> Option<&'a Meaning> {
        self.know(name);
        self.meanings.get(name).or_else(|| self.meanings.get(&name.to_lowercase())).copied()
    }

    /// The rules of a thing that lies in something with the brush `outer`, or `None` if it is switched off.
    pub fn brush(&mut self, outer: &Brush, thing: &Thing) -> Option<Brush> {
        let parts = || thing.tile.as_deref().into_iter().chain([thing]);
        let meanings = parts().flat_map(|part| &part.names).filter_map(|name| self.meaning(name));
        let sources =
            meanings.flat_map(|meaning| if let Meaning::Fields { taken, .. } = meaning { &taken[..] } else { &[] });
        let mut taken = sources.map(|(_, source)| source.as_str()).collect();
        parts().try_fold(outer.clone(), |outer, part| {
            let own = self.own_brush(&outer, part, thing, &mut taken)?;
            if part.kind == Kind::Tile && own.is_dry() && !own.is_named && thing.tile.is_none() {
                self.ignore_tile(&outer, part);
            }
            Some(outer.then(&own.turned(part.turn)))
        })
    }

    /// Says what became of a tile that has no rule of its own.
    fn ignore_tile(&mut self, outer: &Brush, tile: &Thing) {
        // Tiles that are known only by a number are too many to list.
        let Some(name) = tile.names.iter().rfind(|name| !name.contains(':')) else { return };
        let named = Thing::new(Kind::Tile, [name.as_str()], Vec::new());
        if outer.wall_by_layer {
            self.report.read(&named, "wall = true, by the name of the layer".into());
        } else if outer.is_dry() {
            self.ignore(&named);
        }
    }

    /// The rules that `[names]` gives to a tile's collision shapes.
    pub fn shapes_brush(&mut self, tile: &Thing) -> Brush {
        let (mut brush, truth) = (Brush::default(), Property::Text("true".into()));
        if !self.read_property(&mut brush, [tile; 2], SHAPES, &truth, &mut Vec::new()) {
            self.report.ignored("properties", quoted(SHAPES));
        }
        brush
    }

    /// The number of the floor that a layer says it is on.
    pub fn floor_number(&mut self, layer: &Thing) -> Option<i64> {
        let is_floor = |(name, _): &&(String, Property)| self.field_of(name) == Some(FLOOR);
        let own = layer.properties.iter().filter(is_floor).find_map(|(_, value)| value.number()?.as_i64());
        let named = |name: &String| if let Meaning::Fields { floor, .. } = self.meaning(name)? { *floor } else { None };
        own.or(layer.names.iter().rev().find_map(named))
    }

    /// `thing` is `whole`, or its tile.
    fn own_brush(&mut self, outer: &Brush, thing: &Thing, whole: &Thing, taken: &mut Vec<&'a str>) -> Option<Brush> {
        let meanings: Vec<&Meaning> = thing.names.iter().filter_map(|name| self.meaning(name)).collect();
        if matches!(meanings.last(), Some(Meaning::Nothing)) {
            self.report.ignored("as `[names]` asks", thing.name());
            return None;
        }
        let mut brush = Brush { is_named: !meanings.is_empty(), ..Brush::default() };
        for field in
            thing.names.iter().filter(|_| meanings.is_empty()).filter_map(|name| field_of_name(thing.kind, name))
        {
            if field == "wall" && thing.kind == Kind::Layer {
                brush.wall_by_layer = true;
                self.report.read(thing, "wall = true".into());
            } else {
                self.set(&mut brush, thing, field, field, &Property::Text("true".into()));
            }
        }
        for meaning in meanings {
            self.lay(&mut brush, [thing, whole], meaning, taken);
        }
        let mut unread = Vec::new();
        for (name, value) in &thing.properties {
            if !self.read_property(&mut brush, [thing, whole], name, value, taken) {
                unread.push(name.as_str());
            }
        }
        let is_read = |name: &str| {
            let patrol_keys = PATROL_KEYS.iter().filter(|_| outer.then(&brush).is_patrol);
            taken.iter().chain(patrol_keys).any(|read| read.eq_ignore_ascii_case(name))
        };
        for name in unread.into_iter().filter(|name| !is_read(name)) {
            let hint = suggestion(name, FIELDS).map(|hint| format!(" ({hint})")).unwrap_or_default();
            self.report.ignored("properties", quoted(name) + &hint);
        }
        Some(brush)
    }

    /// The cells of the first property that is a patrol's way, if it has such a one.
    pub fn waypoints(&mut self, thing: &Thing) -> Option<Vec<[i64; 2]>> {
        thing.all_properties().find_map(|(name, value)| {
            let is_way = self.field_of(name) == Some(PATROL);
            let items = if let Property::List(items) = value { items } else { std::slice::from_ref(value) };
            let cell = |item: &Property| if let Property::Cell([x, y, _]) = *item { Some([x, y]) } else { None };
            items.iter().map(cell).collect::<Option<_>>().filter(|_| is_way && !items.is_empty())
        })
    }

    /// `taken` gains the properties that the meaning takes values from.
    fn lay(&mut self, brush: &mut Brush, [thing, whole]: [&Thing; 2], meaning: &'a Meaning, taken: &mut Vec<&'a str>) {
        match meaning {
            Meaning::Nothing => {}
            Meaning::Field(field) => self.set(brush, thing, field, field, &Property::Text("true".into())),
            Meaning::Fields { fixed, written, taken: sources, .. } => {
                written.iter().for_each(|(field, value)| self.report.read(thing, format!("{field} = {value}")));
                brush.fields.push((**fixed).clone());
                for (field, source) in sources {
                    taken.push(source);
                    match whole.property(source) {
                        Some(value) => self.set(brush, thing, field, source, value),
                        None => self.problem(thing, format!("there is no {} to take `{field}` from", quoted(source))),
                    }
                }
            }
        }
    }

    /// Whether the property has a meaning.
    fn read_property(
        &mut self,
        brush: &mut Brush,
        [thing, whole]: [&Thing; 2],
        name: &str,
        value: &Property,
        taken: &mut Vec<&'a str>,
    ) -> bool {
        let by_value = value.text().and_then(|text| self.meaning(&format!("{name}={text}")));
        let role = match (by_value, self.meaning(name)) {
            (Some(Meaning::Nothing), _) | (None, Some(Meaning::Nothing)) => {
                self.report.ignored("as `[names]` asks", quoted(name));
                return true;
            }
            (None, Some(Meaning::Field(field))) => Role::Field(field),
            (Some(meaning), _) | (None, Some(meaning)) => {
                if by_value.is_some() || !value.is_empty() && value.truth() != Some(false) {
                    brush.is_named = true;
                    self.lay(brush, [thing, whole], meaning, taken);
                }
                return true;
            }
            // A value that was taken for one field is not read again as another.
            (None, None) if taken.iter().any(|taken| taken.eq_ignore_ascii_case(name)) => return true,
            (None, None) => match role_of_property(name) {
                Some(role) => role,
                None => return false,
            },
        };
        match (role, value.truth()) {
            (Role::Field(FLOOR), _) => {
                return thing.kind == Kind::Layer && value.number().is_some_and(|it| it.is_i64());
            }
            (Role::Field(field), _) => self.set(brush, thing, field, name, value),
            (Role::Collides | Role::Bars(_), Some(false)) => {}
            (Role::Collides, _) => self.set(brush, thing, "wall", name, value),
            (Role::Bars(direction), Some(true)) => {
                brush.barred.push(direction);
                self.report.read(thing, format!("barred to a walker going {direction}"));
            }
            (Role::Bars(_), None) => self.wrongly_typed(thing, name, value, "true or false"),
            (Role::LeastCost, _) => match value.as_field("cost", self.origin) {
                Ok(cost) if cost.is_number() => {
                    brush.least_cost = cost.as_f64().unwrap_or(1.0).max(1.0);
                    self.report.read(thing, format!("cost = {} or more", brush.least_cost));
                }
                _ if value.is_empty() => {}
                _ => self.wrongly_typed(thing, name, value, "a number from 0 up"),
            },
            (Role::Beyond(why), _) => self.problem(thing, format!("{} was left out, as {why}", quoted(name))),
        }
        true
    }

    /// Gives a field the value of the property `name`.
    fn set(&mut self, brush: &mut Brush, thing: &Thing, field: &str, name: &str, value: &Property) {
        // Editors fill in every field of a class, so these stand for "none".
        let is_none = matches!((field, value.text()), ("spring" | "ticks", Some("0")) | ("hazard", Some("false")));
        if value.is_empty() || is_none || field == FLOOR {
            return;
        }
        if field == PATROL {
            brush.is_patrol = value.truth() != Some(false);
            return;
        }
        let mistake = match (field, value.lines()) {
            ("if", Some(text)) => text.parse::<Expr>().err(),
            ("do", Some(text)) => text.parse::<Script>().err(),
            _ => None,
        };
        if let Some(mistake) = mistake {
            return self.problem(thing, format!("{} was left out, as it has a mistake: {mistake}", quoted(name)));
        }
        let is_expression = |text: &&str| {
            let is_known =
                |expression: Expr| expression.names().all(|name| name != *text || self.operands.contains(name));
            matches!(field, "cost" | "ticks" | "deadly" | "ice" | "spring")
                && value.number().is_none()
                && text.parse().is_ok_and(is_known)
        };
        let value_of_field = value
            .as_field(field, self.origin)
            .or_else(|expected| value.text().filter(is_expression).map(Value::from).ok_or(expected));
        let value_of_field = value_of_field.map(|value| Map::from_iter([(field.to_owned(), value)]));
        match value_of_field.and_then(|values| Ok((tile_fields(&values).map_err(|_| "in range")?, values))) {
            Ok((fields, values)) => {
                brush.fields.push(fields);
                self.report.read(thing, format!("{field} = {}", values[field]));
            }
            Err(expected) => self.wrongly_typed(thing, name, value, expected),
        }
    }

    pub(super) fn wrongly_typed(&mut self, thing: &Thing, name: &str, value: &Property, expected: &str) {
        self.problem(
            thing,
            format!("{} was left out, as it must be {expected}, not {}", quoted(name), value.described()),
        );
    }

    /// The notes and the warnings.
    pub(super) fn finish(self) -> (Vec<String>, Vec<Diagnostic>) {
        let (notes, mut warnings) = self.report.finish();
        let seen: FxHashSet<String> = self.seen.iter().map(|name| name.to_lowercase()).collect();
        let mut known: Vec<&str> = self.seen.iter().map(String::as_str).collect();
        known.sort_unstable();
        let Some(rules) = self.rules else { return (notes, warnings) };
        // Whether a level has some value or tile is chance; a slip shows in the part before it.
        let is_unknown = |name: &&String| {
            let stem = name.split(['=', ':']).next().unwrap_or(name);
            !seen.contains(&name.to_lowercase()) && !seen.contains(&stem.to_lowercase())
        };
        for name in rules.names.iter().map(|(name, _)| name).filter(is_unknown).take(20) {
            let warning = Diagnostic::new(format!("nothing in the map is called {}", quoted(name)));
            let warning = suggestion(name, known.iter().copied()).into_iter().fold(warning, Diagnostic::with_help);
            warnings.push(warning.at_known(rules.name_location(name)));
        }
        (notes, warnings)
    }
}
