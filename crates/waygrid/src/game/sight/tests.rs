use crate::testing::{Dice, seeds};
use crate::{Cell, Direction, Directions, Expr, Level, Query, Solver, Tile, Variable, Walker};

/// Walls, doors and `if`s, and in every third level fences.
fn random_level(dice: &mut Dice) -> Level {
    let (width, height) = if dice.percent(20) {
        (dice.within(60..=140), dice.within(1..=6))
    } else {
        (dice.within(1..=24), dice.within(1..=20))
    };
    let (clutter, fences) = (dice.pick(&[1, 3, 10, 30]), dice.pick(&[0, 0, 12]));
    let mut solver = Solver::new(Level::builder(width, height).variable("lamp", Variable::new(0)).build().unwrap());
    let gated = Tile::floor().with_condition(Expr::parse("lamp > 0 or x % 2 == 0").unwrap());
    let tiles = [Tile::wall(), Tile::wall(), Tile::floor().with_door("brass"), gated];
    for cell in (0..width * height).map(|index| Cell::new(index % width, index / width)) {
        let tile = if dice.percent(clutter) { dice.pick(&tiles) } else { Tile::floor() };
        let sides = [Direction::North, Direction::East, Direction::South, Direction::West];
        let sides = Directions::from_iter(sides.into_iter().filter(|_| dice.percent(fences / 3)));
        solver.set_tile(cell, tile.with_fences(sides)).unwrap();
    }
    solver.level().clone()
}

#[test]
fn a_field_of_view_has_the_cells_in_line_of_sight_and_the_walls_behind_them() {
    for seed in seeds(150) {
        let dice = &mut Dice::seeded(seed);
        let (level, has_key, lamp) = (random_level(dice), dice.percent(50), dice.below(2));
        let walker = Walker::default().with_var("lamp", lamp.into());
        let query = Query::default().with_walker(if has_key { walker.with_key("brass") } else { walker });
        let (solver, cells) = (Solver::new(level.clone()), Vec::from_iter(level.cells().map(|(cell, _)| cell)));
        let is_opaque = |cell: Cell| {
            let tile = level.tile(cell).unwrap();
            tile.is_wall()
                || tile.door().is_some() && !has_key
                || tile.condition().is_some() && lamp == 0 && cell.x % 2 == 1
        };
        for _ in 0..6 {
            let (from, radius) =
                (dice.pick(&cells), dice.pick(&[0.0, 1.0, 1.5, 13f64.sqrt(), 5.0, 70.0, f64::INFINITY, f64::INFINITY]));
            let sees = |to| solver.has_line_of_sight(&query, from, to).unwrap();
            let joins = |one, other| !super::line::has_fence(level.grid(), one, other);
            let backs_onto = |wall: Cell, open: Cell| {
                let is_inward = |own: u32, open: u32, wall: u32| {
                    wall.abs_diff(open) <= 1 && (own.min(wall)..=own.max(wall)).contains(&open)
                };
                let ways = [Cell { x: wall.x, ..open }, Cell { y: wall.y, ..open }];
                is_inward(from.x, open.x, wall.x)
                    && is_inward(from.y, open.y, wall.y)
                    && (open == from || !is_opaque(open) && sees(open))
                    && ways.into_iter().any(|by| joins(open, by) && joins(by, wall))
            };
            let expected = cells.iter().copied().filter(|&cell| {
                f64::from(cell.x.abs_diff(from.x).pow(2) + cell.y.abs_diff(from.y).pow(2)).sqrt() <= radius
                    && (sees(cell) || is_opaque(cell) && cells.iter().any(|&open| backs_onto(cell, open)))
            });
            assert_eq!(solver.field_of_view(&query, from, radius).unwrap(), Vec::from_iter(expected), "seed {seed}");
            for &to in &cells {
                assert_eq!(sees(to), solver.has_line_of_sight(&query, to, from).unwrap(), "seed {seed}");
                assert_eq!(sees(to), super::sees(&level, [from, to], is_opaque), "seed {seed}");
            }
            let to = dice.pick(&cells);
            assert_eq!(level.has_line_of_sight(from, to), solver.has_line_of_sight(&Query::default(), from, to));
        }
    }
}

#[test]
fn every_wall_of_a_room_is_seen_from_inside() {
    let level =
        Level::from_map("############\n#..........#\n#..........#\n#..........#\n############").build().unwrap();
    let solver = Solver::new(level.clone());
    for (from, _) in level.cells().filter(|(_, tile)| !tile.is_wall()) {
        assert_eq!(solver.field_of_view(&Query::default(), from, f64::INFINITY).unwrap().len(), 60);
    }
}
