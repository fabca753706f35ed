//! Pictures as SVG.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::{FxBuildHasher, FxHashMap};
use waygrid::Result;

use super::canvas::{Item, encode_png};
use super::layout::{Layout, Style};
use crate::look::{Anchor, Color, FONTS, Shape, Theme, path_data};
use crate::scene::{Scene, When};
use crate::text::words::escaped;

/// The scene as SVG. With [`Theme::Auto`] it follows the viewer's choice of light or dark.
///
/// Ids and classes are named after what they stand for, so several pictures can share a page.
pub fn svg(scene: &Scene<'_>, style: &Style) -> Result<String> {
    let layout = Layout::new(scene, style, false)?;
    let content = layout.content(When::Still);
    let mut writer = Writer { theme: style.theme, ..Writer::default() };
    let body: String =
        layout.surround.items.iter().chain(&content.items).map(|item| writer.item(item) + "\n").collect();
    let definitions: String =
        writer.definitions.iter().map(|(id, shapes)| format!("<g id=\"{id}\">{shapes}</g>\n")).collect();
    let dark: String = writer.dark_rules.into_iter().collect();
    let sheet =
        if dark.is_empty() { dark } else { format!("<style>@media (prefers-color-scheme:dark){{{dark}}}</style>\n") };
    let title: Vec<_> =
        std::iter::once(&scene.title).chain(&scene.captions).filter(|line| !line.is_empty()).cloned().collect();
    let (size, scaled, title) = (layout.size, layout.size * f64::from(style.scale), escaped(&title.join(". ")));
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{}\" height=\"{}\" \
         viewBox=\"0 0 {} {}\" role=\"img\" font-family=\"{FONTS}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <title>{title}</title>\n{sheet}<defs>\n{definitions}</defs>\n{body}</svg>\n",
        scaled.width, scaled.height, size.width, size.height
    ))
}

#[derive(Default)]
struct Writer {
    theme: Theme,
    dark_rules: BTreeSet<String>,
    definitions: BTreeMap<String, String>,
    /// The id of each stamp at each scale.
    ids: FxHashMap<(*const Shape, u64), String>,
}

fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

impl Writer {
    fn item(&mut self, item: &Item) -> String {
        match item {
            Item::Shape(shape) => self.shape(shape),
            Item::Stamp { shapes, at, scale } => {
                format!(
                    "<use xlink:href=\"#{}\" x=\"{}\" y=\"{}\"/>",
                    self.define(shapes, *scale),
                    short(at.x),
                    short(at.y)
                )
            }
            Item::Clipped { to, items } => {
                let ([x, y, width, height], inner) =
                    ([to.x0, to.y0, to.width(), to.height()], String::from_iter(items.iter().map(|it| self.item(it))));
                format!(
                    "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\" \
                     style=\"overflow:hidden\">{inner}</svg>"
                )
            }
            Item::Pixels { over, columns, colors } => {
                let image = |theme: Theme, extra: &str| {
                    let data =
                        BASE64_STANDARD.encode(encode_png(*columns, colors.iter().map(|color| color.get(theme))));
                    format!(
                        "<image x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" \
                         style=\"image-rendering:pixelated\"{extra} xlink:href=\"data:image/png;base64,{data}\"/>",
                        over.x0,
                        over.y0,
                        over.width(),
                        over.height()
                    )
                };
                if self.theme != Theme::Auto || colors.iter().all(|color| color.light == color.dark) {
                    return image(self.theme, "");
                }
                self.dark_rules.insert(".waygrid-dark{display:inline}".into());
                image(Theme::Light, "") + &image(Theme::Dark, " class=\"waygrid-dark\" display=\"none\"")
            }
        }
    }

    fn define(&mut self, shapes: &Rc<[Shape]>, scale: f64) -> &str {
        let key = (shapes.as_ptr(), scale.to_bits());
        if !self.ids.contains_key(&key) {
            let drawn: String =
                shapes.iter().filter(|shape| shape.shows_at(scale)).map(|shape| self.shape(shape)).collect();
            let drawn = format!("<g transform=\"scale({})\">{drawn}</g>", short(scale * 100.0) as f32 / 100.0);
            let id = format!("w{:x}", FxBuildHasher.hash_one(&drawn) & 0xffff_ffff_ffff);
            self.definitions.insert(id.clone(), drawn);
            self.ids.insert(key, id);
        }
        &self.ids[&key]
    }

    fn shape(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Fill(path, color) => format!("<path d=\"{}\" {}/>", path_data(path), self.paint("fill", *color)),
            Shape::Stroke(path, pen) => {
                let dash = pen.dash.map(|[dash, gap]| format!(" stroke-dasharray=\"{} {}\"", short(dash), short(gap)));
                let (paint, width, dash) =
                    (self.paint("stroke", pen.color), short(pen.width), dash.unwrap_or_default());
                format!("<path d=\"{}\" fill=\"none\" {paint} stroke-width=\"{width}\"{dash}/>", path_data(path))
            }
            Shape::Text(text) => {
                let anchor = match text.anchor {
                    Anchor::Start => "",
                    Anchor::Middle => " text-anchor=\"middle\"",
                    Anchor::End => " text-anchor=\"end\"",
                };
                let (weight, paint) =
                    (if text.bold { " font-weight=\"bold\"" } else { "" }, self.paint("fill", text.color));
                let [x, y, size] = [text.at.x, text.at.y, text.size].map(short);
                format!(
                    "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{weight}{anchor} {paint}>{}</text>",
                    escaped(&text.text)
                )
            }
        }
    }

    /// The attributes that fill or stroke. Viewers that know no style layers get the light colour.
    fn paint(&mut self, property: &str, color: Color) -> String {
        let hex = |theme| Color::css(color.faded(1.0).get(theme));
        let mut attributes = format!("{property}=\"{}\"", hex(self.theme));
        if let opacity @ ..=254 = color.get(self.theme)[3] {
            attributes += &format!(" {property}-opacity=\"{}\"", short(f64::from(opacity) / 255.0));
        }
        if self.theme == Theme::Auto && color.light != color.dark {
            let class = format!("w{}{}", &property[..1], &hex(Theme::Dark)[1..]);
            self.dark_rules.insert(format!(".{class}{{{property}:{}}}", hex(Theme::Dark)));
            attributes += &format!(" class=\"{class}\"");
        }
        attributes
    }
}
