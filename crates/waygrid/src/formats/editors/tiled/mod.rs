//! Tiled maps.
//!
//! [`file`] has the shape of Tiled's JSON, and [`xml`] fills it in from the XML. [`load`] follows the links to tilesets
//! and templates and unpacks the cells, [`geometry`] says where things are drawn, and [`paint`] turns them into rules.
//! The `tiled` crate is not used: it reads no JSON, and unpacks, allocates and recurses without bounds.

mod cells;
mod file;
mod geometry;
mod load;
mod paint;
mod xml;

pub(in crate::formats) use paint::read;
