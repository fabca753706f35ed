//! The walkers' present paths, indexed by place and tick: a conflict-avoidance table.

use super::constraint::Constraint;
use super::context::Context;
use crate::graph::{Graph, Node, Place, Tick};
use crate::problem::Path;

/// The tick under which a walker is listed where it stays for ever.
const PARKED: Tick = Tick::MAX;
const NOWHERE: Place = Place::MAX;

#[derive(Clone, Copy, Default)]
struct Visit {
    place: Place,
    tick: Tick,
    /// The walker's place a tick before, if `place` is its own.
    from: Place,
    walker: u32,
    next: u32,
}

/// Two walkers that collide, and for each a constraint that its path breaks. Every plan keeps one of the two.
pub type Collision = [(usize, Constraint); 2];

pub struct Occupancy<'a> {
    context: &'a Context<'a>,
    /// Empty for a walker that is not there.
    pub paths: Vec<Path>,
    /// The chains of a hash table. Visit 0 ends a chain.
    heads: Vec<u32>,
    visits: Vec<Visit>,
    free: u32,
    /// No path has ended later.
    pub last_tick: Tick,
}

impl<'a> Occupancy<'a> {
    /// For about so many walkers at a time.
    pub fn new(context: &'a Context<'a>, walkers: usize) -> Self {
        let lattice = context.problem.lattice;
        let size = (walkers * (lattice.width + lattice.height).min(512) as usize).next_power_of_two().min(1 << 22);
        let (paths, heads, visits) =
            (vec![Path::new(); context.trips.len()], vec![0; size * 2], vec![Visit::default()]);
        Self { context, paths, heads, visits, free: 0, last_tick: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.heads[..]) + self.visits.capacity() * (size_of::<Visit>() + size_of::<Node>())
    }

    #[inline(always)]
    fn bucket(&self, place: Place, tick: Tick) -> usize {
        place.wrapping_add(tick.wrapping_mul(0x9E37_79B1)) as usize & (self.heads.len() - 1)
    }

    #[inline(always)]
    fn at(&self, place: Place, tick: Tick, mut each: impl FnMut(&Visit)) {
        let mut link = self.heads[self.bucket(place, tick)];
        while link != 0 {
            let visit = &self.visits[link as usize];
            if visit.place == place && visit.tick == tick {
                each(visit);
            }
            link = visit.next;
        }
    }

    fn each_visit(context: &Context, walker: usize, path: &[Node], mut each: impl FnMut(Place, Tick, Place)) {
        let (graph, mut from) = (context.trips[walker].graph, NOWHERE);
        for (&node, tick) in path.iter().zip(0..) {
            graph.body(node).iter().for_each(|&place| each(place, tick, std::mem::replace(&mut from, NOWHERE)));
            from = graph.place(node);
        }
        if let Some(&end) = path.last().filter(|_| !context.problem.leave) {
            graph.body(end).iter().for_each(|&place| each(place, PARKED, NOWHERE));
        }
        context.charge(1 + path.len() * graph.body_size() / 4);
    }

    /// Adds a walker that is not there.
    pub fn insert(&mut self, walker: usize, path: Path) {
        Self::each_visit(self.context, walker, &path, |place, tick, from| {
            if self.free == 0 {
                self.free = self.visits.len() as u32;
                self.visits.push(Visit::default());
            }
            let (link, bucket) = (self.free, self.bucket(place, tick));
            let next = std::mem::replace(&mut self.heads[bucket], link);
            let visit = Visit { place, tick, from, walker: walker as u32, next };
            self.free = std::mem::replace(&mut self.visits[link as usize], visit).next;
        });
        self.last_tick = self.last_tick.max(path.len().saturating_sub(1) as Tick);
        self.paths[walker] = path;
    }

    pub fn remove(&mut self, walker: usize) -> Path {
        let path = std::mem::take(&mut self.paths[walker]);
        Self::each_visit(self.context, walker, &path, |place, tick, _| {
            let bucket = self.bucket(place, tick);
            let (mut before, mut link) = (0, self.heads[bucket] as usize);
            let is_it = |it: &Visit| it.walker == walker as u32 && it.place == place && it.tick == tick;
            while !is_it(&self.visits[link]) {
                (before, link) = (link, self.visits[link].next as usize);
            }
            let next = std::mem::replace(&mut self.visits[link].next, std::mem::replace(&mut self.free, link as u32));
            *(if before == 0 { &mut self.heads[bucket] } else { &mut self.visits[before].next }) = next;
        });
        path
    }

    /// Gives each walker that a step arriving at a tick meets, with the step's constraint and that walker's.
    #[inline(always)]
    fn meet_step(&self, graph: &Graph, step: [Node; 2], tick: Tick, mut each: impl FnMut(usize, [Constraint; 2])) {
        for &place in graph.body(step[1]) {
            let both = [Constraint::NotAt(place, tick); 2];
            self.at(place, tick, |it| each(it.walker as usize, both));
            self.at(place, PARKED, |it| {
                if self.paths[it.walker as usize].len() <= tick as usize {
                    each(it.walker as usize, both);
                }
            });
        }
        let way @ [from, to] = step.map(|node| graph.place(node));
        let mut meet = |other: [Place; 2]| {
            self.at(other[1], tick, |it| {
                if it.from == other[0] {
                    each(it.walker as usize, [way, other].map(|way| Constraint::NotAlong(way, tick)));
                }
            });
        };
        if from != to {
            meet([to, from]);
            if let Some([one, other]) = self.context.problem.lattice.crossing(from, to) {
                meet([one, other]);
                meet([other, one]);
            }
        }
    }

    /// The same for a walker that stays on a node after a tick.
    fn meet_parked(&self, graph: &Graph, node: Node, end: Tick, mut each: impl FnMut(usize, [Constraint; 2])) {
        if !self.context.problem.leave {
            self.context.charge(self.last_tick.saturating_sub(end) as usize * graph.body_size() / 16);
            for &place in graph.body(node) {
                for tick in end + 1..=self.last_tick {
                    self.at(place, tick, |it| each(it.walker as usize, [Constraint::NotAt(place, tick); 2]));
                }
            }
        }
    }

    #[inline(always)]
    pub fn count_on_step(&self, graph: &Graph, step: [Node; 2], tick: Tick) -> u32 {
        let mut count = 0;
        self.meet_step(graph, step, tick, |_, _| count += 1);
        count
    }

    pub fn count_after_end(&self, graph: &Graph, node: Node, end: Tick) -> u32 {
        let mut count = 0;
        self.meet_parked(graph, node, end, |_, _| count += 1);
        count
    }

    /// If a walker of a collision is parked on the only place of its goal, a stronger pair of constraints: that walker ends
    /// later, or the other keeps off the place for ever.
    pub fn around_target(&self, collision: Collision) -> Option<Collision> {
        let (_, Constraint::NotAt(place, tick)) = collision[0] else { return None };
        let is_parked = |walker: usize| {
            self.paths[walker].len() <= tick as usize + 1 && self.context.trips[walker].home == Some(place)
        };
        let parked = collision.iter().position(|it| !self.context.problem.leave && is_parked(it.0))?;
        let [parked, other] = [parked, 1 - parked].map(|side| collision[side].0);
        Some([(parked, Constraint::EndsAfter(tick)), (other, Constraint::NotFrom(place, tick))])
    }

    /// Gives the collisions of a walker's path with the other walkers, in order of time.
    pub fn collisions(&self, walker: usize, path: &[Node], mut each: impl FnMut(Collision)) {
        let graph = self.context.trips[walker].graph;
        let mut meet = |other, [own, others]: [Constraint; 2]| {
            if other != walker {
                each([(walker, own), (other, others)]);
            }
        };
        for (step, tick) in path.windows(2).zip(1..) {
            self.meet_step(graph, [step[0], step[1]], tick, &mut meet);
        }
        self.meet_parked(graph, path[path.len() - 1], path.len() as Tick - 1, meet);
        self.context.charge(1 + path.len() * graph.body_size() / 3);
    }
}
