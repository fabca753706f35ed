//! Puts the script, the style and the data in one file.

use std::io::{BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use waygrid::Result;

use super::data::data;
use crate::CATALOGUE;
use crate::look::Theme;
use crate::picture::Style;
use crate::scene::Scene;
use crate::text::Locale;
use crate::text::words::escaped;

/// Pairs each file of `page` with its text.
macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

/// The page's files, which other pages may use too. Each script comes after those that it imports.
pub const PAGE_FILES: [(&str, &str); 28] = files![
    "board/parts.css",
    "replay/page.css",
    "board/dom.js",
    "board/grid.js",
    "board/walks.js",
    "board/route.js",
    "board/scene.js",
    "board/camera.js",
    "board/painter.js",
    "board/fences.js",
    "board/cells.js",
    "board/axes.js",
    "board/trails.js",
    "board/figures.js",
    "board/cast.js",
    "board/crowd.js",
    "board/view.js",
    "board/gestures.js",
    "board/tooltip.js",
    "board/legend.js",
    "replay/playback.js",
    "replay/panel.js",
    "replay/moves.js",
    "replay/keys.js",
    "replay/inspector.js",
    "replay/player.js",
    "replay/follower.js",
    "replay/main.js"
];

fn texts(ending: &str) -> impl Iterator<Item = &'static str> {
    PAGE_FILES.into_iter().filter(move |(name, _)| name.ends_with(ending)).map(|(_, text)| text)
}

/// The scene as an HTML page.
pub fn page(scene: &Scene<'_>, style: &Style) -> Result<String> {
    let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(4)));
    let written =
        serde_json::to_writer(&mut packer, &data(scene, true)?).map_err(Into::into).and_then(|()| packer.flush());
    let packed =
        written.and_then(|()| packer.into_parts().0.finish()).expect("plain data can always be written to memory");
    // The modules share one scope here, so their imports are not needed.
    let lines = texts(".js").flat_map(str::lines).filter(|line| !line.starts_with("import "));
    let script: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    let theme = match style.theme {
        Theme::Auto => "auto",
        Theme::Light => "light",
        Theme::Dark => "dark",
    };
    // The title is a user's text, so it goes in last, when there is nothing left for it to be mistaken for.
    Ok(translated(include_str!("../../page/replay/page.html"))
        .replace("{{theme}}", theme)
        .replace("{{lang}}", Locale::current().language.tag())
        .replace("{{translations}}", &translations().to_string())
        .replace("/* style */", &String::from_iter(texts(".css")))
        .replace("/* script */", &script.join("\n"))
        .replace("{{data}}", &BASE64_STANDARD.encode(packed))
        .replace("{{title}}", &escaped(if scene.title.is_empty() { "waygrid" } else { &scene.title })))
}

/// The page with each `{{tr message}}` in the current language.
fn translated(html: &str) -> String {
    let mut pieces = html.split("{{tr ");
    let start = pieces.next().unwrap_or_default();
    let rest =
        pieces.filter_map(|piece| piece.split_once("}}")).flat_map(|(message, rest)| [CATALOGUE.get(message), rest]);
    std::iter::once(start).chain(rest).collect()
}

/// What the script's calls of `tr` give, where that differs from English.
fn translations() -> serde_json::Value {
    let calls = texts(".js").flat_map(|script| script.split("tr(\"").skip(1));
    let messages = calls.filter_map(|call| call.split('"').next()).map(|message| (message, CATALOGUE.get(message)));
    messages.filter(|(english, text)| english != text).collect()
}

#[cfg(test)]
mod tests {
    use crate::look::palette::{ALARM, FLOOR, GOAL, GRID, INK, MUTED, PAPER, ROUTE, USER_ROUTE};
    use crate::look::{Color, FONTS};

    #[test]
    fn the_style_sheet_has_the_colours_and_fonts_of_the_pictures() {
        let names = ["paper", "ink", "muted", "floor", "line", "route", "user", "goal", "alarm"];
        let colors = [PAPER, INK, MUTED, FLOOR, GRID, ROUTE, USER_ROUTE, GOAL, ALARM]
            .map(|color| format!("light-dark({}, {})", Color::css(color.light), Color::css(color.dark)));
        let sheet = String::from_iter(super::texts("parts.css"));
        for (name, value) in names.into_iter().zip(colors).chain([("fonts", FONTS.into())]) {
            assert!(sheet.contains(&format!("--{name}: {value};")), "--{name}: {value};");
        }
    }
}
