//! Settings that would leave something behind that no longer fits.

use super::*;

#[test]
fn other_steps_take_the_keys_that_they_lack_with_them() {
    let text = "map = 'S.G'\n[moves]\nsteps = 'eight'\ncorners = 1 # Tight.\ndiagonal = 1.5\nturn = 1\n\
                [profiles.bat]\nmoves = { corners = 2, wait = 1 }\n";
    let view = ask(json!({ "do": "change", "text": text, "change": { "tool": "settings", "steps": "" } }));
    assert_eq!(view["text"], "map = 'S.G'\n[moves]\n# Tight.\nturn = 1\n[profiles.bat]\nmoves = { wait = 1 }\n");
    assert!(view["effects"].to_string().contains("`profiles.bat.moves.corners` was removed"), "{view}");
    let facing = text.replace("turn = 1", "facing = 'north'");
    assert_eq!(par(&with(&facing, json!({ "hex": "odd-r", "steps": "" }))), 2);
    assert!(par(&with(text, json!({ "steps": "knight" }))).is_null());
}

#[test]
fn shrinking_trims_what_reached_past_the_new_edge() {
    let text = "map = 'S.G.@..@'\ntiles.'@'.portal = 'a'\n\n# Mud.\n[[cells]]\nat = [[1, 0], [6, 0]]\ncost = 2\n\n\
                [[cells]]\nat = [6, 0] # Gone.\ncost = 3\n\n[[links]]\nfrom = [0, 0]\nto = [6, 0]\n\n\
                [[patrols]]\nwaypoints = [[3, 0], [6, 0]]\nrepeat = 'bounce'\n";
    let trimmed = "map = 'S.G..'\ntiles.'@'.portal = 'a'\n\n# Mud.\n[[cells]]\nat = [[1, 0]]\ncost = 2\n\n# Gone.\n\n\
                   [[patrols]]\nwaypoints = [[3, 0], [4, 0]]\nrepeat = 'bounce'\n";
    let view = ask(json!({ "do": "change", "text": text, "change": { "tool": "settings", "size": [5, 1, 1] } }));
    assert_eq!((&view["text"], view["effects"].as_array().unwrap().len()), (&json!(trimmed), 5));
    assert_eq!(par(trimmed), 3);
}

#[test]
fn no_size_leaves_a_cell_off_the_map_in_any_sample() {
    let mut resized = 0;
    for folder in ["levels", "../../examples", "../waygrid/tests/version-1"] {
        for entry in std::fs::read_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let text = std::fs::read_to_string(&path).unwrap_or_default();
            let view = ask(json!({ "do": "view", "text": text }));
            let Some(size) = view["outline"]["settings"]["size"].as_array().filter(|_| view["error"].is_null()) else {
                continue;
            };
            let [width, height, floors] = [0, 1, 2].map(|axis| size[axis].as_u64().unwrap());
            for size in [[width.div_ceil(2), height, floors], [width, height.div_ceil(2), floors], [3, 3, 1]] {
                let view = ask(json!({ "do": "change", "text": text, "change": { "tool": "settings", "size": size } }));
                if view["message"].as_str().is_some_and(|refusal| refusal.contains("no room for all")) {
                    continue;
                }
                let error = view["error"]["message"].as_str().unwrap_or_default();
                assert!(view["outline"].is_object(), "{path:?} at {size:?}: {view}");
                assert!(
                    !error.contains("off the map") && !error.contains("other end"),
                    "{path:?} at {size:?}: {error}"
                );
                resized += 1;
            }
        }
    }
    assert!(resized > 100);
}

#[test]
fn a_patrol_that_breaks_the_level_is_still_listed() {
    let text = "map = 'S.G'\npatrols = [{ path = [[7, 0]] }, { path = [[1, 0]], from = 9 }]\n";
    assert_eq!(ask(json!({ "do": "view", "text": text }))["outline"]["patrols"], json!(["(7, 0)", "(1, 0)"]));
    assert_eq!(par(&changed(text, json!({ "tool": "dismiss", "patrol": 0 }))), 2);
}

#[test]
fn mean_prices_and_a_paid_start_are_switched_on_and_off() {
    let text = "map = 'S.4'\ngoal.at = [2, 0]\n[moves]\nwait = 1\n";
    let both = with(text, json!({ "average": true, "pay_start": true }));
    let settings = ask(json!({ "do": "view", "text": both }))["outline"]["settings"].take();
    assert_eq!([&settings["average"], &settings["pay_start"], &par(&both)], [&json!(true), &json!(true), &json!(4.5)]);
    assert_eq!(with(&both, json!({ "average": false, "pay_start": false })), text);
}
