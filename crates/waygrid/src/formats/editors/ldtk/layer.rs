//! What is on an LDtk layer, and where.

use std::collections::BTreeSet;

use serde_json::Value;

use super::file::{self, Entity, Field, find, items};
use crate::error::{Error, Result};
use crate::formats::editors::rules::{Brush, Content, Interpreter, Lattice, Layer, Piece, Point, Properties, Shape};
use crate::formats::editors::rules::{Thing, Turn, reference};
use crate::formats::text::{counted, quoted};

pub(super) struct Drawn<'a> {
    pub file: &'a file::Layer,
    defs: &'a Value,
    definition: &'a Value,
    /// 0 for an IntGrid that carries a rule, 1 for another, and 2 for any other layer that is not switched off.
    pub rank: Option<u8>,
    /// The side of the level's cells, in pixels.
    pub cell: f64,
}

/// Tells the id of a tile, which has its flips in the two bits below this, from an IntGrid value.
const TILE: u64 = 1 << 34;

impl<'a> Drawn<'a> {
    pub fn layer(file: &'a file::Layer, defs: &'a Value, interpreter: &mut Interpreter<'_>) -> Result<Layer<Self>> {
        let (cells, is_int_grid) = (u64::from(file.columns) * u64::from(file.rows), file.kind == "IntGrid");
        if let Some(values) = file.int_grid_csv.as_ref().filter(|values| is_int_grid && values.len() as u64 != cells) {
            let (name, values) = (quoted(&file.identifier), counted(values.len() as u64, "value"));
            return Err(Error::invalid(format!("the layer {name} has {values} for {}", counted(cells, "cell"))));
        }
        // An auto-layer only dresses an IntGrid, so it goes by a name that makes no walls.
        let is_dressing = file.kind == "AutoLayer" && interpreter.meaning(&file.identifier).is_none();
        let name = file.identifier.clone() + if is_dressing { " (auto)" } else { "" };
        let definition = find(&defs["layers"], "identifier", &file.identifier);
        let thing = Thing::new("layer", [&*name], Properties::new());
        let mut content = Self { file, defs, definition, rank: None, cell: 1.0 };
        if let Some(outer) = interpreter.brush(&Brush::default(), std::slice::from_ref(&thing))? {
            let mut has_rule = false;
            for value in BTreeSet::from_iter(content.values().map(|(_, value)| value)) {
                has_rule |= interpreter.brush(&outer, &[content.value(value)])?.is_some_and(|brush| !brush.is_dry());
            }
            content.rank = Some(u8::from(!has_rule) + u8::from(!is_int_grid));
        }
        Ok(Layer { thing, group: None, content })
    }

    /// The index of each cell that has an IntGrid value, and the value.
    fn values(&self) -> impl Iterator<Item = (u32, u32)> {
        let dense = (0..).zip(self.file.int_grid_csv.iter().flatten().copied());
        let sparse = self.file.int_grid.iter().flatten().filter(|_| self.file.int_grid_csv.is_none());
        dense.chain(sparse.map(|cell| (cell.index, cell.value.saturating_add(1)))).filter(|&(_, value)| value != 0)
    }

    fn value(&self, value: u32) -> Thing {
        // Older files count the values from 1, in order.
        let is_it = |(order, it): &(u64, &Value)| it["value"].as_u64().unwrap_or(*order) == u64::from(value);
        let defined = (1..).zip(items(&self.definition["intGridValues"])).find(is_it).map_or(&Value::Null, |it| it.1);
        let group = find(&self.definition["intGridValuesGroups"], "uid", &defined["groupUid"]);
        let [group, name] = [group, defined].map(|it| it["identifier"].as_str().unwrap_or(""));
        Thing::new("tile", [group, &format!("{}:{value}", self.file.identifier), name], Properties::new())
    }

    fn grid(&self) -> f64 {
        self.file.grid_size.into()
    }

    fn in_cells(&self, [x, y]: Point) -> Point {
        [(x + self.file.offset_x) / self.cell, (y + self.file.offset_y) / self.cell]
    }

    /// A square of so many pixels, this far from the corner of the cell `[0, 0]`.
    fn square(&self, corner: Point, side: f64) -> Shape {
        let shape = Shape::rectangle(corner, [side; 2]).mapped(|point| point.map(|pixels| pixels / self.cell));
        let feet = [0, 1].map(|axis| shape.reach(axis).1 as f64 + 0.49999);
        if side == self.cell && corner == [0.0; 2] { Shape::cell() } else { Shape { feet, ..shape } }
    }

    /// The point nearest to a pixel in the cells that one square of the layer covers.
    fn within(&self, square: Point, pixel: Point) -> Point {
        let shape = Shape::rectangle(square, [1.0; 2]).mapped(|it| self.in_cells(it.map(|at| at * self.grid())));
        [0, 1].map(|axis| self.in_cells(pixel)[axis].max(shape.reach(axis).0 as f64).min(shape.reach(axis).1 as f64))
    }

    fn entity(&self, entity: &Entity) -> Piece {
        // Older files leave these to the definition.
        let definition = || find(&self.defs["entities"], "identifier", &entity.identifier);
        let defined = |key: &str| definition()[key].as_f64().unwrap_or(0.0);
        let size = [(entity.width, "width"), (entity.height, "height")].map(|it| it.0.unwrap_or_else(|| defined(it.1)));
        let pivot = entity.pivot.unwrap_or_else(|| ["pivotX", "pivotY"].map(defined));
        let tags = items(entity.tags.as_ref().unwrap_or_else(|| &definition()["tags"])).flat_map(Value::as_str);
        let corner = [0, 1].map(|axis| entity.px[axis] - pivot[axis] * size[axis]);
        // A pivot on the far edge of its entity is taken to be just inside.
        let pixel = [0, 1].map(|axis| entity.px[axis] - f64::from(pivot[axis] == 1.0));
        let square = entity.grid.unwrap_or_else(|| pixel.map(|along| (along / self.grid().max(1.0)).floor()));
        let mut shape = Shape::rectangle(corner, size).mapped(|it| self.in_cells(it));
        shape.feet = self.within(square, pixel);
        let cell = |at: Point| Lattice::default().cell_of(self.within(at, at.map(|it| (it + 0.5) * self.grid())));
        let thing = Thing::new("object", tags.chain([&*entity.identifier]), properties(&entity.field_instances, &cell));
        Piece { things: vec![thing], shape, collision_shapes: Vec::new(), is_dressing: false }
    }
}

impl Content for Drawn<'_> {
    fn tiles(&self) -> impl Iterator<Item = (Point, u64)> {
        let columns = self.file.columns.max(1);
        let pixel = move |index| [index % columns, index / columns].map(|at| f64::from(at) * self.grid());
        let values = self.values().map(move |(index, value)| (pixel(index), value.into()));
        let tiles = self.file.auto_layer_tiles.iter().chain(&self.file.grid_tiles);
        let tiles = tiles.map(|it| (it.px, TILE | u64::from(it.flips & 3) << 32 | u64::from(it.tile)));
        values.chain(tiles).map(|(pixel, id)| (self.in_cells(pixel), id))
    }

    fn tile(&self, key: u64) -> Piece {
        let piece = |things, shape, is_dressing| Piece { things, shape, collision_shapes: Vec::new(), is_dressing };
        let (id, mirror) = (key as u32, [32, 33].map(|bit| key >> bit & 1 == 1));
        if key < TILE {
            return piece(vec![self.value(id)], self.square([0.0; 2], self.grid()), false);
        }
        let set = find(&self.defs["tilesets"], "uid", &self.file.tileset);
        let (name, side) = (set["identifier"].as_str().unwrap_or(""), set["tileGridSize"].as_f64());
        let tags = items(&set["enumTags"]).filter(|tag| items(&tag["tileIds"]).any(|tagged| *tagged == id));
        let (numbered, tags) = (format!("{name}:{id}"), tags.flat_map(|tag| tag["enumValueId"].as_str()));
        let data = find(&set["customData"], "tileId", &id)["data"].as_str().unwrap_or("");
        let properties = data.lines().filter(|line| !line.trim().is_empty()).map(custom_property).collect();
        let tile = Thing::new("tile", [&*numbered].into_iter().chain(tags), properties);
        let turned = |thing| Thing { turn: Turn { mirror, ..Turn::default() }, ..thing };
        // A tile is drawn whole, with its pivot on the cell's, however small the layer's grid.
        let pivot = ["tilePivotX", "tilePivotY"].map(|key| self.definition[key].as_f64().unwrap_or(0.0));
        let side = side.unwrap_or(self.grid());
        let corner = [0, 1].map(|axis| (f64::from(mirror[axis]) - pivot[axis]).abs() * (self.grid() - side));
        // An IntGrid layer's tiles spill over into cells that have no value.
        let things = [Thing::new("tileset", [name], Properties::new()), tile].map(turned);
        piece(things.into(), self.square(corner, side), self.file.kind == "IntGrid")
    }

    fn objects(&self) -> impl Iterator<Item = (Piece, &str, Point)> {
        let pieces = self.file.entity_instances.iter().map(|entity| (self.entity(entity), &*entity.iid));
        pieces.map(|(piece @ Piece { shape: Shape { feet, .. }, .. }, id)| (piece, id, feet))
    }
}

/// A line of a tile's custom data: `name = value`, or a name alone for true.
fn custom_property(line: &str) -> (String, String) {
    let (name, value) = line.split_once('=').unwrap_or((line, "true"));
    (name.trim().to_owned(), value.trim().trim_matches('"').to_owned())
}

/// `cell` gives the level's cell for a square of the layer.
pub(super) fn properties(fields: &[Field], cell: &dyn Fn(Point) -> [i64; 2]) -> Properties {
    fields.iter().map(|field| (field.identifier.clone(), text(&field.value, cell))).collect()
}

fn text(value: &Value, cell: &dyn Fn(Point) -> [i64; 2]) -> String {
    match (value, value["cx"].as_f64().zip(value["cy"].as_f64())) {
        (Value::Null, _) => String::new(),
        (Value::Array(items), _) => Vec::from_iter(items.iter().map(|item| text(item, cell))).join("\n"),
        (_, Some(square)) => format!("{:?}", cell(square.into())),
        // Any other table is a tile, which leads nowhere.
        (Value::Object(_), _) => reference(value["entityIid"].as_str().unwrap_or("tile")),
        _ => value.as_str().map_or_else(|| value.to_string(), String::from),
    }
}
