//! A miner plans afresh every turn, while the roof falls in ahead of her.
//!
//! Run it with `cargo run -p waygrid --example replanning`.

use waygrid::{Ability, Cell, Level, Moves, Patrol, Query, Repeat, Solver, Tile};

const MINE: &str = "
S..k........DG
.####.####.###
.#....%....###
.#.#######.###
.....%..%..###
";

/// When and where the roof falls. The miner does not know until it happens.
const FALLS: [(u64, (u32, u32)); 1] = [(5, (8, 0))];

fn main() -> waygrid::Result<()> {
    let level = Level::from_map(MINE)
        .legend('k', Tile::floor().with_key("gate"))
        .legend('D', Tile::floor().with_door("gate"))
        .legend('%', Tile::floor().with_needs("pick"))
        .ability("pick", Ability::default().with_cost(2.0).with_charges(1))
        .patrol(Patrol::new([(9, 2), (10, 2), (10, 3), (10, 4)]).with_repeat(Repeat::Bounce))
        .moves(Moves::default().with_wait(1.0))
        .build()?;

    // One solver serves the whole game. The query holds where things stand.
    let mut solver = Solver::new(level);
    let mut now = Query::default();
    loop {
        for &(_, cell) in FALLS.iter().filter(|&&(tick, _)| tick == now.tick) {
            solver.set_tile(cell, Tile::wall())?;
            println!("The roof falls in at {}!", Cell::from(cell));
        }
        let Some(plan) = solver.solve(&now)?.into_route() else {
            println!("She is trapped.");
            return Ok(());
        };
        let Some((step, _)) = plan.steps().next() else {
            println!("She is out after {} ticks.", now.tick);
            return Ok(());
        };

        // Play only the plan's first step. The replay knows what it did to her keys and her pick.
        let turn = solver.level().replay(&now, plan.start(), [(step, 1)])?;
        let tick = now.tick + turn.ticks();
        println!("tick {tick}: {step} to {}, on a plan that costs {}", turn.end(), plan.cost());
        now = now.with_start(turn.end()).with_tick(tick).with_walker(turn.end_walker());
    }
}
