//! What `waygrid show` lays over a crowd's level.

use waygrid::{Status, Team};
use waygrid_draw::Overlays;
use waygrid_draw::words::name;

use super::Args;
use crate::exit::{Exit, Failure};
use crate::input::Input;
use crate::planner::refuse_for_crowd;
use crate::review;

/// The user's plan if there is one, and otherwise the planner's.
pub fn overlays(
    args: &Args,
    Input { level, query, reader, .. }: &Input,
    crowd: &Team,
) -> Result<(Overlays, Exit), Failure> {
    refuse_for_crowd([("--field", args.field), ("--softlock", args.softlock), ("--nearest", args.nearest)])?;
    let follow = args.follow.as_deref().map(|label| walker(crowd, label)).transpose()?;
    let (overlays, is_good) = if let Some(route) = &args.route {
        let written = reader.read_plan(review::source_of(route), level)?;
        let replay = level.replay_plan(written.routes().iter().map(|route| route.iter().copied()))?;
        let is_valid = replay.is_valid();
        (Overlays::of_plan_replay(level, replay), is_valid)
    } else {
        let plan = args.planning.plan(level, query.budget)?;
        (Overlays::of_plan(level, &plan)?, plan.status() != Status::Unreachable)
    };
    Ok((Overlays { follow, ..overlays }, Exit::answer(is_good)))
}

fn walker(crowd: &Team, label: &str) -> Result<usize, Failure> {
    let numbered = || label.parse().ok().filter(|&number| number < crowd.walkers.len());
    let drawn = || (0..crowd.walkers.len()).find(|&walker| crowd.label(walker) == label);
    crowd.find(label).or_else(numbered).or_else(drawn).ok_or_else(|| {
        let help =
            format!("give its name, the character that draws it, or its number from 0 to {}", crowd.walkers.len() - 1);
        Failure::with_help(format!("no walker is called `{}`", name(label)), help)
    })
}
