//! Recognises failures that come from how a program reads and prints, and not from how it solves.

use std::path::PathBuf;

use waygrid_draw::tr;

use super::tester::Tester;
use super::trial::{Clutter, Trial};
use crate::contest::run::program::{Files, plain_name};
use crate::exit::Failure;

/// What to change, if the program gets this input right once it is given other files than the flags say.
pub fn on_files(tester: &Tester<'_>, trial: &Trial) -> Result<Option<String>, Failure> {
    let given = &tester.settings.files;
    let source = tester.program.built.source.as_ref().map_or("", |(_, text)| text);
    let choices = |given: &Option<PathBuf>, stream| {
        let mut choices: Vec<_> = reopened(source, stream).take(2).map(Some).collect();
        choices.splice(..0, [None, given.clone()]);
        choices.dedup();
        choices
    };
    for output_file in choices(&given.output_file, "stdout") {
        for input_file in choices(&given.input_file, "stdin") {
            let files = Files { input_file, output_file: output_file.clone() };
            if files != *given && tester.passes_with(&trial.question, &files)? {
                return Ok(Some(change(given, &files)));
            }
        }
    }
    Ok(None)
}

/// Whether the program has printed nothing else than in this trial, whatever its input.
fn is_deaf(tester: &Tester<'_>, trial: &Trial) -> bool {
    tester.record().evidence.answers().iter().all(|other| other.got == trial.got)
}

/// What the failed run itself shows. A program can map stdin or open it anew, so an unread one is not proof alone.
pub fn on_run(tester: &Tester<'_>, trial: &Trial) -> Option<String> {
    match trial.clutter {
        Some(Clutter::Before) => {
            Some(tr!("The answer is right, but a prompt or a debug line comes before it. Print only the answer"))
        }
        Some(Clutter::After) => Some(tr!("The answer is right, but more output comes after it. Print only the answer")),
        None if trial.got.is_empty() && trial.run.succeeded() => {
            Some(tr!("For a program that uses files, as with freopen, give --input-file and --output-file"))
        }
        None if trial.run.ignored_stdin && is_deaf(tester, trial) => {
            Some(tr!("The program did not read stdin. Remove any leftover freopen, or name its file with --input-file"))
        }
        None => None,
    }
}

fn change(given: &Files, works: &Files) -> String {
    let flag = |flag: &str, name: &Option<PathBuf>| name.as_ref().map(|name| format!("{flag} {}", name.display()));
    let flags: Vec<_> = [flag("--input-file", &works.input_file), flag("--output-file", &works.output_file)]
        .into_iter()
        .flatten()
        .collect();
    let flags = flags.join(" ");
    match (&works.input_file, &works.output_file) {
        (None, None) => tr!("The program uses stdin and stdout, not files. Leave out --input-file and --output-file"),
        (Some(file), None) if *given == Files::default() => tr!(
            "A leftover freopen makes the program read {file}, not stdin. Remove it, or give {flags}",
            file = file.display(),
            flags
        ),
        _ if *given == Files::default() => tr!("The program opens files with freopen. Give {flags}", flags),
        _ => tr!("The program does not use the files that were named. Give just {flags}", flags),
    }
}

/// The files that a C or C++ source may open in place of a stream.
fn reopened<'a>(source: &'a str, stream: &'a str) -> impl Iterator<Item = PathBuf> + 'a {
    let code = source.lines().filter_map(|line| line.split("//").next());
    let calls = code.flat_map(|line| line.split("freopen").skip(1)).filter_map(|rest| rest.split(')').next());
    calls.filter(move |call| call.contains(stream)).filter_map(|call| plain_name(call.split('"').nth(1)?).ok())
}
