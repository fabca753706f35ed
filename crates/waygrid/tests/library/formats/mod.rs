//! Reading and writing files.

mod contest;
mod level_file;
mod plain_maps;
mod queries;
mod routes;
mod saved_forms;

use waygrid::{Diagnostic, Error, Format, Level, Loaded, Reader, Result, Source};

fn load(text: &str) -> Result<Loaded> {
    Reader::new().read(Source::bytes(text))
}

fn load_as(format: Format, bytes: impl AsRef<[u8]>) -> Result<Loaded> {
    Reader::new().with_format(format).read(Source::bytes(&bytes))
}

fn with_rules(rules: &str) -> Reader {
    Reader::new().with_rules(Source::bytes(rules).with_name("rules.toml")).unwrap()
}

fn cost(level: &Level) -> Option<f64> {
    level.solve().unwrap().map(|route| route.cost().as_f64())
}

/// The line, and the text that is underlined.
fn pointed_at(diagnostic: &Diagnostic) -> (usize, &str) {
    let place = diagnostic.location().unwrap_or_else(|| panic!("no place in: {diagnostic}"));
    (place.line, &place.text[place.underline.clone()])
}

#[track_caller]
fn assert_mistake(error: &Error, line: usize, underlined: &str, says: &str) {
    assert!(error.to_string().contains(says), "expected {says:?} in: {error}");
    assert_eq!(pointed_at(error.diagnostic()), (line, underlined), "{error}");
}
