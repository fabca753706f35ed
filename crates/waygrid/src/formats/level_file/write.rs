//! Any level as a level file.

use std::collections::BTreeMap;

use super::glyphs::{Glyphs, built_in};
use crate::level::{
    Cell, Diagonal, Directions, Draft, Frame, Grid, Hazard, Level, Moves, Portal, Repeat, Steps, Tile, Window,
};

/// Keys with their values as TOML. A key with no value is at its default, and is left out.
type Keys = Vec<(&'static str, Option<String>)>;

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
        let goals_are_drawn = write_map(&mut out, draft);
        section(&mut out, "[moves]", moves(&draft.moves));
        for (name, ability) in &draft.abilities {
            let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
            let keys = vec![
                ("cost", unless(ability.cost, 0.0, number)),
                ("charges", ability.charges.map(show)),
                ("cooldown", unless(ability.cooldown, 0, show)),
            ];
            table(&mut out, &format!("[abilities.{}]", if is_bare { name.clone() } else { string(name) }), keys);
        }
        let goal = &draft.goal;
        let keys = vec![
            ("at", (!goals_are_drawn).then(|| cells(&goal.at))),
            ("within", unless(goal.within, 0, show)),
            ("safe", flag(goal.safe)),
            ("keys", (!goal.keys.is_empty()).then(|| list(goal.keys.iter().map(|key| string(key))))),
            ("by", goal.by.map(show)),
        ];
        section(&mut out, "[goal]", keys);
        section(&mut out, "[frame]", frame(&draft.frame));
        write_dangers(&mut out, draft);
        out
    }
}

/// Writes the map, the start and the tiles, and says whether the map shows the goal's cells.
fn write_map(out: &mut String, Draft { grid, starts, goal, .. }: &Draft) -> bool {
    const LARGEST_EMPTY_MAP_TO_DRAW: usize = 400;
    let glyphs = Glyphs::of(grid);
    let is_drawn = glyphs.tiles[..] != [(&Tile::floor(), Some('.'))] || grid.area() <= LARGEST_EMPTY_MAP_TO_DRAW;
    let mut marks = BTreeMap::new();
    let mut draw = |cells: &[Cell], mark| cells.is_empty() || is_drawn && draw_marks(grid, cells, mark, &mut marks);
    let (starts_are_drawn, goals_are_drawn) = (draw(starts, 'S'), draw(&goal.at, 'G'));
    let mut undrawn: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    if is_drawn {
        out.push_str("map = '''\n");
        let mut marks = marks.into_iter().peekable();
        grid.ids().for_each(|index, id| {
            let tile = glyphs.index_of[id as usize];
            let mark = marks.next_if(|&(at, _)| at == index).map(|(_, mark)| mark);
            out.push(mark.or(glyphs.tiles[tile].1).unwrap_or_else(|| {
                undrawn.entry(tile).or_default().push(grid.cell(index));
                '.'
            }));
            if (index + 1) % grid.width() as usize == 0 {
                out.push('\n');
            }
        });
        out.push_str("'''\n");
    } else {
        *out += &format!("size = [{}, {}]\n", grid.width(), grid.height());
    }
    write_keys(out, vec![("start", (!starts_are_drawn).then(|| cells(starts)))]);
    let defined =
        glyphs.tiles.iter().filter_map(|&(tile, glyph)| Some((tile, glyph.filter(|_| built_in(tile).is_none())?)));
    for (index, (tile, glyph)) in defined.enumerate() {
        *out += &format!("{}\"{glyph}\" = {}\n", if index == 0 { "\n[tiles]\n" } else { "" }, inline(tile_keys(tile)));
    }
    for (tile, at) in undrawn {
        table(out, "[[cells]]", [vec![("at", Some(cells(&at)))], tile_keys(glyphs.tiles[tile].0)].concat());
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
    let mut hazards = draft.hazards.iter().peekable();
    while let Some(Hazard { at, window, blast, .. }) = hazards.next() {
        let mut places = vec![at];
        while let Some(next) = hazards.next_if(|next| (next.window, next.blast) == (window, blast)) {
            places.push(next.at);
        }
        let keys = [vec![("at", Some(cells(&places)))], window_keys(window), vec![("blast", unless(blast, 0, show))]];
        table(out, "[[hazards]]", keys.concat());
    }
    for fires in draft.fires.chunk_by(|one, next| (one.from, one.pace) == (next.from, next.pace)) {
        let places: Vec<Cell> = fires.iter().map(|fire| fire.at).collect();
        let keys = vec![
            ("at", Some(cells(&places))),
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
            ("path", Some(list(patrol.path().map(show)))),
            ("from", unless(patrol.from, 0, show)),
            ("repeat", Some(string(repeat))),
            ("swap", flag(patrol.swap)),
        ];
        table(out, "[[patrols]]", keys);
    }
}

fn tile_keys(tile: &Tile) -> Keys {
    let directions = |set: Directions| list(set.iter().map(|direction| string(direction.name())));
    let portal = |portal: &Portal| match portal {
        Portal::Named(name) => string(name),
        Portal::To(cell) => show(cell),
    };
    vec![
        ("wall", flag(tile.is_wall())),
        ("deadly", flag(tile.is_deadly())),
        ("cost", unless(tile.cost(), 1.0, number)),
        ("color", tile.color().map(string)),
        ("height", unless(tile.height(), 0.0, number)),
        ("exits", unless(tile.exits(), Directions::ALL, directions)),
        ("entries", unless(tile.entries(), Directions::ALL, directions)),
        ("spring", tile.spring().map(show)),
        ("ice", flag(tile.is_ice())),
        ("conveyor", tile.conveyor().map(|direction| string(direction.name()))),
        ("portal", tile.portal().map(portal)),
        ("key", tile.key().map(string)),
        ("drop", tile.drop().map(string)),
        ("door", tile.door().map(string)),
        ("needs", tile.needs().map(string)),
        ("refills", tile.refills().map(string)),
        ("hazard", tile.hazard().map(|window| inline(window_keys(window)))),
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
    ]
}

fn frame(frame: &Frame) -> Keys {
    vec![
        ("origin", unless(frame.origin, [0.0; 2], |origin| list(origin.into_iter().map(number)))),
        ("y_up", flag(frame.y_up)),
        ("row_first", flag(frame.row_first)),
        ("scale", unless(frame.scale, 1.0, number)),
    ]
}

/// A table that is left out if it has nothing to say.
fn section(out: &mut String, header: &str, keys: Keys) {
    if keys.iter().any(|(_, value)| value.is_some()) {
        table(out, header, keys);
    }
}

fn table(out: &mut String, header: &str, keys: Keys) {
    out.extend(["\n", header, "\n"]);
    write_keys(out, keys);
}

fn assignments(keys: Keys) -> impl Iterator<Item = String> {
    keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)))
}

fn write_keys(out: &mut String, keys: Keys) {
    assignments(keys).for_each(|line| out.extend([&line, "\n"]));
}

fn inline(keys: Keys) -> String {
    format!("{{ {} }}", assignments(keys).collect::<Vec<_>>().join(", "))
}

fn unless<T: PartialEq>(value: T, default: T, write: impl FnOnce(T) -> String) -> Option<String> {
    (value != default).then(|| write(value))
}

fn flag(value: bool) -> Option<String> {
    unless(value, false, show)
}

fn show(value: impl ToString) -> String {
    value.to_string()
}

fn number(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e15 { show(value as i64) } else { format!("{value:?}") }
}

fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if character.is_control() => quoted += &format!("\\u{:04X}", character as u32),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

fn cells(cells: &[Cell]) -> String {
    if let [only] = cells { show(only) } else { list(cells.iter().map(show)) }
}

/// On one line if it is short, and else ten items to a line.
fn list(items: impl Iterator<Item = String>) -> String {
    const PER_LINE: usize = 10;
    let items: Vec<String> = items.collect();
    if items.len() <= PER_LINE {
        return format!("[{}]", items.join(", "));
    }
    let lines: String = items.chunks(PER_LINE).map(|line| format!("  {},\n", line.join(", "))).collect();
    format!("[\n{lines}]")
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
