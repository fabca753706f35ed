//! TOML's and serde's complaints in a level designer's words, with advice.

use super::pieces::LISTS;
use super::types::KEYS;
use crate::error::{Error, Limit, suggestion};
use crate::formats::text::{in_plain_words, quoted};

/// The keys that stand above every table.
const TOP_KEYS: [&str; 8] = ["version", "map", "size", "start", "floors", "wrap", "hex", "title"];

/// Tile fields that people guess at, with the fields that have that effect and the recipe that shows them.
const GUESSES: [(&[&str], (&str, &str)); 10] = [
    (
        &["damage", "hurt", "hurts", "harm", "heal", "heals", "hp", "health"],
        ("`do = \"hp -= 3\"`", "Health and potions"),
    ),
    (&["once", "crumble", "crumbles", "crumbling", "breaks", "fragile"], ("`becomes`", "A crumbling floor")),
    (&["push", "pushable", "movable", "moveable", "box", "block", "boulder"], ("`crate = true`", "Crates and plates")),
    (&["pressure"], ("`plate = \"name\"`", "Crates and plates")),
    (&["consume", "consumes", "spend", "spends", "uses", "lock", "locked"], ("`if` and `do`", "Small keys")),
    (&["switch", "toggle", "toggles", "lever", "opens"], ("`do = \"on = not on\"`", "A switch and its blocks")),
    (&["collect", "pickup", "item", "gives", "gem", "coin", "score"], ("`do` and `becomes`", "Collect all")),
    (&["bomb", "breakable", "destructible"], ("`if`, `do` and `becomes`", "Bombs")),
    (&["timer", "timed"], ("`if`, and a countdown in `[moves] do`", "A timed door")),
    (&["ledge", "oneway", "one_way"], ("`entries`", "A ledge")),
];

const MOVE_UP: &str = "this key belongs at the top of the file, above the first `[table]`";

/// A complaint of the TOML parser's about this line.
pub(super) fn malformed(message: &str, line: &str) -> Error {
    let help = match message {
        _ if message.contains("recurs") => {
            return Error::limit(Limit::Syntax, "the TOML is past its nesting limit of 80");
        }
        _ if line.contains(['“', '”', '‘', '’']) => "TOML needs straight quotes, not curly ones",
        _ if message.contains("escape") => "between ''' and ''', a backslash is an ordinary character",
        _ if !line.contains('=') && !line.trim_start().starts_with('[') && message.contains("key") => {
            "write a key as in `wrap = \"x\"`, and begin a title or a comment with `#`"
        }
        _ if message.contains("unquoted key") => "put the key in quotes, as in `\"~\" = { cost = 3 }`",
        _ => return Error::invalid(message),
    };
    Error::invalid(message).with_help(help)
}

/// The mistake, if serde's complaint is that the value of this key is not the table, or the tables, that it should be.
pub(super) fn misshapen(message: &str, key: &str) -> Option<Error> {
    let expected = message.rsplit_once(", expected ")?.1;
    let is_list = LISTS.iter().any(|(list, _)| *list == key) || matches!(key, "walkers" | "chasers");
    if is_list && matches!(expected, "a sequence" | "a table") {
        let error = Error::invalid(format!("`{key}` must be a list of tables"));
        return Some(error.with_help(format!("begin each one with `[[{key}]]`, in double brackets")));
    }
    let help = match key {
        _ if !matches!(expected, "a map" | "a table") => return None,
        "goal" => "write `[goal]`, and under it `at = [x, y]`",
        "hazard" => "write it as in `hazard = { from = 0, until = 2, every = 4 }`",
        _ if TOP_KEYS.contains(&key) => MOVE_UP,
        _ if KEYS[0].contains(&key) => &format!("write `[{key}]`, and its keys under it"),
        _ if key.chars().count() == 1 => "write it as in `\"~\" = { cost = 3 }`",
        _ => "write `[abilities.NAME]` or `[profiles.NAME]`, and its keys under it",
    };
    Some(Error::invalid(format!("{} must be a table", quoted(key))).with_help(help))
}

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
        "name" if known.contains(&"label") => "label",
        "name" => "title",
        "pieces" | "players" | "agents" | "units" => "walkers",
        "enemies" | "monsters" => "chasers",
        "icon" | "glyph" | "emoji" => "symbol",
        "background" | "paint" => "fill",
        "cells" | "body" | "position" if known.contains(&"at") => "at",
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
