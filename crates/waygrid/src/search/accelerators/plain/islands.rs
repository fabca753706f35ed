//! The parts into which walls cut a map with any other rules, for an instant "no route".

use super::board::{Board, Shut};
use super::components::Components;
use super::gait::{Point, Style};
use crate::level::Cell;
use crate::model::{Feature::*, Features, Model};

/// With these, the walker only ever goes from a cell to one that touches it.
const SUPPORTED: Features = crate::search::easier::BEYOND_WALLS
    .without(Features::of(&[Portals, Links]))
    .and(Features::TIME)
    .and(Features::HEADING)
    .with(&[MoveScript]);

/// Stays true when a cell becomes a wall. Any other edit outdates it.
#[derive(Debug)]
pub(crate) struct Islands {
    board: Board,
    components: Components,
}

impl Islands {
    /// The doors of the key `lacking` count as walls.
    pub fn of(model: &Model, lacking: Option<u32>) -> Option<Self> {
        let shut = Shut { pits: !model.has(Throws) && !model.has(Crates), doors_of: lacking };
        let passes_corners = model.level.moves().corners == 2 || model.has(Pits) && shut.pits || lacking.is_some();
        let slips = model.has(DiagonalConveyors) || model.has(Diagonals) && passes_corners;
        let style = if slips { Style::Eight { corners: 2 } } else { Style::Four };
        let board = model.features.is_within(SUPPORTED).then(|| Board::of(model, style, shut))?;
        Some(Self { components: Components::of(&board), board })
    }

    /// Whether it shows that no start is joined to any of some cells.
    pub fn part(&self, starts: &[Cell], ends: &[Cell]) -> bool {
        const MOST_PAIRS: usize = 64;
        // A walker may start on a door that it could not enter.
        let may_join = |ends: [Point; 2]| {
            self.board.is_shut(ends[0]) || !self.board.is_shut(ends[1]) && self.components.may_join(&self.board, ends)
        };
        (1..=MOST_PAIRS).contains(&starts.len().saturating_mul(ends.len()))
            && !starts.iter().any(|&start| ends.iter().any(|&end| may_join([start, end].map(Point::of))))
    }
}
