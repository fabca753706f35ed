//! The white margin round a picture of a maze, through which a route can miss the maze.

use crate::error::Diagnostic;
use crate::level::{Cell, Grid, Tile};
use crate::route::Route;

/// The rectangle round a picture's walls.
#[derive(Clone, Copy, Debug)]
pub(in crate::formats) struct Outline {
    least: Cell,
    most: Cell,
}

impl Outline {
    /// `None` unless there is a margin.
    pub fn of(grid: &Grid) -> Option<Self> {
        let is_wall = |x, y| grid.tile(Cell::new(x, y)).is_wall();
        let mut rows = (0..grid.height()).filter(|&y| (0..grid.width()).any(|x| is_wall(x, y)));
        let top = rows.next()?;
        let bottom = rows.next_back().unwrap_or(top);
        let mut columns = (0..grid.width()).filter(|&x| (top..=bottom).any(|y| is_wall(x, y)));
        let left = columns.next()?;
        let (least, most) = (Cell::new(left, top), Cell::new(columns.next_back().unwrap_or(left), bottom));
        (least != Cell::new(0, 0) || most != Cell::new(grid.width() - 1, grid.height() - 1))
            .then_some(Self { least, most })
    }

    fn contains(self, cell: Cell) -> bool {
        (self.least.x..=self.most.x).contains(&cell.x) && (self.least.y..=self.most.y).contains(&cell.y)
    }

    /// Whether it is mostly wall, round something that is not.
    fn bounds_maze(self, grid: &Grid) -> bool {
        let Self { least, most } = self;
        let walls = |cells: &mut dyn Iterator<Item = (u32, u32)>| {
            let (all, walls) =
                cells.fold((0.0, 0.0), |it, cell| (it.0 + 1.0, it.1 + f64::from(grid.tile(cell.into()).is_wall())));
            walls / all
        };
        let across = (least.x..=most.x).flat_map(|x| [(x, least.y), (x, most.y)]);
        let down = (least.y..=most.y).flat_map(|y| [(least.x, y), (most.x, y)]);
        let mut inside = (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| (x, y)));
        walls(&mut across.chain(down)) >= 0.6 && walls(&mut inside) <= 0.8
    }

    /// Makes walls of the margin.
    pub fn close(self, grid: &mut Grid) {
        let wall = grid.intern(Tile::wall());
        for index in 0..grid.area() {
            if !self.contains(grid.cell(index)) {
                grid.set_id(grid.cell(index), wall);
            }
        }
    }

    /// A route may begin and end in the margin, but not leave the maze midway or spend most of its steps outside.
    pub fn warning(self, grid: &Grid, route: &Route) -> Option<Diagnostic> {
        let inside: Vec<bool> = route.cells().take(4 * grid.area()).map(|cell| self.contains(cell)).collect();
        let visits = inside.chunk_by(bool::eq).filter(|stretch| stretch[0]).count();
        let outside = inside.iter().filter(|&&is_inside| !is_inside).count() as u32;
        let half_a_side = (self.most.x - self.least.x).min(self.most.y - self.least.y) / 2;
        let goes_round = visits > 1 || outside as usize * 2 > inside.len() && outside > half_a_side;
        (goes_round && self.bounds_maze(grid)).then(|| {
            Diagnostic::new("the route goes round the outside of the maze, through the picture's white margin")
                .with_help(format!("`--wall margin` closes all that is not from {} to {}", self.least, self.most))
        })
    }
}
