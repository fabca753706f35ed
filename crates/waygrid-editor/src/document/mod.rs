//! A level's text, changed so that its comments and layout stay. The level need not be valid.

mod ends;
mod entries;
mod fences;
mod keys;
mod map;
mod places;

use std::ops::Range;

use toml_edit::{DocumentMut, Item, TableLike};
use waygrid::Level;
use waygrid_draw::tr;
use waygrid_draw::words::translated;

pub use ends::End;
pub use entries::{cell_of, cells_in, way_of};
pub use map::Map;
pub use places::Place;

use crate::{Failure, Result};

pub struct Document(toml_edit::Document<String>);

impl Document {
    /// What the reader passes over round the TOML, such as a title, becomes a comment.
    pub fn parse(text: &str) -> Result<Self> {
        Self::of_toml(text.into()).or_else(|_| {
            let strict = Level::strict_toml(text);
            let lines = text.lines().zip(strict.lines().chain(std::iter::repeat("")));
            let kept = lines.map(|(typed, strict)| match (typed.trim(), strict.trim()) {
                (typed, "") if !typed.is_empty() => format!("# {typed}\n"),
                _ => format!("{strict}\n"),
            });
            Self::of_toml(kept.collect())
        })
    }

    fn of_toml(text: String) -> Result<Self> {
        let parsed = toml_edit::Document::parse(text);
        parsed
            .map(Self)
            .map_err(|error| Failure::new(tr!("the text is not TOML: {cause}", cause = translated(error.message()))))
    }

    pub fn text(&self) -> &str {
        self.0.raw()
    }

    /// In a path, the key of a list's entry is its index.
    pub fn get(&self, path: &[&str]) -> Option<&Item> {
        path.iter()
            .try_fold(self.0.as_item(), |item, key| item.get(key).or_else(|| item.get(key.parse::<usize>().ok()?)))
    }

    fn table(&self, path: &[&str]) -> impl Iterator<Item = (&str, &Item)> + use<'_> {
        self.get(path).and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter)
    }

    /// The characters that `[tiles]` defines, in its order.
    pub fn tiles(&self) -> impl Iterator<Item = (char, &dyn TableLike)> {
        self.table(&["tiles"]).filter_map(|(key, tile)| Some((key.parse().ok()?, tile.as_table_like()?)))
    }

    pub fn profiles(&self) -> impl Iterator<Item = &str> {
        self.table(&["profiles"]).map(|(name, _)| name)
    }

    /// The characters that the level or any of its profiles gives a meaning.
    pub fn defined_characters(&self) -> impl Iterator<Item = char> {
        let of_profiles = self.profiles().flat_map(|name| self.table(&["profiles", name, "tiles"]));
        self.table(&["tiles"]).chain(of_profiles).filter_map(|(key, _)| key.parse().ok())
    }

    /// Whether a character's tile has a field set to true, where `built_in` has it so unless it is defined anew.
    pub fn is(&self, character: char, field: &str, built_in: char) -> bool {
        let defined = self.get(&["tiles", &character.to_string()]);
        defined.map_or(character == built_in, |tile| tile.get(field).and_then(Item::as_bool) == Some(true))
    }

    pub fn has_crate(&self, character: char) -> bool {
        self.get(&["tiles", &character.to_string(), "crate"]).is_some_and(|it| it.as_bool() != Some(false))
    }

    /// The text of a level that has only these keys of this one.
    pub fn only(&self, keys: &[&str]) -> DocumentMut {
        let mut kept = self.0.clone().into_mut();
        kept.retain(|key, _| keys.contains(&key));
        kept
    }

    /// Replaces parts of the text, given in order, and leaves every other byte as it is.
    fn splice(&mut self, parts: Vec<(Range<usize>, String)>) -> Result<()> {
        if parts.is_empty() {
            return Ok(());
        }
        let (old, mut text, mut copied) = (self.text(), String::new(), 0);
        for (span, part) in parts {
            text.extend([&old[copied..span.start.max(copied)], &part]);
            copied = span.end;
        }
        text += &old[copied..];
        *self = Self::of_toml(text)?;
        Ok(())
    }

    fn rewrite(&mut self, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<()> {
        let mut toml = self.0.clone().into_mut();
        change(&mut toml)?;
        *self = Self::of_toml(toml.to_string())?;
        Ok(())
    }
}
