//! The ways that the walker can face, numbered.

use crate::level::{Direction, Moves, Step, Steps};

/// An index into [`Headings`]. The first eight are the compass directions, clockwise from north.
pub(crate) type Heading = u8;

/// The heading of a walker that has none, or whose heading makes no difference.
pub(crate) const NO_HEADING: Heading = u8::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Headings {
    vectors: Vec<Step>,
    /// The headings that are steps to choose from.
    pub steps: Vec<Heading>,
}

impl Headings {
    pub fn of(moves: &Moves) -> Self {
        const KNIGHT: [(i32, i32); 8] = [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)];
        let mut vectors: Vec<Step> = Direction::ALL.iter().map(|direction| direction.step()).collect();
        let chosen = match &moves.steps {
            Steps::Four => vectors.iter().copied().step_by(2).collect(),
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
        Self { vectors, steps }
    }

    pub fn len(&self) -> usize {
        self.vectors.len()
    }

    #[inline]
    pub fn vector(&self, heading: Heading) -> Step {
        self.vectors[usize::from(heading)]
    }

    pub fn find(&self, step: Step) -> Heading {
        self.vectors.iter().position(|&known| known == step).map_or(NO_HEADING, |index| index as Heading)
    }

    #[inline]
    pub fn are_opposite(&self, one: Heading, other: Heading) -> bool {
        let (one, other) = (self.vector(one), self.vector(other));
        (one.dx, one.dy) == (-other.dx, -other.dy)
    }

    /// The quarter turns between two compass headings.
    #[inline]
    pub fn quarter_turns(one: Heading, other: Heading) -> f64 {
        let eighths = one.abs_diff(other);
        f64::from(eighths.min(8u8.wrapping_sub(eighths))) / 2.0
    }
}
