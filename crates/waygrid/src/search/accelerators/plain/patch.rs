//! One thread's copy of the map of walls, in which a query's avoided cells are shut too.

use waygrid_walls::{Memory, Style, WallMap};

use super::{Shut, point};
use crate::level::Cell;
use crate::model::Model;
use crate::overlay::Surcharges;
use crate::tuning::TRACKED_SHARE;

#[derive(Debug)]
pub(super) struct Patch {
    pub map: WallMap,
    /// Apart from that for the level's own map, as it remembers scans.
    pub memory: Memory,
    shut: Shut,
    shown: Option<Surcharges>,
    /// Empty between queries.
    changed: Vec<usize>,
}

impl Patch {
    pub fn new(model: &Model, style: Style) -> Self {
        let shut = Shut::of(model);
        Self { map: shut.draw(model, style), memory: Memory::default(), shut, shown: None, changed: Vec::new() }
    }

    /// Changes only the cells in which this query differs from the last, unless drawing the map again is faster.
    pub fn apply(&mut self, model: &Model, surcharges: &Surcharges) {
        if self.shown.as_ref().is_some_and(|shown| shown.is_same_as(surcharges)) {
            return;
        }
        let (grid, earlier) = (model.grid(), self.shown.replace(surcharges.clone()));
        let mut cells = std::mem::take(&mut self.changed);
        earlier.iter().for_each(|earlier| earlier.list_barred_beyond(Some(surcharges), &mut cells));
        let opened = cells.len();
        surcharges.list_barred_beyond(earlier.as_ref(), &mut cells);
        // A cell of a map that has been searched takes eight times as long to change as a label.
        if earlier.is_none() || TRACKED_SHARE.is_exceeded_per(grid.area() as u64, 8 * cells.len() as u64) {
            cells.drain(..opened).for_each(|index| self.mend(model, grid.cell(index)));
        } else {
            self.map.replace(self.shut.draw(model, self.map.style()));
            cells.clear();
            surcharges.list_barred_beyond(None, &mut cells);
        }
        for index in cells.drain(..) {
            model.topology.covering(grid.cell(index)).for_each(|at| self.map.set(point(at), true));
        }
        self.changed = cells;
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
