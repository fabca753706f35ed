//! Positions from which the targets cannot be filled, and pushes that need not be tried.

use super::position::{Position, Push};
use super::puzzle::{NOWHERE, Puzzle, Vertex};

pub(super) struct Pruning<'a> {
    puzzle: &'a Puzzle,
    /// By vertex: whether no route can put a crate there.
    is_dead: Vec<bool>,
    is_target: Vec<bool>,
    /// The set of vertices being worked on.
    members: Vec<Vertex>,
    is_member: Vec<bool>,
    /// By vertex: the last call of [`Self::corral_pushes`] that began a corral there.
    visits: Vec<u64>,
    visit: u64,
    pushes: Vec<Push>,
}

impl<'a> Pruning<'a> {
    pub fn new(puzzle: &'a Puzzle, mut is_dead: Vec<bool>) -> Self {
        let mut is_target = vec![false; puzzle.vertices()];
        puzzle.targets.iter().for_each(|&target| is_target[target as usize] = true);
        is_dead[NOWHERE as usize] = true;
        let (is_member, visits) = (vec![false; puzzle.vertices()], vec![0; puzzle.vertices()]);
        Self { puzzle, is_dead, is_target, members: Vec::new(), is_member, visits, visit: 0, pushes: Vec::new() }
    }

    /// Lists the pushes that the walker can reach, but for those onto a dead vertex.
    pub fn all_pushes(&self, position: &Position, pushes: &mut Vec<Push>) {
        pushes.clear();
        for &from in position.crates() {
            for (direction, (side, to)) in (0..).zip(self.puzzle.pushes(from)) {
                if position.is_reached(side) & !position.is_occupied(to) & !self.is_dead[to as usize] {
                    pushes.push(Push { from, direction });
                }
            }
        }
    }

    /// Whether more crates than are spare can never leave their places off the targets, among the crate on a vertex
    /// and those in its way.
    ///
    /// Of a set of crates, one must be the first to move. If each push of each needs a vertex that another holds, none is.
    pub fn is_frozen(&mut self, position: &Position, moved: Vertex) -> bool {
        if self.can_move(moved, |vertex| position.is_occupied(vertex)) {
            return false;
        }
        self.begin_set(moved);
        let mut done = 0;
        while let Some(&vertex) = self.members.get(done) {
            for next in self.puzzle.pushes(vertex).flat_map(<[Vertex; 2]>::from) {
                if position.is_occupied(next) {
                    self.add(next);
                }
            }
            done += 1;
        }
        while let Some(place) =
            self.members.iter().position(|&vertex| self.can_move(vertex, |it| self.is_member[it as usize]))
        {
            self.is_member[self.members.swap_remove(place) as usize] = false;
        }
        self.members.iter().filter(|&&vertex| !self.is_target[vertex as usize]).count() > self.puzzle.spare_crates()
    }

    #[inline]
    fn can_move(&self, vertex: Vertex, has_crate: impl Fn(Vertex) -> bool) -> bool {
        let is_open = |(side, to)| side != NOWHERE && !self.is_dead[to as usize] && !has_crate(side) && !has_crate(to);
        self.puzzle.pushes(vertex).any(is_open)
    }

    /// The shortest list of pushes into a PI-corral, if there is one. Where walking is free, some cheapest route begins
    /// with one of them; and at any prices, there is a route only if there is one that does.
    ///
    /// A corral here is a set of crates and of free vertices out of the walker's reach, which holds every neighbour of
    /// those free vertices. While it stays as it is, nothing can enter it. It is a PI-corral if some crate of it must
    /// move, and each push of its crates is either barred by the corral itself, or can be made now and leads into it. Take
    /// the first push of such a crate in any route, and make it at once: it only clears a vertex for the pushes that
    /// came before it, and the walker can step back. That takes the same pushes to the same position.
    pub fn corral_pushes(&mut self, position: &Position, fewest: &mut Vec<Push>) -> bool {
        let (puzzle, mut is_found) = (self.puzzle, false);
        self.visit += 1;
        for &vertex in position.crates().iter().filter(|_| puzzle.is_symmetric) {
            for &seed in puzzle.neighbours(vertex) {
                if !position.is_reached(seed)
                    && !position.is_occupied(seed)
                    && self.visits[seed as usize] != self.visit
                    && self.is_pi_corral(position, seed)
                    && (!is_found || self.pushes.len() < fewest.len())
                {
                    fewest.clone_from(&self.pushes);
                    is_found = true;
                }
            }
        }
        is_found
    }

    /// Grows a corral from a free vertex as its crates require, and lists the pushes into it.
    fn is_pi_corral(&mut self, position: &Position, seed: Vertex) -> bool {
        let puzzle = self.puzzle;
        self.begin_set(seed);
        self.pushes.clear();
        self.enclose(position, 0);
        self.members.iter().for_each(|&vertex| self.visits[vertex as usize] = self.visit);
        let (mut done, mut misplaced, mut has_empty_target) = (0, 0, false);
        while let Some(&from) = self.members.get(done) {
            done += 1;
            if !position.is_occupied(from) {
                has_empty_target |= self.is_target[from as usize];
                continue;
            }
            misplaced += usize::from(!self.is_target[from as usize]);
            for (direction, (side, to)) in (0..).zip(puzzle.pushes(from)) {
                if side == NOWHERE
                    || self.is_dead[to as usize]
                    || self.is_member[to as usize] && position.is_occupied(to)
                {
                    continue;
                }
                if position.is_reached(side) && position.is_reached(to) {
                    return false;
                }
                if position.is_reached(side) && !position.is_occupied(to) {
                    self.pushes.push(Push { from, direction });
                }
                let size = self.members.len();
                self.add(if position.is_reached(side) { to } else { side });
                self.enclose(position, size);
            }
        }
        has_empty_target || misplaced > puzzle.spare_crates()
    }

    /// Adds the neighbours of each free member from a place in the list on.
    fn enclose(&mut self, position: &Position, mut place: usize) {
        while let Some(&vertex) = self.members.get(place) {
            if !position.is_occupied(vertex) {
                self.puzzle.neighbours(vertex).iter().for_each(|&next| self.add(next));
            }
            place += 1;
        }
    }

    fn begin_set(&mut self, first: Vertex) {
        self.members.drain(..).for_each(|vertex| self.is_member[vertex as usize] = false);
        self.add(first);
    }

    #[inline]
    fn add(&mut self, vertex: Vertex) {
        if vertex != NOWHERE && !std::mem::replace(&mut self.is_member[vertex as usize], true) {
            self.members.push(vertex);
        }
    }
}
