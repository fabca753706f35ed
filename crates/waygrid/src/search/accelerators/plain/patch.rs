//! One thread's copy of the map of walls, in which a query's avoided cells are shut too.

use waygrid_walls::{Memory, Style, WallMap};

use super::{Shut, point};
use crate::level::Cell;
use crate::model::Model;
use crate::overlay::Surcharges;

#[derive(Debug)]
pub(super) struct Patch {
    pub map: WallMap,
    /// Apart from that for the level's own map, as it remembers scans.
    pub memory: Memory,
    shut: Shut,
    shown: Option<Surcharges>,
}

impl Patch {
    pub fn new(model: &Model, style: Style) -> Self {
        let shut = Shut::of(model);
        Self { map: shut.draw(model, style), memory: Memory::default(), shut, shown: None }
    }

    /// Changes only the cells in which this query differs from the last.
    pub fn apply(&mut self, model: &Model, surcharges: &Surcharges) {
        if !self.shown.as_ref().is_some_and(|shown| shown.is_same_as(surcharges)) {
            let earlier = self.shown.replace(surcharges.clone());
            surcharges.for_each_change(earlier.as_ref(), &mut |index| self.mend(model, model.grid().cell(index)));
        }
    }

    /// Catches up with an edit, or says that it cannot and must be made anew.
    pub fn edited(&mut self, model: &Model, cell: Cell) -> bool {
        self.mend(model, cell);
        self.shut == Shut::of(model)
    }

    fn mend(&mut self, model: &Model, cell: Cell) {
        let (grid, topology, shown) = (model.grid(), &model.topology, self.shown.as_ref());
        let is_shut = |cell| shown.is_some_and(|it| it.bars(grid.index(cell))) || self.shut.covers(grid.rules(cell));
        for at in topology.covering(cell) {
            self.map.set(point(at), !topology.has_room(at) || topology.body(at).any(is_shut));
        }
    }
}
