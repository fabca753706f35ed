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
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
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
    assert_eq!(walls(&changed("0.196", "0.25").unwrap().level), "##/..");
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
