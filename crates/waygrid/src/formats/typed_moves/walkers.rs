//! How typed moves say who makes them: `red:`, `A:` or `2:`.

use crate::error::{Error, Result, unknown_name};
use crate::formats::text::quoted;
use crate::level::{Level, Step, Team, TeamMoves};

/// A colon is looked for no further ahead than this, so that a long line is read in linear time.
const LONGEST_LABEL: usize = 200;

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

/// The walker with this name, or else with this number, or else the only one that is drawn with this character.
pub(super) fn find(team: &Team, label: &str) -> Option<usize> {
    team.find(label).or_else(|| {
        if label.bytes().all(|byte| byte.is_ascii_digit()) {
            return label.parse().ok().filter(|&number| number < team.walkers.len());
        }
        let letter = label.parse::<char>().ok()?;
        let mut drawn = (0..team.walkers.len()).filter(|&walker| team.walkers[walker].letter() == Some(letter));
        drawn.next().filter(|_| drawn.next().is_none())
    })
}

/// The label that a text begins with, without its colon. It may be that of no walker.
pub(super) fn label_at<'a>(team: &Team, text: &'a str) -> Option<&'a str> {
    let label = text[..text.floor_char_boundary(LONGEST_LABEL + 1)].split_once(':')?.0.trim_end();
    let is_word = !label.is_empty() && label.chars().all(is_word_character);
    let is_heading = ["from", "start", "moves", "route", "solution"].iter().any(|it| it.eq_ignore_ascii_case(label));
    (is_word && !is_heading || find(team, label).is_some()).then_some(label)
}

pub(in crate::formats) fn unknown(team: &Team, label: &str) -> Error {
    let labels = team.labels();
    let error =
        unknown_name(format!("no walker is called {}", quoted(label)), label, labels.iter().map(String::as_str));
    if label.chars().count() > 1 && error.diagnostic().help().is_some() {
        return error;
    }
    error.with_help(format!("give its name, the character that draws it, or its number from 0 to {}", labels.len() - 1))
}

/// A label that [`find`] reads as this walker.
pub(super) fn label_of(team: &Team, walker: usize) -> String {
    let own = team.label(walker);
    let is_plain =
        own.len() <= LONGEST_LABEL && own.split(' ').all(|it| it.chars().all(is_word_character) && !it.is_empty());
    // Another walker's name may be this one's number, which zeros then set apart.
    let numbers = std::iter::successors(Some(walker.to_string()), |number| Some(format!("0{number}")));
    let mut labels = is_plain.then_some(own).into_iter().chain(numbers.take(team.walkers.len()));
    labels.find(|label| find(team, label) == Some(walker)).unwrap_or_else(|| walker.to_string())
}

/// The step as made by the walker that was named, if the level has a use for one.
pub(in crate::formats) fn assigned(level: &Level, step: Step, walker: Option<usize>) -> Result<Step> {
    let Some(team) = level.team() else {
        return walker.filter(|&it| it > 0).map_or(Ok(step), |_| Err(Error::invalid("the level has only one walker")));
    };
    let count = team.walkers.len();
    match (team.moves, walker) {
        (TeamMoves::AsOne, None) => Ok(step),
        (TeamMoves::AsOne, Some(_)) => Err(Error::invalid("the walkers move as one, so a move names none of them")),
        (_, Some(walker)) if walker >= count => {
            Err(Error::invalid(format!("there is no walker {walker}: they are numbered from 0 to {}", count - 1)))
        }
        (_, None) if count > 1 && step != Step::WAIT => {
            let help = format!("write it as in `{}: east`, or in JSON add `\"walker\": 0`", label_of(team, 0));
            Err(Error::invalid("this move does not say which walker makes it").with_help(help))
        }
        (_, walker) => Ok(step.by(walker.unwrap_or(0))),
    }
}
