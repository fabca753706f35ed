//! What the kinds of walker in a crowd, its lesser walkers and their goals look like in a picture.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Affine, BezPath, Circle, RoundedRect, Shape as _, Vec2};

use super::cast::Member;
use super::palette::{PAPER, ROUTE, ink_on};
use super::shape::{Anchor, Shape};
use super::sprite::{MIDDLE, Sprite, label};

/// How much a walker stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Prominence {
    /// One of hundreds. From afar it is only a colour.
    Speck,
    /// One of dozens.
    Small,
    /// One of a few, or one that is singled out.
    Full,
}

impl Prominence {
    /// One that is small is drawn as if a cell had at least this many pixels a side.
    pub const LEAST_SMALL: f64 = 12.0;
}

/// The shape of a walker of one cell. Kind 0 has no profile.
pub fn form(kind: usize) -> BezPath {
    let polygon = |corners: u32, radius: f64| {
        let corner = |at| MIDDLE + Vec2::from_angle(f64::from(at) / f64::from(corners) * TAU - FRAC_PI_2) * radius;
        let mut path = BezPath::new();
        path.move_to(corner(0));
        (1..corners).for_each(|at| path.line_to(corner(at)));
        path.close_path();
        path
    };
    match kind.checked_sub(1).map(|profile| profile % 5) {
        None => Circle::new(MIDDLE, 36.0).into_path(0.1),
        Some(0) => RoundedRect::new(16.0, 16.0, 84.0, 84.0, 6.0).into_path(0.1),
        Some(1) => polygon(4, 43.0),
        Some(2) => Affine::translate((0.0, 6.0)) * polygon(3, 48.0),
        Some(3) => polygon(6, 40.0),
        Some(_) => polygon(5, 41.0),
    }
}

/// The character before the label of a walker in a terminal.
pub fn sigil(kind: usize) -> &'static str {
    kind.checked_sub(1).map_or("@", |profile| ["&", "%", "$", "?", ";"][profile % 5])
}

/// It fills more of its cell than one in full does, and is flat, which keeps a GIF small.
pub fn lesser_walker(member: &Member) -> Sprite {
    let shape = Shape::fill(Affine::scale_about(1.2, MIDDLE) * form(member.kind), member.paint);
    Sprite::badge(
        member.paint,
        [shape, label(&member.label, MIDDLE, Anchor::Middle, [44.0, 66.0], ink_on(member.paint))],
    )
}

/// The walker's shape, hollow.
pub fn goal_mark(member: &Member) -> Sprite {
    let is_faint = member.prominence == Prominence::Speck;
    let hue = member.hue.faded(if is_faint { 0.5 } else { 1.0 });
    let shape = Affine::scale_about(1.08, MIDDLE) * form(member.kind);
    let backing = (!is_faint).then(|| Shape::fill(shape.clone(), PAPER));
    let mark = [Shape::stroke(shape, hue, 9.0), label(&member.label, MIDDLE, Anchor::Middle, [38.0, 58.0], hue)];
    Sprite::badge(member.paint.faded(0.16), Vec::from_iter(backing)).with_over(mark)
}

pub fn traffic(shade: u8) -> Sprite {
    Sprite::ground(ROUTE.faded(0.07 + f64::from(shade) / 255.0 * 0.73))
}
