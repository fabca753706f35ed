//! Scenes as text, with or without colour.

mod abridged;
mod ascii;
mod axes;
mod close_up;
mod fences;
mod key;
mod overview;
mod replay;
mod screen;
mod spots;
mod still;
mod trails;

pub use replay::Frames;
pub use screen::{Colors, Screen};
pub use still::terminal;
