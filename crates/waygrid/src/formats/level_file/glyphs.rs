//! Chooses a map character for each tile, one that hints at what it does where that is free.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::{Grid, Tile};

/// How a grid is drawn.
pub(super) struct Glyphs<'a> {
    /// The different tiles, each with its character, until characters run out.
    pub tiles: Vec<(&'a Tile, Option<char>)>,
    /// The index into `tiles` of each palette entry that is in use.
    pub index_of: Vec<usize>,
}

/// Characters that need no escape, stay one character in any editor, and have no other meaning.
fn spare() -> impl Iterator<Item = char> {
    let ascii = "abcdefghijklmnopqrstuvwxyzABCDEFHIJKLMNOPQRTUVWXYZ+*%&@$!?:;~=^<>/|_-(){}[],".chars();
    let latin = ('À'..='ɏ').filter(|character| character.is_alphabetic());
    ascii.chain(latin).chain('α'..='ω').chain('А'..='я').chain('一'..='\u{9FA5}').chain('가'..='힣')
}

pub(super) fn built_in(tile: &Tile) -> Option<char> {
    ".#023456789".chars().find(|&character| tile.is_plain() && Tile::built_in(character).as_ref() == Some(tile))
}

fn hints(tile: &Tile) -> Vec<char> {
    let initial = |name: Option<&str>| name.and_then(|name| name.chars().next()).filter(char::is_ascii_alphabetic);
    let hints = [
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
    pub fn of(grid: &'a Grid) -> Self {
        let mut taken = FxHashSet::from_iter(['S', 'G']);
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
                        built_in(tile).or_else(|| hints(tile).into_iter().find(|&hint| taken.insert(hint))),
                    ));
                    tiles.len() - 1
                });
            }
        });
        let unnamed = tiles.iter_mut().filter(|(_, glyph)| glyph.is_none());
        unnamed
            .zip(spare().filter(|spare| !taken.contains(spare)))
            .for_each(|((_, glyph), spare)| *glyph = Some(spare));
        Self { tiles, index_of }
    }
}
