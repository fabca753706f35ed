//! The rules that a crowd cannot have: those by which one walker would change what another meets.

use super::{FieldResult, require};
use crate::error::{Result, Site};
use crate::level::{Draft, Team, Tile};

pub(super) fn check_not_crowd(draft: &Draft, field: &'static str, is_set: bool) -> FieldResult {
    require(!is_set || draft.crowd().is_none(), field, || {
        format!("`{field}` cannot be used with walkers that move at once")
    })
}

pub(super) fn check_tile(draft: &Draft, tile: &Tile) -> FieldResult {
    check_not_crowd(draft, "becomes", tile.becomes().is_some())?;
    check_not_crowd(draft, "crate", tile.has_crate())?;
    check_not_crowd(draft, "plate", tile.plate().is_some())?;
    check_not_crowd(draft, "button", tile.button().is_some())
}

pub(super) fn check_team(draft: &Draft, team: &Team) -> Result<()> {
    check_not_crowd(draft, "overlap", team.overlap).map_err(|fault| fault.at(Site::Team))?;
    check_not_crowd(draft, "chasers", !draft.chasers.is_empty()).map_err(|fault| fault.at(|_| Site::Chaser(0, "at")))
}
