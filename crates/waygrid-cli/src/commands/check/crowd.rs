//! What `check` finds in a level with a crowd.

use serde::Serialize;
use waygrid::{Cancel, Cost, Diagnostic, Effort, Error, ErrorKind, Level, Limit, Progress, Query, Status};
use waygrid_draw::words::{place, walker_name};
use waygrid_draw::{plan_quality, plan_summary, tr};
use waygrid_json::{CellJson, Lint, Number, Remark, Verdict};

use super::policy::Policy;
use crate::locale_flags::translated;

/// So many walkers with no route are given a reason, which takes several searches each.
const MOST_REASONS: usize = 8;

pub struct CrowdAudit {
    /// A plan's cost, and one that no plan is below.
    costs: Option<(Cost, Cost)>,
    is_solvable: Option<bool>,
    /// The limit that left a question open.
    pub gap: Option<Error>,
    pub remarks: Vec<Remark>,
    pub status: Verdict,
}

#[derive(Serialize)]
pub struct CrowdAuditJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<Number>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Number>,
    findings: &'a [Remark],
}

impl CrowdAudit {
    pub fn of(
        level: &Level,
        query: &Query,
        cancel: &Cancel,
        warnings: &[Diagnostic],
        policy: &Policy,
    ) -> waygrid::Result<Self> {
        let mut remarks = plain_obstacles(level)?;
        let (mut costs, mut gap) = (None, None);
        let budget = query.budget.unwrap_or(Effort::BUDGET);
        // The search for a first plan would otherwise go on for much longer.
        let goes_on = move |it: &Progress| it.cost.is_some() || it.work < budget.max(Effort::BUDGET);
        let effort = Effort::default().with_budget(budget).with_cancel(cancel.clone()).with_watcher(goes_on);
        match remarks.is_empty().then(|| level.plan(&effort)) {
            Some(Ok(plan)) if plan.status() == Status::Unreachable => {
                remarks.push(Remark::new(Lint::Unsolvable, plan_summary(level, &plan), None));
            }
            Some(Ok(plan)) => costs = plan.confirm(level).map(|_| plan.cost().zip(plan.bound()))?,
            Some(Err(error)) if matches!(error.kind(), ErrorKind::Limit(_)) => gap = Some(error),
            Some(Err(error)) => return Err(error),
            None => {}
        }
        let is_solvable = gap.is_none().then_some(costs.is_some());
        match (policy.missed_par(costs.map(|it| it.0)), policy.missed_par(costs.map(|it| it.1)), costs) {
            (None, None, _) => {}
            (_, _, Some((cost, bound))) if bound < cost && policy.has_par_between(bound, cost) => {
                let message = format!("par is somewhere from {bound} to {cost}");
                gap = Some(Error::limit(Limit::Budget, message));
            }
            (Some(par), ..) if gap.is_none() => {
                remarks.push(Remark::new(Lint::Par, tr!("par should be {par}", par), None))
            }
            _ => {}
        }
        remarks.extend(warnings.iter().map(|warning| Remark::new(Lint::Warnings, warning.to_string(), None)));
        policy.judge(&mut remarks);
        let status = match () {
            () if remarks.iter().any(|remark| remark.fails) => Verdict::Failed,
            () if gap.is_some() && (policy.denies(Lint::Unsolvable) || policy.denies(Lint::Par)) => Verdict::Unknown,
            () => Verdict::Ok,
        };
        Ok(Self { costs, is_solvable, gap, remarks, status })
    }

    /// What follows the status in a report's first line.
    pub fn headline(&self) -> Option<String> {
        self.costs.map(|(cost, bound)| match cost == bound {
            true => tr!(", par {par}", par = cost),
            false => tr!(", a plan of cost {cost}, {quality}", cost, quality = plan_quality(cost, bound)),
        })
    }

    pub fn json(&self) -> CrowdAuditJson<'_> {
        CrowdAuditJson {
            solvable: self.is_solvable,
            cost: self.is_solvable.map(|_| self.costs.map(|(cost, _)| Number(cost.into()))),
            bound: self.costs.map(|(_, bound)| Number(bound.into())),
            findings: &self.remarks,
        }
    }
}

/// The walkers that have no route even alone, and those that need the same goal.
fn plain_obstacles(level: &Level) -> waygrid::Result<Vec<Remark>> {
    let remark = |message, at| Remark::new(Lint::Unsolvable, message, Some(CellJson::new(level, at)));
    let (walkers, mut remarks) = (level.crowd().map_or(&[][..], |crowd| &crowd.walkers), Vec::new());
    for (nth, number) in level.stranded_walkers()?.into_iter().enumerate() {
        let reason = (nth < MOST_REASONS).then(|| level.why_not_alone(number).ok()).flatten().flatten();
        let walker = walker_name(level, number);
        let message = match reason.map(|reason| translated(&reason.to_string())) {
            Some(reason) => tr!("{walker} has no route, even alone: {reason}", walker, reason),
            None => tr!("{walker} has no route, even alone", walker),
        };
        remarks.push(remark(message, walkers[number].at[0]));
    }
    for (pair, cell) in level.shared_goals() {
        let ([one, other], goal) = (pair.map(|walker| walker_name(level, walker)), place(level, cell));
        remarks.push(remark(tr!("{one} and {other} both have to stay on {goal}", one, other, goal), cell));
    }
    Ok(remarks)
}
