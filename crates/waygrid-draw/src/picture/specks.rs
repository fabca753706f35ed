//! Draws hundreds of walkers from afar, as squares of whole pixels. Those are quick to draw, and pack well in a GIF.

use std::collections::BTreeMap;

use kurbo::{BezPath, Rect, Shape as _};

use super::canvas::{Canvas, View};
use crate::look::{Color, Prominence, Shape, Symbol};
use crate::scene::Pin;

/// Draws those of the figures that are specks in this view, and gives back the rest.
pub fn draw(canvas: &mut Canvas, view: View, mut figures: Vec<Pin>) -> Vec<Pin> {
    let mut paths = BTreeMap::<Color, BezPath>::new();
    // A gap parts those that follow close behind each other.
    let side = if view.cell() >= 5.0 { view.cell() - 1.0 } else { view.cell().max(2.0) };
    figures.retain(|pin| {
        let Symbol::Piece(member) = &pin.symbol else { return true };
        if view.is_detailed() || member.prominence != Prominence::Speck || !member.body.is_single() {
            return true;
        }
        if view.area().index(pin.cell).is_some() {
            let (middle, side) = (view.center(pin.cell) + pin.lag * view.cell(), (side * pin.size).round());
            let square = Rect::from_origin_size((middle - (side / 2.0, side / 2.0)).floor(), (side, side));
            paths.entry(member.paint).or_default().extend(square.intersect(view.floor(pin.cell.z)).path_elements(0.1));
        }
        false
    });
    paths.into_iter().for_each(|(color, path)| canvas.add(Shape::Fill(path, color)));
    figures
}
