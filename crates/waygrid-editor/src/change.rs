//! What the tools do to a level's text.

use std::collections::BTreeSet;

use serde::Deserialize;
use toml_edit::{Array, InlineTable};
use waygrid::Cell;
use waygrid_draw::tr;

use crate::chasers::ChaserChange;
use crate::document::{Document, End, Map, Place};
use crate::fences::{self, Fences};
use crate::look::Look;
use crate::pieces::PieceChange;
use crate::scatter::Scatter;
use crate::settings::Settings;
use crate::{Failure, Result, read, ready};

#[derive(Deserialize)]
#[serde(tag = "tool", rename_all = "lowercase", deny_unknown_fields)]
pub enum Change {
    Paint {
        brush: Brush,
        cells: Vec<[u32; 3]>,
        region: Option<Region>,
    },
    /// With no cells, the end is removed.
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
    Piece(PieceChange),
    Scatter(Scatter),
    Chaser(ChaserChange),
    Look(Look),
    Settings(Settings),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Brush {
    Character(char),
    Ready(String),
}

impl Brush {
    /// A ready tile is defined for it, and may take fewer of the cells.
    pub fn character(self, document: &mut Document, cells: &mut Vec<Cell>) -> Result<char> {
        match self {
            Self::Character(character) => Ok(character),
            Self::Ready(name) => ready::define(document, &name, cells),
        }
    }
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
            Self::Fill => Ok(Fences::of(document, map)?.area(&document.ground(map), from)),
        }
    }
}

impl Change {
    /// The new text, and a note for each thing that had to go.
    pub fn applied_to(self, text: &str) -> Result<(String, Vec<String>)> {
        let mut document = Document::parse(text)?;
        let before = document.map()?;
        let on_map = |cells: Vec<_>| if cells.is_empty() { Err(off_the_map()) } else { on_map(&before, cells) };
        let mut notes = Vec::new();
        match self {
            Self::Paint { brush, cells, region } => {
                let cells = on_map(cells)?;
                let cells = match region {
                    Some(region) => region.cells(&document, &before, &cells)?,
                    None => cells,
                };
                fences::keep(&mut document, |it| it.keep_places(|it| paint(it, brush, cells)))?;
            }
            Self::Place { end: End::Start, .. } if document.has_team() => {
                return Err(Failure::new(tr!(
                    "a level with pieces has no start; Settings can turn it into one that has"
                )));
            }
            Self::Place { end, cells } if cells.is_empty() => document.keep_places(|it| it.take_ends(end).map(drop))?,
            Self::Place { end, cells } => {
                fences::keep(&mut document, |it| it.keep_places(|it| it.set_ends(end, &on_map(cells)?)))?
            }
            // A drag can go back over all its sides.
            Self::Fence { sides, .. } if sides.is_empty() => {}
            Self::Fence { sides, clears } => {
                let (cells, names): (Vec<_>, Vec<_>) = sides.into_iter().unzip();
                fences::stroke(&mut document, &Vec::from_iter(on_map(cells)?.into_iter().zip(names)), clears)?;
            }
            Self::Patrol { cells } => add_patrol(&mut document, on_map(cells)?)?,
            Self::Dismiss { patrol } => document.remove_entries("patrols", &[patrol])?,
            Self::Piece(change) => notes = fences::keep(&mut document, |it| change.apply(it))?,
            Self::Scatter(scatter) => notes = scatter.apply(&mut document)?,
            Self::Chaser(ChaserChange { from: None, .. }) if document.has_crowd() => {
                return Err(Failure::new(tr!("a crowd cannot have chasers, but it can have patrols")));
            }
            Self::Chaser(change) => fences::keep(&mut document, |it| change.apply(it))?,
            Self::Look(look) => look.apply(&mut document)?,
            Self::Settings(settings) => notes = settings.apply(&mut document)?,
        }
        ready::recount(&mut document, &before)?;
        Ok((document.text().into(), notes))
    }
}

fn off_the_map() -> Failure {
    Failure::new(tr!("those cells are not on the map"))
}

pub fn on_map(map: &Map, cells: Vec<[u32; 3]>) -> Result<Vec<Cell>> {
    cells.into_iter().map(Cell::from).map(|cell| map.get(cell).map(|_| cell).ok_or_else(off_the_map)).collect()
}

/// Makes a change, and fails with the reader's words if that gives a sound level a mistake.
pub fn unless_refused(document: &mut Document, change: impl FnOnce(&mut Document) -> Result<()>) -> Result<()> {
    let before = document.text().to_owned();
    change(document)?;
    let Some(error) = read(document.text(), None).err().filter(|_| read(&before, None).is_ok()) else { return Ok(()) };
    let Failure(mut fault) = error.into();
    // The text that has the line is not kept.
    (fault.line, fault.column) = (None, None);
    Err(Failure(fault))
}

/// A stroke that passes over the only start or goal leaves it there. No wall or crate is put on a piece or a chaser.
fn paint(document: &mut Document, brush: Brush, mut cells: Vec<Cell>) -> Result<()> {
    let mut map = document.map()?;
    let character = brush.character(document, &mut cells)?;
    let bars = document.is(character, "wall", '#') || document.has_crate(character);
    let places = document.places().filter(|_| bars).map(|place| (place, document.cells_of(place, &map)));
    let spared = places.filter(|(place, covered)| !matches!(place, Place::Goal(_)) || covered.len() == 1);
    let spared = BTreeSet::from_iter(spared.flat_map(|(_, covered)| covered));
    cells.retain(|cell| !spared.contains(cell));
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
