//! A picture as walls or as costs.

use super::margin;
use super::pixels::{Pixels, Reading};
use crate::error::{Error, Result};
use crate::formats::grids::Marks;
use crate::formats::import::{Context, Import};
use crate::formats::text::quoted;
use crate::level::{Draft, Tile};

/// The shades in which ROS saves ground that it has not seen, and free ground.
pub(super) const UNKNOWN_GREY: u8 = 205;
const FREE_WHITE: u8 = 254;

pub(in crate::formats) fn read_walls(bytes: &[u8], context: Context<'_>) -> Result<Import<'static>> {
    let mut pixels = on_white(bytes, context)?;
    let is_ros = pixels.shades.iter().all(|shade| [0, UNKNOWN_GREY, FREE_WHITE].contains(shade));
    let is_ros = is_ros && pixels.shades.contains(&FREE_WHITE);
    let note = match is_ros {
        true => "read the grey that ROS saves for unknown ground as the tile `?`, which is a wall by default",
        _ => {
            "read pixels darker than mid-grey as walls, and the rest as floor; `--format cost-image` makes greys costs"
        }
    };
    let note = pixels.shades.iter().any(|shade| (32..224).contains(shade)).then(|| note.into());
    let (lightest_wall, grey) = if is_ros { (UNKNOWN_GREY, '?') } else { (127, '.') };
    margin::settle(&mut pixels, lightest_wall, is_marked_wall(context.marks, "margin")?)?;
    let character = |shade| if shade == UNKNOWN_GREY { grey } else { ['#', '.'][usize::from(shade > 127)] };
    Ok(import(pixels.into_draft(|shade| tile(context, character(shade))), note))
}

pub(in crate::formats) fn read_costs(bytes: &[u8], context: Context<'_>) -> Result<Import<'static>> {
    let mut pixels = on_white(bytes, context)?;
    margin::settle(&mut pixels, 0, is_marked_wall(context.marks, "margin")?)?;
    let draft = pixels.into_draft(|shade| match shade {
        0 => tile(context, '#'),
        255 => tile(context, '.'),
        _ => Tile::floor().with_cost(256.0 - f64::from(shade)),
    });
    let note = "read black as walls, and each other pixel as a cost of 256 less its shade, so white costs 1";
    Ok(import(draft, [note.into()]))
}

/// The picture as it looks on white paper.
fn on_white(bytes: &[u8], context: Context<'_>) -> Result<Pixels> {
    let mut pixels = Pixels::read(bytes, Reading::AsShown, context.limits)?;
    for (shade, &opacity) in pixels.shades.iter_mut().zip(&pixels.opacity) {
        *shade = 255 - (u16::from(255 - *shade) * u16::from(opacity) / 255) as u8;
    }

    Ok(pixels)
}

/// Whether `--wall` or `--floor` names this word, which is the only mark that the format takes.
pub(super) fn is_marked_wall(marks: &Marks, word: &str) -> Result<Option<bool>> {
    let other = marks.walls.iter().chain(&marks.open).find(|mark| !mark.eq_ignore_ascii_case(word));
    let (is_wall, is_floor) = (!marks.walls.is_empty(), !marks.open.is_empty());
    match other.or(marks.starts.first()).or(marks.goals.first()).or(marks.open.first().filter(|_| is_wall)) {
        Some(mark) => Err(Error::invalid(format!("the mark {} cannot be used on this picture", quoted(mark)))
            .with_help(format!(
                "it takes `--wall {word}` or `--floor {word}`; to give a cell, use `--from` and `--to`"
            ))),
        None => Ok((is_wall || is_floor).then_some(is_wall)),
    }
}

pub(super) fn tile(context: Context<'_>, character: char) -> Tile {
    context.legend.get(&character).cloned().unwrap_or(Tile::floor().with_wall(character != '.'))
}

pub(super) fn import(draft: Draft, notes: impl IntoIterator<Item = String>) -> Import<'static> {
    Import { notes: notes.into_iter().collect(), characters: Some(Box::new(|_| Vec::new())), ..Import::new(draft) }
}
