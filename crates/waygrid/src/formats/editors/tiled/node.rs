//! A part of a Tiled file, in XML or in JSON. The two have the same names for nearly everything.

use std::borrow::Cow;
use std::str::FromStr;

use rustc_hash::FxHashMap;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Error, Limit, Result};
use crate::formats::editors::rules::{Point, Properties, reference};
use crate::formats::text::{locate, quoted};
use crate::formats::{json, xml};

/// Deeper groups or properties would not fit the stack of a small thread.
pub(super) const DEEPEST: usize = 120;

pub(super) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    /// The whole text, and an object in it. Its values stay text until they are needed, as lists of cells are huge.
    Json(&'a str, FxHashMap<&'a str, &'a RawValue>),
}

/// Hands `read` the root of a file that must hold a map, a tileset or a template.
pub(super) fn parse<T>(text: &str, expected: &str, read: impl FnOnce(&Node<'_>) -> Result<T>) -> Result<T> {
    let (document, raw);
    let start = text.find(['<', '{']).map_or("", |start| &text[start..]);
    let root = if let Ok(entries) = json::parse(text, start) {
        Node::Json(text, entries)
    } else if start.starts_with('{') {
        raw = json::parse_document::<Box<RawValue>>(text)?;
        Node::Json(raw.get(), json::parse(raw.get(), raw.get())?)
    } else {
        document = xml::parse(text)?;
        if document.descendants().any(|node| node.has_children() && node.ancestors().nth(DEEPEST).is_some()) {
            return Err(Error::limit(Limit::Syntax, format!("the XML is past its nesting limit of {DEEPEST}")));
        }
        Node::Xml(document.root_element())
    };
    let key = if expected == "map" { "layers" } else { "tilewidth" };
    let kind = match root {
        Node::Xml(node) => node.tag_name().name().into(),
        // Older JSON does not say what it is.
        _ => root.get("type").unwrap_or(if root.get(key).is_some() { expected } else { "JSON" }.into()),
    };
    if kind != expected {
        return Err(Error::invalid(format!("the file holds a {}, not a Tiled {expected}", quoted(&kind))));
    }
    if root.get("source").is_some() || root.child("object")?.is_some_and(|it| it.get("template").is_some()) {
        let message = format!("files could include each other in a circle: this {kind} links to another");
        return Err(Error::invalid(message));
    }
    read(&root)
}

impl<'a> Node<'a> {
    /// An attribute or a value, unless it is null. All of JSON but its strings is as it is written.
    pub fn get(&self, key: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(node) => node.attribute(key).map(Cow::Borrowed),
            Self::Json(_, entries) => match entries.get(key)?.get() {
                "null" => None,
                string if string.starts_with('"') => serde_json::from_str(string).ok(),
                other => Some(other.into()),
            },
        }
    }

    pub fn text(&self, key: &str) -> String {
        self.get(key).unwrap_or_default().into_owned()
    }

    /// Tiled 1.9 wrote `class`, and the versions before and after it `type`.
    pub fn class(&self) -> Option<String> {
        ["type", "class"].into_iter().map(|key| self.text(key)).find(|class| !class.is_empty())
    }

    pub fn number<T: FromStr>(&self, key: &str, default: T) -> Result<T> {
        let Some(written) = self.get(key).filter(|written| !written.is_empty()) else { return Ok(default) };
        written.parse().map_err(|_| {
            let place = match self {
                Self::Xml(node) => locate(node.document().input_text(), &written),
                Self::Json(text, entries) => locate(text, entries[key].get()),
            };
            Error::invalid(format!("expected a number in range, found {}", quoted(&written))).at(place)
        })
    }

    pub fn pair<T: FromStr>(&self, keys: [&str; 2], [first, second]: [T; 2]) -> Result<[T; 2]> {
        Ok([self.number(keys[0], first)?, self.number(keys[1], second)?])
    }

    /// A child that only XML has.
    pub fn element(&self, name: &str) -> Option<Self> {
        let Self::Xml(node) = self else { return None };
        node.children().find(|child| child.has_tag_name(name)).map(Self::Xml)
    }

    /// What JSON has under a key, be it one object or a list. XML has an element for each.
    pub fn children(&self, key: &str) -> Result<Vec<Self>> {
        let is_wanted = |name: &str| match key {
            "layers" => matches!(name, "layer" | "objectgroup" | "imagelayer" | "group"),
            _ => name == key.trim_end_matches('s'),
        };
        Ok(match self {
            Self::Xml(node) => node.children().filter(|it| is_wanted(it.tag_name().name())).map(Self::Xml).collect(),
            Self::Json(text, entries) => match entries.get(key).map_or("null", |value| value.get()) {
                "null" => Vec::new(),
                list if list.starts_with('[') => {
                    json::parse::<Vec<_>>(text, list)?.into_iter().map(|it| Self::Json(text, it)).collect()
                }
                one => vec![Self::Json(text, json::parse(text, one)?)],
            },
        })
    }

    pub fn child(&self, key: &str) -> Result<Option<Self>> {
        Ok(self.children(key)?.pop())
    }

    /// The keys that are numbers. Before Tiled 1.2, JSON kept tiles under their ids.
    pub fn ids(&self) -> Vec<(u32, &'a str)> {
        let Self::Json(_, entries) = self else { return Vec::new() };
        entries.keys().filter_map(|&key| Some((key.parse().ok()?, key))).collect()
    }

    /// The cells of a layer's data or a chunk, as CSV or base64. Those written as elements become CSV.
    pub fn cells(&self) -> Cow<'a, str> {
        let Self::Xml(node) = self else { return self.get("data").unwrap_or_default() };
        let parts = node.children().flat_map(|child| match child.tag_name().name() {
            "tile" => [child.attribute("gid").unwrap_or("0"), ","],
            _ => [child.text().filter(|_| child.is_text()).unwrap_or(""), ""],
        });
        node.text().filter(|_| node.children().nth(1).is_none()).map_or_else(|| parts.collect(), Cow::Borrowed)
    }

    /// The corners of a `polygon` or a `polyline`.
    pub fn points(&self, key: &str) -> Result<Vec<Point>> {
        let Some(shape) = self.element(key) else {
            return self.children(key)?.iter().map(|point| point.pair(["x", "y"], [0.0; 2])).collect();
        };
        let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
        let points: Option<_> = shape.text("points").split_whitespace().map(point).collect();
        points.ok_or_else(|| Error::invalid("`points` must be pairs of numbers, as in `0,0 16,8`"))
    }

    /// `key` is where JSON has them.
    pub fn properties(&self, key: &str) -> Result<Properties> {
        Ok(match self {
            Self::Xml(node) => xml_properties(*node),
            Self::Json(text, all) => json_properties(&json::parse(text, all.get(key).map_or("null", |it| it.get()))?),
        })
    }
}

fn xml_properties(node: roxmltree::Node<'_, '_>) -> Properties {
    fn value(node: roxmltree::Node<'_, '_>) -> String {
        match node.attribute("type").unwrap_or("") {
            "class" => members(xml_properties(node)),
            "list" => Vec::from_iter(node.children().filter(|item| item.is_element()).map(value)).join("\n"),
            kind => typed(node.attribute("value").or(node.text()).unwrap_or(""), kind),
        }
    }
    let listed = node.children().filter(|child| child.has_tag_name("properties")).flat_map(|list| list.children());
    listed.filter_map(|property| Some((property.attribute("name")?.to_owned(), value(property)))).collect()
}

/// From a list of named values or, as in older files and in a class, a table of them.
fn json_properties(json: &Value) -> Properties {
    fn value(entry: &Value) -> String {
        match entry.get("value").filter(|_| entry.get("type").or(entry.get("name")).is_some()).unwrap_or(entry) {
            class @ Value::Object(_) => members(json_properties(class)),
            Value::Array(items) => Vec::from_iter(items.iter().map(value)).join("\n"),
            Value::Null => String::new(),
            plain => typed(plain.as_str().unwrap_or(&plain.to_string()), entry["type"].as_str().unwrap_or("")),
        }
    }
    let listed = json.as_array().into_iter().flatten().map(|entry| (entry["name"].as_str().unwrap_or(""), entry));
    let tabled = json.as_object().into_iter().flatten().map(|(name, entry)| (&**name, entry));
    listed.chain(tabled).map(|(name, entry)| (name.to_owned(), value(entry))).collect()
}

/// The value of a class, as lines of `name = value`. A class within it is an inline table.
fn members(class: Properties) -> String {
    let inline = |it: String| if it.ends_with('\n') { format!("{{ {} }}", it.trim().replace('\n', ", ")) } else { it };
    class.into_iter().map(|(name, value)| format!("{name} = {}\n", inline(value))).collect()
}

fn typed(text: &str, kind: &str) -> String {
    match (kind, text) {
        (_, "") | ("object", "0") => String::new(),
        // Without its opacity, which comes first.
        ("color", _) => format!("#{}", text.get(text.len().saturating_sub(6)..).unwrap_or("")).to_lowercase(),
        ("object", id) => reference(id),
        _ => text.to_owned(),
    }
}
