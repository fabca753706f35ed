//! The user's program: hands it an input and takes its answer.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tempfile::TempDir;
use waygrid_draw::tr;

use super::build::{BuildError, Built, Options, build};
use super::process::{self, Bounds, Ending, Run};
use super::{memory, sanitizer};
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
#[derive(clap::Args, Clone, Default, PartialEq)]
pub struct Files {
    /// Give the input in a file of this name, not on stdin
    #[arg(long, value_name = "NAME", value_parser = plain_name)]
    pub input_file: Option<PathBuf>,
    /// Take the answer from a file of this name, not from stdout
    #[arg(long, value_name = "NAME", value_parser = plain_name)]
    pub output_file: Option<PathBuf>,
}

pub fn plain_name(name: &str) -> Result<PathBuf, &'static str> {
    let is_plain = Path::new(name).file_name() == Some(name.as_ref());
    is_plain.then(|| name.into()).ok_or("give a file's name, without a folder")
}

/// How to make one run.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// Runs at the same time need different numbers.
    pub worker: usize,
    pub bounds: Bounds,
    pub files: &'a Files,
    /// Whether to run the build with the sanitizers.
    pub sanitized: bool,
    /// Whether to measure memory, which takes a process more.
    pub measured: bool,
    pub memory_limit: Option<u64>,
    pub last_argument: Option<&'a str>,
}

impl Conditions<'_> {
    /// On stdin and stdout, with nothing measured.
    pub fn plain(worker: usize, bounds: Bounds) -> Self {
        const STANDARD: &Files = &Files { input_file: None, output_file: None };
        Self {
            worker,
            bounds,
            files: STANDARD,
            sanitized: false,
            measured: false,
            memory_limit: None,
            last_argument: None,
        }
    }
}

pub struct Program<'a> {
    pub built: Built,
    /// Whether it runs in a scratch folder, so that the files of parallel runs neither clash nor replace the user's.
    is_moved: bool,
    has_not_started: AtomicBool,
    scratch: TempDir,
    hold: &'a Hold,
}

impl<'a> Program<'a> {
    /// One that is not built from source may be given named files only if `uses_files`.
    pub fn new(typed: &[OsString], options: &Options, uses_files: bool, hold: &'a Hold) -> Result<Self, BuildError> {
        let scratch = TempDir::with_prefix("waygrid-").map_err(|error| Failure::io("make a scratch folder", &error))?;
        let mut built = build(typed, options, scratch.path(), hold)?;
        let is_moved = built.source.is_some() || uses_files;
        for (place, word) in built.words.iter_mut().enumerate().filter(|_| is_moved) {
            // A bare first word is looked up in PATH, whatever files are here.
            let path = Path::new(word);
            if path.exists() && (place > 0 || path.components().count() > 1) {
                *word = path::absolute(path).map_or_else(|_| word.clone(), Into::into);
            }
        }
        Ok(Self { built, is_moved, has_not_started: AtomicBool::new(false), scratch, hold })
    }

    /// Runs it once. The answer is in the run's `stdout`.
    pub fn run(&self, input: &str, conditions: Conditions<'_>) -> Result<Run, Failure> {
        let folder = self.scratch.path().join(format!("run-{}", conditions.worker));
        let record = folder.with_extension("memory");
        let answer_file = conditions.files.output_file.as_ref().map(|name| folder.join(name));
        let mut command = self.command(conditions, &folder, &record);
        let stdin = set_up(input, conditions.files, &folder, &mut command);
        let stdin = stdin.map_err(|error| Failure::io("write the input", &error))?;
        let ran = process::run(&mut command, conditions.bounds, answer_file.as_deref(), self.hold);
        let mut run = ran.map_err(|error| self.cannot_run(&error))?;
        run.ignored_stdin =
            stdin.is_some_and(|mut file| !input.is_empty() && file.stream_position().is_ok_and(|at| at == 0));
        if let Some(record) = conditions.measured.then(|| memory::take_record(&record)).flatten() {
            let (status, peak) = record.map_err(|error| self.cannot_run(&error))?;
            run.peak_memory = Some(peak);
            run.ending = match run.ending {
                _ if conditions.memory_limit.is_some_and(|limit| peak > limit) => Ending::OutOfMemory,
                Ending::Exited(_) => Ending::Exited(status),
                ending => ending,
            };
        }
        if let Some(path) = answer_file.filter(|path| path.is_file()) {
            let read =
                File::open(path).and_then(|file| file.take(conditions.bounds.output).read_to_end(&mut run.stdout));
            read.map_err(|error| Failure::io("read the program's answer", &error))?;
        }
        Ok(run)
    }

    fn command(&self, conditions: Conditions<'_>, folder: &Path, record: &Path) -> Command {
        let sanitized = self.built.sanitized.as_ref().filter(|_| conditions.sanitized);
        let program = sanitized.unwrap_or(&self.built.words[0]);
        let mut command = Command::new(program);
        if let Some(launcher) = conditions.measured.then(|| memory::launcher(record, conditions.memory_limit)).flatten()
        {
            command = launcher;
            command.arg(program);
        }
        command.args(&self.built.words[1..]).args(conditions.last_argument);
        command.envs(sanitized.iter().flat_map(|_| sanitizer::ENVIRONMENT));
        if self.is_moved {
            command.current_dir(folder);
            if let (None, Ok(here)) = (env::var_os("CLASSPATH"), env::current_dir()) {
                command.env("CLASSPATH", here);
            }
        }
        command
    }

    /// Whether a test ended because this program could not be started.
    pub fn has_not_started(&self) -> bool {
        self.has_not_started.load(Relaxed) && !self.hold.interrupted()
    }

    fn cannot_run(&self, error: &io::Error) -> Failure {
        self.has_not_started.store(true, Relaxed);
        let name = self.built.words[0].display();
        if error.kind() != ErrorKind::NotFound {
            return Failure::io(format_args!("run {name}"), error);
        }
        let message = tr!("cannot run {name}: there is no such program", name);
        let path = Path::new(&self.built.words[0]);
        if path.is_file() && path.components().count() == 1 {
            Failure::with_help(message, tr!("for the file in this folder, write ./{name}", name))
        } else if name.to_string().contains(' ') {
            Failure::with_help(message, tr!("no shell reads the command, so do not put it in quotes"))
        } else {
            Failure::new(message)
        }
    }

    /// Refuses a first run in which a shell or an interpreter found nothing to run.
    pub fn check_started(&self, run: &Run) -> Result<(), Failure> {
        let Ending::Exited(status) = run.ending else { return Ok(()) };
        let names_missing_file = |line: &str| {
            let mut missing = self.built.words[1..].iter().filter(|word| !Path::new(word).exists());
            line.contains("No such file") && missing.any(|word| line.contains(&*word.to_string_lossy()))
        };
        let is_telling = |line: &&str| names_missing_file(line) || NEVER_STARTED.iter().any(|sign| line.contains(sign));
        let shell_says = || matches!(status.code(), Some(126 | 127)).then(|| run.stderr.lines().last()).flatten();
        match run.stderr.lines().find(is_telling).or_else(shell_says).filter(|_| !status.success()) {
            Some(line) => {
                self.has_not_started.store(true, Relaxed);
                Err(Failure::new(tr!("the program did not start: {why}", why = line.trim())))
            }
            None => Ok(()),
        }
    }
}

/// Leaves nothing in the folder but the input. Gives the file that is stdin, whose position the program shares.
fn set_up(input: &str, files: &Files, folder: &Path, command: &mut Command) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !path.is_dir() {
            fs::remove_file(path)?;
        }
    }
    // A file and not a pipe, as at a judge: the program may map it, or never read it.
    let path = folder.join(files.input_file.as_deref().unwrap_or(Path::new("stdin")));
    fs::write(&path, input)?;
    let stdin = files.input_file.is_none().then(|| File::open(path)).transpose()?;
    command.stdin(stdin.as_ref().map(File::try_clone).transpose()?.map_or_else(Stdio::null, Stdio::from));
    Ok(stdin)
}
