//! Runs jobs side by side.

use std::sync::{Mutex, PoisonError};

/// Each job's result, in order, from a thread for each job. This thread is one of them.
pub(crate) fn side_by_side<Job: Send, T: Send>(jobs: Vec<Job>, run: impl Fn(Job) -> T + Sync) -> Vec<T> {
    if jobs.len() <= 1 {
        return jobs.into_iter().map(run).collect();
    }
    let (count, jobs) = (jobs.len(), Mutex::new(jobs.into_iter().enumerate()));
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || Vec::from_iter(std::iter::from_fn(next).map(|(index, job)| (index, run(job))));
    let mut results = std::thread::scope(|scope| {
        // A thread that cannot be had leaves its job to the others.
        let others =
            Vec::from_iter((1..count).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()));
        let joined =
            others.into_iter().flat_map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        Vec::from_iter(work().into_iter().chain(joined))
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
