//! Damaged files give a level that reads back, or an error with a sound place.

use waygrid::{Level, Limits, Reader, Source};

const SAMPLES: [&[u8]; 12] = [
    b"Maze:\n+--+--+\n|S |  |\n+  +  +\n|   G |\n+--+--+",
    b"2 2 2\nS.\n#1\n\n..\n.G\n0 0 0",
    b",0,1,2\n0,S,,1\n1,\"2,5\",1,\n,,,",
    b"ncols 2\nnrows 1\nxllcorner 0\nyllcenter 0\ncellsize 1\nnodata_value 1\n1 2",
    b"g = [[0, 1, 'S'], # a\n [0, -1, \"\\u2588\"]]",
    b"[['S# ', '.G'], ['+-|', '  ']]",
    b"Maze\n----\n2 3\nS1\n| G",
    b"2 3\n0 1 2.5\n0 inf 1",
    b"\x93NUMPY\x01\x00\x3A\x00{'descr': '<i2', 'fortran_order': True, 'shape': (1,2,2)}\n\0\0\x01\0\x02\0\x03\0",
    b"P6 1 2 255#\nabcdef",
    br#"<map orientation="staggered" width="3" height="3" tilewidth="8" tileheight="4" staggeraxis="x" infinite="0">
      <tileset firstgid="1" tilewidth="16" tileheight="8"><tileoffset x="2"/><tile id="0" type="Start"/></tileset>
      <layer width="2" height="1"><data encoding="csv">0,1</data></layer>
      <objectgroup name="Walls"><object x="4" y="1" width="9" height="5" rotation="10"><ellipse/></object>
      <object name="Patrol" x="3" y="2"><polygon points="0,0 8,4"/></object><object><polyline points="-9,1 90,9"/></object>
      </objectgroup></map>"#,
    br#"{"orientation": "isometric", "infinite": true, "tilewidth": 8, "tileheight": 4, "tilesets": [{"firstgid": 1}],
      "layers": [{"chunks": [{"x": -1, "width": 2, "height": 1, "data": [1, 0]}], "properties": {"floor": 1}},
      {"type": "objectgroup", "objects": [{"gid": 1, "x": 9, "width": 20, "height": 9, "properties": {"portal": "0, 0, 1"}}]}]}"#,
];

#[test]
fn damage_is_read_or_refused() {
    let pieces = ["", "0", "9", "-", " ", "\n", ",", "[", "]", "'", "\"", "(", "#", "é", "1e30", "NaN", "4294967295"];
    let cases = std::env::var("WAYGRID_CASES").map_or(100, |cases| cases.parse().unwrap());
    let (mut dice, reader) =
        (fastrand::Rng::with_seed(1), Reader::new().with_limits(Limits::default().with_cells(999)));
    for sample in SAMPLES {
        for _ in 0..cases {
            let mut bytes = sample.to_vec();
            for _ in 0..dice.usize(1..4) {
                let at = dice.usize(..=bytes.len());
                bytes.splice(at..bytes.len().min(at + dice.usize(..3)), dice.choice(pieces).unwrap().bytes());
            }
            let reader = if dice.bool() { reader.clone().with_wall(1) } else { reader.clone() };
            match reader.read(Source::bytes(&bytes)) {
                Ok(loaded) => {
                    assert!(loaded.level.to_toml().parse::<Level>() == Ok(loaded.level), "{}", bytes.escape_ascii())
                }
                Err(error) => {
                    assert!(error.diagnostic().location().is_none_or(|at| at.text.get(at.underline.clone()).is_some()))
                }
            }
        }
    }
}
