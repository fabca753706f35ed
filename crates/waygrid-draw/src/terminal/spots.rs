//! The board close up: two or three characters a cell, with routes as lines.

use waygrid::Cell;

use super::ascii::spelled;
use super::screen::Screen;
use crate::look::palette::{FLOOR, MUTED};
use crate::look::{Color, Gait, Glyph, Role, Symbol};
use crate::scene::{Area, Board, Leg, Scene, When, neighbours, sprite};

/// By the sides that a line touches: north 1, east 2, south 4, west 8.
const LINES: [&str; 2] = ["●╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", "○╵╶╰╷│╭├╴╯─┴╮┤┬┼"];
const EAST: u8 = 2;
const WEST: u8 = 8;

/// One cell.
#[derive(Clone)]
pub struct Spot {
    ground: Color,
    glyph: Glyph,
    trail: Option<Trail>,
}

/// How a route passes through a cell.
#[derive(Clone)]
struct Trail {
    role: Role,
    sides: u8,
    /// Stands for the line: an arrowhead, a diagonal, a flight or the number of a leap.
    mark: Option<String>,
    flown: bool,
}

impl Spot {
    pub fn new(symbols: &[Symbol]) -> Self {
        let mut spot = Self {
            ground: FLOOR,
            glyph: Glyph { text: "·".into(), color: MUTED.faded(0.5), stays: false },
            trail: None,
        };
        spot.cover(sprite(symbols).ground, symbols.iter().filter_map(Symbol::glyph));
        spot
    }

    fn cover(&mut self, ground: Color, glyphs: impl IntoIterator<Item = Glyph>) {
        self.ground = ground.over(self.ground);
        for glyph in glyphs {
            if glyph.stays || !self.glyph.stays {
                self.glyph = glyph;
            }
        }
    }

    /// Its characters, `width` of them.
    pub fn text(&self, width: usize, screen: &Screen) -> String {
        let line = |sides: u8, role: Role| LINES[role as usize].chars().nth(sides.into()).unwrap_or(' ');
        let (text, color) = match &self.trail {
            Some(trail) if !self.glyph.stays => {
                (trail.mark.clone().unwrap_or_else(|| line(trail.sides, trail.role).into()), trail.role.color())
            }
            _ => (self.glyph.text.clone(), self.glyph.color),
        };
        let link = |side: u8| match &self.trail {
            Some(trail) if trail.sides & side != 0 => {
                let link = if trail.flown { '╍' } else { line(EAST | WEST, trail.role) };
                screen.paint(&spelled(&link.to_string()), trail.role.color(), self.ground, false)
            }
            _ => screen.paint(" ", color, self.ground, false),
        };
        let text = spelled(&text);
        let text = match text.chars().next() {
            _ if text.chars().count() <= width => text,
            // A number cut short would be a wrong number.
            Some('0'..='9') => spelled("…"),
            Some(first) if text.ends_with(|last: char| last.is_ascii_digit()) => first.into(),
            _ => text.chars().take(width).collect(),
        };
        let room = width - text.chars().count();
        let [left, right] =
            [(room == 2, WEST), (room > 0, EAST)].map(|(fits, side)| if fits { link(side) } else { String::new() });
        format!("{left}{}{right}", screen.paint(&text, color, self.ground, self.glyph.stays))
    }
}

/// Each cell of a board whose stride is 1.
pub fn spots(scene: &Scene<'_>, board: &Board, when: When) -> Vec<Spot> {
    let area = board.area;
    let mut spots = vec![Spot::new(&[]); area.size()];
    for sheet in board.sheets(scene, when) {
        let looks: Vec<_> = sheet.kinds.iter().map(|symbols| (sprite(symbols).ground, symbols)).collect();
        for (spot, &id) in spots.iter_mut().zip(sheet.ids) {
            let (ground, symbols) = looks[id as usize];
            spot.cover(ground, symbols.iter().filter_map(Symbol::glyph));
        }
    }
    let beats = scene.guards.all.iter().flat_map(|guard| guard.round()).filter_map(|&cell| area.index(cell));
    beats.for_each(|index| spots[index].cover(Color::CLEAR, Symbol::Beat.glyph()));
    for track in scene.tracks.iter().rev() {
        lay(&mut spots, area, track.role, track.legs_by(scene.tick(when)));
    }
    for pin in scene.figures(when) {
        if let Some(index) = area.index(pin.cell) {
            let (spot, mut glyph) = (&mut spots[index], pin.symbol.glyph());
            // What stands aside in a picture shares the cell here, if there is room.
            if let Some(glyph) =
                glyph.as_mut().filter(|glyph| pin.size < 1.0 && spot.glyph.stays && spot.glyph.text != glyph.text)
            {
                let both = format!("{}{}", spot.glyph.text, glyph.text);
                if both.chars().count() <= 3 {
                    glyph.text = both;
                }
            }
            spot.cover(Color::CLEAR, glyph);
        }
    }
    // Thin lines and letters would be lost on a heat map.
    let marked =
        spots.iter_mut().filter(|spot| scene.field_span.is_some() && (spot.trail.is_some() || spot.glyph.stays));
    marked.for_each(|spot| spot.ground = FLOOR);
    spots
}

fn lay(spots: &mut [Spot], area: Area, role: Role, legs: &[Leg]) {
    let mut touch = |cell: Cell, sides: u8, mark: Option<String>, flown: bool| {
        let Some(index) = area.index(cell) else { return };
        let slot = &mut spots[index].trail;
        let trail = match slot.take().filter(|trail| trail.role == role && (flown || !trail.flown)) {
            Some(old) if flown => old,
            Some(old) if sides != 0 && old.sides != 0 => Trail { sides: old.sides | sides, mark: None, ..old },
            Some(old) => Trail { sides: old.sides | sides, mark: mark.or(old.mark), ..old },
            None => Trail { role, sides, mark, flown },
        };
        *slot = Some(trail);
    };
    for (number, leg) in (1..).zip(legs) {
        let (dx, dy) = way(leg);
        let side = |dx, dy| {
            [(0, -1), (1, 0), (0, 1), (-1, 0)].iter().position(|&way| way == (dx, dy)).map_or(0, |side| 1 << side)
        };
        if leg.gait == Gait::Jump {
            touch(leg.to, 0, None, false);
        } else if leg.gait == Gait::Walk && !neighbours(leg.from, leg.to) {
            touch(leg.to, 0, (number < 100).then(|| number.to_string()), false);
        } else if dx != 0 && dy != 0 {
            touch(leg.to, 0, Some(if dx == dy { "╲" } else { "╱" }.into()), false);
        } else {
            let (ahead, behind) = (side(dx, dy), side(-dx, -dy));
            touch(leg.from, ahead, None, false);
            touch(leg.to, behind, None, false);
            let between = Area::around([leg.from, leg.to]).into_iter().flat_map(Area::cells);
            for cell in between.filter(|&cell| cell != leg.from && cell != leg.to) {
                touch(cell, ahead | behind, Some(if dy == 0 { "╍" } else { "╏" }.into()), true);
            }
        }
    }
    let plain = |leg: &Leg| neighbours(leg.from, leg.to) && leg.gait != Gait::Jump;
    for run in legs.chunk_by(|one, next| plain(one) && plain(next) && way(one) == way(next)).filter(|run| run.len() > 2)
    {
        let (head, sides) = match way(&run[0]) {
            (0, dy) => (if dy < 0 { "▲" } else { "▼" }, 5),
            (dx, 0) => (if dx < 0 { "◄" } else { "►" }, 10),
            _ => continue,
        };
        let trail = area.index(run[run.len() / 2].from).and_then(|index| spots[index].trail.as_mut());
        if let Some(trail) = trail.filter(|trail| trail.sides == sides && trail.role == Role::Solver) {
            trail.mark.get_or_insert_with(|| head.into());
        }
    }
}

fn way(leg: &Leg) -> (i8, i8) {
    (leg.to.x.cmp(&leg.from.x) as i8, leg.to.y.cmp(&leg.from.y) as i8)
}
