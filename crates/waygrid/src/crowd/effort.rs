//! How long to work on a plan.

use std::sync::Arc;

use crate::query::Cancel;
use crate::route::Cost;

type Watcher = Arc<dyn Fn(&Progress) -> bool + Send + Sync>;

/// How long [`Level::plan`](crate::Level::plan) goes on. It counts work and reads no clock, so the same budget and number
/// of threads give the same plan every time.
///
/// ```
/// use std::time::{Duration, Instant};
/// use waygrid::Effort;
///
/// let first_plan = Effort::default().with_budget(0u64);
///
/// let deadline = Instant::now() + Duration::from_secs(2);
/// let two_seconds = Effort::default().with_budget(u64::MAX).with_watcher(move |_| Instant::now() < deadline);
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Effort {
    /// The work to spend after the first plan, on better ones and on a proof. A unit is about one state expanded. With 0 the
    /// first plan is the answer. The search for that one may take this much too, and at least
    /// [`LEAST_SEARCH`](Self::LEAST_SEARCH).
    pub budget: u64,
    /// Stops once the plan is proved at most this much dearer than the cheapest: 0.02 allows 2% more.
    pub slack: f64,
    /// How many threads may work. The default is 1, and 0 is one for each core.
    pub threads: usize,
    /// Lets another thread stop it. The answer is then the best plan so far, if there is one.
    pub cancel: Option<Cancel>,
    pub(super) watcher: Option<Watcher>,
}

/// How far a plan has got. See [`Effort::with_watcher`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The cost of the best plan so far, if there is one.
    pub cost: Option<Cost>,
    /// No plan costs less.
    pub bound: Cost,
    /// The work done.
    pub work: u64,
}

impl Effort {
    /// The default [`budget`](Self::budget), which takes a second or two.
    pub const BUDGET: u64 = 20_000_000;

    /// The work that may go into finding any plan, however small the budget.
    pub const LEAST_SEARCH: u64 = 200_000_000;

    setters! {
        with_budget: budget: u64,
        with_slack: slack: f64,
        with_threads: threads: usize,
        with_cancel: cancel: Cancel => Some,
    }

    /// Has `watcher` called about every millisecond, on the calling thread, and as soon as there is a first plan. When it
    /// gives false, the answer is the best plan so far, as if the budget had run out.
    #[must_use]
    pub fn with_watcher(self, watcher: impl Fn(&Progress) -> bool + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self { budget: Self::BUDGET, slack: 0.0, threads: 1, cancel: None, watcher: None }
    }
}

impl std::fmt::Debug for Effort {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { budget, slack, threads, .. } = self;
        let mut fields = f.debug_struct("Effort");
        fields.field("budget", budget).field("slack", slack).field("threads", threads).finish_non_exhaustive()
    }
}
