//! What the page shows of a text before any search: the board, the palette and the mistakes.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use toml_edit::{Array, Item};
use waygrid::{Level, Query, Solver};
use waygrid_draw::Overlays;
use waygrid_draw::words::place;
use waygrid_json::ErrorJson;

use crate::document::{Document, End, Map, way_of};
use crate::fences::possible_sides;
use crate::words::{remarks, retold};
use crate::{Answer, Result, chasers, look, pieces, read, ready};

/// The palette lists so many of the level's characters.
const MOST_TILES: usize = 200;

/// For a level with a mistake, the scene is bare floor of its shape. The page draws the characters over that, so that
/// the mistake can be painted away.
pub fn of(text: String, profile: Option<&str>, effects: &[String]) -> Result<Answer> {
    let parts = Document::parse(&text).and_then(|document| Ok((document.map()?, document))).ok();
    let (level, error, warnings, notes) = match read(&text, profile) {
        Ok(loaded) => (Some(loaded.level), None, loaded.warnings, loaded.notes),
        Err(error) => (None, Some(retold(ErrorJson::of(&error))), Vec::new(), Vec::new()),
    };
    let level = level.or_else(|| parts.as_ref().and_then(|(map, document)| bare(document, map)));
    let solver = level.map(Solver::new);
    let outline = parts.zip(solver.as_ref()).map(|((map, document), solver)| outline(&document, &map, solver));
    let warnings = Vec::from_iter(warnings.iter().map(ErrorJson::warning).map(retold));
    let fields = json!({ "text": text, "error": error, "warnings": warnings, "notes": remarks(&[], &notes), "effects": effects, "outline": outline });
    match solver {
        Some(solver) => Answer::with_scene(fields, &solver, &Query::default(), Overlays::default()),
        None => Ok(fields.into()),
    }
}

/// Bare floor of the map's shape, with its fences and as much of what its characters mean as can be read.
fn bare(document: &Document, map: &Map) -> Option<Level> {
    let [width, height, floors] = map.size;
    let floor = format!("{}\n", ".".repeat(width as usize)).repeat(height as usize);
    let with = |keys: &[&str]| {
        let mut toml = document.only(keys);
        match document.get(&["floors"]) {
            Some(_) => toml["floors"] = Array::from_iter((0..floors).map(|_| &floor)).into(),
            None => toml["map"] = (&floor).into(),
        }
        let mut bare = Document::parse(&toml.to_string()).ok()?;
        if document.has_fences() {
            let sides = possible_sides(&bare);
            bare.set_fences(&document.fences(map).map(|it| it.iter().filter(|&side| sides.contains(side)).collect()))
                .ok()?;
        }
        read(bare.text(), None).ok().map(|loaded| loaded.level)
    };
    [&["hex", "tiles", "vars", "abilities"][..], &["hex"], &[]].into_iter().find_map(with)
}

fn outline(document: &Document, map: &Map, solver: &Solver) -> Value {
    // Floor with fences is floor to the palette, since fences have a tool of their own.
    let fenced = document.fenced_floors().into_iter().map(|(character, _)| character).filter(|&it| it != '.');
    let (level, mut seen) = (solver.level(), BTreeSet::from_iter(fenced.chain(document.markers())));
    let defined = document.tiles().map(|(character, _)| character);
    let characters = ['#', '.'].into_iter().chain(defined).chain(map.characters()).filter(|&it| seen.insert(it));
    let known = characters.filter_map(|character| Some((character, level.legend(character)?)));
    let (characters, tiles): (Vec<_>, Vec<_>) = known.take(MOST_TILES).unzip();
    let entry = |character: char| {
        let tile = document.tiles().find(|&(defined, _)| defined == character).map(|(_, tile)| tile);
        let built_in = [('#', "Wall"), ('.', "Floor"), ('S', "Start"), ('G', "Goal")];
        let usual = built_in.into_iter().find_map(|(it, name)| (it == character).then_some(name));
        let has_rules = tile.is_some_and(|tile| tile.iter().any(|(key, _)| !look::FIELDS.contains(&key)));
        let is_usual = !has_rules || character == '#' && document.is('#', "wall", '#');
        let name = tile.and_then(ready::name_of).or(usual.filter(|_| is_usual));
        let mut entry = json!({ "character": character, "name": name });
        for field in look::FIELDS {
            entry[field] = tile.and_then(|tile| tile.get(field)?.as_str()).unwrap_or_default().into();
        }
        entry
    };
    let word = |path: &[&str]| document.get(path).map(|item| item.as_str().unwrap_or("other")).unwrap_or_default();
    let is_on = |table, key| document.get(&[table, key]).and_then(Item::as_bool) == Some(true);
    let ends = |end| Vec::from_iter(document.ends(end, map).into_iter().map(<[u32; 3]>::from));
    let patrols = document.entries("patrols").map(|patrol| way_of(patrol).first().map(|&first| place(level, first)));
    json!({
        "floors": document.ground(map).floors(),
        "tiles": Value::from_iter(characters.into_iter().map(entry)),
        "swatches": waygrid_draw::swatches(solver, &tiles),
        "start": ends(End::Start),
        "goal": ends(End::Goal),
        "pieces": pieces::outline(document, map),
        "chasers": chasers::outline(document, map),
        "directions": Value::from_iter(pieces::directions(document).iter().map(|way| way.name())),
        "patrols": Value::from_iter(patrols.map(Option::unwrap_or_default)),
        "profiles": Value::from_iter(document.profiles()),
        "settings": {
            "size": map.size,
            "title": word(&["title"]),
            "hex": level.hex().map_or("", |hex| hex.name()),
            "wrap": word(&["wrap"]),
            "steps": word(&["moves", "steps"]),
            "wait": document.get(&["moves", "wait"]).is_some_and(Item::is_value),
            "average": is_on("moves", "average"),
            "pay_start": is_on("moves", "pay_start"),
            "reach": document.get(&["moves", "reach"]).and_then(Item::as_integer).unwrap_or(1),
            "team": if document.has_team() { word(&["team", "moves"]) } else { "" },
            "leave": is_on("team", "leave"),
            "overlap": is_on("team", "overlap"),
        },
    })
}
