//! A layer, tile or object as an editor describes it, and its properties as values of tile fields.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::brush::Turn;
use crate::formats::text::quoted;
use crate::level::Direction;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats) enum Kind {
    Layer,
    Tileset,
    Tile,
    Object,
    /// A property of the whole map.
    Map,
}

#[derive(Clone)]
pub(in crate::formats) struct Thing {
    pub kind: Kind,
    /// All that it is called, from the most general name to the most particular.
    pub names: Vec<String>,
    pub properties: Properties,
    /// How its directions are turned.
    pub turn: Turn,
}

/// What it takes to find the cell that a property names.
#[derive(Default)]
pub(super) struct Places {
    /// What the editor calls the map's top left cell.
    pub corner: [i64; 2],
    /// The floor that is being read, if the map has several.
    pub floor: Option<u32>,
    /// The column, row and floor of each object, by its id.
    pub objects: FxHashMap<String, [i64; 3]>,
}

pub(in crate::formats) type Properties = BTreeMap<String, Property>;

#[derive(Clone)]
pub(in crate::formats) enum Property {
    /// Text, a number, a colour or a truth value. An optional field that was left unset is empty.
    Text(String),
    /// A column and a row.
    Cell([i64; 2]),
    /// The id of an object.
    Reference(String),
    List(Vec<Property>),
    /// A value of a class.
    Members(Properties),
}

impl Thing {
    pub fn new<'a>(kind: Kind, names: impl IntoIterator<Item = &'a str>, properties: Properties) -> Self {
        let names = names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect();
        Self { kind, names, properties, turn: Turn::default() }
    }

    /// What notes call it, without its kind.
    pub fn name(&self) -> String {
        self.names.last().map_or("(no name)".into(), |name| quoted(name))
    }
}

/// The property of the last of these things that has it.
pub(super) fn property<'a>(things: &'a [Thing], name: &str) -> Option<&'a Property> {
    things.iter().rev().find_map(|Thing { properties, .. }| {
        properties.get(name).or_else(|| Some(properties.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?.1))
    })
}

impl Kind {
    pub fn noun(self) -> &'static str {
        ["layer", "tileset", "tile", "object", "map property"][self as usize]
    }
}

impl Property {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text.trim()) } else { None }
    }

    /// Text as it is, a list of texts as lines, and a class as lines of `name = value`.
    pub(super) fn lines(&self) -> Option<String> {
        let member = |(name, value): (&String, &Self)| match value {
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
        self.text() == Some("") || matches!(self, Self::List(items) if items.is_empty())
    }

    /// The value as a level file would have it for this tile field, or what the field takes.
    pub(super) fn as_field(&self, field: &str, places: &Places) -> Result<Value, &'static str> {
        let name = || self.text().filter(|&text| text != "true").map(Value::from);
        match field {
            "wall" | "deadly" | "start" | "goal" | "ice" | "crate" | "stairs" => {
                self.truth().map(Value::from).ok_or("true or false")
            }
            "cost" => self.number().filter(|cost| cost.as_f64() >= Some(0.0)).ok_or("a number from 0 up"),
            "height" => self.number().ok_or("a number"),
            "spring" | "ticks" => self.number().filter(Value::is_u64).ok_or("a whole number from 1 up"),
            "if" | "do" => self.lines().map(Value::from).ok_or("text"),
            "conveyor" => self.text().and_then(direction).ok_or("a direction"),
            "exits" | "entries" | "fences" => self.directions().ok_or("a list of directions"),
            "portal" => match self.cell(places) {
                Some(cell) => {
                    cell[..2 + usize::from(places.floor.is_some())].iter().map(|&it| u32::try_from(it).ok()).collect()
                }
                None => name(),
            }
            .ok_or("a name, or a cell of this level"),
            "hazard" => self.window().ok_or("ticks, as in `from=0 until=2 every=4`"),
            _ => name().ok_or("a name"),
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
        words(&self.lines()?).filter(|&word| word != "none").map(direction).collect()
    }

    /// The column, row and floor of a point, an object, or a cell as the editor numbers it.
    pub(super) fn cell(&self, Places { corner, floor, objects }: &Places) -> Option<[i64; 3]> {
        let (here, number) = (floor.unwrap_or(0).into(), |word: &str| word.parse::<i32>().ok().map(i64::from));
        match self {
            Self::Cell([x, y]) => Some([*x, *y, here]),
            Self::Reference(id) => objects.get(id).copied(),
            _ => match words(self.text()?).map(number).collect::<Option<Vec<_>>>()?[..] {
                [x, y] => Some([x - corner[0], y - corner[1], here]),
                [x, y, z] if floor.is_some() => Some([x - corner[0], y - corner[1], z]),
                _ => None,
            },
        }
    }

    fn window(&self) -> Option<Value> {
        let text = self.lines()?.to_lowercase();
        let entry = |pair: &[&str]| Some((pair[0].to_owned(), Self::Text((*pair.get(1)?).to_owned()).number()?));
        Vec::from_iter(words(&text).filter(|&word| word != "true")).chunks(2).map(entry).collect()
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
