//! What a tile's expressions come to on one cell at one moment, as far as a picture can know.

use waygrid::{Cell, Direction, Expr, Level, Snapshot, Step, Steps, Tile};

use super::fences::cell_sides;

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub level: &'a Level,
    pub state: &'a Snapshot<'a>,
    /// `None` where there are too many cells to read each.
    pub cell: Option<Cell>,
}

pub fn expressions(tile: &Tile) -> impl Iterator<Item = &Expr> {
    let all = [
        tile.condition(),
        tile.cost_expr(),
        tile.ticks_expr(),
        tile.deadly_expr(),
        tile.ice_expr(),
        tile.spring_expr(),
    ];
    all.into_iter().flatten()
}

pub fn is_place(name: &str) -> bool {
    matches!(name, "x" | "y" | "z")
}

pub fn is_travel(name: &str) -> bool {
    matches!(name, "dx" | "dy")
}

/// The compass directions of a level's steps; none if it leaps.
pub fn compass(level: &Level) -> Vec<Direction> {
    match level.moves().steps {
        Steps::Four => cell_sides(level.hex()).iter().collect(),
        Steps::Eight => Direction::ALL.into(),
        _ => Vec::new(),
    }
}

impl Reading<'_> {
    /// Its value for each direction of travel, or its one value if it reads none.
    pub fn values(&self, expr: &Expr) -> Option<Vec<i64>> {
        let is_walker =
            |name| self.level.crowd().is_none() && self.level.team().is_some_and(|team| team.find(name).is_some());
        if expr.names().any(|name| is_walker(name) || self.cell.is_none() && is_place(name)) {
            return None;
        }
        let read = |travel| self.state.evaluate(expr, self.cell.unwrap_or_default(), travel);
        match expr.names().any(is_travel) {
            true => compass(self.level).into_iter().map(|way| read(way.step())).collect(),
            false => Some(vec![read(Step::WAIT)?]),
        }
    }

    /// `None` if it depends on who comes, or from where.
    pub fn value(&self, expr: &Expr) -> Option<i64> {
        let values = self.values(expr)?;
        // A link is taken in no direction.
        let by_link = (self.level.has_floors() || !self.level.links().is_empty())
            .then(|| self.state.evaluate(expr, self.cell.unwrap_or_default(), Step::WAIT));
        let first = *values.first()?;
        values.into_iter().chain(by_link.flatten()).all(|value| value == first).then_some(first)
    }

    pub fn is_true(&self, expr: &Expr) -> Option<bool> {
        self.value(expr).map(|value| value != 0)
    }

    /// The directions of travel in which it is true, if that depends on nothing else that is unknown.
    pub fn ways(&self, expr: &Expr) -> impl Iterator<Item = Direction> {
        let values = self.values(expr).into_iter().flatten();
        compass(self.level).into_iter().zip(values).filter(|&(_, value)| value != 0).map(|(way, _)| way)
    }

    pub fn is_pressed(&self, button: &str) -> bool {
        self.state.variable(button) == Some(1)
    }
}
