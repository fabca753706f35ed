//! A map's layers, with their tilesets and templates read in and their cells unpacked. Pictures are never opened.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{self, Chunk};
use super::geometry::Geometry;
use super::node::{DEEPEST, Node, parse};
use crate::error::{Error, Limit, Result};
use crate::formats::editors::rules::{Layer, Map, Point, Properties, Thing, add};
use crate::formats::links::Links;
use crate::limits::Limits;

/// By the first global id of each.
type Tilesets = Rc<BTreeMap<u32, Rc<Tileset>>>;

pub(super) struct Tileset {
    pub thing: Thing,
    tile_size: Point,
    /// How many pixels out of place its tiles are drawn.
    pub offset: Point,
    /// The point of a tile that an object's position gives.
    pub alignment: String,
    /// Whether its tiles are drawn at the size of the map's cells.
    pub fits_grid: bool,
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub class: String,
    pub properties: Properties,
    /// Of its own picture, if it has one.
    size: Point,
    pub shapes: Vec<Object>,
}

/// A tile as it was put on a layer or an object.
#[derive(Clone)]
pub(super) struct PlacedTile {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    /// The top four bits of its global id: mirrored in x, mirrored in y, axes swapped, and turned as a hex.
    pub flips: [bool; 4],
}

/// What is on a layer.
pub(super) struct Drawn {
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    /// The columns and rows to add, for the offsets of the layer and its groups, and for the map's corner.
    pub shift: Point,
    pub tilesets: Tilesets,
    pub geometry: Geometry,
}

#[derive(Clone, Default)]
pub(super) struct Object {
    pub id: String,
    pub class: String,
    pub name: String,
    pub properties: Properties,
    pub at: Point,
    pub size: Point,
    pub degrees: f64,
    /// What Tiled calls its shape, or nothing for a rectangle.
    pub outline: &'static str,
    pub points: Vec<Point>,
    pub tile: Option<PlacedTile>,
}

impl PlacedTile {
    /// `None` if it is in no tileset.
    pub fn of(global_id: u32, tilesets: &Tilesets) -> Option<Self> {
        let (id, flips) = (global_id & 0x0FFF_FFFF, [31, 30, 29, 28].map(|bit| global_id >> bit & 1 == 1));
        let (first, tileset) = tilesets.range(..=id).next_back().filter(|_| id != 0)?;
        Some(Self { tileset: tileset.clone(), id: id - first, flips })
    }

    /// `None` if the tileset says nothing of it.
    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    /// Of its picture, in pixels.
    pub fn size(&self) -> Point {
        self.tile().map(|tile| tile.size).filter(|size| !size.contains(&0.0)).unwrap_or(self.tileset.tile_size)
    }
}

struct Loader<'a> {
    links: &'a Links<'a>,
    limits: &'a Limits,
    /// The bytes that the layers have come to so far.
    unpacked: u64,
    tilesets: FxHashMap<PathBuf, Rc<Tileset>>,
    templates: FxHashMap<String, Object>,
    layers: Vec<Layer<Drawn>>,
    geometry: Geometry,
}

/// The map, and whether it is infinite.
pub(super) fn load(map: &Node<'_>, links: &Links<'_>, limits: &Limits) -> Result<(Map<Drawn>, bool)> {
    let ((tilesets, templates, layers), geometry) = (Default::default(), Geometry::of(map)?);
    let mut loader = Loader { links, limits, unpacked: 0, tilesets, templates, layers, geometry };
    let tilesets = loader.tilesets(map.children("tilesets")?, Path::new(""))?;
    map.children("layers")?.iter().try_for_each(|layer| loader.layer(layer, None, 0, &tilesets))?;
    let (size, properties) = (map.pair(["width", "height"], [0; 2])?, map.properties("properties")?);
    let is_infinite = matches!(&*map.text("infinite"), "1" | "true");
    Ok((Map { layers: loader.layers, properties, corner: [0, 0], size, lattice: geometry.lattice }, is_infinite))
}

impl Loader<'_> {
    /// Records the picture of a tileset, tile or layer as a file of the level, and gives its size.
    fn picture(&self, owner: &Node<'_>, folder: &Path) -> Result<Point> {
        let (link, size) = match owner.element("image") {
            Some(image) => (image.get("source"), image.pair(["width", "height"], [0.0; 2])),
            None => (owner.get("image"), owner.pair(["imagewidth", "imageheight"], [0.0; 2])),
        };
        link.iter().filter(|link| !link.is_empty()).for_each(|link| self.links.mention(folder.join(&**link)));
        size
    }

    fn tilesets(&mut self, listed: Vec<Node<'_>>, folder: &Path) -> Result<Tilesets> {
        let mut tilesets = BTreeMap::new();
        for node in listed {
            let path = folder.join(node.text("source"));
            let tileset = match self.tilesets.get(&path) {
                _ if node.text("source").is_empty() => self.tileset(&node, folder)?,
                Some(known) => known.clone(),
                None => {
                    let read = |node: &Node<'_>| self.tileset(node, path.parent().unwrap_or(folder));
                    let tileset = self.links.read_text(&path, |text| parse(text, "tileset", read))?;
                    self.tilesets.entry(path).or_insert(tileset).clone()
                }
            };
            tilesets.insert(node.number("firstgid", 0)?, tileset);
        }
        Ok(Rc::new(tilesets))
    }

    fn tileset(&self, node: &Node<'_>, folder: &Path) -> Result<Rc<Tileset>> {
        self.picture(node, folder)?;
        let mut tiles = BTreeMap::new();
        for entry in node.children("tiles")? {
            if entry.get("id").is_some() {
                tiles.insert(entry.number("id", 0)?, self.tile(&entry, folder)?);
            }
            for (id, key) in entry.ids() {
                tiles.extend(entry.child(key)?.map(|tile| self.tile(&tile, folder)).transpose()?.map(|it| (id, it)));
            }
        }
        for table in node.children("tileproperties")? {
            for (id, key) in table.ids() {
                tiles.entry(id).or_default().properties = table.properties(key)?;
            }
        }
        Ok(Rc::new(Tileset {
            thing: Thing::new("tileset", [&*node.text("name")], node.properties("properties")?),
            tile_size: node.pair(["tilewidth", "tileheight"], [0.0; 2])?,
            offset: node.child("tileoffset")?.map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"], [0.0; 2]))?,
            alignment: node.text("objectalignment"),
            fits_grid: node.text("tilerendersize") == "grid",
            tiles,
        }))
    }

    fn tile(&self, node: &Node<'_>, folder: &Path) -> Result<Tile> {
        let shapes = node.child("objectgroup")?.map_or(Ok(Vec::new()), |group| group.children("objects"))?;
        Ok(Tile {
            class: node.class().unwrap_or_default(),
            properties: node.properties("properties")?,
            size: node.pair(["width", "height"], self.picture(node, folder)?)?,
            shapes: shapes
                .iter()
                .map(|shape| object(shape, Object::default(), &Rc::default()))
                .collect::<Result<_>>()?,
        })
    }

    /// `depth` counts the groups round the layer.
    fn layer(&mut self, node: &Node<'_>, group: Option<usize>, depth: u64, tilesets: &Tilesets) -> Result<()> {
        let most = self.limits.nesting.min(DEEPEST as u64);
        if depth > most {
            return Err(Error::limit(Limit::Nesting, format!("the groups are past the nesting limit of {most}")));
        }
        self.picture(node, Path::new(""))?;
        let thing = Thing::new("layer", [&*node.text("class"), &node.text("name")], node.properties("properties")?);
        let chunks = cells::read(node, &mut self.unpacked, self.limits);
        let chunks = chunks.map_err(|error| error.reworded(|cause| format!("the layer {}: {cause}", thing.name())))?;
        let objects = node.children("objects")?.into_iter().map(|it| object(&it, self.template(&it)?, tilesets));
        let objects = objects.collect::<Result<_>>()?;
        let offset = self.geometry.in_cells(node.pair(["offsetx", "offsety"], [0.0; 2])?);
        let shift = add(group.map_or([0.0; 2], |group| self.layers[group].content.shift), offset);
        let content = Drawn { chunks, objects, shift, tilesets: tilesets.clone(), geometry: self.geometry };
        let index = self.layers.len();
        self.layers.push(Layer { thing, group, content });
        node.children("layers")?.iter().try_for_each(|inner| self.layer(inner, Some(index), depth + 1, tilesets))
    }

    /// What an object is where it says nothing itself.
    fn template(&mut self, instance: &Node<'_>) -> Result<Object> {
        let (link, links) = (instance.text("template"), self.links);
        if !link.is_empty() && !self.templates.contains_key(&link) {
            let folder = Path::new(&link).parent().unwrap_or(Path::new(""));
            let read = |node: &Node<'_>| {
                let tilesets = self.tilesets(node.children("tileset")?, folder)?;
                node.child("object")?.map_or(Ok(Object::default()), |it| object(&it, Object::default(), &tilesets))
            };
            let template = links.read_text(&link, |text| parse(text, "template", read))?;
            self.templates.insert(link.clone(), template);
        }
        Ok(self.templates.get(&link).cloned().unwrap_or_default())
    }
}

fn object(node: &Node<'_>, mut base: Object, tilesets: &Tilesets) -> Result<Object> {
    let is_drawn = |name: &&str| node.element(name).is_some() || node.get(name).is_some_and(|it| it != "false");
    if let Some(outline) = ["polyline", "polygon", "capsule", "ellipse", "point"].into_iter().find(is_drawn) {
        base.points = if outline.starts_with("poly") { node.points(outline)? } else { Vec::new() };
        base.outline = outline;
    }
    base.properties.extend(node.properties("properties")?);
    Ok(Object {
        id: node.text("id"),
        class: node.class().unwrap_or(base.class),
        name: node.get("name").map_or(base.name, String::from),
        at: node.pair(["x", "y"], [0.0; 2])?,
        size: node.pair(["width", "height"], base.size)?,
        degrees: node.number("rotation", base.degrees)?,
        tile: PlacedTile::of(node.number("gid", 0)?, tilesets).or(base.tile),
        ..base
    })
}
