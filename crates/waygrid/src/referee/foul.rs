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
    NoWaiting,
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

/// Why the goal does not hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shortfall<'a> {
    Away { at: Cell, nearest: Cell, within: u32 },
    Key(&'a str),
    Condition(&'a Expr),
    Late { tick: u64, by: u64 },
    Unsafe { at: Cell, tick: u64, danger: Danger },
    ShortRun { run: u32, least: u32 },
}

impl Foul<'_> {
    /// The error that it is, if it is a value out of range.
    pub fn overflow(self) -> Option<Error> {
        let Self::Overflow(text) = self else { return None };
        Some(Error::limit(Limit::Range, format!("a value in `{}` is past the limit of 2^31", one_line(text))))
    }

    /// `state` is as the foul left it.
    pub fn words(self, rules: &Rules, state: &State) -> String {
        let level = rules.level;
        let (name, place) = (|cell| name(level, cell), |cell| place(level, cell));
        match self {
            Self::NotAStep(step) => format!("{step} is not one of the level's steps"),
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

impl Shortfall<'_> {
    pub fn words(self, rules: &Rules, state: &State) -> String {
        let (level, switches) = (rules.level, &rules.fixtures.switches);
        let (name, place) = (|cell| name(level, cell), |cell| place(level, cell));
        match self {
            Self::Away { at, nearest, within: 0 } => {
                format!("the route ends at {}, not on the goal at {}", place(at), place(nearest))
            }
            Self::Away { at, nearest, within } => {
                format!("the route ends at {}, not within {within} of the goal at {}", place(at), place(nearest))
            }
            Self::Key(key) => format!("the route ends without the key `{key}`"),
            Self::Condition(condition)
                if let Some(mut bare) = switches.bare_plates(condition.as_str().trim(), &state.crates)
                    && let Some((cell, takes)) = bare.next() =>
            {
                let plate = match switches.plates.len() {
                    1 => "plate".into(),
                    _ => format!("plate of `{}`", condition.as_str().trim()),
                };
                match takes {
                    Some(kind) => format!("the goal needs a crate of the kind `{kind}` on {}", name(cell)),
                    None => format!("the goal needs a crate on every {plate}, and there is none on {}", name(cell)),
                }
            }
            Self::Condition(condition) => format!("the goal needs {}", with_values(rules, state, condition)),
            Self::Late { tick, by } => format!("the route ends at tick {tick}, but must end by tick {by}"),
            Self::Unsafe { at, tick, danger } => {
                format!("the route does not end in safety: {}", hot(level, at, tick, danger))
            }
            Self::ShortRun { run, least } => format!("the route ends {}", too_soon(run, least)),
        }
    }
}

/// A cell as the level's users know it.
fn name(level: &Level, cell: Cell) -> String {
    labelled(level, cell, level.label(cell))
}

/// Where the walker stands, as the level's users know it.
pub(super) fn place(level: &Level, cell: Cell) -> String {
    labelled(level, cell, level.walker_label(cell))
}

fn labelled(level: &Level, cell: Cell, [first, second]: [f64; 2]) -> String {
    if level.has_floors() { format!("({first}, {second}, {})", cell.z) } else { format!("({first}, {second})") }
}

/// An expression, and what its variables and plates are now.
fn with_values(rules: &Rules, state: &State, expr: &Expr) -> String {
    let describe = |name| {
        let value = rules.value_of(state, name)?;
        Some(match rules.fixtures.switches.plates.get(name) {
            Some(cells) => {
                let covered = cells.len() - rules.fixtures.switches.bare_plates(name, &state.crates)?.count();
                format!("crates cover {covered} of the {} of `{name}`", count(cells.len() as u64, "plate"))
            }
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

fn hot(level: &Level, at: Cell, tick: u64, danger: Danger) -> String {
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

fn too_soon(run: u32, least: u32) -> String {
    format!("after {} in one heading, and `min_run` is {least}", count(run.into(), "step"))
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
