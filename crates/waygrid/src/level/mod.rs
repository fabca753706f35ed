//! What a level is. No input, output or search happens here.

mod builder;
mod chaser;
mod checked;
mod coordinates;
mod cost_plane;
mod crowd;
mod danger;
mod draft;
pub(crate) mod expr;
mod frame;
mod geometry;
mod goal;
mod grid;
mod link;
mod moves;
mod picture;
mod shape;
mod team;
mod tile;
mod tile_ids;
mod trail;
mod validate;
mod variable;
mod walker;

pub use builder::LevelBuilder;
pub use chaser::{Chaser, Pursuit};
pub use checked::Level;
#[cfg(feature = "formats")]
pub(crate) use cost_plane::CostArray;
pub(crate) use cost_plane::CostValues;
pub use danger::{Fire, Hazard, Patrol, Repeat, Window};
pub(crate) use danger::{Hazards, Volley};
pub(crate) use draft::Draft;
pub use expr::{Expr, Script};
pub use frame::Frame;
pub use geometry::{Cell, Direction, Directions, Step};
pub use goal::Goal;
pub(crate) use grid::Grid;
pub use link::Link;
pub use moves::{Ability, Diagonal, Moves, Steps};
#[cfg(feature = "formats")]
pub(crate) use picture::{grid_from_rows, stack_floors};
pub(crate) use shape::Shape;
pub use shape::{Hex, Metric, Wrap};
pub use team::{Mirror, Piece, Team, TeamMoves};
pub(crate) use tile::Rules;
pub use tile::{Portal, Tile};
pub(crate) use tile_ids::TileIds;
pub(crate) use validate::{LAST_TICK, check_goal, check_start, check_walker_vars, on_map};
pub use variable::Variable;
pub use walker::Walker;
