//! The curves of a route. Where it covers the same ground twice it keeps to the right, so both passes show.

use kurbo::{BezPath, ParamCurve, Point, QuadBez, Rect, Vec2};
use rustc_hash::FxHashMap;
use waygrid::Cell;

use super::timeline::Timeline;
use super::track::Leg;
use crate::look::{Gait, center};

/// A line or an arc, drawn at an even pace between two times.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub curve: QuadBez,
    pub gait: Gait,
    /// In frames.
    pub times: [f64; 2],
}

impl Stroke {
    pub fn is_arc(&self) -> bool {
        is_arc(self.gait)
    }

    /// The part that is drawn by a time after it begins.
    fn by(&self, time: f64) -> QuadBez {
        let [begin, end] = self.times;
        if time >= end { self.curve } else { self.curve.subsegment(0.0..(time - begin) / (end - begin)) }
    }
}

fn is_arc(gait: Gait) -> bool {
    matches!(gait, Gait::Throw | Gait::Jump)
}

/// The paths drawn by a time, one for each gait, and the point where they stop.
pub fn trace(strokes: &[Stroke], time: f64) -> (Vec<(Gait, BezPath)>, Option<Point>) {
    let mut paths = Gait::ALL.map(|gait| (gait, BezPath::new()));
    let mut last: Option<(Gait, Point)> = None;
    for stroke in strokes.iter().take_while(|stroke| stroke.times[0] < time) {
        let (path, curve) = (&mut paths[stroke.gait as usize].1, stroke.by(time));
        let from = last.map_or(curve.p0, |(_, end)| end);
        if last.is_none_or(|(gait, _)| gait != stroke.gait) {
            path.move_to(from);
        }
        if from.distance(curve.p0) > 0.5 {
            path.line_to(curve.p0);
        }
        if stroke.is_arc() {
            path.quad_to(curve.p1, curve.p2)
        } else {
            path.line_to(curve.p2)
        }
        last = Some((stroke.gait, curve.p2));
    }
    (paths.into_iter().filter(|(_, path)| !path.is_empty()).collect(), last.map(|(_, end)| end))
}

/// Legs in a straight line, or one arc.
struct Run<'a> {
    legs: &'a [Leg],
    /// The unit vector to the right of travel.
    right: Vec2,
    /// How far to the right it is drawn.
    lane: f64,
    ends: [Point; 2],
}

/// Arcs stay inside `bounds` where they can. Everything is moved by `shift`.
pub fn strokes(legs: &[Leg], timeline: &Timeline, bounds: Rect, shift: Vec2) -> Vec<Stroke> {
    let mut times = legs.chunk_by(|one, next| one.tick == next.tick).flat_map(|same_tick| {
        let (begin, share) = (timeline.frame(same_tick[0].tick) as f64 - 1.0, 1.0 / same_tick.len() as f64);
        (0..same_tick.len()).map(move |done| [done, done + 1].map(|legs| begin + legs as f64 * share))
    });
    let mut strokes: Vec<Stroke> = Vec::new();
    for run in runs(legs) {
        let [from, to] = run.ends.map(|end| end + shift);
        let mut last_pace = None;
        for (index, (leg, times)) in run.legs.iter().zip(&mut times).enumerate() {
            let [mut start, end] = [index, index + 1].map(|legs| from.lerp(to, legs as f64 / run.legs.len() as f64));
            let (pace, mut begin) = (times[1] - times[0], times[0]);
            let same_pace = last_pace.replace(pace).is_some_and(|last: f64| (last - pace).abs() < 1e-6);
            if let Some(last) =
                strokes.pop_if(|last| same_pace && last.gait == leg.gait && begin - last.times[1] < 1e-6)
            {
                (start, begin) = (last.curve.p0, last.times[0]);
            }
            let via = if is_arc(leg.gait) { bulge(start, end, bounds) } else { start.midpoint(end) };
            strokes.push(Stroke { curve: QuadBez::new(start, via, end), gait: leg.gait, times: [begin, times[1]] });
        }
    }
    strokes
}

fn runs(legs: &[Leg]) -> Vec<Run<'_>> {
    let way = |leg: &Leg| center(leg.to) - center(leg.from);
    // How often each move is made in all, and how often it has been laid out.
    let mut uses: FxHashMap<[Cell; 2], [u32; 2]> = FxHashMap::default();
    legs.iter().filter(|leg| !is_arc(leg.gait)).for_each(|leg| uses.entry([leg.from, leg.to]).or_default()[0] += 1);
    let mut runs: Vec<Run<'_>> = Vec::new();
    for legs in legs.chunk_by(|one, next| !is_arc(one.gait) && !is_arc(next.gait) && way(one) == way(next)) {
        let mut lane: f64 = 0.0;
        for leg in legs.iter().filter(|leg| !is_arc(leg.gait)) {
            let returns = uses.contains_key(&[leg.to, leg.from]);
            let [all, earlier] = uses.entry([leg.from, leg.to]).or_default();
            if returns || *all > 1 {
                lane = lane.max(if *earlier == 0 { 12.0 } else { 32.0 });
            }
            *earlier += 1;
        }
        let right = way(&legs[0]).turn_90() / way(&legs[0]).length().max(1.0);
        let ends = [legs[0].from, legs[legs.len() - 1].to].map(|cell| center(cell) + right * lane);
        let mut run = Run { legs, right, lane, ends };
        if let Some(last) = runs.last_mut() {
            join(last, &mut run);
        }
        runs.push(run);
    }
    runs
}

/// Makes two runs meet, unless the second turns back along the first.
fn join(one: &mut Run<'_>, next: &mut Run<'_>) {
    let sine = one.right.cross(next.right);
    if is_arc(next.legs[0].gait) {
        next.ends[0] = one.ends[1];
    } else if is_arc(one.legs[0].gait) {
        one.ends[1] = next.ends[0];
    } else if sine.abs() > 0.5 {
        let offset = (one.right.turn_90() * next.lane - next.right.turn_90() * one.lane) / sine;
        next.ends[0] = center(next.legs[0].from) + offset;
        one.ends[1] = next.ends[0];
    }
}

/// The control point of an arc, which rises like a jump unless that would leave the board.
fn bulge(from: Point, to: Point, bounds: Rect) -> Point {
    let (chord, middle) = (to - from, from.midpoint(to));
    let side = if chord.length() < 1.0 { Vec2::new(0.0, -1.0) } else { chord.normalize().turn_90() };
    let up = if (side.y, side.x) < (0.0, 0.0) { side } else { -side };
    let height = (chord.length() * 0.36).clamp(120.0, 240.0);
    let choices = [height, -height, 70.0].map(|height| up * height);
    middle + choices.into_iter().find(|&lift| bounds.contains(middle + lift * 0.55)).unwrap_or(up * 70.0)
}
