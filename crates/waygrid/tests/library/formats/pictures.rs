use waygrid::{Cell, ErrorKind, Format, Level, Limit, Loaded, Reader, Result, Source};

use super::{assert_mistake, folder, load_as, walls, with_rules};

/// Black, dark grey, the grey of unknown ground, and white.
const PGM: &[u8] = b"P5\n# a comment\n2 2\n255\n\x00\x64\xCD\xFF";
const YAML: &str =
    "image: map.pgm\nresolution: 0.5\norigin: [-1.0, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn png(color: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(color);
    encoder.set_depth(if samples.len() == 8 { png::BitDepth::Sixteen } else { png::BitDepth::Eight });
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn encoded(format: image::ImageFormat) -> Vec<u8> {
    let greys = [0, 100, 205, 255].into_iter().flat_map(|grey| [grey; 3]).collect();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_raw(2, 2, greys).unwrap().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn costs(level: &Level) -> Vec<Option<f64>> {
    level.cells().map(|(_, tile)| (!tile.is_wall()).then(|| tile.cost())).collect()
}

#[test]
fn every_kind_of_picture_gives_the_same_walls_and_costs() {
    let pictures = [
        PGM.to_vec(),
        b"P2 2 2 51\n0 20 # row\n41 51\n".to_vec(),
        b"P5 2 2 65535\n\x00\x00\x64\x64\xCD\xCD\xFF\xFF".to_vec(),
        b"P5 2 2 255# a comment\n\x00\x64\xCD\xFF".to_vec(),
        b"P5\r\n2 2\r\n255\r\n\x00\x64\xCD\xFF".to_vec(),
        b"P3 2 2 255 0 0 0  200 100 0  205 205 205  255 255 255".to_vec(),
        b"P7\nWIDTH 2\nHEIGHT 2\nDEPTH 1\nMAXVAL 255\nTUPLTYPE GRAYSCALE\nENDHDR\n\x00\x64\xCD\xFF".to_vec(),
        encoded(image::ImageFormat::Bmp),
        encoded(image::ImageFormat::Gif),
        png(png::ColorType::Grayscale, &[0, 100, 205, 255]),
        png(png::ColorType::Rgba, &[0, 0, 0, 255, 200, 100, 0, 255, 205, 205, 205, 255, 0, 0, 0, 0]),
    ];
    for picture in pictures {
        assert_eq!(walls(&Reader::new().read(Source::bytes(&picture)).unwrap().level), "##/..");
        assert_eq!(
            costs(&load_as(Format::CostImage, &picture).unwrap().level),
            [None, Some(156.0), Some(51.0), Some(1.0)]
        );
    }
}

#[test]
fn lossy_and_one_bit_pictures_give_their_walls() {
    for picture in [&encoded(image::ImageFormat::Jpeg)[..], b"P1\n2 2\n11\n0 0\n", b"P4 2 2\n\xC0\x00"] {
        assert_eq!(walls(&Reader::new().read(Source::bytes(picture)).unwrap().level), "##/..");
    }
}

#[test]
fn sixteen_bits_are_rounded_alike() {
    let samples = [0u16, 200, 1000, 65535].map(u16::to_be_bytes).concat();
    for picture in [png(png::ColorType::Grayscale, &samples), b"P2 2 2 65535 0 200 1000 65535".to_vec()] {
        let level = load_as(Format::CostImage, picture).unwrap().level;
        assert_eq!(costs(&level), [None, Some(255.0), Some(252.0), Some(1.0)]);
    }
}

#[test]
fn a_route_round_the_outside_of_a_maze_is_warned_of() {
    let rows = ["0000000000", "0101111110", "0100000010", "0111111010", "0100000010", "0101111110", "0000000000"];
    let picture = format!("P1 10 7 {}", rows.join("\n"));
    let between = |reader: Reader, from, to| {
        let loaded = reader.read(Source::bytes(&picture)).unwrap();
        let outcome = waygrid::Solver::new(loaded.level.clone()).solve(&waygrid::Query::between(from, to)).unwrap();
        (outcome.route().unwrap().cost().as_f64(), loaded.route_warning(outcome.route().unwrap()).is_some())
    };
    assert_eq!(between(Reader::new(), (2, 1), (2, 5)), (12.0, true));
    assert_eq!(between(Reader::new(), (2, 0), (7, 3)), (8.0, false));
    assert_eq!(between(Reader::new().with_wall("margin"), (2, 1), (2, 5)), (14.0, false));
}

#[test]
fn broken_and_huge_pictures_are_refused() {
    let whole = png(png::ColorType::Grayscale, &[0; 4]);
    for picture in [&PGM[..PGM.len() - 1], b"P2 1 1 9 10", b"P5 1", &whole[..45]] {
        assert_eq!(load_as(Format::Image, picture).unwrap_err().kind(), ErrorKind::Invalid);
    }
    assert_eq!(load_as(Format::Image, "P5 99999 99999 255\n").unwrap_err().kind(), ErrorKind::Limit(Limit::Cells));
}

#[test]
fn ros_maps_follow_their_thresholds_and_are_in_metres() {
    let path = folder("ros", &[("map.pgm", PGM)]).join("map.yaml");
    let read = |reader: Reader, yaml: &str| -> Result<Loaded> { reader.read(Source::bytes(yaml).with_name(&path)) };
    let changed = |from, to| read(Reader::new(), &YAML.replace(from, to));
    let loaded = read(Reader::new(), YAML).unwrap();
    assert_eq!((&*walls(&loaded.level), loaded.files.len()), ("##/#.", 2));
    assert_eq!((loaded.level.label((0, 1)), loaded.level.locate([-0.1, 2.9])), ([-0.75, 2.25], Some(Cell::new(1, 0))));
    assert_eq!([[-1.0, 2.0], [0.0, 2.0]].map(|at| loaded.level.locate(at)), [Some(Cell::new(0, 1)), None]);
    let lax = changed("0.196", "0.25").unwrap();
    assert_eq!((&*walls(&lax.level), lax.warnings[0].message().contains("1 cell in the grey")), ("##/..", true));
    assert_eq!(walls(&changed("0.196", "0").unwrap().level), "##/#.");
    for (from, to) in [
        ("0.5", "'0.5'"),
        ("-1.0", "\"-1\""),
        ("image: map.pgm", "'image': >-\n  map.pgm"),
        ("negate: 0", "negate: no\nmode: Trinary"),
    ] {
        assert_eq!(changed(from, to).unwrap().level, loaded.level, "{to}");
    }
    assert_eq!(walls(&changed("negate: 0", "negate: true").unwrap().level), ".#/##");
    assert_eq!(costs(&changed("negate: 0", "mode: scale").unwrap().level), [None, Some(92.0), Some(1.0), Some(1.0)]);
    assert_eq!(costs(&changed("negate: 0", "mode: raw").unwrap().level), [Some(1.0), None, None, None]);
    let opened = read(with_rules("[tiles]\n'?' = { cost = 4 }"), YAML).unwrap();
    assert_eq!(costs(&opened.level), [None, Some(4.0), Some(4.0), Some(1.0)]);
    assert_eq!(changed("\n", " \r\n").unwrap().level, changed("image: ", "My map\n\nimage:\u{A0}").unwrap().level);
    assert_mistake(&changed("0.5", "fine").unwrap_err(), 2, "f", "expected a number");
    assert_mistake(&changed("0.196", "19").unwrap_err(), 6, "free_thresh", "from 0 to");
    let deep = read(Reader::new(), &format!("{YAML}\nmore: {}", "[".repeat(100_000)));
    assert_eq!(deep.unwrap_err().kind(), waygrid::ErrorKind::Limit(waygrid::Limit::Syntax));
}
