//! Makes a plan cheaper.

mod lns;
mod reservations;
mod sipp;

pub(crate) use lns::Lns;
pub(crate) use reservations::Reservations;
pub(crate) use sipp::Sipp;
