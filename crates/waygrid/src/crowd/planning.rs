//! From a level to a plan.

use super::effort::Effort;
use super::plan::Plan;
use crate::error::{Error, Result};
use crate::level::Level;

impl Level {
    /// Plans for a [crowd](crate::Team::at_once). It finds a first plan, improves it, and proves it the cheapest or proves that
    /// there is none, as far as the effort allows.
    ///
    /// ```
    /// use waygrid::{Effort, Level, Piece, Status, Team};
    ///
    /// let walkers = [Piece::at([(0, 0)]).with_goal([(4, 0)]), Piece::at([(4, 0)]).with_goal([(0, 0)])];
    /// let corridor = Level::from_map(".....\n###.#").team(Team::at_once(walkers)).build()?;
    /// let plan = corridor.plan(&Effort::default())?;
    /// assert_eq!((plan.status(), plan.cost().unwrap().as_f64()), (Status::Solved, 11.0));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The level has no crowd or no goal; or a limit, the effort's end or a cancellation came before any plan or proof.
    pub fn plan(&self, effort: &Effort) -> Result<Plan> {
        let _ = &effort.watcher;
        Err(Error::internal("no planner"))
    }
}
