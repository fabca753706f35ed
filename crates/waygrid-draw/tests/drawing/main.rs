//! What the drawings show, held to what the engine says.

mod crowds;
mod fences;
mod looks;
mod pieces;
mod prices;
mod shapes;
mod user_rules;

use waygrid::{
    Cell, Fire, Goal, Hazard, Level, LevelBuilder, Moves, Patrol, Query, Repeat, Solver, Step, Tile, Window,
};
use waygrid_draw::{Colors, Ending, Frames, Overlays, Scene, Screen, Style, Theme};

const PLAIN: Screen = Screen { columns: 80, rows: 24, colors: Colors::None, theme: Theme::Auto };

fn with_scene<T>(level: LevelBuilder, look: impl FnOnce(&Solver, &Scene<'_>) -> T) -> T {
    let (solver, query) = (Solver::new(level.build().unwrap()), Query::default());
    let overlays = Overlays::of_outcome(&solver, &query, &solver.solve(&query).unwrap(), None).unwrap();
    look(&solver, &Scene::new(&solver, &query, overlays).unwrap())
}

/// The scene of a route that the referee must accept.
fn with_route<T>(level: LevelBuilder, steps: &[Step], look: impl FnOnce(&Solver, &Scene<'_>) -> T) -> T {
    let (solver, query) = (Solver::new(level.build().unwrap()), Query::default());
    let replay =
        solver.level().replay(&query, solver.level().starts()[0], steps.iter().map(|&step| (step, 1))).unwrap();
    assert!(replay.is_valid(), "{}", replay.verdict());
    let overlays = Overlays { route: Some((replay, Ending::Arrival)), ..Overlays::default() };
    look(&solver, &Scene::new(&solver, &query, overlays).unwrap())
}

/// Steps by the digits of a number pad: 8 is north, 3 southeast and 5 a wait.
fn steps(digits: &str) -> Vec<Step> {
    digits.bytes().map(|digit| i32::from(digit - b'1')).map(|key| Step::new(key % 3 - 1, 1 - key / 3)).collect()
}

/// The rows of the board in each frame of a scene with no captions.
fn boards(scene: &Scene<'_>, rows: usize) -> Vec<Vec<String>> {
    let frames = Frames::new(scene).unwrap();
    let board = |frame| frames.frame(frame, "", &PLAIN).unwrap().into_iter().skip(1).take(rows);
    (0..=frames.last_frame()).map(|frame| board(frame).map(|row| row[4..].to_owned()).collect()).collect()
}

fn corner_to_corner(width: u32, height: u32) -> LevelBuilder {
    Level::builder(width, height).start((0, 0)).goal(Goal::at([(width - 1, height - 1)]))
}

#[test]
fn a_cell_looks_deadly_exactly_when_the_referee_says_so() {
    let level = Level::from_map("S...................G\n#####################\n........#............");
    let path = |from: u32| (from..from + 3).map(|x| (x, 2));
    let level = level
        .patrol(Patrol::new(path(0)).with_repeat(Repeat::Bounce).with_from(2))
        .patrol(Patrol::new(path(3)).with_repeat(Repeat::Once).with_from(1))
        .patrol(Patrol::new(path(4)))
        .hazard(Hazard::new((7, 2), Window::between(3, 5).with_every(6)))
        .hazard(Hazard::new((1, 2), Window::between(8, 11)))
        .fire(Fire::new((20, 2)).with_pace(2));
    with_scene(level, |solver, scene| {
        let frames = Frames::new(scene).unwrap();
        assert_eq!(frames.last_frame(), 20);
        for tick in 0..=20 {
            let row: Vec<char> = frames.frame(tick, "", &PLAIN).unwrap()[4].chars().chain([' '; 3]).collect();
            for x in (0..21).filter(|&x| x != 8) {
                let query = Query::between((x, 2), (x, 2)).with_tick(tick as u64);
                let survives = solver.level().replay(&query, Cell::new(x, 2), []).unwrap().is_valid();
                assert_eq!("XP".contains(row[4 + 3 * x as usize + 1]), !survives, "x {x}, tick {tick}");
            }
        }
    });
}

#[test]
fn a_frame_fits_any_screen_and_keeps_the_walker_in_view() {
    with_scene(corner_to_corner(90, 70), |_, scene| {
        let frames = Frames::new(scene).unwrap();
        for (columns, rows) in [(80, 24), (30, 9), (12, 6), (1, 1)] {
            for frame in (0..=frames.last_frame()).step_by(7) {
                let lines = frames.frame(frame, "q quit", &Screen { columns, rows, ..PLAIN }).unwrap();
                assert!(lines.len() <= rows as usize);
                if columns > 1 {
                    assert!(lines.iter().all(|line| line.chars().count() <= columns as usize), "{lines:#?}");
                    assert!(lines.iter().any(|line| line.contains('@') && !line.contains("walker")), "{lines:#?}");
                }
            }
        }
    });
}

#[test]
fn a_number_that_does_not_fit_is_not_cut_short() {
    let level = corner_to_corner(30, 2)
        .hazard(Hazard::new((5, 1), Window::starting(53)))
        .tile((7, 1), Tile::floor().with_cost(250.0));
    let drawing =
        with_scene(level.tile((0, 1), Tile::wall()), |_, scene| waygrid_draw::terminal(scene, &PLAIN).unwrap());
    assert!(!drawing.contains("!5") && !drawing.contains("25"), "{drawing}");
}

#[test]
fn a_long_wait_has_few_frames() {
    let gate = Tile::floor().with_hazard(Window::between(0, 1_000_000_000));
    let level = Level::from_map("S^G").legend('^', gate).moves(Moves::default().with_wait(1.0));
    with_scene(level, |_, scene| {
        let frames = Frames::new(scene).unwrap();
        assert!(frames.last_frame() < 50);
        let frame = frames.frame(frames.last_frame() - 3, "", &PLAIN).unwrap().join("\n");
        assert!(frame.contains("tick 999999998 · cost 999999998"), "{frame}");
    });
}

#[test]
fn the_legend_has_only_what_the_level_uses() {
    let level =
        Level::from_map("S=.G").legend('=', Tile::floor().with_ice(true)).legend('k', Tile::floor().with_key("x"));
    let svg = with_scene(level, |_, scene| waygrid_draw::svg(scene, &Style::default()).unwrap());
    let listed = ["ice", "slide", "wall", "key: x", "throw"].map(|meaning| svg.contains(&format!(">{meaning}<")));
    assert_eq!(listed, [true, true, false, false, false]);
}

#[test]
#[cfg(feature = "raster")]
fn png_and_gif_decode_in_the_theme_asked_for() {
    with_scene(Level::from_map("S.G"), |_, scene| {
        for (theme, is_light) in [(Theme::Light, true), (Theme::Dark, false)] {
            let file = waygrid_draw::png(scene, &Style { theme, ..Style::default() }).unwrap();
            let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
            assert_eq!(reader.next_row().unwrap().unwrap().data()[0] > 128, is_light);
        }
        let file = waygrid_draw::gif(scene, &Style::default()).unwrap();
        let frames: Vec<_> = gif::Decoder::new(&file[..]).unwrap().into_iter().map(Result::unwrap).collect();
        assert!(frames.len() > 2, "the walker glides between ticks");
        assert!(frames[1..].iter().all(|frame| frame.width > 1 && frame.width < frames[0].width));
    });
}

#[test]
fn odd_shapes_of_map_can_be_drawn() {
    for (width, height) in [(1, 1), (1, 5000), (5000, 1), (129, 3)] {
        with_scene(corner_to_corner(width, height), |_, scene| {
            let drawing = waygrid_draw::terminal(scene, &PLAIN).unwrap();
            assert!(
                drawing.lines().all(|line| line.chars().count() <= 80) && drawing.lines().count() < 32,
                "{drawing}"
            );
            assert!(waygrid_draw::svg(scene, &Style::default()).unwrap().len() < 100_000);
            assert!(waygrid_draw::page(scene, &Style::default()).unwrap().len() < 200_000);
        });
    }
}

#[test]
fn a_route_that_does_not_replay_gets_no_caption() {
    let (solver, query) = (|map| Solver::new(Level::from_map(map).build().unwrap()), Query::default());
    let outcome = solver("S.G").solve(&query).unwrap();
    for other in ["S#G", "S2G", "S..G"] {
        let error = Overlays::of_outcome(&solver(other), &query, &outcome, None).err();
        assert_eq!(error.map(|error| error.kind()), Some(waygrid::ErrorKind::Internal), "{other}");
    }
}
