//! Which rules a random level uses. Most use few, so that the specialised kernels get their share.

use super::dice::Dice;

macro_rules! rules {
    ($($rule:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Rule { $($rule),* }
        const ALL: &[Rule] = &[$(Rule::$rule),*];
    };
}

rules! {
    WholeCosts ZeroCosts LargeCosts FractionalCosts OneCost DiagonalFactor Leaps Pits Heights OneWays
    Wait Turn Facing NoReverse MinRun MaxRun Colors Abilities Refills Keys Drops
    Springs Ice Conveyors Portals TimedHops
    Closing Passing Periodic Late TileHazards Fires Patrols
    Within Safe GoalKeys Deadline ManyStarts ManyGoals StartTick Carried
    Conditions Scripts MoveScript Computed GoalIf Slow Becomes Pickups Crates Plates
    Hexes Wraps Floors Stairs Links Wide Chebyshev
    Fences Average PayStart
    Reach Buttons Kinds Looks Chasers Rink
    InTurn AsOne Bodies OwnSteps Mirrors Leave Overlap Names Alike
    AtOnce Profiled Throng
}

use Rule::*;

const COSTS: &[Rule] = &[WholeCosts, WholeCosts, ZeroCosts, FractionalCosts, Computed, OneCost];
const THROWS: &[Rule] = &[Springs, Ice, Conveyors, Portals];
const DANGERS: &[Rule] = &[Closing, Passing, Periodic, Late, TileHazards, Fires, Patrols];

/// Rules that are often met together, or that are known to trip up a search together.
const THEMES: &[&[Rule]] = &[
    &[Closing],
    &[Closing, Safe],
    &[Closing, Fires, ManyGoals],
    &[Colors, Abilities, ZeroCosts],
    &[Colors, Abilities, OneCost],
    &[Springs],
    &[Springs, Ice, Conveyors, Pits],
    &[Ice, Keys],
    &[Conveyors, Keys, Drops],
    &[Portals, Ice, TimedHops, Patrols],
    &[Wait, Periodic, Patrols],
    &[Wait, Late, WholeCosts],
    &[Wait, Passing, Abilities],
    &[Passing, WholeCosts],
    &[WholeCosts],
    &[WholeCosts, Deadline],
    &[WholeCosts, MinRun, MaxRun, NoReverse],
    &[Turn, Facing, Conveyors],
];

/// The same for users' rules and other shapes.
const MORE_THEMES: &[&[Rule]] = &[
    &[Pickups, GoalIf],
    &[Pickups, Keys],
    &[Conditions, Scripts],
    &[Conditions, MoveScript, Wait, Periodic],
    &[Scripts, Computed, Ice],
    &[Becomes, Ice, Wraps],
    &[Crates, Plates, GoalIf],
    &[Crates, Plates, Conditions],
    &[Crates, Pits, Ice],
    &[Crates, Pits],
    &[Slow, Wait, Patrols, Abilities],
    &[Wraps, Springs, Conveyors],
    &[Wraps, Hexes, Periodic],
    &[Hexes, Turn],
    &[Links, Ice, MinRun],
    &[Wide, WholeCosts, Portals],
    &[Wide, Wraps, Periodic],
    &[Wide, Chasers],
];

/// Puzzles with pieces and little else, which have kernels of their own.
const CHASES: &[&[Rule]] = &[&[Chasers], &[Chasers, Wait], &[Chasers, Fences], &[Chasers, Fences, Wait]];
const TEAMS: &[&[Rule]] = &[
    &[InTurn],
    &[InTurn, Alike],
    &[InTurn, Bodies, Alike],
    &[InTurn, Bodies, OwnSteps],
    &[InTurn, Bodies, OwnSteps, Reach],
    &[InTurn, Bodies, OwnSteps, Reach, Alike],
    &[InTurn, Rink, Fences],
    &[InTurn, Rink, Fences, Alike],
    &[InTurn, Buttons],
    &[AsOne],
    &[AsOne, Mirrors],
    &[AsOne, Mirrors, Pits],
    &[AsOne, Overlap, Ice],
    &[AsOne, Overlap, Leave, Alike],
    &[AsOne, Rink, Leave],
    &[AsOne, Rink, Pits],
];
const TEAM_RULES: &[Rule] = &[Bodies, OwnSteps, Mirrors, Leave, Overlap, Names, Alike];

#[derive(Clone, Copy)]
pub(super) struct Recipe(u128);

impl Recipe {
    pub fn draw(dice: &mut Dice, may_have_team: bool) -> Self {
        let mut recipe = match dice.below(100) {
            85..89 => Self::plain(dice, CHASES, &[Pits, Ice, Reach]),
            89.. if may_have_team => Self::plain(dice, TEAMS, &[TEAM_RULES, &[Pits, Ice, Wait, Chasers]].concat()),
            _ => Self::mixed(dice, may_have_team),
        };
        recipe.reconcile(dice);
        if recipe.has_dangers() && dice.percent(35) {
            recipe.add(Wait);
        }
        recipe
    }

    /// A crowd, with any rules that one may have. A throng is a large one.
    pub fn crowd(dice: &mut Dice, is_throng: bool) -> Self {
        let mut recipe = if dice.percent(20) { Self(0) } else { Self::mixed(dice, false) };
        recipe.add(AtOnce);
        let own = [(Profiled, 30), (Bodies, 20), (OwnSteps, 15), (Leave, 30), (Names, 20), (Alike, 40), (Wait, 30)];
        for (rule, chance) in own.into_iter().chain([(Slow, 10), (Throng, if is_throng { 100 } else { 0 })]) {
            if dice.percent(chance) {
                recipe.add(rule);
            }
        }
        recipe.reconcile(dice);
        recipe
    }

    fn plain(dice: &mut Dice, themes: &[&[Rule]], extras: &[Rule]) -> Self {
        let mut recipe = Self(0);
        dice.pick(themes).iter().for_each(|&rule| recipe.add(rule));
        (0..dice.pick(&[0, 0, 0, 1, 1, 2])).for_each(|_| recipe.add(dice.pick(extras)));
        recipe
    }

    fn mixed(dice: &mut Dice, may_have_team: bool) -> Self {
        let mut recipe = Self(0);
        let extras = if dice.percent(35) {
            dice.pick(THEMES).iter().for_each(|&rule| recipe.add(rule));
            dice.pick(&[0, 0, 0, 1, 1, 2])
        } else {
            dice.pick(&[0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 6, 9, 14])
        };
        let (built_in, others) = ALL[..Fences as usize].split_at(Conditions as usize);
        (0..extras).for_each(|_| recipe.add(dice.pick(built_in)));
        if dice.percent(55) {
            let theme = if dice.percent(40) { dice.pick(MORE_THEMES) } else { &[] };
            theme.iter().for_each(|&rule| recipe.add(rule));
            let extras = dice.pick(&[0, 0, 0, 1, 1, 2, 4]) + u32::from(theme.is_empty());
            (0..extras).for_each(|_| recipe.add(dice.pick(others)));
        }
        // These change what most others do, so they meet each as often.
        for rule in [Fences, Average, PayStart] {
            if dice.percent(14) {
                recipe.add(rule);
            }
        }
        if recipe.has(PayStart) && dice.percent(50) {
            recipe.add(ManyStarts);
        }
        for (rule, chance) in [(Reach, 7), (Buttons, 6), (Kinds, 3), (Looks, 3), (Chasers, 6)] {
            if dice.percent(chance) {
                recipe.add(rule);
            }
        }
        if may_have_team && dice.percent(14) {
            recipe.add(dice.pick(&[InTurn, AsOne]));
            (0..dice.within(0..=4)).for_each(|_| recipe.add(dice.pick(TEAM_RULES)));
            let meetings: [&[Rule]; 12] = [
                &[Chasers],
                &[Buttons],
                &[Crates],
                &[Crates, Ice],
                &[Names, GoalIf],
                &[Names, Scripts],
                &[Links],
                &[Portals],
                &[ManyGoals],
                &[],
                &[],
                &[],
            ];
            dice.pick(&meetings).iter().for_each(|&rule| recipe.add(rule));
        }
        recipe
    }

    /// Adds what its rules need, and takes out what they forbid.
    fn reconcile(&mut self, dice: &mut Dice) {
        // These mean nothing alone.
        let partners: [(Rule, &[Rule]); 19] = [
            (Kinds, &[Plates]),
            (Kinds, &[GoalIf, GoalIf, Conditions]),
            (Average, COSTS),
            (PayStart, COSTS),
            (Stairs, &[Floors]),
            (Floors, &[Stairs, Stairs, Links, Portals]),
            (Plates, &[Crates]),
            (Scripts, &[Conditions, Computed, GoalIf]),
            (GoalIf, &[Scripts, Pickups, Plates, MoveScript]),
            (Conditions, &[Scripts, Scripts, MoveScript, Plates]),
            (Chebyshev, &[Within, Periodic, Closing]),
            (TimedHops, THROWS),
            (Drops, &[Keys]),
            (GoalKeys, &[Keys]),
            (Refills, &[Abilities]),
            (Safe, DANGERS),
            (StartTick, DANGERS),
            (Facing, &[Turn, NoReverse, MaxRun]),
            (Carried, &[Keys, Colors, Abilities, Turn, MinRun, MaxRun]),
        ];
        for (rule, partners) in partners {
            if self.has(rule) && !self.has_any(partners) {
                self.add(dice.pick(partners));
            }
        }
        // These cannot be together.
        let rivals: [(Rule, &[Rule]); 12] = [
            (AtOnce, &[Wide, PayStart, TimedHops, ManyStarts, StartTick, Carried]),
            (AtOnce, &[Becomes, Pickups, Crates, Plates, Kinds, Buttons, Chasers]),
            (InTurn, &[Wide, PayStart, TimedHops, Slow, ManyStarts, Mirrors]),
            (AsOne, &[Wide, PayStart, TimedHops, Slow, ManyStarts]),
            (AsOne, &[Reach, Abilities, Refills, Links, Stairs, MoveScript]),
            (Bodies, &[Fences, Hexes, Crates, Becomes, Pickups]),
            (Chasers, &[TimedHops, Slow]),
            (Reach, &[Leaps, Average]),
            (Fences, &[Leaps, Wide]),
            (Hexes, &[Leaps, DiagonalFactor, Wide, Chebyshev]),
            (Wide, &[Crates, Becomes, Pickups]),
            (Crates, &[Leaps]),
        ];
        for (rule, rivals) in rivals {
            if self.has(rule) {
                rivals.iter().for_each(|&rival| self.0 &= !(1 << rival as u8));
            }
        }
    }

    pub fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    pub fn has_any(self, rules: &[Rule]) -> bool {
        rules.iter().any(|&rule| self.has(rule))
    }

    pub fn has_team(self) -> bool {
        self.has_any(&[InTurn, AsOne])
    }

    /// Whether anything but the one walker moves when it does.
    pub fn has_company(self) -> bool {
        self.has_team() || self.has(Chasers)
    }

    pub fn has_dangers(self) -> bool {
        self.has_any(DANGERS)
    }

    /// Whether the brute force needs many states for each cell.
    pub fn multiplies_states(self) -> bool {
        self.has_dangers()
            || self.has_any(&[Deadline, Keys, Abilities, Colors, Turn, NoReverse, MinRun, MaxRun])
            || self.has_any(&[Conditions, Scripts, MoveScript, Computed, GoalIf, Becomes, Pickups, Crates])
    }

    /// Whether a cell that is closed stays closed, and nothing else changes with time.
    pub fn only_closes(self) -> bool {
        let closing = [Closing, Fires, Safe, ManyStarts, ManyGoals, Within, Wait, StartTick];
        self.0 & !closing.iter().fold(0, |bits, &rule| bits | 1 << rule as u8) == 0
    }

    /// A price for something other than a tile: fractional only where tiles are, mostly.
    pub fn price(self, dice: &mut Dice) -> f64 {
        if dice.percent(if self.has(FractionalCosts) { 50 } else { 5 }) {
            dice.pick(&[0.1, 0.25, 0.5, 1.5, 2.7])
        } else if self.has(LargeCosts) && dice.percent(50) {
            dice.pick(&[255.0, 1000.0, 65_536.0, 5e9])
        } else {
            dice.pick(&[1.0, 1.0, 2.0, 2.0, 3.0, 4.0, 7.0])
        }
    }

    fn add(&mut self, rule: Rule) {
        self.0 |= 1 << rule as u8;
    }
}
