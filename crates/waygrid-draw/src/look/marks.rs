//! What dangers, routes and their ends look like in a picture.

use kurbo::{Affine, BezPath, Circle, Point, RoundedRect, Vec2};
use waygrid::Window;

use super::color::Color;
use super::palette::*;
use super::shape::{Anchor, Pen, Shape};
use super::sprite::{MIDDLE, Sprite, disc, label, outline, ring};
use super::symbol::{Motion, Role, Tag};
use crate::text::rules::window_label;

/// The path of a guard.
pub const PATROL_PATH: Pen = Pen { color: DANGER, width: 6.0, dash: Some([0.1, 12.4]) };

pub const FENCE_LINE: Pen = Pen { color: FENCE, width: 9.0, dash: None };

pub const WRAPPING_EDGE: Pen = Pen { color: SPRING, width: 8.0, dash: Some([12.0, 21.3]) };

const FLAME: &str = "M52 20C56 36 72 44 72 60C72 73 62 81 50 81C38 81 28 73 28 61C28 52 33 46 37 41\
                     C39 47 41 50 45 51C43 40 45 28 52 20Z";

pub fn star(points: u32, [outer, inner]: [f64; 2]) -> BezPath {
    let mut star = BezPath::new();
    for corner in 0..points * 2 {
        let angle = f64::from(corner) / f64::from(points) * std::f64::consts::PI;
        let at = MIDDLE + Vec2::from_angle(angle) * if corner % 2 == 0 { outer } else { inner };
        if corner == 0 { star.move_to(at) } else { star.line_to(at) }
    }
    star.close_path();
    star
}

pub fn start() -> Sprite {
    let letter = label('S', MIDDLE, Anchor::Middle, [38.0, 38.0], ROUTE);
    Sprite::badge(ROUTE, ring(MIDDLE, 30.0, ROUTE, 8.0)).with_over([letter])
}

pub fn goal() -> Sprite {
    let flag = [Shape::stroke(outline("M39 31V71"), PAPER, 5.5), Shape::fill(outline("M39 29L71 42L39 55Z"), PAPER)];
    Sprite::badge(GOAL, disc(MIDDLE, 34.0, GOAL)).with_over(flag)
}

/// The sooner a cell is struck, the stronger its tint. With no shade it has a rim in place of a tint.
pub fn strikes(window: Window, more: bool, labelled: bool, shade: Option<u8>) -> Sprite {
    let tinted = match shade {
        Some(shade) => Sprite::ground(DANGER.faded(0.36 - f64::from(shade) / 255.0 * 0.29)),
        None => rim(DANGER.faded(0.3)),
    };
    let text = format!("{}{}", window_label(window), if more { "…" } else { "" });
    let width = (text.chars().count() as f64 * 13.7).min(86.0);
    let text = label(text, (7.0, 16.0), Anchor::Start, [24.0, 86.0], ALARM);
    match labelled {
        false => tinted,
        true if width < 30.0 && shade.is_some() => tinted.with_under(text),
        // A long label reaches the middle of the cell, where a route would hide it.
        true => {
            let backing = RoundedRect::new(3.0, 3.0, width + 11.0, 29.0, 7.0);
            let color = tinted.ground.over(FLOOR).faded(0.85);
            tinted.with_over([Shape::fill(backing, color), text])
        }
    }
}

fn rim(far: Color) -> Sprite {
    Sprite::default().with_under(Shape::stroke(RoundedRect::new(5.0, 5.0, 95.0, 95.0, 12.0), DANGER, 4.5)).with_far(far)
}

pub fn soon(over_heat: bool) -> Sprite {
    let far = DANGER.faded(0.55);
    let ground = if over_heat { rim(far) } else { Sprite::ground(DANGER.faded(0.38)).with_far(far) };
    ground.with_under(Shape::stroke(star(8, [27.0, 15.0]), DANGER, 4.0))
}

pub fn hot() -> Sprite {
    Sprite::ground(DANGER.faded(0.88)).with_under(Shape::fill(star(8, [27.0, 15.0]), PAPER.faded(0.6)))
}

pub fn burning() -> Sprite {
    Sprite::ground(DANGER.faded(0.88)).with_under(Shape::fill(outline(FLAME), PAPER.faded(0.6)))
}

pub fn fire() -> Sprite {
    let flame = Affine::scale_about(0.78, MIDDLE) * outline(FLAME);
    Sprite::badge(DANGER, disc(MIDDLE, 33.0, DANGER)).with_over([Shape::fill(flame, PAPER)])
}

pub fn guard() -> Sprite {
    let body = outline("M50 12L88 50L50 88L12 50Z");
    let eye = Shape::fill(outline("M29 50Q50 27 71 50Q50 73 29 50Z"), PAPER);
    let pupil = Shape::fill(Circle::new(MIDDLE, 7.5), ALARM);
    Sprite::badge(ALARM, [Shape::stroke(body.clone(), PAPER, 8.0), Shape::fill(body, ALARM), eye, pupil])
}

pub fn trail(role: Role, motion: Motion) -> Sprite {
    let path = if matches!(motion, Motion::Walk | Motion::Slide) { "M10 50H90" } else { "M10 70Q50 -5 90 70" };
    Sprite::badge(role.color(), [Shape::Stroke(outline(path), role.pen(motion).scaled(1.2))])
}

pub fn walker(role: Role) -> Sprite {
    let radius = if role == Role::Solver { 29.0 } else { 22.0 };
    let eyes = [-0.32, 0.32].map(|side| Circle::new(MIDDLE + Vec2::new(side, -0.14) * radius, radius * 0.17));
    Sprite::badge(role.color(), disc(MIDDLE, radius, role.color())).with_over(eyes.map(|eye| Shape::fill(eye, PAPER)))
}

pub fn body(role: Role) -> Sprite {
    let ((fill, pen), square) = (role.body(), RoundedRect::new(10.0, 10.0, 90.0, 90.0, 18.0));
    Sprite::badge(fill, [Shape::fill(square, fill), Shape::stroke(square, pen.color, pen.width)])
}

pub fn tick(tick: u64) -> Sprite {
    let number = label(tick, MIDDLE, Anchor::Middle, [23.0, 33.0], PAPER);
    Sprite::badge(ROUTE, [Shape::fill(Circle::new(MIDDLE, 20.0), ROUTE), number])
}

pub fn wait(role: Role, ticks: u64) -> Sprite {
    let pill = RoundedRect::new(14.0, 30.0, 86.0, 70.0, 20.0);
    let pause = Shape::stroke(outline("M31 43V57M41 43V57"), role.color(), 5.0);
    let ticks = if ticks < 1000 { ticks.to_string() } else { "…".into() };
    let ticks = label(ticks, (63.0, 50.0), Anchor::Middle, [28.0, 32.0], role.color());
    Sprite::badge(role.color(), [Shape::fill(pill, PAPER), Shape::stroke(pill, role.color(), 5.0), pause, ticks])
}

pub fn ability_use(tag: &Tag) -> Sprite {
    let sparkle = star(4, [38.0, 14.0]);
    Sprite::badge(tag.hue, [Shape::stroke(sparkle.clone(), PAPER, 8.0), Shape::fill(sparkle, tag.hue)])
}

pub fn end() -> Sprite {
    Sprite::badge(ROUTE, ring(MIDDLE, 28.0, ROUTE, 7.0)).with_over([Shape::fill(Circle::new(MIDDLE, 15.0), ROUTE)])
}

pub fn softlock() -> Sprite {
    let shackle = Shape::stroke(outline("M40 48V40A10 10 0 0 1 60 40V48"), PAPER, 6.0);
    let lock = Shape::fill(RoundedRect::new(33.0, 46.0, 67.0, 71.0, 4.0), PAPER);
    Sprite::badge(ALARM, disc(MIDDLE, 34.0, ALARM)).with_over([shackle, lock])
}

pub fn broken() -> Sprite {
    let cross = Shape::stroke(outline("M39 39L61 61M61 39L39 61"), PAPER, 8.0);
    Sprite::badge(ALARM, disc(MIDDLE, 27.0, ALARM)).with_over([cross])
}

pub fn losing() -> Sprite {
    let sign = outline("M50 20L80 74H20Z");
    let mark = label('!', Point::new(50.0, 55.0), Anchor::Middle, [38.0, 38.0], PAPER);
    let shapes = [
        Shape::stroke(sign.clone(), PAPER, 15.0),
        Shape::stroke(sign.clone(), USER_ROUTE, 7.0),
        Shape::fill(sign, USER_ROUTE),
        mark,
    ];
    Sprite::badge(USER_ROUTE, shapes)
}
