//! Tiled maps.
//!
//! [`node`] reads XML and JSON alike, [`load`] follows the links to tilesets and templates, and [`geometry`] says where
//! things are drawn. The `tiled` crate is not used: it reads no JSON, and unpacks, allocates and recurses without bounds.

mod cells;
mod geometry;
mod load;
mod node;

use rustc_hash::FxHashMap;

use self::geometry::{Cover, Geometry};
use self::load::{Object, PlacedTile, Tilesets};
use self::node::Node;
use super::rules::{Interpreter, Kind, Layer, Piece, Point, SHAPES, Thing, add, paint};
use crate::error::{Error, Result};
use crate::formats::import::Import;
use crate::formats::level_file::Sheet;
use crate::formats::links::Links;
use crate::limits::Limits;

/// A layer where Tiled draws it.
struct Drawn<'a> {
    layer: &'a load::Layer,
    tilesets: &'a Tilesets,
    geometry: Geometry,
    /// The columns and rows to add, for its offset and the map's corner.
    shift: Point,
}

pub(in crate::formats) fn read(
    text: &str,
    links: &Links<'_>,
    rules: Option<&Sheet>,
    limits: &Limits,
) -> Result<Import<'static>> {
    node::parse(text, "map", |map| read_map(map, links, rules, limits))
}

fn read_map(map: &Node<'_>, links: &Links<'_>, rules: Option<&Sheet>, limits: &Limits) -> Result<Import<'static>> {
    let ((tilesets, layers), geometry) = (load::load(map, links, limits)?, Geometry::of(map)?);
    let drawn = |corner: [i64; 2]| {
        let shift = |offset| add(geometry.in_cells(offset), corner.map(|along| -along as f64));
        Vec::from_iter(layers.iter().map(|layer| Drawn {
            layer,
            tilesets: &tilesets,
            geometry,
            shift: shift(layer.offset),
        }))
    };
    let is_infinite = matches!(&*map.text("infinite"), "1" | "true");
    let (corner @ [x, y], size @ [width, height]) =
        if is_infinite { bounds(&drawn([0, 0]))? } else { ([0, 0], map.pair(["width", "height"], [0; 2])?) };
    let mut interpreter = Interpreter::new(rules, corner);
    let cut = format!("the infinite map was cut to the {width} x {height} cells in use, from ({x}, {y})");
    interpreter.report.remarks.extend(is_infinite.then_some(cut));
    for tileset in tilesets.0.values() {
        interpreter.know(&tileset.name);
        for tile in tileset.tiles.values() {
            let names = tile.properties.keys().chain([&tile.class]).map(String::as_str);
            names.chain(tile.shapes.first().map(|_| SHAPES)).for_each(|name| interpreter.know(name));
        }
    }
    let grid = (size, geometry.lattice.cut_at(corner));
    paint(&drawn(corner), &map.properties("properties")?, grid, interpreter, limits)
}

/// The corner and size of the rectangle round every tile and object.
fn bounds(layers: &[Drawn<'_>]) -> Result<([i64; 2], [u64; 2])> {
    let (mut least, mut most, mut shapes) = ([i64::MAX; 2], [i64::MIN; 2], FxHashMap::default());
    for layer in layers {
        let lattice = layer.geometry.lattice;
        let tiles =
            layer.tiles().map(|(by, id)| lattice.bounds(shapes.entry(id).or_insert_with(|| layer.tile(id).shape), by));
        for [first, last] in tiles.chain(layer.covers().map(|(_, (shape, _))| lattice.bounds(&shape, [0.0; 2]))) {
            (least, most) =
                ([0, 1].map(|axis| least[axis].min(first[axis])), [0, 1].map(|axis| most[axis].max(last[axis])));
        }
    }
    let size = (least[0] <= most[0]).then(|| [0, 1].map(|axis| most[axis].abs_diff(least[axis]) + 1));
    Ok((least, size.ok_or_else(|| Error::invalid("the infinite map has nothing on it"))?))
}

impl Drawn<'_> {
    fn covers(&self) -> impl Iterator<Item = (&Object, Cover)> {
        self.layer.objects.iter().map(|object| (object, self.geometry.object(object, self.shift)))
    }

    /// A tileset and its tile. The tile's class counts only if its object has none.
    fn things(&self, placed: &PlacedTile, object: &Object) -> [Thing; 2] {
        let (set, own, turn) = (&placed.tileset, placed.tile(), self.geometry.turn(placed, object.degrees));
        let class = own.filter(|_| object.class.is_empty()).map_or("", |tile| &tile.class);
        let properties = own.map(|tile| tile.properties.clone()).unwrap_or_default();
        let tile = Thing::new(Kind::Tile, [class, &format!("{}:{}", set.name, placed.id)], properties);
        [Thing::new(Kind::Tileset, [&*set.name], set.properties.clone()), tile].map(|thing| Thing { turn, ..thing })
    }
}

impl Layer for Drawn<'_> {
    fn thing(&self) -> &Thing {
        &self.layer.thing
    }

    fn group(&self) -> Option<usize> {
        self.layer.group
    }

    fn tiles(&self) -> impl Iterator<Item = (Point, u64)> {
        let tiles = self.layer.chunks.iter().flat_map(cells::Chunk::tiles);
        tiles.map(|(cell, id)| (add(self.geometry.lattice.corner_of(cell), self.shift), id.into()))
    }

    fn tile(&self, id: u64) -> Piece {
        let tile = self.tilesets.tile(id as u32);
        let (shape, collision_shapes) = self.geometry.tile(&tile);
        let things = if tile.tileset.is_in_file { self.things(&tile, &Object::default()).into() } else { Vec::new() };
        Piece { things, shape, collision_shapes, is_dressing: false }
    }

    fn objects(&self) -> impl Iterator<Item = Piece> {
        self.covers().map(|(object, (shape, collision_shapes))| {
            let own = Thing::new(Kind::Object, [&*object.class, &object.name], object.properties.clone());
            let things = object.tile.iter().flat_map(|tile| self.things(tile, object)).chain([own]).collect();
            Piece { things, shape, collision_shapes, is_dressing: false }
        })
    }

    fn places(&self) -> impl Iterator<Item = (&str, Point)> {
        self.covers().map(|(it, (shape, _))| (&*it.id, if it.tile.is_some() { shape.feet } else { shape.middle() }))
    }
}
