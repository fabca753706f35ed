//! ESRI's ASCII rasters.

use waygrid::{Cell, Level, Query, Reader, Solver, Source, Steps};

use super::{assert_mistake, load, walls};

const RASTER: &str = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -1\n2 -1 6\n-1 4 8\n";

fn cost(level: Level, from: [f64; 2], to: [f64; 2]) -> Option<f64> {
    let query = Query::between(level.locate(from).unwrap(), level.locate(to).unwrap());
    Solver::new(level).solve(&query).unwrap().route().map(|route| route.cost().as_f64())
}

#[test]
fn steps_are_priced_as_gis_tools_do_between_places_in_map_units() {
    let level = load(RASTER).unwrap().level;
    assert_eq!((&*walls(&level), level.locate([100.0, 219.9])), (".#./#..", Some(Cell::new(0, 0))));
    let price = cost(level, [105.0, 215.0], [129.0, 201.0]).unwrap();
    assert!((price - (3.0 * 2f64.sqrt() + 6.0)).abs() < 1e-9, "{price}");
    let entered = Reader::new().with_steps(Steps::Four).with_average(false).read(Source::bytes(RASTER)).unwrap();
    assert_eq!(cost(entered.level, [115.0, 205.0], [125.0, 215.0]), Some(14.0));
}

#[test]
fn every_dialect_of_the_header_is_one_raster() {
    let texts = [
        "NROWS 2\nNCOLS 3\nXLLCENTER 105\nYLLCENTER 205\nCELLSIZE 10\n2 -9999 6 -9999\n4 8",
        "ncols 3\nnrows 2\nxllcorner 100,0\nyllcorner 200\ndx 10\ndy 10\nNODATA_value nan\n2,0 nan 6\nnan 4 8",
        &RASTER.replace("value -1", "value 3.4028234663852886e+38").replace("-1", "3.402823e+38"),
    ];
    texts.iter().for_each(|text| assert_eq!(load(text).unwrap().level, load(RASTER).unwrap().level, "{text}"));
}

#[test]
fn a_raster_that_is_not_as_its_header_says_is_refused() {
    let cases = [
        ("4 8", "4", 8, "", "there are 5 numbers"),
        ("4 8", "4 8 9", 8, "9", "there are 7 numbers"),
        ("4 8", "4 B", 8, "B", "not a number"),
        ("cellsize 10\n", "", 1, "ncols 3", "`cellsize`"),
    ];
    for (right, wrong, line, part, says) in cases {
        assert_mistake(&load(&RASTER.replace(right, wrong)).unwrap_err(), line, part, says);
    }
    assert!(load(&RASTER.replace("cellsize 10", "dx 10\ndy 20")).unwrap_err().to_string().contains("not square"));
    assert!(load(&RASTER.replace("4 8", "-4 8")).unwrap_err().to_string().contains("--wall=-4"));
}
