//! A quick bound for a large crowd: the delays of pairs that have no walker in common.

use super::Proof;
use super::context::{Context, TooLarge, Trip};
use super::lemmas::{self, Claim, PairSearch};
use super::lone::LoneSearch;
use super::occupancy::{Collision, Occupancy};
use crate::graph::{Cost, Tick};

/// The walkers among which pairs are sought at a time, so that the bound rises early however many there are.
const BLOCK: usize = 512;
/// The most partners that are tried for a walker in a round.
const PARTNERS: usize = 4;
const DIAGRAM_LIMIT: usize = 1000;
const DETOUR_WORK: usize = 3000;
/// The most steps' worth of delay that is proved for a pair.
const MOST_STEPS: Cost = 24;

/// Ends with [`TooLarge`] when it has done all that it can.
pub async fn raise_bound(context: &Context<'_>, memory: usize) -> Result<Proof, TooLarge> {
    let count = context.trips.len();
    let (mut lone, mut pair_search) = (LoneSearch::new(context, memory / 2), PairSearch::default());
    let mut costs = Vec::from_iter(context.trips.iter().map(Trip::distance));
    // Only time can make a walker's own cost more than its distance.
    for (walker, trip) in context.trips.iter().enumerate() {
        if trip.graph.has_guards() || context.problem.settled > 0 || context.problem.deadline != Tick::MAX {
            let found = lone.alone(walker, None).await?;
            if found.path.is_none() {
                return Ok(Proof::Impossible(vec![walker]));
            }
            context.raise_bound(context.bound() + found.cost - std::mem::replace(&mut costs[walker], found.cost));
        }
    }
    let mut occupancy = Occupancy::new(context, BLOCK.min(count));
    for block in (0..count).step_by(BLOCK).map(|first| first..count.min(first + BLOCK)) {
        for walker in block.clone() {
            occupancy.insert(walker, lone.alone(walker, None).await?.path.unwrap_or_default());
            if occupancy.bytes() > memory / 2 {
                return Err(TooLarge);
            }
        }
        // Walkers that are parked in the way cause the longest delays, so they choose first.
        for is_parked in [true, false] {
            for walker in block.clone() {
                for collision in partners(&occupancy, walker, is_parked) {
                    context.spend(1).await;
                    let [one, other] =
                        collision.map(|(walker, _)| Claim { walker, constraints: Vec::new(), cost: costs[walker] });
                    let most = context.trips[walker].greatest_price * MOST_STEPS;
                    let delay = if is_parked {
                        // The parked walker ends later, or the other goes round it.
                        let waiting = context.trips[walker].fare(0, collision[0].1.tick() + 1).saturating_sub(one.cost);
                        let claim = Claim { constraints: vec![collision[1].1], ..other };
                        let cost =
                            lemmas::raise(&mut lone, &claim, claim.cost + waiting.min(most), DETOUR_WORK).await?;
                        waiting.min(cost - claim.cost)
                    } else {
                        let claims = pair_search.refute(context, [one, other], [0; 2], DIAGRAM_LIMIT).await;
                        claims.iter().flatten().map(|it| it.cost - costs[it.walker]).min().unwrap_or(0)
                    };
                    if delay > 0 {
                        context.raise_bound(context.bound() + delay.min(most));
                        collision.iter().for_each(|it| drop(occupancy.remove(it.0)));
                        break;
                    }
                }
                context.spend(1).await;
            }
        }
        block.for_each(|walker| drop(occupancy.remove(walker)));
    }
    Err(TooLarge)
}

/// A few collisions of a walker that has no partner yet. If it is to be the parked one, the latest come first.
fn partners(occupancy: &Occupancy, walker: usize, is_parked: bool) -> Vec<Collision> {
    let mut met = Vec::new();
    if !occupancy.paths[walker].is_empty() {
        occupancy.collisions(walker, &occupancy.paths[walker], |it| met.push(it));
    }
    if is_parked {
        met =
            met.into_iter().rev().filter_map(|it| occupancy.around_target(it)).filter(|it| it[0].0 == walker).collect();
    }
    met.dedup_by_key(|it| it[1].0);
    met.truncate(PARTNERS);
    met
}
