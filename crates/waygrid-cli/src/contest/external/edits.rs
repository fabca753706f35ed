//! Ways to make a text of unknown form simpler. Most break the form, and the validator weeds those out.
//!
//! Inputs usually count what they list, so each removal is also tried with an earlier number lowered to match.

use std::ops::Range;

use crate::contest::edits::halvings;

/// The most edits of one kind and size, which keeps their number in step with the runs there is time for.
const MOST_ALIKE: usize = 200;

/// A line and a word in it.
type Place = (usize, usize);

/// A text as lines of words.
pub struct Draft<'a> {
    lines: Vec<Vec<&'a str>>,
    weight: (usize, u128),
}

pub struct Edit {
    change: Change,
    /// Numbers to lower, and by how much.
    counts: Vec<(Place, u64)>,
}

#[derive(Clone)]
enum Change {
    None,
    RemoveLines(Range<usize>),
    /// Takes these columns out of some lines that are alike: words, or the characters of lines of one word.
    RemoveColumns(Range<usize>, Range<usize>),
    /// Both at once, for a square.
    RemoveBoth(Range<usize>, Range<usize>),
    Replace(Place, String),
}

/// Fewer characters come first, and then lower ones.
fn weight(text: &str) -> (usize, u128) {
    let words = || text.split_whitespace();
    let height =
        |word: &str| word.trim_start_matches('-').parse().unwrap_or_else(|_| word.chars().map(u128::from).sum());
    (words().map(|word| word.len() + 1).sum(), words().map(height).fold(0, u128::saturating_add))
}

/// Runs of each halving of the length, the longest first.
fn runs(within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    halvings(within.len() as u32).flat_map(move |length| {
        let (length, end) = (length as usize, within.end);
        within.clone().step_by(length).take(MOST_ALIKE).map(move |from| from..end.min(from + length))
    })
}

fn is_spelled(line: &[&str]) -> bool {
    matches!(line, [word] if word.chars().count() > 1)
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines().map(|line| line.split_whitespace().collect()).collect(), weight: weight(text) }
    }

    fn number(&self, (line, word): Place) -> Option<u64> {
        self.lines[line][word].parse().ok()
    }

    fn width(&self, line: usize) -> usize {
        let words = &self.lines[line];
        if is_spelled(words) { words[0].chars().count() } else { words.len() }
    }

    /// The numbers that may count something that begins at `line`: in the first lines, or just before it.
    fn counters(&self, line: usize) -> Vec<Place> {
        let headers = (0..line.min(2)).chain((line > 2).then(|| line - 1)).filter(|&line| self.lines[line].len() <= 6);
        let places = headers.flat_map(|line| (0..self.lines[line].len()).map(move |word| (line, word)));
        places.filter(|&place| self.number(place).is_some()).collect()
    }

    /// A removal of `removed` things out of `total`: with each number that says the total lowered, and with none.
    fn counted(&self, change: Change, line: usize, removed: usize, total: usize) -> Vec<Edit> {
        let mut counters = self.counters(line);
        counters.retain(|&place| self.number(place) > Some(removed as u64) || self.number(place) == Some(total as u64));
        // The header may be as wide as the rows and so count itself in, and a tree has an edge less than its count.
        if removed > 1 {
            counters.retain(|&place| self.number(place).is_some_and(|number| number.abs_diff(total as u64) <= 2));
        }
        let counts = counters.into_iter().map(|place| vec![(place, removed as u64)]).chain([Vec::new()]);
        counts.map(|counts| Edit { change: change.clone(), counts }).collect()
    }

    pub fn edits(&self) -> Vec<Edit> {
        let indices: Vec<usize> = (0..self.lines.len()).collect();
        let shape = |line: usize| (self.lines[line].len(), self.width(line));
        let blocks = indices.chunk_by(|&one, &next| one > 0 && shape(one) == shape(next));
        let blocks: Vec<Range<usize>> =
            blocks.take(MOST_ALIKE).map(|block| block[0]..block[block.len() - 1] + 1).collect();
        let mut edits = Vec::new();
        // Lines of many shapes may still be one list.
        let whole = (blocks.len() > 2).then_some(1..self.lines.len());
        for block in blocks.iter().cloned().chain(whole) {
            for lines in runs(block.clone()) {
                edits.extend(self.counted(Change::RemoveLines(lines.clone()), block.start, lines.len(), block.len()));
            }
        }
        for block in &blocks {
            let width = self.width(block.start);
            for columns in runs(0..width).filter(|columns| columns.len() < width) {
                let change = Change::RemoveColumns(block.clone(), columns.clone());
                edits.extend(self.counted(change, block.start, columns.len(), width));
                if block.len() == width {
                    let change = Change::RemoveBoth(block.clone(), columns.clone());
                    edits.extend(self.counted(change, block.start, columns.len(), width));
                }
            }
        }
        let places =
            self.lines.iter().enumerate().flat_map(|(line, words)| (0..words.len()).map(move |word| (line, word)));
        edits.extend(places.take(MOST_ALIKE).flat_map(|place| self.simpler(place)));
        edits
    }

    /// Lower numbers for a number. For another word, each character in turn as the word's lowest.
    fn simpler(&self, place: Place) -> Vec<Edit> {
        let word = self.lines[place.0][place.1];
        let replace = |word: String| Edit { change: Change::Replace(place, word), counts: Vec::new() };
        if let Some(number) = self.number(place).filter(|_| word == "0" || !word.starts_with('0')) {
            let steps = std::iter::successors(Some(number), |&by| (by > 1).then(|| by.div_ceil(2)));
            let lowered = steps.filter(|&by| by > 0).map(|by| Edit { change: Change::None, counts: vec![(place, by)] });
            return [0, 1]
                .into_iter()
                .filter(|&low| low < number)
                .map(|low| replace(low.to_string()))
                .chain(lowered)
                .collect();
        } else if let Ok(negative) = word.parse::<i64>() {
            return [0, -1, negative / 2, negative.saturating_add(1)].map(|number| replace(number.to_string())).into();
        }
        let lowest = word.chars().min().unwrap_or_default();
        let others = word.char_indices().filter(|&(_, character)| character != lowest).take(MOST_ALIKE);
        others.map(|(at, old)| replace(format!("{}{lowest}{}", &word[..at], &word[at + old.len_utf8()..]))).collect()
    }

    /// The edited text, if it is simpler and not empty.
    pub fn apply(&self, edit: &Edit) -> Option<String> {
        let mut lines: Vec<Vec<String>> =
            self.lines.iter().map(|line| line.iter().map(|&it| it.into()).collect()).collect();
        for &(place, by) in &edit.counts {
            lines[place.0][place.1] = self.number(place)?.checked_sub(by)?.to_string();
        }
        if let Change::RemoveColumns(block, columns) | Change::RemoveBoth(block, columns) = &edit.change {
            for index in block.clone() {
                let line = &mut lines[index];
                if is_spelled(&self.lines[index]) {
                    line[0] =
                        line[0].chars().enumerate().filter(|(at, _)| !columns.contains(at)).map(|it| it.1).collect();
                } else {
                    line.drain(columns.clone());
                }
            }
        }
        match &edit.change {
            Change::RemoveLines(removed) => drop(lines.drain(removed.clone())),
            Change::RemoveBoth(block, columns) => {
                drop(lines.drain(block.start + columns.start..block.start + columns.end))
            }
            Change::Replace((line, word), new) => lines[*line][*word].clone_from(new),
            Change::None | Change::RemoveColumns(..) => {}
        }
        let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
        (weight(&text) < self.weight && !text.trim().is_empty()).then_some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::Draft;

    #[test]
    fn counts_follow_what_is_removed() {
        let offers = |text: &str, wanted: &str| {
            let draft = Draft::new(text);
            let edited: Vec<String> = draft.edits().iter().filter_map(|edit| draft.apply(edit)).collect();
            assert!(edited.iter().any(|it| it == wanted), "no {wanted:?} from {text:?}");
        };
        offers("4\n7 8 9 5\n", "2\n9 5\n");
        offers("9 3\n1 2\n3 4\n5 6\n", "9 2\n1 2\n5 6\n");
        offers("2 3\n.#.\nS.G\n", "2 2\n..\nSG\n");
        offers("3\nabc\ndef\nghi\n", "2\nac\ngi\n");
        offers("2\n-40 1000\n", "2\n-20 1000\n");
        offers("\n\n5\n\n", "\n\n1\n\n");
    }
}
