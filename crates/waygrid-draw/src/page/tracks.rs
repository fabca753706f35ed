//! The routes of a page, frame by frame.

use serde::Serialize;
use serde_json::{Value, json};
use waygrid::{Result, Step, Verdict};

use super::atlas::Atlas;
use super::cast::walks;
use crate::look::{Motion, Role, Symbol};
use crate::scene::{Crate, Layer, Patch, Patches, Projection, Scene, Stroke, Track};
use crate::text::words::{harmless, running, translated};
use crate::text::{prices, start_price};
use crate::tr;

#[derive(Serialize)]
pub struct TrackData {
    #[serde(flatten)]
    small: Value,
    trails: Vec<TrailData>,
    costs: Vec<String>,
    moments: Vec<Moment>,
    /// For each frame, an index into `moments`.
    frames: Vec<u32>,
}

#[derive(Serialize)]
struct TrailData {
    pens: [[Value; 2]; Motion::ALL.len()],
    /// Ten numbers each, mostly as differences, which pack well.
    strokes: Vec<i64>,
}

/// What happens in one frame. Most frames are like many others.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Moment {
    moved: [i64; 3],
    /// How many moves begin, each tick of a wait being one.
    moves: String,
    text: String,
    /// What is paid: all of a step in the frame in which it begins, and a wait as it goes.
    price: String,
    /// The parts of that price.
    parts: Vec<String>,
    carrying: Vec<String>,
}

/// Times are kept in these parts of a frame.
pub const TIME_GRAIN: f64 = 4096.0;

pub fn track(
    scene: &Scene<'_>,
    track: &Track,
    patches: &Patches,
    projection: Projection,
    atlas: &mut Atlas<'_>,
) -> Result<TrackData> {
    let (moments, start) = (moments(scene, track)?, track.replay.start());
    let trails = Vec::from_iter(scene.trails(track).into_iter().map(|trail| TrailData {
        pens: Motion::ALL.map(|motion| trail.role.pen(motion)).map(|pen| [atlas.pen(pen.casing()), atlas.pen(pen)]),
        strokes: packed(scene.strokes(trail, projection)),
    }));
    let (head, size, (fill, pen)) =
        (projection.center(start) + scene.shift(track), scene.level().moves().size, track.role.body());
    let illegal = match track.replay.verdict() {
        Verdict::Illegal { moves, step, cell, reason, .. } => {
            let why = scene.narrator.in_own_units(&harmless(&translated(reason)));
            let capture = scene.narrator.capture(&track.replay);
            let frame = scene.timeline.frame(track.end_tick() + u64::from(capture.is_some()));
            let refusal = || scene.narrator.choice(*cell, *step) + &tr!(": {events}", events = why);
            let text = capture.map_or_else(refusal, |capture| capture.sentence());
            json!({ "move": (moves + 1).to_string(), "text": text, "frame": frame })
        }
        _ => Value::Null,
    };
    let (role, name) =
        if track.role == Role::Solver { ("solver", tr!("Solver's route")) } else { ("user", tr!("Your route")) };
    let by_frame = |patches: &[Patch]| {
        Value::from_iter(patches.iter().map(|it| json!([scene.timeline.frame(it.tick), it.index, it.value])))
    };
    let small = json!({
        "role": role,
        "name": if scene.tracks.len() == 1 && track.role == Role::Solver { tr!("Route") } else { name },
        "walker": atlas.stack(&[Symbol::Walker(track.role)]),
        "body": (size > 1).then(|| json!({ "size": size, "fill": atlas.color(fill), "pen": atlas.pen(pen) })),
        "start": <[u32; 3]>::from(start),
        "head": [head.x, head.y],
        "color": atlas.color(track.role.color()),
        "walks": walks(scene, &track.walks),
        "lastFrame": scene.timeline.frame(track.end_tick()),
        "illegal": illegal,
        "cellChanges": by_frame(&patches.cells),
        "kindChanges": by_frame(&patches.kinds),
        "crates": crates(scene, &track.crates, projection, atlas),
    });
    let costs = scene.timeline.ticks().iter().map(|&tick| running(track.progress(tick).cost)).collect();
    Ok(TrackData { small, trails, costs, moments: moments.kinds, frames: moments.ids })
}

/// The keyframes of each crate.
pub fn crates(scene: &Scene<'_>, crates: &[Crate], projection: Projection, atlas: &mut Atlas<'_>) -> Value {
    let keyframes = |Crate(positions): &Crate| {
        Value::from_iter(positions.iter().enumerate().map(|(index, position)| {
            json!({
                "frame": scene.timeline.frame(position.tick),
                "cell": <[u32; 3]>::from(position.cell),
                "sprite": position.symbol.as_ref().map(|symbol| atlas.stack(std::slice::from_ref(symbol))),
                "glides": projection.glides(scene.level(), positions[index.saturating_sub(1)].cell, position.cell),
            })
        }))
    };
    crates.iter().map(keyframes).collect()
}

fn moments(scene: &Scene<'_>, track: &Track) -> Result<Layer<Moment>> {
    let (mut moments, mut cell, mut last_tick) = (Layer::default(), track.replay.start(), 0);
    for &tick in scene.timeline.ticks() {
        let progress = track.progress(tick);
        let action = progress.action.filter(|_| !progress.over).and_then(|index| track.replay.action(index));
        let since = std::mem::replace(&mut last_tick, tick);
        let (moves, price, parts) = match action {
            Some(wait) if wait.step() == Step::WAIT => {
                let price = wait.cost().as_f64() / wait.repeat() as f64 * (tick - since) as f64;
                let parts = (price > 0.0).then(|| format!("{} {}", tr!("wait"), running(price)));
                (tick - since, running(price), Vec::from_iter(parts))
            }
            Some(step) if step.start_tick() == since => (1, running(step.cost().into()), prices(scene.level(), step)),
            None if moments.ids.is_empty() && track.replay.start_cost() > 0.0 => {
                (0, running(track.replay.start_cost().into()), Vec::from_iter(start_price(&track.replay)))
            }
            _ => Default::default(),
        };
        let [from, to] = [std::mem::replace(&mut cell, progress.cell), progress.cell].map(<[u32; 3]>::from);
        moments.push(Moment {
            moved: [0, 1, 2].map(|axis| i64::from(to[axis]) - i64::from(from[axis])),
            moves: moves.to_string(),
            text: scene.description(track, tick)?,
            price,
            parts,
            carrying: scene.narrator.carrying(&track.replay, &track.log, progress.action, tick),
        });
    }
    Ok(moments)
}

fn packed(strokes: Vec<Stroke>) -> Vec<i64> {
    let (mut numbers, mut last) = (Vec::new(), [0; 3]);
    for stroke in strokes {
        let points = [stroke.curve.p0, stroke.curve.p1, stroke.curve.p2]
            .into_iter()
            .flat_map(|point| [(0, point.x), (1, point.y)]);
        numbers.extend([stroke.motion as i64, stroke.starts_line.into()]);
        numbers.extend(points.chain(stroke.times.map(|time| (2, time * TIME_GRAIN))).map(|(axis, value)| {
            let value = value.round() as i64;
            value - std::mem::replace(&mut last[axis], value)
        }));
    }
    numbers
}
