//! Why something is not allowed, and how to say so.

use std::collections::BTreeSet;

use super::fences::Fence;
use super::heat::Danger;
use super::rules::Rules;
use super::state::State;
use crate::error::{Error, Limit};
use crate::level::{Cell, Direction, Expr, LAST_TICK, Level, Step};

/// Why an action is not allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Foul<'a> {
    NotAStep(Step),
    /// It is one of the level's steps, but not of the walker's.
    NotItsStep(Step),
    /// The step has this length, which is past `reach`.
    TooFar(u32),
    NoWaiting,
    /// A step in turn names no walker.
    Unnamed,
    /// A step as one names a walker.
    Named,
    NoSuchWalker(usize),
    Gone(usize),
    NobodySteps(Step),
    InTheWay {
        walker: usize,
        at: Cell,
    },
    CrateOnTheWay(Cell),
    NeedsOnTheWay {
        at: Cell,
        ability: &'a str,
    },
    Caught {
        chaser: usize,
        walker: usize,
        cell: Cell,
        /// The walker's own cell.
        at: Cell,
        walked_in: bool,
    },
    Edge {
        from: Cell,
        step: Step,
    },
    Wall(Cell),
    NoRoom(Cell),
    Fence {
        step: Step,
        fence: Fence,
    },
    Condition {
        at: Cell,
        condition: &'a Expr,
    },
    Stuck {
        at: Cell,
        step: Step,
    },
    NoLink {
        from: Cell,
        to: Option<Cell>,
    },
    CrateAtLinkEnd(Cell),
    /// The variable is given by its place in order of name.
    BelowMin {
        at: Cell,
        variable: usize,
        value: i64,
    },
    Door {
        at: Cell,
        key: &'a str,
    },
    Exit {
        from: Cell,
        way: Direction,
    },
    Entry {
        to: Cell,
        way: Direction,
    },
    Climb {
        to: Cell,
        rise: f64,
        most: f64,
    },
    Drop {
        to: Cell,
        fall: f64,
        most: f64,
    },
    Corner {
        to: Cell,
        wall: Cell,
        both: bool,
    },
    Reverse(Step),
    LongRun {
        heading: Step,
        most: u32,
    },
    ShortRun {
        run: u32,
        least: u32,
    },
    Spent {
        at: Cell,
        ability: &'a str,
    },
    Cooling {
        at: Cell,
        ability: &'a str,
        ticks: u64,
    },
    Deadly(Cell, Option<&'a Expr>),
    Hot {
        at: Cell,
        tick: u64,
        danger: Danger,
    },
    Trade {
        from: Cell,
        to: Cell,
        /// `None` for one of an overlay's units.
        patrol: Option<usize>,
    },
    Endless(Cell),
    /// Not a foul but a limit: the hops or the changes were not followed to their end.
    TooLong,
    /// Not a foul but a limit: a value in this expression or script is beyond 2^31.
    Overflow(&'a str),
}

impl Foul<'_> {
    /// The error that it is, if it is a value out of range.
    pub fn overflow(self) -> Option<Error> {
        let Self::Overflow(text) = self else { return None };
        Some(Error::limit(Limit::Range, format!("a value in `{}` is past the limit of 2^31", one_line(text))))
    }

    /// `rules` and `state` are as the foul left them.
    pub fn words(self, rules: &Rules, state: &State) -> String {
        use Foul::{Caught, Gone, Named, NoSuchWalker, NoWaiting, NobodySteps, NotAStep, Unnamed};
        let why = self.cause(rules, state);
        let is_whole = matches!(
            self,
            NotAStep(_) | NoWaiting | Unnamed | Named | NoSuchWalker(_) | Gone(_) | NobodySteps(_) | Caught { .. }
        );
        let Some(walker) = rules.actor.filter(|_| rules.level.team().is_some() && !is_whole) else { return why };
        let who = who(rules.level, walker);
        match rules.attempt {
            Step::WAIT => format!("{who} cannot stay where it is: {why}"),
            step if step.is_link() => format!("{who} cannot take the link or stairs: {why}"),
            step => format!("{who} cannot go {step}: {why}"),
        }
    }

    fn cause(self, rules: &Rules, state: &State) -> String {
        let level = rules.level;
        let (name, place) = (|cell| name(level, cell), |cell| place(level, cell));
        match self {
            Self::NotAStep(step) => format!("{step} is not one of the level's steps"),
            Self::NotItsStep(step) if rules.own.is_some() => format!("{step} is not one of its `steps`"),
            Self::NotItsStep(_) => "that is not one of its `steps`".into(),
            Self::TooFar(length) => {
                format!("a step of {length} cells is longer than the `reach` of {}", level.moves().reach)
            }
            Self::Unnamed => "the walkers move in turn, so a step must say which one takes it".into(),
            Self::Named => "the walkers move as one, so a step cannot name one of them".into(),
            Self::NoSuchWalker(walker) => match level.team().map_or(0, |team| team.walkers.len() - 1) {
                0 => format!("there is no walker {walker}, as the level has only one"),
                last => format!("there is no walker {walker}, as they are numbered from 0 to {last}"),
            },
            Self::Gone(walker) => {
                let who = who(level, walker);
                format!("{who} has left the board")
            }
            Self::NobodySteps(step) => format!("no walker can step when the team goes {step}"),
            Self::InTheWay { walker, at } => {
                let who = who(level, walker);
                format!("{who} is in the way at {}", name(at))
            }
            Self::CrateOnTheWay(at) => {
                format!("a crate is in the way at {}, and only a step of one cell pushes", name(at))
            }
            Self::NeedsOnTheWay { at, ability } => {
                format!("{} needs `{ability}`, so a long step cannot pass it", name(at))
            }
            Self::Caught { walker, cell, walked_in, .. } => {
                let (who, at) = (who(level, walker), name(cell));
                if walked_in {
                    format!("{who} runs into the chaser at {at}")
                } else {
                    format!("the chaser at {at} catches {who}")
                }
            }
            Self::NoWaiting => "the level does not allow waiting".into(),
            Self::Edge { from, step } => format!("going {step} from {} leaves the map", place(from)),
            Self::Wall(at) => format!("{} is a wall", name(at)),
            Self::Fence { step, fence: Fence { at, side } } => {
                format!("going {step} crosses the fence on the {side} side of {}", name(at))
            }
            Self::NoRoom(at) => format!("at {} the walker would reach past the edge of the map", place(at)),
            Self::Condition { at, condition } => {
                format!("{} is barred unless {}", name(at), with_values(rules, state, condition))
            }
            Self::Stuck { at, step } => format!("the crate at {} cannot be pushed {step}", name(at)),
            Self::NoLink { from, to: Some(to) } => {
                format!("no link or stairs lead from {} to {}", place(from), place(to))
            }
            Self::NoLink { from, to: None } => format!("no link or stairs lead that way from {}", place(from)),
            Self::CrateAtLinkEnd(at) => format!("a crate stands at the far end of the link, {}", name(at)),
            Self::BelowMin { at, variable, value } => {
                let (variable, bounds) = &rules.variables[variable];
                format!(
                    "at {} `{variable}` falls to {value}, below its `min` of {}",
                    place(at),
                    bounds.min.unwrap_or(0)
                )
            }
            Self::Door { at, key } => format!("the door at {} needs the key `{key}`", name(at)),
            Self::Exit { from, way } => format!("{} cannot be left going {way}", name(from)),
            Self::Entry { to, way } => format!("{} cannot be entered going {way}", name(to)),
            Self::Climb { to, rise, most } => format!("{} is a climb of {rise}, and `max_climb` is {most}", name(to)),
            Self::Drop { to, fall, most } => format!("{} is a drop of {fall}, and `max_drop` is {most}", name(to)),
            Self::Corner { to, both: true, .. } => format!("the step to {} squeezes between two walls", place(to)),
            Self::Corner { to, wall, .. } => {
                format!("the step to {} cuts the corner of the wall at {}", place(to), name(wall))
            }
            Self::Reverse(heading) => format!("the walker is heading {heading} and may not reverse"),
            Self::LongRun { heading, most } => {
                format!("the walker may go {heading} at most {} in a row (`max_run`)", count(most.into(), "step"))
            }
            Self::ShortRun { run, least } => format!("the walker turns {}", too_soon(run, least)),
            Self::Spent { at, ability } => format!("{} needs `{ability}`, which has no charges left", name(at)),
            Self::Cooling { at, ability, ticks } => {
                format!("{} needs `{ability}`, whose cooldown has {} to go", name(at), count(ticks, "tick"))
            }
            Self::Deadly(at, None) => format!("{} is deadly", name(at)),
            Self::Deadly(at, Some(when)) => format!("{} is deadly while {}", name(at), with_values(rules, state, when)),
            Self::Hot { at, tick, danger } => hot(level, at, tick, danger),
            Self::Trade { from, to, patrol } => {
                format!("the walker runs into {} between {} and {}", patrol_name(level, patrol), place(from), place(to))
            }
            Self::Endless(at) => format!("the walker is thrown round through {} for ever", place(at)),
            Self::TooLong | Self::Overflow(_) => "the action is past a limit".into(),
        }
    }
}

/// A walker as the level's users know it.
pub(super) fn who(level: &Level, walker: usize) -> String {
    let Some(team) = level.team() else { return "the walker".into() };
    let label = one_line(&team.label(walker));
    if label == walker.to_string() { format!("walker {walker}") } else { label }
}

/// A cell as the level's users know it.
pub(super) fn name(level: &Level, cell: Cell) -> String {
    labelled(level, cell, level.label(cell))
}

/// Where the walker stands, as the level's users know it.
pub(super) fn place(level: &Level, cell: Cell) -> String {
    labelled(level, cell, level.walker_label(cell))
}

fn labelled(level: &Level, cell: Cell, [first, second]: [f64; 2]) -> String {
    if level.has_floors() { format!("({first}, {second}, {})", cell.z) } else { format!("({first}, {second})") }
}

/// An expression, and what the names in it stand for now.
pub(super) fn with_values(rules: &Rules, state: &State, expr: &Expr) -> String {
    let describe = |name| {
        let value = rules.value_of(state, name)?;
        Some(match rules.fixtures.switches.plates.get(name) {
            Some(cells) => {
                let covered = cells.len() - rules.fixtures.switches.bare_plates(name, &state.crates)?.count();
                format!("crates cover {covered} of the {} of `{name}`", count(cells.len() as u64, "plate"))
            }
            None if rules.pressed.get(name) == Some(&true) => format!("a button of `{name}` is pressed"),
            None if rules.pressed.contains_key(name) => format!("no button of `{name}` is pressed"),
            None => format!("`{name}` is {value}"),
        })
    };
    let values = Vec::from_iter(BTreeSet::from_iter(expr.names()).into_iter().filter_map(describe));
    let text = one_line(expr.as_str());
    if values.is_empty() { format!("`{text}`") } else { format!("`{text}` ({})", values.join(", ")) }
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

pub(super) fn hot(level: &Level, at: Cell, tick: u64, danger: Danger) -> String {
    let at = name(level, at);
    let when = if tick > LAST_TICK { "in the end".into() } else { format!("at tick {tick}") };
    match danger {
        Danger::Hazard => format!("a hazard covers {at} {when}"),
        Danger::Fire => format!("{at} is on fire {when}"),
        Danger::Patrol(index) => format!("{} is on {at} {when}", patrol_name(level, Some(index))),
        Danger::Unit => format!("{} is on {at} {when}", patrol_name(level, None)),
    }
}

fn patrol_name(level: &Level, index: Option<usize>) -> String {
    let Some(index) = index else { return "another unit".into() };
    if level.patrols().len() == 1 { "the patrol".into() } else { format!("patrol {}", index + 1) }
}

pub(super) fn too_soon(run: u32, least: u32) -> String {
    format!("after {} in one heading, and `min_run` is {least}", count(run.into(), "step"))
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
