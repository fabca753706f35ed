//! A bound on a way through more waypoints than a table of their sets can hold.
//!
//! Such a way is a spanning tree of the waypoints, so it costs no less than the least one. Every way meets each waypoint
//! twice, so a penalty on all the legs of a waypoint adds the same to every way, and can be taken off again. Penalties
//! that make the least tree more like a path raise the bound (Held and Karp), and are found by subgradient ascent.

/// Penalties are in this fraction of a unit.
const SCALE: i64 = 64;
/// The length of a leg that cannot be made. It is more than twice any sum of real legs and penalties.
const IMPOSSIBLE: i64 = 1 << 53;
const GREATEST_PENALTY: i64 = 1 << 38;

#[derive(Debug, Default)]
pub(super) struct SpanningTrees {
    count: usize,
    /// By pair of waypoints, the cheaper of the two ways round.
    legs: Vec<i64>,
    to_goal: Vec<i64>,
    /// Every leg is a multiple of this, and so is every way.
    divisor: i64,
    /// By waypoint, the best for the first set. The ascent for each later set begins from these.
    first_penalties: Vec<i64>,
    nodes: Vec<Node>,
    /// The legs that have been read, as a measure of time.
    pub work: u64,
}

/// A waypoint of the set in hand.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    waypoint: usize,
    from_walker: i64,
    penalty: i64,
    best_penalty: i64,
    degree: i64,
    /// The last step of the ascent.
    momentum: i64,
    /// The shortest leg to the tree so far, and the place of its other end.
    nearest: (i64, usize),
}

fn scaled(cost: Option<u32>) -> i64 {
    cost.map_or(IMPOSSIBLE, |cost| i64::from(cost) * SCALE)
}

impl SpanningTrees {
    /// `leg` gives the cost from one waypoint to another, or to the goal, which comes after the last.
    pub fn new(count: usize, leg: impl Fn(usize, usize) -> Option<u32>) -> Self {
        let pairs = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        let legs = Vec::from_iter(pairs.map(|(from, to)| scaled(leg(from, to)).min(scaled(leg(to, from)))));
        let to_goal = Vec::from_iter((0..count).map(|from| scaled(leg(from, count))));
        let real_legs = legs.iter().chain(&to_goal).copied().filter(|&leg| leg < IMPOSSIBLE);
        Self { count, divisor: real_legs.fold(0, gcd).max(SCALE), legs, to_goal, ..Self::default() }
    }

    /// For each waypoint of a set, a bound on the way from it through all the others to the goal; none if there is no
    /// such way. Each comes with its cost from a walker, for which the bounds are tuned; they hold for any other too.
    pub fn onward(&mut self, set: impl Iterator<Item = (usize, Option<u32>)>) -> impl Iterator<Item = (usize, u64)> {
        let is_first = self.first_penalties.is_empty();
        self.first_penalties.resize(self.count, 0);
        self.nodes.clear();
        self.nodes.extend(set.map(|(waypoint, cost)| {
            let (from_walker, penalty) = (scaled(cost), self.first_penalties[waypoint]);
            Node { waypoint, from_walker, penalty, ..Node::default() }
        }));
        let rest = if is_first { self.ascend(200, 2, 64) } else { self.ascend(24, 6, 10) };
        for node in self.nodes.iter().filter(|_| is_first) {
            self.first_penalties[node.waypoint] = node.best_penalty;
        }
        let divisor = self.divisor as u64;
        self.nodes.iter().filter(move |_| rest < IMPOSSIBLE / 2).map(move |node| {
            let cost = (rest + node.best_penalty).max(0) as u64;
            (node.waypoint, cost.next_multiple_of(divisor) / SCALE as u64)
        })
    }

    /// Leaves the best penalties that it finds in the nodes, and gives the [tree](Self::tree) for them. The first step
    /// is the mean leg over `share`, and each is shorter than the last by one part in `decay`.
    fn ascend(&mut self, rounds: usize, share: i64, decay: i64) -> i64 {
        let (mut best, mut best_rest, mut step) = (i64::MIN, 0, None);
        for _ in 0..rounds {
            let rest = self.tree();
            let Some(first) = self.nodes.iter_mut().min_by_key(|node| node.from_walker + node.penalty) else { break };
            first.degree += 1;
            let total = rest + first.from_walker + first.penalty;
            if total > best {
                (best, best_rest) = (total, rest);
                self.nodes.iter_mut().for_each(|node| node.best_penalty = node.penalty);
            }
            if total >= IMPOSSIBLE / 2 || self.nodes.iter().all(|node| node.degree == 2) {
                break;
            }
            let step = step.get_or_insert(total.max(0) / self.nodes.len() as i64 / share);
            for node in &mut self.nodes {
                node.momentum = (*step * (node.degree - 2) * 3 + node.momentum) / 4;
                node.penalty = (node.penalty + node.momentum).clamp(-GREATEST_PENALTY, GREATEST_PENALTY);
            }
            *step -= *step / decay;
        }
        best_rest
    }

    /// The least spanning tree (by Prim's algorithm) and leg to the goal, less the penalties of two legs a waypoint.
    fn tree(&mut self) -> i64 {
        let (nodes, mut total) = (&mut self.nodes[..], 0);
        self.work += (nodes.len() * (nodes.len() + 8) / 2) as u64;
        for node in nodes.iter_mut() {
            (node.degree, node.nearest, total) = (0, (i64::MAX, 0), total - 2 * node.penalty);
        }
        // The nodes before `joined` are in the tree.
        for joined in 1..nodes.len() {
            let (newest, mut next) = (nodes[joined - 1], (i64::MAX, joined));
            let legs = &self.legs[newest.waypoint * self.count..][..self.count];
            for (place, node) in nodes.iter_mut().enumerate().skip(joined) {
                let length = legs[node.waypoint] + newest.penalty + node.penalty;
                node.nearest = if length < node.nearest.0 { (length, joined - 1) } else { node.nearest };
                next = if node.nearest.0 < next.0 { (node.nearest.0, place) } else { next };
            }
            nodes.swap(joined, next.1);
            nodes[joined].degree += 1;
            nodes[nodes[joined].nearest.1].degree += 1;
            total += next.0;
        }
        let to_goal = |node: &Node| self.to_goal[node.waypoint] + node.penalty;
        nodes.iter_mut().min_by_key(|node| to_goal(node)).map_or(0, |last| {
            last.degree += 1;
            total + to_goal(last)
        })
    }
}

fn gcd(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { gcd(other, one % other) }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;

    /// By trying every order. The goal is the last column.
    fn cheapest(legs: &[[Option<u32>; 7]], from: usize, left: u32) -> Option<u64> {
        let by = |next: usize| Some(u64::from(legs[from][next]?) + cheapest(legs, next, left ^ 1 << next)?);
        if left == 0 {
            legs[from][6].map(u64::from)
        } else {
            (0..6).filter(|it| left >> it & 1 == 1).filter_map(by).min()
        }
    }

    #[test]
    fn no_way_is_cheaper_than_its_bound() {
        for seed in crate::testing::seeds(300) {
            let mut random = fastrand::Rng::with_seed(seed);
            let unit = [1, 2, 1 << 26][random.usize(..3)];
            let legs = [(); 7].map(|()| [(); 7].map(|()| (random.u8(..6) > 0).then(|| unit * random.u32(..20))));
            let mut trees = SpanningTrees::new(6, |from, to| legs[from][to]);
            for left in [63, random.u32(1..64), random.u32(1..64)] {
                let set = Vec::from_iter((0..6).filter(|it| left >> it & 1 == 1));
                let bounds = FxHashMap::from_iter(trees.onward(set.iter().map(|&next| (next, legs[6][next]))));
                for (next, cost) in set.iter().filter_map(|&it| Some((it, cheapest(&legs, it, left ^ 1 << it)?))) {
                    assert!(bounds.get(&next).is_some_and(|&bound| bound <= cost), "WAYGRID_SEED={seed}");
                }
            }
        }
    }
}
