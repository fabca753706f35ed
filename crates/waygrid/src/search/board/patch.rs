//! One thread's copy of the board, in which a query's avoided cells and extra costs are classes like any other.

use super::classes::{Board, Class, SLOW, WALL, is_narrow};
use crate::level::Cell;
use crate::model::Model;
use crate::overlay::Surcharges;
use crate::tuning::CLASSES;

#[derive(Debug, Default)]
pub(crate) struct Patch {
    /// Made on first use, and again whenever the level's is.
    pub board: Option<Board>,
    /// The positions at which it differs from the level's board.
    pub positions: Vec<u32>,
    shown: Option<Surcharges>,
}

impl Patch {
    fn take_back(&mut self, original: &Board) -> &mut Board {
        let board = self.board.get_or_insert_with(|| original.clone());
        self.positions.drain(..).for_each(|at| board.cells[at as usize] = original.cells[at as usize]);
        board.classes.clone_from(&original.classes);
        board.groups = original.groups;
        (board.is_narrow, board.has_slow_cells) = (original.is_narrow, original.has_slow_cells);
        self.shown = None;
        board
    }

    /// `original` is the level's board if that has been mended for the edit.
    pub fn edited(&mut self, model: &Model, original: Option<&Board>, cell: Cell) {
        let Some(original) = original.filter(|_| self.board.is_some()) else { return *self = Self::default() };
        let board = self.take_back(original);
        board.mend_fences(model, cell);
        for position in model.topology.covering(cell).map(|at| original.layout.position(at) as usize) {
            board.copy_cell(original, position);
        }
    }

    /// Takes back the last query's changes and makes this one's.
    pub fn apply(&mut self, model: &Model, original: &Board, surcharges: &Surcharges) {
        if self.shown.as_ref().is_some_and(|shown| shown.is_same_as(surcharges)) {
            return;
        }
        self.take_back(original);
        let Some(board) = &mut self.board else { return };
        self.shown = Some(surcharges.clone());
        // For each added class, the class and the extra cost that it was made from.
        let mut added = Vec::new();
        for (index, extra) in surcharges.listed().map(|index| (index, surcharges.at(index))).filter(|it| it.1 > 0.0) {
            for at in model.topology.covering(model.grid().cell(index)) {
                let position = board.layout.position(at);
                let class = board.cells[position as usize];
                let kind = model.rules.kind(board.classes[usize::from(class)].terrain);
                let is_shut = class != SLOW && (kind.wall || kind.deadly);
                board.cells[position as usize] = match () {
                    () if extra == f64::INFINITY => WALL,
                    () if is_shut => continue,
                    () => dearer_class(model, board, &mut added, (class, extra)),
                };
                self.positions.push(position);
            }
        }
    }
}

fn dearer_class(model: &Model, board: &mut Board, added: &mut Vec<(u8, f64)>, (class, extra): (u8, f64)) -> u8 {
    if let Some(nth) = added.iter().position(|&known| known == (class, extra)) {
        return (board.classes.len() - added.len() + nth) as u8;
    }
    if class == SLOW || model.topology.size > 1 || CLASSES.is_exceeded_by(board.classes.len() as u64) {
        // Only the stepper knows this cell's price now.
        (board.is_narrow, board.has_slow_cells) = (false, true);
        return SLOW;
    }
    let mut dearer: Class = board.classes[usize::from(class)];
    dearer.terrain.cost += extra;
    if model.averages() {
        dearer.group = board.groups as u8;
        board.groups += 1;
    }
    board.is_narrow &= is_narrow(model, board.units, dearer.terrain);
    board.classes.push(dearer);
    added.push((class, extra));
    (board.classes.len() - 1) as u8
}
