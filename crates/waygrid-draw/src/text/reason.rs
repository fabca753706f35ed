//! Why there is no route, in the current language and a contest problem's own words.

use waygrid::Reason;

use super::narrator::Problem;
use super::words::{harmless, translated};
use crate::tr;

/// The sentence that says that there is no route, and why if that is known.
pub fn no_route(reason: Option<&Reason>, problem: Option<Problem>) -> String {
    match reason {
        Some(reason) => tr!("No route: {reason}", reason = told(reason, problem)),
        None => tr!("No route"),
    }
}

pub(super) fn told(reason: &Reason, problem: Option<Problem>) -> String {
    match (reason, problem) {
        (Reason::Blocked { .. }, Some(Problem::Chess)) => {
            tr!("every way has two blank squares in a row, and the spell cannot be cast twice running")
        }
        (Reason::Blocked { .. }, Some(Problem::Springs)) => {
            tr!("the springs throw Mario off every way to the princess")
        }
        _ => harmless(&translated(&reason.to_string())).into(),
    }
}
