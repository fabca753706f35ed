//! Mistakes in hazards, fires and patrols.

use rustc_hash::FxHashSet;

use super::shape::check_metric;
use super::{Fault, FieldResult, LAST_TICK, on_map, require, tick};
use crate::error::{Error, Limit, Result, Site};
use crate::level::{Cell, Draft, Metric, Window};
use crate::limits::Limits;

pub(super) fn check_window(Window { from, until, every }: Window) -> FieldResult {
    tick(from, "from")?;
    tick(until.unwrap_or(0), "until")?;
    tick(every.unwrap_or(0), "every")?;
    if let Some(until) = until {
        require(from < until, "until", || format!("the window from {from} until {until} is empty"))?;
    }
    require(every != Some(0), "every", || "`every` must be at least 1".into())?;
    require(every.is_none() || until.is_some(), "every", || "`every` needs `until`".into())
}

pub(in crate::level) fn check(draft: &Draft, limits: &Limits) -> Result<()> {
    let grid = &draft.grid;
    let count = draft.hazards.len() + draft.fires.len() + draft.patrols.iter().map(|p| p.trail.len()).sum::<usize>();
    if count as u64 > limits.dangers {
        let message =
            format!("{count} hazards, fires and patrol cells are past the limit of {} dangers", limits.dangers);
        return Err(Error::limit(Limit::Dangers, message));
    }
    let (mut first, mut covered) = (0, 0u64);
    for volley in &draft.hazards.volleys {
        let Some(&strike) = volley.strikes.first() else { continue };
        // Only a window that is near the last tick already can pass it by a strike's delay.
        let is_late = volley.window.until.unwrap_or(volley.window.from) > LAST_TICK / 2;
        let latest = volley.strikes.iter().take(if is_late { usize::MAX } else { 0 }).max_by_key(|strike| strike[2]);
        let checked = check_window(volley.hazard(*latest.unwrap_or(&strike)).window);
        let checked = checked.and_then(|()| check_metric(draft, volley.metric));
        checked.map_err(|fault| fault.at(|field| Site::Hazard(first, field)))?;
        if let Some(index) = volley.strikes.iter().position(|&[x, y, _]| !grid.contains(Cell { x, y, z: volley.floor }))
        {
            let at = volley.hazard(volley.strikes[index]).at;
            on_map(grid, at, "the hazard at").map_err(|error| error.about(Site::Hazard(first + index, "at")))?;
        }
        let reach = u64::from(volley.blast.min(1 << 30));
        let side = |length: u32| u64::from(length).min(2 * reach + 1);
        let is_diamond = draft.hex.is_none() && volley.metric == Metric::Manhattan;
        let square = side(grid.width()) * side(grid.height());
        let area = if is_diamond { square.min(2 * reach * (reach + 1) + 1) } else { square };
        covered = covered.saturating_add(area.saturating_mul(volley.strikes.len() as u64));
        first += volley.strikes.len();
    }
    for (index, fire) in draft.fires.iter().enumerate() {
        (on_map(grid, fire.at, "the fire at").map_err(|error| Fault::new("at", error)))
            .and_then(|()| require(fire.pace > 0, "pace", || "`pace` must be at least 1".into()))
            .and_then(|()| tick(fire.from, "from"))
            .and_then(|()| tick(fire.pace, "pace"))
            .map_err(|fault| fault.at(|field| Site::Fire(index, field)))?;
    }
    // Fires of one pace spread together, in one pass over the map.
    let paces: FxHashSet<u64> = draft.fires.iter().map(|fire| fire.pace).collect();
    covered = covered.saturating_add(paces.len() as u64 * grid.area() as u64);
    if covered > limits.blast_area {
        let message =
            format!("blasts and fires cover {covered} cells, past the blast area limit of {}", limits.blast_area);
        return Err(Error::limit(Limit::BlastArea, message));
    }
    for (index, patrol) in draft.patrols.iter().enumerate() {
        let on_map = |cell| on_map(grid, cell, "the patrol's cell").map_err(|error| Fault::new("path", error));
        require(patrol.trail.len() > 0, "path", || "the patrol's path is empty".into())
            .and_then(|()| patrol.trail.corners().try_for_each(on_map))
            .and_then(|()| tick(patrol.from, "from"))
            .map_err(|fault| fault.at(|field| Site::Patrol(index, field)))?;
    }
    Ok(())
}
