use waygrid::{Cell, Direction, ErrorKind, Level, Limit, Limits, Loaded, Portal, Reader, Repeat, Source, Window};

use super::{folder, load, walls, with_rules};

const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="10" tileheight="10" tilecount="4000000000">
  <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="1"><properties><property name="conveyor" value="east"/><property name="exits" value="up, east"/></properties></tile>
  <tile id="2" type="Mud"><properties><property name="Cost" type="float" value="0.1"/><property name="sound" value="x"/></properties></tile>
  <tile id="3"><properties><property name="ge_collide_down" type="bool" value="true"/><property name="ge_cost_left" value="2"/></properties></tile>
</tileset>"#;

/// A map of 4 x 2 cells of 10 pixels.
fn map(body: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="10" tileheight="10">{TILESET}{body}</map>"#
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2">{data}</layer>"#)
}

fn csv(name: &str, ids: &str) -> String {
    layer(name, &format!(r#"<data encoding="csv">{ids}</data>"#))
}

fn objects(objects: &str) -> Loaded {
    load(&map(&format!("<objectgroup>{objects}</objectgroup>"))).unwrap()
}

fn with(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let packed =
        |compression, text| layer("", &format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#));
    let layers = [
        csv("", "1,0,0,1,\n0,1,0,0"),
        layer("", r#"<data><tile gid="1"/><tile/><tile/><tile gid="1"/><tile/><tile gid="1"/><tile/><tile/></data>"#),
        packed("", "AQAAAAAAAAAAAAAAAQAAAAAAAAABAAAAAAAAAAAAAAA="),
        packed("zlib", "eJxjZEAARjQaBAAAYAAE"),
        packed("gzip", "H4sIAAAAAAACA2NkQABGNBoEAC4nEhYgAAAA"),
        packed("zstd", "KLUv/SAgAQEAAQAAAAAAAAAAAAAAAQAAAAAAAAABAAAAAAAAAAAAAAA="),
    ];
    layers.iter().for_each(|layer| assert_eq!(walls(&load(&map(layer)).unwrap().level), "#..#/.#..", "{layer}"));
}

#[test]
fn flipped_and_rotated_conveyors_turn() {
    use Direction::{East, North, South, West};
    let ids = [0, 0b101, 0b110, 0b011, 0b100, 0b010, 0b001, 0b111].map(|flips: u32| (flips << 29 | 2).to_string());
    let level = load(&map(&csv("", &ids.join(",")))).unwrap().level;
    let ways: Vec<_> = level.cells().filter_map(|(_, tile)| tile.conveyor()).collect();
    assert_eq!(ways, [East, South, West, North, West, East, South, North]);
    assert_eq!(level.tile((1, 0)).unwrap().exits(), [East, South].into());
    let turned = objects(r#"<object gid="2" x="10" y="0" width="10" height="10" rotation="90"/>"#).level;
    assert_eq!(turned.tile((1, 0)).unwrap().conveyor(), Some(South));
}

#[test]
fn objects_cover_the_cells_whose_centres_they_hold() {
    let cases = [
        (r#"x="10" y="0" width="20" height="20">"#, ".##./.##."),
        (r#"x="8" y="9" width="14" height="12">"#, "..../.#.."),
        (r#"x="0" y="11" width="30" height="1">"#, "..../###."),
        (r#"x="30" y="10"><point/>"#, "..../...#"),
        (r#"x="20" y="0" width="20" height="10" rotation="90">"#, ".#../.#.."),
        (r#"x="-50" y="-50" width="70" height="1e30">"#, "##../##.."),
        (r#"x="0" y="0" width="40" height="40"><ellipse/>"#, ".##./####"),
        (r#"x="0" y="0" width="40" height="90"><capsule/>"#, ".##./####"),
        (r#"x="11" y="1" width="3" height="3"><ellipse/>"#, ".#../...."),
        (r#"x="15" y="-30"><polyline points="0,0 0,50 90,50"/>"#, ".#../.#.."),
        (r#"x="0" y="0"><polygon points="0,0 40,0 0,20"/>"#, "###./#..."),
        (r#"x="5" y="5"><polyline points="0,0 20,0 20,10"/>"#, "###./..#."),
        (r#"gid="3" x="10" y="20" width="20" height="10">"#, "..../.##."),
    ];
    for (object, covered) in cases {
        assert_eq!(walls(&objects(&format!(r#"<object name="Wall" {object}</object>"#)).level), covered, "{object}");
    }
}

#[test]
fn properties_have_text_forms_and_lines_can_be_patrols() {
    let loaded = objects(&format!(
        r#"<object id="1" name="Player" x="5" y="5"/><object id="2" type="exit" x="35" y="15"/>
        <object x="15" y="5">{}</object><object x="25" y="5">{}</object><object x="35" y="5">{}</object>
        <object name="Patrol" x="5" y="15">{}<polyline points="0,0 20,0"/></object>"#,
        with("portal", "object", "2"),
        with("portal", "string", "0, 1"),
        with("hazard", "string", "from=1 until=2 every=4"),
        with("from", "int", "3"),
    ));
    let (level, tile) = (&loaded.level, |x| loaded.level.tile((x, 0)).unwrap());
    assert_eq!((level.starts(), &level.goal().at[..]), (&[Cell::new(0, 0)][..], &[Cell::new(3, 1)][..]));
    assert_eq!(
        [tile(1).portal(), tile(2).portal()],
        [Some(&Portal::To(Cell::new(3, 1))), Some(&Portal::To(Cell::new(0, 1)))]
    );
    assert_eq!(tile(3).hazard(), Some(Window::between(1, 2).with_every(4)));
    let patrol = &level.patrols()[0];
    assert_eq!((patrol.path().count(), patrol.repeat, patrol.from, loaded.warnings.len()), (3, Repeat::Bounce, 3, 0));
}

#[test]
fn an_import_says_what_it_read_and_what_it_left() {
    let body = csv("Ground", "3,4,0,0,0,0,0,0") + &csv("Sky", "9,0,0,0,0,0,0,0");
    let loaded =
        load(&map(&format!(r#"{body}<objectgroup name="Things"><object name="Lamp"/></objectgroup>"#))).unwrap();
    assert_eq!(loaded.level.tile((0, 0)).unwrap().cost(), 0.1);
    assert!(!loaded.level.tile((1, 0)).unwrap().entries().contains(Direction::North));
    let notes = [
        "read tile `set:3` as barred to a walker going north",
        "read tile `set:2` as cost = 0.1",
        "read tile `set:3` as cost = 2 going east",
        "ignored layers: `Sky`, `Things`",
        "ignored objects: `Lamp`",
        "ignored properties: `sound`",
    ];
    assert_eq!(loaded.notes, notes);
}

#[test]
fn a_rule_that_cannot_be_read_is_refused_with_a_way_on() {
    let on_lamp = |name, value| {
        format!(r#"<objectgroup><object name="Lamp">{}</object></objectgroup>"#, with(name, "string", value))
    };
    let cases = [
        (on_lamp("cost", "-1"), "`cost` must be a number from 0 up, not `-1`"),
        (on_lamp("door", "true"), "`door` must be a name"),
        (on_lamp("ge_collide_up", "often"), "true or false"),
        (on_lamp("hazard", "soon"), "ticks, as in"),
        (on_lamp("patrol", "true"), "must be a line"),
        (csv("Walls", "1,0,0,0,0,0,0,0") + &on_lamp("door", "red"), "inside walls"),
        (r#"<objectgroup><object name="Goal" x="99"/></objectgroup>"#.into(), "off the map"),
        (
            r#"<objectgroup><object name="Patrol"><polyline points="0,0 99,0"/></object></objectgroup>"#.into(),
            "leaves the map",
        ),
        (with("vars", "string", "keys"), "like `keys = 0; hp = 3`"),
    ];
    for (body, says) in cases {
        let error = load(&map(&body)).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
        let entry = error.diagnostic().help().unwrap().split('`').nth(1).unwrap();
        assert!(with_rules(&format!("[names]\n{entry}")).read(Source::bytes(&map(&body))).is_ok(), "{error}");
    }
    for (field, value, says) in [("cost", "lots", "`lots`"), ("if", "a &amp;&amp; b", "`and`")] {
        assert!(load(&map(&on_lamp(field, value))).unwrap_err().to_string().contains(says), "{value}");
    }
    assert!(load(&map(&csv("", "1,0,0,0,0,0,0,0")).replace("firstgid=\"1", "firstgid=\"2")).is_err());
    assert_eq!(walls(&objects(r#"<object name="Wall" x="99"/>"#).level), "..../....");
}

#[test]
fn a_layer_is_read_where_its_offset_and_its_groups_put_it() {
    for (group, own, expected) in
        [(0, 10, "..#./...."), (20, -30, "#.../...."), (0, 4, ".#../...."), (3, 3, "..#./....")]
    {
        let layer = csv("Walls", "0,1,0,0,0,0,0,0").replace("<layer", &format!(r#"<layer offsetx="{own}""#));
        let loaded = load(&map(&format!(r#"<group offsetx="{group}">{layer}</group>"#))).unwrap();
        assert_eq!((&*walls(&loaded.level), loaded.warnings.len()), (expected, 0), "{group} {own}");
    }
}

#[test]
fn grid_engine_costs_can_depend_on_the_side_of_entry() {
    let solver = waygrid::Solver::new(load(&map(&csv("", "0,4,0,0,1,1,1,1"))).unwrap().level);
    let cost =
        |from, to| solver.solve(&waygrid::Query::between((from, 0), (to, 0))).unwrap().route().unwrap().cost().as_f64();
    assert_eq!((cost(0, 2), cost(2, 0)), (3.0, 2.0));
}

#[test]
fn names_outrank_conventions() {
    let text = map(&format!(r#"<group name="Walls">{}</group>"#, csv("Low", "9,3,1,0,0,0,0,0")));
    let cases = [
        ("", "###./...."),
        ("Mud = { cost = 5 }", "#.#./...."),
        ("walls = false", "..../...."),
        ("Walls = {}", "..#./...."),
        ("Walls = {}\ncollides = false\n'set:8' = 'wall'", "#.../...."),
        ("Walls = {}\n'sound=x' = { wall = true }", ".##./...."),
    ];
    for (names, expected) in cases {
        let loaded = with_rules(&format!("[names]\n{names}")).read(Source::bytes(&text)).unwrap();
        assert_eq!((&*walls(&loaded.level), loaded.warnings.len()), (expected, 0), "{names}");
    }
    let named = |name| with_rules(&format!("names.{name} = false")).read(Source::bytes(&text));
    let slip = named("Muud").unwrap_err().to_string();
    assert!(slip.starts_with("rules.toml:1:7: nothing in the map is called `Muud` (did you mean `Mud`?"), "{slip}");
    assert_eq!(named("Lava").unwrap().warnings[0].message(), "nothing in the map is called `Lava`");
}

#[test]
fn json_maps_link_to_tilesets_and_templates_of_either_kind() {
    let json = r#"{"type": "map", "orientation": "isometric", "infinite": true, "width": 9, "height": 9, "tilewidth": 20, "tileheight": 10,
        "layers": [{"type": "tilelayer", "chunks": [{"x": -2, "y": -1, "width": 3, "height": 2, "data": [1, 0, 11, 0, 0, 3]}]},
                   {"type": "objectgroup", "objects": [{"template": "key.tx", "x": -5, "y": 5}, {"template": "door.tj", "x": -5, "y": -5}]}],
        "tilesets": [{"firstgid": 1, "source": "a & b.tsx"}, {"firstgid": 11, "source": "old.json"}]}"#;
    let old = r#"{"name": "old", "tilewidth": 10, "tileheight": 10, "tileproperties": {"0": {"collides": true}}}"#;
    let key = format!("<template><object>{}</object></template>", with("key", "string", "a&lt;b"));
    let door =
        r#"{"type": "template", "object": {"properties": [{"name": "door", "type": "string", "value": "a<b"}]}}"#;
    let files = [("map.json", json), ("a & b.tsx", TILESET), ("old.json", old), ("key.tx", &key), ("door.tj", door)];
    let loaded = Reader::new()
        .read(Source::path(folder("linked", &files.map(|(name, text)| (name, text.as_bytes()))).join("map.json")))
        .unwrap();
    let level = &loaded.level;
    assert_eq!((&*walls(level), level.label((0, 0)), loaded.files.len()), ("#.#/...", [-2.0, -1.0], 5));
    assert_eq!((level.tile((1, 1)).unwrap().key(), level.tile((1, 0)).unwrap().door()), (Some("a<b"), Some("a<b")));
}

#[test]
fn bad_maps_are_refused() {
    let uses = |template| map(&format!(r#"<objectgroup><object template="{template}"/></objectgroup>"#));
    let cases = [
        (map("").replace("orthogonal", "round"), "`round`"),
        (map(&csv("Short", "1,2")), "the layer `Short`: there is data for 2 tiles"),
        (
            map(&layer("", r#"<data encoding="base64" compression="zlib">eJxjYBgFo2AUDHMAAAPnAAE=</data>"#)),
            "more tiles than fit",
        ),
        (map("<group>"), "malformed"),
        (format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", map("")), "entities"),
        (map("").replace("width=\"4", "width=\"four"), "map.tmx:1:53: expected a number"),
        (uses("self.tx"), "circle"),
        (uses("gone.tx"), "gone.tx: there is no such file"),
    ];
    let folder = folder("refused", &[("self.tx", br#"<template><object template="self.tx"/></template>"#)]);
    for (text, says) in cases {
        let error = Reader::new().read(Source::bytes(&text).with_name(folder.join("map.tmx"))).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
    let nested = |depth| map(&("<group>".repeat(depth) + &"</group>".repeat(depth)));
    assert!(format!("<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>{}", nested(64)).parse::<Level>().is_ok());
    let small = Reader::new().with_limits(Limits::default().with_unpacked_size(31));
    for (text, limit) in
        [(nested(66), Limit::Nesting), (nested(99_999), Limit::Syntax), (map(&csv("", "0")), Limit::UnpackedSize)]
    {
        assert_eq!(small.read(Source::bytes(&text)).unwrap_err().kind(), ErrorKind::Limit(limit));
    }
}

#[test]
fn a_tile_object_is_one_thing() {
    let tiles = format!(
        r#"<tileset firstgid="9" name="more"><tile id="0" type="Door">{}</tile><tile id="1" type="Player"/></tileset>"#,
        with("key", "string", "")
    );
    let object = |x, gid, class, body| {
        format!(r#"<object x="{x}" y="10" width="10" height="10" gid="{gid}" class="{class}">{body}</object>"#)
    };
    let placed = [
        object(0, 9, "", with("key", "string", "gold")),
        object(10, 1, "", with("collides", "bool", "false")),
        object(20, 10, "Bystander", String::new()),
        object(30, 10, "", String::new()),
    ];
    let text = map(&format!("{tiles}<objectgroup>{}</objectgroup>", placed.concat()));
    let level = with_rules("names.Door.door.field = 'key'").read(Source::bytes(&text)).unwrap().level;
    let door = level.tile((0, 0)).unwrap();
    assert_eq!((door.door(), door.key(), &*walls(&level)), (Some("gold"), None, "..../...."));
    assert_eq!(level.starts(), [Cell::new(3, 0)]);
}

#[test]
fn a_start_or_an_end_of_a_portal_is_the_cell_at_its_feet() {
    let pad = |x| format!(r#"<object x="{x}" y="0" width="10" height="20">{}</object>"#, with("portal", "string", "a"));
    let player = r#"<object name="Player" gid="3" x="0" y="20" width="10" height="20"/>"#;
    let level = objects(&(pad(20) + &pad(30) + player)).level;
    let portals = Vec::from_iter(level.cells().filter(|(_, tile)| tile.portal().is_some()).map(|(cell, _)| cell));
    assert_eq!((level.starts(), &portals[..]), (&[Cell::new(0, 1)][..], &[Cell::new(2, 1), Cell::new(3, 1)][..]));
    assert_eq!(level.tile((0, 0)).unwrap().cost(), 0.1);
}

#[test]
fn grid_engine_costs_are_the_greatest_over_the_layers() {
    let layer = |cost, ids| csv("", ids).replace("<data", &(with("ge_cost", "float", cost) + "<data"));
    let layers = layer("5", "9,0,0,0,0,0,0,0") + &layer("2", "9,9,0,0,0,0,0,0") + &layer("0.5", "0,0,9,0,0,0,0,0");
    let level = load(&map(&layers)).unwrap().level;
    assert_eq!([0, 1, 2].map(|x| level.tile((x, 0)).unwrap().cost()), [5.0, 2.0, 1.0]);
}

#[test]
fn a_template_takes_the_class_of_its_instance() {
    let template =
        br#"<template><tileset firstgid="5" source="set.tsx"/><object gid="6" width="20" height="10"/></template>"#;
    let folder = folder("classed", &[("belt.tx", template), ("set.tsx", TILESET.as_bytes())]);
    let text = map(r#"<objectgroup><object template="belt.tx" class="Goal" x="10" y="10"/></objectgroup>"#);
    let level = Reader::new().read(Source::bytes(&text).with_name(folder.join("map.tmx"))).unwrap().level;
    assert_eq!((level.goal().at.len(), level.tile((2, 0)).unwrap().conveyor()), (2, Some(Direction::East)));
}

#[test]
fn a_property_puts_layers_and_groups_on_floors() {
    let upstairs = format!(
        r#"<group>{}{}<objectgroup><object id="7" name="Goal" x="35" y="5"/></objectgroup></group>"#,
        with("Floor", "int", "2"),
        csv("Walls", "0,1,0,0,0,0,0,0"),
    );
    let lift = format!(r#"<objectgroup><object x="5" y="15">{}</object></objectgroup>"#, with("portal", "object", "7"));
    let loaded = load(&map(&(upstairs + &csv("Walls", "1,0,0,0,0,0,0,0") + &lift))).unwrap();
    let (level, goal) = (&loaded.level, Cell::new(3, 0).on_floor(1));
    assert_eq!((level.floors(), &*walls(level), &level.goal().at[..]), (2, "#.../..../.#../....", &[goal][..]));
    assert_eq!(level.tile((0, 1)).unwrap().portal(), Some(&Portal::To(goal)));
    assert_eq!(loaded.notes[0], "read 2 floors: those numbered 0 to 2 are z = 0 to 1");
    for value in ["1.5", "upper"] {
        let upstairs = format!("<group>{}{}</group>", with("floor", "string", value), csv("Walls", "0,1,0,0,0,0,0,0"));
        assert!(load(&map(&upstairs)).unwrap_err().to_string().contains("a whole number"));
    }
}

#[test]
fn properties_and_names_give_the_rules_that_users_write() {
    let fields = [
        ("if", "keys > 0"),
        ("do", "keys -= 1; hp = 3"),
        ("deadly", "trap"),
        ("cost", "hp * 2"),
        ("ticks", "3"),
        ("becomes", "~"),
        ("stairs", "true"),
        ("plate", "trap"),
    ];
    let object = |(index, (name, value))| {
        format!(r#"<object x="{}" y="{}">{}</object>"#, index % 4 * 10, index / 4 * 10, with(name, "string", value))
    };
    let body = fields.into_iter().enumerate().map(object).collect::<String>();
    let variables = with("vars", "string", "keys = 0; hp = { start = 2, max = 3 }");
    let text = map(&format!(
        r#"{variables}<objectgroup>{body}<object name="Box" x="20" y="0" width="10" height="20"/></objectgroup>"#
    ));
    let loaded = with_rules("names.Box = 'crate'\ntiles.'~'.cost = 5").read(Source::bytes(&text)).unwrap();
    let written = "map = '''\nabcd\nefgh\n'''
        vars = { keys = 0, hp = { start = 2, max = 3 } }
        [tiles]
        a.if = 'keys > 0'
        b.do = 'keys -= 1; hp = 3'
        c.deadly = 'trap'
        d.cost = 'hp * 2'
        e.ticks = 3
        f.becomes = '~'
        g = { stairs = true, crate = true }
        h.plate = 'trap'
        '~'.cost = 5";
    let written = load(written).unwrap();
    assert_eq!((loaded.level.to_toml(), loaded.warnings.len()), (written.level.to_toml(), written.warnings.len()));
}

#[test]
fn classes_and_lists_are_read_alike_from_xml_and_json() {
    let xml = r##"<map orientation="orthogonal" width="2" height="1" tilewidth="10" tileheight="10">
      <properties><property name="vars" type="class"><properties><property name="hp" type="class"><properties>
        <property name="start" value="2"/><property name="max" value="3"/></properties></property></properties></property></properties>
      <tileset firstgid="1"><tile id="0" type="Wall"/></tileset>
      <layer width="2" height="1"><data encoding="csv">0,<!-- a wall -->1</data></layer>
      <objectgroup><object><properties>
        <property name="hazard" type="class"><properties><property name="from" value="4"/></properties></property>
        <property name="exits" type="list"><item value="up"/><item value="east"/></property>
        <property name="key" type="color" value="#80FF0000"/><property name="door" type="bool" value="false"/>
      </properties></object></objectgroup></map>"##;
    let json = r##"{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 10, "tileheight": 10,
      "properties": [{"name": "vars", "type": "class", "value": {"hp": {"start": 2, "max": 3}}}],
      "tilesets": [{"firstgid": 1, "tiles": {"0": {"type": "Wall"}}}],
      "layers": [{"width": 2, "height": 1, "data": [0, 1]}, {"objects": [{"properties": [
        {"name": "hazard", "type": "class", "value": {"from": 4}},
        {"name": "exits", "type": "list", "value": [{"type": "string", "value": "up"}, {"type": "string", "value": "east"}]},
        {"name": "key", "type": "color", "value": "#80FF0000"}, {"name": "door", "type": "bool", "value": false}]}]}]}"##;
    let level = load(xml).unwrap().level;
    let tile = level.tile((0, 0)).unwrap();
    assert_eq!(
        (tile.key(), tile.door(), tile.exits()),
        (Some("#ff0000"), None, [Direction::North, Direction::East].into())
    );
    assert_eq!(
        (tile.hazard().map(|window| window.from), &*walls(&level), level.variables().count()),
        (Some(4), ".#", 1)
    );
    assert_eq!(load(json).unwrap().level, level);
}

#[test]
fn a_patrol_takes_its_settings_from_its_layer_too() {
    let line = r#"<object><polyline points="5,5 25,5"/></object>"#;
    let text = map(&format!(r#"<objectgroup name="Patrols">{}{line}</objectgroup>"#, with("repeat", "string", "Once")));
    assert_eq!(load(&text).unwrap().level.patrols()[0].repeat, Repeat::Once);
}
