//! Small sets of walkers that have no plan.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::joint;

/// Walkers that stay, and whose goals have fewer places than there are walkers (Hall's condition).
pub async fn short_of_ends(context: &Context<'_>) -> Option<Vec<usize>> {
    if context.problem.leave {
        return None;
    }
    let count = context.trips.len();
    let (mut owners, mut owned) = (FxHashMap::default(), vec![0; count]);
    // The search that last reached each walker, and the walker that wants its place.
    let mut reached = vec![(usize::MAX, 0); count];
    'walkers: for first in 0..count {
        let (mut queue, mut next) = (vec![first], 0);
        while let Some(&walker) = queue.get(next) {
            let trip = &context.trips[walker];
            for (index, &(end, _)) in trip.goal.ends.iter().enumerate() {
                context.spend(usize::from(index % 4 == 0)).await;
                let (mut taker, mut place) = (walker, trip.graph.place(end));
                let Some(&owner) = owners.get(&place) else {
                    loop {
                        owners.insert(place, taker);
                        place = std::mem::replace(&mut owned[taker], place);
                        if taker == first {
                            continue 'walkers;
                        }
                        taker = reached[taker].1;
                    }
                };
                if reached[owner].0 != first {
                    reached[owner] = (first, walker);
                    queue.push(owner);
                }
            }
            next += 1;
        }
        queue.sort_unstable();
        return Some(queue);
    }
    None
}

/// The most walkers that are worth a joint search.
const FEW: usize = 8;

/// Of some walkers that have no plan, the likeliest culprits first, as few as short searches show to have none.
pub async fn fewest(context: &Context<'_>, mut walkers: Vec<usize>, memory: usize) -> Vec<usize> {
    let is_blocked = async |walkers: &[usize]| {
        let limit = (memory / joint::label_bytes(walkers.len())).min(1 << 17);
        matches!(joint::solve(context, walkers, None, limit).await, Ok(None))
    };
    for count in 2..walkers.len().min(FEW) {
        if is_blocked(&walkers[..count]).await {
            walkers.truncate(count);
            break;
        }
    }
    // Each walker has a path alone.
    for index in (0..walkers.len()).rev() {
        if (3..=FEW).contains(&walkers.len()) && is_blocked(&[&walkers[..index], &walkers[index + 1..]].concat()).await
        {
            walkers.remove(index);
        }
    }
    walkers.sort_unstable();
    walkers
}
