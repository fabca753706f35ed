//! Which of the user's words are source files, and how a command in one word is split.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use waygrid_draw::tr;

use crate::exit::Failure;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
    /// One that students hand in and that is not built here.
    Other,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" => Self::Python,
            "rs" => Self::Rust,
            "cs" | "go" | "hs" | "js" | "kt" | "pas" | "php" | "rb" | "ts" => Self::Other,
            _ => return None,
        })
    }
}

/// The programs of a class, if the words are a folder or several source files and not one command.
pub fn class(words: &[OsString]) -> Result<Option<Vec<PathBuf>>, Failure> {
    let paths: Vec<&Path> = words.iter().map(Path::new).collect();
    let is_program = |path: &&Path| path.is_dir() || Language::of(path).is_some();
    let is_class = match paths[..] {
        [only] => only.is_dir(),
        [first, ref rest @ ..] if Language::of(first).is_some() => rest.iter().any(is_program),
        _ => paths.iter().all(is_program) && !is_interpreter(paths[0]),
    };
    if !is_class {
        return Ok(None);
    } else if let Some(stray) = paths.iter().find(|path| !is_program(path)) {
        refuse_compiler_flag(stray.as_os_str())?;
        let message =
            tr!("`{word}` is among several programs, but is no source file or folder", word = stray.display());
        return Err(Failure::with_help(message, tr!("only a single program can be given arguments")));
    }
    let mut files = Vec::new();
    for path in paths {
        let found = if path.is_dir() { sources_under(path)? } else { vec![path.into()] };
        if found.is_empty() {
            return Err(Failure::new(tr!("there is no source file in {folder}", folder = path.display())));
        }
        files.extend(found);
    }
    Ok(Some(files))
}

/// Whether a word is a command that runs source files, even if there is a folder of that name too.
fn is_interpreter(word: &Path) -> bool {
    ["java", "node", "python", "python3", "pypy3", "ruby"].iter().any(|name| word.as_os_str() == *name)
}

/// In order of name. Hidden files, and links to folders, are left out.
fn sources_under(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let mut entries = entries.map_err(|error| Failure::io(format_args!("read {}", folder.display()), &error))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut found = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(sources_under(&path)?);
        } else if Language::of(&path).is_some() && path.is_file() {
            found.push(path);
        }
    }
    Ok(found)
}

/// Refuses a word after a source file that is plainly meant for the compiler.
pub fn refuse_compiler_flag(word: &OsStr) -> Result<(), Failure> {
    const WHOLE: [&str; 6] = ["-O", "-g", "-w", "-lm", "-static", "-pthread"];
    const BEGINNINGS: [&str; 13] = [
        "-O",
        "-D",
        "-I",
        "-W",
        "-std",
        "--std",
        "-pedantic",
        "-fsanitize",
        "-fno-",
        "-fwrapv",
        "-march",
        "-lstdc",
        "--edition",
    ];
    let word = word.to_string_lossy();
    if !WHOLE.contains(&&*word) && !BEGINNINGS.iter().any(|it| word.len() > 2 && word.starts_with(it)) {
        return Ok(());
    }
    Err(Failure::with_help(
        tr!("`{word}` would go to the program, not to the compiler", word),
        tr!("write `--compiler-flags={word}` before the `--`", word),
    ))
}

/// The words of a command, split as a shell would split them. Nothing is expanded.
pub fn split(command: &str) -> Result<Vec<OsString>, &'static str> {
    if Path::new(command).is_file() {
        return Ok(vec![command.into()]);
    }
    // On Windows a backslash is part of a path.
    let words = shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.into() });
    Ok(words.ok_or("a quote is not closed")?.into_iter().map(OsString::from).collect())
}
