//! From paths to levels: folders are searched, and a file may hold several.

use std::fs;
use std::path::{Path, PathBuf};

use waygrid::{Loaded, Reader};

use crate::diagnostics;
use crate::exit::Failure;
use crate::input::source;

/// The endings that levels share with other files.
const MAY_BE_LEVELS: [&str; 7] = ["toml", "txt", "csv", "tsv", "map", "tmx", "tmj"];

pub struct Entry {
    pub path: PathBuf,
    /// In a file that can hold several levels.
    pub name: Option<String>,
    pub loaded: Result<Loaded, Failure>,
}

/// Each file is read when its turn comes. With `any_file`, every file in a folder counts as a level.
pub fn of<'a>(paths: &'a [PathBuf], reader: &'a Reader, any_file: bool) -> impl Iterator<Item = Entry> + Send + 'a {
    let is_level = move |path: &Path| any_file || reader.looks_like_level(path);
    paths.iter().flat_map(move |path| files(path, &is_level)).flat_map(move |(path, found)| {
        let levels = found.and_then(|()| Ok(reader.read_all(source(&path))?));
        let entry = |name, loaded| Entry { path: path.clone(), name, loaded };
        match levels {
            Ok(levels) if levels.is_empty() => vec![entry(None, Err(Failure::new("the file holds no level")))],
            Ok(levels) => levels.into_iter().map(|one| entry(one.name, one.loaded.map_err(Into::into))).collect(),
            Err(failure) => vec![entry(None, Err(failure))],
        }
    })
}

/// A file itself, or those in a folder and below in order of name. Hidden names and links to folders are passed over.
fn files(path: &Path, is_level: &impl Fn(&Path) -> bool) -> Vec<(PathBuf, Result<(), Failure>)> {
    if path == "-" || !path.is_dir() {
        return vec![(path.to_owned(), Ok(()))];
    }
    let (mut found, mut skipped, mut folders) = (Vec::new(), Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>).unwrap_or_else(|error| {
            found.push((folder, Err(Failure::io("read the folder", &error))));
            Vec::new()
        });
        for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file() && is_level(&path) {
                found.push((path, Ok(())));
            } else if path
                .extension()
                .is_some_and(|ending| MAY_BE_LEVELS.iter().any(|may| ending.eq_ignore_ascii_case(may)))
            {
                skipped.push(path);
            }
        }
    }
    note_skipped(skipped);
    if found.is_empty() {
        let failure = Failure::with_help("the folder holds no level", "name the files, or give `--format`");
        found.push((path.to_owned(), Err(failure)));
    }
    found.sort_by(|one, other| one.0.cmp(&other.0));
    found
}

fn note_skipped(mut paths: Vec<PathBuf>) {
    const MOST: usize = 10;
    paths.sort();
    let mut names = Vec::from_iter(paths.iter().take(MOST).map(|path| path.display().to_string()));
    names.extend(paths.get(MOST).map(|_| format!("and {} more", paths.len() - MOST)));
    if !names.is_empty() {
        diagnostics::note(&format!("skipped what does not look like a level: {}", names.join(", ")));
    }
}
