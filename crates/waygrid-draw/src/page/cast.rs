//! The pieces and chasers of a page, and their moves.

use serde_json::{Value, json};

use super::atlas::Atlas;
use crate::look::{Symbol, path_data};
use crate::scene::{Scene, Walks};
use crate::text::cast::{of_chaser, of_mirror, of_piece};

pub fn pieces(scene: &Scene<'_>, atlas: &mut Atlas<'_>) -> Value {
    let pieces = scene.level().team().iter().flat_map(|team| &team.walkers).collect::<Vec<_>>();
    Value::from_iter(scene.members.iter().zip(pieces).map(|(member, piece)| {
        let symbol = Symbol::Piece(member.clone());
        let rules = of_piece(scene.level(), piece).into_iter().chain(piece.mirror.map(of_mirror));
        json!({
            "name": member.name,
            "label": member.label,
            "color": atlas.color(member.paint),
            "sprite": atlas.sprite(&symbol.sprite()),
            "swatch": atlas.sprite(&symbol.swatch()),
            "offsets": Vec::from_iter(member.body.offsets()),
            "halo": path_data(&member.body.outline(1.0)),
            "note": Vec::from_iter(rules).join("\n"),
        })
    }))
}

pub fn chasers(scene: &Scene<'_>, atlas: &mut Atlas<'_>) -> Value {
    let symbols = scene.cast(&scene.idle_walks).skip(scene.members.len());
    Value::from_iter(symbols.zip(scene.level().chasers()).map(
        |((symbol, ..), chaser)| json!({ "sprite": atlas.stack(&[symbol]), "note": of_chaser(chaser).join("\n") }),
    ))
}

/// Those of the pieces, then those of the chasers.
pub fn walks(scene: &Scene<'_>, walks: &Walks) -> Value {
    let timeline = &scene.timeline;
    Value::from_iter(scene.cast(walks).map(|(_, role, walk)| {
        let legs = walk.legs.iter().zip(timeline.spans(&walk.legs, timeline.turn(role))).map(|(leg, times)| {
            json!({ "to": <[u32; 3]>::from(leg.to), "way": leg.way(scene.level()).map(|way| [way.x, way.y]), "times": times })
        });
        let left = walk.left.map(|tick| timeline.frame(tick));
        json!({ "start": <[u32; 3]>::from(walk.start), "legs": Value::from_iter(legs), "left": left })
    }))
}
