//! Cells to and from Python: (x, y), or (x, y, z) on a level with floors.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use waygrid::{Cell, Level};

use crate::errors::InputError;

/// How many numbers name a cell of one level.
#[derive(Clone, Copy, PartialEq)]
pub enum Axes {
    Two = 2,
    Three = 3,
}

#[derive(Clone, Copy, IntoPyObject)]
pub enum CellTuple {
    Flat(u32, u32),
    OnFloor(u32, u32, u32),
}

impl Axes {
    pub fn of(level: &Level) -> Self {
        if level.has_floors() { Self::Three } else { Self::Two }
    }

    pub fn tuple(self, Cell { x, y, z, .. }: Cell) -> CellTuple {
        if self == Self::Two { CellTuple::Flat(x, y) } else { CellTuple::OnFloor(x, y, z) }
    }

    pub fn cell(self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Cell> {
        let form = if self == Self::Two { "two whole numbers (x, y)" } else { "three whole numbers (x, y, z)" };
        let not_a_cell = || PyTypeError::new_err(format!("{name} must be {form}, not {value:?}"));
        self.on_some_map(self.numbers(value).ok_or_else(not_a_cell)?, name)
    }

    /// One cell or several.
    pub fn cells(self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
        if let Some(numbers) = self.numbers(value) {
            return Ok(vec![self.on_some_map(numbers, name)?]);
        }
        let items: Vec<_> = value.try_iter().map_or(Ok(vec![value.clone()]), Iterator::collect)?;
        match items.first() {
            None => Err(InputError::new_err(format!("{name} is an empty list"))),
            Some(first) if first.len().is_err() || first.is_instance_of::<PyString>() => {
                Ok(vec![self.cell(value, name)?])
            }
            Some(_) => items.iter().map(|item| self.cell(item, name)).collect(),
        }
    }

    fn numbers(self, value: &Bound<'_, PyAny>) -> Option<[i64; 3]> {
        if self == Self::Two { value.extract().ok().map(|[x, y]: [i64; 2]| [x, y, 0]) } else { value.extract().ok() }
    }

    /// A negative number never counts from the far edge, as it would in NumPy.
    fn on_some_map(self, numbers: [i64; 3], name: &str) -> PyResult<Cell> {
        match numbers.map(u32::try_from) {
            [Ok(x), Ok(y), Ok(z)] => Ok(Cell::from([x, y, z])),
            _ => Err(InputError::new_err(format!("{name} {:?} is off the map", &numbers[..self as usize]))),
        }
    }
}
