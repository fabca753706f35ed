//! A level file or a rules file that has been parsed, with its text kept to point into.

use std::path::Path;

use super::names::Meaning;
use super::places::Down::{Item, Key};
use super::places::{Origin, Places};
use super::types::{LevelFile, ProfileTable, TileFields};
use super::{Keywords, keywords, syntax};
use crate::error::{Diagnostic, Error, Result};
use crate::formats::format::Format;
use crate::formats::import::Legend;
use crate::formats::text::quoted;
use crate::level::Tile;
use crate::limits::Limits;

#[derive(Debug)]
pub(in crate::formats) struct Sheet {
    pub(super) file: LevelFile,
    pub(super) notes: Vec<String>,
    pub names: Vec<(String, Meaning)>,
    origin: Origin,
    /// Of a rules file, whose mistakes show up while another file is being read.
    name: Option<String>,
    legend: Legend,
}

impl Sheet {
    pub fn parse(text: &str, limits: &Limits) -> Result<Self> {
        let (text, notes) = syntax::tidied(text);
        let (file, pieces) = syntax::parse(&text, limits)?;
        Self::new(file, notes, Origin::Text(text, pieces))
    }

    pub fn of_keywords(keywords: Keywords) -> Result<Self> {
        Self::new(keywords::parse(&keywords)?, Vec::new(), Origin::Keywords(keywords))
    }

    fn new(file: LevelFile, notes: Vec<String>, origin: Origin) -> Result<Self> {
        let mut sheet = Self { file, notes, origin, name: None, legend: Legend::default(), names: Vec::new() };
        sheet.names = sheet.read_names()?;
        sheet.legend = sheet.read_legend()?;
        if let Some(index) = sheet.file.cells.iter().flatten().position(|entry| entry.at.is_none()) {
            let place = sheet.places().value(&[Key("cells"), Item(index)]);
            return Err(Error::invalid("missing key `at`: the cells to lay these fields over").at_known(place));
        }
        Ok(sheet)
    }

    pub fn rules(text: &str, path: Option<&Path>, limits: &Limits) -> Result<Self> {
        let name = path.map_or("the rules".into(), |path| path.display().to_string());
        Self { name: Some(name), ..Self::parse(text, limits)? }.without_map()
    }

    pub fn without_map(self) -> Result<Self> {
        if let Some(key) = self.file.map_keys().next() {
            return Err(Error::invalid(format!("a rules file cannot have `{key}`"))
                .with_help("its rules are laid over the map of another file")
                .at_known(self.places().key(&[], key)));
        }
        Ok(self)
    }

    pub fn profile_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.file.profiles.iter().flatten().map(|(name, _)| name.as_str())
    }

    /// A profile as a rules file.
    pub fn profile(&self, name: &str) -> Option<Result<Self>> {
        let ProfileTable { tiles, moves, abilities, vars } = self.file.profiles.as_ref()?.get(name)?.clone();
        let file = LevelFile { tiles, moves, abilities, vars, ..LevelFile::default() };
        Some(Self::new(file, Vec::new(), Origin::Keywords(Keywords::new())))
    }

    /// Where a profile is written.
    pub fn profile_location(&self, name: &str) -> Option<crate::error::Location> {
        self.places().key(&[Key("profiles")], name)
    }

    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    pub(super) fn places(&self) -> Places<'_> {
        Places::new(&self.origin, self.name.as_deref())
    }

    /// Warns of a table that a format has no use for.
    pub fn idle_table_warnings(&self, format: Format, has_characters: bool) -> Vec<Diagnostic> {
        // An editor's tiles can name characters in `becomes`, and a crate turns a pit into `.`.
        let overlays = self.file.cells.iter().flatten();
        let is_named = self.names.iter().any(|(_, meaning)| meaning.names_a_character())
            || overlays.into_iter().any(TileFields::names_a_character);
        let has_names = matches!(format, Format::Tiled | Format::Ldtk);
        let tables = [
            ("tiles", !self.legend.is_empty() && !has_characters && !is_named, "map characters"),
            ("names", !self.names.is_empty() && !has_names, "named layers, tiles or objects"),
        ];
        let warning = |(table, _, lacks)| {
            Diagnostic::new(format!("`[{table}]` has no effect, as the format `{format}` has no {lacks}"))
                .at_known(self.places().key(&[], table))
        };
        tables.into_iter().filter(|&(_, is_idle, _)| is_idle).map(warning).collect()
    }

    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn variables(&self) -> impl Iterator<Item = &String> {
        self.file.vars.iter().flatten().map(|(name, _)| name)
    }

    /// Where an entry of `[names]` is written.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn name_location(&self, name: &str) -> Option<crate::error::Location> {
        self.places().key(&[Key("names")], name)
    }

    fn read_names(&self) -> Result<Vec<(String, Meaning)>> {
        let entry = |(name, value): (&String, _)| match Meaning::of(value) {
            Ok(meaning) => Ok((name.clone(), meaning)),
            Err(error) => Err(error.at_known(self.places().value(&[Key("names"), Key(name)]))),
        };
        self.file.names.iter().flatten().map(entry).collect()
    }

    fn read_legend(&self) -> Result<Legend> {
        let entry = |(key, fields): (&String, &TileFields)| {
            let character = key.parse::<char>().ok().filter(|&character| character != '\n').ok_or_else(|| {
                Error::invalid(format!(
                    "a tile is named by one character, and {} is {}",
                    quoted(key),
                    key.chars().count()
                ))
                .at_known(self.places().key(&[Key("tiles")], key))
            })?;
            if fields.at.is_some() {
                return Err(Error::invalid("unknown key `at`")
                    .with_help("a tile stands wherever its character does; to name cells, use `[[cells]]`")
                    .at_known(self.places().key(&[Key("tiles"), Key(key)], "at")));
            }
            Ok((character, fields.over(Tile::floor())))
        };
        self.file.tiles.iter().flatten().map(entry).collect()
    }
}
