//! A tile as its level says to show it: its `label`, `symbol` and `fill`, laid over the symbols of its rules.

use super::color::Color;
use super::glyph::Glyph;
use super::palette::{INK, MUTED, WALL, ink_on};
use super::shape::{Anchor, Shape, Text};
use super::sprite::{MIDDLE, Sprite};
use super::symbol::Symbol;
use crate::text::Locale;
use crate::text::words::{columns, listed};
use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OwnLook {
    pub label: Option<String>,
    pub symbol: Option<String>,
    pub fill: Option<Color>,
    /// What its rules alone would be drawn as.
    pub rules: Vec<Symbol>,
}

impl OwnLook {
    pub fn is_wall(&self) -> bool {
        self.rules.first() == Some(&Symbol::Wall)
    }

    /// A word for a rule that is switched off for now, or for a button that is pressed.
    fn state(&self) -> Option<String> {
        self.rules.iter().find_map(|symbol| match symbol {
            Symbol::Gate { open: true, .. } => Some(tr!("open")),
            Symbol::Trap { armed: Some(false), .. } => Some(tr!("safe")),
            Symbol::GrippingIce => Some(tr!("not sliding")),
            Symbol::Button { pressed: true, .. } => Some(tr!("pressed")),
            _ => None,
        })
    }

    pub fn meaning(&self) -> String {
        let of_rule = |symbol: &Symbol| match symbol {
            Symbol::Cost { label, .. } if !label.is_empty() => Some(tr!("costs {cost}", cost = label)),
            _ => symbol.meaning(),
        };
        match &self.label {
            Some(label) => label.clone() + &self.state().map(|detail| tr!(" ({detail})", detail)).unwrap_or_default(),
            None if self.rules.is_empty() => tr!("floor"),
            None => listed(self.rules.iter().filter_map(of_rule)),
        }
    }

    /// The first letter of its label, for a tile that would otherwise show nothing.
    fn initial(&self) -> Option<String> {
        self.label.as_ref()?.chars().find(|it| it.is_alphanumeric()).map(String::from)
    }

    fn of_rules(&self) -> Sprite {
        self.rules.iter().map(Symbol::sprite).fold(Sprite::default(), Sprite::below)
    }

    fn ink(&self, of_rules: Color) -> Color {
        let ink = self.fill.or(self.is_wall().then_some(WALL)).map_or(of_rules, ink_on);
        if self.state().is_some() { ink.faded(0.35) } else { ink }
    }

    pub fn sprite(&self) -> Sprite {
        let mut sprite = self.of_rules();
        let is_blank = self.rules.is_empty() && self.fill.is_none();
        if let Some(symbol) = self.symbol.clone().or_else(|| self.initial().filter(|_| is_blank)) {
            let is_thing = !sprite.over.is_empty();
            let ink = self.ink(if is_thing { sprite.far.faded(1.0) } else { INK.faded(0.8) });
            let symbol = Shape::from(Text::new(symbol, MIDDLE, Anchor::Middle, 60.0, ink).bold());
            let numbers = self
                .rules
                .iter()
                .filter(|it| matches!(it, Symbol::Cost { .. } | Symbol::Height { .. } | Symbol::Slow(_)));
            (sprite.under, sprite.over) = (numbers.flat_map(|it| it.sprite().under).collect(), Vec::new());
            if is_thing {
                sprite.over.push(symbol)
            } else {
                sprite.under.push(symbol)
            }
            sprite.far = sprite.far.over(MUTED.faded(0.25));
        }
        if let Some(fill) = self.fill {
            (sprite.ground, sprite.far) = (fill, fill);
            for shape in &mut sprite.under {
                if let Shape::Text(text) = shape {
                    text.color = ink_on(fill).faded(f64::from(text.color.light[3]) / 255.0);
                }
            }
        }
        sprite
    }

    pub fn glyph(&self) -> Glyph {
        let of_rules = self.rules.iter().filter_map(Symbol::glyph).reduce(Glyph::covered_by);
        let fits = |text: &String| (1..=3).contains(&columns(text)) && (text.is_ascii() || !Locale::current().ascii);
        let stand_in = || self.initial().filter(fits);
        let text = match (&self.symbol, &of_rules) {
            (Some(symbol), _) => Some(symbol.clone()).filter(fits).or_else(stand_in).unwrap_or("*".into()),
            (None, Some(glyph)) if self.is_wall() => {
                return Glyph { color: self.fill.unwrap_or(WALL), ..glyph.clone() };
            }
            (None, Some(glyph)) => glyph.text.clone(),
            (None, None) => stand_in().unwrap_or("░".into()),
        };
        // With no colour, only a mark can tell a wall, or a rule that is off.
        let text = match self.symbol.as_ref().filter(|_| columns(&text) == 1) {
            Some(_) if self.is_wall() => format!("#{text}#"),
            Some(_) if self.state().is_some() => format!("'{text}'"),
            _ => text,
        };
        let color = self.ink(of_rules.as_ref().map_or(INK, |glyph| glyph.color));
        Glyph { text, color, stays: of_rules.is_some_and(|glyph| glyph.stays) }
    }
}
