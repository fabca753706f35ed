//! The one way from a file to a level: detect, read, lay the rules over, check.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{Reader, repeats};
use crate::error::{Error, Result, Site};
use crate::formats::crowds::{self, scenario::Rows};
#[cfg(feature = "tiled")]
use crate::formats::editors::tiled;
use crate::formats::format::Format;
use crate::formats::grids::{asc, csv, list, maze, moving_ai, npy, thin_maze, wall_list};
use crate::formats::import::{Context, Import, Legend};
use crate::formats::level_file::{self, Sheet};
use crate::formats::links::Links;
use crate::formats::loaded::{LevelEntry, Loaded};
#[cfg(feature = "images")]
use crate::formats::raster;
use crate::formats::source::Source;
use crate::formats::text::{decode, decode_plain};
use crate::formats::{contest, detect};
use crate::game::Profiles;
use crate::level::{Cell, Draft, Level, Steps, TeamMoves, Tile};

impl Reader {
    pub(super) fn links<'a>(&'a self, path: Option<&'a Path>) -> Links<'a> {
        Links::beside(path, &self.limits, self.supplied.as_deref())
    }

    /// Reads the picked level; if none is picked, `all` of them or else the first.
    pub(super) fn read_levels(&self, source: Source<'_>, all: bool) -> Result<Vec<LevelEntry>> {
        let legend = self.legend(None);
        source.read_with(&self.limits, |bytes, path| {
            let named = self.format.or(self.wall_list.map(|_| Format::WallList));
            let format = named.map_or_else(|| detect::detect(bytes, path, self.context(&legend)), Ok)?;
            let links = self.links(path);
            self.refuse_idle_flags(format)?;
            let loaded = match format {
                Format::Sokoban => return self.read_collection(format, bytes, &links, all),
                Format::Ldtk if cfg!(feature = "ldtk") => return self.read_collection(format, bytes, &links, all),
                Format::Level => self.read_sheet(&Sheet::parse(&decode(bytes)?, &self.limits)?, &links),
                _ => self.with_profiles(None, |reader, context| reader.read_single(format, bytes, &links, context)),
            };
            Ok(vec![LevelEntry { name: None, loaded: Ok(loaded?) }])
        })
    }

    /// The characters of the rules, and of the profile that is being read. Those that only mark the places of walkers
    /// and chasers, there or in the level's `own` file, are its `.`.
    fn legend(&self, own: Option<&Sheet>) -> Legend {
        let mut legend =
            Legend::from_iter(self.rules.iter().chain(&self.profile_rules).flat_map(|it| it.legend().clone()));
        let tile_of = |it| legend.get(&it).or_else(|| own?.legend().get(&it)).cloned().or_else(|| Tile::built_in(it));
        let places = own.into_iter().chain(self.rules.as_deref()).flat_map(Sheet::place_characters);
        let bare = places.filter(|&character| tile_of(character).is_none());
        legend.extend(Vec::from_iter(bare.map(|character| (character, tile_of('.').unwrap_or_default()))));
        legend
    }

    fn context<'a>(&'a self, legend: &'a Legend) -> Context<'a> {
        Context { limits: &self.limits, legend, marks: &self.marks, is_named: self.format.is_some() }
    }

    pub(super) fn read_sheet(&self, sheet: &Sheet, links: &Links<'_>) -> Result<Loaded> {
        self.with_profiles(Some(sheet), |reader, context| {
            reader.finish(level_file::read(sheet, context)?, Format::Level, links)
        })
    }

    /// Reads the level, and then once more for each profile that its own file or the rules have. A crowd is checked
    /// against its profiles, so it is read last.
    pub(super) fn with_profiles(
        &self,
        own: Option<&Sheet>,
        read: impl Fn(&Self, Context<'_>) -> Result<Loaded>,
    ) -> Result<Loaded> {
        let read_by = |reader: &Self| read(reader, reader.context(&reader.legend(own)));
        let sheets = || own.into_iter().chain(self.rules.as_deref());
        let names = BTreeSet::from_iter(sheets().flat_map(Sheet::profile_names));
        let first = Self { played: names.is_empty().then(Vec::new), ..self.clone() };
        let (mut loaded, mut profiles) = (read_by(&first)?, Vec::new());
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
                loaded = variant.clone();
            }
            profiles.push((name.to_owned(), variant.level));
        }
        if loaded.lacks_crowd {
            loaded = read_by(&Self { played: Some(profiles.clone()), ..self.clone() })?;
        }
        Ok(Loaded { profiles, ..loaded })
    }

    fn read_single(&self, format: Format, bytes: &[u8], links: &Links<'_>, context: Context<'_>) -> Result<Loaded> {
        let finish = |import: Import<'_>| self.finish(import, format, links);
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
            Format::Tiled => finish(tiled::read(&decode(bytes)?, links, self.rules.as_deref(), &self.limits)?),
            #[cfg(feature = "images")]
            Format::Image => finish(raster::read_walls(bytes, context)?),
            #[cfg(feature = "images")]
            Format::CostImage => finish(raster::read_costs(bytes, context)?),
            #[cfg(feature = "ros")]
            Format::Ros => finish(raster::ros::read(&decode(bytes)?, links, context)?),
            #[cfg(feature = "mapf")]
            Format::Mapf => finish(crowds::instance::read(&decode_plain(bytes)?, context)?),
            _ => {
                let feature =
                    if matches!(format, Format::Image | Format::CostImage) { "images" } else { format.name() };
                Err(Error::invalid(format!("this build cannot read the format `{format}`"))
                    .with_help(format!("turn on the cargo feature `{feature}`")))
            }
        }
    }

    pub(super) fn finish(&self, import: Import<'_>, format: Format, links: &Links<'_>) -> Result<Loaded> {
        let Import { mut draft, mut warnings, mut notes, locator, characters, mut water } = import;
        let characters = characters.as_deref();
        let rows = self.lay_scenario(&mut draft, format)?;
        notes.extend(rows.as_ref().and_then(Rows::note));
        let laid = self
            .rules
            .as_deref()
            .map(|rules| rules.lay_over(&mut draft, characters, &self.limits, &mut warnings))
            .transpose()?;
        self.rules.iter().try_for_each(|rules| rules.check_tables(format, characters.is_some(), &mut warnings))?;
        for rules in &self.profile_rules {
            rules.lay_over(&mut draft, characters, &self.limits, &mut warnings)?;
        }
        self.apply_flags(&mut draft)?;
        draft.resolve_marks();
        let (starts, height) = (draft.starts.clone(), draft.grid.height());
        water.retain(|&cell| draft.grid.tile(cell).is_wall());
        let of_crowd = draft.crowd().into_iter().flat_map(|team| &team.walkers).flat_map(|piece| &piece.at);
        if starts.iter().chain(of_crowd).any(|&start| moving_ai::is_water(&water, start)) {
            moving_ai::open_water(&mut draft, &std::mem::take(&mut water));
        }
        let lacks_crowd = self.cast(&mut draft);
        let find = |site: &Site| {
            if let (Some(rows), &Site::Walker(walker, ..)) = (&rows, site) {
                return rows.locate(walker);
            }
            let in_rules = laid.as_ref().and_then(|laid| laid.locate(site, characters));
            in_rules.or_else(|| locator.as_ref()?(site))
        };
        // A start that no `start` key names is a mark on a tile.
        let mark = |site: &Site| if let Site::Start(index) = *site { starts.get(index) } else { None };
        let tile = |cell: &Cell| Site::Tile { x: cell.x, y: cell.z * height + cell.y, field: "wall" };
        let locate = |site: &Site| find(site).or_else(|| find(&tile(mark(site)?)));
        let level = Level::from_draft(draft, &self.limits).map_err(|error| error.located(locate))?;
        if rows.is_some() || format == Format::Mapf {
            crowds::scenario::check_goals(level.parts()).map_err(|error| error.located(locate))?;
        }
        warnings.extend(level.warnings());
        let warnings =
            repeats::shortened(warnings).into_iter().map(|it| it.located(locate).in_file(links.path)).collect();
        let own = [links.path, self.rules_path.as_deref(), self.scenario_path.as_deref()].into_iter().flatten();
        let files = own.map(Path::to_owned).chain(links.take_all()).collect();
        Ok(Loaded { level, format, name: None, warnings, notes, files, profiles: Vec::new(), water, lacks_crowd })
    }

    fn lay_scenario(&self, draft: &mut Draft, format: Format) -> Result<Option<Rows<'_>>> {
        let Some(scenario) = &self.scenario else { return Ok(None) };
        self.rules.iter().try_for_each(|rules| rules.refuse_walkers())?;
        // The multi-agent benchmarks are four-way, though their maps say `octile`.
        if format == Format::MovingAi {
            draft.moves.steps = Steps::Four;
        }
        scenario.lay_over(draft).map(Some)
    }

    /// Gives a crowd its profiles. If they have not been read, it takes the crowd out, and says so.
    fn cast(&self, draft: &mut Draft) -> bool {
        let Some(mut crowd) = draft.team.take_if(|team| team.moves == TeamMoves::AtOnce) else { return false };
        let Some(profiles) = &self.played else {
            draft.moves.wait.get_or_insert(1.0);
            return true;
        };
        crowd.profiles.extend(profiles.iter().cloned());
        let chosen = self.profile.as_ref().filter(|&name| crowd.profiles.contains_key(name));
        for piece in &mut crowd.walkers {
            piece.profile = piece.profile.take().or_else(|| chosen.cloned());
        }
        draft.team = Some(crowd);
        false
    }
}
