//! Draws the board, and in order all that is on it.

use std::collections::BTreeMap;
use std::rc::Rc;

use kurbo::{Affine, BezPath, Line, Point, Rect, Shape as _, Vec2};
use rustc_hash::FxHashMap;
use waygrid::Wrap;

use super::canvas::{Canvas, Item, View};
use super::{routes, specks};
use crate::look::palette::{FLOOR, GRID, PAPER, RAMP_INK};
use crate::look::{Color, FENCE_LINE, LEAST_FIGURE, Pen, Prominence, Role, Shape, Symbol, UNIT};
use crate::scene::{Board, Scene, Stroke, When, sprite};

type Shapes = Rc<[Shape]>;

/// The lines that are worked out once for all the frames of a picture.
pub struct Lines {
    /// The curves of each trail.
    strokes: Vec<(Role, Vec<Stroke>)>,
    fences: Vec<Shape>,
}

impl Lines {
    pub fn new(scene: &Scene<'_>, board: &Board, view: View) -> Self {
        let width = (FENCE_LINE.width * view.side / UNIT).round().max(1.0);
        // Lines through the middle of pixels stay sharp.
        let sharp = view.transform().then_translate(Vec2::splat(width % 2.0 / 2.0));
        let fences = board.fences.iter().filter(|_| view.has_room_for_fences()).flat_map(|fences| {
            // A heat map is light in the dark theme too.
            [(true, RAMP_INK), (false, FENCE_LINE.color)].into_iter().filter_map(move |(on_heat, color)| {
                let path = fences.path(scene.level(), view.projection, |index| board.has_heat(index) == on_heat);
                (!path.is_empty()).then(|| Shape::Stroke(sharp * path, Pen { color, width, dash: None }))
            })
        });
        let fences = fences.collect();
        let trails = scene.tracks.iter().flat_map(|track| scene.trails(track)).chain(scene.crowd_trails());
        Self { strokes: trails.map(|trail| (trail.role, scene.strokes(trail, view.projection))).collect(), fences }
    }
}

pub fn board(canvas: &mut Canvas, scene: &Scene<'_>, board: &Board, lines: &Lines, view: View, when: When) {
    let mut above = Canvas::default();
    if view.is_detailed() {
        cells(canvas, &mut above, scene, board, view, when);
        routes::ground_lines(canvas, scene, view);
    } else {
        let mut colors = board.far_colors(scene, when);
        board.fences.iter().filter(|_| !view.has_room_for_fences()).for_each(|fences| fences.tint(&mut colors));
        for (z, colors) in view.area().floor_numbers().zip(colors.chunks(view.area().floor_size())) {
            canvas.items.push(pixels(view, z, colors));
        }
    }
    canvas.items.extend(lines.fences.iter().cloned().map(Item::Shape));
    let is_wide = scene.level().moves().size > 1;
    if let Some(track) = scene.tracks.first().filter(|_| is_wide && when == When::Still) {
        for cell in [track.replay.start(), track.replay.end()] {
            routes::body(canvas, scene.level(), track.role, view, view.center(cell), cell.z);
        }
    }
    let figures = specks::draw(canvas, view, scene.figures(when));
    let heads: FxHashMap<Role, Option<Point>> = lines
        .strokes
        .iter()
        .map(|(role, strokes)| (*role, routes::trail(canvas, *role, strokes, view, when)))
        .collect();
    canvas.items.append(&mut above.items);
    let mut sprites: FxHashMap<Symbol, Shapes> = FxHashMap::default();
    for pin in figures {
        if view.area().index(pin.cell).is_none() || !(view.is_detailed() || pin.symbol.shows_from_afar()) {
            continue;
        }
        let walker = scene.tracks.iter().find(|track| pin.symbol == Symbol::Walker(track.role));
        let at = match (walker, pin.moving) {
            (Some(track), _) => {
                let head = heads.get(&track.role).copied().flatten();
                let at = view.transform() * head.unwrap_or(view.projection.center(pin.cell) + scene.shift(track));
                if is_wide {
                    routes::body(canvas, scene.level(), track.role, view, at, pin.cell.z);
                }
                at
            }
            (_, Some((to, share))) => {
                let share = if view.projection.glides(scene.level(), pin.cell, to) { share } else { share.round() };
                view.center(pin.cell).lerp(view.center(to), share)
            }
            _ => view.center(pin.cell),
        };
        let glides = matches!(pin.symbol, Symbol::Piece(_) | Symbol::PieceDestination(_) | Symbol::Chaser(_));
        // A body may lie across an edge that wraps. Anything else is on both sides only as it goes out of the floor.
        let is_body = matches!(&pin.symbol, Symbol::Piece(it) | Symbol::PieceDestination(it) if !it.body.is_single());
        let middles = view.projection.floor(pin.cell.z).inset(-0.49 * UNIT);
        let is_across = is_body || glides && !middles.contains(view.projection.center(pin.cell) + pin.lag * UNIT);
        let least = match () {
            () if pin.symbol.is_landmark() => LEAST_FIGURE,
            () if pin.symbol.prominence() == Prominence::Small && !is_body => Prominence::LEAST_SMALL,
            // A body must keep to the size of its cells.
            () if glides => 0.0,
            () => 4.0,
        };
        let side = (view.cell() * view.projection.sprite_size()).max(least);
        let shapes = sprites.entry(pin.symbol).or_insert_with_key(|symbol| symbol.sprite().over.into());
        let (at, scale) = (at + pin.shift * side, view.cell() / UNIT);
        if is_across && scene.level().wrap() != Wrap::NONE {
            let mut copies = Canvas::default();
            for lap in view.projection.laps(scene.level(), pin.lag * UNIT) {
                copies.stamp(shapes, at + lap * scale, side * pin.size);
            }
            canvas.add_clipped(copies, view.floor(pin.cell.z));
        } else {
            canvas.stamp(shapes, at + pin.lag * view.cell(), side * pin.size);
        }
    }
}

/// A floor as one rectangle of colour a cell. Small hexagons are laid like bricks.
fn pixels(view: View, z: u32, colors: &[Color]) -> Item {
    let (area, over) = (view.area(), view.floor(z));
    let Some(hex) = view.projection.hex.filter(|_| area.stride == 1 && view.side >= 2.0) else {
        return Item::Pixels { over, columns: area.columns(), colors: colors.into() };
    };
    let [across, down] = if hex.shifts_rows() { [2, 1] } else { [1, 2] };
    let columns = area.columns() * across + across - 1;
    let mut halves = vec![PAPER; columns * (area.rows() * down + down - 1)];
    let to_other_half = if hex.shifts_rows() { 1 } else { columns };
    for (cell, &color) in area.cells().zip(colors) {
        let corner = (cell.y - area.y) as usize * down * columns + (cell.x - area.x) as usize * across;
        let first = corner + usize::from(hex.is_shifted(cell)) * to_other_half;
        (halves[first], halves[first + to_other_half]) = (color, color);
    }
    Item::Pixels { over, columns, colors: halves }
}

/// Draws each cell in full. What goes over routes is put in `above`.
fn cells(canvas: &mut Canvas, above: &mut Canvas, scene: &Scene<'_>, board: &Board, view: View, when: When) {
    let (area, side) = (view.area(), view.side * view.projection.sprite_size());
    let (mut grounds, mut below) = (vec![FLOOR; area.size()], Canvas::default());
    for layer in board.layers(scene, when) {
        let sprites = layer.kinds.iter().map(|symbols| sprite(symbols));
        let sprites: Vec<(Color, Shapes, Shapes)> =
            sprites.map(|it| (it.ground, it.under.into(), it.over.into())).collect();
        for ((cell, color), &id) in area.cells().zip(&mut grounds).zip(layer.ids.iter()) {
            let (ground, under, over) = &sprites[id as usize];
            *color = ground.over(*color);
            below.stamp(under, view.center(cell), side);
            above.stamp(over, view.center(cell), side);
        }
    }
    if view.projection.hex.is_some() {
        hexagons(canvas, view, &grounds);
    } else {
        area.floor_numbers()
            .zip(grounds.chunks(area.floor_size()))
            .for_each(|(z, grounds)| squares(canvas, view, z, grounds));
    }
    canvas.items.append(&mut below.items);
}

fn hexagons(canvas: &mut Canvas, view: View, grounds: &[Color]) {
    let (area, mut stamps) = (view.area(), FxHashMap::<Color, Shapes>::default());
    let first = area.cells().next().unwrap_or_default();
    let to_sprite = Affine::translate(Point::new(UNIT / 2.0, UNIT / 2.0) - view.projection.center(first));
    let outline = to_sprite * view.projection.outline(first);
    for (cell, &color) in area.cells().zip(grounds) {
        // The line is opaque, so that the two hexagons that share an edge do not darken it twice.
        let shapes = stamps.entry(color).or_insert_with(|| {
            let line = Shape::stroke(outline.clone(), GRID.over(GRID.over(color)), 1.2 * UNIT / view.side);
            [Shape::Fill(outline.clone(), color), line].into()
        });
        canvas.stamp(shapes, view.center(cell), view.side);
    }
}

fn squares(canvas: &mut Canvas, view: View, z: u32, grounds: &[Color]) {
    let (floor, columns, side) = (view.floor(z), view.area().columns(), view.side);
    canvas.add(Shape::fill(floor, FLOOR));
    let (mut paths, mut index) = (BTreeMap::<Color, BezPath>::new(), 0);
    for run in grounds.chunks(columns).flat_map(|row| row.chunk_by(|one, next| one == next)) {
        if run[0] != FLOOR {
            let corner = floor.origin() + ((index % columns) as f64 * side, (index / columns) as f64 * side);
            let rect = Rect::from_origin_size(corner, (run.len() as f64 * side, side));
            paths.entry(run[0]).or_default().extend(rect.path_elements(0.1));
        }
        index += run.len();
    }
    paths.into_iter().for_each(|(color, path)| canvas.add(Shape::Fill(path, color)));
    // Lines through the middle of pixels stay sharp.
    let rect = floor.inset(-0.5);
    let along = |count: usize, first: f64, last: f64| (0..=count).map(move |at| (first + at as f64 * side).min(last));
    let down = along(columns, rect.x0, rect.x1).map(|x| Line::new((x, rect.y0), (x, rect.y1)));
    let across = along(view.area().rows(), rect.y0, rect.y1).map(|y| Line::new((rect.x0, y), (rect.x1, y)));
    canvas.add(Shape::stroke(down.chain(across).flat_map(|line| line.into_path(0.1)).collect::<BezPath>(), GRID, 1.0));
}
