//! The one way from a file to a level: detect, read, lay the rules over, check.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use super::format::Format;
use super::grids::{Marks, csv, list, maze, moving_ai, npy};
use super::import::{Context, Import, Legend};
use super::level_file::{self, Keywords, Sheet};
use super::links::Links;
use super::loaded::{LevelEntry, Loaded};
use super::queries::{self, QueryLine};
use super::route_file::{self, WrittenRoute};
use super::source::Source;
use super::text::{decode, decode_plain, encoding_warning, quoted};
use super::{contest, detect, sokoban};
use crate::error::{Diagnostic, Error, Result, Site};
use crate::game::Profiles;
use crate::level::{Hex, Level, Steps, Wrap};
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
    level: Option<String>,
    profile: Option<String>,
    /// While a profile is being read: its tables from the level file and from the rules.
    profile_rules: Vec<Arc<Sheet>>,
    steps: Option<Steps>,
    corners: Option<u8>,
    hex: Option<Hex>,
    wrap: Option<Wrap>,
    size: Option<u32>,
    pushes: bool,
    strict: bool,
    marks: Marks,
    rules_warning: Option<Diagnostic>,
}

impl Reader {
    /// A reader that detects the format and has the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, rather than detecting it.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets the limits of reading, which the levels then keep.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Picks a level by name in files that hold several. Without it, [`read`](Self::read) takes the first.
    #[must_use]
    pub fn with_level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Reads the level as one of its `[profiles]` has it.
    #[must_use]
    pub fn with_profile(self, name: impl Into<String>) -> Self {
        Self { profile: Some(name.into()), ..self }
    }

    /// Replaces the steps that the file and the rules give.
    #[must_use]
    pub fn with_steps(self, steps: Steps) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Replaces the [`corners`](crate::Moves::corners) that the file and the rules give.
    #[must_use]
    pub fn with_corners(self, corners: u8) -> Self {
        Self { corners: Some(corners), ..self }
    }

    /// Makes the cells hexes, whatever the file and the rules say.
    #[must_use]
    pub fn with_hex(self, hex: Hex) -> Self {
        Self { hex: Some(hex), ..self }
    }

    /// Replaces the wrapping that the file and the rules give.
    #[must_use]
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap: Some(wrap), ..self }
    }

    /// Replaces the walker's [`size`](crate::Moves::size) that the file and the rules give.
    #[must_use]
    pub fn with_walker_size(self, size: u32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Whether only pushes have a price in a Sokoban puzzle. If not, every move costs 1.
    #[must_use]
    pub fn with_fewest_pushes(self, pushes: bool) -> Self {
        Self { pushes, ..self }
    }

    /// Names a character or number that is a wall in a maze, table, list or array. Each call adds one.
    ///
    /// Other unknown characters are then floor, and so is the other number of a grid that has just one.
    /// In a picture, `"margin"` makes walls of all that lies outside the rectangle round its walls.
    ///
    /// ```
    /// use waygrid::{Reader, Source};
    ///
    /// let reader = Reader::new().with_wall(1).with_start(2).with_goal('x');
    /// let level = reader.read(Source::bytes("[[2, 1, 'x'], [0, 0, 0]]"))?.level;
    /// assert_eq!(level.solve()?.unwrap().cost(), 4.0);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    #[must_use]
    pub fn with_wall(mut self, mark: impl ToString) -> Self {
        self.marks.walls.push(mark.to_string());
        self
    }

    /// Names a character or number that is a start, in place of `S`. See [`with_wall`](Self::with_wall).
    #[must_use]
    pub fn with_start(mut self, mark: impl ToString) -> Self {
        self.marks.starts.push(mark.to_string());
        self
    }

    /// Names a character or number that is a goal, in place of `G`. See [`with_wall`](Self::with_wall).
    #[must_use]
    pub fn with_goal(mut self, mark: impl ToString) -> Self {
        self.marks.goals.push(mark.to_string());
        self
    }

    /// Whether to refuse a contest input that is past the limits in its problem's statement.
    #[must_use]
    pub fn with_statement_limits(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Lays a level file that has no map over every level read. Set the limits first.
    ///
    /// # Errors
    /// The first mistake in that file.
    pub fn with_rules(self, rules: Source<'_>) -> Result<Self> {
        rules.read_with(&self.limits.clone(), |bytes, path| {
            let rules = Some(Arc::new(Sheet::rules(&decode(bytes)?, path, &self.limits)?));
            let rules_warning =
                encoding_warning(bytes).map(|warning| warning.in_file(path.or(Some("the rules".as_ref()))));
            Ok(Self { rules, rules_path: path.map(Path::to_owned), rules_warning, ..self })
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
        let (sheet, links) = (Sheet::of_keywords(keywords)?, Links::beside(None, &self.limits));
        self.read_sheet(&sheet, None, &links)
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
            queries::read(&text, path, level, &mut |line| goes_on(line, lines))
        })
    }

    /// Reads a route as JSON or as typed moves. The level says whether `NE` is one step or two.
    ///
    /// # Errors
    /// The first thing in it that is not a move.
    pub fn read_route(&self, source: Source<'_>, level: &Level) -> Result<WrittenRoute> {
        source.read_with(&self.limits, |bytes, path| route_file::read(&decode_plain(bytes)?, path, level))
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
        let links = Links::beside(None, &self.limits);
        self.with_profiles(None, |reader, _| {
            reader.finish(Import::new(level.clone().into_draft()), Format::Level, None, &links)
        })
    }

    /// Whether a file found in a folder is meant as a level, even a broken one, rather than as rules, a tileset,
    /// a picture or something else.
    pub fn looks_like_level(&self, path: impl AsRef<Path>) -> bool {
        let content = || Source::path(&path).read_with(&self.limits, |bytes, _| Ok(bytes.to_vec())).ok();
        detect::is_meant_as_level(path.as_ref(), content)
    }

    /// Reads the picked level; if none is picked, `all` of them or else the first.
    fn read_levels(&self, source: Source<'_>, all: bool) -> Result<Vec<LevelEntry>> {
        let no_legend = Legend::default();
        let legend = self.rules.as_ref().map_or(&no_legend, |rules| rules.legend());
        let context = Context { limits: &self.limits, legend, marks: &self.marks };
        source.read_with(&self.limits, |bytes, path| {
            let links = Links::beside(path, &self.limits);
            let format = self.format.map_or_else(|| detect::detect(bytes, path, context), Ok)?;
            let misread = if format.is_text() { encoding_warning(bytes) } else { None };
            links.warnings.borrow_mut().extend(misread.clone());
            let only = |loaded| vec![LevelEntry { name: None, loaded: Ok(loaded) }];
            let levels = match (format, &self.level) {
                #[cfg(feature = "ldtk")]
                (Format::Ldtk, _) => self.read_project(bytes, path, &links, all),
                (Format::Sokoban, _) => self.read_collection(&decode(bytes)?, path, &links, all),
                (format, Some(name)) if format != Format::Ldtk => Err(Error::invalid(format!(
                    "the format `{format}` holds one level with no name, so {} cannot be picked",
                    quoted(name)
                ))),
                (Format::Level, _) => decode(bytes)
                    .and_then(|text| self.read_sheet(&Sheet::parse(&text, &self.limits)?, path, &links))
                    .map(only),
                (format, _) => self
                    .with_profiles(None, |reader, context| reader.read_single(format, bytes, path, &links, context))
                    .map(only),
            };
            levels.map_err(|error| misread.into_iter().fold(error, |error, cause| error.with_help(cause.to_string())))
        })
    }

    fn read_sheet(&self, sheet: &Sheet, path: Option<&Path>, links: &Links<'_>) -> Result<Loaded> {
        self.with_profiles(Some(sheet), |reader, context| {
            reader.finish(level_file::read(sheet, context)?, Format::Level, path, links)
        })
    }

    /// Reads the level, and then once more for each profile that its own file or the rules have.
    fn with_profiles(
        &self,
        own: Option<&Sheet>,
        read: impl Fn(&Self, Context<'_>) -> Result<Loaded>,
    ) -> Result<Loaded> {
        let read_by = |reader: &Self| {
            let legends = reader.rules.iter().chain(&reader.profile_rules).flat_map(|sheet| sheet.legend());
            let legend = legends.map(|(&character, tile)| (character, tile.clone())).collect();
            read(reader, Context { limits: &self.limits, legend: &legend, marks: &self.marks })
        };
        let (mut loaded, mut profiles) = (read_by(self)?, Vec::new());
        let sheets = || own.into_iter().chain(self.rules.as_deref());
        let names = BTreeSet::from_iter(sheets().flat_map(Sheet::profile_names));
        if let Some(name) = self.profile.as_deref().filter(|name| !names.contains(name)) {
            return Err(Profiles::unknown(name, names.into_iter().collect::<Vec<_>>().into_iter()));
        }
        for name in names {
            let tables = sheets().filter_map(|sheet| sheet.profile(name)).map(|table| table.map(Arc::new));
            let variant =
                tables.collect::<Result<_>>().and_then(|it| read_by(&Self { profile_rules: it, ..self.clone() }));
            let place = || sheets().find_map(|sheet| sheet.profile_location(name));
            let variant = variant.map_err(|error| error.in_profile(name).at_known(place()))?;
            if self.profile.as_deref() == Some(name) {
                (loaded.level, loaded.water) = (variant.level.clone(), variant.water);
            }
            profiles.push((name.to_owned(), variant.level));
        }
        Ok(Loaded { profiles, ..loaded })
    }

    fn read_single(
        &self,
        format: Format,
        bytes: &[u8],
        path: Option<&Path>,
        links: &Links<'_>,
        context: Context<'_>,
    ) -> Result<Loaded> {
        let finish = |import: Import<'_>| self.finish(import, format, path, links);
        match format {
            Format::Maze => finish(maze::read(&decode(bytes)?, context)?),
            Format::Csv => finish(csv::read(&decode_plain(bytes)?, false, context)?),
            Format::Sized => finish(csv::read(&decode_plain(bytes)?, true, context)?),
            Format::List => finish(list::read(&list::unescaped(decode_plain(bytes)?), context)?),
            Format::Npy => finish(npy::read(bytes, context)?),
            Format::MovingAi => finish(moving_ai::read(&decode(bytes)?, context)?),
            Format::Meteor | Format::Chess | Format::Springs => {
                finish(contest::read(format, bytes, &self.limits, self.strict)?)
            }
            #[cfg(feature = "tiled")]
            Format::Tiled => {
                finish(super::editors::tiled::read(&decode(bytes)?, links, self.rules.as_deref(), &self.limits)?)
            }
            #[cfg(feature = "images")]
            Format::Image => finish(super::raster::read_walls(bytes, context)?),
            #[cfg(feature = "images")]
            Format::CostImage => finish(super::raster::read_costs(bytes, context)?),
            #[cfg(feature = "ros")]
            Format::Ros => finish(super::raster::ros::read(&decode(bytes)?, links, context)?),
            _ => {
                let feature =
                    if matches!(format, Format::Image | Format::CostImage) { "images" } else { format.name() };
                Err(Error::invalid(format!("this build cannot read the format `{format}`"))
                    .with_help(format!("turn on the cargo feature `{feature}`")))
            }
        }
    }

    #[cfg(feature = "ldtk")]
    fn read_project(&self, bytes: &[u8], path: Option<&Path>, links: &Links<'_>, all: bool) -> Result<Vec<LevelEntry>> {
        let project = super::editors::ldtk::Project::parse(&decode(bytes)?)?;
        let read = |(index, name): (usize, &str)| {
            let loaded = self.with_profiles(None, |reader, _| {
                let mut import = project.read(index, links, self.rules.as_deref(), &self.limits)?;
                import.notes.splice(0..0, project.first_level_note().filter(|_| !all && self.level.is_none()));
                Ok(Loaded { name: Some(name.to_owned()), ..reader.finish(import, Format::Ldtk, path, links)? })
            });
            let named = |error: Error| error.reworded(|cause| format!("level {}: {cause}", quoted(name))).in_file(path);
            LevelEntry { name: Some(name.to_owned()), loaded: loaded.map_err(named) }
        };
        let levels = project.names().enumerate();
        Ok(match &self.level {
            Some(name) => levels.skip(project.index_of(name)?).take(1).map(read).collect(),
            None => levels.take(if all { usize::MAX } else { 1 }).map(read).collect(),
        })
    }

    fn read_collection(
        &self,
        text: &str,
        path: Option<&Path>,
        links: &Links<'_>,
        all: bool,
    ) -> Result<Vec<LevelEntry>> {
        let puzzles = sokoban::puzzles(text);
        let chosen = match &self.level {
            _ if puzzles.is_empty() => return Err(Error::invalid("there is no Sokoban puzzle in the file")),
            Some(name) => std::slice::from_ref(&puzzles[sokoban::index_of(&puzzles, name)?]),
            None => &puzzles[..if all { puzzles.len() } else { 1 }],
        };
        let note = (self.level.is_none() && chosen.len() < puzzles.len())
            .then(|| format!("this is the first of {} levels; pick another with `--level`", puzzles.len()));
        let read = |puzzle: &sokoban::Puzzle<'_>| {
            let name = (puzzles.len() > 1).then(|| puzzle.name.clone());
            let loaded = self.with_profiles(None, |reader, _| {
                let import = puzzle.read(text, self.pushes, &self.limits)?;
                let import = Import { notes: Vec::from_iter(note.clone()), ..import };
                Ok(Loaded { name: name.clone(), ..reader.finish(import, Format::Sokoban, path, links)? })
            });
            LevelEntry { name, loaded: loaded.map_err(|error| error.in_file(path)) }
        };
        Ok(chosen.iter().map(read).collect())
    }

    fn finish(&self, import: Import<'_>, format: Format, path: Option<&Path>, links: &Links<'_>) -> Result<Loaded> {
        let Import { mut draft, mut warnings, notes, locator, character_at, mut water } = import;
        warnings.extend(links.warnings.take());
        warnings.extend(self.idle_marks_warning(format));
        let laid =
            self.rules.as_deref().map(|rules| rules.lay_over(&mut draft, &self.limits, &mut warnings)).transpose()?;
        warnings.extend(self.rules.iter().flat_map(|rules| rules.idle_table_warnings(format, character_at.is_some())));
        for rules in &self.profile_rules {
            rules.lay_over(&mut draft, &self.limits, &mut warnings)?;
        }
        if let Some(steps) = &self.steps {
            level_file::replace_steps(&mut draft.moves, steps);
        }
        draft.moves.corners = self.corners.unwrap_or(draft.moves.corners);
        (draft.hex, draft.wrap) = (self.hex.or(draft.hex), self.wrap.unwrap_or(draft.wrap));
        draft.moves.size = self.size.unwrap_or(draft.moves.size);
        if self.pushes && format != Format::Sokoban {
            let warning = Diagnostic::new(format!("`--pushes` has no effect on the format `{format}`"));
            warnings.push(warning.with_help("give the tiles `cost = 0`, and set `push = 1` under `[moves]`"));
        }
        draft.resolve_marks();
        let (starts, height) = (draft.starts.clone(), draft.grid.height());
        water.retain(|&cell| draft.grid.tile(cell).is_wall());
        if starts.iter().any(|&start| moving_ai::is_water(&water, start)) {
            moving_ai::open_water(&mut draft, &std::mem::take(&mut water));
        }
        let character_at = |x, y| character_at.as_ref()?(x, y);
        let find = |site: &Site| {
            let in_rules = laid.as_ref().and_then(|laid| laid.locate(site, &character_at));
            in_rules.or_else(|| locator.as_ref()?(site))
        };
        // A start that no `start` key names is a mark on a tile.
        let locate = |site: &Site| {
            find(site).or_else(|| match *site {
                Site::Start(index) => starts
                    .get(index)
                    .and_then(|cell| find(&Site::Tile { x: cell.x, y: cell.z * height + cell.y, field: "wall" })),
                _ => None,
            })
        };
        let level = Level::from_draft(draft, &self.limits).map_err(|error| error.located(locate))?;
        warnings.extend(level.warnings().into_iter().map(|warning| warning.located(locate)));
        let warnings =
            warnings.into_iter().map(|warning| warning.in_file(path)).chain(self.rules_warning.clone()).collect();
        let files =
            path.into_iter().chain(self.rules_path.as_deref()).map(Path::to_owned).chain(links.take_all()).collect();
        Ok(Loaded { level, format, name: None, warnings, notes, files, profiles: Vec::new(), water })
    }

    fn idle_marks_warning(&self, format: Format) -> Option<Diagnostic> {
        let help = match format {
            Format::Maze | Format::Csv | Format::Sized | Format::List | Format::Npy | Format::MovingAi => return None,
            Format::Image if self.marks.is_margin() => return None,
            Format::Tiled | Format::Ldtk => "`[names]` in a rules file says what an editor's names mean",
            Format::Level => "`[tiles]` says what a level file's characters mean",
            _ => "to give a cell, use `--from` and `--to`",
        };
        let (flag, _) = self.marks.by_flag().into_iter().find(|(_, marks)| !marks.is_empty())?;
        Some(Diagnostic::new(format!("`{flag}` has no effect on the format `{format}`")).with_help(help))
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
