//! The board close up: squares in rows, or hexes staggered. Hexes, and cells with fences, have gaps for lines.

use rustc_hash::FxHashMap;
use waygrid::{Cell, Hex, Level, Step};

use super::ascii::spelled;
use super::axes::{Spacing, framed};
use super::fences::fence_marks;
use super::screen::Screen;
use super::spots::{Spot, spots};
use super::trails::{EAST, NORTH, SOUTH, WEST, arrowhead, drawn, line, sides, unit_moves};
use crate::look::palette::{FENCE, FLOOR, SPRING};
use crate::look::{Color, Role};
use crate::scene::{Area, Board, Scene, When};

/// How the cells of a level are laid out in characters.
#[derive(Clone, Copy)]
pub struct Scale<'a> {
    level: &'a Level,
    /// The characters of a cell.
    pub width: usize,
    has_fences: bool,
}

impl<'a> Scale<'a> {
    /// The roomy one, and the tight one.
    pub fn choices(scene: &Scene<'a>) -> [Self; 2] {
        let (level, has_fences) = (scene.level(), scene.has_fences());
        let tight = match level.hex() {
            // Two of its sides lie along its top, and each needs a character of its own.
            Some(hex) if has_fences && hex.shifts_rows() => 3,
            None if !has_fences => 2,
            _ => 1,
        };
        [3, tight].map(|width| Self { level, width, has_fences })
    }

    fn has_gaps(self) -> bool {
        self.has_fences || self.level.hex().is_some()
    }

    /// The characters from one column to the next, and the lines from one row to the next.
    fn pitch(self) -> [usize; 2] {
        match self.level.hex() {
            // Two of its sides lie one above the other, and each needs a line of its own.
            Some(hex) if self.has_fences && !hex.shifts_rows() => [self.width + 1, 4],
            _ if self.has_gaps() => [self.width + 1, 2],
            _ => [self.width, 1],
        }
    }

    /// How far every other row or column of hexes is shifted.
    fn shift(self) -> [usize; 2] {
        let [across, down] = self.pitch().map(|pitch| pitch / 2);
        self.level.hex().map_or([0, 0], |hex| if hex.shifts_rows() { [across, 0] } else { [0, down] })
    }

    /// The room on each side for fences, and for the mark of an edge that wraps.
    fn margin(self) -> [usize; 2] {
        if self.has_fences {
            [1, self.pitch()[1] / 2]
        } else {
            [self.level.wrap().x, self.level.wrap().y].map(usize::from)
        }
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

    pub fn middle(self, area: Area, cell: Cell) -> [usize; 2] {
        let [column, row] = self.place(area, cell);
        [column + (self.width - 1) / 2, row]
    }

    /// The top left and bottom right corners of the gaps round a cell of a level with fences.
    pub fn outline(self, area: Area, cell: Cell) -> [[usize; 2]; 2] {
        let ([column, row], half) = (self.place(area, cell), self.pitch()[1] / 2);
        [[column - 1, row - half], [column + self.width, row + half]]
    }
}

/// A board whose stride is 1, with its axes.
pub fn close_up(scene: &Scene<'_>, board: &Board, when: When, scale: Scale<'_>, screen: &Screen) -> Vec<String> {
    let (area, [columns, rows]) = (board.area, scale.size(board.area));
    let paint = |text: &str, color: Color| screen.paint(&spelled(text), color, FLOOR, false);
    // A cell's text is in the slot of its first character, and its other slots are empty.
    let mut floors = vec![vec![vec![paint(" ", FLOOR); columns]; rows]; area.floors as usize];
    let spots = spots(scene, board, when);
    for (cell, spot) in area.cells().zip(&spots) {
        let [column, row] = scale.place(area, cell);
        let slots = &mut floors[(cell.z - area.z) as usize][row][column..column + scale.width];
        slots.fill(String::new());
        slots[0] = spot.text(scale.width, screen);
    }
    for floor in &mut floors {
        wrapping_edges(scale, area, |[column, row], text| floor[row][column] = paint(text, SPRING));
    }
    if scale.has_fences && scene.level().hex().is_none() {
        fill_gaps(scale, area, &spots, screen, |z, [column, row], text| {
            floors[(z - area.z) as usize][row][column] = text
        });
    }
    for (z, [column, row], mark) in board.fences.iter().flat_map(|it| fence_marks(it, scene.level().hex(), scale, area))
    {
        floors[(z - area.z) as usize][row][column] = screen.paint(&mark.to_string(), FENCE, FLOOR, false);
    }
    for (role, legs) in drawn(scene, when).filter(|&(role, _)| role != Role::Chaser) {
        let mut marks = Connectors { scale, area, role, corners: FxHashMap::default(), marks: Vec::new() };
        let moves = legs.iter().flat_map(|leg| unit_moves(scene.level(), leg));
        moves.for_each(|(from, step, to)| marks.add(from, step, to));
        for (z, [column, row], text) in marks.marks {
            floors[(z - area.z) as usize][row][column] = paint(&text, role.color());
        }
    }
    let first = Cell::new(area.x, area.y);
    let spacing = Spacing { first: scale.middle(area, first), pitch: scale.pitch().map(|pitch| pitch as f64), columns };
    let floors = floors.into_iter().map(|floor| floor.into_iter().map(|slots| slots.concat()).collect());
    framed(scene, area, spacing, floors, screen)
}

/// Carries walls and the colours of the ground across the gaps between squares.
fn fill_gaps(
    scale: Scale<'_>,
    area: Area,
    spots: &[Spot],
    screen: &Screen,
    mut put: impl FnMut(u32, [usize; 2], String),
) {
    for cell in area.cells() {
        let ([left, row], [_, [right, below]]) = (scale.place(area, cell), scale.outline(area, cell));
        let spot =
            |&(dx, dy): &(u32, u32)| Some(&spots[area.index(Cell::new(cell.x + dx, cell.y + dy).on_floor(cell.z))?]);
        let gaps = [
            (right..right + 1, row, &[(0, 0), (1, 0)][..]),
            (left..right, below, &[(0, 0), (0, 1)]),
            (right..right + 1, below, &[(0, 0), (1, 0), (0, 1), (1, 1)]),
        ];
        for (columns, row, beside) in gaps {
            if let Some(text) =
                beside.iter().map(spot).collect::<Option<Vec<_>>>().and_then(|it| Spot::gap(&it, screen))
            {
                columns.for_each(|column| put(cell.z, [column, row], text.clone()));
            }
        }
    }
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

/// What a route has outside its cells: arrowheads on edges that wrap, and lines in the gaps between cells.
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
        let (true, Some(start), Some(end), [false, false]) = (scale.has_gaps(), start, end, wraps) else {
            return;
        };
        let between = [0, 1].map(|axis| (start[axis] + end[axis]) / 2);
        match (step.dx, step.dy) {
            (0, _) => {
                let rows = start[1].min(end[1]) + 1..start[1].max(end[1]);
                self.marks.extend(rows.map(|row| (from.z, [start[0], row], line(NORTH | SOUTH, self.role).into())));
            }
            (_, 0) => self.marks.push((from.z, between, line(EAST | WEST, self.role).into())),
            (dx, dy) if scale.has_fences || scale.level.hex().is_some_and(Hex::shifts_rows) => {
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
