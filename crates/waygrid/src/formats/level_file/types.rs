//! The keys of a level file. The JSON Schema is made from these types, and shows their comments as help.

use std::collections::BTreeMap;

use serde::de::{self, value::MapAccessDeserializer};

use super::values::{Cells, Computed, CrateValue, Forms, OneCell, Pair, Place, PortalValue, Written, forms};
use crate::level::{
    Diagonal, Direction, Directions, Expr, Hex, Metric, Mirror, Pursuit, Repeat, Script, Step, Steps, TeamMoves, Tile,
    Window, Wrap,
};

/// Declares tables of the file. An unknown key is a mistake, and so is a list, from which serde would fill the keys.
macro_rules! tables {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[serde(deny_unknown_fields, remote = "Self")]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(!remote))]
        $(#[$meta])*
        pub(in crate::formats) struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        forms! { $name: "a table" { @table table => $name::deserialize(MapAccessDeserializer::new(table)), } }
    )*
        /// The keys of each table, the top level's first.
        pub(super) const KEYS: &[&[&str]] = &[$(&[$(stringify!($field)),*]),*];
    };
}

tables! {
    /// A waygrid level: a map and its rules. Without `map`, `floors` or `size`, it is a rules file.
    struct LevelFile {
        /// The version of the level format, which is 1.
        #[allow(dead_code, reason = "it is checked before the other keys are read")]
        version: Option<u32>,
        /// What the level is called.
        title: Option<String>,
        /// Rows of characters, one a cell. Built in: `.` floor, `#` wall, `S` start, `G` goal, a digit for a cost.
        map: Option<String>,
        /// `[width, height]` of open floor, in place of `map`.
        size: Option<Pair<u64>>,
        /// Maps of one size in place of `map`, the lowest first. Cells are then `[x, y, z]`.
        floors: Option<Vec<String>>,
        /// Which edges lead to the opposite one.
        wrap: Option<Written<Wrap>>,
        /// Makes the cells hexes, with these rows shifted east or these columns shifted south.
        hex: Option<Written<Hex>>,
        /// Where the walker starts; of several cells, the best. Default: the tiles marked `start`.
        start: Option<Cells>,
        /// How the `[[walkers]]` move together.
        team: Option<TeamTable>,
        /// Several walkers, in place of `start`. They are numbered from 0.
        walkers: Option<Vec<WalkerTable>>,
        /// The whole numbers that the walker carries, by name.
        vars: Option<BTreeMap<String, Written<VariableTable>>>,
        /// What each character of the map stands for.
        tiles: Option<BTreeMap<String, TileFields>>,
        /// Tile fields laid over single cells, in order.
        cells: Option<Vec<TileFields>>,
        /// How the walker may move.
        moves: Option<MovesTable>,
        /// What a tile can `need`, by name.
        abilities: Option<BTreeMap<String, AbilityTable>>,
        /// Moves between cells that are not neighbours, such as ladders.
        links: Option<Vec<LinkTable>>,
        /// Cells that are hot for a while.
        hazards: Option<Vec<HazardTable>>,
        /// Fires that spread and burn for ever.
        fires: Option<Vec<FireTable>>,
        /// Guards that walk a path.
        patrols: Option<Vec<PatrolTable>>,
        /// Enemies that go toward the nearest walker after every action.
        chasers: Option<Vec<ChaserTable>>,
        /// When the route may end.
        goal: Option<GoalTable>,
        /// How people name the cells. It changes labels only.
        frame: Option<FrameTable>,
        /// Kinds of unit, by name: each is the level with these keys laid over it.
        profiles: Option<BTreeMap<String, ProfileTable>>,
        /// In a rules file: what an editor's layers, tiles, entities and properties mean, by name.
        names: Option<BTreeMap<String, serde_json::Value>>,
    }

    /// A kind of unit.
    struct ProfileTable {
        /// What characters of the map stand for, in place of the level's meanings.
        tiles: Option<BTreeMap<String, TileFields>>,
        /// How it may move.
        moves: Option<MovesTable>,
        /// What a tile can `need`, by name.
        abilities: Option<BTreeMap<String, AbilityTable>>,
        /// The whole numbers that it carries, by name.
        vars: Option<BTreeMap<String, Written<VariableTable>>>,
    }

    /// What a cell is like.
    struct TileFields {
        /// The cells that these fields are laid over.
        at: Option<Cells>,
        /// It can be neither entered nor flown over.
        wall: Option<bool>,
        /// Entering it is fatal, but it can be flown over.
        deadly: Option<Computed<bool>>,
        /// The price of stepping in. Default: its `ticks`.
        cost: Option<Computed<f64>>,
        /// The walker may start here.
        start: Option<bool>,
        /// The route may end here.
        goal: Option<bool>,
        /// The colour that entering gives the walker.
        color: Option<String>,
        /// What `max_climb` and `max_drop` compare. Default 0.
        height: Option<f64>,
        /// The directions of travel in which it may be left.
        exits: Option<Vec<Written<Direction>>>,
        /// The directions of travel in which it may be entered.
        entries: Option<Vec<Written<Direction>>>,
        /// The sides that nothing crosses, either way.
        fences: Option<Vec<Written<Direction>>>,
        /// Throws the walker this many cells on.
        spring: Option<Computed<u32>>,
        /// Slides the walker one cell on.
        ice: Option<Computed<bool>>,
        /// Throws the walker this way.
        conveyor: Option<Written<Direction>>,
        /// A name that exactly two cells share, or the cell that it leads to.
        portal: Option<PortalValue>,
        /// The key that entering gains.
        key: Option<String>,
        /// The key that entering loses.
        drop: Option<String>,
        /// The key without which it is barred.
        door: Option<String>,
        /// The ability that stepping in uses.
        needs: Option<String>,
        /// The ability whose charges entering restores.
        refills: Option<String>,
        /// When it is hot.
        hazard: Option<WindowTable>,
        /// It is barred unless this is true.
        #[serde(rename = "if")]
        condition: Option<Written<Expr>>,
        /// Assignments that run on entering.
        #[serde(rename = "do")]
        script: Option<Written<Script>>,
        /// How many ticks a step into it takes. Default 1.
        ticks: Option<Computed<u32>>,
        /// The map character whose tile replaces it when the walker leaves.
        becomes: Option<Written<char>>,
        /// A crate stands here at first. A name is its kind.
        #[serde(rename = "crate")]
        has_crate: Option<CrateValue>,
        /// A name that is true in expressions while every plate of that name has a crate on it.
        plate: Option<String>,
        /// The one kind of crate that counts on this plate.
        takes: Option<String>,
        /// A name that is true in expressions while a crate or a walker is on any button of that name.
        button: Option<String>,
        /// It is linked to stairs straight above and below.
        stairs: Option<bool>,
        /// What pictures and their keys call it.
        label: Option<String>,
        /// The one character that pictures draw on it.
        symbol: Option<String>,
        /// The colour that pictures paint it: `#rgb`, `#rrggbb`, or a name such as `teal`.
        fill: Option<String>,
    }

    /// A variable with bounds.
    struct VariableTable {
        /// Its value at first.
        start: Option<Written<i64>>,
        /// A `do` that leaves it below this is fatal.
        min: Option<Written<i64>>,
        /// A `do` that leaves it above this has it cut to this.
        max: Option<Written<i64>>,
    }

    /// A move that the walker may take between two cells.
    struct LinkTable {
        /// Where it begins.
        from: OneCell,
        /// Where it ends.
        to: OneCell,
        /// Whether it may be taken the other way too. Default true.
        both: Option<bool>,
        /// Its price. Default: the cost of the tile that it ends on.
        cost: Option<f64>,
    }

    /// The ticks at which a tile is hot.
    struct WindowTable {
        /// The first hot tick. Default 0.
        from: Option<u64>,
        /// The first tick that is safe again. Default: never.
        until: Option<u64>,
        /// The period with which it repeats. Needs `until`.
        every: Option<u64>,
    }

    /// How the walker may move.
    struct MovesTable {
        /// "four" (the default), "eight", "knight", or a list of `[dx, dy]` leaps.
        steps: Option<Written<Steps>>,
        /// With "eight": the factor on a tile's cost for a diagonal step. Default "sqrt2".
        diagonal: Option<Written<Diagonal>>,
        /// With "eight": how many of the two cells beside a diagonal step may be walls. Default 0.
        corners: Option<u8>,
        /// The price of staying put for a tick. Without it, waiting is not allowed.
        wait: Option<f64>,
        /// The price of a quarter turn, or on hexes of a sixth of a circle.
        turn: Option<f64>,
        /// The first heading. Without it, the first step turns for free.
        facing: Option<Written<Direction>>,
        /// Whether the walker may step opposite to its heading. Default true.
        reverse: Option<bool>,
        /// Steps in one heading before it may change or the route may end.
        min_run: Option<u32>,
        /// The most steps in one heading.
        max_run: Option<u32>,
        /// The price of stepping onto a colour other than the walker's.
        color_change: Option<f64>,
        /// The greatest rise in height from one cell to the next.
        max_climb: Option<f64>,
        /// The greatest fall in height from one cell to the next.
        max_drop: Option<f64>,
        /// Whether each throw and portal jump takes a tick and pays for the tile that it lands on.
        timed_hops: Option<bool>,
        /// Assignments that run once in every step, link and wait.
        #[serde(rename = "do")]
        script: Option<Written<Script>>,
        /// Added to the price of a step that pushes a crate.
        push: Option<f64>,
        /// The side of the square that the walker covers, with its own cell at the top left. Default 1.
        size: Option<u32>,
        /// Whether a step pays the mean cost of the cell left and the cell entered.
        average: Option<bool>,
        /// Whether the route also pays the cost of its start cell.
        pay_start: Option<bool>,
        /// The most cells that one step may go in its direction. Default 1.
        reach: Option<u32>,
    }

    /// How several walkers move together.
    struct TeamTable {
        /// "in-turn": an action moves any one walker. "as-one": it moves them all in one direction. "at-once": each has a route of its own.
        moves: Option<Written<TeamMoves>>,
        /// Whether a walker leaves the board once it has arrived.
        leave: Option<bool>,
        /// Whether walkers may share cells.
        overlap: Option<bool>,
    }

    /// One of several walkers.
    struct WalkerTable {
        /// The cells of its body, or the map character that draws them. The first is its own cell.
        at: Place,
        /// Where its own cell must end. Default: the level's goal cells, or else anywhere.
        goal: Option<Place>,
        /// What people and expressions call it.
        name: Option<String>,
        /// Those of the level's steps that it may take. Default: all.
        steps: Option<Vec<Written<Step>>>,
        /// With "as-one": the part of each step that it turns round.
        mirror: Option<Written<Mirror>>,
        /// With "at-once": the one of `[profiles]` that it plays the level with.
        profile: Option<String>,
    }

    /// Enemies that follow the nearest walker. Meeting one is fatal.
    struct ChaserTable {
        /// The cells that have one each at first, or the map character that draws them.
        at: Place,
        /// The most cells that it goes after each action. Default 1.
        speed: Option<u32>,
        /// "route" (the default) takes a shortest way; "x" tries east or west first, and "y" north or south.
        way: Option<Written<Pursuit>>,
    }

    /// Something that the walker uses to step into a tile that needs it.
    struct AbilityTable {
        /// Added to the price of the step that uses it.
        cost: Option<f64>,
        /// How often it can be used. Default: without end.
        charges: Option<u64>,
        /// Ticks that must pass between two uses.
        cooldown: Option<u64>,
    }

    /// Cells that are hot for a while.
    struct HazardTable {
        /// Where it strikes.
        at: Cells,
        /// The first hot tick. Default 0.
        from: Option<u64>,
        /// The first tick that is safe again. Default: never.
        until: Option<u64>,
        /// The period with which it repeats. Needs `until`.
        every: Option<u64>,
        /// How far it reaches. Default 0.
        blast: Option<u32>,
        /// How `blast` is measured. Default "manhattan".
        metric: Option<Written<Metric>>,
    }

    /// A fire that spreads four ways, or six on hexes, until walls stop it.
    struct FireTable {
        /// Where it breaks out.
        at: Cells,
        /// The tick at which it breaks out. Default 0.
        from: Option<u64>,
        /// Ticks that it takes to spread by a cell. Default 1.
        pace: Option<u64>,
    }

    /// A guard that makes the cell it stands on hot.
    struct PatrolTable {
        /// Its cell at each tick.
        path: Option<Cells>,
        /// In place of `path`: the corners of its way, between which it walks a cell a tick.
        waypoints: Option<Cells>,
        /// The tick at which it appears. Default 0.
        from: Option<u64>,
        /// What it does at the end of its path. Default "loop".
        repeat: Option<Written<Repeat>>,
        /// Whether the walker may trade cells with it. Default false.
        swap: Option<bool>,
    }

    /// What must all hold for the route to end.
    struct GoalTable {
        /// The cells to reach one of. Default: the tiles marked `goal`.
        at: Option<Cells>,
        /// How near is near enough. Default 0.
        within: Option<u32>,
        /// How `within` is measured. Default "manhattan".
        metric: Option<Written<Metric>>,
        /// Whether the last cell must never be hot again.
        safe: Option<bool>,
        /// The keys to hold.
        keys: Option<Vec<String>>,
        /// The last tick at which the route may end.
        by: Option<u64>,
        /// What must be true besides.
        #[serde(rename = "if")]
        condition: Option<Written<Expr>>,
    }

    /// How people name the cells.
    struct FrameTable {
        /// The label of the corner cell. Default `[0, 0]`.
        origin: Option<Pair<f64>>,
        /// Whether rows are counted from the bottom.
        y_up: Option<bool>,
        /// Whether a label gives the row before the column.
        row_first: Option<bool>,
        /// The difference between the labels of neighbouring cells. Default 1.
        scale: Option<f64>,
        /// Whether a wide walker's place is named by its centre.
        centered: Option<bool>,
    }
}

impl LevelFile {
    /// The keys that give it a map, of which a level has one.
    pub fn map_keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        let keys = [("map", self.map.is_some()), ("floors", self.floors.is_some()), ("size", self.size.is_some())];
        keys.into_iter().filter_map(|(key, is_given)| is_given.then_some(key))
    }
}

impl TileFields {
    pub fn places_crate(&self) -> bool {
        self.has_crate.as_ref().is_some_and(CrateValue::is_crate)
    }

    /// The tile with these fields in place of its own.
    pub fn over(&self, mut tile: Tile) -> Tile {
        macro_rules! lay {
            ($($field:ident $(.$inner:tt)? => $setter:ident $($convert:expr)?),*) => {$(
                if let Some(value) = self.$field.clone() {
                    tile = tile.$setter($($convert)?(value $(.$inner)?));
                }
            )*};
        }
        macro_rules! lay_computed {
            ($($field:ident => $literal:ident or $expr:ident),*) => {$(
                tile = match self.$field.clone() {
                    Some(Computed::Literal(value)) => tile.$literal(value),
                    Some(Computed::Expr(expr)) => tile.$expr(expr),
                    None => tile,
                };
            )*};
        }
        let set = |list: Vec<Written<Direction>>| list.into_iter().map(|direction| direction.0).collect::<Directions>();
        let window = |WindowTable { from, until, every }| Window { from: from.unwrap_or(0), until, every };
        lay!(wall => with_wall, start => with_start, goal => with_goal, color => with_color, height => with_height);
        lay!(exits => with_exits set, entries => with_entries set, fences => with_fences set);
        lay!(conveyor.0 => with_conveyor, portal => with_portal Into::into);
        lay!(key => with_key, drop => with_drop, door => with_door, needs => with_needs, refills => with_refills);
        lay!(hazard => with_hazard window, condition.0 => with_condition, script.0 => with_script);
        lay!(becomes.0 => with_becomes, plate => with_plate, takes => with_takes, button => with_button);
        lay!(stairs => with_stairs, label => with_label, symbol => with_symbol, fill => with_fill);
        tile = match self.has_crate.clone() {
            Some(CrateValue::Flag(has_crate)) => tile.with_crate(has_crate),
            Some(CrateValue::Kind(kind)) => tile.with_crate_kind(kind),
            None => tile,
        };
        lay_computed!(cost => with_cost or with_cost_expr, ticks => with_ticks or with_ticks_expr);
        lay_computed!(deadly => with_deadly or with_deadly_expr, ice => with_ice or with_ice_expr);
        lay_computed!(spring => with_spring or with_spring_expr);
        tile
    }
}
