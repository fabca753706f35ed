//! Where bytes come from. Every file that the library reads is read here, under the limit on file size.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Diagnostic, Error, ErrorKind, Limit, Result};
use crate::limits::Limits;

/// Something for a [`Reader`](crate::Reader) to read: a file, bytes in memory or a stream.
///
/// ```
/// use waygrid::{Format, Reader, Source};
///
/// let loaded = Reader::new().read(Source::bytes("1\n2\n").with_name("column.csv"))?;
/// assert_eq!(loaded.format, Format::Csv);
/// # Ok::<(), waygrid::Error>(())
/// ```
pub struct Source<'a> {
    name: Option<PathBuf>,
    content: Content<'a>,
}

enum Content<'a> {
    File(PathBuf),
    Bytes(&'a [u8]),
    Stream(Box<dyn Read + 'a>),
}

impl<'a> Source<'a> {
    /// The file at a path.
    pub fn path(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref().to_owned();
        Self { name: Some(path.clone()), content: Content::File(path) }
    }

    /// Bytes or text in memory.
    pub fn bytes(bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { name: None, content: Content::Bytes(bytes.as_ref()) }
    }

    /// All that a stream gives, such as standard input.
    pub fn stream(stream: impl Read + 'a) -> Self {
        Self { name: None, content: Content::Stream(Box::new(stream)) }
    }

    /// Sets the name that messages show. Its ending hints at the format, and linked files are sought beside it.
    #[must_use]
    pub fn with_name(self, name: impl AsRef<Path>) -> Self {
        Self { name: Some(name.as_ref().to_owned()), ..self }
    }

    /// Hands the bytes and the name to `read`, and names the file in its error.
    pub(in crate::formats) fn read_with<T>(
        self,
        limits: &Limits,
        read: impl FnOnce(&[u8], Option<&Path>) -> Result<T>,
    ) -> Result<T> {
        let name = self.name.as_deref();
        let bytes = match self.content {
            Content::File(path) => File::open(path).map_err(unreadable).and_then(|file| {
                let size = file.metadata().map_or(0, |metadata| metadata.len());
                admit(size, limits).and_then(|()| read_stream(file, size, limits)).map(Cow::Owned)
            }),
            Content::Bytes(bytes) => admit(bytes.len() as u64, limits).map(|()| Cow::Borrowed(bytes)),
            Content::Stream(stream) => read_stream(stream, 0, limits).map(Cow::Owned),
        };
        bytes.and_then(|bytes| read(&bytes, name)).map_err(|error| error.in_file(name))
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}

fn read_stream(stream: impl Read, expected: u64, limits: &Limits) -> Result<Vec<u8>> {
    let mut stream = stream.take(limits.file_size.saturating_add(1));
    let mut bytes = Vec::new();
    // Not a power of two, so that a stream that fills the limit does not make the room double once more.
    let room = usize::try_from(expected).unwrap_or(usize::MAX).max((1 << 16) + 1);
    bytes.try_reserve_exact(room).map_err(|error| unreadable(error.into()))?;
    stream.read_to_end(&mut bytes).map_err(unreadable)?;
    admit(bytes.len() as u64, limits).map(|()| bytes)
}

fn admit(size: u64, limits: &Limits) -> Result<()> {
    if size <= limits.file_size {
        return Ok(());
    }
    Err(Error::limit(Limit::FileSize, format!("the input is past the file size limit of {} bytes", limits.file_size)))
}

fn unreadable(error: io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::OutOfMemory => {
            return Error::limit(Limit::FileSize, "the file's size is more than memory holds");
        }
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder, not a file".to_owned(),
        _ => format!("cannot be read: {error}"),
    };
    Error::new(ErrorKind::Io, Diagnostic::new(message))
}
