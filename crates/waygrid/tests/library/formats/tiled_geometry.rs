//! The cells that Tiled draws things on.

use waygrid::{Cell, Direction, Hex, Level, Source};

use super::{load, walls, with_rules};

/// A map of 4 x 4 cells. Tile 1 is a wall.
fn map(kind: &str, tileset: &str, body: &str) -> String {
    format!(r#"<map width="4" height="4" {kind}><tileset firstgid="1" name="set" {tileset}</tileset>{body}</map>"#)
}

const SQUARE: &str = r#"orientation="orthogonal" tilewidth="16" tileheight="16""#;
const ISOMETRIC: &str = r#"orientation="isometric" tilewidth="32" tileheight="16""#;

/// A layer of walls with this tile at `[1, 2]`.
fn layer(id: u32) -> String {
    format!(
        r#"<layer name="Walls" width="4" height="4"><data encoding="csv">0,0,0,0,0,0,0,0,0,{id},0,0,0,0,0,0</data></layer>"#
    )
}

fn object(attributes: &str) -> String {
    format!(r#"<objectgroup name="Walls"><object {attributes}/></objectgroup>"#)
}

#[test]
fn tiles_cover_what_their_pictures_do() {
    let cases = [
        (SQUARE, r#"tilewidth="32" tileheight="32">"#, layer(1), "..../.##./.##./...."),
        (SQUARE, r#"tilewidth="32" tileheight="32" tilerendersize="grid">"#, layer(1), "..../..../.#../...."),
        (SQUARE, r#"tilewidth="16" tileheight="48">"#, layer(1 | 1 << 29), "..../..../.###/...."),
        (
            SQUARE,
            r#"tilewidth="64" tileheight="64"><tile id="0"><image width="16" height="32"/></tile>"#,
            layer(1),
            "..../.#../.#../....",
        ),
        (SQUARE, r#"tilewidth="16" tileheight="16"><tileoffset x="-16" y="4"/>"#, layer(1), "..../..../#.../...."),
        (
            SQUARE,
            r#"tilewidth="8" tileheight="8"><tileoffset y="8"/>"#,
            object(r#"gid="1" x="16" y="16" width="16" height="16""#),
            "..../.#../..../....",
        ),
        (ISOMETRIC, r#"tilewidth="32" tileheight="64"><tileoffset y="8"/>"#, layer(1), "..../..../.#../...."),
        (ISOMETRIC, r#"tilewidth="64" tileheight="64"><tileoffset x="-16"/>"#, layer(1), "..../##../##../...."),
        (ISOMETRIC, r#"tilewidth="32" tileheight="48">"#, object(r#"gid="1" x="32" y="48""#), "..../..../.#../...."),
        (
            ISOMETRIC,
            r#"tilewidth="32" tileheight="16" objectalignment="bottomleft">"#,
            object(r#"gid="1" x="24" y="40""#),
            "..../.#../..../....",
        ),
        (
            ISOMETRIC,
            r#"tilewidth="32" tileheight="16">"#,
            object(r#"gid="1" x="16" y="16" rotation="180""#),
            "..../.#../..../....",
        ),
        // A quarter turn on the screen takes a cell's side of (16, 8) pixels to (-8, 16), or 0.75 and 1.25 cells.
        (ISOMETRIC, ">", object(r#"x="32" y="16" width="32" height="16" rotation="90""#), "..../.#../..#./...."),
    ];
    for (kind, tileset, body, expected) in cases {
        assert_eq!(walls(&load(&map(kind, tileset, &body)).unwrap().level), expected, "{kind} {tileset} {body}");
    }
}

#[test]
fn collision_shapes_cover_their_own_cells() {
    let tree = r#"tilewidth="48" tileheight="48"><tile id="0"><objectgroup><object x="0" y="32" width="16" height="16"/></objectgroup></tile>"#;
    let cases = [
        (layer(1), "..../..../.#../...."),
        (layer(1 | 1 << 31), "..../..../...#/...."),
        (object(r#"gid="1073741825" x="16" y="64" width="48" height="48""#), "..../.#../..../...."),
        (object(r#"gid="1" x="0" y="64" width="96" height="96""#), "..../..../##../##.."),
    ];
    for (body, expected) in cases {
        let loaded = with_rules("names.'collision shapes' = 'wall'").read(Source::bytes(&map(SQUARE, tree, &body)));
        assert_eq!(walls(&loaded.unwrap().level), expected, "{body}");
    }
}

fn staggered(orientation: &str, axis: &str, index: &str, body: &str) -> Level {
    let kind = format!(
        r#"orientation="{orientation}" tilewidth="32" tileheight="32" hexsidelength="16" staggeraxis="{axis}" staggerindex="{index}""#
    );
    load(&map(&kind, r#"tilewidth="32" tileheight="32">"#, body)).unwrap().level
}

#[test]
fn every_cell_of_every_staggered_layout_is_where_tiled_draws_it() {
    let layouts =
        [("y", "odd", Hex::OddR), ("y", "even", Hex::EvenR), ("x", "odd", Hex::OddQ), ("x", "even", Hex::EvenQ)];
    for (orientation, pitch) in [("hexagonal", 24), ("staggered", 16)] {
        for ((axis, index, hex), place) in layouts.into_iter().flat_map(|it| (0..16).map(move |place| (it, place))) {
            let (cell, rows) = (Cell::new(place % 4, place / 4), axis == "y");
            let (along, line) = if rows { (cell.x, cell.y) } else { (cell.y, cell.x) };
            let corner = [32 * along + 16 * u32::from((line % 2 == 1) == (index == "odd")), pitch * line];
            let pixel = |[along, across]: [u32; 2]| {
                let (along, across) = (corner[0] + along, corner[1] + across);
                if rows { (along, across) } else { (across, along) }
            };
            // Just inside the cell's point and its side, its box as a rectangle, and a tile object on it.
            let points = [[16, 1], [16, 31], [1, 16], [31, 16]].map(pixel).map(|(x, y)| format!(r#"x="{x}" y="{y}""#));
            let (left, top) = pixel([0, 0]);
            let others = [
                format!(r#"x="{}" y="{}" width="28" height="28""#, left + 2, top + 2),
                format!(r#"gid="1" x="{left}" y="{}""#, top + 32),
            ];
            for attributes in points.iter().chain(&others) {
                let level = staggered(orientation, axis, index, &object(attributes));
                let covered = Vec::from_iter(level.cells().filter(|(_, tile)| tile.is_wall()).map(|(cell, _)| cell));
                assert_eq!(
                    (level.hex(), covered),
                    (Some(hex), vec![cell]),
                    "{orientation} {axis} {index} {attributes}"
                );
            }
        }
    }
}

#[test]
fn hexes_have_six_sides_and_diamonds_four() {
    use Direction::{East, Northeast, Northwest, Southeast, Southwest};
    let patrol =
        r#"<objectgroup name="Patrols"><object x="16" y="16"><polyline points="0,0 64,0"/></object></objectgroup>"#;
    let [hexes, diamonds] = ["hexagonal", "staggered"].map(|kind| staggered(kind, "y", "odd", patrol));
    let path = |level: &Level| Vec::from_iter(level.patrols()[0].path().map(|cell| (cell.x, cell.y)));
    assert_eq!(
        (path(&hexes), path(&diamonds)),
        (vec![(0, 0), (1, 0), (2, 0)], vec![(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)])
    );
    assert!(hexes.tile((1, 1)).unwrap().exits().contains(East));
    assert_eq!(diamonds.tile((1, 1)).unwrap().exits(), [Northeast, Southeast, Southwest, Northwest].into());

    let kind = r#"orientation="hexagonal" tilewidth="32" tileheight="32" hexsidelength="16""#;
    let belt = r#"><tile id="0"><properties><property name="conveyor" value="east"/></properties></tile>"#;
    let way = |bits: u32| {
        load(&map(kind, belt, &layer(bits << 28 | 1).replace("Walls", "")))
            .unwrap()
            .level
            .tile((1, 2))
            .unwrap()
            .conveyor()
    };
    assert_eq!([0b0010, 0b0001, 0b1010].map(way), [Southeast, Southwest, Northwest].map(Some));
}

#[test]
fn an_infinite_hex_map_keeps_its_shifted_rows_when_it_is_cut() {
    let kind = r#"orientation="hexagonal" tilewidth="32" tileheight="32" hexsidelength="16" infinite="1""#;
    let chunk =
        r#"<layer><data encoding="csv"><chunk x="0" y="-1" width="2" height="2">1,1,1,1</chunk></data></layer>"#;
    let level = load(&map(kind, ">", &(chunk.to_owned() + &object(r#"x="60" y="-8""#)))).unwrap().level;
    assert_eq!((level.hex(), &*walls(&level)), (Some(Hex::EvenR), ".#/.."));
}

#[test]
fn hexes_of_an_odd_size_keep_it() {
    let kind = r#"orientation="hexagonal" tilewidth="30" tileheight="35" hexsidelength="17""#;
    let text = map(kind, ">", &object(r#"x="15" y="797.5""#)).replace(r#"height="4""#, r#"height="40""#);
    assert!(load(&text).unwrap().level.tile((0, 30)).unwrap().is_wall());
}
