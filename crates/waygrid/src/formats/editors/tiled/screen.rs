//! Stands between the files and the `tiled` crate, which would unpack, allocate and recurse without bounds.
//! The crate gets only what bears on rules; pictures are never opened.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;

use super::cells::{self, Chunk};
use super::element::Element;
use super::json_tree;
use crate::error::{Error, Limit, Result};
use crate::formats::json;
use crate::formats::links::Links;
use crate::formats::text::{decode, quoted};
use crate::limits::Limits;

/// The property that stands for a tile's collision shapes, so that they are listed, and `[names]` can name them.
const SHAPES: &str = "collision shapes";

pub(super) struct Loaded {
    pub map: tiled::Map,
    /// The cells of each tile layer, by the layer's id.
    pub cells: Vec<Vec<Chunk>>,
    /// The first global id of each tileset.
    pub first_ids: Vec<u32>,
}

struct Screen<'a> {
    limits: &'a Limits,
    is_map: bool,
    cells: Vec<Vec<Chunk>>,
    unpacked: u64,
}

pub(super) fn load(bytes: &[u8], links: &Links<'_>, limits: &Limits) -> Result<Loaded> {
    let mut root = tree(bytes)?;
    mention_pictures(&root, Path::new(""), links);
    if root.name != "map" {
        return Err(Error::invalid(format!("the file holds a {}, not a Tiled map", quoted(&root.name))));
    }
    if let Some(kind) = root.get("orientation").filter(|kind| !matches!(*kind, "orthogonal" | "isometric" | "oblique"))
    {
        return Err(Error::invalid(format!(
            "the map is {}, and only orthogonal and isometric maps can be read",
            quoted(kind)
        )));
    }
    // The crate wants tilesets before the objects that use them.
    root.children.sort_by_key(|child| child.name != "tileset");
    let first_ids = root.children.iter().filter(|child| child.name == "tileset").map(|set| set.whole("firstgid"));
    let first_ids = first_ids.collect::<Result<_>>()?;
    let mut screen = Screen { limits, is_map: true, cells: Vec::new(), unpacked: 0 };
    let map = RefCell::new(Some(screen.xml(root)?));

    let failure = RefCell::new(None);
    let read = |path: &Path| {
        let linked = |bytes: &[u8]| {
            let root = tree(bytes)?;
            mention_pictures(&root, path.parent().unwrap_or(path), links);
            Screen { limits, is_map: false, cells: Vec::new(), unpacked: 0 }.xml(root)
        };
        let xml = map.take().map_or_else(|| links.read(path, linked), Ok);
        xml.map(Cursor::new).map_err(|error| {
            failure.replace(Some(error));
            io::Error::other("screened out")
        })
    };
    let map = tiled::Loader::with_reader(read).load_tmx_map("map");
    let map = map
        .map_err(|error| failure.take().unwrap_or_else(|| Error::invalid(format!("the map is malformed: {error}"))))?;
    Ok(Loaded { map, cells: screen.cells, first_ids })
}

fn tree(bytes: &[u8]) -> Result<Element> {
    let text = decode(bytes)?;
    match text.find(['<', '{']).map(|start| text.as_bytes()[start]) {
        Some(b'{') => Ok(json_tree::root(&json::parse_document(&text)?)),
        Some(_) => Element::parse(&text),
        None => Err(Error::invalid("the file is neither XML nor JSON")),
    }
}

fn mention_pictures(root: &Element, folder: &Path, links: &Links<'_>) {
    let mut unseen = vec![root];
    while let Some(element) = unseen.pop() {
        // XML has an element for a picture, and JSON a field.
        if let Some(link) = element.get(if element.name == "image" { "source" } else { "image" }) {
            links.mention(folder.join(link));
        }
        unseen.extend(&element.children);
    }
}

impl Screen<'_> {
    fn xml(&mut self, mut root: Element) -> Result<String> {
        if !self.is_map && (root.name == "map" || root.get("source").is_some()) {
            return Err(circle("a tileset or template must not be a map, or a mere link to another"));
        }
        self.element(&mut root, 0)?;
        let mut xml = String::new();
        root.write(&mut xml);
        Ok(xml)
    }

    /// `depth` counts the groups round the element.
    fn element(&mut self, element: &mut Element, depth: u64) -> Result<()> {
        // Colours and the like could only be refused, never used.
        element.attributes.retain(|(name, _)| {
            !name.ends_with("color") && !matches!(&**name, "renderorder" | "draworder" | "opacity")
        });
        let kept: &[&str] = match &*element.name {
            "map" | "group" => &["properties", "tileset", "layer", "objectgroup", "imagelayer", "group"],
            "template" => &["tileset", "object"],
            "tileset" if element.get("source").is_some() => &[],
            "tileset" => &["properties", "tile"],
            "objectgroup" => &["properties", "object"],
            "object" => &["properties", "point", "polygon", "polyline"],
            "properties" => &["property"],
            "property" | "item" => &["properties", "item"],
            _ => &["properties"],
        };
        match &*element.name {
            "map" => element.set("version", "1.0"),
            "group" if depth >= self.limits.nesting => {
                return Err(Error::limit(
                    Limit::Nesting,
                    format!("the groups are past the nesting limit of {}", self.limits.nesting),
                ));
            }
            "layer" => {
                let name = quoted(element.get("name").unwrap_or(""));
                let chunks = cells::read(element, &mut self.unpacked, self.limits);
                self.cells.push(chunks.map_err(|error| error.reworded(|cause| format!("the layer {name}: {cause}")))?);
                element.set("id", self.cells.len() - 1);
                ["width", "height"].into_iter().for_each(|side| element.set(side, 0));
            }
            "tileset" if element.get("source").is_none() => {
                // The crate would make an entry for every tile that the count promises.
                element.set("tilecount", 0);
                element.set("columns", 1);
            }
            "tile" => mark_collision_shapes(element),
            "object" if !self.is_map && element.get("template").is_some() => {
                return Err(circle("a template must not be made from a template"));
            }
            "property" | "item" => as_text(element),
            _ => {}
        }
        element.children.retain(|child| kept.contains(&&*child.name));
        let depth = depth + u64::from(element.name == "group");
        element.children.iter_mut().try_for_each(|child| self.element(child, depth))
    }
}

fn circle(rule: &str) -> Error {
    Error::invalid(format!("files could include each other in a circle: {rule}"))
}

/// Keeps numbers as they were written, since the crate would round them to single precision.
fn as_text(property: &mut Element) {
    if property.get("value").is_none() {
        let text = std::mem::take(&mut property.text);
        property.set("value", text);
    }
    let is_empty = property.get("value") == Some("");
    if !matches!(property.get("type"), Some("class" | "list"))
        && (is_empty || !matches!(property.get("type"), Some("color" | "object" | "file")))
    {
        property.set("type", "string");
    }
}

fn mark_collision_shapes(tile: &mut Element) {
    if !tile.children.iter().any(|child| child.name == "objectgroup" && !child.children.is_empty()) {
        return;
    }
    let mut mark = Element::named("property");
    mark.set("name", SHAPES);
    mark.set("value", true);
    match tile.children.iter_mut().find(|child| child.name == "properties") {
        Some(properties) => properties.children.push(mark),
        None => tile.children.push(Element { children: vec![mark], ..Element::named("properties") }),
    }
}
