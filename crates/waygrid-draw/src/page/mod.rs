//! A scene as one page that replays it offline. The script is in the crate's `page` folder, and `types.js` there
//! describes the data.

mod atlas;
mod data;
mod document;
mod tracks;

pub use document::page;
