//! The set of rules that a level or a query uses.
//!
//! Every part of a level is destructured here with no `..`, so a new rule does not compile until it has a feature.
//! Accelerators and bounds list the features that they support, so they never see a rule that they do not know.

use std::ops::BitOr;

use super::schedule::is_permanent;
use crate::level::{Ability, Directions, Draft, Level, Metric, Moves, Rules, Steps, Tile, Volley, Window, Wrap};
use crate::query::Task;

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature {
            $($(#[$doc])* $name,)*
        }

        impl Feature {
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

features! {
    Walls,
    Pits,
    /// Tiles that can be entered differ in cost, or are all free.
    Costs,
    /// Some price is not whole.
    Fractions,
    /// `exits` or `entries`.
    OneWay,
    Fences,
    Heights,
    /// Springs, ice or conveyors.
    Throws,
    DiagonalConveyors,
    Portals,
    TimedHops,
    Keys,
    Drops,
    Doors,
    /// Colours that cost something to change.
    Colors,
    Needs,
    Charges,
    Cooldowns,
    Refills,
    Diagonals,
    Leaps,
    Waiting,
    /// A price for turning, or no reversing.
    Turns,
    /// `min_run` or `max_run`.
    Runs,
    /// Cells that turn hot for good.
    ClosingDangers,
    /// Cells that turn hot and cool again.
    PassingDangers,
    SquareBlasts,
    /// A tile's `if`.
    Conditions,
    /// A tile's `do`.
    Scripts,
    MoveScript,
    /// A tile field that is an expression.
    Formulas,
    SlowTiles,
    Becomes,
    Crates,
    Plates,
    Hexes,
    Wrapping,
    Floors,
    /// Links or stairs.
    Links,
    WideWalker,
    /// A `reach` above 1.
    LongSteps,
    Buttons,
    /// Crates that have a kind, or plates that take one.
    CrateKinds,
    Chasers,
    /// Walkers that are listed in place of a start.
    Team,
    /// A step pays the mean of two costs that may differ.
    Average,
    /// The route pays for its start. Only a job has it, as no table depends on it.
    PayStart,
    Deadline,
    SafeGoal,
    GoalKeys,
    GoalCondition,
    /// An overlay's avoided cells or extra costs.
    Surcharges,
    /// Some of those are read only where a search goes, so no table has them.
    CostLayer,
    /// An overlay's other units.
    Units,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Features(u64);

use Feature::*;

impl Features {
    pub const HOPS: Self = Self::of(&[Throws, Portals]);
    pub const DANGERS: Self = Self::of(&[ClosingDangers, PassingDangers, SquareBlasts]);
    /// The tick can matter.
    pub const TIME: Self = Self::DANGERS.with(&[Deadline]);
    /// The heading or the run can change what a step costs or whether it is allowed.
    pub const HEADING: Self = Self::of(&[Turns, Runs]);
    /// The mean of two whole costs need not be whole.
    pub const MEANS: Self = Self::of(&[Average, Fractions]);
    /// The board can change.
    pub const CHANGES: Self = Self::of(&[Becomes, Crates]);
    /// A state has [figures](super::figures).
    pub const FIGURES: Self = Self::of(&[Buttons, Chasers, Team]);
    /// Rules that only make a difference together with one that is not in this set.
    pub const INERT: Self = Self::of(&[Keys, Drops, Refills, Plates, TimedHops, Waiting, SafeGoal]);
    /// The walker's cell and the tick decide what it can do and whether it has arrived.
    pub const MEMORYLESS: Self = Self::INERT.and(Self::HOPS).and(Self::TIME).with(&[
        Walls,
        Pits,
        Costs,
        Fractions,
        Average,
        PayStart,
        OneWay,
        Fences,
        Heights,
        DiagonalConveyors,
        Diagonals,
        Leaps,
        SlowTiles,
        Hexes,
        Wrapping,
        Floors,
        Links,
        WideWalker,
    ]);

    pub const fn of(mut list: &[Feature]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = list {
            (bits, list) = (bits | 1 << *first as u64, rest);
        }
        Self(bits)
    }

    pub const fn with(self, list: &[Feature]) -> Self {
        self.and(Self::of(list))
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// JavaScript's lite module can state none of the rules of pieces, and is smaller without their code.
    #[inline(always)]
    pub const fn has(self, feature: Feature) -> bool {
        !(cfg!(waygrid_lite) && matches!(feature, LongSteps | Buttons | CrateKinds | Chasers | Team))
            && self.0 >> feature as u64 & 1 == 1
    }

    #[inline]
    pub const fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    #[inline]
    pub const fn is_within(self, supported: Self) -> bool {
        self.0 & !supported.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Feature> {
        let rest = std::iter::successors(Some(self.0), |&bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| Feature::ALL[bits.trailing_zeros() as usize])
    }

    pub(super) fn where_true<const N: usize>(list: [(Feature, bool); N]) -> Self {
        Self(list.into_iter().fold(0, |bits, (feature, is_used)| bits | u64::from(is_used) << feature as u64))
    }

    /// Those that do not come from tiles.
    pub(super) fn of_level(level: &Level) -> Self {
        let Draft {
            grid,
            moves,
            hazards,
            fires,
            patrols,
            wrap,
            hex,
            links,
            team,
            chasers,
            // These act through tiles or through the task.
            abilities: _,
            vars: _,
            legend: _,
            plates: _,
            buttons: _,
            starts: _,
            goal: _,
            // These are labels.
            frame: _,
            title: _,
        } = level.parts();
        let Moves {
            steps,
            wait,
            turn,
            facing,
            reverse,
            min_run,
            max_run,
            color_change,
            timed_hops,
            script,
            push,
            size,
            reach,
            // A model and a job add these.
            average: _,
            pay_start: _,
            // These are a part of `Diagonals` and `Heights`.
            diagonal: _,
            corners: _,
            max_climb: _,
            max_drop: _,
        } = moves;
        let turns_by_eighths =
            hex.is_none() && (*steps == Steps::Eight || facing.is_some_and(|way| way as u8 % 2 == 1));
        let prices = [wait.unwrap_or(0.0), *color_change, *push, if turns_by_eighths { turn / 2.0 } else { *turn }];
        let mut prices = prices.into_iter().chain(links.iter().filter_map(|link| link.cost));
        let of_volley = |Volley { window, metric, strikes, blast: _, floor: _ }: &Volley| match strikes.is_empty() {
            true => Self::default(),
            false => Self::of_window(*window) | Self::where_true([(SquareBlasts, *metric != Metric::Manhattan)]),
        };
        let own = Self::where_true([
            (Fractions, prices.any(|price| price.fract() != 0.0)),
            (Diagonals, *steps == Steps::Eight),
            (Leaps, !matches!(steps, Steps::Four | Steps::Eight)),
            (Waiting, wait.is_some()),
            (Turns, *turn > 0.0 || !reverse),
            (Runs, *min_run > Some(1) || max_run.is_some()),
            (TimedHops, *timed_hops),
            (MoveScript, script.is_some()),
            (WideWalker, *size > 1),
            (LongSteps, *reach > 1),
            (Chasers, !chasers.is_empty()),
            (Team, team.is_some()),
            (ClosingDangers, !fires.is_empty()),
            (PassingDangers, !patrols.is_empty()),
            (Hexes, hex.is_some()),
            (Wrapping, *wrap != Wrap::NONE),
            (Floors, grid.floors() > 1),
            (Links, !links.is_empty()),
        ]);
        hazards.volleys.iter().map(of_volley).fold(own, Self::and)
    }

    fn of_window(window: Window) -> Self {
        Self::of(&[if is_permanent(window) { ClosingDangers } else { PassingDangers }])
    }

    pub(super) fn of_tile(tile: &Tile, level: &Level) -> Self {
        let moves = level.moves();
        let diagonal = if moves.steps == Steps::Eight { moves.diagonal.factor() } else { 1.0 };
        let is_fractional = |cost: f64| cost.fract() != 0.0 || (cost * diagonal).fract() != 0.0;
        if tile.is_plain() {
            return Self::where_true([
                (Walls, tile.is_wall()),
                (Fractions, !tile.is_wall() && is_fractional(tile.cost())),
            ]);
        }
        let Rules {
            deadly,
            ice,
            height,
            exits,
            entries,
            fences,
            spring,
            conveyor,
            portal,
            hazard,
            color,
            key,
            drop,
            door,
            needs,
            refills,
            condition,
            script,
            ticks,
            cost_expr,
            ticks_expr,
            deadly_expr,
            ice_expr,
            spring_expr,
            becomes,
            has_crate,
            crate_kind,
            plate,
            takes,
            button,
            stairs,
            // These are only for show.
            label: _,
            symbol: _,
            fill: _,
        } = tile.rules();
        let read_once = hazard.map_or_else(Self::default, Self::of_window)
            | Self::where_true([
                (Crates, *has_crate),
                (Plates, plate.is_some()),
                (Buttons, button.is_some()),
                (CrateKinds, crate_kind.is_some() || takes.is_some()),
                (Links, *stairs),
                (Fences, *fences != Directions::NONE),
            ]);
        if tile.is_wall() {
            return read_once.with(&[Walls]);
        }
        let ability = needs.as_ref().and_then(|name| level.parts().abilities.get(name));
        let Ability { cost: ability_cost, charges, cooldown } = ability.cloned().unwrap_or_default();
        let conveys_diagonally = level.hex().is_none() && conveyor.is_some_and(|way| way as u8 % 2 == 1);
        let prices = [ability_cost, if conveys_diagonally { moves.turn / 2.0 } else { 0.0 }];
        read_once
            | Self::where_true([
                (Pits, *deadly),
                (Fractions, !deadly && is_fractional(tile.cost()) || prices.iter().any(|price| price.fract() != 0.0)),
                (OneWay, (*exits, *entries) != (Directions::ALL, Directions::ALL)),
                (Heights, *height != 0.0 && moves.max_climb.or(moves.max_drop).is_some()),
                (Throws, *ice || spring.is_some() || conveyor.is_some() || ice_expr.is_some() || spring_expr.is_some()),
                (DiagonalConveyors, conveys_diagonally),
                (Portals, portal.is_some()),
                (Colors, color.is_some() && moves.color_change > 0.0),
                (Keys, key.is_some()),
                (Drops, drop.is_some()),
                (Doors, door.is_some()),
                (Needs, needs.is_some()),
                (Charges, charges.is_some()),
                (Cooldowns, cooldown > 0),
                (Refills, refills.is_some()),
                (Conditions, condition.is_some()),
                (Scripts, script.is_some()),
                (SlowTiles, *ticks > 1 || ticks_expr.is_some()),
                (
                    Formulas,
                    [cost_expr, ticks_expr, deadly_expr, ice_expr, spring_expr].iter().any(|expr| expr.is_some()),
                ),
                (Becomes, becomes.is_some()),
            ])
    }

    #[inline]
    pub fn of_task(task: &Task) -> Self {
        // Every search reads the starts and the goal's cells; one that needs a single pair says so itself.
        let Task {
            safe,
            keys,
            by,
            condition,
            surcharges,
            source_costs,
            has_own_goals: _,
            starts: _,
            tick: _,
            walker: _,
            targets: _,
            within: _,
            metric: _,
        } = task;
        Self::where_true([
            (Deadline, by.is_some()),
            (SafeGoal, *safe),
            (GoalKeys, !keys.is_empty()),
            (GoalCondition, condition.is_some()),
            (Surcharges, surcharges.is_some()),
            (CostLayer, surcharges.is_some_and(|it| it.has_layer())),
            (Fractions, surcharges.is_some_and(|it| it.has_fractions)),
            (Fractions, source_costs.is_some_and(|it| it.has_fractions)),
        ])
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.and(other)
    }
}

impl std::fmt::Debug for Features {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
