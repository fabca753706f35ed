//! One input. All problems share a form, so one shrinker and one mutator serve them all.

/// A place, from 0, in the order that the input gives its two numbers.
pub type Point = [u32; 2];

/// One line of the input's list: a meteor and its time, a square and its colour, or a spring and its power.
/// A cell of a map that is not blank is a mark too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub at: Point,
    pub value: u32,
    /// Which list it is in, where the input has several.
    pub list: u8,
}

impl Mark {
    pub fn new(at: Point, value: u32) -> Self {
        Self { at, value, list: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The board, or where there is none, a box round the marks.
    pub size: Point,
    pub marks: Vec<Mark>,
    /// The cells that the input names one by one, such as the start and the goal.
    pub ends: Vec<Point>,
    /// The input's numbers that are neither sizes nor counts.
    pub numbers: Vec<u32>,
}

/// Orders inputs by how much there is to read: lines, then the board, then the numbers, then disorder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(usize, u32, u64, bool);

impl Case {
    pub fn new(size: Point, marks: impl IntoIterator<Item = Mark>) -> Self {
        Self { size, marks: marks.into_iter().collect(), ends: Vec::new(), numbers: Vec::new() }
    }

    pub fn with_ends(self, ends: [Point; 2]) -> Self {
        Self { ends: ends.into(), ..self }
    }

    pub fn weight(&self) -> Weight {
        let numbers =
            self.points().flatten().chain(self.marks.iter().map(|mark| mark.value)).chain(self.numbers.iter().copied());
        let is_jumbled = !self.marks.is_sorted_by_key(|mark| mark.at);
        Weight(self.marks.len(), self.size[0] + self.size[1], numbers.map(u64::from).sum(), is_jumbled)
    }

    /// The places of the marks, then of the ends.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.marks.iter().map(|mark| mark.at).chain(self.ends.iter().copied())
    }

    pub fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        self.marks.iter_mut().map(|mark| &mut mark.at).chain(&mut self.ends)
    }

    pub fn is_on_board(&self) -> bool {
        self.points().all(|at| at[0] < self.size[0] && at[1] < self.size[1])
    }

    /// Keeps the first of the marks on each place. All must be on the board.
    pub fn drop_repeats(&mut self) {
        let mut taken = vec![false; (self.size[0] * self.size[1]) as usize];
        let width = self.size[1];
        self.marks.retain(|mark| !std::mem::replace(&mut taken[(mark.at[0] * width + mark.at[1]) as usize], true));
    }

    pub fn transposed(mut self) -> Self {
        self.size.reverse();
        self.points_mut().for_each(|at| at.reverse());
        self
    }

    /// Turned half round, which only a problem whose input names its ends is indifferent to.
    pub fn upside_down(mut self) -> Self {
        let size = self.size;
        self.points_mut().for_each(|at| *at = [size[0] - 1 - at[0], size[1] - 1 - at[1]]);
        self
    }

    /// The marks as lines of input, with places counted from `first`.
    pub fn mark_lines(&self, first: u32) -> String {
        self.marks
            .iter()
            .map(|Mark { at, value, .. }| format!("{} {} {value}\n", at[0] + first, at[1] + first))
            .collect()
    }
}

/// Marks from the numbers of their lines, whose places count from `first`.
pub fn marks(lines: &[[u32; 3]], first: u32) -> impl Iterator<Item = Mark> + '_ {
    lines.iter().map(move |&[a, b, value]| Mark::new([a - first, b - first], value))
}

/// Every place on a board.
pub fn board(size: Point) -> impl Iterator<Item = Point> {
    (0..size[0]).flat_map(move |a| (0..size[1]).map(move |b| [a, b]))
}
