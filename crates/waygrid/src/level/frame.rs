//! How people name cells.

/// How people name the cells of a level. It changes labels only: the library always speaks in plain cells.
///
/// See [`Level::label`](crate::Level::label) and [`Level::locate`](crate::Level::locate).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The label of the corner cell: the top left one, or with `y_up` the bottom left.
    pub origin: [f64; 2],
    /// Whether rows are counted from the bottom.
    pub y_up: bool,
    /// Whether a label gives the row before the column.
    pub row_first: bool,
    /// The difference between the labels of neighbouring cells.
    pub scale: f64,
    /// Whether a wide walker's place is named by its centre, and not by its own cell at its top left.
    pub centered: bool,
}

impl Default for Frame {
    fn default() -> Self {
        Self { origin: [0.0; 2], y_up: false, row_first: false, scale: 1.0, centered: false }
    }
}

impl Frame {
    setters! {
        with_origin: origin: [f64; 2], with_y_up: y_up: bool, with_row_first: row_first: bool, with_scale: scale: f64,
        with_centered: centered: bool
    }

    /// The frame whose labels name the places of a walker with this side.
    pub(crate) fn of_walker(self, size: u32) -> Self {
        let half = if self.centered { f64::from(size.saturating_sub(1)) / 2.0 * self.scale } else { 0.0 };
        let [x, y] = [half, if self.y_up { -half } else { half }];
        let [first, second] = if self.row_first { [y, x] } else { [x, y] };
        Self { origin: [self.origin[0] + first, self.origin[1] + second], ..self }
    }

    /// The label of column `x` and row `y` on a map `height` rows tall.
    pub(crate) fn label(&self, [x, y]: [u32; 2], height: u32) -> [f64; 2] {
        let y = if self.y_up { f64::from(height) - 1.0 - f64::from(y) } else { f64::from(y) };
        let counts = if self.row_first { [y, f64::from(x)] } else { [f64::from(x), y] };
        // Rounding keeps 0.1 + 0.2 from showing as 0.30000000000000004.
        let tidy =
            |label: f64| if self.scale < 1e-3 || label.abs() > 1e6 { label } else { (label * 1e9).round() / 1e9 };
        [0, 1].map(|axis| tidy(self.origin[axis] + counts[axis] * self.scale) + 0.0)
    }

    /// The column and row whose label is nearest, whether on the map or not.
    pub(crate) fn locate(&self, label: [f64; 2], height: u32) -> [f64; 2] {
        // A cell has its low edges, also where rounding puts a label just short of one.
        let [first, second] =
            [0, 1].map(|axis| ((label[axis] - self.origin[axis]) / self.scale + 0.500_000_001).floor());
        let [x, y] = if self.row_first { [second, first] } else { [first, second] };
        [x, if self.y_up { f64::from(height) - 1.0 - y } else { y }]
    }
}
