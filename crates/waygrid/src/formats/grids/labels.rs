//! The first row and column of a table, where they name the columns and rows.

use std::collections::BTreeSet;

use super::spreadsheet::used;
use super::symbol::Symbol;
use crate::error::{Error, Result};
use crate::formats::import::Context;
use crate::formats::text::{mistake, quoted, span_in};

/// Which sides of a table hold labels in place of cells. See [`Reader::with_labels`](crate::Reader::with_labels).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Labels {
    /// Every field is a cell.
    None,
    /// The first row names the columns.
    Top,
    /// The first column names the rows.
    Left,
    /// Both.
    Both,
}

impl std::str::FromStr for Labels {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [("none", Self::None), ("top", Self::Top), ("left", Self::Left), ("both", Self::Both)];
        let named = all.into_iter().find(|&(own, _)| own == name).map(|(_, labels)| labels);
        named.ok_or_else(|| Error::invalid(format!("labels are `none`, `top`, `left` or `both`, not {}", quoted(name))))
    }
}

pub(super) fn has_only_bits(rows: &[Vec<&str>]) -> bool {
    rows.iter().flatten().all(|field| Symbol::of(field).number.is_none_or(|number| number <= 1.0))
}

/// Whether the first row is labels, and whether the first column is. `heading` is a line of words above the rows.
pub(super) fn find(
    text: &str,
    rows: &[Vec<&str>],
    heading: Option<Vec<&str>>,
    separator: u8,
    context: Context<'_>,
) -> Result<(bool, bool)> {
    let (top, left) = (&rows[0][..], Vec::from_iter(rows.iter().map(|row| row[0])));
    let names =
        heading.as_deref().map(used).filter(|it| it.len() > 1 && it.len() + 1 >= top.len() && !it[0].starts_with('#'));
    if let Some(sides) = context.marks.labels {
        let has_top = matches!(sides, Labels::Top | Labels::Both) && names.is_none();
        return Ok((has_top, matches!(sides, Labels::Left | Labels::Both)));
    }
    let counts_from =
        |start: usize, fields: &[&str]| (start..).zip(fields).all(|(count, it)| it.parse() == Ok(count as f64));
    let counts = |fields: &[&str], least| fields.len() >= least && (counts_from(0, fields) || counts_from(1, fields));
    let differ = |fields: &[&str]| BTreeSet::from_iter(fields.iter().filter(|it| !it.is_empty())).len() == fields.len();
    let is_word = |field: &&str| Symbol::of(field).number.is_none() && !["", "#", ".", "S", "G", "E"].contains(field);
    let are_names = |fields: &[&str]| counts(fields, 1) || differ(fields) && fields.iter().all(is_word);
    let (has_corner, second) =
        (top[0].is_empty() || is_word(&top[0]) && (top[0].len() > 1 || top[0] == "y"), rows.get(1));
    // Costs often begin 1, 2, 3, and examples go on 4, 5, 6.
    let goes_on = second.is_none_or(|second| counts_from(top.len() + usize::from(counts_from(1, top)), second));
    let top_counts = counts(top, 3) && (counts_from(0, top) || top.len() > 3) && !goes_on;
    // `savetxt` puts `# ` before its heading.
    let is_comment =
        separator == b' ' && top[0] == "#" && rows.iter().flatten().skip(1).all(|it| Symbol::of(it).number.is_some());
    let names_index = |names: &[&str]| ["row", "id", "index"].contains(&&*names[0].to_lowercase()) || counts(&left, 2);
    let column = |field: &str| text[..span_in(text, field).start].rsplit('\n').next().unwrap_or("");
    // A title's words may be one fewer than the columns by chance, but it is neither indented nor quoted.
    let lacks_corner = |names: &[&str]| {
        let is_set_off = column(names[0]).len() > column(top[0]).len() || column(names[0]).ends_with('"');
        names.len() < top.len() && are_names(&left) && (separator != b' ' || is_set_off)
    };
    let (cause, sides) = match names {
        // pandas and R leave the corner above the labels of the rows blank, or leave it out.
        Some(names) if names[0].is_empty() || lacks_corner(names) => return Ok((false, true)),
        _ if has_corner && counts(&top[1..], 2) && !left[1..].contains(&"") => return Ok((true, true)),
        _ if counts(top, 2) && second.is_some_and(|it| it.len() > top.len()) && are_names(&left[1..]) => {
            return Ok((true, true));
        }
        _ if top_counts && top.len() > 4 && has_only_bits(&rows[1..]) => return Ok((true, false)),
        _ if top_counts || is_comment && second.is_some() => ("the first row could be labels, or cells", "top"),
        _ if top[0].is_empty() && top.len().min(left.len()) > 2 && differ(&top[1..]) && differ(&left[1..]) => {
            ("the first row and column could be labels, or cells", "both")
        }
        _ if top.len() > 1 && (counts(&left, 3) || names.is_some_and(names_index)) => {
            ("the first column could be labels, or cells", "left")
        }
        _ => return Ok((false, false)),
    };
    Err(mistake(text, top[0], cause).with_help(format!("say which with `--labels {sides}` or `--labels none`")))
}
