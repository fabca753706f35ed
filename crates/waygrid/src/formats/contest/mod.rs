//! The inputs of the three contest problems, as levels.

mod chess;
mod layout;
mod meteor;
mod numbers;
mod quick;
mod springs;

pub(super) use layout::guess;
use layout::{beginnings, starts_like};

use super::format::Format;
use super::import::Import;
use super::text::{before_closing_fence, decode_plain, locate};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;

/// `problem` is one of the three contest formats.
pub(super) fn read(problem: Format, bytes: &[u8], limits: &Limits, strict: bool) -> Result<Import<'static>> {
    let reader = match problem {
        Format::Meteor => meteor::read,
        Format::Chess => chess::read,
        _ => springs::read,
    };
    let read = |text: &[u8], data: &[u8]| reader(numbers::Numbers::new(text, data, strict), limits).map(Import::new);
    // Most inputs are bare numbers, which need no decoding.
    if let Some(Ok(import)) = starts_like(problem, bytes).then(|| read(bytes, bytes)) {
        return Ok(import);
    }
    let text = decode_plain(bytes)?;
    let text = before_closing_fence(&text);
    let [mut data, labelled] = beginnings(text);
    let mut result = read(text.as_bytes(), data.as_bytes());
    // The first line may follow a label, or have a word for a number.
    let fits = |data: &str| starts_like(problem, data.as_bytes());
    let is_number = labelled.trim_start().starts_with(|it: char| it.is_ascii_digit());
    if result.is_err() && !fits(data) && (fits(labelled) || is_number || data.trim().is_empty()) {
        (data, result) = (labelled, read(text.as_bytes(), labelled.as_bytes()));
    }
    // As in C, lines do not matter. But one problem's numbers can happen to fit another, and only the lines tell.
    let other = (result.is_err() || !fits(data)).then(|| guess(text)).flatten();
    let Some(other) = other.filter(|&other| other != problem) else { return result };
    let error = result.err().filter(|error| error.kind() == ErrorKind::Invalid).unwrap_or_else(|| {
        let first_line = data.trim_start().lines().next().unwrap_or(data);
        Error::invalid(format!("the lines are not laid out as `{problem}` has them")).at(locate(text, first_line))
    });
    Err(error.with_help(format!(
        "this looks like an input of `{other}`: run `waygrid judge {other}`, or use `--format {other}`"
    )))
}
