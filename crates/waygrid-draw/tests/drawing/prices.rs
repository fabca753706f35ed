//! Running costs under `average` and `pay_start`.

use waygrid_draw::Narrator;

use super::*;

fn level() -> LevelBuilder {
    let moves = Moves::default().with_average(true).with_pay_start(true).with_turn(1.0);
    Level::from_map("42\n#5").start((0, 0)).goal(Goal::at([(1, 1)])).moves(moves)
}

#[test]
fn the_table_of_moves_adds_up_to_the_answer() {
    let table = with_scene(level(), |solver, scene| {
        assert_eq!(scene.captions(), ["Cheapest route: cost 11.5 in 2 ticks"]);
        waygrid_draw::itinerary(Narrator::new(solver, None), scene.route().unwrap(), true).unwrap()
    });
    let lines = [
        "   0     4  (0, 0)  start (tile 4)",
        "   1     7  (1, 0)  east",
        "   2  11.5  (1, 1)  south (mean of tiles 3.5 + turn 1)",
    ];
    assert_eq!(Vec::from_iter(table.lines().skip(1)), lines);
}

#[test]
fn a_replay_begins_at_the_price_of_the_start() {
    with_scene(level(), |_, scene| {
        let data = serde_json::to_value(waygrid_draw::board_data(scene).unwrap()).unwrap();
        let track = &data["tracks"][0];
        assert_eq!(track["costs"], serde_json::json!(["4", "7", "11.5"]));
        assert_eq!([0, 1, 2].map(|frame| track["moments"][frame]["price"].clone()), ["4", "3", "4.5"]);
        let rules = data["rules"].to_string();
        assert!(
            rules.contains("the mean of its two tiles") && rules.contains("the start's tile is paid for"),
            "{rules}"
        );
    });
}
