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
fn a_maze_with_two_ways_into_its_margin_needs_a_flag() {
    let maze = "0000000000 0101111110 0100000010 0111111010 0100000010 0101111110 0000000000";
    let cost = |reader: Reader, rows: &str| -> Result<f64> {
        let solver = waygrid::Solver::new(reader.read(Source::bytes(&format!("P1 10 7 {rows}")))?.level);
        Ok(solver.solve(&waygrid::Query::between((2, 1), (2, 4)))?.route().unwrap().cost().as_f64())
    };
    assert!(cost(Reader::new(), maze).unwrap_err().to_string().contains("`--wall margin`"));
    assert_eq!(cost(Reader::new().with_floor("margin"), maze), Ok(13.0));
    assert_eq!(cost(Reader::new().with_wall("margin"), &maze.replace("0111111010", "0111011010")), Ok(7.0));
    assert_eq!(cost(Reader::new(), &maze.replace("0101111110 0000", "0111111110 0000")), Ok(13.0));
    let captioned = format!("P1 10 9 {maze} 0001010000 0000000000");
    assert!(load_as(Format::Image, captioned).unwrap_err().to_string().contains("`--wall margin`"));
    let scattered = "0000000000 0001110000 0110000110 0110000110 0000000000 0001111000 0000000000";
    assert_eq!(cost(Reader::new(), scattered), Ok(7.0));
    for reader in [Reader::new().with_wall(1), Reader::new().with_wall("margin").with_floor("margin")] {
        assert!(cost(reader, scattered).unwrap_err().to_string().contains("cannot be used"));
    }
}

#[test]
fn a_round_maze_with_two_ways_into_its_margin_needs_a_flag() {
    // A circle and a diamond, each with a wall across it between its ways out.
    let shapes: [fn(f64, f64) -> f64; 2] = [f64::hypot, |x, y| x.abs() + y.abs()];
    for radius in shapes {
        let picture = |ways_out: &[i32]| {
            let is_wall = |x: i32, y: i32| match radius(x.into(), y.into()) {
                ..27.0 => y == 0,
                ..30.0 => x.abs() > 4 || !ways_out.contains(&y.signum()),
                _ => false,
            };
            let pixels = (-35..=35).flat_map(|y| (-35..=35).map(move |x| if is_wall(x, y) { " 1" } else { " 0" }));
            format!("P1 71 71{}", String::from_iter(pixels))
        };
        let has_route = |reader: Reader, ways_out: &[i32], to: (u32, u32)| -> Result<bool> {
            let solver = waygrid::Solver::new(reader.read(Source::bytes(&picture(ways_out)))?.level);
            Ok(solver.solve(&waygrid::Query::between((35, 30), to))?.route().is_some())
        };
        assert!(has_route(Reader::new(), &[-1, 1], (35, 40)).unwrap_err().to_string().contains("`--wall margin`"));
        assert_eq!(has_route(Reader::new().with_floor("margin"), &[-1, 1], (35, 40)), Ok(true));
        assert_eq!(has_route(Reader::new().with_wall("margin"), &[-1, 1], (35, 40)), Ok(false));
        assert_eq!(has_route(Reader::new().with_wall("margin"), &[-1, 1], (35, 15)), Ok(true));
        assert_eq!(has_route(Reader::new(), &[-1], (0, 0)), Ok(true));
    }
}

#[test]
fn the_picture_of_a_ros_map_keeps_its_unknown_ground() {
    assert_eq!(walls(&load_as(Format::Image, "P2 3 1 255 0 205 254").unwrap().level), "##.");
}

#[test]
fn only_a_picture_is_turned_as_its_camera_says() {
    let mut photo = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(3, 1).write_to(&mut photo, image::ImageFormat::Jpeg).unwrap();
    let mut photo = photo.into_inner();
    photo.splice(2..2, *b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0");
    let folder = folder("photo", &[("map.pgm", &photo), ("map.yaml", YAML.as_bytes())]);
    assert_eq!(["map.pgm", "map.yaml"].map(|name| Level::open(folder.join(name)).unwrap().width()), [1, 3]);
}

#[test]
fn a_wide_robot_is_named_by_its_centre() {
    let path = folder(
        "robot",
        &[("map.pgm", format!("P2 4 4 1{}", " 1".repeat(16)).as_bytes()), ("map.yaml", YAML.as_bytes())],
    );
    for (size, centre) in [(1, [-0.75, 3.75]), (2, [-0.5, 3.5]), (3, [-0.25, 3.25])] {
        let read = Reader::new().with_walker_size(size).read(Source::path(path.join("map.yaml"))).unwrap().level;
        let level: Level = read.to_toml().parse().unwrap();
        assert_eq!((level.walker_label((0, 0)), level.locate_walker(centre)), (centre, Some(Cell::new(0, 0))));
        assert_eq!(level.label((0, 0)), [-0.75, 3.75]);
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
    assert_eq!([[-1.0, 2.0], [0.0, 2.0]].map(|at| loaded.level.locate(at)), [Some(Cell::new(0, 1)), None]);
    assert_eq!(walls(&changed("0.196", "0.25").unwrap().level), "##/#.");
    assert_eq!(walls(&read(Reader::new().with_floor("unknown"), YAML).unwrap().level), "#./..");
    assert!(changed("2, 0]", "2, 1.57]").unwrap_err().to_string().contains("`origin: [-1, 2, 0]`"));
    assert!(read(Reader::new(), "robots:\n- !!python/tuple [0, 1]").unwrap_err().to_string().contains("no ROS map"));
    assert_eq!(walls(&changed("0.196", "0").unwrap().level), "##/#.");
    for (from, to) in [
        ("0.5", "'0.5'"),
        ("2, 0]", "2, -nan]"),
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
    assert_mistake(&changed("0.5", "fine").unwrap_err(), 2, "resolution", "must be a number");
    assert_mistake(&changed("0.196", "19").unwrap_err(), 6, "free_thresh", "from 0 to");
    let deep = read(Reader::new(), &format!("{YAML}\nmore: {}", "[".repeat(100_000)));
    assert_eq!(deep.unwrap_err().kind(), waygrid::ErrorKind::Limit(waygrid::Limit::Syntax));
}
