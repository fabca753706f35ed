//! The characters of the map, read from the text and written back in place.

use std::ops::Range;

use toml_edit::{Item, Value};
use waygrid::{Cell, Level};
use waygrid_draw::tr;

use super::Document;
use crate::{Failure, MOST_CELLS, Result};

/// The character of each cell, or something else that each has.
#[derive(Clone, PartialEq)]
pub struct Map<T = char> {
    /// Columns, rows and floors.
    pub size: [u32; 3],
    values: Vec<T>,
}

impl<T: Copy> Map<T> {
    pub fn new(size: [u32; 3], value: impl Fn(Cell) -> T) -> Result<Self> {
        let count = size.into_iter().map(u128::from).product::<u128>();
        if !(1..=MOST_CELLS.into()).contains(&count) {
            return Err(Failure::new(tr!("the editor takes maps of 1 to {most} cells", most = MOST_CELLS)));
        }
        let map = Self { size, values: Vec::new() };
        Ok(Self { values: map.cells().map(value).collect(), ..map })
    }

    /// Every cell, by floor, row and column.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let [width, height, floors] = self.size;
        (0..floors * height).flat_map(move |row| (0..width).map(move |x| Cell::from([x, row % height, row / height])))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        self.cells().zip(self.values.iter().copied())
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Map<U> {
        Map { size: self.size, values: self.values.iter().copied().map(convert).collect() }
    }

    fn index(&self, Cell { x, y, z, .. }: Cell) -> Option<usize> {
        let [width, height, floors] = self.size;
        (x < width && y < height && z < floors).then(|| ((z * height + y) * width + x) as usize)
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        Some(self.values[self.index(cell)?])
    }

    /// A cell off the map is passed over.
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.values[index] = value;
        }
    }
}

impl Map {
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.values.iter().copied()
    }

    /// The rows of each floor.
    pub fn floors(&self) -> Vec<Vec<String>> {
        let [width, height, _] = self.size.map(|length| length as usize);
        self.values.chunks(width * height).map(|floor| floor.chunks(width).map(String::from_iter).collect()).collect()
    }
}

impl Document {
    /// The strings of `map` or `floors`, and where each is written.
    fn drawings(&self) -> (Vec<String>, Vec<Range<usize>>) {
        let floors = self.get(&["floors"]).and_then(Item::as_array).into_iter().flatten();
        let values = floors.chain(self.get(&["map"]).and_then(Item::as_value));
        values.filter_map(|value| Some((value.as_str()?.to_owned(), value.span()?))).unzip()
    }

    fn rows<'a>(&self, drawings: &'a [String]) -> Vec<Vec<&'a str>> {
        Level::drawn_rows(drawings, |blank| self.tiles().any(|(character, _)| character == blank))
    }

    pub fn map(&self) -> Result<Map> {
        if ["map", "floors", "size"].into_iter().filter(|key| self.get(&[key]).is_some()).count() != 1 {
            return Err(Failure::new(tr!("the text needs just one of `map`, `floors` and `size`")));
        }
        if let Some(size) = self.get(&["size"]) {
            let side = |axis: usize| size.get(axis).and_then(Item::as_integer).and_then(|it| it.try_into().ok());
            return Map::new([side(0).unwrap_or(0), side(1).unwrap_or(0), 1], |_| '.');
        }
        let (drawings, _) = self.drawings();
        let floors = self.rows(&drawings);
        let rows = Vec::from_iter(floors.iter().flatten().map(|row| Vec::from_iter(row.chars())));
        let (width, height) = (rows.first().map_or(0, Vec::len), floors.first().map_or(0, Vec::len));
        if rows.iter().any(|row| row.len() != width) || floors.iter().any(|floor| floor.len() != height) {
            return Err(Failure::new(tr!("the map's rows are not all of one length")));
        }
        let size = [width, height, floors.len()].map(|length| length as u32);
        Map::new(size, |cell| rows[cell.z as usize * height + cell.y as usize][cell.x as usize])
    }

    pub fn set_map(&mut self, map: &Map) -> Result<()> {
        if *map == self.map()? {
            return Ok(());
        }
        let floors = map.floors();
        self.restate("size", "map", |_| "'.'".into())?;
        if floors.len() > 1 && self.get(&["map"]).is_some() {
            self.restate("map", "floors", |drawing| format!("[{drawing}]"))?;
            self.add_floor_numbers()?;
        }
        let (drawings, spans) = self.drawings();
        let old_rows = self.rows(&drawings);
        let redrawn = |z: usize, rows: &[String]| {
            let like = z.min(drawings.len() - 1);
            let (old, written) = (&drawings[like], &self.text()[spans[like].clone()]);
            quoted_like(written, old, &with_rows(old, &old_rows[like], rows))
        };
        let (kept, end) = (floors.len().min(spans.len()), spans[spans.len() - 1].end);
        let mut parts = Vec::from_iter((0..kept).map(|z| (spans[z].clone(), redrawn(z, &floors[z]))));
        let added = (kept..floors.len()).map(|z| format!(", {}", redrawn(z, &floors[z])));
        parts.push((spans[kept - 1].end..end, added.collect()));
        self.splice(parts)?;
        // A blank at the end of a row, for one, would not be read back.
        if *map == self.map()? {
            Ok(())
        } else {
            Err(Failure::new(tr!("the map cannot be written with that tile there")))
        }
    }

    /// Renames a key of the top table where it stands, and rewrites its value.
    fn restate(&mut self, key: &str, name: &str, value: impl Fn(&str) -> String) -> Result<()> {
        let spans = self.0.as_table().get_key_value(key).and_then(|(key, item)| key.span().zip(item.span()));
        let Some((key, old)) = spans else { return Ok(()) };
        self.splice(vec![(key, name.into()), (old.clone(), value(&self.text()[old]))])
    }
}

/// A drawing with other rows, and the same blanks round them. `old` are parts of it, and at least one.
fn with_rows(drawing: &str, old: &[&str], rows: &[String]) -> String {
    let start = |row: &str| row.as_ptr().addr() - drawing.as_ptr().addr();
    let end = |row: &str| start(row) + row.len();
    let above = &drawing[..start(old[0])];
    let line_break = format!("\n{}", above.rsplit('\n').next().unwrap_or_default());
    let gaps = Vec::from_iter(old.windows(2).map(|pair| &drawing[end(pair[0])..start(pair[1])]));
    let gap = |y: usize| gaps.get(y).or(gaps.last()).copied().unwrap_or(&line_break);
    let lines = rows.iter().enumerate().flat_map(|(y, row)| [y.checked_sub(1).map_or(above, gap), row]);
    lines.chain([&drawing[end(old[old.len() - 1])..]]).collect()
}

/// A string in the quotes that the old one was `written` in, if they can hold it.
fn quoted_like(written: &str, old: &str, new: &str) -> String {
    let holds = |text: &str, meant: &str| text.parse::<Value>().is_ok_and(|value| value.as_str() == Some(meant));
    let (same, lines) = (written.replacen(old, new, 1), format!("{}\n", new.trim_end_matches('\n')));
    let block = format!("'''\n{lines}'''");
    match () {
        () if holds(&same, new) => same,
        () if holds(&block, &lines) => block,
        () => Value::from(new).to_string(),
    }
}
