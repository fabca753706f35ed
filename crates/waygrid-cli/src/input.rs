//! The flags of every command that takes a level, and the level and query that they make.

use std::path::PathBuf;

use waygrid::{Cell, Level, Query, Step, Steps};
use waygrid_draw::words::place;

use crate::exit::Failure;
use crate::limit_flags::{LimitFlags, amount};

/// `#[command(flatten)]` this after a command's own flags.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Level")]
pub struct LevelFlags {
    /// The input's format, if it cannot be detected
    #[arg(long, value_name = "NAME")]
    pub format: Option<String>,
    /// A level file with no map, whose rules are laid over the input
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Which level to take from a file that holds several
    #[arg(long = "level", value_name = "NAME")]
    pub level_name: Option<String>,
    /// Start here, in the level's own coordinates; repeat to offer several cells
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = label)]
    pub from: Vec<[f64; 2]>,
    /// End here, in the level's own coordinates; repeat to offer several cells
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = label)]
    pub to: Vec<[f64; 2]>,
    /// four, eight, knight, or leaps such as "1,2 -1,2"
    #[arg(long, allow_hyphen_values = true, value_parser = steps)]
    pub steps: Option<Steps>,
    /// How many of the two cells beside a diagonal step may be walls
    #[arg(long, value_name = "0|1|2", value_parser = clap::value_parser!(u8).range(..=2))]
    pub corners: Option<u8>,
    /// Give up on a search after expanding this many states
    #[arg(long, value_name = "N", value_parser = amount)]
    pub budget: Option<u64>,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl LevelFlags {
    /// The query that `--from`, `--to` and `--budget` make.
    pub fn query(&self, level: &Level) -> Result<Query, Failure> {
        let cells = |flag, labels: &[[f64; 2]]| {
            labels.iter().map(|&label| locate(level, flag, label)).collect::<Result<_, _>>()
        };
        let mut query = Query::default();
        query.starts = cells("--from", &self.from)?;
        query.targets = cells("--to", &self.to)?;
        query.budget = self.budget;
        Ok(query)
    }
}

fn locate(level: &Level, flag: &str, label: [f64; 2]) -> Result<Cell, Failure> {
    level.locate(label).ok_or_else(|| {
        let corners = [Cell::new(0, 0), Cell::new(level.width() - 1, level.height() - 1)];
        let [top_left, bottom_right] = corners.map(|corner| place(level, corner));
        Failure::with_help(
            format!("`{flag} {},{}` is off the map", label[0], label[1]),
            format!("its top left cell is {top_left} and its bottom right {bottom_right}"),
        )
    })
}

/// The numbers in `3,4`, `(3, 4)` or `[[1, 2], [2, 1]]`.
fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

fn label(text: &str) -> Result<[f64; 2], &'static str> {
    let label: Option<[f64; 2]> = numbers(text).and_then(|numbers| numbers.try_into().ok());
    label.filter(|label| label.iter().all(|number| number.is_finite())).ok_or("expected two numbers, such as 3,4")
}

fn steps(text: &str) -> Result<Steps, &'static str> {
    match text {
        "four" | "4" => Ok(Steps::Four),
        "eight" | "8" => Ok(Steps::Eight),
        "knight" => Ok(Steps::Knight),
        _ => numbers(text)
            .filter(|numbers| !numbers.is_empty() && numbers.len() % 2 == 0)
            .map(|numbers| Steps::Listed(numbers.chunks(2).map(|leap| Step::new(leap[0], leap[1])).collect()))
            .ok_or("expected four, eight, knight, or pairs of whole numbers such as \"1,2 -1,2\""),
    }
}
