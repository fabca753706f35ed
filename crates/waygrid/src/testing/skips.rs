//! The errors for which a property test may pass over a case. The driver counts such cases.

use std::cell::Cell;

use crate::error::{Error, ErrorKind, Result};

thread_local! {
    static HAS_SKIPPED: Cell<bool> = const { Cell::new(false) };
}

/// `None` if a limit was reached. Panics on any other error.
#[track_caller]
pub fn within_limits<T>(result: Result<T>) -> Option<T> {
    unless(result, |error| matches!(error.kind(), ErrorKind::Limit(_)))
}

/// `None` if the input was refused with these words. Panics on any other error.
#[track_caller]
pub fn unless_refused<T>(result: Result<T>, words: &[&str]) -> Option<T> {
    unless(result, |error| error.kind() == ErrorKind::Invalid && words.iter().any(|it| error.to_string().contains(it)))
}

#[track_caller]
fn unless<T>(result: Result<T>, is_excused: impl Fn(&Error) -> bool) -> Option<T> {
    if let Err(error) = &result {
        assert!(is_excused(error), "{error}");
        HAS_SKIPPED.set(true);
    }
    result.ok()
}

/// Whether anything has been passed over on this thread since the last call.
pub(super) fn take_skipped() -> bool {
    HAS_SKIPPED.take()
}
