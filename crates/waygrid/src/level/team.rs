//! Several walkers that one player moves.

use super::geometry::{Cell, Step};

/// Several walkers, in place of a start: `[team]` and `[[walkers]]` in a level file.
///
/// ```
/// use waygrid::{Direction::*, Level, Piece, Team};
///
/// let car = Piece::at([(0, 1), (1, 1)]).with_goal([(3, 1)]).with_steps([East, West]);
/// let lorry = Piece::at([(2, 0), (2, 1)]).with_steps([North, South]);
/// let level = Level::builder(5, 4).team(Team::in_turn([car, lorry])).build()?;
/// assert_eq!(level.solve()?.unwrap().cost(), 5.0);
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Team {
    /// What one action moves.
    pub moves: TeamMoves,
    /// The walkers, which are numbered from 0.
    pub walkers: Vec<Piece>,
    /// Whether a walker leaves the board once it has arrived.
    pub leave: bool,
    /// Whether walkers bar nothing: not each other, crates or portal jumps.
    pub overlap: bool,
}

/// What one action of a [`Team`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TeamMoves {
    /// Any one walker.
    InTurn,
    /// Every walker that can step that way, the foremost first.
    AsOne,
}

/// One walker of a [`Team`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The cells of its body at first. The first is its own cell.
    pub at: Vec<Cell>,
    /// Where its own cell must end. If there are none, the level's goal cells count, or else any cell.
    pub goal: Vec<Cell>,
    /// What people and expressions call it.
    pub name: Option<String>,
    /// Those of the level's steps that it may take, after any mirroring; `None` for all.
    pub steps: Option<Vec<Step>>,
    /// The part of each step that it turns round, when all move as one.
    pub mirror: Option<Mirror>,
}

/// The part of a step that a [`Piece`] turns round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mirror {
    /// East and west are swapped.
    X,
    /// North and south are swapped.
    Y,
    /// It steps the opposite way.
    Both,
}

impl Team {
    /// Walkers of which each action moves one.
    pub fn in_turn(walkers: impl IntoIterator<Item = Piece>) -> Self {
        Self { moves: TeamMoves::InTurn, walkers: walkers.into_iter().collect(), leave: false, overlap: false }
    }

    /// Walkers that all step in the direction chosen.
    pub fn as_one(walkers: impl IntoIterator<Item = Piece>) -> Self {
        Self { moves: TeamMoves::AsOne, ..Self::in_turn(walkers) }
    }

    setters! { with_leave: leave: bool, with_overlap: overlap: bool }

    /// The number of the walker with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.walkers.iter().position(|piece| piece.name.as_deref() == Some(name))
    }
}

impl Piece {
    /// A walker whose body covers these cells.
    pub fn at(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let at = cells.into_iter().map(Into::into).collect();
        Self { at, goal: Vec::new(), name: None, steps: None, mirror: None }
    }

    setters! { with_name: name: impl Into<String> => Some, with_mirror: mirror: Mirror => Some }

    /// Sets [`goal`](Self::goal).
    #[must_use]
    pub fn with_goal(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { goal: cells.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`steps`](Self::steps).
    #[must_use]
    pub fn with_steps(self, steps: impl IntoIterator<Item = impl Into<Step>>) -> Self {
        Self { steps: Some(steps.into_iter().map(Into::into).collect()), ..self }
    }
}

impl Mirror {
    /// The step that a walker with this mirror takes when another is chosen.
    pub fn of(self, step: Step) -> Step {
        Step::new(if self == Self::Y { step.dx } else { -step.dx }, if self == Self::X { step.dy } else { -step.dy })
    }
}
