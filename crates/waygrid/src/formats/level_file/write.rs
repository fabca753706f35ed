//! Any level as a level file.

use super::glyphs::{Drawing, chaser_entries, is_built_in};
use super::spelling::{ToToml, cells, changed, entry, inline, key, list, section, table};
use crate::error::{Error, Result};
use crate::formats::{Loaded, Reader, Source};
use crate::level::{Cell, Chaser, Draft, Fire, Grid, Hazard, Level, Link, Piece, Portal, Team, Tile, Variable, Window};

impl Level {
    /// The level as a level file, which reads back equal. The profiles of a crowd are written as far as `[profiles]` can say
    /// them: none can lack a variable, an ability or a limit on moves that the level has.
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
        let reader = Reader::new().with_limits(self.limits().clone().with_file_size(u64::MAX));
        let is_whole = |read: Loaded| read.level == *self && profiles.iter().all(|it| read.profiles.contains(it));
        let reads_back = |text: &String| profiles.is_empty() || reader.read(Source::bytes(text)).is_ok_and(is_whole);
        let text = profiles.iter().all(|(_, profile)| size(profile) == size(self)).then(|| write(self, profiles));
        let error = Error::invalid("a profile differs from the level in more than `[profiles]` can say");
        text.filter(reads_back).ok_or(error.with_help("write each profile as a level of its own"))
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
    let is_listed = |name: &String| profiles.iter().any(|(listed, _)| listed == name);
    let played = level.crowd().into_iter().flat_map(|team| &team.profiles).filter(|(name, _)| !is_listed(name));
    let profiles = Vec::from_iter(profiles.iter().map(|(name, profile)| (name, profile)).chain(played));
    let levels = Vec::from_iter([level].into_iter().chain(profiles.iter().map(|&(_, profile)| profile)));
    let (draft, grid, empty) = (level.parts(), level.grid(), Draft::new(Grid::filled(1, 1, Tile::floor())));
    let (drawing, mut top) = (Drawing::of(&levels), vec!["version = 1".to_owned()]);
    changed!(top += draft, empty; title, hex, wrap);
    top.push(match &drawing.floors[..] {
        [] => format!("size = [{}, {}]", grid.width(), grid.height()),
        [map] if !grid.has_floors() => entry("map", map.clone()),
        floors => format!("floors = [{}]", floors.join(", ")),
    });
    top.extend((!drawing.shows_starts).then(|| entry("start", cells(grid, &draft.starts))));
    let mut out = top.join("\n") + "\n";
    let own = drawing.legend.iter().filter(|(glyph, kind)| !is_built_in(*glyph, &kind[0]));
    write_unit(&mut out, "", draft, &empty, own.map(|(glyph, kind)| (*glyph, &kind[0])).collect());
    for (tile, at) in drawing.undrawn.values() {
        table(&mut out, "[[cells]]", &[vec![entry("at", cells(grid, at))], tile_entries(grid, tile)].concat());
    }
    let mut goal = Vec::from_iter((!drawing.shows_goals).then(|| entry("at", cells(grid, &draft.goal.at))));
    changed!(goal += draft.goal, empty.goal; within, metric, safe, keys, by, condition as "if");
    section(&mut out, "[goal]", &goal);
    let mut frame = Vec::new();
    changed!(frame += draft.frame, empty.frame; origin, y_up, row_first, scale, centered);
    section(&mut out, "[frame]", &frame);
    write_lists(&mut out, draft);
    write_pieces(&mut out, draft, &drawing);
    // A crowd's profiles have a `wait` that the level may leave unsaid.
    let base = level.crowd().filter(|_| !profiles.is_empty()).map(|_| level.played_with(None));
    for (index, (name, profile)) in (1..).zip(profiles) {
        table(&mut out, &format!("[profiles.{}]", key(name)), &[]);
        let other = drawing.legend.iter().filter(|(_, kind)| kind[index] != kind[0]);
        let other = other.map(|(glyph, kind)| (*glyph, &kind[index])).collect();
        write_unit(
            &mut out,
            &format!("profiles.{}.", key(name)),
            profile.parts(),
            base.as_ref().map_or(draft, Level::parts),
            other,
        );
    }
    out
}

/// The tables that a profile can have, with what differs from `base`. `prefix` begins their headers.
fn write_unit(out: &mut String, prefix: &str, draft: &Draft, base: &Draft, tiles: Vec<(char, &Tile)>) {
    let vars = draft.vars.iter().filter(|(name, variable)| base.vars.get(*name) != Some(variable));
    let vars = vars.map(|(name, variable)| {
        let mut bounds = vec![entry("start", variable.start.toml())];
        changed!(bounds += variable, Variable::default(); min, max);
        entry(&key(name), if bounds.len() == 1 { variable.start.toml() } else { inline(&bounds) })
    });
    section(out, &format!("[{prefix}vars]"), &Vec::from_iter(vars));
    let tiles = tiles.into_iter().map(|(glyph, tile)| definition(&draft.grid, glyph, tile));
    section(out, &format!("[{prefix}tiles]"), &Vec::from_iter(tiles));
    let (mut moves, mut before) = (Vec::new(), base.moves.clone());
    changed!(moves += draft.moves, before; steps);
    super::replace_steps(&mut before, &draft.moves.steps);
    changed!(moves += draft.moves, before; diagonal, corners, wait, turn, facing, reverse, min_run, max_run);
    changed!(moves += draft.moves, before; color_change, max_climb, max_drop, timed_hops, script as "do", push, size);
    changed!(moves += draft.moves, before; average, pay_start, reach);
    section(out, &format!("[{prefix}moves]"), &moves);
    for (name, ability) in draft.abilities.iter().filter(|(name, it)| base.abilities.get(*name) != Some(it)) {
        let (mut entries, before) = (Vec::new(), base.abilities.get(name).cloned().unwrap_or_default());
        changed!(entries += ability, before; cost, charges, cooldown);
        table(out, &format!("[{prefix}abilities.{}]", key(name)), &entries);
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
        let mut entries = vec![entry("path", list(patrol.path().map(|cell| grid.show(cell))))];
        entries.extend((patrol.from > 0).then(|| entry("from", patrol.from.toml())));
        entries.push(entry("repeat", patrol.repeat.toml()));
        entries.extend(patrol.swap.then(|| entry("swap", true.toml())));
        table(out, "[[patrols]]", &entries);
    }
}

fn write_pieces(out: &mut String, draft: &Draft, drawing: &Drawing) {
    let place = |at: &[Cell]| drawing.letters.get(at).map_or_else(|| cells(&draft.grid, at), ToToml::toml);
    if let Some(team) = &draft.team {
        let mut entries = vec![entry("moves", team.moves.toml())];
        changed!(entries += team, Team::in_turn([]); leave, overlap);
        table(out, "[team]", &entries);
        for piece in &team.walkers {
            let (mut entries, plain) = (Vec::new(), Piece::at(piece.at.clone()));
            changed!(entries += piece, plain; name);
            entries.push(entry("at", place(&piece.at)));
            entries.extend((!piece.goal.is_empty()).then(|| entry("goal", place(&piece.goal))));
            changed!(entries += piece, plain; steps, mirror, profile);
            table(out, "[[walkers]]", &entries);
        }
    }
    for (chaser, at) in chaser_entries(draft) {
        let mut entries = vec![entry("at", place(&at))];
        changed!(entries += chaser, Chaser::new(chaser.at); speed, way);
        table(out, "[[chasers]]", &entries);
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
    let flags = [(tile.is_wall(), "wall"), (tile.marks_start(), "start"), (tile.marks_goal(), "goal")];
    let mut entries = Vec::from_iter(flags.iter().filter(|it| it.0).map(|(_, key)| entry(key, true.toml())));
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
    changed!(entries += rules, floor.rules(); condition as "if", script as "do", becomes);
    entries.extend(tile.has_crate().then(|| entry("crate", tile.crate_kind().map_or(true.toml(), ToToml::toml))));
    changed!(entries += rules, floor.rules(); plate, takes, button, stairs, label, symbol, fill);
    entries
}

fn window_entries(window: Window) -> Vec<String> {
    let mut entries = vec![entry("from", window.from.toml())];
    changed!(entries += window, Window::default(); until, every);
    entries
}

#[test]
fn every_level_reads_back_equal() {
    let check = |case: &crate::testing::Case| {
        let text = case.level.to_toml();
        // The characters that a profile changes are kept, so the second text can have more of them.
        let has_profiles = case.level.crowd().is_some_and(|crowd| !crowd.profiles.is_empty());
        match text.parse::<Level>() {
            Ok(level) if level == case.level && (has_profiles || level.to_toml() == text) => Ok(()),
            other => Err(format!("{text}\nreads back as {other:?}")),
        }
    };
    crate::testing::for_each_case(500, check);
    crate::testing::for_each_crowd(100, check);
}
