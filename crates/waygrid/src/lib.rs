//! Provably cheapest routes on grids with rules.

#[macro_use]
mod setters;

mod analysis;
mod batch;
mod compile;
mod error;
#[cfg(feature = "formats")]
mod formats;
mod level;
mod limits;
#[cfg(all(doctest, feature = "formats"))]
mod manual;
mod outcome;
mod prefetch;
mod query;
mod referee;
mod reuse;
mod route;
mod search;
mod solver;
mod swar;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod testing;
mod vector;

pub use analysis::{Advice, Audit, Field, Finding, Flow, Mechanic, Obstacle, Place, Reason, RouteCount, Ties};
pub use batch::Reply;
pub use error::{Diagnostic, Error, ErrorKind, Limit, Location, Result};
#[cfg(feature = "formats")]
pub use formats::{Format, Loaded, QueryLine, Reader, Source, WrittenRoute};
pub use level::{
    Ability, Cell, Diagonal, Direction, Directions, Fire, Frame, Goal, Hazard, Level, LevelBuilder, Moves, Patrol,
    Portal, Repeat, Step, Steps, Tile, Walker, Window,
};
pub use limits::Limits;
pub use outcome::{Outcome, Stats, Status};
pub use query::{Cancel, Query};
pub use referee::{Hop, HopKind, Prices, Replay, ReplayedAction, Verdict};
pub use route::{Action, Cost, Route};
pub use solver::Solver;
