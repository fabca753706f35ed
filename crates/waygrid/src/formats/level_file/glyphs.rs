//! Chooses a map character for each tile, one that hints at what it does where that is free.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::{Grid, Level, Tile};

/// What one character stands for: a tile in the level, and then one in each profile.
pub(super) type Kind = Vec<Tile>;

/// How a map is drawn.
pub(super) struct Glyphs {
    /// The different kinds of cell in the map's order, each with its character, until characters run out.
    pub kinds: Vec<(Kind, Option<char>)>,
    /// The index into `kinds` of each cell.
    pub cells: Vec<u32>,
    /// The characters that are defined, whether they are drawn or not.
    pub named: Vec<(char, Kind)>,
    /// The character of bare floor.
    pub blank: char,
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
pub(super) fn reserved(levels: &[&Level]) -> BTreeMap<char, Kind> {
    let kind = |character| Vec::from_iter(levels.iter().map(|it| unmarked(it.legend(character).unwrap_or_default())));
    let is_named = |character: &char| levels.iter().any(|level| level.parts().legend.contains_key(character));
    let all = levels.iter().flat_map(|level| level.characters().keys().chain(level.parts().legend.keys()));
    let kinds = BTreeSet::from_iter(all).into_iter().map(|&character| (character, kind(character)));
    kinds.filter(|(character, kind)| is_named(character) || !is_uniform(kind)).collect()
}

/// Whether a built-in character still has its usual meaning.
pub(super) fn is_free(character: char, reserved: &BTreeMap<char, Kind>) -> bool {
    reserved.get(&character).is_none_or(|kind| kind.iter().all(|tile| is_built_in(character, tile)))
}

fn hints(tile: &Tile) -> Vec<char> {
    let initial = |name: Option<&str>| name.and_then(|name| name.chars().next()).filter(char::is_ascii_alphabetic);
    let hints = [
        tile.has_crate().then_some('$'),
        tile.plate().map(|_| '_'),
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

impl Glyphs {
    /// `grids` are those of the levels, with no plane.
    pub fn of(levels: &[&Level], grids: &[Grid], reserved: &BTreeMap<char, Kind>) -> Self {
        let mut taken = FxHashSet::from_iter(reserved.keys().copied());
        let can_be_drawn = |character: char| character.is_ascii_graphic() && !"SG'".contains(character);
        let usual = ".#023456789SG".chars().filter(|&character| is_free(character, reserved));
        let usual = usual.filter_map(|character| Some((vec![Tile::built_in(character)?; levels.len()], character)));
        let kept = reserved.iter().rev().filter(|&(&character, _)| can_be_drawn(character));
        let known = FxHashMap::from_iter(kept.map(|(&character, kind)| (kind.clone(), character)).chain(usual));
        let ((kinds, cells), floor) = (classify(grids), vec![Tile::floor(); levels.len()]);
        let mut hinted = |kind: &Kind| hints(&kind[0]).into_iter().find(|&hint| taken.insert(hint));
        let glyphs = Vec::from_iter(kinds.iter().map(|kind| known.get(kind).copied().or_else(|| hinted(kind))));
        let mut kinds = Vec::from_iter(kinds.into_iter().zip(glyphs));
        let mut spare = spare().filter(|spare| !taken.contains(spare));
        let mut named = Vec::from_iter(reserved.clone());
        // A plate that is nowhere is still a name in expressions, so some character must have it.
        let absent = levels.iter().map(|level| level.parts()).flat_map(|draft| {
            let present = FxHashSet::from_iter(draft.tiles().filter_map(Tile::plate));
            draft.plates.iter().filter(move |name| !present.contains(name.as_str()))
        });
        for (name, glyph) in BTreeSet::from_iter(absent).into_iter().zip(&mut spare) {
            let plate =
                |level: &&Level| level.parts().plates.get(name).into_iter().fold(Tile::floor(), Tile::with_plate);
            named.push((glyph, levels.iter().map(plate).collect()));
        }
        // Cells that get no character are drawn as bare floor, under `[[cells]]` that profiles cannot change.
        let blank =
            known.get(&floor).copied().filter(|_| is_free('.', reserved)).or_else(|| spare.next()).unwrap_or('.');
        let mut unnamed = Vec::from_iter(kinds.iter_mut().filter(|(_, glyph)| glyph.is_none()));
        unnamed.sort_by_key(|(kind, _)| is_uniform(kind));
        unnamed.into_iter().for_each(|(kind, glyph)| *glyph = if *kind == floor { Some(blank) } else { spare.next() });
        named.extend(kinds.iter().any(|(_, glyph)| glyph.is_none()).then_some((blank, floor)));
        Self { kinds, cells, named, blank }
    }
}
