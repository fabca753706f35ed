//! One block's costs and corners, read from the level and the overlay.

use super::relax::{Block, SIDE, row};
use crate::level::{CostValues, Grid, TileIds};
use crate::model::{Feature, Model, cuts_corner};
use crate::overlay::Surcharges;
use crate::search::job::Job;

#[derive(Debug, Default)]
pub(super) struct Terrain {
    /// By palette entry: its cost, which is infinite for a wall or a pit, and whether it is a wall.
    tiles: Vec<(f64, bool)>,
    /// Whether the plane alone gives every cell's cost.
    is_bare: bool,
}

impl Terrain {
    pub fn read(&mut self, model: &Model) {
        let (grid, cost) =
            (model.grid(), |tile: &crate::Tile| if tile.has_fixed_price() { tile.cost() } else { f64::INFINITY });
        self.tiles.clear();
        self.tiles.extend(grid.palette().iter().map(|tile| (cost(tile), tile.is_wall())));
        self.is_bare = grid.used().all(|(_, tile)| cost(tile) == 0.0);
    }

    /// For the block whose first cell is in some column and row, with a frame if `N` leaves room for one. Cells off the
    /// map are infinite. `None` if a surcharge is too great for sums.
    #[inline(always)]
    pub fn add_costs<const N: usize>(&self, job: &Job, corner: [usize; 2], costs: &mut [[f64; N]; N]) -> Option<()> {
        #[inline(always)]
        fn add<T: Copy, const N: usize>(
            costs: &mut [[f64; N]; N],
            values: &[T],
            width: usize,
            value: impl Fn(T) -> f64,
        ) {
            for (y, costs) in costs.iter_mut().enumerate() {
                let values = &values[y * width..][..N];
                *costs = row(|x| costs[x] + value(values[x]));
            }
        }
        let grid = job.model.grid();
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        // A frame that begins before the map wraps round, and so lies beyond it.
        let [left, top] = corner.map(|first| first.wrapping_sub((N - SIDE) / 2));
        match grid.ids() {
            TileIds::Narrow(ids) if left.saturating_add(N) <= width && top.saturating_add(N) <= height => {
                let first = top * width + left;
                if !self.is_bare {
                    add(costs, &ids[first..], width, |id| self.tiles[usize::from(id)].0);
                }
                match grid.plane().map(|plane| plane.values()) {
                    Some(CostValues::Bytes(values)) => add(costs, &values[first..], width, f64::from),
                    Some(CostValues::Singles(values)) => add(costs, &values[first..], width, f64::from),
                    Some(CostValues::Doubles(values)) => add(costs, &values[first..], width, f64::from),
                    None => {}
                }
            }
            ids => {
                *costs = [[f64::INFINITY; N]; N];
                let on_map = |first: usize, side: usize| {
                    (0..N).map(move |nth| (nth, first.wrapping_add(nth))).filter(move |it| it.1 < side)
                };
                for (y, line) in on_map(top, height) {
                    for (x, index) in on_map(left, width).map(|(x, column)| (x, line * width + column)) {
                        costs[y][x] = self.tiles[ids.get(index) as usize].0 + grid.plane_cost(index);
                    }
                }
            }
        }
        job.task.surcharges.map_or(Some(()), |it| add_surcharges(it, grid, corner, costs.as_flattened_mut(), N))
    }

    /// For steps from the northwest, northeast, southwest and southeast: infinity where the step into a cell cuts a corner,
    /// and otherwise 0. `None` if none does.
    #[inline(always)]
    pub fn corner_tolls(&self, job: &Job, [left, top]: [usize; 2]) -> Option<[Block; 4]> {
        let (grid, corners) = (job.model.grid(), job.model.level.moves().corners);
        let avoided = job.task.surcharges.filter(|it| it.listed().len() > 0);
        if corners == 2 || !job.has(Feature::Walls) && avoided.is_none() {
            return None;
        }
        let (width, mut walls) = (grid.width() as usize, [[false; SIDE + 2]; SIDE + 2]);
        let columns = left.saturating_sub(1)..width.min(left + SIDE + 1);
        for y in top.saturating_sub(1)..(grid.height() as usize).min(top + SIDE + 1) {
            let line = &mut walls[y + 1 - top][columns.start + 1 - left..columns.end + 1 - left];
            grid.ids().map_into(y * width + columns.start, line, |id| self.tiles[id as usize].1);
            if let Some(avoided) = avoided {
                (y * width + columns.start..).zip(line).for_each(|(index, is_wall)| *is_wall |= avoided.bars(index));
            }
        }
        if !walls.as_flattened().contains(&true) {
            return None;
        }
        let mut tolls = [[[0.0; SIDE]; SIDE]; 4];
        for (nth, y) in (0..4).flat_map(|nth| (0..SIDE).map(move |y| (nth, y))) {
            let is_cut =
                |x: usize| cuts_corner([walls[y + nth / 2 * 2][x + 1], walls[y + 1][x + nth % 2 * 2]], corners);
            tolls[nth][y] = row(|x| if is_cut(x) { f64::INFINITY } else { 0.0 });
        }
        Some(tolls)
    }
}

/// For a square of costs with some side, which is a block with or without a frame.
#[inline(never)]
fn add_surcharges(
    surcharges: &Surcharges,
    grid: &Grid,
    corner: [usize; 2],
    costs: &mut [f64],
    side: usize,
) -> Option<()> {
    let (frame, width, [left, top]) = ((side - SIDE) / 2, grid.width() as usize, corner);
    let on_map = |first: usize, length: usize| first.saturating_sub(frame)..length.min(first + SIDE + frame);
    let columns = on_map(left, width);
    for y in on_map(top, grid.height() as usize) {
        let line = &mut costs[(y + frame - top) * side + columns.start + frame - left..][..columns.len()];
        surcharges.add_to_row(y * width + columns.start, line).then_some(())?;
    }
    Some(())
}
