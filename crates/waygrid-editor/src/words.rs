//! What the library says, as somebody in the editor needs to hear it.

use waygrid_draw::tr;
use waygrid_draw::words::translated;
use waygrid_json::ErrorJson;

use crate::flags::renamed;

/// In the editor's language, and with its fields and tools in place of flags.
pub fn retold(fault: ErrorJson) -> ErrorJson {
    let advice = |help: String| match () {
        () if help.contains("`--from X,Y`") => tr!("place one with the Start tool"),
        () if help.contains("`--to X,Y`") => tr!("place one with the Goal tool"),
        () if help.contains("rules alone") => tr!("add a line such as `size = [16, 9]` at the top"),
        () => renamed(&translated(&help)),
    };
    ErrorJson { message: renamed(&translated(&fault.message)), help: fault.help.map(advice), ..fault }
}

/// A line for each warning and note from reading a file.
pub fn remarks(warnings: &[waygrid::Diagnostic], notes: &[String]) -> Vec<String> {
    let line = |ErrorJson { message, help, .. }| match help {
        Some(help) => tr!("{message} ({help})", message, help),
        None => message,
    };
    let warnings = warnings.iter().map(|warning| line(retold(ErrorJson::warning(warning))));
    warnings.chain(notes.iter().map(|note| renamed(&translated(note)))).collect()
}
