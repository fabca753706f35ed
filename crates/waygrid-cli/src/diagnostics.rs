//! Errors, warnings and notes on stderr, in the style of rustc.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use waygrid::{Diagnostic, Error, ErrorKind, Location};
use waygrid_draw::words::harmless;

use crate::exit::{Exit, Failure};
use crate::limit_flags;
use crate::locale_flags::translated;

/// A level of message, and the English word for it.
type Severity = (Level<'static>, &'static str);

const ERROR: Severity = (Level::ERROR, "error");
const WARNING: Severity = (Level::WARNING, "warning");
const NOTE: Severity = (Level::NOTE, "note");

/// Prints a failure, and says how to exit.
pub fn report(failure: &Failure) -> Exit {
    match failure {
        Failure::Library(error) => self::error(error),
        Failure::Other { message, help } => print(ERROR, message, None, help.as_deref()),
    }
    failure.exit()
}

/// Prints an error. One about a limit names the flag that raises it.
pub fn error(error: &Error) {
    let diagnostic = error.diagnostic();
    let raise = how_to_raise(error);
    let helps = diagnostic.help().into_iter().chain(raise.as_deref());
    print(ERROR, diagnostic.message(), diagnostic.location(), helps);
}

pub fn warning(diagnostic: &Diagnostic) {
    print(WARNING, diagnostic.message(), diagnostic.location(), diagnostic.help());
}

pub fn warn(message: &str) {
    print(WARNING, message, None, None);
}

/// Points at a place in a user's file that is well formed but wrong, such as an illegal move.
pub fn point_at(message: &str, at: &Location) {
    print(NOTE, message, Some(at), None);
}

pub fn note(message: &str) {
    print(NOTE, message, None, None);
}

/// An error on one line, in English, for a table or a JSON `message`.
pub fn one_line(error: &Error) -> String {
    let line = how_to_raise(error).map_or_else(|| error.to_string(), |raise| format!("{error}; {raise}"));
    harmless(&line).into_owned()
}

fn how_to_raise(error: &Error) -> Option<String> {
    let ErrorKind::Limit(limit) = error.kind() else { return None };
    limit_flags::flag(limit).map(|flag| format!("`{flag}` raises this limit"))
}

fn print<'a>(
    (level, word): Severity,
    message: &'a str,
    at: Option<&'a Location>,
    helps: impl IntoIterator<Item = &'a str>,
) {
    let shown = |text| harmless(&translated(text)).into_owned();
    let mut group = Group::with_title(level.with_name(translated(word)).primary_title(shown(message)));
    if let Some(at) = at {
        group = quote(group, at);
    }
    let group =
        group.elements(helps.into_iter().map(|help| Level::HELP.with_name(translated("help")).message(shown(help))));
    // If stderr is gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

fn quote<'a>(group: Group<'a>, at: &'a Location) -> Group<'a> {
    let shown = |end: usize| harmless(&at.text.get(..end).unwrap_or(&at.text).replace('\t', " ")).into_owned();
    let (before, text) = (shown(at.underline.start), shown(at.text.len()));
    let underline = AnnotationKind::Primary.span(before.len()..shown(at.underline.end).len());
    let snippet = Snippet::source(text).line_start(at.line).annotation(underline);
    let file = harmless(at.file.as_deref().unwrap_or("input"));
    if before.chars().count() + 1 == at.column {
        return group.element(snippet.path(file));
    }
    // Only a part of a long line is quoted, so the snippet would count the column wrongly.
    group.element(Origin::path(file).line(at.line).char_column(at.column)).element(snippet)
}
