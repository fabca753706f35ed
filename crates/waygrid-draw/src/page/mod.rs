//! A scene as one page that replays it offline. The script is in the crate's `page` folder: `board/` draws a scene
//! on any page, and `replay/` has this page's controls. `board/types.js` describes the data.

mod atlas;
mod cast;
mod crowd;
mod data;
mod document;
mod swatches;
mod tracks;

pub use data::{Data, board_data};
pub use document::{PAGE_FILES, page};
pub use swatches::swatches;
