//! A crowd in a running game.

use crate::error::{Error, Result};
use crate::game::Profiles;
use crate::level::{Cell, Level, Piece, Step};

/// Walkers that are moved one tick at a time and never collide, while goals, walkers and the map change.
///
/// ```
/// use waygrid::{Crowd, Level, Piece};
///
/// let mut crowd = Crowd::new(Level::from_map(".....\n###.#").build()?)?;
/// let porter = crowd.add(Piece::at([(0, 0)]).with_goal([(4, 0)]))?;
/// crowd.add(Piece::at([(2, 0)]))?; // Idle, and in the way.
/// while !crowd.has_arrived(porter) {
///     for step in crowd.step()? {
///         println!("walker {} is on {}", step.walker, step.to);
///     }
/// }
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Debug)]
pub struct Crowd {
    profiles: Profiles,
}

/// What one walker of a [`Crowd`] does in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CrowdMove {
    /// The walker's number.
    pub walker: usize,
    /// The step or link that it begins. It is a wait too while it stays in a slow tile, or is stuck.
    pub step: Step,
    /// Its own cell before.
    pub from: Cell,
    /// Its own cell after any hops.
    pub to: Cell,
    /// Whether it has met its goal now, for the first time since that was set. With [`leave`](crate::Team::leave) it is then
    /// removed.
    pub arrives: bool,
    /// Whether it stays put though the rules do not let it, as when fire reaches a walker that is hemmed in.
    pub is_stuck: bool,
}

#[allow(unused_variables)]
impl Crowd {
    /// A crowd on a level, at tick 0. If the level has a [crowd](crate::Team::at_once), its walkers are the first, with their
    /// numbers. Otherwise there are none yet. Given [`Profiles`], walkers may name those.
    ///
    /// # Errors
    /// The level has a rule that a crowd cannot have, or a team that one player moves.
    pub fn new(level: impl Into<Profiles>) -> Result<Self> {
        Ok(Self { profiles: level.into() })
    }

    /// Adds a walker, and gives its number, which no other has had. With no goal of its own it is idle.
    ///
    /// # Errors
    /// It would be off the map, or on a wall or another walker; or it has a mistake in it.
    pub fn add(&mut self, walker: Piece) -> Result<usize> {
        Err(Error::internal("no planner"))
    }

    /// Takes a walker off the map.
    ///
    /// # Errors
    /// There is no such walker.
    pub fn remove(&mut self, walker: usize) -> Result<()> {
        Err(Error::internal("no planner"))
    }

    /// Sends a walker to the nearest of some cells. With none it is idle: it moves only to make way, or to keep out of danger.
    /// So is one that has no route to its goal, until an edit gives it one.
    ///
    /// # Errors
    /// There is no such walker, or a cell is off the map.
    pub fn set_goal(&mut self, walker: usize, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Result<()> {
        Err(Error::internal("no planner"))
    }

    /// Edits the map or its dangers. A walker on a cell that becomes a wall may still step off it.
    ///
    /// # Errors
    /// The edit's own, or it has brought in a rule that a crowd cannot have. Nothing is then changed.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Profiles) -> Result<T>) -> Result<T> {
        edit(&mut self.profiles)
    }

    /// Moves every walker for one tick, and gives their moves in order of number.
    ///
    /// # Errors
    /// The walkers' states are past a limit.
    pub fn step(&mut self) -> Result<&[CrowdMove]> {
        Err(Error::internal("no planner"))
    }

    /// The ticks that have passed.
    pub fn tick(&self) -> u64 {
        0
    }

    /// Each walker's number and own cell, in order of number.
    pub fn walkers(&self) -> impl Iterator<Item = (usize, Cell)> {
        std::iter::empty()
    }

    /// A walker's own cell; `None` if there is no such walker.
    pub fn cell(&self, walker: usize) -> Option<Cell> {
        None
    }

    /// Whether a walker has met its goal since that was set. It keeps the goal, and goes back to it after making way.
    pub fn has_arrived(&self, walker: usize) -> bool {
        false
    }

    /// The map and its rules, with any edits, and without the walkers.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }
}
