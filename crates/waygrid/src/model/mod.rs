//! The model of a level that all searches share.
//!
//! - [`Topology`] knows neighbours and distances, and [`Schedule`] when each cell is hot.
//! - [`Features`] lists the rules in use.
//! - [`Stepper`] is the engine's one reading of an action.

mod barring;
mod chasers;
mod choices;
mod crates;
mod dominance;
mod effects;
mod features;
mod fences;
mod figures;
mod goal;
mod hops;
mod interner;
mod inventory;
mod level_model;
mod monotonicity;
mod number;
mod overlaid;
mod program;
mod rules;
mod schedule;
mod stepper;
mod team;
mod throws;
mod topology;

pub(crate) use chasers::straight_headings;
pub(crate) use effects::{Effect, effects};
pub(crate) use features::{Feature, Features};
pub(crate) use fences::fences_bar;
pub(crate) use goal::Finish;
pub(crate) use hops::{Hopped, Point};
pub(crate) use interner::Interner;
pub(crate) use inventory::Inventory;
pub(crate) use level_model::Model;
pub(crate) use monotonicity::has_wide_resource;
pub(crate) use number::{EXACT_COSTS, NEVER, common_period, plus};
pub(crate) use overlaid::Overlaid;
pub(crate) use program::{Reading, Scope, Term, apply};
pub(crate) use rules::{Hop, Kind, Terrain};
pub(crate) use schedule::{
    ClosingTick, Closings, Dynamics, Exposure, Schedule, cycle_length, has_closings, is_permanent, patrol_at,
};
pub(crate) use stepper::{Move, State, Stepper, StepperMemory};
pub(crate) use topology::{Choice, Heading, Link, NO_HEADING, Topology, WAIT, cuts_corner};
