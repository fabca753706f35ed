//! What is true of a level's tiles and moves. Kernels are chosen by these, never by where a level came from.

use super::rulebook::{Hop, Kind, Rulebook};
use crate::level::{Level, Steps};

/// Each flag may be set without need, which only costs speed; none is ever missing.
#[derive(Clone, Copy, Debug, PartialEq, Default)]
pub(crate) struct Facts {
    /// The least and greatest cost of a tile that can be entered.
    pub least_cost: f64,
    pub most_cost: f64,
    /// Whether some action may have a price that is not whole.
    pub fractions: bool,
    pub walls: bool,
    pub pits: bool,
    /// `exits`, `entries` or height limits bar some steps between open cells.
    pub one_way: bool,
    /// The longest spring, ice or conveyor; 0 if there is none.
    pub longest_throw: u32,
    pub portals: bool,
    pub doors: bool,
    pub keys: bool,
    pub drops: bool,
    /// Colours that cost something to change.
    pub colors: bool,
    pub needs: bool,
    /// Some tile needs an ability with counted charges, or with a cooldown.
    pub charges: bool,
    pub cooldowns: bool,
    /// The heading or the run can change what a step costs or whether it is allowed.
    pub heading_matters: bool,
}

impl Facts {
    pub fn of(level: &Level, rules: &Rulebook) -> Self {
        let moves = level.moves();
        let eight = moves.steps == Steps::Eight;
        let slanted = eight || moves.facing.is_some_and(|way| way as u8 % 2 == 1);
        let prices =
            [moves.wait.unwrap_or(0.0), moves.color_change, if slanted { moves.turn / 2.0 } else { moves.turn }];
        let mut facts = Self {
            least_cost: f64::INFINITY,
            fractions: prices.iter().any(|price| price.fract() != 0.0),
            heading_matters: moves.turn > 0.0 || !moves.reverse || moves.min_run > Some(1) || moves.max_run.is_some(),
            ..Self::default()
        };
        for (tile, _) in level.grid().used() {
            facts.admit(level, rules, tile);
        }
        facts.least_cost = facts.least_cost.min(facts.most_cost);
        facts
    }

    /// Widens the facts to hold with this palette entry on the map.
    pub fn admit(&mut self, level: &Level, rules: &Rulebook, tile: u32) {
        let (cost, kind, moves) = (rules.cost(tile), rules.kind(tile), level.moves());
        let Kind { wall, deadly, exits, entries, height, hop, color, key, drop, door, needs, .. } = *kind;
        self.walls |= wall;
        self.pits |= deadly;
        if wall {
            return;
        }
        if !deadly {
            self.least_cost = self.least_cost.min(cost);
            self.most_cost = self.most_cost.max(cost);
            self.fractions |= cost.fract() != 0.0;
            self.fractions |= moves.steps == Steps::Eight && (cost * moves.diagonal.factor()).fract() != 0.0;
        }
        self.one_way |= exits & entries != u8::MAX || height != 0.0;
        match hop {
            Hop::Throw { length, toward } => {
                self.longest_throw = self.longest_throw.max(length);
                self.fractions |= toward.is_some_and(|way| way % 2 == 1) && (moves.turn / 2.0).fract() != 0.0;
            }
            Hop::PortalTo(_) | Hop::PortalPair(_) => self.portals = true,
            Hop::None => {}
        }
        self.colors |= color.is_some();
        self.keys |= key.is_some();
        self.drops |= drop.is_some();
        self.doors |= door.is_some();
        if let Some(ability) = needs.map(|ability| &rules.abilities[ability as usize]) {
            self.needs = true;
            self.charges |= ability.charges.is_some();
            self.cooldowns |= ability.cooldown > 0;
            self.fractions |= ability.cost.fract() != 0.0;
        }
    }

    pub fn throws(&self) -> bool {
        self.longest_throw > 0
    }

    pub fn hops(&self) -> bool {
        self.throws() || self.portals
    }

    /// Whether anything but the edge of the map can stop a throw.
    pub fn stops_throws(&self) -> bool {
        self.walls || self.one_way || self.doors || self.needs
    }

    /// Whether every tile that can be entered costs the same, and more than nothing.
    pub fn uniform_cost(&self) -> bool {
        self.least_cost == self.most_cost && self.least_cost > 0.0
    }

    /// Whether the walker's cell alone, time aside, decides what it can do next and at what price.
    pub fn memoryless(&self) -> bool {
        !(self.doors || self.colors || self.needs || self.heading_matters)
    }
}
