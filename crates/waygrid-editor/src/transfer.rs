//! Other formats in, and pictures out.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use waygrid::{Format, Query, Reader, Solver, Source};
use waygrid_draw::{Overlays, Scene, Style, Theme, tr};

use crate::{Failure, Result, limits, remarks};

/// The kinds of picture that this build draws.
pub const PICTURES: &[&str] = if cfg!(feature = "raster") { &["svg", "png", "gif", "html"] } else { &["svg", "html"] };

/// Files that the user has picked: a level, and any that it links to.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// The level's.
    name: String,
    /// In base 64, by name.
    files: BTreeMap<String, String>,
    format: Option<String>,
    level: Option<String>,
    /// Marks, parted by spaces.
    wall: Option<String>,
    start: Option<String>,
    goal: Option<String>,
}

/// The text of a level file, even one with mistakes, with `\n` at the ends of lines. `None` for another format.
pub fn level_file_text(name: &Path, bytes: &[u8]) -> Option<String> {
    let reader = Reader::new().with_limits(limits()).with_linked_files(BTreeMap::new());
    let is_level_file = match reader.read(Source::bytes(bytes).with_name(name)) {
        Ok(loaded) => loaded.format == Format::Level,
        Err(_) => name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")),
    };
    // Text in an unknown encoding would be spoilt by saving it.
    let (text, _, is_spoilt) = encoding_rs::UTF_8.decode(bytes);
    (is_level_file && !is_spoilt).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

impl Import {
    pub fn converted(self) -> Result<Value> {
        let decoded = |(name, data): (String, String)| Ok((name, BASE64_STANDARD.decode(data).map_err(Failure::new)?));
        let mut files = self.files.into_iter().map(decoded).collect::<Result<BTreeMap<_, _>>>()?;
        let bytes = files.remove(&self.name).ok_or_else(|| Failure::new(tr!("the level is not among the files")))?;
        if let Some(text) = level_file_text(self.name.as_ref(), &bytes).filter(|_| self.format.is_none()) {
            return Ok(json!({ "text": text, "notes": [], "levels": [] }));
        }
        let reader = Reader::new().with_limits(limits()).with_linked_files(files);
        let reader = self.format.map(|name| name.parse()).transpose()?.into_iter().fold(reader, Reader::with_format);
        let reader = self.wall.iter().flat_map(|marks| marks.split_whitespace()).fold(reader, Reader::with_wall);
        let reader = self.start.iter().flat_map(|marks| marks.split_whitespace()).fold(reader, Reader::with_start);
        let reader = self.goal.iter().flat_map(|marks| marks.split_whitespace()).fold(reader, Reader::with_goal);
        let mut entries = reader.read_all(Source::bytes(&bytes).with_name(&self.name))?;
        let levels = Vec::from_iter(entries.iter().filter_map(|entry| entry.name.clone()));
        let picked = entries.iter().position(|entry| self.level.is_none() || entry.name == self.level);
        let loaded =
            entries.swap_remove(picked.ok_or_else(|| Failure::new(tr!("the file holds no such level")))?).loaded?;
        let notes = remarks(&loaded.warnings, &loaded.notes);
        Ok(json!({ "text": loaded.level.to_toml_with_profiles(&loaded.profiles)?, "notes": notes, "levels": levels }))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    kind: String,
    /// For a level that has no title.
    name: String,
    dark: bool,
}

impl Picture {
    /// What `waygrid show` writes, in base 64.
    pub fn drawn(self, solver: &Solver, query: &Query) -> Result<Value> {
        let level = solver.level();
        let overlays = match solver.solve(query) {
            Ok(outcome) => Overlays::of_outcome(solver, query, &outcome, None)?,
            // A level with no start or goal yet, or one too hard to solve, can still be drawn.
            Err(_) => Overlays::default(),
        };
        let title = level.title().map_or(self.name, String::from);
        let scene = Scene::new(solver, query, Overlays { title, whole: true, ..overlays })?;
        let style = Style { theme: if self.dark { Theme::Dark } else { Theme::Light }, ..Style::default() };
        let bytes = match self.kind.as_str() {
            "svg" => waygrid_draw::svg(&scene, &style)?.into_bytes(),
            "html" => waygrid_draw::page(&scene, &Style::default())?.into_bytes(),
            #[cfg(feature = "raster")]
            "png" => waygrid_draw::png(&scene, &style)?,
            #[cfg(feature = "raster")]
            "gif" => waygrid_draw::gif(&scene, &style)?,
            _ => return Err(Failure::new(tr!("a picture is one of: {kinds}", kinds = PICTURES.join(", ")))),
        };
        Ok(json!({ "data": BASE64_STANDARD.encode(bytes) }))
    }
}
