//! The rows of a Moving AI scenario, or of a table of queries, as the walkers of a crowd.

use std::path::Path;

use crate::error::{Error, Location, Result, Site};
use crate::formats::queries;
use crate::formats::text::{counted, locate};
use crate::level::{Draft, Piece, Team, TeamMoves};

#[derive(Debug)]
pub(in crate::formats) struct Scenario {
    text: String,
    name: String,
    /// How many rows to take; `None` for all.
    count: Option<usize>,
}

/// A scenario whose rows have become walkers.
pub(in crate::formats) struct Rows<'a> {
    scenario: &'a Scenario,
    /// Each walker's line, from 1.
    lines: Vec<usize>,
}

impl Scenario {
    pub fn new(text: String, path: Option<&Path>, count: Option<usize>) -> Self {
        Self { text, name: path.map_or("the scenario".into(), |path| path.display().to_string()), count }
    }

    /// Replaces the draft's start or walkers. A crowd keeps its `leave` and its profiles.
    pub fn lay_over(&self, draft: &mut Draft) -> Result<Rows<'_>> {
        let (mut rows, wanted) = (Vec::new(), self.count.unwrap_or(usize::MAX));
        let read = queries::read(&self.text, Some(self.name.as_ref()), &draft.grid, &mut |row| {
            let is_good = row.query.is_ok();
            rows.push(row);
            is_good && rows.len() < wanted
        });
        read.map_err(|error| {
            let line = error.diagnostic().location().map_or(1, |place| place.line);
            error.at(self.line(line))
        })?;
        let lines = Vec::from_iter(rows.iter().map(|row| row.line));
        let walkers = rows.into_iter().map(|row| row.query.map(|it| Piece::at(it.starts).with_goal(it.targets)));
        let walkers = walkers.collect::<Result<Vec<_>>>()?;
        if walkers.len() < self.count.unwrap_or(1) {
            let (rows, count) = (counted(walkers.len() as u64, "row"), self.count.unwrap_or(1));
            let message = format!("the scenario ends after {rows}, which is too few for `--walkers {count}`");
            return Err(Error::invalid(message).at(self.line(lines.last().map_or(1, |&line| line))));
        }
        let crowd = draft.team.take().filter(|team| team.moves == TeamMoves::AtOnce);
        draft.team = Some(Team { walkers, ..crowd.unwrap_or_else(|| Team::at_once([])) });
        draft.starts.clear();
        Ok(Rows { scenario: self, lines })
    }

    fn line(&self, number: usize) -> Location {
        let line = self.text.lines().nth(number - 1).unwrap_or(&self.text);
        Location { file: Some(self.name.clone()), ..locate(&self.text, line.trim()) }
    }
}

impl Rows<'_> {
    pub fn locate(&self, walker: usize) -> Option<Location> {
        self.lines.get(walker).map(|&line| self.scenario.line(line))
    }

    /// What to tell a user who did not say how many rows to take.
    pub fn note(&self) -> Option<String> {
        let walkers = counted(self.lines.len() as u64, "walker");
        let note = format!("read every row of the scenario, as {walkers}; `--walkers N` takes the first N");
        self.scenario.count.is_none().then_some(note)
    }
}

/// Refuses a goal that no walker could stand on. A level may have one, but in an instance it shows that the map is another.
pub(in crate::formats) fn check_goals(draft: &Draft) -> Result<()> {
    let walkers = draft.crowd().filter(|_| draft.goal.within == 0).into_iter().flat_map(|crowd| &crowd.walkers);
    for (walker, piece) in walkers.enumerate() {
        let grid = &draft.played_by(piece).grid;
        if let Some(&goal) = piece.goal.iter().find(|&&goal| grid.rules(goal).is_wall()) {
            let (label, goal) = (draft.crowd().map(|crowd| crowd.label(walker)).unwrap_or_default(), grid.show(goal));
            let error = Error::invalid(format!("the goal {goal} is a wall"));
            let error = error.reworded(|message| format!("walker {label}: {message}"));
            return Err(error.about(Site::Walker(walker, "goal", 0)));
        }
    }
    Ok(())
}
