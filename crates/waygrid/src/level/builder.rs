//! Making a level in code.

use super::chaser::Chaser;
use super::checked::Level;
use super::cost_plane::{CostArray, Float};
use super::danger::{Fire, Hazard, Patrol};
use super::draft::Draft;
use super::frame::Frame;
use super::geometry::Cell;
use super::goal::Goal;
use super::grid::Grid;
use super::link::Link;
use super::moves::{Ability, Moves};
use super::picture::{grid_from_rows, stack_floors};
use super::shape::{Hex, Wrap};
use super::team::Team;
use super::tile::Tile;
use super::tile_ids::TileIds;
use super::validate::on_map;
use super::variable::Variable;
use crate::error::{Error, Result};
use crate::limits::Limits;

/// Says in code all that a level file can. Mistakes are reported by [`build`](Self::build).
///
/// ```
/// use waygrid::{Ability, Goal, Hazard, Level, Moves, Tile, Window};
///
/// let level = Level::builder(8, 3)
///     .start((0, 1))
///     .goal(Goal::at([(7, 1)]))
///     .tile((3, 1), Tile::floor().with_needs("hammer"))
///     .ability("hammer", Ability::default().with_charges(1))
///     .hazard(Hazard::new((5, 1), Window::between(0, 9)).with_blast(1))
///     .moves(Moves::default().with_wait(1.0))
///     .build()?;
/// assert_eq!(level.hazards().count(), 1);
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LevelBuilder {
    map: Map,
    /// How many floors the rows of the map are split into.
    floors: Option<u32>,
    placed: Vec<(Cell, Tile)>,
    /// Its grid is a placeholder, unless the map is `Map::Kept`.
    draft: Draft,
    limits: Limits,
}

/// The map is not made before `build`, when the limits are known.
#[derive(Clone, Debug)]
enum Map {
    Open(u32, u32),
    Drawn(String),
    Floors(Vec<String>),
    Walls(u32, Vec<u8>),
    Costs(u32, CostArray),
    Kept,
}

impl Level {
    /// Starts from open floor of this size.
    pub fn builder(width: u32, height: u32) -> LevelBuilder {
        LevelBuilder::new(Map::Open(width, height))
    }

    /// Starts from rows of characters: `.` floor, `#` wall, `S` start, `G` goal, a digit for floor of that cost,
    /// and whatever [`legend`](LevelBuilder::legend) adds. Empty lines before and after the rows do not count.
    pub fn from_map(map: &str) -> LevelBuilder {
        LevelBuilder::new(Map::Drawn(map.to_owned()))
    }

    /// Starts from maps of one size, each as for [`from_map`](Self::from_map), the lowest floor first.
    pub fn from_floors(maps: impl IntoIterator<Item = impl Into<String>>) -> LevelBuilder {
        LevelBuilder::new(Map::Floors(maps.into_iter().map(Into::into).collect()))
    }

    /// Starts from rows of `width` cells laid end to end, in which `true` is a wall.
    pub fn from_walls(width: u32, walls: impl IntoIterator<Item = bool>) -> LevelBuilder {
        LevelBuilder::new(Map::Walls(width, walls.into_iter().map(u8::from).collect()))
    }

    /// Starts from rows of `width` costs laid end to end, in which infinity is a wall.
    pub fn from_costs(width: u32, costs: impl IntoIterator<Item = f64>) -> LevelBuilder {
        Self::from_cost_slice(width, &Vec::from_iter(costs))
    }

    /// The same as [`from_costs`](Self::from_costs) for an array of `f32` or `f64`, which it reads in one pass.
    ///
    /// ```
    /// let costs: [f32; 6] = [1.0, 9.0, 1.0, 1.0, 1.5, 1.0];
    /// let level = waygrid::Level::from_cost_slice(3, &costs).start((0, 0)).goal(waygrid::Goal::at([(2, 0)])).build()?;
    /// assert_eq!(level.solve()?.unwrap().cost(), 4.5);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn from_cost_slice(width: u32, costs: &[impl Float]) -> LevelBuilder {
        LevelBuilder::new(Map::Costs(width, CostArray::of(costs)))
    }

    /// Starts from this level, to make a changed one.
    pub fn into_builder(self) -> LevelBuilder {
        LevelBuilder { limits: self.limits().clone(), draft: self.into_draft(), ..LevelBuilder::new(Map::Kept) }
    }
}

impl LevelBuilder {
    fn new(map: Map) -> Self {
        let draft = Draft::new(Grid::filled(1, 1, Tile::floor()));
        Self { map, floors: None, placed: Vec::new(), draft, limits: Limits::default() }
    }

    /// Says what a character of the map stands for. Open floor is the character `.`.
    pub fn legend(mut self, character: char, tile: Tile) -> Self {
        self.draft.legend.insert(character, tile);
        self
    }

    /// Replaces the tile of one cell.
    pub fn tile(mut self, cell: impl Into<Cell>, tile: Tile) -> Self {
        self.placed.push((cell.into(), tile));
        self
    }

    /// Sets the start, in place of any marked on the map.
    pub fn start(self, cell: impl Into<Cell>) -> Self {
        self.starts([cell])
    }

    /// Sets several starts, of which the best is used.
    pub fn starts(mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.draft.starts = cells.into_iter().map(Into::into).collect();
        self
    }

    /// Sets several walkers, in place of a start.
    pub fn team(mut self, team: Team) -> Self {
        (self.draft.team, self.draft.starts) = (Some(team), Vec::new());
        self
    }

    /// Adds a chaser.
    pub fn chaser(mut self, chaser: Chaser) -> Self {
        self.draft.chasers.push(chaser);
        self
    }

    /// Sets the goal. If it names no cells, those marked on the map count.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.draft.goal = goal;
        self
    }

    /// Sets how the walker may move.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.draft.moves = moves;
        self
    }

    /// Defines an ability.
    pub fn ability(mut self, name: impl Into<String>, ability: Ability) -> Self {
        self.draft.abilities.insert(name.into(), ability);
        self
    }

    /// Defines a variable.
    pub fn variable(mut self, name: impl Into<String>, variable: Variable) -> Self {
        self.draft.vars.insert(name.into(), variable);
        self
    }

    /// Splits the rows of the map evenly into this many floors, the lowest first.
    pub fn split_into_floors(mut self, floors: u32) -> Self {
        self.floors = Some(floors);
        self
    }

    /// Sets which edges lead to the opposite one.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.draft.wrap = wrap;
        self
    }

    /// Makes the cells hexes.
    pub fn hex(mut self, hex: Hex) -> Self {
        self.draft.hex = Some(hex);
        self
    }

    /// Adds a link.
    pub fn link(mut self, link: Link) -> Self {
        self.draft.links.push(link);
        self
    }

    /// Sets what the level is called.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.draft.title = Some(title.into());
        self
    }

    /// Adds a hazard.
    pub fn hazard(mut self, hazard: Hazard) -> Self {
        self.draft.hazards.push(hazard);
        self
    }

    /// Adds a fire.
    pub fn fire(mut self, fire: Fire) -> Self {
        self.draft.fires.push(fire);
        self
    }

    /// Adds a patrol.
    pub fn patrol(mut self, patrol: Patrol) -> Self {
        self.draft.patrols.push(patrol);
        self
    }

    /// Sets how people name the cells.
    pub fn frame(mut self, frame: Frame) -> Self {
        self.draft.frame = frame;
        self
    }

    /// Sets the limits that the level and its solver obey.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Checks the level.
    ///
    /// # Errors
    /// The first mistake in it, or the limit that it is past.
    pub fn build(self) -> Result<Level> {
        let Self { map, floors, placed, mut draft, limits } = self;
        let tile_of = |character| draft.legend.get(&character).cloned().or_else(|| Tile::built_in(character));
        let size_of = |width: u32, cells: usize| match (cells as u64).checked_rem(u64::from(width)) {
            Some(0) => limits.admit_size(u64::from(width), cells as u64 / u64::from(width)),
            _ => Err(Error::invalid(format!("{cells} cells do not make whole rows of {width}"))),
        };
        match map {
            Map::Open(width, height) => {
                let (width, height) = limits.admit_size(u64::from(width), u64::from(height))?;
                draft.grid = Grid::filled(width, height, tile_of('.').unwrap_or_default());
            }
            Map::Drawn(map) => draft.grid = grid_from_rows(&rows_of(&map), tile_of, &limits)?,
            Map::Floors(maps) => {
                let floors = Vec::from_iter(maps.iter().map(|map| rows_of(map)));
                draft.grid = stack_floors(&floors, |rows| grid_from_rows(rows, tile_of, &limits))?;
            }
            Map::Walls(width, walls) => {
                let (width, height) = size_of(width, walls.len())?;
                draft.grid = Grid::from_ids(width, height, vec![Tile::floor(), Tile::wall()], TileIds::Narrow(walls));
            }
            Map::Costs(width, costs) => {
                let (width, height) = size_of(width, costs.len)?;
                draft.grid = Grid::from_costs(width, height, costs);
            }
            Map::Kept => {}
        }
        if let Some(floors) = floors {
            let rows = draft.grid.height() * draft.grid.floors();
            if rows.checked_rem(floors) != Some(0) {
                return Err(Error::invalid(format!("{rows} rows do not make {floors} whole floors")));
            }
            draft.grid = draft.grid.into_floors(floors);
        }
        for (cell, tile) in placed {
            on_map(&draft.grid, cell, "the cell")?;
            draft.grid.set(cell, tile);
        }
        Level::from_draft(draft, &limits)
    }
}

fn rows_of(map: &str) -> Vec<&str> {
    map.trim_matches(['\r', '\n']).lines().collect()
}
