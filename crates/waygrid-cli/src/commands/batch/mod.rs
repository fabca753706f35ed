//! `waygrid batch`.

mod printer;
mod requests;
mod session;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use waygrid::Source;

use crate::exit::{Failure, Finished};
use crate::input::{LevelFlags, STDIN, source};
use crate::{diagnostics, output};
use printer::{Line, Printer};
use session::Session;

/// Answer many queries on one level, in order, on all cores
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid batch arena.map arena.map.scen --prepare
  waygrid batch level.toml queries.csv --json --routes
  echo '{\"from\": [0,0], \"to\": [9,4], \"avoid\": [[3,1]]}' | waygrid batch level.toml -")]
#[command(mut_arg("from", |flag| flag.hide(true)), mut_arg("to", |flag| flag.hide(true)))]
pub struct Args {
    /// The level, or - for stdin
    level: PathBuf,
    /// A Moving AI scenario, rows of start x, start y, goal x, goal y, or JSON lines of requests; - for stdin
    queries: PathBuf,
    /// Print a line of JSON for each query
    #[arg(long)]
    json: bool,
    /// Print each route, not only its cost
    #[arg(long)]
    routes: bool,
    /// First spend time and memory on making each query faster [default: once that pays]
    #[arg(long)]
    prepare: bool,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: &Args) -> Finished {
    if !args.flags.from.is_empty() || !args.flags.to.is_empty() {
        return Err(Failure::new("`batch` takes each start and goal from its queries, not from `--from` and `--to`"));
    }
    let input = args.flags.load_beside(&args.level, Some(&args.queries))?;
    let (reader, level) = (input.reader.clone(), input.level.clone());
    let (name, stream): (PathBuf, Option<Box<dyn Read>>) = match args.queries.as_os_str() == "-" {
        true => (STDIN.into(), Some(Box::new(io::stdin().lock()))),
        false => (args.queries.clone(), File::open(&args.queries).ok().map(|file| Box::new(file) as _)),
    };
    let mut stream = stream.map(|stream| BufReader::with_capacity(1 << 16, stream));
    let is_json = stream.as_mut().and_then(|it| it.fill_buf().ok()).is_some_and(requests::is_json);
    let mut session = Session::new(args, input, Printer::new(args.json || is_json, args.routes))?;
    let written = match stream {
        Some(stream) if is_json => requests::answer_all(stream, &mut session)?,
        stream => {
            let table = stream.map_or_else(|| source(&args.queries), |stream| Source::stream(stream).with_name(name));
            let mut written = Ok(());
            reader.for_each_query(table, &level, |row, lines| {
                let line = Line { number: row.line, expected: row.expected, id: None };
                session.expect_lines(lines);
                written = match row.query {
                    Ok(query) => session.solve(line, query.into()),
                    Err(error) => session.refuse(line, &error.into()),
                };
                written.is_ok()
            })?;
            written
        }
    };
    let written = written.and_then(|()| session.flush());
    let (exit, summary) = session.finish();
    if written.is_err() {
        // Nobody wants the other answers, but a bad one that was seen still counts.
        return output::written(written).map(|()| exit);
    }
    if !(args.json || is_json) || io::stderr().is_terminal() {
        diagnostics::note(&summary);
    }
    Ok(exit)
}
