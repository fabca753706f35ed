//! What each symbol looks like in a picture. Those of built-in tiles are drawn here, the rest in `fixtures` and `marks`.

use kurbo::{Affine, BezPath, Circle, Point, RoundedRect};

use super::body::Body;
use super::color::Color;
use super::palette::*;
use super::shape::{Anchor, Pen, Shape};
use super::sprite::{MIDDLE, Sprite, label, outline, ring};
use super::symbol::{Arrow, Effect, Symbol, Tag};
use super::{cast, crowd, fixtures, marks};
use crate::text::rules::window_label;

impl Symbol {
    pub fn sprite(&self) -> Sprite {
        match self {
            Self::Wall => Sprite::ground(WALL),
            Self::Fence => Sprite::default()
                .with_far(FENCE.faded(0.3))
                .with_under(Shape::Stroke(outline("M20 80V22H80"), marks::FENCE_LINE)),
            Self::Pit => pit(),
            Self::Cost { label, shade } => shaded(MUD, *shade, label, (93.0, 82.0), Anchor::End),
            Self::Height { label, shade } => shaded(HILL, *shade, label, (8.0, 17.0), Anchor::Start),
            Self::Color(tag) => Sprite::ground(tint(tag.hue)).with_under(corner_letter(tag, INK.faded(0.6))),
            Self::Blank | Self::Floor(_) => Sprite::default(),
            Self::Needs(tag) => needs(tag),
            Self::Ice => Sprite::ground(ICE).with_under(Shape::stroke(outline("M16 34L32 18M68 84L84 68"), FROST, 4.0)),
            Self::Conveyor(way, power) => conveyor(*way, *power),
            Self::OneWay(ways) => one_way(ways),
            Self::Spring(power) => spring(*power),
            Self::Door(tag) => door(tag),
            Self::Key(tag) => key(tag),
            Self::Drop(tag) => key(tag).with_over([Shape::stroke(outline("M27 27L73 73"), INK, 6.0)]),
            Self::Refills(tag) => station(tag, [Shape::stroke(outline("M50 35V65M35 50H65"), tag.hue, 9.0)]),
            Self::Portal(tag) => portal(tag),
            Self::Landing(tag) => Sprite::default()
                .with_under(Shape::dashed(Circle::new(MIDDLE, 34.0), tag.hue, 5.0, [8.0, 9.8]))
                .with_under(corner_letter(tag, tag.hue)),
            Self::GrippingIce => Sprite::ground(ICE.faded(0.6)),
            Self::Gate { tag, open } => fixtures::gate(tag, *open),
            Self::Trap { tag, armed, variety } => fixtures::trap(tag, *armed, *variety),
            Self::Rule(tag, ways) => fixtures::rule(tag, ways.as_deref()),
            Self::Styled(look) => look.sprite(),
            Self::Button { tag, pressed } => fixtures::button(tag, *pressed),
            Self::Script { tag, change, effect } => fixtures::script(tag, change, *effect),
            Self::Crumbling(_) => fixtures::crumbling(),
            Self::Slow(ticks) => fixtures::slow(ticks),
            Self::Plate { takes: Some(kind), .. } => fixtures::plate(kind, true),
            Self::Plate { tag, lettered, .. } => fixtures::plate(tag, *lettered),
            Self::Crate { on_plate, kind: None } => fixtures::wooden_crate(*on_plate),
            Self::Crate { on_plate, kind: Some(kind) } => fixtures::painted_crate(kind, *on_plate),
            Self::CrateDestination(kind) => fixtures::crate_destination(kind.as_ref().map_or(WOOD, |kind| kind.hue)),
            Self::Stairs { up, down } => fixtures::stairs(*up, *down),
            Self::Link(tag, end) => fixtures::link(tag, *end),
            Self::NearGoal => Sprite::ground(GOAL.faded(0.16)),
            Self::Start => marks::start(),
            Self::Goal => marks::goal(),
            Self::Strikes { window, more, labelled, shade, over_heat } => {
                marks::strikes(*window, *more, *labelled, (!over_heat).then_some(*shade))
            }
            Self::Soon { over_heat } => marks::soon(*over_heat),
            Self::Hot => marks::hot(),
            Self::Burning => marks::burning(),
            Self::Fire => marks::fire(),
            Self::Guard => marks::guard(),
            Self::PatrolPath => Sprite::default().with_under(Shape::Stroke(outline("M8 50H92"), marks::PATROL_PATH)),
            Self::WrappingEdge(_) => {
                Sprite::default().with_under(Shape::Stroke(outline("M50 8V92"), marks::WRAPPING_EDGE))
            }
            Self::Heat { label, shade } => heat(label, *shade),
            Self::Unreached | Self::Unsearched => {
                Sprite::default().with_under(Shape::stroke(outline("M43 82H57"), MUTED, 5.0))
            }
            Self::Body(role) => marks::body(*role),
            Self::Covered(role) => Sprite::ground(role.color().faded(0.12)),
            Self::Reachable | Self::Tied => {
                Sprite::ground(ROUTE.faded(0.2)).with_under(Shape::fill(Circle::new(MIDDLE, 6.0), ROUTE.faded(0.55)))
            }
            Self::Trail(role, motion) => marks::trail(*role, *motion),
            Self::Walker(role) => marks::walker(*role),
            Self::Piece(member) => cast::piece(member),
            Self::PieceDestination(member) => cast::destination(member, &member.body),
            Self::Home { member, joined, is_own } => cast::home(member, *joined, *is_own),
            Self::GoalSign(member) => cast::goal_sign(member),
            Self::Chaser(number) => cast::chaser(*number),
            Self::ChaserDestination => cast::chaser_destination(),
            Self::Caught | Self::Collision => cast::caught(),
            Self::GoalMark(member) => crowd::goal_mark(member),
            Self::Traffic { shade, .. } => crowd::traffic(*shade),
            Self::Tick(tick) => marks::tick(*tick),
            Self::Wait(role, ticks) => marks::wait(*role, *ticks),
            Self::AbilityUse(tag) => marks::ability_use(tag),
            Self::End => marks::end(),
            Self::Softlock | Self::Blocked => marks::softlock(),
            Self::Broken => marks::broken(),
            Self::Losing => marks::losing(),
        }
    }

    /// Its sprite for a legend, where it is small: on floor if it needs that, and with any corner label enlarged.
    pub fn swatch(&self) -> Sprite {
        let mut sprite = match self {
            Self::Piece(member) => cast::token(member),
            Self::PieceDestination(member) => cast::destination(member, &Body::new(vec![vec![[0, 0]]])),
            Self::Home { member, .. } | Self::GoalSign(member) => cast::goal_token(member),
            _ => self.sprite(),
        };
        let enlarged = match self {
            Self::Cost { label, .. } | Self::Height { label, .. } => Some((label.clone(), INK)),
            Self::Color(tag) => Some((tag.letter.to_string(), INK)),
            Self::Script { tag, change, effect: Effect::Zone } => Some((format!("{}{change}", tag.letter), tag.hue)),
            Self::Strikes { window, labelled: true, over_heat: false, .. } => Some((window_label(*window), ALARM)),
            _ => None,
        };
        if let Some((text, color)) = enlarged {
            (sprite.under, sprite.over) = (vec![label(text, MIDDLE, Anchor::Middle, [44.0, 84.0], color)], Vec::new());
        }
        if let Self::Slow(ticks) = self {
            sprite.under = fixtures::large_hourglass(ticks).into();
        }
        if !sprite.ground.is_clear() || sprite.over.is_empty() && self.pen().is_none() {
            sprite.ground = sprite.ground.over(FLOOR);
        }
        sprite
    }

    /// The pen of the line that it stands for, if it is a line.
    pub fn pen(&self) -> Option<Pen> {
        match self {
            Self::Trail(role, motion) => Some(role.pen(*motion)),
            Self::Fence => Some(marks::FENCE_LINE),
            Self::PatrolPath => Some(marks::PATROL_PATH),
            Self::Body(role) => Some(role.body().1),
            Self::WrappingEdge(_) => Some(marks::WRAPPING_EDGE),
            _ => None,
        }
    }
}

fn shaded(color: Color, shade: u8, text: &str, at: (f64, f64), anchor: Anchor) -> Sprite {
    let ground = Sprite::ground(color.faded(f64::from(shade) / 255.0 * 0.62));
    ground.with_under(label(text, at, anchor, [26.0, 84.0], INK.faded(0.62)))
}

/// The number stands at the foot of the cell, on a backing that a route passes below.
fn heat(text: &str, shade: u8) -> Sprite {
    let half = (text.chars().count() as f64 * 7.5 + 7.0).min(46.0);
    let backing = Shape::fill(RoundedRect::new(50.0 - half, 69.0, 50.0 + half, 96.0, 8.0), ramp(shade));
    let number = label(text, (50.0, 82.5), Anchor::Middle, [26.0, 86.0], RAMP_INK);
    Sprite::ground(ramp(shade)).with_over([backing, number].into_iter().filter(|_| !text.is_empty()))
}

pub fn corner_letter(tag: &Tag, color: Color) -> Shape {
    label(tag.letter, (86.0, 83.0), Anchor::Middle, [26.0, 26.0], color)
}

/// An outline drawn facing east, turned to face `way`.
pub fn facing(way: Arrow, data: &str) -> BezPath {
    Affine::rotate_about(f64::from(way.degrees).to_radians(), MIDDLE) * outline(data)
}

fn pit() -> Sprite {
    let hole = Circle::new(MIDDLE, 27.0);
    let cross = Shape::stroke(outline("M42 42L58 58M58 42L42 58"), DANGER, 5.0);
    Sprite::ground(BRINK).with_under(Shape::fill(hole, PIT)).with_under(cross).with_far(PIT)
}

fn needs(tag: &Tag) -> Sprite {
    let hatching = outline("M8 36L36 8M8 64L64 8M8 92L92 8M36 92L92 36");
    let hatched = Sprite::ground(tag.hue.faded(0.16)).with_under(Shape::stroke(hatching, tag.hue.faded(0.3), 4.0));
    hatched.with_under(corner_letter(tag, tag.hue)).with_far(tag.hue.faded(0.4))
}

fn conveyor(way: Arrow, power: Option<u32>) -> Sprite {
    let chevrons = facing(way, "M27 28L47 50L27 72M55 28L75 50L55 72");
    let belt = Sprite::ground(BELT).with_under(Shape::stroke(chevrons, MUTED.faded(0.75), 7.0));
    belt.with_over(power.map(|power| label(power, (95.0, 84.0), Anchor::End, [28.0, 60.0], SPRING)))
}

fn one_way(ways: &[Arrow]) -> Sprite {
    let arrows = ways.iter().map(|&way| Shape::fill(facing(way, "M60 27L90 50L60 73Z"), MUTED.faded(0.8)));
    Sprite { under: arrows.collect(), ..Sprite::default() }
}

fn spring(power: Option<u32>) -> Sprite {
    let pad = RoundedRect::new(17.0, 17.0, 83.0, 83.0, 16.0);
    let coil = outline("M32 29H68L34 36L66 42");
    let power = label(
        power.map(|power| power.to_string()).unwrap_or_default(),
        (50.0, 63.0),
        Anchor::Middle,
        [34.0, 56.0],
        SPRING,
    );
    Sprite::badge(
        SPRING,
        [Shape::fill(pad, PAPER), Shape::stroke(pad, SPRING, 5.0), Shape::stroke(coil, SPRING, 4.0), power],
    )
}

fn door(tag: &Tag) -> Sprite {
    let arch = Shape::fill(outline("M20 90V42A30 30 0 0 1 80 42V90Z"), tag.hue);
    let letter = label(tag.letter, (50.0, 53.0), Anchor::Middle, [44.0, 44.0], PAPER);
    Sprite::ground(tag.hue.faded(0.18)).with_over([arch, letter]).with_far(tag.hue)
}

/// Something to pick up, in a ring with its letter.
pub fn station(tag: &Tag, icon: impl IntoIterator<Item = Shape>) -> Sprite {
    let corner = Point::new(79.0, 79.0);
    let letter = label(tag.letter, corner - (0.0, 1.0), Anchor::Middle, [25.0, 25.0], PAPER);
    let ringed = Sprite::badge(tag.hue, ring(MIDDLE, 34.0, tag.hue, 5.0)).with_over(icon);
    ringed.with_over([Shape::fill(Circle::new(corner, 17.0), tag.hue), letter])
}

fn key(tag: &Tag) -> Sprite {
    let bow = Shape::stroke(Circle::new((36.0, 49.0), 9.0), tag.hue, 6.5);
    station(tag, [bow, Shape::stroke(outline("M46 49H72V58M61 49V56"), tag.hue, 6.5)])
}

fn portal(tag: &Tag) -> Sprite {
    let inner = Shape::dashed(Circle::new(MIDDLE, 25.0), tag.hue.faded(0.6), 4.0, [17.0, 9.2]);
    let letter = label(tag.letter, (50.0, 48.0), Anchor::Middle, [32.0, 32.0], tag.hue);
    Sprite::badge(tag.hue, ring(MIDDLE, 36.0, tag.hue, 7.0)).with_over([inner, letter])
}
