//! Cells to and from Python: (x, y), or (x, y, z) on a level with floors; or on request the other way round.

use numpy::{PyArray1, PyArray2, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use waygrid::{Cell, Cost, Level, Step};

use crate::errors::InputError;

pub type CellArray<'py> = PyResult<Bound<'py, PyArray2<isize>>>;
pub type CostArray<'py> = PyResult<Bound<'py, PyArrayDyn<f64>>>;

/// How the cells of one level are named.
#[derive(Clone, Copy)]
pub struct Axes {
    /// The floors, rows and columns.
    pub shape: [usize; 3],
    /// How many numbers name a cell.
    pub count: usize,
    /// Whether they are in the order in which they index an array.
    pub row_first: bool,
}

#[derive(Clone, Copy, IntoPyObject)]
pub enum CellTuple {
    Flat(u32, u32),
    OnFloor(u32, u32, u32),
}

/// A step, or the far end of a link.
#[derive(Clone, Copy, IntoPyObject)]
pub struct StepParts((i32, i32), Option<CellTuple>);

impl Axes {
    pub fn of(level: &Level, row_first: bool) -> Self {
        let shape = [level.floors(), level.height(), level.width()].map(|side| side as usize);
        Self { shape, count: 2 + usize::from(level.has_floors()), row_first }
    }

    /// From x, y and z to the user's order, or back.
    fn ordered<T>(self, mut numbers: [T; 3]) -> [T; 3] {
        if self.row_first {
            numbers[..self.count].reverse();
        }
        numbers
    }

    pub fn tuple(self, cell: Cell) -> CellTuple {
        let [one, two, three] = self.ordered(cell.into());
        if self.count == 2 { CellTuple::Flat(one, two) } else { CellTuple::OnFloor(one, two, three) }
    }

    pub fn pair(self, step: Step) -> (i32, i32) {
        if self.row_first { (step.dy, step.dx) } else { (step.dx, step.dy) }
    }

    pub fn step(self, [one, two]: [i32; 2]) -> Step {
        if self.row_first { Step::new(two, one) } else { Step::new(one, two) }
    }

    pub fn parts(self, step: Step, from: Cell) -> StepParts {
        StepParts(self.pair(step), step.link_end(from).map(|end| self.tuple(end)))
    }

    pub fn array(self, py: Python<'_>, cells: impl Iterator<Item = Cell>) -> CellArray<'_> {
        let mut numbers = Vec::new();
        cells.for_each(|cell| {
            numbers.extend(self.ordered(cell.into())[..self.count].iter().map(|&it: &u32| it as isize))
        });
        let rows = numbers.len() / self.count;
        PyArray1::from_vec(py, numbers).reshape([rows, self.count])
    }

    /// A cost for every cell, which is infinite for those not listed.
    pub fn spread(self, listed: impl Iterator<Item = (Cell, Cost)>) -> Vec<f64> {
        let [floors, rows, columns] = self.shape;
        let mut costs = vec![f64::INFINITY; floors * rows * columns];
        let index = |cell: Cell| (cell.z as usize * rows + cell.y as usize) * columns + cell.x as usize;
        listed.for_each(|(cell, cost)| costs[index(cell)] = cost.into());
        costs
    }

    pub fn cost_array(self, py: Python<'_>, costs: Vec<f64>) -> CostArray<'_> {
        PyArray1::from_vec(py, costs).reshape(&self.shape[3 - self.count..])
    }

    /// The cells of an array that has the map's shape, in its order.
    pub fn cells_of(self, shape: &[usize], name: &str) -> PyResult<impl Iterator<Item = Cell> + use<>> {
        let (own, [floors, rows, columns]) = (&self.shape[3 - self.count..], self.shape.map(|side| side as u32));
        if shape != own {
            return Err(InputError::new_err(format!("{name} has the shape {shape:?}, but the map has {own:?}")));
        }
        Ok((0..floors * rows * columns)
            .map(move |nth| Cell::from([nth % columns, nth / columns % rows, nth / columns / rows])))
    }

    pub fn cell(self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Cell> {
        let form = match (self.count, self.row_first) {
            (2, false) => "two whole numbers (x, y)",
            (2, true) => "two whole numbers (row, column)",
            (_, false) => "three whole numbers (x, y, z)",
            (_, true) => "three whole numbers (floor, row, column)",
        };
        let not_a_cell = || PyTypeError::new_err(format!("{name} must be {form}, not {value:?}"));
        self.on_some_map(self.numbers(value).ok_or_else(not_a_cell)?, name)
    }

    /// One cell or several.
    pub fn cells(self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
        let cells = self.listed(value, name)?;
        if cells.is_empty() { Err(InputError::new_err(format!("{name} is an empty list"))) } else { Ok(cells) }
    }

    /// One cell, any number of them, or a boolean array that is true on them.
    pub fn region(self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
        let Ok(mask) = value.cast::<PyArrayDyn<bool>>() else { return self.listed(value, name) };
        let mask = mask.readonly();
        let cells = self.cells_of(mask.as_array().shape(), "the mask")?;
        Ok(cells.zip(mask.as_array()).filter(|&(_, &is_set)| is_set).map(|(cell, _)| cell).collect())
    }

    fn listed(self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
        if let Some(numbers) = self.numbers(value) {
            return Ok(vec![self.on_some_map(numbers, name)?]);
        }
        let items: Vec<_> = value.try_iter().map_or(Ok(vec![value.clone()]), Iterator::collect)?;
        match items.first() {
            Some(first) if first.len().is_err() || first.is_instance_of::<PyString>() => {
                Ok(vec![self.cell(value, name)?])
            }
            _ => items.iter().map(|item| self.cell(item, name)).collect(),
        }
    }

    fn numbers(self, value: &Bound<'_, PyAny>) -> Option<[i64; 3]> {
        if self.count == 2 { value.extract().ok().map(|[x, y]: [i64; 2]| [x, y, 0]) } else { value.extract().ok() }
    }

    /// A negative number never counts from the far edge, as it would in NumPy.
    fn on_some_map(self, numbers: [i64; 3], name: &str) -> PyResult<Cell> {
        match self.ordered(numbers).map(u32::try_from) {
            [Ok(x), Ok(y), Ok(z)] => Ok(Cell::from([x, y, z])),
            _ => Err(InputError::new_err(format!("{name} {:?} is off the map", &numbers[..self.count]))),
        }
    }
}
