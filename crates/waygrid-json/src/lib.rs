//! The requests and answers that waygrid's command, editor and bindings share; an internal part with no stable interface.
//!
//! Every interface fills in a [`Request`]: its cells from the interface's own arrays, and all else by name from
//! [`OPTIONS`]. `tests/calls.json` has a case for every call and option, and each interface's tests run it.

mod costs;
#[cfg(feature = "json")]
mod json;
mod keywords;
mod limits;
mod options;
#[cfg(feature = "json")]
mod planning;
mod request;
mod slices;
mod world;

pub use costs::Costs;
#[cfg(feature = "json")]
pub use json::*;
pub use keywords::{KEYWORDS, describe};
pub use limits::{limits_by_name, set_limit};
pub use options::{Given, OPTIONS, RequestOption};
#[cfg(feature = "json")]
pub use planning::Clock;
pub use request::{Figures, Found, Request, cells_by_tick, solver_of};
pub use slices::Slices;
pub use world::World;
