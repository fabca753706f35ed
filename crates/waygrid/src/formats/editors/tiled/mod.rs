//! Tiled maps.
//!
//! [`node`] reads XML and JSON alike, [`load`] follows the links to tilesets and templates, and [`geometry`] says where
//! things are drawn. The `tiled` crate is not used: it reads no JSON, and unpacks, allocates and recurses without bounds.

mod cells;
mod geometry;
mod load;
mod node;

use rustc_hash::FxHashMap;

use self::load::{Drawn, Object, PlacedTile};
use super::rules::{Content, Interpreter, Layer, Map, Piece, Point, SHAPES, Thing, add};
use crate::error::{Error, Result};
use crate::formats::import::Import;
use crate::formats::level_file::Sheet;
use crate::formats::links::Links;
use crate::limits::Limits;

pub(in crate::formats) fn read(
    text: &str,
    links: &Links,
    rules: Option<&Sheet>,
    limits: &Limits,
) -> Result<Import<'static>> {
    let (mut map, is_infinite) = node::parse(text, "map", |map| load::load(map, links, limits))?;
    let mut interpreter = Interpreter::new(rules);
    if is_infinite {
        let (corner @ [x, y], size @ [width, height]) = bounds(&map.layers)?;
        map = Map { corner, size, lattice: map.lattice.cut_at(corner), ..map };
        map.layers.iter_mut().for_each(|it| it.content.shift = add(it.content.shift, [-x as f64, -y as f64]));
        let remark = format!("the infinite map was cut to the {width} x {height} cells in use, from ({x}, {y})");
        interpreter.report.remarks.push(remark);
    }
    // `[names]` may speak of tiles that this map does not use.
    for tileset in map.layers.iter().take(1).flat_map(|layer| layer.content.tilesets.values()) {
        let names = tileset.tiles.values().flat_map(|tile| tile.properties.keys().chain([&tile.class]));
        let shapes = tileset.tiles.values().flat_map(|tile| &tile.shapes).map(|_| SHAPES);
        names.chain(&tileset.thing.names).map(String::as_str).chain(shapes).for_each(|it| _ = interpreter.meaning(it));
    }
    map.paint(interpreter, limits)
}

/// The corner and size of the rectangle round every tile and object.
fn bounds(layers: &[Layer<Drawn>]) -> Result<([i64; 2], [u64; 2])> {
    let (mut least, mut most, mut shapes) = ([i64::MAX; 2], [i64::MIN; 2], FxHashMap::default());
    for Layer { content, .. } in layers {
        let lattice = content.geometry.lattice;
        let tile = |(by, id)| lattice.bounds(shapes.entry(id).or_insert_with(|| content.tile(id).shape), by);
        let objects = content.objects().map(|(object, ..)| lattice.bounds(&object.shape, [0.0; 2]));
        for [first, last] in content.tiles().map(tile).chain(objects) {
            least = [0, 1].map(|axis| least[axis].min(first[axis]));
            most = [0, 1].map(|axis| most[axis].max(last[axis]));
        }
    }
    let size = (least[0] <= most[0]).then(|| [0, 1].map(|axis| most[axis].abs_diff(least[axis]) + 1));
    Ok((least, size.ok_or_else(|| Error::invalid("the infinite map has nothing on it"))?))
}

impl Drawn {
    /// A tileset and its tile. The tile's class counts only if its object has none.
    fn things(&self, placed: &PlacedTile, object: &Object) -> [Thing; 2] {
        let (set, own, turn) = (&placed.tileset.thing, placed.tile(), self.geometry.turn(placed, object.degrees));
        let class = own.filter(|_| object.class.is_empty()).map_or("", |tile| &tile.class);
        let properties = own.map(|tile| tile.properties.clone()).unwrap_or_default();
        let tile = Thing::new("tile", [class, &format!("{}:{}", set.names.concat(), placed.id)], properties);
        [set.clone(), tile].map(|thing| Thing { turn, ..thing })
    }
}

impl Content for Drawn {
    fn tiles(&self) -> impl Iterator<Item = (Point, u64)> {
        let tiles = self.chunks.iter().flat_map(cells::Chunk::tiles);
        tiles.map(|(cell, id)| (add(self.geometry.lattice.corner_of(cell), self.shift), id.into()))
    }

    fn tile(&self, id: u64) -> Piece {
        let tile = PlacedTile::of(id as u32, &self.tilesets);
        let things = tile.iter().flat_map(|tile| self.things(tile, &Object::default())).collect();
        let (shape, collision_shapes) = self.geometry.tile(tile.as_ref());
        Piece { things, shape, collision_shapes, is_dressing: false }
    }

    fn objects(&self) -> impl Iterator<Item = (Piece, &str, Point)> {
        self.objects.iter().map(|object| {
            let own = Thing::new("object", [&*object.class, &object.name], object.properties.clone());
            let things = object.tile.iter().flat_map(|tile| self.things(tile, object)).chain([own]).collect();
            let (shape, collision_shapes) = self.geometry.object(object, self.shift);
            let place = if object.tile.is_some() { shape.feet } else { shape.middle() };
            (Piece { things, shape, collision_shapes, is_dressing: false }, &*object.id, place)
        })
    }
}
