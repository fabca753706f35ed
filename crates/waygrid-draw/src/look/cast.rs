//! What pieces, their goals and chasers look like in a picture.

use kurbo::{Affine, BezPath, Circle, Point, Rect, RoundedRect, Shape as _, Vec2};

use super::art::facing;
use super::body::{Body, SIDES};
use super::color::Color;
use super::crowd::{Prominence, form, lesser_walker};
use super::marks::star;
use super::palette::*;
use super::shape::{Anchor, Shape, UNIT};
use super::sprite::{MIDDLE, Sprite, label, outline};
use super::symbol::Arrow;

/// One walker of a team, as it is shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// What sentences call it.
    pub name: String,
    /// What a legend calls it.
    pub meaning: String,
    /// The letter or number on its body and on its goal.
    pub label: String,
    /// For lines and text on the floor.
    pub hue: Color,
    /// For its body.
    pub paint: Color,
    pub body: Body,
    /// The directions that it may step in, unless it may take all.
    pub ways: Option<Vec<Arrow>>,
    /// What a legend calls its goal.
    pub goal: String,
    /// In a crowd, the number of its profile, from 1. Otherwise 0.
    pub kind: usize,
    pub prominence: Prominence,
}

const SHADOW: Color = Color::new(0x000000, 0x000000);
const GLASS: Color = Color::new(0x16202e, 0x16202e).faded(0.62);

impl Member {
    /// One that stands for any, on a button.
    pub fn sample() -> Self {
        let (hue, body, blank) = (PIECE_HUES[0], Body::new(vec![vec![[0, 0], [1, 0]]]), String::new);
        let (name, meaning, goal, prominence) = (blank(), blank(), blank(), Prominence::Full);
        Self { name, meaning, label: "A".into(), hue, paint: hue, body, ways: None, goal, kind: 0, prominence }
    }

    /// What it has in common with all that look the same but for their labels.
    pub fn unlabelled(&self) -> Self {
        Self { name: String::new(), label: String::new(), goal: String::new(), ..self.clone() }
    }

    fn label(&self, at: Point, size: f64, color: Color) -> Shape {
        let room = size * if self.label.chars().count() > 2 { 1.5 } else { 1.15 };
        label(&self.label, at, Anchor::Middle, [size, room], color)
    }

    fn labels(&self, body: &Body, size: f64, color: Color) -> impl Iterator<Item = Shape> {
        body.middles().into_iter().map(move |at| self.label(at, size, color))
    }

    fn rim(&self) -> Color {
        if self.hue == INK { MUTED } else { SHADOW.faded(0.3).over(self.paint) }
    }

    /// The bounds of a straight body that only moves along its length.
    fn vehicle(&self) -> Option<Rect> {
        let (bounds, ways) = (self.body.line()?, self.ways.as_ref()?);
        let is_along = |arrow: &Arrow| arrow.degrees.rem_euclid(180) == if bounds.width() > UNIT { 0 } else { 90 };
        (!ways.is_empty() && ways.iter().all(is_along)).then_some(bounds)
    }
}

/// Its own cell is the square from the origin, and a larger body reaches out of that.
pub fn piece(member: &Member) -> Sprite {
    if member.body.is_single() && member.prominence != Prominence::Full {
        return lesser_walker(member);
    }
    let shape = if member.body.is_single() { form(member.kind) } else { member.body.outline(9.0) };
    let ink = ink_on(member.paint);
    let mut shapes = vec![
        Shape::fill(Affine::translate((1.5, 4.5)) * shape.clone(), SHADOW.faded(0.2)),
        Shape::fill(shape.clone(), member.paint),
        Shape::stroke(shape, member.rim(), 3.5),
    ];
    if let Some(bounds) = member.vehicle() {
        shapes.extend(cabin(bounds, ink));
    } else {
        shapes
            .extend((!member.body.is_single()).then(|| Shape::stroke(member.body.outline(19.0), ink.faded(0.22), 3.0)));
        let middle = Affine::translate(member.body.middles()[0] - MIDDLE);
        let arrows = member.ways.iter().flatten().map(|&way| middle * facing(way, "M73 43L81 50L73 57Z"));
        shapes.extend(arrows.map(|arrow| Shape::fill(arrow, ink)));
    }
    Sprite::badge(member.paint, shapes).with_over(member.labels(&member.body, 38.0, ink))
}

/// The windows and lamps of a car or a bus, seen from above.
fn cabin(bounds: Rect, ink: Color) -> [Shape; 3] {
    let half = bounds.size().max_side() / 2.0;
    let turn = if bounds.width() > UNIT { 0.0 } else { std::f64::consts::FRAC_PI_2 };
    let place = Affine::rotate(turn).then_translate(bounds.center().to_vec2());
    let (front, back) = if half > UNIT { (half - 48.0, 34.0 - half) } else { (28.0, -42.0) };
    let mut glass = Affine::translate((front, 0.0)) * outline("M0 -24L19 -31Q29 0 19 31L0 24Q4 0 0 -24Z");
    glass.extend(Affine::translate((back, 0.0)) * outline("M0 -24Q-3 0 0 24L-13 29Q-20 0 -13 -29Z"));
    let sills = outline(&format!("M{0} -31H{1}M{0} 31H{1}", back + 3.0, front - 3.0));
    let lamps = Affine::translate((half - 18.0, 0.0)) * outline("M-4 -28L0 -18M-4 28L0 18");
    [
        Shape::fill(place * glass, GLASS),
        Shape::stroke(place * sills, GLASS, 5.0),
        Shape::stroke(place * lamps, ink.faded(0.6), 6.0),
    ]
}

/// A piece within one square, for a legend.
pub fn token(member: &Member) -> Sprite {
    let shape = match member.body.is_single() {
        true => Affine::scale_about(38.0 / 36.0, MIDDLE) * form(member.kind),
        false => RoundedRect::new(12.0, 12.0, 88.0, 88.0, 18.0).into_path(0.1),
    };
    let letter = member.label(MIDDLE, 48.0, ink_on(member.paint));
    Sprite::badge(
        member.paint,
        [Shape::fill(shape.clone(), member.paint), Shape::stroke(shape, member.rim(), 4.0), letter],
    )
}

pub fn destination(member: &Member, body: &Body) -> Sprite {
    let shape = body.outline(if body.is_single() { 20.0 } else { 14.0 });
    let ghost = [
        Shape::fill(shape.clone(), member.paint.faded(0.16).over(FLOOR).faded(0.85)),
        Shape::dashed(shape, member.hue, 4.0, [7.0, 8.1]),
    ];
    Sprite::badge(member.hue.faded(0.4), ghost).with_over(member.labels(body, 28.0, member.hue))
}

/// One cell of where a body must end. `joined` says which of its [sides](SIDES) lead to more of it.
pub fn home(member: &Member, joined: [bool; 4], is_own: bool) -> Sprite {
    let open = SIDES.into_iter().zip(joined).filter(|&(_, is_joined)| !is_joined);
    let edges = open.flat_map(|([dx, dy], _)| {
        Affine::rotate_about(Vec2::new(dx.into(), dy.into()).angle(), MIDDLE) * outline("M96 8V92")
    });
    let edges = Shape::dashed(edges.collect::<BezPath>(), member.hue, 5.0, [13.5, 10.0]);
    let (pole, cloth) = (outline("M36 28V75"), outline("M36 25L73 41L36 57Z"));
    let backing = Shape::fill(Circle::new(MIDDLE, 33.0), member.paint.faded(0.22).over(FLOOR));
    let flag = [backing, Shape::stroke(pole, member.hue, 6.0), Shape::fill(cloth, member.hue)];
    let ground = Sprite::ground(member.paint.faded(0.22)).with_under(edges).with_far(member.paint.faded(0.5));
    ground.with_over(flag.into_iter().filter(|_| is_own))
}

/// The sign on a piece's goal, which stays in view whatever stands there.
pub fn goal_sign(member: &Member) -> Sprite {
    let sign = RoundedRect::new(24.0, 24.0, 76.0, 76.0, 11.0);
    let shapes =
        [Shape::fill(sign, PAPER), Shape::stroke(sign, member.hue, 6.0), member.label(MIDDLE, 36.0, member.hue)];
    Sprite::badge(member.hue, shapes)
}

/// A goal with its sign, for a legend.
pub fn goal_token(member: &Member) -> Sprite {
    let pole = Shape::stroke(outline("M22 20V82"), member.hue, 7.0);
    let cloth = Shape::fill(outline("M22 16H86L76 42L86 68H22Z"), member.paint);
    Sprite::ground(member.paint.faded(0.22)).with_over([
        cloth,
        pole,
        member.label(Point::new(51.0, 42.0), 40.0, ink_on(member.paint)),
    ])
}

const HORNED_HEAD: &str = "M14 10Q18 27 33 28Q50 20 67 28Q82 27 86 10Q95 34 80 45Q85 66 70 80Q50 96 30 80Q15 66 20 45\
                           Q5 34 14 10Z";

/// `number` tells it from the others, if there are any.
pub fn chaser(number: Option<usize>) -> Sprite {
    let head = outline(HORNED_HEAD);
    let eyes = Shape::fill(outline("M28 44L46 52Q36 63 28 44ZM72 44L54 52Q64 63 72 44Z"), PAPER);
    let mouth = match number {
        Some(number) => label(number, (50.0, 72.0), Anchor::Middle, [25.0, 34.0], PAPER),
        None => Shape::stroke(outline("M37 73L43 68L50 74L57 68L63 73"), PAPER, 4.0),
    };
    Sprite::badge(CHASER, [Shape::stroke(head.clone(), PAPER, 7.0), Shape::fill(head, CHASER), eyes, mouth])
}

pub fn chaser_destination() -> Sprite {
    let head = Affine::scale_about(0.74, MIDDLE) * outline(HORNED_HEAD);
    let fill = Shape::fill(head.clone(), CHASER.faded(0.2).over(FLOOR).faded(0.85));
    Sprite::badge(CHASER.faded(0.4), [fill, Shape::dashed(head, CHASER, 4.0, [6.0, 7.0])])
}

pub fn caught() -> Sprite {
    let mark = label('!', MIDDLE, Anchor::Middle, [36.0, 36.0], PAPER);
    Sprite::badge(ALARM, [Shape::stroke(star(9, [40.0, 26.0]), PAPER, 8.0), Shape::fill(star(9, [40.0, 26.0]), ALARM)])
        .with_over([mark])
}
