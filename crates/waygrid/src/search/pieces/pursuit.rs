//! The chasers' moves, read from tables. A chaser's place is its cell's index.

use super::packing::{DEAD, Field};
use super::track::NOWHERE;
use crate::level::{Cell, Chaser, Metric, Pursuit};
use crate::model::{Inventory, Model, Stepper, straight_headings};

pub(super) struct Chasers<'a> {
    model: &'a Model,
    chasers: Vec<(Field, Chaser)>,
    /// By cell index.
    cells: Vec<Cell>,
    /// By cell index and compass heading, the next cell's index or [`NOWHERE`]; and the cell whose next this is.
    ahead: Vec<[u32; 8]>,
    behind: Vec<[u32; 8]>,
    /// By target, and empty until needed: the steps from each cell.
    steps: Vec<Vec<u16>>,
    pub bytes: usize,
}

impl<'a> Chasers<'a> {
    /// The stepper must read expressions for no walker.
    pub fn of(stepper: &mut Stepper<'a>, inventory: Inventory, fields: &[Field]) -> Self {
        let (model, grid) = (stepper.model, stepper.model.grid());
        let cells = Vec::from_iter((0..grid.area()).map(|index| grid.cell(index)));
        let (mut ahead, mut behind) = (vec![[NOWHERE; 8]; cells.len()], vec![[NOWHERE; 8]; cells.len()]);
        for (index, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| !model.kind_at(cell).wall) {
            for side in model.topology.shape.sides().iter() {
                if let Some(next) = stepper.shove(inventory, cell, side as u8).map(|next| grid.index(next)) {
                    (ahead[index][side as usize], behind[next][side as usize]) = (next as u32, index as u32);
                }
            }
        }
        let chasers = fields.iter().copied().zip(model.level.chasers().iter().copied()).collect();
        Self { model, chasers, steps: vec![Vec::new(); cells.len()], cells, ahead, behind, bytes: 0 }
    }

    /// Whether a chaser is on the cell with this index.
    #[inline]
    pub fn hold(&self, key: u64, cell: u32) -> bool {
        self.chasers.iter().any(|(field, _)| field.get(key) == cell as usize)
    }

    /// The key once they have gone after the walkers on these cells, or [`DEAD`].
    #[inline]
    pub fn after(&mut self, mut key: u64, prey: &[u32]) -> u64 {
        for nth in (0..self.chasers.len()).filter(|_| !prey.is_empty()) {
            let (field, Chaser { speed, way, .. }) = self.chasers[nth];
            let mut at = field.get(key) as u32;
            for _ in 0..speed {
                at = self.next(at, way, prey).unwrap_or(at);
                if prey.contains(&at) {
                    return DEAD;
                }
            }
            key = field.with(key, at);
        }
        key
    }

    #[inline]
    fn next(&mut self, at: u32, way: Pursuit, prey: &[u32]) -> Option<u32> {
        let (cell, ahead) = (self.cells[at as usize], self.ahead[at as usize]);
        let distance = |&&it: &&u32| self.model.topology.distance(cell, self.cells[it as usize], Metric::Manhattan);
        let target = *if let [only] = prey { only } else { prey.iter().min_by_key(distance)? } as usize;
        if way != Pursuit::Route {
            return straight_headings(way, cell, self.cells[target])
                .map(|it| ahead[usize::from(it)])
                .find(|&it| it != NOWHERE);
        }
        if self.steps[target].is_empty() {
            self.measure(target);
        }
        let steps = &self.steps[target];
        let nearer = steps[at as usize].checked_sub(1)?;
        ahead.into_iter().find(|&next| steps.get(next as usize) == Some(&nearer))
    }

    #[inline(never)]
    fn measure(&mut self, target: usize) {
        let (mut steps, mut queue, mut done) = (vec![u16::MAX; self.cells.len()], vec![target as u32], 0);
        steps[target] = 0;
        while let Some(&cell) = queue.get(done) {
            for from in self.behind[cell as usize] {
                if steps.get(from as usize) == Some(&u16::MAX) {
                    steps[from as usize] = steps[cell as usize] + 1;
                    queue.push(from);
                }
            }
            done += 1;
        }
        self.bytes += size_of_val(&steps[..]);
        self.steps[target] = steps;
    }
}
