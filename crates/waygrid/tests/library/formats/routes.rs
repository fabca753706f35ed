use waygrid::{Cell, Level, Moves, Reader, Result, Source, Steps, WrittenRoute};

use super::assert_mistake;

fn read(text: &str, steps: Steps) -> Result<WrittenRoute> {
    let level = Level::builder(4, 4).moves(Moves::default().with_steps(steps)).build()?;
    Reader::new().read_route(Source::bytes(text), &level)
}

fn spelt_out(text: &str, steps: Steps) -> String {
    let route = read(text, steps).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let each = route.steps().iter().flat_map(|(step, count)| vec![step.to_string(); *count as usize]);
    each.collect::<Vec<_>>().join(" ")
}

#[test]
fn moves_can_be_typed_in_many_ways() {
    let spellings = [
        "RRDDD.",
        "eesss wait",
        "2R3D.",
        "R2D3 .",
        "R 2 D 3, stay",
        "2 east, 3 south, wait",
        "east*2 south x3 wait 1",
        "2x right\n3x down\nwait # for the guard",
        ">>vvv.",
        "→→↓↓↓.",
        "Moves: 2E 3S .",
        "[1, 0]*2 (0,1)*3 [0, 0]",
        "east -> east -> 3 South -> WAIT",
        "[\"right\", \"right\", \"DDD\", \"wait\"]",
        r#"{"cost": 1, "actions": [{"step": [1, 0], "repeat": 2}, {"step": [0, 1], "repeat": 3}, {"step": [0, 0]}]}"#,
    ];
    for text in spellings {
        assert_eq!(spelt_out(text, Steps::Four), "east east south south south wait", "{text}");
    }
    for text in ["2(rU)", "(RU)*2", "LURD: 2(1r(U))", "(east north) x2", "(2(ru))"] {
        assert_eq!(spelt_out(text, Steps::Four), "east north east north", "{text}");
    }
    assert_eq!(spelt_out("RR: D", Steps::Four), "east east south");
    assert_eq!(spelt_out("west wait 2 W", Steps::Four), "west wait wait west");
    assert_eq!(spelt_out("NE north-west [2, -1]", Steps::Four), "north east northwest [2, -1]");
    assert_eq!(spelt_out("NE 2dl NEN", Steps::Eight), "northeast southwest southwest north east north");
}

#[test]
fn a_route_may_name_its_start() {
    for text in
        ["from [2, 3] R", "start: (2,3)\nR", "from (2.25, 3) R", r#"{"start": [2, 3], "actions": [{"step": [1, 0]}]}"#]
    {
        let route = read(text, Steps::Four).unwrap();
        assert_eq!((route.start(), route.steps().len()), (Some(Cell::new(2, 3)), 1), "{text}");
    }
}

#[test]
fn doubtful_moves_are_refused() {
    let cases = [
        ("east eats", "eats", "did you mean `east`?"),
        ("SSDD", "D", "cannot be mixed"),
        ("R3D", "3", "before it or the one after"),
        ("0R", "0", "from 1 up"),
        ("R, 3", "3", "has no move"),
        ("2(RD", "(", "not closed"),
        ("RD)", ")", "closes no group"),
        ("9999(9999(RD))", ")", "limit"),
        ("R ? D", "?", "not a move"),
        ("[1, 2, 3]", "[1, 2, 3]", "not a step"),
        (r#"{"status": "unreachable"}"#, "{", "`unreachable`"),
        (r#"{"actions": [{"to": [1, 0]}]}"#, r#"{"to": [1, 0]}"#, "missing key `step`"),
    ];
    for (text, underlined, says) in cases {
        assert_mistake(&read(text, Steps::Four).unwrap_err(), 1, underlined, says);
    }
}
