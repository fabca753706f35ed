//! Tiled maps.
//!
//! The `tiled` crate reads XML only, and trusts it. So each file, XML or JSON, first becomes an [`element`] tree.
//! [`screen`] holds that to the limits, takes the cells out, and hands the rest to the crate, which resolves
//! tilesets, templates, objects and properties. [`paint`] then turns the result into rules.

mod cells;
mod element;
mod json_tree;
mod objects;
mod paint;
mod screen;

pub(in crate::formats) use paint::read;
