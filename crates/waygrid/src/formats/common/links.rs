//! The files that a file links to: tilesets, templates, external levels and pictures.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::source::Source;
use crate::error::{Error, Result};
use crate::limits::Limits;

/// The contents of files, by their names without folders.
pub(in crate::formats) type Supplied = BTreeMap<String, Vec<u8>>;

pub(in crate::formats) struct Links<'a> {
    /// The file that was asked for.
    pub path: Option<&'a Path>,
    limits: &'a Limits,
    /// If given, these stand in for the disk.
    supplied: Option<&'a Supplied>,
    linked: RefCell<Vec<PathBuf>>,
}

impl<'a> Links<'a> {
    pub fn beside(path: Option<&'a Path>, limits: &'a Limits, supplied: Option<&'a Supplied>) -> Self {
        Self { path, limits, supplied, linked: RefCell::default() }
    }

    fn resolved(&self, link: impl AsRef<Path>) -> PathBuf {
        self.path.and_then(Path::parent).unwrap_or(Path::new("")).join(link)
    }

    /// Reads the file at a path that is relative to the first file.
    pub fn read<T>(&self, link: impl AsRef<Path>, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let path = self.resolved(link);
        if let Some(files) = self.supplied {
            let bytes = path.file_name().and_then(|name| files.get(name.to_str()?)).ok_or_else(|| {
                Error::invalid("the level needs this file").with_help("open the two together").in_file(Some(&path))
            })?;
            return Source::bytes(bytes).with_name(&path).read_with(self.limits, |bytes, _| read(bytes));
        }
        // A pipe or a device might never end.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(Error::invalid("this is not an ordinary file").in_file(Some(&path)));
        }
        self.linked.borrow_mut().push(path.clone());
        Source::path(&path).read_with(self.limits, |bytes, _| read(bytes))
    }

    /// As [`read`](Self::read), for a file of text.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn read_text<T>(&self, link: impl AsRef<Path>, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.read(link, |bytes| read(&super::text::decode(bytes)?))
    }

    /// Records a file that belongs to the level but need not be read, so that no output replaces it.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn mention(&self, link: impl AsRef<Path>) {
        self.linked.borrow_mut().push(self.resolved(link));
    }

    /// The files read or mentioned since the last call.
    pub fn take_all(&self) -> Vec<PathBuf> {
        self.linked.take()
    }
}
