//! Paints a Tiled map's layers from the bottom up, and then its objects.

use rustc_hash::FxHashMap;
use tiled::{Layer, LayerType, Object, Tileset};

use super::cells::Chunk;
use super::objects::{self, Centres, offset_in_cells, properties};
use super::screen::{self, Loaded};
use crate::error::{Error, Result};
use crate::formats::editors::rules::{Brush, Canvas, Interpreter, Kind, Shape, Stroke, Thing, Turn};
use crate::formats::import::Import;
use crate::formats::level_file::Sheet;
use crate::formats::links::Links;
use crate::limits::Limits;

/// A layer or group, in a list where each comes after the group that it is in.
struct Listed<'a> {
    layer: Layer<'a>,
    group: Option<usize>,
    /// How many cells out of place it and its groups are drawn.
    offset: [f64; 2],
}

struct Painter<'a> {
    loaded: &'a Loaded,
    canvas: Canvas<'a>,
    corner: [i64; 2],
    centres: Centres,
}

pub(in crate::formats) fn read(
    bytes: &[u8],
    links: &Links<'_>,
    rules: Option<&Sheet>,
    limits: &Limits,
) -> Result<Import<'static>> {
    let loaded = screen::load(bytes, links, limits)?;
    let map = &loaded.map;
    let mut layers = Vec::new();
    map.layers().for_each(|layer| list(layer, None, &mut layers));
    let (corner, size) =
        if map.infinite() { bounds(&loaded, &layers)? } else { ([0, 0], [map.width, map.height].map(u64::from)) };
    let mut interpreter = Interpreter::new(rules, corner);
    if map.infinite() {
        let ([x, y], [width, height]) = (corner, size);
        interpreter.remark(format!("the infinite map was cut to the {width} x {height} cells in use, from ({x}, {y})"));
    }
    interpreter.ignore_properties(map.properties.keys().map(String::as_str));
    for tileset in map.tilesets() {
        interpreter.know(&tileset.name);
        for (_, tile) in tileset.tiles() {
            tile.properties.keys().chain([&tile.user_type]).for_each(|name| interpreter.know(name));
        }
    }
    let placed = layers.iter().flat_map(|listed| listed.objects(corner));
    let centres = placed.map(|(object, shape)| (object.id(), shape.centre())).collect();
    let mut painter = Painter { loaded: &loaded, canvas: Canvas::new(size, interpreter, limits)?, corner, centres };
    painter.paint(&layers)?;
    Ok(painter.canvas.finish())
}

fn list<'a>(layer: Layer<'a>, group: Option<usize>, layers: &mut Vec<Listed<'a>>) {
    let own = offset_in_cells(layer.map(), [layer.offset_x, layer.offset_y]);
    let offset = [0, 1].map(|axis| own[axis] + group.map_or(0.0, |group| layers[group].offset[axis]));
    let index = layers.len();
    layers.push(Listed { layer, group, offset });
    layer.as_group_layer().iter().flat_map(|group| group.layers()).for_each(|inner| list(inner, Some(index), layers));
}

/// The corner and size of the rectangle round every tile and object.
fn bounds(loaded: &Loaded, layers: &[Listed<'_>]) -> Result<([i64; 2], [u64; 2])> {
    let tiles = layers.iter().flat_map(|listed| listed.tiles(loaded, [0, 0])).map(|(cell, _)| cell);
    let objects = layers.iter().flat_map(|listed| listed.objects([0, 0])).flat_map(|(_, shape)| {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| shape.reach(axis));
        [[left, top], [right, bottom]]
    });
    let widen = |(least, most): ([i64; 2], [i64; 2]), (cell, _): ([i64; 2], [i64; 2])| {
        ([0, 1].map(|axis| least[axis].min(cell[axis])), [0, 1].map(|axis| most[axis].max(cell[axis])))
    };
    let extremes = tiles.chain(objects).map(|cell| (cell, cell)).reduce(widen);
    let (least, most) = extremes.ok_or_else(|| Error::invalid("the infinite map has nothing on it"))?;
    Ok((least, [0, 1].map(|axis| most[axis].abs_diff(least[axis]) + 1)))
}

impl<'a> Listed<'a> {
    /// Its tiles, counted from `corner`. Offsets are mostly a matter of looks, so they do not move tiles.
    fn tiles<'l>(&self, loaded: &'l Loaded, corner: [i64; 2]) -> impl Iterator<Item = ([i64; 2], u32)> + use<'l> {
        let chunks = self.layer.as_tile_layer().and_then(|_| loaded.cells.get(self.layer.id() as usize));
        chunks
            .into_iter()
            .flatten()
            .flat_map(Chunk::tiles)
            .map(move |([x, y], id)| ([x - corner[0], y - corner[1]], id))
    }

    fn objects(&self, corner: [i64; 2]) -> impl Iterator<Item = (Object<'a>, Shape)> + use<'a> {
        let offset = [0, 1].map(|axis| self.offset[axis] - corner[axis] as f64);
        let objects = self.layer.as_object_layer().into_iter().flat_map(|layer| layer.objects());
        objects.map(move |object| (object, objects::shape(&object, offset)))
    }
}

impl Painter<'_> {
    fn paint(&mut self, layers: &[Listed<'_>]) -> Result<()> {
        let mut read: Vec<(Thing, Option<Brush>)> = Vec::new();
        for Listed { layer, group, .. } in layers {
            let names = [&*layer.user_type, &layer.name];
            let thing = Thing::new(Kind::Layer, names, properties(&layer.properties, &self.centres));
            let outer = group.map_or(Some(Brush::default()), |group| read[group].1.clone());
            let brush = outer.and_then(|outer| Some(outer.then(&self.canvas.interpreter.brush(&thing)?)));
            read.push((thing, brush));
        }
        let mut live: Vec<_> = layers
            .iter()
            .zip(&read)
            .filter_map(|(listed, (thing, brush))| Some((listed, thing, brush.as_ref()?)))
            .collect();
        // Objects go last, so that they see the walls whatever the order of the layers.
        live.sort_by_key(|(listed, ..)| listed.layer.as_object_layer().is_some());
        for (listed, thing, brush) in live {
            let gave_rules = match listed.layer.layer_type() {
                LayerType::Tiles(_) => self.paint_tiles(listed, thing, brush),
                LayerType::Objects(_) => self.paint_objects(listed, brush)?,
                LayerType::Image(_) => false,
                LayerType::Group(_) => true,
            };
            if !gave_rules {
                self.canvas.interpreter.ignore(thing);
            }
        }
        Ok(())
    }

    fn paint_tiles(&mut self, listed: &Listed<'_>, layer: &Thing, outer: &Brush) -> bool {
        let mut strokes: FxHashMap<u32, Option<Stroke>> = FxHashMap::default();
        for (cell, bits) in listed.tiles(self.loaded, self.corner) {
            let stroke = strokes.entry(bits).or_insert_with(|| {
                let flag = |bit: u32| bits >> bit & 1 == 1;
                let turn = Turn { mirror_x: flag(31), mirror_y: flag(30), swap_axes: flag(29), eighths: 0 };
                let id = bits & 0x0FFF_FFFF;
                let tilesets = self.loaded.first_ids.iter().zip(self.loaded.map.tilesets());
                let own = match tilesets.filter(|&(&first, _)| first <= id).max_by_key(|&(first, _)| first) {
                    Some((first, tileset)) => self.tile_brush(tileset, id - first)?,
                    None => {
                        self.canvas.interpreter.problem(layer, "some of its tiles are in no tileset");
                        Brush::default()
                    }
                };
                Some(outer.then(&own.turned(turn))).filter(|brush| !brush.is_dry()).map(Stroke::from)
            });
            stroke.iter_mut().for_each(|stroke| self.canvas.dab(cell, stroke));
        }
        let gave_rules = strokes.values().any(Option::is_some);
        if gave_rules && listed.offset.iter().any(|offset| offset.abs() >= 0.5) {
            self.canvas.interpreter.problem(layer, "its offset was left out, so its tiles count where they are stored");
        }
        gave_rules
    }

    fn tile_brush(&mut self, tileset: &Tileset, id: u32) -> Option<Brush> {
        let interpreter = &mut self.canvas.interpreter;
        let set = Thing::new(Kind::Tileset, [&*tileset.name], properties(&tileset.properties, &self.centres));
        let outer = interpreter.brush(&set)?;
        let tile = tileset.get_tile(id);
        let class = tile.as_ref().map_or("", |tile| &tile.user_type);
        let own = tile.as_ref().map(|tile| properties(&tile.properties, &self.centres)).unwrap_or_default();
        let thing = Thing::new(Kind::Tile, [class, &format!("{}:{id}", tileset.name)], own);
        let brush = interpreter.brush(&thing)?;
        if brush.is_dry() && !class.is_empty() {
            interpreter.ignore(&Thing::new(Kind::Tile, [class], Vec::new()));
        }
        Some(outer.then(&brush))
    }

    fn paint_objects(&mut self, listed: &Listed<'_>, layer: &Brush) -> Result<bool> {
        let mut gave_rules = false;
        for (object, shape) in listed.objects(self.corner) {
            let mut outer = layer.clone();
            if let Some(tile) = object.get_tile() {
                let Some(own) = self.tile_brush(tile.get_tileset(), tile.id()) else { continue };
                let eighths = (object.rotation / 45.0).round().rem_euclid(8.0) as usize;
                let turn = Turn { swap_axes: tile.flip_d, mirror_x: tile.flip_h, mirror_y: tile.flip_v, eighths };
                outer = outer.then(&own.turned(turn));
            }
            let thing = Thing::new(
                Kind::Object,
                [&*object.user_type, &object.name],
                properties(&object.properties, &self.centres),
            );
            gave_rules |= self.canvas.object(&thing, &outer, &shape)?;
        }
        Ok(gave_rules)
    }
}
