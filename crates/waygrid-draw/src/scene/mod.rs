//! Which symbols stand where, and when. Nothing here knows what they are drawn on.

mod area;
mod axes;
mod board;
mod crates;
mod extras;
mod fences;
mod guard;
mod layout;
mod legend;
mod moment;
mod overlays;
mod pins;
mod projection;
mod stroke;
mod tile_layer;
mod tiles;
mod timeline;
mod track;

pub(crate) use area::{Area, Layer};
pub(crate) use axes::{Axis, axis, axis_names, floor_name};
pub(crate) use board::{Board, Danger, Stack, sprite};
pub(crate) use crates::Crate;
pub(crate) use extras::body;
pub use fences::cell_sides;
pub(crate) use fences::{FENCE_TINT, Fences};
pub use layout::Scene;
pub(crate) use legend::{legend, legend_with};
pub use overlays::{Ending, Impasse, Overlays, UserRoute, Wash};
pub(crate) use pins::Pin;
pub(crate) use projection::{Projection, side_ends};
pub(crate) use stroke::{Stroke, trace};
pub(crate) use tile_layer::{Patch, Patches};
pub(crate) use tiles::{Span, TileSymbols};
pub(crate) use timeline::When;
pub(crate) use track::{Leg, Track};
