//! A NumPy array of extra costs, which searches read in place.

use std::sync::Arc;

use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use waygrid::CostLayer;

use crate::cells::Axes;

struct Layer<T, F> {
    /// Keeps the numbers alive.
    _array: Py<PyArrayDyn<T>>,
    numbers: *const T,
    cells: usize,
    to_cost: F,
}

// SAFETY: the pointer is only read from, and is good for as long as the array is held.
unsafe impl<T, F: Send> Send for Layer<T, F> {}
// SAFETY: as for `Send`.
unsafe impl<T, F: Sync> Sync for Layer<T, F> {}

impl<T, F: Fn(T) -> f64 + Send + Sync> CostLayer for Layer<T, F> {
    fn cells(&self) -> usize {
        self.cells
    }

    #[inline]
    fn at(&self, index: usize) -> f64 {
        // SAFETY: the array is contiguous and aligned, and has `cells` numbers, at least one. No reference to them is
        // made, as Python may write to them.
        (self.to_cost)(unsafe { self.numbers.add(index.min(self.cells - 1)).read_volatile() })
    }
}

fn of_type<T: Element + Copy + 'static>(
    array: &Bound<'_, PyAny>,
    to_cost: impl Fn(T) -> f64 + Send + Sync + 'static,
) -> Option<Arc<dyn CostLayer>> {
    let array = array.cast::<PyArrayDyn<T>>().ok().filter(|it| it.is_c_contiguous() && it.data().is_aligned())?;
    Some(Arc::new(Layer { numbers: array.data(), cells: array.len(), to_cost, _array: array.clone().unbind() }))
}

/// The layer, and whether it is the given array itself.
pub fn read_layer(given: &Bound<'_, PyAny>, axes: Axes) -> PyResult<(Arc<dyn CostLayer>, bool)> {
    let arrays = given.py().import("waygrid._arrays")?;
    let array = arrays.call_method1("checked_extra", (given,))?;
    axes.require_shape(array.cast::<PyUntypedArray>()?.shape(), "`extra`")?;
    let layer = (of_type(&array, |it: f64| it))
        .or_else(|| of_type(&array, |it: f32| f64::from(it)))
        .or_else(|| of_type(&array, |it: i64| it as f64))
        .or_else(|| of_type(&array, |it: i32| f64::from(it)))
        .or_else(|| of_type(&array, |it: i16| f64::from(it)))
        .or_else(|| of_type(&array, |it: i8| f64::from(it)))
        .or_else(|| of_type(&array, |it: u8| f64::from(it)));
    match layer {
        Some(layer) => Ok((layer, array.is(given))),
        None => Ok((read_layer(&arrays.call_method1("from_costs", (array,))?, axes)?.0, false)),
    }
}
