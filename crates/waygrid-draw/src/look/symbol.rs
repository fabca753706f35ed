//! Everything that can stand on a board or in a legend, and what it means.

use waygrid::{Direction, Directions, Window};

use super::color::Color;
use super::palette::{RIVAL, ROUTE};
use super::shape::Pen;
use crate::text::rules::of_window;
use crate::tr;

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
            Self::Wall => tr!("wall"),
            Self::Pit => tr!("pit"),
            Self::Cost { .. } => tr!("cost, if not 1"),
            Self::Height { .. } => tr!("height, if not 0"),
            Self::Color(tag) => tag.name.clone(),
            Self::Blank => tr!("blank"),
            Self::Needs(tag) => tr!("needs {ability}", ability = tag.name),
            Self::Ice => tr!("ice"),
            Self::Conveyor(..) => tr!("conveyor"),
            Self::OneWay(_) => tr!("one-way"),
            Self::Spring(_) => tr!("spring and its power"),
            Self::Door(tag) => tr!("door: {key}", key = tag.name),
            Self::Key(tag) => tr!("key: {key}", key = tag.name),
            Self::Drop(tag) => tr!("drops {key}", key = tag.name),
            Self::Refills(tag) => tr!("refills {ability}", ability = tag.name),
            Self::Portal(tag) => tag.name.clone(),
            Self::Landing(_) => tr!("end of a one-way portal"),
            Self::NearGoal => tr!("near enough"),
            Self::Start => tr!("start"),
            Self::Goal => tr!("goal"),
            Self::Strikes { window, labelled: true, .. } => of_window(*window),
            Self::Strikes { .. } => tr!("deadly at times"),
            Self::Soon => tr!("deadly next tick"),
            Self::Hot => tr!("deadly now"),
            Self::Burning => tr!("on fire"),
            Self::Fire => tr!("fire breaks out"),
            Self::Guard => tr!("patrol"),
            Self::Beat => tr!("its path"),
            Self::Heat { .. } | Self::Walker(Role::User) | Self::Wait(Role::User, _) => return None,
            Self::Tied => tr!("on a cheapest route"),
            Self::Reachable => tr!("can be reached"),
            Self::Trail(Role::Solver, Gait::Walk) => tr!("route"),
            Self::Trail(Role::User, Gait::Walk) => tr!("your route"),
            Self::Trail(Role::User, _) => return None,
            Self::Trail(_, Gait::Slide) => tr!("slide"),
            Self::Trail(_, Gait::Throw) => tr!("throw"),
            Self::Trail(_, Gait::Jump) => tr!("portal jump"),
            Self::Walker(_) => tr!("walker"),
            Self::Tick(_) => tr!("tick of arrival"),
            Self::Wait(..) => tr!("ticks waited"),
            Self::Spell(tag) => tr!("uses {ability}", ability = tag.name),
            Self::End => tr!("end"),
            Self::Softlock => tr!("stuck from here on"),
            Self::Broken => tr!("breaks a rule"),
            Self::Losing => tr!("starts to lose"),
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
