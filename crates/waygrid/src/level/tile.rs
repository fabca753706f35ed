//! What one cell is like.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::danger::Window;
use super::geometry::{Cell, Direction, Directions};

/// What a cell is like: floor, wall, or floor with rules.
///
/// ```
/// use waygrid::Tile;
///
/// let muddy_gate = Tile::floor().with_cost(3.0).with_door("brass");
/// assert_eq!(muddy_gate.door(), Some("brass"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    cost: f64,
    wall: bool,
    start: bool,
    goal: bool,
    // Boxed, so that a grid with a different cost in every cell stays small.
    rules: Option<Arc<Rules>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Rules {
    deadly: bool,
    ice: bool,
    height: f64,
    exits: Directions,
    entries: Directions,
    spring: Option<u32>,
    conveyor: Option<Direction>,
    portal: Option<Portal>,
    hazard: Option<Window>,
    color: Option<String>,
    key: Option<String>,
    drop: Option<String>,
    door: Option<String>,
    needs: Option<String>,
    refills: Option<String>,
}

static NO_RULES: Rules = Rules {
    deadly: false,
    ice: false,
    height: 0.0,
    exits: Directions::ALL,
    entries: Directions::ALL,
    spring: None,
    conveyor: None,
    portal: None,
    hazard: None,
    color: None,
    key: None,
    drop: None,
    door: None,
    needs: None,
    refills: None,
};

/// Where a portal leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Portal {
    /// To the one other cell whose portal has this name, and back.
    Named(String),
    /// One way, to this cell.
    To(Cell),
}

macro_rules! name_fields {
    ($($(#[$doc:meta])* $field:ident, $setter:ident;)*) => {$(
        $(#[$doc])*
        pub fn $field(&self) -> Option<&str> {
            self.rules().$field.as_deref()
        }

        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter(self, name: impl Into<String>) -> Self {
            self.changed(|rules| rules.$field = Some(name.into()))
        }
    )*};
}

macro_rules! value_fields {
    ($($(#[$doc:meta])* $getter:ident -> $read:ty, $setter:ident($field:ident: $type:ty) $($wrap:path)?;)*) => {$(
        $(#[$doc])*
        pub fn $getter(&self) -> $read {
            self.rules().$field
        }

        #[doc = concat!("Sets [`", stringify!($getter), "`](Self::", stringify!($getter), ").")]
        #[must_use]
        pub fn $setter(self, $field: $type) -> Self {
            self.changed(|rules| rules.$field = $($wrap)?($field.into()))
        }
    )*};
}

impl Tile {
    /// Open floor that costs 1 to step into.
    pub const fn floor() -> Self {
        Self { cost: 1.0, wall: false, start: false, goal: false, rules: None }
    }

    /// A cell that cannot be entered or flown over.
    pub const fn wall() -> Self {
        Self { cost: 1.0, wall: true, start: false, goal: false, rules: None }
    }

    /// The tile of a character that every map knows: `.`, `#`, `S`, `G` and the digits.
    pub(crate) fn built_in(character: char) -> Option<Self> {
        match character {
            '.' => Some(Self::floor()),
            '#' => Some(Self::wall()),
            'S' => Some(Self::floor().with_start(true)),
            'G' => Some(Self::floor().with_goal(true)),
            _ => character.to_digit(10).map(|digit| Self::floor().with_cost(f64::from(digit))),
        }
    }

    /// The price of stepping in.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether it can be neither entered nor flown over.
    pub fn is_wall(&self) -> bool {
        self.wall
    }

    /// Sets [`cost`](Self::cost).
    #[must_use]
    pub fn with_cost(self, cost: f64) -> Self {
        // Adding zero turns -0 into 0.
        Self { cost: cost + 0.0, ..self }
    }

    /// Sets [`is_wall`](Self::is_wall).
    #[must_use]
    pub fn with_wall(self, wall: bool) -> Self {
        Self { wall, ..self }
    }

    /// Marks the tile's cells as starts. Building moves the mark to [`Level::starts`](crate::Level::starts).
    #[must_use]
    pub fn with_start(self, start: bool) -> Self {
        Self { start, ..self }
    }

    /// Marks the tile's cells as goals. Building moves the mark to [`Goal::at`](crate::Goal::at).
    #[must_use]
    pub fn with_goal(self, goal: bool) -> Self {
        Self { goal, ..self }
    }

    pub(crate) fn marks_start(&self) -> bool {
        self.start
    }

    pub(crate) fn marks_goal(&self) -> bool {
        self.goal
    }

    /// Whether it has no rule but [`is_wall`](Self::is_wall) and [`cost`](Self::cost). For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn is_plain(&self) -> bool {
        self.rules.is_none()
    }

    value_fields! {
        /// Whether entering is fatal. It can be flown over.
        is_deadly -> bool, with_deadly(deadly: bool);
        /// Whether it slides the walker on, like a spring of 1.
        is_ice -> bool, with_ice(ice: bool);
        /// The height that [`Moves::max_climb`](crate::Moves::max_climb) and `max_drop` compare.
        height -> f64, with_height(height: f64);
        /// The directions of travel in which it may be left.
        exits -> Directions, with_exits(exits: impl Into<Directions>);
        /// The directions of travel in which it may be entered.
        entries -> Directions, with_entries(entries: impl Into<Directions>);
        /// How many cells it throws the walker.
        spring -> Option<u32>, with_spring(spring: u32) Some;
        /// The way it throws the walker, whichever way the walker came.
        conveyor -> Option<Direction>, with_conveyor(conveyor: Direction) Some;
        /// When it is hot.
        hazard -> Option<Window>, with_hazard(hazard: Window) Some;
    }

    name_fields! {
        /// The colour that entering gives the walker.
        color, with_color;
        /// The key that entering gains.
        key, with_key;
        /// The key that entering loses.
        drop, with_drop;
        /// The key without which it is barred.
        door, with_door;
        /// The ability that stepping in uses.
        needs, with_needs;
        /// The ability whose charges entering restores.
        refills, with_refills;
    }

    /// Where entering sends the walker.
    pub fn portal(&self) -> Option<&Portal> {
        self.rules().portal.as_ref()
    }

    /// Sets [`portal`](Self::portal).
    #[must_use]
    pub fn with_portal(self, portal: Portal) -> Self {
        self.changed(|rules| rules.portal = Some(portal))
    }

    pub(crate) fn without_door(self) -> Self {
        self.changed(|rules| rules.door = None)
    }

    pub(crate) fn without_drop(self) -> Self {
        self.changed(|rules| rules.drop = None)
    }

    pub(crate) fn without_hazard(self) -> Self {
        self.changed(|rules| rules.hazard = None)
    }

    pub(crate) fn without_portal(self) -> Self {
        self.changed(|rules| rules.portal = None)
    }

    pub(crate) fn without_throw(self) -> Self {
        self.changed(|rules| (rules.spring, rules.ice, rules.conveyor) = (None, false, None))
    }

    fn rules(&self) -> &Rules {
        self.rules.as_deref().unwrap_or(&NO_RULES)
    }

    fn changed(self, change: impl FnOnce(&mut Rules)) -> Self {
        let mut rules = self.rules.map_or_else(|| NO_RULES.clone(), Arc::unwrap_or_clone);
        change(&mut rules);
        Self { rules: (rules != NO_RULES).then(|| Arc::new(rules)), ..self }
    }
}

impl Default for Tile {
    fn default() -> Self {
        Self::floor()
    }
}

// A NaN makes a tile unequal to itself, but no level with one is ever built.
impl Eq for Tile {}

impl Hash for Tile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Whole numbers differ only in their high bits, which a multiplying hash mixes poorly.
        let bits = |number: f64| (number + 0.0).to_bits().swap_bytes();
        (bits(self.cost), self.wall, self.start, self.goal).hash(state);
        if let Some(rules) = &self.rules {
            (bits(rules.height), rules.spring, rules.conveyor, &rules.portal, rules.hazard).hash(state);
            (&rules.color, &rules.key, &rules.drop, &rules.door, &rules.needs, &rules.refills).hash(state);
        }
    }
}
