//! Inputs for a problem file, made from its layout alone.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::ProblemFile;
use super::layout::Role;
use super::syntax::End;
use crate::contest::case::{Case, Mark, Point, board};
use crate::contest::inputs::Inputs;
use crate::contest::problem::{Answer, FlawId, Problem};
use crate::contest::winding::winding_path;

/// The longest side of an input that is bred.
const SHORT_SIDE: u32 = 7;

impl Problem for ProblemFile {
    fn sides(&self) -> RangeInclusive<u32> {
        let [rows, columns] = &self.layout.sizes;
        *rows.start().max(columns.start())..=*rows.end().max(columns.end())
    }

    fn admit(&self, case: Case) -> Option<Case> {
        self.admitted(case)
    }

    fn text(&self, case: &Case) -> String {
        self.write(case)
    }

    fn corner_cases(&self) -> Vec<Case> {
        self.corner_cases.get_or_init(|| self.bred_corner_cases()).clone()
    }

    fn random(&self, rng: &mut Rng, side: u32) -> Case {
        let other = [side, side, rng.u32(1..=side), rng.u32(1..=side.min(4))][rng.usize(..4)];
        let size = self.allowed_size(if rng.bool() { [side, other] } else { [other, side] });
        let most_percent = [0, 5, 15, 25, 35, 45, 70][rng.usize(..7)];
        self.scattered(rng, size, most_percent)
    }

    fn short(&self, rng: &mut Rng, side: u32) -> Option<(Case, usize)> {
        let case = (0..20).find_map(|_| self.admit(self.random(rng, side.min(SHORT_SIDE))))?;
        Some((case, usize::MAX))
    }

    fn random_mark(&self, rng: &mut Rng, at: Point, side: u32) -> Mark {
        let plentiful = self.plentiful();
        match rng.usize(..(plentiful.len() + self.layout.lists.len()).max(1)) {
            kind if kind < plentiful.len() => Mark::new(at, plentiful[kind]),
            _ if self.layout.lists.is_empty() => Mark::new(at, 0),
            kind => self.listed(rng, kind - plentiful.len(), at, side),
        }
    }

    fn patience(&self, side: u32) -> u32 {
        (100_000 / side.saturating_pow(2).max(1)).clamp(6, 500)
    }

    fn long_route(&self, rng: &mut Rng, side: u32) -> Case {
        let size = self.allowed_size([side; 2]);
        let path = winding_path(rng, size[0].min(size[1]), 2, u32::MAX);
        let mut case = self.scattered(rng, size, 0);
        self.spread_along(rng, &mut case, &path);
        // Off the path stands whatever is most in the way: a wall, or else any one kind of mark.
        let kinds: Vec<Mark> = (0..20).map(|_| self.random_mark(rng, [0, 0], side)).collect();
        let filler = *kinds.iter().find(|mark| self.is_wall(mark)).unwrap_or(&kinds[0]);
        let on_path: HashSet<Point> = path.into_iter().collect();
        case.marks.extend(board(size).filter(|at| !on_path.contains(at)).map(|at| Mark { at, ..filler }));
        case
    }

    fn worst_case(&self, rng: &mut Rng, side: u32) -> Case {
        // An open board, crossed from corner to corner with the most of everything, has the most states and routes.
        let size = self.allowed_size([side; 2]);
        let mut case = self.scattered(rng, size, 8);
        case.numbers = self.layout.free_numbers().map(|number| *number.range.end()).collect();
        let mut places: Vec<Point> = board(size).collect();
        let last = places.len() - 1;
        rng.shuffle(&mut places[1.min(last)..last]);
        self.spread_along(rng, &mut case, &places);
        case
    }

    fn model(&self, case: &Case) -> Answer {
        self.cost(case)
    }

    fn aims(&self) -> FlawId {
        self.flaws.aims
    }

    fn suspects(&self, _: &[&Case]) -> Vec<FlawId> {
        (0..self.flaws.count()).collect()
    }

    fn words(&self, flaw: FlawId) -> String {
        self.flaw_words(flaw)
    }

    fn output(&self, case: &Case, flaws: &[FlawId]) -> Option<String> {
        self.flawed_output(case, flaws)
    }
}

impl ProblemFile {
    fn allowed_size(&self, wanted: Point) -> Point {
        let wanted = if self.layout.is_square() { [wanted[0].max(wanted[1]); 2] } else { wanted };
        [0, 1].map(|axis| wanted[axis].clamp(*self.layout.sizes[axis].start(), *self.layout.sizes[axis].end()))
    }

    /// The values of the characters that a map may have any number of, but for the blank.
    fn plentiful(&self) -> Vec<u32> {
        let characters = (0..).zip(&self.layout.characters).skip(1);
        characters.filter(|&(_, &character)| self.layout.is_plentiful(character)).map(|(value, _)| value).collect()
    }

    fn listed(&self, rng: &mut Rng, list: usize, at: Point, side: u32) -> Mark {
        let value = self.layout.lists[list].values.as_ref().map_or(0, |values| likely(rng, values, side));
        Mark { at, value, list: list as u8 + 1 }
    }

    /// A board on which the marks that can be many cover up to `most_percent` of the cells.
    fn scattered(&self, rng: &mut Rng, size: Point, most_percent: u32) -> Case {
        let (layout, side, area) = (&self.layout, size[0].max(size[1]), size[0] * size[1]);
        let mut case = Case::new(size, []);
        case.ends = layout.ends.iter().map(|_| size.map(|side| rng.u32(..side))).collect();
        case.numbers = layout.free_numbers().map(|number| likely(rng, &number.range, side)).collect();
        let mut places: Vec<Point> = board(size).collect();
        rng.shuffle(&mut places);
        let groups = &layout.map.groups[..rng.usize(..=layout.map.groups.len())];
        let limited = groups.iter().fold(layout.map.once.clone(), |all, group| all + group);
        let mut values: Vec<u32> = limited.chars().filter_map(|character| layout.index_of(character)).collect();

        let plentiful = self.plentiful();
        let weights: Vec<u32> = (0..plentiful.len() + layout.lists.len()).map(|_| rng.u32(1..=3).pow(2)).collect();
        let total: u32 = weights.iter().sum();
        let share = |kind: usize| (area * most_percent / 100 * weights[kind]).div_ceil(total);
        let within = |count: u32, range: &RangeInclusive<u32>| count.clamp(*range.start(), *range.end());
        for (kind, &value) in plentiful.iter().enumerate() {
            let character = layout.characters[value as usize];
            let counter =
                layout.numbers.iter().find(|it| matches!(&it.role, Role::Counts(of) if of.contains(character)));
            let count = counter.map_or(share(kind), |number| within(share(kind), &number.range));
            values.extend(std::iter::repeat_n(value, count.min(area) as usize));
        }
        case.marks.extend(values.into_iter().map_while(|value| Some(Mark::new(places.pop()?, value))));
        for (index, list) in layout.lists.iter().enumerate() {
            for _ in 0..within(share(plentiful.len() + index), &layout.numbers[list.count].range) {
                let at =
                    list.paints().then(|| places.pop()).flatten().unwrap_or_else(|| size.map(|side| rng.u32(..side)));
                case.marks.push(self.listed(rng, index, at, side));
            }
        }
        case
    }

    /// Moves the starts to the path's beginning, the goals to its end, and the other single marks to places between.
    fn spread_along(&self, rng: &mut Rng, case: &mut Case, path: &[Point]) {
        let place = |end| if end == End::Start { path[0] } else { path[path.len() - 1] };
        let mut between = path.get(1..path.len() - 1).unwrap_or_default().to_vec();
        rng.shuffle(&mut between);
        for (at, &(_, end)) in case.ends.iter_mut().zip(&self.layout.ends) {
            *at = if matches!(end, End::Start | End::Goal) { place(end) } else { between.pop().unwrap_or(*at) };
        }
        for mark in case.marks.iter_mut().filter(|mark| mark.list == 0) {
            mark.at = match self.layout.characters[mark.value as usize] {
                character if self.layout.is_plentiful(character) => mark.at,
                character if self.rules.is(character, "start") => place(End::Start),
                character if self.rules.is(character, "goal") => place(End::Goal),
                _ => between.pop().unwrap_or(mark.at),
            };
        }
    }

    /// The smallest and the thinnest boards, and for each known mistake some inputs bred to trip it.
    fn bred_corner_cases(&self) -> Vec<Case> {
        let (mut rng, most) = (Rng::with_seed(0), *self.sides().end());
        let mut cases = Vec::new();
        for size in [[1, 1], [1, 2], [2, 2], [1, 4], [2, 3], [3, 3], [3, 5], [1, most]] {
            for percent in [0, 40, 100] {
                cases.extend(
                    (0..8).find_map(|_| self.admit(self.scattered(&mut rng, self.allowed_size(size), percent))),
                );
            }
        }
        let (inputs, mut bred) = (Inputs { problem: self, seed: 0 }, Vec::new());
        let mut harmless = Vec::new();
        for flaw in 0..self.aims() {
            let tripping = |bred: &[Case]| bred.iter().filter(|case| self.tells_apart(case, &[flaw], &[])).count();
            // Where one form of a mistake cannot be tripped, the rules leave no room for the others either.
            if tripping(&bred) < 2 && !harmless.contains(&self.words(flaw)) {
                bred.extend(
                    (6 * flaw..6 * flaw + 6).filter_map(|index| inputs.telling_apart(&[flaw], &[], index)).take(2),
                );
                harmless.extend((tripping(&bred) == 0).then(|| self.words(flaw)));
            }
        }
        // A search breaks ties by its order of directions, so a mistake may show from one side only.
        cases.extend(
            bred.iter().cloned().chain(bred.iter().cloned().map(Case::upside_down)).filter_map(|it| self.admit(it)),
        );
        cases
    }
}

/// A number in a range, most often a small one, which a small board can show the effect of.
fn likely(rng: &mut Rng, range: &RangeInclusive<u32>, side: u32) -> u32 {
    let (least, most) = (*range.start(), *range.end());
    let reach = [2, 3, side, 2 * side, u32::MAX][rng.usize(..5)];
    if rng.u32(..10) == 0 { most } else { rng.u32(least..=least.saturating_add(reach).min(most)) }
}
