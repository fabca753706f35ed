//! What the settings do to a level's text.

use serde::Deserialize;
use toml_edit::Value;
use waygrid::Direction;
use waygrid_draw::tr;

use crate::document::Document;
use crate::fences::possible_sides;
use crate::resize::resize;
use crate::{Result, read};

/// What is left out stays as it is. An empty string removes its key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    size: Option<[u32; 3]>,
    title: Option<String>,
    hex: Option<String>,
    wrap: Option<String>,
    steps: Option<String>,
    wait: Option<bool>,
    average: Option<bool>,
    pay_start: Option<bool>,
}

impl Settings {
    /// Gives a note for each thing that had to go.
    pub fn apply(self, document: &mut Document) -> Result<Vec<String>> {
        let changes_steps = self.hex.is_some() || self.steps.is_some();
        let was_sound = changes_steps && read(document.text(), None).is_ok();
        let words = [
            (&["title"][..], self.title),
            (&["hex"], self.hex),
            (&["wrap"], self.wrap),
            (&["moves", "steps"], self.steps),
        ];
        for (path, word) in words {
            match word.as_deref() {
                Some("") => document.remove(path)?,
                Some(word) => document.set(path, word)?,
                None => {}
            }
        }
        let switches = [
            ("wait", self.wait, Value::from(1)),
            ("average", self.average, true.into()),
            ("pay_start", self.pay_start, true.into()),
        ];
        for (key, is_on, value) in switches {
            match is_on {
                Some(true) => document.set(&["moves", key], value)?,
                Some(false) => document.remove(&["moves", key])?,
                None => {}
            }
        }
        let mut notes = Vec::new();
        if changes_steps && document.has_fences() && document.keep_fences_on(possible_sides(document))? {
            notes.push(tr!("the fences that these cells and steps cannot have were removed"));
        }
        notes.extend(self.size.map_or(Ok(Vec::new()), |size| resize(document, size))?);
        while let Some(path) = was_sound.then(|| refused_move(document)).flatten() {
            document.remove(&Vec::from_iter(path.iter().map(String::as_str)))?;
            notes.push(tr!("`{key}` was removed, as these steps do not have it", key = path.join(".")));
        }
        Ok(notes)
    }
}

/// The key of a `[moves]`, the level's or a profile's, that the reader refuses. The level's own `steps` is never it.
fn refused_move(document: &Document) -> Option<Vec<String>> {
    let error = read(document.text(), None).err()?;
    let facing = document.get(&["moves", "facing"]).and_then(|way| Direction::from_name(way.as_str()?));
    // A fault in a profile is placed at its name, so only the message tells the key.
    let path = match Vec::from_iter(error.diagnostic().message().split('`'))[..] {
        ["in the profile ", profile, _, key, ..] => vec!["profiles", profile, "moves", key],
        [_, key, ..] if key != "steps" => vec!["moves", key],
        [message] if facing.is_some_and(|way| message.ends_with(&format!("have no {way}"))) => vec!["moves", "facing"],
        _ => return None,
    };
    document.get(&path).map(|_| path.into_iter().map(String::from).collect())
}
