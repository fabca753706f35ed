//! Levels, from files, text and arrays.

use std::collections::BTreeMap;
use std::path::PathBuf;

use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use waygrid::{LevelBuilder, Limits, Loaded, Source};

use crate::errors::{InputError, describe, exception};
use crate::interrupt::detached;
use crate::keywords::table;

#[pyclass(frozen, module = "waygrid._native")]
pub struct Level {
    pub level: waygrid::Level,
    #[pyo3(get)]
    warnings: Vec<String>,
    #[pyo3(get)]
    notes: Vec<String>,
}

impl From<waygrid::Level> for Level {
    fn from(level: waygrid::Level) -> Self {
        Self { level, warnings: Vec::new(), notes: Vec::new() }
    }
}

impl From<Loaded> for Level {
    fn from(loaded: Loaded) -> Self {
        Self { level: loaded.level, warnings: loaded.warnings.iter().map(describe).collect(), notes: loaded.notes }
    }
}

#[pymethods]
impl Level {
    #[getter]
    fn size(&self) -> (u32, u32) {
        (self.level.width(), self.level.height())
    }

    #[getter]
    fn floors(&self) -> u32 {
        self.level.floors()
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.level.title()
    }

    #[getter]
    fn vars(&self) -> BTreeMap<&str, i64> {
        self.level.variables().map(|(name, variable)| (name, variable.start)).collect()
    }

    fn to_toml(&self) -> String {
        self.level.to_toml()
    }
}

#[pyclass(frozen, module = "waygrid._native")]
pub struct Reader {
    reader: waygrid::Reader,
    limits: Limits,
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (limits, *, format = None, level = None, rules_file = None, keywords = None, marks = Default::default(), pushes = false))]
    fn new(
        limits: BTreeMap<String, u64>,
        format: Option<&str>,
        level: Option<&str>,
        rules_file: Option<PathBuf>,
        keywords: Option<Bound<'_, PyMapping>>,
        marks: [Vec<String>; 3],
        pushes: bool,
    ) -> PyResult<Self> {
        let limits =
            limits.iter().try_fold(Limits::default(), |limits, (name, &most)| with_limit(limits, name, most))?;
        let mut reader = waygrid::Reader::new().with_limits(limits.clone()).with_fewest_pushes(pushes);
        if let Some(format) = format {
            reader = reader.with_format(format.parse().map_err(exception)?);
        }
        if let Some(name) = level {
            reader = reader.with_level(name);
        }
        let [walls, starts, goals] = marks;
        reader = walls.iter().fold(reader, waygrid::Reader::with_wall);
        reader = starts.iter().fold(reader, waygrid::Reader::with_start);
        reader = goals.iter().fold(reader, waygrid::Reader::with_goal);
        if let Some(path) = rules_file {
            reader = reader.with_rules(Source::path(path)).map_err(exception)?;
        }
        if let Some(keywords) = keywords {
            reader = reader.with_keywords(table(&keywords)?).map_err(exception)?;
        }
        Ok(Self { reader, limits })
    }

    fn file(&self, py: Python<'_>, path: PathBuf) -> PyResult<Level> {
        detached(py, || self.reader.read(Source::path(path))).map(Level::from)
    }

    fn text(&self, py: Python<'_>, text: &[u8]) -> PyResult<Level> {
        detached(py, || self.reader.read(Source::bytes(text))).map(Level::from)
    }

    fn keywords(&self, py: Python<'_>, keywords: Bound<'_, PyMapping>) -> PyResult<Level> {
        let keywords = table(&keywords)?;
        detached(py, || self.reader.read_keywords(keywords)).map(Level::from)
    }

    fn walls(&self, py: Python<'_>, walls: PyReadonlyArrayDyn<'_, bool>) -> PyResult<Level> {
        self.finish(
            py,
            walls.shape(),
            waygrid::Level::from_walls(width(walls.shape()), walls.as_slice()?.iter().copied()),
        )
    }

    fn costs(&self, py: Python<'_>, costs: PyReadonlyArrayDyn<'_, f64>) -> PyResult<Level> {
        self.finish(
            py,
            costs.shape(),
            waygrid::Level::from_costs(width(costs.shape()), costs.as_slice()?.iter().copied()),
        )
    }
}

impl Reader {
    fn finish(&self, py: Python<'_>, shape: &[usize], mut builder: LevelBuilder) -> PyResult<Level> {
        if let &[floors, _, _] = shape {
            builder = builder.split_into_floors(floors.try_into().unwrap_or(u32::MAX));
        }
        detached(py, || self.reader.lay_over(builder.limits(self.limits.clone()).build()?)).map(Level::from)
    }
}

fn width(shape: &[usize]) -> u32 {
    shape.last().and_then(|&columns| columns.try_into().ok()).unwrap_or(u32::MAX)
}

fn with_limit(limits: Limits, name: &str, most: u64) -> PyResult<Limits> {
    type Setter = fn(Limits, u64) -> Limits;
    const SETTERS: [(&str, Setter); 8] = [
        ("file_size", Limits::with_file_size),
        ("unpacked_size", Limits::with_unpacked_size),
        ("cells", Limits::with_cells),
        ("nesting", Limits::with_nesting),
        ("dangers", Limits::with_dangers),
        ("blast_area", Limits::with_blast_area),
        ("states", Limits::with_states),
        ("memory", Limits::with_memory),
    ];
    let unknown = || {
        let names = SETTERS.map(|(name, _)| name).join(", ");
        InputError::new_err(format!("there is no limit called `{name}` (the limits are {names})"))
    };
    SETTERS.iter().find(|(known, _)| *known == name).map(|(_, set)| set(limits, most)).ok_or_else(unknown)
}
