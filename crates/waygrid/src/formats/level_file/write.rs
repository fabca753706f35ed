//! Any level as a level file.

use std::collections::{BTreeMap, BTreeSet};

use super::glyphs::{Glyphs, is_built_in};
use super::spelling::{Keys, cells, flag, inline, key, list, number, section, show, string, table, unless, write_keys};
use crate::level::{
    Cell, Diagonal, Directions, Draft, Expr, Frame, Grid, Hazard, Level, Metric, Moves, Portal, Repeat, Steps, Tile,
    Variable, Window, Wrap,
};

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
        let draft = self.parts();
        let mut out = String::from("version = 1\n");
        let keys = vec![
            ("title", draft.title.as_deref().map(string)),
            ("hex", draft.hex.map(|hex| string(hex.name()))),
            ("wrap", unless(draft.wrap, Wrap::NONE, |wrap| string(wrap.name()))),
        ];
        write_keys(&mut out, keys);
        let goals_are_drawn = write_map(&mut out, draft);
        section(&mut out, "[moves]", moves(&draft.moves));
        for (name, ability) in &draft.abilities {
            let keys = vec![
                ("cost", unless(ability.cost, 0.0, number)),
                ("charges", ability.charges.map(show)),
                ("cooldown", unless(ability.cooldown, 0, show)),
            ];
            table(&mut out, &format!("[abilities.{}]", key(name)), keys);
        }
        let goal = &draft.goal;
        let keys = vec![
            ("at", (!goals_are_drawn).then(|| cells(&draft.grid, &goal.at))),
            ("within", unless(goal.within, 0, show)),
            ("metric", metric(goal.metric)),
            ("safe", flag(goal.safe)),
            ("keys", (!goal.keys.is_empty()).then(|| list(goal.keys.iter().map(|key| string(key))))),
            ("by", goal.by.map(show)),
            ("if", goal.condition.as_ref().map(expression)),
        ];
        section(&mut out, "[goal]", keys);
        section(&mut out, "[frame]", frame(&draft.frame));
        for link in &draft.links {
            let keys = vec![
                ("from", Some(draft.grid.show(link.from))),
                ("to", Some(draft.grid.show(link.to))),
                ("both", unless(link.both, true, show)),
                ("cost", link.cost.map(number)),
            ];
            table(&mut out, "[[links]]", keys);
        }
        write_dangers(&mut out, draft);
        out
    }

    /// A rules file that defines the level's map characters, which [`to_toml`](Self::to_toml) chooses anew. For
    /// waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn legend_to_toml(&self) -> String {
        let entry = |(character, tile): (&char, _)| {
            format!("tiles.{} = {}\n", string(&show(character)), inline(tile_keys(self.grid(), tile)))
        };
        self.characters().iter().map(entry).collect()
    }
}

/// Writes the map, the start, the variables and the tiles, and says whether the map shows the goal's cells.
fn write_map(out: &mut String, draft: &Draft) -> bool {
    let (Draft { starts, goal, legend, .. }, grid) = (draft, &*draft.grid.without_plane());
    const LARGEST_EMPTY_MAP_TO_DRAW: usize = 400;
    let glyphs = Glyphs::of(draft, grid);
    let is_drawn = glyphs.tiles[..] != [(&Tile::floor(), Some('.'))]
        || grid.has_floors()
        || grid.area() <= LARGEST_EMPTY_MAP_TO_DRAW;
    let mut marks = BTreeMap::new();
    let is_free = |mark| legend.get(&mark).is_none_or(|tile| is_built_in(mark, tile));
    let mut draw = |cells: &[Cell], mark| {
        cells.is_empty() || is_drawn && is_free(mark) && draw_marks(grid, cells, mark, &mut marks)
    };
    let (starts_are_drawn, goals_are_drawn) = (draw(starts, 'S'), draw(&goal.at, 'G'));
    let mut undrawn: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    if is_drawn {
        let floor_area = grid.width() as usize * grid.height() as usize;
        out.push_str(if grid.has_floors() { "floors = ['''\n" } else { "map = '''\n" });
        let mut marks = marks.into_iter().peekable();
        grid.ids().for_each(|index, id| {
            if index > 0 && index % floor_area == 0 {
                out.push_str("''', '''\n");
            }
            let tile = glyphs.index_of[id as usize];
            let mark = marks.next_if(|&(at, _)| at == index).map(|(_, mark)| mark);
            out.push(mark.or(glyphs.tiles[tile].1).unwrap_or_else(|| {
                undrawn.entry(tile).or_default().push(grid.cell(index));
                glyphs.blank
            }));
            if (index + 1) % grid.width() as usize == 0 {
                out.push('\n');
            }
        });
        out.push_str(if grid.has_floors() { "''']\n" } else { "'''\n" });
    } else {
        *out += &format!("size = [{}, {}]\n", grid.width(), grid.height());
    }
    write_keys(out, vec![("start", (!starts_are_drawn).then(|| cells(grid, starts)))]);
    for (index, (name, bounds)) in draft.vars.iter().enumerate() {
        *out += &format!("{}{} = {}\n", if index == 0 { "\n[vars]\n" } else { "" }, key(name), variable(bounds));
    }
    let drawn = glyphs.tiles.iter().filter_map(|&(tile, glyph)| Some((tile, glyph?)));
    let mut written = BTreeSet::new();
    for (tile, glyph) in drawn.chain(glyphs.named.iter().map(|(tile, glyph)| (tile, *glyph))) {
        if !is_built_in(glyph, tile) && written.insert(glyph) {
            let header = if written.len() == 1 { "\n[tiles]\n" } else { "" };
            *out += &format!("{header}{} = {}\n", string(&show(glyph)), inline(tile_keys(grid, tile)));
        }
    }
    for (tile, at) in undrawn {
        table(out, "[[cells]]", [vec![("at", Some(cells(grid, &at)))], tile_keys(grid, glyphs.tiles[tile].0)].concat());
    }
    goals_are_drawn
}

/// Marks the cells if reading the marks back gives the same list: they are bare floor, in the map's order.
fn draw_marks(grid: &Grid, cells: &[Cell], mark: char, marks: &mut BTreeMap<usize, char>) -> bool {
    let indices = cells.iter().map(|&cell| grid.index(cell));
    let can = indices.clone().is_sorted_by(|one, next| one < next)
        && cells.iter().all(|&cell| *grid.tile(cell) == Tile::floor() && !marks.contains_key(&grid.index(cell)));
    if can {
        marks.extend(indices.map(|index| (index, mark)));
    }
    can
}

fn write_dangers(out: &mut String, draft: &Draft) {
    let grid = &draft.grid;
    let mut hazards = draft.hazards.iter().peekable();
    while let Some(first @ Hazard { at, window, blast, .. }) = hazards.next() {
        let mut places = vec![at];
        while let Some(next) = hazards.next_if(|next| Hazard { at, ..*next } == first) {
            places.push(next.at);
        }
        let reach = vec![("blast", unless(blast, 0, show)), ("metric", metric(first.metric))];
        let keys = [vec![("at", Some(cells(grid, &places)))], window_keys(window), reach];
        table(out, "[[hazards]]", keys.concat());
    }
    for fires in draft.fires.chunk_by(|one, next| (one.from, one.pace) == (next.from, next.pace)) {
        let places: Vec<Cell> = fires.iter().map(|fire| fire.at).collect();
        let keys = vec![
            ("at", Some(cells(grid, &places))),
            ("from", unless(fires[0].from, 0, show)),
            ("pace", unless(fires[0].pace, 1, show)),
        ];
        table(out, "[[fires]]", keys);
    }
    for patrol in &draft.patrols {
        let repeat = match patrol.repeat {
            Repeat::Loop => "loop",
            Repeat::Bounce => "bounce",
            Repeat::Once => "once",
        };
        let keys = vec![
            ("path", Some(list(patrol.path().map(|cell| grid.show(cell))))),
            ("from", unless(patrol.from, 0, show)),
            ("repeat", Some(string(repeat))),
            ("swap", flag(patrol.swap)),
        ];
        table(out, "[[patrols]]", keys);
    }
}

fn tile_keys(grid: &Grid, tile: &Tile) -> Keys {
    let directions = |set: Directions| list(set.iter().map(|direction| string(direction.name())));
    let portal = |portal: &Portal| match portal {
        Portal::Named(name) => string(name),
        Portal::To(cell) => grid.show(*cell),
    };
    let computed = |expr: Option<&Expr>, literal: Option<String>| expr.map(expression).or(literal);
    let unpriced =
        tile.ticks_expr().cloned().into_iter().fold(Tile::floor().with_ticks(tile.ticks()), Tile::with_ticks_expr);
    let is_priced = (tile.cost(), tile.cost_expr()) != (unpriced.cost(), unpriced.cost_expr());
    vec![
        ("wall", flag(tile.is_wall())),
        ("deadly", computed(tile.deadly_expr(), flag(tile.is_deadly()))),
        ("cost", computed(tile.cost_expr(), Some(number(tile.cost()))).filter(|_| is_priced)),
        ("ticks", computed(tile.ticks_expr(), unless(tile.ticks(), 1, show))),
        ("color", tile.color().map(string)),
        ("height", unless(tile.height(), 0.0, number)),
        ("exits", unless(tile.exits(), Directions::ALL, directions)),
        ("entries", unless(tile.entries(), Directions::ALL, directions)),
        ("fences", unless(tile.fences(), Directions::NONE, directions)),
        ("spring", computed(tile.spring_expr(), tile.spring().map(show))),
        ("ice", computed(tile.ice_expr(), flag(tile.is_ice()))),
        ("conveyor", tile.conveyor().map(|direction| string(direction.name()))),
        ("portal", tile.portal().map(portal)),
        ("key", tile.key().map(string)),
        ("drop", tile.drop().map(string)),
        ("door", tile.door().map(string)),
        ("needs", tile.needs().map(string)),
        ("refills", tile.refills().map(string)),
        ("hazard", tile.hazard().map(|window| inline(window_keys(window)))),
        ("if", tile.condition().map(expression)),
        ("do", tile.script().map(|script| string(script.as_str()))),
        ("becomes", tile.becomes().map(|character| string(&show(character)))),
        ("crate", flag(tile.has_crate())),
        ("plate", tile.plate().map(string)),
        ("stairs", flag(tile.is_stairs())),
    ]
}

fn window_keys(Window { from, until, every }: Window) -> Keys {
    vec![("from", Some(show(from))), ("until", until.map(show)), ("every", every.map(show))]
}

fn moves(moves: &Moves) -> Keys {
    let steps = match &moves.steps {
        Steps::Four => None,
        Steps::Eight => Some(string("eight")),
        Steps::Knight => Some(string("knight")),
        Steps::Listed(steps) => Some(list(steps.iter().map(|step| format!("[{}, {}]", step.dx, step.dy)))),
    };
    vec![
        ("steps", steps),
        ("diagonal", unless(moves.diagonal, Diagonal::Sqrt2, |diagonal| number(diagonal.factor()))),
        ("corners", unless(moves.corners, 0, show)),
        ("wait", moves.wait.map(number)),
        ("turn", unless(moves.turn, 0.0, number)),
        ("facing", moves.facing.map(|direction| string(direction.name()))),
        ("reverse", unless(moves.reverse, true, show)),
        ("min_run", moves.min_run.map(show)),
        ("max_run", moves.max_run.map(show)),
        ("color_change", unless(moves.color_change, 0.0, number)),
        ("max_climb", moves.max_climb.map(number)),
        ("max_drop", moves.max_drop.map(number)),
        ("timed_hops", flag(moves.timed_hops)),
        ("do", moves.script.as_ref().map(|script| string(script.as_str()))),
        ("push", unless(moves.push, 0.0, number)),
        ("size", unless(moves.size, 1, show)),
        ("average", flag(moves.average)),
        ("pay_start", flag(moves.pay_start)),
    ]
}

fn variable(variable: &Variable) -> String {
    match *variable {
        Variable { start, min: None, max: None } => show(start),
        Variable { start, min, max } => {
            inline(vec![("start", Some(show(start))), ("min", min.map(show)), ("max", max.map(show))])
        }
    }
}

fn metric(metric: Metric) -> Option<String> {
    unless(metric, Metric::Manhattan, |metric| string(metric.name()))
}

fn expression(expr: &Expr) -> String {
    string(expr.as_str())
}

fn frame(frame: &Frame) -> Keys {
    vec![
        ("origin", unless(frame.origin, [0.0; 2], |origin| list(origin.into_iter().map(number)))),
        ("y_up", flag(frame.y_up)),
        ("row_first", flag(frame.row_first)),
        ("scale", unless(frame.scale, 1.0, number)),
        ("centered", flag(frame.centered)),
    ]
}

#[cfg(test)]
mod tests {
    use crate::level::Level;
    use crate::testing::for_each_case;

    #[test]
    fn every_level_reads_back_equal() {
        for_each_case(500, |case| {
            let text = case.level.to_toml();
            match text.parse::<Level>() {
                Ok(level) if level == case.level && level.to_toml() == text => Ok(()),
                other => Err(format!("{text}\nreads back as {other:?}")),
            }
        });
    }
}
