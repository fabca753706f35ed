//! Draws the lines of routes, patrols and edges that wrap, and a wide walker's body.

use kurbo::{Affine, BezPath, ParamCurve, ParamCurveDeriv, Point, Shape as _};
use waygrid::Level;

use super::canvas::{Canvas, View};
use crate::look::{Motion, Pen, Role, Shape, UNIT};
use crate::scene::{Scene, Stroke, When, trace};

/// Draws a route as far as it has come, and returns where that is.
pub fn trail(canvas: &mut Canvas, role: Role, strokes: &[Stroke], view: View, when: When) -> Option<Point> {
    let (paths, head) = trace(strokes, if let When::At(time) = when { time } else { f64::INFINITY });
    let scale = view.cell().max(Pen::LEAST_CELL) / UNIT;
    let paths: Vec<_> =
        paths.into_iter().map(|(motion, path)| (view.transform() * path, role.pen(motion).scaled(scale))).collect();
    for (path, pen) in &paths {
        canvas.add(Shape::Stroke(path.clone(), pen.casing()));
    }
    for (path, pen) in paths {
        canvas.add(Shape::Stroke(path, pen));
    }
    if when == When::Still && role != Role::Chaser && view.side >= Pen::LEAST_CELL && view.is_detailed() {
        let size = if role == Role::Solver { 1.0 } else { 0.75 };
        canvas.add(Shape::Fill(
            view.transform() * arrowheads(strokes, size, view.projection.hex.is_some()),
            role.color(),
        ));
    }
    head
}

/// One on each arc and long line, and a few on a string of short ones. They stand between cells, clear of any mark.
/// There is one on each side of an edge that it wraps round.
fn arrowheads(strokes: &[Stroke], size: f64, on_hexes: bool) -> BezPath {
    let (mut heads, mut bare) = (BezPath::new(), UNIT);
    let mut add = |at: Point, heading: f64| {
        let place = Affine::scale(size).then_rotate(heading).then_translate(at.to_vec2());
        heads.move_to(place * Point::new(17.0, 0.0));
        [(-12.0, 16.0), (-12.0, -16.0)].into_iter().for_each(|corner| heads.line_to(place * Point::from(corner)));
        heads.close_path();
    };
    for pair in strokes.windows(2).filter(|pair| pair[1].starts_line) {
        let way = (pair[0].curve.p2 - pair[0].curve.p0).normalize();
        add(pair[0].curve.p2 - way * 12.0, way.angle());
        add(pair[1].curve.p0 + way * 10.0, way.angle());
    }
    for stroke in strokes {
        let chord = stroke.curve.p2 - stroke.curve.p0;
        let cells = if on_hexes { chord.length() } else { chord.x.abs().max(chord.y.abs()) } / UNIT;
        if cells < 0.7 && !stroke.is_arc {
            bare = 0.0;
            continue;
        }
        let cells = cells.round().max(1.0);
        bare += chord.length();
        if !stroke.is_arc && (bare < 2.5 * UNIT || stroke.motion == Motion::Slide && cells < 2.0) {
            continue;
        }
        bare = 0.0;
        let share = if stroke.is_arc { 0.5 } else { ((cells / 2.0).floor() + 0.5) / cells };
        add(stroke.curve.eval(share), stroke.curve.deriv().eval(share).to_vec2().angle());
    }
    heads
}

/// The paths of the patrols, and the edges that wrap.
pub fn ground_lines(canvas: &mut Canvas, scene: &Scene<'_>, view: View) {
    for (path, pen) in scene.ground_lines(view.projection) {
        canvas.add(Shape::Stroke(view.transform() * path, pen.scaled(view.cell() / UNIT)));
    }
}

/// The body of a wide walker whose own cell has its middle at a point of the picture, on a floor.
pub fn body(canvas: &mut Canvas, level: &Level, role: Role, view: View, at: Point, z: u32) {
    let (fill, pen) = role.body();
    for part in view.projection.body(level, view.transform().inverse() * at, z) {
        let outline = view.transform() * part.into_path(0.1);
        canvas.add(Shape::Fill(outline.clone(), fill));
        canvas.add(Shape::Stroke(outline, pen.scaled(view.cell().max(Pen::LEAST_CELL) / UNIT)));
    }
}
