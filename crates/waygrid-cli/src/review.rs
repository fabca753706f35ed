//! Holds a user's route to the rules, and to the cheapest route.

use std::path::Path;

use waygrid::{Cost, Loss, Query, Replay, Result, Solver, Source, Step, Verdict, WrittenRoute};
use waygrid_draw::words::{harmless, number, translated, walker_place};
use waygrid_draw::{Narrator, tr};

use crate::exit::Failure;
use crate::input::{Input, source};

pub struct Review {
    pub replay: Replay,
    /// The cost of a cheapest route, if there is one.
    pub best: Option<Cost>,
    /// The first move after which that cost is out of reach, where that can be worked out.
    pub loss: Option<Loss>,
}

pub fn read(input: &Input, route: &Path) -> Result<WrittenRoute> {
    input.reader.read_route(source_of(route), &input.level)
}

/// A file of moves, or the argument itself if that names no file and does not look like a path.
pub fn source_of(route: &Path) -> Source<'_> {
    let is_typed = |text: &str| {
        text.contains('{') || text.contains(": ") || text.starts_with("from ") || !text.contains(['.', '/', '\\'])
    };
    let is_moves = |text: &&str| *text != "-" && !route.exists() && is_typed(text);
    let typed = route.to_str().filter(is_moves).map(|moves| Source::bytes(moves).with_name("<argument>"));
    typed.unwrap_or_else(|| source(route))
}

/// Plays a route. One that does not say where it starts is tried from each start, and the best attempt counts.
pub fn play(solver: &Solver, query: &Query, written: &WrittenRoute) -> Result<Replay, Failure> {
    let level = solver.level();
    let offered = if query.starts.is_empty() { level.starts() } else { &query.starts };
    let mut best: Option<Replay> = None;
    for start in written.start().map_or(offered.to_vec(), |start| vec![start]) {
        let replay = level.replay(query, start, written.steps().iter().copied())?;
        let rank = |it: &Replay| {
            (!it.is_valid(), std::cmp::Reverse(if it.is_valid() { 0 } else { it.actions().len() }), it.cost())
        };
        best = best.into_iter().chain([replay]).min_by_key(rank);
    }
    best.ok_or_else(|| Failure::with_help("there is no start", "give one with `--from`"))
}

impl Review {
    pub fn new(solver: &Solver, query: &Query, replay: Replay, best: Option<Cost>) -> Result<Self> {
        let mut review = Self { replay, best, loss: None };
        if let Some(best) = best.filter(|_| !review.is_optimal()) {
            review.loss = solver.first_loss(query, &review.replay, Some(best))?;
        }
        Ok(review)
    }

    pub fn is_optimal(&self) -> bool {
        self.replay.is_valid() && self.best.is_some_and(|best| best.ties_with(self.replay.cost()))
    }

    /// Which move is the first illegal one, from 1, each tick of a wait being a move.
    pub fn illegal_move(&self) -> Option<u64> {
        match self.replay.verdict() {
            Verdict::Illegal { moves, .. } => Some(moves + 1),
            _ => None,
        }
    }

    /// The verdict in a sentence or two, about `subject`.
    pub fn sentences(&self, solver: &Solver, subject: &str) -> Vec<String> {
        let (replay, level) = (&self.replay, solver.level());
        let name = |number: u64, step: Step, from| {
            let end = level
                .neighbour(from, step)
                .filter(|_| step.is_link() && (step.dx, step.dy, step.dz().abs()) != (0, 0, 1));
            let walker = step.walker().zip(level.team()).map(|(walker, team)| team.label(walker));
            let step = end.map_or_else(
                || translated(&step.bare().with_length(step.length()).to_string()),
                |end| tr!("the link to {end}", end = walker_place(level, end)),
            );
            let from = walker_place(level, from);
            match walker {
                Some(walker) => tr!("move {number} ({walker}: {step} from {from})", number, walker, step, from),
                None if level.team().is_some() => tr!("move {number} ({step})", number, step),
                None => tr!("move {number} ({step} from {from})", number, step, from),
            }
        };
        let reason = harmless(&translated(&replay.verdict().to_string())).into_owned();
        let totals = Narrator::new(solver, None).totals(replay);
        let verdict = match (replay.verdict(), self.best) {
            (Verdict::Valid, _) if self.is_optimal() => {
                tr!("{subject} is valid and a cheapest one: {totals}", subject, totals)
            }
            (Verdict::Valid, Some(best)) => {
                let excess = number(replay.cost().as_f64() - best.as_f64());
                tr!("{subject} is valid: {totals}, {excess} more than the cheapest", subject, totals, excess)
            }
            (Verdict::Valid, None) => tr!("{subject} is valid: {totals}", subject, totals),
            (Verdict::Illegal { moves, step, cell, .. }, _) => {
                tr!("{subject} breaks a rule at {at}: {reason}", subject, at = name(moves + 1, *step, *cell), reason)
            }
            _ => tr!("{subject} is not valid: {reason}", subject, reason),
        };
        let loss = self.loss.and_then(|loss| Some((loss.number, replay.action(loss.action)?)));
        let loss = loss.map(|(number, action)| name(number, action.step(), action.from()));
        std::iter::once(verdict).chain(loss.map(|at| tr!("It starts to lose at {at}", at))).collect()
    }
}
