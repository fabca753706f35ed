//! From an editor's layers, tiles, objects and properties to rules, the same way for every editor.
//!
//! An [`Interpreter`] turns a [`Thing`] into a [`Brush`], and keeps a report of what it did and did not understand.
//! A [`Canvas`] is painted with brushes, and becomes the level.

mod brush;
mod canvas;
mod conventions;
mod interpreter;
mod lattice;
mod report;
mod shape;
mod thing;

pub(super) use brush::{Brush, Turn};
pub(super) use canvas::{Canvas, Stroke, floors};
pub(super) use interpreter::{Interpreter, SHAPES};
pub(super) use lattice::Lattice;
pub(super) use shape::{Placed, Point, Shape};
pub(super) use thing::{Kind, Property, Thing};
