//! What a user says about a bare grid.

use super::labels::Labels;
use super::symbol::Symbol;
use crate::error::{Error, Result};
use crate::formats::text::{listed, quoted};
use crate::level::Tile;

#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Marks {
    pub walls: Vec<String>,
    pub starts: Vec<String>,
    pub goals: Vec<String>,
    /// What is named as plain floor.
    pub open: Vec<String>,
    /// Whether every number that is not named is a cost.
    pub are_costs: bool,
    pub labels: Option<Labels>,
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn by_flag(&self) -> [(&'static str, &[String]); 4] {
        [("--wall", &self.walls), ("--start", &self.starts), ("--goal", &self.goals), ("--floor", &self.open)]
    }

    /// Each mark, after its flag.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &String)> {
        self.by_flag().into_iter().flat_map(|(flag, marks)| marks.iter().map(move |mark| (flag, mark)))
    }

    pub(super) fn tile(&self, symbol: Symbol<'_>) -> Option<Tile> {
        let named @ [wall, start, goal, _] = self.by_flag().map(|(_, marks)| symbol.is_among(marks));
        named.contains(&true).then(|| Tile::floor().with_wall(wall).with_start(start).with_goal(goal))
    }

    /// Refuses a mark that no cell has. `symbols` are those of the cells.
    pub(super) fn check_used(&self, symbols: &[Symbol<'_>]) -> Result<()> {
        let is_used = |mark| symbols.iter().any(|symbol| symbol.is_among(std::slice::from_ref(mark)));
        let Some((flag, mark)) = self.all().find(|(_, mark)| !is_used(mark)) else { return Ok(()) };
        let shown = listed(symbols.iter().map(|symbol| quoted(&symbol.shown())), 12);
        let help = if flag != "--wall" && mark.len() > 2 && mark.contains(',') {
            "to give a cell, use `--from` and `--to`".to_owned()
        } else {
            format!("the cells are {shown}: name one of those, or leave the flag out")
        };
        Err(Error::invalid(format!("no cell is {}, which `{flag}` names", quoted(mark))).with_help(help))
    }
}

/// A flag and its value, as a shell takes them.
pub(super) fn flag(name: &str, mark: &str) -> String {
    match mark {
        _ if mark.starts_with('-') && mark.parse::<f64>().is_ok() => format!("{name}={mark}"),
        _ if mark.starts_with('-') => format!("{name}='{}'", mark.replace('\'', r"'\''")),
        _ if !mark.is_empty() && mark.chars().all(|it| it.is_alphanumeric() || !it.is_ascii()) => {
            format!("{name} {mark}")
        }
        _ => format!("{name} '{}'", mark.replace('\'', r"'\''")),
    }
}
