use waygrid::{Cell, Portal, Reader, Source};

use super::{cost, folder, load, walls, with_rules};

/// 4 x 3 cells of 10 pixels, with a tall door between the start and the goal.
const LAYERS: &str = r#"[
  {"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "entityInstances": [
    {"__identifier": "PlayerStart", "px": [5, 10], "__pivot": [0.5, 1], "width": 12, "height": 12},
    {"__identifier": "Goal", "iid": "g", "px": [30, 0], "width": 10, "height": 10},
    {"__identifier": "Door", "px": [20, 0], "width": 10, "height": 30, "fieldInstances": [{"__identifier": "lockedWith", "__value": "Red"}]},
    {"__identifier": "Item", "px": [5, 25], "fieldInstances": [{"__identifier": "type", "__value": "Red"}]},
    {"__identifier": "Pad", "px": [35, 25], "fieldInstances": [{"__identifier": "Portal", "__value": {"entityIid": "g"}}]},
    {"__identifier": "Bat", "px": [35, 15], "fieldInstances": [{"__identifier": "patrol", "__value": [{"cx": 3, "cy": 2}]}]}]},
  {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 10, "__cWid": 4, "__cHei": 3, "intGridCsv": [0,0,0,0, 0,2,0,0, 0,0,1,0]}]"#;

const DEFINITIONS: &str = r#"{"layers": [{"identifier": "Collisions", "intGridValues": [{"value": 1}, {"value": 2, "identifier": "water"}]}]}"#;

fn level(name: &str, layers: &str) -> String {
    format!(
        r#"{{"identifier": "{name}", "pxWid": 40, "pxHei": 30, "externalRelPath": "{name}.ldtkl", "layerInstances": {layers}}}"#
    )
}

fn project(levels: &str) -> String {
    format!(r#"{{"jsonVersion": "1.5.3", "defs": {DEFINITIONS}, {levels}}}"#)
}

#[test]
fn conventions_and_names_make_the_rules() {
    let text = project(&format!(r#""levels": [{}]"#, level("One", LAYERS)));
    let bare = load(&text).unwrap();
    assert_eq!(
        (&*walls(&bare.level), cost(&bare.level), bare.name.as_deref()),
        ("..../.#../..#.", Some(3.0), Some("One"))
    );
    assert_eq!(bare.level.tile((3, 2)).unwrap().portal(), Some(&Portal::To(Cell::new(3, 0))));
    assert_eq!(Vec::from_iter(bare.level.patrols()[0].path()), [Cell::new(3, 1), Cell::new(3, 2)]);
    assert!(bare.notes.contains(&"ignored objects: `Door`, `Item`".to_owned()), "{:?}", bare.notes);

    let names = "[names]\nDoor = { door = { field = 'lockedWith' } }\nItem = { key = { field = 'type' } }\nwater = { cost = 9 }\nBat = false";
    let named = with_rules(names).read(Source::bytes(&text)).unwrap();
    assert_eq!(
        (&*walls(&named.level), cost(&named.level), &named.warnings[..]),
        ("..../..../..#.", Some(7.0), &[][..])
    );
    let doors: Vec<_> = (0..3).map(|y| named.level.tile((2, y)).unwrap().door()).collect();
    assert_eq!((&doors[..], named.level.patrols().len()), (&[Some("Red"), Some("Red"), None][..], 0));
}

#[test]
fn levels_of_several_worlds_and_files_are_picked_by_name() {
    let worlds = format!(
        r#""worlds": [{{"identifier": "A", "levels": [{}, {}]}}, {{"identifier": "B", "levels": [{}, {}]}}]"#,
        level("Hall", "[]"),
        level("Far", "null"),
        level("Hall", LAYERS),
        level("Gone", "null"),
    );
    let path =
        folder("worlds", &[("game.ldtk", project(&worlds).as_bytes()), ("Far.ldtkl", level("Far", LAYERS).as_bytes())])
            .join("game.ldtk");
    let all = Reader::new().read_all(Source::path(&path)).unwrap();
    let outcomes: Vec<_> = all.iter().map(|entry| (entry.name.as_deref().unwrap(), entry.loaded.is_ok())).collect();
    assert_eq!(outcomes, [("A/Hall", true), ("Far", true), ("B/Hall", true), ("Gone", false)]);
    let pick = |name| Reader::new().with_level(name).read(Source::path(&path));
    assert_eq!(pick("Far").unwrap().level, pick("B/Hall").unwrap().level);
    assert!(pick("Hall").unwrap_err().to_string().contains("the levels are `A/Hall`, `Far`"));
    assert!(Reader::new().read(Source::path(&path)).unwrap().notes[0].starts_with("took the first of 4 levels"));
}

#[test]
fn older_files_and_tagged_tiles_are_read() {
    let text = r#"{"jsonVersion": "0.6.0",
      "defs": {"layers": [{"identifier": "Map", "intGridValues": [{"identifier": "grass"}, {"identifier": "wall"}]}],
               "entities": [{"identifier": "Exit", "width": 20, "height": 10, "pivotX": 1, "pivotY": 1}],
               "tilesets": [{"uid": 7, "identifier": "Set", "enumTags": [{"enumValueId": "Wall", "tileIds": [4]}],
                             "customData": [{"tileId": 5, "data": "conveyor = east"}]}]},
      "levels": [{"identifier": "Old", "pxWid": 40, "pxHei": 10, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "entityInstances": [{"__identifier": "Exit", "px": [40, 10]}]},
        {"__identifier": "Art", "__type": "Tiles", "__gridSize": 10, "__tilesetDefUid": 7,
         "gridTiles": [{"px": [20, 0], "t": 4}, {"px": [30, 0], "t": 5, "f": 1}]},
        {"__identifier": "Map", "__type": "IntGrid", "__gridSize": 10, "__cWid": 4, "__cHei": 1,
         "intGrid": [{"coordId": 0, "v": 0}, {"coordId": 1, "v": 1}]}]}]}"#;
    let level = load(text).unwrap().level;
    assert_eq!((&*walls(&level), &level.goal().at[..]), (".##.", &[Cell::new(2, 0), Cell::new(3, 0)][..]));
    assert_eq!(level.tile((3, 0)).unwrap().conveyor(), Some(waygrid::Direction::West));
}

#[test]
fn an_entity_stands_on_its_grid_cell() {
    let entity = |name, grid, px, field| {
        format!(
            r#"{{"__identifier": "{name}", "__grid": {grid}, "px": {px}, "__pivot": [0.5, 1], "width": 16, "height": 20, "fieldInstances": [{field}]}}"#
        )
    };
    let portal = r#"{"__identifier": "portal", "__value": "a"}"#;
    let entities = [
        entity("Player", "[0, 2]", "[5, 30]", ""),
        entity("Pad", "[1, 1]", "[15, 20]", portal),
        entity("Pad", "[2, 1]", "[25, 20]", portal),
        entity("Bat", "[0, 1]", "[5, 20]", r#"{"__identifier": "patrol", "__value": [{"cx": 1, "cy": 1}]}"#),
    ];
    for offset in [0, 5] {
        let layers = format!(
            r#"[{{"__gridSize": 10, "__pxTotalOffsetX": {offset}, "entityInstances": [{}]}}]"#,
            entities.join(",")
        );
        let level = load(&project(&format!(r#""levels": [{}]"#, level("One", &layers)))).unwrap().level;
        let portals = Vec::from_iter(level.cells().filter(|(_, tile)| tile.portal().is_some()).map(|(cell, _)| cell));
        assert_eq!((level.starts(), &portals[..]), (&[Cell::new(0, 2)][..], &[Cell::new(1, 1), Cell::new(2, 1)][..]));
        assert_eq!(Vec::from_iter(level.patrols()[0].path()), [Cell::new(0, 1), Cell::new(1, 1)]);
    }
}

#[test]
fn the_name_of_a_layer_makes_walls_of_its_values_but_not_of_auto_tiles() {
    let auto =
        r#"[{"__identifier": "Walls", "__type": "AutoLayer", "__gridSize": 10, "autoLayerTiles": [{"px": [10, 0]}]},"#;
    let text = project(&format!(r#""levels": [{}]"#, level("One", &LAYERS.replacen('[', auto, 1))));
    let loaded = load(&text).unwrap();
    assert_eq!(walls(&loaded.level), "..../.#../..#.");
    assert!(
        loaded
            .notes
            .contains(&"read tiles `Collisions:1`, `water` as wall = true, by the name of the layer".to_owned())
    );
    assert_eq!(walls(&with_rules("names.Walls = 'wall'").read(Source::bytes(&text)).unwrap().level), ".#../.#../..#.");
}

#[test]
fn names_put_layers_on_floors_and_a_level_has_variables() {
    let door = r#""__identifier": "do", "__value": ["hp -= 1", "keys += 1"]"#;
    let layers = LAYERS.replace(r#""__identifier": "type", "__value": "Red""#, door);
    let fields = r#""fieldInstances": [{"__identifier": "Vars", "__value": "hp = 3\nkeys = 0"}], "pxWid""#;
    let text = project(&format!(r#""levels": [{}]"#, level("One", &layers).replace(r#""pxWid""#, fields)));
    let level = with_rules("names.Things.floor = 1").read(Source::bytes(&text)).unwrap().level;
    assert_eq!(
        (&*walls(&level), level.starts()),
        ("..../.#../..#./..../..../....", &[Cell::new(0, 0).on_floor(1)][..])
    );
    assert_eq!(
        level.tile(Cell::new(3, 2).on_floor(1)).unwrap().portal(),
        Some(&Portal::To(Cell::new(3, 0).on_floor(1)))
    );
    assert!(level.to_toml().contains("keys += 1") && level.variables().count() == 2);
}

#[test]
fn a_tile_is_drawn_whole_on_a_finer_grid() {
    for (pivot, flips, expected) in [(0, 0, "..../.##./.##."), (0, 1, "..../##../##.."), (1, 0, "##../##../....")] {
        let layers = format!(
            r#"[{{"__identifier": "Walls", "__gridSize": 10, "__tilesetDefUid": 1, "gridTiles": [{{"px": [10, 10], "f": {flips}}}]}}]"#
        );
        let defs = format!(
            r#"{{"tilesets": [{{"uid": 1, "tileGridSize": 20}}], "layers": [{{"identifier": "Walls", "tilePivotX": {pivot}, "tilePivotY": {pivot}}}]}}"#
        );
        let text = project(&format!(r#""levels": [{}]"#, level("One", &layers))).replace(DEFINITIONS, &defs);
        assert_eq!(walls(&load(&text).unwrap().level), expected, "{pivot} {flips}");
    }
}
