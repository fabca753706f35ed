//! Files in and out. Each format has one reader, which makes a draft; `reader` lays rules over it and checks it.

mod contest;
mod cost_grid;
mod detect;
mod format;
mod import;
mod json;
mod level_file;
mod maze;
mod moving_ai;
mod picture;
mod queries;
mod reader;
mod route_file;
mod source;
mod table;
mod text;
mod typed_moves;

pub use format::Format;
pub use queries::QueryLine;
pub use reader::{Loaded, Reader};
pub use route_file::WrittenRoute;
pub use source::Source;
