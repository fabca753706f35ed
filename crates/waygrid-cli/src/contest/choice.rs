//! Which problem the user named: one written in code, one shipped as a problem file, or a problem file of their own.

use std::ffi::OsStr;
use std::path::Path;

use clap::builder::{PossibleValue, TypedValueParser};
use waygrid::{Format, Level, Limits, Query, Reader, Solver, Source};

use super::case::Case;
use super::file::ProblemFile;
use super::inputs::Inputs;
use super::problem::{Answer, Problem};
use super::{chess, meteor, springs};
use crate::exit::Failure;

/// The problems that the library can read, with their titles.
pub const BUILT_IN: [(Format, &str); 3] = [
    (Format::Meteor, "Meteor Shower (POJ 3669, Luogu P2895)"),
    (Format::Chess, "Chessboard (NOIP 2017, Luogu P3956)"),
    (Format::Springs, "Mario's castle"),
];

/// The name, title and text of each problem file that is shipped.
pub const CLASSICS: [(&str, &str, &str); 4] = [
    ("knight", "A knight's distances", include_str!("../../problems/knight.toml")),
    ("rescue", "A rescue that spends energy on guards", include_str!("../../problems/rescue.toml")),
    ("keys", "All the keys", include_str!("../../problems/keys.toml")),
    ("lever", "A maze with a lever", include_str!("../../problems/lever.toml")),
];

pub enum Contest {
    BuiltIn(Format),
    File(Box<ProblemFile>),
}

impl Contest {
    /// The problem with this name, or else the problem file at this path.
    pub fn open(name: &OsStr) -> Result<Self, Failure> {
        match BUILT_IN.iter().find(|(format, _)| name == format.name()) {
            Some(&(format, _)) => Ok(Self::BuiltIn(format)),
            None => Ok(Self::File(Box::new(open_file(name)?))),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(format) => format.name(),
            Self::File(file) => &file.name,
        }
    }

    pub fn problem(&self) -> &dyn Problem {
        match self {
            Self::BuiltIn(Format::Meteor) => &meteor::Meteor,
            Self::BuiltIn(Format::Chess) => &chess::Chess,
            Self::BuiltIn(_) => &springs::Springs,
            Self::File(file) => &**file,
        }
    }

    /// The maker of its inputs.
    pub fn inputs(&self, seed: u64) -> Result<Inputs<'_>, Failure> {
        if let Self::File(file) = self {
            file.check_generable()?;
        }
        Ok(Inputs { problem: self.problem(), seed })
    }

    pub fn wording(&self) -> Option<waygrid_draw::Problem> {
        match self {
            Self::BuiltIn(Format::Meteor) => Some(waygrid_draw::Problem::Meteor),
            Self::BuiltIn(Format::Chess) => Some(waygrid_draw::Problem::Chess),
            Self::BuiltIn(_) => Some(waygrid_draw::Problem::Springs),
            Self::File(_) => None,
        }
    }

    pub fn no_route(&self) -> &str {
        match self {
            Self::BuiltIn(format) => no_route(*format),
            Self::File(file) => file.no_route(),
        }
    }

    /// The engine's answer to an input. Reading is strict, so one outside the statement never reaches a program.
    pub fn expected(&self, input: &str) -> Result<String, Failure> {
        match self {
            Self::BuiltIn(format) => {
                let cost = Solver::new(strictly(*format, input)?).cost(&Query::default())?;
                Ok(printed(*format, cost.map(|cost| cost.as_f64() as u32)))
            }
            Self::File(file) => {
                file.answer(&file.read(input, "a generated input", true, &Limits::default())?, &Limits::default())
            }
        }
    }

    /// The level and the query whose route explains the right answer to a program that printed `got`.
    pub fn illustration(&self, case: &Case, got: &str) -> Result<(Level, Query), Failure> {
        match self {
            Self::BuiltIn(format) => Ok((strictly(*format, &self.problem().text(case))?, Query::default())),
            Self::File(file) => file.illustration(case, got),
        }
    }
}

/// The classic with this name, or else the problem file at this path.
pub fn open_file(name: &OsStr) -> Result<ProblemFile, Failure> {
    if let Some((name, _, text)) = CLASSICS.iter().find(|(known, ..)| name == *known) {
        return ProblemFile::parse(text, Path::new(name));
    }
    if !Path::new(name).exists() {
        let names: Vec<_> = names().map(|(name, _)| name).collect();
        let message = format!("`{}` is neither a problem's name nor a file", name.display());
        return Err(Failure::with_help(message, format!("the problems are {}", names.join(", "))));
    }
    ProblemFile::open(Path::new(name))
}

fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let built_in = BUILT_IN.into_iter().map(|(format, title)| (format.name(), title));
    built_in.chain(CLASSICS.into_iter().map(|(name, title, _)| (name, title)))
}

pub fn is_problem_name(word: &OsStr) -> bool {
    names().any(|(name, _)| word == name)
}

fn strictly(format: Format, input: &str) -> waygrid::Result<Level> {
    Ok(Reader::new().with_format(format).with_statement_limits(true).read(Source::bytes(input))?.level)
}

/// What a built-in problem's judge expects when there is no route.
pub fn no_route(format: Format) -> &'static str {
    if format == Format::Springs { "Impossible" } else { "-1" }
}

/// An answer as a built-in problem's judge wants it.
pub fn printed(format: Format, answer: Answer) -> String {
    answer.map_or(no_route(format).into(), |cost| cost.to_string())
}

/// Takes any word, and offers the problems' names to the help and to completions.
#[derive(Clone)]
pub struct NameOrFile;

impl TypedValueParser for NameOrFile {
    type Value = std::ffi::OsString;

    fn parse_ref(&self, _: &clap::Command, _: Option<&clap::Arg>, word: &OsStr) -> Result<Self::Value, clap::Error> {
        Ok(word.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names().map(|(name, title)| PossibleValue::new(name).help(title))))
    }
}
