//! Fences as double lines in the gaps between cells. Hexes lie like bricks there.

use rustc_hash::FxHashMap;
use waygrid::Hex;

use super::close_up::Scale;
use super::trails::{EAST, NORTH, SOUTH, WEST};
use crate::scene::{Area, Fences};
use crate::text::Locale;

/// By the sides that a line touches.
const LINES: [char; 16] = [' ', '║', '═', '╚', '║', '║', '╔', '╠', '═', '╝', '═', '╩', '╗', '╣', '╦', '╬'];

/// The floor, the place and the character of each piece of fence.
pub fn fence_marks(
    fences: &Fences,
    hex: Option<Hex>,
    scale: Scale<'_>,
    area: Area,
) -> impl Iterator<Item = (u32, [usize; 2], char)> {
    let mut touched = FxHashMap::<_, u8>::default();
    for (cell, way) in fences.iter() {
        let ([[left, top], [right, bottom]], [x, y]) = (scale.outline(area, cell), scale.middle(area, cell));
        let step = way.step();
        let (edge_x, edge_y) = (if step.dx > 0 { right } else { left }, if step.dy > 0 { bottom } else { top });
        let (columns, rows) = match (step.dx, step.dy) {
            (0, _) => (left..right, edge_y..edge_y),
            (_, 0) => (edge_x..edge_x, top..bottom),
            _ if hex.is_some_and(Hex::shifts_rows) => (x.min(edge_x)..x.max(edge_x), edge_y..edge_y),
            _ => (edge_x..edge_x, y.min(edge_y)..y.max(edge_y)),
        };
        let across = columns.clone().flat_map(|x| [([x, rows.start], EAST), ([x + 1, rows.start], WEST)]);
        let down = rows.clone().flat_map(|y| [([columns.start, y], SOUTH), ([columns.start, y + 1], NORTH)]);
        across.chain(down).for_each(|(place, side)| *touched.entry((cell.z, place)).or_default() |= side);
    }
    // In ASCII, routes have taken all the characters that look like lines.
    let ascii = Locale::current().ascii;
    touched.into_iter().map(move |((z, place), sides)| (z, place, if ascii { '#' } else { LINES[usize::from(sides)] }))
}
