//! Choices that name a walker or a length, and what each walker of a team may choose.
//!
//! A plain choice is below [`Topology::plain_choices`]. Any other is a plain one plus a multiple of that.

use super::topology::{Choice, Heading, Topology, WAIT};
use crate::level::{Cell, Grid, Level, Piece, Step, Steps, TeamMoves};

/// A choice in its parts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    pub walker: usize,
    pub length: u32,
    pub plain: Choice,
}

/// The shape and the steps of one walker of a team.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Manner {
    /// From its own cell to each other cell of its body.
    pub(super) limbs: Vec<Step>,
    /// For each of the topology's steps, the heading that it then takes, if any.
    pub headings: Vec<Option<Heading>>,
}

impl Manner {
    pub(super) fn of(piece: &Piece, topology: &Topology) -> Self {
        let heading = |&chosen: &Heading| {
            let step = piece.mirror.map_or(topology.vector(chosen), |mirror| mirror.of(topology.vector(chosen)));
            let is_allowed = piece.steps.as_ref().is_none_or(|steps| steps.contains(&step));
            Some(topology.heading_of(step)).filter(|heading| is_allowed && topology.steps.contains(heading))
        };
        Self { limbs: piece.offsets().skip(1).collect(), headings: topology.steps.iter().map(heading).collect() }
    }
}

/// On a wrapped map, steps up to this long are tried even if they only add laps, since each is another route.
const LAPPING_REACH: u32 = 256;

/// The longest step to try. No longer one ends anywhere new, or is the first to tie with a shorter.
pub(super) fn useful_reach(level: &Level) -> u32 {
    let (width, height, wrap) = (level.width(), level.height(), level.wrap());
    let winds = wrap.x && wrap.y && (level.hex().is_some() || level.moves().steps == Steps::Eight);
    let lap = if winds { 2 * width * height } else { width.max(height) };
    level.moves().reach.min(if wrap.x || wrap.y { (2 * lap).max(LAPPING_REACH) } else { lap })
}

impl Topology {
    /// Whether [`choices`](Self::choices) lists all that there are.
    #[inline(always)]
    pub fn has_plain_choices(&self) -> bool {
        cfg!(waygrid_lite) || self.reach == 1 && self.team.is_none()
    }

    #[inline]
    fn plain_choices(&self) -> Choice {
        WAIT + 1 + self.links.len() as Choice
    }

    /// Whether every choice has a number.
    pub fn can_number_choices(&self) -> bool {
        let factors = [self.reach, self.manners.len().max(1) as u32];
        factors.into_iter().try_fold(self.plain_choices(), u32::checked_mul).is_some()
    }

    #[inline(always)]
    pub fn split(&self, choice: Choice) -> Split {
        if cfg!(waygrid_lite) || choice < self.plain_choices() {
            return Split { walker: 0, length: 1, plain: choice };
        }
        let (variant, plain) = (choice / self.plain_choices(), choice % self.plain_choices());
        Split { walker: (variant / self.reach) as usize, length: variant % self.reach + 1, plain }
    }

    pub fn join(&self, Split { walker, length, plain }: Split) -> Choice {
        (walker as u32 * self.reach + length - 1) * self.plain_choices() + plain
    }

    /// The steps and links for walkers on these cells, or gone. Each direction's steps come together, the shortest first.
    /// Long steps go only as far as `passes` gives a next cell.
    pub fn choices_among(
        &self,
        grid: &Grid,
        places: &[Option<Cell>],
        passes: impl Fn(Cell, Heading) -> Option<Cell>,
    ) -> Vec<Choice> {
        if self.team == Some(TeamMoves::AsOne) {
            return self.steps.iter().map(|&heading| heading.into()).collect();
        }
        let mut choices = Vec::new();
        for (walker, at) in places.iter().enumerate().filter(|_| self.can_number_choices()) {
            let &Some(at) = at else { continue };
            for plain in self.choices(grid.index(at) as u32) {
                let is_link = plain > WAIT;
                if is_link || self.own_heading(walker, plain as Heading).is_some() {
                    let way = std::iter::successors(Some(at), |&at| passes(at, plain as Heading)).skip(1);
                    let lengths = 1..=if is_link || self.reach == 1 {
                        1
                    } else {
                        way.take(self.reach as usize).count().max(1) as u32
                    };
                    choices.extend(lengths.map(|length| self.join(Split { walker, length, plain })));
                }
            }
        }
        choices
    }

    /// A choice that may name a walker or a length, as a route states it.
    #[cold]
    pub(super) fn named_step(&self, choice: Choice) -> Step {
        let Split { walker, length, plain } = self.split(choice);
        let (width, height) = (self.shape.width, self.shape.height);
        let cell = |index: u32| Cell { x: index % width, y: index / width % height, z: index / width / height };
        let step = self.link(plain).map_or(self.vector(plain as Heading), |link| Step::link(cell(link.from), link.to));
        if self.team == Some(TeamMoves::InTurn) {
            step.with_length(length).by(walker)
        } else {
            step.with_length(length)
        }
    }

    /// The heading that a walker takes when one is chosen; `None` if it may not step so.
    pub fn own_heading(&self, walker: usize, chosen: Heading) -> Option<Heading> {
        let Some(manner) = self.manners.get(walker) else { return Some(chosen) };
        manner.headings[self.steps.iter().position(|&step| step == chosen)?]
    }

    /// Among walkers that move as one, those for which this is greatest step first.
    #[inline]
    pub fn lead(&self, at: Cell, heading: Heading) -> i64 {
        let step = self.vector(heading);
        i64::from(at.x) * i64::from(step.dx) + i64::from(at.y) * i64::from(step.dy)
    }

    pub fn limbs(&self, walker: usize) -> &[Step] {
        self.manners.get(walker).map_or(&[], |manner| &manner.limbs)
    }

    /// The cells of the map that a walker covers on a cell, its own first.
    pub fn body_of(&self, walker: usize, at: Cell) -> impl Iterator<Item = Cell> {
        self.body(at).chain(self.limbs(walker).iter().filter_map(move |&limb| self.shifted(at, limb)))
    }
}
