//! A level's parts before they are checked.

use std::collections::BTreeMap;

use super::danger::{Fire, Hazards, Patrol};
use super::frame::Frame;
use super::geometry::Cell;
use super::goal::Goal;
use super::grid::Grid;
use super::moves::{Ability, Moves};
use super::tile::Tile;

/// What the builder and the readers fill in and lay rules over. `Level::from_draft` checks it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub grid: Grid,
    /// Empty means the tiles marked `start`.
    pub starts: Vec<Cell>,
    pub goal: Goal,
    pub moves: Moves,
    pub abilities: BTreeMap<String, Ability>,
    pub hazards: Hazards,
    pub fires: Vec<Fire>,
    pub patrols: Vec<Patrol>,
    pub frame: Frame,
}

impl Draft {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            starts: Vec::new(),
            goal: Goal::default(),
            moves: Moves::default(),
            abilities: BTreeMap::new(),
            hazards: Hazards::default(),
            fires: Vec::new(),
            patrols: Vec::new(),
            frame: Frame::default(),
        }
    }

    /// Turns `start` and `goal` marks on tiles into lists, unless the lists are given.
    pub fn resolve_marks(&mut self) {
        if self.starts.is_empty() {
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
