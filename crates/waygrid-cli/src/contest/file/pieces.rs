//! The walkers and chasers of a problem file, and where an input puts them.

use toml::{Table, Value};

use super::layout::Layout;
use super::rules::{Rules, cell, is_set};
use super::syntax::{End, Entries};
use crate::contest::case::{Case, Mark};

impl Rules {
    fn entries(&self, list: Entries) -> impl Iterator<Item = &Table> {
        self.0.get(list.key()).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table)
    }

    /// The map characters that the entries of a list give for a key.
    fn characters(&self, list: Entries, key: &str) -> impl Iterator<Item = char> {
        self.entries(list).filter_map(move |entry| character(entry, key))
    }

    /// The characters that walkers and chasers start on.
    pub fn piece_characters(&self) -> impl Iterator<Item = char> {
        self.characters(Entries::Walkers, "at").chain(self.characters(Entries::Chasers, "at"))
    }

    /// Those, and the ones that mark a walker's goal.
    pub fn place_characters(&self) -> impl Iterator<Item = char> {
        self.piece_characters().chain(self.characters(Entries::Walkers, "goal"))
    }

    /// What is wrong with the way in which the layout places the walkers.
    pub fn misplaced_walkers(&self, layout: &Layout) -> Option<String> {
        let walkers = String::from_iter(self.characters(Entries::Walkers, "at"));
        let is_shared = |&it: &char| walkers.matches(it).count() > 1 && !layout.map.separate.contains(it);
        let shared = walkers.chars().find(is_shared);
        let shared =
            shared.map(|it| format!("several walkers are at `{it}`; to give each one cell, list it in `separate`"));
        let stray = layout.map.separate.chars().find(|&it| !walkers.contains(it));
        shared.or(stray.map(|it| format!("`separate` has `{it}`, but no walker is at that character")))
    }

    /// A character of which an input may have several cells that make one walker.
    pub fn body_character(&self, layout: &Layout) -> Option<char> {
        let limited = layout.map.groups.concat() + &layout.map.once;
        let mut bodies = self.characters(Entries::Walkers, "at").filter(|&it| !layout.map.separate.contains(it));
        bodies.find(|&it| limited.matches(it).count() != 1)
    }

    /// Fits the entries to a map. One whose character the map lacks is left out, and each cell of a `separate`
    /// character gets the next entry that names it, or the last again.
    pub fn place_pieces(&mut self, layout: &Layout, board: &[Vec<char>]) {
        let floor = self.0.get("tiles").and_then(|tiles| tiles.get(".")).cloned().unwrap_or(Table::new().into());
        for character in Vec::from_iter(self.place_characters().filter(|&it| !self.has_tile(it))) {
            self.set(&["tiles", &character.to_string()], floor.clone());
        }
        let cells_of = |character: char| {
            let rows = (0..).zip(board).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &drawn)| ([y, x], drawn)));
            Vec::from_iter(rows.filter(|&(_, drawn)| drawn == character).map(|(at, _)| at))
        };
        for list in [Entries::Walkers, Entries::Chasers] {
            let Some(Value::Array(entries)) = self.0.get_mut(list.key()) else { continue };
            let marks = Vec::from_iter(entries.iter().map(|entry| character(entry.as_table()?, "at")));
            let fitted = entries.iter().zip(&marks).enumerate().flat_map(|(index, (entry, mark))| {
                let Some(drawn) = *mark else { return vec![entry.clone()] };
                let cells = cells_of(drawn);
                if !layout.map.separate.contains(drawn) {
                    return Vec::from_iter(cells.first().map(|_| entry.clone()));
                }
                let before = marks[..index].iter().filter(|other| *other == mark).count();
                let own = if marks[index + 1..].contains(mark) { 1 } else { cells.len() };
                let moved = |at| {
                    let mut entry = entry.clone();
                    entry["at"] = cell(at);
                    entry
                };
                cells.into_iter().skip(before).take(own).map(moved).collect()
            });
            *entries = fitted.collect();
        }
    }

    /// Whether a mark puts a walker or a chaser on its cell.
    pub fn is_piece(&self, layout: &Layout, mark: &Mark) -> bool {
        let is_piece = |drawn: char| self.piece_characters().any(|it| it == drawn);
        match mark.list.checked_sub(1).map(|list| &layout.lists[usize::from(list)]) {
            Some(list) => list.adds.is_some_and(Entries::are_pieces) || list.tile(mark.value).is_some_and(is_piece),
            None => is_piece(layout.characters[mark.value as usize]),
        }
    }

    /// Whether two named cells put pieces on one cell that they cannot share.
    pub fn pieces_collide(&self, layout: &Layout, case: &Case) -> bool {
        let overlap = self.0.get("team").and_then(Value::as_table).is_some_and(|team| is_set(team, "overlap"));
        let collide = |ends| match ends {
            (End::Walker(_), End::Walker(_)) => !overlap,
            (End::Chaser(_), End::Start | End::Walker(_)) => true,
            _ => false,
        };
        let ends = || layout.ends_of(case).enumerate();
        ends().any(|(one, (at, end))| ends().any(|(other, it)| one != other && at == it.0 && collide((end, it.1))))
    }
}

fn character(entry: &Table, key: &str) -> Option<char> {
    entry.get(key)?.as_str()?.parse().ok()
}
