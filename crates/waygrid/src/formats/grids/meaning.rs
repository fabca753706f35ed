//! What the symbols of a bare grid stand for: by the user's marks, then the rules file, then convention.

use super::cells::Cells;
use super::symbol::{Marks, Symbol};
use crate::error::{Diagnostic, Error, Result, Site};
use crate::formats::import::{Context, Import};
use crate::formats::text::{plain, quoted};
use crate::level::{Draft, Grid, Tile};

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether cells are fields, among which `+`, `-` and `|` draw nothing.
    pub is_table: bool,
    /// Whether 0 and 1 alone are refused. If not, they are costs, with a warning.
    pub refuses_bits: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A mark, the rules file, `#`, `S`, `G`, `E` or infinity says what it is.
    Settled,
    Floor,
    /// A character that mazes are drawn with.
    Line,
    Number,
    Unknown,
}

/// Whether it is one of the characters, beside `#`, that walls are drawn with.
pub(in crate::formats) fn is_line(character: char) -> bool {
    matches!(character, '+' | '-' | '|' | '\u{2500}'..='\u{25A0}')
}

fn first_reading(symbol: Symbol<'_>, style: Style, has_g: bool, context: Context<'_>) -> (Role, Tile) {
    let Context { marks, legend, .. } = context;
    let character = symbol.character();
    let defined = || legend.get(&character?).or_else(|| legend.get(&plain(character?)?)).cloned();
    if let Some(tile) = marks.tile(symbol).or_else(defined) {
        return (Role::Settled, tile);
    }
    match (character.and_then(plain), symbol.number) {
        (Some('#'), _) | (_, Some(f64::INFINITY)) => (Role::Settled, Tile::wall()),
        (_, Some(cost)) => (Role::Number, Tile::floor().with_cost(cost)),
        (Some('S'), _) => (Role::Settled, Tile::floor().with_start(marks.starts.is_empty())),
        (Some(goal @ ('G' | 'E')), _) if goal == 'G' || !has_g => {
            (Role::Settled, Tile::floor().with_goal(marks.goals.is_empty()))
        }
        (Some('.' | ' '), _) => (Role::Floor, Tile::floor()),
        (Some(line), _) if is_line(line) && !(style.is_table && line.is_ascii()) => (Role::Line, Tile::wall()),
        _ => (Role::Unknown, Tile::floor()),
    }
}

impl Cells<'_> {
    pub fn import(self, style: Style, context: Context<'_>) -> Result<Import<'static>> {
        let Self { size: (width, height), floors, symbols, ids } = self;
        let has_g = symbols.iter().any(|symbol| symbol.character().and_then(plain) == Some('G'));
        let (roles, palette): (Vec<Role>, Vec<Tile>) =
            symbols.iter().map(|&symbol| first_reading(symbol, style, has_g, context)).unzip();
        let grid = Grid::from_ids(width, height, palette, ids);
        let grid = if let Some(floors) = floors { grid.into_floors(floors) } else { grid };
        let mut reading = Reading { grid, symbols, roles, style, marks: context.marks };
        if !context.marks.walls.is_empty() {
            reading.open_the_rest();
        }
        reading.refuse_unknown_symbols()?;
        reading.refuse_negative_numbers()?;
        let warnings = reading.doubt()?.into_iter().chain(reading.unused_marks()).collect();
        Ok(Import { warnings, character_at: Some(Box::new(|_, _| None)), ..Import::new(Draft::new(reading.grid)) })
    }
}

/// A grid with a palette entry, and a role, for each symbol.
struct Reading<'a> {
    grid: Grid,
    symbols: Vec<Symbol<'a>>,
    roles: Vec<Role>,
    style: Style,
    marks: &'a Marks,
}

impl<'a> Reading<'a> {
    fn with_role(&self, role: Role) -> impl Iterator<Item = (u32, Symbol<'a>)> + Clone {
        (0..).zip(&self.symbols).zip(&self.roles).filter(move |(_, own)| **own == role).map(|((id, it), _)| (id, *it))
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    fn numbers(&self) -> impl Iterator<Item = f64> + Clone {
        self.with_role(Role::Number).filter_map(|(_, symbol)| symbol.number)
    }

    /// Once the walls are named, what else has no meaning is floor.
    fn open_the_rest(&mut self) {
        let first = self.numbers().next();
        let has_other_floor = self.has(Role::Floor) || self.has(Role::Unknown);
        let has_one_number = self.numbers().all(|it| Some(it) == first) && (first == Some(0.0) || !has_other_floor);
        self.grid.map_palette(|id, tile| {
            let (role, symbol) = (&mut self.roles[id as usize], self.symbols[id as usize]);
            match role {
                Role::Number if has_one_number => {}
                // A word among numbers is more likely a slip.
                Role::Unknown if symbol.is_one_character() || first.is_none() && symbol.text.len() > 1 => {}
                Role::Line if first.is_none() && !has_other_floor => {}
                _ => return tile,
            }
            *role = Role::Floor;
            Tile::floor()
        });
    }

    /// An error about the first cell that has a symbol.
    fn error_at(&self, id: u32, cause: &str) -> Error {
        let cell = self.grid.first_cell_of(id).unwrap_or_default();
        let site = Site::Tile { x: cell.x, y: self.grid.row(cell), field: "map" };
        Error::invalid(format!("cell {}: {cause}", self.grid.show(cell))).about(site)
    }

    fn refuse_unknown_symbols(&self) -> Result<()> {
        const MOST: usize = 60;
        let unknown: Vec<_> = self.with_role(Role::Unknown).take(MOST + 1).collect();
        let Some(&(first, symbol)) = unknown.first() else { return Ok(()) };
        if symbol.text.is_empty() {
            return Err(self.error_at(first, "an empty field is not a cost").with_help("write `.` for plain floor"));
        }
        let counted = |&(id, symbol): &(u32, Symbol)| format!("{} ({})", quoted(symbol.text), self.grid.count(id));
        let listed = unknown.iter().take(MOST).map(counted).chain(unknown.get(MOST).map(|_| "...".into()));
        let listed = listed.collect::<Vec<_>>().join(", ");
        let cause = match (self.style.is_table, unknown.len()) {
            (true, 1) => format!("{listed} is not a cost"),
            (true, _) => format!("{listed} are not costs"),
            (false, 1) => format!("the map character {listed} has no tile"),
            (false, _) => format!("the map characters {listed} have no tile"),
        };
        let help = match self.likely_flags(unknown) {
            Some(flags) => format!("if it fits, add `{flags}`; with `--wall`, other unknown characters are floor"),
            None if !self.style.is_table => "`--wall`, or `[tiles]` in a rules file, can say what it is".into(),
            None => "write a number from 0 up, `#` or `inf` for a wall, or `S` or `G`".into(),
        };
        Err(self.error_at(first, &cause).with_help(help))
    }

    /// A guess at the marks: what comes once is an end, and what comes often is a wall.
    fn likely_flags(&self, mut unknown: Vec<(u32, Symbol<'a>)>) -> Option<String> {
        const USUAL_WALLS: [char; 6] = ['X', 'x', '*', '%', '⬛', '🧱'];
        unknown.retain(|(_, symbol)| !symbol.text.contains(char::is_control) && symbol.text.len() <= 32);
        let lacks = |test: fn(&Tile) -> bool| !self.grid.palette().iter().any(test);
        let missing = [("--start", lacks(Tile::marks_start)), ("--goal", lacks(Tile::marks_goal))];
        let single = unknown
            .iter()
            .filter(|&&(id, it)| self.grid.count(id) == 1 && it.is_one_character() && !it.text.contains(USUAL_WALLS));
        let ends: Vec<_> = missing.iter().filter(|it| it.1).map(|it| it.0).zip(single.map(|it| it.1.text)).collect();
        let walls = unknown.iter().filter(|(_, symbol)| ends.iter().all(|&(_, end)| end != symbol.text));
        let likelihood = |&&(id, it): &&(u32, Symbol)| (it.text.contains(USUAL_WALLS), self.grid.count(id));
        let has_floor = self.has(Role::Floor) || self.has(Role::Number);
        let known_wall = self.grid.palette().iter().position(Tile::is_wall).filter(|_| !has_floor);
        let wall = walls.max_by_key(likelihood).map(|it| known_wall.map_or(it.1.text, |id| self.symbols[id].text));
        let flags = wall.map(|wall| ("--wall", wall)).into_iter().chain(ends).map(|(name, mark)| flag(name, mark));
        Some(flags.collect::<Vec<_>>().join(" ")).filter(|flags| !flags.is_empty() && self.marks.walls.is_empty())
    }

    fn refuse_negative_numbers(&self) -> Result<()> {
        let Some((id, symbol)) = self.with_role(Role::Number).find(|(_, symbol)| symbol.number < Some(0.0)) else {
            return Ok(());
        };
        let error = self.error_at(id, &format!("a cost must be a number from 0 up, not {}", quoted(&symbol.shown())));
        Err(error.with_help(format!("if it stands for a wall, add `{}`", flag("--wall", &symbol.shown()))))
    }

    /// What to say if the grid seems to have walls that were not read as such, or the other way round.
    fn doubt(&self) -> Result<Option<Diagnostic>> {
        let has_floor = self.has(Role::Floor) || self.has(Role::Number);
        let mut walls =
            (0..).zip(self.grid.palette()).filter(|(_, tile)| tile.is_wall()).map(|(id, _)| self.symbols[id]);
        if let Some(wall) = walls.next() {
            let help = format!("name the walls, as in `{}`, and the rest is floor", flag("--wall", &wall.shown()));
            let is_solid = self.has(Role::Line) && !has_floor && walls.next().is_some() && self.grid.area() > 15;
            return Ok(
                is_solid.then(|| Diagnostic::new("the grid has several kinds of wall, and no floor").with_help(help))
            );
        }
        let [has_zero, has_one] = [0.0, 1.0].map(|bit| self.numbers().any(|number| number == bit));
        let has_only_bits = self.numbers().all(|number| number == 0.0 || number == 1.0);
        let has_spaces = self.with_role(Role::Floor).any(|(_, symbol)| symbol.text == " ");
        let help = "name it with `--wall 1` or `--wall 0`";
        let is_bits = has_only_bits && (has_zero && (has_one || !self.has(Role::Floor)) || has_one && has_spaces);
        match (is_bits, self.style.refuses_bits) {
            (true, true) => Err(Error::invalid("either 0 or 1 could be the wall").with_help(help)),
            (true, false) => Ok(Some(
                Diagnostic::new("0 and 1 were read as costs, so the map has no walls")
                    .with_help(format!("if one is the wall, {help}")),
            )),
            (false, true) if has_zero => Ok(Some(
                Diagnostic::new("the numbers were read as costs, so 0 is free floor and the map has no walls")
                    .with_help("`--wall`, `--start` and `--goal` name the numbers that stand for those"),
            )),
            _ => Ok(None),
        }
    }

    fn unused_marks(&self) -> impl Iterator<Item = Diagnostic> {
        let marks =
            self.marks.by_flag().into_iter().flat_map(|(name, marks)| marks.chunks(1).map(move |it| (name, it)));
        marks.filter(|(_, mark)| !self.symbols.iter().any(|symbol| symbol.is_among(mark))).map(|(name, mark)| {
            let warning = Diagnostic::new(format!("no cell is {}, which `{name}` names", quoted(&mark[0])));
            let is_cell = name != "--wall" && mark[0].len() > 2 && mark[0].contains(',');
            if is_cell { warning.with_help("to give a cell, use `--from` and `--to`") } else { warning }
        })
    }
}

/// A flag and its value, as a shell takes them.
fn flag(name: &str, mark: &str) -> String {
    match mark {
        _ if mark.starts_with('-') && mark.parse::<f64>().is_ok() => format!("{name}={mark}"),
        _ if mark.chars().all(|character| character.is_alphanumeric() || !character.is_ascii()) => {
            format!("{name} {mark}")
        }
        _ => format!("{name} '{}'", mark.replace('\'', r"'\''")),
    }
}
