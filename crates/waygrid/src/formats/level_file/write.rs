//! Any level as a level file.

use std::collections::{BTreeMap, BTreeSet};

use super::glyphs::{self, Glyphs, Kind, is_built_in};
use super::spelling::{ToToml, cells, changed, entry, inline, key, list, section, table};
use crate::error::{Error, Result};
use crate::formats::{Format, Loaded, Reader, Source};
use crate::level::{Cell, Draft, Fire, Grid, Hazard, Level, Link, Patrol, Portal, Tile, Variable, Window};

impl Level {
    /// The level as a level file, which reads back equal.
    ///
    /// ```
    /// use waygrid::Level;
    ///
    /// let level = Level::from_map("S.#\n..G").build()?;
    /// assert_eq!(level.to_toml(), "version = 1\nmap = '''\nS.#\n..G\n'''\n");
    /// assert_eq!(level.to_toml().parse::<Level>()?, level);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn to_toml(&self) -> String {
        write(self, &[])
    }

    /// The level and its [profiles](crate::Loaded::profiles) as one level file, from which they all read back equal.
    ///
    /// ```
    /// use waygrid::{Reader, Source};
    ///
    /// let rules = "tiles.'~'.wall = true\nprofiles.duck.tiles.'~'.cost = 2";
    /// let pond = Reader::new().with_rules(Source::bytes(rules))?.read(Source::bytes("S~#G"))?;
    /// let text = pond.level.to_toml_with_profiles(&pond.profiles)?;
    /// assert_eq!(Reader::new().read(Source::bytes(&text))?.profiles, pond.profiles);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// A profile differs from the level in more than `[profiles]` can say. That can happen if it was built in code.
    pub fn to_toml_with_profiles(&self, profiles: &[(String, Level)]) -> Result<String> {
        let size = |level: &Level| [level.width(), level.height(), level.floors()];
        if profiles.iter().all(|(_, profile)| size(profile) == size(self)) {
            let text = write(self, profiles);
            let reader =
                Reader::new().with_format(Format::Level).with_limits(self.limits().clone().with_file_size(u64::MAX));
            let is_whole = |read: Loaded| read.level == *self && profiles.iter().all(|it| read.profiles.contains(it));
            if profiles.is_empty() || reader.read(Source::bytes(&text)).is_ok_and(is_whole) {
                return Ok(text);
            }
        }
        let error = Error::invalid("a profile differs from the level in more than `[profiles]` can say");
        Err(error.with_help("write each profile as a level of its own"))
    }

    /// A rules file that defines the level's map characters, which [`to_toml`](Self::to_toml) chooses anew. For
    /// waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn legend_to_toml(&self) -> String {
        let line = |(&glyph, tile)| format!("tiles.{}\n", definition(self.grid(), glyph, tile));
        self.characters().iter().map(line).collect()
    }
}

fn write(level: &Level, profiles: &[(String, Level)]) -> String {
    let levels = Vec::from_iter([level].into_iter().chain(profiles.iter().map(|(_, profile)| profile)));
    let (draft, grid, empty) = (level.parts(), level.grid(), Draft::new(Grid::filled(1, 1, Tile::floor())));
    let (map, mut top) = (Map::of(&levels), vec![entry("version", 1u8.toml())]);
    changed!(top += draft, empty; title, hex, wrap);
    top.push(map.entry);
    top.extend((!map.shows[0]).then(|| entry("start", cells(grid, &draft.starts))));
    let mut out = top.join("\n") + "\n";
    let tiles = |index: usize| {
        let is_new = |(glyph, kind): &&(char, Kind)| {
            if index == 0 { !is_built_in(*glyph, &kind[0]) } else { kind[index] != kind[0] }
        };
        Vec::from_iter(map.legend.iter().filter(is_new).map(|(glyph, kind)| definition(grid, *glyph, &kind[index])))
    };
    write_unit(&mut out, "", draft, &empty, &tiles(0));
    for (tile, at) in &map.undrawn {
        table(&mut out, "[[cells]]", &[vec![entry("at", cells(grid, at))], tile_entries(grid, tile)].concat());
    }
    let mut goal = Vec::from_iter((!map.shows[1]).then(|| entry("at", cells(grid, &draft.goal.at))));
    changed!(goal += draft.goal, empty.goal; within, metric, safe, keys, by, condition as "if");
    section(&mut out, "[goal]", &goal);
    let mut frame = Vec::new();
    changed!(frame += draft.frame, empty.frame; origin, y_up, row_first, scale, centered);
    section(&mut out, "[frame]", &frame);
    write_lists(&mut out, draft);
    for (index, (name, profile)) in (1..).zip(profiles) {
        table(&mut out, &format!("[profiles.{}]", key(name)), &[]);
        write_unit(&mut out, &format!("profiles.{}.", key(name)), profile.parts(), draft, &tiles(index));
    }
    out
}

/// The tables that a profile can have, with what differs from `base`. `prefix` begins their headers.
fn write_unit(out: &mut String, prefix: &str, draft: &Draft, base: &Draft, tiles: &[String]) {
    let vars = draft.vars.iter().filter(|(name, variable)| base.vars.get(*name) != Some(variable));
    let vars = vars.map(|(name, variable)| {
        let mut bounds = vec![entry("start", variable.start.toml())];
        changed!(bounds += variable, Variable::default(); min, max);
        entry(&key(name), if bounds.len() == 1 { variable.start.toml() } else { inline(&bounds) })
    });
    section(out, &format!("[{prefix}vars]"), &Vec::from_iter(vars));
    section(out, &format!("[{prefix}tiles]"), tiles);
    let (mut moves, mut before) = (Vec::new(), base.moves.clone());
    changed!(moves += draft.moves, before; steps);
    super::replace_steps(&mut before, &draft.moves.steps);
    changed!(moves += draft.moves, before; diagonal, corners, wait, turn, facing, reverse, min_run, max_run);
    changed!(moves += draft.moves, before; color_change, max_climb, max_drop, timed_hops, script as "do", push, size);
    changed!(moves += draft.moves, before; average, pay_start);
    section(out, &format!("[{prefix}moves]"), &moves);
    for (name, ability) in draft.abilities.iter().filter(|(name, it)| base.abilities.get(*name) != Some(it)) {
        let (mut entries, before) = (Vec::new(), base.abilities.get(name).cloned().unwrap_or_default());
        changed!(entries += ability, before; cost, charges, cooldown);
        table(out, &format!("[{prefix}abilities.{}]", key(name)), &entries);
    }
}

/// The map of a level and its profiles.
struct Map {
    /// `map`, `floors` or `size`, with its value.
    entry: String,
    /// Whether there is no need to list the starts, and the goal's cells.
    shows: [bool; 2],
    legend: Vec<(char, Kind)>,
    /// The tiles that got no character, with their cells.
    undrawn: Vec<(Tile, Vec<Cell>)>,
}

impl Map {
    fn of(levels: &[&Level]) -> Self {
        const LARGEST_EMPTY_MAP_TO_DRAW: usize = 400;
        let (grid, reserved) = (levels[0].grid(), glyphs::reserved(levels));
        let mut grids = Vec::from_iter(levels.iter().map(|level| level.grid().without_plane().into_owned()));
        let is_empty = |grid: &Grid| !grid.has_floors() && grid.used().all(|(_, tile)| *tile == Tile::floor());
        let mut is_drawn =
            grid.area() <= LARGEST_EMPTY_MAP_TO_DRAW || !glyphs::is_free('.', &reserved) || !grids.iter().all(is_empty);
        let shows = ['S', 'G'].map(|mark| {
            let lists = Vec::from_iter(levels.iter().map(|it| if mark == 'S' { it.starts() } else { &it.goal().at }));
            // A mark reads back as the same list if its cells are bare floor, in the map's order.
            let is_bare = |&cell: &Cell| grids.iter().all(|grid| *grid.tile(cell) == Tile::floor());
            let fits =
                lists[0].is_sorted_by(|one, next| grid.index(*one) < grid.index(*next)) && lists[0].iter().all(is_bare);
            // A profile has other ends only through marks on its tiles.
            let differs = lists.iter().any(|list| *list != lists[0]);
            is_drawn |= differs;
            let shows = differs || lists[0].is_empty() || is_drawn && fits && glyphs::is_free(mark, &reserved);
            for (grid, list) in grids.iter_mut().zip(lists).filter(|_| shows) {
                let marked = |tile: Tile| if mark == 'S' { tile.with_start(true) } else { tile.with_goal(true) };
                list.iter().for_each(|&cell| grid.set(cell, marked(grid.tile_copy(cell))));
            }
            shows
        });
        let Glyphs { kinds, cells, named, blank } = Glyphs::of(levels, &grids, &reserved);
        let (width, mut undrawn) = (grid.width() as usize, BTreeMap::<u32, Vec<Cell>>::new());
        let mut glyphs = (0..).zip(cells).map(|(index, kind)| {
            kinds[kind as usize].1.unwrap_or_else(|| {
                undrawn.entry(kind).or_default().push(grid.cell(index));
                blank
            })
        });
        let mut floor = || {
            let rows = (0..grid.height()).map(|_| String::from_iter(glyphs.by_ref().take(width).chain(['\n'])));
            format!("'''\n{}'''", String::from_iter(rows))
        };
        let entry = match () {
            () if !is_drawn => format!("size = [{width}, {}]", grid.height()),
            () if grid.has_floors() => {
                format!("floors = [{}]", Vec::from_iter((0..grid.floors()).map(|_| floor())).join(", "))
            }
            () => entry("map", floor()),
        };
        let undrawn = undrawn.into_iter().map(|(kind, cells)| (kinds[kind as usize].0[0].clone(), cells)).collect();
        let (drawn, mut seen) = (kinds.into_iter().filter_map(|(kind, glyph)| Some((glyph?, kind))), BTreeSet::new());
        Self { entry, shows, legend: drawn.chain(named).filter(|(glyph, _)| seen.insert(*glyph)).collect(), undrawn }
    }
}

fn write_lists(out: &mut String, draft: &Draft) {
    let grid = &draft.grid;
    for link in &draft.links {
        let mut entries = vec![entry("from", grid.show(link.from)), entry("to", grid.show(link.to))];
        changed!(entries += link, Link::new(link.from, link.to); both, cost);
        table(out, "[[links]]", &entries);
    }
    let mut hazards = draft.hazards.iter().peekable();
    while let Some(first @ Hazard { at, window, .. }) = hazards.next() {
        let alike = std::iter::from_fn(|| hazards.next_if(|next| Hazard { at, ..*next } == first).map(|next| next.at));
        let mut entries = vec![entry("at", cells(grid, &Vec::from_iter([at].into_iter().chain(alike))))];
        entries.extend(window_entries(window));
        changed!(entries += first, Hazard::new(at, window); blast, metric);
        table(out, "[[hazards]]", &entries);
    }
    for fires in draft.fires.chunk_by(|one, next| (one.from, one.pace) == (next.from, next.pace)) {
        let mut entries = vec![entry("at", cells(grid, &Vec::from_iter(fires.iter().map(|fire| fire.at))))];
        changed!(entries += fires[0], Fire::new(fires[0].at); from, pace);
        table(out, "[[fires]]", &entries);
    }
    for patrol in &draft.patrols {
        let (mut entries, usual) =
            (vec![entry("path", list(patrol.path().map(|cell| grid.show(cell))))], Patrol::new(None::<Cell>));
        changed!(entries += patrol, usual; from);
        entries.push(entry("repeat", patrol.repeat.toml()));
        changed!(entries += patrol, usual; swap);
        table(out, "[[patrols]]", &entries);
    }
}

/// An entry of `[tiles]`.
fn definition(grid: &Grid, glyph: char, tile: &Tile) -> String {
    let mut entries = tile_entries(grid, tile);
    // Without this, reading it would warn.
    entries.extend((glyph == '#' && !tile.is_wall()).then(|| entry("wall", false.toml())));
    entry(&glyph.toml(), inline(&entries))
}

fn tile_entries(grid: &Grid, tile: &Tile) -> Vec<String> {
    let (floor, rules) = (Tile::floor(), tile.rules());
    let flags = [("wall", tile.is_wall()), ("start", tile.marks_start()), ("goal", tile.marks_goal())];
    let mut entries =
        Vec::from_iter(flags.iter().filter(|(_, is_set)| *is_set).map(|(key, _)| entry(key, true.toml())));
    changed!(entries += rules, floor.rules(); deadly, deadly_expr as "deadly");
    let unpriced =
        tile.ticks_expr().cloned().into_iter().fold(Tile::floor().with_ticks(tile.ticks()), Tile::with_ticks_expr);
    if (tile.cost(), tile.cost_expr()) != (unpriced.cost(), unpriced.cost_expr()) {
        entries.push(entry("cost", tile.cost_expr().map_or_else(|| tile.cost().toml(), ToToml::toml)));
    }
    changed!(entries += rules, floor.rules(); ticks, ticks_expr as "ticks", color, height, exits, entries, fences);
    changed!(entries += rules, floor.rules(); spring, spring_expr as "spring", ice, ice_expr as "ice", conveyor);
    entries.extend(tile.portal().map(|portal| match portal {
        Portal::Named(name) => entry("portal", name.toml()),
        Portal::To(cell) => entry("portal", grid.show(*cell)),
    }));
    changed!(entries += rules, floor.rules(); key, drop, door, needs, refills);
    entries.extend(tile.hazard().map(|window| entry("hazard", inline(&window_entries(window)))));
    changed!(entries += rules, floor.rules(); condition as "if", script as "do", becomes, has_crate as "crate", plate, stairs);
    entries
}

fn window_entries(window: Window) -> Vec<String> {
    let mut entries = vec![entry("from", window.from.toml())];
    changed!(entries += window, Window::default(); until, every);
    entries
}

#[test]
fn every_level_reads_back_equal() {
    crate::testing::for_each_case(500, |case| {
        let text = case.level.to_toml();
        match text.parse::<Level>() {
            Ok(level) if level == case.level && level.to_toml() == text => Ok(()),
            other => Err(format!("{text}\nreads back as {other:?}")),
        }
    });
}
