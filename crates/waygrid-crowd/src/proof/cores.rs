//! Core-guided search with learnt clauses, after Lazy CBS (Gange, Harabor and Stuckey, 2019).

use rustc_hash::FxHashMap;

use super::clauses::{Conflict, INFINITE, Literal, Solver, Variable};
use super::constraint::Constraint;
use super::context::{Context, TooLarge};
use super::lemmas::{self, Claim, PairSearch};
use super::lone::{LoneSearch, Request};
use super::traffic::{Collision, Traffic};
use super::{Proof, blocked};
use crate::graph::{Cost, UNREACHABLE};
use crate::problem::Path;

#[derive(Default)]
struct Walker {
    /// Its cost alone. Its variable, which has its number, is the delay beyond that.
    lone_cost: Cost,
    /// Its present path's cost.
    cost: Cost,
    /// The constraints that hold, oldest first.
    constraints: Vec<(Variable, Constraint)>,
    /// Whether its path may break one of those or cost too much.
    is_stale: bool,
    /// How much it has had to do with recent conflicts.
    activity: f64,
    /// Its earlier paths with their costs, the latest last.
    spares: Vec<(Cost, Path)>,
}

#[derive(Default)]
struct Pair {
    collisions: u32,
    misses: u32,
    pause: u32,
    /// The clauses that mutex propagation has proved.
    lemmas: Vec<Vec<Literal>>,
}

enum Meaning {
    Delay,
    Keeps(usize, Constraint),
    Sum,
}

struct Search<'a> {
    context: &'a Context<'a>,
    solver: Solver,
    lone: LoneSearch<'a>,
    pair_search: PairSearch,
    traffic: Traffic<'a>,
    walkers: Vec<Walker>,
    meanings: Vec<Meaning>,
    variables: FxHashMap<(usize, Constraint), Variable>,
    splits: rustc_hash::FxHashSet<[Variable; 2]>,
    pairs: FxHashMap<[usize; 2], Pair>,
    /// Variables that count each walker's delay once. Each is assumed to be at its lower bound.
    roots: Vec<Variable>,
    stale: Vec<usize>,
    collisions: Vec<Collision>,
    bump: f64,
}

pub async fn prove(context: &Context<'_>, memory: usize) -> Result<Proof, TooLarge> {
    let mut search = Search {
        context,
        solver: Solver::default(),
        lone: LoneSearch::new(context, memory / 2),
        pair_search: PairSearch::default(),
        traffic: Traffic::new(context),
        walkers: Vec::new(),
        meanings: Vec::new(),
        variables: FxHashMap::default(),
        splits: Default::default(),
        pairs: FxHashMap::default(),
        roots: Vec::new(),
        stale: Vec::new(),
        collisions: Vec::new(),
        bump: 1.0,
    };
    for walker in 0..context.trips.len() {
        let found = search.lone.alone(walker, Some(&search.traffic)).await?;
        let Some(path) = found.path else { return Ok(Proof::Impossible(vec![walker])) };
        search.walkers.push(Walker { lone_cost: found.cost, ..Walker::default() });
        search.roots.push(search.solver.variable());
        search.meanings.push(Meaning::Delay);
        search.place(walker, found.cost, path);
        if search.bytes() > memory / 2 {
            return Err(TooLarge);
        }
    }

    let (mut conflicts, mut next_purge) = (0, 4000);
    loop {
        context.spend(1 + std::mem::take(&mut search.solver.steps) / 8).await;
        if search.bytes() > memory / 2 {
            return Err(TooLarge);
        }
        let result = if let Err(conflict) = search.solver.propagate() {
            Err(conflict)
        } else if search.solver.level() == 0 {
            if conflicts > next_purge {
                search.solver.forget();
                next_purge = conflicts + 4000;
            }
            search.assume()?;
            Ok(())
        } else if let Some(walker) = search.next_stale() {
            search.replan(walker).await?
        } else if let Some(collision) = search.next_collision() {
            search.split(collision).await
        } else {
            // Every path is within its walker's lower bound, and those are within the assumptions.
            return Ok(Proof::Cheapest(search.traffic.paths));
        };
        if let Err(conflict) = result {
            conflicts += 1;

            let core = search.solver.resolve(conflict);
            search.bump_involved();
            match core {
                Some(core) if core.is_empty() => {
                    let walkers = search.entangled();
                    drop(search);
                    return Ok(Proof::Impossible(blocked::fewest(context, walkers, memory).await));
                }
                Some(core) => search.relax(&core),
                None if conflicts % (1 << 40) == 0 => search.solver.backtrack(1),
                None if conflicts > next_purge => search.solver.backtrack(0),
                None => {}
            }
        }
    }
}

impl Search<'_> {
    fn bytes(&self) -> usize {
        self.solver.bytes() + self.traffic.bytes() + self.collisions.capacity() * size_of::<Collision>()
    }

    /// Publishes the bound, and assumes that a plan meets it.
    fn assume(&mut self) -> Result<(), TooLarge> {
        let delay = self.roots.iter().map(|&root| self.solver.lower(root)).fold(0, i64::saturating_add);
        if delay >= INFINITE / 2 {
            return Err(TooLarge);
        }
        self.context.raise_bound(self.walkers.iter().map(|it| it.lone_cost).sum::<Cost>() + delay as Cost);
        self.solver.begin_level();
        self.roots.iter().for_each(|&root| self.solver.decide(!Literal::at_least(root, self.solver.lower(root) + 1)));
        Ok(())
    }

    /// Replaces the roots of a core by their sum, which is above its parts' bounds by the least that one must rise.
    fn relax(&mut self, core: &[Literal]) {
        self.solver.backtrack(0);
        let parts = Vec::from_iter(core.iter().map(|it| it.variable()));
        let rise = core.iter().filter_map(|it| Some(it.lower_bound()? - self.solver.lower(it.variable()))).min();
        let least = parts.iter().map(|&it| self.solver.lower(it)).sum::<i64>() + rise.unwrap_or(0);
        let _ = self.solver.add(core);
        if parts.len() > 1 {
            let sum = self.solver.sum(&parts);
            self.meanings.push(Meaning::Sum);
            self.roots.retain(|root| !parts.contains(root));
            self.roots.push(sum);
            self.solver.decide(Literal::at_least(sum, least.min(INFINITE)));
        }
    }

    /// The walkers that have collided, the most active first. No clause is about any other.
    fn entangled(&self) -> Vec<usize> {
        let mut walkers = Vec::from_iter(self.pairs.keys().flatten().copied());
        walkers.sort_unstable();
        walkers.dedup();
        walkers.sort_by(|&a, &b| self.walkers[b].activity.total_cmp(&self.walkers[a].activity));
        walkers
    }

    fn bump_involved(&mut self) {
        for &variable in &self.solver.involved {
            match self.meanings[variable as usize] {
                Meaning::Delay => self.walkers[variable as usize].activity += self.bump,
                Meaning::Keeps(walker, _) => self.walkers[walker].activity += self.bump,
                Meaning::Sum => {}
            }
        }
        self.bump *= 1.0 + (5) as f64 / 100.0;
        if self.bump > 1e100 {
            self.walkers.iter_mut().for_each(|it| it.activity /= self.bump);
            self.bump = 1.0;
        }
    }

    fn place(&mut self, walker: usize, cost: Cost, path: Path) {
        self.traffic.collisions(walker, &path, |collision| self.collisions.push(collision));
        self.traffic.insert(walker, path);
        self.walkers[walker].cost = cost;
    }

    /// The least and the most that a walker may now pay.
    fn budget(&self, walker: usize) -> [Cost; 2] {
        let delays = [self.solver.lower(walker as Variable), self.solver.upper(walker as Variable)];
        delays.map(|delay| self.walkers[walker].lone_cost + delay as Cost)
    }

    fn fits(&self, walker: usize, cost: Cost, path: &[u32]) -> bool {
        let constraints = &self.walkers[walker].constraints;
        self.context.charge(1 + constraints.len() / 8);
        cost <= self.budget(walker)[0] && constraints.iter().rev().all(|it| it.1.allows(self.context, walker, path))
    }

    /// A walker whose path breaks a constraint or costs more than its lower bound.
    fn next_stale(&mut self) -> Option<usize> {
        self.context.charge(self.solver.changed.len() / 4);
        while let Some(variable) = self.solver.changed.pop() {
            let walker = match self.meanings[variable as usize] {
                Meaning::Delay => variable as usize,
                Meaning::Keeps(walker, constraint) => {
                    let constraints = &mut self.walkers[walker].constraints;
                    constraints.retain(|it| it.0 != variable);
                    constraints.extend((self.solver.lower(variable) > 0).then_some((variable, constraint)));
                    walker
                }
                Meaning::Sum => continue,
            };
            if !std::mem::replace(&mut self.walkers[walker].is_stale, true) {
                self.stale.push(walker);
            }
        }
        loop {
            let activity = |index: usize| self.walkers[self.stale[index]].activity;
            let index = (0..self.stale.len()).max_by(|&a, &b| activity(a).total_cmp(&activity(b)))?;
            let walker = self.stale[index];
            if !self.fits(walker, self.walkers[walker].cost, &self.traffic.paths[walker]) {
                return Some(walker);
            }
            self.walkers[self.stale.swap_remove(index)].is_stale = false;
        }
    }

    fn constraints(&self, walker: usize) -> Vec<Constraint> {
        self.walkers[walker].constraints.iter().map(|it| it.1).collect()
    }

    /// Gives a walker a new path, and learns why if that must cost more than its lower bound.
    async fn replan(&mut self, walker: usize) -> Result<Result<(), Conflict>, TooLarge> {
        let ([enough, most], constraints) = (self.budget(walker), self.constraints(walker));
        let old = self.lift(walker);
        let mut best = None;
        for (index, (cost, path)) in self.walkers[walker].spares.iter().enumerate().rev() {
            if self.fits(walker, *cost, path) {
                let mut count = 0;
                self.traffic.collisions(walker, path, |_| count += 1);
                if best.is_none_or(|(least, _)| count < least) {
                    best = Some((count, index));
                }
                if count == 0 {
                    break;
                }
            }
        }
        if let Some((_, index)) = best.filter(|it| it.0 <= (2)) {
            let (cost, path) = self.walkers[walker].spares.remove(index);
            self.walkers[walker].spares.push(old);
            self.place(walker, cost, path);

            return Ok(Ok(()));
        }
        let request = Request { walker, constraints: &constraints, enough, most, traffic: Some(&self.traffic) };
        let found = self.lone.find(request).await?;

        if let Some(path) = found.path {
            let spares = &mut self.walkers[walker].spares;
            if spares.len() >= (8) as usize {
                spares.remove(0);
            }
            spares.push(old);
            self.place(walker, found.cost, path);
        } else {
            self.place(walker, old.0, old.1);
        }
        if found.cost <= enough {
            return Ok(Ok(()));
        }
        let claim = Claim { walker, constraints, cost: found.cost };
        let claim = lemmas::shorten(&mut self.lone, claim, most.min(found.cost - 1)).await?;

        let clause = self.clause(&[claim]);
        Ok(self.solver.add(&clause))
    }

    fn clause(&mut self, claims: &[Claim]) -> Vec<Literal> {
        let mut clause = Vec::new();
        for &Claim { walker, ref constraints, cost } in claims {
            let delay = (cost - self.walkers[walker].lone_cost).min(INFINITE as Cost) as i64;
            clause.extend((cost < UNREACHABLE).then(|| Literal::at_least(walker as Variable, delay)));
            clause.extend(constraints.iter().map(|&it| !self.keeps(walker, it)));
        }
        clause
    }

    /// Says that a walker's path keeps a constraint.
    fn keeps(&mut self, walker: usize, constraint: Constraint) -> Literal {
        let variable = self.variables.entry((walker, constraint)).or_insert_with(|| {
            self.meanings.push(Meaning::Keeps(walker, constraint));
            self.solver.variable()
        });
        Literal::at_least(*variable, 1)
    }

    /// The collision between the most active walkers.
    fn next_collision(&self) -> Option<Collision> {
        self.context.charge(self.collisions.len() / 8);
        let score = |it: &Collision| {
            let [a, b] = it.map(|it| self.walkers[it.0].activity);
            match (0) {
                0 => a + b,
                1 => a.min(b) + 1e-9 * (a + b),
                _ => a.sqrt() * b.sqrt() + 1e-9 * (a + b),
            }
        };
        let collision = self
            .collisions
            .iter()
            .rev()
            .map(|it| {
                (
                    match ((2), self.around_target(*it)) {
                        (1, Some(_)) => 1e200 * (1.0 + score(it)),
                        (2, Some(_)) => 4.0 * (1e-9 + score(it)),
                        _ => score(it),
                    },
                    it,
                )
            })
            .max_by(|a, b| a.0.total_cmp(&b.0))?
            .1;
        Some(*collision)
    }

    /// If one walker of a collision is parked on its only goal: it ends later, or the other keeps off for ever.
    fn around_target(&self, collision: Collision) -> Option<Collision> {
        let (_, Constraint::NotAt(place, tick)) = collision[0] else { return None };
        let is_parked = |walker: usize| {
            self.context.trips[walker].home == Some(place) && self.traffic.paths[walker].len() <= tick as usize + 1
        };
        let parked = collision.iter().position(|it| !self.context.problem.leave && is_parked(it.0))?;
        Some([
            (collision[1 - parked].0, Constraint::NotFrom(place, tick)),
            (collision[parked].0, Constraint::EndsAfter(tick)),
        ])
    }

    fn lift(&mut self, walker: usize) -> (Cost, Path) {
        self.collisions.retain(|it| it[0].0 != walker && it[1].0 != walker);
        self.context.charge(4 + self.collisions.len() / 16);
        (self.walkers[walker].cost, self.traffic.remove(walker))
    }

    /// Rules out a collision, by a decision or by a lemma about its walkers.
    async fn split(&mut self, collision: Collision) -> Result<(), Conflict> {
        let walkers = collision.map(|it| it.0);
        let key = [walkers[0].min(walkers[1]), walkers[0].max(walkers[1])];
        let target = self.around_target(collision);
        let backoff = (1) as u32;
        let pair = self.pairs.entry(key).or_default();
        self.context.charge(4 + pair.lemmas.len() / 2);
        let solver = &mut self.solver;
        for lemma in &pair.lemmas {
            let is_open = |it: &Literal| !solver.holds(*it) && it.lower_bound().is_some();
            if lemma.iter().all(|it| is_open(it) || solver.holds(!*it)) {
                let rise = |it: &Literal| it.lower_bound().map(|bound| bound - solver.lower(it.variable()));
                if let Some(literal) = lemma.iter().copied().filter(is_open).min_by_key(rise) {
                    solver.begin_level();
                    solver.decide(literal);

                    return Ok(());
                }
            }
        }
        pair.collisions += u32::from(target.is_none());
        if target.is_none() && pair.collisions >= (2) as u32 + pair.pause {
            let limit = (2000) as usize * pair.collisions.min((16) as u32) as usize;
            let claims = walkers.map(|walker| Claim {
                walker,
                constraints: self.constraints(walker),
                cost: self.budget(walker)[0],
            });
            let claims =
                self.pair_search.refute(self.context, claims, walkers.map(|it| self.budget(it)[1]), limit).await;
            let y = matches!(claims, Ok(Some(_)));
            if claims.is_err() {}
            if !y && backoff > 0 {
                let pair = self.pairs.entry(key).or_default();
                pair.misses += 1;
                pair.pause = pair.collisions + (pair.misses / backoff).min((8) as u32);
            }
            if let Ok(Some(claims)) = claims {
                self.pairs.entry(key).or_default().misses /= 2;
                let clause = self.clause(&claims);
                walkers.iter().for_each(|&it| self.walkers[it].activity += self.bump);
                self.pairs.entry(key).or_default().lemmas.push(clause.clone());
                return self.solver.add(&clause);
            }
        }

        let clause = target.unwrap_or(collision).map(|(walker, constraint)| self.keeps(walker, constraint));
        let variables = clause.map(Literal::variable);
        if self.splits.insert([variables[0].min(variables[1]), variables[0].max(variables[1])]) {
            self.solver.add(&clause)?;
            if clause.iter().any(|&it| self.solver.holds(it)) {
                return Ok(());
            }
        }
        let side = if target.is_some() {
            (0) as usize
        } else {
            match (0) {
                0 => 1,
                1 => 0,
                2 => usize::from(self.walkers[walkers[0]].activity > self.walkers[walkers[1]].activity),
                _ => usize::from(self.walkers[walkers[0]].activity < self.walkers[walkers[1]].activity),
            }
        };
        assert!(!self.solver.holds(!clause[side]));
        self.solver.begin_level();
        self.solver.decide(clause[side]);
        Ok(())
    }
}
