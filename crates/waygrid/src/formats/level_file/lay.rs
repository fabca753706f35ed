//! Lays a file's rules over a draft.

use rustc_hash::FxHashMap;

use super::places::Down::{self, Item, Key, Name};
use super::places::Places;
use super::sheet::Sheet;
use super::types::TileFields;
use super::values::{Cells, OneCell, PortalValue, Written};
use crate::error::{Diagnostic, Result};
use crate::formats::import::Characters;
use crate::formats::text::quoted;
use crate::level::{Cell, Diagonal, Draft, Fire, Grid, Hazard, Link, Moves, Steps, Tile, Window, on_map};
use crate::limits::Limits;

/// A sheet that has been laid over a draft.
pub(in crate::formats) struct Laid<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) places: Places<'a>,
    /// How many hazards, fires, patrols, links and chasers the draft had before.
    pub(super) before: [usize; 5],
    /// How many chasers each entry gave.
    pub(super) chaser_counts: Vec<usize>,
    /// Of one floor.
    pub(super) height: u32,
    has_floors: bool,
}

/// Sets the steps, and forgets what was said about diagonals if there are none now.
pub(in crate::formats) fn replace_steps(moves: &mut Moves, steps: &Steps) {
    moves.steps = steps.clone();
    if moves.steps != Steps::Eight {
        (moves.diagonal, moves.corners) = (Diagonal::Sqrt2, 0);
    }
}

/// Copies each key that the table gives into the field of the same name. `.0` takes a value out of its wrapping.
macro_rules! merge {
    ($table:expr => $target:expr; $($field:ident $(.$inner:tt)?),*) => {$(
        if let Some(value) = $table.$field.clone() {
            $target.$field = value $(.$inner)?.into();
        }
    )*};
}
pub(super) use merge;

impl Sheet {
    /// Lays everything but the map over a draft: keys replace keys, and dangers and links are added.
    pub fn lay_over(
        &self,
        draft: &mut Draft,
        characters: Option<&Characters<'_>>,
        limits: &Limits,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Laid<'_>> {
        let file = &self.file;
        let before =
            [draft.hazards.len(), draft.fires.len(), draft.patrols.len(), draft.links.len(), draft.chasers.len()];
        let (height, has_floors) = (draft.grid.height(), draft.grid.has_floors());
        let mut laid =
            Laid { sheet: self, places: self.places(), before, chaser_counts: Vec::new(), height, has_floors };
        laid.warn_of_replaced_marks(warnings);
        merge!(file => draft; title, wrap.0, hex.0);
        draft.legend.extend(self.legend().iter().map(|(&character, tile)| (character, tile.clone())));
        let floor = draft.legend.get(&'.').cloned().unwrap_or_default();
        for character in self.place_characters().filter(|&character| Tile::built_in(character).is_none()) {
            draft.legend.entry(character).or_insert_with(|| floor.clone());
        }
        for (character, fields) in file.tiles.iter().flatten() {
            laid.check_portal(fields, &[Key("tiles"), Key(character), Key("portal")])?;
        }
        for (name, Written(table)) in file.vars.iter().flatten() {
            if table.start.is_none() && !draft.vars.contains_key(name) {
                let message = format!("the variable {} has no `start`", quoted(name));
                return Err(laid.places.mistake(&[Key("vars"), Key(name)], message));
            }
            merge!(table => draft.vars.entry(name.clone()).or_default(); start.0, min.0, max.0);
        }
        for (index, fields) in file.cells.iter().flatten().enumerate() {
            laid.lay_cells(index, fields, &mut draft.grid)?;
        }
        laid.lay_moves(draft)?;
        laid.lay_pieces(draft, characters, limits)?;
        if let Some(starts) = &file.start {
            draft.starts = laid.cells(starts, &[Key("start")])?.to_vec();
        }
        if let Some(goal) = &file.goal {
            goal.at.as_ref().map(|at| laid.cells(at, &[Key("goal"), Key("at")])).transpose()?;
            merge!(goal => draft.goal; at.at, within, metric.0, safe, keys, by, condition.0);
        }
        if let Some(frame) = &file.frame {
            merge!(frame => draft.frame; origin.0, y_up, row_first, scale, centered);
        }
        for (name, table) in file.abilities.iter().flatten() {
            let ability = draft.abilities.entry(name.clone()).or_default();
            merge!(table => ability; cost, charges, cooldown);
        }
        for (index, table) in file.links.iter().flatten().enumerate() {
            let end = |cell, key| laid.cell(cell, &[Key("links"), Item(index), Key(key)]);
            let (from, to) = (end(&table.from, "from")?, end(&table.to, "to")?);
            draft.links.push(Link { from, to, both: table.both.unwrap_or(true), cost: table.cost });
        }
        for (index, table) in file.hazards.iter().flatten().enumerate() {
            let window = Window { from: table.from.unwrap_or(0), until: table.until, every: table.every };
            let mut hazard = Hazard::new(Cell::default(), window);
            merge!(table => hazard; blast, metric.0);
            let cells = laid.cells(&table.at, &[Key("hazards"), Item(index), Key("at")])?;
            cells.iter().for_each(|&at| draft.hazards.push(Hazard { at, ..hazard }));
        }
        for (index, table) in file.fires.iter().flatten().enumerate() {
            let (from, pace) = (table.from.unwrap_or(0), table.pace.unwrap_or(1));
            let cells = laid.cells(&table.at, &[Key("fires"), Item(index), Key("at")])?;
            draft.fires.extend(cells.iter().map(|&at| Fire { at, from, pace }));
        }
        let mut room = limits.dangers;
        for (index, table) in file.patrols.iter().flatten().enumerate() {
            let patrol = laid.patrol(index, table, draft, (room, limits), warnings)?;
            room = room.saturating_sub(patrol.trail.len() as u64);
            draft.patrols.push(patrol);
        }
        Ok(laid)
    }
}

impl Laid<'_> {
    /// A cell must be written with a floor exactly if the level has floors.
    fn cell(&self, written: &OneCell, path: &[Down<'_>]) -> Result<Cell> {
        let message = match (self.has_floors, written.has_floor) {
            (true, false) => format!("the level has floors, so a cell is three numbers, as in `{:#}`", written.at),
            (false, true) => "expected exactly two numbers, as in `[3, 1]`: the level has no `floors`".into(),
            _ => return Ok(written.at),
        };
        Err(self.places.mistake(&[path, &[Down::Cell(0)]].concat(), message))
    }

    pub(super) fn cells<'a>(&self, written: &'a Cells, path: &[Down<'_>]) -> Result<&'a [Cell]> {
        written.at.first().map(|&at| self.cell(&OneCell { at, has_floor: written.has_floor }, path)).transpose()?;
        Ok(&written.at)
    }

    fn check_portal(&self, fields: &TileFields, path: &[Down<'_>]) -> Result<()> {
        if let Some(PortalValue::To(end)) = &fields.portal { self.cell(end, path).map(drop) } else { Ok(()) }
    }

    fn warn_of_replaced_marks(&self, warnings: &mut Vec<Diagnostic>) {
        for (character, fields) in self.sheet.file.tiles.iter().flatten() {
            let field = match character.as_str() {
                "#" if fields.wall.is_none() => "wall",
                "S" if fields.start.is_none() => "start",
                "G" if fields.goal.is_none() => "goal",
                _ => continue,
            };
            let warning =
                Diagnostic::new(format!("{} is replaced whole, so it is no longer a {field}", quoted(character)));
            let warning = warning.with_help(format!("add `{field} = true`, or `{field} = false` if that is meant"));
            warnings.push(warning.at_known(self.places.of(&[Key("tiles"), Name(character)])));
        }
    }

    fn lay_cells(&self, index: usize, fields: &TileFields, grid: &mut Grid) -> Result<()> {
        let mut changed = FxHashMap::default();
        self.check_portal(fields, &[Key("cells"), Item(index), Key("portal")])?;
        let Some(at) = &fields.at else { return Ok(()) };
        for (place, &cell) in self.cells(at, &[Key("cells"), Item(index), Key("at")])?.iter().enumerate() {
            let path = [Key("cells"), Item(index), Key("at"), Down::Cell(place)];
            on_map(grid, cell, "the cell").map_err(|error| error.at_known(self.places.of(&path)))?;
            if grid.plane().is_some() {
                grid.set(cell, fields.over(grid.tile_copy(cell)));
                continue;
            }
            let id = *changed.entry(grid.id(cell)).or_insert_with(|| grid.intern(fields.over(grid.tile_copy(cell))));
            grid.set_id(cell, id);
        }
        Ok(())
    }

    fn lay_moves(&self, draft: &mut Draft) -> Result<()> {
        let Some(table) = &self.sheet.file.moves else { return Ok(()) };
        let moves = &mut draft.moves;
        if let Some(steps) = &table.steps {
            replace_steps(moves, &steps.0);
        }
        merge!(table => moves; diagonal.0, corners, wait, turn, facing.0, reverse, min_run, max_run, color_change);
        merge!(table => moves; max_climb, max_drop, timed_hops, script.0, push, size, average, pay_start, reach);
        // Checking the level cannot see a key that was given its default value.
        let (eight, compass) = (moves.steps == Steps::Eight, matches!(moves.steps, Steps::Four | Steps::Eight));
        let strays = [
            ("steps", table.steps.is_some() && draft.hex.is_some(), "squares: hexes have their own six steps"),
            ("diagonal", table.diagonal.is_some() && draft.hex.is_some(), "squares, not `hex`"),
            ("corners", table.corners.is_some() && draft.hex.is_some(), "squares, not `hex`"),
            ("diagonal", table.diagonal.is_some() && !eight, "`steps = \"eight\"`"),
            ("corners", table.corners.is_some() && !eight, "`steps = \"eight\"`"),
            ("turn", table.turn.is_some() && !compass, "`steps` to be \"four\" or \"eight\""),
        ];
        let Some((key, _, needs)) = strays.into_iter().find(|&(_, is_stray, _)| is_stray) else { return Ok(()) };
        Err(self.places.mistake(&[Key("moves"), Name(key)], format!("`{key}` needs {needs}")))
    }
}
