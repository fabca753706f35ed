//! Several walkers: pieces that one player moves, or a crowd.

use std::collections::BTreeMap;

use super::checked::Level;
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
    /// The levels that the walkers of a crowd name as their [`profile`](Piece::profile): the same map with other tiles, moves,
    /// abilities or variables, and no walkers. Building the level drops those that no walker names, and gives the others its own
    /// shape, links, dangers and goal.
    pub profiles: BTreeMap<String, Level>,
}

/// What one action of a [`Team`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TeamMoves {
    /// Any one walker.
    InTurn,
    /// Every walker that can step that way, the foremost first.
    AsOne,
    /// Every walker, each by a route of its own. They are a crowd, for which [`Level::plan`] plans.
    AtOnce,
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
    /// In a crowd, the one of the team's [`profiles`](Team::profiles) that it plays.
    pub profile: Option<String>,
    letter: Letter,
}

/// The map character that a walker was drawn with. Like the rest of a level's legend, it does not count for equality.
#[derive(Clone, Copy, Debug)]
struct Letter(Option<char>);

impl PartialEq for Letter {
    fn eq(&self, _: &Self) -> bool {
        true
    }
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
        let walkers = walkers.into_iter().collect();
        Self { moves: TeamMoves::InTurn, walkers, leave: false, overlap: false, profiles: BTreeMap::new() }
    }

    /// Walkers that all step in the direction chosen.
    pub fn as_one(walkers: impl IntoIterator<Item = Piece>) -> Self {
        Self { moves: TeamMoves::AsOne, ..Self::in_turn(walkers) }
    }

    /// A crowd: walkers that each have a route of their own, and never collide.
    pub fn at_once(walkers: impl IntoIterator<Item = Piece>) -> Self {
        Self { moves: TeamMoves::AtOnce, ..Self::in_turn(walkers) }
    }

    setters! { with_leave: leave: bool, with_overlap: overlap: bool }

    /// Adds one of the [`profiles`](Self::profiles).
    #[must_use]
    pub fn with_profile(mut self, name: impl Into<String>, level: Level) -> Self {
        self.profiles.insert(name.into(), level);
        self
    }

    /// The number of the walker with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.walkers.iter().position(|piece| piece.name.as_deref() == Some(name))
    }

    /// What people call a walker: its name, or else the [letter](Piece::letter) that it alone is drawn with, or else its
    /// number.
    pub fn label(&self, walker: usize) -> String {
        let is_own = |&letter: &char| {
            let drawn = self.walkers.iter().filter(|piece| piece.letter() == Some(letter));
            letter.is_alphabetic() && drawn.count() == 1 && self.find(letter.encode_utf8(&mut [0; 4])).is_none()
        };
        let own = |piece: &Piece| piece.name.clone().or_else(|| piece.letter().filter(is_own).map(String::from));
        self.walkers.get(walker).and_then(own).unwrap_or_else(|| walker.to_string())
    }

    /// Every walker's [label](Self::label), in much less time than one call for each takes.
    pub fn labels(&self) -> Vec<String> {
        let mut uses = BTreeMap::<char, usize>::new();
        for piece in &self.walkers {
            piece.letter().into_iter().for_each(|letter| *uses.entry(letter).or_default() += 1);
            piece.name.iter().filter_map(|name| name.parse().ok()).for_each(|name| *uses.entry(name).or_default() += 1);
        }
        let letter = |piece: &Piece| piece.letter().filter(|it| it.is_alphabetic() && uses[it] == 1).map(String::from);
        let own = self.walkers.iter().map(|piece| piece.name.clone().or_else(|| letter(piece)));
        own.enumerate().map(|(walker, own)| own.unwrap_or_else(|| walker.to_string())).collect()
    }
}

impl Piece {
    /// A walker whose body covers these cells.
    pub fn at(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let at = cells.into_iter().map(Into::into).collect();
        Self { at, goal: Vec::new(), name: None, steps: None, mirror: None, profile: None, letter: Letter(None) }
    }

    /// The step from its own cell to each cell of its body.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = Step> {
        self.at.iter().map(|cell| Step::new(cell.x as i32 - self.at[0].x as i32, cell.y as i32 - self.at[0].y as i32))
    }

    /// The map character that a level file gave as its `at`.
    pub fn letter(&self) -> Option<char> {
        self.letter.0
    }

    #[cfg(feature = "formats")]
    pub(crate) fn drawn_with(self, letter: Option<char>) -> Self {
        Self { letter: Letter(letter), ..self }
    }

    setters! {
        with_name: name: impl Into<String> => Some,
        with_mirror: mirror: Mirror => Some,
        with_profile: profile: impl Into<String> => Some,
    }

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
