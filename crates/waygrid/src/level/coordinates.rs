//! Arithmetic on cells, and the coordinate types of game engines.

use std::ops::{Add, Sub};

use super::geometry::{Cell, Direction, Step};
use crate::error::{Error, Result};

/// The cell a step away on a map of squares. West or north of the first cell, the result is off every map.
/// [`Level::neighbour`](crate::Level::neighbour) also knows hexes, wrapping and the other edges.
///
/// ```
/// use waygrid::{Cell, Direction, Step};
///
/// assert_eq!(Cell::new(4, 4) + Direction::North + Step::new(2, 0), Cell::new(6, 3));
/// assert_eq!(Cell::new(6, 3) - Cell::new(4, 4), Step::new(2, -1));
/// assert_eq!((Cell::new(0, 0) + Direction::West).signed(), [-1, 0]);
/// ```
impl Add<Step> for Cell {
    type Output = Cell;

    fn add(self, step: Step) -> Cell {
        let (x, y) = (self.x.wrapping_add_signed(step.dx), self.y.wrapping_add_signed(step.dy));
        step.link_end(self).unwrap_or(Cell { x, y, ..self })
    }
}

impl Add<Direction> for Cell {
    type Output = Cell;

    fn add(self, direction: Direction) -> Cell {
        self + direction.step()
    }
}

/// The columns and rows from one cell to another, whatever their floors.
impl Sub for Cell {
    type Output = Step;

    fn sub(self, from: Cell) -> Step {
        Step::new(self.x.wrapping_sub(from.x) as i32, self.y.wrapping_sub(from.y) as i32)
    }
}

impl Cell {
    /// The column and the row alone, whatever the floor, as signed numbers. Every cell of a map fits them.
    pub const fn signed(self) -> [i32; 2] {
        [self.x as i32, self.y as i32]
    }
}

/// A negative coordinate is an error.
///
/// ```
/// use waygrid::Cell;
///
/// assert_eq!(Cell::try_from([3i32, 1]), Ok(Cell::new(3, 1)));
/// assert!(Cell::try_from((-1, 1)).is_err());
/// ```
impl TryFrom<[i32; 2]> for Cell {
    type Error = Error;

    fn try_from([x, y]: [i32; 2]) -> Result<Self> {
        let cell = u32::try_from(x).ok().zip(u32::try_from(y).ok());
        cell.map(Self::from).ok_or_else(|| Error::invalid(format!("the cell [{x}, {y}] is off the map")))
    }
}

impl TryFrom<(i32, i32)> for Cell {
    type Error = Error;

    fn try_from((x, y): (i32, i32)) -> Result<Self> {
        Self::try_from([x, y])
    }
}

/// A cell above the lowest floor is an error, as a pair would lose its floor.
///
/// ```
/// use waygrid::Cell;
///
/// assert_eq!(Cell::new(3, 1).try_into(), Ok([3, 1]));
/// assert!(<(u32, u32)>::try_from(Cell::new(3, 1).on_floor(1)).is_err());
/// ```
impl TryFrom<Cell> for [u32; 2] {
    type Error = Error;

    fn try_from(cell: Cell) -> Result<Self> {
        let error = || Error::invalid(format!("the cell {cell} is above the lowest floor, so a pair cannot hold it"));
        (cell.z == 0).then_some([cell.x, cell.y]).ok_or_else(error)
    }
}

impl TryFrom<Cell> for (u32, u32) {
    type Error = Error;

    fn try_from(cell: Cell) -> Result<Self> {
        <[u32; 2]>::try_from(cell).map(Self::from)
    }
}

#[cfg(feature = "mint")]
mod with_mint {
    use mint::{Point2, Point3, Vector2, Vector3};

    use super::{Cell, Error, Result, Step};

    macro_rules! conversions {
        ($($from:ty => $to:ty: $convert:expr;)*) => {$(
            impl From<$from> for $to {
                fn from(value: $from) -> Self {
                    let convert: fn($from) -> Self = $convert;
                    convert(value)
                }
            }
        )*};
    }

    conversions! {
        Point2<u32> => Cell: |it| Cell::new(it.x, it.y);
        Point3<u32> => Cell: |it| Cell::new(it.x, it.y).on_floor(it.z);
        Vector2<u32> => Cell: |it| Cell::new(it.x, it.y);
        Vector3<u32> => Cell: |it| Cell::new(it.x, it.y).on_floor(it.z);
        Vector2<i32> => Step: |it| Step::new(it.x, it.y);
        Cell => Point3<u32>: |it| [it.x, it.y, it.z].into();
        Cell => Vector3<u32>: |it| [it.x, it.y, it.z].into();
        Step => Vector2<i32>: |it| [it.dx, it.dy].into();
    }

    macro_rules! pairs {
        ($($pair:ty),*) => {$(
            /// A cell above the lowest floor is an error.
            impl TryFrom<Cell> for $pair {
                type Error = Error;

                fn try_from(cell: Cell) -> Result<Self> {
                    <[u32; 2]>::try_from(cell).map(|pair| pair.map(|axis| axis as _).into())
                }
            }
        )*};
    }

    pairs!(Point2<u32>, Point2<i32>, Vector2<u32>, Vector2<i32>);

    impl TryFrom<Point2<i32>> for Cell {
        type Error = Error;

        fn try_from(point: Point2<i32>) -> Result<Self> {
            Self::try_from([point.x, point.y])
        }
    }

    impl TryFrom<Vector2<i32>> for Cell {
        type Error = Error;

        fn try_from(vector: Vector2<i32>) -> Result<Self> {
            Self::try_from([vector.x, vector.y])
        }
    }

    #[test]
    fn cells_and_steps_convert_both_ways() {
        assert_eq!(Point3::from(Cell::from(Point3::from([1, 2, 3]))), Point3::from([1, 2, 3]));
        assert_eq!(Point2::<i32>::try_from(Cell::new(4, 5)).and_then(Cell::try_from), Ok(Cell::new(4, 5)));
        assert!(Vector2::<u32>::try_from(Cell::new(4, 5).on_floor(1)).is_err());
        assert!(Cell::try_from(Vector2::<i32>::from(Step::new(-1, 0))).is_err());
    }
}
