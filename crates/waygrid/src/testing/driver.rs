//! Runs a check over many seeded cases.

use std::cell::Cell;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::case::Case;
use super::shrink::shrink;
use super::skips::take_skipped;

thread_local! {
    /// Shrinking a panic raises it hundreds of times, and only the first is worth reading.
    static HUSHED: Cell<bool> = const { Cell::new(false) };
}

/// The seeds for one property test. `WAYGRID_CASES` and `WAYGRID_SEED` override the count and the first seed.
pub fn seeds(default_count: u64) -> Range<u64> {
    let setting = |name| Some(std::env::var(name).ok()?.parse().unwrap_or_else(|_| panic!("{name} is not a number")));
    let first = setting("WAYGRID_SEED").unwrap_or(0);
    first..first + setting("WAYGRID_CASES").unwrap_or(default_count)
}

/// Checks a case for each of the [`seeds`], with some of the engine's thresholds scaled down. If one fails or panics,
/// shrinks it and panics with the result. Also panics if more than a third of the cases are
/// [passed over](super::within_limits), in whole or in part.
pub fn for_each_case(default_count: u64, check: impl FnMut(&Case) -> Result<(), String>) {
    for_each(Case::seeded, default_count, check);
}

/// The same, for a check that has a meaning only for one walker.
pub fn for_each_case_with_no_team(default_count: u64, check: impl FnMut(&Case) -> Result<(), String>) {
    for_each(Case::seeded_with_no_team, default_count, check);
}

/// The same for crowds that are small enough for the brute force. Their queries are empty.
pub fn for_each_crowd(default_count: u64, check: impl FnMut(&Case) -> Result<(), String>) {
    for_each(|seed| Case::seeded_crowd(seed, false), default_count, check);
}

/// The same for crowds of up to 60 walkers.
pub fn for_each_throng(default_count: u64, check: impl FnMut(&Case) -> Result<(), String>) {
    for_each(|seed| Case::seeded_crowd(seed, true), default_count, check);
}

fn for_each(draw: fn(u64) -> Case, default_count: u64, mut check: impl FnMut(&Case) -> Result<(), String>) {
    let mut failure = |case: &Case| match panic::catch_unwind(AssertUnwindSafe(|| check(case))) {
        Ok(checked) => checked.err(),
        Err(payload) => {
            let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            Some(format!("panicked: {}", text.unwrap_or("with no message")))
        }
    };
    let (mut count, mut skipped) = (0, 0);
    take_skipped();
    for seed in seeds(default_count) {
        #[cfg(test)]
        crate::tuning::scaling::scale_down(seed);
        let case = draw(seed);
        let failed = failure(&case);
        (count, skipped) = (count + 1, skipped + u64::from(take_skipped()));
        let Some(mut message) = failed else { continue };
        println!("Seed {seed} fails, and is being shrunk: {message}");
        let smallest = hushed(|| shrink(case, |case| failure(case).map(|latest| message = latest).is_some()));
        panic!("{message}\n\n{smallest}\nShrunk from WAYGRID_SEED={seed} WAYGRID_CASES=1");
    }
    println!("{skipped} of {count} cases were passed over");
    // A few cases, run to look into a failure, are no sample.
    assert!(count < 30 || 3 * skipped <= count, "too many cases were passed over: {skipped} of {count}");
}

fn hushed<T>(work: impl FnOnce() -> T) -> T {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !HUSHED.get() {
                report(info);
            }
        }));
    });
    HUSHED.set(true);
    let result = work();
    HUSHED.set(false);
    result
}
