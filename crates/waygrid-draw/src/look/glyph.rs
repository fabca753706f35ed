//! What each symbol looks like in a terminal. Every glyph can be told apart without colour.

use waygrid::Direction;

use super::color::Color;
use super::palette::*;
use super::symbol::{Arrow, Effect, LinkEnd, Motion, Role, Symbol, Tag};

#[derive(Clone, Debug)]
pub struct Glyph {
    /// At most three characters, each one column wide.
    pub text: String,
    pub color: Color,
    /// Whether it stays in view when a route passes.
    pub stays: bool,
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
            Self::Blank => under("·", MUTED),
            Self::Needs(tag) => under(&format!("{{{}}}", tag.letter), tag.hue),
            Self::Ice => under("≈", FROST),
            Self::Conveyor(arrow, _) => over(["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][arrow.way as usize], INK),
            Self::OneWay(ways) => over(one_way(ways), MUTED),
            Self::Spring(power) => {
                over(&power.map_or("^".into(), |power| fitted("^", &power.to_string(), "^")), SPRING)
            }
            Self::GrippingIce => under("∽", FROST),
            Self::Gate { tag, open: Some(true) } => under(&format!("'{}'", tag.letter), tag.hue),
            Self::Gate { tag, open: Some(false) } => tagged("║_║", tag),
            Self::Gate { tag, open: None } => over("║?║", tag.hue),
            Self::Trap { armed: Some(true), .. } => under("^^^", ALARM),
            Self::Trap { armed: Some(false), .. } => under("___", MUTED),
            Self::Trap { armed: None, .. } => under("^?^", ALARM),
            Self::Script { tag, change, effect } => {
                let change = if change.len() <= 2 { change } else { &change[..1] };
                Some(Glyph { text: format!("{}{change}", tag.letter), color: tag.hue, stays: *effect != Effect::Zone })
            }
            Self::Crumbling(_) => under("%", MUTED),
            Self::Slow(ticks) => under(&fitted("t", ticks, "t"), INK),
            Self::Plate { tag, lettered } => tagged(if *lettered { "□_" } else { "□" }, tag),
            Self::Crate { on_plate: false } => over("■", WOOD),
            Self::Crate { on_plate: true } => over("▣", GOAL),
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
            Self::Trail(Role::Solver, Motion::Walk) => under("━━━", ROUTE),
            Self::Trail(Role::User, Motion::Walk) => under("───", USER_ROUTE),
            Self::Trail(role, Motion::Throw) => under("╍╍╍", role.color()),
            Self::Trail(..) | Self::Tick(_) | Self::Body(_) | Self::CrateDestination => None,
            Self::Walker(role) => over(if *role == Role::Solver { "@" } else { "&" }, role.color()),
            Self::Wait(role, ticks) => over(&fitted("w", &ticks.to_string(), "w"), role.color()),
            Self::AbilityUse(tag) => over("*", tag.hue),
            Self::End => over("E", ROUTE),
            Self::Softlock => over("L", ALARM),
            Self::Broken => over("×", ALARM),
            Self::Losing => over("?", USER_ROUTE),
        }
    }
}

/// A number after a prefix, without its fraction if that is too long, or else the stand-in.
fn fitted(prefix: &str, number: &str, stand_in: &str) -> String {
    let forms = [number, number.split('.').next().unwrap_or(number)];
    let fitting = forms.into_iter().find(|form| !form.is_empty() && prefix.len() + form.len() <= 3);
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
