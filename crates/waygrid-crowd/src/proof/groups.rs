//! Independence detection: groups are planned apart, and merged when their plans collide.

use rustc_hash::FxHashSet;

use super::context::{Context, TooLarge};
use super::lone::LoneSearch;
use super::occupancy::Occupancy;
use super::{Proof, blocked, joint};

/// Merges in rounds, each of which allows larger searches, so that a hard group does not hide an impossible one.
pub async fn prove(context: &Context<'_>, memory: usize) -> Result<Proof, TooLarge> {
    let count = context.trips.len();
    if let Some(walkers) = blocked::short_of_ends(context).await {
        return Ok(Proof::Impossible(walkers));
    }
    let (mut occupancy, mut lone) = (Occupancy::new(context, count), LoneSearch::new(context, memory / 2));
    // Each group's cost is its optimum with the others gone, so their sum is a bound.
    let (mut costs, mut bound) = (Vec::new(), context.distance());
    for (walker, trip) in context.trips.iter().enumerate() {
        let found = lone.alone(walker, Some(&occupancy)).await?;
        let Some(path) = found.path else { return Ok(Proof::Impossible(vec![walker])) };
        occupancy.insert(walker, path);
        costs.push(found.cost);
        bound += found.cost - trip.distance();
        context.raise_bound(bound);
        if occupancy.bytes() > memory / 2 {
            return Err(TooLarge);
        }
    }
    drop(lone);
    let (mut group_of, mut groups) = (Vec::from_iter(0..count), Vec::from_iter((0..count).map(|it| vec![it])));
    // The groups whose merger, and the walkers whose pair, has been tried within this limit.
    let (mut tried, mut tried_pairs) = (FxHashSet::default(), FxHashSet::default());
    let mut possible_pairs = FxHashSet::default();
    let (mut limit, mut largest) = (1 << 8, 2);
    loop {
        let room =
            memory.saturating_sub(occupancy.bytes() + 64 * (possible_pairs.len() + tried.len() + tried_pairs.len()));
        let limit_for = |walkers: usize| limit.min(room / joint::label_bytes(walkers));
        let (mut collides, mut has_merged, mut may_grow) = (false, false, false);
        for walker in 0..count {
            let mut met = Vec::new();
            occupancy.collisions(walker, &occupancy.paths[walker], |[_, (other, _)]| met.push(other));
            met.dedup();
            context.spend(1 + 2 * met.len()).await;
            for other in met.into_iter().filter(|&other| other > walker) {
                collides = true;
                let (one, two) = (group_of[walker], group_of[other]);
                let members = [&groups[one][..], &groups[two]].concat();
                let is_new = members.len() <= largest && tried.insert((one.min(two), one.max(two), members.len()));
                may_grow |= members.len() > largest || limit_for(members.len()) == limit;
                if is_new {
                    let old = Vec::from_iter(members.iter().map(|&it| occupancy.remove(it)));
                    let others = Some((&occupancy, bound - costs[one] - costs[two]));
                    let (cost, paths) = match joint::solve(context, &members, others, limit_for(members.len())).await {
                        Ok(Some((cost, paths))) => (Some(cost), paths),
                        Ok(None) => return Ok(Proof::Impossible(blocked::fewest(context, members, room).await)),
                        Err(TooLarge) => (None, old),
                    };
                    members.iter().zip(paths).for_each(|(&member, path)| occupancy.insert(member, path));
                    if let Some(cost) = cost {
                        bound += cost - costs[one] - costs[two];
                        context.raise_bound(bound);
                        members.iter().for_each(|&member| group_of[member] = one);
                        (costs[one], groups[one], groups[two], has_merged) = (cost, members, Vec::new(), true);
                        break;
                    }
                }
                // Two walkers that have no plan always collide, whatever groups they are in.
                if members.len() > 2
                    && !possible_pairs.contains(&(walker, other))
                    && tried_pairs.insert((walker, other))
                {
                    match joint::solve(context, &[walker, other], None, limit_for(2)).await {
                        Ok(Some(_)) => drop(possible_pairs.insert((walker, other))),
                        Ok(None) => return Ok(Proof::Impossible(vec![walker, other])),
                        Err(TooLarge) => {}
                    }
                }
            }
        }
        if !collides {
            return Ok(Proof::Cheapest(occupancy.paths));
        }
        if !has_merged && !may_grow {
            return Err(TooLarge);
        }
        if !has_merged {
            (limit, largest) = (limit.saturating_mul(4), largest + 1);
            tried.clear();
            tried_pairs.clear();
        }
    }
}
