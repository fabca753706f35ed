//! Random maps: walls first, then costs, then the tiles that have rules.

use super::dice::Dice;
use super::recipe::{Recipe, Rule::*};
use crate::level::{Cell, Direction, Directions, Grid, Portal, Tile};

pub(super) const KEYS: [&str; 3] = ["brass", "iron", "jade"];
pub(super) const COLORS: [&str; 3] = ["red", "yellow", "blue"];
pub(super) const ABILITIES: [&str; 2] = ["dash", "magic"];

pub(super) fn any_cell(dice: &mut Dice, grid: &Grid) -> Cell {
    let cell = Cell::new(dice.below(grid.width()), dice.below(grid.height()));
    if grid.has_floors() { cell.on_floor(dice.below(grid.floors())) } else { cell }
}

/// Mostly one of the four.
pub(super) fn any_direction(dice: &mut Dice) -> Direction {
    Direction::ALL[2 * dice.below(4) as usize + usize::from(dice.percent(20))]
}

pub(super) fn paint(dice: &mut Dice, recipe: Recipe, grid: Grid, compass: bool) -> Grid {
    let mut painter = Painter { dice, grid, recipe };
    painter.walls();
    painter.costs();
    painter.ground(compass);
    painter.throws();
    painter.possessions();
    painter.portals();
    painter.grid
}

pub(super) fn size(dice: &mut Dice, recipe: Recipe) -> (u32, u32) {
    // Sides that end near a multiple of 64 find the mistakes in rows packed into words.
    let long = |dice: &mut Dice| dice.pick(&[60, 61, 62, 124, 126]) + dice.below(6);
    let (width, height) = match dice.below(100) {
        _ if recipe.has(AtOnce) => super::crowds::size(dice, recipe),
        _ if recipe.has_company() => super::pieces::size(dice, recipe),
        0..4 => (dice.within(1..=9), dice.within(1..=2)),
        4..70 if recipe.has(Crates) => (dice.within(4..=7), dice.within(1..=3)),
        92.. if recipe.multiplies_states() && recipe.only_closes() => (dice.within(60..=70), dice.within(1..=3)),
        92.. if recipe.multiplies_states() => (dice.within(8..=14), dice.within(2..=9)),
        _ if recipe.multiplies_states() => (dice.within(3..=8), dice.within(2..=6)),
        4..55 => (dice.within(3..=9), dice.within(3..=9)),
        55..80 => (dice.within(8..=24), dice.within(6..=20)),
        80..99 => (long(dice), dice.within(1..=12)),
        _ => (long(dice), dice.within(60..=70)),
    };
    if dice.percent(50) { (height, width) } else { (width, height) }
}

struct Painter<'a, 'b> {
    dice: &'a mut Dice<'b>,
    grid: Grid,
    recipe: Recipe,
}

impl Painter<'_, '_> {
    /// Changes each open cell with one of the given chances, in percent.
    fn sprinkle(&mut self, chances: &[u32], mut change: impl FnMut(&mut Dice, Tile) -> Tile) {
        let chance = self.dice.pick(chances);
        for index in 0..self.grid.area() {
            let cell = self.grid.cell(index);
            if !self.grid.tile(cell).is_wall() && self.dice.percent(chance) {
                self.grid.set(cell, change(self.dice, self.grid.tile(cell).clone()));
            }
        }
    }

    /// Changes one cell that is not a wall, if it can find one.
    fn place(&mut self, change: impl FnOnce(Tile) -> Tile) {
        let found = (0..20).map(|_| any_cell(self.dice, &self.grid)).find(|&cell| !self.grid.tile(cell).is_wall());
        if let Some(cell) = found {
            self.grid.set(cell, change(self.grid.tile(cell).clone()));
        }
    }

    fn walls(&mut self) {
        let narrow = self.grid.width().min(self.grid.height()) < 4;
        let thin = narrow && self.grid.area() > 40;
        match self.dice.below(10) {
            0..2 => {}
            0..8 if self.recipe.has_any(&[Wide, Bodies]) => self.sprinkle(&[2, 5, 8], |_, _| Tile::wall()),
            2..7 if thin => self.sprinkle(&[1, 4], |_, _| Tile::wall()),
            2..7 if narrow || self.recipe.multiplies_states() => self.sprinkle(&[5, 10, 20], |_, _| Tile::wall()),
            2..7 => self.sprinkle(&[2, 5, 10, 20, 30], |_, _| Tile::wall()),
            style => self.divide([0, 0], [self.grid.width(), self.grid.height()], if style == 7 { 3 } else { 7 }),
        }
    }

    /// Walls with gaps, on odd lines: a maze if `least` is 3, and rooms if it is more.
    fn divide(&mut self, low: [u32; 2], high: [u32; 2], least: u32) {
        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        let (length, across) = (high[axis] - low[axis], 1 - axis);
        if length < least {
            return;
        }
        let line = low[axis] + 1 + 2 * self.dice.below((length - 1) / 2);
        let gaps = [(); 2].map(|()| low[across] + 2 * self.dice.below((high[across] - low[across]).div_ceil(2)));
        let gaps = &gaps[..self.dice.pick(&[1, 1, 2])];
        for along in (low[across]..high[across]).filter(|along| !gaps.contains(along)) {
            self.grid.set(if axis == 0 { Cell::new(line, along) } else { Cell::new(along, line) }, Tile::wall());
        }
        let (mut before, mut after) = (high, low);
        (before[axis], after[axis]) = (line, line + 1);
        self.divide(low, before, least);
        self.divide(after, high, least);
    }

    fn costs(&mut self) {
        if self.recipe.has(OneCost) {
            let cost = self.dice.pick(&[0.0, 0.0, 2.0, 3.0, 0.5, 1e6]);
            self.sprinkle(&[100], |_, tile| tile.with_cost(cost));
        }
        if self.recipe.has(WholeCosts) {
            let most = self.dice.pick(&[2, 3, 9, 9, 70, 300]);
            self.sprinkle(&[15, 50, 100], |dice, tile| tile.with_cost(dice.within(1..=most).into()));
        }
        if self.recipe.has(LargeCosts) {
            let base = self.dice.pick(&[250.0, 65_530.0, 16_777_210.0, 4_294_967_290.0, 1e11]);
            self.sprinkle(&[10, 50, 100], |dice, tile| tile.with_cost(base + f64::from(dice.below(12))));
        }
        if self.recipe.has(FractionalCosts) {
            let unit = self.dice.pick(&[0.5, 0.1, 1.0 / 3.0, 0.001, 1e-12]);
            self.sprinkle(&[20, 100], |dice, tile| tile.with_cost(unit * f64::from(dice.within(1..=30))));
        }
        if self.recipe.has(ZeroCosts) {
            self.sprinkle(&[20, 60, 100], |_, tile| tile.with_cost(0.0));
        }
    }

    fn ground(&mut self, compass: bool) {
        if self.recipe.has(Pits) {
            self.sprinkle(&[5, 15], |_, tile| tile.with_deadly(true));
        }
        if self.recipe.has(Heights) {
            self.sprinkle(&[20, 60], |dice, tile| tile.with_height(dice.pick(&[1.0, 1.0, 2.0, 3.0, -1.0, 0.5])));
        }
        if self.recipe.has(OneWays) && compass {
            let some = |dice: &mut Dice| Directions(dice.below(256) as u8);
            self.sprinkle(&[0, 15, 30], |dice, tile| tile.with_exits(some(dice)));
            self.sprinkle(&[5, 15, 30], |dice, tile| tile.with_entries(some(dice)));
        }
        if self.recipe.has(Looks) {
            self.sprinkle(&[10, 40], |dice, tile| match dice.below(3) {
                0 => tile.with_label("old \"moss\""),
                1 => tile.with_symbol("~"),
                _ => tile.with_fill("#3a7d44"),
            });
        }
        if self.recipe.has(Colors) {
            let colors = &COLORS[..self.dice.pick(&[2, 2, 3])];
            self.sprinkle(&[30, 70, 100], |dice, tile| tile.with_color(dice.pick(colors)));
        }
    }

    fn throws(&mut self) {
        if self.recipe.has(Ice) {
            self.sprinkle(&[15, 40, 80], |_, tile| tile.with_ice(true));
        }
        if self.recipe.has(Rink) {
            self.sprinkle(&[100], |_, tile| tile.with_ice(true));
        }
        if self.recipe.has(Springs) {
            self.sprinkle(&[8, 20, 50], |dice, tile| tile.with_spring(dice.pick(&[1, 2, 2, 3, 4, 7, 70, u32::MAX])));
        }
        if self.recipe.has(Conveyors) {
            self.sprinkle(&[8, 15, 35], |dice, tile| tile.with_conveyor(any_direction(dice)));
        }
    }

    fn possessions(&mut self) {
        if self.recipe.has(Abilities) {
            let names = &ABILITIES[..self.dice.pick(&[1, 1, 2])];
            // On a coloured map, often just the blank cells.
            let blanks = self.recipe.has(Colors) && self.dice.percent(60);
            self.sprinkle(if blanks { &[100] } else { &[10, 25, 45] }, |dice, tile| {
                if blanks && tile.color().is_some() { tile } else { tile.with_needs(dice.pick(names)) }
            });
            if self.recipe.has(Refills) {
                self.sprinkle(&[8, 20], |dice, tile| tile.with_refills(dice.pick(names)));
            }
        }
        if self.recipe.has(Keys) {
            let keys = &KEYS[..self.dice.pick(&[1, 2, 2, 3])];
            self.sprinkle(&[10, 20, 35], |dice, tile| tile.with_door(dice.pick(keys)));
            for &key in keys.iter().chain(&keys[..self.dice.below(2) as usize]) {
                self.place(|tile| tile.with_key(key));
            }
            if self.recipe.has(Drops) {
                self.sprinkle(&[8, 20], |dice, tile| tile.with_drop(dice.pick(keys)));
            }
        }
    }

    fn portals(&mut self) {
        if !self.recipe.has(Portals) {
            return;
        }
        let can_land = |tile: &Tile| !tile.is_wall() && tile.door().is_none() && tile.needs().is_none();
        let can_send = |tile: &Tile| {
            tile.portal().is_none() && tile.spring().is_none() && !tile.is_ice() && tile.conveyor().is_none()
        };
        for number in 0..self.dice.within(2..=6) {
            let ends = [(); 2].map(|()| any_cell(self.dice, &self.grid));
            let [near, far] = ends.map(|cell| self.grid.tile(cell).clone());
            if !can_send(&near) || !can_land(&far) {
                continue;
            }
            if ends[0] != ends[1] && can_land(&near) && can_send(&far) && self.dice.percent(60) {
                let name = Portal::Named(format!("p{number}"));
                self.grid.set(ends[0], near.with_portal(name.clone()));
                self.grid.set(ends[1], far.with_portal(name));
            } else {
                self.grid.set(ends[0], near.with_portal(Portal::To(ends[1])));
            }
        }
    }
}
