//! One line of JSON: a question, an edit, or a call of a running crowd.

use serde_json::Value;
use waygrid::Result;

use super::{Ask, CrowdCall, Edit, Keys};
use crate::Request;

/// What a line asks for.
#[derive(Debug)]
pub enum Call {
    /// An answer.
    Ask(Ask, Box<Request>),
    /// A lasting change to the level.
    Edit(Edit),
    /// Something of the running crowd.
    Crowd(CrowdCall),
}

/// A line that has been read.
#[derive(Debug)]
pub struct Line {
    /// To be given back with the answer, even if that is an error.
    pub id: Option<Value>,
    /// What it asks for, or what is wrong with it.
    pub call: Result<Call>,
}

impl Line {
    /// Reads one JSON object. On a level with floors, each cell has three numbers.
    pub fn read(text: &[u8], has_floors: bool) -> Self {
        match Keys::parse(text, has_floors) {
            Ok(mut keys) => Self { id: keys.take("id"), call: call(keys) },
            Err(error) => Self { id: None, call: Err(error) },
        }
    }
}

fn call(mut keys: Keys) -> Result<Call> {
    if let Some(asked) = keys.take("crowd") {
        return CrowdCall::read(&asked, keys).map(Call::Crowd);
    }
    if Edit::is_among(&keys) {
        return Edit::read(keys).map(Call::Edit);
    }
    let (ask, mut request) = (Ask::take(&mut keys)?, Box::<Request>::default());
    keys.take_options(&mut request)?;
    keys.finish().map(|()| Call::Ask(ask, request))
}
