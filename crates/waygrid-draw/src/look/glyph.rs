//! What each symbol looks like in a terminal. Every glyph can be told apart without colour.

use waygrid::Direction;

use super::cast::Member;
use super::color::Color;
use super::crowd::{Prominence, sigil};
use super::palette::*;
use super::symbol::{Arrow, Effect, LinkEnd, Motion, Role, Symbol, Tag};
use crate::text::Locale;
use crate::text::words::columns;

#[derive(Clone, Debug)]
pub struct Glyph {
    /// At most three columns wide.
    pub text: String,
    pub color: Color,
    /// Whether it stays in view when a route passes.
    pub stays: bool,
}

impl Glyph {
    /// The one that shows where another is laid on this.
    pub fn covered_by(self, top: Self) -> Self {
        if top.stays || !self.stays { top } else { self }
    }
}

impl Symbol {
    pub fn glyph(&self) -> Option<Glyph> {
        let under = |text: &str, color| Some(Glyph { text: text.into(), color, stays: false });
        let over = |text: &str, color| Some(Glyph { text: text.into(), color, stays: true });
        let tagged = |form: &str, tag: &Tag| over(&form.replace('_', &tag.letter.to_string()), tag.hue);
        match self {
            Self::Wall => under("███", WALL),
            Self::Fence => under("═══", FENCE),
            Self::Pit => under("▒▒▒", DANGER.faded(0.4)),
            Self::Cost { label, .. } => under(&fitted("", label, "$"), INK),
            Self::Height { label, .. } => under(&fitted("h", label, "h"), INK),
            Self::Color(tag) => under(&tag.letter.to_string(), INK),
            Self::Blank | Self::Floor(_) => under("·", MUTED),
            Self::Needs(tag) => under(&format!("{{{}}}", tag.letter), tag.hue),
            Self::Ice => under("≈", FROST),
            Self::Conveyor(arrow, _) => over(["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][arrow.way as usize], INK),
            Self::OneWay(ways) => over(one_way(ways), MUTED),
            Self::Spring(power) => {
                over(&power.map_or("^".into(), |power| fitted("^", &power.to_string(), "^")), SPRING)
            }
            Self::GrippingIce => under("∽", FROST),
            Self::Gate { tag, open: true } => under(&format!("'{}'", tag.letter), tag.hue),
            Self::Gate { tag, open: false } => tagged("║_║", tag),
            Self::Trap { tag, armed, variety } => {
                let [left, right] = [*armed == Some(true), *armed != Some(false)].map(|up| if up { '^' } else { '_' });
                let middle = if variety.is_some() { tag.letter } else { right };
                under(&String::from_iter([left, middle, right]), if right == '^' { ALARM } else { MUTED })
            }
            Self::Rule(tag, _) => under(&format!("<{}>", tag.letter), tag.hue),
            Self::Styled(look) => Some(look.glyph()),
            Self::Button { tag, pressed } => tagged(if *pressed { "◉_" } else { "◎_" }, tag),
            Self::Script { tag, change, effect } => {
                let change = if change.len() <= 2 { change } else { &change[..1] };
                Some(Glyph { text: format!("{}{change}", tag.letter), color: tag.hue, stays: *effect != Effect::Zone })
            }
            Self::Crumbling(_) => under("%", MUTED),
            Self::Slow(ticks) => under(&fitted("t", ticks, "t"), INK),
            Self::Plate { takes: Some(kind), .. } => tagged("□_", kind),
            Self::Plate { tag, lettered, .. } => tagged(if *lettered { "□_" } else { "□" }, tag),
            Self::Crate { on_plate: false, kind: None } => over("■", WOOD),
            Self::Crate { on_plate: true, kind: None } => over("▣", GOAL),
            // In ASCII the usual mark of a crate on a plate would leave no room for the letter.
            Self::Crate { on_plate: true, kind: Some(kind) } if Locale::current().ascii => tagged("$_]", kind),
            Self::Crate { on_plate, kind: Some(kind) } => tagged(if *on_plate { "▣_" } else { "■_" }, kind),
            Self::Stairs { up, down } => over(
                if !down {
                    "≡↑"
                } else if !up {
                    "≡↓"
                } else {
                    "≡↕"
                },
                INK,
            ),
            Self::Link(tag, end) => {
                let letters: String = tag.name.chars().take(2).collect();
                over(&format!("{}{letters}", if *end == LinkEnd::Departure { '╫' } else { ':' }), tag.hue)
            }
            Self::Door(tag) => tagged("[_]", tag),
            Self::Key(tag) => tagged("+_", tag),
            Self::Drop(tag) => tagged("-_", tag),
            Self::Refills(tag) => tagged("=_", tag),
            Self::Portal(tag) => tagged("(_)", tag),
            Self::Landing(tag) => tagged(":_", tag),
            Self::NearGoal => under("°", GOAL),
            Self::Start => over("S", ROUTE),
            Self::Goal => over("G", GOAL),
            Self::Strikes { over_heat: true, .. } | Self::Soon { over_heat: true } => under("!", ALARM),
            Self::Strikes { window, .. } if window.until.is_none() => {
                under(&fitted("!", &window.from.to_string(), "!"), ALARM)
            }
            Self::Strikes { .. } => over("!", ALARM),
            Self::Soon { .. } => under("!!!", ALARM),
            Self::Hot | Self::Burning => over("XXX", PAPER),
            Self::Fire => over("F", ALARM),
            Self::Guard => over("P", INK),
            Self::PatrolPath => under("∘", ALARM),
            Self::Heat { label, .. } => under(&fitted("", label, "…"), RAMP_INK),
            Self::Unreached | Self::Unsearched => under("-", MUTED),
            Self::WrappingEdge(wrap) => under(if wrap.x { "┊" } else { "┄" }, SPRING),

            Self::Covered(role) => under("░", role.color()),
            Self::Reachable | Self::Tied => under("•", ROUTE),
            Self::Trail(Role::Chaser, _) => under("¨", CHASER),
            Self::Trail(Role::User, Motion::Walk) => under("───", USER_ROUTE),
            Self::Trail(role, Motion::Walk) => under("━━━", role.color()),
            Self::Trail(role, Motion::Throw) => under("╍╍╍", role.color()),
            Self::Trail(..) | Self::Tick(_) | Self::Body(_) | Self::CrateDestination(_) => None,
            Self::Piece(member) if member.body.is_single() => {
                over(&marked(sigil(member.kind), member), ink_on(member.paint))
            }
            Self::Piece(member) if columns(&member.label) == 2 => over(&member.label, ink_on(member.paint)),
            Self::Piece(member) => over(&body_cell(&member.label, [false; 4]), ink_on(member.paint)),
            Self::PieceDestination(member) => over(&fitted("E", &member.label, "E"), member.hue),
            Self::Home { member, is_own: true, .. } | Self::GoalSign(member) => {
                over(&fitted("G", &member.label, "G"), member.hue)
            }
            Self::Home { member, .. } => under("░", member.hue),
            Self::Chaser(number) => {
                over(&fitted("M", &number.map(|it| it.to_string()).unwrap_or_default(), "M"), PAPER)
            }
            Self::ChaserDestination => over("m", CHASER),
            Self::GoalMark(member) => {
                Some(Glyph { text: marked("G", member), color: member.hue, stays: self.is_landmark() })
            }
            Self::Traffic { shade, .. } => under(["░", "▒", "▓"][usize::from(*shade) * 3 / 256], ROUTE),
            Self::Collision => over(">×<", PAPER),
            Self::Caught => over("×", ALARM),
            Self::Walker(role) => over(if *role == Role::Solver { "@" } else { "&" }, role.color()),
            Self::Wait(role, ticks) => over(&fitted("w", &ticks.to_string(), "w"), role.color()),
            Self::AbilityUse(tag) => over("*", tag.hue),
            Self::End => over("E", ROUTE),
            Self::Softlock | Self::Blocked => over("L", ALARM),
            Self::Broken => over("×", ALARM),
            Self::Losing => over("?", USER_ROUTE),
        }
    }
}

/// One cell of a body, with its label or none. `joined` says which sides, clockwise from north, lead to another.
pub fn body_cell(label: &str, [north, east, south, west]: [bool; 4]) -> String {
    let [lefts, rights, lines] =
        if Locale::current().ascii { ["(\\/|", ")/\\|", "--- "] } else { ["(╰╭│", ")╯╮│", "─── "] };
    let [left, right, line] = [lefts, rights, lines]
        .map(|forms| forms.chars().nth(usize::from(north) + 2 * usize::from(south)).unwrap_or(' '));
    let [left, right] = [if west { line } else { left }, if east { line } else { right }];
    match columns(label) {
        0 => String::from_iter([left, line, right]),
        1 => format!("{left}{label}{right}"),
        2 => format!("{left}{label}"),
        _ => fitted("", label, "…"),
    }
}

/// A walker's label after a mark. With no room for a long number, one that stands out from a crowd is pointed at.
fn marked(mark: &str, member: &Member) -> String {
    let stands_out = member.prominence == Prominence::Full && member.label.parse::<u32>().is_ok();
    fitted(mark, &member.label, &if stands_out { format!(">{mark}<") } else { mark.into() })
}

/// A number after a prefix, without its fraction if that is too long, or else the stand-in.
fn fitted(prefix: &str, number: &str, stand_in: &str) -> String {
    let forms = [number, number.split('.').next().unwrap_or(number)];
    let fitting = forms.into_iter().find(|form| !form.is_empty() && prefix.len() + columns(form) <= 3);
    fitting.map_or(stand_in.into(), |form| format!("{prefix}{form}"))
}

fn one_way(arrows: &[Arrow]) -> &'static str {
    match arrows.iter().map(|arrow| arrow.way).collect::<Vec<_>>()[..] {
        [Direction::North, Direction::South] => "⇕",
        [Direction::East, Direction::West] => "⇔",
        [way] => ["⇑", "⇗", "⇒", "⇘", "⇓", "⇙", "⇐", "⇖"][way as usize],
        _ => "¤",
    }
}
