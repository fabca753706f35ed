//! A crowd's plan as someone wrote it down: the JSON that `waygrid solve` prints, or typed moves for each walker.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::{Error, Location, Result};
use crate::formats::text::{before_closing_fence, counted, is_decoration, locate, mistake, quoted};
use crate::formats::typed_moves::{self, Move};
use crate::formats::{json, route_file};
use crate::level::{Cell, Level, Step, Team};

/// Moves that someone claims to be a plan for a crowd. [`Level::replay_plan`] judges them.
///
/// ```
/// use waygrid::{Level, Piece, Reader, Source, Team};
///
/// let walkers = [Piece::at([(0, 0)]).with_goal([(2, 0)]).with_name("ann"), Piece::at([(1, 0)])];
/// let level = Level::builder(3, 2).team(Team::at_once(walkers)).build()?;
/// let plan = Reader::new().read_plan(Source::bytes("ann: R2\n1: D"), &level)?;
/// assert!(level.replay_plan(plan.routes().to_vec())?.is_valid());
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WrittenPlan {
    routes: Vec<Vec<(Step, u64)>>,
    spans: Vec<Vec<Range<usize>>>,
    text: String,
    path: Option<PathBuf>,
}

impl WrittenPlan {
    /// Each walker's moves as written, and how often each is made. A walker that is not named has none.
    pub fn routes(&self) -> &[Vec<(Step, u64)>] {
        &self.routes
    }

    /// Where the move at this index of a walker's [route](Self::routes) is written.
    pub fn location(&self, walker: usize, index: usize) -> Option<Location> {
        let mut location = Location::of(&self.text, self.spans.get(walker)?.get(index)?.clone());
        location.file = self.path.as_ref().map(|path| path.display().to_string());
        Some(location)
    }
}

/// A crowd's walkers by label, and the levels that they play.
pub(super) struct Roll<'a> {
    pub crowd: &'a Team,
    numbers: FxHashMap<String, usize>,
    played: BTreeMap<Option<&'a str>, Level>,
}

impl<'a> Roll<'a> {
    fn of(level: &'a Level) -> Result<Self> {
        let crowd = level.crowd().ok_or_else(|| Error::invalid("a plan is for a crowd, and the level has none"))?;
        let profiles = crowd.profiles.keys().map(|name| Some(name.as_str())).chain([None]);
        let played = profiles.map(|profile| (profile, level.played_with(profile))).collect();
        // A name comes before another walker's number.
        let names = crowd.walkers.iter().zip(0..).filter_map(|(piece, walker)| Some((piece.name.clone()?, walker)));
        Ok(Self { crowd, numbers: crowd.labels().into_iter().zip(0..).chain(names).collect(), played })
    }

    pub fn find(&self, label: &str) -> Option<usize> {
        self.numbers.get(label).copied().or_else(|| self.numbered(label))
    }

    pub fn numbered(&self, digits: &str) -> Option<usize> {
        digits.parse().ok().filter(|&number| number < self.crowd.walkers.len())
    }

    pub fn unknown(&self, label: &str) -> Error {
        typed_moves::unknown(self.crowd, label)
    }

    pub fn check_start(&self, walker: usize, start: Cell) -> Result<()> {
        let (own, grid) = (self.crowd.walkers[walker].at[0], self.level(walker).grid());
        if start == own {
            return Ok(());
        }
        let (label, own, start) = (self.crowd.label(walker), grid.show(own), grid.show(start));
        Err(Error::invalid(format!("walker {label} starts on {own}, but this route on {start}")))
    }

    fn level(&self, walker: usize) -> &Level {
        &self.played[&self.crowd.walkers[walker].profile.as_deref()]
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a plan, as `waygrid solve --json` prints it")]
struct JsonPlan<'a> {
    status: Option<String>,
    #[serde(borrow)]
    routes: Option<Vec<&'a RawValue>>,
}

pub(in crate::formats) fn read(text: &str, path: Option<&Path>, level: &Level) -> Result<WrittenPlan> {
    let (body, roll) = (before_closing_fence(text), Roll::of(level)?);
    let moves = match body.find('{') {
        #[cfg(feature = "mapf")]
        _ if body.lines().any(|line| line.trim() == "schedule:") && roll.find("schedule").is_none() => {
            super::schedule::read(text, level, &roll)?
        }
        Some(brace) => read_json(text, &body[brace..], &roll)?,
        None => read_typed(body, &roll)?,
    };
    let split = |moves: Vec<Move>| moves.into_iter().map(|(step, count, span)| ((step, count), span)).unzip();
    let (routes, spans) = moves.into_iter().map(split).unzip();
    Ok(WrittenPlan { routes, spans, text: text.to_owned(), path: path.map(Path::to_owned) })
}

fn read_json(text: &str, json: &str, roll: &Roll<'_>) -> Result<Vec<Vec<Move>>> {
    let JsonPlan { status, routes } = json::parse(text, json)?;
    let routes = routes.ok_or_else(|| {
        let status = status.map(|status| format!(": its status is {}", quoted(&status)));
        mistake(text, &json[..1], format!("the JSON has no `routes`{}", status.unwrap_or_default()))
    })?;
    if routes.len() != roll.crowd.walkers.len() {
        let (routes, walkers) = (counted(routes.len() as u64, "route"), roll.crowd.walkers.len());
        let walkers = counted(walkers as u64, "walker");
        return Err(mistake(text, &json[..1], format!("the plan has {routes}, but the level has {walkers}")));
    }
    let read_route = |(walker, raw): (usize, &RawValue)| {
        let (start, moves) = route_file::read_json(text, raw.get(), roll.level(walker))?;
        let checked = start.map_or(Ok(()), |start| roll.check_start(walker, start));
        checked.map(|()| moves).map_err(|error| error.at(locate(text, raw.get())))
    };
    routes.into_iter().enumerate().map(read_route).collect()
}

fn read_typed(text: &str, roll: &Roll<'_>) -> Result<Vec<Vec<Move>>> {
    let (mut parts, mut current) = (vec![Vec::new(); roll.crowd.walkers.len()], None::<usize>);
    for line in text.lines().map(|line| line.split('#').next().unwrap_or(line)) {
        for piece in line.split_inclusive(':') {
            let (moves, label) = piece.strip_suffix(':').map_or((piece, None), |before| split_label(before, roll));
            match current {
                Some(walker) => parts[walker].push(moves),
                None if moves.trim().is_empty() || is_decoration(moves) => {}
                None if label.is_none() && typed_moves::is_title(moves) => {}
                None => {
                    let help = format!("write it as in `{}: east`", roll.crowd.label(0));
                    let error = mistake(text, moves.trim(), "this move does not say which walker makes it");
                    return Err(error.with_help(help));
                }
            }
            if let Some(label) = label {
                current = Some(roll.find(label).ok_or_else(|| roll.unknown(label).at(locate(text, label)))?);
            }
        }
    }
    let read_route = |(walker, parts): (usize, &Vec<&str>)| {
        let (start, moves) = typed_moves::read_parts(text, parts, roll.level(walker))?;
        let checked = start.map_or(Ok(()), |start| roll.check_start(walker, start));
        checked.map(|()| moves).map_err(|error| error.at(locate(text, parts[0].trim())))
    };
    parts.iter().enumerate().map(read_route).collect()
}

/// Parts the text before a colon into moves and a label. Only a name that follows a comma, or begins a line, may have blanks.
fn split_label<'a>(text: &'a str, roll: &Roll<'_>) -> (&'a str, Option<&'a str>) {
    let text = text.trim_end();
    let after = |marks: &[char]| text.split_at(text.rfind(marks).map_or(0, |mark| mark + 1));
    let known = [after(&[]), after(&[',', ';'])].into_iter().find(|(_, label)| roll.find(label.trim()).is_some());
    let (moves, label) = known.unwrap_or_else(|| after(&[',', ';', ' ', '\t']));
    (moves, Some(label.trim()))
}
