//! What actions change, and the board and variables that result.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::evaluate::evaluate;
use super::fixtures::plates;
use crate::level::{Cell, Expr, Level, Step, Tile, Walker};

/// One thing that an action did to a variable or to the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The first tick at which it shows.
    pub tick: u64,
    /// 0 if the step or wait itself made it, and n if its nth hop did.
    pub hop: usize,
    /// What changed.
    pub kind: ChangeKind,
}

/// What a [`Change`] is to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// A script left a variable with another value.
    #[non_exhaustive]
    Variable {
        /// Its name.
        name: Arc<str>,
        /// The value before.
        from: i64,
        /// The value after.
        to: i64,
        /// The cell whose tile has the script; `None` for that of [`Moves`](crate::Moves::script).
        by: Option<Cell>,
    },
    /// A tile was replaced, because the walker left it or a crate filled it.
    #[non_exhaustive]
    Tile {
        /// Where.
        cell: Cell,
        /// What is there now.
        tile: Tile,
    },
    /// A crate was pushed.
    #[non_exhaustive]
    Crate {
        /// Where it stood.
        from: Cell,
        /// Where it stopped.
        to: Cell,
        /// Whether it fell into a pit there, and is gone.
        sank: bool,
    },
}

/// The board and the variables at one point of a route. See [`Replay::snapshot`](crate::Replay::snapshot).
///
/// ```
/// use waygrid::{Direction, Level, Query, Tile, Variable};
///
/// let gem = Tile::floor().with_script("gems += 1".parse()?).with_becomes('.');
/// let level = Level::from_map("S*G").legend('*', gem).variable("gems", Variable::new(0)).build()?;
/// let replay = level.replay(&Query::default(), level.starts()[0], [(Direction::East.step(), 2)])?;
///
/// let end = replay.snapshot(&level, 2);
/// assert_eq!(end.variable("gems"), Some(1));
/// assert_eq!(end.tile((1, 0)), Some(&Tile::floor()));
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot<'a> {
    level: &'a Level,
    variables: BTreeMap<&'a str, i64>,
    replaced: BTreeMap<Cell, Tile>,
    crates: BTreeSet<Cell>,
    plates: Arc<BTreeMap<&'a str, Vec<Cell>>>,
}

impl<'a> Snapshot<'a> {
    /// The board as first drawn, with the variables that a walker has.
    pub fn new(level: &'a Level, walker: &Walker) -> Self {
        let values =
            level.variables().map(|(name, variable)| (name, *walker.vars.get(name).unwrap_or(&variable.start)));
        let crates = level.grid().cells_where(Tile::has_crate).into_iter().collect();
        Self { level, variables: values.collect(), replaced: BTreeMap::new(), crates, plates: Arc::new(plates(level)) }
    }

    /// Moves on by one change.
    pub fn apply(&mut self, change: &Change) {
        match &change.kind {
            ChangeKind::Variable { name, to, .. } => {
                if let Some(value) = self.variables.get_mut(&**name) {
                    *value = *to;
                }
            }
            ChangeKind::Tile { cell, tile } => drop(self.replaced.insert(*cell, tile.clone())),
            ChangeKind::Crate { from, to, sank } => {
                self.crates.remove(from);
                self.crates.extend((!sank).then_some(*to));
            }
        }
    }

    /// What a cell is like now; `None` off the map. For crates, ask [`has_crate`](Self::has_crate) and not the tile.
    pub fn tile(&self, cell: impl Into<Cell>) -> Option<&Tile> {
        let cell = cell.into();
        self.replaced.get(&cell).or_else(|| self.level.tile(cell))
    }

    /// Whether a crate stands on a cell now.
    pub fn has_crate(&self, cell: impl Into<Cell>) -> bool {
        self.crates.contains(&cell.into())
    }

    /// Where the crates stand.
    pub fn crates(&self) -> impl Iterator<Item = Cell> + '_ {
        self.crates.iter().copied()
    }

    /// The value of a variable, or 1 or 0 for whether every plate of this name has a crate on it.
    pub fn variable(&self, name: &str) -> Option<i64> {
        let plate = || Some(self.plates.get(name)?.iter().all(|cell| self.crates.contains(cell)).into());
        self.variables.get(name).copied().or_else(plate)
    }

    /// The variables, in order of name.
    pub fn variables(&self) -> impl Iterator<Item = (&'a str, i64)> + '_ {
        self.variables.iter().map(|(&name, &value)| (name, value))
    }

    /// The value of an expression, read for a cell that is entered in the direction `travel`.
    /// `None` if it has a name that the level lacks, or a value beyond 2^31.
    pub fn evaluate(&self, expr: &Expr, cell: impl Into<Cell>, travel: Step) -> Option<i64> {
        let travel = if travel.is_link() { Step::WAIT } else { travel };
        evaluate(expr.root(), cell.into(), travel, &|name| self.variable(name))
    }
}
