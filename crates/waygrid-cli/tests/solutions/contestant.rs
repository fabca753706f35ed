//! Solutions as contestants write them, for the tests of `stress` and `gen`, which build this file with rustc.
//! Usage: contestant PROBLEM [BUG [PID_FILE]]. It shares nothing with waygrid's own models of the mistakes.

use std::collections::{HashMap, HashSet, VecDeque};
use std::io::{Read, Write};

const WAYS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn meteor(numbers: &[i32], bug: &str) -> Option<i32> {
    let mut doom = HashMap::new();
    for hit in numbers[1..].chunks(3) {
        for (dx, dy) in WAYS.into_iter().chain([(0, 0)]) {
            let time = doom.entry((hit[0] + dx, hit[1] + dy)).or_insert(hit[2]);
            *time = if bug == "last-impact" { hit[2] } else { hit[2].min(*time) };
        }
    }
    if doom.get(&(0, 0)) == Some(&0) && bug != "origin-hit" {
        return None;
    }
    let least = if bug == "negative" { -9 } else { 0 };
    let most = bug.strip_prefix("cap-").map_or(999, |cap| cap.parse().unwrap());
    let (mut queue, mut seen) = (VecDeque::from([(0, 0, 0)]), HashSet::new());
    while let Some((x, y, time)) = queue.pop_front() {
        if !doom.contains_key(&(x, y)) && (time > 0 || bug != "origin-safe") {
            return Some(time);
        }
        for (dx, dy) in &WAYS[..if bug == "up-right" { 2 } else { 4 }] {
            let to = (x + dx, y + dy);
            let stands = doom.get(&to).map_or(true, |&hit| time + 1 < hit + i32::from(bug == "as-hit"));
            if to.0.min(to.1) >= least && to.0.max(to.1) <= most && stands && seen.insert(to) {
                queue.push_back((to.0, to.1, time + 1));
            }
        }
    }
    None
}

fn chess(numbers: &[i32], bug: &str) -> Option<i32> {
    let side = numbers[0];
    let colours: HashMap<_, _> = numbers[2..].chunks(3).map(|square| ((square[0], square[1]), square[2])).collect();
    if bug == "coloured-goal" && !colours.contains_key(&(side, side)) {
        return None;
    }
    let mut best = HashMap::new();
    let mut queue = VecDeque::from([((1, 1), colours[&(1, 1)], 0)]);
    while let Some((at, colour, cost)) = queue.pop_front() {
        if best.get(&(at, colour)).is_some_and(|&known| known <= cost) {
            continue;
        }
        best.insert((at, colour), cost);
        let conjured = !colours.contains_key(&at);
        for (down, right) in &WAYS[..if bug == "right-down" { 2 } else { 4 }] {
            let to = (at.0 + down, at.1 + right);
            match colours.get(&to) {
                _ if to.0.min(to.1) < 1 || to.0.max(to.1) > side => {}
                Some(&next) if conjured && bug == "free-colour" => queue.push_back((to, next, cost)),
                Some(&next) => queue.push_back((to, next, cost + i32::from(next != colour))),
                None if !conjured || bug == "casts-twice" => queue.push_back((to, colour, cost + 2)),
                None => {}
            }
        }
    }
    let cost = (0..2).filter_map(|colour| best.get(&((side, side), colour)).copied()).min();
    cost.map(|cost| if bug == "four-bits" { cost % 16 } else { cost })
}

fn springs(numbers: &[i32], bug: &str) -> Option<i32> {
    let (rows, columns) = (numbers[0], numbers[1]);
    let (list, ends) = numbers[3..].split_at(3 * numbers[2] as usize);
    let kept = list.chunks(3).filter(|spring| match bug {
        "power-1" => spring[2] > 1,
        "far-springs" => spring[0] < 12 || spring[1] < 12,
        _ => true,
    });
    let powers: HashMap<_, _> = kept.map(|spring| ((spring[0], spring[1]), spring[2])).collect();
    let (start, princess) = ((ends[0], ends[1]), (ends[2], ends[3]));
    let last = match bug {
        "tall" => (columns, columns),
        "wide" => (rows, rows),
        "swapped" => (columns, rows),
        _ => (rows, columns),
    };
    let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), HashSet::from([start]));
    while let Some((from, time)) = queue.pop_front() {
        if from == princess {
            return Some(time);
        }
        for (down, right) in WAYS {
            let on = |at: (i32, i32)| Some((at.0 + down, at.1 + right)).filter(|to| to.0.min(to.1) >= 1 && to.0 <= last.0 && to.1 <= last.1);
            let fires = bug == "start-fires" && powers.contains_key(&from);
            let Some(mut at) = (if fires { Some(from) } else { on(from) }) else { continue };
            while let Some(&power) = powers.get(&at) {
                let thrown_from = at;
                for _ in 0..power {
                    at = on(at).unwrap_or(at);
                    if bug == "fly-over" && at == princess && seen.insert(at) {
                        queue.push_back((at, time + 1));
                    }
                }
                if bug == "no-chain" || at == thrown_from {
                    break;
                }
            }
            if seen.insert(at) {
                queue.push_back((at, time + 1));
            }
        }
    }
    None
}

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let (problem, bug) = (words[1].as_str(), words.get(2).map_or("", String::as_str));
    if let Some(path) = words.get(3) {
        let mut file = std::fs::File::options().append(true).create(true).open(path).unwrap();
        file.write_all(format!("{}\n", std::process::id()).as_bytes()).unwrap();
    }
    if bug == "spawns" {
        std::process::Command::new(&words[0]).args([problem, "hangs", &words[3]]).status().unwrap();
    }
    match bug {
        "hangs" => std::thread::sleep(std::time::Duration::from_secs(600)),
        "floods" => while writeln!(std::io::stdout(), "{:0999}", 0).is_ok() {},
        "deaf" => return println!("0"),
        _ => {}
    }

    let mut text = String::new();
    match bug {
        "files" => text = std::fs::read_to_string("task.in").unwrap(),
        _ => drop(std::io::stdin().read_to_string(&mut text)),
    }
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(bug != "small-array" || numbers.len() < 3 * 5000, "index out of bounds");
    let answer = match problem {
        "meteor" => meteor(&numbers, bug).unwrap_or(-1).to_string(),
        "chess" => chess(&numbers, bug).unwrap_or(-1).to_string(),
        _ => springs(&numbers, bug).map_or("Impossible".into(), |time| time.to_string()),
    };
    match bug {
        "files" => std::fs::write("task.out", answer).unwrap(),
        _ => println!("{answer}"),
    }
}
