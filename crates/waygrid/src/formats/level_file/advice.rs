//! What to tell someone who wrote a key or a value that level files do not have.

use crate::error::{Error, suggestion};
use crate::formats::text::{in_plain_words, quoted};

/// The keys that stand above every table.
pub(super) const TOP_KEYS: [&str; 8] = ["version", "map", "size", "start", "floors", "wrap", "hex", "title"];

/// Tile fields that people guess at, with the fields that have that effect and the recipe that shows them.
const GUESSES: [(&[&str], (&str, &str)); 10] = [
    (
        &["damage", "hurt", "hurts", "harm", "heal", "heals", "hp", "health"],
        ("`do = \"hp -= 3\"`", "Health and potions"),
    ),
    (&["once", "crumble", "crumbles", "crumbling", "breaks", "fragile"], ("`becomes`", "A crumbling floor")),
    (&["push", "pushable", "movable", "moveable", "box", "block", "boulder"], ("`crate = true`", "Crates and plates")),
    (&["button", "pressure"], ("`plate = \"name\"`", "Crates and plates")),
    (&["consume", "consumes", "spend", "spends", "uses", "lock", "locked"], ("`if` and `do`", "Small keys")),
    (&["switch", "toggle", "toggles", "lever", "opens"], ("`do = \"on = not on\"`", "A switch and its blocks")),
    (&["collect", "pickup", "item", "gives", "gem", "coin", "score"], ("`do` and `becomes`", "Collect all")),
    (&["bomb", "breakable", "destructible"], ("`if`, `do` and `becomes`", "Bombs")),
    (&["timer", "timed"], ("`if`, and a countdown in `[moves] do`", "A timed door")),
    (&["ledge", "oneway", "one_way"], ("`entries`", "A ledge")),
];

pub(super) const MOVE_UP: &str = "this key belongs at the top of the file, above the first `[table]`";

/// Rewords a complaint of serde's, and suggests the nearest known key or value.
pub(in crate::formats) fn explain(message: &str) -> Error {
    let unknown = [("unknown field `", "key"), ("unknown variant `", "value")]
        .into_iter()
        .find_map(|(prefix, what)| Some((what, message.strip_prefix(prefix)?.rsplit_once("`, expected ")?)));
    let Some((what, (typed, expected))) = unknown else { return Error::invalid(in_plain_words(message)) };
    let known: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    let synonym = match typed {
        "up" => "north",
        "down" => "south",
        "left" => "west",
        "right" => "east",
        "4" => "four",
        "8" => "eight",
        "solid" | "blocked" => "wall",
        "weight" | "price" => "cost",
        "period" => "every",
        "legend" => "tiles",
        "variables" | "state" => "vars",
        "when" | "condition" | "requires" => "if",
        "script" | "effect" | "on_enter" => "do",
        "layers" | "levels" | "maps" => "floors",
        "name" => "title",
        "initial" | "value" | "default" => "start",
        _ => typed,
    };
    let recipe = GUESSES.iter().find(|(guesses, _)| guesses.contains(&typed) && known.contains(&"becomes"));
    let help = match suggestion(synonym, known.iter().copied()) {
        _ if what == "key" && TOP_KEYS.contains(&typed) => MOVE_UP.to_owned(),
        _ if let Some((_, (fields, recipe))) = recipe => format!("write {fields}: see \"{recipe}\" in docs/recipes.md"),
        Some(help) => help,
        None => format!("the {what}s here are {}", known.join(", ")),
    };
    Error::invalid(format!("unknown {what} {}", quoted(typed))).with_help(help)
}
