//! LDtk projects: IntGrid values, tagged tiles and entities, level by level.

mod file;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde_json::Value;

use self::file::{Entity, Layer, Level};
use super::rules::{
    Brush, Canvas, Interpreter, Kind, Lattice, Placed, Point, Property, Shape, Stroke, Thing, Turn, floors,
};
use crate::error::{Error, Result};
use crate::formats::import::Import;
use crate::formats::json;
use crate::formats::level_file::Sheet;
use crate::formats::links::Links;
use crate::formats::text::{counted, quoted};
use crate::limits::Limits;

pub(in crate::formats) struct Project {
    file: file::Project,
    levels: Vec<(String, Level)>,
}

/// A layer that is not switched off, with the brushes of the IntGrid values on it.
struct Painted<'a> {
    layer: &'a Layer,
    floor: u32,
    thing: Thing,
    brush: Brush,
    values: BTreeMap<u32, Stroke>,
}

impl Project {
    pub fn parse(text: &str) -> Result<Self> {
        let mut file: file::Project = json::parse_document(text)?;
        let mut levels: Vec<(String, Level)> = file.levels.drain(..).map(|level| (String::new(), level)).collect();
        for world in file.worlds.drain(..) {
            levels.extend(world.levels.into_iter().map(|level| (world.identifier.clone(), level)));
        }
        if levels.is_empty() {
            let level: Level = json::parse_document(text)?;
            if level.layer_instances.is_none() {
                return Err(Error::invalid("there are no LDtk levels in the file"));
            }
            levels.push((String::new(), level));
        }
        // A level is known by its world too, where its own name is not enough.
        let mut uses: FxHashMap<String, usize> = FxHashMap::default();
        levels.iter().for_each(|(_, level)| *uses.entry(level.identifier.clone()).or_default() += 1);
        for (name, level) in &mut levels {
            let is_shared = uses[&level.identifier] > 1 && !name.is_empty();
            *name = if is_shared { format!("{name}/{}", level.identifier) } else { level.identifier.clone() };
        }
        Ok(Self { file, levels })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.levels.iter().map(|(name, _)| name.as_str())
    }

    fn some_names(&self) -> String {
        let shown: Vec<String> = self.names().take(12).map(quoted).collect();
        shown.join(", ") + if self.levels.len() > shown.len() { ", ..." } else { "" }
    }

    pub fn index_of(&self, name: &str) -> Result<usize> {
        let find = |same: fn(&str, &str) -> bool| self.names().position(|own| same(own, name));
        find(str::eq).or_else(|| find(str::eq_ignore_ascii_case)).ok_or_else(|| {
            Error::invalid(format!("there is no level called {}", quoted(name)))
                .with_help(format!("the levels are {}", self.some_names()))
        })
    }

    /// What to say when the first level is taken for want of a name.
    pub fn first_level_note(&self) -> Option<String> {
        let count = self.levels.len();
        (count > 1).then(|| format!("took the first of {count} levels; `--level` picks among {}", self.some_names()))
    }

    pub fn read(
        &self,
        index: usize,
        links: &Links<'_>,
        rules: Option<&Sheet>,
        limits: &Limits,
    ) -> Result<Import<'static>> {
        let listed = &self.levels[index].1;
        let external: Option<Level> = match (&listed.layer_instances, &listed.external_rel_path) {
            (None, Some(link)) => Some(links.read_text(link, json::parse_document)?),
            _ => None,
        };
        let level = external.as_ref().unwrap_or(listed);
        let pictures = self.file.defs.tilesets.iter().map(|tileset| &tileset.rel_path).chain([&level.bg_rel_path]);
        pictures.flatten().for_each(|link| links.mention(link));
        let layers =
            level.layer_instances.as_ref().ok_or_else(|| Error::invalid("the level's layers are not in the file"))?;
        let mut interpreter = Interpreter::new(rules, [0, 0]);
        self.defined_names().for_each(|name| interpreter.know(name));
        let nowhere = Places { layer: &Layer::default(), floor: 0, size: 1.0, feet: &FxHashMap::default() };
        interpreter.read_map_properties(&nowhere.fields(&level.field_instances), limits);
        for field in layers.iter().flat_map(|layer| &layer.entity_instances).flat_map(|entity| &entity.field_instances)
        {
            interpreter.preview(&field.identifier, field.value.as_str().unwrap_or(""));
        }
        let custom_data = self.file.defs.tilesets.iter().flat_map(|tileset| &tileset.custom_data);
        for (name, value) in custom_data.flat_map(|data| data.data.lines()).map(custom_property) {
            interpreter.preview(&name, value.text().unwrap_or(""));
        }
        let number =
            |layer: &Layer| interpreter.floor_number(&Thing::new(Kind::Layer, [&*layer.identifier], Vec::new()));
        let numbers = Vec::from_iter(layers.iter().map(number));
        let floors = floors(numbers.into_iter().zip(layers.iter().map(is_used)), &mut interpreter);
        let mut painted = Vec::new();
        for (layer, &floor) in layers.iter().zip(&floors).rev() {
            painted.extend(self.prepare(layer, floor, &mut interpreter)?);
        }

        // The finest grid that has a rule on it gives the cells their size.
        let finest =
            |test: fn(&Painted) -> bool| painted.iter().filter(|layer| test(layer)).map(|it| it.layer.grid_size).min();
        let size = finest(|it| !it.values.is_empty())
            .or_else(|| finest(|it| it.layer.kind == "IntGrid"))
            .or_else(|| finest(|_| true));
        let size = size.or(self.file.default_grid_size).unwrap_or(16).max(1);
        if layers.iter().any(|layer| layer.grid_size != size) {
            interpreter.remark(format!("the layers' grids differ; a cell is {size} pixels wide"));
        }
        let cells = [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(size).into());
        let mut canvas = Canvas::new(cells, &floors, Lattice::default(), interpreter, limits)?;
        let (size, mut feet) = (f64::from(size), FxHashMap::default());
        for (layer, &floor) in layers.iter().zip(&floors) {
            for entity in &layer.entity_instances {
                feet.insert(entity.iid.as_str(), cell_of(self.placed(entity, layer, size).feet, floor));
            }
        }

        // Entities go last, so that they see the walls whatever the order of the layers.
        painted.sort_by_key(|it| !it.layer.entity_instances.is_empty());
        for Painted { layer, floor, thing, brush, mut values } in painted {
            canvas.go_to(floor);
            let mut gave_rules = !values.is_empty();
            for (px, value) in int_grid(layer) {
                values.get_mut(&value).into_iter().for_each(|stroke| canvas.fill(&square(layer, px, size), stroke));
            }
            gave_rules |= self.paint_tiles(layer, &brush, size, &mut canvas);
            for entity in &layer.entity_instances {
                let thing = self.entity_thing(entity, &Places { layer, floor, size, feet: &feet });
                let Some(brush) = canvas.interpreter.brush(&brush, &thing) else { continue };
                gave_rules |= canvas.object(&thing, brush, &self.placed(entity, layer, size))?;
            }
            if !gave_rules {
                canvas.interpreter.ignore(&thing);
            }
        }
        Ok(canvas.finish())
    }

    fn defined_names(&self) -> impl Iterator<Item = &str> {
        let file::Definitions { layers, entities, tilesets } = &self.file.defs;
        let of_layers = layers.iter().flat_map(|layer| {
            let values = layer.int_grid_values.iter().flat_map(|value| &value.identifier);
            values
                .chain(layer.int_grid_values_groups.iter().flat_map(|group| &group.identifier))
                .chain([&layer.identifier])
        });
        let of_entities = entities.iter().flat_map(|entity| {
            entity.field_defs.iter().map(|field| &field.identifier).chain(&entity.tags).chain([&entity.identifier])
        });
        let of_tilesets =
            tilesets.iter().flat_map(|set| set.enum_tags.iter().map(|tag| &tag.enum_value_id).chain([&set.identifier]));
        of_layers.chain(of_entities).chain(of_tilesets).map(String::as_str)
    }

    fn prepare<'a>(
        &self,
        layer: &'a Layer,
        floor: u32,
        interpreter: &mut Interpreter<'_>,
    ) -> Result<Option<Painted<'a>>> {
        let cells = u64::from(layer.columns) * u64::from(layer.rows);
        if let Some(values) =
            layer.int_grid_csv.as_ref().filter(|values| layer.kind == "IntGrid" && values.len() as u64 != cells)
        {
            let (name, values) = (quoted(&layer.identifier), counted(values.len() as u64, "value"));
            return Err(Error::invalid(format!("the layer {name} has {values} for {}", counted(cells, "cell"))));
        }
        let thing = Thing::new(Kind::Layer, [&*layer.identifier], Vec::new());
        // An auto-layer only dresses an IntGrid, so its name makes no walls.
        if layer.kind == "AutoLayer" && !interpreter.is_named(&layer.identifier) {
            return Ok(Some(Painted { layer, floor, thing, brush: Brush::default(), values: BTreeMap::new() }));
        }
        let Some(brush) = interpreter.brush(&Brush::default(), &thing) else { return Ok(None) };
        let definition = self.file.defs.layers.iter().find(|definition| definition.identifier == layer.identifier);
        let mut values = BTreeMap::new();
        for value in int_grid(layer).map(|(_, value)| value).collect::<BTreeSet<_>>() {
            let defined = definition.and_then(|definition| {
                let (_, defined) =
                    (1..).zip(&definition.int_grid_values).find(|(order, it)| it.value.unwrap_or(*order) == value)?;
                let group = definition.int_grid_values_groups.iter().find(|group| group.uid == defined.group_uid);
                Some([group.and_then(|group| group.identifier.as_deref()), defined.identifier.as_deref()])
            });
            let ([group, name], numbered) = (defined.unwrap_or_default(), format!("{}:{value}", layer.identifier));
            let tile = Thing::new(Kind::Tile, [group, Some(&*numbered), name].into_iter().flatten(), Vec::new());
            match interpreter.brush(&brush, &tile) {
                Some(brush) if brush.is_dry() => interpreter.ignore(&tile),
                Some(brush) => drop(values.insert(value, Stroke::from(brush))),
                None => {}
            }
        }
        Ok(Some(Painted { layer, floor, thing, brush, values }))
    }

    /// Says whether any tile gave a rule.
    fn paint_tiles(&self, layer: &Layer, brush: &Brush, size: f64, canvas: &mut Canvas<'_>) -> bool {
        // An IntGrid layer's tiles only dress its values, and spill over into cells that have none.
        let outer = if layer.kind == "IntGrid" { &Brush::default() } else { brush };
        let tileset = self.file.defs.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset);
        let mut strokes = FxHashMap::default();
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let stroke = match strokes.entry((tile.t, tile.f)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let turn = Turn { mirror_x: tile.f & 1 != 0, mirror_y: tile.f & 2 != 0, ..Turn::default() };
                    let brush = tileset.map_or(Some(outer.clone()), |set| {
                        tile_brush(set, tile.t, turn, outer, &mut canvas.interpreter)
                    });
                    new.insert(brush.filter(|brush| !brush.is_dry()).map(Stroke::from))
                }
            };
            stroke.iter_mut().for_each(|stroke| canvas.fill(&square(layer, tile.px, size), stroke));
        }
        strokes.values().any(Option::is_some)
    }

    fn definition(&self, entity: &Entity) -> Option<&file::EntityDefinition> {
        self.file.defs.entities.iter().find(|definition| definition.identifier == entity.identifier)
    }

    fn placed(&self, entity: &Entity, layer: &Layer, size: f64) -> Placed {
        let defined = |field: fn(&file::EntityDefinition) -> f64| self.definition(entity).map_or(0.0, field);
        let [width, height] = [
            entity.width.unwrap_or_else(|| defined(|it| it.width)),
            entity.height.unwrap_or_else(|| defined(|it| it.height)),
        ];
        let [across, down] = entity.pivot.unwrap_or_else(|| [defined(|it| it.pivot_x), defined(|it| it.pivot_y)]);
        let corner = [entity.px[0] - across * width, entity.px[1] - down * height];
        // A pivot on the far edge of its entity is taken to be just inside.
        let pivot = [entity.px[0] - f64::from(across == 1.0), entity.px[1] - f64::from(down == 1.0)];
        let grid = entity.grid.unwrap_or_else(|| pivot.map(|px| (px / f64::from(layer.grid_size.max(1))).floor()));
        let shape = Shape::rectangle(corner, [width, height]).mapped(|px| in_cells(layer, px, size));
        Placed { shape, feet: within(layer, grid, in_cells(layer, pivot, size), size) }
    }

    fn entity_thing(&self, entity: &Entity, places: &Places<'_>) -> Thing {
        let tags = entity.tags.as_ref().or_else(|| Some(&self.definition(entity)?.tags));
        let names = tags.into_iter().flatten().chain([&entity.identifier]).map(String::as_str);
        Thing::new(Kind::Object, names, places.fields(&entity.field_instances))
    }
}

fn is_used(layer: &Layer) -> bool {
    !layer.entity_instances.is_empty() || !layer.grid_tiles.is_empty() || int_grid(layer).next().is_some()
}

/// A line of a tile's custom data: `name = value`, or a name alone for true.
fn custom_property(line: &str) -> (String, Property) {
    let (name, value) = line.split_once('=').unwrap_or((line, "true"));
    (name.trim().to_owned(), Property::Text(value.trim().trim_matches('"').to_owned()))
}

/// A tile is known by its tags.
fn tile_brush(
    tileset: &file::Tileset,
    id: u32,
    turn: Turn,
    outer: &Brush,
    interpreter: &mut Interpreter<'_>,
) -> Option<Brush> {
    let tags: Vec<&str> =
        tileset.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&id)).map(|tag| &*tag.enum_value_id).collect();
    let data = tileset.custom_data.iter().filter(|data| data.tile_id == id).flat_map(|data| data.data.lines());
    let numbered = format!("{}:{id}", tileset.identifier);
    let properties = data.filter(|line| !line.trim().is_empty()).map(custom_property).collect();
    let set =
        interpreter.brush(outer, &Thing { turn, ..Thing::new(Kind::Tileset, [&*tileset.identifier], Vec::new()) })?;
    interpreter.brush(&set, &Thing { turn, ..Thing::new(Kind::Tile, [&*numbered].into_iter().chain(tags), properties) })
}

/// The pixel at which each IntGrid value lies, and the value. Empty cells are left out.
fn int_grid(layer: &Layer) -> impl Iterator<Item = ([f64; 2], u32)> {
    let dense = (0..).zip(layer.int_grid_csv.iter().flatten().copied());
    let sparse = layer.int_grid.iter().flatten().filter(|_| layer.int_grid_csv.is_none());
    let values =
        dense.chain(sparse.map(|cell| (cell.coord_id, cell.v.saturating_add(1)))).filter(|&(_, value)| value != 0);
    let columns = u64::from(layer.columns.max(1));
    values.map(move |(index, value)| {
        ([index % columns, index / columns].map(|at| at as f64 * f64::from(layer.grid_size)), value)
    })
}

fn in_cells(layer: &Layer, [x, y]: [f64; 2], size: f64) -> [f64; 2] {
    [(x + layer.offset_x) / size, (y + layer.offset_y) / size]
}

fn square(layer: &Layer, px: [f64; 2], size: f64) -> Placed {
    let shape = Shape::rectangle(in_cells(layer, px, size), [f64::from(layer.grid_size) / size; 2]);
    Placed { feet: [0, 1].map(|axis| shape.reach(axis).1 as f64), shape }
}

/// The point nearest to `near` in the cells that one square of a layer covers.
fn within(layer: &Layer, grid: [f64; 2], near: Point, size: f64) -> Point {
    let shape = square(layer, grid.map(|at| at * f64::from(layer.grid_size)), size).shape;
    [0, 1].map(|axis| near[axis].clamp(shape.reach(axis).0 as f64, shape.reach(axis).1 as f64))
}

fn cell_of(point: Point, floor: u32) -> [i64; 3] {
    let [x, y] = Lattice::default().cell_of(point);
    [x, y, floor.into()]
}

/// What it takes to turn an entity's points and references into cells.
struct Places<'a> {
    layer: &'a Layer,
    floor: u32,
    size: f64,
    feet: &'a FxHashMap<&'a str, [i64; 3]>,
}

impl Places<'_> {
    fn fields(&self, fields: &[file::Field]) -> Vec<(String, Property)> {
        fields.iter().map(|field| (field.identifier.clone(), self.property(&field.value, &field.kind))).collect()
    }

    fn property(&self, value: &Value, kind: &str) -> Property {
        match value {
            Value::Null => Property::Unset,
            Value::String(text) if kind.contains("Color") && !kind.contains("Enum") => Property::Color(text.clone()),
            Value::String(text) => Property::Text(text.clone()),
            Value::Bool(_) | Value::Number(_) => Property::Text(value.to_string()),
            Value::Array(items) => Property::List(items.iter().map(|item| self.property(item, kind)).collect()),
            Value::Object(_) => match (value["cx"].as_f64().zip(value["cy"].as_f64()), value["entityIid"].as_str()) {
                (Some((x, y)), _) => {
                    let px = [x, y].map(|at| (at + 0.5) * f64::from(self.layer.grid_size));
                    Property::Cell(cell_of(
                        within(self.layer, [x, y], in_cells(self.layer, px, self.size), self.size),
                        self.floor,
                    ))
                }
                (_, Some(iid)) => {
                    self.feet.get(iid).map_or(Property::Other("an entity of another level"), |&at| Property::Cell(at))
                }
                _ => Property::Other("a tile"),
            },
        }
    }
}
