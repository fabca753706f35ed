//! Builds a small level in code, solves it, and explains each step.
//!
//! Run it with `cargo run -p waygrid --example first_route`.

use waygrid::{Level, Moves, Query, Tile, Window};

const MAP: &str = "
k#.~~~.#G
.S^===.D.
##.~...#.
";

fn main() -> waygrid::Result<()> {
    let level = Level::from_map(MAP)
        .legend('~', Tile::floor().with_cost(3.0))
        .legend('=', Tile::floor().with_ice(true))
        .legend('^', Tile::floor().with_hazard(Window::between(0, 2).with_every(4)))
        .legend('k', Tile::floor().with_key("brass"))
        .legend('D', Tile::floor().with_door("brass"))
        .moves(Moves::default().with_wait(1.0))
        .build()?;

    let Some(route) = level.solve()? else {
        println!("There is no route.");
        return Ok(());
    };
    println!("The cheapest route costs {} and takes {} ticks.", route.cost(), route.ticks());

    // A route says where to go. A replay also says what happens on the way.
    for action in level.replay(&Query::default(), route.start(), route.steps())?.actions() {
        let slid = if action.hops().is_empty() { "" } else { ", sliding" };
        println!(
            "tick {}: {} to {}{slid}, holding {:?}",
            action.tick(),
            action.step(),
            action.to(),
            action.walker().keys
        );
    }
    Ok(())
}
