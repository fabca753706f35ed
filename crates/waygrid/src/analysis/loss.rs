//! Where a played route gives up the cheapest cost, or the goal.

use crate::error::Result;
use crate::query::Query;
use crate::referee::Replay;
use crate::route::Cost;
use crate::solver::Solver;

impl Solver {
    /// The first action after which the goal cannot be met at a total of `best`, or at all if that is `None`. There is
    /// none where no level can say how things stand. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn first_loss(&self, query: &Query, replay: &Replay, best: Option<Cost>) -> Result<Option<usize>> {
        let has_lost = |index: usize| -> Result<Option<bool>> {
            let Some((changed, onward)) = replay.resumed(self.level(), query, index) else { return Ok(None) };
            let rest = changed.map_or_else(|| self.cost(&onward), |level| Solver::new(level).cost(&onward))?;
            let spent: f64 = replay.actions().take(index + 1).map(|action| action.cost().as_f64()).sum();
            let most = best.map_or(f64::INFINITY, |best| {
                let is_exact = best.as_u64().is_some() && spent.fract() == 0.0;
                best.as_f64() + if is_exact { 0.0 } else { best.as_f64() * 2e-9 }
            });
            Ok(Some(rest.is_none_or(|rest| spent + rest.as_f64() > most)))
        };
        // What is out of reach stays so, which lets a binary search find the place.
        let (mut low, mut high) = (0, replay.actions().len());
        while low < high {
            let middle = low.midpoint(high);
            match has_lost(middle)? {
                Some(true) => high = middle,
                Some(false) => low = middle + 1,
                None => return Ok(None),
            }
        }
        Ok((low < replay.actions().len()).then_some(low))
    }
}
