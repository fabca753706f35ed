//! Lets two walkers pass each other in a corridor (the swap of Okumura, 2023).
//!
//! Where pushing would only drive the other into a dead end, or past the pusher's goal, the pusher backs away to a junction
//! and pulls the other after it. This goes by places, and is only a guess where a walker has more state.

use super::{ENDED, NOWHERE, Pibt, UNDECIDED, Wishes};
use crate::graph::{Cost, Graph, Node, Place, UNREACHABLE};

/// With more nodes on a place, only these first ones are read.
const MOST_NODES: u32 = 8;

/// No corridor is followed further.
const LONGEST: usize = 256;

/// One graph's places.
#[derive(Debug)]
pub(super) struct Corridors(Vec<Spot>);

#[derive(Clone, Copy, Debug)]
struct Spot {
    /// Its nodes, which are taken to be numbered in a row.
    first: Node,
    count: u32,
    /// Up to four of the places that it leads to, and then [`NOWHERE`].
    ways: [Place; 4],
    /// Whether it is on no loop, nor between two.
    is_blind: bool,
    /// If so, the way out.
    exit: Place,
}

/// How a corridor goes on.
enum Onward {
    DeadEnd,
    To(Place),
    Junction,
}

impl Corridors {
    pub fn of(graph: &Graph, places: usize) -> Self {
        let mut spots = vec![Spot { first: 0, count: 0, ways: [NOWHERE; 4], is_blind: false, exit: NOWHERE }; places];
        for node in 0..graph.nodes() as Node {
            let (place, spot) = (graph.place(node), &mut spots[graph.place(node) as usize]);
            spot.first = if spot.count == 0 { node } else { spot.first };
            if spot.first + spot.count == node && spot.count < MOST_NODES {
                spot.count += 1;
                for next in graph.successors(node).iter().map(|&to| graph.place(to)).filter(|&next| next != place) {
                    spot.ways
                        .iter_mut()
                        .find(|way| [next, NOWHERE].contains(way))
                        .into_iter()
                        .for_each(|way| *way = next);
                }
            }
        }
        let is_open = |spots: &[Spot], way: Place| spots.get(way as usize).is_some_and(|spot| !spot.is_blind);
        let mut pending = Vec::from_iter(
            (0..places as Place).filter(|&it| spots[it as usize].count > 0 && spots[it as usize].ways[1] == NOWHERE),
        );
        while let Some(place) = pending.pop() {
            let open = Vec::from_iter(spots[place as usize].ways.into_iter().filter(|&way| is_open(&spots, way)));
            if open.len() <= 1 && !std::mem::replace(&mut spots[place as usize].is_blind, true) {
                spots[place as usize].exit = *open.first().unwrap_or(&NOWHERE);
                pending.extend(open);
            }
        }
        Self(spots)
    }
}

impl Pibt {
    /// A walker's least distance from a place. It is the same everywhere for one that has no goal.
    #[inline(always)]
    pub(super) fn distance(&self, wishes: &impl Wishes, walker: usize, place: Place) -> Cost {
        let Spot { first, count, .. } = self.corridors[wishes.kind(walker)].0[place as usize];
        wishes
            .distances(walker)
            .map_or(1, |table| (first..first + count).fold(UNREACHABLE, |it, node| it.min(table.at(node))))
    }

    /// Whether a walker is in a dead end, and on its way out.
    #[inline(always)]
    pub fn is_emerging(&self, wishes: &impl Wishes, walker: usize, at: Place) -> bool {
        let exit = self.corridors[wishes.kind(walker)].0[at as usize].exit;
        exit != NOWHERE && self.distance(wishes, walker, exit) < self.distance(wishes, walker, at)
    }

    /// The walker to pull, if this one should back away rather than go to its best node.
    #[inline(always)]
    pub(super) fn swap_partner(&self, wishes: &impl Wishes, walker: usize, best: Node) -> Option<usize> {
        let (at, &[ahead]) = (self.strides[walker].at, wishes.body(walker, best)) else { return None };
        let spots = &self.corridors[wishes.kind(walker)].0;
        if ahead == at
            || !(wishes.settles(walker) || spots[ahead as usize].is_blind)
            || matches!(self.onward(wishes, walker, at, ahead), Onward::Junction)
        {
            return None;
        }
        let occupant = |place: Place| {
            let other = usize::from(self.occupants.get(place as usize)?[0]);
            self.strides.get(other).filter(|it| other != walker && it.from & ENDED == 0).map(|_| other)
        };
        let is_in_the_way =
            |&other: &usize| self.strides[other].to == UNDECIDED && self.must_swap(wishes, [walker, other], at, ahead);
        // One that comes from behind would drive this one down the corridor, and then have to swap.
        let follows = |&other: &usize| self.must_swap(wishes, [other, walker], at, ahead);
        let ways = spots[at as usize].ways;
        let behind = || ways.into_iter().filter(|&way| way != ahead).filter_map(occupant).find(follows);
        occupant(ahead)
            .filter(is_in_the_way)
            .or_else(behind)
            .filter(|_| self.reaches_junction(wishes, walker, ahead, at))
    }

    /// The way on from `at` for one that came from `behind`. A niche in which a walker is at its goal is no way.
    #[inline]
    fn onward(&self, wishes: &impl Wishes, walker: usize, behind: Place, at: Place) -> Onward {
        let spots = &self.corridors[wishes.kind(walker)].0;
        let is_filled_niche = |place: Place| {
            let other = usize::from(self.occupants[place as usize][0]);
            spots[place as usize].ways[1] == NOWHERE
                && other < self.strides.len()
                && self.distance(wishes, other, place) == 0
        };
        let mut ways =
            spots[at as usize].ways.into_iter().filter(|&way| way != NOWHERE && way != behind && !is_filled_niche(way));
        ways.next()
            .map_or(Onward::DeadEnd, |way| if ways.next().is_some() { Onward::Junction } else { Onward::To(way) })
    }

    /// Whether pushing from `behind` ends with the two still in each other's way.
    fn must_swap(&self, wishes: &impl Wishes, [pusher, pushed]: [usize; 2], mut behind: Place, mut at: Place) -> bool {
        let gains = |walker, from, to| self.distance(wishes, walker, to) < self.distance(wishes, walker, from);
        for _ in 0..LONGEST {
            match gains(pusher, behind, at).then(|| self.onward(wishes, pusher, behind, at)) {
                Some(Onward::Junction) => return false,
                Some(Onward::To(next)) => (behind, at) = (at, next),
                // One that is idle has to come out as well.
                Some(Onward::DeadEnd) => return gains(pushed, at, behind) || wishes.distances(pushed).is_none(),
                None => break,
            }
        }
        wishes.settles(pusher) && gains(pushed, at, behind) && self.distance(wishes, pusher, behind) == 0
    }

    fn reaches_junction(&self, wishes: &impl Wishes, walker: usize, mut behind: Place, mut at: Place) -> bool {
        for _ in 0..LONGEST {
            match self.onward(wishes, walker, behind, at) {
                Onward::To(next) => (behind, at) = (at, next),
                end => return matches!(end, Onward::Junction),
            }
        }
        false
    }
}
