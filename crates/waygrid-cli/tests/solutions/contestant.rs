//! Solutions as contestants write them, for the tests of `stress` and `gen`, which build this file with rustc.
//! Usage: contestant PROBLEM [BUG[+BUG...] [PID_FILE]].
//! It shares nothing with waygrid's own models of the mistakes.

use std::collections::{HashMap, HashSet, VecDeque};
use std::io::{Read, Write};

const WAYS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn has(bugs: &str, bug: &str) -> bool {
    bugs.split('+').any(|it| it == bug)
}

fn meteor(numbers: &[i32], bug: &str) -> Option<i32> {
    let mut doom = HashMap::new();
    for hit in numbers[1..].chunks(3) {
        for (dx, dy) in WAYS.into_iter().chain([(0, 0)]) {
            let time = doom.entry((hit[0] + dx, hit[1] + dy)).or_insert(hit[2]);
            *time = if has(bug, "last-impact") { hit[2] } else { hit[2].min(*time) };
        }
    }
    doom.retain(|_, time| *time < 777 || !has(bug, "small-infinity"));
    if doom.get(&(0, 0)) == Some(&0) && !has(bug, "origin-hit") {
        return None;
    }
    let least = if has(bug, "negative") { -9 } else { 0 };
    let most = bug.split('+').find_map(|bug| bug.strip_prefix("cap-")).map_or(999, |cap| cap.parse().unwrap());
    let (mut queue, mut seen) = (VecDeque::from([(0, 0, 0)]), HashSet::new());
    while let Some((x, y, time)) = queue.pop_front() {
        if !doom.contains_key(&(x, y)) && (time > 0 || !has(bug, "origin-safe")) {
            return Some(time + i32::from(time >= 4 && has(bug, "late") && doom.contains_key(&(0, 0))));
        }
        for (dx, dy) in &WAYS[..if has(bug, "up-right") { 2 } else { 4 }] {
            let to = (x + dx, y + dy);
            let stands = doom.get(&to).map_or(true, |&hit| time + 1 < hit + i32::from(has(bug, "as-hit")));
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
    if has(bug, "coloured-goal") && !colours.contains_key(&(side, side)) {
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
        for (down, right) in &WAYS[..if has(bug, "right-down") { 2 } else { 4 }] {
            let to = (at.0 + down, at.1 + right);
            match colours.get(&to) {
                _ if to.0.min(to.1) < 1 || to.0.max(to.1) > side => {}
                Some(&next) if conjured && has(bug, "free-colour") => queue.push_back((to, next, cost)),
                Some(&next) => queue.push_back((to, next, cost + i32::from(next != colour))),
                None if !conjured || has(bug, "casts-twice") => queue.push_back((to, colour, cost + 2)),
                None => {}
            }
        }
    }
    let cost = (0..2).filter_map(|colour| best.get(&((side, side), colour)).copied()).min();
    cost.map(|cost| if has(bug, "four-bits") { cost % 16 } else { cost })
}

fn springs(numbers: &[i32], bug: &str) -> Option<i32> {
    let (rows, columns) = (numbers[0], numbers[1]);
    let (list, ends) = numbers[3..].split_at(3 * numbers[2] as usize);
    let kept = list.chunks(3).filter(|spring| match bug {
        _ if has(bug, "power-1") => spring[2] > 1,
        "far-springs" => spring[0] < 12 || spring[1] < 12,
        _ => true,
    });
    let powers: HashMap<_, _> = kept.map(|spring| ((spring[0], spring[1]), spring[2])).collect();
    let (start, princess) = ((ends[0], ends[1]), (ends[2], ends[3]));
    let last = match bug {
        _ if has(bug, "tall") => (columns, columns),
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
            let fires = has(bug, "start-fires") && powers.contains_key(&from);
            let Some(mut at) = (if fires { Some(from) } else { on(from) }) else { continue };
            while let Some(&power) = powers.get(&at) {
                let thrown_from = at;
                for _ in 0..power {
                    at = on(at).unwrap_or(at);
                    if has(bug, "fly-over") && at == princess && seen.insert(at) {
                        queue.push_back((at, time + 1));
                    }
                }
                if has(bug, "no-chain") || at == thrown_from {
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

/// A breadth-first search of a maze. `enter` gives the walker's state after a step onto a character, if it may take it.
fn maze(text: &str, start: char, first: u32, once: bool, enter: impl Fn(char, u32) -> Option<u32>, done: impl Fn(char, u32) -> bool) -> i32 {
    let rows = (0..).zip(text.lines().skip(1));
    let map: HashMap<(i32, i32), char> = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, it)| ((y, x), it))).collect();
    let start = *map.iter().find(|(_, &it)| it == start).unwrap().0;
    let key = |at, state| (at, if once { 0 } else { state });
    let (mut queue, mut seen) = (VecDeque::from([(start, first, 0)]), HashSet::from([key(start, first)]));
    while let Some((at, state, time)) = queue.pop_front() {
        if done(map[&at], state) {
            return time;
        }
        for (down, right) in [WAYS[3], WAYS[1], WAYS[2], WAYS[0]] {
            let to = (at.0 + down, at.1 + right);
            let next = map.get(&to).and_then(|&it| enter(it, state)).filter(|&next| seen.insert(key(to, next)));
            queue.extend(next.map(|next| (to, next, time + 1)));
        }
    }
    -1
}

fn knight(numbers: &[i32], bug: &str) -> String {
    let mut moves = vec![vec![-1; numbers[1] as usize]; numbers[0] as usize];
    let mut queue = VecDeque::from([(numbers[2] - 1, numbers[3] - 1, 0)]);
    let leaps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
    while let Some((y, x, count)) = queue.pop_front() {
        if let Some(square @ -1) = moves.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
            *square = count;
            queue.extend(leaps[usize::from(has(bug, "seven-leaps"))..].iter().map(|(dy, dx)| (y + dy, x + dx, count + 1)));
        }
    }
    moves.iter().map(|row| row.iter().map(|count| format!("{count:<5}")).collect::<String>() + "\n").collect()
}

fn classic(problem: &str, text: &str, numbers: &[i32], bug: &str) -> String {
    let (once, bit) = (has(bug, "once"), |letter: char| 1 << (letter.to_ascii_lowercase() as u8 - b'a'));
    let time = match problem {
        "knight" => return knight(numbers, bug),
        "rescue" => {
            let enter = |it, energy: u32| energy.checked_sub(u32::from(it == '#'));
            maze(text, '@', numbers[2] as u32, once, enter, |it, _| it == '+')
        }
        "keys" => {
            let all = text.chars().filter(char::is_ascii_lowercase).map(bit).sum::<u32>();
            let enter = |it, keys: u32| match it {
                'a'..='f' => Some(keys | bit(it)),
                'A'..='F' => (keys & bit(it) != 0).then_some(keys),
                _ => (it != '#').then_some(keys),
            };
            maze(text, '@', 0, once, enter, |_, keys| keys == all)
        }
        _ => {
            let enter = |it, pulled: u32| match (it, pulled) {
                ('#', _) | ('o', 1) | ('x', 0) => None,
                _ => Some(pulled ^ u32::from(it == '?')),
            };
            maze(text, 'S', 0, once, enter, |it, _| it == 'G')
        }
    };
    time.to_string()
}

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let (problem, bug) = (words[1].as_str(), words.get(2).map_or("", String::as_str));
    if let Some(path) = words.get(3) {
        let mut file = std::fs::File::options().append(true).create(true).open(path).unwrap();
        file.write_all(format!("{}\n", std::process::id()).as_bytes()).unwrap();
    }
    if has(bug, "spawns") {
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
    let numbers: Vec<i32> = text.split_whitespace().map_while(|word| word.parse().ok()).collect();
    assert!(!has(bug, "small-array") || numbers.len() < 3 * 5000, "index out of bounds");
    let answer = match problem {
        "meteor" => meteor(&numbers, bug).unwrap_or(-1).to_string(),
        "chess" => chess(&numbers, bug).unwrap_or(-1).to_string(),
        "springs" => springs(&numbers, bug).map_or("Impossible".into(), |time| time.to_string()),
        _ => classic(problem, &text, &numbers, bug),
    };
    if has(bug, "loops") && answer == "Impossible" {
        std::thread::sleep(std::time::Duration::from_secs(600));
    }
    match bug {
        "files" => std::fs::write("task.out", answer).unwrap(),
        _ => println!("{answer}"),
    }
}
