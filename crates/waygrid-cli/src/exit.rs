//! How a command ends: with an answer, or with a failure to report.

use std::io;
use std::process::ExitCode;

use waygrid::ErrorKind;

/// What every command's `run` returns.
pub type Finished = Result<Exit, Failure>;

/// The exit codes, ordered so that the `max` over many inputs is the one to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done,
    /// No route, an invalid route, a failed check or a counterexample.
    Negative,
    Limit,
    BadInput,
    /// One of waygrid's own routes did not replay.
    Internal,
}

impl Exit {
    /// `Done` for a yes, `Negative` for a no.
    pub fn answer(yes: bool) -> Self {
        if yes { Self::Done } else { Self::Negative }
    }

    pub fn of_error(error: &waygrid::Error) -> Self {
        match error.kind() {
            ErrorKind::Limit(_) | ErrorKind::Cancelled => Self::Limit,
            ErrorKind::Internal => Self::Internal,
            _ => Self::BadInput,
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Negative => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
            Self::Internal => 4,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}

/// Why a command could not answer.
#[derive(Debug)]
pub enum Failure {
    Library(waygrid::Error),
    /// Bad usage, or a file that cannot be read or written.
    Other {
        message: String,
        help: Option<String>,
    },
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Other { message: message.into(), help: None }
    }

    pub fn with_help(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Other { message: message.into(), help: Some(help.into()) }
    }

    /// "cannot `action`: cause".
    pub fn io(action: impl std::fmt::Display, error: &io::Error) -> Self {
        let cause = error.to_string();
        Self::new(format!("cannot {action}: {}", cause.split(" (os error").next().unwrap_or(&cause)))
    }

    pub fn exit(&self) -> Exit {
        match self {
            Self::Library(error) => Exit::of_error(error),
            Self::Other { .. } => Exit::BadInput,
        }
    }
}

impl From<waygrid::Error> for Failure {
    fn from(error: waygrid::Error) -> Self {
        Self::Library(error)
    }
}

/// For the terminal. Any other I/O error needs its file's name: see [`Failure::io`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::io("write the output", &error)
    }
}

#[test]
fn a_route_that_does_not_replay_has_its_own_code_above_all_others() {
    let [solved, other] = ["S.G", "S2G"].map(|map| waygrid::Level::from_map(map).build().unwrap());
    let error = solved.solve().unwrap().unwrap().confirm(&other, &waygrid::Query::default(), true).unwrap_err();
    assert_eq!(Failure::from(error).exit().max(Exit::BadInput).code(), 4);
}
