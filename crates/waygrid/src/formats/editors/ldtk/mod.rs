//! LDtk projects: IntGrid values, tagged tiles and entities, level by level.

mod file;
mod layer;

use rustc_hash::FxHashMap;
use serde_json::Value;

use self::file::{Level, items};
use self::layer::Drawn;
use super::rules::{Interpreter, Lattice, Map};
use crate::error::{Error, Result};
use crate::formats::import::Import;
use crate::formats::json;
use crate::formats::level_file::Sheet;
use crate::formats::links::Links;
use crate::limits::Limits;

pub(in crate::formats) struct Project {
    file: file::Project,
    levels: Vec<Level>,
    pub names: Vec<String>,
}

impl Project {
    pub fn parse(text: &str) -> Result<Self> {
        let mut file: file::Project = json::parse_document(text)?;
        let mut levels: Vec<(String, Level)> = file.levels.drain(..).map(|level| (String::new(), level)).collect();
        for world in file.worlds.drain(..) {
            levels.extend(world.levels.into_iter().map(|level| (world.identifier.clone(), level)));
        }
        if levels.is_empty() {
            let level = Some(json::parse_document::<Level>(text)?).filter(|level| level.layer_instances.is_some());
            levels.push((String::new(), level.ok_or_else(|| Error::invalid("there are no LDtk levels in the file"))?));
        }
        // A level is known by its world too, where its own name is not enough.
        let mut uses: FxHashMap<String, usize> = FxHashMap::default();
        levels.iter().for_each(|(_, level)| *uses.entry(level.identifier.clone()).or_default() += 1);
        for (name, level) in &mut levels {
            let is_shared = uses[&level.identifier] > 1 && !name.is_empty();
            *name = if is_shared { format!("{name}/{}", level.identifier) } else { level.identifier.clone() };
        }
        let (names, levels) = levels.into_iter().unzip();
        Ok(Self { file, levels, names })
    }

    pub fn read(&self, at: usize, links: &Links, rules: Option<&Sheet>, limits: &Limits) -> Result<Import<'static>> {
        let (listed, defs) = (&self.levels[at], &self.file.defs);
        let link = listed.external_rel_path.as_ref().filter(|_| listed.layer_instances.is_none());
        let external: Option<Level> = link.map(|link| links.read_text(link, json::parse_document)).transpose()?;
        let level = external.as_ref().unwrap_or(listed);
        let pictures = items(&defs["tilesets"]).map(|tileset| tileset["relPath"].as_str());
        pictures.chain([level.bg_rel_path.as_deref()]).flatten().for_each(|link| links.mention(link));
        let absent = || Error::invalid("the level's layers are not in the file");
        let (layers, mut interpreter) = (level.layer_instances.as_ref().ok_or_else(absent)?, Interpreter::new(rules));
        record_names(defs, false, &mut interpreter);
        let layers = layers.iter().rev().map(|layer| Drawn::layer(layer, defs, &mut interpreter));
        let mut layers = layers.collect::<Result<Vec<_>>>()?;

        // The finest grid of those that matter most gives the cells their size.
        let finest = layers.iter().filter_map(|layer| Some((layer.content.rank?, layer.content.file.grid_size))).min();
        let cell = finest.map(|(_, size)| size).or(self.file.default_grid_size).unwrap_or(16).max(1);
        if layers.iter().any(|layer| layer.content.file.grid_size != cell) {
            interpreter.report.remarks.push(format!("the layers' grids differ; a cell is {cell} pixels wide"));
        }
        layers.iter_mut().for_each(|layer| layer.content.cell = cell.into());
        let size = [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(cell).into());
        let properties = layer::properties(&level.field_instances, &|_| [0, 0]);
        Map { layers, properties, corner: [0, 0], size, lattice: Lattice::default() }.paint(interpreter, limits)
    }
}

/// `[names]` may speak of what the project defines, though this level does not use it.
fn record_names(defined: &Value, is_name: bool, interpreter: &mut Interpreter<'_>) {
    _ = defined.as_str().filter(|_| is_name).map(|name| interpreter.meaning(name));
    items(defined).for_each(|item| record_names(item, is_name, interpreter));
    for (key, value) in defined.as_object().into_iter().flatten() {
        record_names(value, matches!(&**key, "identifier" | "tags" | "enumValueId"), interpreter);
    }
}
