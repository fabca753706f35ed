//! A random grid, written in every form and with ordinary clutter round it, gives the right cost or is refused.

use std::collections::{BTreeMap, BinaryHeap};

use fastrand::Rng;
use waygrid::{Cell, ErrorKind, Query, Reader, Solver, Source};

use super::npy;

/// Costs by row, of which `None` is a wall. The way is from the first cell to the last, and both are open.
struct Grid {
    rows: Vec<Vec<Option<u32>>>,
    has_costs: bool,
}

impl Grid {
    fn random(dice: &mut Rng, has_costs: bool) -> Self {
        let (width, height, most) = (dice.usize(2..8), dice.usize(2..8), dice.choice([3, 9]).unwrap());
        let mut cell = || (dice.u8(..4) > 0).then(|| if has_costs { dice.u32(1..=most) } else { 1 });
        let mut rows = Vec::from_iter((0..height).map(|_| Vec::from_iter((0..width).map(|_| cell()))));
        (rows[0][0], rows[height - 1][width - 1]) = (Some(1), Some(1));
        Self { rows, has_costs }
    }

    fn size(&self) -> (usize, usize) {
        (self.rows[0].len(), self.rows.len())
    }

    fn at(&self, x: usize, y: usize) -> Option<u32> {
        *self.rows.get(y)?.get(x)?
    }

    fn cheapest(&self) -> Option<f64> {
        let (mut open, mut done) = (BinaryHeap::from([(0i64, 0usize, 0usize)]), BTreeMap::new());
        while let Some((gain, x, y)) = open.pop() {
            if *done.entry((x, y)).or_insert(gain) == gain {
                let near = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
                let fresh = near.into_iter().filter(|cell| !done.contains_key(cell));
                open.extend(fresh.filter_map(|(x, y)| Some((gain - i64::from(self.at(x, y)?), x, y))));
            }
        }
        done.get(&(self.size().0 - 1, self.size().1 - 1)).map(|&gain| -gain as f64)
    }

    /// Each row's cells. A grid of only walls has `floor` in place of costs.
    fn cells(&self, wall: &str, floor: &str) -> Vec<Vec<String>> {
        let open = |cost: u32| if self.has_costs { cost.to_string() } else { floor.to_owned() };
        self.rows.iter().map(|row| row.iter().map(|cell| cell.map_or(wall.to_owned(), open)).collect()).collect()
    }

    fn joined(&self, wall: &str, floor: &str, gap: &str) -> Vec<String> {
        self.cells(wall, floor).iter().map(|row| row.join(gap)).collect()
    }

    /// Walls between cells, all round each cell that is a wall.
    fn thin(&self, [post, across, down]: [&str; 3], pitch: usize) -> String {
        let (width, height) = self.size();
        let wall = |is_open: bool, stroke: &str, count| if is_open { " " } else { stroke }.repeat(count);
        let is_open = |one: (usize, usize), x, y| self.at(one.0, one.1).is_some() && self.at(x, y).is_some();
        let mut text = String::new();
        for y in 0..=height {
            let tops = (0..width).map(|x| wall(is_open((x, y.wrapping_sub(1)), x, y), across, pitch) + post);
            text += &format!("{post}{}\n", String::from_iter(tops));
            let sides = (0..=width).map(|x| wall(is_open((x.wrapping_sub(1), y), x, y), down, 1));
            text.extend((y < height).then(|| Vec::from_iter(sides).join(&" ".repeat(pitch)) + "\n"));
        }
        text
    }
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The forms that are text: each one's name, content and reader.
fn texts(grid: &Grid, dice: &mut Rng) -> Vec<(&'static str, String, Reader)> {
    let ((width, height), plain) = (grid.size(), Reader::new);
    // A flag for walls that are not there is refused, so none is given then.
    let has_walls = grid.rows.iter().flatten().any(Option::is_none);
    let named = |wall: &str, floor: &str| match (has_walls, grid.has_costs) {
        (true, _) => plain().with_wall(wall),
        (false, true) => plain(),
        (false, false) => plain().with_floor(floor),
    };
    let (wall, floor) = if grid.has_costs { ("-1", "") } else { dice.choice([("1", "0"), ("0", "1")]).unwrap() };
    let (numbers, rows) = (|| named(wall, floor), |gap| grid.joined(wall, floor, gap));
    let gap = dice.choice([",", ";", "\t", ", "]).unwrap();
    let counted = |gap| Vec::from_iter((0..width).map(|x| x.to_string())).join(gap);
    let indexed = |gap| lines((0..).zip(rows(gap)).map(|(y, row)| format!("{y}{gap}{row}")));
    let nested = |[open, close]: [&str; 2], gap, between: &str, rows: Vec<Vec<String>>| {
        let rows = Vec::from_iter(rows.iter().map(|row| format!("{open}{}{close}", row.join(gap))));
        format!("{open}{}{close}", rows.join(between))
    };
    let written = |write: &dyn Fn(&str) -> String| {
        Vec::from_iter(grid.cells(wall, floor).iter().map(|row| Vec::from_iter(row.iter().map(|cell| write(cell)))))
    };
    let list = nested(["[", "]"], ", ", ",\n ", grid.cells(wall, floor));
    let scientific = lines(written(&|cell| format!("{cell}.000000000000000000e+00")).iter().map(|row| row.join(" ")));
    let (drawn, ends) = (lines(grid.joined("#", ".", "")), format!("1 1 {height} {width}"));
    let letters = Vec::from_iter(('a'..).take(width).map(String::from)).join(",");
    let header = format!("ncols {width}\nnrows {height}\nxllcorner 5\nyllcorner 7\ncellsize 30\nNODATA_value -9999");
    let raster = plain().with_steps(waygrid::Steps::Four).with_average(false);
    let mut forms = vec![
        ("level", format!("map = '''\n{drawn}'''\n"), plain()),
        ("maze", drawn.clone(), plain()),
        ("maze of letters", lines(grid.joined("X", "o", "")), named("X", "o")),
        ("maze with gaps", lines(grid.joined("#", ".", " ")), plain()),
        ("sized maze", format!("{height} {width}\n{drawn}"), plain()),
        ("ends before a maze", format!("{height} {width}\n1 1\n{height} {width}\n{drawn}"), plain()),
        ("ends after a maze", format!("{width} {height}\n{drawn}{ends}\n"), plain()),
        ("floors", format!("2 {height} {width}\n{drawn}\n{drawn}\n0 0 0\n"), plain()),
        ("strings", format!("{:?}", grid.joined("#", ".", "")), plain()),
        ("table", lines(rows(gap)), numbers()),
        ("table with spaces", lines(rows(" ")), numbers()),
        ("table under letters", format!("{letters}\n{}", lines(rows(","))), numbers()),
        ("sized table", format!("{height} {width}\n{}", lines(rows(" "))), numbers()),
        ("ends after a table", format!("{height} {width}\n{}{ends}\n", lines(rows(" "))), numbers()),
        ("spreadsheet", lines(grid.joined("x", "", dice.choice([",", ";", "\t"]).unwrap())), named("x", "")),
        ("pandas", format!(",{}\n{}", counted(","), indexed(",")), numbers()),
        ("pandas with names", format!(",{letters}\n{}", indexed(",")), numbers()),
        ("pandas with an index's name", format!("row,{}\n{}", counted(","), indexed(",")), numbers()),
        ("pandas printed", format!("   {}\n{}", counted("  "), indexed("  ")), numbers()),
        ("savetxt", scientific.clone(), numbers()),
        ("savetxt with remarks", format!("# my map\n{scientific}# the end\n"), numbers()),
        ("list", format!("grid = {list}\n"), numbers()),
        ("list in a program", format!("import sys\n\ngrid = np.array({list})\nprint(go(grid, (0, 0)))\n"), numbers()),
        ("braces", format!("int g[9][9] = {};", nested(["{", "}"], ", ", ", ", grid.cells(wall, floor))), numbers()),
        ("printed array", nested(["[", "]"], " ", "\n ", grid.cells(wall, floor)), numbers()),
        ("typed list", nested(["[", "]"], ", ", ", ", written(&|cell| format!("np.int64({cell})"))), numbers()),
        ("asc", format!("{header}\n{}", lines(grid.joined("-9999", "1", " "))), raster),
    ];
    // Two columns that are numbered 0 and 1, or two such rows, are what a grid may have too.
    forms.extend(
        (width > 2).then(|| ("doubtful: no index", format!("{}\n{}", counted(","), lines(rows(","))), numbers())),
    );
    forms.extend((height > 2).then(|| ("doubtful: no header", indexed(","), numbers())));
    forms.push(("doubtful: named index", format!("id,{letters}\n{}", indexed(",")), numbers()));
    forms.push(("doubtful: two lists", format!("grid = {list}\npath = {:?}", [(0, 1); 20]), numbers()));
    if grid.has_costs {
        return forms;
    }
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let walls = lines(cells.filter(|&(x, y)| grid.at(x, y).is_none()).map(|(x, y)| format!("{x}{gap}{y}")));
    let moving_ai = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", lines(grid.joined("@", ".", "")));
    forms.extend([
        ("bits", lines(rows("")), numbers()),
        ("ends after bits", format!("{height} {width}\n{}{ends}\n", lines(rows(""))), numbers()),
        ("thin walls", grid.thin(["+", "-", "|"], dice.usize(2..5)), plain()),
        ("micromouse", grid.thin(["o", "-", "|"], 3), plain()),
        ("box characters", grid.thin(["┼", "─", "│"], 3), plain()),
        ("doubtful: narrow cells", grid.thin(["+", "-", "|"], 1), plain()),
        ("doubtful: no wall named", lines(rows(gap)), if has_walls { plain() } else { numbers() }),
        ("wall list", walls, plain().with_wall_list(width as u32, height as u32)),
        ("movingai", moving_ai, plain().with_steps(waygrid::Steps::Four)),
    ]);
    forms
}

/// The forms that programs write, which take no clutter.
fn files(grid: &Grid) -> Vec<(&'static str, Vec<u8>, Reader)> {
    let (width, height) = grid.size();
    let costs = grid.rows.iter().flatten().flat_map(|cell| cell.map_or(f64::INFINITY, f64::from).to_le_bytes());
    let mut forms =
        vec![("npy", npy("<f8", "False", &format!("{height}, {width}"), &Vec::from_iter(costs)), Reader::new())];
    let bits = grid.joined("1", "0", ",").join(",");
    let tiled = format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t"/><layer name="Walls" width="{width}" height="{height}">
        <data encoding="csv">{bits}</data></layer></map>"#
    );
    let ldtk = format!(
        r#"{{"jsonVersion": "1.5.3", "defs": {{"layers": [], "entities": [], "tilesets": []}}, "levels": [{{
        "identifier": "L", "pxWid": {width}, "pxHei": {height}, "layerInstances": [{{"__identifier": "Walls",
        "__type": "IntGrid", "__cWid": {width}, "__cHei": {height}, "__gridSize": 1, "intGridCsv": [{bits}]}}]}}]}}"#
    );
    let picture = format!("P2 {width} {height} 255\n{}", lines(grid.joined("0", "255", " ")));
    let others = [
        ("tiled", tiled, cfg!(feature = "tiled")),
        ("ldtk", ldtk, cfg!(feature = "ldtk")),
        ("image", picture, cfg!(feature = "images")),
    ];
    let built = others.into_iter().filter(|&(.., is_built)| is_built && !grid.has_costs);
    forms.extend(built.map(|(name, text, _)| (name, text.into_bytes(), Reader::new())));
    forms
}

fn cluttered(mut text: String, dice: &mut Rng) -> Vec<u8> {
    let changes: [fn(&str) -> String; 9] = [
        |text| text.lines().map(|line| format!("  {line}\n")).collect(),
        |text| text.replace('\n', " \n"),
        |text| format!("```\n{}\n```\n", text.trim_end_matches('\n')),
        |text| format!("Input:\n{text}"),
        |text| format!("My first map\n\n{text}"),
        |text| format!("\n\n{text}\n\n"),
        |text| text.trim_end_matches('\n').to_owned(),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{FEFF}{text}"),
    ];
    for change in changes.into_iter().filter(|_| dice.u8(..5) == 0) {
        text = change(&text);
    }
    match text.starts_with('\u{FEFF}') && dice.bool() {
        true => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        false => text.into_bytes(),
    }
}

#[test]
fn every_form_is_read_rightly_or_refused() {
    let cases = std::env::var("WAYGRID_CASES").map_or(150, |cases| cases.parse().unwrap());
    let (mut tally, mut wrong) = (BTreeMap::<_, (u32, Vec<String>)>::new(), BTreeMap::new());
    for seed in 0..cases {
        let dice = &mut Rng::with_seed(seed);
        let grid = Grid::random(dice, seed % 3 == 0);
        let texts = texts(&grid, dice).into_iter().map(|(name, text, reader)| (name, cluttered(text, dice), reader));
        for (name, bytes, reader) in texts.chain(files(&grid)) {
            let ((width, height), (tried, refusals)) = (grid.size(), tally.entry(name).or_default());
            let shown = || format!("seed {seed}, {name}:\n{}\n", String::from_utf8_lossy(&bytes));
            *tried += 1;
            match reader.read(Source::bytes(&bytes)) {
                Ok(loaded) => {
                    let size = (loaded.level.width() as usize, loaded.level.height() as usize);
                    let query = Query::between((0, 0), Cell::new(width as u32 - 1, height as u32 - 1));
                    let cost =
                        Solver::new(loaded.level).solve(&query).map(|it| it.route().map(|it| it.cost().as_f64()));
                    if (size, &cost, loaded.warnings.len()) != ((width, height), &Ok(grid.cheapest()), 0) {
                        wrong
                            .entry(name)
                            .or_insert_with(|| format!("{}{size:?}, {cost:?}, {:?}", shown(), loaded.warnings));
                    }
                }
                Err(error) if error.kind() == ErrorKind::Invalid => refusals.push(format!("{}{error}", shown())),
                Err(error) => panic!("{}{error}", shown()),
            }
        }
    }
    // A reader that refused everything would pass so far.
    for (name, (tried, refusals)) in tally.iter().filter(|(name, _)| !name.starts_with("doubtful")) {
        let most = if *name == "spreadsheet" || name.contains("table") { tried / 4 } else { tried / 10 };
        if refusals.len() > most as usize {
            wrong
                .entry(name)
                .or_insert_with(|| format!("{} of {tried} are refused, such as {}", refusals.len(), refusals[0]));
        }
    }
    assert!(wrong.is_empty(), "{}", Vec::from_iter(wrong.into_values()).join("\n\n"));
}
