//! LDtk projects: IntGrid values, tagged tiles and entities, level by level.

mod file;
mod layer;

use rustc_hash::FxHashMap;

use self::file::{Definitions, Level};
use self::layer::Drawn;
use super::rules::{Interpreter, Lattice, paint};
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

    pub fn read(
        &self,
        index: usize,
        links: &Links<'_>,
        rules: Option<&Sheet>,
        limits: &Limits,
    ) -> Result<Import<'static>> {
        let (listed, defs) = (&self.levels[index], &self.file.defs);
        let link = listed.external_rel_path.as_ref().filter(|_| listed.layer_instances.is_none());
        let external: Option<Level> = link.map(|link| links.read_text(link, json::parse_document)).transpose()?;
        let level = external.as_ref().unwrap_or(listed);
        let pictures = defs.tilesets.iter().map(|tileset| &tileset.rel_path).chain([&level.bg_rel_path]);
        pictures.flatten().for_each(|link| links.mention(link));
        let layers =
            level.layer_instances.as_ref().ok_or_else(|| Error::invalid("the level's layers are not in the file"))?;
        let mut interpreter = Interpreter::new(rules, [0, 0]);
        defined_names(defs).for_each(|name| interpreter.know(name));
        let mut layers =
            layers.iter().rev().map(|it| Drawn::new(it, defs, &mut interpreter)).collect::<Result<Vec<_>>>()?;

        // The finest grid of those that matter most gives the cells their size.
        let finest = layers.iter().filter_map(|layer| Some((layer.rank?, layer.file.grid_size))).min();
        let size = finest.map(|(_, size)| size).or(self.file.default_grid_size).unwrap_or(16).max(1);
        if layers.iter().any(|layer| layer.file.grid_size != size) {
            interpreter.report.remarks.push(format!("the layers' grids differ; a cell is {size} pixels wide"));
        }
        layers.iter_mut().for_each(|layer| layer.cell = size.into());
        let grid = ([level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(size).into()), Lattice::default());
        paint(&layers, &layer::properties(&level.field_instances, &|_| [0, 0]), grid, interpreter, limits)
    }
}

fn defined_names(Definitions { layers, entities, tilesets }: &Definitions) -> impl Iterator<Item = &String> {
    let parts = layers.iter().flat_map(|it| it.values.iter().chain(&it.groups));
    let parts = parts.chain(entities.iter().flat_map(|entity| &entity.field_defs)).flat_map(|part| &part.identifier);
    let of_entities = entities.iter().flat_map(|entity| entity.tags.iter().chain([&entity.identifier]));
    let of_tilesets =
        tilesets.iter().flat_map(|it| it.enum_tags.iter().map(|tag| &tag.enum_value_id).chain([&it.identifier]));
    layers.iter().map(|layer| &layer.identifier).chain(parts).chain(of_entities).chain(of_tilesets)
}
