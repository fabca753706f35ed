//! What the tools do to a level's text.

use serde::Deserialize;
use toml_edit::{Array, InlineTable};
use waygrid::Cell;
use waygrid_draw::tr;

use crate::document::{Document, End, Map};
use crate::fences::{self, Fences};
use crate::settings::Settings;
use crate::{Failure, Result, ready};

#[derive(Deserialize)]
#[serde(tag = "tool", rename_all = "lowercase", deny_unknown_fields)]
pub enum Change {
    Paint {
        brush: Brush,
        cells: Vec<[u32; 3]>,
        region: Option<Region>,
    },
    Place {
        end: End,
        cells: Vec<[u32; 3]>,
    },
    /// Each side is a cell and the name of a direction.
    Fence {
        sides: Vec<([u32; 3], String)>,
        #[serde(default)]
        clears: bool,
    },
    /// It loops if it ends where it began, and otherwise goes to and fro.
    Patrol {
        cells: Vec<[u32; 3]>,
    },
    Dismiss {
        patrol: usize,
    },
    Settings(Settings),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Brush {
    Character(char),
    Ready(String),
}

/// What the cells of a stroke stand for.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Region {
    /// The first and last are its corners.
    Rectangle,
    /// The area of one tile round the first, as far as any fence.
    Fill,
}

impl Region {
    fn cells(self, document: &Document, map: &Map, given: &[Cell]) -> Result<Vec<Cell>> {
        let (from, to) = (given[0], given[given.len() - 1]);
        let between = |one: u32, other: u32| one.min(other)..=one.max(other);
        let row = |y| between(from.x, to.x).map(move |x| Cell::from([x, y, from.z]));
        match self {
            Self::Rectangle => Ok(between(from.y, to.y).flat_map(row).collect()),
            Self::Fill => Ok(Fences::of(document, map)?.area(&document.without_fences(map), from)),
        }
    }
}

impl Change {
    /// The new text, and a note for each thing that had to go.
    pub fn applied_to(self, text: &str) -> Result<(String, Vec<String>)> {
        let mut document = Document::parse(text)?;
        let before = document.map()?;
        let on_map = |cells: Vec<[u32; 3]>| {
            let cells = Vec::from_iter(cells.into_iter().map(Cell::from));
            let fits = !cells.is_empty() && cells.iter().all(|&cell| before.get(cell).is_some());
            if fits { Ok(cells) } else { Err(Failure::new(tr!("those cells are not on the map"))) }
        };
        let mut notes = Vec::new();
        match self {
            Self::Paint { brush, cells, region } => {
                let cells = on_map(cells)?;
                let cells = match region {
                    Some(region) => region.cells(&document, &before, &cells)?,
                    None => cells,
                };
                fences::keep(&mut document, |document| paint(document, brush, cells))?;
            }
            Self::Place { end, cells } => {
                fences::keep(&mut document, |document| document.set_ends(end, &on_map(cells)?))?
            }
            // A drag can go back over all its sides.
            Self::Fence { sides, .. } if sides.is_empty() => {}
            Self::Fence { sides, clears } => {
                let (cells, names): (Vec<_>, Vec<_>) = sides.into_iter().unzip();
                fences::stroke(&mut document, &Vec::from_iter(on_map(cells)?.into_iter().zip(names)), clears)?;
            }
            Self::Patrol { cells } => add_patrol(&mut document, on_map(cells)?)?,
            Self::Dismiss { patrol } => document.remove_entries("patrols", &[patrol])?,
            Self::Settings(settings) => notes = settings.apply(&mut document)?,
        }
        ready::recount(&mut document, &before)?;
        Ok((document.text().into(), notes))
    }
}

/// A stroke that passes over the only start or goal leaves it there.
fn paint(document: &mut Document, brush: Brush, mut cells: Vec<Cell>) -> Result<()> {
    let mut map = document.map()?;
    let character = match brush {
        Brush::Character(character) => character,
        Brush::Ready(name) => ready::define(document, &name, &mut cells)?,
    };
    let bars = document.is(character, "wall", '#') || document.is(character, "crate", '\n');
    for end in End::BOTH.into_iter().filter(|&end| bars || document.is_drawn(end)) {
        if let [only] = document.ends(end, &map)[..] {
            cells.retain(|&cell| cell != only);
        }
    }
    cells.into_iter().for_each(|cell| map.set(cell, character));
    document.set_map(&map)
}

fn add_patrol(document: &mut Document, mut cells: Vec<Cell>) -> Result<()> {
    let loops = cells.len() > 2 && cells.first() == cells.last();
    cells.truncate(cells.len() - usize::from(loops));
    let mut patrol = InlineTable::new();
    patrol.insert("waypoints", Array::from_iter(cells.into_iter().map(|cell| document.cell_value(cell))).into());
    patrol.insert("repeat", if loops { "loop" } else { "bounce" }.into());
    document.push("patrols", patrol)
}
