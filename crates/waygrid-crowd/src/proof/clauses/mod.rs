//! A clause-learning solver over the bounds of integer variables, some of which are sums of others.

mod analysis;
mod literal;

pub use self::literal::{Literal, Variable};

/// No variable is bounded above at first, and values stop here.
pub const INFINITE: i64 = 1 << 61;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Decision,
    Clause(u32),
    Sum(Variable),
}

/// A rise of a side.
#[derive(Clone, Copy)]
struct Event {
    literal: Literal,
    old: i64,
    /// The side's rise before this one.
    previous: u32,
    level: u32,
    reason: Reason,
    /// During an analysis, how much of the rise the conflict needs. It is `old` for none.
    need: i64,
}

#[derive(Clone, Copy)]
struct Watch {
    /// The value at which the side falsifies the watched literal.
    trigger: i64,
    /// Another literal of the clause. While it holds, the clause need not be read.
    blocker: Literal,
    clause: u32,
}

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// The number of levels in it when it was learnt; 0 if it was given.
    glue: u32,
}

/// Literals that hold, but cannot all hold in a plan.
pub type Conflict = Vec<Literal>;

/// Level 0 has facts, level 1 the assumptions, and each later level one decision.
#[derive(Default)]
pub struct Solver {
    values: Vec<i64>,
    last_events: Vec<u32>,
    watches: Vec<Vec<Watch>>,
    /// For each variable, the sum that it is a part of.
    parents: Vec<Variable>,
    /// For each sum, sides that add up to at most 0: its parts, and last its own negative.
    terms: Vec<Vec<u32>>,
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    trail: Vec<Event>,
    /// Where on the trail each level after 0 begins.
    levels: Vec<usize>,
    propagated: usize,
    /// Variables whose lower bounds have risen or fallen. The owner empties it.
    pub changed: Vec<Variable>,
    /// The variables that the last analysis met.
    pub involved: Vec<Variable>,
    /// Small steps taken. The owner resets it.
    pub steps: usize,
}

impl Solver {
    /// A new variable from 0 up.
    pub fn variable(&mut self) -> Variable {
        self.values.extend([0, -INFINITE]);
        self.last_events.extend([NONE; 2]);
        self.watches.extend([Vec::new(), Vec::new()]);
        self.parents.push(NONE);
        self.terms.push(Vec::new());
        self.parents.len() as Variable - 1
    }

    /// A new variable that is the sum of some that are in no other.
    pub fn sum(&mut self, parts: &[Variable]) -> Variable {
        let sum = self.variable();
        parts.iter().for_each(|&part| self.parents[part as usize] = sum);
        self.terms[sum as usize] = parts.iter().map(|part| 2 * part).chain([2 * sum + 1]).collect();
        sum
    }

    pub fn lower(&self, variable: Variable) -> i64 {
        self.values[2 * variable as usize]
    }

    pub fn upper(&self, variable: Variable) -> i64 {
        -self.values[2 * variable as usize + 1]
    }

    #[inline(always)]
    pub fn holds(&self, literal: Literal) -> bool {
        self.values[literal.side as usize] >= literal.least
    }

    pub fn level(&self) -> usize {
        self.levels.len()
    }

    pub fn bytes(&self) -> usize {
        2 * (size_of_val(&self.literals[..]) + 80 * self.clauses.len() + 200 * self.parents.len())
    }

    pub fn begin_level(&mut self) {
        self.levels.push(self.trail.len());
    }

    /// Makes a literal hold on this level. It must not be false.
    pub fn decide(&mut self, literal: Literal) {
        debug_assert!(!self.holds(!literal));
        self.set(literal, Reason::Decision);
    }

    fn set(&mut self, literal: Literal, reason: Reason) {
        if !self.holds(literal) {
            let old = std::mem::replace(&mut self.values[literal.side as usize], literal.least);
            let previous = std::mem::replace(&mut self.last_events[literal.side as usize], self.trail.len() as u32);
            self.trail.push(Event { literal, old, previous, level: self.level() as u32, reason, need: old });
            self.changed.extend(literal.lower_bound().map(|_| literal.variable()));
            self.steps += 2;
        }
    }

    /// Undoes the levels above one.
    pub fn backtrack(&mut self, level: usize) {
        let Some(&length) = self.levels.get(level) else { return };
        for Event { literal, old, previous, .. } in self.trail.drain(length..).rev() {
            (self.values[literal.side as usize], self.last_events[literal.side as usize]) = (old, previous);
            self.changed.extend(literal.lower_bound().map(|_| literal.variable()));
        }
        self.levels.truncate(level);
        self.propagated = self.propagated.min(length);
    }

    /// The first event after which a literal held; `None` if it always has.
    fn cause(&self, literal: Literal) -> Option<usize> {
        let mut index = self.last_events[literal.side as usize] as usize;
        while self.trail.get(index)?.old >= literal.least {
            index = self.trail[index].previous as usize;
        }
        Some(index)
    }

    fn level_of(&self, literal: Literal) -> usize {
        self.cause(literal).map_or(0, |index| self.trail[index].level as usize)
    }

    /// Adds a clause that every plan keeps, going back to where it first implied something.
    pub fn add(&mut self, literals: &[Literal]) -> Result<(), Conflict> {
        self.add_with_glue(literals, 0)
    }

    fn add_with_glue(&mut self, literals: &[Literal], glue: u32) -> Result<(), Conflict> {
        let (start, len) = (self.literals.len(), literals.len());
        self.literals.extend_from_slice(literals);
        self.steps += 8 + 2 * len;
        // The watched literals must be the last to have become false.
        let mut falsified = [0; 2];
        for (watched, level) in falsified.iter_mut().enumerate().take(len) {
            let level_at =
                |at: usize| Some(!self.literals[at]).filter(|&it| self.holds(it)).map(|it| self.level_of(it));
            let levels = (start + watched..start + len).rev().map(|at| (level_at(at).unwrap_or(usize::MAX), at));
            let (latest, at) = levels.max_by_key(|it| it.0).unwrap_or_default();
            self.literals.swap(start + watched, at);
            *level = latest;
        }
        let clause = self.clauses.len() as u32;
        self.clauses.push(Clause { start: start as u32, len: len as u32, glue });
        self.watch(clause);
        if falsified[0] == falsified[1] && falsified[0] != usize::MAX {
            return Err(literals.iter().map(|&it| !it).collect());
        }
        if falsified[1] != usize::MAX {
            self.backtrack(falsified[1]);
            self.set(self.literals[start], Reason::Clause(clause));
        }
        Ok(())
    }

    fn watch(&mut self, clause: u32) {
        if let [first, second, ..] = *self.clause(clause) {
            for (watched, blocker) in [(!first, second), (!second, first)] {
                self.watches[watched.side as usize].push(Watch { trigger: watched.least, blocker, clause });
            }
        }
    }

    fn clause(&self, clause: u32) -> &[Literal] {
        let Clause { start, len, .. } = self.clauses[clause as usize];
        &self.literals[start as usize..][..len as usize]
    }

    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&Event { literal, old, .. }) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let mut watches = std::mem::take(&mut self.watches[literal.side as usize]);
            let result = self.propagate_clauses(literal, old, &mut watches);
            self.watches[literal.side as usize] = watches;
            result?;
            let variable = literal.variable();
            let sum = if literal.lower_bound().is_some() { self.parents[variable as usize] } else { variable };
            if self.terms.get(sum as usize).is_some_and(|terms| !terms.is_empty()) {
                self.propagate_sum(sum)?;
            }
        }
        Ok(())
    }

    /// No clause has two literals on one side, so no watch moves to the list in hand.
    fn propagate_clauses(&mut self, risen: Literal, old: i64, watches: &mut Vec<Watch>) -> Result<(), Conflict> {
        self.steps += 1 + watches.len() / 3;
        let mut index = 0;
        while let Some(&Watch { trigger, blocker, clause }) = watches.get(index) {
            index += 1;
            if trigger <= old || trigger > risen.least || self.holds(blocker) {
                continue;
            }
            let Clause { start, len, .. } = self.clauses[clause as usize];
            let (start, end) = (start as usize, (start + len) as usize);
            if self.literals[start].side == risen.side ^ 1 {
                self.literals.swap(start, start + 1);
            }
            let first = self.literals[start];
            self.steps += 3 + len as usize / 8;
            if self.holds(first) {
                watches[index - 1].blocker = first;
            } else if let Some(open) = (start + 2..end).find(|&at| !self.holds(!self.literals[at])) {
                let watched = !self.literals[open];
                self.literals.swap(start + 1, open);
                self.watches[watched.side as usize].push(Watch { trigger: watched.least, blocker: first, clause });
                index -= 1;
                watches.swap_remove(index);
            } else if self.holds(!first) {
                return Err(self.clause(clause).iter().map(|&it| !it).collect());
            } else {
                self.set(first, Reason::Clause(clause));
            }
        }
        Ok(())
    }

    fn propagate_sum(&mut self, sum: Variable) -> Result<(), Conflict> {
        let count = self.terms[sum as usize].len();
        let parts = self.terms[sum as usize][..count - 1].iter().map(|&side| self.values[side as usize]);
        let (least, most) = (parts.fold(0, i64::saturating_add).min(INFINITE), self.upper(sum));
        self.steps += count;
        if least > most {
            let mut conflict = Vec::new();
            self.explain_sum(sum, NONE, 1, self.trail.len(), &mut conflict);
            return Err(conflict);
        }
        self.set(Literal::at_least(sum, least), Reason::Sum(sum));
        for index in (0..count - 1).filter(|_| most < INFINITE) {
            let side = self.terms[sum as usize][index];
            self.set(Literal { side: side ^ 1, least: least - self.values[side as usize] - most }, Reason::Sum(sum));
        }
        Ok(())
    }

    /// On level 0, drops the clauses that facts satisfy, and the worse half of the learnt ones.
    pub fn forget(&mut self) {
        let mut glues = Vec::from_iter(self.clauses.iter().map(|it| it.glue).filter(|&glue| glue > 0));
        glues.sort_unstable();
        let (most, half) = (glues.get(glues.len() / 2).map_or(0, |&it| it.max(3)), self.clauses.len() / 2);
        self.steps += self.literals.len() + self.watches.len() + 8 * self.clauses.len();
        self.watches.iter_mut().for_each(Vec::clear);
        let literals = std::mem::take(&mut self.literals);
        for (index, Clause { start, len, glue }) in std::mem::take(&mut self.clauses).into_iter().enumerate() {
            let clause = &literals[start as usize..][..len as usize];
            if glue < most + u32::from(index >= half || most <= 3) && !clause.iter().any(|&it| self.holds(it)) {
                self.clauses.push(Clause { start: self.literals.len() as u32, len, glue });
                self.literals.extend_from_slice(clause);
                self.watch(self.clauses.len() as u32 - 1);
            }
        }
    }
}
