//! From what the user typed to a command that can be run: a source file is built first.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use waygrid_draw::words::harmless;

use super::process::{self, Ending};
use crate::exit::Failure;
use crate::interrupt::Hold;

const BUILD_TIME: Duration = Duration::from_secs(300);
/// It also names the interpreter itself, which starts far sooner than a version manager's wrapper.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

/// The words of a command. If the first word typed is a source file, it is built in `folder`.
pub fn command_words(typed: &[OsString], folder: &Path, hold: &Hold) -> Result<Vec<OsString>, Failure> {
    let Some((first, arguments)) = typed.split_first() else { return Err(Failure::new("there is no program to run")) };
    let source = Path::new(first);
    let builder = Builder { source, folder, hold };
    let extension = source.extension().and_then(OsStr::to_str).unwrap_or_default();
    // Judges define ONLINE_JUDGE, and solutions test it to choose between files and stdin.
    let c_flags = ["-O2", "-DONLINE_JUDGE", "-lm"];
    let mut words = match extension {
        _ if first.to_string_lossy().contains(' ') && !source.exists() => vec![first.clone()],
        "c" => builder.native(&["cc", "gcc", "clang"], &c_flags)?,
        "cpp" | "cc" | "cxx" => builder.native(&["c++", "g++", "clang++"], &c_flags)?,
        "rs" => builder.native(&["rustc"], &["-O", "--edition=2021", "--crate-name=solution"])?,
        "java" => builder.java()?,
        "py" => builder.python()?,
        _ => vec![first.clone()],
    };
    words.extend_from_slice(arguments);
    Ok(words)
}

struct Builder<'a> {
    source: &'a Path,
    folder: &'a Path,
    hold: &'a Hold,
}

impl Builder<'_> {
    /// The source's bytes, and a path to it that no tool can take for a flag.
    fn open(&self) -> Result<(Vec<u8>, PathBuf), Failure> {
        let opened = fs::read(self.source).and_then(|bytes| Ok((bytes, path::absolute(self.source)?)));
        opened.map_err(|error| Failure::io(format_args!("read {}", self.source.display()), &error))
    }

    fn native(&self, compilers: &[&str], flags: &[&str]) -> Result<Vec<OsString>, Failure> {
        let (_, source) = self.open()?;
        let binary = self.folder.join(format!("solution{}", env::consts::EXE_SUFFIX));
        self.tool(compilers, |compiler| compiler.arg(&source).arg("-o").arg(&binary).args(flags))?;
        Ok(vec![binary.into()])
    }

    fn python(&self) -> Result<Vec<OsString>, Failure> {
        let (_, source) = self.open()?;
        let names = if cfg!(windows) { ["py", "python"] } else { ["python3", "python"] };
        let printed = self.tool(&names, |python| python.args(["-c", PYTHON_CHECK]).arg(&source))?;
        let interpreter = Some(printed.trim()).filter(|path| Path::new(path).is_file()).unwrap_or(names[0]);
        Ok(vec![interpreter.into(), source.into()])
    }

    fn java(&self) -> Result<Vec<OsString>, Failure> {
        let (bytes, mut source) = self.open()?;
        let classes = self.folder.join("classes");
        // Judges want the class to be called Main whatever the file is called, and javac wants the two to agree.
        let public = public_class(&String::from_utf8_lossy(&bytes));
        if let Some(name) = public.as_deref().filter(|&name| source.file_stem() != Some(name.as_ref())) {
            source = self.folder.join(format!("{name}.java"));
            fs::write(&source, &bytes).map_err(|error| Failure::io("copy the source", &error))?;
        }
        let encoding = if str::from_utf8(&bytes).is_ok() { "UTF-8" } else { "ISO-8859-1" };
        self.tool(&["javac"], |javac| javac.args(["-encoding", encoding, "-d"]).arg(&classes).arg(&source))?;
        let mut mains = main_classes(&classes, "");
        mains.sort_by_key(|name| (name.rsplit('.').next() != public.as_deref(), name.len()));
        let no_main = || Failure::new(format!("{} has no class with a main method", self.source.display()));
        let main = mains.into_iter().next().ok_or_else(no_main)?;
        let java = ["java", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp"].map(OsString::from);
        Ok(java.into_iter().chain([classes.into(), main.into()]).collect())
    }

    /// Runs the first of these tools that is installed, and gives what it printed.
    fn tool(&self, names: &[&str], arguments: impl Fn(&mut Command) -> &mut Command) -> Result<String, Failure> {
        let source = self.source.display();
        for name in names {
            let run =
                match process::run(arguments(Command::new(name).stdin(Stdio::null())), BUILD_TIME, None, self.hold) {
                    Err(error) if error.kind() == ErrorKind::NotFound => continue,
                    run => run.map_err(|error| Failure::io(format_args!("run {name}"), &error))?,
                };
            if matches!(run.ending, Ending::Exited(status) if status.success()) {
                return Ok(String::from_utf8_lossy(&run.stdout).into_owned());
            }
            for line in run.stderr.lines().take(60) {
                // If stderr is gone there is nobody left to tell.
                let _ = writeln!(std::io::stderr(), "{}", harmless(&line.replace('\t', " ")));
            }
            return Err(Failure::new(format!("{source} does not compile with {name}")));
        }
        let help = format!("install {}, or build it yourself and give the command that runs it", names.join(" or "));
        Err(Failure::with_help(format!("cannot build {source}: {} is not installed", names[0]), help))
    }
}

/// The first public class that begins a line and is not inside another.
fn public_class(source: &str) -> Option<String> {
    let mut depth = 0isize;
    source.split_inclusive(['\n', ';']).find_map(|line| {
        let is_outermost = depth <= 0;
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        let declaration = line.trim_start().strip_prefix("public").filter(|_| is_outermost)?;
        let mut words =
            declaration.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$')).filter(|word| !word.is_empty());
        words.find(|&word| word == "class")?;
        words.next().map(str::to_owned)
    })
}

/// The full names of the compiled classes that have a method called `main`.
fn main_classes(folder: &Path, package: &str) -> Vec<String> {
    const NAME_CONSTANT: &[u8] = b"\x01\x00\x04main";
    let mut found = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            found.extend(main_classes(&path, &format!("{name}.")));
        } else if fs::read(&path)
            .is_ok_and(|class| class.windows(NAME_CONSTANT.len()).any(|part| part == NAME_CONSTANT))
        {
            found.push(name);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::public_class;

    #[test]
    fn finds_the_public_class_of_a_java_file() {
        assert_eq!(public_class("import java.util.*; public final class Main{}").as_deref(), Some("Main"));
        assert_eq!(public_class("// public class Old\npublic class P3956 {\n}").as_deref(), Some("P3956"));
        assert_eq!(public_class("class Main {\n  public static class Node {}\n}"), None);
    }
}
