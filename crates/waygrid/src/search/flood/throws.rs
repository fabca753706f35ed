//! Unit costs among springs, ice, conveyors and portals.
//!
//! Exact when the walker has no memory, time does not matter, every step costs the same and hops are free. Where a
//! tile sends a walker then depends only on the way it came, so each tile need fire only once each way: a later
//! walker would land where an earlier one has. That keeps the search linear however throws are chained.

use super::canvas::{BLOCKED, Canvas, START};
use crate::compile::{Finish, Hop};
use crate::error::Result;
use crate::level::Cell;
use crate::prefetch::prefetch;
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::layout::{Way, heading};
use crate::search::meter::Meter;

/// Floor that a hop came to rest on.
const LANDED: u8 = 6;
const PIT: u8 = 7;
const FLOOR: u8 = 8;
/// Set for a tile that hops. The low four bits are then the ways in which it has fired.
const HOPS: u8 = 0x80;
/// On such a tile: a walker has rested here.
const RESTED: u8 = 0x10;
/// On such a tile: it moves the walker one cell on, which needs no look at the rules.
const ICE: u8 = 0x20;

pub(crate) fn is_exact(job: &Job) -> bool {
    let slants = |hop| matches!(hop, Hop::Throw { toward: Some(way), .. } if way % 2 == 1);
    super::steps_cost_alike(job)
        && job.is_timeless()
        && !job.map.level.moves().timed_hops
        && !job.map.rules.kinds.iter().any(|kind| slants(kind.hop))
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    canvas: Canvas<u8>,
    frontier: Vec<u32>,
    next: Vec<u32>,
    /// Steps onto tiles that have yet to fire that way: the cell left, and the way.
    launches: Vec<(u32, Way)>,
    /// In order, each rest that a hop led to: the cell, and the launch.
    landings: Vec<(u32, u32, Way)>,
    tile_marks: Vec<u8>,
}

impl Memory {
    pub fn edited(&mut self, cell: Cell) {
        self.canvas.smudge_cell(cell);
    }
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    let (map, grid) = (job.map, job.map.grid());
    let Memory { canvas, frontier, next, launches, landings, tile_marks } = memory;
    let known = tile_marks.len() as u32;
    tile_marks.extend((known..grid.palette().len() as u32).map(|tile| match map.rules.kind(tile) {
        kind if kind.wall => BLOCKED,
        kind if kind.deadly => PIT,
        kind if kind.hop == Hop::None => FLOOR,
        kind if kind.hop == Hop::Throw { length: 1, toward: None } => HOPS | ICE,
        _ => HOPS,
    }));
    canvas.refresh(grid, |first, marks| grid.ids().map_into(first, marks, |tile| tile_marks[tile as usize]));
    let (layout, finish) = (canvas.layout, Finish::new(map, &job.task));
    landings.clear();
    frontier.clear();
    frontier
        .extend(job.task.starts.iter().map(|&start| layout.index(start)).filter(|&index| rest(canvas, index, START)));
    let only_target = job.single_target().map(|cell| layout.index(cell));
    let mut steps = 0u32;
    let end = loop {
        canvas.smudge(frontier);
        let found = match only_target {
            Some(target) => frontier.contains(&target).then_some(target),
            None => frontier.iter().copied().find(|&index| finish.is_near(layout.cell(index))),
        };
        match found {
            Some(end) => break end,
            None if frontier.is_empty() => return Ok(Answer::Unreachable),
            None => meter.expand(frontier.len() as u64)?,
        }
        steps += 1;
        let (walked, launched) = walk(canvas, frontier, next, launches);
        frontier.clear();
        frontier.extend_from_slice(&next[..walked]);
        for (place, &(from, way)) in launches[..launched].iter().enumerate() {
            if let Some(&(soon, _)) = launches[..launched].get(place + 8) {
                grid.ids().prefetch(layout.plain_index(soon));
            }
            if let Some(end) = fly(job, canvas, from, way).filter(|&end| rest(canvas, end, LANDED)) {
                frontier.push(end);
                if job.wants_route {
                    landings.push((end, from, way));
                }
            }
        }
    };
    tracer.answer(job, f64::from(steps) * map.facts.most_cost, |legs| {
        let mut at = canvas.trace(end, legs);
        // Each landing on the route was made before the one after it, so one pass backwards finds them all.
        for &(landing, from, way) in landings.iter().rev() {
            if landing == at {
                legs.push(Leg { wait: 0, heading: heading(way) });
                at = canvas.trace(from, legs);
            }
        }
        layout.cell(at)
    })
}

/// Steps from every cell of the frontier, without branching. Returns how many `walked` and `launches` it filled in.
fn walk(
    canvas: &mut Canvas<u8>,
    frontier: &[u32],
    walked: &mut Vec<u32>,
    launches: &mut Vec<(u32, Way)>,
) -> (usize, usize) {
    let (offsets, marks) = (canvas.layout.offsets(), &mut canvas.marks[..]);
    let room = 4 * frontier.len() + 1;
    if walked.len() < room {
        walked.resize(room, 0);
        launches.resize(room, (0, 0));
    }
    let (walked, launches) = (&mut walked[..room], &mut launches[..room]);
    let (mut walks, mut launched) = (0, 0);
    for (place, &from) in frontier.iter().enumerate() {
        if let Some(&soon) = frontier.get(place + 12) {
            prefetch(marks, soon.wrapping_add(offsets[0]) as usize);
            prefetch(marks, soon.wrapping_add(offsets[2]) as usize);
        }
        for way in [0, 3, 1, 2] {
            let to = from.wrapping_add(offsets[usize::from(way)]);
            let mark = marks[to as usize];
            marks[to as usize] = std::hint::select_unpredictable(mark == FLOOR, way, mark);
            walked[walks] = to;
            walks += usize::from(mark == FLOOR);
            launches[launched] = (from, way);
            launched += usize::from(mark & (HOPS | 1 << way) == HOPS);
        }
    }
    (walks, launched)
}

/// Marks a cell as rested on, unless it has been or cannot be.
#[inline]
fn rest(canvas: &mut Canvas<u8>, index: u32, floor_mark: u8) -> bool {
    let mark = &mut canvas.marks[index as usize];
    let is_new = *mark == FLOOR || *mark & (HOPS | RESTED) == HOPS;
    if is_new {
        *mark = if *mark == FLOOR { floor_mark } else { *mark | RESTED };
    }
    is_new
}

/// Where the step from a cell ends, unless it joins a chain that has been followed before.
#[inline]
fn fly(job: &Job, canvas: &mut Canvas<u8>, from: u32, mut way: Way) -> Option<u32> {
    let (map, layout) = (job.map, canvas.layout);
    let mut at = from.wrapping_add(layout.offsets()[usize::from(way)]);
    loop {
        let mark = canvas.marks[at as usize];
        if mark & HOPS == 0 {
            return Some(at);
        }
        if mark & 1 << way != 0 {
            return None;
        }
        canvas.marks[at as usize] |= 1 << way;
        canvas.smudge(&[at]);
        let hop = if mark & ICE != 0 { Hop::Throw { length: 1, toward: None } } else { map.hop_at(layout.cell(at)) };
        let landing = match hop {
            Hop::Throw { length, toward } => {
                way = toward.map_or(way, |heading| heading / 2);
                let next = at.wrapping_add(layout.offsets()[usize::from(way)]);
                match length {
                    1 if canvas.marks[next as usize] == BLOCKED => at,
                    1 => next,
                    _ => layout.index(map.landing(layout.cell(at), heading(way), length, |_, _| true)),
                }
            }
            portal => {
                let end = map.rules.far_end(layout.cell(at), portal)?;
                if !matches!(map.hop_at(end), Hop::Throw { .. }) {
                    return Some(layout.index(end));
                }
                layout.index(end)
            }
        };
        if landing == at {
            return Some(at);
        }
        at = landing;
    }
}
