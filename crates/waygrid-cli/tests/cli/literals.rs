//! The string literals of a crate that could be messages.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Tests, and code whose text is for programmers or has a catalogue of its own.
const PASSED_OVER: [&str; 5] = ["tests", "tests.rs", "testing", "kernels.rs", "write.rs"];

/// What stands before a literal that no user meets as a finished English message.
const OTHER_USES: [&str; 4] = ["tr!(", "expect(", "unreachable!(", "panic!("];

pub fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Those of one line, with their escapes undone.
pub fn literals(folder: &Path) -> BTreeSet<String> {
    let is_read = |path: &PathBuf| {
        !path.strip_prefix(folder).unwrap().iter().any(|part| PASSED_OVER.iter().any(|name| part == *name))
    };
    let sources = files_under(folder).into_iter().filter(is_read).map(|path| fs::read_to_string(path).unwrap());
    sources.flat_map(|source| in_source(&source)).filter(|text| !text.contains('\n')).collect()
}

fn in_source(source: &str) -> Vec<String> {
    let source =
        ["#[cfg(test)]\nmod tests {", "\n#[test]"].iter().fold(source, |it, tests| it.split(tests).next().unwrap());
    let (mut found, mut rest) = (Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let before = source[..source.len() - rest.len()].trim_end();
        let (text, after) = match first {
            '/' if rest.starts_with("//") => (None, rest.split_once('\n').map_or("", |(_, after)| after)),
            '\'' if let Some(after) = ["'\"'", "'\\\"'"].iter().find_map(|it| rest.strip_prefix(it)) => (None, after),
            'r' if let Some(raw) = rest.strip_prefix("r#\"") => {
                raw.split_once("\"#").map(|(text, after)| (Some(text.to_owned()), after)).unwrap()
            }
            'r' if let Some(raw) = rest.strip_prefix("r\"") => (None, raw.split_once('"').unwrap().1),
            '"' => unescaped(&rest[1..]),
            _ => (None, &rest[first.len_utf8()..]),
        };
        found.extend(text.filter(|_| !OTHER_USES.iter().any(|call| before.ends_with(call))));
        rest = after;
    }
    found
}

/// The text up to the closing quote, and what follows that.
fn unescaped(mut rest: &str) -> (Option<String>, &str) {
    let mut text = String::new();
    loop {
        let at = rest.find(['"', '\\']).unwrap();
        text += &rest[..at];
        rest = match &rest.as_bytes()[at..] {
            [b'\\', b'\n', ..] => rest[at + 2..].trim_start(),
            [b'\\', escaped, ..] => {
                text.push(if *escaped == b'n' { '\n' } else { char::from(*escaped) });
                &rest[at + 2..]
            }
            _ => return (Some(text), &rest[at + 1..]),
        };
    }
}
