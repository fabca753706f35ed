//! Adds, changes and removes the entries of `[[walkers]]`, and turns a start into a piece and back.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use toml_edit::{Array, InlineTable, Item, TableLike, Value};
use waygrid::{Cell, Direction, Directions};
use waygrid_draw::{cell_sides, tr};

use crate::change::{on_map, unless_refused};
use crate::document::{Document, End, Map, Place};
use crate::room::{self, is_open, shifted};
use crate::{Failure, Result, fences};

const LIST: &str = "walkers";

/// What is left out stays as it is. An empty `name`, `mirror`, `profile` or `goal` removes its key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceChange {
    /// With neither this nor `on`, a piece is added.
    piece: Option<usize>,
    /// The piece's own cell, for a page that does not know its index yet.
    on: Option<[u32; 3]>,
    /// With no cells, the piece is removed.
    at: Option<Vec<[u32; 3]>>,
    goal: Option<Vec<[u32; 3]>>,
    name: Option<String>,
    steps: Option<Vec<String>>,
    mirror: Option<String>,
    profile: Option<String>,
}

impl PieceChange {
    /// Gives a note for each thing that it had to do besides.
    pub fn apply(self, document: &mut Document) -> Result<Vec<String>> {
        let map = document.map()?;
        let [at, goal] = [self.at, self.goal].map(|cells| cells.map(|cells| on_map(&map, cells)).transpose());
        let (at, goal, mut notes) = (at?, goal?, Vec::new());
        let standing_on = |cell: [u32; 3]| {
            let is_on = |&piece: &usize| document.cells_of(Place::Body(piece), &map).first() == Some(&cell.into());
            (0..document.entries(LIST).count()).rfind(is_on).ok_or_else(no_such_piece)
        };
        let piece = match (self.on.map(standing_on).transpose()?.or(self.piece), at.as_deref()) {
            (Some(piece), _) if piece >= document.entries(LIST).count() => return Err(no_such_piece()),
            (Some(_), Some([])) if document.entries(LIST).count() == 1 => return disband(document),
            (Some(piece), Some([])) => return remove(document, &[piece]).map(|()| notes),
            (Some(piece), _) => piece,
            (None, Some(&[first, ..])) => add(document, first, &mut notes)?,
            (None, _) => return Err(no_such_piece()),
        };
        if let Some(body) = at {
            room::clear(document, Place::Body(piece), &body)?;
            set_body(document, piece, &body)?;
        }
        if let Some(goal) = goal {
            room::clear(document, Place::Goal(piece), &goal)?;
            set_goal(document, piece, &goal)?;
        }
        if let Some(steps) = self.steps {
            let is_all = directions(document).iter().all(|way| steps.iter().any(|name| name == way.name()));
            document.set_field(LIST, piece, "steps", (!is_all).then(|| Array::from_iter(steps).into()))?;
        }
        for (key, word) in [("name", self.name), ("mirror", self.mirror), ("profile", self.profile)] {
            let Some(word) = word else { continue };
            unless_refused(document, |it| it.set_field(LIST, piece, key, (!word.is_empty()).then(|| word.into())))?;
        }
        Ok(notes)
    }
}

fn no_such_piece() -> Failure {
    Failure::new(tr!("`{list}` has no such entry", list = LIST))
}

/// The index of a new piece on a cell. The start of a level with no team yet is that piece, if it is on the cell.
fn add(document: &mut Document, cell: Cell, notes: &mut Vec<String>) -> Result<usize> {
    if !document.has_team() {
        let starts = document.ends(End::Start, &document.map()?);
        if starts.is_empty() {
            room::clear(document, Place::Body(0), &[cell])?;
        }
        *notes = form_team(document, Some(cell))?;
        if let Some(index) = starts.iter().position(|&start| start == cell).or(starts.is_empty().then_some(0)) {
            return Ok(index);
        }
    }
    let index = document.entries(LIST).count();
    document.push(LIST, InlineTable::new()).map(|()| index)
}

/// The characters that marked only their places become floor.
fn remove(document: &mut Document, pieces: &[usize]) -> Result<()> {
    let markers = document.markers();
    document.remove_entries(LIST, pieces)?;
    let unused = &markers - &document.markers();
    document.set_map(&document.map()?.map(|character| if unused.contains(&character) { '.' } else { character }))
}

/// A body that is drawn on the map has its own cell first in reading order, so its goal may have to move with that.
fn set_body(document: &mut Document, piece: usize, body: &[Cell]) -> Result<()> {
    let before = document.map()?;
    let [old, goal] = [Place::Body(piece), Place::Goal(piece)].map(|place| document.cells_of(place, &before));
    document.set_place(Place::Body(piece), body)?;
    let own = document.cells_of(Place::Body(piece), &document.map()?)[0];
    if goal.is_empty() || old.len() == body.len() && own == body[0] {
        return Ok(());
    }
    let anchor = if old.len() == body.len() { body[0] } else { *old.first().unwrap_or(&own) };
    set_goal(document, piece, &shifted(&goal, anchor, own).unwrap_or(goal))
}

fn set_goal(document: &mut Document, piece: usize, goal: &[Cell]) -> Result<()> {
    let map = document.map()?;
    let cells = fitted_goal(document, &map, &document.cells_of(Place::Body(piece), &map), goal);
    document.set_place(Place::Goal(piece), &cells)
}

/// Where the body has no room with its own cell on a goal, another of its cells is put there.
pub fn fitted_goal(document: &Document, map: &Map, body: &[Cell], goal: &[Cell]) -> Vec<Cell> {
    let fits = |cells: &Vec<Cell>| cells.iter().all(|&cell| is_open(document, map, cell));
    let mut cells = Vec::new();
    for &cell in goal {
        let own = body.iter().filter_map(|&part| shifted(body, part, cell)).find(fits).map_or(cell, |it| it[0]);
        cells.extend((!cells.contains(&own)).then_some(own));
    }
    cells
}

/// Makes a piece of each start, or else of the spare cell. The first takes the level's goal, which would otherwise
/// bind all the pieces that are added.
pub fn form_team(document: &mut Document, spare: Option<Cell>) -> Result<Vec<String>> {
    let mut starts = document.take_ends(End::Start)?;
    let mut notes = Vec::from_iter((!starts.is_empty()).then(|| tr!("the start is now a piece")));
    starts.extend(spare.filter(|_| starts.is_empty()));
    if starts.is_empty() {
        return Err(Failure::new(tr!("place a start or a piece first")));
    }
    let (map, side) = (document.map()?, document.get(&["moves", "size"]).and_then(Item::as_integer).unwrap_or(1));
    let covers = |from: u32, at: u32| (0..side).contains(&(i64::from(at) - i64::from(from)));
    document.remove(&["moves", "size"])?;
    for key in ["pay_start", "timed_hops"] {
        if document.get(&["moves", key]).is_some() {
            document.remove(&["moves", key])?;
            notes.push(tr!("`{key}` was removed, as pieces cannot have it", key));
        }
    }
    if document.get(&["team", "moves"]).is_none() {
        document.set(&["team", "moves"], "in-turn")?;
    }
    for start in starts {
        let others = map.cells().filter(|&it| it != start && it.z == start.z);
        let others = others.filter(|it| covers(start.x, it.x) && covers(start.y, it.y));
        let body = document.cells_value(&Vec::from_iter([start].into_iter().chain(others)));
        document.push(LIST, InlineTable::from_iter([("at", body)]))?;
    }
    let goal = document.take_ends(End::Goal)?;
    if goal != document.ends(End::Goal, &document.map()?) {
        document.set_place(Place::Goal(0), &goal)?;
    }
    Ok(notes)
}

/// Makes the first piece the start, and its goal the level's.
pub fn disband(document: &mut Document) -> Result<Vec<String>> {
    let (map, count) = (document.map()?, document.entries(LIST).count());
    let [body, goal] = [Place::Body(0), Place::Goal(0)].map(|place| document.cells_of(place, &map));
    remove(document, &Vec::from_iter(0..count))?;
    document.remove(&[LIST])?;
    document.remove_table("team")?;
    for (end, cells) in [(End::Start, &body[..body.len().min(1)]), (End::Goal, &goal)] {
        if !cells.is_empty() {
            document.set_ends(end, cells)?;
        }
    }
    Ok(vec![match count {
        1 => tr!("the last piece is now the start"),
        _ => tr!("the first piece is now the start, and the others were removed"),
    }])
}

/// Those that the level's steps go in: none with leaps.
pub fn directions(document: &Document) -> Directions {
    match document.get(&["moves", "steps"]).map(Item::as_str) {
        None | Some(Some("four")) => cell_sides(fences::hex(document)),
        Some(Some("eight")) => Direction::ALL.iter().copied().collect(),
        _ => Directions::NONE,
    }
}

/// The `steps` of an entry, if they are all names of directions.
fn steps_of(piece: &dyn TableLike) -> Option<Vec<Direction>> {
    piece.get("steps")?.as_array()?.iter().map(|name| Direction::from_name(name.as_str()?)).collect()
}

/// Removes the keys of the team and its pieces that the settings no longer allow, with a note for each.
pub fn fit_to_settings(document: &mut Document) -> Result<Vec<String>> {
    let (ways, mut notes) = (directions(document), Vec::new());
    let moves = document.get(&["team", "moves"]).and_then(Item::as_str).unwrap_or_default().to_owned();
    let not_in_a_crowd = |key: &str| tr!("`{key}` was removed, as a crowd cannot have it", key);
    if moves == "in-turn" && document.remove_fields(LIST, "mirror")? {
        notes.push(tr!("`mirror` was removed, as these pieces move in turn"));
    }
    if moves == "at-once" && document.remove_fields(LIST, "mirror")? {
        notes.push(not_in_a_crowd("mirror"));
    }
    if moves == "at-once" && document.get(&["team", "overlap"]).and_then(Item::as_bool) == Some(true) {
        document.remove(&["team", "overlap"])?;
        notes.push(not_in_a_crowd("overlap"));
    }
    if ["in-turn", "as-one"].contains(&&moves[..]) && document.remove_fields(LIST, "profile")? {
        notes.push(tr!("`profile` was removed, as only the walkers of a crowd have one"));
    }
    let steps = Vec::from_iter(document.entries(LIST).map(|entry| steps_of(entry).unwrap_or_default()));
    for (piece, steps) in steps.into_iter().enumerate() {
        let kept = Array::from_iter(steps.iter().filter(|&&way| ways.contains(way)).map(|way| way.name()));
        if kept.len() < steps.len() {
            document.set_field(LIST, piece, "steps", (!kept.is_empty()).then(|| Value::from(kept)))?;
            notes.push(tr!("the pieces lost the `steps` that the level no longer has"));
        }
    }
    Ok(notes)
}

pub fn outline(document: &Document, map: &Map) -> Json {
    let cells = |place| Vec::from_iter(document.cells_of(place, map).into_iter().map(<[u32; 3]>::from));
    let piece = |(index, entry): (usize, &dyn TableLike)| {
        let word = |key| entry.get(key).and_then(Item::as_str).unwrap_or_default();
        json!({
            "at": cells(Place::Body(index)),
            "goal": cells(Place::Goal(index)),
            "name": word("name"),
            "mirror": word("mirror"),
            "profile": word("profile"),
            "steps": steps_of(entry).map(|steps| Vec::from_iter(steps.into_iter().map(Direction::name))),
        })
    };
    document.entries(LIST).enumerate().map(piece).collect()
}
