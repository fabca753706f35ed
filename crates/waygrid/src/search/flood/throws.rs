//! Unit costs among springs, ice, conveyors and portals.
//!
//! Exact when the walker has no memory, time does not matter, every step costs the same and hops are free. Where a
//! tile sends a walker then depends only on the way it came, so each tile need fire only once each way: a later
//! walker would land where an earlier one has. That keeps the search linear however throws are chained.

use std::hint::select_unpredictable;

use super::canvas::{self, Canvas};
use crate::compile::{Compiled, Finish, Hop};
use crate::error::Result;
use crate::level::Cell;
use crate::prefetch::prefetch;
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::layout::{Layout, Way, heading};
use crate::search::list::List;
use crate::search::meter::Meter;

const START: u16 = canvas::START as u16;
const BLOCKED: u16 = canvas::BLOCKED as u16;
/// Floor that a hop came to rest on.
const LANDED: u16 = 6;
const PIT: u16 = 7;
const FLOOR: u16 = 8;
/// Set for a tile that hops. The low four bits are then the ways in which it has fired.
const HOPS: u16 = 0x80;
/// On such a tile: a walker has rested here.
const RESTED: u16 = 0x10;
/// On such a tile: it is a conveyor, whose way is in the two bits from `WAY_SHIFT`.
const CONVEYS: u16 = 0x20;
const WAY_SHIFT: u32 = 8;
/// The bits from here up are the length of a throw that nothing can cut short, or 0 if the rules must be asked.
const LENGTH_SHIFT: u32 = 10;
const LONGEST_TABLED: u32 = 63;

pub(crate) fn is_exact(job: &Job) -> bool {
    let slants = |hop| matches!(hop, Hop::Throw { toward: Some(way), .. } if way % 2 == 1);
    super::steps_cost_alike(job)
        && job.is_timeless()
        && !job.map.level.moves().timed_hops
        && !job.map.rules.kinds.iter().any(|kind| slants(kind.hop))
}

/// A walker that has just entered a cell, and the step that it began with.
#[derive(Clone, Copy, Debug, Default)]
struct Flyer {
    at: u32,
    /// The step's place in the frontier, then its way, then the present way: two bits for each way.
    code: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    canvas: Canvas<u16>,
    /// Whether the canvas was painted for a level with walls.
    has_walls: bool,
    tile_marks: Vec<u16>,
    frontier: Vec<u32>,
    walked: List<u32>,
    flying: List<Flyer>,
    flying_on: List<Flyer>,
    landed: List<Flyer>,
    /// In order, each rest that a hop led to: the cell, and the cell and way of its step.
    landings: Vec<(u32, u32, Way)>,
}

impl Memory {
    pub fn edited(&mut self, cell: Cell) {
        self.canvas.smudge_cell(cell);
    }

    fn refresh(&mut self, map: &Compiled) {
        let Self { canvas, has_walls, tile_marks, .. } = self;
        let grid = map.grid();
        if std::mem::replace(has_walls, map.facts.walls) != map.facts.walls {
            canvas.smudge_all();
            tile_marks.clear();
        }
        let longest = if *has_walls { 1 } else { LONGEST_TABLED };
        let known = tile_marks.len() as u32;
        tile_marks.extend((known..grid.palette().len() as u32).map(|tile| match map.rules.kind(tile) {
            kind if kind.wall => BLOCKED,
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
        canvas.refresh(grid, |first, marks| {
            grid.ids().look_up(first, marks, tile_marks);
            // A throw may land on the border, but not beyond it.
            let Cell { x, y } = grid.cell(first);
            let room_down = (y + 1).min(grid.height() - y);
            let edge = if room_down < longest { marks.len() } else { marks.len().min(longest as usize) };
            for place in (0..edge).chain((marks.len() - edge).max(edge)..marks.len()) {
                let room = room_down.min(x + place as u32 + 1).min(grid.width() - x - place as u32);
                if u32::from(marks[place] >> LENGTH_SHIFT) > room {
                    marks[place] = HOPS;
                }
            }
        });
    }

    /// Steps from every cell of the frontier, onto floor or into flight.
    fn walk(&mut self) {
        let (offsets, marks, frontier) = (self.canvas.layout.offsets(), &mut self.canvas.marks[..], &self.frontier);
        (self.walked.len, self.flying.len) = (0, 0);
        let (walked, flying) = (self.walked.room(4 * frontier.len()), self.flying.room(4 * frontier.len()));
        let (mut walks, mut flights) = (0, 0);
        for (place, &from) in frontier.iter().enumerate() {
            if let Some(&soon) = frontier.get(place + 12) {
                prefetch(marks, soon.wrapping_add(offsets[0]) as usize);
                prefetch(marks, soon.wrapping_add(offsets[2]) as usize);
            }
            for way in [0u8, 3, 1, 2] {
                let at = from.wrapping_add(offsets[usize::from(way)]);
                let mark = marks[at as usize];
                marks[at as usize] = select_unpredictable(mark == FLOOR, way.into(), mark);
                walked[walks] = at;
                walks += usize::from(mark == FLOOR);
                flying[flights] = Flyer { at, code: (place as u32) << 4 | u32::from(way * 5) };
                flights += usize::from(mark & (HOPS | 1 << way) == HOPS);
            }
        }
        (self.walked.len, self.flying.len) = (walks, flights);
    }

    /// Takes every flyer through one hop.
    fn hop(&mut self, map: &Compiled) {
        let Self { canvas, flying, flying_on, landed, .. } = self;
        canvas.smudge_each(flying.items().iter().map(|flyer| flyer.at));
        let (layout, marks) = (canvas.layout, &mut canvas.marks[..]);
        let offsets = layout.offsets();
        flying_on.len = 0;
        let (on, down) = (flying_on.room(flying.len), landed.room(flying.len));
        let (mut flights, mut landings) = (0, 0);
        for &Flyer { at, code } in flying.items() {
            let (mark, came) = (marks[at as usize], code & 3);
            marks[at as usize] |= 1 << came;
            let mut way = select_unpredictable(mark & CONVEYS != 0, u32::from(mark >> WAY_SHIFT) & 3, came);
            let mut to = at.wrapping_add(offsets[way as usize].wrapping_mul(u32::from(mark >> LENGTH_SHIFT)));
            let mut is_new = mark & 1 << came == 0;
            if to == at || marks[to as usize] == BLOCKED {
                let stops;
                (to, way, stops) = hop_by_the_rules(map, layout, at, came as Way);
                if stops && is_new && marks[to as usize] & (HOPS | RESTED) == HOPS {
                    marks[to as usize] |= RESTED;
                    down[landings] = Flyer { at: to, code };
                    landings += 1;
                }
                is_new &= !stops;
            }
            let (mark, flyer) = (marks[to as usize], Flyer { at: to, code: code & !3 | way });
            let lands = is_new & (mark == FLOOR);
            marks[to as usize] = select_unpredictable(lands, LANDED, mark);
            (on[flights], down[landings]) = (flyer, flyer);
            flights += usize::from(is_new & (mark & (HOPS | 1 << way) == HOPS));
            landings += usize::from(lands);
        }
        flying_on.len = flights;
        landed.len += landings;
        std::mem::swap(flying, flying_on);
    }
}

/// Where one hop from a cell leads, the way the walker then travels, and whether it rests on a tile that could hop.
fn hop_by_the_rules(map: &Compiled, layout: Layout, at: u32, came: Way) -> (u32, u32, bool) {
    let cell = layout.cell(at);
    let (end, way, stops) = match map.hop_at(cell) {
        Hop::Throw { length, toward } => {
            let heading = toward.unwrap_or(heading(came));
            let landing = map.landing(cell, heading, length, |_, _| true);
            (landing, heading / 2, landing == cell)
        }
        portal => {
            let end = map.rules.far_end(cell, portal).unwrap_or(cell);
            (end, came, map.rules.far_end(end, map.hop_at(end)).is_some())
        }
    };
    (layout.index(end), way.into(), stops)
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    memory.refresh(job.map);
    let (layout, finish) = (memory.canvas.layout, Finish::new(job.map, &job.task));
    memory.landings.clear();
    memory.frontier.clear();
    for index in job.task.starts.iter().map(|&start| layout.index(start)) {
        let mark = &mut memory.canvas.marks[index as usize];
        if *mark == FLOOR || *mark & (HOPS | RESTED) == HOPS {
            *mark = if *mark == FLOOR { START } else { *mark | RESTED };
            memory.frontier.push(index);
        }
    }
    let only_target = job.single_target().map(|cell| layout.index(cell));
    let mut steps = 0u32;
    let end = loop {
        let frontier = &memory.frontier;
        memory.canvas.smudge(frontier);
        let found = match only_target {
            Some(target) => frontier.contains(&target).then_some(target),
            None => frontier.iter().copied().find(|&index| finish.is_near(layout.cell(index))),
        };
        match found {
            Some(end) => break end,
            None if frontier.is_empty() => return Ok(Answer::Unreachable),
            // A flyer's code has 28 bits for its place in the frontier.
            None if frontier.len() >> 28 != 0 => return Ok(Answer::Declined),
            None => meter.expand(frontier.len() as u64)?,
        }
        steps += 1;
        memory.walk();
        memory.landed.len = 0;
        while memory.flying.len > 0 {
            memory.hop(job.map);
        }
        let Memory { frontier, walked, landed, landings, .. } = memory;
        if job.wants_route {
            let step = |&Flyer { at, code }| (at, frontier[code as usize >> 4], (code >> 2 & 3) as Way);
            landings.extend(landed.items().iter().map(step));
        }
        frontier.clear();
        frontier.extend_from_slice(walked.items());
        frontier.extend(landed.items().iter().map(|flyer| flyer.at));
    };
    tracer.answer(job, f64::from(steps) * job.map.facts.most_cost, |legs| {
        let mut at = memory.canvas.trace(end, 0, legs);
        // Each landing on the route was made before the one after it, so one pass backwards finds them all.
        for &(landing, from, way) in memory.landings.iter().rev() {
            if landing == at {
                legs.push(Leg { wait: 0, heading: heading(way) });
                at = memory.canvas.trace(from, 0, legs);
            }
        }
        layout.cell(at)
    })
}
