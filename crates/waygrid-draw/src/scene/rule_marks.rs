//! How the rules that users write are told apart, and the looks that they give their tiles.

use rustc_hash::FxHashMap;
use waygrid::{Expr, Level, Tile};

use super::letters::Letters;
use super::reading::expressions;
use crate::look::{Color, OwnLook, Symbol, Tag, palette};
use crate::text::words::{harmless, name};

/// A letter and a hue for each set of expressions that a tile has.
pub struct RuleMarks {
    marks: FxHashMap<Vec<String>, (char, Color)>,
    /// The `deadly` expressions.
    traps: Vec<String>,
    /// The tile `.`.
    pub floor: Tile,
    /// The character that the level has for plain floor, where `.` is something else.
    pub plain: Option<char>,
}

fn texts(tile: &Tile) -> Vec<String> {
    expressions(tile).map(|expr| expr.as_str().to_owned()).collect()
}

impl RuleMarks {
    /// A tile keeps its character from the map, which is what its author knows it by.
    pub fn new(level: &Level, tiles: &[Tile], mut hues: impl Iterator<Item = Color>) -> Self {
        let (mut marks, mut traps, mut letters) = (FxHashMap::default(), Vec::new(), Letters::default());
        let floor = level.legend('.').unwrap_or_else(Tile::floor);
        let mut ruled = Vec::from_iter(tiles.iter().filter(|tile| expressions(tile).next().is_some()));
        ruled.sort_by_cached_key(|tile| level.character_of(tile).is_none());
        for tile in ruled {
            marks.entry(texts(tile)).or_insert_with(|| {
                let own = level.character_of(tile).filter(|it| it.is_ascii_graphic() && !"._^".contains(*it));
                let letter = letters.take(&own.map(String::from).unwrap_or_default());
                (own.unwrap_or(letter), hues.next().unwrap_or(palette::MUTED))
            });
            let deadly = tile.deadly_expr().map(|deadly| deadly.as_str().to_owned());
            traps.extend(deadly.filter(|deadly| !traps.contains(deadly)));
        }
        let plain = level.character_of(&Tile::floor()).filter(|it| !floor.is_plain() && it.is_ascii_graphic());
        Self { marks, traps, floor, plain }
    }

    pub fn tag(&self, tile: &Tile, name: String) -> Tag {
        let (letter, hue) = self.marks.get(&texts(tile)).copied().unwrap_or(('i', palette::MUTED));
        Tag { name, letter, hue }
    }

    /// Which of the level's `deadly` expressions it is, if there are several.
    pub fn variety(&self, deadly: &Expr) -> Option<usize> {
        self.traps.iter().position(|other| other == deadly.as_str()).filter(|_| self.traps.len() > 1)
    }
}

/// The symbols of a tile's rules, in the tile's own look if it has one. On a crate's tile, that is the crate's.
pub fn styled(tile: &Tile, rules: Vec<Symbol>) -> Vec<Symbol> {
    if tile.has_crate() || tile.label().or(tile.symbol()).or(tile.fill()).is_none() {
        return rules;
    }
    let symbol = tile.symbol().map(|symbol| harmless(symbol).into_owned());
    let look = OwnLook {
        label: tile.label().map(name),
        symbol,
        fill: tile.fill().and_then(|fill| palette::fill(fill, !tile.is_wall())),
        rules,
    };
    vec![Symbol::Styled(Box::new(look))]
}
