//! What every reader is given, and what it gives back.

use rustc_hash::FxHashMap;

use crate::error::{Diagnostic, Location, Site};
use crate::formats::grids::Marks;
use crate::level::{Cell, Draft, Tile};
use crate::limits::Limits;

/// The tiles that a `[tiles]` table gives to characters.
pub(in crate::formats) type Legend = FxHashMap<char, Tile>;

/// Finds a part of the level in the file. It runs only for an error or a warning.
pub(in crate::formats) type Locator<'a> = Box<dyn Fn(&Site) -> Option<Location> + 'a>;

/// The character in each cell of a row, where that is known. Rows are counted through the floors.
pub(in crate::formats) type Characters<'a> = dyn Fn(u32) -> Vec<Option<char>> + 'a;

#[derive(Clone, Copy)]
pub(in crate::formats) struct Context<'a> {
    pub limits: &'a Limits,
    /// The rules file's characters, which win over the format's own.
    pub legend: &'a Legend,
    pub marks: &'a Marks,
    /// Whether the user named the format, and so has said that the file is to be taken as it stands.
    pub is_named: bool,
}

/// A level as its file gave it, before rules are laid over it and it is checked.
pub(in crate::formats) struct Import<'a> {
    pub draft: Draft,
    pub warnings: Vec<Diagnostic>,
    pub notes: Vec<String>,
    pub locator: Option<Locator<'a>>,
    /// Only if the map is drawn in characters.
    pub characters: Option<Box<Characters<'a>>>,
    /// The water of a Moving AI map, which the draft has as walls.
    pub water: Vec<Cell>,
}

impl Import<'_> {
    pub fn new(draft: Draft) -> Self {
        Self { draft, warnings: Vec::new(), notes: Vec::new(), locator: None, characters: None, water: Vec::new() }
    }
}
