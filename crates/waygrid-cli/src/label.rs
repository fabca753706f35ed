//! A cell as `--from` and `--to` name it.

use waygrid::{Cell, Level};
use waygrid_draw::words::place;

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
        let cell = level.locate(self.place).map(|cell| cell.on_floor(self.floor.unwrap_or(0)));
        cell.filter(|cell| cell.z <= top).ok_or_else(|| {
            let corners = [Cell::new(0, 0), Cell::new(level.width() - 1, level.height() - 1).on_floor(top)];
            let [top_left, bottom_right] = corners.map(|corner| place(level, corner));
            Failure::with_help(
                format!("`{given}` is off the map"),
                format!("its top left cell is {top_left} and its bottom right {bottom_right}"),
            )
        })
    }
}
