//! Runs the commands of a page and compares what they print.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::page::{Page, files, root};

/// Gives the mistakes. With `bless`, mends those that it can instead.
pub fn run(page: &Page, bless: bool) -> Vec<String> {
    let (mut mistakes, mut mends, mut scratch) = (Vec::new(), Vec::new(), None);
    for block in page.blocks("console") {
        let folder = scratch.get_or_insert_with(scratch_copy).path();
        let mut next = block.first;
        for lines in block.lines.chunk_by(|_, line| !line.starts_with("$ ")) {
            let (number, shown) = (next + 1, &lines[1..]);
            next += lines.len();
            let mistake = match output(lines[0], folder) {
                Ok(printed) if fits(shown, &Vec::from_iter(printed.trim_end().lines())) => continue,
                Ok(printed) if bless && !shown.iter().any(is_gap) => {
                    let indented = printed.lines().map(|line| format!("{}{line}", block.indent).trim_end().to_owned());
                    mends.push((number..next, Vec::from_iter(indented)));
                    continue;
                }
                Ok(printed) => format!("{}\n--- shown\n{}\n--- printed\n{printed}", lines[0], shown.join("\n")),
                Err(cause) => format!("{}: {cause}", lines[0]),
            };
            mistakes.push(format!("{}:{number}: {mistake}", page.name));
        }
    }
    if !mends.is_empty() {
        let mut lines: Vec<String> = page.text.lines().map(String::from).collect();
        mends.into_iter().rev().for_each(|(old, new)| drop(lines.splice(old, new)));
        fs::write(root().join(&page.name), lines.join("\n") + "\n").unwrap();
    }
    mistakes
}

fn scratch_copy() -> TempDir {
    let scratch = TempDir::new().unwrap();
    for name in files() {
        let copy = scratch.path().join(&name);
        fs::create_dir_all(copy.with_file_name("")).unwrap();
        fs::copy(root().join(name), copy).unwrap();
    }
    scratch
}

/// Both streams of a command, in the order written.
fn output(line: &str, folder: &Path) -> Result<String, &'static str> {
    let words = line.strip_prefix("$ waygrid").ok_or("only `$ waygrid` commands can be run; use a `sh` block")?;
    let mut words = shlex::split(words).ok_or("a quote is not closed")?;
    let mut printed = tempfile::tempfile().unwrap();
    let mut stdout = printed.try_clone().unwrap();
    if let [.., arrow, file] = &words[..]
        && arrow == ">"
    {
        stdout = File::create(folder.join(file)).map_err(|_| "the file after `>` cannot be written")?;
        words.truncate(words.len() - 2);
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_waygrid"));
    command.args(words).current_dir(folder).env("NO_COLOR", "1").env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    command.env("LC_ALL", "C").env_remove("WAYGRID_ASCII");
    let status = command.stdin(Stdio::null()).stdout(stdout).stderr(printed.try_clone().unwrap()).status().unwrap();
    status.code().filter(|&code| code <= 3).ok_or("the command crashed")?;
    let mut text = String::new();
    printed.rewind().and_then(|()| printed.read_to_string(&mut text)).map_err(|_| "the output is not text")?;
    Ok(text)
}

fn is_gap(line: &&str) -> bool {
    line.trim_end() == "..."
}

/// Blanks at the ends of lines and blank lines at the end do not count, as editors strip and add them.
fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([gap, rest @ ..], _) if is_gap(gap) => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        ([line, rest @ ..], [other, others @ ..]) => line.trim_end() == other.trim_end() && fits(rest, others),
        _ => printed.is_empty() && shown.iter().all(|line| line.trim().is_empty()),
    }
}

#[test]
fn only_a_gap_skips_lines() {
    assert!(fits(&["a", "...", "d", ""], &["a ", "b", "c", "d"]) && fits(&["...", "a", "..."], &["a"]));
    assert!(!fits(&["a"], &["a", "b"]) && !fits(&["a", "b"], &["a"]) && !fits(&["...", "a"], &["a", "b"]));
}

#[test]
fn a_wrong_output_is_reported_with_its_line() {
    let text = "Title\n\n```console\n$ waygrid --version > saved.txt\n$ waygrid --version\nwaygrid 0.0.0\n```\n";
    let mistakes = run(&Page { name: "page.md".into(), text: text.into() }, false);
    assert!(matches!(&mistakes[..], [only] if only.starts_with("page.md:5: $ waygrid --version\n")), "{mistakes:?}");
}
