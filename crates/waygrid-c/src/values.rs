//! The structs that cross by value.

use waygrid::{Action, Cell, Step};

use crate::status::{Failure, Result};

/// A place on the map. This struct never changes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaygridCell {
    /// The column, from 0 at the left.
    pub x: u32,
    /// The row, from 0 at the top.
    pub y: u32,
    /// The floor, from 0 for the lowest or only one.
    pub z: u32,
}

/// What a step does.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaygridStepKind {
    /// It moves by `dx` and `dy`. On hexes they name a direction: northeast is 1, -1 on every row. For a long step
    /// they are its direction times its length.
    Move = 0,
    /// It stays put.
    Wait = 1,
    /// It takes the link or stairs whose far end is `dx`, `dy` and `dz` away.
    Link = 2,
    /// No step is needed, as the goal holds. Only a flow gives this.
    Arrived = 3,
}

/// What the walker chooses to do. This struct never changes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaygridStep {
    /// What it does.
    pub kind: WaygridStepKind,
    /// Cells east.
    pub dx: i32,
    /// Cells south.
    pub dy: i32,
    /// Floors up.
    pub dz: i32,
}

/// One step with all the throws that it sets off, or one spell of waiting. Later versions may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaygridAction {
    /// Its price; of a wait, for all its ticks.
    pub cost: f64,
    /// The tick at which it is over.
    pub tick: u64,
    /// How many ticks a wait lasts; 1 for any other step.
    pub repeat: u64,
    /// What the walker chose to do.
    pub step: WaygridStep,
    /// Where `walker` comes to rest.
    pub to: WaygridCell,
    /// Always 0. It leaves the struct no padding, so that a new field changes its size.
    pub reserved: u32,
    /// The number of the walker that takes it, in a team that moves in turn; otherwise 0.
    pub walker: u32,
    /// How many cells a long step goes; 1 for any other.
    pub length: u32,
}

/// The argument `walker`, if there is one of that number.
pub fn walker_among(walker: u32, count: usize) -> Result<usize> {
    let unknown =
        || Failure::invalid(format!("`walker` is {walker}, but the walkers are numbered from 0 to {}", count - 1));
    Some(walker as usize).filter(|&walker| walker < count).ok_or_else(unknown)
}

impl From<WaygridCell> for Cell {
    fn from(cell: WaygridCell) -> Self {
        Self::new(cell.x, cell.y).on_floor(cell.z)
    }
}

impl From<Cell> for WaygridCell {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x, y: cell.y, z: cell.z }
    }
}

impl From<Step> for WaygridStep {
    fn from(step: Step) -> Self {
        let kind = match step {
            Step::WAIT => WaygridStepKind::Wait,
            _ if step.is_link() => WaygridStepKind::Link,
            _ => WaygridStepKind::Move,
        };
        let length = step.length() as i32;
        Self { kind, dx: step.dx * length, dy: step.dy * length, dz: step.dz() }
    }
}

impl From<Action> for WaygridAction {
    fn from(action: Action) -> Self {
        let Action { step, repeat, to, tick, cost, .. } = action;
        let (walker, length) = (step.walker().unwrap_or(0) as u32, step.length());
        Self { cost: cost.into(), tick, repeat, step: step.into(), to: to.into(), reserved: 0, walker, length }
    }
}
