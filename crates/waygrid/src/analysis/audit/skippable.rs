//! The mechanics that some cheapest route does without.

use std::collections::{BTreeSet, VecDeque};

use super::finding::Mechanic;
use super::hop_chains::{HopChains, Touch};
use crate::analysis::graph::{NodeId, StateGraph};
use crate::analysis::reasons::{Obstacle, Variant};
use crate::analysis::ties::{Arrival, TieGraph};
use crate::error::Result;
use crate::level::Tile;
use crate::model::{Dynamics, Feature, Features, Model, WAIT};
use crate::query::Query;
use crate::route::Route;
use crate::search::{Job, Meter};

pub(super) fn mechanics(graph: &mut StateGraph, ties: &TieGraph, query: &Query) -> Result<Vec<Mechanic>> {
    let (job, mut skippable) = (graph.job, Vec::new());
    for mechanics in Vec::from_iter(offered(&job)).chunks(64) {
        let mut uses = Uses::new(graph, ties, mechanics);
        let avoided = uses.avoided()?;
        for (bit, mechanic) in (0..).zip(mechanics).filter(|(bit, _)| avoided >> bit & 1 == 1) {
            Meter::new(query).expand(0)?;
            let is_true = match without(&job, query, mechanic) {
                Some(variant) => uses.route_avoiding(1 << bit)?.is_some_and(|route| replays(variant, &route)),
                None => true,
            };
            skippable.extend(is_true.then(|| mechanic.clone()));
        }
    }
    Ok(skippable)
}

fn offered(job: &Job) -> BTreeSet<Mechanic> {
    let of_tile = |(_, tile)| ability(tile).chain(gates(tile)).chain(senders(tile));
    let waiting_helps = job.dynamics() == Dynamics::Changing
        || job.has_any(Features::of(&[Feature::Cooldowns, Feature::MoveScript, Feature::Chasers]));
    let others = [
        (job.has(Feature::Waiting) && waiting_helps, Mechanic::Waiting),
        (!job.model.topology.links.is_empty(), Mechanic::Links),
        (job.has(Feature::Crates), Mechanic::Pushing),
    ];
    tiles(job.model).flat_map(of_tile).chain(others.into_iter().filter_map(|(is, it)| is.then_some(it))).collect()
}

/// Every tile that can appear and is no wall, with the number of its kind.
fn tiles(model: &Model) -> impl Iterator<Item = (u32, &Tile)> {
    let rules = &model.rules;
    let later = model.level.parts().legend.iter();
    let later = later.filter_map(|(&it, tile)| Some((rules.replacements[rules.replacement(it)? as usize].kind, tile)));
    model
        .grid()
        .used()
        .map(|(id, tile)| (rules.terrain(id).kind, tile))
        .chain(later)
        .filter(|(_, tile)| !tile.is_wall())
}

fn ability(tile: &Tile) -> impl Iterator<Item = Mechanic> {
    tile.needs().map(|name| Mechanic::Ability(name.into())).into_iter()
}

fn gates(tile: &Tile) -> impl Iterator<Item = Mechanic> {
    let door = tile.door().map(|key| Mechanic::Door(key.into()));
    door.into_iter().chain(tile.condition().map(|it| Mechanic::Condition(it.as_str().into())))
}

/// What it may be that sends the walker on from a tile.
fn senders(tile: &Tile) -> impl Iterator<Item = Mechanic> {
    let (is_conveyor, is_ice) = (tile.conveyor().is_some(), tile.is_ice() || tile.ice_expr().is_some());
    let sorts = [
        (tile.portal().is_some(), Mechanic::Portals),
        (is_conveyor, Mechanic::Conveyors),
        (!is_conveyor && (tile.spring().is_some() || tile.spring_expr().is_some()), Mechanic::Springs),
        (!is_conveyor && is_ice && tile.spring().is_none(), Mechanic::Ice),
    ];
    sorts.into_iter().filter_map(|(fits, mechanic)| fits.then_some(mechanic))
}

/// The level without a mechanic, if a route may rest on it untouched: by a throw, a crate, a chaser or one walker of a
/// team that it stops or carries.
fn without(job: &Job, query: &Query, mechanic: &Mechanic) -> Option<Variant> {
    let (variant, has_crates) = (|| Variant::of(job, query), job.has(Feature::Crates));
    match mechanic {
        Mechanic::Portals if job.has(Feature::Chasers) => Some(variant().without(&[Obstacle::Portals])),
        _ if !job.has_any(Features::of(&[Feature::Throws, Feature::Chasers, Feature::Team])) => None,
        Mechanic::Door(key) => Some(variant().without(&[Obstacle::Door(key.clone())])),
        Mechanic::Portals if has_crates => Some(variant().without(&[Obstacle::Portals])),
        Mechanic::Ice if has_crates => Some(variant().with_tiles(|tile| tile.with_ice(false))),
        _ => None,
    }
}

fn replays(variant: Variant, route: &Route) -> bool {
    let replay = variant.level().and_then(|(level, query)| level.replay(&query, route.start(), route.steps()));
    replay.is_ok_and(|replay| replay.is_valid() && replay.cost().ties_with(route.cost()))
}

/// Which of up to 64 mechanics, a bit each, the cheapest routes use.
struct Uses<'a, 'g> {
    graph: &'a mut StateGraph<'g>,
    ties: &'a TieGraph,
    chains: HopChains,
    /// By kind of tile: the bits of entering it, of covering it, and of being sent on by it.
    of_kinds: Vec<[u64; 3]>,
    /// The bits of waiting, of a link and of pushing.
    of_actions: [u64; 3],
    all: u64,
}

impl<'a, 'g> Uses<'a, 'g> {
    /// The mechanics are in order.
    fn new(graph: &'a mut StateGraph<'g>, ties: &'a TieGraph, mechanics: &[Mechanic]) -> Self {
        let bit = |mechanic: Mechanic| mechanics.binary_search(&mechanic).map_or(0, |bit| 1u64 << bit);
        let mut of_kinds = vec![[0; 3]; graph.job.model.rules.kinds.len()];
        for (kind, tile) in tiles(graph.job.model) {
            let bits: [u64; 3] =
                [ability(tile).map(bit).sum(), gates(tile).map(bit).sum(), senders(tile).map(bit).sum()];
            of_kinds[kind as usize].iter_mut().zip(bits).for_each(|(all, bits)| *all |= bits);
        }
        let of_actions = [Mechanic::Waiting, Mechanic::Links, Mechanic::Pushing].map(bit);
        Self {
            graph,
            ties,
            chains: HopChains::default(),
            of_kinds,
            of_actions,
            all: u64::MAX >> (64 - mechanics.len()),
        }
    }

    fn of(&mut self, arrival: Arrival) -> Result<u64> {
        let ([waiting, link, pushing], of_kinds) = (self.of_actions, &self.of_kinds);
        let Some(from) = arrival.from() else { return Ok(0) };
        if arrival.choice == WAIT || self.all == waiting {
            return Ok(if arrival.choice == WAIT { waiting } else { 0 });
        }
        let course = self.chains.follow(self.graph, (self.ties.node(from), arrival.choice), |touch| match touch {
            Touch::Enters(_, kind) => of_kinds[kind as usize][0],
            Touch::Covers(_, kind) => of_kinds[kind as usize][1],
            Touch::SentBy(kind) => of_kinds[kind as usize][2],
            Touch::Pushes => pushing,
        })?;
        Ok(course.marks | if self.graph.job.model.topology.split(arrival.choice).plain > WAIT { link } else { 0 })
    }

    /// The bits that some route never uses.
    fn avoided(&mut self) -> Result<u64> {
        let (ties, mut avoided) = (self.ties, 0);
        // By state, the bits that some way from there to the goal never uses.
        let mut unused = vec![0u64; ties.len()];
        ties.ends.iter().for_each(|&end| unused[end as usize] = self.all);
        let mut changed = VecDeque::from(ties.ends.clone());
        while let Some(id) = changed.pop_front() {
            for arrival in ties.arrivals(id) {
                let known = arrival.from().map_or(avoided, |from| unused[from as usize]);
                let news = match unused[id as usize] & !known {
                    0 => 0,
                    bits => bits & !self.of(arrival)?,
                };
                match arrival.from() {
                    Some(from) if news != 0 => {
                        unused[from as usize] |= news;
                        changed.push_back(from);
                    }
                    _ => avoided |= news,
                }
            }
        }
        Ok(avoided)
    }

    /// A route that does not use a bit, found depth first from its end.
    fn route_avoiding(&mut self, bit: u64) -> Result<Option<Route>> {
        let (ties, mut seen) = (self.ties, vec![false; self.ties.len()]);
        let first = |id: NodeId| ties.arrivals(id).next();
        for &end in &ties.ends {
            let (mut taken, mut next) = (Vec::new(), first(end));
            while let Some(arrival) =
                next.or_else(|| std::iter::from_fn(|| taken.pop()).find_map(|it| ties.next_arrival(it)))
            {
                let Some(from) = arrival.from() else {
                    taken.push(arrival);
                    return ties.route(&self.graph.job, &self.graph.index, end, &taken).map(Some);
                };
                let is_usable = !seen[from as usize] && self.of(arrival)? & bit == 0;
                seen[from as usize] |= is_usable;
                taken.extend(is_usable.then_some(arrival));
                next = if is_usable { first(from) } else { ties.next_arrival(arrival) };
            }
        }
        Ok(None)
    }
}
