//! Moves as people type them: `RRDD`, `east east wait`, `3N 2E`, `wait 10`, `[2, -1]`, `upstairs`, `link [4, 4]`.

use std::ops::Range;

use super::text::{is_decoration, locate, quoted, span_in};
use crate::error::{Error, Result, suggestion};
use crate::level::{Cell, Direction, Level, Step, Steps};

/// The start if one is given, then each step, how often it is made, and where it is written.
pub(super) type Moves = (Option<Cell>, Vec<(Step, u64, Range<usize>)>);

const SIDES: [&str; 8] = ["up", "upright", "right", "downright", "down", "downleft", "left", "upleft"];
const ARROWS: [&str; 8] = ["↑^", "↗", "→>", "↘", "↓", "↙", "←<", "↖"];
const HELP: &str =
    "write letters (`RRDD` or `EESS`), words (`east wait`), counts (`3R`, `wait*10`) or leaps (`[2, -1]`)";

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Move(Step),
    Count(u64),
    /// `*` or `x`, which ties a count to a move.
    Times,
    From,
    /// Three numbers in brackets.
    Triple([i32; 3]),
    Link,
    /// After `link`: what follows is how far it leads, not where to.
    By,
    /// A comma or a line's end, which no count reaches across.
    Break,
}

struct Lexer<'a> {
    text: &'a str,
    diagonals: bool,
    hexes: bool,
    /// Whether the letters so far were compass points. In `SSDD`, is `D` down, or right as on a keyboard?
    compass: Option<bool>,
    tokens: Vec<(Token, &'a str)>,
}

/// In an eight-way level, `NE` standing alone is one step. On hexes it is one step in a longer word too.
pub(super) fn read(text: &str, level: &Level) -> Result<Moves> {
    let diagonals = level.moves().steps == Steps::Eight;
    let mut lexer = Lexer { text, diagonals, hexes: level.hex().is_some(), compass: None, tokens: Vec::new() };
    let mut lines = text.lines().map(|line| line.split('#').next().unwrap_or(line)).peekable();
    while let Some(line) = lines.next() {
        let is_first = lexer.tokens.is_empty();
        if is_first && (line.trim().is_empty() || is_decoration(line) || lines.peek().is_some() && is_title(line)) {
            continue;
        }
        let label = line.split_once(':').filter(|(label, _)| is_first && !matches!(label.trim(), "from" | "start"));
        lexer.line(label.map_or(line, |(_, rest)| rest))?;
    }
    let place = |&(token, written): &(Token, &str), what| {
        let numbers = match token {
            Token::Move(step) if written.starts_with(['[', '(']) => vec![step.dx.into(), step.dy.into()],
            Token::Triple(numbers) => numbers.map(i64::from).into(),
            _ => return None,
        };
        Some(named_cell(numbers, written, what, level).map_err(|error| error.at(locate(text, written))))
    };
    let (mut start, mut tokens, mut rest) = (None, Vec::new(), &lexer.tokens[..]);
    while let Some(&(first, written)) = rest.first() {
        let through = |last: &str| &text[span_in(text, written).start..span_in(text, last).end];
        let length = match (first, &rest[1..]) {
            (Token::From, [next, ..])
                if tokens.is_empty()
                    && start.is_none()
                    && let Some(cell) = place(next, "the start") =>
            {
                start = Some(cell?);
                2
            }
            (Token::Link, [next, ..]) if let Some(cell) = place(next, "the link's end") => {
                tokens.push((Token::Move(Step::link_to(cell?)), through(next.1)));
                2
            }
            (Token::Link, [(Token::By, _), (Token::Triple(offset), last), ..]) => {
                let end = Cell::from(offset.map(i32::cast_unsigned));
                tokens.push((Token::Move(Step::link(Cell::default(), end)), through(last)));
                3
            }
            _ => {
                tokens.push((first, written));
                1
            }
        };
        rest = &rest[length..];
    }
    Ok((start, apply_counts(text, &tokens, level.has_crates())?))
}

/// As in every message, `(3, 4)` is a label and `[3, 4]` a plain cell.
fn named_cell(mut numbers: Vec<i64>, written: &str, what: &str, level: &Level) -> Result<Cell> {
    if written.starts_with('(') {
        let found = level.locate([numbers[0] as f64, numbers[1] as f64]);
        let found = found.ok_or_else(|| Error::invalid(format!("{what} {written} is off the map")))?;
        (numbers[0], numbers[1]) = (found.x.into(), found.y.into());
    }
    cell(&numbers, level)
}

/// The cell with these numbers, of which there are three exactly if the level has floors.
pub(super) fn cell(numbers: &[i64], level: &Level) -> Result<Cell> {
    let [x, y, z] = match (numbers, level.has_floors()) {
        (&[x, y], false) => [x, y, 0],
        (&[x, y, z], true) => [x, y, z],
        (_, false) => return Err(Error::invalid("a cell is two numbers, as in `[3, 1]`")),
        (_, true) => return Err(Error::invalid("the level has floors, so a cell is three numbers, as in `[3, 1, 0]`")),
    };
    let cell = Cell::from([x, y, z].map(|number| u32::try_from(number).unwrap_or(u32::MAX)));
    level.tile(cell).map(|_| cell).ok_or_else(|| Error::invalid(format!("the cell {numbers:?} is off the map")))
}

/// Several words, none of which is even like a move.
fn is_title(line: &str) -> bool {
    let mut words = line.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    let is_like_move =
        |word: &str| is_letters(word) || matches!(word, "from" | "start" | "link") || nearest_move(word).is_some();
    words.clone().count() > 1 && !words.any(is_like_move)
}

fn is_letters(word: &str) -> bool {
    word.chars().all(|letter| "neswurdlv".contains(letter.to_ascii_lowercase()))
}

fn nearest_move(word: &str) -> Option<String> {
    suggestion(
        word,
        Direction::ALL.iter().map(|direction| direction.name()).chain(SIDES).chain(["wait", "upstairs", "downstairs"]),
    )
}

impl<'a> Lexer<'a> {
    fn line(&mut self, line: &'a str) -> Result<()> {
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let run = |test: fn(char) -> bool| rest.find(|character| !test(character)).unwrap_or(rest.len());
            let length = match first {
                '0'..='9' => run(|character| character.is_ascii_digit()),
                '[' | '('
                    if rest[1..].trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') =>
                {
                    rest.find([']', ')']).map_or(rest.len(), |end| end + 1)
                }
                '-' if rest.starts_with("->") => 2,
                _ if first.is_alphabetic() => {
                    let hyphenated = run(|character| character.is_alphabetic() || character == '-' || character == '_');
                    if named_step(&rest[..hyphenated]).is_some() { hyphenated } else { run(char::is_alphabetic) }
                }
                _ => first.len_utf8(),
            };
            let (piece, after) = rest.split_at(length);
            self.piece(piece, first)?;
            rest = after;
        }
        if !self.tokens.is_empty() {
            self.tokens.push((Token::Break, rest));
        }
        Ok(())
    }

    fn piece(&mut self, piece: &'a str, first: char) -> Result<()> {
        let mistake =
            |what: &str| Error::invalid(format!("{} is not {what}", quoted(piece))).at(locate(self.text, piece));
        let token = match first {
            '0'..='9' => {
                Token::Count(piece.parse().ok().filter(|&count| count > 0).ok_or_else(|| mistake("a count from 1 up"))?)
            }
            '[' | '(' if piece.len() > 1 => bracketed(piece).ok_or_else(|| mistake("a step such as `[2, -1]`"))?,
            ',' | ';' => Token::Break,
            '-' if piece.len() > 1 => Token::Break,
            ' ' | '\t' | '"' | '\'' | '[' | ']' | ':' => return Ok(()),
            '.' => Token::Move(Step::WAIT),
            '*' | '×' => Token::Times,
            _ if first.is_alphabetic() => return self.word(piece),
            _ => match ARROWS.iter().position(|arrows| arrows.contains(first)) {
                Some(index) => Token::Move(Direction::ALL[index].step()),
                None => return Err(mistake("a move").with_help(HELP)),
            },
        };
        self.tokens.push((token, piece));
        Ok(())
    }

    fn word(&mut self, word: &'a str) -> Result<()> {
        let lower = word.to_lowercase();
        let short = ["ne", "se", "sw", "nw", "ur", "dr", "dl", "ul"].iter().position(|&short| short == lower);
        let diagonal = short.filter(|_| self.diagonals).map(|index| Direction::ALL[index % 4 * 2 + 1].step());
        let follows_link = self.tokens.last().is_some_and(|&(token, _)| token == Token::Link);
        let token = match lower.as_str() {
            "x" => Some(Token::Times),
            "from" | "start" => Some(Token::From),
            "link" => Some(Token::Link),
            "by" if follows_link => Some(Token::By),
            "to" if follows_link => return Ok(()),
            _ => named_step(word).or(diagonal).map(Token::Move),
        };
        if let Some(token) = token {
            self.tokens.push((token, word));
            return Ok(());
        }
        if !is_letters(word) {
            return Err(Error::invalid(format!("{} is not a move", quoted(word)))
                .with_help(nearest_move(word).unwrap_or(HELP.into()))
                .at(locate(self.text, word)));
        }
        for (offset, letter) in word.to_ascii_lowercase().char_indices() {
            let index = "neswurdl".find(letter).unwrap_or(6);
            let written = &word[offset..=offset];
            if letter != 'v' && *self.compass.get_or_insert(index < 4) != (index < 4) {
                return Err(Error::invalid("the letters N, E, S, W and U, D, L, R cannot be mixed")
                    .with_help("`W` is west and `D` is down; to wait, write `wait` or `.`")
                    .at(locate(self.text, written)));
            }
            let mut token = (Token::Move(Direction::ALL[index % 4 * 2].step()), written);
            if let (Token::Move(across), Some(&(Token::Move(along), _))) = (token.0, self.tokens.last())
                && self.hexes
                && offset > 0
                && (along.dx, across.dy) == (0, 0)
            {
                self.tokens.pop();
                token = (Token::Move(Step::new(across.dx, along.dy)), &word[offset - 1..=offset]);
            }
            self.tokens.push(token);
        }
        Ok(())
    }
}

fn named_step(word: &str) -> Option<Step> {
    if word.len() > 12 {
        return None;
    }
    let name = word.to_lowercase().replace(['-', '_'], "");
    let side = || SIDES.iter().position(|&side| side == name).map(|index| Direction::ALL[index]);
    let (below, above) = (Cell::default(), Cell::default().on_floor(1));
    let other = match name.as_str() {
        "wait" | "stay" => Some(Step::WAIT),
        "upstairs" | "ascend" => Some(Step::link(below, above)),
        "downstairs" | "descend" => Some(Step::link(above, below)),
        _ => None,
    };
    Direction::from_name(&name).or_else(side).map(Direction::step).or(other).filter(|_| !word.ends_with('-'))
}

fn bracketed(piece: &str) -> Option<Token> {
    let numbers = piece[1..].strip_suffix([']', ')'])?.split(',').map(|number| number.trim().parse().ok());
    match numbers.collect::<Option<Vec<i32>>>()?[..] {
        [dx, dy] => Some(Token::Move(Step::new(dx, dy))),
        [x, y, z] => Some(Token::Triple([x, y, z])),
        _ => None,
    }
}

/// The moves before and after the count at `index` that it could belong to: the more closely tied, or both.
fn owners(tokens: &[(Token, &str)], index: usize) -> [Option<usize>; 2] {
    let touch = |left: usize| tokens[left].1.as_bytes().as_ptr_range().end == tokens[left + 1].1.as_ptr();
    let side = |toward: isize| {
        let at = |distance: isize| {
            let place = index.checked_add_signed(toward * distance)?;
            Some((place, tokens.get(place)?.0))
        };
        match (at(1)?, at(2)) {
            ((_, Token::Times), Some((place, Token::Move(_)))) => Some((3, place)),
            ((place, Token::Move(_)), _) if touch(place.min(index)) => Some((2, place)),
            ((place, Token::Move(_)), _) => Some((0, place)),
            _ => None,
        }
    };
    let sides = [side(-1), side(1)];
    let closest = sides.iter().flatten().map(|&(tie, _)| tie).max();
    sides.map(|side| side.filter(|&(tie, _)| Some(tie) == closest).map(|(_, place)| place))
}

/// With `is_sokoban`, a count that could belong to either side comes before its move, as in LURD strings.
fn apply_counts(text: &str, tokens: &[(Token, &str)], is_sokoban: bool) -> Result<Vec<(Step, u64, Range<usize>)>> {
    let counts = tokens.iter().enumerate().filter_map(|(index, &(token, written))| match token {
        Token::Count(count) => Some((count, written, owners(tokens, index))),
        _ => None,
    });
    // The counts that can be read only one way show the writer's habit.
    let follows = counts.clone().any(|(_, _, owners)| matches!(owners, [Some(_), None]));
    let leads = counts.clone().any(|(_, _, owners)| matches!(owners, [None, Some(_)]));
    let mut repeats = vec![None; tokens.len()];
    for (count, written, owners) in counts {
        let mistake = |message: &str| {
            Error::invalid(message)
                .with_help("tie a count to its move with `*`, as in `east*3`")
                .at(locate(text, written))
        };
        let owner = match owners {
            [Some(only), None] | [None, Some(only)] => only,
            [Some(before), Some(after)] if follows != leads => {
                if follows {
                    before
                } else {
                    after
                }
            }
            [Some(_), Some(after)] if is_sokoban && !follows => after,
            [Some(before), Some(_)] if !leads && tokens[before].0 == Token::Move(Step::WAIT) => before,
            [Some(_), Some(_)] => return Err(mistake("this count could be for the move before it or the one after")),
            [None, None] => return Err(mistake("this count has no move")),
        };
        if repeats[owner].replace(count).is_some() {
            return Err(mistake("this count is the second for one move"));
        }
    }
    let mut moves = Vec::new();
    for (index, (&(token, written), repeat)) in tokens.iter().zip(repeats).enumerate() {
        let mut beside = tokens[index.saturating_sub(1)..].iter().take(3);
        match token {
            Token::Move(step) => moves.push((step, repeat.unwrap_or(1), span_in(text, written))),
            Token::From => {
                return Err(Error::invalid("a start is written first, as in `from [2, 0]`").at(locate(text, written)));
            }
            Token::Triple(_) => {
                return Err(Error::invalid(format!("{} is not a step such as `[2, -1]`", quoted(written)))
                    .at(locate(text, written)));
            }
            Token::Link | Token::By => {
                let message = "a link is written with the cell at its far end, as in `link [4, 2]` or `link [4, 2, 1]`";
                return Err(Error::invalid(message).at(locate(text, written)));
            }
            Token::Times if !beside.any(|(token, _)| matches!(token, Token::Count(_))) => {
                return Err(Error::invalid(format!("{} has no count", quoted(written))).at(locate(text, written)));
            }
            _ => {}
        }
    }
    Ok(moves)
}
