//! Messages about values that came as keywords or JSON, and so have no file.

use waygrid::Diagnostic;

/// The file name of a place among such values.
pub const KEYWORDS: &str = "<keywords>";

/// The library's own message. A place among keywords is shown as the keyword.
pub fn describe(diagnostic: &Diagnostic) -> String {
    let whole = diagnostic.to_string();
    let keyword = diagnostic.location().filter(|place| place.file.as_deref() == Some(KEYWORDS));
    keyword.zip(whole.split_once(": ")).map(|(place, (_, rest))| format!("{}: {rest}", place.text)).unwrap_or(whole)
}
