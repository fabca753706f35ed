use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::Solver;

impl Game<'_> {
    /// The number of cheapest routes, `None` if it is endless, and their cells as floor, row and column.
    pub(super) fn ties(&self, par: Cost) -> (Option<u128>, BTreeSet<(u32, u32, u32)>) {
        let on_course = self.on_course(par, |_, _| true);
        let mut ways = vec![0u128; on_course.len()];
        self.starts.iter().for_each(|&start| ways[start] = u128::from(on_course[start]));
        let (mut total, mut cells) = (0u128, BTreeSet::new());
        // One round for each length of route. Only a loop makes a route longer than there are states.
        for _ in 0..=on_course.iter().filter(|&&is_on| is_on).count() {
            let mut next = vec![0u128; ways.len()];
            for state in (0..ways.len()).filter(|&state| ways[state] > 0) {
                cells.extend(self.places(state).iter().map(|cell| (cell.z, cell.y, cell.x)));
                total = total.saturating_add(if self.is_best_end(state, par) { ways[state] } else { 0 });
                for edge in self.tight(state).filter(|edge| on_course[edge.to]) {
                    next[edge.to] = next[edge.to].saturating_add(ways[state]);
                }
            }
            ways = next;
        }
        (ways.iter().all(|&count| count == 0).then_some(total), cells)
    }
}

#[test]
fn ties_are_counted_placed_and_listed() {
    for_each_case(200, |case| {
        let bounded = case.query.clone().with_budget(MOST_STATES);
        let Some(game) = Game::of(case, &bounded) else { return Ok(()) };
        let ties = ok(Solver::new(case.level.clone()).ties(&case.query))?;
        same_cost("the cost", ties.as_ref().map(crate::Ties::cost), game.par())?;
        let Some((ties, par)) = ties.zip(game.par()) else { return Ok(()) };
        let (count, cells) = game.ties(par);
        if count != Some(u128::MAX) {
            same("the count", ties.count().to_string(), count.map_or("endless".into(), |count| count.to_string()))?;
        }
        same("being unique", ties.is_unique(), count == Some(1))?;
        same(
            "the cells",
            Vec::from_iter(ties.cells().iter().map(|cell| (cell.z, cell.y, cell.x))),
            Vec::from_iter(cells),
        )?;
        let mut different = HashSet::new();
        for route in ties.routes().take(20) {
            check_route(case, case.query.clone(), &route, Some(par))?;
            same("a new route", different.insert((route.start(), Vec::from_iter(route.steps()))), true)?;
        }
        same("the routes listed", different.len() as u128, count.map_or(20, |count| count.min(20)))
    });
}
