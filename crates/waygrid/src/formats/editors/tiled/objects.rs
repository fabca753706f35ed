//! Where Tiled's objects lie, and what their properties are.

use rustc_hash::FxHashMap;
use tiled::{Map, Object, ObjectAlignment, ObjectShape, Orientation, Properties, PropertyValue};

use crate::formats::editors::rules::{Property, Shape};

/// The cell of each object, by its id.
pub(super) type Centres = FxHashMap<u32, [i64; 2]>;

/// A layer's offset in pixels, as columns and rows.
pub(super) fn offset_in_cells(map: &Map, [x, y]: [f32; 2]) -> [f64; 2] {
    let [x, y] = [f64::from(x) / f64::from(map.tile_width.max(1)), f64::from(y) / f64::from(map.tile_height.max(1))];
    if map.orientation == Orientation::Isometric { [y + x, y - x] } else { [x, y] }
}

/// The object's outline in the editor's columns and rows, on a layer that is `offset` cells out of place.
pub(super) fn shape(object: &Object<'_>, offset: [f64; 2]) -> Shape {
    let map = object.map();
    let is_isometric = map.orientation == Orientation::Isometric;
    // On an isometric map, both axes are measured in tile heights.
    let unit = [if is_isometric { map.tile_height } else { map.tile_width }, map.tile_height]
        .map(|side| f64::from(side.max(1)));
    let listed = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| [f64::from(x), f64::from(y)]).collect();
    let outline = match (&object.shape, object.get_tile()) {
        (ObjectShape::Polyline { points }, _) => Shape::Line(listed(points)),
        (ObjectShape::Polygon { points }, _) => Shape::Polygon(listed(points)),
        // An upright picture stands on the cell whose bottom corner it is anchored at.
        (_, Some(tile)) if is_isometric => match tile.get_tileset().object_alignment {
            ObjectAlignment::Unspecified | ObjectAlignment::Bottom => Shape::rectangle(unit.map(|side| -side), unit),
            _ => Shape::rectangle([0.0; 2], [0.0; 2]),
        },
        (&ObjectShape::Rect { width, height }, Some(tile)) => {
            let tileset = tile.get_tileset();
            let size = if width == 0.0 && height == 0.0 {
                [tileset.tile_width, tileset.tile_height].map(f64::from)
            } else {
                [width, height].map(f64::from)
            };
            let [across, down] = anchor(tileset.object_alignment);
            Shape::rectangle([-across * size[0], -down * size[1]], size)
        }
        (&ObjectShape::Rect { width, height }, None) => Shape::rectangle([0.0; 2], [width, height].map(f64::from)),
        _ => Shape::rectangle([0.0; 2], [0.0; 2]),
    };
    let (sin, cos) = f64::from(object.rotation).to_radians().sin_cos();
    outline.mapped(|[x, y]| {
        let turned = [f64::from(object.x) + x * cos - y * sin, f64::from(object.y) + x * sin + y * cos];
        [0, 1].map(|axis| turned[axis] / unit[axis] + offset[axis])
    })
}

/// How far across and down a tile object its position lies.
fn anchor(alignment: ObjectAlignment) -> [f64; 2] {
    use ObjectAlignment::*;
    match alignment {
        TopLeft => [0.0, 0.0],
        Top => [0.5, 0.0],
        TopRight => [1.0, 0.0],
        Left => [0.0, 0.5],
        Center => [0.5, 0.5],
        Right => [1.0, 0.5],
        Unspecified | BottomLeft => [0.0, 1.0],
        Bottom => [0.5, 1.0],
        BottomRight => [1.0, 1.0],
    }
}

/// In order of name, since the crate's order changes from run to run.
pub(super) fn properties(properties: &Properties, centres: &Centres) -> Vec<(String, Property)> {
    let mut list: Vec<_> = properties.iter().map(|(name, value)| (name.clone(), property(value, centres))).collect();
    list.sort_by(|(one, _), (other, _)| one.cmp(other));
    list
}

fn property(value: &PropertyValue, centres: &Centres) -> Property {
    match value {
        PropertyValue::StringValue(text) => Property::Text(text.clone()),
        PropertyValue::ColorValue(color) => {
            Property::Color(format!("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue))
        }
        PropertyValue::ObjectValue(0) => Property::Unset,
        PropertyValue::ObjectValue(id) => {
            centres.get(id).map_or(Property::Other("an object that is gone"), |&at| Property::Cell(at))
        }
        PropertyValue::ListValue(items) => Property::List(items.iter().map(|item| property(item, centres)).collect()),
        PropertyValue::ClassValue { properties: members, .. } => Property::Members(properties(members, centres)),
        // Numbers and truth values were screened into text.
        _ => Property::Other("a file"),
    }
}
