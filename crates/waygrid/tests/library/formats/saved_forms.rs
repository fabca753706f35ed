//! Files as people save and paste them give the clean file's result, in every text format.

use waygrid::{Format, Level, Reader, Source};

use super::contest::{CHESS, METEOR, SPRINGS};
use super::{assert_mistake, load, load_as};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn saved_forms(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = clean.replace('\n', "\r\n");
    let wide = |digit: char| digit.to_digit(10).and_then(|value| char::from_u32(0xFF10 + value)).unwrap_or(digit);
    let texts = [
        ("CRLF", crlf.clone()),
        ("CR", clean.replace('\n', "\r")),
        ("byte-order mark", format!("\u{FEFF}{clean}")),
        ("tabs", clean.replace(' ', "\t")),
        ("no-break spaces", clean.replace(' ', "\u{A0}")),
        ("full-width spaces", clean.replace(' ', "\u{3000}")),
        ("full-width digits", clean.chars().map(wide).collect()),
        ("trailing blanks", clean.replace('\n', " \t\n")),
        ("indented", clean.lines().map(|line| format!("    {line}\n")).collect()),
        ("blank lines", format!("\n \n{clean}\n\n \n")),
        ("no final newline", clean.trim_end().to_owned()),
        ("end-of-file byte", format!("{crlf}\u{1A}")),
        ("label", format!("Input:\n{clean}")),
        ("title", format!("Sample input 1\n\n{clean}")),
        ("Chinese label", format!("输入样例：\n{clean}")),
        ("fence", format!("```\n{clean}```\n")),
    ];
    let encoded = [
        ("UTF-16", utf16(&format!("\u{FEFF}{crlf}"), u16::to_le_bytes)),
        ("UTF-16, big end first", utf16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes)),
    ];
    texts.into_iter().map(|(name, text)| (name, text.into_bytes())).chain(encoded).collect()
}

#[test]
fn levels() {
    let samples = [
        (Format::Level, "map = '''\nS.2\n~#G\n'''\n\n[tiles]\n\"~\" = { cost = 3 }\n\n[moves]\nwait = 1\n"),
        (Format::Maze, "S.2#\n.#..\n...G\n"),
        (Format::Csv, "1,2,3\n4,#,6.5\n7,8,9\n"),
        (Format::List, "grid = [\n[1, 2],\n[4, 6.5],\n]\n"),
        (Format::Sized, "2 3\n1 2 3\n4 # 6\n"),
        (Format::MovingAi, "type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n"),
        (Format::ThinMaze, "+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n"),
        (Format::Asc, "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n2 3.5\n"),
        (Format::Meteor, METEOR),
        (Format::Chess, CHESS),
        (Format::Springs, SPRINGS),
    ];
    for (format, clean) in samples {
        let level = load_as(format, clean).unwrap().level;
        let reader = if load(clean).is_ok() { Reader::new() } else { Reader::new().with_format(format) };
        for (form, bytes) in saved_forms(clean) {
            let loaded = reader.read(Source::bytes(&bytes)).unwrap_or_else(|error| panic!("{format}, {form}: {error}"));
            let format = if (format, form) == (Format::Sized, "tabs") { Format::Csv } else { format };
            assert_eq!((loaded.format, &loaded.level), (format, &level), "{form}");
        }
    }
}

#[test]
fn other_encodings_are_refused() {
    let latin = Reader::new().read(Source::bytes(b"S.G\nEntr\xE9e")).unwrap_err();
    assert_mistake(&latin, 2, "\u{FFFD}", "not UTF-8");
    for bytes in [&utf16("S.G", u16::to_le_bytes)[..], b"\xFF\xFE\0\0S\0\0\0", b"RIFF\x10\0\0\0WEBP"] {
        assert!(
            Reader::new().read(Source::bytes(bytes)).unwrap_err().to_string().contains("neither UTF-8"),
            "{bytes:?}"
        );
    }
    assert!(Reader::new().with_rules(Source::bytes(b"# \xB5\xD8\nmoves.wait = 1")).is_err());
}

#[test]
fn queries_and_routes() {
    let level = Level::builder(9, 5).build().unwrap();
    for clean in ["version 1\n0 a.map 9 5 1 2 3 4 2.5\n", "1,2,3,4\n0,0,1,1\n"] {
        let read = |bytes: &[u8]| {
            let lines = Reader::new().read_queries(Source::bytes(bytes), &level).unwrap();
            format!("{:?}", lines.iter().map(|line| (&line.query, line.expected)).collect::<Vec<_>>())
        };
        saved_forms(clean).iter().for_each(|(form, bytes)| assert_eq!(read(bytes), read(clean.as_bytes()), "{form}"));
    }
    for clean in ["2 east\nwait\n", "{\"actions\": [\n{\"step\": [1, 0]}]}\n"] {
        let read =
            |bytes: &[u8]| Reader::new().read_route(Source::bytes(bytes), &level).map(|route| route.steps().to_vec());
        saved_forms(clean).iter().for_each(|(form, bytes)| assert_eq!(read(bytes), read(clean.as_bytes()), "{form}"));
    }
}

#[test]
fn map_characters_need_not_be_ascii() {
    let level: Level =
        "map = '''\nS█🔥\n　．G\n'''\n[tiles]\n'█' = { wall = true }\n'🔥' = { deadly = true }\n'　' = {}"
            .parse()
            .unwrap();
    assert!(level.width() == 3 && level.tile((1, 0)).unwrap().is_wall() && level.tile((2, 0)).unwrap().is_deadly());
}
