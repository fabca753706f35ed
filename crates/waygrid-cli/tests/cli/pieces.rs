//! Teams, chasers and long steps, through the commands and in problem files.

use serde_json::json;

use crate::scratch::Scratch;

const CARS: &str = "map = \"A.B.\\n##.#\"\nmoves.reach = 3\nteam.moves = 'in-turn'\n\
                    walkers = [{ at = 'A', name = 'red', goal = [3, 0] }, { at = 'B', steps = ['south'] }]";
const BOARD: &str = "[input]\nnumbers.rows = { range = [1, 5], sets = 'height' }\n\
                     numbers.columns = { range = [1, 5], sets = 'width' }\n";

#[test]
fn a_teams_answer_says_who_moves_and_reads_back() {
    let scratch = Scratch::with(&[("cars.toml", CARS)]);
    let answer = scratch.run("solve cars.toml --json").json(0);
    assert_eq!((&answer["places"], &answer["moves"]), (&json!([[0, 0], [2, 0]]), &json!("B: D, red: R3")));
    let last = json!({
        "walker": 0, "step": [1, 0], "length": 3, "to": [3, 0], "tick": 2, "cost": 1, "places": [[3, 0], [2, 1]],
    });
    assert_eq!(answer["actions"][1], last);
    std::fs::write(scratch.path("route.json"), answer.to_string()).unwrap();
    for route in ["route.json", "'B: D, red: R3'"] {
        assert_eq!(scratch.run(&format!("verify cars.toml {route} --json")).json(0)["optimal"], true);
    }
    assert!(scratch.run("verify cars.toml 'red: R3'").exits(1).contains("move 1 (red: east by 3 from (0, 0))"));
    assert_eq!(scratch.run("verify cars.toml 'B: D, red: R*3' --json").json(0)["losing_move"], 2);
    scratch.run("solve cars.toml --from 1,0").fails(2, "`[[walkers]]`");
    scratch.run("field cars.toml").fails(2, "one walker");
}

#[test]
fn a_teams_softlock_is_given_as_moves_to_type() {
    let jammed = CARS.replace("A.B.", "A...").replace("##.#", "##B#").replace("south", "north");
    let scratch = Scratch::with(&[("jam.toml", &jammed)]);
    assert!(scratch.run("check jam.toml").exits(1).contains("softlock on tick 1 by `B: U`"));
}

#[test]
fn a_problem_takes_as_many_pieces_as_its_input_has() {
    let tilt = format!(
        "team = {{ moves = 'as-one', leave = true }}\nwalkers = [{{ at = 'o' }}]\nchasers = [{{ at = 'M' }}]\n{BOARD}\
         lines = ['map']\nmap = {{ characters = '.#oGM', once = 'G', separate = 'o' }}"
    );
    let scratch = Scratch::with(&[("p.toml", &tilt), ("one", "o.G"), ("three", "oo.Go"), ("chased", "oM.G")]);
    for (input, answer) in [("one", "2\n"), ("three", "4\n"), ("chased", "-1\n")] {
        assert_eq!(scratch.run(&format!("judge p.toml {input}")).exits(0), answer, "{input}");
    }
    let bodies = tilt.replace(", separate = 'o'", "");
    std::fs::write(scratch.path("p.toml"), &bodies).unwrap();
    scratch.run("gen p.toml").fails(2, "several cells");
    std::fs::write(scratch.path("p.toml"), bodies.replace("{ at = 'o' }", "{ at = 'o' }, { at = 'o' }")).unwrap();
    scratch.run("judge p.toml one").fails(2, "`separate`");
}

#[test]
fn generated_inputs_never_put_a_piece_where_it_cannot_stand() {
    let problem = format!(
        "team.moves = 'in-turn'\nwalkers = [{{}}, {{}}]\nchasers = [{{ at = 'M' }}]\n{BOARD}\
         lines = ['rows columns count', 'one two home', 'map', 'guards']\nmap.characters = '.#M'\n\
         numbers.count.range = [0, 2]\nlists.guards = {{ count = 'count', adds = 'chasers' }}\n\
         cells = {{ one.sets = 'walkers.0.at', two.sets = 'walkers.1.at', home.sets = 'walkers.1.goal' }}"
    );
    let scratch = Scratch::with(&[("p.toml", &problem), ("q.toml", &problem.replace("walkers.1.at", "walkers.2.at"))]);
    for (seed, shape) in (0..12).zip(["random", "long", "worst"].iter().cycle()) {
        scratch.run(&format!("gen p.toml --seed {seed} --size 3 --shape {shape}")).exits(0);
    }
    scratch.run("gen q.toml").fails(2, "has no entry 2");
}
