//! The starting cost of each source of a field or a flow.

/// Searches take only costs from 0 up, so they see each cost less the `offset`.
#[derive(Clone, Debug)]
pub(crate) struct SourceCosts {
    /// Each cell's index and its least cost, in order of index.
    pub cells: Vec<(u32, f64)>,
    /// The least cost, if that is below 0.
    pub offset: f64,
    /// The greatest in `cells`.
    pub most: f64,
    pub has_fractions: bool,
}

impl SourceCosts {
    /// From cell indices with finite costs.
    pub fn new(mut cells: Vec<(u32, f64)>) -> Self {
        cells.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        cells.dedup_by_key(|&mut (index, _)| index);
        let offset = cells.iter().map(|it| it.1).fold(0.0, f64::min);
        let has_fractions = cells.iter().any(|it| it.1.fract() != 0.0);
        // Adding zero turns -0 into 0.
        cells.iter_mut().for_each(|it| it.1 = it.1 - offset + 0.0);
        Self { most: cells.iter().map(|it| it.1).fold(0.0, f64::max), cells, offset, has_fractions }
    }

    /// `None` if the cell is no source.
    pub fn at(&self, index: u32) -> Option<f64> {
        self.cells.binary_search_by_key(&index, |it| it.0).ok().map(|found| self.cells[found].1)
    }
}
