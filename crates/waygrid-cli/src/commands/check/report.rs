//! One level's audit, judged and printed.

use std::path::PathBuf;

use serde::Serialize;
use waygrid::{Audit, Cancel, Cell, Diagnostic, Error, ErrorKind, Query, Route, Solver};
use waygrid_draw::words::{harmless, place};
use waygrid_draw::{Ending, Narrator, Overlays, Scene};

use super::Args;
use super::levels::Entry;
use super::policy::{Lint, Policy};
use crate::exit::{Exit, Failure};
use crate::json::{self, CellJson, Number, RouteJson};
use crate::{diagnostics, output};

/// The text lists so many remarks of one lint, and so many moves into a softlock. JSON has them all.
const MOST_REMARKS: usize = 8;
const MOST_MOVES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Ok,
    Failed,
    Unknown,
    Error,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["ok", "failed", "unknown", "error"][self as usize]
    }

    pub fn exit(self) -> Exit {
        [Exit::Done, Exit::Negative, Exit::Limit, Exit::BadInput][self as usize]
    }
}

pub struct Report {
    path: PathBuf,
    name: Option<String>,
    notes: Vec<String>,
    warnings: Vec<Diagnostic>,
    judged: Result<Judged, Failure>,
}

struct Judged {
    audit: Audit,
    status: Status,
    remarks: Vec<Remark>,
    has_floors: bool,
    /// Kept only to draw a softlock.
    stage: Option<(Solver, Query)>,
}

#[derive(Serialize)]
struct Remark {
    lint: Lint,
    fails: bool,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<CellJson>,
}

/// What is not known is left out.
#[derive(Serialize)]
struct Line<'a> {
    path: &'a str,
    level: Option<&'a str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<Number>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    softlock: Option<Option<RouteJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<&'a [Remark]>,
}

impl Report {
    pub fn of(Entry { path, name, loaded }: Entry, args: &Args, cancel: &Cancel) -> Self {
        let (mut notes, mut warnings) = (Vec::new(), Vec::new());
        let judged = loaded.and_then(|loaded| {
            (notes, warnings) = (loaded.notes, loaded.warnings);
            let query = args.flags.query(&loaded.level)?.with_cancel(cancel.clone());
            let solver = Solver::new(loaded.level);
            let audit = solver.audit_only(&query, &args.policy.checks())?;
            let remarks = remarks(&solver, &query, &audit, &warnings, &args.policy);
            let status = judge(&audit, &remarks, &args.policy);
            let has_floors = solver.level().has_floors();
            Ok(Judged { audit, status, remarks, has_floors, stage: args.draw.then_some((solver, query)) })
        });
        Self { path, name, notes, warnings, judged }
    }

    pub fn status(&self) -> Status {
        match &self.judged {
            Ok(judged) => judged.status,
            Err(failure) if failure.exit() == Exit::Limit => Status::Unknown,
            Err(_) => Status::Error,
        }
    }

    fn message(&self) -> Option<String> {
        match &self.judged {
            Ok(judged) => judged.audit.require_complete().err().map(|error| diagnostics::one_line(&error)),
            Err(Failure::Library(error)) => Some(diagnostics::one_line(error)),
            Err(Failure::Other { message, help: Some(help) }) => Some(format!("{message} ({help})")),
            Err(Failure::Other { message, help: None }) => Some(message.clone()),
        }
    }

    fn title(&self) -> String {
        format!("{}{}", self.path.display(), self.name.as_ref().map(|name| format!(" [{name}]")).unwrap_or_default())
    }

    pub fn print(&self, args: &Args, is_one_file: bool) -> Result<(), Failure> {
        let whose = if is_one_file && self.name.is_none() { String::new() } else { self.title() + ": " };
        self.notes.iter().for_each(|note| diagnostics::note(&format!("{whose}{note}")));
        self.warnings.iter().for_each(diagnostics::warning);
        if args.json {
            return self.print_json();
        }
        output::print(self.lines().iter().map(|line| format!("{}\n", harmless(line))).collect::<String>())?;
        if let Ok(Judged { audit, stage: Some((solver, query)), .. }) = &self.judged
            && let Ok(Some(route)) = audit.softlock()
        {
            let mut overlays = Overlays { whole: args.look.whole, ..Overlays::default() };
            overlays.set_route(solver, query, route, Ending::Softlock)?;
            args.look.print(&Scene::new(solver, query, overlays)?)?;
        }
        Ok(())
    }

    fn print_json(&self) -> Result<(), Failure> {
        let judged = self.judged.as_ref().ok();
        let audit = judged.map(|judged| &judged.audit);
        let route = audit.and_then(|audit| audit.route().ok());
        let has_floors = judged.is_some_and(|judged| judged.has_floors);
        json::print(&Line {
            path: &self.path.to_string_lossy(),
            level: self.name.as_deref(),
            status: self.status().name(),
            message: self.message(),
            solvable: route.map(|route| route.is_some()),
            cost: route.map(|route| route.map(|route| Number(route.cost().into()))),
            unique: route.flatten().and(audit).and_then(|audit| audit.is_unique().ok()),
            softlock: audit
                .and_then(|audit| audit.softlock().ok())
                .map(|route| route.map(|route| RouteJson { route, has_floors })),
            findings: judged
                .filter(|judged| !judged.remarks.is_empty() || judged.audit.require_complete().is_ok())
                .map(|judged| &judged.remarks[..]),
        })
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}: {}", self.title(), self.status().name())];
        let Ok(Judged { audit, remarks, .. }) = &self.judged else {
            lines.extend(self.message().map(|message| format!("  {message}")));
            return lines;
        };
        if let Ok(Some(route)) = audit.route() {
            let routes =
                audit.is_unique().map_or("", |one| if one { ", one best route" } else { ", several best routes" });
            lines[0] += &format!(", par {}{routes}", route.cost());
        }
        // The first line has said whether there are ties, and stderr has had the warnings.
        let is_news = |remark: &Remark| remark.fails || !matches!(remark.lint, Lint::Ties | Lint::Warnings);
        for group in remarks.chunk_by(|one, next| one.lint == next.lint).filter(|group| is_news(&group[0])) {
            let word = if group[0].fails { "fail" } else { "note" };
            lines.extend(group.iter().take(MOST_REMARKS).map(|remark| format!("  {word}: {}", remark.message)));
            lines.extend(group.get(MOST_REMARKS).map(|_| format!("  {word}: and {} more", group.len() - MOST_REMARKS)));
        }
        let questions =
            [(audit.route().err(), "par"), (audit.is_unique().err(), "ties"), (audit.softlock().err(), "softlocks")];
        let is_open = |gap: &Option<Error>| gap.as_ref().is_some_and(|gap| matches!(gap.kind(), ErrorKind::Limit(_)));
        let open = questions.iter().filter(|(gap, _)| is_open(gap)).map(|&(_, question)| question);
        let open =
            Vec::from_iter(open.chain(audit.require_all_findings().is_err().then_some("what is reached or skipped")));
        lines.extend(self.message().map(|message| format!("  unknown ({}): {message}", open.join(", "))));
        lines
    }
}

fn remarks(solver: &Solver, query: &Query, audit: &Audit, warnings: &[Diagnostic], policy: &Policy) -> Vec<Remark> {
    let level = solver.level();
    let remark = |lint, message, at: Option<Cell>| Remark {
        lint,
        fails: policy.denies(lint),
        message,
        at: at.map(|at| CellJson::new(level, at)),
    };
    let mut remarks =
        Vec::from_iter(audit.reason().map(|why| remark(Lint::Unsolvable, format!("no route: {why}"), None)));
    if let Ok(route) = audit.route() {
        let missed = policy.missed_par(route.map(Route::cost));
        remarks.extend(missed.map(|par| remark(Lint::Par, format!("par should be {par}"), None)));
        if route.is_some() && audit.is_unique() == Ok(false) {
            remarks.push(remark(Lint::Ties, "there is more than one cheapest route".into(), None));
        }
    }
    if let Ok(Some(route)) = audit.softlock() {
        remarks.push(remark(Lint::Softlock, describe_softlock(solver, query, route), Some(route.end())));
    }
    let findings = audit.findings().iter();
    remarks.extend(findings.map(|found| remark(Lint::of(found), found.to_string(), found.place().map(|at| at.cell))));
    remarks.extend(warnings.iter().map(|warning| remark(Lint::Warnings, warning.to_string(), None)));
    remarks.retain(|remark| remark.fails || !policy.quiet);
    remarks
}

fn describe_softlock(solver: &Solver, query: &Query, route: &Route) -> String {
    let level = solver.level();
    let (start, end) = (place(level, route.start()), place(level, route.end()));
    let words = |(step, times)| if times == 1 { format!("{step}") } else { format!("{step} x{times}") };
    let mut moves = Vec::from_iter(route.steps().take(MOST_MOVES).map(words));
    moves.extend(route.steps().nth(MOST_MOVES).map(|_| "...".to_owned()));
    if moves.is_empty() {
        return format!("softlock on the start {start}");
    }
    let replay = level.replay(query, route.start(), route.steps());
    let cause = replay.and_then(|replay| Narrator::new(solver, None).fatal_move(&replay)).ok().flatten();
    let cause = cause.map(|cause| format!(". {cause}")).unwrap_or_default();
    format!("softlock at {end} on tick {}, from {start} by: {}{cause}", route.ticks(), moves.join(", "))
}

/// A level passes only if every denied lint is known not to apply.
fn judge(audit: &Audit, remarks: &[Remark], policy: &Policy) -> Status {
    let gaps: [(Option<Error>, &[Lint]); 4] = [
        (audit.route().err(), &[Lint::Unsolvable, Lint::Par]),
        (audit.is_unique().err(), &[Lint::Ties]),
        (audit.softlock().err(), &[Lint::Softlock]),
        (audit.require_all_findings().err(), &[Lint::Unreached, Lint::Endless, Lint::Skippable]),
    ];
    if remarks.iter().any(|remark| remark.fails) {
        Status::Failed
    } else if gaps.iter().any(|(gap, lints)| gap.is_some() && lints.iter().any(|&lint| policy.denies(lint))) {
        Status::Unknown
    } else {
        Status::Ok
    }
}
