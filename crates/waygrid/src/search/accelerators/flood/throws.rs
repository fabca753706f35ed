//! Unit costs among springs, ice, conveyors and portals.
//!
//! Exact when the walker has no memory, time does not matter, every step costs the same and hops are free. Where a
//! tile sends a walker then depends only on the way it came, so each tile need fire only once each way: a later
//! walker would land where an earlier one has. That keeps the search linear however throws are chained.
//!
//! A tile with another cost, a door, a one-way side or an ability is an exception. The flood declines once it touches
//! one. Until then, every route that it has tried is the same as on the true level.

use std::hint::select_unpredictable;

use super::canvas::{self, Canvas};
use super::{Side, heading};
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Feature, Features, Finish, Hop, Model};
use crate::search::board::Layout;
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::list::List;
use crate::search::meter::Meter;
use crate::tuning::EXCEPTION_CELLS;

const START: u16 = canvas::START as u16;
const BLOCKED: u16 = canvas::BLOCKED as u16;
const PIT: u16 = 7;
const FLOOR: u16 = 8;
/// Set for a tile that hops. The low four bits are then the ways in which it has fired.
const HOPS: u16 = 0x80;
/// On such a tile: a walker has rested here. On floor: a hop came to rest here.
const RESTED: u16 = 0x10;
/// On such a tile: it is a conveyor, whose way is in the two bits from `WAY_SHIFT`.
const CONVEYS: u16 = 0x20;
/// With `HOPS`, so that the rules are asked: it is an exception.
const EXCEPTION: u16 = 0x40;
const WAY_SHIFT: u32 = 8;
/// The bits from here up are the length of a throw that nothing can cut short, or 0 if the rules must be asked.
const LENGTH_SHIFT: u32 = 10;
const LONGEST_TABLED: u32 = 63;

pub(crate) const SUPPORTED: Features =
    super::UNIT_STEPS.without(Features::of(&[Feature::TimedHops])).and(Features::HOPS).and(EXCEPTIONS);

const EXCEPTIONS: Features = Features::of(&[
    Feature::Costs,
    Feature::OneWay,
    Feature::Doors,
    Feature::Needs,
    Feature::Charges,
    Feature::Cooldowns,
]);

pub(crate) fn is_exact(job: &Job) -> bool {
    super::is_countable(job)
        && job.model.grid().plane().is_none()
        && Layout::of(job.model).is_some_and(|layout| layout.len <= 1 << 30)
}

pub(crate) fn has_few_exceptions(model: &Model) -> bool {
    let (grid, price) = (model.grid(), step_price(model));
    let counts =
        grid.used().filter(|&(tile, _)| is_exception(model, tile, price)).map(|(tile, _)| u64::from(grid.count(tile)));
    !EXCEPTION_CELLS.is_exceeded_by(counts.sum())
}

/// The cost of the commonest tile that can be entered.
fn step_price(model: &Model) -> f64 {
    let tiles = model.grid().used().map(|(tile, _)| (tile, model.rules.kind_of_tile(tile)));
    let commonest =
        tiles.filter(|(_, kind)| !kind.wall && !kind.deadly).max_by_key(|&(tile, _)| model.grid().count(tile));
    commonest.map_or(0.0, |(tile, _)| model.rules.terrain(tile).cost)
}

fn is_exception(model: &Model, tile: u32, price: f64) -> bool {
    let kind = model.rules.kind_of_tile(tile);
    let may_bar = kind.exits & kind.entries != u8::MAX || kind.door.is_some() || kind.needs.is_some();
    !kind.wall && (may_bar || !kind.deadly && model.rules.terrain(tile).cost != price)
}

/// A walker that has just entered a cell, and the step that it began with. A cell takes 30 bits and a way 2.
#[derive(Clone, Copy, Debug, Default)]
struct Flyer(u64);

impl Flyer {
    #[inline]
    fn new(from: u32, at: u32, way: Side) -> Self {
        Self(u64::from(from) << 34 | u64::from(at) << 2 | (u64::from(way) * (1 << 32 | 1)))
    }

    #[inline]
    fn moved(self, at: u32, way: u32) -> Self {
        Self(self.0 >> 32 << 32 | u64::from(at << 2 | way))
    }

    fn at(self) -> u32 {
        self.0 as u32 >> 2
    }

    fn way(self) -> u32 {
        self.0 as u32 & 3
    }

    /// The cell and the way of its step.
    fn step(self) -> (u32, Side) {
        ((self.0 >> 34) as u32, (self.0 >> 32) as Side & 3)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    canvas: Canvas<u16>,
    /// What the canvas was painted for: whether anything may cut a throw short, and the price of a step.
    painted_for: (bool, f64),
    has_met_exception: bool,
    tile_marks: Vec<u16>,
    frontier: Vec<u32>,
    walked: List<u32>,
    flying: List<Flyer>,
    /// Each with the bit that a hopping tile has if it has already done what this flyer would make it do.
    arriving: List<(Flyer, u16)>,
    /// In order, each rest that a hop led to; only the last tick's if no route is wanted.
    landed: List<Flyer>,
}

impl Memory {
    pub fn edited(&mut self, cell: Cell) {
        self.canvas.edited(cell, false);
        self.tile_marks.clear();
    }

    fn refresh(&mut self, model: &Model) -> Option<Layout> {
        let Self { canvas, painted_for, tile_marks, .. } = self;
        let grid = model.grid();
        let (has_stops, price) = (model.has_any(EXCEPTIONS.with(&[Feature::Walls])), step_price(model));
        if std::mem::replace(painted_for, (has_stops, price)) != (has_stops, price) {
            *canvas = Canvas::default();
            tile_marks.clear();
        }
        let longest = if has_stops { 1 } else { LONGEST_TABLED };
        let known = tile_marks.len() as u32;
        tile_marks.extend((known..grid.palette().len() as u32).map(|tile| match model.rules.kind_of_tile(tile) {
            kind if kind.wall => BLOCKED,
            _ if is_exception(model, tile, price) => HOPS | EXCEPTION,
            kind if kind.deadly => PIT,
            kind => match kind.hop {
                Hop::None => FLOOR,
                Hop::Throw { length, toward } if length <= longest => {
                    HOPS | toward.map_or(0, |heading| CONVEYS | u16::from(heading / 2) << WAY_SHIFT)
                        | (length as u16) << LENGTH_SHIFT
                }
                _ => HOPS,
            },
        }));
        canvas.refresh(model, |first, marks| {
            grid.ids().look_up(first, marks, tile_marks);
            // A throw may land on the border, but not beyond it.
            let Cell { x, y, .. } = grid.cell(first);
            let room_down = (y + 1).min(grid.height() - y);
            let edge = if room_down < longest { marks.len() } else { marks.len().min(longest as usize) };
            for place in (0..edge).chain((marks.len() - edge).max(edge)..marks.len()) {
                let room = room_down.min(x + place as u32 + 1).min(grid.width() - x - place as u32);
                if u32::from(marks[place] >> LENGTH_SHIFT) > room {
                    marks[place] = HOPS;
                }
            }
        })
    }

    /// Steps from every cell of the frontier, onto floor or into flight.
    #[inline(never)]
    fn walk(&mut self) {
        let frontier = &self.frontier;
        (self.walked.len, self.flying.len) = (0, 0);
        let (walked, flying) = (self.walked.room(4 * frontier.len()), self.flying.room(4 * frontier.len()));
        let (mut walks, mut flights) = (0, 0);
        self.canvas.for_each_around(
            frontier,
            #[inline(always)]
            |from, around, sides| {
                let (walked, flying) = (&mut walked[walks..walks + 4], &mut flying[flights..flights + 4]);
                let (mut new_walks, mut new_flights) = (0, 0);
                for (way, place, at, mark) in sides.map(|(way, place, at)| (way, place, at, around[place])) {
                    around[place] = select_unpredictable(mark == FLOOR, way.into(), mark);
                    walked[new_walks] = at;
                    new_walks += usize::from(mark == FLOOR);
                    flying[new_flights] = Flyer::new(from, at, way);
                    new_flights += usize::from(mark & (HOPS | 1 << way) == HOPS);
                }
                (walks, flights) = (walks + new_walks, flights + new_flights);
            },
        );
        (self.walked.len, self.flying.len) = (walks, flights);
    }

    /// Takes every flyer through one hop. Two passes, so that no read waits to learn where an earlier write goes.
    #[inline(never)]
    fn hop(&mut self, model: &Model) {
        let Self { canvas, flying, arriving, landed, has_met_exception, .. } = self;
        canvas.mark_dirty(flying.items().iter().map(|flyer| flyer.at()));
        let (layout, marks) = (canvas.layout, &mut canvas.marks[..]);
        let offsets = layout.offsets();
        let arriving = &mut arriving.room(flying.len)[..flying.len];
        for (&flyer, arrival) in flying.items().iter().zip(&mut *arriving) {
            let (at, came) = (flyer.at(), flyer.way());
            let mark = marks[at as usize];
            marks[at as usize] = mark | 1 << came;
            let length = u32::from(mark >> LENGTH_SHIFT);
            let mut way = select_unpredictable(mark & CONVEYS != 0, u32::from(mark >> WAY_SHIFT) & 3, came);
            let mut to = at.wrapping_add(offsets[way as usize].wrapping_mul(length));
            // A throw of one cell that is barred is too common for a branch.
            let mut stops = marks[to as usize] == BLOCKED;
            to = select_unpredictable(stops, at, to);
            if length.wrapping_sub(1) >= select_unpredictable(stops, 1, LONGEST_TABLED) {
                let touch = |cell| *has_met_exception |= marks[layout.position(cell) as usize] & EXCEPTION != 0;
                (to, way, stops) = hop_by_the_rules(model, layout, at, came as Side, touch);
            }
            *arrival = (flyer.moved(to, way), select_unpredictable(stops, RESTED, 1 << way));
        }
        flying.len = 0;
        let (on, down) = (flying.room(arriving.len()), landed.room(arriving.len()));
        let (mut flights, mut landings) = (0, 0);
        for &(flyer, deed) in &*arriving {
            let mark = marks[flyer.at() as usize];
            let is_new = mark & (HOPS | deed) == HOPS;
            let lands = (mark == FLOOR) | is_new & (deed == RESTED);
            marks[flyer.at() as usize] = mark | (u16::from(lands) * RESTED) | (u16::from(is_new) * deed);
            (on[flights], down[landings]) = (flyer, flyer);
            flights += usize::from(is_new & !lands);
            landings += usize::from(lands);
        }
        flying.len = flights;
        landed.len += landings;
    }
}

/// Where one hop from a cell leads, the way the walker then travels, and whether it rests on a tile that could hop.
/// `touch` is given each cell that has a say in that.
#[inline(never)]
fn hop_by_the_rules(
    model: &Model,
    layout: Layout,
    at: u32,
    came: Side,
    mut touch: impl FnMut(Cell),
) -> (u32, u32, bool) {
    let cell = layout.cell(at);
    touch(cell);
    let (end, way, stops) = match model.kind_at(cell).hop {
        Hop::Throw { length, toward } => {
            let heading = toward.unwrap_or(heading(came));
            let advance = |at| Some(model.passage(at, heading, &model.first_board())?.0).inspect(|&to| touch(to));
            let landing = model.throw(cell, heading, length, advance);
            (landing.unwrap_or(cell), heading / 2, landing.is_none())
        }
        portal => {
            let end = model.far_end(cell, portal).unwrap_or(cell);
            (end, came, model.far_end(end, model.kind_at(end).hop).is_some())
        }
    };
    touch(end);
    (layout.position(end), way.into(), stops)
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    let Some(layout) = memory.refresh(job.model) else { return Ok(Answer::Declined) };
    let finish = Finish::new(job.model, &job.task);
    memory.landed.len = 0;
    memory.frontier.clear();
    memory.has_met_exception = false;
    for index in job.task.starts.iter().map(|&start| layout.position(start)) {
        let mark = &mut memory.canvas.marks[index as usize];
        memory.has_met_exception |= *mark & EXCEPTION != 0;
        if *mark == FLOOR || *mark & (HOPS | RESTED) == HOPS {
            *mark = if *mark == FLOOR { START } else { *mark | RESTED };
            memory.frontier.push(index);
        }
    }
    let only_target = job.single_target().map(|cell| layout.position(cell));
    let mut steps = 0u32;
    let end = loop {
        let frontier = &memory.frontier;
        memory.canvas.mark_dirty(frontier.iter().copied());
        let found = match only_target {
            Some(target) if memory.canvas.marks[target as usize] == FLOOR => None,
            Some(target) => frontier.contains(&target).then_some(target),
            None => frontier.iter().copied().find(|&index| finish.is_near(layout.cell(index))),
        };
        match found {
            _ if memory.has_met_exception => return Ok(Answer::Declined),
            Some(end) => break end,
            None if frontier.is_empty() => return Ok(Answer::Unreachable),
            None => meter.expand(frontier.len() as u64)?,
        }
        steps += 1;
        memory.walk();
        let earlier = if job.wants_route { memory.landed.len } else { 0 };
        memory.landed.len = earlier;
        while memory.flying.len > 0 {
            memory.hop(job.model);
        }
        let Memory { frontier, walked, landed, .. } = memory;
        frontier.clear();
        frontier.extend_from_slice(walked.items());
        frontier.extend(landed.items()[earlier..].iter().map(|flyer| flyer.at()));
    };
    tracer.answer(job, f64::from(steps) * memory.painted_for.1, |legs| {
        let mut at = memory.canvas.trace(end, 0, legs);
        // Each landing on the route was made before the one after it, so one pass backwards finds them all.
        for landing in memory.landed.items().iter().rev() {
            if landing.at() == at {
                let (from, way) = landing.step();
                legs.push(Leg { wait: 0, choice: heading(way).into() });
                at = memory.canvas.trace(from, 0, legs);
            }
        }
        layout.cell(at)
    })
}
