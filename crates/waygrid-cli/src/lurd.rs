//! A route in the notation of Sokoban programs.

use waygrid::{ChangeKind, Direction, Level, Replay};

/// A letter for each step, in upper case if it pushes. `None` unless the level has one walker and crates on
/// squares, and the route has only four-way steps of one cell.
pub fn of(level: &Level, replay: &Replay) -> Option<String> {
    if level.hex().is_some() || !level.has_crates() || level.team().is_some() {
        return None;
    }
    let letters = replay.actions().map(|action| {
        let letter = match action.step().direction().filter(|_| action.step().length() == 1)? {
            Direction::West => 'l',
            Direction::North => 'u',
            Direction::East => 'r',
            Direction::South => 'd',
            _ => return None,
        };
        let pushes = action.changes().iter().any(|change| matches!(change.kind, ChangeKind::Crate { .. }));
        Some(if pushes { letter.to_ascii_uppercase() } else { letter })
    });
    letters.collect()
}
