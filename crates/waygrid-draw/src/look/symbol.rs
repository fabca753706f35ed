//! Everything that can stand on a board or in a legend, and what it means.

use waygrid::{Direction, Directions, Window};

use super::color::Color;
use super::palette::{RIVAL, ROUTE};
use super::shape::Pen;
use crate::text::rules::of_window;

/// A name from the level, with the letter and hue that stand for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub name: String,
    pub letter: char,
    pub hue: Color,
}

/// Whose route it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Solver,
    User,
}

/// How the walker gets from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gait {
    Walk,
    Slide,
    Throw,
    Jump,
}

/// A `shade` runs from 0 to 255 over the values that the level has. A `label` is empty on a board too large for labels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Wall,
    Pit,
    Cost {
        label: String,
        shade: u8,
    },
    Height {
        label: String,
        shade: u8,
    },
    Color(Tag),
    /// A chess square with no colour.
    Blank,
    Needs(Tag),
    Ice,
    Conveyor(Direction, Option<u32>),
    OneWay(Directions),
    Spring(u32),
    Door(Tag),
    Key(Tag),
    Drop(Tag),
    Refills(Tag),
    Portal(Tag),
    /// The far end of a one-way portal.
    Landing(Tag),
    NearGoal,
    Start,
    Goal,

    /// When a cell is deadly: its first window, whether there are more, and how late that is.
    Strikes {
        window: Window,
        more: bool,
        labelled: bool,
        shade: u8,
    },
    /// Deadly at the next tick.
    Soon,
    Hot,
    Burning,
    /// Where a fire breaks out.
    Fire,
    Guard,
    /// The path of a guard.
    Beat,

    Heat {
        label: String,
        shade: u8,
    },
    Reachable,
    Tied,

    Trail(Role, Gait),
    Walker(Role),
    Tick(u64),
    Wait(Role, u64),
    Spell(Tag),
    /// Where a route ends that does not end on a goal's cell.
    End,
    Softlock,
    Broken,
    Losing,
}

impl Gait {
    pub const ALL: [Self; 4] = [Self::Walk, Self::Slide, Self::Throw, Self::Jump];
}

impl Role {
    pub fn color(self) -> Color {
        if self == Self::Solver { ROUTE } else { RIVAL }
    }

    pub fn pen(self, gait: Gait) -> Pen {
        let (width, dash) = match gait {
            Gait::Walk => (13.0, None),
            Gait::Slide => (10.0, Some([9.0, 16.0])),
            Gait::Throw => (7.0, None),
            Gait::Jump => (6.0, Some([0.1, 13.0])),
        };
        Pen { color: self.color(), width, dash }.scaled(if self == Self::Solver { 1.0 } else { 0.7 })
    }
}

impl Symbol {
    /// Its line in a legend, if it needs one.
    pub fn meaning(&self) -> Option<String> {
        Some(match self {
            Self::Wall => "wall".into(),
            Self::Pit => "pit".into(),
            Self::Cost { .. } => "cost, if not 1".into(),
            Self::Height { .. } => "height, if not 0".into(),
            Self::Color(tag) => tag.name.clone(),
            Self::Blank => "blank".into(),
            Self::Needs(tag) => format!("needs {}", tag.name),
            Self::Ice => "ice".into(),
            Self::Conveyor(..) => "conveyor".into(),
            Self::OneWay(_) => "one-way".into(),
            Self::Spring(_) => "spring and its power".into(),
            Self::Door(tag) => format!("door: {}", tag.name),
            Self::Key(tag) => format!("key: {}", tag.name),
            Self::Drop(tag) => format!("drops {}", tag.name),
            Self::Refills(tag) => format!("refills {}", tag.name),
            Self::Portal(tag) => tag.name.clone(),
            Self::Landing(_) => "end of a one-way portal".into(),
            Self::NearGoal => "near enough".into(),
            Self::Start => "start".into(),
            Self::Goal => "goal".into(),
            Self::Strikes { window, labelled: true, .. } => of_window(*window),
            Self::Strikes { .. } => "deadly at times".into(),
            Self::Soon => "deadly next tick".into(),
            Self::Hot => "deadly now".into(),
            Self::Burning => "on fire".into(),
            Self::Fire => "fire breaks out".into(),
            Self::Guard => "patrol".into(),
            Self::Beat => "its path".into(),
            Self::Heat { .. } | Self::Walker(Role::User) | Self::Wait(Role::User, _) => return None,
            Self::Tied => "on a cheapest route".into(),
            Self::Reachable => "can be reached".into(),
            Self::Trail(Role::Solver, Gait::Walk) => "route".into(),
            Self::Trail(Role::User, Gait::Walk) => "your route".into(),
            Self::Trail(Role::User, _) => return None,
            Self::Trail(_, Gait::Slide) => "slide".into(),
            Self::Trail(_, Gait::Throw) => "throw".into(),
            Self::Trail(_, Gait::Jump) => "portal jump".into(),
            Self::Walker(_) => "walker".into(),
            Self::Tick(_) => "tick of arrival".into(),
            Self::Wait(..) => "ticks waited".into(),
            Self::Spell(tag) => format!("uses {}", tag.name),
            Self::End => "end".into(),
            Self::Softlock => "stuck from here on".into(),
            Self::Broken => "breaks a rule".into(),
            Self::Losing => "starts to lose".into(),
        })
    }

    /// Whether it is drawn large enough to find however small a cell is.
    pub fn is_landmark(&self) -> bool {
        matches!(
            self,
            Self::Start | Self::Goal | Self::Walker(_) | Self::End | Self::Softlock | Self::Broken | Self::Losing
        )
    }

    /// Whether it can be made out where a cell is only a few pixels.
    pub fn shows_from_afar(&self) -> bool {
        use Symbol::*;
        !matches!(self, Blank | OneWay(_) | Landing(_) | Tick(_) | Wait(..) | Spell(_) | Beat | Trail(_, Gait::Slide))
    }
}
