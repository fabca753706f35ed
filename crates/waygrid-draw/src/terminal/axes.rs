//! Puts axes round each floor, and floors side by side.

use anstyle::Style;

use super::screen::Screen;
use crate::scene::{Area, Scene, axis, floor_name};
use crate::text::words::{columns, padding};

/// The blanks between floors.
const GAP: usize = 2;

/// Where the labels of a floor belong, in characters and lines.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// The middle of the first cell.
    pub first: [usize; 2],
    /// From one cell to the next.
    pub pitch: [f64; 2],
    /// The width of the floor.
    pub columns: usize,
}

/// The columns kept for the row labels.
pub fn gutter(scene: &Scene<'_>) -> u32 {
    let rows = axis(scene.level(), Area::of(scene.level()), 1, |_| f64::from(scene.level().height() / 1000));
    let across = axis(scene.level(), Area::of(scene.level()), 0, |_| f64::INFINITY);
    let widest = rows.labels.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    widest.max(columns(rows.name) + columns(across.name) + 1) as u32 + 1
}

/// How many floors of this width fit side by side.
pub fn floors_across(scene: &Scene<'_>, width: usize, screen: &Screen) -> usize {
    let name = floor_name(scene.level(), scene.level().floors() - 1).map_or(0, |name| columns(&name));
    ((screen.columns as usize + GAP) / (gutter(scene) as usize + width.max(name) + GAP)).max(1)
}

pub fn framed(
    scene: &Scene<'_>,
    area: Area,
    spacing: Spacing,
    floors: impl Iterator<Item = Vec<String>>,
    screen: &Screen,
) -> Vec<String> {
    let blocks: Vec<_> =
        area.floor_numbers().zip(floors).map(|(z, rows)| with_axes(scene, area, z, spacing, rows, screen)).collect();
    let width = blocks.iter().flatten().map(|line| visible_columns(line)).max().unwrap_or(0);
    let mut lines = Vec::new();
    for blocks in blocks.chunks(floors_across(scene, spacing.columns, screen)) {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.extend((0..blocks[0].len()).map(|row| {
            let padded =
                blocks.iter().map(|block| block[row].clone() + &" ".repeat(width + GAP - visible_columns(&block[row])));
            padded.collect::<String>().trim_end().to_owned()
        }));
    }
    lines
}

/// Without the escape sequences that colour it.
fn visible_columns(line: &str) -> usize {
    let mut pieces = line.split('\x1b');
    columns(pieces.next().unwrap_or_default())
        + pieces.filter_map(|piece| Some(columns(piece.split_once('m')?.1))).sum::<usize>()
}

fn with_axes(
    scene: &Scene<'_>,
    area: Area,
    z: u32,
    spacing: Spacing,
    rows: Vec<String>,
    screen: &Screen,
) -> Vec<String> {
    let (level, gutter, Spacing { first, pitch, .. }) = (scene.level(), gutter(scene) as usize, spacing);
    let across = axis(level, area, 0, |length| (length + 1) as f64 / pitch[0]);
    let down = axis(level, area, 1, |_| if pitch[1] < 1.0 { 2.0 / pitch[1] } else { 1.0 });
    let margin = |text: &str| format!("{}{text} ", padding(text, gutter - 1));
    let mut heading = margin(&format!("{}\\{}", down.name, across.name));
    let end = if area.floors > 1 { gutter + spacing.columns } else { screen.columns as usize };
    for (at, label) in &across.labels {
        let middle = first[0] + (f64::from(*at) * pitch[0]) as usize;
        let column = gutter + middle - usize::from(pitch[0] > 2.0 && label.len() > 1);
        if column >= columns(&heading) && column + label.len() <= end {
            heading += &(padding(&heading, column) + label);
        }
    }
    let dim = |text: &str| screen.styled(text, Style::new().dimmed());
    let name = floor_name(level, z).map(|name| margin("") + &screen.styled(&name, Style::new().bold()));
    let lines = rows.into_iter().enumerate().map(|(row, text)| {
        let label = down.labels.iter().find(|(at, _)| first[1] + (f64::from(*at) * pitch[1]) as usize == row);
        dim(&margin(label.map_or("", |(_, label)| label))) + &text
    });
    name.into_iter().chain([dim(&heading)]).chain(lines).collect()
}
