//! Cells, steps and compass directions.

use std::fmt;

/// A place on the map: column `x` and row `y`, from 0 at the top left, on floor `z`.
///
/// Wherever a cell is asked for, `(x, y)`, `[x, y]`, `(x, y, z)` or `[x, y, z]` will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column, growing east.
    pub x: u32,
    /// The row, growing south.
    pub y: u32,
    /// The floor, from 0 for the lowest or only one.
    pub z: u32,
}

impl Cell {
    /// The cell in column `x` and row `y` of the lowest or only floor.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y, z: 0 }
    }

    /// The cell in the same column and row of floor `z`.
    #[must_use]
    pub const fn on_floor(self, z: u32) -> Self {
        Self { z, ..self }
    }

    /// The columns plus the rows between it and another cell. See also [`Level::distance`](crate::Level::distance).
    pub fn manhattan(self, other: Cell) -> u64 {
        u64::from(self.x.abs_diff(other.x)) + u64::from(self.y.abs_diff(other.y))
    }
}

impl From<(u32, u32)> for Cell {
    fn from((x, y): (u32, u32)) -> Self {
        Self::new(x, y)
    }
}

impl From<[u32; 2]> for Cell {
    fn from([x, y]: [u32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<(u32, u32, u32)> for Cell {
    fn from((x, y, z): (u32, u32, u32)) -> Self {
        Self { x, y, z }
    }
}

impl From<[u32; 3]> for Cell {
    fn from([x, y, z]: [u32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Cell> for (u32, u32, u32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y, cell.z)
    }
}

impl From<Cell> for [u32; 3] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y, cell.z]
    }
}

/// `[x, y]`, or `[x, y, z]` above the lowest floor. The alternate form, `{:#}`, always has `z`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { x, y, z } = self;
        if *z > 0 || f.alternate() { write!(f, "[{x}, {y}, {z}]") } else { write!(f, "[{x}, {y}]") }
    }
}

/// What the walker chooses to do: move by `dx` and `dy`, [wait](Self::WAIT), or take a [link](Self::link).
///
/// On hexes a step names a direction: northeast is `[1, -1]` whichever cell it leads to. A step may also say
/// [how far](Self::with_length) it goes that way, and [which walker](Self::by) takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// Cells east.
    pub dx: i32,
    /// Cells south.
    pub dy: i32,
    /// For a link, four times its `dz`, plus 1 if it is relative and 2 if it names its far end. For any other step, four
    /// times the cells that it goes beyond the first.
    link: i32,
    /// 0, or the walker's number plus one.
    #[cfg_attr(feature = "serde", serde(default))]
    walker: u32,
}

impl Step {
    /// Staying put for a tick.
    pub const WAIT: Step = Step::new(0, 0);

    /// A step of `dx` cells east and `dy` cells south.
    pub const fn new(dx: i32, dy: i32) -> Self {
        Self { dx, dy, link: 0, walker: 0 }
    }

    /// Taking the link or stairs between two cells. It equals no other kind of step, and is no wait.
    pub const fn link(from: Cell, to: Cell) -> Self {
        let (dx, dy) = (to.x.wrapping_sub(from.x) as i32, to.y.wrapping_sub(from.y) as i32);
        Self { dx, dy, link: (to.z.wrapping_sub(from.z) as i32) << 2 | 1, walker: 0 }
    }

    /// Taking the link or stairs to a cell from wherever the walker stands, for a route to be replayed.
    /// Its `dx`, `dy` and `dz` are counted from cell `[0, 0, 0]`.
    pub const fn link_to(to: Cell) -> Self {
        Self { dx: to.x as i32, dy: to.y as i32, link: (to.z as i32) << 2 | 2, walker: 0 }
    }

    /// The same step, with a link counted from the cell at which it is taken.
    pub(crate) fn taken_at(self, from: Cell) -> Self {
        self.link_end(from).map_or(self, |to| Self { walker: self.walker, ..Self::link(from, to) })
    }

    /// The same step or link, taken by the walker with this number in a [`Team`](crate::Team) that moves in turn. A wait
    /// is made by all, and stays as it is.
    #[must_use]
    pub fn by(self, walker: usize) -> Self {
        let walker = u32::try_from(walker).unwrap_or(u32::MAX).saturating_add(1);
        if self == Self::WAIT { self } else { Self { walker, ..self } }
    }

    /// The same step or link, naming no walker.
    pub(crate) const fn unnamed(self) -> Self {
        Self { walker: 0, ..self }
    }

    /// The walker that takes it, if it [names one](Self::by).
    pub fn walker(self) -> Option<usize> {
        (self.walker as usize).checked_sub(1)
    }

    /// The same direction for this many cells, as one step: see [`Moves::reach`](crate::Moves::reach). The length is kept
    /// between 1 and 2^29. A wait or a link stays as it is.
    #[must_use]
    pub fn with_length(self, length: u32) -> Self {
        let link = (length.clamp(1, 1 << 29) as i32 - 1) << 2;
        if self == Self::WAIT || self.is_link() { self } else { Self { link, ..self } }
    }

    /// How many cells it goes in its direction: 1 unless it is a [long step](Self::with_length).
    pub const fn length(self) -> u32 {
        if self.is_link() { 1 } else { (self.link as u32 >> 2) + 1 }
    }

    /// The same direction or link, with no [walker](Self::walker) and a [length](Self::length) of 1.
    #[must_use]
    pub const fn bare(self) -> Self {
        Self { link: if self.is_link() { self.link } else { 0 }, walker: 0, ..self }
    }

    /// Whether it takes a link or stairs.
    pub const fn is_link(self) -> bool {
        self.link & 3 != 0
    }

    /// The floors that it rises, which only a link does.
    pub const fn dz(self) -> i32 {
        if self.is_link() { self.link >> 2 } else { 0 }
    }

    /// The far end of this link from a cell; `None` if it is no link, or ends west, north or below every map.
    pub fn link_end(self, from: Cell) -> Option<Cell> {
        let from = if self.link & 2 == 0 { from } else { Cell::default() };
        let (x, y) = (from.x.checked_add_signed(self.dx)?, from.y.checked_add_signed(self.dy)?);
        self.is_link().then_some(Cell { x, y, z: from.z.checked_add_signed(self.dz())? })
    }

    /// The compass direction of a step to a neighbouring cell, or of a long step.
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.iter().copied().find(|direction| direction.step() == self.bare())
    }
}

impl From<(i32, i32)> for Step {
    fn from((dx, dy): (i32, i32)) -> Self {
        Self::new(dx, dy)
    }
}

impl From<[i32; 2]> for Step {
    fn from([dx, dy]: [i32; 2]) -> Self {
        Self::new(dx, dy)
    }
}

impl From<Direction> for Step {
    fn from(direction: Direction) -> Self {
        direction.step()
    }
}

/// `east`, `wait`, `[2, -1]` for a leap, `upstairs`, `downstairs`, `link by [2, -1, 0]` or `link [4, 4, 1]`. A long step is
/// `east by 3`, and the step of a team's walker begins with its number, as in `2: east`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(walker) = self.walker() {
            write!(f, "{walker}: ")?;
        }
        match self.direction() {
            Some(direction) if self.length() > 1 => write!(f, "{direction} by {}", self.length()),
            Some(direction) => direction.fmt(f),
            None if *self == Self::WAIT => f.write_str("wait"),
            None if self.is_link() => match (self.dx, self.dy, self.dz()) {
                (x, y, z) if self.link & 2 != 0 => write!(f, "link [{x}, {y}, {z}]"),
                (0, 0, 1) => f.write_str("upstairs"),
                (0, 0, -1) => f.write_str("downstairs"),
                (dx, dy, dz) => write!(f, "link by [{dx}, {dy}, {dz}]"),
            },
            None => write!(f, "[{}, {}]", self.dx, self.dy),
        }
    }
}

/// A compass direction. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    North,
    Northeast,
    East,
    Southeast,
    South,
    Southwest,
    West,
    Northwest,
}

impl Direction {
    /// Every direction, clockwise from north.
    pub const ALL: &'static [Direction] = {
        use Direction::*;
        &[North, Northeast, East, Southeast, South, Southwest, West, Northwest]
    };

    /// The step to the neighbouring cell that way.
    pub const fn step(self) -> Step {
        let (dx, dy) = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize];
        Step::new(dx, dy)
    }

    /// The name that level files use.
    pub const fn name(self) -> &'static str {
        ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"][self as usize]
    }

    /// The direction with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|direction| direction.name() == name)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of directions, made from an array or by collecting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Directions(pub(crate) u8);

impl Directions {
    /// Every direction.
    pub const ALL: Directions = Directions(u8::MAX);
    /// No direction.
    pub const NONE: Directions = Directions(0);

    /// Whether the set has this direction.
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// The members, clockwise from north.
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.iter().copied().filter(move |&direction| self.contains(direction))
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}

impl<const N: usize> From<[Direction; N]> for Directions {
    fn from(directions: [Direction; N]) -> Self {
        directions.into_iter().collect()
    }
}
