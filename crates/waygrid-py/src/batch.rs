//! Many queries on all cores.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use pyo3::prelude::*;
use waygrid::{Cancel, Query};
use waygrid_json::{Found, Request};

use crate::errors::exception;
use crate::interrupt::{PATIENCE, is_interrupted};
use crate::query::set_ends;
use crate::shared::Shared;

/// A start and a goal.
pub type Pair<'py> = (Option<Bound<'py, PyAny>>, Option<Bound<'py, PyAny>>);

/// What `keep` makes of each route, its query and the number of edits so far; or the first error.
pub fn answer_all<T: Send>(
    py: Python<'_>,
    shared: &Shared,
    (pairs, options): (Vec<Pair<'_>>, &Request),
    threads: usize,
    keep: impl Fn(Option<Found>, &Query, u64) -> T + Sync,
) -> PyResult<Vec<T>> {
    let numbered = |index: usize, error: PyErr| {
        PyErr::from_type(error.get_type(py), format!("query {index}: {}", error.value(py)))
    };
    let requests = pairs.iter().enumerate().map(|(index, (start, goal))| {
        let mut request = options.clone();
        set_ends(&mut request, shared.axes, start.as_ref(), goal.as_ref()).map_err(|error| numbered(index, error))?;
        Ok(request)
    });
    let requests: Vec<Request> = requests.collect::<PyResult<_>>()?;
    let results = shared.read_as(py, options.profile.as_deref(), |solver, edits| {
        let keep = |request: &Request, found| keep(found, &request.with_goal_of(solver), edits);
        let plain = Vec::from_iter(requests.iter().filter(|it| it.is_plain_query()));
        let queries = plain.iter().map(|it| it.with_goal_of(solver).into_owned()).collect();
        let mut kept = watched(solver, queries, threads, |index, found| keep(plain[index], found)).into_iter();
        let results = requests.iter().map_while(|request| match request.is_plain_query() {
            true => kept.next(),
            false => Some(request.solve(solver).map(|found| keep(request, found))),
        });
        Ok(Vec::from_iter(results))
    })?;
    results.into_iter().enumerate().map(|(index, result)| result.map_err(|e| numbered(index, exception(e)))).collect()
}

/// The results as far as the first error. Only this thread can see a signal, so it watches while others search.
fn watched<T: Send>(
    solver: &waygrid::Solver,
    mut queries: Vec<Query>,
    threads: usize,
    keep: impl Fn(usize, Option<Found>) -> T + Sync,
) -> Vec<waygrid::Result<T>> {
    let (cancel, mut results) = (Cancel::default(), Vec::with_capacity(queries.len()));
    queries.iter_mut().for_each(|query| query.cancel = Some(cancel.clone()));
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(|| {
            let _running = running;
            solver.batch(&queries, threads, |reply| {
                let goes_on = reply.result.is_ok() && !cancel.is_cancelled();
                results.push(reply.result.map(|outcome| keep(reply.index, Found::of(outcome))));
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
