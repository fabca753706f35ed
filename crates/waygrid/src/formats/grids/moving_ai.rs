//! The maps of the Moving AI benchmarks: a short header, then rows of terrain.

use crate::error::{Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::{before_closing_fence, counted, end_of, locate, plain, quoted, span_in};
use crate::level::{Steps, Tile};

fn terrain(character: char) -> Option<Tile> {
    match character {
        '.' | 'G' | 'S' => Some(Tile::floor()),
        '@' | 'O' | 'T' | 'W' => Some(Tile::wall()),
        _ => None,
    }
}

/// Whether the text has the header.
pub(in crate::formats) fn has_header(text: &str) -> bool {
    let starts = |word| head(text).any(|line| keyword(line) == word);
    starts("height") && starts("width") && (starts("map") || starts("type"))
}

fn head(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty()).take(16)
}

fn keyword(line: &str) -> String {
    line.split_whitespace().next().unwrap_or("").chars().take(8).filter_map(plain).collect::<String>().to_lowercase()
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let header_line = |word: &str| {
        let is_it = |line: &&str| keyword(line) == word && line.split_whitespace().count() <= 2;
        head(text).find(is_it).map(str::trim).ok_or_else(|| {
            Error::invalid(format!("the Moving AI header has no `{word}` line"))
                .with_help("it is four lines: `type octile`, `height H`, `width W` and `map`")
                .at(locate(text, head(text).next().unwrap_or(text)))
        })
    };
    let size = |word: &str| {
        let number = header_line(word)?.split_whitespace().last().unwrap_or(text);
        number.chars().filter_map(plain).collect::<String>().parse::<u64>().map_err(|_| {
            Error::invalid(format!("the {word} must be a whole number, not {}", quoted(number)))
                .at(locate(text, number))
        })
    };
    let (height, width) = (size("height")?, size("width")?);
    let height_line = header_line("height")?;
    context.limits.admit_size(width, height).map_err(|error| error.at(locate(text, height_line)))?;

    let body = before_closing_fence(&text[span_in(text, header_line("map")?).end..]);
    let rows: Vec<&str> = body.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    if let Some((y, row)) = rows.iter().enumerate().find(|(_, row)| row.chars().count() as u64 != width) {
        let cells = counted(row.chars().count() as u64, "cell");
        let message = format!("row {} (y = {y}) has {cells}, but the header gives a width of {width}", y + 1);
        return Err(Error::invalid(message).at(locate(text, row)));
    }
    if rows.len() as u64 != height {
        let place = rows.get(height as usize).copied().unwrap_or(end_of(text));
        let message =
            format!("the map has {}, but the header gives a height of {height}", counted(rows.len() as u64, "row"));
        return Err(Error::invalid(message).at(locate(text, place)));
    }
    let tile_of = |character| context.legend.get(&character).cloned().or_else(|| terrain(character));
    let help = "a Moving AI map has `.`, `G`, `S`, `@`, `O`, `T` and `W`; `[tiles]` in a rules file can add characters";
    let mut import = picture::import(text, rows, tile_of, help, context.limits)?;
    import.draft.moves.steps = Steps::Eight;
    Ok(import)
}
