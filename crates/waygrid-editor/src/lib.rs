//! The level editor of the `waygrid` command; an internal part with no stable interface.
//!
//! The page in `page/` keeps the level's text, and sends it with each request. [`answer`] keeps nothing and touches no
//! file, so it serves the page from the command's server and from WebAssembly alike.

mod analysis;
mod change;
mod document;
mod files;
mod play;
mod ready;
mod transfer;
mod view;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use waygrid::{Cancel, Format, Limits, Loaded, Query, Reader, Solver, Source};
use waygrid_draw::{Data, Overlays, Scene};
use waygrid_json::ErrorJson;

pub use files::file;
pub use transfer::level_file_text;

/// The most bytes in a request.
pub const MOST_BYTES: usize = 32 << 20;
/// The most cells in a level. Each stroke sends them all.
const MOST_CELLS: u64 = 1 << 22;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
enum Request {
    Examples {},
    Ready { hex: Option<String> },
    View { text: String },
    Change { text: String, change: change::Change },
    Solve { text: String },
    Check { text: String },
    Softlock { text: String },
    Play { text: String, game: play::Game },
    Advise { text: String, game: play::Game },
    Import(transfer::Import),
    Export { text: String, picture: transfer::Picture },
}

/// The scene is kept apart from the rest, as it can be large.
#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    fields: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    scene: Option<Data>,
}

impl From<Value> for Answer {
    fn from(fields: Value) -> Self {
        Self { fields, scene: None }
    }
}

impl Answer {
    fn with_scene(fields: Value, solver: &Solver, query: &Query, overlays: Overlays) -> Result<Self> {
        let scene = Scene::new(solver, query, Overlays { whole: true, ..overlays })?;
        Ok(Self { fields, scene: Some(waygrid_draw::board_data(&scene)?) })
    }
}

struct Failure(Box<ErrorJson>);

type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    fn new(message: impl ToString) -> Self {
        Self(Box::new(ErrorJson::new(message.to_string())))
    }
}

impl From<waygrid::Error> for Failure {
    fn from(error: waygrid::Error) -> Self {
        Self(Box::new(ErrorJson::of(&error)))
    }
}

/// The JSON answer to a JSON request. `page/types.js` describes both.
pub fn answer(request: &[u8], cancel: Cancel) -> String {
    let written = match respond(request, &Query::default().with_cancel(cancel)) {
        Ok(answer) => serde_json::to_string(&answer),
        Err(Failure(error)) => serde_json::to_string(&error),
    };
    written.expect("plain data can always be written to memory")
}

fn respond(request: &[u8], query: &Query) -> Result<Answer> {
    if request.len() > MOST_BYTES {
        return Err(Failure::new(format!("the request is past the limit of {} MiB", MOST_BYTES >> 20)));
    }
    let solver = |text: &str| read(text).map(|loaded| Solver::new(loaded.level));
    match serde_json::from_slice(request).map_err(Failure::new)? {
        Request::Examples {} => files::examples(query),
        Request::Ready { hex } => ready::palette(hex.as_deref()).map(Answer::from),
        Request::View { text } => view::of(text),
        Request::Change { text, change } => view::of(change.applied_to(&text)?),
        Request::Solve { text } => analysis::solve(&solver(&text)?, query),
        Request::Check { text } => analysis::check(read(&text)?, query).map(Answer::from),
        Request::Softlock { text } => analysis::softlock(&solver(&text)?, query),
        Request::Play { text, game } => game.position(&solver(&text)?, query),
        Request::Advise { text, game } => game.advice(&solver(&text)?, query).map(Answer::from),
        Request::Import(import) => import.converted().map(Answer::from),
        Request::Export { text, picture } => picture.drawn(&solver(&text)?, query).map(Answer::from),
    }
}

fn limits() -> Limits {
    Limits::default().with_cells(MOST_CELLS)
}

/// The format is not detected, since other formats can link to files.
fn read(text: &str) -> waygrid::Result<Loaded> {
    Reader::new().with_limits(limits()).with_format(Format::Level).read(Source::bytes(text))
}
