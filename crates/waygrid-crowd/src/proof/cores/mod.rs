//! Core-guided search with learnt clauses, after Lazy CBS (Gange, Harabor and Stuckey, 2019).
//!
//! A literal says that a walker's path keeps a constraint, or bounds its delay or a sum of delays. Every clause holds of
//! every plan, so what is learnt about some walkers is never proved again for each choice of the others.

mod branch;
mod replan;

use rustc_hash::{FxHashMap, FxHashSet};

use self::branch::Pair;
use super::clauses::{INFINITE, Literal, Solver, Variable};
use super::constraint::Constraint;
use super::context::{Context, TooLarge};
use super::lemmas::{Claim, PairSearch};
use super::lone::LoneSearch;
use super::occupancy::{Collision, Occupancy};
use super::{Proof, blocked};
use crate::graph::{Cost, UNREACHABLE};
use crate::problem::Path;

/// With more collisions than this a proof is out of reach, and a look at them all would overrun a slice.
const MOST_COLLISIONS: usize = 20_000;
/// The conflicts between restarts, and between purges of the learnt clauses.
const RESTART: u64 = 30;
const PURGE: u64 = 130 * RESTART;
/// How much more each conflict adds to activity than the one before.
const GROWTH: f64 = 1.1;

#[derive(Default)]
struct Walker {
    /// Its cost alone. The variable that has its number is its delay beyond that.
    lone_cost: Cost,
    /// Its present path's cost.
    cost: Cost,
    /// The constraints that hold, oldest first.
    constraints: Vec<(Variable, Constraint)>,
    /// Whether its path may break one of those or cost too much.
    is_stale: bool,
    /// How much it has had to do with the conflicts since the last core.
    activity: f64,
    /// The root that counts its delay, and the number of walkers that the root counts.
    root: (Variable, usize),
    /// Its earlier paths with their costs, the latest last.
    spares: Vec<(Cost, Path)>,
}

/// What a variable stands for.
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
    occupancy: Occupancy<'a>,
    walkers: Vec<Walker>,
    meanings: Vec<Meaning>,
    variables: FxHashMap<(usize, Constraint), Variable>,
    /// The collisions that have their clause.
    splits: FxHashSet<[Variable; 2]>,
    pairs: FxHashMap<[usize; 2], Pair>,
    /// Variables that between them count each walker's delay once. Each is assumed to be at its lower bound.
    roots: Vec<Variable>,
    stale: Vec<usize>,
    /// Those of the present paths. The walker that was planned later comes first.
    collisions: Vec<Collision>,
    bump: f64,
}

/// It may never end if there is no plan, or if some edges are free.
pub async fn prove(context: &Context<'_>, memory: usize) -> Result<Proof, TooLarge> {
    let mut search = Search::new(context, memory / 2);
    for walker in 0..context.trips.len() {
        let found = search.lone.alone(walker, Some(&search.occupancy)).await?;
        let Some(path) = found.path else { return Ok(Proof::Impossible(vec![walker])) };
        let variable = search.solver.variable();
        search.walkers.push(Walker { lone_cost: found.cost, root: (variable, 1), ..Walker::default() });
        search.roots.push(variable);
        search.meanings.push(Meaning::Delay);
        search.place(walker, (found.cost, path));
        search.check_size(memory / 2)?;
    }
    let (mut conflicts, mut next_purge) = (0, PURGE);
    loop {
        context.spend(1 + std::mem::take(&mut search.solver.steps) / 8).await;
        search.check_size(memory / 2)?;
        let result = if let Err(conflict) = search.solver.propagate() {
            Err(conflict)
        } else if search.solver.level() == 0 {
            if conflicts >= next_purge {
                search.solver.forget();
                next_purge = conflicts + PURGE;
            }
            Ok(search.assume()?)
        } else if let Some(walker) = search.next_stale() {
            search.replan(walker).await?
        } else if let Some(collision) = search.next_collision() {
            search.branch(collision).await
        } else {
            // No path costs more than its walker's lower bound, and those add up to no more than is assumed.
            return Ok(Proof::Cheapest(search.occupancy.paths));
        };
        let Err(conflict) = result else { continue };
        conflicts += 1;
        let core = search.solver.resolve(conflict);
        search.bump_involved();
        match core {
            Some(core) if core.is_empty() => {
                let walkers = search.into_entangled();
                return Ok(Proof::Impossible(blocked::fewest(context, walkers, memory).await));
            }
            Some(core) => search.relax(&core),
            None if conflicts % RESTART == 0 => search.solver.backtrack(usize::from(conflicts < next_purge)),
            None => {}
        }
    }
}

impl<'a> Search<'a> {
    fn new(context: &'a Context<'a>, lone_memory: usize) -> Self {
        Self {
            context,
            solver: Solver::default(),
            lone: LoneSearch::new(context, lone_memory),
            pair_search: PairSearch::default(),
            occupancy: Occupancy::new(context, context.trips.len()),
            walkers: Vec::new(),
            meanings: Vec::new(),
            variables: FxHashMap::default(),
            splits: FxHashSet::default(),
            pairs: FxHashMap::default(),
            roots: Vec::new(),
            stale: Vec::new(),
            collisions: Vec::new(),
            bump: 1.0,
        }
    }

    fn check_size(&self, memory: usize) -> Result<(), TooLarge> {
        // The spare paths take about as much as the table.
        let bytes = self.solver.bytes() + 2 * self.occupancy.bytes() + size_of_val(&self.collisions[..]);
        if bytes > memory || self.collisions.len() > MOST_COLLISIONS { Err(TooLarge) } else { Ok(()) }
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

    /// Replaces the roots of a core by their sum. One of them must rise, so the sum is above their bounds by the least rise.
    fn relax(&mut self, core: &[Literal]) {
        self.solver.backtrack(0);
        let parts = Vec::from_iter(core.iter().map(|it| it.variable()));
        let rise = core.iter().filter_map(|it| Some(it.lower_bound()? - self.solver.lower(it.variable()))).min();
        let least = parts.iter().map(|&it| self.solver.lower(it)).sum::<i64>() + rise.unwrap_or(0);
        // No fact is against it, or the assumptions would not be in it.
        self.solver.add(core).ok();
        if parts.len() > 1 {
            let sum = self.solver.sum(&parts);
            self.solver.decide(Literal::at_least(sum, least.min(INFINITE)));
            self.meanings.push(Meaning::Sum);
            self.roots.retain(|root| !parts.contains(root));
            self.roots.push(sum);
            let members = Vec::from_iter(self.walkers.iter_mut().filter(|it| parts.contains(&it.root.0)));
            let root = (sum, members.len());
            members.into_iter().for_each(|it| it.root = root);
        }
        // Or else one sum would swallow the walkers one by one, and small cores among the others would go unseen.
        self.walkers.iter_mut().for_each(|it| it.activity = 0.0);
        self.bump = 1.0;
        self.context.charge(self.walkers.len() * (4 + parts.len()) / 32);
    }

    /// The walkers that have collided, the most active first. No clause is about any other.
    fn into_entangled(self) -> Vec<usize> {
        let mut walkers = Vec::from_iter(self.pairs.into_keys().flatten());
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
        self.bump *= GROWTH;
        if self.bump > 1e100 {
            self.walkers.iter_mut().for_each(|it| it.activity /= self.bump);
            self.bump = 1.0;
        }
    }

    /// The least and the most that a walker may now pay.
    fn budget(&self, walker: usize) -> [Cost; 2] {
        let delays = [self.solver.lower(walker as Variable), self.solver.upper(walker as Variable)];
        delays.map(|delay| self.walkers[walker].lone_cost + delay as Cost)
    }

    fn constraints(&self, walker: usize) -> Vec<Constraint> {
        self.walkers[walker].constraints.iter().map(|it| it.1).collect()
    }

    /// Says that one of some claims holds.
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
}
