//! Provably cheapest routes on grids with rules: cells that turn deadly with time, costs that depend on what the
//! walker did before, tiles that throw it.
//!
//! ```
//! use waygrid::{Level, Tile};
//!
//! let level = Level::from_map("k.S.D.G")
//!     .legend('k', Tile::floor().with_key("brass"))
//!     .legend('D', Tile::floor().with_door("brass"))
//!     .build()?;
//! assert_eq!(level.solve()?.unwrap().cost(), 8.0);
//! # Ok::<(), waygrid::Error>(())
//! ```
//!
//! - [`shortest_route`] and [`cheapest_route`] answer the simple case in one call.
//! - A [`Level`] is a map and its rules, made by a [`LevelBuilder`] or read from a file.
//! - A [`Solver`] answers any number of [`Query`]s on one level, and picks the fastest exact method itself.
//! - In a game, an [`Overlay`] holds the other units, [`Profiles`] the kinds of unit, and a [`Search`] runs in slices.
//! - [`Level::replay`] judges a route from anywhere else.

#[macro_use]
mod setters;

mod analysis;
mod batch;
mod confirm;
mod crowd;
mod error;
#[cfg(feature = "formats")]
mod formats;
mod game;
mod groups;
mod history;
mod level;
mod limits;
#[cfg(all(doctest, feature = "formats"))]
mod manual;
mod model;
mod outcome;
mod overlay;
mod query;
mod referee;
mod route;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod shortcuts;
mod solver;
mod sources;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod testing;
mod tuning;
mod unchanging;

use waygrid_walls::support::{prefetch, reuse, swar, vector};

pub use analysis::{
    Advice, Audit, Check, Field, Finding, Flow, Mechanic, Obstacle, Place, Plates, Reason, RouteCount, Ties,
};
#[doc(hidden)]
pub use analysis::{Loss, Prospect};
pub use batch::Reply;
pub use crowd::{Crowd, CrowdMove, Effort, Plan, Progress};
pub use error::{Diagnostic, Error, ErrorKind, Limit, Location, Result};
#[cfg(feature = "formats")]
pub use formats::{Format, Labels, LevelEntry, Loaded, QueryLine, Reader, Source, WrittenPlan, WrittenRoute};
pub use game::{Danger, Profiles, Search, Turn};
pub use level::{
    Ability, Cell, Chaser, Diagonal, Direction, Directions, Expr, Fire, Frame, Goal, Hazard, Hex, Level, LevelBuilder,
    Link, Metric, Mirror, Moves, Patrol, Piece, Portal, Pursuit, Repeat, Script, Step, Steps, Team, TeamMoves, Tile,
    Variable, Walker, Window, Wrap,
};
pub use limits::Limits;
pub use outcome::{Outcome, Stats, Status};
pub use overlay::{CostLayer, Overlay, Unit};
pub use query::{Cancel, Query};
pub use referee::{
    Capture, Change, ChangeKind, Collision, CollisionKind, Hop, HopKind, PlanFault, PlanReplay, Prices, Replay,
    ReplayedAction, Snapshot, Stride, Verdict,
};
pub use route::{Action, Cost, Route};
pub use shortcuts::{cheapest_route, shortest_route};
pub use solver::Solver;
