//! Enemies that follow the walker.

use super::geometry::Cell;

/// An enemy that moves toward the nearest walker after every action. Meeting it is fatal.
///
/// ```
/// use waygrid::{Chaser, Level, Pursuit};
///
/// let minotaur = Chaser::new((0, 0)).with_speed(2).with_way(Pursuit::X);
/// let level = Level::from_map(".....\n.##..\n..S.G").chaser(minotaur).build()?;
/// assert_eq!(level.chasers().len(), 1);
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Chaser {
    /// Where it stands at first.
    pub at: Cell,
    /// The most cells that it goes after each action.
    pub speed: u32,
    /// How it picks each step.
    pub way: Pursuit,
}

/// How a [`Chaser`] picks its step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pursuit {
    /// The first step of a way with the fewest steps, the first clockwise from north among equals.
    #[default]
    Route,
    /// East or west toward its target if it can, and otherwise north or south.
    X,
    /// North or south toward its target if it can, and otherwise east or west.
    Y,
}

impl Chaser {
    /// One that goes a cell at a time, by the shortest way.
    pub fn new(at: impl Into<Cell>) -> Self {
        Self { at: at.into(), speed: 1, way: Pursuit::Route }
    }

    setters! { with_speed: speed: u32, with_way: way: Pursuit }
}
