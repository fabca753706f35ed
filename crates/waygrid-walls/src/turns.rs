//! Which steps are worth trying, given the last step and the eight cells around.
//!
//! Call diagonal steps, or for four ways vertical ones, *leading*. A step is left out if the cell before has a shorter
//! way to where it goes, or an equally short one that makes the leading step first. No cell is lost by that, however
//! ties are broken. Take a shortest way to it, if possible one whose last step is not leading. By induction the cell
//! before that step is reached at its least length, from some side. Were the step left out there, the way would not be
//! shortest, or it could have ended with a step that is not leading.

use std::sync::OnceLock;

use crate::lengths::{Compass, STEPS, Style};

/// The last step of a walker that has made none.
pub(crate) const AT_REST: Compass = 8;

/// For each last step and each three-by-three block of shut bits, row by row: a bit for each way to go.
pub(crate) type Turns = [[u8; 512]; 9];

pub(crate) fn of(style: Style) -> &'static Turns {
    static TABLES: [OnceLock<Turns>; 4] = [const { OnceLock::new() }; 4];
    let slot = if let Style::Eight { corners } = style { usize::from(corners) } else { 3 };
    TABLES[slot].get_or_init(|| {
        let mut table = [[0; 512]; 9];
        for block in 0..512 {
            let is_shut = |way: Compass| block >> (3 * STEPS[way].1 + STEPS[way].0 + 4) & 1 == 1;
            let shut = (0..8).fold(0, |ring, way| ring | u8::from(is_shut(way)) << way);
            let legal = legal(style, shut);
            for (last, row) in table.iter_mut().enumerate() {
                row[block] = legal & if last == AT_REST { u8::MAX } else { wanted(style, last, shut) };
            }
        }
        table
    })
}

/// The ways worth trying with nothing shut nearby.
#[inline]
pub(crate) fn natural(style: Style, last: Compass) -> u8 {
    let ahead: u8 = match style {
        Style::Four if last.is_multiple_of(4) => 0b0100_0101,
        Style::Eight { .. } if last % 2 == 1 => 0b1000_0011,
        _ => 1,
    };
    ahead.rotate_left(last as u32)
}

fn legal(style: Style, shut: u8) -> u8 {
    const DIAGONALS: u8 = 0b1010_1010;
    let (left, right) = (shut.rotate_left(1), shut.rotate_right(1));
    let barred = match style {
        Style::Four => u8::MAX,
        Style::Eight { corners: 0 } => left | right,
        Style::Eight { corners: 1 } => left & right,
        Style::Eight { .. } => 0,
    };
    !shut & !(barred & DIAGONALS)
}

fn wanted(style: Style, last: Compass, shut: u8) -> u8 {
    // In eighths of a turn to the right: where a shut cell forces turns, and those turns.
    let (cause, forced): (usize, u8) = match (style, last % 2) {
        (Style::Four, _) => (3, 0b100),
        (Style::Eight { corners: 0 }, 0) => (3, 0b110),
        (Style::Eight { corners: 0 }, _) => (3, 0),
        (Style::Eight { .. }, 0) => (2, 0b010),
        (Style::Eight { .. }, _) => (3, 0b100),
    };
    let shut = shut.rotate_right(last as u32);
    let right = forced * (shut >> cause & 1);
    let left = forced.reverse_bits().rotate_left(1) * (shut >> (8 - cause) & 1);
    natural(style, last) | (left | right).rotate_left(last as u32)
}
