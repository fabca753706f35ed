//! From what the user typed to a command that can be run: a source file is built first.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use waygrid_draw::tr;

use super::java::{main_classes, public_class};
use super::process::{self, Bounds, OUTPUT_LIMIT, Run};
use super::source::{self, Language};
use super::{memory, sanitizer};
use crate::diagnostics;
use crate::exit::Failure;
use crate::interrupt::Hold;

const BUILD_TIME: Duration = Duration::from_secs(300);
/// It also names the interpreter itself, which starts far sooner than a version manager's wrapper.
const PYTHON_CHECK: &str = "import os, sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
    os.write(1, b'python ' + getattr(os, 'fsencode', str)(sys.executable or ''))";

#[derive(Default)]
pub struct Options {
    pub compiler_flags: Vec<OsString>,
    /// Whether to make a second build, with sanitizers.
    pub sanitize: bool,
}

#[derive(Default)]
pub struct Built {
    pub words: Vec<OsString>,
    /// The program to run in place of the first word for the sanitizers' checks.
    pub sanitized: Option<OsString>,
    pub warnings: String,
    /// The source file as the user named it, and its text.
    pub source: Option<(PathBuf, String)>,
}

/// Why there is no program, and what the compiler said.
pub struct BuildError {
    pub failure: Failure,
    pub log: String,
}

impl From<Failure> for BuildError {
    fn from(failure: Failure) -> Self {
        Self { failure, log: String::new() }
    }
}

/// If the first word typed is a source file, it is built in `folder`.
pub fn build(typed: &[OsString], options: &Options, folder: &Path, hold: &Hold) -> Result<Built, BuildError> {
    let Some((first, arguments)) = typed.split_first() else {
        return Err(Failure::new(tr!("there is no program to run")).into());
    };
    let name = Path::new(first);
    let is_quoted_command = first.to_string_lossy().contains(' ') && !name.exists();
    let Some(language) = Language::of(name).filter(|&it| it != Language::Other && !is_quoted_command) else {
        return Ok(Built { words: typed.into(), ..Built::default() });
    };
    for word in
        arguments.iter().filter(|word| language != Language::Python && word.as_encoded_bytes().starts_with(b"-"))
    {
        source::refuse_compiler_flag(word)?;
        diagnostics::warn(&tr!(
            "`{word}` goes to the program; flags for the compiler go in `--compiler-flags`",
            word = word.display()
        ));
    }
    // No tool can take an absolute path for a flag.
    let opened = fs::read(name).and_then(|bytes| Ok((bytes, path::absolute(name)?)));
    let (bytes, path) = opened.map_err(|error| Failure::io(format_args!("read {}", name.display()), &error))?;
    let builder = Builder { name, path, options, folder, hold };
    let mut built = match language {
        Language::C => builder.c_family("CC", &["cc", "gcc", "clang"], "c", "-std=gnu17")?,
        Language::Cpp => builder.c_family("CXX", &["c++", "g++", "clang++"], "c++", "-std=gnu++17")?,
        Language::Java => builder.java(&bytes)?,
        Language::Rust => builder.rust()?,
        Language::Python | Language::Other => builder.python()?,
    };
    built.words.extend_from_slice(arguments);
    Ok(Built { source: Some((name.into(), String::from_utf8_lossy(&bytes).into())), ..built })
}

struct Builder<'a> {
    name: &'a Path,
    path: PathBuf,
    options: &'a Options,
    folder: &'a Path,
    hold: &'a Hold,
}

/// A compiler or an interpreter: its command, and any arguments that always go with it.
type Tool = Vec<OsString>;

fn tools(names: &[&str]) -> Vec<Tool> {
    names.iter().map(|name| vec![name.into()]).collect()
}

impl Builder<'_> {
    fn binary(&self, name: &str) -> OsString {
        self.folder.join(format!("{name}{}", env::consts::EXE_SUFFIX)).into()
    }

    fn c_family(&self, variable: &str, names: &[&str], language: &str, standard: &str) -> Result<Built, BuildError> {
        let chosen = env::var(variable).ok().filter(|command| !command.trim().is_empty());
        let chosen =
            chosen.map(|command| source::split(&command).map_err(|why| Failure::new(format!("{variable}: {why}"))));
        let compilers =
            chosen.transpose()?.filter(|words| !words.is_empty()).map_or_else(|| tools(names), |it| vec![it]);
        let compile = |binary: &OsString, flags: &[&str]| {
            self.first_installed(&compilers, "--version", |compiler| {
                // Judges define ONLINE_JUDGE, and solutions test it to choose between files and stdin.
                compiler.args(["-x", language]).arg(&self.path).args([
                    "-x",
                    "none",
                    standard,
                    "-O2",
                    "-DONLINE_JUDGE",
                    "-lm",
                ]);
                compiler
                    .args(memory::stack_flag())
                    .args(&self.options.compiler_flags)
                    .args(flags)
                    .arg("-o")
                    .arg(binary);
            })
        };
        let (plain, sanitized) = (self.binary("solution"), self.binary("sanitized"));
        thread::scope(|scope| {
            let second = || self.options.sanitize && compile(&sanitized, sanitizer::FLAGS).is_ok();
            let second = thread::Builder::new().spawn_scoped(scope, second);
            let (_, run) = compile(&plain, &["-Wall", "-Wno-unused-result", "-Wno-sign-compare"])?;
            let has_sanitizers = second.is_ok_and(|second| second.join().unwrap_or(false));
            let sanitized = has_sanitizers.then(|| sanitized.clone());
            Ok(Built { words: vec![plain.clone()], sanitized, warnings: self.log(&run), source: None })
        })
    }

    fn rust(&self) -> Result<Built, BuildError> {
        let (binary, flags) = (self.binary("solution"), &self.options.compiler_flags);
        let has_edition = flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"--edition"));
        let (_, run) = self.first_installed(&tools(&["rustc"]), "--version", |rustc| {
            rustc.arg(&self.path).arg("-o").arg(&binary).args(["-O", "--crate-name=solution"]);
            rustc.args((!has_edition).then_some("--edition=2021")).args(flags);
        })?;
        Ok(Built { words: vec![binary], warnings: self.log(&run), ..Built::default() })
    }

    fn python(&self) -> Result<Built, BuildError> {
        let mut pythons = tools(&if cfg!(windows) { ["py", "python"] } else { ["python3", "python"] });
        loop {
            let check = |python: &mut Command| _ = python.args(["-c", PYTHON_CHECK]).arg(&self.path);
            let (worked, run) = self.first_installed(&pythons, "--version", check)?;
            if let Some(path) = run.stdout.strip_prefix(b"python ") {
                let path = str::from_utf8(path).ok().filter(|path| Path::new(path).is_file());
                let interpreter = path.map_or_else(|| pythons[worked][0].clone(), OsString::from);
                let words = vec![interpreter, self.path.clone().into()];
                return Ok(Built { words, warnings: self.log(&run), ..Built::default() });
            }
            // A stub that offers to install Python may exit with 0.
            let stub = pythons.drain(..=worked).collect::<Vec<_>>();
            if pythons.is_empty() {
                return Err(self.not_installed(&stub).into());
            }
        }
    }

    fn java(&self, bytes: &[u8]) -> Result<Built, BuildError> {
        let classes = self.folder.join("classes");
        // Judges want the class to be called Main whatever the file is called, and javac wants the two to agree.
        let public = public_class(&String::from_utf8_lossy(bytes));
        let copy = self.folder.join(format!("{}.java", public.as_deref().unwrap_or("Main")));
        fs::write(&copy, bytes).map_err(|error| Failure::io("copy the source", &error))?;
        let encoding = if str::from_utf8(bytes).is_ok() { "UTF-8" } else { "ISO-8859-1" };
        let of_copy = Builder { path: copy, ..*self };
        let (_, run) = of_copy.first_installed(&tools(&["javac"]), "-version", |javac| {
            javac
                .args(["-encoding", encoding, "-d"])
                .arg(&classes)
                .args(&self.options.compiler_flags)
                .arg(&of_copy.path);
        })?;
        let mut mains = main_classes(&classes, "");
        mains.sort_by_key(|name| (name.rsplit('.').next() != public.as_deref(), name.len()));
        let no_main = || Failure::new(tr!("{file} has no class with a main method", file = self.name.display()));
        let main = mains.into_iter().next().ok_or_else(no_main)?;
        let java = ["java", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp"].map(OsString::from);
        let words = java.into_iter().chain([classes.into(), main.into()]).collect();
        Ok(Built { words, warnings: of_copy.log(&run), ..Built::default() })
    }

    /// Runs the first of these tools that is installed, and says which it was. Windows and macOS have stubs in the
    /// place of some, which fail even to give their `version`.
    fn first_installed(
        &self,
        tools: &[Tool],
        version: &str,
        arguments: impl Fn(&mut Command),
    ) -> Result<(usize, Run), BuildError> {
        for (index, tool) in tools.iter().enumerate() {
            let Some(run) = self.run(tool, &arguments)? else { continue };
            if run.succeeded() {
                return Ok((index, run));
            } else if self.run(tool, |tool| _ = tool.arg(version))?.is_some_and(|run| run.succeeded()) {
                let message =
                    tr!("{file} does not compile with {tool}", file = self.name.display(), tool = tool[0].display());
                return Err(BuildError { failure: Failure::new(message), log: self.log(&run) });
            }
        }
        Err(self.not_installed(tools).into())
    }

    fn not_installed(&self, tools: &[Tool]) -> Failure {
        let (file, tool) = (self.name.display(), tools[0][0].display());
        Failure::with_help(
            tr!("cannot build {file}: {tool} is not installed", file, tool),
            tr!("install it, or build the program yourself and give the command that runs it"),
        )
    }

    fn run(&self, tool: &Tool, arguments: impl Fn(&mut Command)) -> Result<Option<Run>, Failure> {
        let mut command = Command::new(&tool[0]);
        arguments(command.args(&tool[1..]).stdin(Stdio::null()));
        match process::run(&mut command, Bounds { time: BUILD_TIME, output: OUTPUT_LIMIT }, None, self.hold) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            run => run.map(Some).map_err(|error| Failure::io(format_args!("run {}", tool[0].display()), &error)),
        }
    }

    /// What a tool said, with the source under the name that the user knows.
    fn log(&self, run: &Run) -> String {
        run.stderr.replace(&*self.path.to_string_lossy(), &self.name.to_string_lossy()).trim_end().into()
    }
}
