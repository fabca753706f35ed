//! The components into which walls cut a map with any other rules, for an instant "no route".

use rustc_hash::FxHashSet;
use waygrid_walls::{Style, WallMap};

use super::{Shut, point};
use crate::level::{Cell, Metric};
use crate::model::{Feature::*, Features, Model};

/// With these, the walker only ever goes from a cell to one that touches it.
const SUPPORTED: Features = crate::search::easier::BEYOND_WALLS
    .without(Features::of(&[Portals, Links]))
    .and(Features::TIME)
    .and(Features::HEADING)
    .with(&[MoveScript]);

/// Stays true when a cell becomes a wall. Any other edit outdates it.
#[derive(Debug)]
pub(crate) struct Components {
    map: WallMap,
    /// Within 1 of it are the cells that touch a cell.
    metric: Metric,
    /// In order: each place that touches a door, the door, and its key.
    doorways: Vec<(Place, Cell, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    Component(u32),
    Shut(Cell),
}

impl Components {
    /// With `doors`, those part the map too, for [`reached`](Self::reached).
    pub fn of(model: &Model, doors: bool) -> Option<Self> {
        let shut = Shut { pits: !model.has(Throws) && !model.has(Crates), doors };
        let passes_corners = model.level.moves().corners == 2 || model.has(Pits) && shut.pits || doors;
        let slips = model.has(DiagonalConveyors) || model.has(Diagonals) && passes_corners;
        let (style, metric) =
            if slips { (Style::Eight { corners: 2 }, Metric::Chebyshev) } else { (Style::Four, Metric::Manhattan) };
        let is_supported = model.features.is_within(SUPPORTED) && !(doors && model.has(WideWalker));
        let mut components = Self { map: is_supported.then(|| shut.draw(model, style))?, metric, doorways: Vec::new() };
        // Found now, so that preparing pays for them and no query does.
        components.map.find_components();
        for door in model.grid().cells_where(|tile| doors && tile.door().is_some()) {
            for (beside, key) in model.topology.adjacent(door, metric).zip(model.kind_at(door).door.into_iter().cycle())
            {
                components.doorways.push((components.place(beside), door, key));
            }
        }
        components.doorways.sort_unstable();
        Some(components)
    }

    fn place(&self, cell: Cell) -> Place {
        self.map.component(point(cell)).map_or(Place::Shut(cell), Place::Component)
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
        while let Some(place) = pending.pop() {
            if reached.insert(place) {
                let doorways = self.doorways[self.doorways.partition_point(|doorway| doorway.0 < place)..].iter();
                pending.extend(
                    doorways.take_while(|it| it.0 == place).filter(|it| it.2 != lacking).map(|it| Place::Shut(it.1)),
                );
                if let Place::Shut(door) = place {
                    let beside = model.topology.adjacent(door, self.metric).map(|cell| self.place(cell));
                    pending.extend(beside.filter(|place| matches!(place, Place::Component(_))));
                }
            }
        }
        move |cell| reached.contains(&self.place(cell))
    }
}
