//! Many queries on all cores, answered in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::outcome::{Outcome, Status};
use crate::query::Query;
use crate::search::Scratch;
use crate::solver::Solver;

/// The answer to one query of a [batch](Solver::batch).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The query's place in the batch.
    pub index: usize,
    /// What [`Solver::solve`] gives for it.
    pub result: Result<Outcome>,
    /// How long that took.
    pub elapsed: Duration,
}

impl Solver {
    /// About which part of the time that [`prepare`](Self::prepare) takes it would have saved on a query. It goes by
    /// counts, so it is the same in every run. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn gain_from_preparing(&self, outcome: &Outcome) -> f64 {
        match outcome.stats.kernel {
            // How long a search takes to fail depends on what other threads have found out.
            _ if outcome.status != Status::Solved => 0.0,
            "jumps" => 1.0 / 4000.0,
            // Landmarks take up to 128 searches of the whole map, and spare about two thirds of a query.
            "blocks" | "bidirectional" | "astar" | "general" => {
                outcome.stats.expanded as f64 / (192.0 * self.model.grid().area() as f64)
            }
            _ => 0.0,
        }
    }

    /// Answers queries on `threads` threads, or with 0 on all cores. `receive` gets the replies in order on the calling
    /// thread, and can end the batch early. A bad query spoils only its own reply.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let solver = Solver::new(Level::builder(9, 9).build()?);
    /// let queries: Vec<Query> = (0..3).map(|x| Query::between((x, 0), (8, 8))).collect();
    /// let mut costs = Vec::new();
    /// solver.batch(&queries, 0, |reply| {
    ///     costs.extend(reply.result.ok().and_then(|outcome| outcome.cost()));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(costs, [16.0, 15.0, 14.0]);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn batch(&self, queries: &[Query], threads: usize, mut receive: impl FnMut(Reply) -> ControlFlow<()>) {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        // Counting the cores reads several files, which takes longer than a short query.
        let threads = if threads == 0 && queries.len() > 1 { cores() } else { threads.max(1) }.min(queries.len());
        // Parcels are large enough that handing one over costs nothing, and small enough to keep every thread busy.
        let parcel = if threads > 1 { (queries.len() / (threads * 32)).clamp(1, 32) } else { 1 };
        let taken = AtomicUsize::new(0);
        let next_parcel = |scratch: &mut Scratch| {
            let first = taken.fetch_add(parcel, Ordering::Relaxed);
            let replies = (first..queries.len().min(first + parcel)).map(|index| {
                let began = Instant::now();
                let result = self.solve_in(scratch, &queries[index]);
                Reply { index, result, elapsed: began.elapsed() }
            });
            (first < queries.len()).then(|| (first, replies.collect::<Vec<_>>()))
        };
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(64 * threads);
            for _ in 1..threads {
                let (sender, next_parcel) = (sender.clone(), &next_parcel);
                let work = move || {
                    self.with_scratch(
                        |scratch| while next_parcel(scratch).is_some_and(|done| sender.send(done).is_ok()) {},
                    )
                };
                // A thread that cannot be had leaves its share to the others.
                if std::thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            drop(sender);
            let (mut early, mut due) = (BTreeMap::new(), 0);
            self.with_scratch(|scratch| {
                while let Some((first, replies)) =
                    finished.try_recv().ok().or_else(|| next_parcel(scratch)).or_else(|| finished.recv().ok())
                {
                    early.insert(first, replies);
                    while let Some(replies) = early.remove(&due) {
                        due += parcel;
                        if replies.into_iter().try_for_each(&mut receive).is_break() {
                            return;
                        }
                    }
                }
            });
            taken.store(queries.len(), Ordering::Relaxed);
        });
    }
}
