//! From an editor's layers, tiles, objects and properties to rules, the same way for every editor.
//!
//! An [`Interpreter`] turns a [`Thing`] into a [`Brush`], and keeps a report of what it did and did not understand.
//! A [`Canvas`] is painted with brushes, and becomes the level.

mod brush;
mod canvas;
mod conventions;
mod interpreter;
mod report;
mod shape;
mod thing;

pub(super) use brush::{Brush, Turn};
pub(super) use canvas::{Canvas, Stroke};
pub(super) use interpreter::Interpreter;
pub(super) use shape::{Shape, cell_of};
pub(super) use thing::{Kind, Property, Thing};
