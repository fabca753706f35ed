//! A layer, tile or object as an editor describes it, and its properties as values of tile fields.

use serde_json::{Map, Value, json};

use crate::formats::text::quoted;
use crate::level::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats) enum Kind {
    Layer,
    Tileset,
    Tile,
    Object,
}

#[derive(Clone, Debug)]
pub(in crate::formats) struct Thing {
    pub kind: Kind,
    /// All that it is called, from the most general name to the most particular. Some may be empty.
    pub names: Vec<String>,
    pub properties: Vec<(String, Property)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::formats) enum Property {
    /// An optional field that was left empty.
    Unset,
    /// Text, a number or a truth value.
    Text(String),
    Color(String),
    /// A point or another object, as a column and row of the map.
    Cell([i64; 2]),
    List(Vec<Property>),
    /// A value of a class.
    Members(Vec<(String, Property)>),
    /// Something that no tile field takes, described.
    Other(&'static str),
}

impl Thing {
    pub fn new<'a>(kind: Kind, names: impl IntoIterator<Item = &'a str>, properties: Vec<(String, Property)>) -> Self {
        Self { kind, names: names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect(), properties }
    }

    /// What notes call it, without its kind.
    pub fn name(&self) -> String {
        self.names.last().map_or("(no name)".into(), |name| quoted(name))
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        let find = |same: fn(&str, &str) -> bool| self.properties.iter().find(|(own, _)| same(own, name));
        find(str::eq).or_else(|| find(str::eq_ignore_ascii_case)).map(|(_, value)| value)
    }
}

impl Kind {
    pub fn noun(self) -> &'static str {
        ["layer", "tileset", "tile", "object"][self as usize]
    }
}

impl Property {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text.trim()) } else { None }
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
            Self::Cell(_) => "a cell".into(),
            Self::List(_) => "a list".into(),
            Self::Members(_) => "a class".into(),
            Self::Other(what) => (*what).into(),
        }
    }

    /// The value as a level file would have it for this tile field, or what the field takes.
    /// `corner` is what the editor calls the map's top left cell.
    pub fn as_field(&self, field: &str, corner: [i64; 2]) -> Result<Value, &'static str> {
        match field {
            "wall" | "deadly" | "start" | "goal" | "ice" => self.truth().map(Value::from).ok_or("true or false"),
            "cost" => self.number().filter(|cost| cost.as_f64() >= Some(0.0)).ok_or("a number from 0 up"),
            "height" => self.number().ok_or("a number"),
            "spring" => {
                self.number().filter(|n| matches!(n.as_u64(), Some(1..=0xFFFF_FFFF))).ok_or("a whole number from 1 up")
            }
            "conveyor" => self.text().and_then(direction).ok_or("a direction"),
            "exits" | "entries" => self.directions().ok_or("a list of directions"),
            "portal" => self.portal(corner).ok_or("a name, or a cell on the map"),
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

    fn portal(&self, corner: [i64; 2]) -> Option<Value> {
        let [x, y] = match self {
            Self::Cell(cell) => *cell,
            _ => match words(self.text()?).map(str::parse::<i32>).collect::<Result<Vec<_>, _>>().as_deref() {
                Ok(&[x, y]) => [i64::from(x) - corner[0], i64::from(y) - corner[1]],
                _ => return self.text().filter(|text| !matches!(*text, "true" | "false")).map(Value::from),
            },
        };
        Some(json!([u32::try_from(x).ok()?, u32::try_from(y).ok()?]))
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
