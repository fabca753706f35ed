//! What the symbols of a bare grid stand for: by the user's marks, then the rules file, then convention.

use super::marks::{Marks, flag};
use super::symbol::{Symbol, is_line};
use crate::error::{Error, Result, Site};
use crate::formats::import::Context;
use crate::formats::text::{listed, plain, quoted};
use crate::level::{Grid, Tile};

/// What a table's reader calls a blank cell in a blank row or column at the edge.
pub(super) const MARGIN: &str = "margin";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Cells are characters, among which `+`, `-` and `|` draw walls.
    Drawn,
    /// Cells are what stands between walls that are lines.
    Fenced,
    /// Cells are fields.
    Table,
    /// Cells are numbers that are known to be costs.
    Raster,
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

fn first_reading(symbol: Symbol<'_>, style: Style, has_g: bool, context: Context<'_>) -> (Role, Tile) {
    let Context { marks, legend, .. } = context;
    let character = symbol.character();
    let defined = || legend.get(&character?).or_else(|| legend.get(&plain(character?)?)).cloned();
    if let Some(tile) = marks.tile(symbol).or_else(defined) {
        return (if symbol.is_among(&marks.open) { Role::Floor } else { Role::Settled }, tile);
    }
    match (character.and_then(plain), symbol.number) {
        (Some('#'), _) | (_, Some(f64::INFINITY)) => (Role::Settled, Tile::wall()),
        (_, Some(cost)) => (Role::Number, Tile::floor().with_cost(cost)),
        (Some('S'), _) => (Role::Settled, Tile::floor().with_start(marks.starts.is_empty())),
        (Some(goal @ ('G' | 'E')), _) if goal == 'G' || !has_g => {
            (Role::Settled, Tile::floor().with_goal(marks.goals.is_empty()))
        }
        (Some('.' | ' '), _) => (Role::Floor, Tile::floor()),
        (Some(line), _) if is_line(line) && (style == Style::Drawn || !line.is_ascii()) => (Role::Line, Tile::wall()),
        _ => (Role::Unknown, Tile::floor()),
    }
}

/// Gives a tile to each palette entry of a grid, which has one for each symbol.
pub(super) fn read(mut grid: Grid, symbols: &[Symbol<'_>], style: Style, context: Context<'_>) -> Result<Grid> {
    context.marks.check_used(symbols)?;
    let has_g = symbols.iter().any(|symbol| symbol.character().and_then(plain) == Some('G'));
    let (roles, tiles): (Vec<Role>, Vec<Tile>) =
        symbols.iter().map(|&it| first_reading(it, style, has_g, context)).unzip();
    grid.map_palette(|id, _| tiles[id as usize].clone());
    let mut reading = Reading { grid, symbols, roles, style, marks: context.marks };
    if !context.marks.walls.is_empty() {
        reading.open_the_rest();
    }
    reading.refuse_unknown_symbols()?;
    reading.refuse_negative_numbers()?;
    reading.refuse_solid_walls()?;
    reading.refuse_codes()?;
    Ok(reading.grid)
}

/// A grid with a palette entry, and a role, for each symbol.
struct Reading<'a> {
    grid: Grid,
    symbols: &'a [Symbol<'a>],
    roles: Vec<Role>,
    style: Style,
    marks: &'a Marks,
}

impl<'a> Reading<'a> {
    fn with_role(&self, role: Role) -> impl Iterator<Item = (u32, Symbol<'a>)> + Clone {
        (0..).zip(self.symbols).zip(&self.roles).filter(move |(_, own)| **own == role).map(|((id, it), _)| (id, *it))
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// How many cells have a number that passes a test.
    fn count(&self, test: impl Fn(f64) -> bool) -> u32 {
        self.with_role(Role::Number)
            .filter(|(_, it)| it.number.is_some_and(&test))
            .map(|it| self.grid.count(it.0))
            .sum()
    }

    fn walls(&self) -> impl Iterator<Item = Symbol<'a>> + Clone {
        self.symbols.iter().zip(self.grid.palette()).filter(|(_, tile)| tile.is_wall()).map(|(symbol, _)| *symbol)
    }

    /// Once the walls are named, what else has no meaning is floor.
    fn open_the_rest(&mut self) {
        let first = self.with_role(Role::Number).find_map(|(_, symbol)| symbol.number);
        let has_other_floor = self.has(Role::Floor) || self.has(Role::Unknown);
        // A value for missing data stands among costs.
        let is_no_data =
            |wall: &String| wall.is_empty() || wall.parse::<f64>().is_ok_and(|it| !(0.0..f64::INFINITY).contains(&it));
        let are_costs = self.style == Style::Raster || self.marks.walls.iter().all(is_no_data);
        let is_only_floor = first == Some(0.0) || !has_other_floor && !are_costs;
        let has_one_number = self.count(|number| Some(number) != first) == 0 && is_only_floor && !self.marks.are_costs;
        self.grid.map_palette(|id, tile| {
            let (role, symbol) = (&mut self.roles[id as usize], self.symbols[id as usize]);
            let is_wall_in_other_case = self.marks.walls.iter().any(|wall| wall.eq_ignore_ascii_case(symbol.text));
            match role {
                Role::Number if has_one_number => {}
                Role::Unknown if symbol.text == MARGIN || is_wall_in_other_case => return tile,
                // A word among numbers is more likely a slip.
                Role::Unknown if symbol.is_one_character() || symbol.text.is_empty() => {}
                Role::Unknown if first.is_none() && symbol.text.len() > 1 && !symbol.text.contains(' ') => {}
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
        if symbol.text == MARGIN {
            return Err(Error::invalid(
                "the blank rows or columns at the table's edge could be floor, or outside the map",
            )
            .with_help("say which with `--floor margin` or `--wall margin`"));
        }
        if symbol.text.is_empty() {
            let wall =
                self.walls().next().map(Symbol::shown).or(unknown.get(1).map(|it| it.1.shown())).unwrap_or("1".into());
            let help = format!(
                "name the walls, as in `{}`, and blanks are floor; `--wall ''` makes them walls",
                flag("--wall", &wall)
            );
            return Err(self.error_at(first, "an empty field is not a cost").with_help(help));
        }
        let listed =
            listed(unknown.iter().map(|&(id, it)| format!("{} ({})", quoted(it.text), self.grid.count(id))), MOST);
        let cause = match (self.style, unknown.len()) {
            (Style::Drawn | Style::Fenced, 1) => format!("the map character {listed} has no tile"),
            (Style::Drawn | Style::Fenced, _) => format!("the map characters {listed} have no tile"),
            (_, 1) => format!("{listed} is not a cost"),
            _ => format!("{listed} are not costs"),
        };
        let help = match self.likely_flags(unknown).filter(|_| self.style != Style::Fenced) {
            Some(flags) => format!("if it fits, add `{flags}`; with `--wall`, other unknown characters are floor"),
            None => "`--wall`, `--floor`, or `[tiles]` in a rules file, can say what it is".into(),
        };
        Err(self.error_at(first, &cause).with_help(help))
    }

    /// The flags that name as the missing ends those of these symbols that come once, with their symbols.
    fn likely_ends(&self, symbols: impl Iterator<Item = (u32, Symbol<'a>)>) -> Vec<(&'static str, String)> {
        let lacks = |test: fn(&Tile) -> bool| !self.grid.palette().iter().any(test);
        let missing = [("--start", lacks(Tile::marks_start)), ("--goal", lacks(Tile::marks_goal))];
        let single = symbols.filter(|&(id, _)| self.grid.count(id) == 1).map(|(_, symbol)| symbol.shown());
        missing.iter().filter(|it| it.1).map(|it| it.0).zip(single).collect()
    }

    /// Flags to try: what comes once is an end, and what comes often is a wall.
    fn likely_flags(&self, mut unknown: Vec<(u32, Symbol<'a>)>) -> Option<String> {
        const USUAL_WALLS: [char; 6] = ['X', 'x', '*', '%', '⬛', '🧱'];
        unknown.retain(|(_, symbol)| !symbol.text.contains(char::is_control) && symbol.text.len() <= 32);
        let ends = self.likely_ends(
            unknown.iter().copied().filter(|(_, it)| it.is_one_character() && !it.text.contains(USUAL_WALLS)),
        );
        let others = unknown.iter().filter(|(_, symbol)| ends.iter().all(|(_, end)| end != symbol.text));
        let likelihood = |&&(id, it): &&(u32, Symbol)| (it.text.contains(USUAL_WALLS), self.grid.count(id));
        let known_wall = self.walls().next().filter(|_| !self.has(Role::Floor) && !self.has(Role::Number));
        let wall = others.max_by_key(likelihood).map(|it| known_wall.unwrap_or(it.1).shown());
        let flags = wall.map(|wall| ("--wall", wall)).into_iter().chain(ends).map(|(name, mark)| flag(name, &mark));
        Some(flags.collect::<Vec<_>>().join(" ")).filter(|flags| !flags.is_empty() && self.marks.walls.is_empty())
    }

    fn refuse_negative_numbers(&self) -> Result<()> {
        let Some((id, symbol)) = self.with_role(Role::Number).find(|(_, symbol)| symbol.number < Some(0.0)) else {
            return Ok(());
        };
        let error = self.error_at(id, &format!("a cost must be a number from 0 up, not {}", quoted(&symbol.shown())));
        Err(error.with_help(format!("if it stands for a wall, add `{}`", flag("--wall", &symbol.shown()))))
    }

    /// Refuses a maze whose floor is drawn in lines or blocks too.
    fn refuse_solid_walls(&self) -> Result<()> {
        let is_solid =
            self.has(Role::Line) && !self.has(Role::Floor) && !self.has(Role::Number) && self.grid.area() > 15;
        let Some(wall) = self.walls().next().filter(|_| is_solid && self.walls().count() > 1) else { return Ok(()) };
        Err(Error::invalid("the grid has several kinds of wall, and no floor")
            .with_help(format!("name the walls, as in `{}`, and the rest is floor", flag("--wall", &wall.shown()))))
    }

    /// Refuses numbers that may be codes for floor, walls and ends, and not costs.
    fn refuse_codes(&self) -> Result<()> {
        let [zeros, ones, all] = [self.count(|it| it == 0.0), self.count(|it| it == 1.0), self.count(|_| true)];
        let (has_floor, has_walls) = (self.has(Role::Floor), self.walls().next().is_some());
        let has_spaces = self.with_role(Role::Floor).any(|(_, symbol)| symbol.text == " ");
        let named_walls = Vec::from_iter(self.marks.walls.iter().filter_map(|wall| Symbol::of(wall).number));
        let is_mostly_bits = (zeros + ones) * 2 >= all && !has_floor && (!has_walls || !named_walls.is_empty());
        let (cause, choice) = match () {
            _ if self.marks.are_costs || all == 0 => return Ok(()),
            _ if zeros == all && !has_floor => ("every number is 0, so all steps would be free", "--floor 0".into()),
            _ if zeros + ones == all && ones > 0 && !has_walls && (zeros > 0 || has_spaces) => {
                return Err(Error::invalid("either 0 or 1 could be the wall")
                    .with_help("name it with `--wall 1` or `--wall 0`; if they are costs, add `--costs`"));
            }
            _ if zeros > 0 && (is_mostly_bits || named_walls.contains(&1.0)) => {
                let mut others = Vec::from_iter(self.with_role(Role::Number).filter(|(_, it)| it.number > Some(1.0)));
                others.sort_by_key(|(_, symbol)| symbol.number.map(f64::to_bits));
                let ends = self.likely_ends(others.into_iter()).into_iter().map(|(name, it)| format!(" {name} {it}"));
                let first = if has_walls { "--floor 0" } else { "--wall 1 --floor 0" };
                ("0 could be a cost, or a code for floor or wall", first.to_owned() + &String::from_iter(ends))
            }
            _ => return Ok(()),
        };
        Err(Error::invalid(cause)
            .with_help(format!("if it fits, add `{choice}`; if the numbers are costs, add `--costs`")))
    }
}
