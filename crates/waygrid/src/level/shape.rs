//! The shape of a map: hexes, edges that wrap, and the neighbours and distances that follow from them.

use super::geometry::{Cell, Direction, Directions, Step};

/// Which edges of the map lead to the opposite one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Wrap {
    /// Whether the east and west edges meet.
    pub x: bool,
    /// Whether the north and south edges meet.
    pub y: bool,
}

impl Wrap {
    /// No edge wraps.
    pub const NONE: Self = Self { x: false, y: false };
    /// The east and west edges meet.
    pub const X: Self = Self { x: true, y: false };
    /// The north and south edges meet.
    pub const Y: Self = Self { x: false, y: true };
    /// Every edge wraps.
    pub const BOTH: Self = Self { x: true, y: true };

    /// The name that level files use.
    pub const fn name(self) -> &'static str {
        [["none", "y"], ["x", "both"]][self.x as usize][self.y as usize]
    }

    /// The value with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::NONE, Self::X, Self::Y, Self::BOTH].into_iter().find(|wrap| wrap.name() == name)
    }
}

/// How hexes are laid out in columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Hex {
    /// Odd rows are shifted half a cell east.
    OddR,
    /// Even rows are shifted half a cell east.
    EvenR,
    /// Odd columns are shifted half a cell south.
    OddQ,
    /// Even columns are shifted half a cell south.
    EvenQ,
}

impl Hex {
    /// The name that level files use.
    pub const fn name(self) -> &'static str {
        ["odd-r", "even-r", "odd-q", "even-q"][self as usize]
    }

    /// The layout with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::OddR, Self::EvenR, Self::OddQ, Self::EvenQ].into_iter().find(|hex| hex.name() == name)
    }

    /// Whether rows are shifted, so that hexes have a point at the top. If not, columns are.
    pub const fn shifts_rows(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    /// Whether a cell lies in a shifted row or column.
    pub const fn is_shifted(self, cell: Cell) -> bool {
        let line = if self.shifts_rows() { cell.y } else { cell.x };
        (line % 2 == 1) == matches!(self, Self::OddR | Self::OddQ)
    }

    /// The six directions that lead to neighbours.
    pub fn directions(self) -> Directions {
        let is_missing = |step: Step| if self.shifts_rows() { step.dx == 0 } else { step.dy == 0 };
        Direction::ALL.iter().copied().filter(|direction| !is_missing(direction.step())).collect()
    }

    /// How far the axial coordinate along a row or column lags behind the plain one.
    fn skew(self, line: i64) -> i64 {
        (line + i64::from(matches!(self, Self::EvenR | Self::EvenQ))).div_euclid(2)
    }

    /// The column and row reached by making a step this often, whether on the map or not.
    pub(crate) fn advance(self, cell: Cell, step: Step, times: i64) -> [i64; 2] {
        let [q, r] = cell.to_axial(self);
        let (dx, dy) = (i64::from(step.dx), i64::from(step.dy));
        let [dq, dr] = match (dx == dy, self.shifts_rows()) {
            (false, _) => [dx, dy],
            (true, true) => [0, dy],
            (true, false) => [dx, 0],
        };
        self.column_and_row([q + dq * times, r + dr * times])
    }

    fn column_and_row(self, [q, r]: [i64; 2]) -> [i64; 2] {
        if self.shifts_rows() { [q + self.skew(r), r] } else { [q, r + self.skew(q)] }
    }
}

impl Cell {
    /// Its axial coordinates `[q, r]`, in which `q` grows east and `r` south, and cell `[0, 0]` is the origin.
    ///
    /// ```
    /// use waygrid::{Cell, Hex};
    ///
    /// assert_eq!(Cell::new(0, 2).to_axial(Hex::OddR), [-1, 2]);
    /// assert_eq!(Cell::from_axial([-1, 2], Hex::OddR), Some(Cell::new(0, 2)));
    /// ```
    pub fn to_axial(self, hex: Hex) -> [i64; 2] {
        let (x, y) = (i64::from(self.x), i64::from(self.y));
        if hex.shifts_rows() { [x - hex.skew(y), y] } else { [x, y - hex.skew(x)] }
    }

    /// The cell with these [axial coordinates](Self::to_axial); `None` if it lies west or north of every map.
    pub fn from_axial(axial: [i64; 2], hex: Hex) -> Option<Self> {
        let [x, y] = hex.column_and_row(axial.map(|number| number.clamp(-(1 << 40), 1 << 40)));
        Some(Self::new(x.try_into().ok()?, y.try_into().ok()?))
    }
}

/// How a range is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// In four-way steps on squares, and in six-way steps on hexes.
    #[default]
    Manhattan,
    /// In eight-way steps. Not on hexes.
    Chebyshev,
}

impl Metric {
    /// The name that level files use.
    pub const fn name(self) -> &'static str {
        ["manhattan", "chebyshev"][self as usize]
    }

    /// The metric with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Manhattan, Self::Chebyshev].into_iter().find(|metric| metric.name() == name)
    }
}

/// All that decides which cells of one floor are neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub width: u32,
    pub height: u32,
    pub wrap: Wrap,
    pub hex: Option<Hex>,
}

impl Shape {
    /// The cell that a step leads to on the empty map. On hexes it must be one of the six.
    pub fn neighbour(&self, cell: Cell, step: Step) -> Option<Cell> {
        let [x, y] = match self.hex {
            Some(hex) => hex.advance(cell, step, 1),
            None => [i64::from(cell.x) + i64::from(step.dx), i64::from(cell.y) + i64::from(step.dy)],
        };
        let fit = |place: i64, length: u32, wraps: bool| {
            let is_inside = (0..i64::from(length)).contains(&place);
            if is_inside { Some(place as u32) } else { wraps.then(|| place.rem_euclid(length.into()) as u32) }
        };
        Some(Cell { x: fit(x, self.width, self.wrap.x)?, y: fit(y, self.height, self.wrap.y)?, z: cell.z })
    }

    /// The fewest steps between two cells of the empty map; `None` if they are on different floors.
    pub fn distance(&self, from: Cell, to: Cell, metric: Metric) -> Option<u64> {
        // In half cells, so that shifted rows and columns have whole positions.
        let position = |cell: Cell| {
            let shift = |rows| self.hex.is_some_and(|hex| hex.shifts_rows() == rows && hex.is_shifted(cell));
            [2 * u64::from(cell.x) + u64::from(shift(true)), 2 * u64::from(cell.y) + u64::from(shift(false))]
        };
        let gap = |axis: usize, length: u32, wraps: bool| {
            let direct = position(from)[axis].abs_diff(position(to)[axis]);
            if wraps { direct.min(direct.abs_diff(2 * u64::from(length))) } else { direct }
        };
        let (across, down) = (gap(0, self.width, self.wrap.x), gap(1, self.height, self.wrap.y));
        let on_hexes = |along: u64, lines: u64| lines + along.saturating_sub(lines) / 2;
        (from.z == to.z).then(|| match (self.hex, metric) {
            (Some(hex), _) if hex.shifts_rows() => on_hexes(across, down / 2),
            (Some(_), _) => on_hexes(down, across / 2),
            (None, Metric::Manhattan) => (across + down) / 2,
            (None, Metric::Chebyshev) => across.max(down) / 2,
        })
    }

    /// Whether a square of this side, with its top left on a cell of the map, stays within the edges that do not wrap.
    pub fn has_room(&self, cell: Cell, side: u32) -> bool {
        (self.wrap.x || side <= self.width - cell.x) && (self.wrap.y || side <= self.height - cell.y)
    }

    /// The cells of a square that [has room](Self::has_room), each once.
    pub fn square(&self, cell: Cell, side: u32) -> impl Iterator<Item = Cell> + use<> {
        let line = move |first: u32, length: u32| {
            (first..first + side.min(length)).map(move |place| place.checked_sub(length).unwrap_or(place))
        };
        let columns = line(cell.x, self.width);
        line(cell.y, self.height).flat_map(move |y| columns.clone().map(move |x| Cell { x, y, ..cell }))
    }

    /// The directions in which the Manhattan distance is counted, and fire spreads.
    pub fn sides(&self) -> Directions {
        use Direction::{East, North, South, West};
        self.hex.map_or([North, East, South, West].into(), Hex::directions)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::btree_map::Entry;
    use std::collections::{BTreeMap, VecDeque};

    use super::*;

    #[test]
    fn a_hex_step_depends_on_whether_its_row_or_column_is_shifted() {
        for (hex, from, direction, to) in [
            (Hex::OddR, (2, 1), Direction::Northeast, (3, 0)),
            (Hex::OddR, (2, 2), Direction::Northeast, (2, 1)),
            (Hex::EvenR, (2, 2), Direction::Southwest, (2, 3)),
            (Hex::EvenR, (2, 1), Direction::Northwest, (1, 0)),
            (Hex::OddQ, (1, 2), Direction::Southeast, (2, 3)),
            (Hex::EvenQ, (1, 2), Direction::Southeast, (2, 2)),
        ] {
            let shape = Shape { width: 5, height: 5, wrap: Wrap::NONE, hex: Some(hex) };
            assert_eq!(shape.neighbour(from.into(), direction.step()), Some(to.into()), "{hex:?} {direction}");
        }
    }

    #[test]
    fn distance_is_the_fewest_steps() {
        for hex in [None, Some(Hex::OddR), Some(Hex::EvenR), Some(Hex::OddQ), Some(Hex::EvenQ)] {
            for wrap in [Wrap::NONE, Wrap::X, Wrap::Y, Wrap::BOTH] {
                let shape = Shape { width: 8, height: 6, wrap, hex };
                for start in (0..48).map(|index| Cell::new(index % 8, index / 8)) {
                    let (mut steps, mut frontier) = (BTreeMap::new(), VecDeque::from([(start, 0)]));
                    while let Some((cell, count)) = frontier.pop_front() {
                        if let Entry::Vacant(entry) = steps.entry(cell) {
                            entry.insert(count);
                            let next = shape.sides().iter().filter_map(|way| shape.neighbour(cell, way.step()));
                            frontier.extend(next.map(|next| (next, count + 1)));
                        }
                    }
                    assert_eq!(steps.len(), 48);
                    for (cell, count) in steps {
                        assert_eq!(shape.distance(start, cell, Metric::Manhattan), Some(count), "{shape:?}");
                    }
                }
            }
        }
    }
}
