//! Reading and writing files.

mod contest;
mod crowds;
mod damaged;
mod data;
mod every_form;
#[cfg(feature = "ldtk")]
mod ldtk;
mod level_file;
#[cfg(feature = "ros")]
mod pictures;
mod pieces;
mod plain_maps;
mod posted_grids;
mod queries;
mod rasters;
mod routes;
mod rules_and_shapes;
mod saved_forms;
mod sokoban;
mod thin_mazes;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "tiled")]
mod tiled_geometry;
mod version_1;

use std::path::{Path, PathBuf};

use waygrid::{Diagnostic, Error, Format, Level, Loaded, Reader, Result, Source};

fn load(text: &str) -> Result<Loaded> {
    Reader::new().read(Source::bytes(text))
}

fn load_as(format: Format, bytes: impl AsRef<[u8]>) -> Result<Loaded> {
    Reader::new().with_format(format).read(Source::bytes(&bytes))
}

fn with_rules(rules: &str) -> Reader {
    Reader::new().with_rules(Source::bytes(rules).with_name("rules.toml")).unwrap()
}

fn cost(level: &Level) -> Option<f64> {
    level.solve().unwrap().map(|route| route.cost().as_f64())
}

/// The line, and the text that is underlined.
fn pointed_at(diagnostic: &Diagnostic) -> (usize, &str) {
    let place = diagnostic.location().unwrap_or_else(|| panic!("no place in: {diagnostic}"));
    (place.line, &place.text[place.underline.clone()])
}

#[track_caller]
fn assert_mistake(error: &Error, line: usize, underlined: &str, says: &str) {
    assert!(error.to_string().contains(says), "expected {says:?} in: {error}");
    assert_eq!(pointed_at(error.diagnostic()), (line, underlined), "{error}");
}

/// A new folder with these files in it.
fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(file, content)| std::fs::write(folder.join(file), content).unwrap());
    folder
}

/// `#` for each wall and `.` for any other cell, with `/` between rows.
fn walls(level: &Level) -> String {
    let cells: Vec<char> = level.cells().map(|(_, tile)| if tile.is_wall() { '#' } else { '.' }).collect();
    cells.chunks(level.width() as usize).map(String::from_iter).collect::<Vec<_>>().join("/")
}

fn npy(dtype: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}
