//! A layer, tile or object as an editor describes it, and its properties as values of tile fields.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::brush::Turn;
use crate::formats::text::quoted;
use crate::level::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats) enum Kind {
    Layer,
    Tileset,
    Tile,
    Object,
    /// A property of the whole map.
    Map,
}

#[derive(Clone, Debug)]
pub(in crate::formats) struct Thing {
    pub kind: Kind,
    /// All that it is called, from the most general name to the most particular. Some may be empty.
    pub names: Vec<String>,
    pub properties: Vec<(String, Property)>,
    /// How its directions are turned.
    pub turn: Turn,
    /// The tile that an object is drawn with, less what the object overrides.
    pub tile: Option<Box<Thing>>,
}

/// What the cells that a property names are counted from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// What the editor calls the map's top left cell.
    pub corner: [i64; 2],
    /// The floor that is being read, if the map has several.
    pub floor: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::formats) enum Property {
    /// An optional field that was left empty.
    Unset,
    /// Text, a number or a truth value.
    Text(String),
    Color(String),
    /// A point or another object, as a column, row and floor of the map.
    Cell([i64; 3]),
    /// The id of an object whose cell is not known yet.
    Reference(u32),
    List(Vec<Property>),
    /// A value of a class.
    Members(Vec<(String, Property)>),
    /// Something that no tile field takes, described.
    Other(&'static str),
}

impl Thing {
    pub fn new<'a>(kind: Kind, names: impl IntoIterator<Item = &'a str>, properties: Vec<(String, Property)>) -> Self {
        let names = names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect();
        Self { kind, names, properties, turn: Turn::default(), tile: None }
    }

    /// What notes call it, without its kind.
    pub fn name(&self) -> String {
        self.names.last().map_or("(no name)".into(), |name| quoted(name))
    }

    /// Its own, and then its tile's.
    pub(super) fn all_properties(&self) -> impl Iterator<Item = &(String, Property)> {
        self.properties.iter().chain(self.tile.iter().flat_map(|tile| &tile.properties))
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        let find = |same: fn(&str, &str) -> bool| self.all_properties().find(|(own, _)| same(own, name));
        find(str::eq).or_else(|| find(str::eq_ignore_ascii_case)).map(|(_, value)| value)
    }
}

impl Kind {
    pub fn noun(self) -> &'static str {
        ["layer", "tileset", "tile", "object", "map property"][self as usize]
    }
}

impl Property {
    /// With each reference replaced by its object's cell.
    pub fn resolved(&self, places: &FxHashMap<u32, [i64; 3]>) -> Self {
        match self {
            Self::Reference(id) => places.get(id).map_or(Self::Other("an object that is gone"), |&at| Self::Cell(at)),
            Self::List(items) => Self::List(items.iter().map(|item| item.resolved(places)).collect()),
            _ => self.clone(),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text.trim()) } else { None }
    }

    /// Text as it is, a list of texts as lines, and a class as lines of `name = value`.
    pub(super) fn lines(&self) -> Option<String> {
        let member = |(name, value): &(String, Self)| match value {
            Self::Members(_) => Some(format!("{name} = {{ {} }}", value.lines()?.replace('\n', ", "))),
            _ => Some(format!("{name} = {}", value.text()?)),
        };
        let lines: Option<Vec<String>> = match self {
            Self::List(items) => items.iter().map(Self::lines).collect(),
            Self::Members(members) => members.iter().map(member).collect(),
            _ => return self.text().map(str::to_owned),
        };
        Some(lines?.join("\n"))
    }

    pub fn truth(&self) -> Option<bool> {
        match self.text()?.to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::Unset || self.text() == Some("") || matches!(self, Self::List(items) if items.is_empty())
    }

    pub fn described(&self) -> String {
        match self {
            Self::Unset => "nothing".into(),
            Self::Text(text) => quoted(text),
            Self::Color(_) => "a colour".into(),
            Self::Cell(_) | Self::Reference(_) => "a cell".into(),
            Self::List(_) => "a list".into(),
            Self::Members(_) => "a class".into(),
            Self::Other(what) => (*what).into(),
        }
    }

    /// The value as a level file would have it for this tile field, or what the field takes.
    pub(super) fn as_field(&self, field: &str, origin: Origin) -> Result<Value, &'static str> {
        match field {
            "wall" | "deadly" | "start" | "goal" | "ice" | "crate" | "stairs" => {
                self.truth().map(Value::from).ok_or("true or false")
            }
            "cost" => self.number().filter(|cost| cost.as_f64() >= Some(0.0)).ok_or("a number from 0 up"),
            "height" => self.number().ok_or("a number"),
            "spring" | "ticks" => {
                self.number().filter(|n| matches!(n.as_u64(), Some(1..=0xFFFF_FFFF))).ok_or("a whole number from 1 up")
            }
            "if" | "do" => self.lines().map(Value::from).ok_or("text"),
            "becomes" => {
                self.text().filter(|text| text.chars().count() == 1).map(Value::from).ok_or("one map character")
            }
            "conveyor" => self.text().and_then(direction).ok_or("a direction"),
            "exits" | "entries" => self.directions().ok_or("a list of directions"),
            "portal" => self.portal(origin).ok_or("a name, or a cell on the map"),
            "hazard" => self.window().ok_or("ticks, as in `from=0 until=2 every=4`"),
            _ => match self {
                Self::Color(color) if field == "color" => Ok(json!(color)),
                _ => self.text().filter(|text| !matches!(*text, "true" | "false")).map(Value::from).ok_or("a name"),
            },
        }
    }

    pub fn number(&self) -> Option<Value> {
        let text = self.text()?;
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite())?;
        let whole =
            text.parse::<i64>().ok().or((number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64));
        Some(whole.map_or(json!(number), Value::from))
    }

    fn directions(&self) -> Option<Value> {
        match self {
            Self::List(items) => items.iter().map(|item| direction(item.text()?)).collect(),
            _ if self.text()? == "none" => Some(json!([])),
            _ => words(self.text()?).map(direction).collect(),
        }
    }

    fn portal(&self, Origin { corner, floor }: Origin) -> Option<Value> {
        let counted = |[x, y, z]: [i64; 3]| [x - corner[0], y - corner[1], z];
        let cell = match self {
            Self::Cell(cell) => *cell,
            _ => match words(self.text()?)
                .map(|word| word.parse::<i32>().map(i64::from))
                .collect::<Result<Vec<_>, _>>()
                .as_deref()
            {
                Ok(&[x, y]) => counted([x, y, floor.unwrap_or(0).into()]),
                Ok(&[x, y, z]) if floor.is_some() => counted([x, y, z]),
                _ => return self.text().filter(|text| !matches!(*text, "true" | "false")).map(Value::from),
            },
        };
        cell[..2 + usize::from(floor.is_some())].iter().map(|&along| u32::try_from(along).ok()).collect()
    }

    fn window(&self) -> Option<Value> {
        let pairs: Vec<(String, Property)> = match self {
            Self::Members(members) => members.clone(),
            _ if self.text()? == "true" => Vec::new(),
            _ => {
                let words: Vec<&str> = words(self.text()?).collect();
                let pair = |pair: &[&str]| Some((pair[0].to_owned(), Self::Text((*pair.get(1)?).to_owned())));
                words.chunks(2).map(pair).collect::<Option<_>>()?
            }
        };
        let entry = |(key, value): (String, Property)| {
            let key = key.to_lowercase();
            matches!(&*key, "from" | "until" | "every").then_some((key, value.number().filter(Value::is_u64)?))
        };
        pairs.into_iter().map(entry).collect::<Option<Map<_, _>>>().map(Value::Object)
    }
}

/// The words of a list or table, however it is punctuated.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| character.is_whitespace() || ",;:=|[](){}\"'".contains(character))
        .filter(|word| !word.is_empty())
}

/// A direction by its compass name, or as `up`, `down-left` and so on.
pub(super) fn direction_named(word: &str) -> Option<Direction> {
    let name = word.to_lowercase().replace(['-', '_', ' '], "");
    Direction::from_name(
        &name.replace("up", "north").replace("down", "south").replace("left", "west").replace("right", "east"),
    )
}

fn direction(word: &str) -> Option<Value> {
    direction_named(word).map(|direction| json!(direction.name()))
}
