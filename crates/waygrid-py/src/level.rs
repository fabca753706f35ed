//! Levels, from files, text and arrays.

use std::collections::BTreeMap;
use std::path::PathBuf;

use numpy::{PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping};
use waygrid::{LevelBuilder, Limits, Loaded, Profiles, Source};
use waygrid_json::{describe, limits_by_name, set_limit};

use crate::errors::exception;
use crate::interrupt::detached;
use crate::keywords::table;

#[pyclass(frozen, module = "waygrid._native")]
pub struct Level {
    pub level: waygrid::Level,
    /// The level as each profile has it.
    pub others: Vec<(String, waygrid::Level)>,
    #[pyo3(get)]
    warnings: Vec<String>,
    #[pyo3(get)]
    notes: Vec<String>,
}

impl From<waygrid::Level> for Level {
    fn from(level: waygrid::Level) -> Self {
        Self { level, others: Vec::new(), warnings: Vec::new(), notes: Vec::new() }
    }
}

impl From<Loaded> for Level {
    fn from(loaded: Loaded) -> Self {
        Self {
            level: loaded.level,
            others: loaded.profiles,
            warnings: loaded.warnings.iter().map(describe).collect(),
            notes: loaded.notes,
        }
    }
}

/// A level file, and a rules file with the level's own map characters.
type Texts = (String, String);

impl Level {
    pub fn of_profiles(profiles: &Profiles) -> Self {
        let other = |name: &str| Some((name.to_owned(), profiles.get(name).ok()?.level().clone()));
        Self { others: profiles.names().filter_map(other).collect(), ..profiles.base().level().clone().into() }
    }
}

#[pymethods]
impl Level {
    /// What [`Reader::restore`] takes: the level, its profiles, and its limits.
    fn saved(&self) -> (Texts, Vec<(&str, Texts)>, BTreeMap<&'static str, u64>) {
        let texts = |level: &waygrid::Level| (level.to_toml(), level.legend_to_toml());
        (
            texts(&self.level),
            self.others.iter().map(|(name, level)| (name.as_str(), texts(level))).collect(),
            limits_by_name(self.level.limits()).into(),
        )
    }

    #[getter]
    fn profiles(&self) -> Vec<&str> {
        self.others.iter().map(|(name, _)| name.as_str()).collect()
    }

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

    #[getter]
    fn walkers(&self) -> Vec<String> {
        let teams = self.level.team().into_iter();
        teams.flat_map(|team| (0..team.walkers.len()).map(|walker| team.label(walker))).collect()
    }

    fn to_toml(&self) -> PyResult<String> {
        self.level.to_toml_with_profiles(&self.others).map_err(exception)
    }
}

#[derive(FromPyObject)]
enum Scenario<'py> {
    Text(Bound<'py, PyBytes>),
    File(PathBuf),
}

#[pyclass(frozen, module = "waygrid._native")]
pub struct Reader {
    reader: waygrid::Reader,
    limits: Limits,
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (limits, format = None, level = None, rules_file = None, keywords = None, marks = None, choices = (false, false, None, None)))]
    fn new(
        limits: BTreeMap<String, u64>,
        format: Option<&str>,
        level: Option<&str>,
        rules_file: Option<PathBuf>,
        keywords: Option<Bound<'_, PyMapping>>,
        marks: Option<[Vec<String>; 4]>,
        choices: (bool, bool, Option<String>, Option<[u32; 2]>),
    ) -> PyResult<Self> {
        let (pushes, are_costs, labels, wall_list) = choices;
        let (named, mut limits) = (limits, Limits::default());
        named.iter().try_for_each(|(name, &most)| set_limit(&mut limits, name, most)).map_err(exception)?;
        let mut reader =
            waygrid::Reader::new().with_limits(limits.clone()).with_fewest_pushes(pushes).with_costs(are_costs);
        if let Some(sides) = labels {
            reader = reader.with_labels(sides.parse().map_err(exception)?);
        }
        if let Some([width, height]) = wall_list {
            reader = reader.with_wall_list(width, height);
        }
        if let Some(format) = format {
            reader = reader.with_format(format.parse().map_err(exception)?);
        }
        if let Some(name) = level {
            reader = reader.with_level(name);
        }
        let [walls, floors, starts, goals] = marks.unwrap_or_default();
        reader = floors.iter().fold(reader, waygrid::Reader::with_floor);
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

    fn with_scenario(&self, scenario: Scenario<'_>, walkers: Option<usize>) -> PyResult<Self> {
        let source = match &scenario {
            Scenario::Text(text) => Source::bytes(text.as_bytes()),
            Scenario::File(path) => Source::path(path),
        };
        let reader = self.reader.clone().with_scenario(source, walkers).map_err(exception)?;
        Ok(Self { reader, limits: self.limits.clone() })
    }

    fn restore(&self, py: Python<'_>, own: Texts, others: Vec<(String, Texts)>) -> PyResult<Level> {
        let read = |(level, legend): Texts| {
            let level = self.reader.clone().with_format(waygrid::Format::Level).read(Source::bytes(&level))?.level;
            Ok(self.reader.clone().with_rules(Source::bytes(&legend))?.lay_over(level)?.level)
        };
        detached(py, || {
            let others = others.into_iter().map(|(name, texts)| Ok((name, read(texts)?)));
            Ok(Level { others: others.collect::<waygrid::Result<_>>()?, ..read(own)?.into() })
        })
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

    fn walls(&self, py: Python<'_>, walls: PyReadonlyArrayDyn<'_, u8>) -> PyResult<Level> {
        let builder = waygrid::Level::from_walls(width(walls.shape()), walls.as_slice()?.iter().map(|&it| it != 0));
        self.finish(py, walls.shape(), builder)
    }

    fn costs(&self, py: Python<'_>, costs: &Bound<'_, PyUntypedArray>) -> PyResult<Level> {
        let width = width(costs.shape());
        let builder = match costs.cast::<PyArrayDyn<f32>>() {
            Ok(singles) => waygrid::Level::from_cost_slice(width, singles.try_readonly()?.as_slice()?),
            Err(_) => {
                waygrid::Level::from_cost_slice(width, costs.cast::<PyArrayDyn<f64>>()?.try_readonly()?.as_slice()?)
            }
        };
        self.finish(py, costs.shape(), builder)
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
