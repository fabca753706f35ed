//! Draws the map of a level and its profiles, with characters that hint at what they stand for where those are free.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::{Cell, Chaser, Draft, Grid, Level, Piece, Tile};

/// What one character stands for: a tile in the level, and then one in each profile.
type Kind = Vec<Tile>;

pub(super) struct Drawing {
    /// Each as a TOML string. A large empty map has none.
    pub floors: Vec<String>,
    /// If not, they must be listed.
    pub shows_starts: bool,
    pub shows_goals: bool,
    pub legend: Vec<(char, Kind)>,
    /// The places of walkers and chasers that are drawn with a character of their own.
    pub letters: FxHashMap<Vec<Cell>, char>,
    /// The tiles for which there was no character left, with their cells, which are drawn as bare floor.
    pub undrawn: BTreeMap<u32, (Tile, Vec<Cell>)>,
}

/// Characters that need no escape, stay one character in any editor, and have no other meaning.
fn spare() -> impl Iterator<Item = char> {
    let ascii = "abcdefghijklmnopqrstuvwxyzABCDEFHIJKLMNOPQRTUVWXYZ+*%&@$!?:;~=^<>/|_-(){}[],".chars();
    let latin = ('À'..='ɏ').filter(|character| character.is_alphabetic());
    ascii.chain(latin).chain('α'..='ω').chain('А'..='я').chain('一'..='\u{9FA5}').chain('가'..='힣')
}

fn unmarked(tile: Tile) -> Tile {
    tile.with_start(false).with_goal(false)
}

/// Whether a character means this tile without being defined, its mark as a start or a goal aside.
pub(super) fn is_built_in(character: char, tile: &Tile) -> bool {
    Tile::built_in(character).map(unmarked) == Some(unmarked(tile.clone()))
}

fn is_uniform(kind: &Kind) -> bool {
    kind.iter().all(|tile| *tile == kind[0])
}

/// The characters that keep their meanings: those that `becomes` and crates name, and those that a profile changes.
fn reserved(levels: &[&Level]) -> BTreeMap<char, Kind> {
    let kind = |character| Vec::from_iter(levels.iter().map(|it| unmarked(it.legend(character).unwrap_or_default())));
    let is_named = |character: &char| levels.iter().any(|level| level.parts().legend.contains_key(character));
    let all = levels.iter().flat_map(|level| level.characters().keys().chain(level.parts().legend.keys()));
    let kinds = BTreeSet::from_iter(all).into_iter().map(|&character| (character, kind(character)));
    kinds.filter(|(character, kind)| is_named(character) || !is_uniform(kind)).collect()
}

/// Whether a built-in character still has its usual meaning.
fn is_free(character: char, reserved: &BTreeMap<char, Kind>) -> bool {
    reserved.get(&character).is_none_or(|kind| kind.iter().all(|tile| is_built_in(character, tile)))
}

fn hints(tile: &Tile) -> Vec<char> {
    let initial = |name: Option<&str>| name.and_then(|name| name.chars().next()).filter(char::is_ascii_alphabetic);
    let hints = [
        tile.symbol().and_then(|symbol| spare().take_while(char::is_ascii).find(|&it| symbol.chars().eq([it]))),
        tile.has_crate().then_some('$'),
        tile.plate().map(|_| '_'),
        tile.button().map(|_| 'o'),
        tile.is_stairs().then_some('/'),
        tile.conveyor().map(|direction| char::from(b"^/>Jv,<F"[direction as usize])),
        initial(tile.door()).map(|letter| letter.to_ascii_uppercase()),
        tile.door().map(|_| 'D'),
        initial(tile.key().or(tile.color())).map(|letter| letter.to_ascii_lowercase()),
        tile.key().map(|_| 'k'),
        tile.portal().map(|_| 'O'),
        tile.is_deadly().then_some('X'),
        tile.spring().map(|_| '*'),
        tile.is_ice().then_some('='),
        tile.hazard().map(|_| '!'),
        tile.needs().map(|_| '%'),
        tile.refills().map(|_| '+'),
        (tile.is_plain() && !tile.is_wall()).then_some('~'),
    ];
    hints.into_iter().flatten().collect()
}

/// Parts the cells by their tiles in each grid in turn. Gives the kinds in the map's order, and each cell's kind.
fn classify(grids: &[Grid]) -> (Vec<Kind>, Vec<u32>) {
    let (mut kinds, mut cells) = (vec![Kind::new()], vec![0; grids[0].area()]);
    for grid in grids {
        let (coarse, mut by_id, mut by_tile) = (std::mem::take(&mut kinds), FxHashMap::default(), FxHashMap::default());
        grid.ids().for_each(|index, id| {
            let (kind, tile) = (cells[index], &grid.palette()[id as usize]);
            let add = || {
                kinds.push([&coarse[kind as usize], std::slice::from_ref(tile)].concat());
                kinds.len() as u32 - 1
            };
            cells[index] = *by_id.entry((kind, id)).or_insert_with(|| *by_tile.entry((kind, tile)).or_insert_with(add));
        });
    }
    (kinds, cells)
}

/// Marks the starts or the goals on the grids, if they read back as the same lists. `is_free` is said of the mark.
fn mark(grids: &mut [Grid], lists: Vec<&[Cell]>, set: fn(Tile, bool) -> Tile, is_free: bool) -> bool {
    let is_bare = |&cell: &Cell| grids.iter().all(|grid| *grid.tile(cell) == Tile::floor());
    let is_sorted = lists[0].is_sorted_by(|one, next| grids[0].index(*one) < grids[0].index(*next));
    // A profile has other ends only through marks on its tiles.
    let differs = lists.iter().any(|list| *list != lists[0]);
    let shows = differs || lists[0].is_empty() || is_free && is_sorted && lists[0].iter().all(is_bare);
    for (grid, list) in grids.iter_mut().zip(lists).filter(|_| shows) {
        list.iter().for_each(|&cell| grid.set(cell, set(grid.tile_copy(cell), true)));
    }
    shows
}

/// A plate or a button that is not on the map is still a name in expressions, so some character must have it.
fn absent_sensors(levels: &[&Level]) -> Vec<Kind> {
    let absent = |names: fn(&Draft) -> &BTreeSet<String>,
                  get: fn(&Tile) -> Option<&str>,
                  set: fn(Tile, String) -> Tile| {
        let absent = levels.iter().map(|level| level.parts()).flat_map(|draft| {
            let present = FxHashSet::from_iter(draft.tiles().filter_map(get));
            names(draft).iter().filter(move |name| !present.contains(name.as_str()))
        });
        let tile = |level: &Level, name| names(level.parts()).get(name).cloned().into_iter().fold(Tile::floor(), set);
        let kind = |name| Vec::from_iter(levels.iter().map(|level| tile(level, name)));
        Vec::from_iter(BTreeSet::from_iter(absent).into_iter().map(kind))
    };
    let plates = absent(|draft| &draft.plates, Tile::plate, Tile::with_plate);
    [plates, absent(|draft| &draft.buttons, Tile::button, Tile::with_button)].concat()
}

/// Each run of chasers that differ only in their cells.
pub(super) fn chaser_entries(draft: &Draft) -> impl Iterator<Item = (Chaser, Vec<Cell>)> {
    let runs = draft.chasers.chunk_by(|one, next| Chaser { at: one.at, ..*next } == *one);
    runs.map(|run| (run[0], run.iter().map(|chaser| chaser.at).collect()))
}

/// The places that one character can draw, each with the letters to try for it. Their cells are in the map's
/// order, are of one kind, and are in no earlier place.
fn drawable_places(draft: &Draft, kinds: &[u32]) -> Vec<(Vec<Cell>, Vec<char>)> {
    let walkers = Vec::from_iter(draft.team.iter().flat_map(|team| &team.walkers));
    // Typed moves name a walker by its letter, so nothing else may take that.
    let is_unclaimed = |letter: &char| walkers.iter().all(|piece| piece.letter() != Some(*letter));
    let free = Vec::from_iter(('A'..='Z').chain('a'..='z').filter(is_unclaimed));
    // Letters for only the first few of a large crowd would be no help.
    let free = if draft.crowd().is_some() && 2 * walkers.len() > 52 { Vec::new() } else { free };
    let after = |wish: Option<char>| wish.filter(|it| free.contains(it)).into_iter().chain(free.clone());
    let wishes = |piece: &Piece| {
        let initial = piece.name.as_ref().and_then(|name| name.chars().next()).map(|it| it.to_ascii_uppercase());
        piece.letter().filter(char::is_ascii_alphabetic).into_iter().chain(after(initial)).collect()
    };
    let bodies = walkers.iter().map(|piece| (piece.at.clone(), wishes(piece)));
    let chasers = chaser_entries(draft).map(|(_, at)| (at, after(Some('M')).collect()));
    let goals = walkers.iter().map(|piece| (piece.goal.clone(), free.clone()));
    let (mut covered, index) = (FxHashSet::default(), |cell: &Cell| draft.grid.index(*cell));
    let is_drawable = |(at, _): &(Vec<Cell>, _)| {
        let is_even = at.is_sorted_by(|one, next| index(one) < index(next) && kinds[index(one)] == kinds[index(next)]);
        let is_drawable = is_even && !at.is_empty() && !at.iter().any(|cell| covered.contains(cell));
        covered.extend(at.iter().copied().filter(|_| is_drawable));
        is_drawable
    };
    bodies.chain(chasers).chain(goals).filter(is_drawable).collect()
}

impl Drawing {
    /// The levels have maps of one size.
    pub fn of(levels: &[&Level]) -> Self {
        const LARGEST_EMPTY_MAP_TO_DRAW: usize = 400;
        let (grid, reserved, floor) = (levels[0].grid(), reserved(levels), vec![Tile::floor(); levels.len()]);
        let mut grids = Vec::from_iter(levels.iter().map(|level| level.grid().without_plane().into_owned()));
        let is_empty = |grid: &Grid| !grid.has_floors() && grid.used().all(|(_, tile)| *tile == Tile::floor());
        let is_large = grid.area() > LARGEST_EMPTY_MAP_TO_DRAW && is_free('.', &reserved);
        let is_drawn = !is_large || !grids.iter().all(is_empty);
        let (starts, goals) = levels.iter().map(|level| (&level.parts().starts[..], &level.goal().at[..])).unzip();
        let shows_starts = mark(&mut grids, starts, Tile::with_start, is_drawn && is_free('S', &reserved));
        let shows_goals = mark(&mut grids, goals, Tile::with_goal, is_drawn && is_free('G', &reserved));
        let (kinds, cells) = classify(&grids);

        let usual = ".#023456789SG".chars().filter(|&character| is_free(character, &reserved));
        let usual = usual.filter_map(|character| Some((vec![Tile::built_in(character)?; levels.len()], character)));
        let kept = reserved.iter().rev().filter(|(it, _)| it.is_ascii_graphic() && !"SG'".contains(**it));
        let known = FxHashMap::from_iter(kept.map(|(&character, kind)| (kind.clone(), character)).chain(usual));
        let mut taken = FxHashSet::from_iter(reserved.keys().copied().chain(['S', 'G']));
        let places = drawable_places(levels[0].parts(), &cells).into_iter().filter(|_| is_drawn);
        let mut letter = |wishes: Vec<char>| wishes.into_iter().find(|&wish| taken.insert(wish));
        let lettered = Vec::from_iter(places.filter_map(|(at, wishes)| Some((at, letter(wishes)?))));
        let mut hinted = |kind: &Kind| hints(&kind[0]).into_iter().find(|&hint| taken.insert(hint));
        let mut glyphs = Vec::from_iter(kinds.iter().map(|kind| known.get(kind).copied().or_else(|| hinted(kind))));
        let mut spare = spare().filter(|spare| !taken.contains(spare));
        let sensors =
            Vec::from_iter(absent_sensors(levels).into_iter().zip(&mut spare).map(|(kind, glyph)| (glyph, kind)));
        let blank = if is_free('.', &reserved) { '.' } else { spare.next().unwrap_or('.') };
        // Profiles cannot change `[[cells]]`, so the kinds that they change get their characters first.
        let mut unnamed = Vec::from_iter(kinds.iter().zip(&mut glyphs).filter(|(_, glyph)| glyph.is_none()));
        unnamed.sort_by_key(|(kind, _)| is_uniform(kind));
        unnamed.into_iter().for_each(|(kind, glyph)| *glyph = if *kind == floor { Some(blank) } else { spare.next() });

        let mut undrawn = BTreeMap::new();
        // A letter that is not defined is the tile `.`.
        let dot = reserved.get(&'.').unwrap_or(&floor);
        let under = lettered.iter().map(|(at, letter)| (*letter, kinds[cells[grid.index(at[0])] as usize].clone()));
        let under = Vec::from_iter(under.filter(|(_, kind)| kind != dot));
        let covered = lettered.iter().flat_map(|(at, letter)| at.iter().map(|&cell| (grid.index(cell), *letter)));
        let covered = FxHashMap::from_iter(covered);
        let mut drawn = (0..).zip(cells).map(|(index, kind)| {
            covered.get(&index).copied().or(glyphs[kind as usize]).unwrap_or_else(|| {
                let tile = || (kinds[kind as usize][0].clone(), Vec::new());
                undrawn.entry(kind).or_insert_with(tile).1.push(grid.cell(index));
                blank
            })
        });
        let mut row = |_| String::from_iter(drawn.by_ref().take(grid.width() as usize).chain(['\n']));
        let text = |_| format!("'''\n{}'''", String::from_iter((0..grid.height()).map(&mut row)));
        let floors = (0..grid.floors()).filter(|_| !is_large || !grids.iter().all(is_empty)).map(text).collect();
        let legend = glyphs.iter().zip(kinds).filter_map(|(glyph, kind)| Some(((*glyph)?, kind))).chain(under);
        let legend = legend.chain(reserved).chain(sensors).chain(glyphs.contains(&None).then_some((blank, floor)));
        let mut seen = FxHashSet::default();
        let legend = legend.filter(|(glyph, _)| seen.insert(*glyph)).collect();
        Self { floors, shows_starts, shows_goals, legend, letters: lettered.into_iter().collect(), undrawn }
    }
}
