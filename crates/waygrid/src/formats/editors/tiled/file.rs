//! The parts of Tiled's files that bear on rules, named as in its JSON. XML has the same names for its attributes.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::formats::editors::rules::Property;
use crate::formats::text::quoted;

records! {
    "a part of a Tiled file":

    /// A map, a tileset or a template. Their keys do not clash.
    struct Document {
        #[serde(rename = "type")]
        kind: Text,
        properties: Properties,
        tilewidth: Parsed<u32>,
        tileheight: Parsed<u32>,

        orientation: Text,
        width: Parsed<u32>,
        height: Parsed<u32>,
        infinite: Text,
        hexsidelength: Parsed<f64>,
        staggeraxis: Text,
        staggerindex: Text,
        tilesets: Vec<Document>,
        layers: Option<Vec<Layer>>,

        name: Text,
        firstgid: Parsed<u32>,
        source: Text,
        image: Text,
        objectalignment: Text,
        tilerendersize: Text,
        tileoffset: Point,
        tiles: Option<Tiles>,
        /// Before Tiled 1.2.
        tileproperties: BTreeMap<u32, Properties>,

        tileset: Option<Box<Document>>,
        object: Option<Object>,
    }

    struct Tile {
        id: Parsed<u32>,
        #[serde(rename = "type")]
        kind: Text,
        class: Text,
        properties: Properties,
        objectgroup: Option<Shapes>,
        image: Text,
        imagewidth: Parsed<f64>,
        imageheight: Parsed<f64>,
        /// Of the part of the image that is used.
        width: Option<Parsed<f64>>,
        height: Option<Parsed<f64>>,
    }

    struct Shapes {
        objects: Vec<Object>,
    }

    /// A layer, a group, or a chunk of an infinite map's layer.
    struct Layer {
        #[serde(rename = "type")]
        kind: Text,
        name: Text,
        class: Text,
        properties: Properties,
        x: Parsed<f64>,
        y: Parsed<f64>,
        width: Parsed<f64>,
        height: Parsed<f64>,
        offsetx: Parsed<f64>,
        offsety: Parsed<f64>,
        encoding: Text,
        compression: Text,
        data: Option<Data>,
        chunks: Vec<Layer>,
        objects: Vec<Object>,
        layers: Vec<Layer>,
        image: Text,
    }

    /// What is absent comes from the template.
    struct Object {
        id: Parsed<u32>,
        template: Text,
        gid: Parsed<u32>,
        name: Option<Text>,
        #[serde(rename = "type")]
        kind: Text,
        class: Text,
        properties: Properties,
        x: Parsed<f64>,
        y: Parsed<f64>,
        width: Option<Parsed<f64>>,
        height: Option<Parsed<f64>>,
        rotation: Option<Parsed<f64>>,
        point: bool,
        ellipse: bool,
        capsule: bool,
        polygon: Option<Vec<Point>>,
        polyline: Option<Vec<Point>>,
    }

    #[derive(Clone)]
    struct Point {
        x: Parsed<f64>,
        y: Parsed<f64>,
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "the tiles of a tileset are malformed")]
pub(super) enum Tiles {
    Listed(Vec<Tile>),
    /// Before Tiled 1.2.
    ById(BTreeMap<String, Tile>),
}

/// Any plain value, since XML writes them all as text.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Text(pub String);

impl From<Value> for Text {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::String(text) => text,
            Value::Bool(_) | Value::Number(_) => value.to_string(),
            _ => String::new(),
        })
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Text", bound = "T: FromStr + Default")]
pub(super) struct Parsed<T>(pub T);

impl<T: FromStr + Default> TryFrom<Text> for Parsed<T> {
    type Error = String;

    fn try_from(Text(text): Text) -> Result<Self, String> {
        let number = if text.is_empty() { Ok(T::default()) } else { text.parse() };
        number.map(Self).map_err(|_| format!("expected a number in range, found {}", quoted(&text)))
    }
}

/// A layer's cells as CSV or base64. A JSON list is kept as text, which is far smaller than its values would be.
#[derive(Deserialize)]
#[serde(from = "Box<RawValue>")]
pub(super) struct Data(pub String);

impl From<Box<RawValue>> for Data {
    fn from(json: Box<RawValue>) -> Self {
        Self(serde_json::from_str(json.get()).unwrap_or_else(|_| Box::<str>::from(json).into()))
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties(pub Vec<(String, Property)>);

/// From a list of named values or, as in older files and in a class, a table of them.
impl From<Value> for Properties {
    fn from(json: Value) -> Self {
        let listed = json.as_array().into_iter().flatten();
        let listed =
            listed.map(|entry| (entry["name"].as_str().unwrap_or(""), property(&entry["value"], &entry["type"])));
        let tabled =
            json.as_object().into_iter().flatten().map(|(name, value)| (&**name, property(value, &Value::Null)));
        listed.chain(tabled).map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

/// In order of name. Of two with one name, the later counts.
impl FromIterator<(String, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Property)>>(properties: I) -> Self {
        Self(BTreeMap::from_iter(properties).into_iter().collect())
    }
}

fn property(value: &Value, kind: &Value) -> Property {
    match value {
        Value::Object(_) => Property::Members(Properties::from(value.clone()).0),
        Value::Array(items) => {
            Property::List(items.iter().map(|it| property(it.get("value").unwrap_or(it), &it["type"])).collect())
        }
        _ => typed(Text::from(value.clone()).0, kind.as_str().unwrap_or("")),
    }
}

/// Numbers and truth values stay as they were written.
pub(super) fn typed(text: String, kind: &str) -> Property {
    match kind {
        _ if text.is_empty() => Property::Text(text),
        // Without its opacity, which comes first.
        "color" => {
            Property::Color(format!("#{}", text.get(text.len().saturating_sub(6)..).unwrap_or("")).to_lowercase())
        }
        "object" if text == "0" => Property::Unset,
        "object" => Property::Reference(text.parse().unwrap_or(0)),
        "file" => Property::Other("a file"),
        _ => Property::Text(text),
    }
}
