//! Finds the puzzles of a collection: among titles and notes, or in the XML of an `.slc` file.

use std::borrow::Cow;

use encoding_rs::Encoding;
use roxmltree::{Node, StringStorage};

use super::board::kind_of;
use crate::error::{Error, Result};
use crate::formats::text::{self, locate, quoted};
use crate::formats::xml;

pub(in crate::formats) struct Puzzle<'a> {
    /// Its title, or else its number in the collection.
    pub name: String,
    pub(super) lines: Vec<Cow<'a, str>>,
    /// Whether rows of the file that are not among its lines might be meant as part of it.
    pub(super) may_be_cut: bool,
}

/// The text of a file, in the encoding that its XML declaration gives, if it has one.
pub(in crate::formats) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let declaration = bytes.strip_prefix(b"<?xml").and_then(|rest| rest.split(|&byte| byte == b'>').next());
    let label = declaration.and_then(|it| str::from_utf8(it).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    let declared = label.and_then(|label| Encoding::for_label(label.as_bytes())).map(Encoding::output_encoding);
    match declared.and_then(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes)) {
        Some(Cow::Owned(text)) => Ok(text.into()),
        _ => text::decode(bytes),
    }
}

pub(super) fn is_xml(text: &str) -> bool {
    text.contains("<SokobanLevels") || text.contains("<LevelCollection")
}

pub(in crate::formats) fn puzzles(text: &str) -> Result<Vec<Puzzle<'_>>> {
    let mut puzzles = if is_xml(text) { of_xml(text)? } else { of_text(text) };
    let mut heading = text.lines().take_while(|line| !is_walled(line)).filter_map(|line| labelled(line, "game"));
    if let Some(game) = heading.find(|game| !game.to_lowercase().contains("sokoban")) {
        return Err(Error::invalid(format!("the game {} is not read; only plain Sokoban is", quoted(game)))
            .at(locate(text, game)));
    }
    (1..).zip(&mut puzzles).filter(|(_, it)| it.name.is_empty()).for_each(|(number, it)| it.name = format!("{number}"));
    Some(puzzles).filter(|all| !all.is_empty()).ok_or_else(|| Error::invalid("there is no Sokoban puzzle in the file"))
}

fn of_xml<'a>(text: &'a str) -> Result<Vec<Puzzle<'a>>> {
    // A row that is a slice of the text has a place in it.
    let line = |row: Node<'_, 'a>| match row.text_storage() {
        Some(&StringStorage::Borrowed(line)) if row.children().count() == 1 => Cow::Borrowed(line),
        _ => row.children().filter(Node::is_text).flat_map(|part| part.text()).collect(),
    };
    let puzzle = |level: Node<'_, 'a>| {
        let lines = level.children().filter(Node::is_element).map(line);
        Puzzle { name: level.attribute("Id").unwrap_or("").trim().into(), lines: lines.collect(), may_be_cut: false }
    };
    Ok(xml::parse(text)?.descendants().filter(|node| node.has_tag_name("Level")).map(puzzle).collect())
}

fn is_symbol(character: char) -> bool {
    kind_of(character).is_some() || matches!(character, '0'..='9' | '|' | '(' | ')')
}

/// Whether a line has only a board's characters.
pub(super) fn is_row(line: &str) -> bool {
    line.trim().chars().all(is_symbol) && line.trim().ends_with(|last: char| !last.is_ascii_digit())
}

fn is_walled(line: &str) -> bool {
    line.contains('#') && is_row(line)
}

/// A row with a slip in it or a remark beside it stays in its board, so that the mistake is reported.
fn is_like_row(line: &str) -> bool {
    let (line, has_word) = (line.trim(), line.as_bytes().windows(3).any(|it| it.iter().all(u8::is_ascii_alphabetic)));
    let has_two_walls = line.trim_start_matches('#').chars().take_while(|&it| is_symbol(it)).any(|it| it == '#');
    is_row(line) || line.starts_with('#') && (has_two_walls || line.ends_with('#') && !has_word)
}

pub(super) fn of_text(text: &str) -> Vec<Puzzle<'_>> {
    // The notes before each board, and those after the last.
    let (mut boards, mut notes, mut drawings) = (Vec::new(), vec![Vec::new()], 0);
    for block in Vec::from_iter(text.lines()).chunk_by(|one, next| is_like_row(one) == is_like_row(next)) {
        let has_wall = |line: &&str| line.contains('#') && is_like_row(line);
        let ends = block.iter().position(has_wall).zip(block.iter().rposition(has_wall));
        let (first, end) = ends.map_or((0, 0), |(first, last)| (first, last + 1));
        drawings += usize::from(end > 0);
        let is_board = block[first..end].iter().any(|line| line.contains(['@', '+', 'p', 'P', '$', '*', 'b', 'B']));
        notes[boards.len()].extend(block[..if is_board { first } else { block.len() }].iter().map(|line| line.trim()));
        if is_board {
            boards.push(Vec::from_iter(block[first..end].iter().map(|&line| Cow::Borrowed(line))));
            notes.push(Vec::from_iter(block[end..].iter().map(|line| line.trim())));
        }
    }
    let puzzle = |(lines, title): (_, &str)| Puzzle { name: title.trim().into(), lines, may_be_cut: drawings > 1 };
    boards.into_iter().zip(titles(&notes)).map(puzzle).collect()
}

/// The value in a line such as `Title: Corridor`.
fn labelled<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    line.split_once([':', '=']).filter(|(own, _)| own.trim().eq_ignore_ascii_case(label)).map(|(_, value)| value.trim())
}

/// Each board's title. A collection puts them above or below, whichever way more of them fit and touch their boards.
fn titles<'a>(notes: &[Vec<&'a str>]) -> Vec<&'a str> {
    let titled = |lines: &[&'a str]| lines.iter().find_map(|line| labelled(line, "title"));
    let below = |lines: &Vec<&'a str>| Some((titled(lines).or_else(|| lines.first()?.strip_prefix(';'))?, lines[0]));
    let above = |lines: &Vec<&'a str>| {
        let paragraph = lines.rsplit(|line| line.is_empty() || line.starts_with("```")).find(|it| !it.is_empty())?;
        let is_note =
            |line: &str| line.starts_with("::") || text::is_decoration(line) || labelled(line, "author").is_some();
        let mut plain = paragraph.iter().copied().filter(|line| !is_note(line));
        let comment = paragraph.iter().find_map(|line| line.strip_prefix(';'));
        Some((titled(paragraph).or(comment).or(plain.next().filter(|_| plain.next().is_none()))?, *lines.last()?))
    };
    let mut ways = [Vec::from_iter(notes[1..].iter().map(below)), notes[..notes.len() - 1].iter().map(above).collect()];
    ways.sort_by_key(|way| {
        way.iter().flatten().map(|(_, beside)| if beside.is_empty() { -1 } else { -2 }).sum::<i64>()
    });
    let [usual, other] = ways.map(|way| Vec::from_iter(way.into_iter().map(|title| title.map_or("", |it| it.0))));
    // A title in the other place counts, unless it is a neighbour's.
    let is_taken =
        |index: usize| usual[index.saturating_sub(1)..].iter().take(3).any(|it| it.ends_with(other[index].trim()));
    (0..usual.len()).map(|it| if usual[it].is_empty() && !is_taken(it) { other[it] } else { usual[it] }).collect()
}
