//! Lays a file's rules over a draft.

use rustc_hash::FxHashMap;

use super::places::Down::{self, Item, Key};
use super::places::Places;
use super::sheet::Sheet;
use super::types::{TileFields, VariableTable};
use super::values::{Cells, OneCell, Pair, PortalValue, Whole, Written};
use crate::error::{Diagnostic, Error, Result};
use crate::formats::text::quoted;
use crate::level::{Diagonal, Draft, Fire, Grid, Hazard, Link, Moves, Steps, Window, on_map};
use crate::limits::Limits;

/// A sheet that has been laid over a draft.
pub(in crate::formats) struct Laid<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) places: Places<'a>,
    /// How many hazards, fires, patrols and links the draft had before.
    pub(super) before: [usize; 4],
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

/// Copies each key that the table gives into the field of the same name.
macro_rules! merge {
    ($table:expr => $target:expr; $($field:ident $(: $convert:expr)?),*) => {$(
        if let Some(value) = $table.$field.clone() {
            $target.$field = $($convert)?(value);
        }
    )*};
}

impl Sheet {
    /// Lays everything but the map over a draft: keys replace keys, and dangers and links are added.
    pub fn lay_over(&self, draft: &mut Draft, limits: &Limits, warnings: &mut Vec<Diagnostic>) -> Result<Laid<'_>> {
        let file = &self.file;
        let before = [draft.hazards.len(), draft.fires.len(), draft.patrols.len(), draft.links.len()];
        let (height, has_floors) = (draft.grid.height(), draft.grid.has_floors());
        let laid = Laid { sheet: self, places: self.places(), before, height, has_floors };
        laid.warn_of_replaced_marks(warnings);
        merge!(file => draft; title: Some, wrap: (|Written(wrap)| wrap), hex: (|Written(hex)| Some(hex)));
        draft.legend.extend(self.legend().iter().map(|(&character, tile)| (character, tile.clone())));
        for (character, fields) in file.tiles.iter().flatten() {
            laid.check_portal(fields, &[Key("tiles"), Key(character), Key("portal")])?;
        }
        for (name, Written(table)) in file.vars.iter().flatten() {
            laid.lay_variable(name, table, draft)?;
        }
        for (index, fields) in file.cells.iter().flatten().enumerate() {
            laid.lay_cells(index, fields, &mut draft.grid)?;
        }
        laid.lay_moves(draft)?;
        if let Some(starts) = &file.start {
            laid.check_floors(starts, &[Key("start")])?;
            draft.starts.clone_from(&starts.list);
        }
        if let Some(goal) = &file.goal {
            goal.at.iter().try_for_each(|at| laid.check_floors(at, &[Key("goal"), Key("at")]))?;
            merge!(goal => draft.goal; at: (|at: Cells| at.list), within, safe, keys, by: Some);
            merge!(goal => draft.goal; metric: (|Written(metric)| metric), condition: (|Written(expr)| Some(expr)));
        }
        if let Some(frame) = &file.frame {
            merge!(frame => draft.frame; origin: (|Pair(origin)| origin), y_up, row_first, scale, centered);
        }
        for (name, table) in file.abilities.iter().flatten() {
            let ability = draft.abilities.entry(name.clone()).or_default();
            merge!(table => ability; cost, charges: Some, cooldown);
        }
        for (index, table) in file.links.iter().flatten().enumerate() {
            laid.check_floor(table.from, &[Key("links"), Item(index), Key("from")])?;
            laid.check_floor(table.to, &[Key("links"), Item(index), Key("to")])?;
            let (from, to) = (table.from.cell, table.to.cell);
            draft.links.push(Link { from, to, both: table.both.unwrap_or(true), cost: table.cost });
        }
        for (index, table) in file.hazards.iter().flatten().enumerate() {
            laid.check_floors(&table.at, &[Key("hazards"), Item(index), Key("at")])?;
            let window = Window { from: table.from.unwrap_or(0), until: table.until, every: table.every };
            let (blast, metric) =
                (table.blast.unwrap_or(0), table.metric.as_ref().map(|metric| metric.0).unwrap_or_default());
            table.at.list.iter().for_each(|&at| draft.hazards.push(Hazard { at, window, blast, metric }));
        }
        for (index, table) in file.fires.iter().flatten().enumerate() {
            laid.check_floors(&table.at, &[Key("fires"), Item(index), Key("at")])?;
            let (from, pace) = (table.from.unwrap_or(0), table.pace.unwrap_or(1));
            draft.fires.extend(table.at.list.iter().map(|&at| Fire { at, from, pace }));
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
    /// Cells must be written with a floor exactly if the level has floors.
    pub(super) fn check_floors(&self, cells: &Cells, path: &[Down<'_>]) -> Result<()> {
        cells
            .list
            .first()
            .map_or(Ok(()), |&cell| self.check_floor(OneCell { cell, has_floor: cells.have_floors }, path))
    }

    fn check_floor(&self, written: OneCell, path: &[Down<'_>]) -> Result<()> {
        let message = match (self.has_floors, written.has_floor) {
            (true, false) => format!("the level has floors, so a cell is three numbers, as in `{:#}`", written.cell),
            (false, true) => "expected exactly two numbers, as in `[3, 1]`: the level has no `floors`".into(),
            _ => return Ok(()),
        };
        Err(Error::invalid(message).at_known(self.places.value(&[path, &[Down::Cell(0)]].concat())))
    }

    fn check_portal(&self, fields: &TileFields, path: &[Down<'_>]) -> Result<()> {
        if let Some(PortalValue::To(end)) = fields.portal { self.check_floor(end, path) } else { Ok(()) }
    }

    fn lay_variable(&self, name: &str, table: &VariableTable, draft: &mut Draft) -> Result<()> {
        if table.start.is_none() && !draft.vars.contains_key(name) {
            let error = Error::invalid(format!("the variable {} has no `start`", quoted(name)));
            return Err(error.at_known(self.places.value(&[Key("vars"), Key(name)])));
        }
        let variable = draft.vars.entry(name.to_owned()).or_default();
        let bound = |Whole(number)| Some(number);
        merge!(table => variable; start: (|Whole(start)| start), min: bound, max: bound);
        Ok(())
    }

    fn warn_of_replaced_marks(&self, warnings: &mut Vec<Diagnostic>) {
        let fields = |character: &str| self.sheet.file.tiles.as_ref()?.get(character);
        let said = [
            ("#", "wall", fields("#").map(|fields| fields.wall)),
            ("S", "start", fields("S").map(|fields| fields.start)),
            ("G", "goal", fields("G").map(|fields| fields.goal)),
        ];
        for (character, field, _) in said.into_iter().filter(|(_, _, said)| *said == Some(None)) {
            warnings.push(
                Diagnostic::new(format!("{} is replaced whole, so it is no longer a {field}", quoted(character)))
                    .with_help(format!("add `{field} = true`, or `{field} = false` if that is meant"))
                    .at_known(self.places.key(&[Key("tiles")], character)),
            );
        }
    }

    fn lay_cells(&self, index: usize, fields: &TileFields, grid: &mut Grid) -> Result<()> {
        let mut changed = FxHashMap::default();
        self.check_portal(fields, &[Key("cells"), Item(index), Key("portal")])?;
        fields.at.iter().try_for_each(|at| self.check_floors(at, &[Key("cells"), Item(index), Key("at")]))?;
        for (place, &cell) in fields.at.iter().flat_map(|at| &at.list).enumerate() {
            let path = [Key("cells"), Item(index), Key("at"), Down::Cell(place)];
            on_map(grid, cell, "the cell").map_err(|error| error.at_known(self.places.value(&path)))?;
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
        merge!(table => moves; corners, wait: Some, turn, reverse, min_run: Some, max_run: Some, color_change);
        merge!(table => moves; max_climb: Some, max_drop: Some, timed_hops, push, size, average, pay_start);
        merge!(table => moves; script: (|Written(script)| Some(script)));
        moves.diagonal = table.diagonal.as_ref().map_or(moves.diagonal, |diagonal| diagonal.0);
        moves.facing = table.facing.as_ref().map(|facing| facing.0).or(moves.facing);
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
        match strays.into_iter().find(|&(_, is_stray, _)| is_stray) {
            Some((key, _, needs)) => {
                Err(Error::invalid(format!("`{key}` needs {needs}")).at_known(self.places.key(&[Key("moves")], key)))
            }
            None => Ok(()),
        }
    }
}
