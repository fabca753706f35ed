//! The flood on hexes, wrapped maps and floors, with every cell that is not shut taken for the cheapest common tile.
//!
//! With any other rule, that is an [easier](crate::search::easier) level.

use waygrid_walls::tiles::{self, Ending, Flood, Ground, LEAST_PERIOD, STEPS, Spot, columns};

use crate::error::Result;
use crate::level::Cell;
use crate::model::{Choice, Feature::*, Features, Link, Model, WAIT};
use crate::search::accelerators::bidirectional;
use crate::search::board::{Board, SLOW, WALL};
use crate::search::job::{Answer, Job, broken_route};
use crate::search::meter::Meter;
use crate::search::workspace::Tables;
use crate::swar::equal;

pub(crate) const SHAPES: Features = Features::of(&[Hexes, Wrapping, Floors, Links]);
pub(crate) const SUPPORTED: Features = Features::INERT.and(SHAPES).with(&[Walls, Pits, Fractions]);

#[derive(Debug, Default)]
pub(crate) struct Memory {
    forward: tiles::Memory,
    backward: tiles::Memory,
    /// The route's choices, each with the cell that it leads to.
    trail: Vec<(Choice, Spot)>,
}

pub(crate) fn fits(job: &Job, tables: &Tables) -> bool {
    let shape = job.model.topology.shape;
    let is_plain = |wraps: bool, side: u32| !wraps || side >= LEAST_PERIOD && shape.hex.is_none();
    is_plain(shape.wrap.x, shape.width)
        && is_plain(shape.wrap.y, shape.height)
        && bidirectional::fits(job, tables)
        && tables.shortcuts(job.model).is_some_and(|shortcuts| shortcuts.base_cost > 0.0)
}

/// On narrower floors, the tiles would be mostly border.
pub(crate) fn is_fast(job: &Job) -> bool {
    job.has_any(SHAPES) && job.model.grid().width().min(job.model.grid().height()) >= 8
}

pub(crate) fn solve(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    let model = job.model;
    let (Some((start, goal)), Some(board), Some(shortcuts)) =
        (job.single_pair(), job.board(tables), tables.shortcuts(model))
    else {
        return Ok(Answer::Declined);
    };
    let kinds = (0..=u8::MAX).zip(&board.classes).map(|(nth, class)| (nth, model.rules.kind(class.terrain)));
    let pits = Vec::from_iter(kinds.filter(|(_, kind)| kind.deadly && !kind.wall).map(|(nth, _)| nth));
    let (pits, price, is_backward) = (&pits[..], shortcuts.base_cost, false);
    match job.has(Hexes) {
        true => Shaped::<true> { model, board, pits, price, is_backward }.solve(job, [start, goal], memory, meter),
        false => Shaped::<false> { model, board, pits, price, is_backward }.solve(job, [start, goal], memory, meter),
    }
}

#[derive(Clone, Copy)]
struct Shaped<'a, const IS_HEX: bool> {
    model: &'a Model,
    board: &'a Board,
    /// Their classes.
    pits: &'a [u8],
    /// Of a step.
    price: f64,
    /// Whether the flood begins at the goal, and so cannot follow a link.
    is_backward: bool,
}

impl<const IS_HEX: bool> Shaped<'_, IS_HEX> {
    fn solve(self, job: &Job, ends: [Cell; 2], memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
        let (Memory { forward, backward, trail }, [start, goal]) = (memory, ends.map(|end| self.spot(end)));
        let (mut flood, mut tiles, mut next_look, mut is_shut_in) =
            (Flood::new(&self, forward, [start, goal]), 0, 256, false);
        // A goal that is shut in would cost a flood of the whole map, so a sixteenth of the work looks from there.
        let ending = flood.run(|| -> Result<bool> {
            meter.expand(1)?;
            tiles += 1;
            if tiles == next_look {
                let mut left = tiles / 16;
                let ending = Flood::new(&Self { is_backward: true, ..self }, backward, [goal, start]).run(|| {
                    left -= 1u64;
                    meter.expand(1).map(|()| left == 0)
                });
                (is_shut_in, next_look) = (ending? == Ending::Exhausted, 4 * tiles);
            }
            Ok(is_shut_in)
        })?;
        if ending != Ending::Reached {
            return Ok(if is_shut_in || ending == Ending::Exhausted { Answer::Unreachable } else { Answer::Declined });
        }
        let (topology, stride) = (&self.model.topology, self.board.layout.stride() as i32);
        let headings = STEPS.map(|[across, down]| {
            let nth = self.board.offsets.iter().position(|&offset| offset as i32 == down * stride + across);
            nth.map_or(WAIT, |nth| topology.steps[nth].into())
        });
        trail.clear();
        flood
            .trace(|to, way| trail.push((way.map_or_else(|it| it, |step| headings[step]), to)))
            .ok_or_else(broken_route)?;
        let mut route = job.new_route(ends[0], trail.len() / 2);
        for &(choice, to) in trail.iter().rev() {
            let price = topology.link(choice).map_or(self.price, |link| self.price_of(link));
            route.push_step(topology.step(route.end(), choice), self.cell(to), 1, price);
        }
        Ok(Answer::Route(route))
    }

    fn spot(&self, cell: Cell) -> Spot {
        let [x, y] = self.board.layout.coordinates(cell);
        Spot { x: x as i32, y: y as i32, z: cell.z }
    }

    fn cell(&self, at: Spot) -> Cell {
        self.board.layout.cell_at([at.x.into(), at.y.into()], at.z)
    }

    fn price_of(&self, link: &Link) -> f64 {
        if link.has_tile_cost { link.cost.min(self.price) } else { link.cost }
    }
}

impl<const IS_HEX: bool> Ground for Shaped<'_, IS_HEX> {
    const WAYS: usize = if IS_HEX { 6 } else { 4 };
    const HAS_PASSAGES: bool = true;

    fn size(&self) -> [u32; 3] {
        [self.board.layout.stride(), self.board.layout.floor_rows(), self.model.grid().floors()]
    }

    #[inline(always)]
    fn periods(&self) -> [Option<u32>; 2] {
        let shape = &self.model.topology.shape;
        [(!IS_HEX && shape.wrap.x).then_some(shape.width), (!IS_HEX && shape.wrap.y).then_some(shape.height)]
    }

    #[inline(never)]
    fn tile(&self, first: Spot) -> [u64; 2] {
        let ([stride, rows, _], (mut open, mut slow)) = (self.size(), (0, 0));
        for row in 0..(rows - first.y as u32).min(8) {
            let position = (first.z * rows + first.y as u32 + row) * stride + first.x as u32;
            let Some(&classes) = self.board.cells[position as usize..].first_chunk() else { break };
            let shut = self.pits.iter().fold(equal(classes, WALL), |shut, &pit| shut | equal(classes, pit));
            open |= (shut ^ 0xff) << (8 * row);
            slow |= equal(classes, SLOW) << (8 * row);
        }
        [open & columns(stride as i32 - first.x), slow]
    }

    fn for_each_passage(&self, from: Spot, mut visit: impl FnMut(Spot, u64, Choice)) -> Option<()> {
        let (cell, topology, units) = (self.cell(from), &self.model.topology, self.board.units);
        if self.is_backward && self.model.has(Links) {
            return None;
        }
        for choice in topology.choices(self.model.grid().index(cell) as u32) {
            if let Some(link) = topology.link(choice) {
                let (link_units, step) = (units.exact(self.price_of(link))?, units.exact(self.price)?);
                visit(self.spot(link.to), link_units.is_multiple_of(step).then(|| link_units / step)?, choice);
            } else if self.model.has(Wrapping)
                && let Some(to) = topology.neighbour(cell, choice as u8).filter(|&to| to.manhattan(cell) > 1)
            {
                visit(self.spot(to), 1, choice);
            }
        }
        Some(())
    }
}
