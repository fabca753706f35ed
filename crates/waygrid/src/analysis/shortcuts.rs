//! The mechanics that some cheapest route does without.

use std::collections::{BTreeSet, BinaryHeap};

use super::chains::{Chains, Touch};
use super::errand::WAIT;
use super::finding::Mechanic;
use super::ties::Web;
use crate::error::Result;
use crate::level::Tile;
use crate::model::{Dynamics, Stepper};
use crate::search::Job;

pub(super) fn skippable(job: &Job, stepper: &mut Stepper, web: &Web) -> Result<Vec<Mechanic>> {
    let model = job.model;
    let of_tile = |(_, tile)| on_entering(tile).chain(sender(tile));
    let mut offered: BTreeSet<Mechanic> =
        model.grid().used().filter(|(_, tile)| !tile.is_wall()).flat_map(of_tile).collect();
    if model.level.moves().wait.is_some()
        && (model.timing.dynamics == Dynamics::Changing || model.has(crate::model::Feature::Cooldowns))
    {
        offered.insert(Mechanic::Waiting);
    }
    let mut skippable = Vec::new();
    for mechanics in Vec::from_iter(offered).chunks(64) {
        let avoided = avoided(job, stepper, web, mechanics)?;
        skippable.extend((0..).zip(mechanics).filter(|(bit, _)| avoided >> bit & 1 == 1).map(|(_, one)| one.clone()));
    }
    Ok(skippable)
}

fn on_entering(tile: &Tile) -> impl Iterator<Item = Mechanic> {
    let door = tile.door().map(|key| Mechanic::Door(key.into()));
    door.into_iter().chain(tile.needs().map(|name| Mechanic::Ability(name.into())))
}

fn sender(tile: &Tile) -> Option<Mechanic> {
    let sorts = [
        (tile.portal().is_some(), Mechanic::Portals),
        (tile.conveyor().is_some(), Mechanic::Conveyors),
        (tile.spring().is_some(), Mechanic::Springs),
        (tile.is_ice(), Mechanic::Ice),
    ];
    sorts.into_iter().find_map(|(fits, mechanic)| fits.then_some(mechanic))
}

/// A bit for each of up to 64 sorted mechanics that some route through the web never uses.
fn avoided(job: &Job, stepper: &mut Stepper, web: &Web, mechanics: &[Mechanic]) -> Result<u64> {
    let grid = job.model.grid();
    let bit = |mechanic: Mechanic| mechanics.binary_search(&mechanic).map_or(0, |bit| 1u64 << bit);
    let marks = |tile: &Tile| [on_entering(tile).map(bit).sum(), sender(tile).map_or(0, bit)];
    let marks: Vec<[u64; 2]> = grid.palette().iter().map(marks).collect();
    let mark = |touch| match touch {
        Touch::Reaches(cell) => marks[grid.id(cell) as usize][0],
        Touch::SentBy(cell) => marks[grid.id(cell) as usize][1],
    };
    let (mut chains, mut unused, mut avoided) = (Chains::default(), vec![0u64; web.states.len()], 0);
    web.starts.iter().for_each(|&start| unused[start as usize] = u64::MAX >> (64 - mechanics.len()));
    // Furthest from the goal first, so that few states are come back to.
    let mut changed = BinaryHeap::from(web.starts.clone());
    while let Some(state) = changed.pop() {
        let so_far = unused[state as usize];
        if web.actions(state).is_empty() {
            avoided |= so_far;
        }
        for &(to, choice) in web.actions(state) {
            let used = match choice {
                WAIT => bit(Mechanic::Waiting),
                _ => chains.follow(job, stepper, (web.states[state as usize], choice), mark)?.marks,
            };
            if so_far & !used & !unused[to as usize] != 0 {
                unused[to as usize] |= so_far & !used;
                changed.push(to);
            }
        }
    }
    Ok(avoided)
}
