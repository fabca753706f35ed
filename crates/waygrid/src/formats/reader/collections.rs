//! The formats whose files hold several levels.

use std::path::Path;

use super::Reader;
use crate::error::{Error, Result};
use crate::formats::format::Format;
use crate::formats::import::Import;
use crate::formats::links::Links;
use crate::formats::loaded::{LevelEntry, Loaded};
use crate::formats::sokoban;
#[cfg(feature = "ldtk")]
use crate::formats::text::{decode, quoted};

impl Reader {
    #[cfg(feature = "ldtk")]
    pub(super) fn read_project(
        &self,
        bytes: &[u8],
        path: Option<&Path>,
        links: &Links<'_>,
        all: bool,
    ) -> Result<Vec<LevelEntry>> {
        let project = crate::formats::editors::ldtk::Project::parse(&decode(bytes)?)?;
        let read = |(index, name): (usize, &str)| {
            let loaded = self.with_profiles(None, |reader, _| {
                let mut import = project.read(index, links, self.rules.as_deref(), &self.limits)?;
                import.notes.splice(0..0, project.first_level_note().filter(|_| !all && self.level.is_none()));
                Ok(Loaded { name: Some(name.to_owned()), ..reader.finish(import, Format::Ldtk, path, links)? })
            });
            let named = |error: Error| error.reworded(|cause| format!("level {}: {cause}", quoted(name))).in_file(path);
            LevelEntry { name: Some(name.to_owned()), loaded: loaded.map_err(named) }
        };
        let levels = project.names().enumerate();
        Ok(match &self.level {
            Some(name) => levels.skip(project.index_of(name)?).take(1).map(read).collect(),
            None => levels.take(if all { usize::MAX } else { 1 }).map(read).collect(),
        })
    }

    pub(super) fn read_collection(
        &self,
        text: &str,
        path: Option<&Path>,
        links: &Links<'_>,
        all: bool,
    ) -> Result<Vec<LevelEntry>> {
        let puzzles = sokoban::puzzles(text);
        let chosen = match &self.level {
            _ if puzzles.is_empty() => return Err(Error::invalid("there is no Sokoban puzzle in the file")),
            Some(name) => std::slice::from_ref(&puzzles[sokoban::index_of(&puzzles, name)?]),
            None => &puzzles[..if all { puzzles.len() } else { 1 }],
        };
        let note = (self.level.is_none() && chosen.len() < puzzles.len())
            .then(|| format!("this is the first of {} levels; pick another with `--level`", puzzles.len()));
        let read = |puzzle: &sokoban::Puzzle<'_>| {
            let name = (puzzles.len() > 1).then(|| puzzle.name.clone());
            let loaded = self.with_profiles(None, |reader, _| {
                let import = puzzle.read(text, self.pushes, &self.limits)?;
                let import = Import { notes: Vec::from_iter(note.clone()), ..import };
                Ok(Loaded { name: name.clone(), ..reader.finish(import, Format::Sokoban, path, links)? })
            });
            LevelEntry { name, loaded: loaded.map_err(|error| error.in_file(path)) }
        };
        Ok(chosen.iter().map(read).collect())
    }
}
