//! Draws the board, and in order all that is on it.

use std::collections::BTreeMap;
use std::rc::Rc;

use kurbo::{BezPath, Line, Rect, Shape as _, Vec2};
use rustc_hash::FxHashMap;

use super::canvas::{Canvas, Item, View};
use super::routes;
use crate::look::palette::{FLOOR, GRID};
use crate::look::{Color, LEAST_FIGURE, Shape, Symbol};
use crate::scene::{Board, Scene, Stroke, When, sprite};

type Shapes = Rc<[Shape]>;

/// `strokes` has the curves of each track.
pub fn board(canvas: &mut Canvas, scene: &Scene<'_>, board: &Board, strokes: &[Vec<Stroke>], view: View, when: When) {
    let mut above = Canvas::default();
    if view.is_detailed() {
        cells(canvas, &mut above, scene, board, view, when);
        routes::beats(canvas, scene, view);
    } else {
        canvas.items.push(Item::Pixels {
            over: view.rect(),
            columns: view.area.columns(),
            colors: board.far_colors(scene, when),
        });
    }
    let heads: Vec<_> = scene
        .tracks
        .iter()
        .zip(strokes)
        .map(|(track, strokes)| routes::trail(canvas, track.role, strokes, view, when))
        .collect();
    canvas.items.append(&mut above.items);
    let mut sprites: FxHashMap<Symbol, Shapes> = FxHashMap::default();
    for pin in scene.figures(when) {
        if view.area.index(pin.cell).is_none() || !(view.is_detailed() || pin.symbol.shows_from_afar()) {
            continue;
        }
        let walker = scene.tracks.iter().position(|track| pin.symbol == Symbol::Walker(track.role));
        let at = walker.and_then(|track| heads[track]).unwrap_or(pin.point());
        let side =
            if pin.symbol.is_landmark() { view.cell().max(LEAST_FIGURE) } else { view.cell().max(4.0) } * pin.size;
        let shapes = sprites.entry(pin.symbol).or_insert_with_key(|symbol| symbol.sprite().over.into());
        canvas.stamp(shapes, view.transform() * at, side);
    }
}

/// Draws each cell in full. What goes over routes is put in `above`.
fn cells(canvas: &mut Canvas, above: &mut Canvas, scene: &Scene<'_>, board: &Board, view: View, when: When) {
    let (columns, side) = (view.area.columns(), view.side);
    let corner = |index: usize| view.corner + Vec2::new((index % columns) as f64, (index / columns) as f64) * side;
    let (mut grounds, mut below) = (vec![FLOOR; view.area.size()], Canvas::default());
    for sheet in board.sheets(scene, when) {
        let sprites = sheet.kinds.iter().map(|symbols| sprite(symbols));
        let sprites: Vec<(Color, Shapes, Shapes)> =
            sprites.map(|it| (it.ground, it.under.into(), it.over.into())).collect();
        for (index, &id) in sheet.ids.iter().enumerate() {
            let (ground, under, over) = &sprites[id as usize];
            let middle = corner(index) + (side / 2.0, side / 2.0);
            grounds[index] = ground.over(grounds[index]);
            below.stamp(under, middle, side);
            above.stamp(over, middle, side);
        }
    }
    canvas.add(Shape::fill(view.rect(), FLOOR));
    let (mut paths, mut index) = (BTreeMap::<Color, BezPath>::new(), 0);
    for run in grounds.chunks(columns).flat_map(|row| row.chunk_by(|one, next| one == next)) {
        if run[0] != FLOOR {
            let rect = Rect::from_origin_size(corner(index), (run.len() as f64 * side, side));
            paths.entry(run[0]).or_default().extend(rect.path_elements(0.1));
        }
        index += run.len();
    }
    paths.into_iter().for_each(|(color, path)| canvas.add(Shape::Fill(path, color)));
    canvas.add(Shape::stroke(grid(view), GRID, 1.0));
    canvas.items.append(&mut below.items);
}

/// Lines through the middle of pixels, so that they stay sharp.
fn grid(view: View) -> BezPath {
    let rect = view.rect().inset(-0.5);
    let along =
        |count: usize, first: f64, last: f64| (0..=count).map(move |at| (first + at as f64 * view.side).min(last));
    let down = along(view.area.columns(), rect.x0, rect.x1).map(|x| Line::new((x, rect.y0), (x, rect.y1)));
    let across = along(view.area.rows(), rect.y0, rect.y1).map(|y| Line::new((rect.x0, y), (rect.x1, y)));
    down.chain(across).flat_map(|line| line.into_path(0.1)).collect()
}
