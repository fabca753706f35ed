//! The language and the character set of all text.
//!
//! As with gettext, messages are written in English where they are used, a catalogue maps them to another language,
//! and the choice holds for the whole process. A message that the catalogue lacks stays English.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::OnceLock;

/// A language that has a catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    #[default]
    English,
    /// In simplified characters.
    Chinese,
}

impl Language {
    /// Its name in HTML's `lang`.
    pub fn tag(self) -> &'static str {
        ["en", "zh-Hans"][self as usize]
    }
}

/// How text is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Locale {
    /// The language of messages.
    pub language: Language,
    /// Whether boards and punctuation keep to ASCII. Some terminals draw lines, arrows and dots two columns wide.
    pub ascii: bool,
}

static LOCALE: OnceLock<Locale> = OnceLock::new();

impl Locale {
    /// Makes this the locale of the process. Only the first call counts.
    pub fn install(self) {
        LOCALE.get_or_init(|| self);
    }

    /// The one installed, or else the default.
    pub fn current() -> Self {
        LOCALE.get().copied().unwrap_or_default()
    }
}

/// A crate's messages in Chinese: TOML that maps each English message to its translation. It is parsed on first use.
pub struct Catalogue {
    chinese: &'static str,
    parsed: OnceLock<BTreeMap<String, String>>,
}

impl Catalogue {
    /// The catalogue with this text.
    pub const fn new(chinese: &'static str) -> Self {
        Self { chinese, parsed: OnceLock::new() }
    }

    /// Each message with its translation into the current language. There are none in English.
    pub fn messages(&self) -> &BTreeMap<String, String> {
        static NONE: BTreeMap<String, String> = BTreeMap::new();
        match Locale::current().language {
            Language::English => &NONE,
            Language::Chinese => {
                self.parsed.get_or_init(|| toml::from_str(self.chinese).expect("the catalogue is valid"))
            }
        }
    }

    /// The message in the current language.
    pub fn get<'a>(&'a self, english: &'a str) -> &'a str {
        self.messages().get(english).map_or(english, String::as_str)
    }

    /// The message with each `{name}` replaced by its value. Values are not searched for names.
    pub fn fill(&self, english: &str, values: &[(&str, &dyn Display)]) -> String {
        let template = punctuated(self.get(english));
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            text.extend(values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string()));
            text += rest;
        }
        text
    }
}

fn punctuated(text: &str) -> Cow<'_, str> {
    const PLAIN: [(char, &str); 6] = [('×', "x"), ('…', "..."), ('–', "-"), ('·', "|"), ('←', "<-"), ('→', "->")];
    if !Locale::current().ascii {
        return text.into();
    }
    PLAIN.iter().fold(text.to_owned(), |text, (fancy, plain)| text.replace(*fancy, plain)).into()
}

/// Like `format!`, in the current language: `tr!("slides to {to}", to = place(level, cell))`, or `to` alone for a
/// variable of that name. The message is looked up in the calling crate's `CATALOGUE`, and takes no format specifiers.
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! tr {
    ($english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // The compiler checks the names. `concat!` keeps it from capturing any that were not given.
        let _ = || drop(format!(concat!($english) $(, $name = "")*));
        crate::CATALOGUE.fill($english, &[$((stringify!($name), &$crate::tr!(@value $name $($value)?))),*])
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
