//! The board close up: squares in rows, or hexes staggered with lines between them.

use rustc_hash::FxHashMap;
use waygrid::{Cell, Level, Step};

use super::ascii::spelled;
use super::axes::{Spacing, framed};
use super::screen::Screen;
use super::spots::spots;
use super::trails::{EAST, NORTH, SOUTH, WEST, arrowhead, line, sides, unit_moves};
use crate::look::palette::{FLOOR, SPRING};
use crate::look::{Color, Role};
use crate::scene::{Area, Board, Scene, When};

/// How the cells of a level are laid out in characters.
#[derive(Clone, Copy)]
pub struct Scale<'a> {
    level: &'a Level,
    /// The characters of a cell.
    pub width: usize,
}

impl<'a> Scale<'a> {
    /// The roomy one, and the tight one.
    pub fn choices(level: &'a Level) -> [Self; 2] {
        [3, if level.hex().is_some() { 1 } else { 2 }].map(|width| Self { level, width })
    }

    /// The characters from one column to the next, and the lines from one row to the next.
    fn pitch(self) -> [usize; 2] {
        if self.level.hex().is_some() { [self.width + 1, 2] } else { [self.width, 1] }
    }

    /// How far every other row or column of hexes is shifted.
    fn shift(self) -> [usize; 2] {
        self.level.hex().map_or([0, 0], |hex| if hex.shifts_rows() { [self.pitch()[0] / 2, 0] } else { [0, 1] })
    }

    /// The room on each side for the mark of an edge that wraps.
    fn margin(self) -> [usize; 2] {
        [self.level.wrap().x, self.level.wrap().y].map(usize::from)
    }

    /// The characters and lines of one floor.
    pub fn size(self, area: Area) -> [usize; 2] {
        let (cells, last) = ([area.width, area.height], [self.width, 1]);
        [0, 1].map(|axis| {
            (cells[axis] as usize - 1) * self.pitch()[axis] + last[axis] + self.shift()[axis] + 2 * self.margin()[axis]
        })
    }

    /// The most columns and rows that fit in so many characters and lines.
    pub fn cells_in(self, room: [u32; 2]) -> [u32; 2] {
        let one = self.size(Area::at(Cell::default()));
        [0, 1].map(|axis| {
            room[axis].checked_sub(one[axis] as u32).map_or(0, |spare| spare / self.pitch()[axis] as u32 + 1)
        })
    }

    /// The first character of a cell, and its line.
    fn place(self, area: Area, cell: Cell) -> [usize; 2] {
        let (cells, is_shifted) =
            ([cell.x - area.x, cell.y - area.y], self.level.hex().is_some_and(|hex| hex.is_shifted(cell)));
        [0, 1].map(|axis| {
            self.margin()[axis]
                + cells[axis] as usize * self.pitch()[axis]
                + usize::from(is_shifted) * self.shift()[axis]
        })
    }

    fn middle(self, area: Area, cell: Cell) -> [usize; 2] {
        let [column, row] = self.place(area, cell);
        [column + (self.width - 1) / 2, row]
    }
}

/// A board whose stride is 1, with its axes.
pub fn close_up(scene: &Scene<'_>, board: &Board, when: When, scale: Scale<'_>, screen: &Screen) -> Vec<String> {
    let (area, [columns, rows]) = (board.area, scale.size(board.area));
    let paint = |text: &str, color: Color| screen.paint(&spelled(text), color, FLOOR, false);
    // A cell's text is in the slot of its first character, and its other slots are empty.
    let mut floors = vec![vec![vec![paint(" ", FLOOR); columns]; rows]; area.floors as usize];
    for (cell, spot) in area.cells().zip(spots(scene, board, when)) {
        let [column, row] = scale.place(area, cell);
        let slots = &mut floors[(cell.z - area.z) as usize][row][column..column + scale.width];
        slots.fill(String::new());
        slots[0] = spot.text(scale.width, screen);
    }
    for floor in &mut floors {
        wrapping_edges(scale, area, |[column, row], text| floor[row][column] = paint(text, SPRING));
    }
    for track in scene.tracks.iter().rev() {
        let mut marks = Connectors { scale, area, role: track.role, corners: FxHashMap::default(), marks: Vec::new() };
        let moves = track.legs_by(scene.tick(when)).iter().flat_map(|leg| unit_moves(scene.level(), leg));
        moves.for_each(|(from, step, to)| marks.add(from, step, to));
        for (z, [column, row], text) in marks.marks {
            floors[(z - area.z) as usize][row][column] = paint(&text, track.role.color());
        }
    }
    let first = Cell::new(area.x, area.y);
    let spacing = Spacing { first: scale.middle(area, first), pitch: scale.pitch().map(|pitch| pitch as f64), columns };
    let floors = floors.into_iter().map(|floor| floor.into_iter().map(|slots| slots.concat()).collect());
    framed(scene, area, spacing, floors, screen)
}

fn wrapping_edges(scale: Scale<'_>, area: Area, mut put: impl FnMut([usize; 2], &str)) {
    let (level, [columns, rows]) = (scale.level, scale.size(area));
    for (shown, column) in [(area.x == 0, 0), (area.x + area.width == level.width(), columns - 1)] {
        (0..rows).filter(|_| shown && level.wrap().x).for_each(|row| put([column, row], "┊"));
    }
    for (shown, row) in [(area.y == 0, 0), (area.y + area.height == level.height(), rows - 1)] {
        (0..columns).filter(|_| shown && level.wrap().y).for_each(|column| put([column, row], "┄"));
    }
}

/// What a route has outside its cells: arrowheads on edges that wrap, and lines between hexes.
struct Connectors<'a> {
    scale: Scale<'a>,
    area: Area,
    role: Role,
    /// The sides that lines touch in each gap between columns of hexes.
    corners: FxHashMap<(u32, [usize; 2]), u8>,
    /// With the floor and place of each.
    marks: Vec<(u32, [usize; 2], String)>,
}

impl Connectors<'_> {
    fn add(&mut self, from: Cell, step: Step, to: Cell) {
        let (scale, area) = (self.scale, self.area);
        let [start, end] = [from, to].map(|cell| area.index(cell).map(|_| scale.middle(area, cell)));
        let wraps = [(from.x, to.x, step.dx), (from.y, to.y, step.dy)]
            .map(|(from, to, by)| to.cmp(&from) as i32 == -by && by != 0);
        for axis in [0, 1].into_iter().filter(|&axis| wraps[axis]) {
            let (side, last) = (sides(step) & [EAST | WEST, NORTH | SOUTH][axis], scale.size(area)[axis] - 1);
            let edges = if side & (EAST | SOUTH) != 0 { [last, 0] } else { [0, last] };
            for (mut place, edge) in
                [start, end].into_iter().zip(edges).filter_map(|(place, edge)| Some((place?, edge)))
            {
                place[axis] = edge;
                self.marks.push((from.z, place, arrowhead(side).into()));
            }
        }
        let (Some(hex), Some(start), Some(end), [false, false]) = (scale.level.hex(), start, end, wraps) else {
            return;
        };
        let between = [0, 1].map(|axis| (start[axis] + end[axis]) / 2);
        match (step.dx, step.dy) {
            (0, _) => self.marks.push((from.z, between, line(NORTH | SOUTH, self.role).into())),
            (_, 0) => self.marks.push((from.z, between, line(EAST | WEST, self.role).into())),
            (dx, dy) if hex.shifts_rows() => {
                self.marks.push((from.z, between, if dx == dy { "╲" } else { "╱" }.into()))
            }
            (dx, dy) => {
                for (row, towards) in [(start[1], Step::new(-dx, dy)), (end[1], Step::new(dx, -dy))] {
                    let corner = self.corners.entry((from.z, [between[0], row])).or_default();
                    *corner |= sides(towards);
                    self.marks.push((from.z, [between[0], row], line(*corner, self.role).into()));
                }
            }
        }
    }
}
