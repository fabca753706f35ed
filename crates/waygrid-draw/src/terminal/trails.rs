//! How routes pass through the cells of a close-up.

use waygrid::{Cell, Direction, Hex, Level, Step};

use crate::look::{Motion, Role};
use crate::scene::{Area, Leg, Scene, When};

/// By the sides that a line touches.
const LINES: [&str; 2] = ["●╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", "○╵╶╰╷│╭├╴╯─┴╮┤┬┼"];
pub const NORTH: u8 = 1;
pub const EAST: u8 = 2;
pub const SOUTH: u8 = 4;
pub const WEST: u8 = 8;

pub fn line(sides: u8, role: Role) -> char {
    LINES[usize::from(role == Role::User)].chars().nth(sides.into()).unwrap_or(' ')
}

/// The sides that a step heads for.
pub fn sides(step: Step) -> u8 {
    let across = [WEST, 0, EAST][(step.dx.signum() + 1) as usize];
    across | [NORTH, 0, SOUTH][(step.dy.signum() + 1) as usize]
}

pub fn arrowhead(side: u8) -> &'static str {
    ["▲", "►", "▼", "◄"][side.trailing_zeros() as usize % 4]
}

/// How a route passes through a cell.
#[derive(Clone)]
pub struct Trail {
    pub role: Role,
    pub sides: u8,
    /// Stands for the line: an arrowhead, a diagonal, a flight or the number of a leap.
    pub mark: Option<String>,
    pub flown: bool,
}

/// The leg cell by cell, if it goes in a compass direction. Of laps of a map that wraps, one is enough.
pub fn unit_moves(level: &Level, leg: &Leg) -> impl Iterator<Item = (Cell, Step, Cell)> {
    let mut at = leg.from;
    let steps = leg.step.filter(|step| step.direction().is_some()).into_iter().cycle();
    steps.take(leg.steps.min(level.width() + level.height()) as usize).map_while(move |step| {
        let next = level.neighbour(at, step)?;
        Some((std::mem::replace(&mut at, next), step, next))
    })
}

/// The legs of each trail that are over by a moment, bottom first.
pub fn drawn<'a>(scene: &'a Scene<'_>, when: When) -> impl Iterator<Item = (Role, &'a [Leg])> {
    scene.tracks.iter().rev().flat_map(|track| scene.trails(track)).chain(scene.crowd_trails()).map(move |trail| {
        let (timeline, legs) = (&scene.timeline, &trail.walk.legs[..]);
        let When::At(time) = when else { return (trail.role, legs) };
        (trail.role, &legs[..trail.walk.legs_done(timeline, timeline.turn(trail.role), time) as usize])
    })
}

/// Lays a route over the trails of an area's cells.
pub fn lay(trails: &mut [Option<Trail>], level: &Level, area: Area, role: Role, legs: &[Leg]) {
    let mut touch = |cell: Cell, sides: u8, mark: Option<String>, flown: bool| {
        let Some(index) = area.index(cell) else { return };
        let slot = &mut trails[index];
        // The lines of a team's walkers join where they meet, for one that ended at another's would seem broken.
        let joins = |other: Role| other == role || matches!((other, role), (Role::Piece(_), Role::Piece(_)));
        let trail = match slot.take().filter(|trail| joins(trail.role) && (flown || !trail.flown)) {
            Some(old) if flown => old,
            Some(old) if sides != 0 && old.sides != 0 => Trail { sides: old.sides | sides, mark: None, ..old },
            Some(old) => Trail { sides: old.sides | sides, mark: mark.or(old.mark), ..old },
            None => Trail { role, sides, mark, flown },
        };
        *slot = Some(trail);
    };
    for (number, leg) in (1..).zip(legs) {
        let Some(step) = leg.step.filter(|step| step.direction().is_some()) else {
            touch(leg.to, 0, (leg.motion == Motion::Walk && number < 100).then(|| number.to_string()), false);
            continue;
        };
        let is_diagonal = step.dx * step.dy != 0;
        let slant = if step.dx == step.dy { "╲" } else { "╱" };
        // Between hexes, the gaps hold the slanted part of a line.
        let kept = match level.hex() {
            _ if !is_diagonal => u8::MAX,
            Some(hex) if !hex.shifts_rows() => EAST | WEST,
            _ => 0,
        };
        let [ahead, behind] = [step, Step::new(-step.dx, -step.dy)].map(|step| sides(step) & kept);
        if is_diagonal && level.hex().is_none() {
            let passed = unit_moves(level, leg).map(|(_, _, cell)| cell).filter(|_| leg.motion == Motion::Walk);
            passed.chain([leg.to]).for_each(|cell| touch(cell, 0, Some(slant.into()), false));
            continue;
        }
        touch(leg.from, ahead, None, false);
        touch(leg.to, behind, None, false);
        for (_, _, cell) in unit_moves(level, leg).filter(|&(_, _, cell)| cell != leg.from && cell != leg.to) {
            if leg.motion == Motion::Walk && !is_diagonal {
                touch(cell, ahead | behind, None, false);
                continue;
            }
            let mark = if (ahead | behind) & EAST != 0 {
                "╍"
            } else if is_diagonal {
                slant
            } else {
                "╏"
            };
            touch(cell, ahead | behind, Some(mark.into()), true);
        }
    }
    // A slanted line meets the others of a hex in a dot.
    let slanted = legs.iter().filter(|leg| leg.step.is_some_and(|step| step.dx * step.dy != 0));
    let joints = slanted.filter(|_| level.hex().is_some_and(Hex::shifts_rows)).flat_map(|leg| [leg.from, leg.to]);
    for index in joints.filter_map(|cell| area.index(cell)) {
        trails[index].iter_mut().for_each(|trail| trail.mark = Some(line(0, role).into()));
    }
    let way = |leg: &Leg| leg.step.filter(|_| leg.steps == 1 || leg.motion == Motion::Walk).and_then(Step::direction);
    for run in legs.chunk_by(|one, next| way(one) == way(next)) {
        let cells = Vec::from_iter(run.iter().flat_map(|leg| unit_moves(level, leg)).map(|(from, ..)| from));
        let (ahead, through) = match way(&run[0]).filter(|_| cells.len() > 2) {
            Some(way @ (Direction::North | Direction::South)) => (sides(way.step()), NORTH | SOUTH),
            Some(way @ (Direction::East | Direction::West)) => (sides(way.step()), EAST | WEST),
            _ => continue,
        };
        let trail = area.index(cells[cells.len() / 2]).and_then(|index| trails[index].as_mut());
        if let Some(trail) = trail.filter(|trail| trail.sides == through && trail.role == role && role != Role::User) {
            trail.mark.get_or_insert_with(|| arrowhead(ahead).into());
        }
    }
}
