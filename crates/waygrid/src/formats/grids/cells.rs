//! A grid of symbols, before it is known what they mean.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::meaning::Style;
use super::symbol::Symbol;
use crate::error::{Error, Result, Site};
use crate::formats::import::{Context, Import};
use crate::formats::text::{counted, end_of, locate};
use crate::level::TileIds;

pub(super) struct Cells<'a> {
    /// The width, and the rows of all floors.
    pub size: (u32, u32),
    pub floors: Option<u32>,
    pub symbols: Vec<Symbol<'a>>,
    /// An index into `symbols` for each cell.
    pub ids: TileIds,
}

/// Numbers the different keys in the order in which they come.
pub(super) struct Interner<K> {
    pub keys: Vec<K>,
    known: FxHashMap<K, u32>,
}

impl<K: Copy + Eq + Hash> Interner<K> {
    pub fn new() -> Self {
        Self { keys: Vec::new(), known: FxHashMap::default() }
    }

    pub fn id(&mut self, key: K) -> u32 {
        // Past this many different keys, remembering more takes longer than it saves.
        const WORTH_SHARING: usize = 1 << 16;
        self.known.get(&key).copied().unwrap_or_else(|| {
            let id = self.keys.len() as u32;
            self.keys.push(key);
            if self.known.len() < WORTH_SHARING {
                self.known.insert(key, id);
            }
            id
        })
    }
}

/// Rows that are slices of `text`.
pub(super) struct Rows<'a> {
    pub text: &'a str,
    pub rows: Vec<&'a str>,
    pub floors: Option<u32>,
    pub style: Style,
}

impl<'a> Rows<'a> {
    /// The level whose cells `split` cuts from each row.
    pub fn import<I: Iterator<Item = &'a str>>(
        self,
        split: impl Fn(&'a str) -> I + Copy + 'a,
        context: Context<'_>,
    ) -> Result<Import<'a>> {
        let Self { text, rows, floors, style } = self;
        let first = rows.first().ok_or_else(|| Error::invalid("the file is empty"))?;
        let size = context.limits.admit_size(split(first).count() as u64, rows.len() as u64)?;
        let (mut interner, mut ascii) = (Interner::new(), [u32::MAX; 256]);
        let mut ids = TileIds::Narrow(Vec::with_capacity(text.len().min(size.0 as usize * size.1 as usize)));
        for (y, &row) in rows.iter().enumerate() {
            let mut width = 0;
            split(row).for_each(|cell| {
                width += 1;
                let &[byte] = cell.as_bytes() else { return ids.push(interner.id(cell)) };
                if ascii[usize::from(byte)] == u32::MAX {
                    ascii[usize::from(byte)] = interner.id(cell);
                }
                ids.push(ascii[usize::from(byte)]);
            });
            if width != u64::from(size.0) {
                let cells = counted(width, "cell");
                let message =
                    format!("the grid is ragged: row {} (y = {y}) has {cells}, but the first has {}", y + 1, size.0);
                let place = split(row).nth(size.0 as usize).unwrap_or(end_of(row));
                return Err(Error::invalid(message).at(locate(text, if style.is_table { row } else { place })));
            }
        }
        let symbols = interner.keys.into_iter().map(Symbol::of).collect();
        let cell_at = move |rows: &[&'a str], x: u32, y: u32| split(rows.get(y as usize)?).nth(x as usize);
        let same_rows = rows.clone();
        let locator = move |site: &Site| match *site {
            Site::Tile { x, y, .. } => Some(locate(text, cell_at(&rows, x, y)?)),
            _ => None,
        };
        let import = Cells { size, floors, symbols, ids }.import(style, context).map_err(|it| it.located(&locator))?;
        Ok(Import {
            locator: Some(Box::new(locator)),
            character_at: Some(Box::new(move |x, y| Symbol::of(cell_at(&same_rows, x, y)?).character())),
            ..import
        })
    }
}

/// The numbers of a line that may give a grid's size: rows and columns either way round, or the side of a square.
pub(super) fn stated_size(line: &str) -> Option<[usize; 2]> {
    let line: String = line.chars().take(40).filter_map(crate::formats::text::plain).collect();
    let words = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
    match words.map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>()?[..] {
        [side] if side > 1 => Some([side; 2]),
        [one, other] => Some([one, other]),
        _ => None,
    }
}

/// Whether a stated size is this one, either way round.
pub(super) fn is_size(stated: [usize; 2], width: usize, height: usize) -> bool {
    stated == [width, height] || stated == [height, width]
}

pub(super) fn wrong_size([one, other]: [usize; 2], width: usize, height: usize) -> Error {
    let (rows, cells) = (counted(height as u64, "row"), counted(width as u64, "cell"));
    Error::invalid(format!("the first line gives a size of {one} by {other}, but the grid has {rows} of {cells}"))
}
