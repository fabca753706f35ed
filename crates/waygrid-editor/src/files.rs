//! What is built in: the page's files, and the levels to start from.

use serde_json::{Value, json};
use waygrid::{Format, Query, Solver};
use waygrid_draw::{Locale, Overlays};

use crate::transfer::PICTURES;
use crate::{Answer, CATALOGUE, Result, analysis, read};

/// Pairs each file of a folder with its text.
macro_rules! files {
    ($folder:literal: $($name:literal),*) => { &[$(($name, include_str!(concat!("../", $folder, "/", $name)))),*] };
}

const PAGE: &[(&str, &str)] = files!("page":
    "board.js", "cast-panel.js", "cast-tool.js", "crowd-panel.js", "dialogs.js", "document.js", "documents.js", "draft-list.js", "drafts.js", "editor.css", "engine.js",
    "exporting.js", "fence-tool.js",  "gallery.js", "icon.svg", "icons.js", "importer.js", "index.html", "journal.js", "language.js",
    "main.js", "model.js", "modes.js", "pad.js", "palette.js", "plan-report.js", "play.js", "regions.js", "replay.js", "report.js",
    "saving.js", "server.js", "settings.js", "shortcuts.js", "sides.js", "source.js", "steering.js", "tile-look.js", "tools.js", "transfer.js"
);

const LEVELS: &[(&str, &str)] = files!("levels":
    "blank.toml", "gatehouse.toml", "wrong-lock.toml", "rink.toml", "storeroom.toml", "marsh.toml", "cellar.toml",
    "car-park.toml", "labyrinth.toml", "crossing.toml"
);

/// The media type and the text of a file of the page. The paths are those under `crates/`, so that imports lead to the
/// same files here as there.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path == "/" { "/waygrid-editor/page/index.html" } else { path };
    let folders = [("/waygrid-editor/page/", PAGE), ("/waygrid-draw/page/", &waygrid_draw::PAGE_FILES[..])];
    let (name, files) = folders.into_iter().find_map(|(folder, files)| Some((path.strip_prefix(folder)?, files)))?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    files.iter().find(|(known, _)| *known == name).map(|&(_, text)| (media_type, text))
}

/// Each level to start from with its route, the formats that this build reads and draws, and the page's words.
pub fn examples(query: &Query) -> Result<Answer> {
    let example = |&(name, text): &(&str, &str)| -> Result<Value> {
        let solver = Solver::new(read(text, None)?.level);
        let title = solver.level().title().unwrap_or("Blank");
        // A thumbnail shows no plan.
        let answer = match solver.level().crowd() {
            Some(_) => Answer::with_scene(Value::Null, &solver, query, Overlays::default())?,
            None => analysis::solve(&solver, query.clone().into())?,
        };
        Ok(json!({ "name": name, "title": title, "text": text, "scene": answer.scene }))
    };
    let examples = LEVELS.iter().map(example).collect::<Result<Value>>()?;
    let formats = Value::from_iter(Format::ALL.iter().map(|format| format.name()));
    let messages = waygrid_draw::CATALOGUE.messages().iter().chain(CATALOGUE.messages());
    Ok(json!({
        "examples": examples,
        "formats": formats,
        "pictures": PICTURES,
        "language": Locale::current().language.tag(),
        "messages": Value::from_iter(messages.map(|(english, text)| (english, text.as_str()))),
    })
    .into())
}
