//! The characters of each cell of a close-up.

use waygrid::Cell;

use super::ascii::spelled;
use super::screen::{Colors, Screen, cut};
use super::trails::{EAST, Trail, WEST, drawn, lay, line};
use crate::look::palette::{ALARM, CHASER, DANGER, FLOOR, MUTED, WALL};
use crate::look::{Color, Glyph, Member, Motion, Role, Symbol, body_cell};
use crate::scene::{Board, Scene, When, body, covered, sprite};
use crate::text::words::columns;

/// One cell.
#[derive(Clone)]
pub struct Spot {
    ground: Color,
    glyph: Glyph,
    trail: Option<Trail>,
    /// The number of a heat map, which a route and a warning leave in view where they can.
    number: Option<String>,
    /// The characters of a piece, for a cell that is too narrow for its glyph.
    narrow: Option<String>,
}

impl Spot {
    pub fn new(symbols: &[Symbol]) -> Self {
        let mut spot = Self {
            ground: FLOOR,
            glyph: Glyph { text: "·".into(), color: MUTED.faded(0.5), stays: false },
            trail: None,
            number: None,
            narrow: None,
        };
        spot.add(sprite(symbols).ground, symbols);
        symbols.iter().for_each(|symbol| spot.stand(symbol));
        spot
    }

    /// A piece or a chaser has a ground of its own, and hides the lines below it.
    fn stand(&mut self, symbol: &Symbol) {
        (self.ground, self.narrow) = match symbol {
            Symbol::Piece(member) => (member.paint, Some(member.label.clone())),
            Symbol::Collision => (ALARM, Some("×".into())),
            Symbol::Chaser(_) => (CHASER, Some("M".into())),
            _ => return,
        };
        self.trail = None;
    }

    fn add(&mut self, ground: Color, symbols: &[Symbol]) {
        // That a wide walker passes over a cell matters less than what is on it.
        let shown = symbols.iter().filter(|symbol| symbols.len() == 1 || !matches!(symbol, Symbol::Covered(_)));
        // So does the traffic.
        let is_bare = self.glyph.text == "·";
        let shown = shown.filter(|symbol| is_bare || !matches!(symbol, Symbol::Traffic { .. }));
        self.cover(ground, shown.filter_map(Symbol::glyph));
        match symbols {
            [heat @ Symbol::Heat { .. }] => self.number = heat.glyph().map(|glyph| glyph.text),
            [Symbol::Strikes { over_heat: true, .. } | Symbol::Soon { over_heat: true }] => {
                self.ground = DANGER.faded(0.3).over(FLOOR)
            }
            _ => {}
        }
    }

    fn cover(&mut self, ground: Color, glyphs: impl IntoIterator<Item = Glyph>) {
        self.ground = ground.over(self.ground);
        self.glyph = glyphs.into_iter().fold(self.glyph.clone(), Glyph::covered_by);
    }

    /// A character of the gap between cells, if they are all walls, or all have one ground or a heat map's.
    pub fn gap(beside: &[&Self], screen: &Screen) -> Option<String> {
        let (ground, is_heat) = (beside[0].ground, |spot: &Self| spot.number.is_some() && spot.ground != FLOOR);
        let is_shared = beside.iter().all(|spot| spot.ground == ground) || beside.iter().all(|spot| is_heat(spot));
        (is_shared && beside.iter().all(|spot| spot.narrow.is_none()))
            .then(|| screen.paint(&spelled(if ground == WALL { "█" } else { " " }), ground, ground, false))
    }

    /// Its characters, `width` of them.
    pub fn text(&self, width: usize, screen: &Screen) -> String {
        let (text, color) = match (&self.trail, &self.number) {
            _ if self.glyph.stays => (self.glyph.text.clone(), self.glyph.color),
            (Some(trail), Some(number)) if screen.colors != Colors::None => (number.clone(), trail.role.color()),
            (Some(trail), _) => {
                (trail.mark.clone().unwrap_or_else(|| line(trail.sides, trail.role).into()), trail.role.color())
            }
            (None, Some(number)) if self.glyph.text == "!" && number.chars().count() < width => {
                (format!("{number}!"), self.glyph.color)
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
            _ if columns(&text) <= width => text,
            _ if self.narrow.as_ref().is_some_and(|narrow| columns(narrow) <= width) => {
                self.narrow.clone().unwrap_or_default()
            }
            // A number cut short would be a wrong number.
            Some('0'..='9') => spelled("…").chars().take(width).collect(),
            Some(first) if text.ends_with(|last: char| last.is_ascii_digit()) => first.into(),
            _ => Some(cut(&text, width)).filter(|text| !text.is_empty()).unwrap_or("*".into()),
        };
        let room = width.saturating_sub(columns(&text));
        let [left, right] =
            [(room == 2, WEST), (room > 0, EAST)].map(|(fits, side)| if fits { link(side) } else { String::new() });
        format!("{left}{}{right}", screen.paint(&text, color, self.ground, self.glyph.stays))
    }
}

/// Each cell of a board whose stride is 1.
pub fn spots(scene: &Scene<'_>, board: &Board, when: When) -> Vec<Spot> {
    let area = board.area;
    let mut spots = vec![Spot::new(&[]); area.size()];
    for layer in board.layers(scene, when) {
        let looks: Vec<_> = layer.kinds.iter().map(|symbols| (sprite(symbols).ground, symbols)).collect();
        for (spot, &id) in spots.iter_mut().zip(layer.ids.iter()) {
            let (ground, symbols) = looks[id as usize];
            spot.add(ground, symbols);
        }
    }
    let patrol_paths = scene.guards.all.iter().flat_map(|guard| guard.round()).filter_map(|&cell| area.index(cell));
    for index in patrol_paths.filter(|_| scene.field_span.is_none()) {
        spots[index].cover(Color::CLEAR, Symbol::PatrolPath.glyph());
    }
    let mut trails = vec![None; area.size()];
    for (role, legs) in drawn(scene, when) {
        if role == Role::Chaser {
            let passed = legs.iter().filter_map(|leg| area.index(leg.from));
            passed.for_each(|index| spots[index].cover(Color::CLEAR, Symbol::Trail(role, Motion::Walk).glyph()));
        } else {
            lay(&mut trails, scene.level(), area, role, legs);
        }
    }
    spots.iter_mut().zip(trails).for_each(|(spot, trail)| spot.trail = trail);
    for pin in scene.figures(when) {
        if matches!(pin.symbol, Symbol::Walker(_)) {
            let covered = body(scene.level(), pin.cell).filter_map(|cell| area.index(cell));
            covered.for_each(|index| spots[index].cover(Color::CLEAR, pin.symbol.glyph()));
        } else if let Symbol::Piece(member) = &pin.symbol
            && !member.body.is_single()
        {
            lay_body(&mut spots, scene, board, member, pin.cell);
        } else if let Some(index) = area.index(pin.cell).filter(|_| !matches!(pin.symbol, Symbol::GoalSign(_))) {
            let (spot, mut glyph) = (&mut spots[index], pin.symbol.glyph());
            // What stands aside in a picture shares the cell here, if there is room.
            if let Some(glyph) =
                glyph.as_mut().filter(|glyph| pin.is_aside() && spot.glyph.stays && spot.glyph.text != glyph.text)
            {
                let both = format!("{}{}", spot.glyph.text, glyph.text);
                // A walker is never hidden by a mark.
                if columns(&both) <= 3 {
                    glyph.text = both;
                    glyph.color = if spot.narrow.is_some() { spot.glyph.color } else { glyph.color };
                } else if pin.symbol == Symbol::Broken && scene.level().crowd().is_some() {
                    // Among many walkers, the mark is what shows which one it is.
                    (glyph.text, glyph.color) = ("@×".into(), spot.glyph.color);
                } else if spot.glyph.text.starts_with(['@', '&']) || spot.narrow.is_some() {
                    continue;
                }
            }
            spot.cover(Color::CLEAR, glyph);
            spot.stand(&pin.symbol);
        }
    }
    // Thin lines and letters would be lost on a heat map.
    let marked =
        spots.iter_mut().filter(|spot| scene.field_span.is_some() && (spot.trail.is_some() || spot.glyph.stays));
    marked.for_each(|spot| spot.ground = FLOOR);
    spots
}

/// A body of several cells, outlined, with its label on the first cell of each part.
fn lay_body(spots: &mut [Spot], scene: &Scene<'_>, board: &Board, member: &std::sync::Arc<Member>, own: Cell) {
    let symbol = Symbol::Piece(member.clone());
    for (cell, offset) in covered(scene.level(), member, own) {
        let Some(spot) = board.area.index(cell).map(|index| &mut spots[index]) else { continue };
        let label = if member.body.leads(offset) { &member.label } else { "" };
        let text = body_cell(label, member.body.joined(offset));
        spot.cover(Color::CLEAR, symbol.glyph().map(|glyph| Glyph { text, ..glyph }));
        spot.stand(&symbol);
    }
}
