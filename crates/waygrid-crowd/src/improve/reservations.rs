//! Paths that do not collide, and who is on each place at each tick.

use crate::graph::{Node, Place, Tick};
use crate::pibt::{NOBODY, Number};
use crate::problem::{Path, Problem};

/// The end of a safe interval that has none.
pub(super) const FOR_EVER: Tick = Tick::MAX - 1;

/// Each place that a path has used has a row of ticks. The last tick of a row stands for all later ones.
#[derive(Clone)]
pub(crate) struct Reservations<'a> {
    problem: &'a Problem<'a>,
    /// Empty for a walker that has none.
    paths: Vec<Path>,
    /// By place. Row 0 stays empty.
    rows: Vec<u32>,
    /// The length of a row, in 64 ticks.
    words: usize,
    /// A bit for each tick at which a place is taken.
    taken: Vec<u64>,
    /// By whom, where that bit is set.
    owners: Vec<Number>,
    has_bodies: bool,
    memory: usize,
}

impl<'a> Reservations<'a> {
    pub fn new(problem: &'a Problem<'a>, memory: usize) -> Self {
        Self {
            problem,
            paths: vec![Path::new(); problem.walkers.len()],
            rows: vec![0; problem.lattice.places()],
            words: 1,
            taken: vec![0],
            owners: vec![NOBODY; 64],
            has_bodies: problem.graphs.iter().any(|graph| graph.body_size() > 1),
            memory,
        }
    }

    pub fn path(&self, walker: usize) -> &Path {
        &self.paths[walker]
    }

    /// From this tick on, nothing changes.
    #[inline(always)]
    pub fn last_tick(&self) -> Tick {
        self.words as Tick * 64 - 1
    }

    /// Whether a path collides with none.
    pub fn is_free(&self, walker: usize, path: &[Node]) -> bool {
        let mut is_free = true;
        self.for_each_blocker(walker, path, |_| is_free = false);
        is_free
    }

    /// Makes room for a path of so many nodes, unless that is past the memory.
    pub fn make_room(&mut self, nodes: usize) -> bool {
        let (rows, words) = (self.taken.len() / self.words + nodes, self.words.max(nodes / 64 + 1));
        let fits = rows.min(self.rows.len() + 1).saturating_mul(words * 136) <= self.memory;
        self.lengthen(if fits { nodes } else { 0 });
        fits
    }

    /// Makes the rows long enough for a path of so many nodes.
    pub fn lengthen(&mut self, nodes: usize) {
        let (old, new) = (self.words, self.words.max(nodes / 64 + 1));
        if new > old {
            let (mut taken, mut owners) = (Vec::new(), Vec::new());
            for (bits, row) in self.taken.chunks(old).zip(self.owners.chunks(old * 64)) {
                taken.extend(
                    bits.iter().copied().chain(std::iter::repeat_n((bits[old - 1] as i64 >> 63) as u64, new - old)),
                );
                owners.extend(row.iter().copied().chain(std::iter::repeat_n(row[old * 64 - 1], (new - old) * 64)));
            }
            (self.taken, self.owners, self.words) = (taken, owners, new);
        }
    }

    /// Adds a path that collides with none, unless that is past the memory.
    pub fn insert(&mut self, walker: usize, path: Path) -> bool {
        let has_room = self.make_room(path.len());
        if has_room {
            self.restore(walker, path);
        }
        has_room
    }

    /// Adds a path that has been here before.
    pub fn restore(&mut self, walker: usize, path: Path) {
        self.flip::<true>(walker, &path);
        self.paths[walker] = path;
    }

    pub fn remove(&mut self, walker: usize) -> Path {
        let path = std::mem::take(&mut self.paths[walker]);
        self.flip::<false>(walker, &path);
        path
    }

    fn flip<const IS_ADDED: bool>(&mut self, walker: usize, path: &[Node]) {
        let (graph, words) = (self.problem.graph(walker), self.words);
        for (tick, &node) in path.iter().enumerate() {
            for &place in graph.body(node) {
                if IS_ADDED && self.rows[place as usize] == 0 {
                    self.rows[place as usize] = (self.taken.len() / words) as u32;
                    self.taken.resize(self.taken.len() + words, 0);
                    self.owners.resize(self.taken.len() * 64, NOBODY);
                }
                let bit = self.rows[place as usize] as usize * words * 64 + tick;
                self.taken[bit / 64] ^= 1 << (bit % 64);
                if IS_ADDED {
                    self.owners[bit] = walker as Number;
                }
            }
        }
        for &place in path.last().filter(|_| !self.problem.leave).map_or(&[][..], |&last| graph.body(last)) {
            let row = self.rows[place as usize] as usize * words;
            let (first, end) = (row * 64 + path.len(), row + words);
            self.taken[first / 64] ^= u64::MAX << (first % 64);
            self.taken[first / 64 + 1..end].iter_mut().for_each(|word| *word = !*word);
            if IS_ADDED {
                self.owners[first..end * 64].fill(walker as Number);
            }
        }
    }

    #[inline(always)]
    fn word(&self, body: &[Place], word: usize) -> u64 {
        let of = |place: Place| self.taken[self.rows[place as usize] as usize * self.words + word];
        if let &[place] = body { of(place) } else { body.iter().fold(0, |bits, &place| bits | of(place)) }
    }

    /// The first tick from `tick` on at which some place of a body is taken, or at which none is.
    #[inline(always)]
    fn next<const IS_TAKEN: bool>(&self, body: &[Place], tick: Tick) -> Option<Tick> {
        let read = |word| if IS_TAKEN { self.word(body, word) } else { !self.word(body, word) };
        let from = tick.min(self.last_tick());
        let (mut word, mut bits) = (from as usize / 64, read(from as usize / 64) & u64::MAX << (from % 64));
        while bits == 0 {
            word = Some(word + 1).filter(|&next| next < self.words)?;
            bits = read(word);
        }
        Some(tick.max(word as Tick * 64 + bits.trailing_zeros()))
    }

    /// The first tick from `tick` on at which a body has room.
    #[inline(always)]
    pub fn next_free(&self, body: &[Place], tick: Tick) -> Option<Tick> {
        self.next::<false>(body, tick)
    }

    /// The last tick of the safe interval that includes `tick`.
    #[inline(always)]
    pub fn free_until(&self, body: &[Place], tick: Tick) -> Tick {
        self.next::<true>(body, tick).map_or(FOR_EVER, |taken| taken - 1)
    }

    /// The tick from which a body has room for ever, or one past [`last_tick`](Self::last_tick).
    pub fn free_from(&self, body: &[Place]) -> Tick {
        let last = (0..self.words).rev().map(|word| (word, self.word(body, word))).find(|&(_, bits)| bits != 0);
        last.map_or(0, |(word, bits)| word as Tick * 64 + 64 - bits.leading_zeros())
    }

    #[inline(always)]
    pub fn owner(&self, place: Place, tick: Tick) -> Option<usize> {
        let bit = self.rows[place as usize] as usize * self.words * 64 + tick.min(self.last_tick()) as usize;
        (self.taken[bit / 64] >> (bit % 64) & 1 == 1).then(|| self.owners[bit].into())
    }

    /// The walker whose own place goes from one place to another, arriving at `tick`.
    #[inline(always)]
    fn mover(&self, [from, to]: [Place; 2], tick: Tick) -> Option<usize> {
        let walker = self.owner(from, tick - 1).filter(|&walker| self.owner(to, tick) == Some(walker))?;
        let place =
            |tick: Tick| self.paths[walker].get(tick as usize).map(|&node| self.problem.graph(walker).place(node));
        (!self.has_bodies || [place(tick - 1), place(tick)] == [Some(from), Some(to)]).then_some(walker)
    }

    /// The walker that trades places with one that arrives at `tick`.
    #[inline(always)]
    pub fn trader(&self, [from, to]: [Place; 2], tick: Tick) -> Option<usize> {
        self.mover([to, from], tick)
    }

    /// The walker whose diagonal crosses that of one that arrives at `tick`.
    #[inline(always)]
    pub fn crosser(&self, [from, to]: [Place; 2], tick: Tick) -> Option<usize> {
        let [one, other] = self.problem.lattice.crossing(from, to)?;
        self.mover([one, other], tick).or_else(|| self.mover([other, one], tick))
    }

    /// Calls `visit` with the other walker of each collision that a path would have, in order of time.
    pub fn for_each_blocker(&self, walker: usize, path: &[Node], mut visit: impl FnMut(usize)) {
        let (graph, mut before) = (self.problem.graph(walker), None);
        let stay = if self.problem.leave { 0 } else { (self.last_tick() as usize + 1).saturating_sub(path.len()) };
        for (&node, tick) in path.iter().chain(std::iter::repeat_n(&path[path.len() - 1], stay)).zip(0..) {
            let way = before.replace(graph.place(node)).map(|from| [from, graph.place(node)]);
            let met = way.and_then(|way| self.trader(way, tick).or_else(|| self.crosser(way, tick)));
            let covering = graph.body(node).iter().filter_map(|&place| self.owner(place, tick));
            covering.chain(met).filter(|&other| other != walker).for_each(&mut visit);
        }
    }
}
