//! Scenes as text, with or without colour.

mod abridged;
mod ascii;
mod film;
mod screen;
mod spots;
mod still;
mod views;

pub use film::Film;
pub use screen::{Colors, Screen};
pub use still::terminal;
