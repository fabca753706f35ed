//! What the settings do to a level's text.

use serde::Deserialize;
use toml_edit::Value;
use waygrid::Direction;
use waygrid_draw::tr;

use crate::document::Document;
use crate::fences::{self, possible_sides};
use crate::resize::resize;
use crate::{Result, chasers, pieces, read};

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
    reach: Option<u32>,
    /// The team's `moves`; empty for one walker.
    team: Option<String>,
    leave: Option<bool>,
    overlap: Option<bool>,
}

impl Settings {
    /// Gives a note for each thing that had to go.
    pub fn apply(self, document: &mut Document) -> Result<Vec<String>> {
        let changes_steps = self.hex.is_some() || self.steps.is_some();
        let was_sound = changes_steps && read(document.text(), None).is_ok();
        let mut notes = match (self.team.as_deref(), document.has_team()) {
            (Some(""), true) => fences::keep(document, pieces::disband)?,
            (None | Some(""), _) | (_, true) => Vec::new(),
            (Some(_), false) => fences::keep(document, |it| pieces::form_team(it, None))?,
        };
        let has_team = document.has_team();
        let words = [
            (&["title"][..], self.title),
            (&["hex"], self.hex),
            (&["wrap"], self.wrap),
            (&["moves", "steps"], self.steps),
            (&["team", "moves"], self.team.filter(|_| has_team)),
        ];
        for (path, word) in words {
            match word.as_deref() {
                Some("") => document.remove(path)?,
                Some(word) => document.set(path, word)?,
                None => {}
            }
        }
        let switches = [
            (["moves", "wait"], self.wait, Value::from(1)),
            (["moves", "average"], self.average, true.into()),
            (["moves", "pay_start"], self.pay_start, true.into()),
            (["moves", "reach"], self.reach.map(|reach| reach > 1), i64::from(self.reach.unwrap_or(1)).into()),
            (["team", "leave"], self.leave.filter(|_| has_team), true.into()),
            (["team", "overlap"], self.overlap.filter(|_| has_team), true.into()),
        ];
        for (path, is_on, value) in switches {
            match is_on {
                Some(true) => document.set(&path, value)?,
                Some(false) => document.remove(&path)?,
                None => {}
            }
        }
        notes.extend(pieces::fit_to_settings(document)?.into_iter().chain(chasers::fit_to_settings(document)?));
        notes.dedup();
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
