//! What a problem's input holds and in which order, checked for sense.
//!
//! In a [`Case`], a place is `[row, column]` from the top left. A mark of list 0 is a cell of the map that is not
//! blank, and its value is the index of its character. The input's lists are numbered from 1.

use std::ops::{Range, RangeInclusive};

use toml::{Spanned, Table};

use super::syntax::{self, Corner, End, Entries, NamedCell};
use crate::contest::case::{Case, Point};

/// The most cells and list entries that a problem's ranges may allow, as inputs of that size are generated.
const MOST_CELLS: u64 = 1 << 22;
const MOST_LISTED: u32 = 1 << 20;

/// What is wrong, and at which bytes of the file.
pub type Mistake = (String, Range<usize>);

pub struct Layout {
    pub lines: Vec<Vec<Item>>,
    pub numbers: Vec<Number>,
    /// The cells that the input gives, in the order of [`Case::ends`].
    pub ends: Vec<(String, End)>,
    pub corners: Vec<(Corner, End)>,
    pub map: syntax::Map,
    pub characters: Vec<char>,
    pub lists: Vec<List>,
    pub distinct: bool,
    /// The numbers of rows and of columns allowed.
    pub sizes: [RangeInclusive<u32>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Number(usize),
    End(usize),
    Map,
    List(usize),
}

pub struct Number {
    pub name: String,
    pub range: RangeInclusive<u32>,
    pub role: Role,
    /// The keys of the rules that it sets, each as its parts.
    pub sets: Vec<Vec<String>>,
}

#[derive(PartialEq)]
pub enum Role {
    /// Whether it is the number of rows, and of columns.
    Size([bool; 2]),
    Length(usize),
    Counts(String),
    /// Its index in [`Case::numbers`].
    Free(usize),
}

pub struct List {
    pub name: String,
    /// The index of the number that gives its length.
    pub count: usize,
    pub values: Option<RangeInclusive<u32>>,
    /// The character that a cell becomes, by its value from the least.
    pub tiles: Vec<char>,
    /// The table of the rules that gets an entry for each cell.
    pub adds: Option<Entries>,
    pub with: Table,
    pub value_sets: Option<String>,
}

impl List {
    pub fn tile(&self, value: u32) -> Option<char> {
        let least = self.values.as_ref().map_or(0, |values| *values.start());
        self.tiles.get(value.saturating_sub(least) as usize).or(self.tiles.last()).copied()
    }

    /// Whether its cells are changed or stood on, so that none may be listed twice.
    pub fn paints(&self) -> bool {
        !self.tiles.is_empty() || self.adds.is_some_and(|adds| adds == Entries::Cells || adds.are_pieces())
    }
}

fn mistake<T, U>(at: &Spanned<U>, message: impl Into<String>) -> Result<T, Mistake> {
    Err((message.into(), at.span()))
}

fn range<T>([least, most]: [u32; 2], at: &Spanned<T>) -> Result<RangeInclusive<u32>, Mistake> {
    if least <= most { Ok(least..=most) } else { mistake(at, format!("the range from {least} to {most} is empty")) }
}

/// The parts of a dotted TOML key.
fn key_parts(key: &str) -> Option<Vec<String>> {
    let table: Table = format!("{key} = 0").parse().ok()?;
    let entries = std::iter::successors(table.iter().next(), |(_, value)| value.as_table()?.iter().next());
    Some(entries.map(|(part, _)| part.clone()).collect())
}

impl Layout {
    pub fn new(written: &Spanned<syntax::Input>) -> Result<Self, Mistake> {
        let input = written.get_ref();
        let map = input.map.as_ref().map(checked_map).transpose()?;
        let map = map.unwrap_or_else(|| syntax::Map { characters: ".".into(), ..Default::default() });
        let lists: Vec<List> = input.lists.iter().map(|(name, it)| list(name, it, input)).collect::<Result<_, _>>()?;
        if lists.len() > 200 {
            return mistake(written, "an input has at most 200 lists");
        }
        let mut numbers = Vec::new();
        for (name, written) in &input.numbers {
            numbers.push(number(name, written, &numbers, &lists)?);
        }
        let size = |axis: usize, side: &str| {
            let mut setters = numbers.iter().filter(|number| matches!(number.role, Role::Size(axes) if axes[axis]));
            match (setters.next(), setters.next()) {
                (Some(only), None) if *only.range.start() > 0 => Ok(only.range.clone()),
                (Some(only), None) => mistake(&input.numbers[&only.name], format!("the {side} must be at least 1")),
                _ => mistake(written, format!("exactly one of the numbers must have `sets = \"{side}\"`")),
            }
        };
        let sizes = [size(0, "height")?, size(1, "width")?];
        if u64::from(*sizes[0].end()) * u64::from(*sizes[1].end()) > MOST_CELLS {
            return mistake(written, format!("the ranges allow a board of more than {MOST_CELLS} cells"));
        }
        let cells = || input.cells.iter().map(|(name, cell)| (name, *cell.get_ref()));
        let ends =
            cells().filter(|(_, cell)| cell.corner.is_none()).map(|(name, it)| (name.clone(), it.sets)).collect();
        let corners = cells().filter_map(|(_, NamedCell { sets, corner })| Some((corner?, sets))).collect();
        let characters = map.characters.chars().collect();
        let distinct = input.distinct;
        let mut layout = Self { lines: Vec::new(), numbers, ends, corners, map, characters, lists, distinct, sizes };
        for line in input.lines.get_ref() {
            layout.add_line(line, input.map.is_some())?;
        }
        match layout.left_out(input.map.is_some()) {
            Some(name) => mistake(&input.lines, format!("`{name}` is not in `lines`")),
            None => Ok(layout),
        }
    }

    /// Everything that `lines` can name.
    fn items(&self, has_map: bool) -> impl Iterator<Item = (&str, Item)> {
        let numbers = self.numbers.iter().enumerate().map(|(index, it)| (&*it.name, Item::Number(index)));
        let ends = self.ends.iter().enumerate().map(|(index, (name, _))| (&**name, Item::End(index)));
        let lists = self.lists.iter().enumerate().map(|(index, it)| (&*it.name, Item::List(index)));
        numbers.chain(ends).chain(lists).chain(has_map.then_some(("map", Item::Map)))
    }

    pub fn has(&self, item: Item) -> bool {
        self.lines.iter().flatten().any(|&known| known == item)
    }

    fn add_line(&mut self, line: &Spanned<String>, has_map: bool) -> Result<(), Mistake> {
        let mut items = Vec::new();
        let words: Vec<&str> = line.get_ref().split_whitespace().collect();
        for word in &words {
            let named: Vec<Item> = self.items(has_map).filter(|(name, _)| name == word).map(|(_, it)| it).collect();
            let item = match named[..] {
                [item] if self.has(item) || items.contains(&item) => {
                    return mistake(line, format!("`{word}` comes twice"));
                }
                [item] => item,
                [] => {
                    return mistake(
                        line,
                        format!("`{word}` is no number, list or map of `[input]`, nor a cell that it reads"),
                    );
                }
                _ => return mistake(line, format!("`{word}` is the name of two things")),
            };
            match item {
                Item::Map | Item::List(_) if words.len() > 1 => {
                    return mistake(line, format!("`{word}` needs a line of its own"));
                }
                Item::List(list) if !self.has(Item::Number(self.lists[list].count)) => {
                    return mistake(line, format!("the count of `{word}` must come before it"));
                }
                _ => items.push(item),
            }
        }
        self.lines.push(items);
        Ok(())
    }

    /// Something that the input must give and does not. A size can be fixed, or be that of the map.
    fn left_out(&self, has_map: bool) -> Option<&str> {
        let is_implied = |number: &Number| match number.role {
            Role::Size(_) => has_map || number.range.start() == number.range.end(),
            Role::Counts(_) => true,
            _ => false,
        };
        let is_needed = |item| !matches!(item, Item::Number(index) if is_implied(&self.numbers[index]));
        self.items(has_map).find(|&(_, item)| is_needed(item) && !self.has(item)).map(|(name, _)| name)
    }

    /// The value of a number in a case.
    pub fn value(&self, number: &Number, case: &Case) -> u32 {
        let count =
            |fits: &dyn Fn(u8, u32) -> bool| case.marks.iter().filter(|it| fits(it.list, it.value)).count() as u32;
        match &number.role {
            Role::Size([is_height, _]) => case.size[usize::from(!is_height)],
            Role::Length(list) => count(&|of, _| usize::from(of) == list + 1),
            Role::Counts(counted) => count(&|of, value| of == 0 && counted.contains(self.characters[value as usize])),
            Role::Free(index) => case.numbers[*index],
        }
    }

    pub fn free_numbers(&self) -> impl Iterator<Item = &Number> {
        self.numbers.iter().filter(|number| matches!(number.role, Role::Free(_)))
    }

    pub fn is_square(&self) -> bool {
        self.numbers.iter().any(|number| number.role == Role::Size([true; 2]))
    }

    /// The starts and goals that the input names or that lie in corners.
    pub fn ends_of<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = (Point, End)> + 'a {
        let [bottom, right] = case.size.map(|side| side - 1);
        let corners = self.corners.iter().map(move |&(corner, end)| match corner {
            Corner::TopLeft => ([0, 0], end),
            Corner::TopRight => ([0, right], end),
            Corner::BottomLeft => ([bottom, 0], end),
            Corner::BottomRight => ([bottom, right], end),
        });
        case.ends.iter().zip(&self.ends).map(|(&at, &(_, end))| (at, end)).chain(corners)
    }

    /// The value of a mark of the map with this character.
    pub fn index_of(&self, character: char) -> Option<u32> {
        self.characters.iter().position(|&known| known == character).map(|index| index as u32)
    }

    /// Whether a map may have any number of this character.
    pub fn is_plentiful(&self, character: char) -> bool {
        !self.map.once.contains(character) && !self.map.groups.iter().any(|group| group.contains(character))
    }
}

fn checked_map(written: &Spanned<syntax::Map>) -> Result<syntax::Map, Mistake> {
    let map = written.get_ref();
    let mut characters = map.characters.chars();
    let Some(blank) = characters.next() else { return mistake(written, "the map has no characters") };
    if let Some(odd) = map.characters.chars().find(|&it| it.is_whitespace() || map.characters.matches(it).count() > 1) {
        return mistake(written, format!("the map's characters must differ and be visible, and {odd:?} is not so"));
    }
    let limited = || std::iter::once(&map.once).chain(&map.groups);
    for character in limited().flat_map(|group| group.chars()) {
        if character == blank || !map.characters.contains(character) {
            return mistake(
                written,
                format!("`{character}` is not among the characters after the first, which is the blank"),
            );
        } else if limited().filter(|group| group.contains(character)).count() > 1 {
            return mistake(written, format!("`{character}` is in more than one of `once` and the `groups`"));
        }
    }
    Ok(map.clone())
}

fn list(name: &str, written: &Spanned<syntax::List>, input: &syntax::Input) -> Result<List, Mistake> {
    let list = written.get_ref();
    let Some(count) = input.numbers.keys().position(|number| *number == list.count) else {
        return mistake(written, format!("the count `{}` is not among the numbers", list.count));
    };
    let values = list.value.as_ref().map(|value| range(value.range, written)).transpose()?;
    let value_sets = list.value.as_ref().and_then(|value| value.sets.clone());
    let tiles: Vec<char> = list.tile.iter().flat_map(|tiles| tiles.chars()).collect();
    let choices = values.as_ref().filter(|_| value_sets.is_none()).map_or(1, |it| u64::from(it.end() - it.start()) + 1);
    if (!tiles.is_empty() || choices > 1) && tiles.len() as u64 != choices {
        return mistake(
            written,
            format!("`tile` needs one character, or one for each value that sets nothing: {choices} here"),
        );
    }
    let adds = list.adds.or((value_sets.is_some() || !list.with.is_empty()).then_some(Entries::Cells));
    if tiles.is_empty() && adds.is_none() {
        return mistake(written, "the list does nothing: give it `tile`, `with`, `adds` or a value that `sets` a key");
    }
    Ok(List { name: name.into(), count, values, tiles, adds, with: list.with.clone(), value_sets })
}

fn number(name: &str, written: &Spanned<syntax::Number>, before: &[Number], lists: &[List]) -> Result<Number, Mistake> {
    let number = written.get_ref();
    let (sides, keys): (Vec<_>, Vec<_>) =
        number.sets.all().iter().partition(|key| matches!(&***key, "height" | "width"));
    let axes = ["height", "width"].map(|side| sides.iter().any(|key| *key == side));
    let lengths = lists.iter().enumerate().filter(|(_, list)| list.count == before.len());
    let mut roles = (lengths.map(|(index, _)| Role::Length(index)))
        .chain(axes.contains(&true).then_some(Role::Size(axes)))
        .chain(number.counts.clone().map(Role::Counts));
    let free = Role::Free(before.iter().filter(|number| matches!(number.role, Role::Free(_))).count());
    let role = roles.next().unwrap_or(free);
    if roles.next().is_some() {
        return mistake(
            written,
            format!("`{name}` can be only one of a size, a list's count and a count of characters"),
        );
    } else if matches!(role, Role::Length(_)) && number.range[1] > MOST_LISTED {
        return mistake(written, format!("a list has at most {MOST_LISTED} cells"));
    }
    let parts = |key: &&String| key_parts(key).map_or_else(|| mistake(written, format!("`{key}` is not a key")), Ok);
    let sets = keys.iter().map(parts).collect::<Result<_, _>>()?;
    Ok(Number { name: name.into(), range: range(number.range, written)?, role, sets })
}
