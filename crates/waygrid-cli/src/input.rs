//! The flags of every command that takes a level, and the level and query that they make.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use waygrid::{Cell, Diagnostic, Format, Labels, Level, Loaded, Query, Reader, Source, Step, Steps};
use waygrid_draw::Problem;

use crate::contest::choice::{self, CLASSICS};
use crate::diagnostics;
use crate::exit::Failure;
use crate::label::{Label, check_start, numbers};
use crate::limit_flags::{LimitFlags, amount};
use crate::planner::refuse_for_crowd;
use crate::variant_flags::{VariantFlags, among};

/// `#[command(flatten)]` this after a command's own flags.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Level")]
pub struct LevelFlags {
    /// The input's format, if it cannot be detected, or the problem file that it is an input of
    #[arg(long, value_name = "NAME", value_parser = FormatParser)]
    pub format: Option<FormatChoice>,
    /// A level file with no map, whose rules are laid over the input
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Which level to take from a file that holds several
    #[arg(long = "level", value_name = "NAME")]
    pub level_name: Option<String>,
    /// Start here, in the level's own coordinates; repeat to offer several cells
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, value_parser = Label::parse)]
    pub from: Vec<Label>,
    /// End here, in the level's own coordinates; repeat to offer several cells
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, value_parser = Label::parse)]
    pub to: Vec<Label>,
    /// Make a crowd, with a walker for each row of this Moving AI scenario or table of starts and goals
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Take only the first N rows of the scenario
    #[arg(long, value_name = "N", requires = "scenario")]
    pub walkers: Option<usize>,
    /// The character or number that is a wall, as in --wall 1; other unknown characters are then floor. Can be repeated
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub wall: Vec<String>,
    /// The character or number that is plain floor. Can be repeated
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub floor: Vec<String>,
    /// The character or number that is a start, in place of S. Can be repeated
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub start: Vec<String>,
    /// The character or number that is a goal, in place of G. Can be repeated
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub goal: Vec<String>,
    /// Read every number as a cost, even in a grid of only 0 and 1
    #[arg(long)]
    pub costs: bool,
    /// Which sides of a table hold labels in place of cells
    #[arg(long, value_name = "SIDES", value_parser = among(&["top", "left", "both", "none"], |name| name.parse::<Labels>().ok()))]
    pub labels: Option<Labels>,
    /// Read lines of x,y as the walls of an open map of this width and height
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub wall_list: Option<[u32; 2]>,
    /// four, eight, knight, or leaps such as "1,2 -1,2"
    #[arg(long, allow_hyphen_values = true, value_parser = steps)]
    pub steps: Option<Steps>,
    /// How many of the two cells beside a diagonal step may be walls
    #[arg(long, value_name = "0|1|2", value_parser = clap::value_parser!(u8).range(..=2))]
    pub corners: Option<u8>,
    #[command(flatten)]
    pub variant: VariantFlags,
    /// Give up on a search after expanding this many states; for a crowd, improve the plan for this long
    #[arg(long, value_name = "N", value_parser = amount)]
    pub budget: Option<u64>,
    #[command(flatten)]
    pub limits: LimitFlags,
}

/// A level with all the flags applied.
pub struct Input {
    pub level: Level,
    /// The level as each of its profiles has it.
    pub profiles: Vec<(String, Level)>,
    pub query: Query,
    pub format: Format,
    /// Every file that was read, which no output may replace.
    pub files: Vec<PathBuf>,
    /// The file's name, and the level's if it has one.
    pub title: String,
    /// For the route and query files that go with the level.
    pub reader: Reader,
    pub origin: Origin,
    /// What reading it gave, which has been printed.
    pub notes: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

/// The file as it was read, kept for the formats that have more to say once a query or a route is known.
pub struct Origin(Option<Loaded>);

impl Origin {
    /// See [`Loaded::afloat`].
    pub fn afloat(&self, starts: impl IntoIterator<Item = Cell>) -> Option<Level> {
        self.0.as_ref()?.afloat(starts)
    }
}

impl Input {
    /// The contest problem that it is an input of.
    pub fn problem(&self) -> Option<Problem> {
        match self.format {
            Format::Meteor => Some(Problem::Meteor),
            Format::Chess => Some(Problem::Chess),
            Format::Springs => Some(Problem::Springs),
            _ => None,
        }
    }
}

/// A file, or stdin for `-`.
pub fn source(path: &Path) -> Source<'static> {
    if path == "-" { Source::stream(io::stdin().lock()).with_name(STDIN) } else { Source::path(path) }
}

/// What messages call stdin.
pub const STDIN: &str = "<stdin>";

/// What `--format` names.
#[derive(Clone)]
pub enum FormatChoice {
    Known(Format),
    /// A problem file, by its path or as a classic's name.
    Problem(OsString),
}

/// Lists the names in the help, and takes the path of a file too.
#[derive(Clone)]
struct FormatParser;

impl FormatParser {
    fn names() -> impl Iterator<Item = &'static str> {
        Format::ALL.iter().map(|format| format.name()).chain(CLASSICS.iter().map(|&(name, ..)| name))
    }
}

impl TypedValueParser for FormatParser {
    type Value = FormatChoice;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<FormatChoice, clap::Error> {
        let name = PossibleValuesParser::new(Self::names()).parse_ref(command, flag, word);
        match name.map(|name| name.parse()) {
            Ok(Ok(format)) => Ok(FormatChoice::Known(format)),
            Err(error) if !Path::new(word).is_file() => Err(error),
            _ => Ok(FormatChoice::Problem(word.into())),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Self::names().map(PossibleValue::new)))
    }
}

impl LevelFlags {
    /// Reads a level, prints its notes and warnings, and applies the flags.
    pub fn load(&self, path: &Path) -> Result<Input, Failure> {
        self.load_beside(path, None)
    }

    /// As [`load`](Self::load), for a command that goes on to read `other`.
    pub fn load_beside(&self, path: &Path, other: Option<&Path>) -> Result<Input, Failure> {
        let mut files: Vec<_> = [Some(path), self.rules.as_deref(), self.scenario.as_deref(), other]
            .into_iter()
            .flatten()
            .map(PathBuf::from)
            .collect();
        if files.iter().filter(|file| *file == "-").count() > 1 {
            return Err(Failure::new("only one input can be `-`, which is stdin"));
        }
        let reader = self.reader()?;
        let loaded = match &self.format {
            Some(FormatChoice::Problem(name)) => choice::open_file(name)?.load(path, &reader, &self.limits.limits())?,
            _ => reader.read(source(path))?,
        };
        loaded.notes.iter().for_each(|note| diagnostics::note(note));
        loaded.warnings.iter().for_each(diagnostics::warning);
        let origin = Origin(matches!(loaded.format, Format::MovingAi).then(|| loaded.clone()));
        files.extend(loaded.files);
        let starts = self.from.iter().filter_map(|label| label.locate(&loaded.level, "--from").ok());
        let level = origin.afloat(starts).unwrap_or(loaded.level);
        let file_name = path.file_name().filter(|_| path != "-").map(|name| name.to_string_lossy().into_owned());
        let title = file_name.into_iter().chain(loaded.name).collect::<Vec<_>>().join(": ");
        Ok(Input {
            query: self.query(&level)?,
            level,
            profiles: loaded.profiles,
            format: loaded.format,
            files,
            title,
            reader,
            origin,
            notes: loaded.notes,
            warnings: loaded.warnings,
        })
    }

    /// The reader that `--format`, `--rules`, `--scenario`, `--level`, the marks, `--steps`, `--corners` and the limits make.
    pub fn reader(&self) -> waygrid::Result<Reader> {
        let mut reader = self.variant.apply(Reader::new().with_limits(self.limits.limits()));
        if let Some(FormatChoice::Known(format)) = self.format {
            reader = reader.with_format(format);
        }
        if let Some(name) = &self.level_name {
            reader = reader.with_level(name);
        }
        reader = self.labels.into_iter().fold(reader.with_costs(self.costs), Reader::with_labels);
        reader =
            self.wall_list.into_iter().fold(reader, |reader, [width, height]| reader.with_wall_list(width, height));
        reader = self.wall.iter().fold(reader, Reader::with_wall);
        reader = self.floor.iter().fold(reader, Reader::with_floor);
        reader = self.start.iter().fold(reader, Reader::with_start);
        reader = self.goal.iter().fold(reader, Reader::with_goal);
        if let Some(steps) = &self.steps {
            reader = reader.with_steps(steps.clone());
        }
        if let Some(corners) = self.corners {
            reader = reader.with_corners(corners);
        }
        if let Some(scenario) = &self.scenario {
            reader = reader.with_scenario(source(scenario), self.walkers)?;
        }
        match &self.rules {
            Some(rules) => reader.with_rules(source(rules)),
            None => Ok(reader),
        }
    }

    /// The query that `--from`, `--to`, `--var` and `--budget` make.
    pub fn query(&self, level: &Level) -> Result<Query, Failure> {
        let cells =
            |flag, labels: &[Label]| labels.iter().map(|label| label.locate(level, flag)).collect::<Result<_, _>>();
        if level.crowd().is_some() {
            let given = [("--from", self.from.len()), ("--to", self.to.len()), ("--var", self.variant.vars.len())];
            refuse_for_crowd(given.map(|(flag, times)| (flag, times > 0)))?;
        }
        if level.team().is_some() && !self.from.is_empty() {
            let help = "each walker starts on the cells of its `at`";
            return Err(Failure::with_help("`--from` cannot be used with `[[walkers]]`", help));
        }
        let mut query = Query::default();
        query.starts = cells("--from", &self.from)?;
        query.starts.iter().try_for_each(|&start| check_start(level, start))?;
        query.targets = cells("--to", &self.to)?;
        query.walker.vars.extend(self.variant.vars.iter().cloned());
        query.budget = self.budget;
        Ok(query)
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    match numbers(&text.replace(['x', 'X', '×'], ",")).as_deref() {
        Some(&[width, height]) => Ok([width, height]),
        _ => Err("expected a width and a height, such as 71x71"),
    }
}

fn steps(text: &str) -> Result<Steps, &'static str> {
    match text {
        "four" | "4" => Ok(Steps::Four),
        "eight" | "8" => Ok(Steps::Eight),
        "knight" => Ok(Steps::Knight),
        _ => numbers(text)
            .filter(|numbers| !numbers.is_empty() && numbers.len() % 2 == 0)
            .map(|numbers| Steps::Listed(numbers.chunks(2).map(|leap| Step::new(leap[0], leap[1])).collect()))
            .ok_or("expected four, eight, knight, or pairs of whole numbers such as \"1,2 -1,2\""),
    }
}
