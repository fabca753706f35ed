//! What actions change, and the board and variables that result.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::evaluate::{about_walker, evaluate};
use super::fixtures::{Crates, Switches, crates};
use crate::level::{Cell, Expr, Level, Step, Tile, Walker};

/// One thing that an action did to a variable, to the board or to those on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The first tick at which it shows.
    pub tick: u64,
    /// 0 if the step or wait itself made it, and n if its nth hop did. In a team, each walker counts its own hops. What
    /// follows all the steps, such as a chaser's move, has the greatest count.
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
    /// A walker of a [team](crate::Team) came to rest, after its step and hops.
    #[non_exhaustive]
    Walker {
        /// Its number.
        walker: usize,
        /// Its own cell before the step.
        from: Cell,
        /// Its own cell now.
        to: Cell,
    },
    /// A walker arrived and [left the board](crate::Team::leave).
    #[non_exhaustive]
    Left {
        /// Its number.
        walker: usize,
        /// Its own cell when it left.
        cell: Cell,
    },
    /// A chaser went one cell.
    #[non_exhaustive]
    Chaser {
        /// Its place in [`Level::chasers`].
        chaser: usize,
        /// Where it stood.
        from: Cell,
        /// Where it stands now.
        to: Cell,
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
    crates: Crates<'a>,
    switches: Arc<Switches<'a>>,
    /// Each walker's own cell, and whether it is gone.
    walkers: Vec<(Cell, bool)>,
    chasers: Vec<Cell>,
}

impl<'a> Snapshot<'a> {
    /// The board as first drawn, with the variables that a walker has.
    pub fn new(level: &'a Level, walker: &Walker) -> Self {
        let values =
            level.variables().map(|(name, variable)| (name, *walker.vars.get(name).unwrap_or(&variable.start)));
        let walkers = match level.team() {
            Some(team) => team.walkers.iter().map(|piece| (piece.at[0], false)).collect(),
            None => level.starts().iter().take(1).map(|&start| (start, false)).collect(),
        };
        Self {
            level,
            variables: values.collect(),
            replaced: BTreeMap::new(),
            crates: crates(level),
            switches: Arc::new(Switches::of(level)),
            walkers,
            chasers: level.chasers().iter().map(|chaser| chaser.at).collect(),
        }
    }

    /// Puts a walker that is in no team on a cell. No [`Change`] does that, and a button is pressed by its weight.
    /// With a team it does nothing.
    pub fn place_walker(&mut self, cell: impl Into<Cell>) {
        if self.level.team().is_none() {
            self.walkers = vec![(cell.into(), false)];
        }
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
                let kind = self.crates.remove(from).flatten();
                self.crates.extend((!sank).then_some((*to, kind)));
            }
            ChangeKind::Walker { walker, to: cell, .. } | ChangeKind::Left { walker, cell } => {
                if let Some(place) = self.walkers.get_mut(*walker) {
                    *place = (*cell, matches!(change.kind, ChangeKind::Left { .. }));
                }
            }
            ChangeKind::Chaser { chaser, to, .. } => {
                if let Some(place) = self.chasers.get_mut(*chaser) {
                    *place = *to;
                }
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
        self.crates.contains_key(&cell.into())
    }

    /// Where the crates stand.
    pub fn crates(&self) -> impl Iterator<Item = Cell> + '_ {
        self.crates.keys().copied()
    }

    /// The kind of the crate on a cell; `None` if there is no crate, or it has no kind.
    pub fn crate_kind(&self, cell: impl Into<Cell>) -> Option<&'a str> {
        self.crates.get(&cell.into()).copied().flatten()
    }

    /// Each walker's own cell, or `None` once it has left the board. A walker that is in no team is where it was
    /// [placed](Self::place_walker), and until then on the level's first start.
    pub fn walkers(&self) -> impl ExactSizeIterator<Item = Option<Cell>> + Clone + '_ {
        self.walkers.iter().map(|&(cell, is_gone)| (!is_gone).then_some(cell))
    }

    /// Where the chasers stand.
    pub fn chasers(&self) -> &[Cell] {
        &self.chasers
    }

    /// Each walker's own cell, where it is or where it left.
    pub(crate) fn places(&self) -> impl Iterator<Item = Cell> + '_ {
        self.walkers.iter().map(|&(cell, _)| cell)
    }

    /// The value of a variable, or 1 or 0 for whether the plates of this name are covered or a button of it is pressed.
    pub fn variable(&self, name: &str) -> Option<i64> {
        let plate = || self.switches.plate(name, &self.crates);
        let button = || self.switches.button(name, &self.crates, self.walkers().flatten());
        self.variables.get(name).copied().or_else(|| plate().or_else(button).map(i64::from))
    }

    /// The variables, in order of name.
    pub fn variables(&self) -> impl Iterator<Item = (&'a str, i64)> + '_ {
        self.variables.iter().map(|(&name, &value)| (name, value))
    }

    /// The value of an expression, read for a cell that is entered in the direction `travel`.
    /// The bare name of a team's walker is false. `None` if it has a name that the level lacks, or a value beyond 2^31.
    pub fn evaluate(&self, expr: &Expr, cell: impl Into<Cell>, travel: Step) -> Option<i64> {
        let travel = if travel.is_link() { Step::WAIT } else { travel };
        let about_walker = |name: &str| about_walker(self.level, name, None, |walker| self.walkers[walker].0);
        evaluate(expr.root(), cell.into(), travel, &|name| self.variable(name).or_else(|| about_walker(name)))
    }
}
