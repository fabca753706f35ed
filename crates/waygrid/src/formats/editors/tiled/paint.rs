//! Paints a Tiled map's layers from the bottom up, and then its objects.

use rustc_hash::FxHashMap;

use super::cells::Chunk;
use super::file::Properties;
use super::geometry::{Cover, Geometry};
use super::load::{self, Layer, Map, Object, PlacedTile, class};
use crate::error::{Error, Result};
use crate::formats::editors::rules::{Brush, Canvas, Interpreter, Kind, Property, SHAPES, Stroke, Thing, floors};
use crate::formats::import::Import;
use crate::formats::level_file::Sheet;
use crate::formats::links::Links;
use crate::limits::Limits;

struct Painter<'a> {
    map: &'a Map,
    geometry: Geometry,
    canvas: Canvas<'a>,
    corner: [i64; 2],
    /// The cell of each object, by its id.
    places: FxHashMap<u32, [i64; 3]>,
}

/// What one tile of a layer paints.
struct Stamp {
    whole: Option<Stroke>,
    shapes: Option<Stroke>,
    cover: Option<Cover>,
}

pub(in crate::formats) fn read(
    text: &str,
    links: &Links<'_>,
    rules: Option<&Sheet>,
    limits: &Limits,
) -> Result<Import<'static>> {
    let map = load::load(text, links, limits)?;
    let mut geometry = Geometry::of(&map.file)?;
    let is_infinite = matches!(&*map.file.infinite.0, "1" | "true");
    let (corner, size) = if is_infinite {
        bounds(&map, &geometry)?
    } else {
        ([0, 0], [map.file.width.0, map.file.height.0].map(u64::from))
    };
    geometry.lattice = geometry.lattice.cut_at(corner);
    let mut interpreter = Interpreter::new(rules, corner);
    if is_infinite {
        let ([x, y], [width, height]) = (corner, size);
        interpreter.remark(format!("the infinite map was cut to the {width} x {height} cells in use, from ({x}, {y})"));
    }
    for tileset in map.tilesets.0.values() {
        interpreter.know(&tileset.file.name.0);
        for tile in tileset.tiles.values() {
            let names = tile.properties.0.iter().map(|(name, _)| name.as_str());
            let shapes = tile.objectgroup.as_ref().map(|_| SHAPES);
            names.chain(shapes).chain([class(&tile.kind, &tile.class)]).for_each(|name| interpreter.know(name));
        }
    }
    interpreter.read_map_properties(&map.file.properties.0, limits);
    let of_tiles = map.tilesets.0.values().flat_map(|set| set.tiles.values()).map(|tile| &tile.properties);
    let of_layers = map
        .layers
        .iter()
        .flat_map(|it| it.objects.iter().map(|object| &object.file.properties).chain([&it.file.properties]));
    for (name, value) in of_tiles.chain(of_layers).flat_map(|properties| &properties.0) {
        interpreter.preview(name, value.text().unwrap_or(""));
    }
    let mut numbers: Vec<Option<i64>> = Vec::new();
    for Layer { file, group, .. } in &map.layers {
        let thing = Thing::new(Kind::Layer, [&*file.class.0, &file.name.0], file.properties.0.clone());
        numbers.push(interpreter.floor_number(&thing).or(group.and_then(|group| numbers[group])));
    }
    let is_used =
        |layer: &Layer| !layer.objects.is_empty() || layer.chunks.iter().flat_map(Chunk::tiles).next().is_some();
    let floors = floors(numbers.into_iter().zip(map.layers.iter().map(is_used)), &mut interpreter);
    let mut places = FxHashMap::default();
    for (layer, &floor) in map.layers.iter().zip(&floors) {
        for (object, Cover { whole, .. }) in objects(layer, &geometry, corner) {
            let [x, y] =
                geometry.lattice.cell_of(if object.tile.is_some() { whole.feet } else { whole.shape.middle() });
            places.insert(object.file.id.0, [x, y, floor.into()]);
        }
    }
    let canvas = Canvas::new(size, &floors, geometry.lattice, interpreter, limits)?;
    let mut painter = Painter { map: &map, geometry, canvas, corner, places };
    painter.paint(&floors)?;
    Ok(painter.canvas.finish())
}

/// A layer's objects, counted from `corner`.
fn objects<'a>(
    layer: &'a Layer,
    geometry: &Geometry,
    corner: [i64; 2],
) -> impl Iterator<Item = (&'a Object, Cover)> + use<'a> {
    let (offset, geometry) = (geometry.in_cells(layer.offset), *geometry);
    let shift = [0, 1].map(|axis| offset[axis] - corner[axis] as f64);
    layer.objects.iter().map(move |object| (object, geometry.object(object, shift)))
}

/// The corner and size of the rectangle round every tile and object.
fn bounds(map: &Map, geometry: &Geometry) -> Result<([i64; 2], [u64; 2])> {
    let mut covers = FxHashMap::default();
    let tiles = map.layers.iter().flat_map(|layer| &layer.chunks).flat_map(Chunk::tiles).flat_map(|(cell, id)| {
        let cover = covers.entry(id).or_insert_with(|| geometry.tile(&map.tilesets.tile(id)?));
        let moved = cover.as_ref().map(|cover| cover.whole.moved(geometry.lattice.corner_of(cell)).shape);
        moved.map_or([cell; 2], |shape| geometry.lattice.bounds(&shape))
    });
    let objects = map.layers.iter().flat_map(|layer| objects(layer, geometry, [0, 0]));
    let objects = objects.flat_map(|(_, cover)| geometry.lattice.bounds(&cover.whole.shape));
    let widen = |(least, most): ([i64; 2], [i64; 2]), (cell, _): ([i64; 2], [i64; 2])| {
        ([0, 1].map(|axis| least[axis].min(cell[axis])), [0, 1].map(|axis| most[axis].max(cell[axis])))
    };
    let extremes = tiles.chain(objects).map(|cell| (cell, cell)).reduce(widen);
    let (least, most) = extremes.ok_or_else(|| Error::invalid("the infinite map has nothing on it"))?;
    Ok((least, [0, 1].map(|axis| most[axis].abs_diff(least[axis]) + 1)))
}

impl Painter<'_> {
    fn thing<'n>(&self, kind: Kind, names: impl IntoIterator<Item = &'n str>, properties: &Properties) -> Thing {
        let resolved = |(name, value): &(String, Property)| (name.clone(), value.resolved(&self.places));
        Thing::new(kind, names, properties.0.iter().map(resolved).collect())
    }

    fn paint(&mut self, floors: &[u32]) -> Result<()> {
        let mut read: Vec<(Thing, Option<Brush>)> = Vec::new();
        for (Layer { file, group, .. }, &floor) in self.map.layers.iter().zip(floors) {
            self.canvas.go_to(floor);
            let thing = self.thing(Kind::Layer, [&*file.class.0, &file.name.0], &file.properties);
            let outer = group.map_or(Some(Brush::default()), |group| read[group].1.clone());
            let brush = outer.and_then(|outer| self.canvas.interpreter.brush(&outer, &thing));
            read.push((thing, brush));
        }
        let mut layers = Vec::from_iter(self.map.layers.iter().zip(floors).zip(&read));
        // Objects go last, so that they see the walls whatever the order of the layers.
        layers.sort_by_key(|((layer, _), _)| layer.file.kind.0 == "objectgroup");
        for ((layer, &floor), (thing, brush)) in layers {
            let Some(brush) = brush.as_ref().filter(|_| layer.file.kind.0 != "group") else { continue };
            self.canvas.go_to(floor);
            if !(self.paint_tiles(layer, thing, brush) | self.paint_objects(layer, brush)?) {
                self.canvas.interpreter.ignore(thing);
            }
        }
        Ok(())
    }

    fn paint_tiles(&mut self, layer: &Layer, thing: &Thing, outer: &Brush) -> bool {
        let mut stamps: FxHashMap<u32, Option<Stamp>> = FxHashMap::default();
        for ([x, y], id) in layer.chunks.iter().flat_map(Chunk::tiles) {
            let Some(stamp) = stamps.entry(id).or_insert_with(|| self.stamp(id, thing, outer)) else { continue };
            let cell = [x - self.corner[0], y - self.corner[1]];
            let Some(Cover { whole, shapes }) = &stamp.cover else {
                stamp.whole.iter_mut().chain(&mut stamp.shapes).for_each(|stroke| self.canvas.dab(cell, stroke));
                continue;
            };
            let by = self.geometry.lattice.corner_of(cell);
            stamp.whole.iter_mut().for_each(|stroke| self.canvas.fill(&whole.moved(by), stroke));
            if let Some(stroke) = &mut stamp.shapes {
                shapes.iter().for_each(|shape| self.canvas.fill(&shape.moved(by), stroke));
            }
        }
        let gave_rules = stamps.values().any(Option::is_some);
        // A layer's offset is mostly a matter of looks.
        if gave_rules && self.geometry.in_cells(layer.offset).iter().any(|offset| offset.abs() >= 0.5) {
            self.canvas.interpreter.problem(thing, "its offset was left out, so its tiles count where they are stored");
        }
        gave_rules
    }

    /// `None` if the tile gives no rule.
    fn stamp(&mut self, id: u32, layer: &Thing, outer: &Brush) -> Option<Stamp> {
        let wet = |brush: Brush| (!brush.is_dry()).then(|| Stroke::from(brush));
        let Some(placed) = self.map.tilesets.tile(id) else {
            self.canvas.interpreter.problem(layer, "some of its tiles are in no tileset");
            return Some(Stamp { whole: Some(wet(outer.clone())?), shapes: None, cover: None });
        };
        let (tile, outer, shapes) = self.tile(&placed, 0.0, None, outer)?;
        let (whole, shapes) = (wet(self.canvas.interpreter.brush(&outer, &tile)?), wet(shapes));
        (whole.is_some() || shapes.is_some()).then(|| Stamp { whole, shapes, cover: self.geometry.tile(&placed) })
    }

    /// A tile, the brush that it lies in, and that of its collision shapes; `None` if its tileset is switched off.
    /// What its object says too is left out of it.
    fn tile(
        &mut self,
        placed: &PlacedTile,
        degrees: f64,
        object: Option<&Object>,
        outer: &Brush,
    ) -> Option<(Thing, Brush, Brush)> {
        let (set, own) = (&placed.tileset.file, placed.tile());
        let has_class = object.is_some_and(|it| !class(&it.file.kind, &it.file.class).is_empty());
        let class = own.filter(|_| !has_class).map_or("", |tile| class(&tile.kind, &tile.class));
        let numbered = format!("{}:{}", set.name.0, placed.id);
        let mut tile =
            self.thing(Kind::Tile, [class, &numbered], own.map_or(&Properties::default(), |it| &it.properties));
        let mut tileset = self.thing(Kind::Tileset, [&*set.name.0], &set.properties);
        for thing in [&mut tileset, &mut tile] {
            let overrides = object.iter().flat_map(|object| &object.file.properties.0);
            thing.properties.retain(|(name, _)| !overrides.clone().any(|(own, _)| own == name));
            thing.turn = self.geometry.turn(placed, degrees);
        }
        let interpreter = &mut self.canvas.interpreter;
        let mut outer = interpreter.brush(outer, &tileset)?;
        let has_shapes = own.and_then(|tile| tile.objectgroup.as_ref()).is_some_and(|it| !it.objects.is_empty());
        let shapes = if has_shapes { interpreter.shapes_brush(&tile) } else { Brush::default() };
        if !shapes.is_dry() {
            outer = outer.without_wall_by_layer();
        }
        Some((tile, outer, shapes))
    }

    fn paint_objects(&mut self, layer: &Layer, outer: &Brush) -> Result<bool> {
        let mut gave_rules = false;
        for (object, cover) in objects(layer, &self.geometry, self.corner) {
            let file = &object.file;
            let names = [class(&file.kind, &file.class), file.name.as_ref().map_or("", |name| &name.0)];
            let mut thing = self.thing(Kind::Object, names, &file.properties);
            let (mut outer, mut shapes) = (outer.clone(), Brush::default());
            if let Some(placed) = &object.tile {
                let Some(parts) = self.tile(placed, file.rotation.unwrap_or_default().0, Some(object), &outer) else {
                    continue;
                };
                (thing.tile, outer, shapes) = (Some(Box::new(parts.0)), parts.1, parts.2);
            }
            let Some(brush) = self.canvas.interpreter.brush(&outer, &thing) else { continue };
            // What the object itself says outranks its tile's shapes.
            let has_shapes = !shapes.is_dry();
            if has_shapes {
                let mut stroke = Stroke::from(shapes);
                cover.shapes.iter().for_each(|shape| self.canvas.fill(shape, &mut stroke));
            }
            if !(has_shapes && brush.is_dry() && !brush.is_patrol) {
                gave_rules |= self.canvas.object(&thing, brush, &cover.whole)?;
            }
            gave_rules |= has_shapes;
        }
        Ok(gave_rules)
    }
}
