//! The labels of columns, rows and floors.

use waygrid::{Cell, Level};

use super::canvas::{Canvas, View};
use super::font;
use crate::look::palette::{INK, MUTED};
use crate::look::{Anchor, Text, UNIT};
use crate::scene::{Axis, Projection, axis, floor_name};

const SIZE: f64 = 11.0;

pub struct Axes {
    across: Axis,
    down: Axis,
    corner: String,
    /// The room that they take to the left of a floor.
    pub left: f64,
    /// The room that they take above it.
    pub above: f64,
}

impl Axes {
    /// `cell` is the width of a cell in pixels.
    pub fn new(level: &Level, projection: Projection, cell: f64) -> Self {
        let pitch = projection.pitch() * cell / UNIT;
        let across = axis(level, projection.area, 0, |length| {
            (length as f64 * 6.5 + 10.0).max(if cell < 22.0 { 40.0 } else { 0.0 }) / pitch.x
        });
        let down = axis(level, projection.area, 1, |_| if cell < 22.0 { 40.0 / pitch.y } else { 1.0 });
        let corner = format!("{} \\ {}", down.name, across.name);
        let widths =
            down.labels.iter().map(|(_, label)| label).chain([&corner]).map(|label| font::width(label, SIZE, false));
        let left = widths.fold(0.0, f64::max) + 7.0;
        Self { across, down, corner, left, above: if level.has_floors() { 38.0 } else { 20.0 } }
    }

    /// Between floors, labels are drawn only where they fit.
    pub fn draw(&self, canvas: &mut Canvas, level: &Level, view: View) {
        let (area, board, gap) = (view.area(), view.rect(), view.projection.gap * view.cell() / UNIT);
        for z in area.floor_numbers() {
            let rect = view.floor(z);
            let (has_rows, has_columns) =
                (rect.x0 == board.x0 || gap >= self.left, rect.y0 == board.y0 || gap >= self.above);
            let fits =
                |name: &String| (has_columns || gap >= 14.0) && font::width(name, 13.0, true) < rect.width() + gap;
            if let Some(name) = floor_name(level, z).filter(fits) {
                canvas.add(
                    Text::new(
                        name,
                        (rect.x0, rect.y0 - if has_columns { 29.0 } else { 8.0 }),
                        Anchor::Start,
                        13.0,
                        INK,
                    )
                    .bold(),
                );
            }
            let mut label = |text: &str, at: (f64, f64), anchor| canvas.add(Text::new(text, at, anchor, SIZE, MUTED));
            if has_rows && has_columns {
                label(&self.corner, (rect.x0 - 7.0, rect.y0 - 11.0), Anchor::End);
            }
            let center = |column: u32, row: u32| view.center(Cell::new(area.x + column, area.y + row).on_floor(z));
            for (at, text) in self.across.labels.iter().filter(|_| has_columns) {
                label(text, (center(*at, 0).x, rect.y0 - 11.0), Anchor::Middle);
            }
            for (at, text) in self.down.labels.iter().filter(|_| has_rows) {
                label(text, (rect.x0 - 7.0, center(0, *at).y), Anchor::End);
            }
        }
    }
}
