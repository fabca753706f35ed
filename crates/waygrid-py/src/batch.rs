//! Many queries on all cores.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use pyo3::prelude::*;
use waygrid::{Cancel, Outcome, Query};

use crate::errors::exception;
use crate::interrupt::{ON_SIGNAL, PATIENCE, is_interrupted};
use crate::query::{Asked, Question};
use crate::shared::Shared;

/// What `keep` makes of each outcome, its query and the number of edits so far; or the first error.
pub fn answer_all<T: Send>(
    py: Python<'_>,
    shared: &Shared,
    asked: Vec<Asked<'_>>,
    threads: usize,
    keep: impl Fn(Outcome, &Query, u64) -> T + Sync,
) -> PyResult<Vec<T>> {
    let numbered = |index: usize, error: PyErr| {
        PyErr::from_type(error.get_type(py), format!("query {index}: {}", error.value(py)))
    };
    let questions =
        asked.into_iter().enumerate().map(|(index, one)| one.question(shared.axes).map_err(|e| numbered(index, e)));
    let questions: Vec<Question> = questions.collect::<PyResult<_>>()?;
    let results = shared.read(py, |solver, edits| {
        let queries = questions.into_iter().map(|question| question.on(solver)).collect();
        Ok(watched(solver, queries, threads, |outcome, query| {
            keep(outcome, &query.clone().with_cancel(ON_SIGNAL.clone()), edits)
        }))
    })?;
    results.into_iter().enumerate().map(|(index, result)| result.map_err(|e| numbered(index, exception(e)))).collect()
}

/// The results as far as the first error. Only this thread can see a signal, so it watches while others search.
fn watched<T: Send>(
    solver: &waygrid::Solver,
    mut queries: Vec<Query>,
    threads: usize,
    keep: impl Fn(Outcome, &Query) -> T + Sync,
) -> Vec<waygrid::Result<T>> {
    let (cancel, mut results) = (Cancel::default(), Vec::with_capacity(queries.len()));
    queries.iter_mut().for_each(|query| query.cancel = Some(cancel.clone()));
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(|| {
            let _running = running;
            solver.batch(&queries, threads, |reply| {
                let goes_on = reply.result.is_ok() && !cancel.is_cancelled();
                results.push(reply.result.map(|outcome| keep(outcome, &queries[reply.index])));
                if goes_on {
                    return ControlFlow::Continue(());
                }
                cancel.cancel();
                ControlFlow::Break(())
            });
        });
        while finished.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
            if is_interrupted() {
                cancel.cancel();
            }
        }
    });
    results
}
