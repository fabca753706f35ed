//! What crates, stairs and the tiles of users' rules look like in a picture.

use kurbo::{Circle, Point, RoundedRect};

use super::art::{corner_letter, facing, station};
use super::color::Color;
use super::marks::star;
use super::palette::*;
use super::shape::{Anchor, Shape};
use super::sprite::{MIDDLE, Sprite, label, outline};
use super::symbol::{Arrow, Effect, LinkEnd, Tag};

pub fn wooden_crate(on_plate: bool) -> Sprite {
    let (square, color) = (RoundedRect::new(17.0, 17.0, 83.0, 83.0, 7.0), if on_plate { GOAL } else { WOOD });
    let boards = if on_plate { "M34 51L46 63L67 39" } else { "M29 29H71V71H29ZM29 29L71 71M71 29L29 71" };
    let boards = Shape::stroke(outline(boards), PAPER.faded(0.85), if on_plate { 8.0 } else { 4.5 });
    Sprite::badge(color, [Shape::stroke(square, PAPER, 6.0), Shape::fill(square, color), boards])
}

/// A crate of some kind. On a plate that takes it, it has a tick.
pub fn painted_crate(kind: &Tag, on_plate: bool) -> Sprite {
    let (square, color) = (RoundedRect::new(17.0, 17.0, 83.0, 83.0, 7.0), paint(&kind.name, kind.hue));
    let boards = Shape::stroke(outline("M26 26H74V74H26Z"), ink_on(color).faded(0.6), 3.5);
    let letter = label(kind.letter, (50.0, 48.0), Anchor::Middle, [36.0, 36.0], ink_on(color));
    let tick = [
        Shape::fill(Circle::new((79.0, 21.0), 19.0), PAPER),
        Shape::fill(Circle::new((79.0, 21.0), 16.0), GOAL),
        Shape::stroke(outline("M71 22L77 28L87 15"), PAPER, 5.0),
    ];
    let painted = Sprite::badge(color, [Shape::stroke(square, PAPER, 6.0), Shape::fill(square, color), boards, letter]);
    painted.with_over(tick.into_iter().filter(|_| on_plate))
}

pub fn crate_destination(color: Color) -> Sprite {
    let square = RoundedRect::new(20.0, 20.0, 80.0, 80.0, 7.0);
    let cross = Shape::stroke(outline("M36 36L64 64M64 36L36 64"), color, 4.0);
    Sprite::badge(
        color.faded(0.5),
        [Shape::fill(square, color.faded(0.25)), Shape::dashed(square, color, 5.0, [9.0, 10.0]), cross],
    )
}

/// Pressed, it lights its whole cell, which shows round whatever stands on it.
pub fn button(tag: &Tag, pressed: bool) -> Sprite {
    let (base, top) = (Circle::new(MIDDLE, 33.0), if pressed { MIDDLE } else { Point::new(50.0, 45.0) });
    let under = vec![
        Shape::fill(base, BELT),
        Shape::stroke(base, MUTED, 3.0),
        Shape::fill(Circle::new((50.0, 52.0), 22.0), PIT.faded(0.55).over(tag.hue)),
        Shape::fill(Circle::new(top, if pressed { 24.0 } else { 22.0 }), tag.hue),
        label(tag.letter, top - (0.0, 2.0), Anchor::Middle, [30.0, 30.0], PAPER),
    ];
    let button = Sprite { under, ..Sprite::ground(tag.hue.faded(if pressed { 0.42 } else { 0.1 })) };
    let rays = Shape::stroke(outline("M8 8L18 18M92 8L82 18M92 92L82 82M8 92L18 82"), tag.hue, 7.0);
    if pressed { button.with_under(rays) } else { button }.with_far(tag.hue.faded(0.6))
}

/// Its corners show round a crate.
pub fn plate(tag: &Tag, lettered: bool) -> Sprite {
    let corners = Shape::stroke(outline("M9 28V9H28M72 9H91V28M91 72V91H72M28 91H9V72"), tag.hue, 6.0);
    let middle = match lettered {
        true => label(tag.letter, MIDDLE, Anchor::Middle, [40.0, 40.0], tag.hue),
        false => Shape::fill(Circle::new(MIDDLE, 11.0), tag.hue),
    };
    Sprite::ground(tag.hue.faded(0.2)).with_under(corners).with_under(middle).with_far(tag.hue.faded(0.6))
}

pub fn gate(tag: &Tag, open: bool) -> Sprite {
    let frame = RoundedRect::new(12.0, 12.0, 88.0, 88.0, 8.0);
    let bars = outline("M31 14V86M50 14V86M69 14V86");
    let seal = [
        Shape::fill(Circle::new(MIDDLE, 21.0), tag.hue),
        label(tag.letter, (50.0, 48.0), Anchor::Middle, [32.0, 32.0], PAPER),
    ];
    match open {
        true => Sprite::ground(tag.hue.faded(0.08))
            .with_under(Shape::dashed(frame, tag.hue, 4.0, [8.0, 10.1]))
            .with_under(label(tag.letter, (73.0, 27.0), Anchor::Middle, [26.0, 26.0], tag.hue)),
        false => Sprite::ground(tag.hue.faded(0.3))
            .with_over([Shape::stroke(frame, tag.hue, 7.0), Shape::stroke(bars, tag.hue, 7.0)])
            .with_over(seal)
            .with_far(tag.hue),
    }
}

/// A tile that bars some has arrows for the ways in, or else a frame.
pub fn rule(tag: &Tag, ways: Option<&[Arrow]>) -> Sprite {
    let letter = label(tag.letter, MIDDLE, Anchor::Middle, [46.0, 46.0], tag.hue);
    let arrows = ways.into_iter().flatten().map(|&way| Shape::fill(facing(way, "M79 38L94 50L79 62Z"), tag.hue));
    let frame = ways.filter(|ways| ways.is_empty()).map(|_| outline("M16 88V42A34 30 0 0 1 84 42V88"));
    let under = arrows.chain(frame.map(|frame| Shape::stroke(frame, tag.hue, 7.0))).chain([letter]).collect();
    Sprite { under, ..Sprite::ground(tag.hue.faded(0.18)) }
}

/// Spikes, or in a level with several such rules a saw, a bolt, waves and so on, each with its letter.
pub fn trap(tag: &Tag, armed: Option<bool>, variety: Option<usize>) -> Sprite {
    let icon = match variety.unwrap_or(0) % 5 {
        0 if variety.is_some() => outline("M14 68L26 30L38 68L50 20L62 68L74 30L86 68Z"),
        0 => outline("M14 78L26 34L38 78L50 24L62 78L74 34L86 78Z"),
        1 => star(10, [33.0, 21.0]),
        2 => outline("M58 14L27 55H46L40 86L73 42H53Z"),
        3 => outline("M14 40Q26 20 38 38Q50 18 62 38Q74 20 86 40V66H14Z"),
        _ => star(3, [37.0, 11.0]),
    };
    let color = if armed == Some(false) { MUTED.faded(0.45) } else { ALARM };
    let mut sprite = match armed {
        Some(true) => Sprite::ground(BRINK).with_under(Shape::fill(icon, color)).with_far(ALARM),
        Some(false) => Sprite::default().with_under(Shape::stroke(icon, color, 3.0)),
        None => Sprite::ground(BRINK).with_under(Shape::stroke(icon, color, 5.0)),
    };
    sprite.under.extend(variety.map(|_| corner_letter(tag, color.faded(1.0))));
    sprite
}

/// `change` is what it does to the variable, such as `+1`.
pub fn script(tag: &Tag, change: &str, effect: Effect) -> Sprite {
    let whole = format!("{}{change}", tag.letter).replace('-', "−");
    match effect {
        Effect::Pickup => {
            station(tag, [label(change.replace('-', "−"), (48.0, 48.0), Anchor::Middle, [34.0, 50.0], tag.hue)])
        }
        Effect::Switch => {
            let pad = RoundedRect::new(17.0, 25.0, 83.0, 75.0, 25.0);
            Sprite::badge(
                tag.hue,
                [
                    Shape::stroke(pad, PAPER, 7.0),
                    Shape::fill(pad, tag.hue),
                    label(whole, (50.0, 48.0), Anchor::Middle, [30.0, 52.0], PAPER),
                ],
            )
        }
        Effect::Zone => Sprite::ground(tag.hue.faded(0.3)).with_under(label(
            whole,
            (5.0, 84.0),
            Anchor::Start,
            [24.0, 60.0],
            tag.hue,
        )),
    }
}

pub fn crumbling() -> Sprite {
    let cracks = outline(
        "M14 20L34 33L30 50L16 62M34 33L56 24L66 10M56 24L70 44L88 48M70 44L60 68L72 88M30 50L44 72L60 68M44 72L34 88",
    );
    Sprite::ground(MUTED.faded(0.1)).with_under(Shape::stroke(cracks, MUTED.faded(0.7), 3.0))
}

pub fn slow(ticks: &str) -> Sprite {
    let hourglass = Shape::fill(outline("M60 7H74L60 29H74Z"), INK.faded(0.62));
    Sprite::ground(MUD.faded(0.15)).with_under(hourglass).with_under(label(
        ticks,
        (77.0, 18.0),
        Anchor::Start,
        [26.0, 21.0],
        INK.faded(0.7),
    ))
}

pub fn large_hourglass(ticks: &str) -> [Shape; 2] {
    [
        Shape::fill(outline("M18 28H46L18 72H46Z"), INK.faded(0.7)),
        label(ticks, (52.0, 50.0), Anchor::Start, [48.0, 40.0], INK),
    ]
}

pub fn stairs(up: bool, down: bool) -> Sprite {
    let pad = RoundedRect::new(13.0, 13.0, 87.0, 87.0, 12.0);
    let (steps, arrow) = match (up, down) {
        (true, false) => ("M24 77V64H42V50H59V36H77V77Z", "M35 22L47 41H23Z"),
        (false, true) => ("M23 77V36H41V50H58V64H76V77Z", "M65 43L77 24H53Z"),
        _ => ("M32 77V66H47V53H62V40H77V77Z", "M35 20L46 35H24ZM35 55L46 40H24Z"),
    };
    Sprite::badge(
        SPRING,
        [
            Shape::fill(pad, PAPER),
            Shape::stroke(pad, MUTED, 4.0),
            Shape::fill(outline(steps), MUTED),
            Shape::fill(outline(arrow), INK),
        ],
    )
}

/// The tag's name has a letter for each link that ends here, or none if the level has too many.
pub fn link(tag: &Tag, end: LinkEnd) -> Sprite {
    let pad = RoundedRect::new(13.0, 13.0, 87.0, 87.0, 12.0);
    let letters = |at: (f64, f64), room| label(&tag.name, Point::from(at), Anchor::Middle, [34.0, room], tag.hue);
    if end == LinkEnd::Arrival {
        let backing = (!tag.name.is_empty()).then(|| Shape::fill(Circle::new(MIDDLE, 20.0), PAPER));
        let frame = Sprite::default().with_under(Shape::dashed(pad, tag.hue, 5.0, [8.0, 9.2]));
        return frame.with_over(backing).with_over([letters((50.0, 50.0), 60.0)]);
    }
    let ladder = if tag.name.is_empty() {
        "M39 24V76M61 24V76M39 35H61M39 50H61M39 65H61"
    } else {
        "M25 24V76M44 24V76M25 35H44M25 50H44M25 65H44"
    };
    Sprite::badge(
        tag.hue,
        [
            Shape::fill(pad, PAPER),
            Shape::stroke(pad, tag.hue, 4.0),
            Shape::stroke(outline(ladder), tag.hue, 5.0),
            letters((66.0, 50.0), 34.0),
        ],
    )
}
