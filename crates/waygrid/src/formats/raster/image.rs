//! A picture as walls or as costs. A rules file knows its floor as `.` and its walls as `#`.

use super::margin::Outline;
use super::pixels::{AVERAGE, Pixels};
use crate::error::Result;
use crate::formats::import::{Context, Import};
use crate::level::{Draft, Tile};

pub(in crate::formats) fn read_walls(bytes: &[u8], context: Context<'_>) -> Result<Import<'static>> {
    let pixels = on_white(Pixels::read(bytes, AVERAGE, context.limits)?);
    let has_greys = pixels.shades.iter().any(|shade| (32..224).contains(shade));
    let mut draft = pixels.into_draft(|shade| {
        if shade < 128 { tile(context, '#', Tile::wall()) } else { tile(context, '.', Tile::floor()) }
    });
    if context.marks.is_margin() {
        Outline::of(&draft.grid).into_iter().for_each(|outline| outline.close(&mut draft.grid));
    }
    let note =
        "read pixels darker than mid-grey as walls, and the rest as floor; `--format cost-image` makes greys costs";
    Ok(import(draft, has_greys.then(|| note.to_owned())))
}

pub(in crate::formats) fn read_costs(bytes: &[u8], context: Context<'_>) -> Result<Import<'static>> {
    let draft = on_white(Pixels::read(bytes, AVERAGE, context.limits)?).into_draft(|shade| match shade {
        0 => tile(context, '#', Tile::wall()),
        255 => tile(context, '.', Tile::floor()),
        _ => Tile::floor().with_cost(256.0 - f64::from(shade)),
    });
    Ok(import(
        draft,
        Some("read black as walls, and each other pixel as a cost of 256 less its shade, so white costs 1".into()),
    ))
}

pub(super) fn tile(context: Context<'_>, character: char, otherwise: Tile) -> Tile {
    context.legend.get(&character).cloned().unwrap_or(otherwise)
}

pub(super) fn import(draft: Draft, notes: impl IntoIterator<Item = String>) -> Import<'static> {
    Import { notes: notes.into_iter().collect(), character_at: Some(Box::new(|_, _| None)), ..Import::new(draft) }
}

/// The picture as it looks on white paper.
fn on_white(mut pixels: Pixels) -> Pixels {
    for (shade, &opacity) in pixels.shades.iter_mut().zip(&pixels.opacity) {
        *shade = 255 - (u16::from(255 - *shade) * u16::from(opacity) / 255) as u8;
    }
    pixels
}
