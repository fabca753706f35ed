//! The cells that every route must enter for the sake of its variables: gems to collect, and switches to set.
//!
//! Suppose that a route never enters some cell. Summing the effects of all other scripts gives a range for each variable.
//! If the goal's `if` is false over those ranges, or the tiles whose `if` is false part the starts from the goal, then
//! there is no such route.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::level::Cell;
use crate::level::expr::LARGEST_VALUE;
use crate::model::{Effect, Feature, Finish, Hop, Kind, Term, effects};
use crate::search::job::Job;

/// Each is a pass over the map.
const MOST_FLOODS: usize = 48;
/// For a script that can run again and again: enough times to take a variable out of range.
const OFTEN: i128 = 1 << 33;

/// How to tell that a walker has yet to enter a waypoint, unless it stands there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pending {
    /// It lacks this key.
    Key(u32),
    /// The tile on this cell is as it was at first.
    Tile(Cell),
    /// This variable still has this value, to which it cannot return.
    Value(u32, i64),
}

/// The most that all the scripts of a level can do to a variable.
#[derive(Clone, Debug)]
struct Total {
    start: i64,
    /// The least and the greatest value that it is set to.
    set_to: Option<(i64, i64)>,
    gain: i128,
    loss: i128,
}

impl Total {
    fn add(&mut self, effect: &Effect, times: i128) {
        match effect {
            Effect::Adds(range) => {
                self.gain += i128::from(*range.end()).max(0) * times;
                self.loss -= i128::from(*range.start()).min(0) * times;
            }
            Effect::Sets(range) => {
                let (low, high) = self.set_to.unwrap_or((i64::MAX, i64::MIN));
                self.set_to = Some((low.min(*range.start()), high.max(*range.end())));
            }
        }
    }

    /// Being cut to a `max`, which is no less than the start, does not take it out of this range.
    fn range(&self) -> RangeInclusive<i64> {
        let (low, high) = self.set_to.unwrap_or((self.start, self.start));
        let fit = |value: i128| value.clamp((-LARGEST_VALUE).into(), LARGEST_VALUE.into()) as i64;
        fit(i128::from(low.min(self.start)) - self.loss)..=fit(i128::from(high.max(self.start)) + self.gain)
    }

    fn never_returns(&self) -> bool {
        self.loss == 0 && self.set_to.is_none_or(|(low, _)| low > self.start)
            || self.gain == 0 && self.set_to.is_none_or(|(_, high)| high < self.start)
    }
}

/// Up to `most` such cells, spread over the map; `None` if there is no route even by way of every cell.
pub(super) fn required_cells(job: &Job, finish: &Finish, most: usize) -> Option<Vec<(Cell, Pending)>> {
    let (model, rules, grid) = (job.model, &job.model.rules, job.model.grid());
    if !job.has(Feature::Conditions) && !job.has(Feature::GoalCondition) {
        return Some(Vec::new());
    }
    let effects_of = |kind: &Kind| Vec::from_iter(kind.program(|it| &it.script).into_iter().flat_map(effects));
    let is_used_up = |kind: &Kind| kind.becomes.is_some_and(|character| rules.replacement(character).is_some());
    let mut totals = Vec::from_iter(model.level.variables().map(|(name, variable)| {
        let start = job.task.walker.vars.get(name).copied().unwrap_or(variable.start);
        Total { start, set_to: None, gain: 0, loss: 0 }
    }));
    // By variable: how many cells change it, and the kind of one of them.
    let mut writers = vec![(0, 0); totals.len()];
    let mut cells_of_kind = vec![0; rules.kinds.len()];
    grid.used().for_each(|(tile, _)| cells_of_kind[rules.terrain(tile).kind as usize] += i128::from(grid.count(tile)));
    let on_map = || rules.kinds.iter().zip(&cells_of_kind).enumerate().filter(|&(_, (_, &cells))| cells > 0);
    for (number, (kind, &cells)) in on_map() {
        for (variable, effect) in effects_of(kind) {
            totals[variable as usize].add(&effect, if is_used_up(kind) { cells } else { OFTEN });
            writers[variable as usize] = (writers[variable as usize].0 + cells, number);
        }
    }
    let of_replacements = rules.replacements.iter().flat_map(|&terrain| effects_of(rules.kind(terrain)));
    for (variable, effect) in of_replacements.chain(rules.move_script.iter().flat_map(effects)) {
        totals[variable as usize].add(&effect, OFTEN);
        writers[variable as usize].0 += OFTEN;
    }

    let mut proof = Proof { job, finish, floods: FxHashMap::default() };
    if proof.bars_goal(&totals) {
        return None;
    }
    let mut pending = vec![None; rules.kinds.len()];
    for (number, (kind, _)) in on_map().filter(|(_, (kind, _))| is_used_up(kind) && kind.programs.is_some()).take(most)
    {
        let mut without_one = totals.clone();
        effects_of(kind).iter().for_each(|(variable, effect)| without_one[*variable as usize].add(effect, -1));
        pending[number] = proof.bars_goal(&without_one).then_some(None);
    }
    for (variable, &(_, number)) in writers.iter().enumerate().filter(|(_, writers)| writers.0 == 1).take(most) {
        let (total, mut unchanged) = (&totals[variable], totals.clone());
        unchanged[variable] = Total { start: total.start, set_to: None, gain: 0, loss: 0 };
        if pending[number].is_none() && total.never_returns() && proof.bars_goal(&unchanged) {
            pending[number] = Some(Some(Pending::Value(variable as u32, total.start)));
        }
    }
    let scanned = 0..if pending.iter().any(Option::is_some) { grid.area() } else { 0 };
    let found = Vec::from_iter(scanned.filter_map(|index| {
        let pending = pending[rules.terrain(grid.ids().get(index)).kind as usize]?;
        Some((grid.cell(index), pending.unwrap_or(Pending::Tile(grid.cell(index)))))
    }));
    Some(found.iter().copied().step_by(found.len().div_ceil(most.max(1)).max(1)).collect())
}

struct Proof<'a> {
    job: &'a Job<'a>,
    finish: &'a Finish<'a>,
    /// Whether the tiles of some kinds part the starts from the goal.
    floods: FxHashMap<Vec<u32>, bool>,
}

impl Proof<'_> {
    /// Whether it is certain that no walker whose variables stay within the totals reaches the goal.
    fn bars_goal(&mut self, totals: &[Total]) -> bool {
        let rules = &self.job.model.rules;
        let of_variable = |variable: u32| {
            let (range, bounds) = (totals[variable as usize].range(), rules.range(&Term::Variable(variable)));
            *range.start().max(bounds.start())..=*range.end().min(bounds.end())
        };
        let is_false = |term: &Term| term.range(&of_variable) == (0..=0);
        if self.finish.condition.as_ref().is_some_and(is_false) {
            return true;
        }
        let shut = (0..).zip(&rules.kinds).filter(|(_, kind)| kind.program(|it| &it.condition).is_some_and(is_false));
        let shut = Vec::from_iter(shut.map(|(number, _)| number));
        if !self.floods.contains_key(&shut) && !shut.is_empty() && self.floods.len() < MOST_FLOODS {
            self.floods.insert(shut.clone(), !self.may_reach_goal(&shut));
        }
        self.floods.get(&shut) == Some(&true)
    }

    /// A flood over all cells but walls and those of some kinds. Every step, link and advance of a throw is barred by
    /// those, and they never change, since nothing enters them.
    fn may_reach_goal(&self, shut: &[u32]) -> bool {
        let (model, grid, topology) = (self.job.model, self.job.model.grid(), &self.job.model.topology);
        let conveyors = model.rules.kinds.iter().filter_map(|kind| match kind.hop {
            Hop::Throw { toward, .. } => toward,
            _ => None,
        });
        let mut headings = Vec::from_iter(topology.steps.iter().copied().chain(conveyors));
        headings.sort_unstable();
        headings.dedup();
        let is_open =
            |&cell: &Cell| !model.kind_at(cell).wall && shut.binary_search(&model.terrain(cell).kind).is_err();
        let (mut is_seen, mut stack) = (vec![false; grid.area()], self.job.task.starts.to_vec());
        while let Some(at) = stack.pop() {
            if self.finish.is_near(at) {
                return true;
            }
            let links = topology.choices(grid.index(at) as u32).filter_map(|choice| Some(topology.link(choice)?.to));
            let steps = headings.iter().filter_map(|&heading| topology.neighbour(at, heading));
            let next = steps.chain(links).filter(is_open).chain(model.far_end(at, model.kind_at(at).hop));
            stack.extend(next.filter(|&cell| !std::mem::replace(&mut is_seen[grid.index(cell)], true)));
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Direction, Level, Query, Solver, Tile, Variable};

    /// Those before a gate `D`, where `*` has a script and `>` is a diagonal conveyor.
    fn required(map: &str, script: &str) -> Option<Vec<Pending>> {
        let level = Level::from_map(map)
            .variable("on", Variable::new(0))
            .legend('*', Tile::floor().with_script(script.parse().unwrap()))
            .legend('D', Tile::floor().with_condition("on > 0".parse().unwrap()))
            .legend('>', Tile::floor().with_conveyor(Direction::Southeast));
        let (solver, query) = (Solver::new(level.build().unwrap()), Query::default());
        let job = solver.job(query.task(solver.level()).unwrap());
        let cells = required_cells(&job, &Finish::new(job.model, &job.task), 8)?;
        Some(cells.into_iter().map(|(_, pending)| pending).collect())
    }

    #[test]
    fn a_switch_is_required_only_if_it_stays_set_and_nothing_else_will_do() {
        assert_eq!(required("*S.D\n###G", "on = 1"), Some(vec![Pending::Value(0, 0)]));
        assert_eq!(required("*S.D\n###G", "on = 1 - on"), Some(vec![]));
        assert_eq!(required("*S*D\n###G", "on = 1"), Some(vec![]));
        assert_eq!(required("*S>D\n###G", "on = 1"), Some(vec![]));
        assert_eq!(required("*S.D\n###G", "on -= 1"), None);
    }
}
