//! What the player never gets to, and the throws that never end.

use rustc_hash::FxHashSet;

use super::finding::Finding;
use super::hop_chains::{HopChains, Touch};
use super::reach::{PASSING, Reach};
use crate::analysis::graph::StateGraph;
use crate::analysis::wording::Place;
use crate::error::Result;
use crate::level::{Cell, Tile};
use crate::model::{Feature, Features, Heading, Model};

/// How near the player comes to a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contact {
    None,
    /// A crate stands on it.
    Crate,
    Covered,
    Entered,
}

pub(super) fn findings(graph: &mut StateGraph, reach: &Reach) -> Result<Vec<Finding>> {
    let (model, grid) = (graph.job.model, graph.job.model.grid());
    let mut contacts = vec![Contact::None; grid.area()];
    let mut touch = |index: usize, contact| contacts[index] = contacts[index].max(contact);
    for node in graph.nodes().filter(|&node| reach.nodes.contains(node as usize)) {
        touch(graph.index.cell(node) as usize, Contact::Entered);
        if model.has_any(Features::of(&[Feature::WideWalker, Feature::Team])) {
            for (walker, member) in graph.stepper.members(graph.index.state(node)).enumerate() {
                touch(grid.index(member.at), Contact::Entered);
                model.topology.body_of(walker, member.at).for_each(|cell| touch(grid.index(cell), Contact::Covered));
            }
        }
        if model.has(Feature::Crates) {
            let crates = graph.stepper.inventories.crates(graph.index.state(node).inventory);
            crates.for_each(|index| touch(index as usize, Contact::Crate));
        }
    }
    let endless = if model.has_any(PASSING) { follow_hops(graph, reach, touch)? } else { Vec::new() };
    // Pieces that keep to lanes leave cells empty by design.
    let keeps_to_lanes = model.level.team().is_some_and(|team| team.walkers.iter().all(|piece| piece.steps.is_some()));
    let regions = if keeps_to_lanes { Vec::new() } else { unreached_regions(model, &contacts) };
    Ok([unreached_keys_and_doors(model, &contacts), regions, endless].concat())
}

/// Reports the cells that the actions taken pass, and lists the endless throws among those that are not allowed.
fn follow_hops(graph: &mut StateGraph, reach: &Reach, mut touch: impl FnMut(usize, Contact)) -> Result<Vec<Finding>> {
    let (model, grid) = (graph.job.model, graph.job.model.grid());
    let (mut taken, mut refused) = (HopChains::default(), HopChains::default());
    let (mut endless, mut loops, mut steps) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    let mut mark = |touched| {
        match touched {
            Touch::Enters(cell, _) => touch(grid.index(cell), Contact::Entered),
            Touch::Covers(cell, _) => touch(grid.index(cell), Contact::Covered),
            Touch::SentBy(_) | Touch::Pushes => {}
        }
        0
    };
    for node in graph.nodes().filter(|&node| reach.played_on.contains(node as usize)) {
        let mut numbers = graph.edges.numbers(node).peekable();
        for choice in graph.stepper.choices(graph.index.state(node)) {
            if let Some(number) = numbers.next_if(|&it| graph.action(graph.edges.get(it).action).choice == choice) {
                if reach.edges.contains(number) {
                    taken.follow(graph, (node, choice), &mut mark)?;
                }
            } else if let Some(cell) = refused.follow(graph, (node, choice), |_| 0)?.new_loop
                && loops.insert(cell)
                && steps.insert((graph.index.cell(node), choice))
            {
                let walker = graph.stepper.members(graph.index.state(node)).nth(model.topology.split(choice).walker);
                let from = Place::of_walker(&model.level, walker.map_or(graph.cell(node), |it| it.at));
                endless.push(Finding::EndlessThrow { from, step: model.topology.step(from.cell, choice) });
            }
        }
    }
    Ok(endless)
}

fn unreached_keys_and_doors(model: &Model, contacts: &[Contact]) -> Vec<Finding> {
    let (grid, mut findings) = (model.grid(), Vec::new());
    for cell in grid.cells_where(|tile| tile.key().or(tile.door()).is_some()) {
        let (tile, at, contact) = (grid.tile(cell), Place::of(&model.level, cell), contacts[grid.index(cell)]);
        let (key, door) = (tile.key().filter(|_| contact < Contact::Entered), tile.door());
        findings.extend(key.map(|key| Finding::UnreachedKey { key: key.into(), at }));
        findings.extend(
            door.filter(|_| contact < Contact::Covered).map(|key| Finding::UnreachedDoor { key: key.into(), at }),
        );
    }
    findings
}

fn unreached_regions(model: &Model, contacts: &[Contact]) -> Vec<Finding> {
    let (grid, sides, mut stack) = (model.grid(), model.topology.shape.sides(), Vec::<Cell>::new());
    let mut is_open = Vec::from_iter(contacts.iter().map(|&contact| contact == Contact::None));
    let mut claim = |index: usize| {
        std::mem::take(&mut is_open[index]) && {
            let kind = model.rules.kind_of_tile(grid.ids().get(index));
            !kind.wall && !kind.deadly
        }
    };
    let is_ice = |tile: &Tile| !tile.is_wall() && (tile.is_ice() || tile.ice_expr().is_some());
    let (mut apart, mut by_ice) = (Vec::new(), Vec::new());
    for first in 0..grid.area() {
        stack.extend(claim(first).then(|| grid.cell(first)));
        let (mut cells, mut has_ice) = (0, false);
        while let Some(cell) = stack.pop() {
            (cells, has_ice) = (cells + 1, has_ice || is_ice(grid.tile(cell)));
            let open_sides = sides.iter().map(|side| side as Heading).filter(|&side| !model.is_fenced(cell, side));
            for next in open_sides.filter_map(|side| model.topology.neighbour(cell, side)) {
                has_ice |= is_ice(grid.tile(next));
                stack.extend(claim(grid.index(next)).then_some(next));
            }
        }
        if cells > 0 {
            if has_ice { &mut by_ice } else { &mut apart }.push((first, cells));
        }
    }
    let place = |index| Place::of(&model.level, grid.cell(index));
    let together = (by_ice.len() > 1).then(|| Finding::UncrossedRegions {
        at: place(by_ice[0].0),
        regions: by_ice.len() as u64,
        cells: by_ice.drain(..).map(|(_, cells)| cells).sum(),
    });
    apart.extend(by_ice);
    apart.sort_unstable();
    apart
        .into_iter()
        .map(|(first, cells)| Finding::UnreachedRegion { at: place(first), cells })
        .chain(together)
        .collect()
}
