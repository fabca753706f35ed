//! A walker's place as `--from` and `--to` name it.

use waygrid::{Cell, Level, Step, Tile, Wrap};
use waygrid_draw::words::walker_place;

use crate::exit::Failure;

/// A place in the level's own coordinates, and its floor if one was given.
#[derive(Clone, Copy)]
pub struct Label {
    place: [f64; 2],
    floor: Option<u32>,
}

/// The numbers in `3,4`, `(3, 4)` or `[[1, 2], [2, 1]]`.
pub fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

impl Label {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        match numbers::<f64>(text).filter(|numbers| numbers.iter().all(|number| number.is_finite())).as_deref() {
            Some(&[x, y]) => Ok(Self { place: [x, y], floor: None }),
            Some(&[x, y, z]) if f64::from(z as u32) == z => Ok(Self { place: [x, y], floor: Some(z as u32) }),
            _ => Err("expected two numbers, such as 3,4, or three on a level with floors"),
        }
    }

    pub fn locate(self, level: &Level, flag: &str) -> Result<Cell, Failure> {
        let [x, y] = self.place;
        let given = format!("{flag} {x},{y}{}", self.floor.map(|z| format!(",{z}")).unwrap_or_default());
        let top = level.floors() - 1;
        if self.floor.is_none() && top > 0 {
            let help = format!("add one from 0 to {top}, as in `{given},0`");
            return Err(Failure::with_help(format!("`{given}` does not say which floor"), help));
        }
        let cell = level.locate_walker(self.place).map(|cell| cell.on_floor(self.floor.unwrap_or(0)));
        cell.filter(|cell| cell.z <= top).ok_or_else(|| {
            let inset = if level.frame().centered { level.moves().size } else { 1 };
            let last = Cell::new(level.width().saturating_sub(inset), level.height().saturating_sub(inset));
            let corners = [Cell::new(0, 0), last.on_floor(top)];
            let [top_left, bottom_right] = corners.map(|corner| walker_place(level, corner));
            if inset > 1 && level.locate(self.place).is_some() {
                return Failure::new(format!("`{given}` leaves part of the walker off the map"));
            }
            Failure::with_help(
                format!("`{given}` is off the map"),
                format!("its top left cell is {top_left} and its bottom right {bottom_right}"),
            )
        })
    }
}

/// Refuses a start on a wall, by the name that it was given.
pub fn check_start(level: &Level, start: Cell) -> Result<(), Failure> {
    let size = if level.frame().centered { level.moves().size } else { 1 };
    let mut body =
        (0..size).flat_map(|down| (0..size).map(move |across| start + Step::new(across as i32, down as i32)));
    if !body.any(|cell| level.tile(cell).map_or(level.wrap() == Wrap::NONE, Tile::is_wall)) {
        return Ok(());
    }
    let start = walker_place(level, start);
    Err(Failure::new(match size {
        1 => format!("the start {start} is a wall"),
        _ => format!("the start {start} has no room for a walker of size {size}"),
    }))
}
