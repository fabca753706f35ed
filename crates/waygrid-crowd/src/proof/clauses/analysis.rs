//! Traces a conflict back to a clause to learn, or to a core.

use super::{Conflict, Event, Literal, NONE, Reason, Solver, Variable};

impl Solver {
    /// Literals from before an event that make a sum's terms, but for one, add up to at least some value.
    ///
    /// What is to spare first drops whole parts. The rest weakens the sum's upper bound, so that a core raises the bound by a
    /// real difference of costs and not by 1.
    pub(super) fn explain_sum(
        &self,
        sum: Variable,
        skipped: u32,
        least: i64,
        before: usize,
        reasons: &mut Vec<Literal>,
    ) {
        let first = reasons.len();
        for &side in self.terms[sum as usize].iter().filter(|&&side| side != skipped) {
            let (mut least, mut index) = (self.values[side as usize], self.last_events[side as usize] as usize);
            while let Some(event) = self.trail.get(index).filter(|_| index >= before) {
                (least, index) = (event.old, event.previous as usize);
            }
            reasons.push(Literal { side, least });
        }
        let mut spare = reasons[first..].iter().rev().map(|it| it.least).fold(-least, i64::saturating_add);
        for literal in &mut reasons[first..] {
            while let Some(event) = self.cause(*literal).map(|index| &self.trail[index]) {
                if event.level == 0 || literal.lower_bound().is_none() || literal.least - event.old > spare {
                    break;
                }
                spare -= literal.least - event.old;
                literal.least = event.old;
            }
        }
        if let Some(last) = reasons[first..].last_mut() {
            last.least -= spare;
        }
    }

    fn explain(&self, index: usize, reasons: &mut Vec<Literal>) {
        let Event { literal, reason, need, .. } = self.trail[index];
        match reason {
            Reason::Decision => {}
            Reason::Clause(clause) => {
                reasons.extend(self.clause(clause).iter().filter(|it| it.side != literal.side).map(|&it| !it));
            }
            Reason::Sum(sum) => self.explain_sum(sum, literal.side ^ 1, need, index, reasons),
        }
    }

    /// Learns from a conflict and goes back. If the assumptions alone cause it, gives a core: literals of which every plan
    /// keeps one, each against an assumption.
    pub fn resolve(&mut self, mut conflict: Conflict) -> Option<Vec<Literal>> {
        self.involved.clear();
        loop {
            let level = conflict.iter().map(|&it| self.level_of(it)).max().unwrap_or(0);
            self.backtrack(level);
            let (clause, glue) = self.analyse(conflict);
            if level <= 1 {
                return Some(clause);
            }
            conflict = self.add_with_glue(&clause, glue).err()?;
        }
    }

    /// Resolves as far as the first unique implication point, or on level 1 as far as the assumptions.
    fn analyse(&mut self, mut reasons: Conflict) -> (Vec<Literal>, u32) {
        let level = self.level() as u32;
        let (mut kept, mut pending, mut index) = (Vec::new(), 0, self.trail.len());
        loop {
            self.steps += 4 + 2 * reasons.len();
            for literal in reasons.drain(..) {
                let Some(cause) = self.cause(literal).filter(|&it| self.trail[it].level > 0) else { continue };
                let event = &mut self.trail[cause];
                if event.need == event.old {
                    self.involved.push(literal.variable());
                    if event.level == level { pending += 1 } else { kept.push(cause) }
                }
                event.need = event.need.max(literal.least);
            }
            let is_needed = |event: &Event| event.need != event.old;
            let Some(next) = self.trail[..index].iter().rposition(is_needed).filter(|_| pending > 0) else { break };
            (index, pending) = (next, pending - 1);
            if self.trail[index].reason == Reason::Decision || pending == 0 && level > 1 {
                kept.push(index);
                if pending == 0 {
                    break;
                }
            } else {
                self.explain(index, &mut reasons);
                self.trail[index].need = self.trail[index].old;
            }
        }
        self.clause_against(kept)
    }

    /// The clause that denies what is needed of some events, and the number of their levels. Of two literals on one side the
    /// later implies the earlier, and a literal whose reasons are all there is left out too.
    fn clause_against(&mut self, mut kept: Vec<usize>) -> (Vec<Literal>, u32) {
        let (level, mut reasons) = (self.level() as u32, Vec::new());
        kept.sort_unstable_by_key(|&index| (self.trail[index].literal.side, !index));
        let (mut clause, mut levels, mut last_side) = (Vec::new(), Vec::new(), NONE);
        for &index in &kept {
            let Event { literal: Literal { side, .. }, need, level: own_level, reason, .. } = self.trail[index];
            if std::mem::replace(&mut last_side, side) == side {
                continue;
            }
            reasons.clear();
            self.explain(index, &mut reasons);
            self.steps += 4 + reasons.len();
            let is_kept = |&it: &Literal| {
                let cause = self.cause(it).filter(|&at| self.trail[at].level > 0);
                cause.is_none_or(|at| self.trail[at].need >= it.least && self.is_last_needed(at))
            };
            if own_level == level || reason == Reason::Decision || !reasons.iter().all(is_kept) {
                clause.push(!Literal { side, least: need });
                levels.push(own_level);
            }
        }
        kept.iter().for_each(|&index| self.trail[index].need = self.trail[index].old);
        levels.sort_unstable();
        levels.dedup();
        (clause, levels.len() as u32)
    }

    /// Whether the analysis needs no later rise of an event's side. If it does, that rise may have been left out because of
    /// the literal now in question.
    fn is_last_needed(&self, index: usize) -> bool {
        let mut later = self.last_events[self.trail[index].literal.side as usize] as usize;
        while later != index && self.trail[later].need == self.trail[later].old {
            later = self.trail[later].previous as usize;
        }
        later == index
    }
}
