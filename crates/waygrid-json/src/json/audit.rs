//! An audit as `check` words it, judges it and writes it.

use serde::{Serialize, Serializer};
use waygrid::{Audit, Cell, Diagnostic, Error, Finding, Level, Query, Reason, Replay, Route, Solver};

use crate::{CellJson, Notation, Number, RouteJson};

/// A message lists so many moves into a softlock. The `softlock` of an [`AuditJson`] has them all.
const MOST_MOVES: usize = 40;

/// Something that an audit can hold against a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lint {
    /// There is no route.
    Unsolvable,
    /// The par is not the one that was asked for.
    Par,
    /// The player can live on with no way to win.
    Softlock,
    /// There is more than one cheapest route.
    Ties,
    /// A key, door or region is never reached.
    Unreached,
    /// A throw never ends.
    Endless,
    /// Par can be made without some mechanic.
    Skippable,
    /// Reading the level gave a warning.
    Warnings,
}

impl Lint {
    fn of(finding: &Finding) -> Self {
        match finding {
            Finding::Skippable { .. } => Self::Skippable,
            Finding::EndlessThrow { .. } => Self::Endless,
            _ => Self::Unreached,
        }
    }

    /// Its name in JSON and in flags.
    pub fn name(self) -> &'static str {
        ["unsolvable", "par", "softlock", "ties", "unreached", "endless", "skippable", "warnings"][self as usize]
    }

    /// Whether it fails a level unless the user says otherwise.
    pub fn fails_by_default(self) -> bool {
        matches!(self, Self::Unsolvable | Self::Softlock)
    }
}

impl Serialize for Lint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// One entry of `findings`.
#[derive(Serialize)]
pub struct Remark {
    /// Its kind.
    pub lint: Lint,
    /// Whether it fails the level.
    pub fails: bool,
    /// What was found, in one line.
    pub message: String,
    /// The cell that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<CellJson>,
}

impl Remark {
    /// A remark that fails the level if its lint does so by default.
    pub fn new(lint: Lint, message: String, at: Option<CellJson>) -> Self {
        Self { lint, fails: lint.fails_by_default(), message, at }
    }
}

/// All that an audit and the reader's warnings hold against a level.
///
/// `fatal_move` says what the last move into a softlock does: pass `waygrid-draw`'s `Narrator::fatal_move`, or give
/// `Ok(None)` to leave that sentence out.
pub fn remarks(
    level: &Level,
    query: &Query,
    audit: &Audit,
    warnings: &[Diagnostic],
    fatal_move: impl FnOnce(&Replay) -> waygrid::Result<Option<String>>,
) -> Vec<Remark> {
    let remark = |lint, message, at: Option<Cell>| Remark::new(lint, message, at.map(|at| CellJson::new(level, at)));
    let mut remarks =
        Vec::from_iter(audit.reason().map(|why| remark(Lint::Unsolvable, format!("no route: {why}"), None)));
    if matches!(audit.route(), Ok(Some(_))) && audit.is_unique() == Ok(false) {
        remarks.push(remark(Lint::Ties, "there is more than one cheapest route".into(), None));
    }
    if let Ok(Some(route)) = audit.softlock() {
        let end = route.actions().last().map_or(route.start(), |action| action.to);
        remarks.push(remark(Lint::Softlock, describe_softlock(level, query, route, fatal_move), Some(end)));
    }
    let findings = audit.findings().iter();
    remarks.extend(findings.map(|found| remark(Lint::of(found), found.to_string(), found.place().map(|at| at.cell))));
    remarks.extend(warnings.iter().map(|warning| remark(Lint::Warnings, warning.to_string(), None)));
    remarks
}

fn describe_softlock(
    level: &Level,
    query: &Query,
    route: &Route,
    fatal_move: impl FnOnce(&Replay) -> waygrid::Result<Option<String>>,
) -> String {
    let place = |cell: Cell| {
        let [first, second] = level.walker_label(cell);
        if level.has_floors() { format!("({first}, {second}, {})", cell.z) } else { format!("({first}, {second})") }
    };
    let (start, end) = (place(route.start()), place(route.end()));
    let words = |(step, times)| if times == 1 { format!("{step}") } else { format!("{step} x{times}") };
    let mut moves = Vec::from_iter(route.steps().take(MOST_MOVES).map(words));
    moves.extend(route.steps().nth(MOST_MOVES).map(|_| "...".to_owned()));
    let mut message = match (level.team(), moves.len()) {
        (None, 0) => return format!("softlock on the start {start}"),
        (Some(_), 0) => return "softlock at the start".into(),
        (None, _) => format!("softlock at {end} on tick {}, from {start} by: {}", route.ticks(), moves.join(", ")),
        (Some(_), count) => {
            let moves =
                level.spell_moves(route.steps().take(MOST_MOVES)) + if count > MOST_MOVES { " ..." } else { "" };
            format!("softlock on tick {} by `{moves}`", route.ticks())
        }
    };
    let Ok(replay) = level.replay(query, route.start(), route.steps()) else { return message };
    if let Ok(Some(cause)) = fatal_move(&replay) {
        message = format!("{message}. {cause}");
    }
    match lost_plates(level, query, &replay) {
        Some(lost) => format!("{message}. After that, {lost}"),
        None => message,
    }
}

/// What the crates can no longer do at the end of a way into a softlock, if that is why the goal is out of reach.
fn lost_plates(level: &Level, query: &Query, replay: &Replay) -> Option<String> {
    let solver = level.has_crates().then(|| Solver::new(level.clone()))?;
    match solver.why_not_after(query, replay).ok()?? {
        Reason::Blocked { plates, .. } => plates?.softlock(),
        _ => None,
    }
}

/// The `status` of a checked level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Nothing fails it.
    Ok,
    /// A remark fails it.
    Failed,
    /// A limit kept the audit from ruling out a lint that would fail it.
    Unknown,
    /// It could not be read.
    Error,
}

impl Verdict {
    /// A level passes only if every lint that `denies` it is known not to apply.
    pub fn of(audit: &Audit, remarks: &[Remark], denies: impl Fn(Lint) -> bool) -> Self {
        let gaps: [(Option<Error>, &[Lint]); 4] = [
            (audit.route().err(), &[Lint::Unsolvable, Lint::Par]),
            (audit.is_unique().err(), &[Lint::Ties]),
            (audit.softlock().err(), &[Lint::Softlock]),
            (audit.require_all_findings().err(), &[Lint::Unreached, Lint::Endless, Lint::Skippable]),
        ];
        if remarks.iter().any(|remark| remark.fails) {
            Self::Failed
        } else if gaps.iter().any(|(gap, lints)| gap.is_some() && lints.iter().any(|&lint| denies(lint))) {
            Self::Unknown
        } else {
            Self::Ok
        }
    }

    /// Its name in JSON and in text.
    pub fn name(self) -> &'static str {
        ["ok", "failed", "unknown", "error"][self as usize]
    }
}

/// `solvable`, `cost`, `unique`, `softlock` and `findings`, to `#[serde(flatten)]`. What is not known is left out.
#[derive(Serialize)]
pub struct AuditJson<'a> {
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

impl<'a> AuditJson<'a> {
    /// The answers of an audit, with its [`remarks`].
    pub fn new(audit: &'a Audit, remarks: &'a [Remark], notation: Notation) -> Self {
        let route = audit.route().ok();
        Self {
            solvable: route.map(|route| route.is_some()),
            cost: route.map(|route| route.map(|route| Number(route.cost().into()))),
            unique: route.flatten().and_then(|_| audit.is_unique().ok()),
            softlock: audit.softlock().ok().map(|route| route.map(|route| RouteJson { route, notation })),
            findings: (!remarks.is_empty() || audit.require_complete().is_ok()).then_some(remarks),
        }
    }
}
