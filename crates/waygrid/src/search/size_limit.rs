//! Ending a search that has grown too large, and saying what made it so.

use crate::error::{Error, Limit, Result};
use crate::model::{Dynamics, Feature, Features, Stepper};
use crate::search::job::Job;

/// An error if `states`, which take `bytes` besides the stepper's own memory, are past the level's limits.
pub(crate) fn check_size(job: &Job, stepper: &Stepper, states: usize, bytes: usize) -> Result<()> {
    let limits = job.model.level.limits();
    let cells = job.model.grid().area() as u64;
    // Nodes are numbered in 31 bits.
    let most_states = limits.states.saturating_mul(cells.div_ceil(1 << 16)).saturating_add(cells).min(2_000_000_000);
    let (limit, what) = if states as u64 > most_states {
        (Limit::States, format!("the limit of {} states", most_states - cells))
    } else if (bytes + stepper.bytes()) as u64 > limits.memory {
        (Limit::Memory, format!("the memory limit of {} bytes", limits.memory))
    } else {
        return Ok(());
    };
    let causes = multipliers(job, stepper);
    let message = match causes.is_empty() {
        true => format!("the search passed {what} on a map of {cells} cells"),
        false => format!("the search passed {what}: {cells} cells are multiplied by {}", causes.join(", and by ")),
    };
    Err(Error::limit(limit, message))
}

/// The rules that let the walker be on one cell in more than one way.
fn multipliers(job: &Job, stepper: &Stepper) -> Vec<String> {
    let (model, moves) = (job.model, job.model.level.moves());
    let rules = &model.rules;
    let keys = stepper.inventories.wanted_keys();
    let mut causes = Vec::new();
    if keys > 0 {
        causes.push(format!("the combinations of {keys} {}", if keys == 1 { "key" } else { "keys" }));
    }
    if model.has(Feature::Colors) {
        causes.push(format!("{} colours", rules.colors.len()));
    }
    for (name, ability) in model.level.abilities().filter(|_| model.has(Feature::Needs)) {
        causes.extend(ability.charges.map(|charges| format!("the {charges} charges of `{name}`")));
        causes.extend((ability.cooldown > 0).then(|| format!("the cooldown of `{name}` ({} ticks)", ability.cooldown)));
    }
    if model.has_any(Features::HEADING) {
        causes.push(match stepper.runs() - 1 {
            0 => "the heading (`turn` or `reverse`)".into(),
            runs => format!("the heading and runs of up to {runs} steps (`min_run` or `max_run`)"),
        });
    }
    let names = Vec::from_iter(model.level.variables().map(|(name, _)| format!("`{name}`")));
    if !names.is_empty() && model.has_any(Features::of(&[Feature::Scripts, Feature::MoveScript])) {
        let noun = if names.len() == 1 { "variable" } else { "variables" };
        causes.push(format!("the values of the {noun} {}", names.join(", ")));
    }
    causes.extend(model.has(Feature::Becomes).then(|| "the tiles that change".into()));
    causes.extend(model.has(Feature::Crates).then(|| format!("the places of {} crates", model.fixtures.crates.len())));
    let walkers = model.topology.manners.len();
    causes.extend((model.has(Feature::Team) && walkers > 1).then(|| format!("the places of {walkers} walkers")));
    causes.extend(model.has(Feature::Chasers).then(|| "the places of the chasers".into()));
    if job.dynamics() == Dynamics::Changing {
        let dangers = match model.timing.period {
            Some(1) => "dangers that come and go".into(),
            Some(period) => format!("dangers that repeat every {period} ticks"),
            None => "dangers whose common period is beyond 2^60 ticks".to_owned(),
        };
        let waiting = match moves.wait {
            None => ", with no `wait`",
            Some(wait) if wait > model.least_price() => ", with `wait` dearer than pacing",
            Some(_) => "",
        };
        causes.push(format!("time ({dangers}{waiting})"));
    } else if !job.is_timeless() {
        causes.push("time (a deadline or closing cells, traded against cost)".into());
    }
    causes
}
