//! Paints a map's layers from the bottom up, and then its objects.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::brush::Brush;
use super::canvas::{Canvas, Stroke};
use super::interpreter::{Interpreter, refusal};
use super::lattice::Lattice;
use super::shape::{Point, Shape};
use super::thing::{Properties, Thing};
use crate::error::Result;
use crate::formats::import::Import;
use crate::limits::Limits;

/// A layer or a group, with all its places in the map's cells.
pub(in crate::formats) trait Layer {
    fn thing(&self) -> &Thing;

    /// The index of the group that it is in, which comes before it.
    fn group(&self) -> Option<usize>;

    /// The top left corner of the cell that each tile is put on, and which tile it is.
    fn tiles(&self) -> impl Iterator<Item = (Point, u64)>;

    /// One of its tiles, put on the cell `[0, 0]`.
    fn tile(&self, id: u64) -> Piece;

    fn objects(&self) -> impl Iterator<Item = Piece>;

    /// The id of each object, and where a reference to it leads.
    fn places(&self) -> impl Iterator<Item = (&str, Point)>;
}

/// A tile or an object.
pub(in crate::formats) struct Piece {
    /// Its tileset, its tile and the object, as far as it has them.
    pub things: Vec<Thing>,
    pub shape: Shape,
    pub collision_shapes: Vec<Shape>,
    /// Whether it is only there for looks, and so does not take its layer's rules.
    pub is_dressing: bool,
}

/// `properties` are those of the map as a whole.
pub(in crate::formats) fn paint(
    layers: &[impl Layer],
    properties: &Properties,
    (size, lattice): ([u64; 2], Lattice),
    mut interpreter: Interpreter<'_>,
    limits: &Limits,
) -> Result<Import<'static>> {
    let floors = floors(layers, &mut interpreter);
    for (layer, &floor) in layers.iter().zip(&floors) {
        for (id, point) in layer.places() {
            let [x, y] = lattice.cell_of(point);
            interpreter.places.objects.insert(id.to_owned(), [x, y, floor.into()]);
        }
    }
    let mut canvas = Canvas::new(size, floors.iter().max().map_or(1, |top| top + 1), lattice, interpreter, limits)?;
    canvas.declare_variables(properties)?;
    let mut brushes: Vec<Option<Brush>> = Vec::new();
    for (layer, &floor) in layers.iter().zip(&floors) {
        canvas.go_to(floor);
        brushes.push(match layer.group().map_or(Some(&Brush::default()), |group| brushes[group].as_ref()) {
            Some(outer) => canvas.interpreter.brush(outer, std::slice::from_ref(layer.thing()))?,
            None => None,
        });
    }
    let is_group = |index: usize| layers.get(index + 1).is_some_and(|next| next.group() == Some(index));
    let mut order = Vec::from_iter((0..layers.len()).filter(|&index| !is_group(index)));
    // Objects go last, so that they see the walls whatever the order of the layers.
    order.sort_by_cached_key(|&index| layers[index].places().next().is_some());
    for index in order {
        let (layer, Some(brush)) = (&layers[index], &brushes[index]) else { continue };
        canvas.go_to(floors[index]);
        if !paint_layer(layer, brush, &mut canvas)? {
            canvas.interpreter.report.ignore(layer.thing());
        }
    }
    canvas.finish()
}

/// The floor of each layer. A layer that has nothing on it and gives no number makes no floor.
fn floors(layers: &[impl Layer], interpreter: &mut Interpreter<'_>) -> Vec<u32> {
    let (mut given, mut numbers) = (Vec::<Option<i64>>::new(), BTreeSet::new());
    for layer in layers {
        let number = interpreter.floor_number(layer.thing()).or(layer.group().and_then(|group| given[group]));
        numbers.extend(number.or((layer.places().next().is_some() || layer.tiles().next().is_some()).then_some(0)));
        given.push(number);
    }
    let numbers = Vec::from_iter(numbers);
    if let [lowest, .., highest] = numbers[..] {
        let (count, top) = (numbers.len(), numbers.len() - 1);
        interpreter
            .report
            .remarks
            .push(format!("read {count} floors: those numbered {lowest} to {highest} are z = 0 to {top}"));
    }
    given.iter().map(|number| numbers.binary_search(&number.unwrap_or(0)).unwrap_or(0) as u32).collect()
}

/// Says whether anything on it gave a rule.
fn paint_layer(layer: &impl Layer, outer: &Brush, canvas: &mut Canvas<'_>) -> Result<bool> {
    let mut stamps: FxHashMap<u64, Strokes> = FxHashMap::default();
    for (corner, id) in layer.tiles() {
        let stamp = match stamps.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let tile = layer.tile(id);
                if tile.things.is_empty() && outer.is_dry() {
                    return Err(refusal(
                        layer.thing(),
                        &layer.thing().name(),
                        "some of its tiles are in no tileset".into(),
                    ));
                }
                let (brush, mut strokes) = read(&tile, outer, &mut canvas.interpreter)?.unwrap_or_default();
                strokes.splice(0..0, (!brush.is_dry()).then(|| (tile.shape, brush.into())));
                new.insert(strokes)
            }
        };
        stamp.iter_mut().for_each(|(shape, stroke)| canvas.stamp(shape, corner, stroke));
    }
    let mut gave_rules = stamps.values().any(|stamp| !stamp.is_empty());
    for object in layer.objects() {
        let Some((brush, mut strokes)) = read(&object, outer, &mut canvas.interpreter)? else { continue };
        // What the object itself says outranks its tile's shapes.
        strokes.iter_mut().for_each(|(shape, stroke)| canvas.stamp(shape, [0.0; 2], stroke));
        let thing = &object.things[object.things.len() - 1];
        gave_rules |= brush.is_patrol || !brush.is_dry() || !strokes.is_empty();
        match brush {
            _ if brush.is_patrol => canvas.patrol(thing, &object)?,
            _ if !brush.is_dry() => canvas.object(thing, brush, &object.shape)?,
            _ if strokes.is_empty() => canvas.interpreter.report.ignore(thing),
            _ => {}
        }
    }
    Ok(gave_rules)
}

type Strokes = Vec<(Shape, Stroke)>;

/// The brush of a piece, and those of its collision shapes that paint something; `None` if it is switched off.
fn read(piece: &Piece, layer: &Brush, interpreter: &mut Interpreter<'_>) -> Result<Option<(Brush, Strokes)>> {
    let has_shapes = !piece.collision_shapes.is_empty();
    let shapes = if has_shapes { interpreter.shapes_brush(&piece.things[..2])? } else { Brush::default() };
    let mut outer = if piece.is_dressing { Brush::default() } else { layer.clone() };
    outer.wall_by_layer &= shapes.is_dry();
    let painting = piece.collision_shapes.iter().filter(|_| !shapes.is_dry());
    let strokes = painting.map(|shape| (shape.clone(), shapes.clone().into())).collect();
    Ok(interpreter.brush(&outer, &piece.things)?.map(|brush| (brush, strokes)))
}
