//! Python's overlays. A solver keeps the last one, and reads again only what differs from it.

use std::sync::Mutex;

use numpy::PyUntypedArray;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyList, PyMapping, PySet, PyTuple};
use waygrid::{Overlay, Unit};

use crate::cells::Axes;
use crate::keywords::count;
use crate::layer::read_layer;
use crate::route::Route;

#[derive(Default)]
pub struct Parts<'py> {
    pub avoid: Option<Bound<'py, PyAny>>,
    pub extra: Option<Bound<'py, PyAny>>,
    pub units: Option<Bound<'py, PyAny>>,
}

impl<'py> Parts<'py> {
    /// Takes the parts that are missing from the package's `Overlay`.
    pub fn fill_from(&mut self, overlay: &Bound<'py, PyAny>) -> PyResult<()> {
        let py = overlay.py();
        let names = [intern!(py, "avoid"), intern!(py, "extra"), intern!(py, "units")];
        for (part, name) in [&mut self.avoid, &mut self.extra, &mut self.units].into_iter().zip(names) {
            if part.is_none() {
                *part = Some(overlay.getattr(name)?);
            }
        }
        Ok(())
    }
}

/// What one part of the kept overlay was read from.
#[derive(Default)]
enum Source {
    #[default]
    Nothing,
    /// A copy of a collection whose items cannot change.
    Copy(Py<PyAny>),
    /// An array that is read in place.
    Same(Py<PyAny>),
    Unknown,
}

impl Source {
    fn of(given: &Bound<'_, PyAny>, is_fixed: impl Fn(&Bound<'_, PyAny>) -> bool) -> PyResult<Self> {
        let is_frozen = given.is_exact_instance_of::<PyTuple>() || given.is_exact_instance_of::<PyFrozenSet>();
        let is_plain = given.is_exact_instance_of::<PyList>() || given.is_exact_instance_of::<PySet>();
        if !(is_frozen || is_plain || given.is_exact_instance_of::<PyDict>())
            || !given.try_iter()?.all(|item| item.is_ok_and(|item| is_fixed(&item)))
        {
            return Ok(Self::Unknown);
        }
        Ok(Self::Copy(
            if is_frozen { given.clone() } else { given.call_method0(intern!(given.py(), "copy"))? }.unbind(),
        ))
    }

    /// Python compares the items by identity first, at about a nanosecond each.
    fn matches(&self, given: Option<&Bound<'_, PyAny>>) -> bool {
        match (self, given) {
            (Self::Nothing, None) => true,
            (Self::Same(array), Some(given)) => given.is(array),
            (Self::Copy(copy), Some(given)) => {
                let copy = copy.bind(given.py());
                given.is(copy) || given.get_type_ptr() == copy.get_type_ptr() && copy.eq(given).unwrap_or(false)
            }
            _ => false,
        }
    }
}

#[derive(Default)]
struct Kept {
    overlay: Overlay,
    avoid: Source,
    extra: Source,
    units: Source,
    /// For each of the overlay's units, the object that it came from, unless that could change.
    held: Vec<Option<Py<PyAny>>>,
}

#[derive(Default)]
pub struct Overlays(Mutex<Kept>);

impl Overlays {
    /// A list of cells is a unit that sets out at `tick`.
    pub fn read(&self, parts: Parts<'_>, axes: Axes, tick: u64) -> PyResult<Overlay> {
        if parts.avoid.is_none() && parts.extra.is_none() && parts.units.is_none() {
            return Ok(Overlay::default());
        }
        // Reading can run Python code, and so let in another thread.
        let Ok(mut kept) = self.0.try_lock() else { return Kept::default().update(parts, axes, tick) };
        kept.update(parts, axes, tick).inspect_err(|_| *kept = Kept::default())
    }
}

fn is_tuple(item: &Bound<'_, PyAny>) -> bool {
    item.is_exact_instance_of::<PyTuple>()
}

/// A route, or the package's `Unit`, which is frozen.
fn is_fixed_unit(item: &Bound<'_, PyAny>) -> bool {
    item.is_exact_instance_of::<Route>() || item.hasattr(intern!(item.py(), "leaves")).unwrap_or(false)
}

impl Kept {
    fn update(&mut self, Parts { avoid, extra, units }: Parts<'_>, axes: Axes, tick: u64) -> PyResult<Overlay> {
        if !self.avoid.matches(avoid.as_ref()) {
            self.overlay.clear_avoided();
            self.avoid = avoid.map_or(Ok(Source::Nothing), |avoid| {
                self.overlay.avoid(axes.region(&avoid, "the avoided cell")?);
                Source::of(&avoid, is_tuple)
            })?;
        }
        if !self.extra.matches(extra.as_ref()) {
            self.overlay.clear_extra_costs();
            self.extra = extra.map_or(Ok(Source::Nothing), |extra| self.read_extra(extra, axes))?;
        }
        if !self.units.matches(units.as_ref()) {
            let listed = units.as_ref().map_or(Ok(Vec::new()), |units| units.try_iter()?.collect())?;
            let are_fixed = self.exchange_units(listed, axes, tick)?;
            self.units = match units {
                Some(units) => Source::of(&units, |_| are_fixed)?,
                None => Source::Nothing,
            };
        }
        Ok(self.overlay.clone())
    }

    fn read_extra(&mut self, extra: Bound<'_, PyAny>, axes: Axes) -> PyResult<Source> {
        if let Some(mapping) =
            (!extra.is_instance_of::<PyUntypedArray>()).then(|| extra.cast::<PyMapping>().ok()).flatten()
        {
            for item in mapping.items()? {
                let (cell, cost): (Bound<'_, PyAny>, f64) = item.extract()?;
                self.overlay.add_cost(axes.cell(&cell, "the cell with an extra cost")?, cost);
            }
            return Source::of(&extra, is_tuple);
        }
        let (layer, is_in_place) = read_layer(&extra, axes)?;
        self.overlay.set_cost_layer(layer);
        Ok(if is_in_place { Source::Same(extra.unbind()) } else { Source::Unknown })
    }

    /// Removes the units that are gone and adds the new ones. Says whether none of them can change.
    fn exchange_units(&mut self, mut listed: Vec<Bound<'_, PyAny>>, axes: Axes, tick: u64) -> PyResult<bool> {
        listed.sort_unstable_by_key(Bound::as_ptr);
        listed.dedup_by_key(|unit| unit.as_ptr());
        let mut is_held = vec![false; listed.len()];
        for index in (0..self.held.len()).rev() {
            let place =
                self.held[index].as_ref().map(|held| listed.binary_search_by_key(&held.as_ptr(), Bound::as_ptr));
            if let Some(Ok(place)) = place {
                is_held[place] = true;
            } else {
                self.held.remove(index);
                self.overlay.remove_unit(index);
            }
        }
        for (unit, _) in listed.into_iter().zip(is_held).filter(|(_, is_held)| !is_held) {
            let is_fixed = is_fixed_unit(&unit);
            self.overlay.add_unit(if is_fixed { read_unit(&unit, axes) } else { read_way(&unit, axes, tick) }?);
            self.held.push(is_fixed.then(|| unit.unbind()));
        }
        Ok(self.held.iter().all(Option::is_some))
    }
}

fn read_unit(unit: &Bound<'_, PyAny>, axes: Axes) -> PyResult<Unit> {
    if unit.is_exact_instance_of::<Route>() {
        return read_way(unit, axes, 0);
    }
    let way = read_way(&unit.getattr("route")?, axes, count(&unit.getattr("tick")?, "tick")?)?;
    Ok(way.with_size(unit.getattr("size")?.extract()?).with_leaving(unit.getattr("leaves")?.extract()?))
}

fn read_way(way: &Bound<'_, PyAny>, axes: Axes, tick: u64) -> PyResult<Unit> {
    match way.cast::<Route>() {
        Ok(route) => Ok(Unit::from(&route.get().route)),
        Err(_) => Ok(Unit::from_cells(axes.listed(way, "another unit's cell")?, tick)),
    }
}
