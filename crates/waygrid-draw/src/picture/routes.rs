//! Draws the lines of routes and patrols.

use kurbo::{Affine, BezPath, ParamCurve, ParamCurveDeriv, Point};

use super::canvas::{Canvas, View};
use crate::look::{Gait, Pen, Role, Shape, Symbol, UNIT};
use crate::scene::{Scene, Stroke, When, trace};

/// Draws a route as far as it has come, and returns where that is.
pub fn trail(canvas: &mut Canvas, role: Role, strokes: &[Stroke], view: View, when: When) -> Option<Point> {
    let (paths, head) = trace(strokes, if let When::At(time) = when { time } else { f64::INFINITY });
    let scale = view.cell().max(Pen::LEAST_CELL) / UNIT;
    let paths: Vec<_> =
        paths.into_iter().map(|(gait, path)| (view.transform() * path, role.pen(gait).scaled(scale))).collect();
    for (path, pen) in &paths {
        canvas.add(Shape::Stroke(path.clone(), pen.casing()));
    }
    for (path, pen) in paths {
        canvas.add(Shape::Stroke(path, pen));
    }
    if when == When::Still && view.side >= Pen::LEAST_CELL && view.is_detailed() {
        let size = if role == Role::Solver { 1.0 } else { 0.75 };
        canvas.add(Shape::Fill(view.transform() * arrowheads(strokes, size), role.color()));
    }
    head
}

/// One on each arc and long line, and a few on a string of short ones. They stand between cells, clear of any mark.
fn arrowheads(strokes: &[Stroke], size: f64) -> BezPath {
    let (mut heads, mut bare) = (BezPath::new(), UNIT);
    for stroke in strokes {
        let chord = stroke.curve.p2 - stroke.curve.p0;
        let cells = (chord.x.abs().max(chord.y.abs()) / UNIT).round().max(1.0);
        bare += chord.length();
        if !stroke.is_arc() && (bare < 2.5 * UNIT || stroke.gait == Gait::Slide && cells < 2.0) {
            continue;
        }
        bare = 0.0;
        let share = if stroke.is_arc() { 0.5 } else { ((cells / 2.0).floor() + 0.5) / cells };
        let heading = stroke.curve.deriv().eval(share).to_vec2().angle();
        let place = Affine::scale(size).then_rotate(heading).then_translate(stroke.curve.eval(share).to_vec2());
        heads.move_to(place * Point::new(17.0, 0.0));
        [(-12.0, 16.0), (-12.0, -16.0)].into_iter().for_each(|corner| heads.line_to(place * Point::from(corner)));
        heads.close_path();
    }
    heads
}

/// The paths of the patrols.
pub fn beats(canvas: &mut Canvas, scene: &Scene<'_>, view: View) {
    let path = scene.guards.beats(view.area);
    if let Some(pen) = Symbol::Beat.pen().filter(|_| !path.is_empty()) {
        canvas.add(Shape::Stroke(view.transform() * path, pen.scaled(view.cell() / UNIT)));
    }
}
