//! `waygrid edit`.

mod drafts;
mod file;
mod server;

use std::path::PathBuf;

use self::file::Files;
use self::server::Server;
use crate::exit::{Exit, Failure, Finished};
use crate::input::LevelFlags;
use crate::locale_flags::translated;
use crate::{diagnostics, output};

/// Edit and play a level in the browser, with the route following each stroke
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid edit                       start from an example
  waygrid edit my-level.toml         edit it, or make it
  waygrid edit dungeon.tmx           edit a copy as a level file")]
pub struct Args {
    /// The level. Saving writes it only if it is a level file
    level: Option<PathBuf>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: &Args) -> Finished {
    let server = Server::bind(args.port.unwrap_or(0), Files::open(args.level.as_deref(), &args.flags)?)?;
    output::print(format!("{}\n", server.address()))?;
    diagnostics::note("the editor runs at that address until you press Ctrl-C");
    if !args.no_open && open::that_detached(server.address()).is_err() {
        diagnostics::warn("no browser could be started, so open the address yourself");
    }
    server.run().map(|()| Exit::Done)
}

/// A failure in one line, for the page.
fn message(failure: Failure) -> String {
    translated(&match failure {
        Failure::Library(error) => error.to_string(),
        Failure::Other { message, .. } => message,
    })
}
