//! Lays a file's rules over a draft, and finds the key that a mistake in the result came from.

use rustc_hash::FxHashMap;

use super::places::Down::{self, Item, Key};
use super::places::Places;
use super::sheet::Sheet;
use super::types::{PatrolTable, TileFields};
use super::values::{Cells, Pair};
use super::waypoints;
use crate::error::{Diagnostic, Error, Limit, Location, Result, Site};
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::{quoted, span_in};
use crate::level::{Cell, Diagonal, Draft, Fire, Grid, Hazard, Moves, Patrol, Repeat, Steps, Tile, Window, on_map};
use crate::limits::Limits;

/// Placing a warning takes a pass over the text, and nobody reads more than a screenful.
const MOST_WARNINGS: usize = 20;

/// A sheet that has been laid over a draft.
pub(in crate::formats) struct Laid<'a> {
    sheet: &'a Sheet,
    places: Places<'a>,
    /// How many hazards, fires and patrols the draft had before.
    before: [usize; 3],
}

pub(in crate::formats) fn read<'a>(sheet: &'a Sheet, context: Context<'_>) -> Result<Import<'a>> {
    let places = sheet.places();
    let tile_of = |character| {
        let defined = context.legend.get(&character).or_else(|| sheet.legend().get(&character));
        defined.cloned().or_else(|| Tile::built_in(character))
    };
    let map = sheet.file.map.as_deref().unwrap_or("");
    let has_blank_tile =
        [' ', '\t', '\u{A0}', '\u{3000}'].into_iter().any(|blank| tile_of(blank).is_some() && map.contains(blank));
    let mut rows =
        picture::drawn_lines(map, |line| if has_blank_tile { line.is_empty() } else { line.trim().is_empty() });
    if !has_blank_tile {
        picture::trim_margins(&mut rows);
        rows.iter_mut().for_each(|row| *row = row.trim_end());
    }
    let in_map = move |places: &Places<'_>, rows: &[&str], site: &Site| match *site {
        Site::Tile { x, y, .. } => places.in_map(span_in(map, picture::cell_text(rows, x, y)?)),
        Site::Size => places.key(&[], "map"),
        _ => None,
    };
    let grid = match (&sheet.file.map, sheet.file.size) {
        (Some(_), None) => picture::grid(&rows, tile_of, "say what it is under `[tiles]`", context.limits)
            .map_err(|error| error.located(|site| in_map(&places, &rows, site)))?,
        (None, Some(Pair([width, height]))) => {
            let size = context.limits.admit_size(width, height);
            let (width, height) = size.map_err(|error| error.at_known(places.value(&[Key("size")])))?;
            Grid::filled(width, height, tile_of('.').unwrap_or_default())
        }
        (Some(_), Some(_)) => {
            return Err(Error::invalid("a level has `map` or `size`, not both").at_known(places.key(&[], "size")));
        }
        (None, None) => {
            return Err(Error::invalid("the level has neither `map` nor `size`")
                .with_help("a file of rules alone is laid over a map with `--rules`")
                .at_known(places.value(&[])));
        }
    };
    let mut import = Import { notes: sheet.notes.clone(), ..Import::new(Draft::new(grid)) };
    let laid = sheet.lay_over(&mut import.draft, context.limits, &mut import.warnings)?;
    if sheet.file.names.is_some() {
        import
            .warnings
            .push(Diagnostic::new("`[names]` has an effect only in a rules file").at_known(places.key(&[], "names")));
    }
    let same_rows = rows.clone();
    let character_at =
        |rows: &[&str], x, y| if rows.is_empty() { Some('.') } else { picture::character_at(rows, x, y) };
    import.character_at = Some(Box::new(move |x, y| character_at(&same_rows, x, y)));
    import.locator = Some(Box::new(move |site| {
        laid.locate(site, &|x, y| character_at(&rows, x, y)).or_else(|| in_map(&laid.places, &rows, site))
    }));
    Ok(import)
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
    /// Lays everything but the map and `[tiles]` over a draft: keys replace keys, and dangers add to dangers.
    pub fn lay_over(&self, draft: &mut Draft, limits: &Limits, warnings: &mut Vec<Diagnostic>) -> Result<Laid<'_>> {
        let file = &self.file;
        let before = [draft.hazards.len(), draft.fires.len(), draft.patrols.len()];
        let laid = Laid { sheet: self, places: self.places(), before };
        laid.warn_of_replaced_marks(warnings);
        for (index, fields) in file.cells.iter().flatten().enumerate() {
            laid.lay_cells(index, fields, &mut draft.grid)?;
        }
        laid.lay_moves(draft)?;
        if let Some(Cells(starts)) = &file.start {
            draft.starts.clone_from(starts);
        }
        if let Some(goal) = &file.goal {
            merge!(goal => draft.goal; at: (|Cells(at)| at), within, safe, keys, by: Some);
        }
        if let Some(frame) = &file.frame {
            merge!(frame => draft.frame; origin: (|Pair(origin)| origin), y_up, row_first, scale);
        }
        for (name, table) in file.abilities.iter().flatten() {
            let ability = draft.abilities.entry(name.clone()).or_default();
            merge!(table => ability; cost, charges: Some, cooldown);
        }
        for table in file.hazards.iter().flatten() {
            let window = Window { from: table.from.unwrap_or(0), until: table.until, every: table.every };
            table
                .at
                .0
                .iter()
                .for_each(|&at| draft.hazards.push(Hazard::new(at, window).with_blast(table.blast.unwrap_or(0))));
        }
        for table in file.fires.iter().flatten() {
            let (from, pace) = (table.from.unwrap_or(0), table.pace.unwrap_or(1));
            draft.fires.extend(table.at.0.iter().map(|&at| Fire { at, from, pace }));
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
        for (place, &cell) in fields.at.iter().flat_map(|at| &at.0).enumerate() {
            let path = [Key("cells"), Item(index), Key("at"), Down::Cell(place)];
            on_map(grid, cell, "the cell").map_err(|error| error.at_known(self.places.value(&path)))?;
            let id = *changed.entry(grid.id(cell)).or_insert_with(|| grid.intern(fields.over(grid.tile(cell).clone())));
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
        merge!(table => moves; max_climb: Some, max_drop: Some, timed_hops);
        moves.diagonal = table.diagonal.as_ref().map_or(moves.diagonal, |diagonal| diagonal.0);
        moves.facing = table.facing.as_ref().map(|facing| facing.0).or(moves.facing);
        // Checking the level cannot see a key that was given its default value.
        let (eight, compass) = (moves.steps == Steps::Eight, matches!(moves.steps, Steps::Four | Steps::Eight));
        let strays = [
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

    /// `room` is how many more path cells the limit on dangers allows.
    fn patrol(
        &self,
        index: usize,
        table: &PatrolTable,
        draft: &Draft,
        (room, limits): (u64, &Limits),
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Patrol> {
        let place = |below: &[Down<'_>]| self.places.value(&[&[Key("patrols"), Item(index)], below].concat());
        let mut warn = |message: String, help: &str, below: &[Down<'_>]| {
            if warnings.len() < MOST_WARNINGS {
                warnings.push(Diagnostic::new(message).with_help(help).at_known(place(below)));
            }
        };
        let (key, cells) = match (&table.path, &table.waypoints) {
            (Some(path), None) => ("path", &path.0),
            (None, Some(waypoints)) => ("waypoints", &waypoints.0),
            _ => return Err(Error::invalid("a patrol has either `path` or `waypoints`").at_known(place(&[]))),
        };
        for (item, &cell) in cells.iter().enumerate() {
            on_map(&draft.grid, cell, "the patrol's cell")
                .map_err(|error| error.at_known(place(&[Key(key), Down::Cell(item)])))?;
        }
        let repeat = table.repeat.map_or(Repeat::Loop, Repeat::from);
        let (closed, diagonals) = (repeat == Repeat::Loop, draft.moves.steps == Steps::Eight);
        let path = if table.path.is_some() {
            let is_near = |one: Cell, other: Cell| {
                one.manhattan(other) <= 1 || diagonals && one.x.abs_diff(other.x).max(one.y.abs_diff(other.y)) == 1
            };
            if let ([first, .., last], None) = (&cells[..], table.repeat)
                && !is_near(*first, *last)
            {
                let message = format!("the patrol loops, so it leaps from {last} back to {first}");
                warn(
                    message,
                    "set `repeat` to \"bounce\" or \"once\", or to \"loop\" if that is meant",
                    &[Key(key), Down::Cell(cells.len() - 1)],
                );
            }
            cells.clone()
        } else {
            let mut legs = waypoints::legs(cells, closed);
            if legs.clone().map(|(from, to)| from.manhattan(to)).sum::<u64>() > room {
                let message = format!("the patrols' cells are past the limit of {} dangers", limits.dangers);
                return Err(Error::limit(Limit::Dangers, message).at_known(place(&[Key(key)])));
            }
            if let Some((from, to)) = legs.find(|&leg| !waypoints::is_straight(leg, diagonals)) {
                let message = format!("the way from {from} to {to} is not straight, so the patrol zigzags along it");
                warn(message, "add a waypoint where it should turn", &[Key(key)]);
            }
            waypoints::walk(cells, closed, diagonals)
        };
        Ok(Patrol { from: table.from.unwrap_or(0), repeat, swap: table.swap.unwrap_or(false), ..Patrol::new(path) })
    }

    /// The value in this file that gave a part of the level, if one did.
    pub fn locate(&self, site: &Site, character_at: &dyn Fn(u32, u32) -> Option<char>) -> Option<Location> {
        let (file, places) = (&self.sheet.file, &self.places);
        let in_entry = |list, (entry, cell), field| {
            let value = places.value(&[Key(list), Item(entry), Key(field), Down::Cell(cell)]);
            value.or_else(|| places.value(&[Key(list), Item(entry)]))
        };
        match *site {
            Site::Size => places.value(&[Key("size")]),
            Site::Floor(index) => places.value(&[Key("floors"), Item(index)]),
            Site::Start(index) => places.value(&[Key("start"), Down::Cell(index)]),
            Site::Frame(field) => places.value(&[Key("frame"), Key(field)]),
            Site::Moves(field) => places.value(&[Key("moves"), Key(field)]),
            Site::Ability(ref name, field) => places.value(&[Key("abilities"), Key(name), Key(field)]),
            Site::Goal("keys", index) => places.value(&[Key("goal"), Key("keys"), Item(index)]),
            Site::Goal(field, index) => places.value(&[Key("goal"), Key(field), Down::Cell(index)]),
            Site::Hazard(index, field) => {
                let lists = file.hazards.iter().flatten().map(|table| &table.at);
                in_entry("hazards", entry_of(lists, index.checked_sub(self.before[0])?)?, field)
            }
            Site::Fire(index, field) => {
                let lists = file.fires.iter().flatten().map(|table| &table.at);
                in_entry("fires", entry_of(lists, index.checked_sub(self.before[1])?)?, field)
            }
            Site::Patrol(index, field) => in_entry("patrols", (index.checked_sub(self.before[2])?, 0), field),
            Site::Tile { x, y, field } => {
                let covers = |fields: &TileFields| fields.at.as_ref().is_some_and(|at| at.0.contains(&Cell::new(x, y)));
                let entries = file.cells.as_deref().unwrap_or(&[]).iter().enumerate().rev();
                let mut laid = entries.filter(|(_, fields)| covers(fields));
                laid.find_map(|(index, _)| places.value(&[Key("cells"), Item(index), Key(field)]))
                    .or_else(|| places.value(&[Key("tiles"), Key(&character_at(x, y)?.to_string()), Key(field)]))
            }
        }
    }
}

/// Which list holds the cell with this index among them all, and where in it.
fn entry_of<'a>(lists: impl Iterator<Item = &'a Cells>, mut index: usize) -> Option<(usize, usize)> {
    for (entry, Cells(cells)) in lists.enumerate() {
        if index < cells.len() {
            return Some((entry, index));
        }
        index -= cells.len();
    }
    None
}
