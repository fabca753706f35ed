//! Scenes as SVG, PNG and GIF.

#[cfg(feature = "raster")]
mod animation;
mod canvas;
mod font;
mod ground;
mod layout;
#[cfg(feature = "raster")]
mod raster;
mod routes;
mod vector;

#[cfg(feature = "raster")]
pub use animation::gif;
pub use layout::Style;
#[cfg(feature = "raster")]
pub use raster::png;
pub use vector::svg;
