//! What is allowed but probably not meant.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::ends::{given_keys, has_room};
use super::tiles::cell_site;
use crate::error::{Diagnostic, Site, suggestion};
use crate::level::{Cell, Directions, Draft, Tile, Window};

/// Finding a tile's cell takes a pass over the map, and nobody reads more than a screenful.
const MOST: usize = 20;

/// `characters` has every definition of a map character, with its `start` and `goal` marks.
pub(in crate::level) fn warnings(draft: &Draft, characters: &BTreeMap<char, Tile>) -> Vec<Diagnostic> {
    let given = given_keys(draft);
    let mut named = FxHashSet::default();
    let doors = of_tiles(draft, "door", |tile| {
        let key = tile.door().filter(|&key| !given.contains(key) && named.insert(key))?;
        let warning = Diagnostic::new(format!("no tile gives the key `{key}`, so its door never opens"));
        Some(suggestion(key, given.iter().copied()).into_iter().fold(warning, Diagnostic::with_help))
    });
    let hot_tiles = of_tiles(draft, "hazard", |tile| never_cools(tile.hazard()?));
    let mut next = 0;
    let hazards = draft.hazards.volleys.iter().filter_map(|volley| {
        let first = next;
        next += volley.strikes.len();
        Some(never_cools(volley.window)?.about(Site::Hazard(first, "every")))
    });
    let lost_keys = of_tiles(draft, "drop", |tile| {
        let key = tile.key().filter(|&key| tile.drop() == Some(key))?;
        let warning = Diagnostic::new(format!("the tile gives the key `{key}` and then drops it, so it is never held"));
        Some(
            warning.with_help(
                "for a key that is used up, count keys in a variable: see \"Small keys\" in docs/recipes.md",
            ),
        )
    });
    let changes = of_tiles(draft, "becomes", |tile| unchanging_field(characters, tile));
    let all = doors.chain(hot_tiles).chain(hazards).chain(lost_keys).chain(changes);
    let all = all.chain(absent_sensors(draft, characters)).chain(crate_kinds(draft));
    all.chain(cramped_goals(draft)).chain(cramped_bodies(draft)).take(MOST).collect()
}

/// What `warn` finds in a field of each tile that has rules and can be on the board.
fn of_tiles<'a>(
    draft: &'a Draft,
    field: &'static str,
    mut warn: impl FnMut(&'a Tile) -> Option<Diagnostic>,
) -> impl Iterator<Item = Diagnostic> {
    let grid = &draft.grid;
    let on_map = grid.used().map(|(id, tile)| (tile, Ok(id)));
    let later = draft.legend.iter().filter(|&(_, tile)| !grid.used().any(|(_, used)| used == tile));
    let tiles = on_map.chain(later.map(|(&character, tile)| (tile, Err(character))));
    tiles.filter(|(tile, _)| !tile.is_plain()).filter_map(move |(tile, origin)| {
        Some(warn(tile)?.about(match origin {
            Ok(id) => cell_site(grid, grid.first_cell_of(id).unwrap_or_default(), field),
            Err(character) => Site::Character(character, field),
        }))
    })
}

fn never_cools(window: Window) -> Option<Diagnostic> {
    let length = window.until? - window.from;
    let message = || format!("the hazard is hot for {length} ticks, no less than its `every`, so it never cools");
    (length >= window.every?).then(|| Diagnostic::new(message()))
}

/// A field that is read only once, on a tile with `becomes` or on the tile that it names.
fn unchanging_field(characters: &BTreeMap<char, Tile>, tile: &Tile) -> Option<Diagnostic> {
    let read_once = |tile: &Tile| {
        let fields = ["start", "goal", "hazard", "crate", "plate", "button", "stairs", "fences"].into_iter();
        let marks = [tile.marks_start(), tile.marks_goal(), tile.hazard().is_some()];
        let are_set = marks.into_iter().chain([
            tile.has_crate(),
            tile.plate().is_some(),
            tile.button().is_some(),
            tile.is_stairs(),
            tile.fences() != Directions::NONE,
        ]);
        fields.zip(are_set).find_map(|(field, is_set)| is_set.then_some(field))
    };
    let character = tile.becomes()?;
    let mut definitions =
        characters.values().filter(|defined| (*defined).clone().with_start(false).with_goal(false) == *tile);
    let effect = match read_once(tile).or_else(|| definitions.find_map(read_once)) {
        Some(field) => format!("does not take away this tile's `{field}`"),
        None => {
            let next = characters.get(&character).cloned().or_else(|| Tile::built_in(character))?;
            format!("does not bring the `{}` of {character:?}", read_once(&next)?)
        }
    };
    Some(Diagnostic::new(format!("`becomes` {effect}, which is read once, from the map as first drawn")))
}

/// Plates and buttons that some character has, but no cell.
fn absent_sensors(draft: &Draft, characters: &BTreeMap<char, Tile>) -> impl Iterator<Item = Diagnostic> {
    let absent = |names: &BTreeSet<String>, field, name_of: fn(&Tile) -> Option<&str>, value: &str| {
        let on_map = FxHashSet::from_iter(draft.grid.used().filter_map(|(_, tile)| name_of(tile)));
        Vec::from_iter(names.iter().filter(|name| !on_map.contains(name.as_str())).map(|name| {
            let warning = Diagnostic::new(format!("the {field} `{name}` is not on the map, so it is always {value}"));
            let definition = characters.iter().find(|(_, tile)| name_of(tile) == Some(name));
            definition.into_iter().fold(warning, |it, (&character, _)| it.about(Site::Character(character, field)))
        }))
    };
    let plates = absent(&draft.plates, "plate", Tile::plate, "true");
    plates.into_iter().chain(absent(&draft.buttons, "button", Tile::button, "false"))
}

fn crate_kinds(draft: &Draft) -> impl Iterator<Item = Diagnostic> {
    let kinds = BTreeSet::from_iter(draft.grid.used().filter_map(|(_, tile)| tile.crate_kind()));
    let unmatched = of_tiles(draft, "takes", move |tile| {
        let kind = tile.takes().filter(|kind| !kinds.contains(kind))?;
        let warning = Diagnostic::new(format!("no crate is of the kind `{kind}`, so this plate is never pressed"));
        let help = suggestion(kind, kinds.iter().copied());
        Some(warning.with_help(help.unwrap_or_else(|| format!("give a crate its kind with `crate = \"{kind}\"`"))))
    });
    let colored = of_tiles(draft, "color", |tile| {
        let color = tile.color().filter(|_| tile.has_crate() && tile.crate_kind().is_none())?;
        let help = format!("for kinds of crate, write `crate = \"{color}\"`, and `takes = \"{color}\"` on a plate");
        Some(Diagnostic::new("`color` belongs to the floor under the crate, and does not move with it").with_help(help))
    });
    unmatched.chain(colored)
}

/// The goals of walkers of several cells on which the edge or a wall leaves no room for the body.
fn cramped_bodies(draft: &Draft) -> impl Iterator<Item = Diagnostic> {
    let teams = draft.team.iter().filter(|_| draft.goal.within == 0);
    let walkers = teams.flat_map(|team| team.walkers.iter().enumerate().map(move |(index, it)| (team, index, it)));
    walkers.filter(|(.., piece)| piece.at.len() > 1).filter_map(|(team, index, piece)| {
        let played = draft.played_by(piece);
        let fits = |goal| {
            let mut body = piece.offsets().map(|offset| draft.shape().neighbour(goal, offset));
            body.all(|cell| cell.is_some_and(|cell| !played.grid.rules(cell).is_wall()))
        };
        // A character that draws the body's last place names several cells, of which one is enough.
        let goals = if piece.goal.is_empty() { &played.goal.at } else { &piece.goal };
        let first = draft.grid.show(*goals.first().filter(|_| !goals.iter().copied().any(fits))?);
        let warning = Diagnostic::new(format!("the goal {first} has no room for walker {}", team.label(index)));
        let help = "a walker is on its goal when the first cell of its `at` is; move the goal, or set `within`";
        Some(warning.with_help(help).about(Site::Walker(index, "goal", 0)))
    })
}

fn cramped_goals(draft: &Draft) -> impl Iterator<Item = Diagnostic> {
    let is_cramped = |&(_, &cell): &(usize, &Cell)| draft.goal.within == 0 && !has_room(draft, cell);
    draft.goal.at.iter().enumerate().filter(is_cramped).map(|(index, &cell)| {
        let (cell, size) = (draft.grid.show(cell), draft.moves.size);
        Diagnostic::new(format!("the goal {cell} has no room for a walker of size {size}"))
            .with_help("a walker is on the goal when its top left cell is; move the goal, or set `within`")
            .about(Site::Goal("at", index))
    })
}
