//! Puts the script, the style and the data in one file.

use std::io::{BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use waygrid::Result;

use super::data::data;
use crate::CATALOGUE;
use crate::look::palette::{ALARM, FLOOR, GRID, INK, MUTED, PAPER, ROUTE, USER_ROUTE};
use crate::look::{Color, FONTS, Theme};
use crate::picture::Style;
use crate::scene::Scene;
use crate::text::words::escaped;
use crate::text::{Language, Locale};

/// Each module after those that it imports.
const SCRIPTS: [&str; 20] = [
    include_str!("../../page/board/dom.js"),
    include_str!("../../page/board/grid.js"),
    include_str!("../../page/board/route.js"),
    include_str!("../../page/board/scene.js"),
    include_str!("../../page/board/camera.js"),
    include_str!("../../page/board/painter.js"),
    include_str!("../../page/board/cells.js"),
    include_str!("../../page/board/axes.js"),
    include_str!("../../page/board/trails.js"),
    include_str!("../../page/board/figures.js"),
    include_str!("../../page/board/view.js"),
    include_str!("../../page/board/gestures.js"),
    include_str!("../../page/board/tooltip.js"),
    include_str!("../../page/board/legend.js"),
    include_str!("../../page/replay/playback.js"),
    include_str!("../../page/replay/panel.js"),
    include_str!("../../page/replay/moves.js"),
    include_str!("../../page/replay/keys.js"),
    include_str!("../../page/replay/inspector.js"),
    include_str!("../../page/replay/main.js"),
];

/// The scene as an HTML page.
pub fn page(scene: &Scene<'_>, style: &Style) -> Result<String> {
    let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(4)));
    let written = serde_json::to_writer(&mut packer, &data(scene)?).map_err(Into::into).and_then(|()| packer.flush());
    let packed =
        written.and_then(|()| packer.into_parts().0.finish()).expect("plain data can always be written to memory");
    // The modules share one scope here, so their imports are not needed.
    let lines = SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
    let script: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    let colors = [
        ("paper", PAPER),
        ("ink", INK),
        ("muted", MUTED),
        ("floor", FLOOR),
        ("line", GRID),
        ("route", ROUTE),
        ("user", USER_ROUTE),
        ("alarm", ALARM),
    ];
    let colors = colors
        .map(|(name, color)| format!("--{name}: light-dark({}, {});", Color::css(color.light), Color::css(color.dark)));
    let theme = match style.theme {
        Theme::Auto => "auto",
        Theme::Light => "light",
        Theme::Dark => "dark",
    };
    // The title is a user's text, so it goes in last, when there is nothing left for it to be mistaken for.
    Ok(translated(include_str!("../../page/replay/page.html"))
        .replace("{{theme}}", theme)
        .replace("{{lang}}", if Locale::current().language == Language::Chinese { "zh-Hans" } else { "en" })
        .replace("{{translations}}", &translations().to_string())
        .replace(
            "/* style */",
            &format!(
                ":root {{ {} --fonts: {FONTS}; }}\n{}",
                colors.join(" "),
                include_str!("../../page/replay/page.css")
            ),
        )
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
    let calls = SCRIPTS.iter().flat_map(|script| script.split("tr(\"").skip(1));
    let messages = calls.filter_map(|call| call.split('"').next()).map(|message| (message, CATALOGUE.get(message)));
    messages.filter(|(english, text)| english != text).collect()
}
