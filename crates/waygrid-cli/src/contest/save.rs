//! Writes inputs to files that did not exist before.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::exit::Failure;

/// Writes a file whole or not at all, and never over another.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// `chess-counterexample.in` becomes `chess-counterexample-ann-chess.in` for the program `class/ann/chess.cpp`.
pub fn labelled(wanted: &Path, program: &Path) -> PathBuf {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    // Where each pupil has a folder, the files in them have one name.
    let folder = program.parent().filter(|_| program.components().count() > 2).map(stem);
    let label = folder.into_iter().chain([stem(program)]).collect::<Vec<_>>().join("-");
    let label: String =
        label.chars().take(40).map(|it| if it.is_alphanumeric() || it == '_' { it } else { '-' }).collect();
    wanted
        .with_file_name(format!("{}-{label}", stem(wanted)))
        .with_added_extension(wanted.extension().unwrap_or_default())
}

/// Saves as `wanted`, or else under that name with the first free number. A file with the same text will do.
pub fn under_free_name(wanted: &Path, text: &str) -> Result<PathBuf, Failure> {
    let mut path = wanted.to_owned();
    for number in 2u64.. {
        match create(&path, text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Failure::io(format_args!("save the input in {}", path.display()), &error)),
            Ok(()) => break,
        }
        let is_as_long = path.metadata().is_ok_and(|file| file.is_file() && file.len() == text.len() as u64);
        if is_as_long && fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            break;
        }
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path = wanted.with_file_name(name).with_added_extension(wanted.extension().unwrap_or_default());
    }
    Ok(path)
}
