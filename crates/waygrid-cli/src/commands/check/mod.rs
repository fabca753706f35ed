//! `waygrid check`.

mod crowd;
mod levels;
mod policy;
mod report;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use waygrid::Cancel;
use waygrid_draw::tr;
use waygrid_draw::words::{count, listed};
use waygrid_json::Verdict;

use self::policy::Policy;
use self::report::Report;
use crate::exit::{Exit, Failure, Finished};
use crate::input::LevelFlags;
use crate::output;
use crate::screen::LookFlags;

/// Audit levels: par, ties, softlocks, what is never reached and what can be skipped
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid check levels/                       fail on an unsolvable level or a softlock
  waygrid check levels/ --deny ties,unreached --allow softlock
  waygrid check examples/runaway-cart.toml --par 60..70 --draw")]
pub struct Args {
    /// Levels, folders to search for levels, or - for stdin
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    policy: Policy,
    /// Print a line of JSON for each level
    #[arg(long)]
    pub json: bool,
    /// Draw the way into each softlock
    #[arg(long, conflicts_with = "json")]
    draw: bool,
    /// How many levels to audit at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: &Args) -> Finished {
    if let Some(crate::input::FormatChoice::Problem(_)) = args.flags.format {
        return Err(Failure::with_help(
            "`check` does not read a problem file's inputs",
            "make a level with `convert` first",
        ));
    }
    if args.paths.iter().chain(&args.flags.rules).chain(&args.flags.scenario).filter(|path| *path == "-").count() > 1 {
        return Err(Failure::new("only one input can be `-`, which is stdin"));
    }
    args.policy.check_flags()?;
    let (reader, cancel) = (args.flags.reader()?, Cancel::default());
    let entries = levels::of(&args.paths, &reader, args.flags.format.is_some());
    let (mut tally, mut exit) = (BTreeMap::<Verdict, u64>::new(), Exit::Done);
    let audit = |entry| Report::of(entry, args, &cancel);
    let is_one_file = matches!(&args.paths[..], [path] if !path.is_dir());
    in_parallel(entries, args.threads, audit, |report| {
        *tally.entry(report.status()).or_default() += 1;
        exit = exit.max(report.exit());
        report.print(args, is_one_file).inspect_err(|_| cancel.cancel())
    })?;
    let levels: u64 = tally.values().sum();
    if levels > 1 && !args.json {
        let part = |(&status, &levels): (&Verdict, &u64)| match status {
            Verdict::Ok => tr!("{levels} ok", levels),
            Verdict::Failed => tr!("{levels} failed", levels),
            Verdict::Unknown => tr!("{levels} unknown", levels),
            Verdict::Error if levels == 1 => tr!("1 error"),
            Verdict::Error => tr!("{levels} errors", levels),
        };
        let parts = listed(tally.iter().map(part));
        output::print(format!("\n{}\n", tr!("{levels}: {parts}", levels = count(levels, "level"), parts)))?;
    }
    Ok(exit)
}

/// Hands `receive` the result of `work` for each item, in order, until it fails.
fn in_parallel<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: Option<u16>,
    work: impl Fn(T) -> R + Sync,
    mut receive: impl FnMut(R) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let threads = threads.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from);
    let items = Mutex::new(items.enumerate());
    let next_result = || {
        let (index, item) = items.lock().unwrap_or_else(PoisonError::into_inner).next()?;
        Some((index, work(item)))
    };
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for _ in 1..threads {
            let sender = sender.clone();
            let share = move || while next_result().is_some_and(|result| sender.send(result).is_ok()) {};
            // A thread that cannot be had leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, share);
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        while let Some((index, result)) = finished.try_recv().ok().or_else(next_result).or_else(|| finished.recv().ok())
        {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                receive(result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
