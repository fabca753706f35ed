//! From a level to tables, facts and the engine's own reading of the rules.

mod compiled;
mod danger;
mod doom;
mod facts;
mod goal;
mod headings;
mod hops;
mod kit;
mod number;
mod rulebook;
mod runway;
mod stepper;
mod timing;

pub(crate) use compiled::Compiled;
pub(crate) use danger::Dangers;
pub(crate) use doom::{Doom, DoomTick, blast_rows, has_doom};
pub(crate) use goal::Finish;
pub(crate) use headings::{Heading, Headings, NO_HEADING};
pub(crate) use hops::Point;
pub(crate) use kit::{Entry, Kit, Kits};
pub(crate) use number::{EXACT_COSTS, NEVER, plus};
pub(crate) use rulebook::Hop;
pub(crate) use stepper::{State, Stepper, StepperMemory};
pub(crate) use timing::{Tempo, cycle_length, is_permanent, patrol_at};
