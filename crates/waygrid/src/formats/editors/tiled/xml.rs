//! Tiled's XML.

use quick_xml::events::{BytesStart, Event};
use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::Value;

use super::file::{Data, Document, Layer, Object, Parsed, Point, Properties, Shapes, Text, Tile, Tiles, typed};
use crate::error::{Error, Limit, Location, Result};
use crate::formats::editors::rules::Property;
use crate::formats::text::in_plain_words;

/// Deeper trees would not fit the stack of a small thread.
const DEEPEST: usize = 120;

#[derive(Default)]
struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
    /// Its `<object>` children, which are read as they close, as there may be very many.
    objects: Vec<Object>,
    text: String,
    /// Where it begins in the file.
    offset: usize,
}

pub(super) fn parse(text: &str) -> Result<Document> {
    let reader = Reader { text };
    reader.document(tree(&reader)?)
}

fn tree(source: &Reader<'_>) -> Result<Element> {
    let text = source.text;
    let mut reader = quick_xml::Reader::from_str(text);
    let mut open = vec![Element::default()];
    loop {
        let (offset, depth) = (reader.buffer_position(), open.len());
        let place = || Location::of(text, offset..offset + 1);
        let malformed = |error: quick_xml::Error| Error::invalid(format!("the XML is malformed: {error}")).at(place());
        let (child, content) = match reader.read_event().map_err(malformed)? {
            Event::Start(_) if depth > DEEPEST => {
                let message = format!("the XML is past its nesting limit of {DEEPEST}");
                return Err(Error::limit(Limit::Syntax, message).at(place()));
            }
            Event::Start(tag) => {
                open.push(Element::of_tag(&tag, offset).map_err(malformed)?);
                continue;
            }
            Event::Empty(tag) => (Some(Element::of_tag(&tag, offset).map_err(malformed)?), "".into()),
            Event::End(_) if depth > 1 => (open.pop(), "".into()),
            Event::Text(text) if depth > 1 => (None, text.unescape().map_err(malformed)?),
            Event::CData(text) => (None, String::from_utf8_lossy(&text).into_owned().into()),
            Event::Eof => {
                let root = open.pop().filter(|_| depth == 1).and_then(|document| document.children.into_iter().next());
                return root.ok_or_else(|| Error::invalid("the XML ends too early").at(place()));
            }
            _ => continue,
        };
        let parent = open.last_mut().expect("the document stays open");
        match child {
            // Cells written as elements are read as the CSV that they amount to.
            Some(tile) if tile.name == "tile" && matches!(&*parent.name, "data" | "chunk") => {
                parent.text.extend([tile.get("gid").unwrap_or("0"), ","]);
            }
            Some(object) if object.name == "object" => parent.objects.push(source.object(&object)?),
            _ => parent.children.extend(child),
        }
        parent.text.push_str(&content);
    }
}

impl Element {
    fn of_tag(tag: &BytesStart<'_>, offset: usize) -> quick_xml::Result<Self> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut element = Self { name: text(tag.name().as_ref()), offset, ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            element.attributes.push((text(attribute.key.as_ref()), attribute.unescape_value()?.into_owned()));
        }
        Ok(element)
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn text(&self, name: &str) -> Text {
        Text(self.get(name).unwrap_or("").to_owned())
    }

    fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Takes out the children of these names.
    fn take(&mut self, names: &[&str]) -> std::vec::IntoIter<Self> {
        Vec::from_iter(self.children.extract_if(.., |child| names.contains(&&*child.name))).into_iter()
    }

    fn image(&self) -> Text {
        self.child("image").map(|image| image.text("source")).unwrap_or_default()
    }

    fn properties(&self) -> Properties {
        let listed = self.children.iter().filter(|child| child.name == "properties").flat_map(|list| &list.children);
        listed.map(|property| (property.text("name").0, property.value())).collect()
    }

    fn value(&self) -> Property {
        match self.get("type").unwrap_or("") {
            "class" => Property::Members(self.properties().0),
            "list" => Property::List(self.children.iter().map(Self::value).collect()),
            kind => typed(self.get("value").unwrap_or(&self.text).to_owned(), kind),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
}

impl Reader<'_> {
    fn mistake(&self, element: &Element, cause: &str) -> Error {
        let place = Location::of(self.text, element.offset..element.offset + 1 + element.name.len());
        Error::invalid(in_plain_words(cause)).at(place)
    }

    fn attributes<T: DeserializeOwned>(&self, element: &Element) -> Result<T> {
        let pairs = element.attributes.iter().map(|(name, value)| (name.as_str(), Value::from(value.as_str())));
        T::deserialize(MapDeserializer::new(pairs))
            .map_err(|error: serde_json::Error| self.mistake(element, &error.to_string()))
    }

    fn document(&self, mut element: Element) -> Result<Document> {
        let mut tilesets: Vec<_> = element.take(&["tileset"]).map(|it| self.document(it)).collect::<Result<_>>()?;
        Ok(Document {
            kind: Text(element.name.clone()),
            properties: element.properties(),
            image: element.image(),
            tileoffset: element.child("tileoffset").map(|it| self.attributes(it)).transpose()?.unwrap_or_default(),
            tiles: Some(Tiles::Listed(element.take(&["tile"]).map(|it| self.tile(it)).collect::<Result<_>>()?)),
            layers: Some(self.layers(&mut element)?),
            object: element.objects.pop(),
            tileset: tilesets.pop_if(|_| element.name == "template").map(Box::new),
            tilesets,
            ..self.attributes(&element)?
        })
    }

    fn tile(&self, mut element: Element) -> Result<Tile> {
        let image: Layer = element.child("image").map(|it| self.attributes(it)).transpose()?.unwrap_or_default();
        Ok(Tile {
            properties: element.properties(),
            objectgroup: self.layers(&mut element)?.pop().map(|group| Shapes { objects: group.objects }),
            image: element.image(),
            imagewidth: image.width,
            imageheight: image.height,
            ..self.attributes(&element)?
        })
    }

    fn layers(&self, parent: &mut Element) -> Result<Vec<Layer>> {
        parent.take(&["layer", "objectgroup", "imagelayer", "group"]).map(|it| self.layer(it)).collect()
    }

    fn layer(&self, mut element: Element) -> Result<Layer> {
        let (mut data, own): (_, Layer) = (element.take(&["data"]).next(), self.attributes(&element)?);
        let chunk = |chunk: Element| Ok(Layer { data: Some(Data(chunk.text.clone())), ..self.attributes(&chunk)? });
        Ok(Layer {
            class: if own.class.0.is_empty() { own.kind.clone() } else { own.class.clone() },
            properties: element.properties(),
            encoding: data.as_ref().map(|data| data.text("encoding")).unwrap_or_default(),
            compression: data.as_ref().map(|data| data.text("compression")).unwrap_or_default(),
            chunks: data.iter_mut().flat_map(|data| data.take(&["chunk"])).map(chunk).collect::<Result<_>>()?,
            data: data.map(|data| Data(data.text)),
            objects: std::mem::take(&mut element.objects),
            layers: self.layers(&mut element)?,
            image: element.image(),
            kind: Text(element.name),
            ..own
        })
    }

    fn object(&self, element: &Element) -> Result<Object> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(Point { x: Parsed(x.parse().ok()?), y: Parsed(y.parse().ok()?) })
        };
        let points = |shape: &Element| {
            let points: Option<_> = shape.get("points").unwrap_or("").split_whitespace().map(point).collect();
            points.ok_or_else(|| self.mistake(shape, "`points` must be pairs of numbers, as in `0,0 16,8`"))
        };
        Ok(Object {
            properties: element.properties(),
            point: element.child("point").is_some(),
            ellipse: element.child("ellipse").is_some(),
            capsule: element.child("capsule").is_some(),
            polygon: element.child("polygon").map(points).transpose()?,
            polyline: element.child("polyline").map(points).transpose()?,
            ..self.attributes(element)?
        })
    }
}
