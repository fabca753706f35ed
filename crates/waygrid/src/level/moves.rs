//! How the walker may move, and what it pays.

use super::expr::Script;
use super::geometry::{Direction, Step};

/// How the walker may move. The default is four ways, with no waiting.
///
/// ```
/// use waygrid::{Moves, Steps};
///
/// let robot = Moves::default().with_steps(Steps::Eight).with_turn(2.0).with_wait(1.0);
/// assert_eq!(robot.wait, Some(1.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moves {
    /// The steps to choose from. On hexes it stays [`Steps::Four`], and means the six.
    pub steps: Steps,
    /// The factor on a tile's cost for a diagonal step. Eight-way only.
    pub diagonal: Diagonal,
    /// How many of the two cells beside a diagonal step may be walls. Eight-way only.
    pub corners: u8,
    /// The price of staying put for a tick; `None` forbids it.
    pub wait: Option<f64>,
    /// The price of a quarter turn, or on hexes of a sixth of a circle. Not with leaps.
    pub turn: f64,
    /// The first heading; with `None` the first step turns for free.
    pub facing: Option<Direction>,
    /// Whether the step opposite to the heading is allowed.
    pub reverse: bool,
    /// Steps in one heading before it may change or the route may end.
    pub min_run: Option<u32>,
    /// The most steps in one heading.
    pub max_run: Option<u32>,
    /// The price of stepping onto a colour other than the walker's.
    pub color_change: f64,
    /// The greatest rise in height from one cell to the next.
    pub max_climb: Option<f64>,
    /// The greatest fall in height from one cell to the next.
    pub max_drop: Option<f64>,
    /// Whether each throw and portal jump takes a tick and pays for the tile that it lands on.
    pub timed_hops: bool,
    /// What runs once in every step, link and tick of waiting: the `do` of a level file.
    pub script: Option<Script>,
    /// Added to the price of a step that pushes a crate.
    pub push: f64,
    /// The side of the square that the walker covers, with its own cell at the top left.
    pub size: u32,
    /// Whether a step pays the mean cost of the cell left and the cell entered, as in GIS tools.
    pub average: bool,
    /// Whether the route also pays the cost of its start cell.
    pub pay_start: bool,
    /// The most cells that one step may go in its direction. See [`Step::with_length`].
    pub reach: u32,
}

/// The steps that the walker chooses from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Steps {
    /// North, east, south and west.
    #[default]
    Four,
    /// Those and the diagonals.
    Eight,
    /// A chess knight's leaps.
    Knight,
    /// Any leaps. Cells between the two ends are ignored.
    Listed(Vec<Step>),
}

/// The factor on a tile's cost for a diagonal step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Diagonal {
    /// The true length.
    #[default]
    Sqrt2,
    /// Any other factor.
    Factor(f64),
}

impl Default for Moves {
    fn default() -> Self {
        Self {
            steps: Steps::Four,
            diagonal: Diagonal::Sqrt2,
            corners: 0,
            wait: None,
            turn: 0.0,
            facing: None,
            reverse: true,
            min_run: None,
            max_run: None,
            color_change: 0.0,
            max_climb: None,
            max_drop: None,
            timed_hops: false,
            script: None,
            push: 0.0,
            size: 1,
            average: false,
            pay_start: false,
            reach: 1,
        }
    }
}

impl Moves {
    setters! {
        with_steps: steps: Steps,
        with_diagonal: diagonal: Diagonal,
        with_corners: corners: u8,
        with_wait: wait: f64 => Some,
        with_turn: turn: f64,
        with_facing: facing: Direction => Some,
        with_reverse: reverse: bool,
        with_min_run: min_run: u32 => Some,
        with_max_run: max_run: u32 => Some,
        with_color_change: color_change: f64,
        with_max_climb: max_climb: f64 => Some,
        with_max_drop: max_drop: f64 => Some,
        with_timed_hops: timed_hops: bool,
        with_script: script: Script => Some,
        with_push: push: f64,
        with_size: size: u32,
        with_average: average: bool,
        with_pay_start: pay_start: bool,
        with_reach: reach: u32,
    }
}

impl Diagonal {
    /// The factor as a number.
    pub fn factor(self) -> f64 {
        match self {
            Self::Sqrt2 => std::f64::consts::SQRT_2,
            Self::Factor(factor) => factor,
        }
    }
}

/// Something that the walker uses to step into a tile that [needs](crate::Tile::needs) it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ability {
    /// Added to the price of the step that uses it.
    pub cost: f64,
    /// How often it can be used; `None` for without end.
    pub charges: Option<u64>,
    /// Ticks that must pass between two uses.
    pub cooldown: u64,
}

impl Ability {
    setters! { with_cost: cost: f64, with_charges: charges: u64 => Some, with_cooldown: cooldown: u64 }
}
