//! The one way from a file to a level: detect, read, lay the rules over, check.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{Reader, repeats};
use crate::error::{Error, Result, Site};
use crate::formats::format::Format;
use crate::formats::grids::{asc, csv, list, maze, moving_ai, npy, thin_maze, wall_list};
use crate::formats::import::{Context, Import, Legend};
use crate::formats::level_file::{self, Sheet};
use crate::formats::links::Links;
use crate::formats::loaded::{LevelEntry, Loaded};
use crate::formats::source::Source;
use crate::formats::text::{decode, decode_plain, quoted};
use crate::formats::{contest, detect};
use crate::game::Profiles;
use crate::level::{Level, Steps};

impl Reader {
    pub(super) fn links<'a>(&'a self, path: Option<&'a Path>) -> Links<'a> {
        Links::beside(path, &self.limits, self.supplied.as_deref())
    }

    /// Reads the picked level; if none is picked, `all` of them or else the first.
    pub(super) fn read_levels(&self, source: Source<'_>, all: bool) -> Result<Vec<LevelEntry>> {
        let no_legend = Legend::default();
        let legend = self.rules.as_ref().map_or(&no_legend, |rules| rules.legend());
        let context = Context { limits: &self.limits, legend, marks: &self.marks, is_named: false };
        source.read_with(&self.limits, |bytes, path| {
            let links = self.links(path);
            let named = self.format.or(self.wall_list.map(|_| Format::WallList));
            let format = named.map_or_else(|| detect::detect(bytes, path, context), Ok)?;
            self.refuse_idle_flags(format)?;
            let only = |loaded| vec![LevelEntry { name: None, loaded: Ok(loaded) }];
            match (format, &self.level) {
                #[cfg(feature = "ldtk")]
                (Format::Ldtk, _) => self.read_collection(format, bytes, path, &links, all),
                (Format::Sokoban, _) => self.read_collection(format, bytes, path, &links, all),
                (format, Some(name)) if !matches!(format, Format::Ldtk | Format::List) => Err(Error::invalid(format!(
                    "the format `{format}` holds one level with no name, so {} cannot be picked",
                    quoted(name)
                ))),
                (Format::Level, _) => decode(bytes)
                    .and_then(|text| self.read_sheet(&Sheet::parse(&text, &self.limits)?, path, &links))
                    .map(only),
                (format, _) => self
                    .with_profiles(None, |reader, context| reader.read_single(format, bytes, path, &links, context))
                    .map(only),
            }
        })
    }

    pub(super) fn read_sheet(&self, sheet: &Sheet, path: Option<&Path>, links: &Links<'_>) -> Result<Loaded> {
        self.with_profiles(Some(sheet), |reader, context| {
            reader.finish(level_file::read(sheet, context)?, Format::Level, path, links)
        })
    }

    /// Reads the level, and then once more for each profile that its own file or the rules have.
    pub(super) fn with_profiles(
        &self,
        own: Option<&Sheet>,
        read: impl Fn(&Self, Context<'_>) -> Result<Loaded>,
    ) -> Result<Loaded> {
        let read_by = |reader: &Self| {
            let legends = reader.rules.iter().chain(&reader.profile_rules).flat_map(|sheet| sheet.legend());
            let legend = legends.map(|(&character, tile)| (character, tile.clone())).collect();
            read(
                reader,
                Context { limits: &self.limits, legend: &legend, marks: &self.marks, is_named: self.format.is_some() },
            )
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
            let place = || sheets().find_map(|sheet| sheet.location("profiles", name));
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
            Format::List => finish(list::read(&list::unescaped(decode_plain(bytes)?), self.level.as_deref(), context)?),
            Format::ThinMaze => finish(thin_maze::read(&decode(bytes)?, context)?),
            Format::Asc => finish(asc::read(&decode_plain(bytes)?, context)?),
            Format::WallList => finish(wall_list::read(&decode_plain(bytes)?, self.wall_list, context)?),
            Format::Npy => finish(npy::read(bytes, context)?),
            Format::MovingAi => finish(moving_ai::read(&decode(bytes)?, context)?),
            Format::Meteor | Format::Chess | Format::Springs => {
                finish(contest::read(format, bytes, &self.limits, self.strict)?)
            }
            #[cfg(feature = "tiled")]
            Format::Tiled => finish(crate::formats::editors::tiled::read(
                &decode(bytes)?,
                links,
                self.rules.as_deref(),
                &self.limits,
            )?),
            #[cfg(feature = "images")]
            Format::Image => finish(crate::formats::raster::read_walls(bytes, context)?),
            #[cfg(feature = "images")]
            Format::CostImage => finish(crate::formats::raster::read_costs(bytes, context)?),
            #[cfg(feature = "ros")]
            Format::Ros => finish(crate::formats::raster::ros::read(&decode(bytes)?, links, context)?),
            _ => {
                let feature =
                    if matches!(format, Format::Image | Format::CostImage) { "images" } else { format.name() };
                Err(Error::invalid(format!("this build cannot read the format `{format}`"))
                    .with_help(format!("turn on the cargo feature `{feature}`")))
            }
        }
    }

    pub(super) fn finish(
        &self,
        import: Import<'_>,
        format: Format,
        path: Option<&Path>,
        links: &Links<'_>,
    ) -> Result<Loaded> {
        let Import { mut draft, mut warnings, notes, locator, character_at, mut water } = import;
        let laid =
            self.rules.as_deref().map(|rules| rules.lay_over(&mut draft, &self.limits, &mut warnings)).transpose()?;
        self.rules.iter().try_for_each(|rules| rules.check_tables(format, character_at.is_some(), &mut warnings))?;
        for rules in &self.profile_rules {
            rules.lay_over(&mut draft, &self.limits, &mut warnings)?;
        }
        if let Some(steps) = &self.steps {
            level_file::replace_steps(&mut draft.moves, steps);
        }
        draft.moves.corners = self.corners.unwrap_or(draft.moves.corners);
        (draft.hex, draft.wrap) = (self.hex.or(draft.hex), self.wrap.unwrap_or(draft.wrap));
        draft.moves.size = self.size.unwrap_or(draft.moves.size);
        draft.moves.diagonal = self.diagonal.unwrap_or(draft.moves.diagonal);
        draft.moves.average = self.average.unwrap_or(draft.moves.average);
        draft.moves.pay_start = self.pay_start.unwrap_or(draft.moves.pay_start);
        if (self.diagonal.is_some() || self.corners.is_some()) && draft.moves.steps != Steps::Eight {
            let flag = if self.diagonal.is_some() { "--diagonal" } else { "--corners" };
            return Err(Error::invalid(format!("`{flag}` has no effect without diagonal steps"))
                .with_help("add `--steps eight`"));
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
        warnings.extend(level.warnings());
        let warnings = repeats::shortened(warnings).into_iter().map(|it| it.located(locate).in_file(path)).collect();
        let files =
            path.into_iter().chain(self.rules_path.as_deref()).map(Path::to_owned).chain(links.take_all()).collect();
        Ok(Loaded { level, format, name: None, warnings, notes, files, profiles: Vec::new(), water })
    }

    /// Refuses a flag that a format would pass over, since the answer would not be the one that was asked for.
    fn refuse_idle_flags(&self, format: Format) -> Result<()> {
        use Format::*;
        let (is_table, marks) = (matches!(format, Csv | Sized), &self.marks);
        let is_grid = is_table || matches!(format, Maze | ThinMaze | List | Npy | Asc);
        let mark = marks.all().next().filter(|_| !is_grid && !matches!(format, MovingAi | Image | CostImage | Ros));
        let (flag, help) = match (mark, format) {
            (Some((flag, _)), Tiled | Ldtk) => (flag, "`[names]` in a rules file says what an editor's names mean"),
            (Some((flag, _)), Level) => (flag, "`[tiles]` says what a level file's characters mean"),
            (Some((flag, _)), _) => (flag, "to give a cell, use `--from` and `--to`"),
            _ if self.pushes && format != Sokoban => {
                ("--pushes", "give the tiles `cost = 0`, and set `push = 1` under `[moves]`")
            }
            _ if marks.are_costs && format == Image => ("--costs", "for a picture of costs, use `--format cost-image`"),
            _ if marks.are_costs && !is_grid => ("--costs", "leave it out"),
            _ if marks.labels.is_some() && !is_table => ("--labels", "leave it out, or add `--format csv`"),
            _ if self.wall_list.is_some() && format != WallList => ("--wall-list", "leave out `--format`"),
            _ => return Ok(()),
        };
        Err(Error::invalid(format!("`{flag}` has no effect on the format `{format}`")).with_help(help))
    }
}
