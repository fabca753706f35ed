//! Sets and clears fences, and keeps them where they are through other changes.

use toml_edit::Item;
use waygrid::{Cell, Direction, Directions, Hex, Level, Wrap};
use waygrid_draw::{cell_sides, tr};

use crate::document::{Document, Map};
use crate::{Failure, Result};

/// The fences of a level's text, with the cells that they lie between.
pub struct Fences {
    /// As each cell has them. A side is fenced if either of its two cells says so.
    own: Map<Directions>,
    /// One empty floor of the map's shape.
    floor: Level,
}

pub fn hex(document: &Document) -> Option<Hex> {
    document.get(&["hex"]).and_then(Item::as_str).and_then(Hex::from_name)
}

/// The sides that can have a fence: none with leaps or a wide walker.
pub fn possible_sides(document: &Document) -> Directions {
    let leaps = document.get(&["moves", "steps"]).is_some_and(|it| !matches!(it.as_str(), Some("four" | "eight")));
    let is_wide = document.get(&["moves", "size"]).and_then(Item::as_integer) > Some(1);
    if leaps || is_wide { Directions::NONE } else { cell_sides(hex(document)) }
}

impl Fences {
    pub fn of(document: &Document, map: &Map) -> Result<Self> {
        let floor = || hex(document).into_iter().fold(Level::builder(map.size[0], map.size[1]), |it, hex| it.hex(hex));
        let wrap = document.get(&["wrap"]).and_then(Item::as_str).and_then(Wrap::from_name).unwrap_or(Wrap::NONE);
        // A map that is too small to wrap can still be painted.
        let floor = floor().wrap(wrap).build().or_else(|_| floor().build())?;
        Ok(Self { own: document.fences(map), floor })
    }

    fn sides(&self) -> impl Iterator<Item = Direction> + use<> {
        cell_sides(self.floor.hex()).iter()
    }

    /// The same side as the cell beyond it names it.
    fn beyond(&self, cell: Cell, side: Direction) -> Option<(Cell, Direction)> {
        let other = self.floor.neighbour(cell.on_floor(0), side)?;
        Some((other.on_floor(cell.z), Direction::ALL[(side as usize + 4) % 8]))
    }

    fn names(&self, cell: Cell, side: Direction) -> impl Iterator<Item = (Cell, Direction)> + use<> {
        std::iter::once((cell, side)).chain(self.beyond(cell, side))
    }

    pub fn has(&self, cell: Cell, side: Direction) -> bool {
        self.names(cell, side).any(|(cell, side)| self.own.get(cell).is_some_and(|own| own.contains(side)))
    }

    fn set_own(&mut self, cell: Cell, side: Direction, is_fenced: bool) {
        let others = self.own.get(cell).into_iter().flat_map(Directions::iter).filter(|&it| it != side);
        self.own.set(cell, others.chain(is_fenced.then_some(side)).collect());
    }

    /// A new fence goes to the cell that comes first in the map, so that few sets of sides are in use.
    fn set(&mut self, cell: Cell, side: Direction, is_fenced: bool) {
        if self.has(cell, side) != is_fenced {
            let first = self.names(cell, side).min_by_key(|(cell, _)| (cell.y, cell.x));
            for name @ (cell, side) in self.names(cell, side) {
                self.set_own(cell, side, is_fenced && Some(name) == first);
            }
        }
    }

    /// A fence beside a tile that `becomes` another goes to the cell beyond, as the reader warns of a tile with both.
    fn write(mut self, document: &mut Document) -> Result<()> {
        let map = document.map()?;
        let changing = Vec::from_iter(document.tiles().filter(|(_, it)| it.contains_key("becomes")).map(|it| it.0));
        let changes = |cell| map.get(cell).is_some_and(|character| changing.contains(&character));
        for (cell, sides) in self.own.clone().iter().filter(|&(cell, _)| changes(cell)) {
            for side in sides.iter() {
                if let Some((other, back)) = self.beyond(cell, side).filter(|&(other, _)| !changes(other)) {
                    self.set_own(cell, side, false);
                    self.set_own(other, back, true);
                }
            }
        }
        if self.own == document.fences(&map) { Ok(()) } else { document.set_fences(&self.own) }
    }

    /// The cells of one tile that are joined to a cell by sides with no fence.
    pub fn area(&self, map: &Map, first: Cell) -> Vec<Cell> {
        let (mut left, mut cells, mut done) = (map.clone(), vec![first], 0);
        // No row can hold a line break.
        left.set(first, '\n');
        while let Some(&at) = cells.get(done) {
            for (next, back) in self.sides().filter_map(|side| self.beyond(at, side)) {
                let wraps = next.x.abs_diff(at.x).max(next.y.abs_diff(at.y)) > 1;
                if left.get(next) == map.get(first) && !wraps && !self.has(next, back) {
                    left.set(next, '\n');
                    cells.push(next);
                }
            }
            done += 1;
        }
        cells
    }

    fn outer_sides(&self) -> impl Iterator<Item = (Cell, Direction)> {
        let sides = self.own.cells().flat_map(|cell| self.sides().map(move |side| (cell, side)));
        sides.filter(|&(cell, side)| self.beyond(cell, side).is_none())
    }

    /// Writes these fences to a text whose map has another size now. One all round the map moves with the edge. Says
    /// whether any other was cut off.
    pub fn resize(mut self, document: &mut Document) -> Result<bool> {
        let outer = Vec::from_iter(self.outer_sides());
        let is_enclosed = !outer.is_empty() && outer.iter().all(|&(cell, side)| self.has(cell, side));
        outer.into_iter().filter(|_| is_enclosed).for_each(|(cell, side)| self.set(cell, side, false));
        let mut new = Self::of(document, &document.map()?)?;
        new.own = Map::new(new.own.size, |cell| self.own.get(cell).unwrap_or(Directions::NONE))?;
        let mut is_cut = false;
        for (cell, sides) in self.own.iter() {
            for side in sides.iter() {
                // A cell that is cut off leaves its fence to the one beside it.
                match self.names(cell, side).find(|&(cell, _)| new.own.get(cell).is_some()) {
                    Some((cell, side)) => new.set(cell, side, true),
                    None => is_cut = true,
                }
            }
        }
        let outer = Vec::from_iter(new.outer_sides().filter(|_| is_enclosed));
        outer.into_iter().for_each(|(cell, side)| new.set(cell, side, true));
        document.set_fences(&new.own)?;
        Ok(is_cut)
    }
}

/// Fences the sides, or clears them if that is asked for or the first has a fence.
pub fn stroke(document: &mut Document, sides: &[(Cell, String)], clears: bool) -> Result<()> {
    let mut fences = Fences::of(document, &document.map()?)?;
    let named = |(cell, name): &(Cell, String)| Some((*cell, fences.sides().find(|side| side.name() == name)?));
    let sides = sides.iter().map(named).collect::<Option<Vec<_>>>();
    let sides = sides.ok_or_else(|| Failure::new(tr!("the cells have no such side")))?;
    let is_fenced = !clears && sides.first().is_some_and(|&(cell, side)| !fences.has(cell, side));
    if is_fenced && possible_sides(document) == Directions::NONE {
        return Err(Failure::new(tr!("a level with leaps or a wide walker cannot have fences")));
    }
    sides.into_iter().for_each(|(cell, side)| fences.set(cell, side, is_fenced));
    fences.write(document)
}

/// Makes a change to the characters of the map. A cell keeps its fences, and gains those of its new character.
pub fn keep<T>(document: &mut Document, change: impl FnOnce(&mut Document) -> Result<T>) -> Result<T> {
    if !document.has_fences() {
        return change(document);
    }
    let before = document.map()?;
    let mut fences = Fences::of(document, &before)?;
    let outcome = change(document)?;
    let after = document.map()?;
    for (cell, drawn) in document.drawn_fences(&after).iter().filter(|&(cell, _)| before.get(cell) != after.get(cell)) {
        drawn.iter().for_each(|side| fences.set_own(cell, side, true));
    }
    fences.write(document).map(|()| outcome)
}
