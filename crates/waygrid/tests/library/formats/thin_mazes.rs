//! Mazes with walls between their cells.

use waygrid::{Format, Reader, Source, Wrap};

use super::{assert_mistake, cost, load, load_as, with_rules};

const MAZE: &str = "+--+--+--+\n|S |    G|\n+  +  +--+\n|        |\n+--+--+--+";

#[test]
fn a_step_is_a_cell_in_every_style() {
    let level = load(MAZE).unwrap().level;
    assert_eq!((level.width(), level.height(), cost(&level)), (3, 2, Some(4.0)));
    let styles = [
        "o---o---o---o\n| S |     G |\no   o   o---o\n|           |\no---o---o---o",
        "┌───┬───────┐\n│ S │     G │\n│   ╵   ╶───┤\n│           │\n└───────────┘",
        "2 3\n╔══╦═════╗\n║S ║   E ║\n║  ║  ═══╣\n║        ║\n╚════════╝",
    ];
    assert_eq!(load(&format!("{:?}", Vec::from_iter(MAZE.lines()))).unwrap().level, level);
    for text in styles {
        let loaded = load(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((loaded.format, &loaded.level), (Format::ThinMaze, &level), "{text}");
    }
}

#[test]
fn cells_have_costs_and_tiles_and_the_rim_has_fences() {
    let text = "+--+--+--+\n S  ~ |G\n+  +--+  +\n|9  2    |\n+--+--+--+";
    let reader = with_rules("[tiles]\n'~' = { cost = 3 }");
    assert_eq!(cost(&reader.read(Source::bytes(text)).unwrap().level), Some(13.0));
    let round = |text| cost(&Reader::new().with_wrap(Wrap::X).read(Source::bytes(text)).unwrap().level);
    assert_eq!((round(MAZE), round("+--+--+--+\n S |  |G\n+--+--+--+")), (Some(4.0), Some(1.0)));
}

#[test]
fn a_drawing_that_could_be_either_kind_asks() {
    let narrow = "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+";
    let tall = "+---+---+\n| S | G |\n|   |   |\n+   +   +\n|       |\n|       |\n+---+---+";
    for (text, characters) in [(narrow, 6.0), (tall, 10.0)] {
        assert!(load(text).unwrap_err().to_string().contains("`--format thin-maze` or `--format maze`"));
        let costs = [Format::ThinMaze, Format::Maze].map(|format| cost(&load_as(format, text).unwrap().level));
        assert_eq!(costs, [Some(3.0), Some(characters)]);
    }
    assert!(load(&tall.replace("| S | G |\n|   |   |", "|   |   |\n| S | G |")).is_err());
    assert!(load(" ___\n| | |\n|___|").unwrap_err().to_string().contains("underscores"));
    for rooms in ["+----+\n|S   |\n|   G|\n+----+", "+---+---+\n|S  |   |\n|       |\n|   |  G|\n+---+---+"] {
        assert_eq!(load(rooms).unwrap().format, Format::Maze);
    }
}

#[test]
fn a_slip_in_the_drawing_is_pointed_at() {
    let slips = [("+  +--+\n|", "+  +- +\n|", 3, " "), ("|S |", "|S  |", 2, "|"), ("|S |", "S  |", 2, "S")];
    for (right, wrong, line, part) in slips {
        assert_mistake(&load(&MAZE.replacen(right, wrong, 1)).unwrap_err(), line, part, "out of line");
    }
    assert_mistake(&load(&format!(" A\n{MAZE}\n B")).unwrap_err(), 1, "A", "out of line");
    assert_mistake(&load(MAZE.rsplit_once('\n').unwrap().0).unwrap_err(), 4, "|", "out of line");
}
