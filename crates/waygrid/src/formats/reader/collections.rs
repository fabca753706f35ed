//! The formats whose files hold several levels.

use super::Reader;
use crate::error::{Error, Result};
use crate::formats::format::Format;
use crate::formats::import::Import;
use crate::formats::links::Links;
use crate::formats::loaded::{LevelEntry, Loaded};
use crate::formats::sokoban;
use crate::formats::text::{listed, quoted};

impl Reader {
    /// Reads the picked level of an LDtk project or a Sokoban collection; if none is picked, `all` or else the first.
    pub(super) fn read_collection(
        &self,
        format: Format,
        bytes: &[u8],

        links: &Links<'_>,
        all: bool,
    ) -> Result<Vec<LevelEntry>> {
        let levels = |names: &[String], import: &dyn Fn(usize) -> Result<Import<'static>>| {
            let picked = self.level.as_ref().map(|name| index_of(names, name.trim())).transpose()?;
            let note = (picked.is_none() && !all && names.len() > 1)
                .then(|| format!("took the first of {} levels; `--level` picks among {}", names.len(), shown(names)));
            let read = |index: usize| {
                let name = (format == Format::Ldtk || names.len() > 1).then(|| names[index].clone());
                let loaded = self.with_profiles(None, |reader, _| {
                    let mut import = import(index)?;
                    import.notes.splice(0..0, note.clone());
                    Ok(Loaded { name: name.clone(), ..reader.finish(import, format, links)? })
                });
                let named =
                    |error: Error, name: &String| error.reworded(|cause| format!("level {}: {cause}", quoted(name)));
                LevelEntry { loaded: loaded.map_err(|error| name.iter().fold(error, named).in_file(links.path)), name }
            };
            Ok(picked.map_or(0..if all { names.len() } else { 1 }, |index| index..index + 1).map(read).collect())
        };
        #[cfg(feature = "ldtk")]
        if format == Format::Ldtk {
            let project = crate::formats::editors::ldtk::Project::parse(&crate::formats::text::decode(bytes)?)?;
            return levels(&project.names, &|index| project.read(index, links, self.rules.as_deref(), &self.limits));
        }
        let text = sokoban::decode(bytes)?;
        let puzzles = sokoban::puzzles(&text)?;
        let names = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.name.clone()));
        levels(&names, &|index| puzzles[index].read(&text, self.pushes, &self.limits))
    }
}

/// The one level with this name, or else the one with this number, from 1.
fn index_of(names: &[String], name: &str) -> Result<usize> {
    let only = |is_same: &dyn Fn(&str) -> bool| {
        let mut found = (0..names.len()).filter(|&index| is_same(&names[index]));
        found.next().filter(|_| found.next().is_none())
    };
    let numbered = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&it| it < names.len());
    let found = only(&|own| own == name).or_else(|| only(&|own| own.to_lowercase() == name.to_lowercase()));
    found.or(numbered).ok_or_else(|| {
        let help = format!("the levels are {}; or give a number from 1 to {}", shown(names), names.len());
        Error::invalid(format!("there is no single level called {}", quoted(name))).with_help(help)
    })
}

fn shown(names: &[String]) -> String {
    listed(names.iter().map(|name| quoted(name)), 12)
}
