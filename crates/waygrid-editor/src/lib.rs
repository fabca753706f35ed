//! The level editor of the `waygrid` command; an internal part with no stable interface.
//!
//! The page in `page/` keeps the level's text, and sends it with each request. [`answer`] keeps nothing and touches no
//! file, so it serves the page from the command's server and from WebAssembly alike.

mod analysis;
mod change;
mod chasers;
mod document;
mod fences;
mod files;
mod flags;
mod look;
mod moves;
mod pieces;
mod plan;
mod play;
mod ready;
mod resize;
mod room;
mod scatter;
mod settings;
mod transfer;
mod view;
mod words;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use waygrid::{Cancel, ErrorKind, Format, Limit, Limits, Loaded, Query, Reader, Solver, Source};
use waygrid_draw::{Catalogue, Data, Overlays, Scene, tr};
use waygrid_json::{ErrorJson, Keys};

pub use files::file;
pub use transfer::level_file_text;
pub use waygrid_draw::{Language, Locale};
pub use words::remarks;

/// The messages of the page and of its requests.
pub static CATALOGUE: Catalogue = Catalogue::new(include_str!("../locales/zh.toml"));

/// The most bytes in a request.
pub const MOST_BYTES: usize = 32 << 20;
/// The most cells in a level. Each stroke sends them all.
const MOST_CELLS: u64 = 1 << 22;
/// The bytes for one search in a browser, which may be a phone's, and those added for each byte of a map's text. Tables
/// that grow can take three times as much.
const MEMORY_IN_A_BROWSER: [u64; 2] = [64 << 20, 48];

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
enum Request {
    Examples {},
    Ready { hex: Option<String> },
    View { text: String, profile: Option<String> },
    Change { text: String, profile: Option<String>, change: change::Change },
    Solve(Asked),
    Check(Asked),
    Softlock(Asked),
    Play { text: String, profile: Option<String>, game: play::Game },
    Advise { text: String, profile: Option<String>, game: play::Game },
    Import(transfer::Import),
    Export { text: String, profile: Option<String>, picture: transfer::Picture },
}

/// A level, and the keys of a query as the pipe takes them.
#[derive(Deserialize)]
struct Asked {
    text: String,
    profile: Option<String>,
    #[serde(flatten)]
    options: Map<String, Value>,
}

impl Asked {
    fn read(self, query: &Query) -> Result<(Solver, waygrid_json::Request)> {
        let solver = Solver::new(read(&self.text, self.profile.as_deref())?.level);
        let (mut keys, mut request) = (Keys::new(self.options, solver.level().has_floors()), query.clone().into());
        keys.take_options(&mut request).and_then(|()| keys.finish())?;
        Ok((solver, request))
    }

    fn answer<T>(self, query: &Query, ask: fn(&Solver, &Query) -> Result<T>) -> Result<T> {
        let (solver, request) = self.read(query)?;
        ask(&solver, &*request.query_on(&solver)?)
    }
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
        let mut fault = words::retold(ErrorJson::of(&error));
        if cfg!(target_family = "wasm") && error.kind() == ErrorKind::Limit(Limit::Memory) {
            fault.help = Some(tr!("the command `waygrid edit` allows more"));
        }
        Self(Box::new(fault))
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
        return Err(Failure::new(tr!("a request may have up to {most} MiB", most = MOST_BYTES >> 20)));
    }
    let solver =
        |text: String, profile: Option<String>| read(&text, profile.as_deref()).map(|it| Solver::new(it.level));
    match serde_json::from_slice(request).map_err(Failure::new)? {
        Request::Examples {} => files::examples(query),
        Request::Ready { hex } => ready::palette(hex.as_deref()).map(Answer::from),
        Request::View { text, profile } => view::of(text, profile.as_deref(), &[]),
        Request::Change { text, profile, change } => {
            change.applied_to(&text).and_then(|(text, effects)| view::of(text, profile.as_deref(), &effects))
        }
        Request::Solve(asked) => asked.read(query).and_then(|(solver, request)| analysis::solve(&solver, request)),
        Request::Check(asked) => asked.answer(query, analysis::check).map(Answer::from),
        Request::Softlock(asked) => asked.answer(query, analysis::softlock),
        Request::Play { text, profile, game } => game.position(&solver(text, profile)?, query),
        Request::Advise { text, profile, game } => game.advice(&solver(text, profile)?, query).map(Answer::from),
        Request::Import(import) => import.converted().map(Answer::from),
        Request::Export { text, profile, picture } => picture.drawn(&solver(text, profile)?, query).map(Answer::from),
    }
}

fn limits() -> Limits {
    Limits::default().with_cells(MOST_CELLS)
}

/// The level as a profile has it, if the text has that one and no crowd, whose walkers each name their own. The format
/// is not detected, since other formats can link to files.
fn read(text: &str, profile: Option<&str>) -> waygrid::Result<Loaded> {
    let [least, a_byte] = MEMORY_IN_A_BROWSER;
    let limits =
        if cfg!(target_family = "wasm") { limits().with_memory(least + a_byte * text.len() as u64) } else { limits() };
    let mut loaded = Reader::new().with_limits(limits).with_format(Format::Level).read(Source::bytes(text))?;
    let profile = profile.filter(|_| loaded.level.crowd().is_none());
    if let Some((_, level)) = loaded.profiles.iter_mut().find(|(name, _)| Some(name.as_str()) == profile) {
        std::mem::swap(&mut loaded.level, level);
    }
    Ok(loaded)
}
