//! A layer, tile or object as an editor describes it, and its properties as values of tile fields.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::brush::Turn;
use crate::formats::level_file::PATROL;
use crate::formats::text::quoted;
use crate::level::Direction;

#[derive(Clone)]
pub(in crate::formats) struct Thing {
    /// `layer`, `tileset`, `tile`, `object` or `map property`.
    pub kind: &'static str,
    /// All that it is called, from the most general name to the most particular.
    pub names: Vec<String>,
    pub properties: Properties,
    /// How its directions are turned.
    pub turn: Turn,
}

/// Every value is text: a list has an item a line, a point is `4, 7`, and what is unset is empty.
pub(in crate::formats) type Properties = BTreeMap<String, String>;

/// The value of a property that refers to an object.
pub(in crate::formats) fn reference(id: &str) -> String {
    format!("<object {id}>")
}

impl Thing {
    pub fn new<'a>(kind: &'static str, names: impl IntoIterator<Item = &'a str>, properties: Properties) -> Self {
        let names = names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect();
        Self { kind, names, properties, turn: Turn::default() }
    }

    /// What notes call it, without its kind.
    pub fn name(&self) -> String {
        self.names.last().map_or("(no name)".into(), |name| quoted(name))
    }

    pub(super) fn property(&self, name: &str) -> Option<&String> {
        let in_any_case = || self.properties.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|it| it.1);
        self.properties.get(name).or_else(in_any_case)
    }
}

/// What it takes to find the cell that a property names.
#[derive(Default)]
pub(super) struct Places {
    /// What the editor calls the map's top left cell.
    pub corner: [i64; 2],
    pub has_floors: bool,
    /// The floor that is being read.
    pub floor: u32,
    /// The column, row and floor of each object, by the [`reference`] to it.
    pub objects: FxHashMap<String, [i64; 3]>,
}

impl Places {
    /// The value as a level file would have it for this field of a tile or a patrol, or what the field takes.
    pub fn value(&self, field: &str, text: &str) -> Result<Value, &'static str> {
        let is_name = text != "true" && !text.contains('\n') && !text.starts_with("<object ");
        let (name, truth) = (is_name.then(|| json!(text)), truth(text).map(Value::from));
        match field {
            "wall" | "deadly" | "start" | "goal" | "ice" | "stairs" | "swap" => truth.ok_or("true or false"),
            "crate" => truth.or(name.filter(|_| !text.is_empty())).ok_or("true or false, or a name"),
            "cost" => number(text).filter(|cost| cost.as_f64() >= Some(0.0)).ok_or("a number from 0 up"),
            "height" => number(text).ok_or("a number"),
            "spring" | "ticks" | "from" => number(text).filter(Value::is_u64).ok_or("a whole number"),
            "if" | "do" => Ok(json!(text)),
            "conveyor" => direction(text).ok_or("a direction"),
            "exits" | "entries" | "fences" => {
                Option::from_iter(words(text).filter(|&it| it != "none").map(direction)).ok_or("a list of directions")
            }
            "portal" => self.cell(text).or(name).ok_or("a name, or a cell of this level"),
            "hazard" => window(&text.to_lowercase()).ok_or("ticks, as in `from=0 until=2 every=4`"),
            PATROL => Ok(text.lines().map(|line| self.cell(line)).collect::<Option<_>>().or(truth).unwrap_or_default()),
            "repeat" => REPEATS.iter().position(|it| it.eq_ignore_ascii_case(text)).map(Value::from).ok_or(REPEAT),
            _ => name.ok_or("a name"),
        }
    }

    /// An object's cell, or one as the editor numbers it.
    fn cell(&self, text: &str) -> Option<Value> {
        let numbers: Option<Vec<i64>> = words(text).map(|word| word.parse::<i32>().ok().map(i64::from)).collect();
        let cell = match numbers.as_deref() {
            Some(&[x, y]) => [x - self.corner[0], y - self.corner[1], self.floor.into()],
            Some(&[x, y, z]) if self.has_floors => [x - self.corner[0], y - self.corner[1], z],
            _ => *self.objects.get(text)?,
        };
        Some(json!(cell[..2 + usize::from(self.has_floors)]))
    }
}

/// A patrol's `repeat` is read as its place in this list.
const REPEATS: [&str; 3] = ["loop", "bounce", "once"];
const REPEAT: &str = "loop, bounce or once";

pub(super) fn truth(text: &str) -> Option<bool> {
    ["false", "no", "0", "true", "yes", "1"].iter().position(|it| it.eq_ignore_ascii_case(text)).map(|at| at > 2)
}

pub(super) fn number(text: &str) -> Option<Value> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let whole = text.parse::<i64>().ok().or((number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64));
    Some(whole.map_or(json!(number), Value::from))
}

fn window(text: &str) -> Option<Value> {
    let entry = |pair: &[&str]| Some((pair[0].to_owned(), number(pair.get(1)?)?));
    Vec::from_iter(words(text).filter(|&word| word != "true")).chunks(2).map(entry).collect()
}

/// The words of a list or table, however it is punctuated.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || ",;:=|[](){}\"'".contains(it)).filter(|word| !word.is_empty())
}

/// A direction by its compass name, or as `up`, `down-left` and so on.
pub(super) fn direction_named(word: &str) -> Option<Direction> {
    let name = word.to_lowercase().replace(['-', '_', ' '], "").replace("up", "north").replace("down", "south");
    Direction::from_name(&name.replace("left", "west").replace("right", "east"))
}

fn direction(word: &str) -> Option<Value> {
    direction_named(word).map(|direction| json!(direction.name()))
}
