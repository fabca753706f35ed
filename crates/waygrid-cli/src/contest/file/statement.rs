//! Holds a case to what the problem's statement allows.

use std::collections::HashSet;

use super::ProblemFile;
use super::rules::is_set;
use super::syntax::End;
use super::text::outside;
use crate::contest::case::{Case, Mark};

impl ProblemFile {
    /// How a case whose cells are on the board breaks the statement, if it does.
    pub(super) fn breach(&self, case: &Case) -> Option<String> {
        let layout = &self.layout;
        let mut values = layout.numbers.iter().map(|number| (number, layout.value(number, case)));
        if let Some((number, value)) = values.find(|(number, value)| !number.range.contains(value)) {
            return Some(outside(&number.name, value, &number.range));
        } else if layout.is_square() && case.size[0] != case.size[1] {
            return Some("the board is not square".into());
        } else if let Some(miscount) = self.miscount(case, &layout.map.once, true) {
            return Some(miscount);
        }
        let whole = self.whole_groups(case);
        if let Some(miscount) = layout.map.groups[whole..].iter().find_map(|group| self.miscount(case, group, false)) {
            return Some(miscount + ": a group must be whole, and so must those before it");
        }
        if self.rules.pieces_collide(layout, case) {
            return Some("two walkers, or a walker and a chaser, start on one cell".into());
        }
        let mut seen = HashSet::new();
        let listed = case.marks.iter().filter(|mark| mark.list > 0).map(|mark| mark.at);
        let repeated = listed.chain(case.ends.iter().copied()).find(|&at| layout.distinct && !seen.insert(at))?;
        let [first, second] = self.frame.label(repeated, case.size);
        Some(format!("the cell ({first}, {second}) is given twice"))
    }

    /// Says so unless the map has each of the characters as often as they are given, or else never.
    fn miscount(&self, case: &Case, characters: &str, is_present: bool) -> Option<String> {
        characters.chars().find_map(|character| {
            let value = self.layout.index_of(character)?;
            let count = case.marks.iter().filter(|mark| mark.list == 0 && mark.value == value).count();
            let wanted = if is_present { characters.matches(character).count() } else { 0 };
            (count != wanted).then(|| format!("the map has {count} of `{character}`, not {wanted}"))
        })
    }

    fn whole_groups(&self, case: &Case) -> usize {
        self.layout.map.groups.iter().take_while(|group| self.miscount(case, group, true).is_none()).count()
    }

    pub(super) fn is_wall(&self, mark: &Mark) -> bool {
        match mark.list.checked_sub(1).map(|list| &self.layout.lists[usize::from(list)]) {
            Some(list) => is_set(&list.with, "wall") || list.tile(mark.value).is_some_and(|it| self.walls.contains(it)),
            None => self.walls.contains(self.layout.characters[mark.value as usize]),
        }
    }

    /// The case without the marks that cannot be, or none if it still breaks the statement.
    pub(super) fn admitted(&self, mut case: Case) -> Option<Case> {
        let layout = &self.layout;
        if !(0..2).all(|axis| layout.sizes[axis].contains(&case.size[axis])) || !case.is_on_board() {
            return None;
        }
        let ends: Vec<_> = layout.ends_of(&case).map(|(at, _)| at).collect();
        let occupied: Vec<_> = layout.ends_of(&case).filter(|(_, end)| end.is_occupied()).collect();
        let is_in_the_way = |mark: &Mark, end| {
            let is_start = || mark.list == 0 && self.rules.is(layout.characters[mark.value as usize], "start");
            self.rules.is_piece(layout, mark) || matches!(end, End::Chaser(_)) && is_start()
        };
        let mut taken = vec![false; (case.size[0] * case.size[1]) as usize];
        let mut room: Vec<u32> = layout.lists.iter().map(|list| *layout.numbers[list.count].range.end()).collect();
        let width = case.size[1];
        case.marks.retain(|mark| {
            let list = mark.list.checked_sub(1).map(usize::from);
            let (is_known, takes_cell) = match list.map(|list| &layout.lists[list]) {
                Some(list) => {
                    (list.values.clone().unwrap_or(0..=0).contains(&mark.value), list.paints() || layout.distinct)
                }
                None => ((1..layout.characters.len() as u32).contains(&mark.value), true),
            };
            let taken = &mut taken[(mark.at[0] * width + mark.at[1]) as usize];
            let is_kept = is_known
                && !(takes_cell && *taken)
                && !occupied.iter().any(|&(at, end)| at == mark.at && is_in_the_way(mark, end))
                && list.is_none_or(|list| room[list] > 0)
                && !(ends.contains(&mark.at) && (self.is_wall(mark) || layout.distinct && list.is_some()));
            if is_kept {
                *taken |= takes_cell;
                list.into_iter().for_each(|list| room[list] -= 1);
            }
            is_kept
        });
        let broken = layout.map.groups[self.whole_groups(&case)..].concat();
        case.marks.retain(|mark| mark.list > 0 || !broken.contains(layout.characters[mark.value as usize]));
        // The map comes first and in order, so that one input is one case.
        case.marks.sort_by_key(|mark| (mark.list, (mark.list == 0).then_some(mark.at)));
        self.breach(&case).is_none().then_some(case)
    }
}
