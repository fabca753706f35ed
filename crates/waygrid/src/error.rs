//! The one error type, and the message-with-a-place that errors and warnings share.

use std::fmt;
use std::ops::Range;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. "There is no route" is an answer, never an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    diagnostic: Box<Diagnostic>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A level, file or query is malformed.
    Invalid,
    /// A file could not be read.
    Io,
    /// A limit was reached, so the answer is unknown.
    Limit(Limit),
    /// The query was cancelled, so the answer is unknown.
    Cancelled,
    /// waygrid found a fault in its own answer. That is a bug; please report it.
    Internal,
}

/// Which limit was reached: a field of [`Limits`](crate::Limits), a query's budget, or a fixed bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The size of a file.
    FileSize,
    /// The size of compressed data once unpacked.
    UnpackedSize,
    /// The cells of a map.
    Cells,
    /// The depth of nested groups or included files.
    Nesting,
    /// The number of dangers.
    Dangers,
    /// The cells covered by blasts and fires.
    BlastArea,
    /// The states of one search.
    States,
    /// The memory of one search.
    Memory,
    /// The query's own budget.
    Budget,
    /// The time that a program allowed. The library itself reads no clock.
    Time,
    /// A cost, tick or variable too large to hold exactly. This one cannot be raised.
    Range,
    /// The depth of a file's brackets or tags, or the depth or length of an expression. This one cannot be raised.
    Syntax,
}

/// What is wrong and where: the body of an [`Error`], or a warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    message: String,
    help: Option<String>,
    location: Option<Location>,
    pub(crate) site: Option<Site>,
}

/// A place in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, if it has one.
    pub file: Option<String>,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The line's text; of a very long line, the part around the column.
    pub text: String,
    /// The bytes of `text` to underline.
    pub underline: Range<usize>,
}

/// The part of a level that a diagnostic is about, so that a reader can find it in the file.
/// Names are the level file's keys.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Site {
    Size,
    Floor(usize),
    /// With floors, `y` counts rows through them all.
    Tile {
        x: u32,
        y: u32,
        field: &'static str,
    },
    Start(usize),
    Frame(&'static str),
    Moves(&'static str),
    Ability(String, &'static str),
    Hazard(usize, &'static str),
    Fire(usize, &'static str),
    Patrol(usize, &'static str),
    Goal(&'static str, usize),
    /// A key at the top level.
    Top(&'static str),
    /// A field of the tile that a character stands for.
    Character(char, &'static str),
    Variable(String),
    Link(usize, &'static str),
    Team(&'static str),
    /// A walker of the team, its key, and an item of that key's list.
    Walker(usize, &'static str, usize),
    Chaser(usize, &'static str),
    /// These bytes of the expression at a site.
    Part(Box<Site>, Range<usize>),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, diagnostic: Diagnostic) -> Self {
        Self { kind, diagnostic: Box::new(diagnostic) }
    }

    /// A mistake in the input. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, Diagnostic::new(message))
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, Diagnostic::new("the search was cancelled"))
    }

    pub(crate) fn internal(fault: impl std::fmt::Display) -> Self {
        let help = "this is a bug in waygrid; please report it, with the level and the command or query";
        Self::new(ErrorKind::Internal, Diagnostic::new(format!("internal error: {fault}")).with_help(help))
    }

    /// A limit that was reached. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn limit(limit: Limit, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit(limit), Diagnostic::new(message))
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self::new(self.kind, self.diagnostic.with_help(help))
    }

    pub(crate) fn about(self, site: Site) -> Self {
        Self::new(self.kind, self.diagnostic.about(site))
    }

    pub(crate) fn at(self, location: Location) -> Self {
        Self::new(self.kind, self.diagnostic.at(location))
    }

    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.diagnostic.message = reword(&self.diagnostic.message);
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, its place and its advice.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

impl Diagnostic {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, location: None, site: None }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn about(self, site: Site) -> Self {
        Self { site: Some(site), ..self }
    }

    pub(crate) fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it, where that is known.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The place in the file, for a level that came from text.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }
}

/// What readers add to a message once they know where in which file it arose.
#[cfg(feature = "formats")]
impl Diagnostic {
    /// Sets the place, if one was found.
    pub(crate) fn at_known(self, location: Option<Location>) -> Self {
        Self { location, ..self }
    }

    /// Asks `locate` for the place of its site, unless it has a place already.
    pub(crate) fn located(self, locate: impl Fn(&Site) -> Option<Location>) -> Self {
        let find =
            |site: &Site| locate(site).or_else(|| if let Site::Part(whole, _) = site { locate(whole) } else { None });
        Self { location: self.location.or_else(|| find(self.site.as_ref()?)), ..self }
    }

    /// Names the file: in the place, or if there is none, in the message.
    pub(crate) fn in_file(mut self, path: Option<&std::path::Path>) -> Self {
        match (path, &mut self.location) {
            (Some(path), Some(Location { file: file @ None, .. })) => *file = Some(path.display().to_string()),
            (Some(path), None) => self.message = format!("{}: {}", path.display(), self.message),
            _ => {}
        }
        self
    }
}

#[cfg(feature = "formats")]
impl Error {
    pub(crate) fn at_known(self, location: Option<Location>) -> Self {
        Self::new(self.kind, self.diagnostic.at_known(location))
    }

    pub(crate) fn located(self, locate: impl Fn(&Site) -> Option<Location>) -> Self {
        Self::new(self.kind, self.diagnostic.located(locate))
    }

    pub(crate) fn in_file(self, path: Option<&std::path::Path>) -> Self {
        Self::new(self.kind, self.diagnostic.in_file(path))
    }
}

impl Location {
    /// The place of the bytes `span` in `source`, cut to the line on which they begin.
    pub(crate) fn of(source: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = 100;
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = source[start..].find(['\r', '\n']).map_or(source.len(), |length| start + length);
        let shown_start = source.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
        let shown_end = source.floor_char_boundary(start + CONTEXT).min(line_end);
        let end = source.floor_char_boundary(span.end).clamp(start, shown_end);
        Self {
            file: None,
            line: source[..line_start].bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: source[line_start..start].chars().count() + 1,
            text: source[shown_start..shown_end].to_owned(),
            underline: start - shown_start..end - shown_start,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(Location { file: Some(file), line, column, .. }) => write!(f, "{file}:{line}:{column}: ")?,
            Some(Location { line, column, .. }) => write!(f, "line {line}, column {column}: ")?,
            None => {}
        }
        f.write_str(&self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for Error {}

/// "did you mean ...?" for the known name nearest to a misspelt one, if any is near.
pub(crate) fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    // JavaScript's lite module has no room for Unicode's tables, and knows no names beyond ASCII.
    let lower = |name: &str| if cfg!(waygrid_lite) { name.to_ascii_lowercase() } else { name.to_lowercase() };
    let typed = lower(typed);
    let length = typed.chars().count();
    if length > 100 {
        return None;
    }
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&typed, &lower(name)), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= length.div_ceil(3)).then(|| format!("did you mean `{name}`?"))
}

/// The error for a name that is not among the `known` ones.
pub(crate) fn unknown_name<'a>(message: String, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    match suggestion(typed, known) {
        Some(help) => Error::invalid(message).with_help(help),
        None => Error::invalid(message),
    }
}
