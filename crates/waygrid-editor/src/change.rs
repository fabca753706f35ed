//! What the tools do to a level's text.

use serde::Deserialize;
use toml_edit::{Array, InlineTable};
use waygrid::Cell;

use crate::document::{Document, End, Map};
use crate::{Failure, Result, ready};

#[derive(Deserialize)]
#[serde(tag = "tool", rename_all = "lowercase", deny_unknown_fields)]
pub enum Change {
    Paint {
        brush: Brush,
        cells: Vec<[u32; 3]>,
    },
    Place {
        end: End,
        cells: Vec<[u32; 3]>,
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

/// What is left out stays as it is. An empty string removes its key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    size: Option<[u32; 3]>,
    title: Option<String>,
    hex: Option<String>,
    wrap: Option<String>,
    steps: Option<String>,
    wait: Option<bool>,
}

impl Change {
    pub fn applied_to(self, text: &str) -> Result<String> {
        let mut document = Document::parse(text)?;
        let before = document.map()?;
        let on_map = |cells: Vec<[u32; 3]>| {
            let cells = Vec::from_iter(cells.into_iter().map(Cell::from));
            let fits = !cells.is_empty() && cells.iter().all(|&cell| before.get(cell).is_some());
            if fits { Ok(cells) } else { Err(Failure::new("those cells are not on the map")) }
        };
        match self {
            Self::Paint { brush, cells } => paint(&mut document, brush, on_map(cells)?)?,
            Self::Place { end, cells } => document.set_ends(end, &on_map(cells)?)?,
            Self::Patrol { cells } => add_patrol(&mut document, on_map(cells)?)?,
            Self::Dismiss { patrol } => document.remove_entry("patrols", patrol)?,
            Self::Settings(settings) => settings.apply(&mut document)?,
        }
        ready::recount(&mut document, &before)?;
        Ok(document.text().into())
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
    for end in End::BOTH.into_iter().filter(|&end| bars || !document.is_keyed(end)) {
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

impl Settings {
    fn apply(self, document: &mut Document) -> Result<()> {
        let words = [
            (&["title"][..], self.title),
            (&["hex"], self.hex),
            (&["wrap"], self.wrap),
            (&["moves", "steps"], self.steps),
        ];
        for (path, word) in words {
            match word.as_deref() {
                Some("") => document.remove(path)?,
                Some(word) => document.set(path, word)?,
                None => {}
            }
        }
        match self.wait {
            Some(true) => document.set(&["moves", "wait"], 1)?,
            Some(false) => document.remove(&["moves", "wait"])?,
            None => {}
        }
        self.size.map_or(Ok(()), |size| resize(document, size))
    }
}

/// The top left stays. A wall round the map moves with the edge, and a start or goal that is cut off moves in.
fn resize(document: &mut Document, size: [u32; 3]) -> Result<()> {
    let old = document.map()?;
    let is_edge = |[width, height, _]: [u32; 3], cell: Cell| {
        cell.x == 0 || cell.y == 0 || cell.x + 1 == width || cell.y + 1 == height
    };
    let is_walled = size[0].min(size[1]) > 2
        && old.cells().filter(|&cell| is_edge(old.size, cell)).all(|cell| old.get(cell) == Some('#'));
    let map = Map::new(size, |cell| match old.get(cell) {
        _ if is_walled && is_edge(size, cell) => '#',
        Some(character) if !(is_walled && is_edge(old.size, cell)) => character,
        _ => '.',
    })?;
    let ends = End::BOTH.map(|end| (end, document.ends(end, &old)));
    document.set_map(&map)?;
    let margin = 1 + u32::from(is_walled);
    let inside = |at: Cell| Cell::from([at.x.min(size[0] - margin), at.y.min(size[1] - margin), at.z.min(size[2] - 1)]);
    for (end, cells) in ends.into_iter().filter(|(_, cells)| cells.iter().any(|&cell| inside(cell) != cell)) {
        let kept = Vec::from_iter(cells.iter().copied().filter(|&cell| inside(cell) == cell));
        document.set_ends(end, &if kept.is_empty() { vec![inside(cells[0])] } else { kept })?;
    }
    Ok(())
}
