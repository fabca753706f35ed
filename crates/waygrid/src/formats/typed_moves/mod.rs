//! Moves as people type them: `RRDD`, `east east wait`, `3N 2E`, `3(rU)`, `wait 10`, `[2, -1]`, `upstairs`, `link [4, 4]`,
//! `red: R3`.

mod walkers;
mod write;

use std::ops::Range;

pub(super) use walkers::{assigned, unknown};

use super::text::{is_decoration, locate, quoted, span_in};
use crate::error::{Error, Limit, Result, suggestion};
use crate::level::{Cell, Direction, Level, Step, Steps};

/// A step, how often it is made, and where it is written.
pub(super) type Move = (Step, u64, Range<usize>);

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
    /// The moves after it are this walker's.
    Walker(usize),
    From,
    Link,
    /// What follows is how far a step goes, or how far a link leads and not where to.
    By,
    /// A comma or a line's end, which no count reaches across.
    Break,
    /// The brackets round a group of moves.
    Open,
    Close,
}

#[derive(Clone, Copy)]
struct Count {
    times: u64,
    /// By `*` or `x`.
    is_tied: bool,
}

struct Lexer<'a> {
    text: &'a str,
    level: &'a Level,
    start: Option<Cell>,
    /// Whether the letters so far were compass points. In `SSDD`, is `D` down, or right as on a keyboard?
    compass: Option<bool>,
    tokens: Vec<(Token, &'a str)>,
}

/// The start, if one is given, and the moves. In an eight-way level, `NE` standing alone is one step. On hexes it is one
/// step in a longer word too.
pub(super) fn read(text: &str, level: &Level) -> Result<(Option<Cell>, Vec<Move>)> {
    let mut lexer = Lexer { text, level, start: None, compass: None, tokens: Vec::new() };
    let mut lines = text.lines().map(|line| line.split('#').next().unwrap_or(line)).peekable();
    while let Some(line) = lines.next() {
        let is_first = lexer.tokens.is_empty() && lexer.start.is_none();
        let is_first = is_first && level.team().is_none_or(|team| walkers::label_at(team, line.trim_start()).is_none());
        if is_first && (line.trim().is_empty() || is_decoration(line) || lines.peek().is_some() && is_title(line)) {
            continue;
        }
        let is_label = |word: &str| word.eq_ignore_ascii_case("lurd") || !is_move_word(word);
        let label = line.split_once(':').filter(|(label, _)| is_first && words(label).all(is_label));
        lexer.line(label.map_or(line, |(_, rest)| rest))?;
    }
    lexer.finish()
}

/// As [`read`], for moves that are spread over these slices of a text.
pub(super) fn read_parts<'a>(text: &'a str, parts: &[&'a str], level: &'a Level) -> Result<(Option<Cell>, Vec<Move>)> {
    let mut lexer = Lexer { text, level, start: None, compass: None, tokens: Vec::new() };
    parts.iter().try_for_each(|part| lexer.line(part))?;
    lexer.finish()
}

/// The cell with these numbers, of which there are three exactly if the level has floors.
pub(super) fn cell(numbers: &[i32], level: &Level) -> Result<Cell> {
    let [x, y, z] = match (numbers, level.has_floors()) {
        (&[x, y], false) => [x, y, 0],
        (&[x, y, z], true) => [x, y, z],
        (_, false) => return Err(Error::invalid("a cell is two numbers, as in `[3, 1]`")),
        (_, true) => return Err(Error::invalid("the level has floors, so a cell is three numbers, as in `[3, 1, 0]`")),
    };
    let cell = Cell::from([x, y, z].map(i32::cast_unsigned));
    level.tile(cell).map(|_| cell).ok_or_else(|| Error::invalid(format!("the cell {numbers:?} is off the map")))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_move_word(word: &str) -> bool {
    is_letters(word) || matches!(word, "from" | "start" | "link") || named_step(word).is_some()
}

/// Several words, none of which is even like a move.
pub(super) fn is_title(line: &str) -> bool {
    words(line).count() > 1 && !words(line).any(|word| is_move_word(word) || nearest_move(word).is_some())
}

fn is_letters(word: &str) -> bool {
    word.chars().all(|letter| "neswurdlv".contains(letter.to_ascii_lowercase()))
}

fn nearest_move(word: &str) -> Option<String> {
    let directions = Direction::ALL.iter().map(|direction| direction.name());
    suggestion(word, directions.chain(SIDES).chain(["wait", "upstairs", "downstairs"]))
}

impl<'a> Lexer<'a> {
    fn finish(mut self) -> Result<(Option<Cell>, Vec<Move>)> {
        let mut counts = counts(self.text, &self.tokens, self.level.has_crates())?;
        self.take_lengths(&mut counts)?;
        self.assign_walkers()?;
        Ok((self.start, moves(self.text, &self.tokens, &counts)?))
    }

    fn line(&mut self, line: &'a str) -> Result<()> {
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            if let Some(team) = self.level.team()
                && let Some(label) = walkers::label_at(team, rest)
            {
                let unknown = || walkers::unknown(team, label).at(locate(self.text, label));
                self.tokens.push((Token::Walker(walkers::find(team, label).ok_or_else(unknown)?), label));
                rest = &rest[label.len()..].trim_start()[1..];
                continue;
            }
            let run = |test: fn(char) -> bool| rest.find(|character| !test(character)).unwrap_or(rest.len());
            let length = match first {
                '0'..='9' => run(|character| character.is_ascii_digit()),
                '[' | '(' => bracketed(rest).map_or(1, str::len),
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
                let count =
                    piece.parse().ok().filter(|&count| count > 0).ok_or_else(|| mistake("a count from 1 up"))?;
                let [.., (Token::Move(step), word), (Token::By, _)] = self.tokens[..] else {
                    self.tokens.push((Token::Count(count), piece));
                    return Ok(());
                };
                self.tokens.truncate(self.tokens.len() - 2);
                let written = &self.text[span_in(self.text, word).start..span_in(self.text, piece).end];
                self.tokens.push((Token::Move(self.long(step, count, written)?), written));
                return Ok(());
            }
            '[' | '(' if piece.len() > 1 => {
                return self.numbers(piece).map_err(|error| error.at(locate(self.text, piece)));
            }
            '(' => Token::Open,
            ')' => Token::Close,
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

    /// A leap, or the cell that ends a `from` or a `link`. As in every message, `(3, 4)` is a label and `[3, 4]` a cell.
    fn numbers(&mut self, piece: &'a str) -> Result<()> {
        let mistake = || Error::invalid(format!("{} is not a step such as `[2, -1]`", quoted(piece)));
        let numbers = piece[1..piece.len() - 1].split(',').map(|number| number.trim().parse().map_err(|_| mistake()));
        let mut numbers: Vec<f64> = numbers.collect::<Result<_>>()?;
        let last = self.tokens.iter().rposition(|it| !matches!(it.0, Token::From | Token::Link | Token::By));
        let words = self.tokens.split_off(last.map_or(0, |last| last + 1));
        if let ([_], &[x, y, ..], true) = (&words[..], &numbers[..], piece.starts_with('(')) {
            let off = || Error::invalid(format!("the place {piece} is off the map"));
            numbers[..2].copy_from_slice(&self.level.locate_walker([x, y]).ok_or_else(off)?.signed().map(f64::from));
        }
        let whole = numbers.iter().map(|&it| Some(it as i32).filter(|&whole| f64::from(whole) == it));
        let step = match (&words[..], &whole.collect::<Option<Vec<_>>>().ok_or_else(mistake)?[..]) {
            ([(Token::From, _)], numbers) if self.tokens.is_empty() && self.start.is_none() => {
                return cell(numbers, self.level).map(|start| self.start = Some(start));
            }
            ([(Token::Link, _)], numbers) => Step::link_to(cell(numbers, self.level)?),
            ([_, (Token::By, _)], &[x, y, z]) => Step::link(Cell::default(), [x, y, z].map(i32::cast_unsigned).into()),
            ([], &[dx, dy]) => Step::new(dx, dy),
            ([], _) => return Err(mistake()),
            _ => return moves(self.text, &words, &[None; 1]).map(drop),
        };
        let start = span_in(self.text, words.first().map_or(piece, |word| word.1)).start;
        self.tokens.push((Token::Move(step), &self.text[start..span_in(self.text, piece).end]));
        Ok(())
    }

    fn word(&mut self, word: &'a str) -> Result<()> {
        let lower = word.to_lowercase();
        let short = ["ne", "se", "sw", "nw", "ur", "dr", "dl", "ul"].iter().position(|&short| short == lower);
        let short = short.filter(|_| self.level.moves().steps == Steps::Eight);
        let diagonal = short.map(|index| Direction::ALL[index % 4 * 2 + 1].step());
        let follows_link = self.tokens.last().is_some_and(|&(token, _)| token == Token::Link);
        let follows_step = matches!(self.tokens.last(), Some((Token::Move(step), _)) if step.direction().is_some());
        let token = match lower.as_str() {
            "x" => Token::Times,
            "from" | "start" => Token::From,
            "link" => Token::Link,
            "by" if follows_link || follows_step => Token::By,
            "to" if follows_link => return Ok(()),
            _ if let Some(step) = named_step(word).or(diagonal) => Token::Move(step),
            _ if self.level.team().is_some_and(|team| walkers::find(team, word).is_some()) => {
                return self.letters(word).map_err(|error| error.with_help(format!("for the walker, write `{word}:`")));
            }
            _ => return self.letters(word),
        };
        self.tokens.push((token, word));
        Ok(())
    }

    fn letters(&mut self, word: &'a str) -> Result<()> {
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
                && self.level.hex().is_some()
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

    /// One step of this many cells.
    fn long(&self, step: Step, length: u64, written: &str) -> Result<Step> {
        let reach = self.level.moves().reach;
        u32::try_from(length).ok().filter(|&it| it <= reach).map(|it| step.with_length(it)).ok_or_else(|| {
            let error = Error::invalid(format!("a step of {length} cells is past the level's `reach` of {reach}"));
            let help = format!("for several steps, write `{}*{length}`", step.bare());
            error.with_help(help).at(locate(self.text, written))
        })
    }

    /// Where steps can be long, `R3` is one step of three cells. A count that is tied with `*` still repeats.
    fn take_lengths(&mut self, counts: &mut [Option<Count>]) -> Result<()> {
        for (index, count) in counts.iter_mut().enumerate().filter(|_| self.level.moves().reach > 1) {
            if let (Token::Move(step), written) = self.tokens[index]
                && let Some(length) =
                    count.take_if(|it| !it.is_tied && step.direction().is_some() && step.length() == 1)
            {
                self.tokens[index].0 = Token::Move(self.long(step, length.times, written)?);
            }
        }
        Ok(())
    }

    fn assign_walkers(&mut self) -> Result<()> {
        let mut walker = None;
        for (token, written) in &mut self.tokens {
            match token {
                Token::Walker(named) => walker = Some(*named),
                Token::Move(step) => {
                    *step =
                        assigned(self.level, *step, walker).map_err(|error| error.at(locate(self.text, written)))?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn named_step(word: &str) -> Option<Step> {
    let name = Some(word).filter(|word| word.len() <= 12)?.to_lowercase().replace(['-', '_'], "");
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

/// The numbers in brackets that a text begins with.
fn bracketed(text: &str) -> Option<&str> {
    let end = 1 + text[1..].find(|it: char| !it.is_ascii_digit() && !" ,.+-".contains(it))?;
    text.get(..=end).filter(|it| it.ends_with([']', ')']) && it.contains(char::is_numeric))
}

/// The moves or groups before and after the count at `index` that it could belong to: the more closely tied, or both.
fn owners(tokens: &[(Token, &str)], index: usize) -> [Option<usize>; 2] {
    let touch = |left: usize| tokens[left].1.as_bytes().as_ptr_range().end == tokens[left + 1].1.as_ptr();
    let side = |toward: isize, bracket: Token| {
        let next = index.checked_add_signed(toward)?;
        let is_tied = tokens.get(next)?.0 == Token::Times;
        let place = if is_tied { next.checked_add_signed(toward)? } else { next };
        let owner = tokens.get(place).filter(|(token, _)| matches!(token, Token::Move(_)) || *token == bracket);
        owner.map(|_| (if is_tied { 2 } else { u8::from(touch(place.min(index))) }, place))
    };
    let sides = [side(-1, Token::Close), side(1, Token::Open)];
    let closest = sides.iter().flatten().map(|&(tie, _)| tie).max();
    sides.map(|side| side.filter(|&(tie, _)| Some(tie) == closest).map(|(_, place)| place))
}

/// The count that each token has, if any. With `is_sokoban`, one that could belong to either side comes before its
/// move, as in LURD strings.
fn counts(text: &str, tokens: &[(Token, &str)], is_sokoban: bool) -> Result<Vec<Option<Count>>> {
    let counts = tokens.iter().enumerate().filter_map(|(index, &(token, written))| match token {
        Token::Count(times) => Some(((times, index), written, owners(tokens, index))),
        _ => None,
    });
    // The counts that can be read only one way show the writer's habit.
    let follows = counts.clone().any(|(_, _, owners)| matches!(owners, [Some(_), None]));
    let leads = counts.clone().any(|(_, _, owners)| matches!(owners, [None, Some(_)]));
    let mut repeats = vec![None; tokens.len()];
    for ((times, index), written, owners) in counts {
        let help = "tie a count to its move with `*`, as in `east*3`";
        let mistake = |message: &str| Error::invalid(message).with_help(help).at(locate(text, written));
        let owner = match owners {
            [Some(only), None] | [None, Some(only)] => only,
            [Some(_), Some(after)] if !follows && (leads || is_sokoban) => after,
            [Some(before), Some(_)] if !leads && (follows || tokens[before].0 == Token::Move(Step::WAIT)) => before,
            [Some(_), Some(_)] => return Err(mistake("this count could be for the move before it or the one after")),
            [None, None] => return Err(mistake("this count has no move")),
        };
        if repeats[owner].replace(Count { times, is_tied: owner.abs_diff(index) > 1 }).is_some() {
            return Err(mistake("this count is the second for one move"));
        }
    }
    Ok(repeats)
}

/// The moves, with each group written out.
fn moves(text: &str, tokens: &[(Token, &str)], counts: &[Option<Count>]) -> Result<Vec<Move>> {
    const MOST: u64 = 1_000_000;
    const LINK: &str = "a link is written with the cell at its far end, as in `link [4, 2]` or `link [4, 2, 1]`";
    let (mut moves, mut groups) = (Vec::new(), Vec::new());
    for (index, (&(token, written), count)) in tokens.iter().zip(counts).enumerate() {
        let count = count.map(|count| count.times);
        let mistake = |message: &str| Err(Error::invalid(message).at(locate(text, written)));
        let mut beside = tokens[index.saturating_sub(1)..].iter().take(3);
        match token {
            Token::Move(step) => moves.push((step, count.unwrap_or(1), span_in(text, written))),
            Token::Open => groups.push((moves.len(), count, written)),
            Token::Close => {
                let Some((start, leading, _)) = groups.pop() else { return mistake("this `)` closes no group") };
                if leading.and(count).is_some() {
                    return mistake("this group has two counts");
                }
                let added = ((moves.len() - start) as u64).saturating_mul(leading.or(count).unwrap_or(1) - 1);
                if added > MOST.saturating_sub(moves.len() as u64) {
                    let message = format!("the groups are past their limit of {MOST} moves");
                    return Err(Error::limit(Limit::Syntax, message).at(locate(text, written)));
                }
                (start..start + added as usize).for_each(|index| moves.push(moves[index].clone()));
            }
            Token::From => return mistake("a start is written first, as in `from [2, 0]`"),
            Token::By if index > 0 => return mistake("a long step is written with its length, as in `east by 3`"),
            Token::Link | Token::By => return mistake(LINK),
            Token::Times if !beside.any(|(token, _)| matches!(token, Token::Count(_))) => {
                return mistake(&format!("{} has no count", quoted(written)));
            }
            _ => {}
        }
    }
    groups.pop().map_or(Ok(moves), |(_, _, open)| Err(Error::invalid("this `(` is not closed").at(locate(text, open))))
}
