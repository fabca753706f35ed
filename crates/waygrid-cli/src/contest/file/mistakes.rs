//! Models of wrong solvers of any problem file: most are the engine under changed rules.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use waygrid::{Cell, Level, Query, Reader, Step, Steps, Verdict};
use waygrid_draw::tr;

use super::ProblemFile;
use super::layout::{Layout, Role};
use super::rules::Rules;
use crate::contest::case::Case;
use crate::contest::model::{find_flaw, in_order};
use crate::contest::problem::FlawId;

/// The fields of tiles that a solver may overlook.
const FIELDS: [&str; 11] =
    ["door", "needs", "if", "do", "becomes", "cost", "ice", "spring", "conveyor", "portal", "deadly"];
/// The largest board on which a search through the referee is followed.
const MOST_CELLS: u32 = 150;

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    /// Marks cells, not states, as seen: when they are first met, or when they are the cheapest left.
    VisitsOnce {
        order: usize,
        by_cost: bool,
    },
    Overlooks(&'static str),
    /// Takes one of [`Case::numbers`] to be one more, or one less.
    OffByOne {
        number: usize,
        more: bool,
    },
    RightAndDown,
}

pub struct Flaws {
    all: Vec<Flaw>,
    pub aims: FlawId,
}

impl Flaws {
    pub fn new(layout: &Layout, rules: &Rules, prints_field: bool) -> Self {
        let visits = |order| [false, true].map(|by_cost| Flaw::VisitsOnce { order, by_cost });
        // A cell is no state of several walkers, and the model of that mistake takes no long steps.
        let sets_reach = layout.numbers.iter().flat_map(|number| &number.sets).any(|key| *key == ["moves", "reach"]);
        let has_reach = sets_reach || rules.0.get("moves").is_some_and(|moves| moves.get("reach").is_some());
        let orders = if prints_field || has_reach || rules.0.contains_key("team") { 0 } else { 24 };
        let mut all: Vec<Flaw> = (0..orders).take(2).flat_map(visits).collect();
        let is_used = |field: &&str| rules.tiles().any(|(_, tile)| tile.contains_key(*field));
        all.extend(FIELDS.into_iter().filter(is_used).map(Flaw::Overlooks));
        for (number, _) in layout.free_numbers().enumerate().filter(|(_, it)| !it.sets.is_empty()) {
            all.extend([true, false].map(|more| Flaw::OffByOne { number, more }));
        }
        all.extend(rules.0.get("moves").and_then(|moves| moves.get("steps")).is_none().then_some(Flaw::RightAndDown));
        let aims = all.len();
        all.extend((2..orders).flat_map(visits));
        Self { all, aims }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }
}

impl ProblemFile {
    pub(super) fn flaw_words(&self, flaw: FlawId) -> String {
        match self.flaws.all[flaw] {
            Flaw::VisitsOnce { .. } => tr!("visits each cell once, though a later visit can be the better one"),
            Flaw::Overlooks(field) => {
                let tiles = self.rules.tiles().filter(|(_, tile)| tile.contains_key(field));
                tr!(
                    "overlooks the `{field}` rule of `{tiles}`",
                    field,
                    tiles = tiles.map(|(it, _)| &**it).collect::<String>()
                )
            }
            Flaw::OffByOne { number, more } => {
                let named = self.layout.numbers.iter().find(|it| it.role == Role::Free(number));
                let name = named.map_or("", |number| &number.name);
                if more {
                    tr!("takes `{name}` to be one more", name)
                } else {
                    tr!("takes `{name}` to be one less", name)
                }
            }
            Flaw::RightAndDown => tr!("moves only right and down"),
        }
    }

    pub(super) fn flawed_output(&self, case: &Case, flaws: &[FlawId]) -> Option<String> {
        let flaws: Vec<Flaw> = flaws.iter().map(|&flaw| self.flaws.all[flaw]).collect();
        let visits_once = find_flaw!(flaws, Flaw::VisitsOnce { order, by_cost } => (order, by_cost));
        if visits_once.is_some() && case.size[0] * case.size[1] > MOST_CELLS {
            return None;
        }
        let (mut rules, mut case) = (self.rules.clone(), case.clone());
        for flaw in flaws {
            match flaw {
                Flaw::Overlooks(field) => {
                    let tiles = rules.0.get_mut("tiles")?.as_table_mut()?.iter_mut();
                    tiles.filter_map(|(_, tile)| tile.as_table_mut()).for_each(|tile| drop(tile.remove(field)));
                }
                Flaw::OffByOne { number, more } => {
                    case.numbers[number] = case.numbers[number].saturating_add_signed(if more { 1 } else { -1 });
                }
                Flaw::RightAndDown => rules.set(&["moves", "steps"], vec![vec![1, 0], vec![0, 1]].into())?,
                Flaw::VisitsOnce { .. } => {}
            }
        }
        let level = self.level_under(rules, &case, Reader::new()).ok()?.level;
        match visits_once {
            Some((order, by_cost)) => self.printed(visit_once(&level, order, by_cost)?).ok(),
            None => self.answer_on(level).ok(),
        }
    }
}

/// The cost that a search finds if it never comes back to a cell. The referee judges each path, so any rule counts.
fn visit_once(level: &Level, order: usize, by_cost: bool) -> Option<Option<f64>> {
    let steps = steps(level, order);
    let mut paths: Vec<(Cell, Vec<Step>)> = Vec::new();
    let (mut queue, mut seen) = (BinaryHeap::new(), HashSet::new());
    let mut offered: Vec<_> = level.starts().iter().map(|&start| (start, Vec::new())).collect();
    loop {
        for (start, path) in offered {
            let replay = level.replay(&Query::default(), start, path.iter().map(|&step| (step, 1))).ok()?;
            let is_legal = matches!(replay.verdict(), Verdict::Valid | Verdict::Unfinished { .. });
            if is_legal && if by_cost { !seen.contains(&replay.end()) } else { seen.insert(replay.end()) } {
                let rank = by_cost.then_some(replay.cost());
                queue.push(Reverse((rank, paths.len(), replay.end(), replay.is_valid().then_some(replay.cost()))));
                paths.push((start, path));
            }
        }
        let Some(Reverse((_, index, cell, arrival))) = queue.pop() else { return Some(None) };
        if let Some(cost) = arrival {
            return Some(Some(cost.as_f64()));
        }
        let (start, path) = &paths[index];
        let onward = steps.iter().filter(|_| !by_cost || !seen.contains(&cell));
        offered = onward.map(|&step| (*start, [&path[..], &[step]].concat())).collect();
        seen.insert(cell);
    }
}

fn steps(level: &Level, order: usize) -> Vec<Step> {
    let turns = |[dx, dy]: [i32; 2]| {
        in_order([[dx, dy], [-dy, dx], [-dx, -dy], [dy, -dx]], order).map(|[dx, dy]| Step::new(dx, dy))
    };
    match &level.moves().steps {
        Steps::Four if level.hex().is_none() => turns([1, 0]).into(),
        Steps::Knight => [turns([1, 2]), turns([2, 1])].concat(),
        Steps::Listed(steps) => steps.clone(),
        _ => [turns([1, 0]), turns([1, 1])].concat(),
    }
}
