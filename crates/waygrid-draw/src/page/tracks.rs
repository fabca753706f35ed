//! The routes of a page, frame by frame.

use serde::Serialize;
use serde_json::{Value, json};
use waygrid::Result;

use super::atlas::Atlas;
use crate::look::{Gait, Role, Symbol, center};
use crate::scene::{Layer, Scene, Track};
use crate::text::prices;
use crate::text::words::running;

#[derive(Serialize)]
pub struct TrackData {
    name: &'static str,
    walker: usize,
    start: [u32; 2],
    /// Where the walker stands before its first stroke.
    head: [f64; 2],
    /// For each gait, its casing and its line.
    pens: Vec<Value>,
    /// Nine numbers each, as differences, which pack well.
    strokes: Vec<i64>,
    costs: Vec<String>,
    moments: Vec<Moment>,
    /// For each frame, an index into `moments`.
    frames: Vec<u32>,
}

/// What happens in one frame. Most frames are like many others.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Moment {
    moved: [i64; 2],
    text: String,
    /// The price of the action, on the frame in which it begins.
    price: String,
    /// The parts of that price.
    parts: Vec<String>,
    carrying: Vec<String>,
}

/// Times are kept in these parts of a frame.
pub const TIME_GRAIN: f64 = 4096.0;

pub fn track(scene: &Scene<'_>, track: &Track, atlas: &mut Atlas) -> Result<TrackData> {
    let (mut moments, mut costs, start) = (Layer::default(), Vec::new(), track.replay.start());
    let (mut cell, mut last_action) = (start, None);
    for &tick in scene.timeline.ticks() {
        let progress = track.progress(tick);
        let action = progress.action.filter(|_| !progress.over).and_then(|index| track.replay.action(index));
        let begins = std::mem::replace(&mut last_action, progress.action) != progress.action;
        let from = std::mem::replace(&mut cell, progress.cell);
        costs.push(running(progress.cost));
        moments.push(Moment {
            moved: [i64::from(cell.x) - i64::from(from.x), i64::from(cell.y) - i64::from(from.y)],
            text: scene.telling(track, tick)?,
            price: action.filter(|_| begins).map(|action| running(action.cost().into())).unwrap_or_default(),
            parts: action.map(prices).unwrap_or_default(),
            carrying: scene.narrator.carrying(&track.replay, progress.action, tick),
        });
    }
    let (mut strokes, mut last) = (Vec::new(), [0; 3]);
    for stroke in scene.strokes(track) {
        let points = [stroke.curve.p0, stroke.curve.p1, stroke.curve.p2]
            .into_iter()
            .flat_map(|point| [(0, point.x), (1, point.y)]);
        strokes.push(stroke.gait as i64);
        strokes.extend(points.chain(stroke.times.map(|time| (2, time * TIME_GRAIN))).map(|(axis, value)| {
            let value = value.round() as i64;
            value - std::mem::replace(&mut last[axis], value)
        }));
    }
    let pens = Gait::ALL.map(|gait| track.role.pen(gait)).map(|pen| json!([atlas.pen(pen.casing()), atlas.pen(pen)]));
    let head = center(start) + scene.shift(track);
    Ok(TrackData {
        name: if track.role == Role::Solver { "Route" } else { "Your route" },
        walker: atlas.stack(&[Symbol::Walker(track.role)]),
        start: [start.x, start.y],
        head: [head.x, head.y],
        pens: pens.into(),
        strokes,
        costs,
        moments: moments.kinds,
        frames: moments.ids,
    })
}
