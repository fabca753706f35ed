//! A map with its tilesets and templates read in, and its cells unpacked. Pictures are never opened.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{self, Chunk};
use super::file::{self, Document, Text, Tile, Tiles};
use super::xml;
use crate::error::{Error, Limit, Result};
use crate::formats::json;
use crate::formats::links::Links;
use crate::formats::text::quoted;
use crate::limits::Limits;

pub(super) struct Map {
    pub file: Document,
    pub tilesets: Tilesets,
    /// From the bottom up, each after the group that it is in.
    pub layers: Vec<Layer>,
}

/// By the first global id of each.
#[derive(Default)]
pub(super) struct Tilesets(pub BTreeMap<u32, Rc<Tileset>>);

pub(super) struct Tileset {
    pub file: Document,
    pub tiles: BTreeMap<u32, Tile>,
}

/// A tile as it was put on a layer or an object.
#[derive(Clone)]
pub(super) struct PlacedTile {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    /// The top four bits of its global id: mirrored in x, mirrored in y, axes swapped, and turned as a hex.
    pub flips: [bool; 4],
}

pub(super) struct Layer {
    pub file: file::Layer,
    pub group: Option<usize>,
    /// How many pixels out of place it and its groups are drawn.
    pub offset: [f64; 2],
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
}

pub(super) struct Object {
    pub file: file::Object,
    pub tile: Option<PlacedTile>,
}

impl Tilesets {
    pub fn tile(&self, global_id: u32) -> Option<PlacedTile> {
        let id = Some(global_id & 0x0FFF_FFFF).filter(|&id| id != 0)?;
        let (first, tileset) = self.0.range(..=id).next_back()?;
        Some(PlacedTile {
            tileset: tileset.clone(),
            id: id - first,
            flips: [31, 30, 29, 28].map(|bit| global_id >> bit & 1 == 1),
        })
    }
}

impl PlacedTile {
    /// `None` if the tileset says nothing of it.
    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }
}

/// Tiled 1.9 wrote `class`, and the versions before and after it `type`.
pub(super) fn class<'a>(kind: &'a Text, class: &'a Text) -> &'a str {
    if kind.0.is_empty() { &class.0 } else { &kind.0 }
}

struct Loader<'a> {
    links: &'a Links<'a>,
    limits: &'a Limits,
    /// The bytes that the layers have come to so far.
    unpacked: u64,
    tilesets: FxHashMap<PathBuf, Rc<Tileset>>,
    templates: FxHashMap<String, Object>,
}

pub(super) fn load(text: &str, links: &Links<'_>, limits: &Limits) -> Result<Map> {
    let mut file = parse(text, "map")?;
    let mut loader =
        Loader { links, limits, unpacked: 0, tilesets: FxHashMap::default(), templates: FxHashMap::default() };
    let tilesets = loader.tilesets(std::mem::take(&mut file.tilesets), Path::new(""))?;
    let top = file.layers.take().unwrap_or_default();
    let mut map = Map { file, tilesets, layers: Vec::new() };
    top.into_iter().try_for_each(|layer| loader.layer(layer, None, 0, &mut map))?;
    Ok(map)
}

fn parse(text: &str, expected: &str) -> Result<Document> {
    let document: Document = match text.find(['<', '{']).map(|start| text.as_bytes()[start]) {
        Some(b'{') => json::parse_document(text)?,
        Some(_) => xml::parse(text)?,
        None => return Err(Error::invalid("the file is neither XML nor JSON")),
    };
    // Older JSON does not say what it is.
    let kind = match &*document.kind.0 {
        "" if document.layers.is_some() => "map",
        "" if document.object.is_some() => "template",
        "" if document.tilewidth.0 > 0 => "tileset",
        "" => "JSON",
        kind => kind,
    };
    if kind != expected {
        return Err(Error::invalid(format!("the file holds a {}, not a Tiled {expected}", quoted(kind))));
    }
    if !document.source.0.is_empty() || document.object.as_ref().is_some_and(|it| !it.template.0.is_empty()) {
        return Err(Error::invalid(format!(
            "files could include each other in a circle: this {kind} links to another"
        )));
    }
    Ok(document)
}

impl Loader<'_> {
    fn mention(&self, folder: &Path, Text(picture): &Text) {
        if !picture.is_empty() {
            self.links.mention(folder.join(picture));
        }
    }

    fn tilesets(&mut self, listed: impl IntoIterator<Item = Document>, folder: &Path) -> Result<Tilesets> {
        let mut tilesets = Tilesets::default();
        for file in listed {
            let (first, path) = (file.firstgid.0, folder.join(&file.source.0));
            let tileset = match self.tilesets.get(&path) {
                _ if file.source.0.is_empty() => self.tileset(file, folder),
                Some(known) => known.clone(),
                None => {
                    let file = self.links.read_text(&path, |text| parse(text, "tileset"))?;
                    let tileset = self.tileset(file, path.parent().unwrap_or(folder));
                    self.tilesets.entry(path).or_insert(tileset).clone()
                }
            };
            tilesets.0.insert(first, tileset);
        }
        Ok(tilesets)
    }

    fn tileset(&self, mut file: Document, folder: &Path) -> Rc<Tileset> {
        let mut tiles: BTreeMap<u32, Tile> = match file.tiles.take() {
            Some(Tiles::Listed(tiles)) => tiles.into_iter().map(|tile| (tile.id.0, tile)).collect(),
            Some(Tiles::ById(tiles)) => tiles.into_iter().filter_map(|(id, it)| Some((id.parse().ok()?, it))).collect(),
            None => BTreeMap::new(),
        };
        for (id, properties) in std::mem::take(&mut file.tileproperties) {
            tiles.entry(id).or_default().properties = properties;
        }
        tiles.values().map(|tile| &tile.image).chain([&file.image]).for_each(|image| self.mention(folder, image));
        Rc::new(Tileset { file, tiles })
    }

    /// `depth` counts the groups round the layer.
    fn layer(&mut self, mut file: file::Layer, group: Option<usize>, depth: u64, map: &mut Map) -> Result<()> {
        if file.kind.0 == "group" && depth >= self.limits.nesting {
            let message = format!("the groups are past the nesting limit of {}", self.limits.nesting);
            return Err(Error::limit(Limit::Nesting, message));
        }
        self.mention(Path::new(""), &file.image);
        let chunks = cells::read(&mut file, &mut self.unpacked, self.limits);
        let chunks =
            chunks.map_err(|it| it.reworded(|cause| format!("the layer {}: {cause}", quoted(&file.name.0))))?;
        let objects = std::mem::take(&mut file.objects).into_iter().map(|object| self.object(object, &map.tilesets));
        let objects = objects.collect::<Result<_>>()?;
        let [x, y] = group.map_or([0.0; 2], |group| map.layers[group].offset);
        let (index, inner, offset) =
            (map.layers.len(), std::mem::take(&mut file.layers), [x + file.offsetx.0, y + file.offsety.0]);
        map.layers.push(Layer { file, group, offset, chunks, objects });
        inner.into_iter().try_for_each(|layer| self.layer(layer, Some(index), depth + 1, map))
    }

    fn object(&mut self, own: file::Object, tilesets: &Tilesets) -> Result<Object> {
        let (tile, link) = (tilesets.tile(own.gid.0), &own.template.0);
        if link.is_empty() {
            return Ok(Object { file: own, tile });
        }
        if !self.templates.contains_key(link) {
            let template = self.links.read_text(link, |text| parse(text, "template"))?;
            let tilesets =
                self.tilesets(template.tileset.map(|it| *it), Path::new(link).parent().unwrap_or(Path::new("")))?;
            let file = template.object.unwrap_or_default();
            self.templates.insert(link.clone(), Object { tile: tilesets.tile(file.gid.0), file });
        }
        let Object { file: base, tile: base_tile } = &self.templates[link];
        let has_shape = own.point || own.ellipse || own.capsule || own.polygon.is_some() || own.polyline.is_some();
        let (shape, classed) =
            (if has_shape { &own } else { base }, if class(&own.kind, &own.class).is_empty() { base } else { &own });
        let file = file::Object {
            name: own.name.clone().or_else(|| base.name.clone()),
            kind: Text(class(&classed.kind, &classed.class).to_owned()),
            properties: base.properties.0.iter().chain(&own.properties.0).cloned().collect(),
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            point: shape.point,
            ellipse: shape.ellipse,
            capsule: shape.capsule,
            polygon: shape.polygon.clone(),
            polyline: shape.polyline.clone(),
            ..own
        };
        Ok(Object { file, tile: tile.or_else(|| base_tile.clone()) })
    }
}
