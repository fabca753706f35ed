//! The visual language: colours, symbols, what each symbol looks like and what it means.

mod art;
mod body;
mod cast;
mod color;
mod crowd;
mod fixtures;
mod glyph;
mod marks;
mod own_look;
pub(crate) mod palette;
mod shape;
mod sprite;
mod symbol;

pub(crate) use body::{Body, Offset, SIDES, plus};
pub(crate) use cast::Member;
pub use color::Theme;
pub(crate) use color::{Color, Rgba};
pub(crate) use crowd::{Prominence, sigil};
pub(crate) use glyph::{Glyph, body_cell};
pub(crate) use marks::FENCE_LINE;
pub(crate) use own_look::OwnLook;
pub(crate) use shape::{Anchor, FONTS, LEAST_DETAIL, LEAST_FENCED, LEAST_FIGURE, Pen, Shape, Text, UNIT, path_data};
pub(crate) use sprite::Sprite;
pub(crate) use symbol::{Arrow, Effect, LinkEnd, Motion, Role, Symbol, Tag};
