//! Levels and routes in words.

mod itinerary;
mod narrator;
pub(crate) mod rules;
pub mod words;

pub use itinerary::itinerary;
pub(crate) use narrator::prices;
pub use narrator::{Narrator, Problem};
