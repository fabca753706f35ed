//! The choices in reading a file, and the calls that read one.

mod collections;
mod flags;
mod load;
mod repeats;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use super::crowds::plan_file::{self, WrittenPlan};
use super::crowds::scenario::Scenario;
use super::folder;
use super::format::Format;
use super::grids::{Labels, Marks};
use super::import::Import;
use super::level_file::{Keywords, Sheet};
use super::links::Supplied;
use super::loaded::{LevelEntry, Loaded};
use super::queries::{self, QueryLine};
use super::route_file::{self, WrittenRoute};
use super::source::Source;
use super::text::{decode, decode_plain};
use crate::error::{Error, Result};
use crate::level::{Diagonal, Hex, Level, Steps, Wrap};
use crate::limits::Limits;

/// Reads levels in any [`Format`], and the query and route files that go with them.
///
/// ```
/// use waygrid::{Reader, Source};
///
/// let reader = Reader::new().with_rules(Source::bytes("[tiles]\n'~' = { cost = 3 }"))?;
/// let level = reader.read(Source::bytes("S.~G"))?.level;
/// assert_eq!(level.tile((2, 0)).map(|tile| tile.cost()), Some(3.0));
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    limits: Limits,
    rules: Option<Arc<Sheet>>,
    rules_path: Option<PathBuf>,
    scenario: Option<Arc<Scenario>>,
    scenario_path: Option<PathBuf>,
    level: Option<String>,
    profile: Option<String>,
    /// While a profile is being read: its tables from the level file and from the rules.
    profile_rules: Vec<Arc<Sheet>>,
    /// The profiles for a crowd to play, once they have been read. Until then, a crowd is left out.
    played: Option<Vec<(String, Level)>>,
    steps: Option<Steps>,
    corners: Option<u8>,
    diagonal: Option<Diagonal>,
    average: Option<bool>,
    pay_start: Option<bool>,
    hex: Option<Hex>,
    wrap: Option<Wrap>,
    size: Option<u32>,
    pushes: bool,
    strict: bool,
    marks: Marks,
    wall_list: Option<[u32; 2]>,
    supplied: Option<Arc<Supplied>>,
}

/// Writes the calls that each make one choice.
macro_rules! choices {
    ($this:ident; $($(#[$doc:meta])* $method:ident($($value:ident: $type:ty),*) => $change:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $method(mut $this, $($value: $type),*) -> Self {
            $change;
            $this
        }
    )*};
}

impl Reader {
    /// A reader that detects the format and has the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    choices! { self;
        /// Reads this format, rather than detecting it.
        with_format(format: Format) => self.format = Some(format);
        /// Sets the limits of reading, which the levels then keep.
        with_limits(limits: Limits) => self.limits = limits;
        /// Picks a level by name in files that hold several. Without it, [`read`](Self::read) takes the first.
        with_level(name: impl Into<String>) => self.level = Some(name.into());
        /// Reads the level as one of its `[profiles]` has it. In a crowd, each walker that names no profile plays this one.
        with_profile(name: impl Into<String>) => self.profile = Some(name.into());
        /// Replaces the steps that the file and the rules give.
        with_steps(steps: Steps) => self.steps = Some(steps);
        /// Replaces the [`corners`](crate::Moves::corners) that the file and the rules give.
        with_corners(corners: u8) => self.corners = Some(corners);
        /// Replaces the [`diagonal`](crate::Moves::diagonal) that the file and the rules give.
        with_diagonal(diagonal: Diagonal) => self.diagonal = Some(diagonal);
        /// Replaces the [`average`](crate::Moves::average) that the file and the rules give.
        with_average(average: bool) => self.average = Some(average);
        /// Replaces the [`pay_start`](crate::Moves::pay_start) that the file and the rules give.
        with_pay_start(pay_start: bool) => self.pay_start = Some(pay_start);
        /// Makes the cells hexes, whatever the file and the rules say.
        with_hex(hex: Hex) => self.hex = Some(hex);
        /// Replaces the wrapping that the file and the rules give.
        with_wrap(wrap: Wrap) => self.wrap = Some(wrap);
        /// Replaces the walker's [`size`](crate::Moves::size) that the file and the rules give.
        with_walker_size(size: u32) => self.size = Some(size);
        /// Whether only pushes have a price in a Sokoban puzzle. If not, every move costs 1.
        with_fewest_pushes(pushes: bool) => self.pushes = pushes;
        /// Names a character or number that is a wall in a maze, table, list or array. Each call adds one.
        ///
        /// Other unknown characters are then floor, and so is the other number of a grid that has just one.
        ///
        /// ```
        /// let reader = waygrid::Reader::new().with_wall(1).with_start(2).with_goal('x');
        /// let level = reader.read(waygrid::Source::bytes("[[2, 1, 'x'], [0, 0, 0]]"))?.level;
        /// assert_eq!(level.solve()?.unwrap().cost(), 4.0);
        /// # Ok::<(), waygrid::Error>(())
        /// ```
        with_wall(mark: impl ToString) => self.marks.walls.push(mark.to_string());
        /// Names a character or number that is plain floor. See [`with_wall`](Self::with_wall).
        with_floor(mark: impl ToString) => self.marks.open.push(mark.to_string());
        /// Names a character or number that is a start, in place of `S`. See [`with_wall`](Self::with_wall).
        with_start(mark: impl ToString) => self.marks.starts.push(mark.to_string());
        /// Names a character or number that is a goal, in place of `G`. See [`with_wall`](Self::with_wall).
        with_goal(mark: impl ToString) => self.marks.goals.push(mark.to_string());
        /// Whether every number that no mark names is a cost, even in a grid of only 0 and 1.
        with_costs(are_costs: bool) => self.marks.are_costs = are_costs;
        /// Says where a table has labels, for one whose first row or column counts up.
        with_labels(labels: Labels) => self.marks.labels = Some(labels);
        /// Reads lines of x and y as the walls of an open map of this size.
        with_wall_list(width: u32, height: u32) => self.wall_list = Some([width, height]);
        /// Whether to refuse a contest input that is past the limits in its problem's statement.
        with_statement_limits(strict: bool) => self.strict = strict;
        /// Seeks linked files among these by name, and never on the disk. For waygrid's own crates; not promised.
        #[doc(hidden)]
        with_linked_files(files: Supplied) => self.supplied = Some(Arc::new(files));
    }

    /// Lays a level file that has no map over every level read. Set the limits first.
    ///
    /// # Errors
    /// The first mistake in that file.
    pub fn with_rules(self, rules: Source<'_>) -> Result<Self> {
        rules.read_with(&self.limits.clone(), |bytes, path| {
            let rules = Some(Arc::new(Sheet::rules(&decode(bytes)?, path, &self.limits)?));
            Ok(Self { rules, rules_path: path.map(Path::to_owned), ..self })
        })
    }

    /// Gives every level a [crowd](Level::crowd), in place of its start or walkers: one walker for each row of a Moving AI
    /// scenario, or of another file of [queries](Self::read_queries). `walkers` takes only the first so many rows. A Moving AI
    /// map then has four steps, unless the rules or [`with_steps`](Self::with_steps) give others. Set the limits first.
    ///
    /// ```
    /// use waygrid::{Reader, Source};
    ///
    /// let reader = Reader::new().with_scenario(Source::bytes("0,0,2,0\n2,0,0,0\n1,1,1,0"), Some(2))?;
    /// let level = reader.read(Source::bytes("...\n#.#"))?.level;
    /// assert_eq!(level.crowd().map(|crowd| crowd.walkers.len()), Some(2));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The file cannot be read as text, or `walkers` is 0. A mistake in a row is an error of reading the level.
    pub fn with_scenario(self, scenario: Source<'_>, walkers: Option<usize>) -> Result<Self> {
        if walkers == Some(0) {
            return Err(Error::invalid("`--walkers` must be at least 1"));
        }
        scenario.read_with(&self.limits.clone(), |bytes, path| {
            let scenario = Some(Arc::new(Scenario::new(decode_plain(bytes)?.into_owned(), path, walkers)));
            Ok(Self { scenario, scenario_path: path.map(Path::to_owned), ..self })
        })
    }

    /// As [`with_rules`](Self::with_rules), for the keys of a rules file as values. A mistake is placed in the file
    /// `<keywords>`, on a line whose text is the key that it is under. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn with_keywords(self, keywords: Keywords) -> Result<Self> {
        Ok(Self { rules: Some(Arc::new(Sheet::of_keywords(keywords)?.without_map()?)), ..self })
    }

    /// As [`read`](Self::read), for the keys of a level file as values. See [`with_keywords`](Self::with_keywords).
    #[doc(hidden)]
    pub fn read_keywords(&self, keywords: Keywords) -> Result<Loaded> {
        self.read_sheet(&Sheet::of_keywords(keywords)?, &self.links(None))
    }

    /// Reads one level.
    ///
    /// # Errors
    /// The first mistake in the file, with its place where it has one, or the limit that it is past.
    pub fn read(&self, source: Source<'_>) -> Result<Loaded> {
        let mut levels = self.read_levels(source, false)?;
        levels.pop().map_or_else(|| Err(Error::invalid("the file holds no level")), |entry| entry.loaded)
    }

    /// Reads every level of a file, or the one [picked](Self::with_level), each with its name and its own result.
    ///
    /// # Errors
    /// What keeps the whole file from being read.
    pub fn read_all(&self, source: Source<'_>) -> Result<Vec<LevelEntry>> {
        self.read_levels(source, true)
    }

    /// Reads a Moving AI scenario, or a table whose rows are a start's x and y, a goal's x and y, and perhaps
    /// the expected cost. A bad line is an item with an error, and does not end the reading.
    ///
    /// # Errors
    /// What keeps the whole file from being read.
    pub fn read_queries(&self, source: Source<'_>, level: &Level) -> Result<Vec<QueryLine>> {
        let mut lines = Vec::new();
        self.for_each_query(source, level, |line, _| {
            lines.push(line);
            true
        })?;
        Ok(lines)
    }

    /// As [`read_queries`](Self::read_queries), a line at a time for as long as `goes_on` says so. It is also told how
    /// many lines the file has. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn for_each_query(
        &self,
        source: Source<'_>,
        level: &Level,
        mut goes_on: impl FnMut(QueryLine, usize) -> bool,
    ) -> Result<()> {
        source.read_with(&self.limits, |bytes, path| {
            let text = decode_plain(bytes)?;
            let lines = text.lines().count();
            queries::read(&text, path, level.grid(), &mut |line| goes_on(line, lines))
        })
    }

    /// Reads a route as JSON or as typed moves. The level says whether `NE` is one step or two.
    ///
    /// # Errors
    /// The first thing in it that is not a move.
    pub fn read_route(&self, source: Source<'_>, level: &Level) -> Result<WrittenRoute> {
        source.read_with(&self.limits, |bytes, path| route_file::read(&decode_plain(bytes)?, path, level))
    }

    /// Reads a plan for a level's [crowd](Level::crowd): JSON, typed moves with a label before each walker's, as in `ann: R3 D`,
    /// or with the feature `mapf` the `schedule` that libMultiRobotPlanning writes.
    ///
    /// # Errors
    /// The level has no crowd, or the first thing in the plan that is not a move of one of its walkers.
    pub fn read_plan(&self, source: Source<'_>, level: &Level) -> Result<WrittenPlan> {
        source.read_with(&self.limits, |bytes, path| plan_file::read(&decode_plain(bytes)?, path, level))
    }

    /// Lays the [rules](Self::with_rules) over a level that was made in code.
    ///
    /// ```
    /// use waygrid::{Level, Reader, Source};
    ///
    /// let reader = Reader::new().with_rules(Source::bytes("start = [0, 0]\ngoal.at = [2, 0]"))?;
    /// let level = reader.lay_over(Level::builder(3, 1).build()?)?.level;
    /// assert_eq!(level.solve()?.unwrap().cost(), 2.0);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first mistake in the result.
    pub fn lay_over(&self, level: Level) -> Result<Loaded> {
        let import = || Import::new(level.clone().into_draft());
        self.with_profiles(None, |reader, _| reader.finish(import(), Format::Level, &self.links(None)))
    }

    /// Whether a file found in a folder is meant as a level, even a broken one, rather than as rules, a tileset,
    /// a picture or something else.
    pub fn looks_like_level(&self, path: impl AsRef<Path>) -> bool {
        folder::is_level(path.as_ref(), &self.limits)
    }
}

impl Level {
    /// Reads a file in any format that can be detected. A [`Reader`] offers choices, and gives the warnings.
    ///
    /// ```no_run
    /// let level = waygrid::Level::open("vault.toml")?;
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Reader::read`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Reader::new().read(Source::path(path))?.level)
    }

    /// The rows that each text of a level file's `map` or `floors` draws, as parts of that text. For waygrid's own
    /// crates; not promised.
    #[doc(hidden)]
    pub fn drawn_rows(texts: &[String], has_tile: impl Fn(char) -> bool) -> Vec<Vec<&str>> {
        super::level_file::drawn_rows(texts, has_tile)
    }

    /// A level file as strict TOML, line for line: without a title above it, a code fence or full-width punctuation.
    /// For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn strict_toml(text: &str) -> String {
        super::level_file::tidied(text).0
    }
}

/// Reads text in any format that can be detected.
///
/// ```
/// let level: waygrid::Level = "S.#\n..G".parse()?;
/// assert_eq!(level.height(), 2);
/// # Ok::<(), waygrid::Error>(())
/// ```
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Reader::new().read(Source::bytes(text))?.level)
    }
}
