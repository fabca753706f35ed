//! The inputs of the three contest problems, as levels.
//!
//! Each problem has a `read`, which takes its numbers from the text and says what is wrong with them,
//! a `read_clean`, which is quick and gives up on anything amiss, and a `draft`, which knows nothing of text.

mod chess;
mod layout;
mod meteor;
mod numbers;
mod quick;
mod springs;

pub(super) use layout::guess;
use numbers::Numbers;

use super::format::Format;
use super::import::Import;
use super::text::{before_closing_fence, decode_plain, locate};
use crate::error::{Error, ErrorKind, Result};
use crate::level::Draft;
use crate::limits::Limits;

/// `problem` is one of the three contest formats.
pub(super) fn read(problem: Format, bytes: &[u8], limits: &Limits, strict: bool) -> Result<Import<'static>> {
    let clean = match problem {
        _ if strict => None,
        Format::Meteor => meteor::read_clean(bytes, limits),
        Format::Chess => chess::read_clean(bytes, limits),
        _ => springs::read_clean(bytes, limits),
    };
    if let Some(draft) = clean {
        return Ok(Import::new(draft));
    }
    read_carefully(problem, bytes, limits, strict).map(Import::new)
}

fn read_carefully(problem: Format, bytes: &[u8], limits: &Limits, strict: bool) -> Result<Draft> {
    let text = decode_plain(bytes)?;
    let text = before_closing_fence(&text);
    let read_from = |data| {
        let numbers = Numbers::new(text, data, strict);
        match problem {
            Format::Meteor => meteor::read(numbers, limits),
            Format::Chess => chess::read(numbers, limits),
            _ => springs::read(numbers, limits),
        }
    };
    let data = layout::after_title(text);
    let result = read_from(data);
    // As in C, lines do not matter. But one problem's numbers can happen to fit another, and only the lines tell.
    if result.is_ok() && layout::starts_like(problem, data) {
        return result;
    }
    match (guess(text), result) {
        (Some(other), result) if other != problem => {
            let error = result.err().filter(|error| error.kind() == ErrorKind::Invalid).unwrap_or_else(|| {
                let first_line = data.trim_start().lines().next().unwrap_or(data);
                Error::invalid(format!("the lines are not laid out as `{problem}` has them"))
                    .at(locate(text, first_line))
            });
            Err(error.with_help(format!(
                "this looks like an input of `{other}`: run `waygrid judge {other}`, or use `--format {other}`"
            )))
        }
        // What was taken for a title may be the first line, with a word for a number.
        (_, Err(error)) if !layout::starts_like(problem, data) && layout::starts_like(problem, text) => {
            Err(read_from(text).err().unwrap_or(error))
        }
        (_, result) => result,
    }
}
