//! From an editor's layers, tiles, objects and properties to rules, the same way for every editor.
//!
//! [`paint`] goes through a map's [`Layer`]s. The [`Interpreter`] turns each [`Thing`] on them into a brush, and the
//! canvas that the brushes paint becomes the level.

mod brush;
mod canvas;
mod conventions;
mod interpreter;
mod lattice;
mod layers;
mod report;
mod shape;
mod thing;

pub(super) use brush::{Brush, Turn};
pub(super) use interpreter::{Interpreter, SHAPES};
pub(super) use lattice::Lattice;
pub(super) use layers::{Layer, Piece, paint};
pub(super) use shape::{Form, Point, Shape, add};
pub(super) use thing::{Kind, Properties, Property, Thing};
