//! From text, or from the keywords of another language, to the file's keys.

use std::ops::Range;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::pieces::{self, LISTS, Pieces};
use super::places::{self, keyword_location};
use super::types::LevelFile;
use super::{Keywords, advice};
use crate::error::{Error, Location, Result};
use crate::formats::text::quoted;
use crate::limits::Limits;

pub(super) fn parse(text: &str, limits: &Limits) -> Result<(LevelFile, Pieces)> {
    let mut pieces = pieces::split(text, &[], limits)?;
    if !pieces.batches.is_empty() {
        // An entry whose header is written another way, or that has a table under it, ties its whole list to the head.
        let head = DeTable::parse_recoverable(&pieces.head).0.into_inner();
        let tied = Vec::from_iter(LISTS.map(|(list, _)| list).into_iter().filter(|list| head.contains_key(*list)));
        drop(head);
        if pieces.batches.iter().any(|batch| tied.contains(&batch.list)) {
            pieces = pieces::split(text, &tied, limits)?;
        }
    }
    let mut file = parse_piece(&pieces.head, text, 0)?;
    for batch in &mut pieces.batches {
        let piece = parse_piece(&batch.text(text), text, batch.bytes.start)?;
        batch.append(piece, &mut file);
    }
    Ok((file, pieces))
}

/// `piece` stands for the part of the whole text from `offset` on.
fn parse_piece(piece: &str, whole: &str, offset: usize) -> Result<LevelFile> {
    let place = |span: Range<usize>| Location::of(whole, offset + span.start..offset + span.end);
    let root = DeTable::parse(piece).map_err(|error| {
        let place = place(error.span().unwrap_or_default());
        advice::malformed(error.message(), &place.text).at(place)
    })?;
    if let Some(value) = root.get_ref().get("version")
        && let Some(version) = value.get_ref().as_integer()
    {
        check_version(version.as_str()).map_err(|error| error.at(place(value.span())))?;
    }
    LevelFile::deserialize(toml::de::Deserializer::from(root)).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let root = places::parse(piece);
        let misshapen = key_of(root.get_ref(), &span).and_then(|key| {
            // Only its value tells a tile's `hazard` from a mistyped `[[hazards]]`.
            let span = if key.get_ref() == "hazard" { span.clone() } else { key.span() };
            Some(advice::misshapen(error.message(), key.get_ref())?.at(place(span)))
        });
        misshapen.unwrap_or_else(|| advice::explain(error.message()).at(place(span)))
    })
}

/// The key, at any depth, whose value or one of whose items is at these bytes.
fn key_of<'a>(table: &'a DeValue<'a>, span: &Range<usize>) -> Option<&'a Spanned<DeString<'a>>> {
    table.as_table()?.iter().find_map(|(key, value)| {
        let mut parts = [value].into_iter().chain(value.get_ref().as_array().into_iter().flatten());
        parts.find_map(|part| if part.span() == *span { Some(key) } else { key_of(part.get_ref(), span) })
    })
}

pub(super) fn parse_keywords(keywords: &Keywords) -> Result<LevelFile> {
    keywords.get("version").map_or(Ok(()), |version| check_version(&version.to_string()))?;
    LevelFile::deserialize(keywords).map_err(|error| {
        let error = advice::explain(&error.to_string());
        let fails = |(key, value): &(&String, &Value)| {
            LevelFile::deserialize(Keywords::from_iter([((*key).clone(), (*value).clone())])).is_err()
        };
        let is_about = |key: &str| error.diagnostic().message() == format!("unknown key {}", quoted(key));
        let place = keywords.iter().find(fails).filter(|(key, _)| !is_about(key)).map(|(key, _)| keyword_location(key));
        error.at_known(place)
    })
}

/// It comes first, so that a later version's new keys are not reported as slips.
fn check_version(version: &str) -> Result<()> {
    let message = || format!("the level is of version {version}, but this waygrid reads version 1");
    if version == "1" { Ok(()) } else { Err(Error::invalid(message())) }
}
