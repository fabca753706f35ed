//! What the library says, as somebody in the editor needs to hear it.

use waygrid_draw::tr;
use waygrid_draw::words::translated;
use waygrid_json::ErrorJson;

/// In the editor's language, and with no advice to pass a flag that the page has no field for.
pub fn retold(fault: ErrorJson) -> ErrorJson {
    let advice = |help: String| match () {
        () if help.contains("`--from") && help.contains("`--to") => tr!("place it with the Start or Goal tool"),
        () if help.contains("`--from") => tr!("place one with the Start tool"),
        () if help.contains("`--to") => tr!("place one with the Goal tool"),
        () if help.contains("`--rules") => tr!("add a line such as `size = [16, 9]` at the top"),
        () => translated(&help),
    };
    ErrorJson { message: translated(&fault.message), help: fault.help.map(advice), ..fault }
}

/// A line for each warning and note from reading a file.
pub fn remarks(warnings: &[waygrid::Diagnostic], notes: &[String]) -> Vec<String> {
    let line = |ErrorJson { message, help, .. }| match help {
        Some(help) => tr!("{message} ({help})", message, help),
        None => message,
    };
    let warnings = warnings.iter().map(|warning| line(retold(ErrorJson::warning(warning))));
    warnings.chain(notes.iter().map(|note| translated(note))).collect()
}
