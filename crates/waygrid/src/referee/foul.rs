//! Why something is not allowed, and how to say so.

use super::heat::Danger;
use crate::level::{Cell, Direction, LAST_TICK, Level, Step};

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
    Deadly(Cell),
    Hot {
        at: Cell,
        tick: u64,
        danger: Danger,
    },
    Trade {
        from: Cell,
        to: Cell,
        patrol: usize,
    },
    Endless(Cell),
    /// Not a foul but a limit: the hops were not followed to their end.
    TooManyHops,
}

/// Why the goal does not hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shortfall<'a> {
    Away { at: Cell, nearest: Cell, within: u32 },
    Key(&'a str),
    Late { tick: u64, by: u64 },
    Unsafe { at: Cell, tick: u64, danger: Danger },
    ShortRun { run: u32, least: u32 },
}

impl Foul<'_> {
    pub fn words(self, level: &Level) -> String {
        let name = |cell| name(level, cell);
        match self {
            Self::NotAStep(step) => format!("{step} is not one of the level's steps"),
            Self::NoWaiting => "the level does not allow waiting".into(),
            Self::Edge { from, step } => format!("going {step} from {} leaves the map", name(from)),
            Self::Wall(at) => format!("{} is a wall", name(at)),
            Self::Door { at, key } => format!("the door at {} needs the key `{key}`", name(at)),
            Self::Exit { from, way } => format!("{} cannot be left going {way}", name(from)),
            Self::Entry { to, way } => format!("{} cannot be entered going {way}", name(to)),
            Self::Climb { to, rise, most } => format!("{} is a climb of {rise}, and `max_climb` is {most}", name(to)),
            Self::Drop { to, fall, most } => format!("{} is a drop of {fall}, and `max_drop` is {most}", name(to)),
            Self::Corner { to, both: true, .. } => format!("the step to {} squeezes between two walls", name(to)),
            Self::Corner { to, wall, .. } => {
                format!("the step to {} cuts the corner of the wall at {}", name(to), name(wall))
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
            Self::Deadly(at) => format!("{} is deadly", name(at)),
            Self::Hot { at, tick, danger } => hot(level, at, tick, danger),
            Self::Trade { from, to, patrol } => {
                format!("the walker runs into {} between {} and {}", patrol_name(level, patrol), name(from), name(to))
            }
            Self::Endless(at) => format!("the walker is thrown round through {} for ever", name(at)),
            Self::TooManyHops => "the walker is thrown too many times to follow".into(),
        }
    }
}

impl Shortfall<'_> {
    pub fn words(self, level: &Level) -> String {
        let name = |cell| name(level, cell);
        match self {
            Self::Away { at, nearest, within: 0 } => {
                format!("the route ends at {}, not on the goal at {}", name(at), name(nearest))
            }
            Self::Away { at, nearest, within } => {
                format!("the route ends at {}, not within {within} of the goal at {}", name(at), name(nearest))
            }
            Self::Key(key) => format!("the route ends without the key `{key}`"),
            Self::Late { tick, by } => format!("the route ends at tick {tick}, but must end by tick {by}"),
            Self::Unsafe { at, tick, danger } => {
                format!("the route does not end in safety: {}", hot(level, at, tick, danger))
            }
            Self::ShortRun { run, least } => format!("the route ends {}", too_soon(run, least)),
        }
    }
}

/// A cell as the level's users know it.
pub(super) fn name(level: &Level, cell: Cell) -> String {
    let [first, second] = level.label(cell);
    format!("({first}, {second})")
}

fn hot(level: &Level, at: Cell, tick: u64, danger: Danger) -> String {
    let at = name(level, at);
    let when = if tick > LAST_TICK { "in the end".into() } else { format!("at tick {tick}") };
    match danger {
        Danger::Hazard => format!("a hazard covers {at} {when}"),
        Danger::Fire => format!("{at} is on fire {when}"),
        Danger::Patrol(index) => format!("{} is on {at} {when}", patrol_name(level, index)),
    }
}

fn patrol_name(level: &Level, index: usize) -> String {
    if level.patrols().len() == 1 { "the patrol".into() } else { format!("patrol {}", index + 1) }
}

fn too_soon(run: u32, least: u32) -> String {
    format!("after {} in one heading, and `min_run` is {least}", count(run.into(), "step"))
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
