//! Random variables, conditions, scripts, slow and changing tiles, crates and buttons, laid over a finished map.

use super::dice::Dice;
use super::expressions::{Writer, parsed};
use super::recipe::{Recipe, Rule::*};
use super::terrain::any_cell;
use crate::level::{Cell, Draft, Expr, Portal, Tile, Variable};

const KINDS: [&str; 2] = ["oak", "tin"];

/// Adds the rules, and gives a condition for the goal if the recipe has one.
pub(super) fn add(dice: &mut Dice, recipe: Recipe, draft: &mut Draft) -> Option<Expr> {
    let mut writer = Writer { variables: Vec::new(), others: Vec::new(), local: vec!["x", "y", "z", "dx", "dy"] };
    let has_names = recipe.has_team() && recipe.has(Names);
    if recipe.has_any(&[Conditions, Scripts, MoveScript, Computed, GoalIf, Plates]) {
        for name in &["a", "b"][..dice.pick(&[1, 1, 2])] {
            let (min, max) = (dice.pick(&[0, 0, 0, -1, 1]), dice.pick(&[1, 2, 3, 5]));
            let start = min + i64::from(dice.below((max - min + 1) as u32));
            draft.vars.insert((*name).into(), Variable::new(start).with_min(min).with_max(max));
            writer.variables.push(name);
        }
    }
    let portals = draft.grid.cells_where(|tile| tile.portal().is_some());
    let far_end = |cell| if let Some(&Portal::To(end)) = draft.grid.tile(cell).portal() { end } else { cell };
    let reserved = Vec::from_iter(portals.iter().flat_map(|&cell| [cell, far_end(cell)]));
    let mut painter = Painter { dice, draft, reserved };
    let mut wanted = Vec::new();
    if recipe.has(Crates) {
        painter.crates(recipe);
    }
    if recipe.has(Plates) {
        painter.scatter(1..=2, |dice, tile| match recipe.has(Kinds) && dice.percent(70) {
            true => tile.with_plate("pad").with_takes(dice.pick(&KINDS)),
            false => tile.with_plate("pad"),
        });
        painter.draft.plates.insert("pad".into());
        writer.others.extend(["pad"; 2]);
        wanted.push("pad".to_owned());
    }
    if recipe.has(Buttons) {
        painter.scatter(1..=3, |_, tile| tile.with_button("bell"));
        painter.draft.buttons.insert("bell".into());
        painter.scatter(1..=3, |dice, tile| tile.with_condition(parsed(dice.pick(&["bell", "bell", "not bell"]))));
        writer.others.extend(["bell"; 2]);
        wanted.push("bell".to_owned());
    }
    if has_names {
        painter.scatter(0..=3, |dice, tile| tile.with_condition(parsed(dice.pick(&["ann", "not ann", "not bo"]))));
        writer.local.extend(["ann", "bo", "ann", "bo"]);
        wanted.push(painter.dice.pick(&["ann.x > bo.x", "ann.y == bo.y", "abs(ann.x - bo.x) + bo.z > 1"]).into());
    }
    painter.scripted(recipe, &writer);
    if recipe.has(Becomes) {
        painter.changing(&writer);
    }
    if recipe.has(Pickups) {
        wanted.push(format!("gems >= {}", painter.pickups().min(painter.dice.within(1..=4))));
    }
    let writer = writer.with_local(match recipe.has_team() {
        true if has_names => &["ann.x", "ann.y", "bo.x", "bo.z"],
        true => &[],
        false => &["x", "y", "z"],
    });
    recipe.has(GoalIf).then(|| match wanted.is_empty() || dice.percent(20) {
        true => writer.condition(dice),
        false => parsed(&dice.pick(&wanted)),
    })
}

struct Painter<'a, 'b> {
    dice: &'a mut Dice<'b>,
    draft: &'a mut Draft,
    /// Portals and their far ends, which most of these rules may not be on.
    reserved: Vec<Cell>,
}

impl Painter<'_, '_> {
    /// Changes up to this many open cells.
    fn scatter(&mut self, count: std::ops::RangeInclusive<u32>, mut change: impl FnMut(&mut Dice, Tile) -> Tile) {
        let grid = &mut self.draft.grid;
        for _ in 0..self.dice.within(count) {
            let is_free = |cell: &Cell| !grid.tile(*cell).is_wall() && !self.reserved.contains(cell);
            if let Some(cell) = (0..4).map(|_| any_cell(self.dice, grid)).find(is_free) {
                grid.set(cell, change(self.dice, grid.tile(cell).clone()));
            }
        }
    }

    fn crates(&mut self, recipe: Recipe) {
        let most = if self.draft.grid.area() > 30 { 2 } else { 4 };
        self.scatter(most / 2..=most, |dice, tile| match recipe.has(Kinds) && dice.percent(80) {
            true => tile.with_deadly(false).with_crate_kind(dice.pick(&KINDS)),
            false => tile.with_deadly(false).with_crate(true),
        });
        if recipe.has(Pits) {
            self.dig_beside_crates();
        }
        if self.dice.percent(50) {
            self.draft.moves.push = recipe.price(self.dice);
        }
        if self.dice.percent(30) {
            let filled = self.dice.pick(&[Tile::floor().with_cost(3.0), Tile::floor().with_ice(true), Tile::wall()]);
            self.draft.legend.insert('.', filled);
        }
    }

    fn dig_beside_crates(&mut self) {
        let (shape, grid) = (self.draft.shape(), &mut self.draft.grid);
        for cell in grid.cells_where(Tile::has_crate) {
            let beside = shape.sides().iter().filter_map(|side| shape.neighbour(cell, side.step()));
            let free = Vec::from_iter(beside.filter(|it| !grid.tile(*it).has_crate() && !self.reserved.contains(it)));
            if !free.is_empty() {
                grid.set(self.dice.pick(&free), Tile::floor().with_deadly(true));
            }
        }
    }

    fn scripted(&mut self, recipe: Recipe, writer: &Writer) {
        let many = 1..=(self.draft.grid.area() as u32 / 4).max(2);
        if recipe.has(Slow) {
            self.scatter(many.clone(), |dice, tile| tile.with_ticks(dice.pick(&[2, 2, 3, 7])));
        }
        if recipe.has(Conditions) {
            let conditions = [(); 2].map(|()| writer.condition(self.dice));
            self.scatter(many.clone(), |dice, tile| tile.with_condition(dice.pick(&conditions)));
        }
        if recipe.has(Scripts) {
            let scripts = [(); 3].map(|()| writer.script(self.dice));
            self.scatter(many.clone(), |dice, tile| tile.with_script(dice.pick(&scripts)));
            if let Some(&cell) = self.reserved.last() {
                self.draft.grid.set(cell, self.draft.grid.tile(cell).clone().with_script(scripts[0].clone()));
            }
        }
        if recipe.has(MoveScript) {
            let writer = writer.with_local(if recipe.has_team() { &[] } else { &writer.local });
            self.draft.moves.script = Some(writer.script(self.dice));
        }
        for _ in 0..if recipe.has(Computed) { self.dice.within(1..=3) } else { 0 } {
            let (number, condition) = (writer.number(self.dice), writer.condition(self.dice));
            let (set, expr): (fn(Tile, Expr) -> Tile, _) = match self.dice.below(5) {
                0 => (Tile::with_cost_expr, number),
                1 if !recipe.has_company() => (Tile::with_ticks_expr, number),
                2 => (Tile::with_spring_expr, number),
                3 => (Tile::with_ice_expr, condition),
                _ => (Tile::with_deadly_expr, condition),
            };
            self.scatter(many.clone(), |_, tile| set(tile, expr.clone()));
        }
    }

    /// Tiles that become floor, walls, pits, copies of other tiles of the map, or each other.
    fn changing(&mut self, writer: &Writer) {
        let [copied, other] = [(); 2].map(|()| {
            let cell = any_cell(self.dice, &self.draft.grid);
            self.draft.grid.tile(cell).clone().without_portal()
        });
        let scripted = (!writer.variables.is_empty()).then(|| Tile::floor().with_script(writer.script(self.dice)));
        let legend = [
            ('c', copied),
            ('d', other.with_becomes('e')),
            ('e', scripted.unwrap_or_default().with_becomes(self.dice.pick(&['d', 'd', 'e', '#', '.']))),
            ('x', Tile::floor().with_deadly(true)),
        ];
        self.draft.legend.extend(legend);
        let characters = [(); 2].map(|()| self.dice.pick(&['.', '#', '#', 'x', '5', 'c', 'c', 'd', 'e']));
        self.scatter(1..=5, |dice, tile| tile.with_becomes(dice.pick(&characters)));
    }

    /// Things to collect, which only the board bounds, and doors that may spend them. Gives the number of things.
    fn pickups(&mut self) -> u32 {
        self.draft.vars.insert("gems".into(), Variable::new(0));
        let mut count = 0;
        self.scatter(1..=4, |_, tile| {
            count += 1;
            tile.with_script(parsed("gems += 1")).with_becomes('.')
        });
        self.scatter(0..=3, |dice, tile| match dice.percent(70) {
            true => tile.with_condition(parsed("gems > 0")).with_script(parsed("gems -= 1")).with_becomes('.'),
            false => tile.with_condition(parsed(dice.pick(&["gems >= 2", "gems < 2", "gems % 2"]))),
        });
        count
    }
}
