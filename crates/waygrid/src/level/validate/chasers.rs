//! Mistakes in chasers.

use rustc_hash::FxHashMap;

use super::team::check_standing;
use super::{Fault, FieldResult, require};
use crate::error::{Error, Result, Site};
use crate::level::{Cell, Chaser, Draft, Pursuit, Wrap};

pub(super) fn check_no_chasers(draft: &Draft, field: &'static str, is_set: bool) -> FieldResult {
    require(!is_set || draft.chasers.is_empty(), field, || format!("`{field}` cannot be used with chasers"))
}

/// The starts and the team have been checked.
pub(super) fn check(draft: &Draft) -> Result<()> {
    for (index, chaser) in draft.chasers.iter().enumerate() {
        check_chaser(draft, chaser).map_err(|fault| mistake(index, fault))?;
    }
    let bodies = draft.team.iter().flat_map(|team| &team.walkers).flat_map(|piece| piece.at.iter().copied());
    let squares = draft.starts.iter().flat_map(|&start| draft.shape().square(start, draft.moves.size));
    let Some(index) = first_on(draft, bodies.chain(squares)) else { return Ok(()) };
    let message = format!("a walker starts on {} too", draft.grid.show(draft.chasers[index].at));
    Err(mistake(index, Fault::new("at", Error::invalid(message))))
}

/// The number of a chaser that starts on one of these cells.
pub(super) fn first_on(draft: &Draft, mut cells: impl Iterator<Item = Cell>) -> Option<usize> {
    if draft.chasers.is_empty() {
        return None;
    }
    let chasers = FxHashMap::from_iter(draft.chasers.iter().map(|chaser| chaser.at).zip(0..));
    cells.find_map(|cell| chasers.get(&cell).copied())
}

fn mistake(chaser: usize, fault: Fault) -> Error {
    fault.at(|field| Site::Chaser(chaser, field)).reworded(|message| format!("chaser {chaser}: {message}"))
}

fn check_chaser(draft: &Draft, chaser: &Chaser) -> FieldResult {
    check_standing(draft, chaser.at)?;
    require(chaser.speed > 0, "speed", || "`speed` must be at least 1".into())?;
    [("hex", draft.hex.is_some()), ("wrap", draft.wrap != Wrap::NONE)].into_iter().try_for_each(|(key, is_set)| {
        require(!is_set || chaser.way == Pursuit::Route, "way", || format!("with `{key}`, `way` must be \"route\""))
    })
}
