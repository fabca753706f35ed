//! The colours and sprites of a page, each kept once and named by its index.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::look::{Anchor, Color, Pen, Shape, Sprite, Symbol, path_data};
use crate::scene::{Layer, sprite};
use crate::text::Narrator;

pub struct Atlas<'a> {
    narrator: Narrator<'a>,
    colors: Layer<Color>,
    stacks: FxHashMap<Vec<Symbol>, usize>,
    sprites: Vec<Value>,
}

impl<'a> Atlas<'a> {
    pub fn new(narrator: Narrator<'a>) -> Self {
        Self { narrator, colors: Layer::default(), stacks: FxHashMap::default(), sprites: Vec::new() }
    }
    pub fn color(&mut self, color: Color) -> u32 {
        self.colors.intern(color)
    }

    /// The sprite of these symbols, one on another.
    pub fn stack(&mut self, symbols: &[Symbol]) -> usize {
        if let Some(&index) = self.stacks.get(symbols) {
            return index;
        }
        let index = self.sprite(&sprite(symbols));
        let meanings = symbols.iter().filter_map(Symbol::meaning).map(|meaning| self.narrator.in_own_units(&meaning));
        self.sprites[index]["meanings"] = meanings.collect();
        self.stacks.insert(symbols.to_vec(), index);
        index
    }

    pub fn sprite(&mut self, sprite: &Sprite) -> usize {
        let [under, over] =
            [&sprite.under, &sprite.over].map(|shapes| shapes.iter().map(|it| self.shape(it)).collect::<Vec<_>>());
        let [ground, far] = [sprite.ground, sprite.far].map(|color| self.color(color));
        self.sprites.push(json!({ "ground": ground, "far": far, "under": under, "over": over, "meanings": [] }));
        self.sprites.len() - 1
    }

    pub fn pen(&mut self, pen: Pen) -> Value {
        json!({ "color": self.color(pen.color), "width": pen.width, "dash": pen.dash.map_or(Vec::new(), Vec::from) })
    }

    pub fn shape(&mut self, shape: &Shape) -> Value {
        match shape {
            Shape::Fill(path, color) => json!({ "kind": "fill", "path": path_data(path), "color": self.color(*color) }),
            Shape::Stroke(path, pen) => json!({ "kind": "stroke", "path": path_data(path), "pen": self.pen(*pen) }),
            Shape::Text(text) => {
                let align = match text.anchor {
                    Anchor::Start => "left",
                    Anchor::Middle => "center",
                    Anchor::End => "right",
                };
                json!({
                    "kind": "text", "text": text.text, "x": text.at.x, "y": text.at.y, "size": text.size,
                    "bold": text.bold, "align": align, "color": self.color(text.color),
                })
            }
        }
    }

    /// The light and dark form of each colour, and the sprites.
    pub fn finish(self) -> (Value, Value) {
        let colors: Vec<_> = self.colors.kinds.iter().map(|color| [color.light, color.dark]).collect();
        (json!(colors), self.sprites.into())
    }
}
