//! Where results go. Nothing here or in a command uses `println!`, which panics on a closed pipe.

use std::fs;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::exit::Failure;
use crate::interrupt::Hold;

/// Buffered stdout, for long results. End with a `flush` that is [`written`], or a full disk goes unnoticed.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Writes to stdout at once.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    written(out.write_all(text.as_ref()).and_then(|()| out.flush()))
}

/// Judges a write to stdout. A reader that has left is no failure, so the exit code still gives the answer.
pub fn written(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::io("write the output", &error)),
        _ => Ok(()),
    }
}

/// Refuses a path that is one of `inputs` under any name. The input `-` is whatever stdin was redirected from.
pub fn refuse_inputs(path: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    // Opening a pipe to compare it would block, and nothing in one can be lost.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(target) = open(path) else { return Ok(()) };
    let mut handles = inputs.iter().filter_map(|input| if input == "-" { Handle::stdin().ok() } else { open(input) });
    if handles.any(|input| input == target) {
        return Err(Failure::with_help(format!("{} is an input", path.display()), "write to another file"));
    }
    Ok(())
}

/// Writes a file whole or not at all, and never over one of `inputs`.
pub fn write_file(path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<(), Failure> {
    refuse_inputs(path, inputs)?;
    replace(path, bytes).or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(Failure::io(format_args!("write {}", path.display()), &error)),
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must not be swapped for a file.
        return fs::write(path, bytes);
    }
    // Through a link, the file that it points to is the one to replace.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let hold = Hold::new();
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(".waygrid-").make_in(path.parent().unwrap_or(&path), create)?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    if !hold.interrupted() {
        draft.persist(&path)?;
    }
    Ok(())
}
