//! Cells to and from Python: (x, y), or (x, y, z) on a level with floors; or on request the other way round.

use numpy::{PyArray1, PyArray2, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use waygrid::{Cell, Level, Step};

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

/// A pair or the package's `Link`, in a `Move` if the step has a walker or a length.
pub struct StepValue {
    step: Step,
    pair: (i32, i32),
    link: Option<CellTuple>,
}

impl<'py> IntoPyObject<'py> for StepValue {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let records = || py.import("waygrid._records");
        let bare = match self.link {
            Some(end) => records()?.call_method1("Link", (end,))?,
            None => self.pair.into_pyobject(py)?.into_any(),
        };
        if self.step == self.step.bare() {
            return Ok(bare);
        }
        records()?.call_method1("Move", (bare, self.step.walker(), self.step.length()))
    }
}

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

    pub fn step_value(self, step: Step, from: Cell) -> StepValue {
        StepValue { step, pair: self.pair(step), link: step.link_end(from).map(|end| self.tuple(end)) }
    }

    pub fn array(self, py: Python<'_>, cells: impl Iterator<Item = Cell>) -> CellArray<'_> {
        let mut numbers = Vec::with_capacity(cells.size_hint().0 * self.count);
        cells.for_each(|cell| {
            numbers.extend(self.ordered(cell.into())[..self.count].iter().map(|&it: &u32| it as isize))
        });
        let rows = numbers.len() / self.count;
        PyArray1::from_vec(py, numbers).reshape([rows, self.count])
    }

    /// The shape of an array with a value for each cell.
    pub fn own_shape(&self) -> &[usize] {
        &self.shape[3 - self.count..]
    }

    pub fn cost_array(self, py: Python<'_>, costs: Vec<f64>) -> CostArray<'_> {
        PyArray1::from_vec(py, costs).reshape(self.own_shape())
    }

    pub fn require_shape(self, shape: &[usize], name: &str) -> PyResult<()> {
        match self.own_shape() {
            own if own == shape => Ok(()),
            own => Err(InputError::new_err(format!("{name} has the shape {shape:?}, but the map has {own:?}"))),
        }
    }

    /// The cell at an index into a flattened array of the map's shape.
    pub fn cell_at(self, index: usize) -> Cell {
        let ([_, rows, columns], index) = (self.shape.map(|side| side as u32), index as u32);
        Cell::from([index % columns, index / columns % rows, index / columns / rows])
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

    /// One cell, any number of them, or a boolean array that is true on them.
    pub fn region(self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
        let mask = (!value.is_exact_instance_of::<PyTuple>()).then(|| value.cast::<PyArrayDyn<bool>>().ok());
        let Some(mask) = mask.flatten() else { return self.listed(value, name) };
        self.require_shape(mask.shape(), "the mask")?;
        let indices = mask.call_method0("ravel")?.call_method0("nonzero")?.get_item(0)?;
        let indices = indices.cast::<PyArray1<isize>>()?.readonly();
        Ok(indices.as_array().iter().map(|&index| self.cell_at(index as usize)).collect())
    }

    /// One cell or any number of them.
    pub fn listed(self, value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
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
        if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            let number =
                |axis| if axis < self.count { tuple.get_borrowed_item(axis).ok()?.extract().ok() } else { Some(0) };
            return (tuple.len() == self.count).then(|| Some([number(0)?, number(1)?, number(2)?])).flatten();
        }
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
