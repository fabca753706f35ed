//! The moves of a team, or of a walker that is chased, as a strip of small signs. Lines on the board cannot show their order.

use kurbo::{Affine, BezPath, Point, Rect, Vec2};
use waygrid::{ReplayedAction, Step};

use super::canvas::Canvas;
use crate::look::palette::{BELT, GRID, INK, MUTED, ink_on};
use crate::look::{Anchor, Shape, Text};
use crate::scene::{Scene, direction};
use crate::tr;

const MOST_MOVES: usize = 200;
const HEIGHT: f64 = 21.0;
const GAP: f64 = 4.0;
/// For the number of each row's first move.
const GUTTER: f64 = 24.0;
const SIZE: f64 = 12.0;

/// Draws the first route's moves in rows from a corner, and gives the height that they take.
pub fn strip(canvas: &mut Canvas, scene: &Scene<'_>, corner: Point, room: f64) -> f64 {
    let Some(track) = scene.tracks.first().filter(|_| scene.cast(scene.walks()).next().is_some()) else { return 0.0 };
    let actions = Vec::from_iter(track.replay.actions().take(MOST_MOVES));
    let parts =
        |action: &ReplayedAction<'_>| usize::from(action.step().walker().is_some()) + usize::from(amount(*action) > 1);
    let Some(width) = actions.iter().map(parts).max().map(|parts| 23.0 + 12.0 * parts as f64) else { return 0.0 };
    let across = (((room - GUTTER + GAP) / (width + GAP)) as usize).max(1);
    let (mut y, mut number) = (corner.y.round() + 2.0, 1);
    for row in actions.chunks(across) {
        canvas.add(Text::new(
            number.to_string(),
            (corner.x + GUTTER - 6.0, y + HEIGHT / 2.0),
            Anchor::End,
            10.0,
            MUTED,
        ));
        for (index, &action) in row.iter().enumerate() {
            let left = corner.x + GUTTER + index as f64 * (width + GAP);
            sign(canvas, scene, action, Rect::from_origin_size((left, y), (width, HEIGHT)));
            number += action.repeat();
        }
        y += HEIGHT + GAP;
    }
    if let more @ 1.. = track.replay.actions().len() - actions.len() {
        canvas.add(Text::new(tr!("and {n} more", n = more), (corner.x + GUTTER, y + 7.0), Anchor::Start, SIZE, MUTED));
        y += HEIGHT;
    }
    y + 8.0 - corner.y
}

/// The cells of a long step, or the ticks of a wait.
fn amount(action: ReplayedAction<'_>) -> u64 {
    action.repeat().max(action.step().length().into())
}

/// The walker's label on its colour, the way that it goes, and how far.
fn sign(canvas: &mut Canvas, scene: &Scene<'_>, action: ReplayedAction<'_>, bounds: Rect) {
    let (step, middle) = (action.step(), bounds.center());
    let member = step.walker().and_then(|walker| scene.members.get(walker));
    let (paint, ink) = member.map_or((BELT, INK), |member| (member.paint, ink_on(member.paint)));
    canvas.add(Shape::fill(bounds.to_rounded_rect(6.0), paint));
    canvas.add(Shape::stroke(bounds.to_rounded_rect(6.0), GRID, 1.0));
    let (label, amount) =
        (member.map(|member| member.label.clone()), Some(amount(action)).filter(|&amount| amount > 1));
    let at = middle + Vec2::new(6.5, 0.0) * (f64::from(label.is_some()) - f64::from(amount.is_some()));
    let (icon, angle) = match step {
        Step::WAIT => ("M-2.5 -4V4M2.5 -4V4", 0.0),
        _ if step.is_link() => ("M-5 4H-2V0H2V-4H5", 0.0),
        _ => ("M-4.5 0H4.5M1 -3.5L4.5 0L1 3.5", direction(scene.level().hex(), step).angle()),
    };
    let place = Affine::rotate(angle).then_translate(at.to_vec2());
    canvas.add(Shape::stroke(place * BezPath::from_svg(icon).unwrap_or_default(), ink, 1.7));
    let size = |text: &str| SIZE.min(21.0 / text.chars().count() as f64);
    if let Some(label) = label {
        canvas.add(Text::new(&label, at - (13.5, 0.0), Anchor::Middle, size(&label), ink).bold());
    }
    if let Some(amount) = amount.map(|amount| amount.to_string()) {
        canvas.add(Text::new(&amount, at + (12.0, 0.0), Anchor::Middle, size(&amount), ink));
    }
}
