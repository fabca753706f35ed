//! The pieces and chasers of a page, and their moves.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::atlas::Atlas;
use super::tracks::TIME_GRAIN;
use crate::look::palette::ink_on;
use crate::look::{Prominence, Symbol, path_data};
use crate::scene::{Layer, Scene, Walks};
use crate::text::cast::{of_chaser, of_mirror, of_piece};

/// Hundreds of walkers share their sprites, and the page writes their labels.
pub fn pieces(scene: &Scene<'_>, atlas: &mut Atlas<'_>) -> Value {
    let pieces = scene.level().team().iter().flat_map(|team| &team.walkers).collect::<Vec<_>>();
    let mut looks = FxHashMap::default();
    Value::from_iter(scene.members.iter().zip(pieces).map(|(member, piece)| {
        let is_shared = member.prominence == Prominence::Speck && member.body.is_single();
        let symbol = Symbol::Piece(if is_shared { member.unlabelled().into() } else { member.clone() });
        let (sprite, swatch, halo) = looks.entry(symbol).or_insert_with_key(|symbol| {
            (atlas.sprite(&symbol.sprite()), atlas.sprite(&symbol.swatch()), path_data(&member.body.outline(1.0)))
        });
        let rules = of_piece(scene.level(), piece).into_iter().chain(piece.mirror.map(of_mirror));
        json!({
            "name": member.name,
            "label": member.label,
            "color": atlas.color(member.paint),
            "hue": atlas.color(member.hue),
            "ink": is_shared.then(|| atlas.color(ink_on(member.paint))),
            "isLesser": member.prominence != Prominence::Full,
            "sprite": sprite,
            "swatch": swatch,
            "offsets": Vec::from_iter(member.body.offsets()),
            "halo": halo,
            "note": Vec::from_iter(rules).join("\n"),
        })
    }))
}

pub fn chasers(scene: &Scene<'_>, atlas: &mut Atlas<'_>) -> Value {
    let symbols = scene.cast(&scene.untracked_walks).skip(scene.members.len());
    Value::from_iter(symbols.zip(scene.level().chasers()).map(
        |((symbol, ..), chaser)| json!({ "sprite": atlas.stack(&[symbol]), "note": of_chaser(chaser).join("\n") }),
    ))
}

/// Those of the pieces, then those of the chasers. Most legs are like many others, so each is an index into a table.
pub fn walks(scene: &Scene<'_>, walks: &Walks) -> Value {
    let (timeline, mut table) = (&scene.timeline, Layer::default());
    let walks = Value::from_iter(scene.cast(walks).map(|(_, role, walk)| {
        let mut last = 0;
        let legs = walk.legs.iter().zip(timeline.spans(&walk.legs, timeline.turn(role))).map(|(leg, times)| {
            let [from, to] = [leg.from, leg.to].map(<[u32; 3]>::from);
            let by = [0, 1, 2].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
            let [begin, end] = times.map(|time| (time * TIME_GRAIN).round() as i64);
            let way = leg.way(scene.level()).map(|way| [way.x, way.y].map(f64::to_bits));
            table.intern((by, way, begin - std::mem::replace(&mut last, end), end - begin))
        });
        let left = walk.left.map(|tick| timeline.frame(tick));
        json!({ "start": <[u32; 3]>::from(walk.start), "legs": Value::from_iter(legs), "left": left })
    }));
    let kinds = table.kinds.into_iter().map(|(by, way, pause, duration)| {
        json!({ "by": by, "way": way.map(|way| way.map(f64::from_bits)), "pause": pause, "duration": duration })
    });
    Value::from_iter([("kinds", Value::from_iter(kinds)), ("walks", walks)])
}
