//! A grid of symbols, before it is known what they mean.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::meaning::{self, Style};
use super::symbol::Symbol;
use crate::error::{Error, Result, Site};
use crate::formats::import::{Context, Import};
use crate::formats::table::decimal;
use crate::formats::text::{counted, end_of, locate};
use crate::level::{CostArray, Draft, Grid, Tile, TileIds};

/// Past this many symbols, a new cost is kept as a bare number, so that a grid of floats makes no tile for each.
const MOST_SYMBOLS: usize = 200;
const UNKNOWN: u8 = u8::MAX;

/// Gathers cells row by row.
pub(super) struct Cells<'a> {
    symbols: Vec<Symbol<'a>>,
    /// An index into `symbols` for each cell.
    ids: TileIds,
    /// The index of each text, or of the bits of a number that has none.
    known: FxHashMap<(&'a str, u64), u32>,
    /// The same for texts of one byte, or `UNKNOWN`.
    known_bytes: [u8; 256],
    /// The symbol that stands in for each bare number, and those numbers by cell.
    stand_in: Option<u32>,
    numbers: Vec<f64>,
    count: usize,
    /// The numbers whose cells must keep their symbol.
    named: Vec<f64>,
}

impl<'a> Cells<'a> {
    pub fn new(context: Context<'_>) -> Self {
        let named = context.marks.all().filter_map(|(_, mark)| Symbol::of(mark).number).collect();
        let (ids, (symbols, known, stand_in, numbers)) = (TileIds::Narrow(Vec::new()), Default::default());
        Self { symbols, ids, known, known_bytes: [UNKNOWN; 256], stand_in, numbers, count: 0, named }
    }

    #[inline(always)]
    pub fn push(&mut self, text: &'a str) {
        let known = if let [byte] = *text.as_bytes() { self.known_bytes[usize::from(byte)] } else { UNKNOWN };
        let id = if known == UNKNOWN { self.id_of_text(text) } else { known.into() };
        self.ids.push(id);
        self.count += 1;
    }

    /// Pushes a cell for each byte if all of them were seen before, and says whether it did.
    fn push_known(&mut self, row: &str) -> bool {
        let TileIds::Narrow(ids) = &mut self.ids else { return false };
        ids.extend(row.bytes().map(|byte| self.known_bytes[usize::from(byte)]));
        let are_known = !ids[self.count..].contains(&UNKNOWN);
        self.count += if are_known { row.len() } else { 0 };
        ids.truncate(self.count);
        are_known
    }

    #[inline(always)]
    pub fn push_number(&mut self, number: f64) {
        let digit = usize::from(number as u8);
        if digit < 10 && digit as f64 == number {
            return self.push(&"0123456789"[digit..=digit]);
        }
        let id = self
            .bare(number)
            .unwrap_or_else(|| self.id(("", number.to_bits().swap_bytes()), || Symbol::of_number(number)));
        self.ids.push(id);
        self.count += 1;
    }

    fn id_of_text(&mut self, text: &'a str) -> u32 {
        let number = Some(text).filter(|text| text.len() > 1 && self.symbols.len() >= MOST_SYMBOLS).and_then(decimal);
        let id = number.and_then(|it| self.bare(it)).unwrap_or_else(|| self.id((text, 0), || Symbol::of(text)));
        if let [byte] = *text.as_bytes() {
            self.known_bytes[usize::from(byte)] = u8::try_from(id).unwrap_or(UNKNOWN);
        }
        id
    }

    /// Keeps a cost as a bare number, if there are many symbols already.
    fn bare(&mut self, cost: f64) -> Option<u32> {
        if self.symbols.len() < MOST_SYMBOLS || !(cost > 0.0 && cost.is_finite()) || self.named.contains(&cost) {
            return None;
        }
        self.numbers.resize(self.count, 0.0);
        self.numbers.push(cost);
        self.stand_in = self.stand_in.or_else(|| Some(self.add(Symbol { text: "", number: Some(cost) })));
        self.stand_in
    }

    fn id(&mut self, key: (&'a str, u64), symbol: impl FnOnce() -> Symbol<'a>) -> u32 {
        self.known.get(&key).copied().unwrap_or_else(|| {
            self.known.insert(key, self.symbols.len() as u32);
            self.add(symbol())
        })
    }

    fn add(&mut self, symbol: Symbol<'a>) -> u32 {
        self.symbols.push(symbol);
        self.symbols.len() as u32 - 1
    }

    /// The level of the cells. `rows` counts those of all floors.
    pub fn import(
        self,
        (width, rows): (u32, u32),
        floors: Option<u32>,
        style: Style,
        context: Context<'_>,
    ) -> Result<Import<'static>> {
        let stacked = |grid: Grid| floors.into_iter().fold(grid, Grid::into_floors);
        let blank = stacked(Grid::from_ids(width, rows, vec![Tile::floor(); self.symbols.len()], self.ids));
        let mut grid = meaning::read(blank, &self.symbols, style, context)?;
        if let Some(stand_in) = self.stand_in {
            let price = |tile: &Tile| if tile.is_wall() { f64::INFINITY } else { tile.cost() };
            let (prices, mut costs) = (Vec::from_iter(grid.palette().iter().map(price)), self.numbers);
            costs.resize(self.count, 0.0);
            grid.ids().for_each(|at, id| costs[at] = if id == stand_in { costs[at] } else { prices[id as usize] });
            let mut priced = stacked(Grid::from_costs(width, rows, CostArray::of(&costs)));
            let special = grid.cells_where(|tile| !tile.is_plain() || tile.marks_start() || tile.marks_goal());
            special.into_iter().for_each(|cell| priced.set(cell, grid.tile_copy(cell)));
            grid = priced;
        }
        Ok(Import { characters: Some(Box::new(|_| Vec::new())), ..Import::new(Draft::new(grid)) })
    }
}

/// Rows, of which the cells are slices of `text`.
pub(super) struct Rows<'a, R> {
    pub text: &'a str,
    pub rows: Vec<R>,
    pub floors: Option<u32>,
    pub style: Style,
}

/// Whether each byte of a drawn row is a cell. A backslash may begin an escape.
pub(super) fn is_bytewise(row: &str) -> bool {
    row.is_ascii() && !row.contains('\\')
}

impl<'a> Rows<'a, &'a str> {
    /// [`import`](Self::import) for a `split` that cuts rows into characters. ASCII rows are looked up whole.
    pub fn import_drawn<I>(self, split: impl Fn(&'a str) -> I + 'a, context: Context<'_>) -> Result<Import<'a>>
    where
        I: Iterator<Item = &'a str>,
    {
        self.gather(move |row| split(row), |&row| Some(row).filter(|row| is_bytewise(row)), context)
    }
}

impl<'a, R: 'a> Rows<'a, R> {
    /// The level whose cells `split` cuts from each row.
    pub fn import<I>(self, split: impl Fn(&R) -> I + 'a, context: Context<'_>) -> Result<Import<'a>>
    where
        I: Iterator<Item = &'a str>,
    {
        self.gather(split, |_| None, context)
    }

    /// `bytewise` gives the text of a row that has a cell in each byte.
    fn gather<I: Iterator<Item = &'a str>>(
        self,
        split: impl Fn(&R) -> I + 'a,
        bytewise: impl Fn(&R) -> Option<&'a str>,
        context: Context<'_>,
    ) -> Result<Import<'a>> {
        let Self { text, rows, floors, style } = self;
        let width = split(rows.first().ok_or_else(|| Error::invalid("the file is empty"))?).count();
        let (size, mut cells) = (context.limits.admit_size(width as u64, rows.len() as u64)?, Cells::new(context));
        for (y, row) in rows.iter().enumerate() {
            if bytewise(row).is_some_and(|row| row.len() == width && cells.push_known(row)) {
                continue;
            }
            let count = split(row).map(|cell| cells.push(cell)).count();
            if count != width {
                let (place, cells) =
                    (split(row).nth(width).or(split(row).last().map(end_of)), counted(count as u64, "cell"));
                let cause =
                    format!("the grid is ragged: row {} (y = {y}) has {cells}, but the first has {width}", y + 1);
                return Err(Error::invalid(cause).at_known(place.map(|place| locate(text, place))));
            }
        }
        let row = Rc::new(move |y: u32| rows.get(y as usize).map(&split));
        let same_row = Rc::clone(&row);
        let locator = move |site: &Site| {
            if let Site::Tile { x, y, .. } = *site { Some(locate(text, row(y)?.nth(x as usize)?)) } else { None }
        };
        let import = cells.import(size, floors, style, context).map_err(|error| error.located(&locator))?;
        let characters = move |y| same_row(y).into_iter().flatten().map(|cell| Symbol::of(cell).character()).collect();
        Ok(Import { locator: Some(Box::new(locator)), characters: Some(Box::new(characters)), ..import })
    }
}

/// Refuses three dimensions that end as a picture's do, in the channels of a colour, unless the user said what they are.
pub(super) fn refuse_colours(grid: &Grid, format: &str, context: Context<'_>) -> Result<()> {
    let is_bright =
        context.marks.all().any(|(_, it)| it == "255") || grid.palette().iter().any(|it| it.cost() == 255.0);
    let is_grey =
        |row: usize| (1..grid.width().min(3) as usize).all(|x| grid.ids().get(row + x) == grid.ids().get(row));
    let is_picture = || is_bright || grid.floors() > 4 || (0..grid.area()).step_by(grid.width() as usize).all(is_grey);
    if context.is_named || !grid.has_floors() || grid.width() > 4 || !is_picture() {
        return Ok(());
    }
    let shape = format!("{} x {} x {}", grid.floors(), grid.height(), grid.width());
    Err(Error::invalid(format!("an array of {shape} could be a picture in colours, or floors")).with_help(format!(
        "if it is a picture, save one channel, as in `array[:, :, 0]`; if it is floors, add `--format {format}`"
    )))
}
