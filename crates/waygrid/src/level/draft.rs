//! A level's parts before they are checked.

use std::collections::{BTreeMap, BTreeSet};

use super::chaser::Chaser;
use super::danger::{Fire, Hazards, Patrol};
use super::frame::Frame;
use super::geometry::Cell;
use super::goal::Goal;
use super::grid::Grid;
use super::link::Link;
use super::moves::{Ability, Moves};
use super::shape::{Hex, Shape, Wrap};
use super::team::{Piece, Team, TeamMoves};
use super::tile::Tile;
use super::variable::Variable;

/// What the builder and the readers fill in and lay rules over. `Level::from_draft` checks it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub grid: Grid,
    /// Empty means the tiles marked `start`, unless there is a team.
    pub starts: Vec<Cell>,
    pub team: Option<Team>,
    pub chasers: Vec<Chaser>,
    pub goal: Goal,
    pub moves: Moves,
    pub abilities: BTreeMap<String, Ability>,
    pub hazards: Hazards,
    pub fires: Vec<Fire>,
    pub patrols: Vec<Patrol>,
    pub frame: Frame,
    pub wrap: Wrap,
    pub hex: Option<Hex>,
    /// Stairs are not listed.
    pub links: Vec<Link>,
    pub vars: BTreeMap<String, Variable>,
    /// What map characters stand for. A reader puts in all that it defines. In a checked level it has exactly those
    /// that can come onto the board, built-in ones too: through `becomes`, and `.` if there are crates.
    pub legend: BTreeMap<char, Tile>,
    /// In a checked level, the name of every plate on the map or in any definition of a character.
    pub plates: BTreeSet<String>,
    /// Likewise, of every button.
    pub buttons: BTreeSet<String>,
    pub title: Option<String>,
}

impl Draft {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            starts: Vec::new(),
            team: None,
            chasers: Vec::new(),
            goal: Goal::default(),
            moves: Moves::default(),
            abilities: BTreeMap::new(),
            hazards: Hazards::default(),
            fires: Vec::new(),
            patrols: Vec::new(),
            frame: Frame::default(),
            wrap: Wrap::NONE,
            hex: None,
            links: Vec::new(),
            vars: BTreeMap::new(),
            legend: BTreeMap::new(),
            plates: BTreeSet::new(),
            buttons: BTreeSet::new(),
            title: None,
        }
    }

    pub fn shape(&self) -> Shape {
        Shape { width: self.grid.width(), height: self.grid.height(), wrap: self.wrap, hex: self.hex }
    }

    #[inline(always)]
    pub fn crowd(&self) -> Option<&Team> {
        self.team.as_ref().filter(|team| !cfg!(waygrid_lite) && team.moves == TeamMoves::AtOnce)
    }

    /// What one of its walkers plays: the walker's profile, or else this.
    pub fn played_by(&self, walker: &Piece) -> &Self {
        let profile = self.crowd().zip(walker.profile.as_ref()).and_then(|(team, name)| team.profiles.get(name));
        profile.map_or(self, |level| level.parts())
    }

    /// The tiles of the map, and then those that can replace them.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> + Clone {
        self.grid.used().map(|(_, tile)| tile).chain(self.legend.values())
    }

    /// Cuts the legend down to what can come onto the board, lists the plates and buttons, and gives back the whole legend.
    pub fn resolve_legend(&mut self) -> BTreeMap<char, Tile> {
        let defined = std::mem::take(&mut self.legend);
        let on_map = Vec::from_iter(self.grid.used().map(|(_, tile)| tile).filter(|tile| !tile.is_plain()));
        let tiles = || on_map.iter().copied().chain(defined.values());
        self.plates.extend(tiles().filter_map(Tile::plate).map(String::from));
        self.buttons.extend(tiles().filter_map(Tile::button).map(String::from));
        on_map.into_iter().for_each(|tile| add_successors(&mut self.legend, tile, &defined));
        defined
    }

    /// Turns `start` and `goal` marks on tiles into lists, unless the lists are given.
    pub fn resolve_marks(&mut self) {
        if self.starts.is_empty() && self.team.is_none() {
            self.starts = self.grid.cells_where(Tile::marks_start);
        }
        if self.goal.at.is_empty() {
            self.goal.at = self.grid.cells_where(Tile::marks_goal);
        }
        if self.grid.palette().iter().any(|tile| tile.marks_start() || tile.marks_goal()) {
            self.grid.map_palette(|_, tile| tile.with_start(false).with_goal(false));
        }
    }
}

/// Adds to a legend all that a tile on the map can bring onto the board. An unknown character is left out.
pub(super) fn add_successors(legend: &mut BTreeMap<char, Tile>, tile: &Tile, defined: &BTreeMap<char, Tile>) {
    let mut pending = Vec::from_iter(tile.becomes().into_iter().chain(tile.has_crate().then_some('.')));
    while let Some(character) = pending.pop() {
        if !legend.contains_key(&character)
            && let Some(next) = defined.get(&character).cloned().or_else(|| Tile::built_in(character))
        {
            pending.extend(next.becomes());
            legend.insert(character, next.with_start(false).with_goal(false));
        }
    }
}
