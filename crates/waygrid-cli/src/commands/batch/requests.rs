//! Queries, edits and the calls of a crowd as lines of JSON.

use std::io::{self, BufRead, BufReader, Read};

use waygrid_json::{Ask, Call};

use super::printer::Line;
use super::session::Session;
use crate::exit::Failure;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
const LONGEST_LINE: u64 = 1 << 26;

fn trimmed(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).trim_ascii()
}

pub fn is_json(first_bytes: &[u8]) -> bool {
    trimmed(first_bytes).starts_with(b"{")
}

/// The outer error is in reading, and the inner one in writing.
pub fn answer_all(mut stream: BufReader<impl Read>, session: &mut Session) -> Result<io::Result<()>, Failure> {
    let (unreadable, mut bytes) = (|error| Failure::io("read the queries", &error), Vec::new());
    for number in 1.. {
        // The other end may be waiting for its answers before it asks more.
        if !stream.buffer().contains(&b'\n')
            && let Err(error) = session.flush()
        {
            return Ok(Err(error));
        }
        bytes.clear();
        let (id, call) = match stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)? {
            0 => break,
            length if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") => {
                stream.skip_until(b'\n').map_err(unreadable)?;
                (None, Err(Failure::new(format!("the line is past the limit of {LONGEST_LINE} bytes"))))
            }
            _ if trimmed(&bytes).is_empty() => continue,
            _ => {
                let read = waygrid_json::Line::read(trimmed(&bytes), session.has_floors());
                (read.id, read.call.map_err(Failure::from))
            }
        };
        let line = Line { number, expected: None, id };
        let written = match call {
            Ok(Call::Ask(Ask::Solve, request)) if !session.has_crowd() => session.solve(line, *request),
            Ok(Call::Ask(ask, request)) => session.ask(line, ask, *request),
            Ok(Call::Edit(edit)) => session.edit(line, edit),
            Ok(Call::Crowd(call)) => session.crowd(line, call),
            Err(failure) => session.refuse(line, &failure),
        };
        if written.is_err() {
            return Ok(written);
        }
    }
    Ok(Ok(()))
}
