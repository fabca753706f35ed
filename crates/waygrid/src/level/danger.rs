//! What makes cells hot: hazards, fires and patrols.

use super::geometry::Cell;
use super::shape::Metric;
use super::trail::Trail;

/// The ticks from `from` up to but not including `until`, again `every` so many ticks.
///
/// ```
/// use waygrid::Window;
///
/// let spikes = Window::between(0, 2).with_every(4); // ticks 0, 1, 4, 5, 8, 9, ...
/// assert_eq!(spikes.until, Some(2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Window {
    /// The first hot tick.
    pub from: u64,
    /// The first tick that is safe again; `None` for never.
    pub until: Option<u64>,
    /// The period with which it repeats. Needs `until`.
    pub every: Option<u64>,
}

impl Window {
    /// From this tick on, for ever.
    pub const fn starting(from: u64) -> Self {
        Self { from, until: None, every: None }
    }

    /// From `from` up to but not including `until`.
    pub const fn between(from: u64, until: u64) -> Self {
        Self { from, until: Some(until), every: None }
    }

    setters! { with_every: every: u64 => Some }
}

/// Makes a cell, and those within `blast` of it, hot during a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hazard {
    /// The centre.
    pub at: Cell,
    /// When it is hot.
    pub window: Window,
    /// How far it reaches. Walls are no shelter.
    pub blast: u32,
    /// How `blast` is measured.
    pub metric: Metric,
}

impl Hazard {
    /// A hazard on one cell.
    pub fn new(at: impl Into<Cell>, window: Window) -> Self {
        Self { at: at.into(), window, blast: 0, metric: Metric::Manhattan }
    }

    setters! { with_blast: blast: u32, with_metric: metric: Metric }
}

/// Spreads four ways (six on hexes) from a cell and burns for ever. Only walls stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fire {
    /// Where it breaks out.
    pub at: Cell,
    /// The tick at which it breaks out.
    pub from: u64,
    /// Ticks that it takes to spread by one cell.
    pub pace: u64,
}

impl Fire {
    /// A fire that breaks out at tick 0 and spreads a cell a tick.
    pub fn new(at: impl Into<Cell>) -> Self {
        Self { at: at.into(), from: 0, pace: 1 }
    }

    setters! { with_from: from: u64, with_pace: pace: u64 }
}

/// A guard that makes the cell it stands on hot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Patrol {
    pub(crate) trail: Trail,
    /// The tick at which it appears.
    pub from: u64,
    /// What it does at the end of its path.
    pub repeat: Repeat,
    /// Whether the walker may trade cells with it.
    pub swap: bool,
}

/// What a patrol does at the end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// Starts again.
    #[default]
    Loop,
    /// Goes back and forth, without pausing at the ends.
    Bounce,
    /// Leaves the map.
    Once,
}

impl Patrol {
    /// A patrol that loops over `path`, a cell a tick.
    pub fn new(path: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { trail: path.into_iter().map(Into::into).collect(), from: 0, repeat: Repeat::Loop, swap: false }
    }

    /// Its cell at each tick, up to the end of the path.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        self.trail.cells()
    }

    setters! { with_from: from: u64, with_repeat: repeat: Repeat, with_swap: swap: bool }
}

/// A list of hazards at twelve bytes each: neighbours that differ only in place and time share the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hazards {
    pub volleys: Vec<Volley>,
}

/// Hazards of one shape on one floor.
#[derive(Clone, Debug)]
pub(crate) struct Volley {
    /// The window of a strike with no delay.
    pub window: Window,
    pub blast: u32,
    pub metric: Metric,
    pub floor: u32,
    /// Each strike's x, y and delay.
    pub strikes: Vec<[u32; 3]>,
}

impl Volley {
    /// On the lowest floor, with the default metric.
    pub fn new(window: Window, blast: u32, strikes: Vec<[u32; 3]>) -> Self {
        Self { window, blast, metric: Metric::Manhattan, floor: 0, strikes }
    }

    pub fn hazard(&self, [x, y, delay]: [u32; 3]) -> Hazard {
        let Window { from, until, every } = self.window;
        let delay = u64::from(delay);
        let window = Window { from: from + delay, until: until.map(|until| until + delay), every };
        Hazard { at: Cell { x, y, z: self.floor }, window, blast: self.blast, metric: self.metric }
    }
}

impl Hazards {
    pub fn push(&mut self, hazard: Hazard) {
        let Window { from, until, every } = hazard.window;
        let delay = u32::try_from(from.min(until.unwrap_or(from))).unwrap_or(0);
        let shift = u64::from(delay);
        let window = Window { from: from - shift, until: until.map(|until| until - shift), every };
        let strike = [hazard.at.x, hazard.at.y, delay];
        let (blast, metric, floor) = (hazard.blast, hazard.metric, hazard.at.z);
        match self.volleys.last_mut() {
            Some(last) if (last.window, last.blast, last.metric, last.floor) == (window, blast, metric, floor) => {
                last.strikes.push(strike)
            }
            _ => self.volleys.push(Volley { metric, floor, ..Volley::new(window, blast, vec![strike]) }),
        }
    }

    pub fn len(&self) -> usize {
        self.volleys.iter().map(|volley| volley.strikes.len()).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = Hazard> {
        self.volleys.iter().flat_map(|volley| volley.strikes.iter().map(|&strike| volley.hazard(strike)))
    }
}

impl PartialEq for Hazards {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
