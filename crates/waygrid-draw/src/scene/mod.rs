//! Which symbols stand where, and when. Nothing here knows what they are drawn on.

mod area;
mod axes;
mod board;
mod census;
mod guard;
mod layout;
mod legend;
mod moment;
mod overlays;
mod pins;
mod stroke;
mod timeline;
mod track;

pub(crate) use area::{Area, Layer};
pub(crate) use axes::{axis, axis_names};
pub(crate) use board::{Board, Danger, Stack, sprite};
pub(crate) use census::Span;
pub(crate) use guard::neighbours;
pub use layout::Scene;
pub(crate) use legend::legend;
pub use overlays::{Ending, Impasse, Overlays, Rival, Wash};
pub(crate) use stroke::{Stroke, trace};
pub(crate) use timeline::When;
pub(crate) use track::{Leg, Pin, Track};
