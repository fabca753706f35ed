//! Status codes, the last error's message, and the guard that keeps a panic from the caller.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use waygrid::ErrorKind;

/// How a call ended. Later versions may add errors, which are all below 0.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaygridStatus {
    /// It is done.
    Ok = 0,
    /// There is no route. This is an answer, and no error.
    NoRoute = 1,
    /// The search has used its slice and has more to do.
    Paused = 2,
    /// An argument, a level or a query is wrong.
    Invalid = -1,
    /// A file could not be read.
    Io = -2,
    /// A limit or the query's budget was reached, so the answer is unknown.
    Limit = -3,
    /// The result does not fit in the buffer.
    ShortBuffer = -4,
    /// The call met a bug in waygrid. Free the handles that it took, and do not use them again.
    Panic = -5,
    /// The query's WaygridCancel was pulled, so the answer is unknown.
    Cancelled = -6,
}

pub struct Failure {
    pub status: WaygridStatus,
    pub message: String,
}

pub type Result<T = WaygridStatus> = std::result::Result<T, Failure>;

impl Failure {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self { status: WaygridStatus::Invalid, message: message.into() }
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let cause = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        Self { status: WaygridStatus::Panic, message: format!("a bug in waygrid: {}", cause.unwrap_or("it panicked")) }
    }
}

impl From<waygrid::Error> for Failure {
    fn from(error: waygrid::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Io => WaygridStatus::Io,
            ErrorKind::Limit(_) => WaygridStatus::Limit,
            ErrorKind::Cancelled => WaygridStatus::Cancelled,
            _ => WaygridStatus::Invalid,
        };
        Self { status, message: error.to_string() }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, and turns its failure or its panic into a status and a message.
pub fn guard(body: impl FnOnce() -> Result) -> WaygridStatus {
    // What a panic leaves half changed is not seen again, as the caller is told to free it.
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| Err(Failure::of_panic(&*payload)));
    result.unwrap_or_else(|Failure { status, message }| {
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        // A call from a destructor of a thread that is ending may find the slot gone.
        let _ = LAST_ERROR.try_with(|last| last.replace(message));
        status
    })
}

/// Why this thread's last failed call failed, or "" if none has. The text is valid until this thread's next failure or
/// its end.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or([0].as_ptr())
}
