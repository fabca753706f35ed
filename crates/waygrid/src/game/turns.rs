//! Playing one action at a time.

use crate::error::{Error, Result};
use crate::level::{Cell, Level, Patrol, Step};
use crate::model::{Overlaid, Topology, patrol_at};
use crate::query::{Query, Task};
use crate::referee::Replay;
use crate::search::Job;
use crate::solver::Solver;

/// One action that has been played. See [`Level::take_step`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// The query from where the walker now rests, with its tick and all that it carries.
    pub query: Query,
    /// The level to go on with, if the action moved a crate, changed a tile, or ended on a tile whose `do` must not run
    /// twice, or if the start was [paid for](crate::Moves::pay_start). With `None`, the level is the same as before.
    pub level: Option<Level>,
    /// What happened: where it ended, its cost, its hops and its changes. It is valid if the goal now holds.
    pub replay: Replay,
}

impl Level {
    /// The steps, links and wait that the query's walker may choose on its start, and would survive.
    ///
    /// ```
    /// use waygrid::{Direction, Level, Query};
    ///
    /// let level = Level::from_map("S.G\n#..").build()?;
    /// assert_eq!(level.legal_steps(&Query::default())?, [Direction::East.step()]);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The query does not fit the level, or has not exactly one start.
    pub fn legal_steps(&self, query: &Query) -> Result<Vec<Step>> {
        let (at, mut legal) = (only_start(&query.bare_open_task(self)?)?, Vec::new());
        for step in self.choices(at) {
            legal.extend(self.replay(query, at, [(step, 1)])?.action(0).map(|_| step));
        }
        Ok(legal)
    }

    /// The steps, links and wait that a walker on a cell of the map can try, or a team on its starts.
    /// For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn choices(&self, at: Cell) -> Vec<Step> {
        let topology = Topology::of(self);
        let of_team = self.team().map(|team| Vec::from_iter(team.walkers.iter().map(|piece| Some(piece.at[0]))));
        let choices = topology.choices_among(self.grid(), &of_team.unwrap_or(vec![Some(at)]), |at, heading| {
            topology.neighbour(at, heading)
        });
        choices.into_iter().map(|choice| topology.step(at, choice)).chain([Step::WAIT]).collect()
    }

    /// The steps of one cell and the links from a cell of the map, which name no walker. For waygrid's own crates; not
    /// promised.
    #[doc(hidden)]
    pub fn bare_choices(&self, at: Cell) -> Vec<Step> {
        let topology = Topology::of(self);
        topology.choices(self.grid().index(at) as u32).map(|choice| topology.step(at, choice)).collect()
    }

    /// Plays one step, link or tick of waiting from the query's start; `None` if it is not [legal](Self::legal_steps).
    ///
    /// ```
    /// use waygrid::{Direction, Level, Query, Tile};
    ///
    /// let level = Level::from_map("SkG").legend('k', Tile::floor().with_key("brass")).build()?;
    /// let turn = level.take_step(&Query::default(), Direction::East)?.unwrap();
    /// assert!(turn.query.walker.keys.contains("brass"));
    /// assert!(level.take_step(&turn.query, Direction::East)?.unwrap().replay.is_valid());
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `legal_steps`; or no level can describe the board afterwards, as when a wall appears in a fire's way.
    pub fn take_step(&self, query: &Query, step: impl Into<Step>) -> Result<Option<Turn>> {
        let replay = self.replay(query, only_start(&query.bare_open_task(self)?)?, [(step.into(), 1)])?;
        if replay.action(0).is_none() {
            return Ok(None);
        }
        let (level, query) = replay.resumed(self, query, 0).ok_or_else(|| {
            Error::invalid("no level can describe the board after this step")
                .with_help("replay the steps from the start")
        })?;
        Ok(Some(Turn { query, level, replay }))
    }
}

fn only_start(task: &Task) -> Result<Cell> {
    task.require_start()?;
    match task.starts {
        &[start] => Ok(start),
        starts => Err(Error::invalid(format!("a step is taken from one start, and there are {}", starts.len()))),
    }
}

impl Solver {
    /// The same as [`Level::legal_steps`], and faster, as the solver has the level's tables.
    ///
    /// # Errors
    /// The query does not fit the level, or has not exactly one start.
    pub fn legal_steps(&self, query: &Query) -> Result<Vec<Step>> {
        let (model, task) = (&*self.model, query.bare_open_task(self.level())?);
        let at = only_start(&task)?;
        let overlaid = Overlaid::of(model, &query.overlay, task.starts, task.tick)?;
        let job = Job::with_overlay(model, task, &overlaid);
        // The referee says what is past a limit.
        self.with_scratch(|scratch| job.legal_steps(at, scratch)).map_or_else(|| self.level().legal_steps(query), Ok)
    }
}

impl Patrol {
    /// Where it is at a tick; `None` before it appears and after it has left.
    ///
    /// ```
    /// use waygrid::{Cell, Patrol, Repeat};
    ///
    /// let guard = Patrol::new([(0, 0), (1, 0), (2, 0)]).with_repeat(Repeat::Bounce);
    /// assert_eq!(guard.cell_at(3), Some(Cell::new(1, 0)));
    /// ```
    pub fn cell_at(&self, tick: u64) -> Option<Cell> {
        self.path().next().and_then(|_| patrol_at(self, tick))
    }
}
