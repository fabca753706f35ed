//! Unit costs with waiting, among dangers that leave most cells alone.
//!
//! Exact when the walker has no memory, nothing throws it, and a wait costs as much as a step. The first arrival in
//! each safe interval of a cell is then the best, and a cell that no danger touches has just one. It is A* over those
//! intervals. It does not fold time, so it declines rather than wait for long or prove a periodic level hopeless.

use rustc_hash::FxHashMap;

use super::canvas::{BLOCKED, Canvas, UNREACHED};
use super::{Side, heading};
use crate::error::Result;
use crate::level::{Cell, Grid, Tile};
use crate::model::{Features, Finish, NEVER, Schedule};
use crate::reuse::Reuse;
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::meter::Meter;
use crate::tuning::{INTERVALS_PER_CELL, RETRY_TICKS};

const CALM: u16 = UNREACHED as u16;
/// A cell that is hot at some time.
const EXPOSED: u16 = CALM + 1;

const BUCKETS: usize = 64;

pub(crate) const SUPPORTED: Features = super::UNIT_STEPS.and(Features::TIME);

/// Its canvas shows the level's dangers, so they must not have been lifted.
pub(crate) fn is_exact(job: &Job) -> bool {
    super::is_countable(job)
        && job.has_any(Features::DANGERS)
        && job.model.level.moves().wait == Some(job.model.costs.most)
        && job.task.starts.len() == 1
}

/// An arrival, or a reminder to try a step from `parent` again.
#[derive(Clone, Copy, Debug)]
struct Label {
    cell: u32,
    /// Since the start.
    ticks: u32,
    parent: u32,
    way: Side,
    is_retry: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    canvas: Canvas<u16>,
    labels: Vec<Label>,
    buckets: Vec<Vec<u32>>,
    /// The intervals of exposed cells that have been reached, each named by the tick at which it ends.
    reached: FxHashMap<(u32, u64), ()>,
}

impl Memory {
    pub fn edited(&mut self, cell: Cell, dangers_edited: bool) {
        self.canvas.edited(cell, dangers_edited);
    }
}

struct IntervalSearch<'a> {
    memory: &'a mut Memory,
    grid: &'a Grid,
    dangers: &'a Schedule,
    first_tick: u64,
    goal_box: (Cell, Cell),
    waiting: usize,
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    let (model, grid, task) = (job.model, job.model.grid(), job.task);
    let (dangers, finish) = (job.schedule()?, Finish::new(model, &task));
    let mut tile_marks = Vec::new();
    let layout = memory.canvas.refresh(model, |first, marks| {
        let mark_of = |tile: &Tile| match tile.is_wall() || tile.is_deadly() {
            true => BLOCKED.into(),
            false => CALM + u16::from(tile.hazard().is_some()),
        };
        if let [mark] = marks {
            *mark = mark_of(grid.tile(grid.cell(first)));
        } else {
            tile_marks.extend(grid.palette()[tile_marks.len()..].iter().map(mark_of));
            grid.ids().look_up(first, marks, &tile_marks);
        }
        dangers.for_each_exposed(first..first + marks.len(), |cell| {
            let mark = &mut marks[cell as usize - first];
            *mark += u16::from(*mark == CALM);
        });
    });
    memory.labels.clear();
    memory.reached.reuse();
    memory.buckets.resize(BUCKETS, Vec::new());
    memory.buckets.iter_mut().for_each(Vec::clear);
    let (Some(layout), &[start]) = (layout, task.starts) else { return Ok(Answer::Declined) };
    let mut search =
        IntervalSearch { memory, grid, dangers, first_tick: task.tick, goal_box: goal_box(job), waiting: 0 };
    if search.memory.canvas.marks[layout.position(start) as usize] >= CALM
        && !dangers.is_hot(grid.index(start) as u32, task.tick)
    {
        search.push(Label { cell: layout.position(start), ticks: 0, parent: 0, way: 0, is_retry: false }, start);
    }
    let most_labels = (INTERVALS_PER_CELL.get() as usize * (grid.area() + 64) + 8)
        .min(1 << 24)
        .min(model.level.limits().memory as usize / 64);
    let mut key = search.distance(start);
    let mut id = loop {
        if search.waiting == 0 || task.by.is_some_and(|by| task.tick + u64::from(key) > by) {
            return Ok(Answer::Unreachable);
        }
        if INTERVALS_PER_CELL.compared(search.memory.labels.len() > most_labels) {
            return Ok(Answer::Declined);
        }
        let Some(id) = search.memory.buckets[key as usize % BUCKETS].pop() else {
            key += 1;
            continue;
        };
        search.waiting -= 1;
        let label = search.memory.labels[id as usize];
        let at = layout.cell(label.cell);
        if label.is_retry {
            search.depart(label.parent, at, label.way, label.ticks);
        } else if let Some(hot) = search.settle(label) {
            if (!task.safe || hot == NEVER) && finish.is_near(at) {
                break id;
            }
            meter.expand(1)?;
            (0..4).for_each(|way| search.step(id, label, at, way));
        }
    };
    let labels = &memory.labels;
    tracer.answer(job, f64::from(labels[id as usize].ticks) * model.costs.most, |legs| {
        while id != 0 {
            let Label { ticks, parent, way, .. } = labels[id as usize];
            legs.push(Leg { wait: u64::from(ticks - 1 - labels[parent as usize].ticks), choice: heading(way).into() });
            id = parent;
        }
        start
    })
}

impl IntervalSearch<'_> {
    #[inline]
    fn distance(&self, Cell { x, y, .. }: Cell) -> u32 {
        let (low, high) = self.goal_box;
        x.abs_diff(x.clamp(low.x, high.x)) + y.abs_diff(y.clamp(low.y, high.y))
    }

    #[inline(always)]
    fn push(&mut self, label: Label, at: Cell) {
        let bucket = (label.ticks + self.distance(at)) as usize % BUCKETS;
        self.memory.buckets[bucket].push(self.memory.labels.len() as u32);
        self.memory.labels.push(label);
        self.waiting += 1;
    }

    #[inline]
    fn index(&self, position: u32) -> u32 {
        self.grid.index(self.memory.canvas.layout.cell(position)) as u32
    }

    fn next_hot(&self, cell: u32, ticks: u32) -> u64 {
        self.dangers.next_hot(self.index(cell), self.first_tick + u64::from(ticks))
    }

    /// The tick at which an arrival's safe interval ends, unless that interval has been reached before.
    #[inline]
    fn settle(&mut self, label: Label) -> Option<u64> {
        match self.memory.canvas.marks[label.cell as usize] {
            CALM => {
                self.memory.canvas.marks[label.cell as usize] = BLOCKED.into();
                self.memory.canvas.mark_dirty([label.cell].into_iter());
                Some(NEVER)
            }
            EXPOSED => {
                let hot = self.next_hot(label.cell, label.ticks);
                self.memory.reached.insert((label.cell, hot), ()).is_none().then_some(hot)
            }
            _ => None,
        }
    }

    #[inline]
    fn step(&mut self, id: u32, from: Label, at: Cell, way: Side) {
        let cell = from.cell.wrapping_add(self.memory.canvas.layout.offsets()[usize::from(way)]);
        match self.memory.canvas.marks[cell as usize] {
            // A patrol that trades cells with the walker stands on both, so a step onto a calm cell is always safe.
            CALM => self.push(Label { cell, ticks: from.ticks + 1, parent: id, way, is_retry: false }, beside(at, way)),
            EXPOSED => self.depart(id, at, way, from.ticks),
            _ => {}
        }
    }

    /// Tries a step onto an exposed cell after `ticks`, and leaves a reminder for the next tick worth trying.
    fn depart(&mut self, parent: u32, at: Cell, way: Side, ticks: u32) {
        let (from, layout) = (self.memory.labels[parent as usize], self.memory.canvas.layout);
        let cell = from.cell.wrapping_add(layout.offsets()[usize::from(way)]);
        let [left, entered] = [from.cell, cell].map(|cell| self.index(cell));
        let arrival = self.first_tick + u64::from(ticks) + 1;
        let next_arrival = match self.dangers.next_hot(entered, arrival) {
            hot if hot == arrival => self.dangers.hot_until(entered, arrival),
            _ if self.dangers.trades(left, entered, arrival) => arrival + 1,
            hot => {
                if !self.memory.reached.contains_key(&(cell, hot)) {
                    self.push(Label { cell, ticks: ticks + 1, parent, way, is_retry: false }, beside(at, way));
                }
                hot.saturating_add(1)
            }
        };
        if next_arrival != NEVER && next_arrival <= self.next_hot(from.cell, from.ticks) {
            let ticks = ticks + (next_arrival - arrival).min(RETRY_TICKS.size()) as u32;
            self.push(Label { cell: from.cell, ticks, parent, way, is_retry: true }, at);
        }
    }
}

#[inline]
fn beside(cell: Cell, way: Side) -> Cell {
    let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][usize::from(way)];
    Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
}

/// The north-west and south-east corners of the box round all the cells where the route may end.
fn goal_box(job: &Job) -> (Cell, Cell) {
    let (task, grid) = (job.task, job.model.grid());
    let ends = |axis: fn(&Cell) -> u32, side: u32| {
        let along = task.targets.iter().map(axis);
        let last = along.clone().max().unwrap_or(side).saturating_add(task.within);
        (along.min().unwrap_or(0).saturating_sub(task.within), last.min(side - 1))
    };
    let ((west, east), (north, south)) = (ends(|cell| cell.x, grid.width()), ends(|cell| cell.y, grid.height()));
    (Cell::new(west, north), Cell::new(east, south))
}
