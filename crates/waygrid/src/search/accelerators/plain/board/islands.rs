//! The parts into which walls cut a map with any other rules, for an instant "no route".

use rustc_hash::FxHashSet;

use super::components::Components;
use super::{Board, Shut};
use crate::level::{Cell, Metric};
use crate::model::{Feature::*, Features, Model};
use crate::search::accelerators::plain::lengths::{Point, Style};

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
    /// In order: each place that touches a door, the door, and its key.
    doorways: Vec<(Place, Cell, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    Part(u32),
    Shut(Cell),
}

impl Islands {
    /// With `doors`, those part the map too, for [`reached`](Self::reached).
    pub fn of(model: &Model, doors: bool) -> Option<Self> {
        let shut = Shut { pits: !model.has(Throws) && !model.has(Crates), doors };
        let passes_corners = model.level.moves().corners == 2 || model.has(Pits) && shut.pits || doors;
        let slips = model.has(DiagonalConveyors) || model.has(Diagonals) && passes_corners;
        let (style, metric) =
            if slips { (Style::Eight { corners: 2 }, Metric::Chebyshev) } else { (Style::Four, Metric::Manhattan) };
        let is_supported = model.features.is_within(SUPPORTED) && !(doors && model.has(WideWalker));
        let board = is_supported.then(|| Board::of(model, style, shut))?;
        let mut islands = Self { components: Components::of(&board), board, doorways: Vec::new() };
        for door in model.grid().cells_where(|tile| doors && tile.door().is_some()) {
            for (beside, key) in model.topology.adjacent(door, metric).zip(model.kind_at(door).door.into_iter().cycle())
            {
                islands.doorways.push((islands.place(beside), door, key));
            }
        }
        islands.doorways.sort_unstable();
        Some(islands)
    }

    fn place(&self, cell: Cell) -> Place {
        let at = Point::of(cell);
        if self.board.is_shut(at) { Place::Shut(cell) } else { Place::Part(self.components.of_cell(&self.board, at)) }
    }

    /// Each one once or more.
    pub fn doors(&self) -> impl Iterator<Item = Cell> {
        self.doorways.iter().map(|doorway| doorway.1)
    }

    /// Whether it shows that no start is joined to any of some cells.
    pub fn part(&self, starts: &[Cell], ends: &[Cell]) -> bool {
        const MOST_PAIRS: usize = 64;
        (1..=MOST_PAIRS).contains(&starts.len().saturating_mul(ends.len()))
            && !starts.iter().any(|&start| ends.iter().any(|&end| self.place(start) == self.place(end)))
    }

    /// A test for the cells that may be reached from some starts through any door but those of one key.
    pub fn reached(&self, model: &Model, starts: &[Cell], lacking: u32) -> impl Fn(Cell) -> bool + use<'_> {
        let (mut reached, mut pending) =
            (FxHashSet::default(), Vec::from_iter(starts.iter().map(|&start| self.place(start))));
        let metric = if self.board.style == Style::Four { Metric::Manhattan } else { Metric::Chebyshev };
        while let Some(place) = pending.pop() {
            if reached.insert(place) {
                let doorways = self.doorways[self.doorways.partition_point(|doorway| doorway.0 < place)..].iter();
                pending.extend(
                    doorways.take_while(|it| it.0 == place).filter(|it| it.2 != lacking).map(|it| Place::Shut(it.1)),
                );
                if let Place::Shut(door) = place {
                    let beside = model.topology.adjacent(door, metric).map(|cell| self.place(cell));
                    pending.extend(beside.filter(|place| matches!(place, Place::Part(_))));
                }
            }
        }
        move |cell| reached.contains(&self.place(cell))
    }
}
