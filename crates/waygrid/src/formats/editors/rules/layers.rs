//! Paints a map's layers from the bottom up, and then its objects.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::brush::Brush;
use super::canvas::{Canvas, Stroke};
use super::interpreter::Interpreter;
use super::lattice::Lattice;
use super::report::refusal;
use super::shape::{Point, Shape};
use super::thing::{Properties, Thing, reference};
use crate::error::Result;
use crate::formats::import::Import;
use crate::limits::Limits;

pub(in crate::formats) struct Map<C> {
    /// From the bottom up, each after the group that it is in.
    pub layers: Vec<Layer<C>>,
    pub properties: Properties,
    /// What the editor calls the top left cell.
    pub corner: [i64; 2],
    pub size: [u64; 2],
    pub lattice: Lattice,
}

/// A layer or a group.
pub(in crate::formats) struct Layer<C> {
    pub thing: Thing,
    pub group: Option<usize>,
    pub content: C,
}

/// What is on a layer, with all its places in the map's cells.
pub(in crate::formats) trait Content {
    /// The top left corner of the cell that each tile is put on, and which tile it is.
    fn tiles(&self) -> impl Iterator<Item = (Point, u64)>;

    /// One of its tiles, put on the cell `[0, 0]`.
    fn tile(&self, id: u64) -> Piece;

    /// Each object, with its id and the point that a reference to it leads to.
    fn objects(&self) -> impl Iterator<Item = (Piece, &str, Point)>;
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

impl<C: Content> Map<C> {
    pub fn paint(&self, mut interpreter: Interpreter<'_>, limits: &Limits) -> Result<Import<'static>> {
        let (layers, floors) = (&self.layers, self.floors(&mut interpreter));
        for (layer, &floor) in layers.iter().zip(&floors) {
            for (_, id, point) in layer.content.objects() {
                let [x, y] = self.lattice.cell_of(point);
                interpreter.places.objects.insert(reference(id), [x, y, floor.into()]);
            }
        }
        let mut canvas = Canvas::new(self, floors.iter().max().map_or(1, |top| top + 1), interpreter, limits)?;
        self.properties.iter().try_for_each(|(name, value)| canvas.map_property(name, value))?;
        let (mut brushes, bare) = (Vec::<Option<Brush>>::new(), Some(Brush::default()));
        for (Layer { thing, group, .. }, &floor) in layers.iter().zip(&floors) {
            canvas.interpreter.places.floor = floor;
            let outer = group.map_or(&bare, |group| &brushes[group]).as_ref();
            brushes.push(outer.map_or(Ok(None), |it| canvas.interpreter.brush(it, std::slice::from_ref(thing)))?);
        }
        let is_group = |index: usize| layers.get(index + 1).is_some_and(|next| next.group == Some(index));
        let mut order = Vec::from_iter((0..layers.len()).filter(|&index| !is_group(index)));
        // Objects go last, so that they see the walls whatever the order of the layers.
        order.sort_by_cached_key(|&index| layers[index].content.objects().next().is_some());
        for (index, brush) in order.into_iter().filter_map(|index| Some((index, brushes[index].as_ref()?))) {
            canvas.interpreter.places.floor = floors[index];
            if !paint_layer(&layers[index], brush, &mut canvas)? {
                canvas.interpreter.report.ignored("layers", layers[index].thing.name());
            }
        }
        canvas.finish()
    }

    /// The floor of each layer. A layer that has nothing on it and gives no number makes no floor.
    fn floors(&self, interpreter: &mut Interpreter<'_>) -> Vec<u32> {
        let (mut given, mut numbers) = (Vec::<Option<i64>>::new(), BTreeSet::new());
        for Layer { thing, group, content } in &self.layers {
            let number = interpreter.floor_number(thing).or(group.and_then(|group| given[group]));
            numbers.extend(number.or(content.objects().next().map(|_| 0)).or(content.tiles().next().map(|_| 0)));
            given.push(number);
        }
        let (count, numbers) = (numbers.len(), Vec::from_iter(numbers));
        if let ([lowest, .., highest], top) = (&numbers[..], count.saturating_sub(1)) {
            let remark = format!("read {count} floors: those numbered {lowest} to {highest} are z = 0 to {top}");
            interpreter.report.remarks.push(remark);
        }
        given.iter().map(|number| numbers.binary_search(&number.unwrap_or(0)).unwrap_or(0) as u32).collect()
    }
}

type Strokes = Vec<(Shape, Stroke)>;

/// Says whether anything on it gave a rule.
fn paint_layer(layer: &Layer<impl Content>, outer: &Brush, canvas: &mut Canvas<'_>) -> Result<bool> {
    let mut stamps: FxHashMap<u64, Strokes> = FxHashMap::default();
    for (corner, id) in layer.content.tiles() {
        let stamp = match stamps.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let tile = layer.content.tile(id);
                if tile.things.is_empty() && outer.is_dry() {
                    return Err(refusal(&layer.thing, None, "some of its tiles are in no tileset"));
                }
                let (brush, mut strokes) = read(&tile, outer, &mut canvas.interpreter)?.unwrap_or_default();
                strokes.splice(0..0, (!brush.is_dry()).then(|| (tile.shape, brush.into())));
                new.insert(strokes)
            }
        };
        stamp.iter_mut().for_each(|(shape, stroke)| canvas.stamp(shape, corner, stroke));
    }
    let mut gave_rules = stamps.values().any(|stamp| !stamp.is_empty());
    for (object, ..) in layer.content.objects() {
        let Some((brush, mut strokes)) = read(&object, outer, &mut canvas.interpreter)? else { continue };
        // What the object itself says outranks its tile's shapes.
        strokes.iter_mut().for_each(|(shape, stroke)| canvas.stamp(shape, [0.0; 2], stroke));
        gave_rules |= brush.is_patrol || !brush.is_dry() || !strokes.is_empty();
        match &object.things[..] {
            [.., thing] if brush.is_patrol => canvas.patrol(thing, &brush.patrol.into(), &object.shape)?,
            [.., thing] if !brush.is_dry() => canvas.object(thing, brush, &object.shape)?,
            [.., thing] if strokes.is_empty() => canvas.interpreter.report.ignored("objects", thing.name()),
            _ => {}
        }
    }
    Ok(gave_rules)
}

/// The brush of a piece, and those of its collision shapes that paint something; `None` if it is switched off.
fn read(piece: &Piece, layer: &Brush, interpreter: &mut Interpreter<'_>) -> Result<Option<(Brush, Strokes)>> {
    let has_shapes = !piece.collision_shapes.is_empty();
    let shapes = if has_shapes { interpreter.shapes_brush(&piece.things)? } else { Brush::default() };
    let mut outer = if piece.is_dressing { Brush::default() } else { layer.clone() };
    outer.wall_by_layer &= shapes.is_dry();
    let painting = piece.collision_shapes.iter().filter(|_| !shapes.is_dry());
    let strokes = painting.map(|shape| (shape.clone(), shapes.clone().into())).collect();
    Ok(interpreter.brush(&outer, &piece.things)?.map(|brush| (brush, strokes)))
}
