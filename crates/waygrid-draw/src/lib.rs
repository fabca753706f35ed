//! Draws waygrid's levels and routes: in a terminal, as SVG, PNG and GIF, and as a page that replays them.
//!
//! This is an internal part of the `waygrid` command and Python package. It has no stable interface.

pub mod words;
