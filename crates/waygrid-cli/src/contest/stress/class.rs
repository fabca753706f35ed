//! The verdicts on several programs: as a table, as JSON and as CSV.

use std::path::PathBuf;

use serde::Serialize;
use waygrid_draw::tr;
use waygrid_draw::words::{columns, harmless, padding};

use super::report::{Counterexample, Report, ReportJson, mebibytes};
use super::session::Settings;
use super::trial::Verdict;

pub struct Entry {
    pub file: PathBuf,
    /// Or why it could not be tested.
    pub report: Result<Report, String>,
}

impl Entry {
    pub fn has_passed(&self) -> bool {
        self.report.as_ref().is_ok_and(|report| report.counterexamples.is_empty())
    }
}

/// A program with one of its counterexamples, if it has any.
struct Row<'a> {
    entry: &'a Entry,
    found: Option<&'a Counterexample>,
}

fn rows(entries: &[Entry]) -> impl Iterator<Item = Row<'_>> {
    entries.iter().flat_map(|entry| {
        let found = entry.report.as_ref().map_or(&[][..], |report| &report.counterexamples);
        (0..found.len().max(1)).map(move |index| Row { entry, found: found.get(index) })
    })
}

impl Row<'_> {
    /// The verdict for a program to read, and for a person.
    fn verdict(&self) -> (&'static str, String) {
        match self.found.map(Counterexample::verdict) {
            _ if self.entry.report.is_err() => ("error", tr!("error")),
            None | Some(Verdict::Right) => ("passed", tr!("passed")),
            Some(Verdict::Wrong) => ("wrong", tr!("wrong")),
            Some(Verdict::Crash) => ("crash", tr!("crash")),
            Some(Verdict::Timeout) => ("timeout", tr!("timeout")),
            Some(Verdict::Memory) => ("memory", tr!("memory")),
        }
    }

    fn runs(&self) -> String {
        self.entry.report.as_ref().map_or(String::new(), |report| report.runs.to_string())
    }

    fn peak_memory(&self) -> Option<u64> {
        self.entry.report.as_ref().ok()?.peak_memory
    }

    fn saved(&self) -> String {
        self.found.and_then(|found| found.saved.as_ref()).map_or(String::new(), |path| path.display().to_string())
    }

    /// The most telling thing that there is to say.
    fn why(&self, settings: &Settings) -> String {
        let Some(found) = self.found else { return self.entry.report.as_ref().err().cloned().unwrap_or_default() };
        let hint = || found.hint.as_ref().filter(|_| found.verdict() == Verdict::Wrong).map(|hint| hint.text.clone());
        let why = found.note.clone().or_else(hint).or_else(|| found.undefined_behaviour());
        let why = why.unwrap_or_else(|| found.headline(settings));
        if self.entry.report.as_ref().is_ok_and(|it| it.has_other_faults) {
            tr!("{why}; other kinds of input fail too", why)
        } else {
            why
        }
    }
}

pub fn table(entries: &[Entry], settings: &Settings) -> String {
    let mut lines = vec![[tr!("file"), tr!("verdict"), tr!("runs"), tr!("peak memory"), tr!("input"), tr!("why")]];
    lines.extend(rows(entries).map(|row| {
        let (file, memory) =
            (row.entry.file.display().to_string(), row.peak_memory().map(mebibytes).unwrap_or_default());
        [file, row.verdict().1, row.runs(), memory, row.saved(), row.why(settings)].map(|it| harmless(&it).into_owned())
    }));
    let width = |column: usize| lines.iter().map(|line| columns(&line[column])).max().unwrap_or(0);
    let widths = [0, 1, 2, 3, 4, 5].map(width);
    let mut text = String::new();
    for line in &lines {
        let cells = line.iter().zip(widths).enumerate().map(|(column, (cell, width))| match column {
            2 | 3 => padding(cell, width) + cell,
            _ => cell.clone() + &padding(cell, width),
        });
        text = text + cells.collect::<Vec<_>>().join("  ").trim_end() + "\n";
    }
    let passed = entries.iter().filter(|entry| entry.has_passed()).count();
    format!("{text}\n{}\n", tr!("{passed} of {total} passed.", passed, total = entries.len()))
}

#[derive(Serialize)]
struct ClassJson<'a> {
    status: &'static str,
    programs: Vec<EntryJson<'a>>,
}

#[derive(Serialize)]
struct EntryJson<'a> {
    file: String,
    #[serde(flatten)]
    outcome: OutcomeJson<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum OutcomeJson<'a> {
    Tested(Box<ReportJson<'a>>),
    Untested { status: &'static str, message: &'a str },
}

pub fn json<'a>(entries: &'a [Entry], settings: &Settings) -> impl Serialize + use<'a> {
    let programs = entries.iter().map(|entry| EntryJson {
        file: entry.file.display().to_string(),
        outcome: match &entry.report {
            Ok(report) => OutcomeJson::Tested(Box::new(report.json(settings))),
            Err(message) => OutcomeJson::Untested { status: "error", message },
        },
    });
    ClassJson {
        status: if entries.iter().all(Entry::has_passed) { "passed" } else { "failed" },
        programs: programs.collect(),
    }
}

pub fn csv(entries: &[Entry], settings: &Settings) -> Vec<u8> {
    const WRITES: &str = "rows of one length can always be written to memory";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["file", "verdict", "runs", "peak_memory", "saved", "expected", "got", "why"]).expect(WRITES);
    for row in rows(entries) {
        let (file, memory) = (row.entry.file.display().to_string(), row.peak_memory().map(|bytes| bytes.to_string()));
        let [expected, got] = row
            .found
            .map(|it| [&it.trial.question.expected, &it.trial.got].map(|it| first_line(it)))
            .unwrap_or_default();
        let cells = [
            file,
            row.verdict().0.into(),
            row.runs(),
            memory.unwrap_or_default(),
            row.saved(),
            expected,
            got,
            row.why(settings),
        ];
        writer.write_record(cells.map(as_text)).expect(WRITES);
    }
    let bytes = writer.into_inner().expect(WRITES);
    // Without this mark, Excel reads UTF-8 as the system's old code page.
    if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
}

fn first_line(text: &str) -> String {
    waygrid_draw::words::shortened(text.lines().next().unwrap_or_default(), 200)
}

/// A cell that no spreadsheet takes for a formula, even one that splits the row at semicolons.
fn as_text(cell: String) -> String {
    let cell = harmless(&cell);
    if cell.parse::<i64>().is_ok() {
        return cell.into();
    }
    let is_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    cell.split(';')
        .map(|part| if is_formula(part) { format!("'{part}") } else { part.into() })
        .collect::<Vec<_>>()
        .join(";")
}
