//! Everything that can stand on a board or in a legend, and what it means.

use std::sync::Arc;

use waygrid::{Direction, Window, Wrap};

use super::cast::Member;
use super::color::Color;
use super::crowd::Prominence;
use super::own_look::OwnLook;
use super::palette::{CHASER, ROUTE, USER_ROUTE};
use super::shape::Pen;
use crate::text::level_rules::of_wrap;
use crate::text::rules::of_window;
use crate::text::words::count;
use crate::tr;

/// A name from the level, with the letter and hue that stand for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub name: String,
    pub letter: char,
    pub hue: Color,
}

/// A direction, with the angle at which it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub way: Direction,
    /// Clockwise from east.
    pub degrees: i16,
}

/// What kind of thing a tile with a script is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// It is gone once used.
    Pickup,
    /// It sets a variable.
    Switch,
    /// It adds or takes at every crossing.
    Zone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkEnd {
    /// A link can be taken from here.
    Departure,
    /// One-way links only come here.
    Arrival,
}

/// Whose route it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Solver,
    User,
    /// One walker of a team, by its hue.
    Piece(Color),
    Chaser,
}

/// How the walker gets from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    Walk,
    Slide,
    Throw,
    Jump,
    Link,
}

/// A `shade` runs from 0 to 255 over the values that the level has. A `label` is empty on a board too large for labels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Wall,
    Fence,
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
    /// Ice whose expression is false for now.
    GrippingIce,
    Conveyor(Arrow, Option<u32>),
    OneWay(Vec<Arrow>),
    /// With its power, if that is known.
    Spring(Option<u32>),
    Door(Tag),
    Key(Tag),
    Drop(Tag),
    Refills(Tag),
    Portal(Tag),
    /// The far end of a one-way portal.
    Landing(Tag),
    /// A tile with an `if`, which is the tag's name.
    Gate {
        tag: Tag,
        open: bool,
    },
    /// A tile that is deadly by an expression, which is the tag's name.
    Trap {
        tag: Tag,
        armed: Option<bool>,
        /// Which of the level's such expressions it has, if there are several.
        variety: Option<usize>,
    },
    /// A tile whose rule, which is the tag's name, has no picture. One with an `if` has the ways in that are known.
    Rule(Tag, Option<Vec<Arrow>>),
    /// The expressions of the tile `.`, in words. Marks on all the floor would hide the rest.
    Floor(String),
    Styled(Box<OwnLook>),
    Button {
        tag: Tag,
        pressed: bool,
    },
    /// A tile with a `do`, which is the tag's name.
    Script {
        tag: Tag,
        change: String,
        effect: Effect,
    },
    /// A tile that is replaced by the one described.
    Crumbling(String),
    /// With the ticks that it takes.
    Slow(String),
    Plate {
        tag: Tag,
        lettered: bool,
        /// The one kind of crate that counts on it.
        takes: Option<Tag>,
    },
    Crate {
        on_plate: bool,
        kind: Option<Tag>,
    },
    CrateDestination(Option<Tag>),
    Stairs {
        up: bool,
        down: bool,
    },
    Link(Tag, LinkEnd),
    WrappingEdge(Wrap),
    NearGoal,
    Start,
    Goal,

    /// When a cell is deadly: its first window, whether there are more, and how late that is.
    Strikes {
        window: Window,
        more: bool,
        labelled: bool,
        shade: u8,
        /// Whether it lies on a heat map, whose colour a tint would falsify.
        over_heat: bool,
    },
    /// Deadly at the next tick.
    Soon {
        over_heat: bool,
    },
    Hot,
    Burning,
    /// Where a fire breaks out.
    Fire,
    Guard,
    /// The path of a guard.
    PatrolPath,

    Heat {
        label: String,
        shade: u8,
    },
    /// An open cell that a field has no cost for.
    Unreached,
    /// An open cell that a search never came to.
    Unsearched,
    Reachable,
    Tied,

    Trail(Role, Motion),
    Walker(Role),
    Piece(Arc<Member>),
    PieceDestination(Arc<Member>),
    /// A cell that a piece covers on its goal.
    Home {
        member: Arc<Member>,
        /// Which sides lead to another such cell.
        joined: [bool; 4],
        is_own: bool,
    },
    GoalSign(Arc<Member>),
    /// The goal of one walker among many.
    GoalMark(Arc<Member>),
    /// How many walkers come onto a cell, as a share of the most that any has.
    Traffic {
        shade: u8,
        most: u32,
    },
    /// Where two walkers of a crowd meet.
    Collision,
    /// One of the walkers that have no plan together.
    Blocked,
    /// With its number, if there are several.
    Chaser(Option<usize>),
    ChaserDestination,
    /// Where a chaser and a walker meet.
    Caught,
    /// The outline of a wide walker.
    Body(Role),
    /// A cell that a wide walker covers on its way.
    Covered(Role),
    Tick(u64),
    Wait(Role, u64),
    AbilityUse(Tag),
    /// Where a route ends that does not end on a goal's cell.
    End,
    Softlock,
    Broken,
    Losing,
}

impl Motion {
    pub const ALL: [Self; 5] = [Self::Walk, Self::Slide, Self::Throw, Self::Jump, Self::Link];

    pub fn is_arc(self) -> bool {
        matches!(self, Self::Throw | Self::Jump | Self::Link)
    }

    /// Whether a tile causes it, and not the walker's choice.
    pub fn is_hop(self) -> bool {
        matches!(self, Self::Slide | Self::Throw | Self::Jump)
    }
}

impl Role {
    pub fn color(self) -> Color {
        match self {
            Self::Solver => ROUTE,
            Self::User => USER_ROUTE,
            Self::Piece(hue) => hue,
            Self::Chaser => CHASER,
        }
    }

    /// What fills the body of a wide walker, and its outline.
    pub fn body(self) -> (Color, Pen) {
        (self.color().faded(0.24), Pen { color: self.color(), width: 6.0, dash: None })
    }

    pub fn pen(self, motion: Motion) -> Pen {
        let (width, dash) = match motion {
            _ if self == Self::Chaser => (8.0, Some([8.0, 17.0])),
            Motion::Walk => (13.0, None),
            // On ice that is all there is to a move, and dashes that cross are hard to follow.
            Motion::Slide if matches!(self, Self::Piece(_)) => (13.0, None),
            Motion::Slide => (10.0, Some([9.0, 16.0])),
            Motion::Throw => (7.0, None),
            Motion::Jump => (6.0, Some([0.1, 13.0])),
            Motion::Link => (6.0, Some([20.0, 15.0])),
        };
        Pen { color: self.color(), width, dash }.scaled(if self == Self::Solver { 1.0 } else { 0.7 })
    }
}

impl Symbol {
    /// Its line in a legend, if it needs one.
    pub fn meaning(&self) -> Option<String> {
        Some(match self {
            Self::Wall => tr!("wall"),
            Self::Fence => tr!("fence"),
            Self::Pit => tr!("pit"),
            Self::Cost { .. } => tr!("cost, if not 1"),
            Self::Height { .. } => tr!("height, if not 0"),
            Self::Color(tag) => tag.name.clone(),
            Self::Blank => tr!("blank"),
            Self::Needs(tag) => tr!("needs {ability}", ability = tag.name),
            Self::Ice => tr!("ice"),
            Self::GrippingIce => tr!("ice that does not slide now"),
            Self::Gate { tag, open: true } => tr!("open while {condition}", condition = tag.name),
            Self::Gate { tag, open: false } => tr!("shut until {condition}", condition = tag.name),
            Self::Trap { tag, armed: Some(true), .. } => tr!("deadly while {condition}", condition = tag.name),
            Self::Trap { tag, armed: Some(false), .. } => tr!("safe until {condition}", condition = tag.name),
            Self::Trap { tag, armed: None, .. } => tr!("deadly if {condition}", condition = tag.name),
            Self::Rule(tag, _) => tag.name.clone(),
            Self::Floor(rules) => tr!("floor") + &tr!(": {events}", events = rules),
            Self::Styled(look) => look.meaning(),
            Self::Button { tag, pressed: false } => tr!("button: {button}", button = tag.name),
            Self::Button { tag, pressed: true } => tr!("button: {button}, pressed", button = tag.name),
            Self::Script { tag, effect: Effect::Pickup, .. } => tr!("{script}, once", script = tag.name),
            Self::Script { tag, .. } => tag.name.clone(),
            Self::Crumbling(tile) => tr!("becomes {tile} once left", tile),
            Self::Slow(_) => tr!("slow, and its ticks"),
            Self::Plate { takes: Some(kind), .. } => tr!("plate for: {kind}", kind = kind.name),
            Self::Plate { tag, lettered: true, .. } => tr!("plate: {plate}", plate = tag.name),
            Self::Plate { .. } => tr!("plate"),
            Self::Crate { on_plate: false, kind: None } => tr!("crate"),
            Self::Crate { on_plate: true, kind: None } => tr!("crate on a plate"),
            Self::Crate { on_plate: false, kind: Some(kind) } => kind.name.clone(),
            Self::Crate { on_plate: true, kind: Some(kind) } => tr!("{kind} on its plate", kind = kind.name),
            Self::CrateDestination(_) => tr!("where a crate ends"),
            Self::Stairs { up: true, down: true } => tr!("stairs up and down"),
            Self::Stairs { up: true, .. } => tr!("stairs up"),
            Self::Stairs { .. } => tr!("stairs down"),
            Self::Link(tag, LinkEnd::Departure) if tag.name.is_empty() => tr!("link"),
            Self::Link(_, LinkEnd::Departure) => tr!("link to the same letter"),
            Self::Link(_, LinkEnd::Arrival) => tr!("end of a one-way link"),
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
            Self::Soon { .. } => tr!("deadly next tick"),
            Self::Hot => tr!("deadly now"),
            Self::Burning => tr!("on fire"),
            Self::Fire => tr!("fire breaks out"),
            Self::Guard => tr!("patrol"),
            Self::PatrolPath => tr!("patrol's path"),
            Self::Heat { .. } | Self::Wait(Role::User, _) => return None,
            Self::Unreached => tr!("not reached"),
            Self::Unsearched => tr!("not searched"),
            Self::WrappingEdge(wrap) => of_wrap(*wrap)?,
            Self::Tied => tr!("on a cheapest route"),
            Self::Reachable => tr!("can be reached"),
            Self::Trail(Role::Chaser, _) => tr!("chaser's path"),
            Self::Trail(Role::User, Motion::Walk) => tr!("your route"),
            Self::Trail(_, Motion::Walk) | Self::Trail(Role::Piece(_), Motion::Slide) => tr!("route"),
            Self::Trail(_, Motion::Slide) => tr!("slide"),
            Self::Trail(_, Motion::Throw) => tr!("throw"),
            Self::Trail(_, Motion::Jump) => tr!("portal jump"),
            Self::Trail(_, Motion::Link) => tr!("by stairs or a link"),
            Self::Walker(Role::User) => tr!("your walker"),
            Self::Walker(_) => tr!("walker"),
            Self::Piece(member) => member.meaning.clone(),
            Self::GoalMark(member) => member.goal.clone(),
            Self::Traffic { most, .. } => {
                tr!("traffic, up to {walkers} a cell", walkers = count((*most).into(), "walker"))
            }
            Self::Collision => tr!("collision"),
            Self::Blocked => tr!("blocked"),
            Self::PieceDestination(_) => tr!("where a walker ends"),
            Self::Home { member, is_own: true, .. } | Self::GoalSign(member) => member.goal.clone(),
            Self::Home { .. } => return None,
            Self::Chaser(_) => tr!("chaser"),
            Self::ChaserDestination => tr!("where a chaser ends"),
            Self::Caught => tr!("caught"),
            Self::Body(_) => tr!("walker's body"),
            Self::Covered(_) => tr!("covered on the way"),
            Self::Tick(_) => tr!("tick of arrival"),
            Self::Wait(..) => tr!("ticks waited"),
            Self::AbilityUse(tag) => tr!("uses {ability}", ability = tag.name),
            Self::End => tr!("end"),
            Self::Softlock => tr!("stuck from here on"),
            Self::Broken => tr!("breaks a rule"),
            Self::Losing => tr!("starts to lose"),
        })
    }

    pub fn is_wall(&self) -> bool {
        matches!(self, Self::Wall) || matches!(self, Self::Styled(look) if look.is_wall())
    }

    pub fn prominence(&self) -> Prominence {
        if let Self::Piece(member) | Self::GoalMark(member) = self { member.prominence } else { Prominence::Full }
    }

    /// Whether it is drawn large enough to find however small a cell is.
    pub fn is_landmark(&self) -> bool {
        if let Self::Piece(member) = self {
            return member.body.is_single() && member.prominence == Prominence::Full;
        }
        if let Self::GoalMark(member) = self {
            return member.prominence == Prominence::Full;
        }
        matches!(
            self,
            Self::Start
                | Self::GoalSign(_)
                | Self::Chaser(_)
                | Self::Caught
                | Self::Collision
                | Self::Blocked
                | Self::Goal
                | Self::Walker(_)
                | Self::End
                | Self::Softlock
                | Self::Broken
                | Self::Losing
                | Self::Stairs { .. }
                | Self::Link(_, LinkEnd::Departure)
        )
    }

    /// Whether it can be made out where a cell is only a few pixels.
    pub fn shows_from_afar(&self) -> bool {
        use Symbol::*;
        !matches!(
            self,
            Blank
                | Floor(_)
                | OneWay(_)
                | Landing(_)
                | Tick(_)
                | Wait(..)
                | AbilityUse(_)
                | PatrolPath
                | WrappingEdge(_)
                | Link(_, LinkEnd::Arrival)
                | Trap { armed: Some(false), .. }
                | Trail(_, Motion::Slide)
        )
    }
}
