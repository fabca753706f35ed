//! What is on an LDtk layer, and where.

use std::collections::BTreeSet;

use serde_json::Value;

use super::file::{self, Definitions, Entity, EntityDefinition, Field, LayerDefinition};
use crate::error::{Error, Result};
use crate::formats::editors::rules::{
    Brush, Interpreter, Kind, Lattice, Layer, Piece, Point, Properties, Property, Shape, Thing, Turn,
};
use crate::formats::text::{counted, quoted};

pub(super) struct Drawn<'a> {
    pub file: &'a file::Layer,
    defs: &'a Definitions,
    definition: Option<&'a LayerDefinition>,
    thing: Thing,
    /// 0 for an IntGrid that carries a rule, 1 for another, and 2 for any other layer that is not switched off.
    pub rank: Option<u8>,
    /// The side of the level's cells, in pixels.
    pub cell: f64,
}

/// Tells the id of a tile, which has its flips in the two bits below this, from an IntGrid value.
const TILE: u64 = 1 << 34;

impl<'a> Drawn<'a> {
    pub fn new(file: &'a file::Layer, defs: &'a Definitions, interpreter: &mut Interpreter<'_>) -> Result<Self> {
        let (cells, is_int_grid) = (u64::from(file.columns) * u64::from(file.rows), file.kind == "IntGrid");
        if let Some(values) = file.int_grid_csv.as_ref().filter(|values| is_int_grid && values.len() as u64 != cells) {
            let (name, values) = (quoted(&file.identifier), counted(values.len() as u64, "value"));
            return Err(Error::invalid(format!("the layer {name} has {values} for {}", counted(cells, "cell"))));
        }
        // An auto-layer only dresses an IntGrid, so it goes by a name that makes no walls.
        let is_dressing = file.kind == "AutoLayer" && interpreter.meaning(&file.identifier).is_none();
        let name = file.identifier.clone() + if is_dressing { " (auto)" } else { "" };
        let definition = defs.layers.iter().find(|definition| definition.identifier == file.identifier);
        let thing = Thing::new(Kind::Layer, [&*name], Properties::new());
        let mut layer = Self { file, defs, definition, thing, rank: None, cell: 1.0 };
        let Some(outer) = interpreter.brush(&Brush::default(), &[layer.thing.clone()])? else { return Ok(layer) };
        layer.rank = Some(if is_int_grid { 1 } else { 2 });
        for value in BTreeSet::from_iter(layer.values().map(|(_, value)| value)) {
            if interpreter.brush(&outer, &[layer.value(value)])?.is_some_and(|brush| !brush.is_dry()) {
                layer.rank = Some(0);
            }
        }
        Ok(layer)
    }

    /// The index of each cell that has an IntGrid value, and the value.
    fn values(&self) -> impl Iterator<Item = (u64, u32)> {
        let dense = (0..).zip(self.file.int_grid_csv.iter().flatten().copied());
        let sparse = self.file.int_grid.iter().flatten().filter(|_| self.file.int_grid_csv.is_none());
        dense.chain(sparse.map(|cell| (cell.coord_id, cell.v.saturating_add(1)))).filter(|&(_, value)| value != 0)
    }

    fn value(&self, value: u32) -> Thing {
        let defined = self.definition.and_then(|LayerDefinition { values, groups, .. }| {
            let (_, defined) = (1..).zip(values).find(|(order, it)| it.value.unwrap_or(*order) == value)?;
            let group = groups.iter().find(|group| group.uid == defined.group_uid);
            Some([group.and_then(|group| group.identifier.as_deref()), defined.identifier.as_deref()])
        });
        let ([group, name], numbered) = (defined.unwrap_or_default(), format!("{}:{value}", self.file.identifier));
        Thing::new(Kind::Tile, [group, Some(&*numbered), name].into_iter().flatten(), Properties::new())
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
        let shape =
            Shape::rectangle(square.map(|at| at * self.grid()), [self.grid(); 2]).mapped(|it| self.in_cells(it));
        [0, 1].map(|axis| self.in_cells(pixel)[axis].max(shape.reach(axis).0 as f64).min(shape.reach(axis).1 as f64))
    }

    fn definition(&self, entity: &Entity) -> Option<&EntityDefinition> {
        self.defs.entities.iter().find(|definition| definition.identifier == entity.identifier)
    }

    fn shape(&self, entity: &Entity) -> Shape {
        let defined = self.definition(entity).map(|it| ([it.width, it.height], [it.pivot_x, it.pivot_y]));
        let ([width, height], pivot) = defined.unwrap_or_default();
        let (size, pivot) =
            ([entity.width.unwrap_or(width), entity.height.unwrap_or(height)], entity.pivot.unwrap_or(pivot));
        let corner = [0, 1].map(|axis| entity.px[axis] - pivot[axis] * size[axis]);
        // A pivot on the far edge of its entity is taken to be just inside.
        let pixel = [0, 1].map(|axis| entity.px[axis] - f64::from(pivot[axis] == 1.0));
        let square = entity.grid.unwrap_or_else(|| pixel.map(|along| (along / self.grid().max(1.0)).floor()));
        Shape { feet: self.within(square, pixel), ..Shape::rectangle(corner, size).mapped(|it| self.in_cells(it)) }
    }
}

impl Layer for Drawn<'_> {
    fn thing(&self) -> &Thing {
        &self.thing
    }

    fn group(&self) -> Option<usize> {
        None
    }

    fn tiles(&self) -> impl Iterator<Item = (Point, u64)> {
        let columns = u64::from(self.file.columns.max(1));
        let pixel = move |index: u64| [index % columns, index / columns].map(|at| at as f64 * self.grid());
        let values = self.values().map(move |(index, value)| (pixel(index), value.into()));
        let tiles = self.file.auto_layer_tiles.iter().chain(&self.file.grid_tiles);
        let tiles = tiles.map(|tile| (tile.px, TILE | u64::from(tile.flips & 3) << 32 | u64::from(tile.id)));
        values.chain(tiles).map(|(pixel, id)| (self.in_cells(pixel), id))
    }

    fn tile(&self, key: u64) -> Piece {
        let piece = |things, shape, is_dressing| Piece { things, shape, collision_shapes: Vec::new(), is_dressing };
        let (id, flips) = (key as u32, [32, 33].map(|bit| key >> bit & 1 == 1));
        if key < TILE {
            return piece(vec![self.value(id)], self.square([0.0; 2], self.grid()), false);
        }
        let unknown = file::Tileset::default();
        let set = self.defs.tilesets.iter().find(|set| Some(set.uid) == self.file.tileset).unwrap_or(&unknown);
        let tags = set.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&id)).map(|tag| &*tag.enum_value_id);
        let data = set.custom_data.iter().filter(|data| data.tile_id == id).flat_map(|data| data.data.lines());
        let properties = data.filter(|line| !line.trim().is_empty()).map(custom_property).collect();
        let mut tile =
            Thing::new(Kind::Tile, [&*format!("{}:{id}", set.identifier)].into_iter().chain(tags), properties);
        let turn = Turn { mirror_x: flips[0], mirror_y: flips[1], ..Turn::default() };
        tile.turn = turn;
        let things = vec![Thing { turn, ..Thing::new(Kind::Tileset, [&*set.identifier], Properties::new()) }, tile];
        // A tile is drawn whole, with its pivot on the cell's, however small the layer's grid.
        let (side, pivot) =
            (set.tile_grid_size.unwrap_or(self.grid()), self.definition.map(|it| [it.tile_pivot_x, it.tile_pivot_y]));
        let corner =
            [0, 1].map(|axis| (f64::from(flips[axis]) - pivot.unwrap_or_default()[axis]).abs() * (self.grid() - side));
        // An IntGrid layer's tiles spill over into cells that have no value.
        piece(things, self.square(corner, side), self.file.kind == "IntGrid")
    }

    fn objects(&self) -> impl Iterator<Item = Piece> {
        let cell =
            |square: Point| Lattice::default().cell_of(self.within(square, square.map(|at| (at + 0.5) * self.grid())));
        self.file.entity_instances.iter().map(move |entity| {
            let tags = entity.tags.as_ref().or_else(|| Some(&self.definition(entity)?.tags));
            let names = tags.into_iter().flatten().chain([&entity.identifier]).map(String::as_str);
            let things = vec![Thing::new(Kind::Object, names, properties(&entity.field_instances, &cell))];
            Piece { things, shape: self.shape(entity), collision_shapes: Vec::new(), is_dressing: false }
        })
    }

    fn places(&self) -> impl Iterator<Item = (&str, Point)> {
        self.file.entity_instances.iter().map(|entity| (&*entity.iid, self.shape(entity).feet))
    }
}

/// A line of a tile's custom data: `name = value`, or a name alone for true.
fn custom_property(line: &str) -> (String, Property) {
    let (name, value) = line.split_once('=').unwrap_or((line, "true"));
    (name.trim().to_owned(), Property::Text(value.trim().trim_matches('"').to_owned()))
}

/// `cell` gives the level's cell for a square of the layer.
pub(super) fn properties(fields: &[Field], cell: &dyn Fn(Point) -> [i64; 2]) -> Properties {
    fields.iter().map(|field| (field.identifier.clone(), property(&field.value, cell))).collect()
}

fn property(value: &Value, cell: &dyn Fn(Point) -> [i64; 2]) -> Property {
    match (value, value["cx"].as_f64().zip(value["cy"].as_f64())) {
        (Value::Null, _) => Property::Text(String::new()),
        (Value::Array(items), _) => Property::List(items.iter().map(|item| property(item, cell)).collect()),
        (_, Some(square)) => Property::Cell(cell(square.into())),
        // Any other table is a tile, which leads nowhere.
        (Value::Object(_), _) => Property::Reference(value["entityIid"].as_str().unwrap_or("tile").to_owned()),
        _ => Property::Text(value.as_str().map_or_else(|| value.to_string(), String::from)),
    }
}
