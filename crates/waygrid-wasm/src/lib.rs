//! The compiled part of the waygrid JavaScript package. The package's interface is in `js/`, which checks the types of
//! all that it passes here.

mod errors;
#[cfg(feature = "full")]
mod full;
mod grid;
#[cfg(not(feature = "full"))]
mod lite;
mod query;
mod route;
mod search;
mod solver;
