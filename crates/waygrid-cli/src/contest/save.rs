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
