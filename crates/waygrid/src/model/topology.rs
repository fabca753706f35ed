//! Neighbours and distances on every shape of map: squares, hexes, wrapping, floors, links and wide walkers.

use std::ops::Range;

use super::choices::{Manner, useful_reach};
use crate::groups::{group, group_starts};
use crate::level::{Cell, Direction, Level, Metric, Shape, Step, Steps, TeamMoves, Tile, Wrap};

/// A way to face. The first eight are the compass directions, clockwise from north; leaps follow.
pub(crate) type Heading = u8;

/// The heading of a walker that has none, or whose heading makes no difference.
pub(crate) const NO_HEADING: Heading = u8::MAX;

/// What the walker does in one action: a step along a heading, [`WAIT`], above that a link, and above
/// those one that names a [walker or a length](super::choices).
pub(crate) type Choice = u32;

pub(crate) const WAIT: Choice = NO_HEADING as Choice;

/// All the links and stairs from one cell to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub from: u32,
    pub to: Cell,
    /// The least cost among those that state one; infinite if none does.
    pub cost: f64,
    /// Whether one of them costs what the tile at its end does.
    pub has_tile_cost: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Topology {
    pub shape: Shape,
    /// The side of the walker's body.
    pub size: u32,
    /// The headings that are steps to choose from.
    pub steps: Vec<Heading>,
    /// In order of the cell that they leave.
    pub links: Vec<Link>,
    /// The longest step.
    pub reach: u32,
    pub team: Option<TeamMoves>,
    /// By walker of the team.
    pub manners: Vec<Manner>,
    /// For each cell, where its part of `links` begins.
    first_links: Vec<u32>,
    vectors: Vec<Step>,
    /// Squares that do not wrap.
    is_flat: bool,
    has_diagonals: bool,
}

impl Topology {
    pub fn of(level: &Level) -> Self {
        const KNIGHT: [(i32, i32); 8] = [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)];
        let (shape, moves) = (level.parts().shape(), level.moves());
        let mut vectors: Vec<Step> = Direction::ALL.iter().map(|direction| direction.step()).collect();
        let chosen = match &moves.steps {
            Steps::Four => shape.sides().iter().map(Direction::step).collect(),
            Steps::Eight => vectors.clone(),
            Steps::Knight => KNIGHT.map(Step::from).to_vec(),
            Steps::Listed(steps) => steps.clone(),
        };
        let mut steps = Vec::new();
        for step in chosen {
            let heading = vectors.iter().position(|&known| known == step).unwrap_or_else(|| {
                vectors.push(step);
                vectors.len() - 1
            }) as Heading;
            if !steps.contains(&heading) {
                steps.push(heading);
            }
        }
        let links = merged_links(level);
        let team = level.team();
        let topology = Self {
            shape,
            reach: useful_reach(level),
            team: team.map(|team| team.moves),
            manners: Vec::new(),
            size: moves.size,
            steps,
            first_links: group_starts(links.iter().map(|link| link.from), level.grid().area()),
            links,
            vectors,
            is_flat: shape.hex.is_none() && shape.wrap == Wrap::NONE,
            has_diagonals: moves.steps == Steps::Eight,
        };
        let manners = team.iter().flat_map(|team| &team.walkers).map(|piece| Manner::of(piece, &topology)).collect();
        Self { manners, ..topology }
    }

    pub fn headings(&self) -> usize {
        self.vectors.len()
    }

    /// The heading's `dx` and `dy`, which are 0 for no heading.
    #[inline]
    pub fn vector(&self, heading: Heading) -> Step {
        self.vectors.get(usize::from(heading)).copied().unwrap_or(Step::WAIT)
    }

    pub fn heading_of(&self, step: Step) -> Heading {
        self.vectors.iter().position(|&known| known == step).map_or(NO_HEADING, |index| index as Heading)
    }

    /// Whether `diagonal` and `corners` apply to a heading.
    #[inline]
    pub fn is_diagonal(&self, heading: Heading) -> bool {
        self.has_diagonals && heading % 2 == 1 && heading < 8
    }

    #[inline]
    pub fn are_opposite(&self, one: Heading, other: Heading) -> bool {
        let (one, other) = (self.vector(one), self.vector(other));
        (one.dx, one.dy) == (other.dx.wrapping_neg(), other.dy.wrapping_neg())
    }

    /// How often the price of a turn is paid between two compass headings: by the quarter, or on hexes by the sixth.
    #[inline]
    pub fn turns(&self, one: Heading, other: Heading) -> f64 {
        if self.shape.hex.is_some() {
            let place = |heading| self.steps.iter().position(|&step| step == heading).unwrap_or(0);
            let sixths = place(one).abs_diff(place(other));
            return sixths.min(6 - sixths) as f64;
        }
        let eighths = one.abs_diff(other);
        f64::from(eighths.min(8u8.wrapping_sub(eighths))) / 2.0
    }

    /// The next cell along a heading on the empty map.
    #[inline]
    pub fn neighbour(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        self.shifted(cell, self.vector(heading))
    }

    /// The cell whose [neighbour](Self::neighbour) along a heading is this one.
    #[inline]
    pub fn behind(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        let step = self.vector(heading);
        self.shifted(cell, Step::new(step.dx.wrapping_neg(), step.dy.wrapping_neg()))
    }

    #[inline]
    pub(super) fn shifted(&self, cell: Cell, step: Step) -> Option<Cell> {
        if !self.is_flat {
            return self.shape.neighbour(cell, step);
        }
        let (x, y) = (cell.x.wrapping_add_signed(step.dx), cell.y.wrapping_add_signed(step.dy));
        (x < self.shape.width && y < self.shape.height).then_some(Cell { x, y, ..cell })
    }

    /// The cell after so many advances, none of which may cross an edge.
    #[inline]
    pub fn advanced(&self, from: Cell, heading: Heading, times: u32) -> Cell {
        let step = self.vector(heading);
        let along = |at: u32, by: i32| i64::from(at) + i64::from(by) * i64::from(times);
        let [x, y] = match self.shape.hex {
            Some(hex) => hex.advance(from, step, times.into()),
            None => [along(from.x, step.dx), along(from.y, step.dy)],
        };
        Cell { x: x as u32, y: y as u32, ..from }
    }

    /// How many advances fit between a cell and the edge of a map of squares.
    #[inline]
    pub fn room(&self, from: Cell, heading: Heading) -> u32 {
        let step = self.vector(heading);
        let along = |at: u32, by: i32, side: u32| match by {
            0 => u32::MAX,
            1 => side - 1 - at,
            -1 => at,
            _ => (if by > 0 { side - 1 - at } else { at }) / by.unsigned_abs(),
        };
        along(from.x, step.dx, self.shape.width).min(along(from.y, step.dy, self.shape.height))
    }

    /// Whether the walker's body on a cell lies on the map.
    #[inline]
    pub fn has_room(&self, at: Cell) -> bool {
        let Shape { width, height, wrap, .. } = self.shape;
        (wrap.x || self.size <= width - at.x) && (wrap.y || self.size <= height - at.y)
    }

    /// The cells of the map that the walker covers on a cell, its own first.
    #[inline]
    pub fn body(&self, at: Cell) -> impl Iterator<Item = Cell> {
        self.square(at, 1)
    }

    /// The cells on which the walker covers this one.
    pub fn covering(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.square(cell, -1)
    }

    #[inline]
    fn square(&self, corner: Cell, sign: i32) -> impl Iterator<Item = Cell> {
        let (across, down) = (self.size.min(self.shape.width) as i32, self.size.min(self.shape.height) as i32);
        let steps = (1..across * down).map(move |nth| Step::new(sign * (nth % across), sign * (nth / across)));
        std::iter::once(corner).chain(steps.filter_map(move |step| self.shifted(corner, step)))
    }

    /// The steps of one cell and the links from the cell with this index.
    #[inline]
    pub fn choices(&self, index: u32) -> impl Iterator<Item = Choice> {
        let links = group(&self.first_links, index);
        self.steps.iter().map(|&heading| Choice::from(heading)).chain(links.map(|link| WAIT + 1 + link as Choice))
    }

    #[inline]
    pub fn link(&self, choice: Choice) -> Option<&Link> {
        self.links.get(choice.checked_sub(WAIT + 1)? as usize)
    }

    /// A choice made on a cell, as a route states it.
    #[inline]
    pub fn step(&self, from: Cell, choice: Choice) -> Step {
        if !self.has_plain_choices() {
            return self.named_step(choice);
        }
        self.link(choice).map_or_else(|| self.vector(choice as Heading), |link| Step::link(from, link.to))
    }

    /// The fewest steps between two cells of the empty map; `None` if they are on different floors.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell, metric: Metric) -> Option<u64> {
        match metric {
            Metric::Manhattan if self.is_flat => (from.z == to.z).then(|| from.manhattan(to)),
            _ => self.shape.distance(from, to, metric),
        }
    }

    /// Calls `visit` with the indices of the cells within a distance of `centre`, in ranges that do not overlap.
    pub fn for_each_within(&self, centre: Cell, radius: u32, metric: Metric, mut visit: impl FnMut(Range<usize>)) {
        let Shape { width, height, wrap, .. } = self.shape;
        let row = |y: u32| (centre.z as usize * height as usize + y as usize) * width as usize;
        let around = |at: u32, reach: u32, side: u32, wraps: bool| match wraps {
            true if reach < side / 2 => side + at - reach..side + at + reach + 1,
            true => 0..side,
            false => at.saturating_sub(reach)..at.saturating_add(reach).min(side - 1) + 1,
        };
        for y in around(centre.y, radius, height, wrap.y) {
            if self.is_flat {
                let reach = if metric == Metric::Manhattan { radius - y.abs_diff(centre.y) } else { radius };
                let columns = around(centre.x, reach, width, false);
                visit(row(y) + columns.start as usize..row(y) + columns.end as usize);
                continue;
            }
            for cell in around(centre.x, radius, width, wrap.x).map(|x| Cell { x: x % width, y: y % height, ..centre })
            {
                if self.shape.distance(centre, cell, metric) <= Some(radius.into()) {
                    visit(row(cell.y) + cell.x as usize..row(cell.y) + cell.x as usize + 1);
                }
            }
        }
    }

    /// The cells at a distance of 1.
    pub fn adjacent(&self, cell: Cell, metric: Metric) -> impl Iterator<Item = Cell> {
        let ways = if metric == Metric::Manhattan { self.shape.sides() } else { crate::level::Directions::ALL };
        ways.iter().filter_map(move |way| self.shifted(cell, way.step()))
    }
}

/// The corner rule: whether a diagonal step is barred, given which of the two cells beside it are walls.
#[inline(always)]
pub(crate) fn cuts_corner(walls: [bool; 2], corners: u8) -> bool {
    u8::from(walls[0]) + u8::from(walls[1]) > corners
}

fn merged_links(level: &Level) -> Vec<Link> {
    let (grid, mut links) = (level.grid(), Vec::new());
    let mut add = |from: Cell, to: Cell, cost: Option<f64>| {
        let from = grid.index(from) as u32;
        links.push(Link { from, to, cost: cost.unwrap_or(f64::INFINITY), has_tile_cost: cost.is_none() });
    };
    for link in level.links() {
        add(link.from, link.to, link.cost);
        if link.both {
            add(link.to, link.from, link.cost);
        }
    }
    for below in if grid.floors() > 1 { grid.cells_where(Tile::is_stairs) } else { Vec::new() } {
        let above = below.on_floor(below.z + 1);
        if level.tile(above).is_some_and(Tile::is_stairs) {
            add(below, above, None);
            add(above, below, None);
        }
    }
    links.sort_unstable_by_key(|link| (link.from, link.to));
    links.dedup_by(|later, first| {
        let is_same = (later.from, later.to) == (first.from, first.to);
        if is_same {
            first.cost = first.cost.min(later.cost);
            first.has_tile_cost |= later.has_tile_cost;
        }
        is_same
    });
    links
}
