//! Draws waygrid's levels and routes: in a terminal, as SVG, PNG and GIF, and as a page that replays them.
//!
//! This is an internal part of the `waygrid` command and Python package. It has no stable interface.
//!
//! A [`Scene`] says which symbols stand where and when, and `look` says what each symbol looks like. Every output is
//! made from those two alone, so they all speak one visual language and none of them knows a rule.
//!
//! ```
//! use waygrid::{Level, Query, Solver};
//! use waygrid_draw::{Overlays, Scene, Style};
//!
//! let (solver, query) = (Solver::new(Level::from_map("S.#\n..G").build()?), Query::default());
//! let overlays = Overlays::of_outcome(&solver, &query, &solver.solve(&query)?, None)?;
//! let scene = Scene::new(&solver, &query, overlays)?;
//! assert!(waygrid_draw::svg(&scene, &Style::default())?.contains("cost 3"));
//! # Ok::<(), waygrid::Error>(())
//! ```

mod look;
mod page;
mod picture;
mod scene;
mod terminal;
mod text;

pub use look::Theme;
pub use page::{Data, PAGE_FILES, board_data, page, swatches};
pub use picture::{Style, svg};
#[cfg(feature = "raster")]
pub use picture::{gif, missing_characters, png};
pub use scene::{Ending, Impasse, Overlays, Scene, UserRoute, Wash, cell_sides};
pub use terminal::{Colors, Frames, Screen, terminal};
pub use text::{Catalogue, Language, Locale, Narrator, Phrasebook, Problem, itinerary, words};
pub use text::{plan_quality, plan_summary, plan_table, plan_verdict};

/// The messages of boards, legends, tables of moves and the replay page.
pub static CATALOGUE: Catalogue = Catalogue::new(include_str!("../locales/zh.toml"));
