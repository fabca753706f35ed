//! Steps as moves that can be typed back.

use super::walkers::label_of;
use crate::level::{Direction, Level, Step};

impl Level {
    /// Steps, each with how often it is made, in the short form that [`Reader::read_route`](crate::Reader::read_route)
    /// reads back: `R3` is one step of three cells, and `R*3` is three steps.
    ///
    /// ```
    /// use waygrid::{Direction::*, Level, Moves, Piece, Team};
    ///
    /// let team = Team::in_turn([Piece::at([(0, 0)]).with_name("red"), Piece::at([(4, 0)])]);
    /// let level = Level::builder(5, 5).team(team).moves(Moves::default().with_reach(4)).build()?;
    /// let steps = [(South.step().by(1), 2), (East.step().by(0).with_length(4), 1)];
    /// assert_eq!(level.spell_moves(steps), "1: D*2, red: R4");
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn spell_moves(&self, steps: impl IntoIterator<Item = (Step, u64)>) -> String {
        let (mut text, mut current) = (String::new(), None);
        for (step, times) in steps {
            let named = step.walker().filter(|&walker| current.replace(walker) != Some(walker)).zip(self.team());
            if !text.is_empty() {
                text += if named.is_some() { ", " } else { " " };
            }
            text.extend(named.map(|(walker, team)| label_of(team, walker) + ": "));
            let word = word(step);
            text += &match (step.length(), times) {
                (1, 1) => word,
                (1, times) => format!("{word}*{times}"),
                (length, 1) => format!("{word}{length}"),
                (length, times) => format!("({word}{length})*{times}"),
            };
        }
        text
    }
}

fn word(step: Step) -> String {
    match step.direction() {
        Some(Direction::North) => "U".into(),
        Some(Direction::East) => "R".into(),
        Some(Direction::South) => "D".into(),
        Some(Direction::West) => "L".into(),
        _ => step.bare().to_string(),
    }
}
