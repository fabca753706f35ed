//! Crowds and their plans.

use waygrid::Direction::{East, North, South, West};
use waygrid::{Cost, Effort, Level, LevelBuilder, Moves, Piece, Query, Solver, Step, Team, Tile};
use waygrid_draw::{Frames, Overlays, Scene, Screen, Style, plan_quality, plan_summary, plan_table};

use crate::{PLAIN, boards};

fn with_plan<T>(
    level: LevelBuilder,
    routes: impl IntoIterator<Item = Vec<(Step, u64)>>,
    follow: Option<usize>,
    look: impl FnOnce(&Level, &Scene<'_>) -> T,
) -> T {
    let (solver, query) = (Solver::new(level.build().unwrap()), Query::default());
    let overlays = Overlays::of_plan_replay(solver.level(), solver.level().replay_plan(routes).unwrap());
    look(solver.level(), &Scene::new(&solver, &query, Overlays { follow, ..overlays }).unwrap())
}

fn head_on() -> Team {
    Team::at_once([Piece::at([(0, 0)]).with_goal([(4, 0)]).with_name("<ann>"), Piece::at([(4, 0)]).with_goal([(0, 0)])])
}

/// A walker on each row, which crosses the map.
fn ranks(width: u32, walkers: u32) -> (LevelBuilder, Vec<Vec<(Step, u64)>>) {
    let team = Team::at_once((0..walkers).map(|y| Piece::at([(0, y)]).with_goal([(width - 1, y)])));
    (Level::builder(width, walkers).team(team), vec![vec![(East.step(), u64::from(width) - 1)]; walkers as usize])
}

#[test]
fn the_gap_is_rounded_up() {
    let cost = |cost: f64| -> Cost {
        let level = Level::from_map("SG").tile((1, 0), Tile::floor().with_cost(cost)).goal(waygrid::Goal::at([(1, 0)]));
        level.build().unwrap().solve().unwrap().unwrap().cost()
    };
    for (above, bound, words) in [
        (2424.0, 2352.0, "at most 3.1% above the cheapest"),
        (110.0, 100.0, "at most 10% above the cheapest"),
        (100_001.0, 100_000.0, "at most 0.1% above the cheapest"),
        (7.0, 7.0, "proved the cheapest"),
        (7.0, 0.0, "not proved the cheapest"),
    ] {
        assert_eq!(plan_quality(cost(above), cost(bound)), words);
    }
}

#[test]
fn a_summary_gives_the_cost_or_those_that_block_each_other() {
    let summary = |map| {
        let level = Level::from_map(map).team(head_on()).build().unwrap();
        plan_summary(&level, &level.plan(&Effort::default()).unwrap())
    };
    assert_eq!(
        summary(".....\n##.##"),
        "Plan for 2 walkers: cost 11, proved the cheapest; the last walker arrives at tick 6"
    );
    assert_eq!(summary("....."), "No plan: <ann> and walker 1 block each other");
    assert!(summary("..#..").ends_with("has no route, even alone"));
}

#[test]
fn all_move_at_once_and_are_gone_a_tick_after_they_arrive() {
    let aside = vec![(West.step(), 2), (South.step(), 1), (North.step(), 1), (West.step(), 2)];
    let routes = [vec![(East.step(), 1), (Step::WAIT, 1), (East.step(), 3)], aside];
    with_plan(Level::from_map(".....\n##.##").team(head_on().with_leave(true)), routes, None, |level, scene| {
        let (plan, frames) = (scene.plan().unwrap(), Frames::new(scene).unwrap());
        assert_eq!(frames.last_frame(), 7);
        for (tick, board) in boards(scene, 3).iter().enumerate() {
            let drawn = ["@A", "@1"].map(|mark| {
                let mut rows = board[1..].iter().zip(0..);
                rows.find_map(|(row, y)| Some((row[..row.find(mark)?].chars().count() as u32 / 3, y).into()))
            });
            assert_eq!(drawn, [0, 1].map(|walker| plan.place(walker, tick as u64)), "{board:#?}");
        }
        assert!(frames.frame(5, "", &PLAIN).unwrap().contains(&"tick 5 · cost 10 · 1 of 2 arrived".into()));
        assert_eq!(
            plan_table(level, plan, false).lines().nth(1),
            Some("<ann>     (0, 0)  (4, 0)      5     5      1  east, wait, east × 3")
        );
    });
}

#[test]
fn the_first_fault_is_named_and_marked() {
    let level = || Level::from_map(".....").team(head_on());
    with_plan(level(), [vec![(East.step(), 4)], vec![(West.step(), 4)]], None, |_, scene| {
        assert!(scene.captions()[0].ends_with("are both on (2, 0) at tick 2"));
        let marked = boards(scene, 2).into_iter().map(|board| board[1].contains(">×<"));
        assert_eq!(Vec::from_iter(marked), [false, false, true, true, true]);
        let svg = waygrid_draw::svg(scene, &Style::default()).unwrap();
        assert!(svg.contains(">collision<") && !svg.contains("<ann>"));
    });
    with_plan(level(), [vec![(East.step(), 4)], vec![(North.step(), 1)]], None, |_, scene| {
        assert!(scene.captions()[0].contains("walker 1 breaks a rule at move 1 (north from (4, 0))"));
        assert!(waygrid_draw::terminal(scene, &PLAIN).unwrap().contains("@1×"));
    });
}

#[test]
fn profiles_have_marks_and_rules_of_their_own_and_delays_follow_them() {
    let map = |cost| Level::from_map(".~.\n...\n...").legend('~', Tile::floor().with_cost(cost).with_label("ford"));
    let boat = map(2.0).moves(Moves::default().with_turn(1.0)).build().unwrap();
    let walkers = [
        Piece::at([(0, 0)]).with_goal([(2, 0)]).with_profile("boat"),
        Piece::at([(0, 2), (1, 2)]).with_goal([(1, 2)]),
        Piece::at([(0, 1)]),
    ];
    let routes = [vec![(East.step(), 2)], vec![(Step::WAIT, 2), (East.step(), 1)], vec![(East.step(), 1)]];
    with_plan(map(9.0).team(Team::at_once(walkers).with_profile("boat", boat)), routes, None, |level, scene| {
        let table = plan_table(level, scene.plan().unwrap(), false);
        let delays = table.lines().skip(1).map(|line| line.split_whitespace().nth(8).unwrap());
        assert_eq!(Vec::from_iter(delays), ["0", "2", "1"], "{table}");
        assert!(waygrid_draw::terminal(scene, &PLAIN).unwrap().contains("&0 boat"));
        let svg = waygrid_draw::svg(scene, &Style::default()).unwrap();
        assert!(svg.contains(">boat: 1 walker, a quarter turn costs 1, ford (costs 2)<"));
    });
}

#[test]
fn hundreds_are_drawn_as_traffic_but_for_one_that_is_followed() {
    for follow in [None, Some(110)] {
        let (level, routes) = ranks(6, 120);
        with_plan(level, routes, follow, |level, scene| {
            let svg = waygrid_draw::svg(scene, &Style::default()).unwrap();
            assert!(svg.contains(">traffic, up to 1 walker a cell<") && !svg.contains(">a walker<"));
            assert_eq!([">route<", ">walker 110<"].map(|entry| svg.contains(entry)), [follow.is_some(); 2]);
            assert!(plan_table(level, scene.plan().unwrap(), false).is_empty());
            let frame = Frames::new(scene).unwrap().frame(3, "", &Screen { rows: 40, ..PLAIN }).unwrap();
            // Close up round the one that is followed, and otherwise all from afar.
            assert_eq!(
                frame.iter().any(|line| line.starts_with("110") && line.contains("━>@<")),
                follow.is_some(),
                "{frame:#?}"
            );
            assert!(frame.iter().filter(|line| line.contains('@')).count() > 25, "{frame:#?}");
        });
    }
}

#[test]
#[cfg(feature = "raster")]
fn hundreds_do_not_glide_between_the_ticks_of_a_gif() {
    let (level, routes) = ranks(4, 400);
    let file = with_plan(level, routes, None, |_, scene| {
        waygrid_draw::gif(scene, &Style { cell: Some(1), ..Style::default() })
    });
    assert_eq!(gif::Decoder::new(&file.unwrap()[..]).unwrap().into_iter().count(), 4);
}
