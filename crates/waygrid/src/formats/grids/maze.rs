//! A bare text maze: the built-in map characters, and spaces inside a row as floor.

use crate::error::{Diagnostic, Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::{before_closing_fence, is_decoration, locate, plain, skipped_title};
use crate::level::Tile;

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let tile_of = |character| {
        let built_in = || Tile::built_in(if character == ' ' { '.' } else { character });
        context.legend.get(&character).cloned().or_else(built_in)
    };
    let is_known = |character| tile_of(character).or_else(|| tile_of(plain(character)?)).is_some();
    let is_blank = |line: &str| line.trim().is_empty();
    let lines = picture::drawn_lines(before_closing_fence(text), is_blank);
    let width = lines.last().map_or(0, |line| line.trim().chars().count());
    let mut notes = Vec::new();
    let mut first = 0;
    while let [line, below @ ..] = &lines[first..]
        && first < 12
        && !below.is_empty()
    {
        if is_title(line, below, width, is_known) {
            notes.push(skipped_title(text, line));
        } else if !is_blank(line) && (!is_decoration(line) || line.chars().all(is_known)) {
            break;
        }
        first += 1;
    }
    let mut rows = lines[first..].to_vec();
    if rows.is_empty() {
        return Err(Error::invalid("the file is empty"));
    }
    picture::trim_margins(&mut rows);
    let spaced_out = rows[0].len() > 4 && rows.iter().all(|row| row.chars().skip(1).step_by(2).all(|c| c == ' '));
    let warning = spaced_out.then(|| {
        Diagnostic::new("every second column is blank, and was read as floor")
            .with_help("if the spaces only part the cells, use `--format csv`")
            .at(locate(text, rows[0]))
    });
    let help = "a maze has `S`, `G`, `#`, `.`, digits and spaces; `[tiles]` in a rules file can add characters";
    let import = picture::import(text, rows, tile_of, help, context.limits)?;
    Ok(Import { notes, warnings: Vec::from_iter(warning), ..import })
}

/// A first row with a slip in it must not pass for a title, so a title is mostly words and does not fit the map.
fn is_title(line: &str, below: &[&str], width: usize, is_known: impl Fn(char) -> bool) -> bool {
    let line = line.trim();
    let gives_size = || {
        let sizes = [format!("{} {width}", below.len()), format!("{width} {}", below.len())];
        sizes.iter().any(|size| size == line) && !below[0].contains(' ')
    };
    let visible = line.chars().filter(|character| !character.is_whitespace()).count();
    let strange = line.chars().filter(|&character| character.is_alphabetic() && !is_known(character)).count();
    let is_label = line.chars().next_back().and_then(plain) == Some(':') && !is_known(':');
    let stands_apart = line.chars().count() != width || below[0].trim().is_empty();
    is_label && strange > 0 || strange * 5 >= visible * 2 && strange > 1 && stands_apart || gives_size()
}
