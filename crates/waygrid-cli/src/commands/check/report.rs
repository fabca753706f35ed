//! One level's audit, judged and printed.

use std::path::PathBuf;

use serde::Serialize;
use waygrid::{Audit, Cancel, Diagnostic, Error, ErrorKind, Query, Route, Solver};
use waygrid_draw::words::{harmless, listed};
use waygrid_draw::{Ending, Narrator, Overlays, Scene, tr};
use waygrid_json::{AuditJson, Lint, Notation, Remark, Verdict};

use super::Args;
use super::crowd::{CrowdAudit, CrowdAuditJson};
use super::levels::Entry;
use super::policy::Policy;
use crate::exit::{Exit, Failure};
use crate::locale_flags::translated;
use crate::{diagnostics, json, output};

/// The text lists so many remarks of one lint. JSON has them all.
const MOST_REMARKS: usize = 8;

pub struct Report {
    path: PathBuf,
    name: Option<String>,
    notes: Vec<String>,
    warnings: Vec<Diagnostic>,
    judged: Result<Judged, Failure>,
}

enum Judged {
    Routes(Box<RouteAudit>),
    Crowd(CrowdAudit),
}

struct RouteAudit {
    audit: Audit,
    status: Verdict,
    remarks: Vec<Remark>,
    notation: Notation,
    /// Kept only to draw a softlock.
    stage: Option<(Solver, Query)>,
}

#[derive(Serialize)]
struct Line<'a> {
    path: &'a str,
    level: Option<&'a str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    audit: Option<AnswersJson<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnswersJson<'a> {
    Routes(AuditJson<'a>),
    Crowd(CrowdAuditJson<'a>),
}

impl Judged {
    fn status(&self) -> Verdict {
        match self {
            Self::Routes(routes) => routes.status,
            Self::Crowd(crowd) => crowd.status,
        }
    }

    fn gap(&self) -> Option<Error> {
        match self {
            Self::Routes(routes) => routes.audit.require_complete().err(),
            Self::Crowd(crowd) => crowd.gap.clone(),
        }
    }

    fn json(&self) -> AnswersJson<'_> {
        match self {
            Self::Routes(it) => AnswersJson::Routes(AuditJson::new(&it.audit, &it.remarks, it.notation)),
            Self::Crowd(crowd) => AnswersJson::Crowd(crowd.json()),
        }
    }
}

impl Report {
    pub fn of(Entry { path, name, loaded }: Entry, args: &Args, cancel: &Cancel) -> Self {
        let (mut notes, mut warnings) = (Vec::new(), Vec::new());
        let judged = loaded.and_then(|loaded| {
            (notes, warnings) = (loaded.notes, loaded.warnings);
            let query = args.flags.query(&loaded.level)?.with_cancel(cancel.clone());
            if loaded.level.crowd().is_some() {
                return Ok(Judged::Crowd(CrowdAudit::of(&loaded.level, &query, cancel, &warnings, &args.policy)?));
            }
            let solver = Solver::new(loaded.level);
            let audit = solver.audit_only(&query, &args.policy.checks())?;
            audit.confirm(solver.level(), &query)?;
            let remarks = remarks(&solver, &query, &audit, &warnings, &args.policy);
            let status = Verdict::of(&audit, &remarks, |lint| args.policy.denies(lint));
            let notation = Notation::of(solver.level());
            let stage = args.draw.then_some((solver, query));
            Ok(Judged::Routes(Box::new(RouteAudit { audit, status, remarks, notation, stage })))
        });
        Self { path, name, notes, warnings, judged }
    }

    pub fn status(&self) -> Verdict {
        match &self.judged {
            Ok(judged) => judged.status(),
            Err(failure) if failure.exit() == Exit::Limit => Verdict::Unknown,
            Err(_) => Verdict::Error,
        }
    }

    pub fn exit(&self) -> Exit {
        match self.judged.as_ref().map(Judged::status) {
            Ok(Verdict::Ok) => Exit::Done,
            Ok(Verdict::Failed) => Exit::Negative,
            Ok(Verdict::Unknown) => Exit::Limit,
            Ok(Verdict::Error) => Exit::BadInput,
            Err(failure) => failure.exit(),
        }
    }

    fn message(&self) -> Option<String> {
        let message = match &self.judged {
            Ok(judged) => judged.gap().map(|error| diagnostics::one_line(&error)),
            Err(Failure::Library(error)) => Some(diagnostics::one_line(error)),
            Err(Failure::Other { message, help: Some(help) }) => Some(format!("{message} ({help})")),
            Err(Failure::Other { message, help: None }) => Some(message.clone()),
        };
        message.as_deref().map(translated)
    }

    fn title(&self) -> String {
        format!("{}{}", self.path.display(), self.name.as_ref().map(|name| format!(" [{name}]")).unwrap_or_default())
    }

    pub fn print(&self, args: &Args, is_one_file: bool) -> Result<(), Failure> {
        let whose = if is_one_file && self.name.is_none() { String::new() } else { self.title() + ": " };
        self.notes.iter().for_each(|note| diagnostics::note(&format!("{whose}{}", translated(note))));
        self.warnings.iter().for_each(diagnostics::warning);
        if args.json {
            return self.print_json();
        }
        output::print(self.lines().iter().map(|line| format!("{}\n", harmless(line))).collect::<String>())?;
        if let Ok(Judged::Routes(routes)) = &self.judged
            && let RouteAudit { audit, stage: Some((solver, query)), .. } = &**routes
            && let Ok(Some(route)) = audit.softlock()
        {
            let mut overlays = Overlays { whole: args.look.whole, ..Overlays::default() };
            overlays.set_route(solver, query, route, Ending::Softlock)?;
            args.look.print(&Scene::new(solver, query, overlays)?)?;
        }
        Ok(())
    }

    fn print_json(&self) -> Result<(), Failure> {
        json::print(&Line {
            path: &self.path.to_string_lossy(),
            level: self.name.as_deref(),
            status: self.status().name(),
            message: self.message(),
            audit: self.judged.as_ref().ok().map(Judged::json),
        })
    }

    fn lines(&self) -> Vec<String> {
        let status = match self.status() {
            Verdict::Ok => tr!("ok"),
            Verdict::Failed => tr!("failed"),
            Verdict::Unknown => tr!("unknown"),
            Verdict::Error => translated("error"),
        };
        let mut lines = vec![format!("{}: {status}", self.title())];
        let RouteAudit { audit, remarks, .. } = match &self.judged {
            Ok(Judged::Routes(routes)) => &**routes,
            other => {
                if let Ok(Judged::Crowd(crowd)) = other {
                    lines[0].extend(crowd.headline());
                    lines.extend(remark_lines(&crowd.remarks));
                }
                lines.extend(self.message().map(|message| format!("  {message}")));
                return lines;
            }
        };
        if let Ok(Some(route)) = audit.route() {
            lines[0] += &tr!(", par {par}", par = route.cost());
            lines[0].extend(
                audit.is_unique().map(|one| if one { tr!(", one best route") } else { tr!(", several best routes") }),
            );
        }
        lines.extend(remark_lines(remarks));
        let questions = [
            (audit.route().err(), tr!("par")),
            (audit.is_unique().err(), tr!("ties")),
            (audit.softlock().err(), tr!("softlocks")),
        ];
        let is_open = |gap: &Option<Error>| gap.as_ref().is_some_and(|gap| matches!(gap.kind(), ErrorKind::Limit(_)));
        let open = questions.into_iter().filter(|(gap, _)| is_open(gap)).map(|(_, question)| question);
        let open = listed(open.chain(audit.require_all_findings().err().map(|_| tr!("what is reached or skipped"))));
        lines.extend(self.message().map(|message| tr!("  unknown ({open}): {message}", open, message)));
        lines
    }
}

fn remark_lines(remarks: &[Remark]) -> Vec<String> {
    let mut lines = Vec::new();
    // The first line has said whether there are ties, and stderr has had the warnings.
    let is_news = |remark: &Remark| remark.fails || !matches!(remark.lint, Lint::Ties | Lint::Warnings);
    for group in remarks.chunk_by(|one, next| one.lint == next.lint).filter(|group| is_news(&group[0])) {
        let word = if group[0].fails { tr!("fail") } else { tr!("note") };
        let more = group.get(MOST_REMARKS).map(|_| tr!("and {n} more", n = group.len() - MOST_REMARKS));
        let messages = group.iter().take(MOST_REMARKS).map(|remark| remark.message.clone()).chain(more);
        lines.extend(messages.map(|message| format!("  {word}: {message}")));
    }
    lines
}

fn remarks(solver: &Solver, query: &Query, audit: &Audit, warnings: &[Diagnostic], policy: &Policy) -> Vec<Remark> {
    let fatal_move = |replay: &_| Narrator::new(solver, None).fatal_move(replay);
    let mut remarks = waygrid_json::remarks(solver.level(), query, audit, warnings, fatal_move);
    if let Some(par) = audit.route().ok().and_then(|route| policy.missed_par(route.map(Route::cost))) {
        let after_unsolvable = usize::from(audit.reason().is_some());
        remarks.insert(after_unsolvable, Remark::new(Lint::Par, tr!("par should be {par}", par), None));
    }
    policy.judge(&mut remarks);
    remarks
}
