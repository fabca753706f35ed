//! A level file or a rules file that has been parsed, with its text kept to point into.

use std::path::Path;

use super::names::Meaning;
use super::places::Down::{Item, Key, Name};
use super::places::{Origin, Places};
use super::types::{LevelFile, ProfileTable};
use super::values::Place;
use super::{Keywords, syntax, tidied};
use crate::error::{Diagnostic, Error, Location, Result};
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
        let (text, notes) = tidied(text);
        let (file, pieces) = syntax::parse(&text, limits)?;
        Self::new(file, notes, Origin::Text(text, pieces))
    }

    pub fn of_keywords(keywords: Keywords) -> Result<Self> {
        Self::new(syntax::parse_keywords(&keywords)?, Vec::new(), Origin::Keywords(keywords))
    }

    fn new(file: LevelFile, notes: Vec<String>, origin: Origin) -> Result<Self> {
        let places = Places { origin: &origin, file: None, head: Default::default() };
        let (mut names, mut legend) = (Vec::new(), Legend::default());
        for (name, value) in file.names.iter().flatten() {
            let placed = |error: Error| error.at_known(places.of(&[Key("names"), Key(name)]));
            names.push((name.clone(), Meaning::of(value).map_err(placed)?));
        }
        for (key, fields) in file.tiles.iter().flatten() {
            let Some(character) = key.parse::<char>().ok().filter(|&character| character != '\n') else {
                let (shown, length) = (quoted(key), key.chars().count());
                let message = format!("a tile is named by one character, and {shown} is {length}");
                return Err(places.mistake(&[Key("tiles"), Name(key)], message));
            };
            if fields.at.is_some() {
                let help = "a tile stands wherever its character does; to name cells, use `[[cells]]`";
                return Err(places.mistake(&[Key("tiles"), Key(key), Name("at")], "unknown key `at`").with_help(help));
            }
            legend.insert(character, fields.over(Tile::floor()));
        }
        if let Some(index) = file.cells.iter().flatten().position(|entry| entry.at.is_none()) {
            let message = "missing key `at`: the cells to lay these fields over";
            return Err(places.mistake(&[Key("cells"), Item(index)], message));
        }
        drop(places);
        Ok(Self { file, notes, names, origin, name: None, legend })
    }

    pub fn rules(text: &str, path: Option<&Path>, limits: &Limits) -> Result<Self> {
        let name = path.map_or("the rules".into(), |path| path.display().to_string());
        Self { name: Some(name), ..Self::parse(text, limits)? }.without_map()
    }

    pub fn without_map(self) -> Result<Self> {
        if let Some(key) = self.file.map_keys().next() {
            let error = self.places().mistake(&[Name(key)], format!("a rules file cannot have `{key}`"));
            return Err(error.with_help("its rules are laid over the map of another file"));
        }
        Ok(self)
    }

    pub fn refuse_walkers(&self) -> Result<()> {
        let refusal =
            || self.places().mistake(&[Key("walkers"), Item(0)], "`[[walkers]]` cannot be used with a scenario");
        self.file.walkers.as_ref().map_or(Ok(()), |_| Err(refusal()))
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

    /// Where an entry of a table such as `[profiles]` is written.
    pub fn location(&self, table: &str, name: &str) -> Option<Location> {
        self.places().of(&[Key(table), Name(name)])
    }

    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// The map characters that its walkers and chasers name as places.
    pub fn place_characters(&self) -> impl Iterator<Item = char> {
        let walkers = self.file.walkers.iter().flatten().flat_map(|table| table.goal.iter().chain([&table.at]));
        walkers.chain(self.file.chasers.iter().flatten().map(|table| &table.at)).filter_map(Place::character)
    }

    pub(super) fn places(&self) -> Places<'_> {
        Places { origin: &self.origin, file: self.name.as_deref(), head: Default::default() }
    }

    /// Refuses a table of a rules file that seems meant for the map, if the format has no use for it.
    pub fn check_tables(&self, format: Format, has_characters: bool, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let (file, has_names) = (&self.file, matches!(format, Format::Tiled | Format::Ldtk));
        // A file with both tables serves maps of both kinds.
        if has_characters && file.tiles.is_some() || has_names && file.names.is_some() {
            return Ok(());
        }
        let idle = |table, lacks| {
            let message = format!("`[{table}]` has no effect, as the format `{format}` has no {lacks}");
            let place = self.places().of(&[Name(table)]).or_else(|| self.places().of(&[Name("profiles")]));
            Error::invalid(message).at_known(place)
        };
        if !self.names.is_empty() {
            let help = "give characters their rules under `[tiles]`, and cells under `[[cells]]`; or remove `[names]`";
            return Err(idle("names", "named layers, tiles or objects").with_help(help));
        }
        // Tiles also come onto the board through `becomes`, as the `.` of a filled pit, and in later edits.
        let is_named = file.cells.iter().flatten().any(|it| it.becomes.is_some() || it.places_crate());
        let of_profiles = file.profiles.iter().flatten().map(|(_, profile)| &profile.tiles);
        let mut characters = of_profiles.chain([&file.tiles]).flatten().flat_map(|tiles| tiles.keys()).peekable();
        if has_characters || is_named || characters.peek().is_none() {
            return Ok(());
        }
        let could_be_drawn =
            |it: &String| format == Format::Sokoban || it.chars().any(|it| Tile::built_in(it).is_some());
        // The level format without characters is a level made in code, whose caller keeps them for edits.
        if format != Format::Level && characters.any(could_be_drawn) {
            let help = "give cells their rules under `[[cells]]`, and an editor's tiles under `[names]`";
            return Err(idle("tiles", "map characters").with_help(help));
        }
        warnings.push(idle("tiles", "map characters").diagnostic().clone());
        Ok(())
    }

    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn variables(&self) -> impl Iterator<Item = &String> {
        self.file.vars.iter().flatten().map(|(name, _)| name)
    }
}
