//! Levels and tiles, from files, objects and grids.

use std::collections::BTreeMap;

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use waygrid::{Loaded, Source, Tile};
use waygrid_json::describe;

use crate::errors::{Result, Thrown};
use crate::grid::{Grid, limits};
use crate::solver::Solver;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    name: Option<String>,
    format: Option<String>,
    level: Option<String>,
    wall: Vec<String>,
    floor: Vec<String>,
    start: Vec<String>,
    goal: Vec<String>,
    pushes: bool,
    costs: bool,
    labels: Option<String>,
    wall_list: Option<[u32; 2]>,
    scenario: Option<String>,
    walkers: Option<usize>,
    files: BTreeMap<String, String>,
}

/// Reads one level.
#[wasm_bindgen]
pub struct Reader {
    reader: waygrid::Reader,
    name: Option<String>,
}

#[wasm_bindgen]
impl Reader {
    /// Takes its options as JSON, and any rules as the text of a file or as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &[u8], rules_text: Option<String>, rules: Option<Vec<u8>>) -> Result<Self> {
        let options: Options = serde_json::from_slice(options)?;
        let files = options.files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
        let mut reader =
            waygrid::Reader::new().with_limits(limits()).with_fewest_pushes(options.pushes).with_linked_files(files);
        if let Some(format) = options.format {
            reader = reader.with_format(format.parse()?);
        }
        if let Some(name) = options.level {
            reader = reader.with_level(name);
        }
        if let Some(sides) = options.labels {
            reader = reader.with_labels(sides.parse()?);
        }
        if let Some([width, height]) = options.wall_list {
            reader = reader.with_wall_list(width, height);
        }
        reader = options.floor.iter().fold(reader.with_costs(options.costs), waygrid::Reader::with_floor);
        reader = options.wall.iter().fold(reader, waygrid::Reader::with_wall);
        reader = options.start.iter().fold(reader, waygrid::Reader::with_start);
        reader = options.goal.iter().fold(reader, waygrid::Reader::with_goal);
        match (options.scenario, options.walkers) {
            (Some(text), walkers) => {
                reader = reader.with_scenario(Source::bytes(&text).with_name("scenario"), walkers)?
            }
            (None, Some(_)) => {
                return Err(Thrown::input("`walkers` counts the rows of a `scenario`, and there is none"));
            }
            (None, None) => {}
        }
        if let Some(text) = rules_text {
            reader = reader.with_rules(Source::bytes(&text).with_name("rules"))?;
        }
        if let Some(rules) = rules {
            reader = reader.with_keywords(serde_json::from_slice(&rules)?)?;
        }
        Ok(Self { reader, name: options.name })
    }

    /// From the content of a file.
    pub fn file(self, bytes: &[u8]) -> Result<Solver> {
        let source = self.name.iter().fold(Source::bytes(bytes), Source::with_name);
        Ok(self.reader.read(source)?.into())
    }

    /// From the keys of a level file, as JSON.
    pub fn object(self, keys: &[u8]) -> Result<Solver> {
        Ok(self.reader.read_keywords(serde_json::from_slice(keys)?)?.into())
    }

    /// From a grid, with the rules laid over it.
    pub fn grid(self, grid: Grid) -> Result<Solver> {
        Ok(self.reader.lay_over(grid.0.build()?)?.into())
    }
}

impl From<Loaded> for Solver {
    fn from(mut loaded: Loaded) -> Self {
        let warnings = std::mem::take(&mut loaded.warnings);
        Self { warnings, ..Self::new(loaded.into()) }
    }
}

#[wasm_bindgen]
impl Solver {
    /// What the reader warned of.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(describe).collect()
    }

    /// Makes cells a tile, whose fields are JSON.
    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&mut self, numbers: &[u32], fields: &[u8]) -> Result<()> {
        self.set_tiles(numbers, &Tile::from_keywords(serde_json::from_slice(fields)?)?)
    }
}

impl From<serde_json::Error> for Thrown {
    fn from(error: serde_json::Error) -> Self {
        Self::input(&error.to_string())
    }
}
