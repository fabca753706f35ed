//! The command line.

use std::path::PathBuf;

/// Races waygrid against searches written by hand and prints Markdown tables. A wrong answer ends the run.
#[derive(clap::Parser)]
pub struct Settings {
    /// The rows to run [default: all]
    pub rows: Vec<String>,
    /// A folder with the six Moving AI maps and their scenarios [default: maps of the same kinds are generated]
    #[arg(long, value_name = "FOLDER")]
    pub data: Option<PathBuf>,
    /// Run only the maps whose names contain this
    #[arg(long, value_name = "TEXT")]
    map: Option<String>,
    /// Queries on each map [default: 200, or 20 with --quick]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    queries: Option<u32>,
    /// Turns that each side takes; the median counts [default: 3, or 1 with --quick]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// The side of the maps with mixed rules
    #[arg(long, value_name = "N", default_value_t = 250, value_parser = clap::value_parser!(u32).range(48..=2000))]
    pub side: u32,
    /// The seed of those maps, and of the arrays
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Write the maps with mixed rules into a folder for each row, as level files (.toml) and bare maps (.txt)
    #[arg(long, value_name = "FOLDER")]
    pub keep: Option<PathBuf>,
    /// Take a rough look
    #[arg(long)]
    pub quick: bool,
    /// Time waygrid only, for profiling; nothing is checked
    #[arg(long)]
    pub solo: bool,
}

impl Settings {
    pub fn wants_map(&self, name: &str) -> bool {
        self.map.as_ref().is_none_or(|part| name.contains(part))
    }

    pub fn queries(&self) -> usize {
        self.queries.unwrap_or(if self.quick { 20 } else { 200 }) as usize
    }

    pub fn rounds(&self) -> usize {
        self.rounds.unwrap_or(if self.quick { 1 } else { 3 }) as usize
    }
}
