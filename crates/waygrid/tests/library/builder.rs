//! What the builder refuses, warns of and allows.

use waygrid::*;

fn hall() -> LevelBuilder {
    Level::from_map("S...G\n....#")
}

fn with_tile(tile: Tile) -> LevelBuilder {
    hall().tile((1, 0), tile)
}

fn with_window(window: Window) -> LevelBuilder {
    hall().hazard(Hazard::new((1, 0), window))
}

fn portal(name: &str) -> Tile {
    Tile::floor().with_portal(Portal::Named(name.into()))
}

#[track_caller]
fn refused(level: LevelBuilder, words: &str) {
    let error = level.build().unwrap_err();
    assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(words), "{error:?}");
}

#[test]
fn malformed_maps_are_refused() {
    refused(Level::from_map("S.?G"), "cell [2, 0]: the map character '?'");
    refused(Level::from_map("S..\n.G"), "ragged: row 2");
    refused(Level::from_map(""), "no cells");
    refused(Level::builder(3, 0), "no cells");
    refused(Level::from_walls(2, [false; 3]), "whole rows of 2");
    refused(Level::from_walls(0, []), "whole rows of 0");
    for cost in [-1.0, f64::NAN, f64::NEG_INFINITY] {
        refused(Level::from_costs(2, [1.0, cost]), "cell [1, 0]: `cost`");
    }
    refused(hall().frame(Frame::default().with_scale(0.0)), "`scale`");
    refused(hall().frame(Frame::default().with_origin([f64::NAN, 0.0])), "`origin`");
}

#[test]
fn cells_off_the_map_are_refused() {
    let off = Cell::new(5, 0);
    for level in [
        hall().start(off),
        hall().goal(Goal::at([off])),
        hall().tile(off, Tile::wall()),
        hall().hazard(Hazard::new((0, 0), Window::starting(9))).hazard(Hazard::new(off, Window::starting(3))),
        hall().fire(Fire::new(off)),
        hall().patrol(Patrol::new([Cell::new(4, 0), off])),
        with_tile(Tile::floor().with_portal(Portal::To(off))),
    ] {
        refused(level, "[5, 0] is off the map");
    }
}

#[test]
fn contradictory_tiles_are_refused() {
    refused(hall().start((4, 1)), "the start [4, 1] is a wall");
    refused(with_tile(Tile::wall().with_door("brass")), "a wall cannot also have `door`");
    refused(with_tile(Tile::wall().with_needs("dig")).ability("dig", Ability::default()), "cannot also have `needs`");
    refused(with_tile(Tile::floor().with_spring(0)), "`spring`");
    refused(with_tile(Tile::floor().with_height(f64::INFINITY)), "`height`");
    refused(with_tile(Tile::floor().with_refills("dig")), "`dig` is not defined");
    refused(with_tile(Tile::floor().with_needs("magik")).ability("magic", Ability::default()), "did you mean `magic`?");
    refused(with_tile(Tile::floor().with_key("brass")).goal(Goal::default().with_keys(["bras"])), "mean `brass`?");
}

#[test]
fn portals_that_lead_nowhere_are_refused() {
    let pair = |far: Tile| with_tile(portal("p")).tile((2, 0), far);
    refused(with_tile(portal("p")), "`p` has no other end");
    refused(pair(portal("p")).tile((3, 0), portal("p")), "on 3 cells");
    refused(pair(portal("p").with_ice(true)), "a portal cannot also be");
    refused(pair(portal("p").with_door("brass")), "far end [2, 0]");
    refused(with_tile(Tile::floor().with_portal(Portal::To(Cell::new(4, 1)))), "far end [4, 1]");
}

#[test]
fn impossible_moves_are_refused() {
    let four = Moves::default;
    let (eight, knight) = (|| four().with_steps(Steps::Eight), || four().with_steps(Steps::Knight));
    for (moves, words) in [
        (four().with_wait(-1.0), "`wait`"),
        (four().with_turn(f64::NAN), "`turn`"),
        (four().with_color_change(-0.5), "`color_change`"),
        (four().with_max_climb(-1.0), "`max_climb`"),
        (four().with_max_drop(-1.0), "`max_drop`"),
        (four().with_corners(1), "`corners` needs"),
        (four().with_diagonal(Diagonal::Factor(1.0)), "`diagonal` needs"),
        (eight().with_corners(3), "0, 1 or 2"),
        (eight().with_diagonal(Diagonal::Factor(-1.0)), "`diagonal` must"),
        (knight().with_turn(1.0), "`turn` needs"),
        (four().with_max_run(0), "`max_run`"),
        (four().with_min_run(3).with_max_run(2), "`min_run` (3) is above `max_run` (2)"),
        (four().with_steps(Steps::Listed(vec![])), "empty"),
        (four().with_steps(Steps::Listed(vec![Step::WAIT])), "[0, 0] is not a step"),
        (four().with_steps(Steps::Listed(vec![Step::new(i32::MIN, 0)])), "longer than any map"),
    ] {
        refused(hall().moves(moves), words);
    }
    refused(with_tile(Tile::floor().with_exits([Direction::East])).moves(knight()), "`exits` needs");
    refused(hall().ability("dig", Ability::default().with_cost(-1.0)), "`cost`");
}

#[test]
fn impossible_dangers_are_refused() {
    refused(with_window(Window::between(3, 3)), "from 3 until 3 is empty");
    refused(with_window(Window::between(5, 2)), "from 5 until 2 is empty");
    refused(with_window(Window::between(0, 1).with_every(0)), "`every` must");
    refused(with_window(Window::starting(0).with_every(2)), "`every` needs `until`");
    refused(with_tile(Tile::floor().with_hazard(Window::between(1, 1))), "cell [1, 0]: the window");
    refused(hall().fire(Fire::new((0, 0)).with_pace(0)), "`pace`");
    refused(hall().patrol(Patrol::new(Vec::<Cell>::new())), "path is empty");
}

#[test]
fn limits_are_named() {
    let (limits, beyond) = (Limits::default, (1 << 60) + 1);
    let blast = Hazard::new((1, 0), Window::starting(0)).with_blast(1);
    for (level, limit) in [
        (Level::builder(u32::MAX, u32::MAX), Limit::Cells),
        (hall().limits(limits().with_cells(9)), Limit::Cells),
        (hall().hazard(blast).hazard(blast).limits(limits().with_dangers(1)), Limit::Dangers),
        (hall().hazard(blast).limits(limits().with_blast_area(3)), Limit::BlastArea),
        (with_window(Window::starting(beyond)), Limit::Range),
        (hall().fire(Fire::new((0, 0)).with_pace(beyond)), Limit::Range),
        (hall().ability("dig", Ability::default().with_cooldown(beyond)), Limit::Range),
    ] {
        assert_eq!(level.build().map(drop).map_err(|error| error.kind()), Err(ErrorKind::Limit(limit)));
    }
}

#[test]
fn likely_slips_are_warned_of() {
    let always = Window::between(2, 5).with_every(3);
    for (level, words) in [
        (with_tile(Tile::floor().with_door("bras")).tile((2, 0), Tile::floor().with_key("brass")), "mean `brass`?"),
        (with_window(always), "never cools"),
        (with_tile(Tile::floor().with_hazard(always)), "never cools"),
    ] {
        let warnings = level.build().unwrap().warnings();
        assert!(matches!(&warnings[..], [only] if only.to_string().contains(words)), "{warnings:?}");
    }
}

#[test]
fn oddities_are_allowed_in_silence() {
    for level in [
        Level::builder(1, 1),
        hall().goal(Goal::at([(4, 1)])),
        hall().tile((0, 1), Tile::floor().with_deadly(true)).start((0, 1)),
        hall().legend('?', Tile::floor().with_door("nowhere")),
        hall().ability("dig", Ability::default().with_charges(0)),
        hall().patrol(Patrol::new([(0, 0), (4, 1)])),
        hall().hazard(Hazard::new((0, 0), Window::between(0, 2).with_every(3)).with_blast(u32::MAX)),
    ] {
        assert_eq!(level.build().unwrap().warnings(), []);
    }
}

#[test]
fn malformed_queries_are_refused() {
    let dig = Ability::default().with_charges(2).with_cooldown(1);
    let solver = Solver::new(Level::from_map("..#").ability("dig", dig).build().unwrap());
    let carrying = |walker| Query::between((0, 0), (1, 0)).with_walker(walker);
    for (query, words) in [
        (Query::default().with_target((1, 0)), "there is no start"),
        (Query::default().with_start((0, 0)), "there is no goal"),
        (Query::between((2, 0), (0, 0)), "is a wall"),
        (Query::between((0, 0), (0, 1)), "off the map"),
        (carrying(Walker::default().with_charges("dug", 1)), "did you mean `dig`?"),
        (carrying(Walker::default().with_charges("dig", 3)), "at most 2"),
        (carrying(Walker::default().with_cooldown("dig", 2)), "whose cooldown is 1"),
        (carrying(Walker::default().with_heading((2, 1))), "the heading"),
    ] {
        let error = solver.solve(&query).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(words), "{error}");
    }
}
