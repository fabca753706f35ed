//! A copy of a rectangle of a cost layer, for an answer that outlives its query.

use super::CostLayer;

/// It has 0 outside the rectangle.
pub(super) struct KeptLayer {
    cells: usize,
    map_width: usize,
    /// The index of the rectangle's first cell.
    first: usize,
    columns: usize,
    costs: Vec<f64>,
}

impl KeptLayer {
    pub fn of(layer: &dyn CostLayer, map_width: usize, first: usize, [columns, rows]: [usize; 2]) -> Self {
        let mut costs = vec![0.0; columns * rows];
        costs.chunks_mut(columns).enumerate().for_each(|(nth, row)| layer.read(first + nth * map_width, row));
        Self { cells: layer.cells(), map_width, first, columns, costs }
    }
}

impl CostLayer for KeptLayer {
    fn cells(&self) -> usize {
        self.cells
    }

    fn at(&self, index: usize) -> f64 {
        let inside = index.checked_sub(self.first).filter(|offset| offset % self.map_width < self.columns);
        let cost = inside.and_then(|it| self.costs.get(it / self.map_width * self.columns + it % self.map_width));
        cost.copied().unwrap_or(0.0)
    }
}
