//! The kinds of walker in a crowd, and how their rules differ from the level's.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use waygrid::{Level, Team};

use super::level_rules::{self, Rule};
use super::rules::of_tile;
use super::words::{count, harmless, listed, name, place};
use crate::tr;

const MOST_PROFILES: usize = 32;
const MOST_TILES: usize = 8;

/// One for each profile that a walker plays.
pub fn rules(level: &Level, crowd: &Team) -> Vec<Rule> {
    let mut players = BTreeMap::<&str, u64>::new();
    crowd.walkers.iter().filter_map(|it| it.profile.as_deref()).for_each(|it| *players.entry(it).or_default() += 1);
    let rule = |(profile, players): (&str, u64)| {
        let own = crowd.profiles.get(profile)?;
        let unseen =
            [count(players, "walker")].into_iter().chain(other_rules(level, own)).chain(other_tiles(level, own));
        Some(Rule { subject: name(profile), unseen: unseen.collect(), evident: Vec::new() })
    };
    players.into_iter().take(MOST_PROFILES).filter_map(rule).collect()
}

/// The moves, abilities and variables that a profile adds or changes, and those of the moves that it drops.
fn other_rules(level: &Level, own: &Level) -> Vec<String> {
    let [usual, moves] = [level, own].map(|it| level_rules::of_moves(it, true));
    let mut lines = Vec::from_iter(moves.iter().filter(|line| !usual.contains(line)).cloned());
    // A rule that comes back with another number is not dropped.
    let wording = |line: &String| line.replace(|it: char| it.is_ascii_digit() || it == '.', "");
    let dropped = listed(usual.into_iter().filter(|line| moves.iter().all(|own| wording(own) != wording(line))));
    lines.extend((!dropped.is_empty()).then(|| tr!("without “{rules}”", rules = dropped)));
    let told = |subject: &str, lines: Vec<String>| name(subject) + &tr!(" ({detail})", detail = listed(lines));
    let abilities = own.abilities().filter(|ability| level.abilities().all(|usual| usual != *ability));
    lines.extend(abilities.map(|(subject, ability)| told(subject, level_rules::of_ability(ability))));
    let variables = own.variables().filter(|variable| level.variables().all(|usual| usual != *variable));
    lines.extend(variables.map(|(subject, variable)| told(subject, level_rules::of_variable(variable))));
    lines
}

/// Each tile is named by its label, its character on the map, or else its first cell.
fn other_tiles(level: &Level, own: &Level) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let pairs = level.cells().zip(own.cells()).map(|((cell, usual), (_, tile))| (cell, usual, tile));
    let changed = pairs.filter(|&(_, usual, tile)| usual != tile && seen.insert((usual, tile)));
    let lines = changed.take(MOST_TILES).map(|(cell, usual, tile)| {
        let character = || level.character_of(usual).map(|it| format!("`{}`", harmless(&it.to_string())));
        let subject = usual.label().map(name).or_else(character).unwrap_or_else(|| place(level, cell));
        let rules = of_tile(own, tile, tile, None, &|_| None);
        let rules = rules.lines().filter(|&line| line != subject).map(String::from);
        subject.clone() + &tr!(" ({detail})", detail = listed(rules))
    });
    lines.collect()
}
