//! What `Level::plan` says, against the brute force.

use crate::referee::joint;
use crate::testing::{Case, for_each_crowd, for_each_throng, within_limits};
use crate::{Cost, Effort, Level, Plan, Status};

/// The most states for the brute force.
const SMALL: u64 = 3000;

/// Work that is ample for a crowd that small.
const AMPLE: u64 = 3_000_000;

/// A budget, and a cap on the search for a first plan, which is otherwise long.
fn effort(budget: u64, most: u64) -> Effort {
    Effort::default().with_budget(budget).with_watcher(move |progress| progress.work < most)
}

/// The plan, once the referee has confirmed it.
fn confirmed(case: &Case, plan: Plan) -> Result<Plan, String> {
    let replay = plan.confirm(&case.level).map_err(|error| error.to_string())?;
    if plan.status() != Status::Unreachable {
        assert!(case.agrees(plan.cost(), Some(replay.cost())) && plan.makespan() == Some(replay.makespan()));
        assert!(plan.blocked().is_empty());
    }
    Ok(plan)
}

fn is_at_most(case: &Case, one: Option<Cost>, other: Option<Cost>) -> bool {
    one <= other || case.agrees(one, other)
}

/// Checks all that a plan claims about the least cost.
fn check_claims(case: &Case, plan: &Plan, least: Option<Cost>) -> Result<(), String> {
    let (status, bound, cost) = (plan.status(), plan.bound(), plan.cost());
    let is_right = match status {
        Status::Bounded => least.is_some() && is_at_most(case, bound, least) && is_at_most(case, least, cost),
        _ => case.agrees(cost, least),
    };
    let wrong = || format!("{status:?} at {cost:?} with the bound {bound:?}, not {least:?}: {:?}", plan.stats());
    is_right.then_some(()).ok_or_else(wrong)
}

/// Checks that the walkers that are said to block each other have no plan on their own.
fn check_blocked(level: &Level, blocked: &[usize]) -> Result<(), String> {
    let has_plan = |walkers: &[usize]| {
        let mut crowd = level.crowd().unwrap().clone();
        crowd.walkers = walkers.iter().map(|&walker| crowd.walkers[walker].clone()).collect();
        joint::cheapest(&level.with_walkers(Some(crowd)), SMALL).ok().map(|found| found.is_some())
    };
    assert!(!blocked.is_empty() && blocked.is_sorted_by(|one, next| one < next), "{blocked:?}");
    if blocked.len() <= 4 && has_plan(blocked) == Some(true) {
        return Err(format!("the walkers {blocked:?} are said to be blocked, and have a plan"));
    }
    Ok(())
}

/// The planner rounds such prices, and then proves only a bound.
fn has_tiny_costs(case: &Case) -> bool {
    case.level.cells().any(|(_, tile)| tile.cost() > 0.0 && tile.cost() < 1e-9)
}

fn least_cost(case: &Case) -> Option<Option<Cost>> {
    within_limits(joint::cheapest(&case.level, SMALL)).map(|found| found.map(|(cost, _)| cost))
}

#[test]
fn a_small_crowds_plan_is_proved_and_matches_the_brute_force() {
    for_each_crowd(100, |case| {
        let Some(least) = least_cost(case) else { return Ok(()) };
        let plan = case.level.plan(&effort(AMPLE, AMPLE));
        let plan = confirmed(case, plan.map_err(|error| format!("{error}; the least cost is {least:?}"))?)?;
        check_claims(case, &plan, least)?;
        match plan.status() {
            Status::Bounded if has_tiny_costs(case) => Ok(()),
            Status::Solved => Ok(()),
            Status::Unreachable => check_blocked(&case.level, plan.blocked()),
            _ => Err(format!("there is no proof that {least:?} is the least cost: {:?}", plan.stats())),
        }
    });
}

#[test]
fn a_plan_with_little_effort_is_valid_and_its_bound_holds() {
    for_each_crowd(50, |case| {
        let Some(least) = least_cost(case) else { return Ok(()) };
        for (budget, slack) in [(0, 0.0), (40, 0.0), (2000, 0.0), (AMPLE, 0.25)] {
            let plan = case.level.plan(&effort(budget, AMPLE).with_slack(slack));
            let plan = confirmed(case, plan.map_err(|error| format!("{error}; the least cost is {least:?}"))?)?;
            check_claims(case, &plan, least).map_err(|wrong| format!("with a budget of {budget}: {wrong}"))?;
            assert!(
                slack == 0.0 || has_tiny_costs(case) || plan.slack() <= slack + 1e-9,
                "a slack of {}",
                plan.slack()
            );
        }
        Ok(())
    });
}

#[test]
fn a_throngs_plans_are_valid_and_agree() {
    for_each_throng(5, |case| {
        let Some(first) = within_limits(case.level.plan(&effort(0, 1_000_000))) else { return Ok(()) };
        let first = confirmed(case, first)?;
        if first.status() == Status::Unreachable {
            return check_blocked(&case.level, first.blocked());
        }
        let Some(better) = within_limits(case.level.plan(&effort(50_000, 2_000_000))) else { return Ok(()) };
        let better = confirmed(case, better)?;
        let costs = [first.bound(), better.bound(), better.cost(), first.cost()];
        let is_sorted = is_at_most(case, costs[0], costs[2]) && is_at_most(case, costs[2], costs[3]);
        is_sorted.then_some(()).ok_or(format!("the bounds and costs are {costs:?}"))
    });
}

#[test]
fn the_same_effort_gives_the_same_plan() {
    for_each_throng(3, |case| {
        // With no cap, it could take long to find that there is no first plan.
        if within_limits(case.level.plan(&effort(0, 200_000))).is_none() {
            return Ok(());
        }
        for threads in [1, 2] {
            let plan = || case.level.plan(&Effort::default().with_budget(30_000u64).with_threads(threads)).unwrap();
            let (one, again) = (confirmed(case, plan())?, plan());
            if (one.status(), one.bound(), one.routes()) != (again.status(), again.bound(), again.routes()) {
                return Err(format!("with {threads} threads, plans of {:?} and {:?}", one.cost(), again.cost()));
            }
        }
        Ok(())
    });
}
