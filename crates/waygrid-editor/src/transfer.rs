//! Other formats in, and pictures out.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use waygrid::{Format, Query, Reader, Solver, Source};
use waygrid_draw::{Overlays, Scene, Style, Theme, tr};
use waygrid_json::ErrorJson;

use crate::flags::{BLANK, suggestions};
use crate::{Failure, Result, limits, plan, remarks};

/// The kinds of picture that this build draws.
pub const PICTURES: &[&str] = if cfg!(feature = "raster") { &["svg", "png", "gif", "html"] } else { &["svg", "html"] };

/// Files that the user has picked: a level, and any that it links to.
#[derive(Deserialize)]
pub struct Import {
    /// The level's.
    name: String,
    /// In base 64, by name.
    files: BTreeMap<String, String>,
    #[serde(flatten)]
    choices: Choices,
}

/// The fields of the dialog, named like the command's flags. One that is empty says nothing.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Choices {
    format: String,
    level: String,
    /// Marks, parted by spaces.
    wall: String,
    floor: String,
    start: String,
    goal: String,
    costs: bool,
    labels: String,
    wall_list: String,
    /// The text of a rules file.
    rules: String,
}

impl Choices {
    fn applied_to(&self, reader: Reader) -> Result<Reader> {
        fn given(text: &str) -> Option<&str> {
            Some(text).filter(|text| !text.trim().is_empty())
        }
        fn marks(text: &str) -> impl Iterator<Item = &str> {
            text.split_whitespace().map(|mark| if mark == BLANK { "" } else { mark })
        }
        let mut reader = reader.with_costs(self.costs);
        reader = given(&self.format).map(str::parse).transpose()?.into_iter().fold(reader, Reader::with_format);
        reader = given(&self.labels).map(str::parse).transpose()?.into_iter().fold(reader, Reader::with_labels);
        reader = given(&self.level).into_iter().fold(reader, Reader::with_level);
        reader = marks(&self.wall).fold(reader, Reader::with_wall);
        reader = marks(&self.floor).fold(reader, Reader::with_floor);
        reader = marks(&self.start).fold(reader, Reader::with_start);
        reader = marks(&self.goal).fold(reader, Reader::with_goal);
        if let Some(size) = given(&self.wall_list) {
            let sides =
                size.split([' ', 'x', 'X', '×', ',']).filter(|side| !side.is_empty()).map(|side| side.parse().ok());
            let [Some(width), Some(height)] = Vec::from_iter(sides)[..] else {
                return Err(Failure::new(tr!("a size is a width and a height, such as 71x71")));
            };
            reader = reader.with_wall_list(width, height);
        }
        let rules = given(&self.rules).map(|rules| Source::bytes(rules).with_name(tr!("Rules")));
        Ok(rules.into_iter().try_fold(reader, Reader::with_rules)?)
    }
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
    /// The level as a level file, or the reason against it. Either comes with the other ways to read the file.
    pub fn converted(self) -> Result<Value> {
        let decoded = |(name, data): (String, String)| Ok((name, BASE64_STANDARD.decode(data).map_err(Failure::new)?));
        let mut files = self.files.into_iter().map(decoded).collect::<Result<BTreeMap<_, _>>>()?;
        let bytes = files.remove(&self.name).ok_or_else(|| Failure::new(tr!("the level is not among the files")))?;
        if let Some(text) = level_file_text(self.name.as_ref(), &bytes).filter(|_| self.choices.format.is_empty()) {
            return Ok(json!({ "text": text, "notes": [], "levels": [], "suggestions": [] }));
        }
        let reader = self.choices.applied_to(Reader::new().with_limits(limits()).with_linked_files(files))?;
        let (levels, loaded) = match reader.read_all(Source::bytes(&bytes).with_name(&self.name)) {
            Ok(entries) => {
                let levels = Vec::from_iter(entries.iter().filter_map(|entry| entry.name.clone()));
                let first = entries.into_iter().next().ok_or_else(|| Failure::new(tr!("the file holds no such level")));
                (levels, first?.loaded)
            }
            Err(error) => (Vec::new(), Err(error)),
        };
        let (mut answer, advice) = match loaded {
            Ok(loaded) => {
                let helps = loaded.warnings.iter().filter_map(|warning| ErrorJson::warning(warning).help);
                let text = loaded.level.to_toml_with_profiles(&loaded.profiles)?;
                let answer = json!({ "text": text, "notes": remarks(&loaded.warnings, &loaded.notes) });
                (answer, Vec::from_iter(helps.chain(loaded.notes)))
            }
            Err(error) => {
                let advice = Vec::from_iter(ErrorJson::of(&error).help);
                (json!(Failure::from(error).0), advice)
            }
        };
        answer["suggestions"] = suggestions(advice.iter().map(String::as_str)).into();
        answer["levels"] = levels.into();
        Ok(answer)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    kind: String,
    /// For a level that has no title.
    name: String,
    dark: bool,
    /// That of the plan which the page shows, so that the picture has the same one.
    budget: Option<u64>,
}

impl Picture {
    /// What `waygrid show` writes, in base 64.
    pub fn drawn(self, solver: &Solver, query: &Query) -> Result<Value> {
        let level = solver.level();
        let overlays = match level.crowd() {
            Some(_) => {
                let (plan, _) =
                    plan::planned(level, self.budget.into_iter().fold(query.clone(), Query::with_budget).into());
                plan.map(|plan| Overlays::of_plan(level, &plan))
            }
            None => solver.solve(query).map(|outcome| Overlays::of_outcome(solver, query, &outcome, None)),
        };
        // A level with no start or goal yet, or one too hard to solve, can still be drawn.
        let overlays = overlays.ok().transpose()?.unwrap_or_default();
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
