//! Tiled, LDtk, pictures and ROS maps.
#![no_main]

use waygrid::{Format, Source};
use waygrid_fuzz::{read_as, reader};

const NAMES: &str =
    "[names]\nDoor = { door = { field = 'lockedWith' } }\nBelt = { ice = true }\nGuard = 'patrol'\nBg = false";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reader = reader().with_rules(Source::bytes(NAMES)).unwrap();
    read_as(&reader, &[Format::Tiled, Format::Ldtk, Format::Image, Format::CostImage, Format::Ros], bytes);
    read_as(&reader, &[Format::Mapf], bytes);
});
