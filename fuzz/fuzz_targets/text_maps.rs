//! Detection, level and rules files, mazes, tables, lists, arrays and Moving AI maps.
#![no_main]

use waygrid::{Format, Source};
use waygrid_fuzz::{check, read_as, reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(reader().read(Source::bytes(bytes)));
    read_as(&reader(), &[Format::Level, Format::Maze, Format::Csv, Format::MovingAi, Format::Sokoban], bytes);
    read_as(&reader(), &[Format::ThinMaze, Format::Asc], bytes);
    check(reader().with_wall_list(9, 9).read(Source::bytes(bytes)));
    read_as(&reader().with_wall(1), &[Format::Maze, Format::Sized, Format::List, Format::Npy], bytes);
    if let Ok(with_rules) = reader().with_rules(Source::bytes(bytes)) {
        read_as(&with_rules, &[Format::Maze], b"S.3\n.#G");
    }
});
