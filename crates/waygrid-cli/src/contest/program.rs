//! The user's program: hands it an input and takes its answer.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::build::command_words;
use super::process::{self, Ending, OUTPUT_LIMIT, Run};
use crate::exit::Failure;
use crate::interrupt::Hold;

/// What interpreters say when the program that they were given is missing or does not compile.
const NEVER_STARTED: [&str; 9] = [
    "can't open file",
    "No module named",
    "SyntaxError",
    "IndentationError",
    "TabError",
    "Could not find or load main class",
    "Unable to access jarfile",
    "error: compilation failed",
    "Cannot find module",
];

/// The files that a program uses in place of stdin and stdout.
#[derive(clap::Args, Clone)]
pub struct Files {
    /// Give the input in a file of this name, not on stdin
    #[arg(long, value_name = "NAME", value_parser = plain_name)]
    input_file: Option<PathBuf>,
    /// Take the answer from a file of this name, not from stdout
    #[arg(long, value_name = "NAME", value_parser = plain_name)]
    output_file: Option<PathBuf>,
}

fn plain_name(name: &str) -> Result<PathBuf, &'static str> {
    let is_plain = Path::new(name).file_name() == Some(name.as_ref());
    is_plain.then(|| name.into()).ok_or("give a file's name, without a folder")
}

pub struct Program<'a> {
    words: Vec<OsString>,
    files: Files,
    /// Whether it runs in a scratch folder, so that the files of parallel runs neither clash nor replace the user's.
    is_moved: bool,
    scratch: TempDir,
    hold: &'a Hold,
}

impl<'a> Program<'a> {
    pub fn new(typed: &[OsString], files: Files, hold: &'a Hold) -> Result<Self, Failure> {
        let scratch = TempDir::with_prefix("waygrid-").map_err(|error| Failure::io("make a scratch folder", &error))?;
        let mut words = command_words(typed, scratch.path(), hold)?;
        let is_moved = words != typed || files.input_file.is_some() || files.output_file.is_some();
        for (place, word) in words.iter_mut().enumerate().filter(|_| is_moved) {
            // A bare first word is looked up in PATH, whatever files are here.
            let path = Path::new(word);
            if path.exists() && (place > 0 || path.components().count() > 1) {
                *word = path::absolute(path).map_or_else(|_| word.clone(), Into::into);
            }
        }
        Ok(Self { words, files, is_moved, scratch, hold })
    }

    /// Runs it once. Runs at the same time need different `worker` numbers. The answer is in the run's `stdout`.
    pub fn run(&self, input: &str, worker: usize, limit: Duration) -> Result<Run, Failure> {
        let folder = self.scratch.path().join(format!("run-{worker}"));
        let answer_file = self.files.output_file.as_ref().map(|name| folder.join(name));
        let mut command = self.set_up(input, &folder).map_err(|error| Failure::io("write the input", &error))?;
        let mut run =
            process::run(&mut command, limit, answer_file.as_deref(), self.hold).map_err(|e| self.cannot_run(&e))?;
        if let Some(path) = answer_file.filter(|path| path.is_file()) {
            let read = File::open(path).and_then(|file| file.take(OUTPUT_LIMIT).read_to_end(&mut run.stdout));
            read.map_err(|error| Failure::io("read the program's answer", &error))?;
        }
        Ok(run)
    }

    fn set_up(&self, input: &str, folder: &Path) -> io::Result<Command> {
        fs::create_dir_all(folder)?;
        if let Some(stale) = self.files.output_file.as_ref().map(|name| folder.join(name)).filter(|path| path.exists())
        {
            fs::remove_file(stale)?;
        }
        // A file and not a pipe, as at a judge: the program may map it, or never read it.
        let path = folder.join(self.files.input_file.as_deref().unwrap_or(Path::new("stdin")));
        fs::write(&path, input)?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command.stdin(if self.files.input_file.is_some() { Stdio::null() } else { File::open(path)?.into() });
        if self.is_moved {
            command.current_dir(folder);
            if let (None, Ok(here)) = (env::var_os("CLASSPATH"), env::current_dir()) {
                command.env("CLASSPATH", here);
            }
        }
        Ok(command)
    }

    fn cannot_run(&self, error: &io::Error) -> Failure {
        let name = self.words[0].display();
        if error.kind() != ErrorKind::NotFound {
            return Failure::io(format_args!("run {name}"), error);
        }
        let message = format!("cannot run {name}: there is no such program");
        let path = Path::new(&self.words[0]);
        if path.is_file() && path.components().count() == 1 {
            Failure::with_help(message, format!("for the file in this folder, write ./{name}"))
        } else if name.to_string().contains(' ') {
            Failure::with_help(message, "no shell reads the command, so do not put it in quotes")
        } else {
            Failure::new(message)
        }
    }

    /// Refuses a first run in which a shell or an interpreter found nothing to run.
    pub fn check_started(&self, run: &Run) -> Result<(), Failure> {
        let Ending::Exited(status) = run.ending else { return Ok(()) };
        let names_missing_file = |line: &str| {
            let mut missing = self.words[1..].iter().filter(|word| !Path::new(word).exists());
            line.contains("No such file") && missing.any(|word| line.contains(&*word.to_string_lossy()))
        };
        let is_telling = |line: &&str| names_missing_file(line) || NEVER_STARTED.iter().any(|sign| line.contains(sign));
        let shell_says = || matches!(status.code(), Some(126 | 127)).then(|| run.stderr.lines().last()).flatten();
        match run.stderr.lines().find(is_telling).or_else(shell_says).filter(|_| !status.success()) {
            Some(line) => Err(Failure::new(format!("the program did not start: {}", line.trim()))),
            None => Ok(()),
        }
    }
}
