//! One tick for all walkers, by priority inheritance with backtracking (PIBT; Okumura et al., 2022).
//!
//! Walkers choose in order of priority. One that wants an occupied place has its occupant choose first, and tries its next
//! option if that one cannot get out of the way.

mod corridors;

use crate::distances::Distances;
use crate::graph::{Cost, Graph, Node, Place};
use crate::problem::Lattice;
use crate::random::Random;
use corridors::Corridors;

/// A walker's number.
pub(crate) type Number = u16;
pub(crate) const NOBODY: Number = Number::MAX;

/// Added to the node of a walker whose path has ended.
pub(crate) const ENDED: Node = 1 << 31;
const UNDECIDED: Node = Node::MAX;
const NOWHERE: Place = Place::MAX;

/// A longer chain of pushes fails, so that the stack stays small.
const LONGEST_PUSH: u32 = 400;

/// What the walkers may do in this tick, and what they want.
pub(crate) trait Wishes {
    fn graphs(&self) -> &[Graph];

    /// Which of those is a walker's.
    fn kind(&self, walker: usize) -> usize;

    /// To its goal, if it has one.
    fn distances(&self, walker: usize) -> Option<&Distances>;

    /// Offers each node that it may go to, with a rank: the least is tried first.
    fn options(&self, walker: usize, node: Node, offer: impl FnMut(Node, Cost));

    /// What is added to the rank of an option that pushes another walker, and of one that stays ahead of a push.
    fn courtesy(&self) -> Cost;

    /// Chance adds less than this to a rank.
    fn blur(&self) -> Cost;

    /// Whether its best option is to stay on this node. It may say no where that takes long to tell.
    fn rests(&self, walker: usize, node: Node) -> bool;

    /// Whether it means to stay once it is at its goal.
    fn settles(&self, walker: usize) -> bool;

    /// Whether a walker whose path has ended is gone.
    fn leaves(&self) -> bool;

    #[inline(always)]
    fn graph(&self, walker: usize) -> &Graph {
        &self.graphs()[self.kind(walker)]
    }

    /// The places that it covers.
    #[inline(always)]
    fn body(&self, walker: usize, node: Node) -> &[Place] {
        if node & ENDED != 0 && self.leaves() { &[] } else { self.graph(walker).body(node & !ENDED) }
    }
}

/// A walker's node and own place, before and after.
#[derive(Clone, Copy, Debug)]
struct Stride {
    from: Node,
    to: Node,
    at: Place,
    next: Place,
}

/// An option's rank, a tie-break, and in the lowest bits its node.
type Choice = u128;

#[derive(Debug)]
pub(crate) struct Pibt {
    lattice: Lattice,
    corridors: Vec<Corridors>,
    /// By place, who covers it now, and who will.
    occupants: Vec<[Number; 2]>,
    strides: Vec<Stride>,
    /// The options of the walkers that are choosing.
    choices: Vec<Choice>,
    /// The walkers that have moved, in order, so that a failed push can be undone.
    moved: Vec<Number>,
    /// Those that stay put though that is none of their options.
    pub stuck: Vec<Number>,
    /// Whether one that stays put is in the way of a move that was fixed.
    has_clash: bool,
    pub random: Random,
    pub work: u64,
}

impl Pibt {
    pub fn new(lattice: Lattice, graphs: &[Graph]) -> Self {
        Self {
            lattice,
            corridors: graphs.iter().map(|graph| Corridors::of(graph, lattice.places())).collect(),
            occupants: vec![[NOBODY; 2]; lattice.places()],
            strides: Vec::new(),
            choices: Vec::new(),
            moved: Vec::new(),
            stuck: Vec::new(),
            has_clash: false,
            random: Random(0),
            work: 0,
        }
    }

    /// Appends each walker's next node to `to`. The first walkers in `order` go to the nodes in `fixed`. Unless that makes
    /// two collide, none do, and it gives true.
    pub fn step(
        &mut self,
        wishes: &impl Wishes,
        from: &[Node],
        order: &[Number],
        fixed: &[Node],
        to: &mut Vec<Node>,
    ) -> bool {
        (self.has_clash, self.work) = (false, self.work + from.len() as u64);
        self.stuck.clear();
        self.strides.clear();
        for (walker, &from) in from.iter().enumerate() {
            let body = wishes.body(walker, from);
            body.iter().for_each(|&place| self.occupants[place as usize][0] = walker as Number);
            self.strides.push(Stride { from, to: UNDECIDED, at: *body.first().unwrap_or(&NOWHERE), next: NOWHERE });
            if from & ENDED != 0 {
                self.take(wishes, walker, from);
            }
        }
        for (&walker, &node) in order.iter().zip(fixed).filter(|&(&walker, _)| from[usize::from(walker)] & ENDED == 0) {
            self.has_clash = self.has_clash || !self.is_free(wishes, walker.into(), node);
            self.take(wishes, walker.into(), node);
        }
        for (index, &walker) in order.iter().enumerate() {
            // In a large crowd, no table is in the cache.
            if let Some((later, node)) = order.get(index + 6).map(|&it| (it.into(), from[usize::from(it)] & !ENDED))
                && let Some(table) = wishes.distances(later).filter(|_| !wishes.rests(later, node))
            {
                table.prefetch(wishes.graph(later).successors(node));
            }
            let (walker, Stride { from, to, .. }) = (usize::from(walker), self.strides[usize::from(walker)]);
            if to != UNDECIDED || self.has_clash {
                continue;
            }
            if wishes.rests(walker, from) && self.is_free(wishes, walker, from) {
                self.take(wishes, walker, from);
            } else {
                self.moved.clear();
                self.choose(wishes, walker, None, 0);
            }
        }
        for (walker, stride) in self.strides.iter().enumerate() {
            let next = if stride.to == UNDECIDED { &[] } else { wishes.body(walker, stride.to) };
            wishes
                .body(walker, stride.from)
                .iter()
                .chain(next)
                .for_each(|&it| self.occupants[it as usize] = [NOBODY; 2]);
        }
        to.extend(self.strides.iter().map(|stride| stride.to));
        !self.has_clash
    }

    /// Whether a move collides with none that has been chosen.
    #[inline(always)]
    fn is_free(&self, wishes: &impl Wishes, walker: usize, node: Node) -> bool {
        let (body, at) = (wishes.body(walker, node), self.strides[walker].at);
        let Some(&next) = body.first() else { return true };
        let is_made = |from: Place, to: Place| {
            let other = self.strides.get(usize::from(self.occupants[from as usize][0]));
            other.is_some_and(|other| (other.at, other.next) == (from, to))
        };
        body.iter().all(|&place| self.occupants[place as usize][1] == NOBODY)
            && !is_made(next, at)
            && self.lattice.crossing(at, next).is_none_or(|[one, other]| !is_made(one, other) && !is_made(other, one))
    }

    #[inline(always)]
    fn take(&mut self, wishes: &impl Wishes, walker: usize, node: Node) {
        let body = wishes.body(walker, node);
        body.iter().for_each(|&place| self.occupants[place as usize][1] = walker as Number);
        (self.strides[walker].to, self.strides[walker].next) = (node, *body.first().unwrap_or(&NOWHERE));
    }

    /// Takes back the moves after the first so many.
    fn undo(&mut self, wishes: &impl Wishes, kept: usize) {
        for walker in self.moved.drain(kept..) {
            let stride = &mut self.strides[usize::from(walker)];
            for &place in wishes.body(walker.into(), stride.to) {
                let next = &mut self.occupants[place as usize][1];
                *next = if *next == walker { NOBODY } else { *next };
            }
            (stride.to, stride.next) = (UNDECIDED, NOWHERE);
        }
    }

    /// Gives a walker its best option that the others can make room for. Failing that it stays put, and this gives false.
    fn choose(&mut self, wishes: &impl Wishes, walker: usize, pusher: Option<usize>, depth: u32) -> bool {
        let (first, kept) = (self.choices.len(), self.moved.len());
        self.rank_options(wishes, walker, pusher);
        let partner = self.next_best(first, false).and_then(|best| self.swap_partner(wishes, walker, best));
        let mut is_placed = false;
        for index in first..self.choices.len() {
            let node = match (index == first, partner) {
                (true, None) => self.choices[first] as Node,
                _ => self.next_best(index, partner.is_some()).unwrap_or(UNDECIDED),
            };
            if !self.is_free(wishes, walker, node) {
                continue;
            }
            self.take(wishes, walker, node);
            self.moved.push(walker as Number);
            let body = wishes.body(walker, node);
            is_placed = body.iter().all(|&place| {
                let other = usize::from(self.occupants[place as usize][0]);
                self.strides.get(other).is_none_or(|it| it.to != UNDECIDED)
                    || depth < LONGEST_PUSH && self.choose(wishes, other, Some(walker), depth + 1)
            }) && body.iter().all(|&place| usize::from(self.occupants[place as usize][1]) == walker);
            if is_placed {
                partner
                    .filter(|_| index == first)
                    .into_iter()
                    .for_each(|it| self.pull(wishes, it, self.strides[walker].at));
                break;
            }
            self.undo(wishes, kept);
        }
        if !is_placed {
            self.stay(wishes, walker, first);
        }
        self.choices.truncate(first);
        is_placed
    }

    /// Appends a walker's options to `choices`.
    #[inline(always)]
    fn rank_options(&mut self, wishes: &impl Wishes, walker: usize, pusher: Option<usize>) {
        let (graph, Stride { from, at, .. }, mut noise) =
            (wishes.graph(walker), self.strides[walker], self.random.bits());
        let onward = pusher.map(|it| (it, self.distance(wishes, it, at)));
        let gains = |to: Node| wishes.distances(walker).is_some_and(|it| it.at(to & !ENDED) < it.at(from));
        wishes.options(
            walker,
            from,
            #[inline(always)]
            |to, rank| {
                let place = graph.place(to & !ENDED);
                // Going on ahead of the one that pushes only gets it pushed again, so it steps aside at any price.
                let hinders = onward.is_some_and(|(pusher, here)| self.distance(wishes, pusher, place) < here);
                let is_driven = hinders && !gains(to);
                let is_occupied = self.occupants[place as usize][0] != NOBODY;
                noise = noise.rotate_left(11);
                let courtesy = wishes.courtesy() * (Cost::from(is_occupied && place != at) + Cost::from(hinders));
                let rank = if rank == 0 { 0 } else { rank + courtesy + (((noise >> 56) * wishes.blur()) >> 8) };
                let tie = u32::from(hinders) << 17 | u32::from(is_occupied) << 16 | u32::from(noise as u16);
                let rank = rank | Cost::from(is_driven && rank > 0) << 63;
                self.choices.push(u128::from(rank) << 64 | u128::from(tie) << 32 | u128::from(to));
            },
        );
        self.work += 2;
    }

    /// Brings the best or the worst of the choices from `first` on to that place, and gives its node. Most walkers take
    /// their first, so this is quicker than sorting.
    #[inline(always)]
    fn next_best(&mut self, first: usize, is_reversed: bool) -> Option<Node> {
        let (head, rest) = self.choices[first..].split_first_mut()?;
        let flip = if is_reversed { Choice::MAX } else { 0 };
        for other in rest {
            let (one, two) = (*head ^ flip, *other ^ flip);
            (*head, *other) = (one.min(two) ^ flip, one.max(two) ^ flip);
        }
        Some(*head as Node)
    }

    /// Keeps a walker where it is, even if one that pushes it has taken that place. Its options begin at `first`.
    #[cold]
    fn stay(&mut self, wishes: &impl Wishes, walker: usize, first: usize) {
        let Stride { from, at, .. } = self.strides[walker];
        let stays = |to: &Node| wishes.body(walker, *to).first() == Some(&at);
        let node = self.choices[first..].iter().map(|&it| it as Node).find(stays);
        self.stuck.extend(node.is_none().then_some(walker as Number));
        let is_fixed = |other: Number| other != NOBODY && !self.moved.contains(&other);
        self.has_clash |= wishes.body(walker, from).iter().any(|&place| is_fixed(self.occupants[place as usize][1]));
        self.take(wishes, walker, node.unwrap_or(from));
    }

    /// Has a walker follow into a place that is being left, if it can.
    fn pull(&mut self, wishes: &impl Wishes, walker: usize, place: Place) {
        let mut found = None;
        wishes.options(walker, self.strides[walker].from, |to, _| {
            found = found.or((wishes.body(walker, to) == [place]).then_some(to));
        });
        let is_open = |&node: &Node| self.strides[walker].to == UNDECIDED && self.is_free(wishes, walker, node);
        if let Some(node) = found.filter(is_open) {
            self.take(wishes, walker, node);
            self.moved.push(walker as Number);
        }
    }
}
