//! The text is an expression or a script, in every place that takes one, and is evaluated by the solver and the referee.
#![no_main]

use waygrid::testing::Case;
use waygrid::{Expr, Goal, Level, Limits, Moves, Query, Script, Tile, Variable};
use waygrid_fuzz::{check_place, check_solver};

fn check(tile: Tile, moves: Moves, goal: Goal) {
    let level = Level::from_map("S?.\n.?G").legend('?', tile).legend('_', Tile::floor().with_plate("p"));
    let level = level.variable("a", Variable::new(1).with_min(-2).with_max(3));
    let level = level.variable("b", Variable::new(2).with_min(0).with_max(2));
    let Ok(level) = level.moves(moves).goal(goal).limits(Limits::default().with_memory(1 << 24)).build() else {
        return;
    };
    assert!(level.to_toml().parse().as_ref() == Ok(&level));
    check_solver(&Case { level, query: Query::default() });
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Expr>() {
        Ok(expr) => {
            let fields = [
                Tile::with_condition,
                Tile::with_cost_expr,
                Tile::with_ticks_expr,
                Tile::with_spring_expr,
                Tile::with_ice_expr,
            ];
            fields.iter().for_each(|set| check(set(Tile::floor(), expr.clone()), Moves::default(), Goal::default()));
            check(Tile::floor(), Moves::default(), Goal::default().with_condition(expr));
        }
        Err(error) => check_place(error.diagnostic()),
    }
    match text.parse::<Script>() {
        Ok(script) => {
            check(Tile::floor().with_script(script.clone()), Moves::default(), Goal::default());
            check(Tile::floor(), Moves::default().with_script(script), Goal::default());
        }
        Err(error) => check_place(error.diagnostic()),
    }
});
