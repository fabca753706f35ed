//! `waygrid completions`.

use clap_complete::Shell;

use crate::exit::{Exit, Finished};
use crate::output;

/// Print a script that completes waygrid's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid completions bash > ~/.local/share/bash-completion/completions/waygrid
  waygrid completions fish > ~/.config/fish/completions/waygrid.fish")]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Finished {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "waygrid", &mut script);
    output::print(script)?;
    Ok(Exit::Done)
}
