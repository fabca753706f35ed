//! What one walker can do alone: the places where it can come to rest, and the straight moves from each.

use crate::level::Cell;
use crate::model::{Feature, Heading, Hop, Inventory, Model, Stepper};

/// No place: the cell is out of reach, or entering it is fatal.
pub(super) const NOWHERE: u32 = u32::MAX;

/// For each of the level's steps, a numbering of the cells in which the next cell that way has the next *rank*. The
/// steps' ranks follow one another, each from a multiple of 64.
pub(super) struct Lines {
    /// By step and cell index.
    ranks: Vec<u32>,
    /// The cell index of each rank.
    cells: Vec<u32>,
    pub stride: usize,
}

impl Lines {
    pub fn of(model: &Model) -> Self {
        let (grid, topology) = (model.grid(), &model.topology);
        let stride = grid.area().next_multiple_of(64);
        let (mut ranks, mut cells) = (vec![0; stride * topology.steps.len()], Vec::new());
        for (step, &heading) in topology.steps.iter().enumerate() {
            let firsts =
                (0..grid.area()).map(|index| grid.cell(index)).filter(|&it| topology.behind(it, heading).is_none());
            for cell in
                firsts.flat_map(|first| std::iter::successors(Some(first), |&it| topology.neighbour(it, heading)))
            {
                ranks[step * stride + grid.index(cell)] = cells.len() as u32;
                cells.push(grid.index(cell) as u32);
            }
            cells.resize((step + 1) * stride, 0);
        }
        Self { ranks, cells, stride }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn rank(&self, step: usize, cell: usize) -> u32 {
        self.ranks[step * self.stride + cell]
    }
}

/// A cell as one step's line passes it.
#[derive(Clone, Copy)]
pub(super) struct Station {
    /// The walker's place there, or [`NOWHERE`].
    pub place: u32,
    /// The rank at which it rests if it enters this one, and nothing is in the way.
    pub rest: u32,
    /// The farthest rank that a move from here can end on.
    pub end: u32,
}

/// Places are numbered from 0.
pub(super) struct Track {
    /// The first walker that has this track.
    pub walker: usize,
    /// The level's steps that it may take, by their numbers.
    pub steps: Vec<usize>,
    /// By place, its own cell.
    pub cells: Vec<Cell>,
    /// By cell index.
    pub places: Vec<u32>,
    /// By rank.
    pub stations: Vec<Station>,
    /// Whether another walker can end a slide early.
    is_stopped: bool,
}

impl Track {
    /// For the stepper's walker, which must be alone on the board.
    pub fn of(
        stepper: &mut Stepper,
        inventory: Inventory,
        lines: &Lines,
        (walker, start): (usize, Cell),
        is_stopped: bool,
    ) -> Self {
        let (model, grid, topology) = (stepper.model, stepper.model.grid(), &stepper.model.topology);
        let may_take =
            |heading: Heading| topology.manners.get(walker).is_none_or(|it| it.headings.contains(&Some(heading)));
        let steps = Vec::from_iter((0..topology.steps.len()).filter(|&step| may_take(topology.steps[step])));
        let is_simple =
            topology.limbs(walker).is_empty() && !model.has(Feature::Doors) && !model.has(Feature::Conditions);
        let is_fatal =
            |index| model.has(Feature::Pits) && stepper.body(grid.cell(index)).any(|cell| model.kind_at(cell).deadly);
        let is_fatal = Vec::from_iter((0..grid.area()).map(is_fatal));
        let mut stations = vec![Station { place: NOWHERE, rest: 0, end: 0 }; lines.len()];
        for &step in &steps {
            // How many advances nothing bars from here.
            let mut open = 0;
            for rank in (step * lines.stride..step * lines.stride + grid.area()).rev() {
                let (index, own) = (lines.cells[rank] as usize, rank as u32);
                let at = grid.cell(index);
                let is_open = match is_simple {
                    true => model.passage(at, topology.steps[step], &model.first_board()).is_some(),
                    false => stepper.advance(inventory, at, topology.steps[step]).is_some(),
                };
                open = if is_open { open + 1 } else { 0 };
                let slides = open > 0 && model.kind_at(at).hop != Hop::None && !is_fatal[index];
                stations[rank].rest = if slides { stations[rank + 1].rest } else { own };
                stations[rank].end =
                    if open > 0 { stations[rank + topology.reach.min(open) as usize].rest } else { own };
            }
        }
        let mut track =
            Self { walker, steps, cells: vec![start], places: vec![NOWHERE; grid.area()], stations, is_stopped };
        track.number_places(model, lines, &is_fatal);
        track
    }

    fn number_places(&mut self, model: &Model, lines: &Lines, is_fatal: &[bool]) {
        let (grid, mut done) = (model.grid(), 0);
        self.places[grid.index(self.cells[0])] = 0;
        while let Some(&cell) = self.cells.get(done) {
            for rank in self.steps.iter().map(|&step| lines.rank(step, grid.index(cell))) {
                self.stations[rank as usize].place = done as u32;
                let end = self.stations[rank as usize].end;
                for stop in rank + 1..end + 1 {
                    let index = lines.cells[stop as usize] as usize;
                    if self.places[index] == NOWHERE && !is_fatal[index] && self.may_stop_at(stop) {
                        self.places[index] = self.cells.len() as u32;
                        self.cells.push(grid.cell(index));
                    }
                    // The rest of the way is gone through from there.
                    if self.places[index] != NOWHERE && self.stations[stop as usize].end >= end {
                        break;
                    }
                }
            }
            done += 1;
        }
    }

    fn may_stop_at(&self, rank: u32) -> bool {
        self.is_stopped || self.stations[rank as usize].rest == rank
    }

    /// By place, the fewest moves to one that `is_goal`, if it could stop wherever another walker might make it. That is
    /// [`NOWHERE`] if there is no way.
    pub fn distances(&self, model: &Model, lines: &Lines, is_goal: impl Fn(Cell) -> bool) -> Vec<u32> {
        let mut distances = Vec::from_iter(self.cells.iter().map(|&cell| if is_goal(cell) { 0 } else { NOWHERE }));
        let (mut queue, mut done) = (Vec::from_iter((0..self.cells.len()).filter(|&it| distances[it] == 0)), 0);
        while let Some(&place) = queue.get(done) {
            let ranks = self.steps.iter().map(|&step| lines.rank(step, model.grid().index(self.cells[place])));
            for rank in ranks.filter(|&rank| self.may_stop_at(rank)) {
                for earlier in (0..rank).rev().take_while(|&earlier| self.stations[earlier as usize].end >= rank) {
                    let from = self.stations[earlier as usize].place as usize;
                    match distances.get(from) {
                        Some(&NOWHERE) => {
                            distances[from] = distances[place] + 1;
                            queue.push(from);
                        }
                        // All before it can stop there too, and that is no farther from the goal.
                        Some(&known) if known <= distances[place] && self.may_stop_at(earlier) => break,
                        _ => {}
                    }
                }
            }
            done += 1;
        }
        distances
    }
}
