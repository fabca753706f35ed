//! From an editor's layers, tiles, objects and properties to rules, the same way for every editor.
//!
//! A reader makes a [`Map`] of layers. The [`Interpreter`] turns each [`Thing`] on them into a brush, and the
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
pub(super) use layers::{Content, Layer, Map, Piece};
pub(super) use shape::{Form, Point, Shape, add};
pub(super) use thing::{Properties, Thing, reference};
