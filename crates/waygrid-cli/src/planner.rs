//! Plans for a crowd by the clock, with a progress line, until the time is up or the user presses Ctrl-C.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};
use waygrid::{Cancel, Effort, Error, ErrorKind, Level, Limit, Plan, Progress};
use waygrid_draw::tr;

use crate::exit::Failure;
use crate::interrupt::WindUp;

/// The default of `--seconds`, and the least time for finding any plan.
const USUAL_SECONDS: f64 = 10.0;

/// The least work for finding any plan, for each walker. On a slow machine, thousands of walkers need more than that time.
const LEAST_WORK: u64 = 10_000;

/// `#[command(flatten)]` this into a command that plans for a crowd.
#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Crowds")]
pub struct PlanFlags {
    /// Stop improving the plan this long after starting; 0 takes the first plan [default: 10, or no end with --budget]
    #[arg(long, value_name = "S", value_parser = from_zero, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Stop once the plan is proved at most this much above the cheapest, as in 0.02 or 2%
    #[arg(long, value_name = "SHARE", value_parser = share, allow_negative_numbers = true)]
    slack: Option<f64>,
    /// How many threads to plan on [default: all cores, or 1 with --budget]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl PlanFlags {
    /// Refuses any of them, for a level that has no crowd.
    pub fn refuse(self) -> Result<(), Failure> {
        let Self { seconds, slack, threads } = self;
        refuse_for_one([
            ("--seconds", seconds.is_some()),
            ("--slack", slack.is_some()),
            ("--threads", threads.is_some()),
        ])
    }

    /// A plan that is still to be [confirmed](Plan::confirm). With a `budget` and no `--seconds`, the clock plays no part.
    pub fn plan(self, level: &Level, budget: Option<u64>) -> waygrid::Result<Plan> {
        let seconds = self.seconds.unwrap_or(if budget.is_some() { f64::INFINITY } else { USUAL_SECONDS });
        let patience = seconds.max(USUAL_SECONDS);
        let least_work = LEAST_WORK * level.team().map_or(0, |team| team.walkers.len() as u64);
        let threads = self.threads.map(usize::from).or(budget.map(|_| 1)).unwrap_or(0);
        let (began, cancel, wind_up) = (Instant::now(), Cancel::default(), Arc::new(WindUp::new()));
        let line = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let effort = Effort::default().with_budget(budget.unwrap_or(u64::MAX)).with_cancel(cancel.clone());
        let effort = effort.with_slack(self.slack.unwrap_or(0.0)).with_threads(threads).with_watcher(move |progress| {
            if wind_up.is_due() {
                cancel.cancel();
            }
            let elapsed = began.elapsed();
            show(&line, elapsed, progress);
            match progress.cost {
                Some(_) => elapsed.as_secs_f64() < seconds,
                None => elapsed.as_secs_f64() < patience || progress.work < least_work,
            }
        });
        level.plan(&effort).map_err(|error| match error.kind() {
            ErrorKind::Limit(Limit::Budget) if began.elapsed().as_secs_f64() >= patience => {
                Error::limit(Limit::Time, format!("{patience} seconds gave no plan, and no proof that there is none"))
            }
            _ => error,
        })
    }
}

/// Draws the line ten times a second, so a quick answer has none.
fn show(line: &ProgressBar, elapsed: Duration, progress: &Progress) {
    let tenths = elapsed.as_millis() as u64 / 100;
    if line.is_hidden() || line.position() == tenths {
        return;
    }
    let (seconds, bound) = (format!("{:.1}", elapsed.as_secs_f64()), progress.bound);
    line.set_message(match progress.cost {
        Some(cost) => {
            tr!("{seconds} s: cost {cost}, and no plan is below {bound}; Ctrl-C takes it", seconds, cost, bound)
        }
        None => tr!("{seconds} s: no plan yet", seconds),
    });
    line.set_position(tenths);
}

/// Refuses the first of these flags that is given, for a level that has no crowd.
pub fn refuse_for_one(flags: impl IntoIterator<Item = (&'static str, bool)>) -> Result<(), Failure> {
    let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given) else { return Ok(()) };
    let help = "leave it out; a crowd comes from `--scenario`, or from `moves = \"at-once\"` under `[team]`";
    Err(Failure::with_help(format!("`{flag}` is for a crowd, and the level has none"), help))
}

/// Refuses the first of these flags that is given.
pub fn refuse_for_crowd(flags: impl IntoIterator<Item = (&'static str, bool)>) -> Result<(), Failure> {
    let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given) else { return Ok(()) };
    let help = match flag {
        "--from" | "--to" => "each walker has its own start and goal, in `[[walkers]]` or in the scenario",
        "--var" => "set it under `[vars]`, or for some walkers in a profile",
        _ => "leave it out",
    };
    Err(Failure::with_help(format!("`{flag}` is for one route, and the level has a crowd"), help))
}

fn from_zero(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&number| number >= 0.0).ok_or("expected a number from 0 up")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.strip_suffix('%').map_or_else(|| from_zero(text), |it| from_zero(it).map(|it| it / 100.0));
    share.ok().filter(|share| share.is_finite()).ok_or("expected a share from 0 up, such as 0.02 or 2%")
}
