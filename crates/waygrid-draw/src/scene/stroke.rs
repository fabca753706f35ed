//! The curves of a route. Where it covers the same ground twice it keeps to the right, so both passes show.

use kurbo::{BezPath, ParamCurve, Point, QuadBez, Rect, Vec2};
use rustc_hash::FxHashMap;
use waygrid::Cell;

use super::projection::{Projection, direction};
use super::walk::Leg;
use crate::look::{Motion, UNIT};

/// A line or an arc, drawn at an even pace between two times.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub curve: QuadBez,
    pub motion: Motion,
    pub is_arc: bool,
    /// Whether it is not joined to the last, as at the start and past an edge that wraps.
    pub starts_line: bool,
    /// In frames.
    pub times: [f64; 2],
}

impl Stroke {
    /// The part that is drawn by a time after it begins.
    fn by(&self, time: f64) -> QuadBez {
        let [begin, end] = self.times;
        if time >= end { self.curve } else { self.curve.subsegment(0.0..(time - begin) / (end - begin)) }
    }
}

/// The paths drawn by a time, one for each kind of motion, and the point where they stop.
pub fn trace(strokes: &[Stroke], time: f64) -> (Vec<(Motion, BezPath)>, Option<Point>) {
    let mut paths = Motion::ALL.map(|motion| (motion, BezPath::new()));
    let mut last: Option<(Motion, Point)> = None;
    for stroke in strokes.iter().take_while(|stroke| stroke.times[0] < time) {
        let (path, curve) = (&mut paths[stroke.motion as usize].1, stroke.by(time));
        last.take_if(|_| stroke.starts_line);
        let from = last.map_or(curve.p0, |(_, end)| end);
        if last.is_none_or(|(motion, _)| motion != stroke.motion) {
            path.move_to(from);
        }
        if from.distance(curve.p0) > 0.5 {
            path.line_to(curve.p0);
        }
        if stroke.is_arc {
            path.quad_to(curve.p1, curve.p2)
        } else {
            path.line_to(curve.p2)
        }
        last = Some((stroke.motion, curve.p2));
    }
    (paths.into_iter().filter(|(_, path)| !path.is_empty()).collect(), last.map(|(_, end)| end))
}

/// A leg through the middles of cells, or its part on one side of an edge that wraps.
#[derive(Clone, Copy)]
struct Segment {
    ends: [Point; 2],
    /// The ends of its leg.
    cells: [Cell; 2],
    motion: Motion,
    is_arc: bool,
    starts_line: bool,
    /// Whether it is the second part of a leg that wraps.
    comes_in: bool,
    times: [f64; 2],
}

impl Segment {
    fn way(&self) -> Vec2 {
        self.ends[1] - self.ends[0]
    }
}

/// Like segments in a straight line, or one arc.
struct Run<'a> {
    segments: &'a [Segment],
    /// The unit vector to the right of travel.
    right: Vec2,
    /// How far to the right it is drawn.
    lane: f64,
    ends: [Point; 2],
}

/// Arcs stay inside the board where they can. Everything is moved by `shift`.
pub fn strokes(
    legs: &[Leg],
    times: impl Iterator<Item = [f64; 2]>,
    projection: Projection,
    shift: Vec2,
) -> Vec<Stroke> {
    let (segments, bounds) = (segments(legs, times, projection), projection.size().to_rect());
    let mut strokes: Vec<Stroke> = Vec::new();
    for run in runs(&segments) {
        let [from, to] = run.ends.map(|end| end + shift);
        let mut last_pace = None;
        for (index, &Segment { motion, is_arc, mut starts_line, times, .. }) in run.segments.iter().enumerate() {
            let [mut start, end] =
                [index, index + 1].map(|done| from.lerp(to, done as f64 / run.segments.len() as f64));
            let (pace, mut begin) = (times[1] - times[0], times[0]);
            let same_pace = last_pace.replace(pace).is_some_and(|last: f64| (last - pace).abs() < 1e-6);
            if let Some(last) =
                strokes.pop_if(|last| same_pace && last.motion == motion && begin - last.times[1] < 1e-6)
            {
                (start, begin, starts_line) = (last.curve.p0, last.times[0], last.starts_line);
            }
            let via = if is_arc { bulge(start, end, bounds) } else { start.midpoint(end) };
            strokes.push(Stroke {
                curve: QuadBez::new(start, via, end),
                motion,
                is_arc,
                starts_line,
                times: [begin, times[1]],
            });
        }
    }
    strokes
}

fn segments(legs: &[Leg], times: impl Iterator<Item = [f64; 2]>, projection: Projection) -> Vec<Segment> {
    let is_shown = |leg: &Leg| [leg.from, leg.to].iter().all(|&cell| projection.area.index(cell).is_some());
    let (mut segments, mut last_cell) = (Vec::new(), None);
    for (leg, times) in legs.iter().zip(times).filter(|(leg, _)| is_shown(leg)) {
        let (cells, motion) = ([leg.from, leg.to], leg.motion);
        let (ends, starts_line) =
            (cells.map(|cell| projection.center(cell)), last_cell.replace(leg.to) != Some(leg.from));
        let whole = Segment { ends, cells, motion, is_arc: motion.is_arc(), starts_line, comes_in: false, times };
        let Some(step) = leg.step.filter(|_| leg.wraps) else {
            segments.push(whole);
            continue;
        };
        let (way, floor) = (direction(projection.hex, step) * UNIT, projection.floor(leg.from.z));
        let to_edge =
            |from: Point, way: Vec2| from + way * share_inside(from, way, floor).min(f64::from(leg.steps) - 0.5);
        let (middle, whole) = (times[0].midpoint(times[1]), Segment { is_arc: false, ..whole });
        segments.extend([
            Segment { ends: [ends[0], to_edge(ends[0], way)], times: [times[0], middle], ..whole },
            Segment {
                ends: [to_edge(ends[1], -way), ends[1]],
                times: [middle, times[1]],
                starts_line: true,
                comes_in: true,
                ..whole
            },
        ]);
    }
    segments
}

/// How many times a vector can be added to a point before that leaves the bounds.
fn share_inside(from: Point, way: Vec2, bounds: Rect) -> f64 {
    let axes = [(from.x, way.x, bounds.x0, bounds.x1), (from.y, way.y, bounds.y0, bounds.y1)];
    let shares = axes.map(|(at, by, low, high)| if by < 0.0 { at - low } else { high - at } / by.abs());
    shares[0].min(shares[1])
}

fn runs(segments: &[Segment]) -> Vec<Run<'_>> {
    // How often each move is made in all, and how often it has been laid out.
    let key = |segment: &Segment| (segment.cells, segment.comes_in);
    let mut uses: FxHashMap<([Cell; 2], bool), [u32; 2]> = FxHashMap::default();
    segments.iter().filter(|segment| !segment.is_arc).for_each(|segment| uses.entry(key(segment)).or_default()[0] += 1);
    let in_line = |one: &Segment, next: &Segment| {
        !one.is_arc && !next.is_arc && !next.starts_line && (one.way() - next.way()).length() < 0.01
    };
    let mut runs: Vec<Run<'_>> = Vec::new();
    for segments in segments.chunk_by(in_line) {
        let mut lane: f64 = 0.0;
        for segment in segments.iter().filter(|segment| !segment.is_arc) {
            let returns = uses.contains_key(&([segment.cells[1], segment.cells[0]], false));
            let [all, earlier] = uses.entry(key(segment)).or_default();
            if returns || *all > 1 {
                lane = lane.max(if *earlier == 0 { 12.0 } else { 32.0 });
            }
            *earlier += 1;
        }
        let right = segments[0].way().turn_90() / segments[0].way().length().max(1.0);
        let ends = [segments[0].ends[0], segments[segments.len() - 1].ends[1]].map(|end| end + right * lane);
        let mut run = Run { segments, right, lane, ends };
        if let Some(last) = runs.last_mut().filter(|_| !segments[0].starts_line) {
            join(last, &mut run);
        }
        runs.push(run);
    }
    runs
}

/// Makes two runs meet, unless the second turns back along the first.
fn join(one: &mut Run<'_>, next: &mut Run<'_>) {
    let sine = one.right.cross(next.right);
    if next.segments[0].is_arc {
        next.ends[0] = one.ends[1];
    } else if one.segments[0].is_arc {
        one.ends[1] = next.ends[0];
    } else if sine.abs() > 0.5 {
        let offset = (one.right.turn_90() * next.lane - next.right.turn_90() * one.lane) / sine;
        next.ends[0] = next.segments[0].ends[0] + offset;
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
