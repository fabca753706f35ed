//! What one cell is like.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::danger::Window;
use super::expr::{Expr, Script};
use super::geometry::{Cell, Direction, Directions};

/// What a cell is like: floor, wall, or floor with rules.
///
/// ```
/// use waygrid::Tile;
///
/// let muddy_gate = Tile::floor().with_cost(3.0).with_door("brass");
/// assert_eq!(muddy_gate.door(), Some("brass"));
/// ```
#[derive(Clone, Debug)]
pub struct Tile {
    cost: f64,
    /// Whether a cost was given. If not, the cost follows the ticks.
    priced: bool,
    wall: bool,
    start: bool,
    goal: bool,
    // Shared, so that a tile is small and quick to copy.
    rules: Option<Arc<Rules>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rules {
    pub deadly: bool,
    pub ice: bool,
    pub height: f64,
    pub exits: Directions,
    pub entries: Directions,
    pub fences: Directions,
    pub spring: Option<u32>,
    pub conveyor: Option<Direction>,
    pub portal: Option<Portal>,
    pub hazard: Option<Window>,
    pub color: Option<String>,
    pub key: Option<String>,
    pub drop: Option<String>,
    pub door: Option<String>,
    pub needs: Option<String>,
    pub refills: Option<String>,
    pub condition: Option<Expr>,
    pub script: Option<Script>,
    pub ticks: u32,
    /// Where one of these five is set, the literal field is at its default.
    pub cost_expr: Option<Expr>,
    pub ticks_expr: Option<Expr>,
    pub deadly_expr: Option<Expr>,
    pub ice_expr: Option<Expr>,
    pub spring_expr: Option<Expr>,
    pub becomes: Option<char>,
    pub has_crate: bool,
    /// Only with `has_crate`.
    pub crate_kind: Option<String>,
    pub plate: Option<String>,
    pub takes: Option<String>,
    pub button: Option<String>,
    pub stairs: bool,
    pub label: Option<String>,
    pub symbol: Option<String>,
    pub fill: Option<String>,
}

static NO_RULES: Rules = Rules {
    deadly: false,
    ice: false,
    height: 0.0,
    exits: Directions::ALL,
    entries: Directions::ALL,
    fences: Directions::NONE,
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
    condition: None,
    script: None,
    ticks: 1,
    cost_expr: None,
    ticks_expr: None,
    deadly_expr: None,
    ice_expr: None,
    spring_expr: None,
    becomes: None,
    has_crate: false,
    crate_kind: None,
    plate: None,
    takes: None,
    button: None,
    stairs: false,
    label: None,
    symbol: None,
    fill: None,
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
    ($($(#[$doc:meta])* $getter:ident -> $read:ty, $setter:ident($field:ident: $type:ty) $($wrap:path)? $(, clears $expr:ident)?;)*) => {$(
        $(#[$doc])*
        pub fn $getter(&self) -> $read {
            self.rules().$field
        }

        #[doc = concat!("Sets [`", stringify!($getter), "`](Self::", stringify!($getter), ").")]
        #[must_use]
        pub fn $setter(self, $field: $type) -> Self {
            self.changed(|rules| {
                rules.$field = $($wrap)?($field.into());
                $(rules.$expr = None;)?
            })
        }
    )*};
}

macro_rules! parsed_fields {
    ($($(#[$doc:meta])* $field:ident, $setter:ident: $type:ty $(, clears $literal:ident)?;)*) => {$(
        $(#[$doc])*
        pub fn $field(&self) -> Option<&$type> {
            self.rules().$field.as_ref()
        }

        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter(self, $field: $type) -> Self {
            self.changed(|rules| {
                rules.$field = Some($field);
                $(rules.$literal = NO_RULES.$literal;)?
            })
        }
    )*};
}

impl Tile {
    /// The names of colours that [`fill`](Self::fill) can have.
    pub const FILL_NAMES: &'static [&'static str] = &[
        "red", "ruby", "crimson", "yellow", "gold", "golden", "brass", "orange", "amber", "copper", "green", "emerald",
        "jade", "blue", "sapphire", "cyan", "teal", "purple", "violet", "pink", "magenta", "brown", "bronze", "grey",
        "gray", "silver", "iron", "steel", "white", "black",
    ];

    /// Open floor that costs 1 to step into.
    pub const fn floor() -> Self {
        Self { cost: 1.0, priced: false, wall: false, start: false, goal: false, rules: None }
    }

    /// A cell that cannot be entered or flown over.
    pub const fn wall() -> Self {
        Self { cost: 1.0, priced: false, wall: true, start: false, goal: false, rules: None }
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

    /// The price of stepping in, unless there is a [`cost_expr`](Self::cost_expr). If none was set, its ticks.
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
        let tile = if self.cost_expr().is_some() { self.changed(|rules| rules.cost_expr = None) } else { self };
        // Adding zero turns -0 into 0.
        Self { cost: cost + 0.0, priced: true, ..tile }
    }

    /// The price of stepping in, in place of [`cost`](Self::cost). A value below 0 counts as 0.
    pub fn cost_expr(&self) -> Option<&Expr> {
        self.rules().cost_expr.as_ref()
    }

    /// Sets [`cost_expr`](Self::cost_expr).
    #[must_use]
    pub fn with_cost_expr(self, cost: Expr) -> Self {
        Self { cost: 1.0, priced: true, ..self.changed(|rules| rules.cost_expr = Some(cost)) }
    }

    /// Whether a walker can step in, for a cost that is a number from 0 up and no expression.
    pub(crate) fn has_fixed_price(&self) -> bool {
        !self.wall && !self.is_deadly() && self.cost_expr().is_none() && (0.0..f64::INFINITY).contains(&self.cost)
    }

    /// With another number as its cost, and all else as it is.
    pub(crate) fn repriced(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    pub(crate) fn is_priced(&self) -> bool {
        self.priced
    }

    /// How many ticks a step into it takes, unless there is a [`ticks_expr`](Self::ticks_expr).
    pub fn ticks(&self) -> u32 {
        self.rules().ticks
    }

    /// Sets [`ticks`](Self::ticks), and the cost too unless one is set.
    #[must_use]
    pub fn with_ticks(self, ticks: u32) -> Self {
        self.changed(|rules| (rules.ticks, rules.ticks_expr) = (ticks, None)).priced_by_ticks()
    }

    /// The ticks of a step into it, in place of [`ticks`](Self::ticks). A value below 1 counts as 1.
    pub fn ticks_expr(&self) -> Option<&Expr> {
        self.rules().ticks_expr.as_ref()
    }

    /// Sets [`ticks_expr`](Self::ticks_expr), and the cost too unless one is set.
    #[must_use]
    pub fn with_ticks_expr(self, ticks: Expr) -> Self {
        self.changed(|rules| (rules.ticks, rules.ticks_expr) = (1, Some(ticks))).priced_by_ticks()
    }

    fn priced_by_ticks(self) -> Self {
        if self.priced {
            return self;
        }
        let tile = self.changed(|rules| rules.cost_expr = rules.ticks_expr.as_ref().map(Expr::at_least_one));
        Self { cost: tile.ticks().into(), ..tile }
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
        is_deadly -> bool, with_deadly(deadly: bool), clears deadly_expr;
        /// Whether it slides the walker on, like a spring of 1.
        is_ice -> bool, with_ice(ice: bool), clears ice_expr;
        /// The height that [`Moves::max_climb`](crate::Moves::max_climb) and `max_drop` compare.
        height -> f64, with_height(height: f64);
        /// The directions of travel in which it may be left.
        exits -> Directions, with_exits(exits: impl Into<Directions>);
        /// The directions of travel in which it may be entered.
        entries -> Directions, with_entries(entries: impl Into<Directions>);
        /// The sides that nothing crosses, either way. They are read once, from the map as first drawn.
        fences -> Directions, with_fences(fences: impl Into<Directions>);
        /// How many cells it throws the walker.
        spring -> Option<u32>, with_spring(spring: u32) Some, clears spring_expr;
        /// The way it throws the walker, whichever way the walker came.
        conveyor -> Option<Direction>, with_conveyor(conveyor: Direction) Some;
        /// When it is hot.
        hazard -> Option<Window>, with_hazard(hazard: Window) Some;
        /// The character of the [legend](crate::LevelBuilder::legend) whose tile replaces it when the walker leaves.
        becomes -> Option<char>, with_becomes(becomes: char) Some;
        /// Whether a crate stands on it at first.
        has_crate -> bool, with_crate(has_crate: bool), clears crate_kind;
        /// Whether it is linked to stairs straight above and below.
        is_stairs -> bool, with_stairs(stairs: bool);
    }

    parsed_fields! {
        /// What must be true, or it is barred: the `if` of a level file.
        condition, with_condition: Expr;
        /// What runs on entering: the `do` of a level file.
        script, with_script: Script;
        /// When entering is fatal, in place of [`is_deadly`](Self::is_deadly).
        deadly_expr, with_deadly_expr: Expr, clears deadly;
        /// When it slides the walker on, in place of [`is_ice`](Self::is_ice).
        ice_expr, with_ice_expr: Expr, clears ice;
        /// How far it throws, in place of [`spring`](Self::spring). A value below 1 counts as no spring.
        spring_expr, with_spring_expr: Expr, clears spring;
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
        /// The name that is true in expressions while every plate of that name has a crate on it.
        plate, with_plate;
        /// The one [kind](Self::crate_kind) of crate that counts on this plate.
        takes, with_takes;
        /// The name that is true in expressions while a crate, or a walker's own cell, is on any button of that name.
        button, with_button;
        /// What pictures and their keys call it. It changes no rule.
        label, with_label;
        /// The character that pictures draw on it. It changes no rule.
        symbol, with_symbol;
        /// The colour that pictures paint it, as `#rgb`, `#rrggbb` or a [name](Self::FILL_NAMES). It changes no rule.
        fill, with_fill;
    }

    /// The kind of the [crate](Self::has_crate) that stands on it at first, if that has one.
    pub fn crate_kind(&self) -> Option<&str> {
        self.rules().crate_kind.as_deref()
    }

    /// Puts a crate of this kind on it.
    #[must_use]
    pub fn with_crate_kind(self, kind: impl Into<String>) -> Self {
        self.changed(|rules| (rules.has_crate, rules.crate_kind) = (true, Some(kind.into())))
    }

    /// Its expressions, each with its key in a level file.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = (&'static str, &Expr)> {
        let fields = [self.condition(), self.ticks_expr(), self.cost_expr(), self.deadly_expr(), self.ice_expr()];
        let keys = ["if", "ticks", "cost", "deadly", "ice", "spring"].into_iter();
        keys.zip(fields.into_iter().chain([self.spring_expr()])).filter_map(|(key, expr)| Some((key, expr?)))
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
        self.changed(|rules| {
            (rules.spring, rules.ice, rules.conveyor) = (None, false, None);
            (rules.spring_expr, rules.ice_expr) = (None, None);
        })
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.rules.as_deref().unwrap_or(&NO_RULES)
    }

    pub(crate) fn changed(self, change: impl FnOnce(&mut Rules)) -> Self {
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

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        let Self { cost, priced: _, wall, start, goal, rules } = self;
        (cost, wall, start, goal, rules) == (&other.cost, &other.wall, &other.start, &other.goal, &other.rules)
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
            (bits(rules.height), rules.fences, rules.spring, rules.conveyor, &rules.portal, rules.hazard).hash(state);
            (&rules.color, &rules.key, &rules.drop, &rules.door, &rules.needs, &rules.refills).hash(state);
            (&rules.condition, &rules.script, rules.ticks, rules.becomes, &rules.plate).hash(state);
            [&rules.crate_kind, &rules.takes, &rules.button, &rules.label, &rules.symbol, &rules.fill].hash(state);
            [&rules.cost_expr, &rules.ticks_expr, &rules.deadly_expr, &rules.ice_expr, &rules.spring_expr].hash(state);
        }
    }
}
