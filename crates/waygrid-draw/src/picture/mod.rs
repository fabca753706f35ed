//! Scenes as SVG, PNG and GIF.

#[cfg(feature = "raster")]
mod animation;
mod axes;
mod canvas;
mod font;
mod ground;
mod layout;
mod moves;
#[cfg(feature = "raster")]
mod raster;
mod routes;
mod specks;
#[cfg(feature = "raster")]
mod system_fonts;
mod vector;

#[cfg(feature = "raster")]
pub use animation::gif;
pub use layout::Style;
#[cfg(feature = "raster")]
pub use raster::png;
#[cfg(feature = "raster")]
pub use system_fonts::missing_characters;
pub use vector::svg;
