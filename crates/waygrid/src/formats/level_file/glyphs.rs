//! Chooses a map character for each tile, one that hints at what it does where that is free.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::{Draft, Grid, Tile};

static FLOOR: Tile = Tile::floor();

/// How a grid is drawn.
pub(super) struct Glyphs<'a> {
    /// The different tiles, each with its character, until characters run out.
    pub tiles: Vec<(&'a Tile, Option<char>)>,
    /// The index into `tiles` of each palette entry that is in use.
    pub index_of: Vec<usize>,
    /// The characters that `becomes` and crates name, and one for each plate that is nowhere else.
    pub named: Vec<(Tile, char)>,
    /// The character of bare floor.
    pub blank: char,
}

/// Characters that need no escape, stay one character in any editor, and have no other meaning.
fn spare() -> impl Iterator<Item = char> {
    let ascii = "abcdefghijklmnopqrstuvwxyzABCDEFHIJKLMNOPQRTUVWXYZ+*%&@$!?:;~=^<>/|_-(){}[],".chars();
    let latin = ('À'..='ɏ').filter(|character| character.is_alphabetic());
    ascii.chain(latin).chain('α'..='ω').chain('А'..='я').chain('一'..='\u{9FA5}').chain('가'..='힣')
}

/// Whether a character means this tile without being defined.
pub(super) fn is_built_in(character: char, tile: &Tile) -> bool {
    Tile::built_in(character).is_some_and(|built_in| built_in.with_start(false).with_goal(false) == *tile)
}

fn built_in(tile: &Tile) -> Option<char> {
    ".#023456789".chars().find(|&character| tile.is_plain() && Tile::built_in(character).as_ref() == Some(tile))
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

impl<'a> Glyphs<'a> {
    /// `grid` is the draft's, with no plane.
    pub fn of(draft: &'a Draft, grid: &'a Grid) -> Self {
        let legend = &draft.legend;
        let mut taken = FxHashSet::from_iter(legend.keys().copied().chain(['S', 'G']));
        let can_be_drawn = |character: char| character.is_ascii_graphic() && !"SG'".contains(character);
        let reserved = legend.iter().rev().filter(|&(&character, _)| can_be_drawn(character));
        let reserved = FxHashMap::from_iter(reserved.map(|(&character, tile)| (tile, character)));
        let usual = |tile| built_in(tile).filter(|character| legend.get(character).is_none_or(|other| other == tile));
        let mut known = FxHashMap::default();
        let mut tiles = Vec::new();
        let mut index_of = vec![usize::MAX; grid.palette().len()];
        // In the order of the map, so that equal levels are written alike.
        grid.ids().for_each(|_, id| {
            if index_of[id as usize] == usize::MAX {
                let tile = &grid.palette()[id as usize];
                index_of[id as usize] = *known.entry(tile).or_insert_with(|| {
                    tiles.push((
                        tile,
                        usual(tile)
                            .or_else(|| reserved.get(tile).copied())
                            .or_else(|| hints(tile).into_iter().find(|&hint| taken.insert(hint))),
                    ));
                    tiles.len() - 1
                });
            }
        });
        let mut spare = spare().filter(|spare| !taken.contains(spare));
        let mut named = Vec::from_iter(legend.iter().map(|(&character, tile)| (tile.clone(), character)));
        let present = FxHashSet::from_iter(draft.tiles().filter_map(Tile::plate));
        let absent = draft.plates.iter().filter(|name| !present.contains(name.as_str()));
        named.extend(absent.map(|name| Tile::floor().with_plate(name)).zip(&mut spare));
        // The cells of tiles that get no character are drawn as bare floor, so that must have one.
        let blank = usual(&FLOOR).or_else(|| spare.next()).unwrap_or('.');
        let unnamed = tiles.iter_mut().filter(|(_, glyph)| glyph.is_none());
        unnamed.for_each(|(tile, glyph)| *glyph = if **tile == FLOOR { Some(blank) } else { spare.next() });
        if tiles.iter().any(|(_, glyph)| glyph.is_none()) {
            named.push((Tile::floor(), blank));
        }
        Self { tiles, index_of, named, blank }
    }
}
