//! A Tiled file as a tree of XML elements.

use std::fmt::Write;
use std::str::FromStr;

use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Limit, Location, Result};
use crate::formats::text::quoted;

/// Deeper trees would not fit the stack of a small thread.
pub(super) const DEEPEST: usize = 120;

#[derive(Debug, Default)]
pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.attributes.retain(|(own, _)| own != name);
        self.attributes.push((name.to_owned(), value.to_string()));
    }

    /// An attribute that must be a whole number, and is 0 if absent.
    pub fn whole<T: FromStr + Default>(&self, name: &str) -> Result<T> {
        self.get(name).map_or(Ok(T::default()), |value| {
            let message =
                || format!("the `{name}` of a `{}` must be a whole number in range, not {}", self.name, quoted(value));
            value.parse().map_err(|_| Error::invalid(message()))
        })
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = quick_xml::Reader::from_str(text);
        let mut open = vec![Self::default()];
        loop {
            let began = reader.buffer_position();
            let place = || Location::of(text, began..began + 1);
            let malformed =
                |error: quick_xml::Error| Error::invalid(format!("the XML is malformed: {error}")).at(place());
            let depth = open.len();
            let (child, text) = match reader.read_event().map_err(malformed)? {
                Event::Start(_) if depth > DEEPEST => {
                    return Err(Error::limit(Limit::Syntax, format!("the XML is past its nesting limit of {DEEPEST}"))
                        .at(place()));
                }
                Event::Start(tag) => {
                    open.push(Self::of_tag(&tag).map_err(malformed)?);
                    continue;
                }
                Event::Empty(tag) => (Some(Self::of_tag(&tag).map_err(malformed)?), String::new()),
                Event::End(_) if depth > 1 => (open.pop(), String::new()),
                Event::Text(text) if depth > 1 => (None, text.unescape().map_err(malformed)?.into_owned()),
                Event::CData(text) => (None, String::from_utf8_lossy(&text).into_owned()),
                Event::Eof => {
                    let root =
                        open.pop().filter(|_| depth == 1).and_then(|document| document.children.into_iter().next());
                    return root.ok_or_else(|| Error::invalid("the XML ends too early").at(place()));
                }
                _ => continue,
            };
            if let Some(parent) = open.last_mut() {
                parent.children.extend(child);
                parent.text.push_str(&text);
            }
        }
    }

    fn of_tag(tag: &BytesStart<'_>) -> quick_xml::Result<Self> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut element = Self::named(&text(tag.name().as_ref()));
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            element.attributes.push((text(attribute.key.as_ref()), attribute.unescape_value()?.into_owned()));
        }
        Ok(element)
    }

    /// Writes the elements and their attributes, but no text between them.
    pub fn write(&self, xml: &mut String) {
        xml.extend(["<", &self.name]);
        for (name, value) in
            self.attributes.iter().filter(|(name, _)| name.bytes().all(|byte| byte.is_ascii_lowercase()))
        {
            let _ = write!(xml, " {name}=\"{}\"", escape(value));
        }
        // The crate takes a linked tileset's end tag for the end of the map.
        if self.children.is_empty() {
            return xml.push_str("/>");
        }
        xml.push('>');
        self.children.iter().for_each(|child| child.write(xml));
        xml.extend(["</", &self.name, ">"]);
    }
}
