//! The command's flags in the library's messages, as the fields and tools of the page.

use serde_json::{Map, Value, json};
use waygrid_draw::tr;
use waygrid_draw::words::listed;

/// What stands in a field of marks for an empty cell of a table.
pub const BLANK: &str = "''";

/// The flags of a text such as `--wall '*' --costs`, each with its value if it has one. `None` for other text.
fn parse(text: &str) -> Option<Vec<(&str, Option<String>)>> {
    let flags = text.strip_prefix("--")?.split(" --").map(|flag| {
        let Some((name, value)) = flag.split_once([' ', '=']) else { return (flag, None) };
        let unquoted = value.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).filter(|_| value != BLANK);
        (name, Some(unquoted.map_or(value.into(), |value| value.replace(r"'\''", "'"))))
    });
    Some(flags.collect())
}

/// The label of the field that the dialog for opening a file has for a flag.
fn field(flag: &str) -> Option<String> {
    Some(match flag {
        "format" => tr!("Format"),
        "level" => tr!("Level"),
        "wall" => tr!("Walls"),
        "floor" => tr!("Floor"),
        "start" => tr!("Start"),
        "goal" => tr!("Goal"),
        "costs" => tr!("Numbers are costs"),
        "labels" => tr!("Labels"),
        "wall-list" => tr!("Size of a list of walls"),
        _ => return None,
    })
}

fn told(flag: &str, value: Option<&str>) -> Option<String> {
    Some(match (flag, value) {
        ("from", None) => tr!("the Start tool"),
        ("to", None) => tr!("the Goal tool"),
        ("from", Some(cell)) => tr!("the start at ({cell})", cell = cell.replace(',', ", ")),
        ("to", Some(cell)) => tr!("the goal at ({cell})", cell = cell.replace(',', ", ")),
        ("rules", _) => format!("`{}`", tr!("Rules")),
        (_, None) => format!("`{}`", field(flag)?),
        (_, Some(value)) => format!("`{}`", tr!("{field}: {value}", field = field(flag)?, value)),
    })
}

fn told_all(flags: &[(&str, Option<String>)]) -> Option<String> {
    flags.iter().map(|(flag, value)| told(flag, value.as_deref())).collect::<Option<Vec<_>>>().map(listed)
}

/// The message with the page's name for each flag in backticks.
pub fn renamed(message: &str) -> String {
    let mut pieces = message.split('`');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    while let Some(code) = pieces.next() {
        match pieces.next() {
            Some(rest) => text += &(parse(code).and_then(|it| told_all(&it)).unwrap_or(format!("`{code}`")) + rest),
            None => text += &format!("`{code}"),
        }
    }
    text
}

/// Each set of flags that the messages suggest and the dialog has fields for: its label, and what goes in the fields.
pub fn suggestions<'a>(messages: impl Iterator<Item = &'a str>) -> Vec<Value> {
    let suggestion = |code: &str| {
        let flags = parse(code)?;
        let mut fields = Map::new();
        for (flag, value) in &flags {
            field(flag)?;
            let value = if *flag == "costs" { true.into() } else { value.clone()?.into() };
            fields.insert((*flag).into(), value);
        }
        // The size in a message is only an example.
        let label = told_all(&flags).filter(|_| !fields.contains_key("wall-list"))?.replace('`', "");
        Some(json!({ "label": label, "fields": fields }))
    };
    let mut all = Vec::new();
    for next in messages.flat_map(|message| message.split('`').skip(1).step_by(2)).filter_map(suggestion) {
        all.extend((!all.contains(&next)).then_some(next));
    }
    all
}
